// The seeded players: what they do next.
import { payloadOf } from '../../island/events';
import type { Island } from '../../island/island';
import { Npcs } from '../../island/npcs/npc';
import type { Placed } from '../../island/placed/placed';
import type { Player } from '../../island/player';
import { Screens } from '../../island/ui/screens';
import type { Declared } from '../../model/declared';
import type { Random } from '../../run/tasks/random';
import * as D from './deeds';
import { Labels } from './labels';
import * as N from './npcs';
import type { Stage } from './stage';
import type { Action, Deed, Step } from './steps';
import { payloadFor } from './terms';

const MOST_PLAYERS = 16;
const SIZES = [1, 2, 2, 3, 4, 5, 8, MOST_PLAYERS, MOST_PLAYERS, MOST_PLAYERS];
/** The shares of a game after which a round or a session ends. One round is long, for the games with long timers. */
const TURNOVERS = [0.08, 0.16, 0.86, 0.93];
/** In tenths of a second. Zero lets two things happen in one tick. */
const PAUSES = [0, 1, 1, 1, 2, 2, 3, 5, 10];
/** In the steps, NPCs are numbered from here, apart from the players. */
const FIRST_NPC = 100_000;
const KINDS = ['use', 'use', 'use', 'touch', 'touch', 'fight', 'fight', 'wander'] as const;

/** An event of an NPC spawner, which takes several steps. */
interface Meeting {
  spawner: Placed;
  event: string;
}
type Choice = Deed | Meeting;

/** What is learnt in one game, and kept for the next. */
export class Experience {
  /** The keys of the deeds that stopped a game. Leaving them out lets the next one get further. */
  readonly avoided = new Set<string>();
  /** Events that the game listens to, and whose payload cannot be made. */
  readonly unfired = new Set<string>();
  readonly tries = new Map<string, number>();
  mostPlayers = 0;

  constructor(readonly random: Random) {}
}

/**
 * Plays one game, in spells. Each spell has its own number of players and its own few favourite kinds of action, since
 * many faults need much of one thing and none of another.
 */
export class Crowd {
  private readonly island: Island;
  private readonly random: Random;
  private readonly numbers = new Map<Player, number>();
  private readonly behaviours: Declared[];
  private joins = 0;
  private npcs = 0;
  private devices: Placed[] = [];
  private devicesSeenAt = -Infinity;

  constructor(
    private readonly stage: Stage,
    private readonly experience: Experience,
  ) {
    this.island = stage.island;
    this.random = experience.random;
    this.behaviours = N.behavioursOf(stage.island.program);
  }

  *play(seconds: number): Generator<Step> {
    const { rounds, scheduler } = this.island;
    const start = scheduler.clock.seconds;
    const left = (): number => Math.round((start + seconds - scheduler.clock.seconds) * 10);
    for (let count = this.pick(SIZES); count > 0; count--) yield* this.join();
    yield { deed: D.BEGIN, who: [] };
    let turnovers = 0;
    for (const step of this.spells()) {
      if (left() <= 0) return;
      if (typeof step !== 'number') yield step;
      else if (step) yield Math.min(step, left());
      const isDue = 1 - left() / 10 / seconds >= (TURNOVERS[turnovers] ?? Infinity);
      if (isDue || (!rounds.isRunning && step && !this.random.below(4))) {
        if (!this.present().length) yield* this.join();
        const deed = this.random.below(3) ? D.NEXT_ROUND : D.RESTART;
        if (isDue) turnovers++;
        if (!this.experience.avoided.has(deed.key)) yield { deed, who: [] };
      }
    }
  }

