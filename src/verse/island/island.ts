import { remember } from '../../base/maps';
import type { Program } from '../model/loader';
import type { Surroundings } from '../run/library/bindings';
import { ticksIn } from '../run/tasks/clock';
import type { Scheduler } from '../run/tasks/scheduler';
import type { Coroutine, Task } from '../run/tasks/task';
import { VerseError } from '../run/values/errors';
import type { Machine } from '../run/values/machine';
import { Alarms } from './alarms';
import { Calls } from './calls';
import type { Claim } from './claims';
import { Events } from './events';
import { Rounds } from './game/rounds';
import { History } from './history';
import { Hooks } from './hooks';
import { type Level, MADE_UP, PARTLY_MADE_UP } from './level/level';
import { MadeUp } from './placed/made-up';
import { Objects } from './placed/objects';
import { UnreadOptions } from './placed/options';
import { Players } from './players/players';
import type { Remarks } from './remarks';

export interface IslandOptions {
  /** Without one, the level is made up. */
  level?: Level;
  /** What the run has printed so far. */
  printed?: () => string[];
  /** No script will ask `Calls` about arguments, so they are not kept. */
  isUnscripted?: boolean;
}

/** The game around one run of a project's Verse. docs/dev/playtests.md explains it. */
export class Island {
  readonly scheduler: Scheduler;
  readonly hooks = new Hooks();
  readonly history: History;
  readonly alarms: Alarms;
  readonly events = new Events(this);
  readonly calls = new Calls(this);
  readonly objects = new Objects(this);
  readonly players = new Players(this);
  readonly rounds = new Rounds(this);
  /** The assumptions that decided something in this run. */
  readonly assumed = new Set<Claim>();
  /** Natives that were called, and have no effect here. */
  readonly onlyRecorded = new Set<string>();
  /** What the reply should mention, though it fails nothing. */
  readonly notes = new Set<string>();
  /** The run has looked at the level, or tried to. */
  wantsLevel = false;

  private readonly parts = new Map<unknown, unknown>();

  constructor(
    readonly program: Program,
    readonly machine: Machine,
    readonly surroundings: Surroundings,
    readonly options: IslandOptions,
  ) {
    this.scheduler = surroundings.scheduler;
    this.history = new History(this.scheduler.clock, machine.journal);
    this.alarms = new Alarms(this.scheduler.clock, machine.journal);
  }

  get level(): Level | undefined {
    this.wantsLevel = true;
    if (this.options.level?.isUnread) throw new VerseError('The level has not been read.');
    return this.options.level;
  }

  /** This run's one instance of a class, made on first use. A subject keeps its state in one. */
  part<T>(Part: new (island: Island) => T): T {
    // Natives ask in every call, so the usual case makes no closure.
    return (this.parts.get(Part) ?? remember(this.parts, Part, () => new Part(this))) as T;
  }

  /** Starts the task that plays the game from outside. It goes on when a round ends. */
  runScript(script: Coroutine): Task {
    const { rounds, scheduler } = this;
    return scheduler.spawn(
      (function* (): Coroutine {
        rounds.script = scheduler.current;
        return yield* script;
      })(),
    );
  }

  /** What a reply says of the run, once it is over. */
  remarks(): Remarks {
    this.objects.noteUnheard();
    const level = this.wantsLevel ? this.options.level : undefined;
    const hasMadeUp = this.objects.all.some(({ isMadeUp }) => isMadeUp);
    const extra = hasMadeUp ? PARTLY_MADE_UP : '';
    return {
      history: this.history.last(),
      level: level ? level.name + extra : hasMadeUp ? MADE_UP : undefined,
      assumed: [...this.assumed].map(({ text }) => text),
      onlyRecorded: [...this.onlyRecorded],
      notes: [
        ...this.part(MadeUp).notesOnUnplaced(),
        ...(level?.notes ?? []),
        ...this.notes,
        ...this.part(UnreadOptions).notes(),
      ],
    };
  }

  rely(claim: Claim): void {
    if (claim.grade === 'assumed') this.assumed.add(claim);
  }

  /** A write that a failed context takes back. Replace an array or a map, and do not change it. */
  set<T extends object, K extends keyof T & string>(target: T, key: K, value: T[K]): void {
    const { journal } = this.machine;
    if (journal.depth) journal.save(target, key);
    target[key] = value;
  }

  /** Acts after some virtual time, at least a tick, unless the round ends first. Gives the function that cancels it. */
  after(seconds: number, act: () => void): () => void {
    return this.afterTicks(ticksIn(Math.max(seconds, 0)), act);
  }

  /** As `after`. With no ticks, it acts later in this tick. */
  afterTicks(ticks: number, act: () => void): () => void {
    if (ticks === Infinity) return (): void => {};
    const alarm = this.alarms.set(ticks, act);
    return () => alarm.cancel();
  }

  /** For what cannot be undone. Inside a failure context it waits until the running code does, and is dropped on failure. */
  whenSure(act: () => void): void {
    if (this.machine.journal.depth) this.alarms.set(0, act);
    else act();
  }
}
