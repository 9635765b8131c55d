import { withEmpty } from './difference';
import { type Entry, mapLinks } from './entry';
import { linkKey, referrersOf } from './order';

/** Each is compared with each, so more than this on one spot are paired in their order. */
const MOST_PAIRS = 2500;

/**
 * Pairs a file's entries with actors of the same label and place: by the values and wires that they share, and then by
 * the level's order. An apply only makes a pair share more, and keeps that order, so the next apply pairs them alike.
 */
export class Twins {
  private known?: { referrers: Map<Entry, string[]>; places: Map<Entry, number> };

  /** `live` is in the level's order. */
  constructor(
    private readonly wanted: Entry[],
    private readonly live: Entry[],
  ) {}

  /** The likeliest first. */
  rank(ours: Entry[], theirs: Entry[]): [Entry, Entry][] | undefined {
    if (ours.length * theirs.length > MOST_PAIRS) return undefined;
    const { referrers, places } = (this.known ??= {
      referrers: new Map([...referrersOf(this.wanted), ...referrersOf(this.live)]),
      places: new Map(this.live.map((entry, place) => [entry, place])),
    });
    const describe = (entry: Entry) => {
      const { parent = null, values, bindings = [] } = entry;
      const texts = (list: unknown[]): Set<string> =>
        new Set(list.map((one) => JSON.stringify(mapLinks(one, linkKey))));
      const wires = texts([[parent], ...bindings, ...(referrers.get(entry) ?? [])]);
      return { entry, wires, values: texts(Object.entries(withEmpty(values))) };
    };
    const others = theirs.toSorted((a, b) => places.get(a)! - places.get(b)!).map(describe);
    const pairs = ours.map(describe).flatMap((one) =>
      others.map((other) => ({
        pair: [one.entry, other.entry] as [Entry, Entry],
        lacks: lacking(one.values, other.values) + lacking(one.wires, other.wires),
        spare: lacking(other.wires, one.wires),
        given: one.values.size,
      })),
    );
    // An entry that gives few values fits many actors, so it chooses late.
    return pairs
      .toSorted((a, b) => b.given - a.given || a.lacks - b.lacks || a.spare - b.spare)
      .map(({ pair }) => pair);
  }
}

function lacking(wanted: Set<string>, had: Set<string>): number {
  return [...wanted].filter((text) => !had.has(text)).length;
}
