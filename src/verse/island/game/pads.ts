import { assumed, documented } from '../claims';
import type { Island } from '../island';
import type { Placed } from '../placed/placed';
import type { Player } from '../player';

const SUBJECT = 'player_spawner_device';
documented(SUBJECT, 'a pad is for one player, and the free pads of the first Priority Group are used first');
const TAKEN = assumed(SUBJECT, 'a pad is taken until its player is moved, is eliminated or leaves');
const SHARED = assumed(SUBJECT, 'with no pad free, players share one, though Epic says they fall from the sky');
const UNGROUPED = assumed(SUBJECT, 'a pad with no Priority Group comes after those that have one');
const CHANCE = assumed(SUBJECT, 'the seed chooses among the pads that would take a player');

/** Where the player spawns next. Undefined if no pad would take the player. */
export function choosePad(player: Player, island: Island): Placed | undefined {
  const priorities = new Map<Placed, number>();
  island.hooks.tell('choosingPad', player, priorities);
  if (!priorities.size) return undefined;
  const others = island.players.present.filter((each) => each !== player && each.character.isAlive);
  const taken = new Set(others.map(({ character }) => character.pad));
  const pads = [...priorities.keys()];
  const free = pads.filter((pad) => !taken.has(pad));
  // How many pads a made-up level has says nothing of the real one.
  if (free.length < pads.length && !pads[0]!.isMadeUp) island.rely(free.length ? TAKEN : SHARED);
  const usable = free.length ? free : pads;
  const groups = usable.map((pad) => priorities.get(pad)!);
  const first = Math.min(...groups);
  if (first < Infinity && groups.includes(Infinity)) island.rely(UNGROUPED);
  const best = usable.filter((_, at) => groups[at] === first);
  if (best.length === 1) return best[0];
  island.rely(CHANCE);
  return best[island.scheduler.order.below(best.length)];
}
