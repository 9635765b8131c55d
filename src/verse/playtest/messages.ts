// What passes between the server and the thread that runs playtests. It is plain data.
import type { Finding } from '../check/finding';
import type { Level } from '../island/level/level';
import type { Remarks } from '../island/remarks';
import type { Sources } from '../model/loader';
import type { Frame } from '../run/values/errors';
import type { DigestFile } from '../sources/digest-files';

export interface Script {
  /** The path of its file, or `script`. */
  name: string;
  text: string;
}

export interface Request {
  digests: DigestFile[];
  sources: Sources;
  script: Script;
  seed: number;
  /** Without one, the level is made up. */
  level?: Level;
  /** Virtual seconds to explore, once the script has run. */
  explore?: number;
}

export interface Print {
  /** Of virtual time. */
  seconds: number;
  text: string;
}

/** Something that exploring found. */
export interface Discovery extends Partial<Pick<Remarks, 'level' | 'assumed' | 'history'>> {
  /** A pile-up is only a note. */
  fails: boolean;
  message: string;
  frames: Frame[];
  /** It has failed with this finding, at `seconds`. It is absent if no script did. */
  script?: string;
  seconds: number;
}

/** No line of code from `from` to `to` ran. */
export interface LineRange {
  file: string;
  from: number;
  to: number;
}

export interface Exploration {
  /** The virtual seconds that were asked for. */
  wanted: number;
  isOutOfTime: boolean;
  actions: number;
  /** The most at one time. */
  players: number;
  lines: { ran: number; all: number; missed: LineRange[] };
  findings: Discovery[];
  /** What stopped a game and is no fault of the project's, such as a native that is not modelled. */
  obstacles: { message: string; frames: Frame[] }[];
  /** Events that the game listens to, and whose payloads cannot be made up. */
  unfired: string[];
}

export interface Verdict extends Partial<Remarks> {
  name: string;
  /** Absent for a pass. The frames are the Verse stack, innermost first. */
  error?: { message: string; frames: Frame[] };
  /** What kept it from running, each with its line of code. */
  checkErrors?: (Finding & { text: string })[];
  assertions: number;
  seconds: number;
  /** The last ones, of `printed` in all. */
  prints: Print[];
  printed: number;
  /** The project's functions that were never called, as `Shop.till.Open`. */
  neverRan?: string[];
  /** See `Machine.deepAt`. */
  deepAt?: Frame;
  /** The run was given up, since its level is `UNREAD`. */
  needsLevel?: boolean;
  /** With this, `error` is the first finding that fails. */
  explored?: Exploration;
}

export function notRun({ name }: Script, message: string, frames: Frame[] = []): Verdict {
  return { name, error: { message, frames }, assertions: 0, seconds: 0, prints: [], printed: 0 };
}
