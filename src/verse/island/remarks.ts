// What a reply says of a run, beside its result.
import type { Happening } from './history';

export interface Remarks {
  /** The last things that happened, prints too, and how many are left out. */
  history: { happenings: Happening[]; earlier: number };
  /** The name of the level, if the run needed one. */
  level?: string;
  assumed: string[];
  onlyRecorded: string[];
  notes: string[];
}

type Lists = Pick<Remarks, 'notes' | 'assumed' | 'onlyRecorded'>;

/** The lists of several runs, with each entry once. */
export function pooled(runs: Partial<Lists>[]): Lists {
  const all = (key: keyof Lists): string[] => [...new Set(runs.flatMap((each) => each[key] ?? []))];
  return { notes: all('notes'), assumed: all('assumed'), onlyRecorded: all('onlyRecorded') };
}
