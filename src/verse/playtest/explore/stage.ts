import type { Island } from '../../island/island';
import type { Level } from '../../island/level/level';
import { Npc } from '../../island/npcs/npc';
import type { Player } from '../../island/player';
import type { Declared } from '../../model/declared';
import type { Program } from '../../model/loader';
import { PLAYTEST } from '../../model/script-digest';
import type { Coroutine } from '../../run/tasks/task';
import type { VerseError } from '../../run/values/errors';
import type { Instance } from '../../run/values/value';
import { Prints } from '../prints';
import { startRun } from '../start';
import { REJOIN } from './deeds';
import { isAction, type Step } from './steps';

/** What all the runs of one exploration share. */
export interface Setting {
  program: Program;
  /** The user's script, which runs first. It may be empty. */
  setUp: Declared;
  seed: number;
  level?: Level;
  /** See `guard`. */
  stallFuel: number;
}

/** One run, which takes steps as a script would. */
export class Stage {
  readonly island: Island;
  /** By their numbers in the steps. */
  readonly cast = new Map<number, Player>();
  /** The steps that were possible, up to the one that failed. */
  readonly taken: Step[] = [];
  error: VerseError | undefined;
  private begunAt = 0;

  constructor(
    private readonly setting: Setting,
    countLines = false,
  ) {
    const { program, setUp, seed, level, stallFuel } = setting;
    const prints = new Prints();
    this.island = startRun(program, {
      seed,
      level,
      stallFuel,
      countLines,
      isUnscripted: !setUp.source!.text,
      log: (logged) => prints.add(logged, this.island),
      printed: () => prints.texts(),
    }).island;
  }

  /** Of virtual time, since the user's script ended. */
  get seconds(): number {
    return this.island.scheduler.clock.seconds - this.begunAt;
  }

  /** Takes the steps, which may be chosen one by one as the run goes, until they end or one fails. */
  run(steps: Iterable<Step>): this {
    const { machine, scheduler } = this.island;
    try {
      const task = this.island.runScript(this.script(steps));
      scheduler.clock.runUntil(() => task.isOver);
    } catch (thrown) {
      this.error = machine.explain(thrown);
    }
    return this;
  }

  private *script(steps: Iterable<Step>): Coroutine<void> {
    const { island, cast, taken } = this;
    const { machine, scheduler, program } = island;
    const functions = program.symbols.at(PLAYTEST)!.members;
    yield* machine.functionOf(this.setting.setUp)() as Coroutine;
    this.begunAt = scheduler.clock.seconds;
    for (const step of steps) {
      if (!isAction(step)) {
        taken.push(step);
        yield* scheduler.sleep(step / 10);
        continue;
      }
      const { deed, who, gives } = step;
      const players = who.map((number) => cast.get(number)!);
      const npcAt = deed.endsWithNpc ? who.length - 1 : -1;
      const fits = (each: Player | undefined, at: number): boolean =>
        each?.isActive === (deed !== REJOIN) && each instanceof Npc === (at === npcAt);
      if (!players.every(fits) || !deed.isPossible(island, players)) continue;
      taken.push(step);
      const call = machine.functionOf(functions.get(deed.name)![0]!);
      const result = call(...deed.args.map((term) => term?.value(island, players)));
      if (gives !== undefined) cast.set(gives, (result as Instance).native as Player);
      deed.after?.(island, players);
    }
  }
}
