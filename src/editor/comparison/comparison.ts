// Compares what we declare with the running editor, and keeps the result for that release.
import '../../framework/tool';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { container } from 'tsyringe';
import { writeWholeSync } from '../../base/atomic-file';
import { hashOf } from '../../base/hash';
import { CallContext } from '../../framework/context';
import { Settings } from '../../framework/settings';
import { Connection } from '../connection/connection';
import { Discovery, type RunningEditor } from '../connection/discovery';
import { Editor } from '../editor';
import { MEMBERS } from '../members';
import { readPreferences } from '../connection/preferences';
import { EditorError } from '../remote/queue';
import { parseListing, storedListing, type ToolsetSchema } from '../toolsets/schemas';
import { TOOLSETS } from '../toolsets/table';
import type { Comparison, Difference } from './differences';
import { CALLS, compareCalls, everyCall, SWITCHED } from './toolset-calls';
import { compareUnrealNames } from './unreal-names';

const TOOLSET_NAMES = Object.keys(CALLS);
const HASH = hashOf(JSON.stringify([MEMBERS, CALLS]));
const TOTAL = Object.keys(MEMBERS).length + Object.values(CALLS).flatMap((tools) => Object.keys(tools)).length;

/** What was seen of a release, with Epic's toolsets either on or off. */
interface Seen {
  members: Difference[];
  /** Null where the editor would not say. */
  registered: Record<string, boolean | null>;
  /** Only for the toolsets whose schemas we have had. */
  calls: Record<string, Difference[]>;
}

interface Stored {
  hash: string;
  on?: Seen;
  off?: Seen;
  /** The listener that was last asked whether the toolsets are on, and its answer. */
  last?: { listener: string; toolsets: 'on' | 'off' };
}

function fileOf({ engine }: RunningEditor, { home }: Settings): string {
  return join(home, 'comparisons', `${engine.replace(/[^\w.-]/g, '_')}.json`);
}

function load(running: RunningEditor, settings: Settings): Stored {
  try {
    const stored = JSON.parse(readFileSync(fileOf(running, settings), 'utf8')) as Stored;
    // An editor that does not tell its version may be another release at each start.
    const isSameRelease = running.engine !== 'unknown' || stored.last?.listener === running.id;
    if (stored.hash === HASH && isSameRelease) return stored;
  } catch {
    // A file that is missing or damaged is made again.
  }
  return { hash: HASH };
}

function callDifferences(toolset: string, { registered, calls }: Seen): Difference[] {
  const unchecked = (why: string): Difference[] => everyCall(toolset, { state: 'unchecked', why });
  if (registered[toolset] === null) return unchecked('The editor would not say which toolsets it has.');
  if (registered[toolset]) {
    return calls[toolset] ?? unchecked('The toolset is there. `uefn-mcp selftest --with toolsets` checks its tools.');
  }
  if (!SWITCHED.some((name) => registered[name])) return unchecked("Epic's toolsets are off, or have other names.");
  return everyCall(toolset, { state: 'missing', why: 'The whole toolset is.' });
}

function comparisonOf(seen: Seen): Comparison {
  const calls = TOOLSET_NAMES.flatMap((toolset) => callDifferences(toolset, seen));
  return { total: TOTAL, differences: [...seen.members, ...calls] };
}

/** One turn, on a connection of its own, so that no failure here can touch a user's call. It starts no plugin. */
async function inOneTurn<T>(
  given: Settings,
  signal: AbortSignal,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  const settings = Object.assign(new Settings(), given, { epicPort: undefined });
  const connection = new Connection(new Discovery(settings), settings, new CallContext('compare', signal, container));
  try {
    return await work(connection);
  } finally {
    connection.close();
  }
}

async function askRegistered(editor: Editor): Promise<Seen['registered']> {
  const answers = TOOLSET_NAMES.map(async (name) => {
    const answer = await editor.attempt(() => editor.unreal.ToolsetRegistry.is_toolset_registered(name));
    return [name, answer instanceof EditorError ? null : answer] as const;
  });
  return Object.fromEntries(await Promise.all(answers));
}

/**
 * Asks Epic's own server for one toolset's schema at a time, which is routine for that server. We contact it only if
 * the user agreed to autostart.
 */
async function askEpic({ epicPort, home }: Settings, toolsets: string[]): Promise<ToolsetSchema[]> {
  const schemas: ToolsetSchema[] = [];
  if (!epicPort || !toolsets.length || !readPreferences(home).autostart) return schemas;
  const { withUefn } = await import('../connection/autostart');
  await withUefn(epicPort, async (call) => {
    for (const toolset_name of toolsets) {
      const { text } = await call('describe_toolset', { toolset_name });
      schemas.push(...(parseListing(`[${text}]`) ?? []));
    }
  });
  return schemas;
}

async function compare(
  running: RunningEditor,
  settings: Settings,
  signal: AbortSignal,
  afresh: boolean,
): Promise<Comparison> {
  const file = fileOf(running, settings);
  const stored = load(running, settings);
  const [toolsets, seen] = await inOneTurn(settings, signal, async (connection): Promise<['on' | 'off', Seen]> => {
    const registered = await askRegistered(new Editor(connection));
    const state = SWITCHED.some((name) => registered[name]) ? 'on' : 'off';
    // A new Editor, since the first has cached its look-ups of `unreal` classes, even the failed look-ups.
    const members = (!afresh && stored[state]?.members) || (await compareUnrealNames(new Editor(connection)));
    return [state, { members, registered, calls: stored[state]?.calls ?? {} }];
  });
  // We never ask for the listing of all toolsets here: that has crashed an editor.
  const listed = storedListing(settings, running.id, seen.registered[TOOLSETS.session.name] === true) ?? [];
  const unlisted = TOOLSET_NAMES.filter((name) => seen.registered[name] && !listed.some((each) => each.name === name));
  for (const schema of [...listed, ...(afresh ? await askEpic(settings, unlisted) : [])]) {
    if (TOOLSET_NAMES.includes(schema.name)) seen.calls[schema.name] = compareCalls(schema);
  }
  const updated: Stored = { ...stored, [toolsets]: seen, last: { listener: running.id, toolsets } };
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeWholeSync(file, JSON.stringify(updated));
  } catch {
    // Failing to write the cache does not spoil the result.
  }
  return comparisonOf(seen);
}

/** What is on file for this run of the listener. It does not contact the editor. */
export function storedComparison(running: RunningEditor, settings: Settings): Comparison | undefined {
  const stored = load(running, settings);
  const seen = stored.last?.listener === running.id && stored[stored.last.toolsets];
  return seen ? comparisonOf(seen) : undefined;
}

/** Takes a turn once for each run of the listener, and looks the names up once for each release. */
export async function compareOnce(running: RunningEditor, settings: Settings, waitMs: number): Promise<Comparison> {
  return storedComparison(running, settings) ?? compare(running, settings, AbortSignal.timeout(waitMs), false);
}

/** For a user who wants to know now. */
export function compareAfresh(running: RunningEditor, settings: Settings): Promise<Comparison> {
  return compare(running, settings, new AbortController().signal, true);
}
