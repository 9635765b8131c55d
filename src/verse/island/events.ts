import { remember } from '../../base/maps';
import type { Nominal, Type } from '../check/types/type';
import type { Declared } from '../model/declared';
import { membersNamed } from '../model/lookup';
import { VerseEvent } from '../run/tasks/event';
import type { Machine } from '../run/values/machine';
import { show } from '../run/values/show';
import type { Instance, TypeValue, Value } from '../run/values/value';
import { assumed } from './claims';
import type { Island } from './island';

const ORDER = assumed('Events', 'subscribers run in an order that the seed chooses');

function listenableOf(member: Declared, { results }: Machine): Nominal | undefined {
  const own = results.declarations.typeOf(member);
  const type = own.kind === 'function' ? own.result : own;
  return type.kind === 'nominal' && type.declared.name === 'listenable' ? type : undefined;
}

/** What a field or a method sends, if it is an event. */
export function payloadOf(member: Declared, machine: Machine): Type | undefined {
  return member.kind === 'data' || member.kind === 'function' ? listenableOf(member, machine)?.args[0] : undefined;
}

/** What is behind a `listenable` of a device, a character, a widget or any other object of Epic's. */
export class IslandEvent extends VerseEvent {
  readonly instance: Instance;
  readonly payload: Type;
  /** The island's own listeners, such as event bindings. They run after the game's, and last for the round. */
  private followers: ((payload: Value) => void)[] = [];

  constructor(
    private readonly island: Island,
    readonly owner: Instance,
    readonly member: Declared,
  ) {
    super(island.scheduler);
    const { declared, args } = listenableOf(member, island.machine)!;
    this.payload = args[0]!;
    this.instance = island.machine.make(declared);
    this.instance.native = this;
  }

  /** As `isHeard`, but the island's own listeners count too. */
  get hasListeners(): boolean {
    return this.isHeard || this.followers.length > 0;
  }

  follow(follower: (payload: Value) => void): void {
    this.followers.push(follower);
    this.onListener();
  }

  /** Inside a failure context it waits for success. An unset reference has no events. */
  raise(payload: Value): void {
    const { island, owner, member } = this;
    if (island.objects.behind(owner)?.isUnset) return;
    island.whenSure(() => {
      const unheard = this.hasListeners ? '' : ', and nothing listens';
      island.history.add(() => `${show(owner)}.${member.name} sent ${show(payload, this.payload)}${unheard}`, this);
      if (this.subscribers.size > 1) island.rely(ORDER);
      this.signal(payload);
      for (const follow of this.followers) follow(payload);
    });
  }

  forgetRound(): void {
    this.subscribers.clear();
    this.followers = [];
  }

  protected override onListener(): void {
    this.island.events.inUse.add(this);
  }
}

export class Events {
  /** Each event that was made, by its owner and its name. */
  readonly all = new WeakMap<Instance, Map<string, IslandEvent>>();
  /** Those that had a listener in this round. Walking only these keeps past rounds' widgets from slowing a long run. */
  readonly inUse = new Set<IslandEvent>();
  private readonly members = new Map<TypeValue, Map<string, Declared | undefined>>();

  constructor(private readonly island: Island) {}

  of(owner: Instance, name: string): IslandEvent {
    const event = this.find(owner, name);
    if (!event) throw new Error(`${owner.type.name} has no event ${name}`);
    return event;
  }

  /** Undefined if these digests have no such event. */
  find(owner: Instance, name: string): IslandEvent | undefined {
    const events = this.all.get(owner);
    const known = events?.get(name);
    if (known) return known;
    const member = this.memberNamed(owner.type, name);
    if (!member) return undefined;
    const all = events ?? this.fillFields(owner);
    return remember(all, name, () => new IslandEvent(this.island, owner, member));
  }

  /** Raises the event if anything listens, and only then makes the payload. It suits what happens often. */
  offer(owner: Instance | undefined, name: string, payload: () => Value): void {
    const event = owner && this.all.get(owner)?.get(name);
    if (event?.hasListeners) event.raise(payload());
  }

  forgetRound(): void {
    for (const event of this.inUse) {
      event.forgetRound();
      // The script may wait for an event across rounds.
      if (!event.isHeard) this.inUse.delete(event);
    }
  }

  /**
   * Makes the events that are an object's fields, in the order of its class. That waits for the first use of any, since most
   * objects are defaults of `@editable` fields, which each round makes and drops.
   */
  private fillFields(owner: Instance): Map<string, IslandEvent> {
    const events = new Map<string, IslandEvent>();
    this.all.set(owner, events);
    for (const [name, key] of owner.type.fields) {
      const member = this.memberNamed(owner.type, name);
      if (!member) continue;
      const event = new IslandEvent(this.island, owner, member);
      events.set(name, event);
      owner[key] ??= event.instance;
    }
    return events;
  }

  private memberNamed(type: TypeValue, name: string): Declared | undefined {
    const byName = remember(this.members, type, () => new Map<string, Declared | undefined>());
    return remember(byName, name, () => {
      const [member] = membersNamed(type.declared!, name);
      return member?.origin === 'built-in' && payloadOf(member, this.island.machine) ? member : undefined;
    });
  }
}
