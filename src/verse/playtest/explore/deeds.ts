// All that players do, each with when it is possible. Shrinking asks again, so a short script is as real as the long one.
import { remember } from '../../../base/maps';
import type { IslandEvent } from '../../island/events';
import type { Island } from '../../island/island';
import type { Placed } from '../../island/placed/placed';
import type { Player } from '../../island/player';
import { Screens } from '../../island/ui/screens';
import { Labels } from './labels';
import type { Deed, Term } from './steps';
import * as T from './terms';

const isPlaying = ({ rounds }: Island, [actor]: Player[]): boolean => rounds.isRunning && actor!.character.isAlive;
/** A screen that takes input and has nothing to press would hold its player for ever, so it does not count. */
export function isInMenu(island: Island, player: Player): boolean {
  const screen = island.part(Screens).of(player);
  return screen.takesInput && screen.pressable().length > 0;
}
export const isFree = (island: Island, players: Player[]): boolean =>
  isPlaying(island, players) && !isInMenu(island, players[0]!);
const hasBegun = ({ rounds }: Island): boolean => rounds.number > 0;

const deed = (name: string, args: Deed['args'], isPossible: Deed['isPossible'], key = name): Deed => ({
  name,
  key,
  args,
  isPossible,
});

export const BEGIN = deed('Begin', [], (island) => !hasBegun(island));
export const NEXT_ROUND = deed('NextRound', [], (island) => hasBegun(island) && island.players.present.length > 0);
export const RESTART = { ...NEXT_ROUND, name: 'Restart', key: 'Restart' };
export const JOIN = deed('Join', [], () => true);
export const LEAVE = deed('Leave', [T.ACTOR], () => true);
/** The only deed of a player who has left. */
export const REJOIN = deed('Rejoin', [T.ACTOR], ({ players }, [earlier]) =>
  players.present.every(({ account }) => account !== earlier!.account),
);

const canBeHurt = (island: Island, players: Player[]): boolean =>
  isPlaying(island, players) && players[0]!.character.isVulnerable;
/** Friendly fire is off unless a creator turns it on. */
const canBeShot = (island: Island, players: Player[]): boolean =>
  canBeHurt(island, players) &&
  players[1]!.character.isAlive &&
  (players[0]!.team !== players[1]!.team || !!island.level?.settings?.hasFriendlyFire);

export const FALL = deed('Eliminate', [T.ACTOR], canBeHurt, 'Eliminate alone');
/** As by the player's own explosive. */
export const BLUNDER = deed('Eliminate', [T.ACTOR, T.ACTOR], canBeHurt, 'Eliminate oneself');
export const ELIMINATE = deed('Eliminate', [T.ACTOR, T.OTHER], canBeShot);
export const hurt = (amount: number): Deed => deed('Damage', [T.ACTOR, T.float(amount)], canBeHurt, 'Damage alone');
export const shoot = (amount: number): Deed =>
  deed('Damage', [T.ACTOR, T.float(amount), T.named('By', T.OTHER)], canBeShot);
export const move = (to: number[]): Deed => deed('Move', [T.ACTOR, T.location(to)], isFree);

export const click = (text: string, number?: number): Deed =>
  deed(
    'Click',
    [T.ACTOR, T.string(text), number === undefined ? undefined : T.named('Number', T.int(number))],
    (island, [actor]) =>
      island
        .part(Screens)
        .of(actor!)
        .pressable()
        .some((button) => button.text === text && button.number === number),
    `Click ${text}`,
  );

export const slidersOf = (island: Island, player: Player): number =>
  island
    .part(Screens)
    .of(player)
    .sliders()
    .filter(({ obstacle }) => !obstacle).length;

export const slide = (value: number, number: number): Deed =>
  deed(
    'Slide',
    [T.ACTOR, T.float(value), T.named('Number', T.int(number))],
    (island, [actor]) => slidersOf(island, actor!) >= number,
  );

/** `JumpedEvent`, or with `isOn` one that a character starts and stops, such as `CrouchedEvent`. */
export function gesture(event: string, isOn?: boolean): Deed {
  const payload = isOn === undefined ? T.CHARACTER : T.tuple([T.CHARACTER, T.logic(isOn)]);
  const isPossible: Deed['isPossible'] = (island, players) =>
    isFree(island, players) &&
    !!island.events.all.get(players[0]!.character.instance)?.get(event)?.isHeard &&
    isOn !== island.part(Ongoing).has(players[0]!, event, players[0]!);
  return {
    ...deed('Fire', [T.eventOf(T.CHARACTER, event, '()'), payload], isPossible, event),
    after: (island, [actor]) => island.part(Ongoing).set(actor!, event, actor!, !!isOn),
  };
}

