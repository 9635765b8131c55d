import { pushTo } from '../../base/maps';
import type { Placed } from './placed/placed';
import type { Player } from './player';

/** What the parts of the island tell each other, with the arguments. Another file adds one with `declare module`. */
export interface Moments {
  /** An object has come into the level. */
  placed: [object: Placed];
  /** Nothing of the last round may be left after this. It is not sent before the first round. */
  reset: [isNewSession: boolean];
  /** The players are there, and no `OnBegin` has run yet. */
  starting: [];
  /** Each `OnBegin` has run to its first wait. */
  begun: [];
  /** Each `OnEnd` has run, and the game's tasks are about to be cancelled. */
  ended: [];
  joined: [player: Player];
  left: [player: Player];
  /** A pad that would take the player adds itself, with its Priority Group: the lowest goes first. */
  choosingPad: [player: Player, pads: Map<Placed, number>];
  spawned: [player: Player];
  eliminated: [victim: Player, by: Player | undefined];
  /** A character is somewhere else, by a spawn or a teleport too. */
  moved: [player: Player];
  changedTeam: [player: Player];
}

type Listener<K extends keyof Moments> = (...args: Moments[K]) => void;

export class Hooks {
  private readonly listeners = new Map<keyof Moments, { listen: unknown; isLasting: boolean }[]>();

  /** For the whole run. */
  on<K extends keyof Moments>(moment: K, listen: Listener<K>, isLasting = true): void {
    pushTo(this.listeners, moment, { listen, isLasting });
  }

  /** Until the next round, which suits a device's behaviour. */
  thisRound<K extends keyof Moments>(moment: K, listen: Listener<K>): void {
    this.on(moment, listen, false);
  }

  tell<K extends keyof Moments>(moment: K, ...args: Moments[K]): void {
    // A copy, so that a listener that is added meanwhile waits for the next time.
    for (const { listen } of this.listeners.get(moment)?.slice() ?? []) (listen as Listener<K>)(...args);
  }

  forgetRound(): void {
    for (const [moment, all] of this.listeners)
      this.listeners.set(
        moment,
        all.filter(({ isLasting }) => isLasting),
      );
  }
}
