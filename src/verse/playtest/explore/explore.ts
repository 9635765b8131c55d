// Plays a project with no script, and turns what goes wrong into short scripts. docs/dev/playtests.md explains it.
import type { Program } from '../../model/loader';
import { withScripts } from '../../model/scripts';
import { Random } from '../../run/tasks/random';
import { type Frame, Unsupported } from '../../run/values/errors';
import { Source } from '../../syntax/source';
import { EXPLORING_SECONDS, SHRINKING_SECONDS } from '../limits';
import type { Discovery, Exploration, Script, Verdict } from '../messages';
import { play, type PlayOptions } from '../play';
import { Crowd, Experience } from './crowd';
import { BEGIN } from './deeds';
import { culpritOf, PileWatch, type Pump, SETTLING, TURNS } from './piles';
import { ScriptWriter } from './script';
import { shrink } from './shrink';
import { type Setting, Stage } from './stage';
import { isAction, merged, type Step } from './steps';
import { summaryOf } from './summary';

/** An error ends a game, and the next game gets the time that is left. */
const [MOST_GAMES, MOST_FAILURES] = [12, 4];
/** Calls and turns of loops in one tick that suggest a loop with no end. The script that is written must prove it. */
const STALL_FUEL = 300_000;
/** The name under which the written scripts run. */
const WRITTEN = 'script';

type Failure = NonNullable<Verdict['error']>;

/** Where such an error strikes is chance, and so is which limit it meets first. */
const isRunaway = ({ message }: Failure): boolean =>
  /^(?:This code ran for|Stack overflow|Out of memory|The test used over)/.test(message);

export function explore(project: Program, setUp: Script, seed: number, seconds: number, options: PlayOptions): Verdict {
  const verdict = play(project, setUp, seed, options);
  if (verdict.error) return verdict;
  return { ...verdict, ...new Explorer(project, setUp, seed, options).explore(seconds) };
}

class Explorer {
  private readonly started = performance.now();
  private readonly setting: Setting;
  private readonly experience: Experience;
  private readonly findings: Discovery[] = [];
  private readonly failures: Failure[] = [];
  private readonly obstacles = new Map<string, Failure>();

  constructor(
    private readonly project: Program,
    private readonly setUp: Script,
    seed: number,
    private readonly options: PlayOptions,
  ) {
    const { program, entries } = withScripts(project, [new Source(setUp.name, setUp.text)]);
    this.setting = { program, setUp: entries[0]!, seed, level: options.level, stallFuel: STALL_FUEL };
    this.experience = new Experience(new Random(~seed));
  }

  explore(wanted: number): Partial<Verdict> {
    const games: Stage[] = [];
    let [seconds, longest, fruitless] = [0, undefined as { watch: PileWatch; steps: number } | undefined, 0];
    while (wanted - seconds >= 0.1 && games.length < MOST_GAMES && fruitless < 3) {
      const stage = new Stage(this.setting, true);
      const watch = new PileWatch(stage, this.setting);
      stage.run(watch.watching(this.inTime(new Crowd(stage, this.experience).play(wanted - seconds))));
      games.push(stage);
      seconds += stage.seconds;
      if (stage.taken.length > (longest?.steps ?? 0)) longest = { watch, steps: stage.taken.length };
      if (!stage.error) break;
      const isNews = this.learnFrom(stage, stage.error);
      fruitless = isNews ? 0 : fruitless + 1;
      if (this.failures.length >= MOST_FAILURES || this.isPast(EXPLORING_SECONDS)) break;
    }
    const isOutOfTime = wanted - seconds >= 0.1 && this.isPast(EXPLORING_SECONDS);
    const summary = summaryOf(games);
    for (const pump of longest?.watch.pumps(this.isLate) ?? []) if (!this.isLate()) this.reportPile(pump);
    if (this.isLate())
      summary.verdict.notes!.unshift(`the search for pile-ups stopped after ${SHRINKING_SECONDS} s of real time`);
    const explored: Exploration = {
      wanted,
      isOutOfTime,
      actions: games.reduce((sum, { taken }) => sum + taken.filter(isAction).length, 0),
      players: this.experience.mostPlayers,
      lines: summary.lines,
      findings: this.findings,
      obstacles: [...this.obstacles.values()],
      unfired: [...this.experience.unfired],
    };
    // Games that were all cut short prove nothing, so that is no pass.
    const stoppedBy = wanted - seconds >= 0.1 && !isOutOfTime ? explored.obstacles[0] : undefined;
    const error = this.findings.find(({ fails }) => fails) ?? stoppedBy;
    return {
      ...summary.verdict,
      seconds: Math.min(wanted, Math.round(seconds * 10) / 10),
      error: error && { message: error.message, frames: error.frames },
      explored,
    };
  }