/** What players have begun and not ended, such as being in a zone. */
export class Ongoing {
  /** The events that come once in a round, and have come. */
  readonly spent = new Set<IslandEvent>();
  private readonly all = new Map<object, Map<string, Set<Player>>>();

  constructor({ hooks }: Island) {
    hooks.on('reset', () => {
      this.all.clear();
      this.spent.clear();
    });
  }

  has(subject: object, name: string, player: Player): boolean {
    return !!this.all.get(subject)?.get(name)?.has(player);
  }

  set(subject: object, name: string, player: Player, isOn: boolean): void {
    const byName = remember(this.all, subject, () => new Map<string, Set<Player>>());
    remember(byName, name, () => new Set<Player>())[isOn ? 'add' : 'delete'](player);
  }
}

/** The events of stand-ins that come once in a round. */
const ONCE = /^(?:RoundBegin|RaceBegan|FirstActivation|MaxTriggers|MaximumReached|TeamOutOfRespawns)Event$/;

/** Words in the names of two events that come in turns for each player. */
const TURNS = [
  ['Enter', 'Exit'],
  ['Seated', 'Exited'],
  ['PickedUp', 'Dropped'],
  ['Pressed', 'Released'],
  ['Begins', 'Ends'],
  ['Started', 'Ended'],
  ['Opened', 'Closed'],
  ['LooksAt', 'LooksAwayFrom'],
] as const;

/** If a stand-in's event is one of such a pair: the names of both. */
function pairOf(object: Placed, event: string): [first: string, second: string] | undefined {
  if (object.acts) return undefined;
  return TURNS.filter((words) => words.some((each) => event.includes(each)))
    .map(([first, second]): [string, string] => [event.replace(second, first), event.replace(first, second)])
    .find((pair) => pair.every((name) => object.type.members.has(name)));
}

export function isEnabled(object: Placed): boolean {
  const atStart = (): boolean =>
    object.option.flag('EnabledAtGameStart', true) && object.option.text('EnabledDuringPhase').toLowerCase() !== 'none';
  return object.wasEnabled ?? atStart();
}

/** What a player could do to a device now: see `Placed.acts`. */
export function actsOn(object: Placed, player: Player, island: Island): string[] {
  if (object.isUnset) return [];
  if (object.acts) return object.acts(player);
  if (!isEnabled(object)) return [];
  const events = [...(island.events.all.get(object.instance) ?? [])];
  const { spent } = island.part(Ongoing);
  const heard = events.filter(([, event]) => event.hasListeners && !spent.has(event));
  const due = heard.map(([name]) => {
    const pair = pairOf(object, name);
    return pair ? pair[island.part(Ongoing).has(object, pair[0], player) ? 1 : 0] : name;
  });
  return [...new Set(due)];
}

/** With a payload, `act` is an event. */
export function use(object: Placed, act: string, payload?: Term): Deed {
  const [address, pair] = [{ type: object.type, label: object.label }, pairOf(object, act)];
  const [device, key] = [T.device(address), `${object.name}.${act}`];
  const isPossible: Deed['isPossible'] = (island, players) => {
    const found = island.part(Labels).find(address);
    return !!found && isFree(island, players) && actsOn(found, players[0]!, island).includes(act);
  };
  if (!payload) return { ...deed(act, [device, T.ACTOR], isPossible, key), device: object.name };
  return {
    ...deed('Fire', [T.eventOf(device, act), payload], isPossible, key),
    device: object.name,
    after(island, [actor]) {
      const [found, ongoing] = [island.part(Labels).find(address)!, island.part(Ongoing)];
      if (pair) ongoing.set(found, pair[0], actor!, act === pair[0]);
      if (ONCE.test(act)) ongoing.spent.add(island.events.of(found.instance, act));
    },
  };
}

/** Whether a second player takes part. */
export function hasOther({ args }: Deed): boolean {
  const words = { players: ['', '\0'], character: () => '', type: () => '' };
  return args.some((term) => term?.text(words).includes('\0'));
}
