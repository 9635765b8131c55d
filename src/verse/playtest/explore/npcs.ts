// NPCs have no senses here, so exploring stages what happens to them: it adds them, and fires their spawners' events.
import type { Island } from '../../island/island';
import { needsOnly } from '../../island/placed/made-up';
import { type Npc, Npcs } from '../../island/npcs/npc';
import type { Placed } from '../../island/placed/placed';
import type { Player } from '../../island/player';
import type { Declared } from '../../model/declared';
import type { Program } from '../../model/loader';
import { descendsFrom } from '../../model/lookup';
import { actsOn, ELIMINATE, isEnabled, isFree, Ongoing } from './deeds';
import { Labels } from './labels';
import type { Deed, Term } from './steps';
import * as T from './terms';

export const [SPAWNED, ELIMINATED] = ['SpawnedEvent', 'EliminatedEvent'];
/** Alive at one time: the default Spawn Count of most spawners. */
const MOST_OF_SPAWNER = 4;

export const isSpawner = ({ type }: Placed): boolean =>
  /^(?:npc|guard|creature|wildlife)_(?:spawner|placer)_device$/.test(type.name);

/** The project's behaviours that need no field to be given. */
export const behavioursOf = ({ symbols }: Program): Declared[] =>
  symbols.ownTypes().filter((type) => descendsFrom(type, 'npc_behavior') && needsOnly(type));

/** Each behaviour has one NPC at a time, since a game may count on that. */
export function spawn(behaviour?: Declared): Deed {
  return {
    name: 'SpawnNpc',
    key: `SpawnNpc ${behaviour?.path}`,
    args: behaviour ? [T.archetype(behaviour)] : [],
    isPossible: (island) =>
      island.rounds.isRunning &&
      (!behaviour || [...island.part(Npcs).alive].every((npc) => npc.behaviour?.type.declared !== behaviour)),
  };
}

/** The NPCs that a spawner has announced with its `SpawnedEvent`, and not yet reported eliminated. */
export const broodOf = (spawner: Placed, island: Island): Npc[] =>
  [...island.part(Npcs).alive].filter((npc) => island.part(Ongoing).has(spawner, SPAWNED, npc));

export const hasRoom = (spawner: Placed, island: Island): boolean =>
  isEnabled(spawner) && broodOf(spawner, island).length < MOST_OF_SPAWNER;

/** Whether no spawner has ever announced the NPC. */
export const isStray = (npc: Player, island: Island): boolean => !island.part(Ongoing).has(npc, SPAWNED, npc);

/** A spawner's `SpawnedEvent`. Only the NPC takes part. */
export function announce(spawner: Placed): Deed {
  return firing(spawner, SPAWNED, T.ACTOR, {
    isPossible: (found, island, [npc]) => hasRoom(found, island) && isStray(npc!, island),
    after(found, island, [npc]) {
      for (const subject of [found, npc!]) island.part(Ongoing).set(subject, SPAWNED, npc!, true);
    },
  });
}

/** Any other event of a spawner, between a player and one of the spawner's NPCs. */
export function encounter(spawner: Placed, event: string, payload: Term): Deed {
  return firing(spawner, event, payload, {
    isPossible: (found, island, [actor, npc]) =>
      isFree(island, [actor!]) &&
      island.part(Ongoing).has(found, SPAWNED, npc!) &&
      actsOn(found, actor!, island).includes(event),
    after: (found, island, [, npc]) => island.part(Ongoing).set(found, SPAWNED, npc!, event !== ELIMINATED),
  });
}

/** Who an event sends, in order, as the digest's comments have it. `ACTOR` is the player, and `OTHER` the NPC. */
export const partiesOf = (event: string): Term[] =>
  /Spawned|Suspicious|Unaware|Eaten|Alerted|TargetLost|Eliminating/.test(event)
    ? [T.OTHER, T.ACTOR]
    : [T.ACTOR, T.OTHER];

/** A player eliminates an NPC. */
export const DEFEAT: Deed = {
  ...ELIMINATE,
  key: 'Eliminate an NPC',
  args: [T.OTHER, T.ACTOR],
  endsWithNpc: true,
  isPossible: (island, players) => isFree(island, players) && players[1]!.character.isVulnerable,
};

type Rule<R> = (spawner: Placed, island: Island, players: Player[]) => R;

function firing(
  spawner: Placed,
  event: string,
  payload: Term,
  rules: { isPossible: Rule<boolean>; after: Rule<void> },
): Deed {
  const address = { type: spawner.type, label: spawner.label };
  const find = (island: Island): Placed | undefined => island.part(Labels).find(address);
  return {
    name: 'Fire',
    key: `${spawner.name}.${event}`,
    device: spawner.name,
    args: [T.eventOf(T.device(address), event), payload],
    endsWithNpc: true,
    isPossible: (island, players) => !!find(island) && rules.isPossible(find(island)!, island, players),
    after: (island, players) => rules.after(find(island)!, island, players),
  };
}
