import { each, ToolError } from '../../framework/errors';
import { excerpt } from '../../framework/json';
import { PerCall } from '../../framework/tool';
import { LevelIndex, type Position } from '../../utils/level-index';
import { printLabel } from '../../utils/name-syntax';
import { Slices } from '../../utils/slices';
import type { ActorHandle } from '../../utils/target';
import { Fetcher } from '../fetcher';
import { parsePath } from '../path';
import { Capture } from './capture';
import { type Entry, linksOf, placeKey } from './entry';
import { ordered } from './order';
import { byLabel, Pairing } from './pairing';
import type { World } from './print';

export interface Match {
  /** The level's entry for each of the file's that is there. */
  pairs: Map<Entry, Entry>;
  /** Those that the file covers and does not hold. */
  extras: Entry[];
}

/** Finds the file's actors in the level. It cannot go by GUID, since a restored actor has a new one. */
@PerCall()
export class Matcher {
  constructor(
    private readonly fetcher: Fetcher,
    private readonly level: LevelIndex,
    private readonly capture: Capture,
    private readonly slices: Slices,
  ) {}

  /** Sets the `actor` of entries and links. */
  async match({ entries, covers, shared, spared }: World, prune: boolean): Promise<Match> {
    const { actors, uncovered } = await this.candidates(entries, await this.scope(covers));
    const [wanted, live] = [ordered(entries), ordered((await this.capture.read(actors)).entries)];
    const [isShared, isSpared] = [new Set(shared), new Set(spared)];
    const isInside = ({ actor, label }: Entry): boolean => !uncovered.has(actor!) && !isSpared.has(label);
    const pairing = new Pairing();
    for (const [label, ours, theirs] of byLabel(wanted, live)) {
      const [inside, outside] = [theirs.filter(isInside), theirs.filter((entry) => !isInside(entry))];
      pairing.pair(ours, [...inside, ...outside], placeKey);
      // One that has left the covered set is still ours, unless its label was never ours alone.
      pairing.pair(ours, isShared.has(label) ? inside : [...inside, ...outside], ({ asset }) => asset);
    }
    // What would be deleted and placed again was renamed, and so keeps what the file does not capture.
    if (prune) pairing.pair(wanted, live.filter(isInside), placeKey);
    await this.findOutsiders(entries);
    return { pairs: pairing.pairs, extras: pairing.free(live).filter(isInside) };
  }

  /** Unlike the Fetcher's `actors`, it has no limit, and a selector may fit nothing. */
  async scope(selectors: string[]): Promise<Position[]> {
    const [roots, found] = [await each(selectors, async (text) => parsePath(text).root, 'covers'), new Set<Position>()];
    // One at a time, since each may hold the whole level.
    for (const root of roots) for (const position of await this.fetcher.select(root)) found.add(position);
    return [...found];
  }

  /** The actors in scope, and those outside it that have one of the file's labels. */
  private async candidates(
    entries: Entry[],
    scope: Position[],
  ): Promise<{ actors: ActorHandle[]; uncovered: Set<ActorHandle> }> {
    const [{ index }, positions] = [await this.level.labels(), new Set(scope)];
    for (const label of new Set(entries.map((entry) => entry.label))) {
      for (const position of index.exactly(label)) positions.add(position);
    }
    const actors = await this.slices.map([...positions], (slice) => this.level.at(slice));
    return { actors, uncovered: new Set(actors.slice(scope.length)) };
  }

  private async findOutsiders(entries: Entry[]): Promise<void> {
    const links = entries.flatMap((from) => linksOf(from).flatMap((link) => (link.entry ? [] : { from, link })));
    await this.slices.run(links, async (slice) => {
      await each(
        slice,
        async ({ link }) => void (link.outsider = await this.one(link.to as string)),
        ({ from }) => printLabel(from.label),
      );
    });
  }

  private async one(name: string): Promise<ActorHandle> {
    const actors = await this.fetcher.actors(name);
    if (actors.length !== 1) throw new ToolError(`${excerpt(name)} names ${actors.length} actors, not one.`);
    return actors[0]!;
  }
}