  private *spells(): Generator<Step> {
    const { random } = this;
    for (;;) {
      const size = random.below(25) ? this.pick(SIZES) : 0;
      const favourites = KINDS.filter(() => random.below(3));
      yield* this.renewNpcs();
      if (!random.below(12)) yield 50 + random.below(250);
      for (let turns = 15 + random.below(50); turns > 0; turns--) {
        const present = this.present();
        if (present.length < size ? random.below(2) : !random.below(40) && present.length < MOST_PLAYERS) {
          yield* this.join();
        } else if (present.length > size ? random.below(2) : present.length > 1 && !random.below(40)) {
          yield* this.act(D.LEAVE, this.pick(present));
        } else if (present.length) {
          const [actor, other] = [this.pick(present), this.pick(present)];
          let deed: Choice | undefined;
          const kinds =
            D.isInMenu(this.island, actor) && random.below(4) ? ['touch' as const] : random.shuffled(favourites);
          for (const kind of kinds) if ((deed = this.choose(kind, actor, other))) break;
          // Players hammer on buttons.
          for (let times = random.below(12) ? 1 : 2 + random.below(12); deed && times > 0; times--) {
            yield* 'spawner' in deed ? this.meet(deed, actor) : this.act(deed, actor, other);
            if (times > 1) yield 1;
          }
        }
        yield this.pick(PAUSES);
      }
    }
  }

  private choose(kind: (typeof KINDS)[number], actor: Player, other: Player): Choice | undefined {
    if (kind === 'use') return this.use(actor);
    if (kind === 'touch') return this.touch(actor);
    return kind === 'fight' ? this.fight(actor, other) : this.wander(actor);
  }

  private *act(deed: Deed, actor: Player, other?: Player): Generator<Action> {
    const { avoided, tries } = this.experience;
    if (avoided.has(deed.key)) return;
    tries.set(deed.key, (tries.get(deed.key) ?? 0) + 1);
    yield {
      deed,
      who: (other && (deed.endsWithNpc || D.hasOther(deed)) ? [actor, other] : [actor]).map((each) =>
        this.numbers.get(each)!,
      ),
    };
  }

  private *join(): Generator<Action> {
    const { experience, island } = this;
    if (island.rounds.isRunning && experience.avoided.has(D.JOIN.key)) return;
    if (island.players.present.length >= (island.level?.settings?.maxPlayers ?? Infinity)) return;
    const [gives, earlier] = [++this.joins, this.joins > 1 && 1 + this.random.below(this.joins - 1)];
    if (earlier && !this.random.below(2) && !experience.avoided.has(D.REJOIN.key))
      yield { deed: D.REJOIN, who: [earlier], gives };
    if (!this.stage.cast.has(gives)) yield { deed: D.JOIN, who: [], gives };
    this.numbers.set(this.stage.cast.get(gives)!, gives);
    experience.mostPlayers = Math.max(experience.mostPlayers, island.players.present.length);
  }

  private *spawn(behaviour?: Declared): Generator<Action, Player | undefined> {
    const [deed, gives] = [N.spawn(behaviour), FIRST_NPC + this.npcs++];
    if (!this.experience.avoided.has(deed.key)) yield { deed, who: [], gives };
    const npc = this.stage.cast.get(gives);
    if (npc) this.numbers.set(npc, gives);
    return npc;
  }

  /** Those of the crowd that no spawner has announced. */
  private strays(): Player[] {
    return [...this.island.part(Npcs).alive].filter((npc) => this.numbers.has(npc) && N.isStray(npc, this.island));
  }

  /** Now and then an NPC is eliminated. Each behaviour that has no NPC gets one. */
  private *renewNpcs(): Generator<Action> {
    const [actor] = this.present();
    for (const npc of this.strays()) if (actor && !this.random.below(4)) yield* this.act(N.DEFEAT, actor, npc);
    for (const behaviour of this.behaviours) yield* this.spawn(behaviour);
  }

  /** A spawner's event needs an NPC that the spawner has announced. */
  private *meet({ spawner, event }: Meeting, actor: Player): Generator<Action> {
    const { island } = this;
    const isNew = event === N.SPAWNED || !N.broodOf(spawner, island).length;
    if (isNew && N.hasRoom(spawner, island) && !this.experience.avoided.has(N.announce(spawner).key)) {
      const stray = spawner.type.name === 'npc_spawner_device' ? this.pick(this.strays()) : undefined;
      const npc = stray ?? (yield* this.spawn());
      if (npc) yield* this.act(N.announce(spawner), npc);
      if (event === N.SPAWNED) return;
    }
    const npc = this.pick(N.broodOf(spawner, island));
    if (!npc) return;
    // A spawner that is full gets room, whether or not the game listens for that.
    const due = event === N.SPAWNED ? N.ELIMINATED : event;
    const member = island.events.find(spawner.instance, due)?.member;
    const payload = member && payloadFor(payloadOf(member, island.machine)!, this.random, island, N.partiesOf(due));
    if (payload) yield* this.act(N.encounter(spawner, due, payload), actor, npc);
    if (due === N.ELIMINATED) yield* this.act(N.DEFEAT, actor, npc);
  }