  private readonly isLate = (): boolean => this.isPast(SHRINKING_SECONDS);

  private isPast(seconds: number): boolean {
    return performance.now() - this.started > seconds * 1000;
  }

  private *inTime(steps: Iterable<Step>): Generator<Step> {
    for (const step of steps) {
      if (this.isPast(EXPLORING_SECONDS)) return;
      yield step;
    }
  }

  /** False if the error was known, and nothing more can be avoided. */
  private learnFrom({ taken }: Stage, error: Failure): boolean {
    const { avoided } = this.experience;
    const before = avoided.size + this.obstacles.size + this.failures.length;
    const avoid = (step: Step | undefined): void => {
      if (step && isAction(step) && step.deed !== BEGIN) avoided.add(step.deed.key);
    };
    const frames = this.gameFrames(error);
    // A tight loop meets the stall limit first, so these limits say nothing of the game.
    const isOurs = /fault of uefn-mcp|^The test (?:was still running|used over)/.test(error.message);
    if (error instanceof Unsupported || isOurs || !frames.length) {
      this.obstacles.set(error.message, { message: error.message, frames });
      avoid(taken.at(-1));
    } else if (this.failures.some((known) => this.isSame(known, error))) avoid(taken.at(-1));
    else {
      const attempt = (steps: Step[]): Step[] | undefined => {
        const stage = new Stage(this.setting).run(steps);
        return stage.error && this.isSame(error, stage.error) ? stage.taken : undefined;
      };
      const least = shrink(taken, attempt, this.isLate);
      const isShown = this.reportFailure(error, least);
      if (!isShown && isRunaway(error) && this.setting.stallFuel < Infinity) {
        // The work was only long, so from now on the usual limit of time decides.
        this.setting.stallFuel = Infinity;
        return true;
      }
      if (!isShown) this.findings.push({ fails: true, message: error.message, frames, seconds: 0 });
      this.failures.push(error);
      avoid(least.findLast(isAction));
    }
    return avoided.size + this.obstacles.size + this.failures.length > before;
  }

  private gameFrames({ frames }: Failure): Frame[] {
    return frames.filter(({ file }) => file !== this.setUp.name && file !== WRITTEN);
  }

  private isSame(one: Failure, other: Failure): boolean {
    const [ones, others] = [this.gameFrames(one), this.gameFrames(other)];
    if (isRunaway(one) || isRunaway(other))
      return (
        isRunaway(one) &&
        isRunaway(other) &&
        ones.some(({ name, file }) => others.some((each) => each.name === name && each.file === file))
      );
    const gist = (message: string, [top]: Frame[]): string =>
      `${top?.file}:${top?.line} ${message.replaceAll(/-?\d+/g, '')}`;
    return gist(one.message, ones) === gist(other.message, others);
  }

  private reportFailure(error: Failure, steps: Step[]): boolean {
    const shown = this.verified(
      (writer) => writer.folded(writer.lines(steps)),
      (again) => this.isSame(error, again),
    );
    if (shown) this.findings.push({ ...shown, fails: true });
    return !!shown;
  }

  private reportPile(pump: Pump): void {
    const { pile, start, turn, growth } = pump;
    const write = (writer: ScriptWriter): string[] => [
      ...writer.folded(writer.lines(merged(start))),
      `${writer.unused('Before')} := ${pile}()`,
      ...writer.loop(TURNS, writer.lines(turn)),
      ...writer.lines([SETTLING]),
      `assert{${pile}() < ${writer.unused('Before')} + ${TURNS / 2}}`,
    ];
    const shown = this.verified(write, ({ message }) => message.includes(`${pile}() <`));
    if (!shown) return;
    const { what, frames } = culpritOf(pump);
    const message = `${what}: ${growth} more after the ${TURNS} turns of the script's loop`;
    this.findings.push({ ...shown, fails: false, message, frames, history: undefined });
  }

  /** Runs the written script as `test_verse` would, and gives the finding if the script shows it. */
  private verified(
    write: (writer: ScriptWriter) => string[],
    shows: (error: Failure) => boolean,
  ): Omit<Discovery, 'fails'> | undefined {
    for (const qualifies of [false, true]) {
      const writer = new ScriptWriter(this.setUp.text, qualifies);
      const script = writer.script(write(writer));
      const verdict = play(this.project, { name: WRITTEN, text: script }, this.setting.seed, this.options);
      const { error, seconds, level, assumed, history } = verdict;
      if (!error) break;
      if (shows(error)) return { ...error, script, seconds, level, assumed, history };
    }
    return undefined;
  }
}
