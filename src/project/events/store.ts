import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeWholeSync } from '../../base/atomic-file';
import { hashOf } from '../../base/hash';
import { Settings } from '../../framework/settings';
import { PerServer } from '../../framework/tool';
import { type BuildProgress, noBuild } from './build-watch';
import type { Echoes } from './verse-output';
import type { LogPosition } from './log-tail';

export interface Event {
  id: number;
  /** Milliseconds since 1970. */
  time: number;
  kind: string;
  /** Its data. It stays text, so that a large integer keeps its digits. */
  json: string;
  /** A reply has shown it. */
  read?: boolean;
}

/** What was lost of one kind. */
export interface Drop {
  kind: string;
  /** The id of the newest. */
  lastId: number;
  /** How many no reply had shown, or reported as dropped. */
  unread: number;
}

export interface EventState {
  version: number;
  lastId: number;
  events: Event[];
  drops: Drop[];
  log?: LogPosition;
  plugin?: { stream: string; after: number };
  build: BuildProgress;
  echoes: Echoes;
}

const VERSION = 2;

/** Holds the events and how far each source was read: in memory, or on disk from one `uefn-mcp call` to the next. */
@PerServer()
export class EventStore {
  private current: EventState = {
    version: VERSION,
    lastId: 0,
    events: [],
    drops: [],
    build: noBuild(),
    echoes: { held: [], owed: [] },
  };
  private readonly file?: string;
  private loaded?: string;
  private changing = false;

  constructor({ oneShot, home, project = '' }: Settings) {
    if (!oneShot) return;
    this.file = join(home, 'events', `${hashOf(project).slice(0, 16)}.json`);
  }

  get state(): Readonly<EventState> {
    if (this.file && !this.changing) this.load(this.file);
    return this.current;
  }

  change<T>(edit: (state: EventState) => T): T {
    const { state, changing: nested } = this;
    this.changing = true;
    try {
      return edit(state);
    } finally {
      this.changing = nested;
      if (this.file && !nested) this.save(this.file);
    }
  }

  private load(file: string): void {
    try {
      const stamp = stampOf(file);
      if (stamp === this.loaded) return;
      this.loaded = stamp;
      const state = JSON.parse(readFileSync(file, 'utf8')) as EventState;
      if (state.version === VERSION) this.current = state;
    } catch {
      // The first call, or a damaged file: the sources are read afresh.
    }
  }

  private save(file: string): void {
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      writeWholeSync(file, JSON.stringify(this.current), (temporary) => (this.loaded = stampOf(temporary)));
    } catch {
      // A write or a build that has landed must not fail over its event. The next call reads the sources again.
      this.loaded = stampOf(file);
    }
  }
}

function stampOf(file: string): string | undefined {
  try {
    const { ino, mtimeMs, size } = statSync(file);
    return `${ino} ${mtimeMs} ${size}`;
  } catch {
    return undefined;
  }
}
