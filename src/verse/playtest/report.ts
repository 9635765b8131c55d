// The words of a test's result, for the tool and the command alike.
import { counted } from '../../base/counted';
import { pushTo } from '../../base/maps';
import { timeOf } from '../island/history';
import { pooled } from '../island/remarks';
import { MADE_UP, PARTLY_MADE_UP } from '../island/level/level';
import type { Frame } from '../run/values/errors';
import { USUAL_DEPTH } from '../run/values/machine';
import { EXPLORING_SECONDS } from './limits';
import type { Discovery, Exploration, LineRange, Verdict } from './messages';
import { wordsForPrint } from './prints';
import { EXPLORE } from './scripts';

const [MOST_FRAMES, MOST_PRINTS, MOST_ERRORS, MOST_NAMES] = [12, 40, 10, 6];
const [MOST_LAST_HAPPENINGS, MOST_SCRIPT_LINES, MOST_RANGES] = [4, 80, 12];

/** The count, then the failures, then the passes. What a script printed shows if it failed or ran alone. */
export function reportOf(verdicts: Verdict[], seed: number): string[] {
  if (verdicts.some(({ explored }) => explored))
    return verdicts.flatMap((each) =>
      each.explored ? exploration(each, each.explored, seed) : reportOf([each], seed),
    );
  const failed = verdicts.filter(({ error }) => error);
  const passed = verdicts.filter(({ error }) => !error);
  const shownErrors = new Set<string>();
  const byCause = new Map<unknown, Verdict[]>();
  for (const each of failed) pushTo(byCause, causeOf(each), each);
  // A note may be the reason for what follows it, so it comes before any trace.
  const [notes, isAlone] = [notesOf(verdicts), verdicts.length === 1];
  const failures = [...byCause.values()].flatMap(([first, ...same]) => [
    ...(first!.checkErrors ? refusal(first!, shownErrors) : failure(first!, seed, isAlone ? notes : [])),
    ...(same.length ? [`  and for the same reason: ${same.map(({ name }) => name).join(', ')}`] : []),
  ]);
  if (isAlone)
    return failed.length
      ? [...failures, ...caveats(failed)]
      : [pass(passed[0]!), ...notes, ...printsOf(passed[0]!), ...caveats(passed), ...untested(passed)];
  return [
    `${failed.length} failed, ${passed.length} passed`,
    ...notes,
    ...failures,
    ...passed.map(pass),
    ...caveats(verdicts),
    ...(failed.length ? [] : untested(passed)),
  ];
}

/** Equal for scripts that one fault stops. Two assertions may read alike and still have different causes. */
function causeOf(verdict: Verdict): unknown {
  const { name, error, checkErrors } = verdict;
  if (checkErrors) return JSON.stringify(checkErrors);
  const [place] = error!.frames;
  if (place && place.file !== name) return JSON.stringify([error!.message, place.file, place.line]);
  return /assert/i.test(error!.message) ? verdict : error!.message;
}

function exploration(verdict: Verdict, explored: Exploration, seed: number): string[] {
  const { name, seconds, level } = verdict;
  const { wanted, isOutOfTime, actions, players, lines, findings, obstacles, unfired } = explored;
  const errors = findings.filter(({ fails }) => fails).length;
  const shownClaims = new Set(findings.flatMap(({ assumed = [] }) => assumed));
  const isWhole = seconds >= wanted;
  const outcome = errors ? `found ${counted(errors, 'error')}` : isWhole ? 'found no error' : 'could not finish';
  const time = isWhole ? timeOf(seconds) : `${timeOf(seconds)} of ${timeOf(wanted)}`;
  const share = lines.all ? `, ${Math.floor((100 * lines.ran) / lines.all)}% of ${counted(lines.all, 'line')} ran` : '';
  return [
    `exploring${name === EXPLORE ? '' : ` after ${name}`} ${outcome}: ${time}${level ? ` in ${level}` : ''}, seed ${seed}, ` +
      `${counted(actions, 'action')} by up to ${counted(players, 'player')}${share}`,
    ...notesOf([verdict]),
    ...findings.flatMap((each) => discovery(each, seed)),
    ...obstacles.slice(0, MOST_NAMES).flatMap(({ message, frames }) => {
      const [first, ...more] = message.split('\n');
      return [`stopped a game, and is no finding: ${first}`, ...indented(more), ...stackOf(frames.slice(0, 1))];
    }),
    ...(obstacles.some(({ message }) => message.includes('Answer('))
      ? ['Put each Answer in a script, and explore with that script: it runs first.']
      : []),
    ...(isOutOfTime ? [`note: the players stopped after ${EXPLORING_SECONDS} s of real time`] : []),
    ...(unfired.length ? [`not fired, for want of a payload: ${listed(unfired)}`] : []),
    ...caveats([{ ...verdict, assumed: verdict.assumed?.filter((claim) => !shownClaims.has(claim)) }]),
    ...untested([verdict]),
    ...linesNotRun(lines.missed),
  ];
}