  /** The crowd's own players. Any that the user's script added only stand by. */
  private present(): Player[] {
    return this.island.players.present.filter((player) => this.numbers.has(player));
  }

  /** The less tried of a few things that can be done to devices. */
  private use(actor: Player): Choice | undefined {
    const { island, experience } = this;
    const devices = this.usable();
    let best: { object: Placed; act: string; tries: number } | undefined;
    for (let looks = Math.min(devices.length, 3); looks > 0; looks--) {
      const object = this.pick(devices);
      const act = this.pick(D.actsOn(object, actor, island));
      const key = `${object.name}.${act}`;
      const tries = experience.tries.get(key) ?? 0;
      if (act && !experience.avoided.has(key) && (!best || tries < best.tries)) best = { object, act, tries };
    }
    if (!best) return undefined;
    const { object, act } = best;
    const event = island.events.find(object.instance, act);
    if (!event) return D.use(object, act);
    if (N.isSpawner(object)) return { spawner: object, event: act };
    const payload = payloadFor(payloadOf(event.member, island.machine)!, this.random, island);
    if (!payload) experience.unfired.add(`${object.type.name}.${act}`);
    return payload && D.use(object, act, payload);
  }

  /** The devices that some player can do something to. A level may have thousands, so the list lasts a little while. */
  private usable(): Placed[] {
    const { island } = this;
    const { seconds } = island.scheduler.clock;
    if (seconds - this.devicesSeenAt < 1 + island.objects.all.length / 200) return this.devices;
    this.devicesSeenAt = seconds;
    const [labels, players] = [island.part(Labels), this.present()];
    const isUsable = (object: Placed): boolean =>
      object.acts
        ? players.some((player) => object.acts!(player).length)
        : island.events.all.has(object.instance) && D.actsOn(object, players[0]!, island).length > 0;
    return (this.devices = island.objects.all.filter((each) => isUsable(each) && labels.find(each) === each));
  }

  /** The player's screen. */
  private touch(actor: Player): Deed | undefined {
    const { island, random } = this;
    const [buttons, sliders] = [island.part(Screens).of(actor).pressable(), D.slidersOf(island, actor)];
    const button = buttons[random.below(buttons.length + sliders)];
    if (button) return D.click(button.text, button.number);
    return sliders ? D.slide(this.pick([0, 0.5, 1, 5, 50, 100]), 1 + random.below(sliders)) : undefined;
  }

  private fight(actor: Player, other: Player): Deed {
    const amount = this.pick([1, 10, 35, 60, 250]);
    const isShot = actor.team !== other.team && this.random.below(6);
    return this.pick(isShot ? [D.ELIMINATE, D.shoot(amount)] : [D.FALL, D.BLUNDER, D.hurt(amount), D.hurt(amount)]);
  }

  private wander(actor: Player): Deed {
    const { island, random } = this;
    const gestures = ['JumpedEvent', 'CrouchedEvent', 'SprintedEvent'].filter(
      (name) => island.events.all.get(actor.character.instance)?.get(name)?.isHeard,
    );
    if (gestures.length && random.below(3)) {
      const name = this.pick(gestures);
      return D.gesture(name, name === 'JumpedEvent' ? undefined : !island.part(D.Ongoing).has(actor, name, actor));
    }
    const near = this.pick(island.objects.all)?.pose.location ?? [0, 0, 0];
    const reach = this.pick([0, 100, 1000, 10_000]);
    const offset = (axis: number): number => (random.fraction() * 2 - 1) * (axis === 2 ? reach / 10 : reach);
    return D.move(near.map((part, axis) => Math.round(part + offset(axis)) || 0));
  }

  private pick<T>(items: readonly T[]): T {
    return items[this.random.below(items.length)]!;
  }
}
