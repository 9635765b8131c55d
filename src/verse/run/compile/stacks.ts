import type { Declared } from '../../model/declared';
import { type Frame, VerseError } from '../values/errors';

export interface Site {
  declared: Declared;
  offset: number;
}

const FRAME = /^ +at .*verse-unit-(\d+):(\d+):\d+\)?$/gm;

/** Reads Verse stacks off JavaScript's, so that a call pays nothing for them. */
export class Stacks {
  private readonly units: Site[][] = [];

  constructor() {
    Error.stackTraceLimit = Math.max(Error.stackTraceLimit, 60);
  }

  /** Takes where each line of some generated code comes from, and gives the file name to compile it under. */
  add(sites: Site[]): string {
    return `verse-unit-${this.units.push(sites) - 1}`;
  }

  framesOf({ stack = '', message }: Error): Frame[] {
    // The message may hold the program's own text.
    const calls = stack.slice(stack.indexOf(message) + message.length);
    return [...calls.matchAll(FRAME)].flatMap(([, unit, line]) => {
      const site = this.units[Number(unit)]?.[Number(line) - 1];
      const source = site?.declared.source;
      return source ? { name: site.declared.name, file: source.path, line: source.placeOf(site.offset).line } : [];
    });
  }

  explain(thrown: unknown): VerseError {
    const cause = thrown instanceof Error ? thrown : new Error(String(thrown));
    const error = cause instanceof VerseError ? cause : new VerseError(describe(cause), { cause });
    if (!error.frames.length) error.frames = this.framesOf(cause);
    return error;
  }
}

function describe({ name, message }: Error): string {
  if (name === 'RangeError' && message.includes('call stack')) return 'Stack overflow: the calls go too deep.';
  if (name === 'RangeError' && /length|size/.test(message)) return 'Out of memory: a value grew too large.';
  return `The interpreter failed, which is a fault of uefn-mcp: ${message}`;
}