function discovery(finding: Discovery, seed: number): string[] {
  const { fails, message, frames, script, level, assumed } = finding;
  const [first, ...more] = message.split('\n');
  const lines = script?.split('\n') ?? [];
  const happenings = finding.history?.happenings.slice(-MOST_LAST_HAPPENINGS) ?? [];
  return [
    `${fails ? 'error' : 'note'}: ${first}`,
    ...indented(more),
    ...stackOf(frames),
    ...historyOf({ history: { happenings, earlier: 0 } }),
    ...(level?.endsWith(PARTLY_MADE_UP) ? ['  It may rest on the made-up parts of the level.'] : []),
    ...(level === MADE_UP ? ['  It rests on the made-up level: each @editable has its default or a stand-in.'] : []),
    ...(assumed?.length ? [`  assumed: ${assumed.join('; ')}`] : []),
    ...(!script
      ? ['  No script showed it again. Exploring with this seed does.']
      : lines.length > MOST_SCRIPT_LINES
        ? [`  Its script has ${lines.length} lines, too many to show. uefn-mcp test --format json gives it.`]
        : [`  This script shows it again, with seed ${seed}:`, '```verse', ...lines, '```']),
  ];
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line.trim()}`);

/** The functions that none of the scripts reached. */
function untested(verdicts: Verdict[]): string[] {
  const [first = [], ...others] = verdicts.map(({ neverRan }) => new Set(neverRan));
  const names = [...first].filter((name) => others.every((each) => each.has(name)));
  return names.length ? [`never ran: ${listed(names)}`] : [];
}

/** Such as `game.verse:12-14, 20, shop.verse:7`. */
function linesNotRun(missed: LineRange[]): string[] {
  const ranges = missed.map(
    ({ file, from, to }, at) => `${file === missed[at - 1]?.file ? '' : `${file}:`}${from}${to > from ? `-${to}` : ''}`,
  );
  return ranges.length ? [`lines not run: ${listed(ranges, MOST_RANGES)}`] : [];
}

function pass({ name, assertions, seconds, deepAt, level }: Verdict): string {
  const time = seconds ? `, ${timeOf(seconds)} of virtual time` : '';
  const note = deepAt
    ? `\n  note: calls nest over ${USUAL_DEPTH} deep in ${deepAt.name} (${deepAt.file}:${deepAt.line}), where UEFN may stop. A loop is safer.`
    : '';
  return `${name} passed: ${assertions ? counted(assertions, 'assertion') : 'it ran, but asserts nothing'}${time}${level ? `, in ${level}` : ''}${note}`;
}

function failure(verdict: Verdict, seed: number, notes: string[]): string[] {
  const { message, frames } = verdict.error!;
  const [first, ...more] = message.split('\n');
  return [
    `${verdict.name} failed at ${timeOf(verdict.seconds)}${verdict.level ? ` in ${verdict.level}` : ''}, seed ${seed}: ${first}`,
    ...indented(more),
    ...stackOf(frames),
    ...notes,
    ...historyOf(verdict),
  ];
}

/** The project's errors stop every script, and are listed once. */
function refusal({ name, checkErrors = [] }: Verdict, shown: Set<string>): string[] {
  const lines = checkErrors.slice(0, MOST_ERRORS).flatMap(({ file, line, column, code, message, text }) => {
    const finding = `  ${file}:${line}:${column} ${code} ${message}`;
    return shown.has(finding) ? [] : (shown.add(finding), [finding, `    ${text}`]);
  });
  return [`${name} was not run: the checker found ${counted(checkErrors.length, 'error')}`, ...lines];
}

/** A recursion shows as one line. */
function stackOf(frames: Frame[]): string[] {
  const lines = frames.map(({ name, file, line }) => `  at ${name} (${file}:${line})`);
  const distinct = lines.flatMap((line, index) =>
    line === lines[index - 1] ? [] : line === lines[index + 1] ? `${line}, repeatedly` : line,
  );
  return distinct.length > MOST_FRAMES ? [...distinct.slice(0, MOST_FRAMES), '  …'] : distinct;
}

function printsOf({ prints, printed }: Verdict): string[] {
  const last = prints.slice(-MOST_PRINTS);
  return [
    ...(printed > last.length ? [`  (${counted(printed - last.length, 'earlier print')})`] : []),
    ...last.map(({ seconds, text }) => `  ${timeOf(seconds)}: ${wordsForPrint(text)}`),
  ];
}

function historyOf({ history }: Pick<Verdict, 'history'>): string[] {
  const { happenings = [], earlier = 0 } = history ?? {};
  return [
    ...(earlier ? [`  (${earlier} more not shown)`] : []),
    ...happenings.map(({ seconds, text }) => `  ${timeOf(seconds)}: ${text}`),
  ];
}

function notesOf(verdicts: Verdict[]): string[] {
  const { notes } = pooled(verdicts);
  return [
    ...notes.slice(0, MOST_NAMES).map((note) => `note: ${note}`),
    ...(notes.length > MOST_NAMES ? [`(${counted(notes.length - MOST_NAMES, 'more note')})`] : []),
  ];
}

/** What the runs took for granted, once for all of them. */
function caveats(verdicts: Verdict[]): string[] {
  const { assumed, onlyRecorded: recorded } = pooled(verdicts);
  return [
    ...(assumed.length ? [`assumed: ${assumed.join('; ')}`] : []),
    ...(recorded.length ? [`recorded, with no effect: ${listed(recorded)}`] : []),
  ];
}

function listed(names: string[], most = MOST_NAMES): string {
  const more = names.length > most ? `, and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}
