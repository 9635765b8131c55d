// What a `*.natives.ts` file and a `*.device.ts` file export. natives.ts finds them, so there is no list to keep.
import type { Bindings } from '../run/library/bindings';
import type { NativeFields } from '../run/values/machine';
import type { Island } from './island';
import type { Placed } from './placed/placed';

/** What a native gives for an object that it does not cover. The call then goes as if there were no code. */
export const NOT_MODELLED = Object.freeze([]);

export interface Subject {
  /** By the path of a module. Each is asked when something of that module is first used. */
  modules?: Record<string, (island: Island) => Bindings>;
  /** For the `var` fields of Epic's classes. */
  fields?(island: Island): NativeFields;
  /** Runs before the script, to listen to hooks. It must be cheap, since every test pays for it. */
  start?(island: Island): void;
}

/** A part of a device that brings methods of its own, such as `Power`. */
export abstract class Control {
  /** Asked only in a round in which the game calls the device. */
  abstract methods(): Bindings;
}

export interface Behaviour {
  /** Names of Epic's classes. A device gets the behaviour of the nearest class in its lineage that has one. */
  classes: string[];
  /** The editor's names for event bindings, where their words differ from Verse's. An event's begins with `On `. */
  editorNames?: Record<string, string>;
  /**
   * Called for each device, once a round. It gives the device's methods, which take no `Self`. A key is `Enable`, or for an
   * overloaded name `Trigger(agent)`, `Trigger()` or `Trigger(*)`. A list also has the controls whose methods it takes on.
   */
  create(device: Placed, island: Island): Bindings | (Bindings | Control)[];
}
