import { remember } from '../../../base/maps';
import type { Declared } from '../../model/declared';
import { descendsFrom, lineageOf } from '../../model/lookup';
import type { Bindings } from '../../run/library/bindings';
import { bindingOf } from '../../run/library/library';
import type { Callable } from '../../run/values/machine';
import type { Instance, Value } from '../../run/values/value';
import type { Island } from '../island';
import type { EventBinding, LevelValue } from '../level/level';
import type { Player } from '../player';
import { type Behaviour, Control } from '../subjects';
import { Options } from './options';
import { ORIGIN, type Pose } from './pose';

const FOUND: object = import.meta.glob('../devices/**/*.device.ts', { eager: true, import: 'default' });
const BEHAVIOURS = new Map(
  (Object.values(FOUND) as Behaviour[]).flatMap((each) => each.classes.map((name) => [name, each])),
);

/** What follows from an object's class. */
interface Traits {
  behaviour: Behaviour | undefined;
  isVerseDevice: boolean;
}

const TRAITS = new WeakMap<Declared, Traits>();

function traitsOf(type: Declared): Traits {
  const modelled = lineageOf(type).find(({ name, origin }) => origin === 'built-in' && BEHAVIOURS.has(name));
  return { behaviour: modelled && BEHAVIOURS.get(modelled.name), isVerseDevice: descendsFrom(type, 'creative_device') };
}

export const DISABLED = 'is disabled';

/** Something that a player does to a device, by a function of scripts. */
export interface Deed {
  /** The event that it raises, which `Fire` then takes for the deed. */
  event?(player: Player): string;
  /** Why the player cannot do it now, such as `is disabled`. */
  obstacle(player: Player): string | undefined;
  act(player: Player): void;
}
export type Deeds = Partial<Record<'Press' | 'Enter' | 'Exit' | 'PickUp' | 'GiveKeys', Deed>>;

/** What is behind a device or a prop: its instance's `native`. */
export class Placed {
  label = '';
  /** It is in no level, as the default of an `@editable` reference is. */
  isUnset = true;
  /** Neither a level nor the script asked for it. */
  isMadeUp = false;
  /** Gives its pose while it moves over time. */
  track: (() => Pose) | undefined;
  /** Where a new round puts it. Undefined for what the game spawned, which a new round removes. */
  home: Pose | undefined;
  tags: readonly Declared[] = [];
  options: Record<string, LevelValue> = {};
  bindings: EventBinding[] = [];
  /** The names of the items that it holds, if the level gives them. */
  items: string[] | undefined;
  /** Of a Verse device: the fields that it starts each round with. */
  givenFields?: () => Record<string, Value>;
  /**
   * For exploring: what a living player can do to the device now. Each is one of its events, to `Fire`, or a function of
   * scripts that takes the device and the player. A behaviour sets this. Without it, any event that is heard can fire.
   */
  acts?: (player: Player) => string[];
  /** Whether the game's last such command in this round was `Enable` or `Disable`. */
  wasEnabled?: boolean;

  /** A behaviour sets these, and `acts` then follows them. */
  deeds: Deeds = {};
  /** Reads `options`. */
  readonly option: Options;
  readonly type: Declared;
  readonly behaviour: Behaviour | undefined;
  readonly isVerseDevice: boolean;

  private rest = ORIGIN;
  private isAwake = false;
  /** What its behaviour gave for this round. */
  private created: ReturnType<Behaviour['create']> | undefined;
  private methods: Bindings[] | undefined;

  constructor(
    private readonly island: Island,
    readonly instance: Instance,
  ) {
    this.option = new Options(this, island);
    const type = (this.type = instance.type.declared!);
    ({ behaviour: this.behaviour, isVerseDevice: this.isVerseDevice } = remember(TRAITS, type, () => traitsOf(type)));
  }

  get pose(): Pose {
    return this.track?.() ?? this.rest;
  }

  set pose(pose: Pose) {
    this.rest = pose;
  }

  /** How replies show it. A label is the user's text, so an odd one is quoted. */
  get name(): string {
    return /^[\w.[\]]+$/.test(this.label)
      ? this.label
      : this.label
        ? JSON.stringify(this.label)
        : `${this.type.name}{}`;
  }

  /** Does nothing if these digests lack the event. */
  raise(event: string, payload: Value = []): void {
    this.island.events.find(this.instance, event)?.raise(payload);
  }

  /** Whether the game listens to one of its events. */
  isHeard(event: string): boolean {
    return !!this.island.events.find(this.instance, event)?.isHeard;
  }

  /** Gives the device its behaviour for this round, unless it has it. */
  wake(): void {
    if (this.isAwake || !this.behaviour) return;
    // Set first, since a behaviour may call its own device.
    this.isAwake = true;
    this.acts ??= (player): string[] =>
      (Object.keys(this.deeds) as (keyof Deeds)[]).filter((name) => !this.deeds[name]!.obstacle(player));
    this.created = this.behaviour.create(this, this.island);
  }

  /** Its behaviour's code for a method. */
  methodFor(declared: Declared): Callable | undefined {
    this.wake();
    this.option.noteUnread();
    const { created } = this;
    if (!created) return undefined;
    this.methods ??= Array.isArray(created)
      ? created.map((each) => (each instanceof Control ? each.methods() : each))
      : [created];
    return bindingOf(declared, this.methods, false);
  }

  forgetRound(): void {
    this.isAwake = false;
    this.created = this.methods = undefined;
    this.wasEnabled = undefined;
    this.track = undefined;
    this.pose = this.home!;
  }
}
