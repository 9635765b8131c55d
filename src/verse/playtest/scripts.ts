import { blaming, ToolError } from '../../base/errors';
import type { Content } from '../files/content';
import { isPlaytest, PLAYTEST_ENDING, PLAYTESTS, playtestsOf } from '../sources/playtests';
import { decodeText } from '../sources/text';
import type { Script } from './messages';

/** The name of a script that is in no file. */
const INLINE = 'script';
/** The name of the empty script that exploring starts from when it is given none. */
export const EXPLORE = 'exploring';
export const NO_SET_UP: Script = { name: EXPLORE, text: '' };

/** The given script and files; with neither, all the project's files. */
export function chooseScripts(content: Content, text: string | undefined, paths: string[] = []): Script[] {
  const inline = text === undefined ? [] : [{ name: INLINE, text: text.replace(/^\ufeff/, '') }];
  const chosen = paths.length || inline.length ? paths : playtestsOf(content.project);
  if (!chosen.length && !inline.length)
    throw new ToolError(`The project has no playtest. Give a script, or write ${PLAYTESTS}/NAME${PLAYTEST_ENDING}.`);
  const files = chosen.map((given, index) =>
    paths.length ? blaming(`paths[${index}]`, () => readScript(content, given)) : readScript(content, given),
  );
  return [...inline, ...new Map(files.map((script) => [script.name, script])).values()];
}

/** One of the project's playtests, with or without its folder and ending. */
export function readScript(content: Content, given: string): Script {
  if (/\.verse$/i.test(given))
    throw new ToolError(`${given} is no ${PLAYTEST_ENDING} file. To test it, call its code from a script.`);
  const name = content.resolve(isPlaytest(given) ? given : given + PLAYTEST_ENDING);
  const bytes = content.read(name);
  if (!bytes) throw content.missing(name);
  return { name, text: decodeText(bytes) };
}
