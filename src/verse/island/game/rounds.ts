import type { Task } from '../../run/tasks/task';
import { VerseError } from '../../run/values/errors';
import { settled, type Value } from '../../run/values/value';
import { assumed, type Claim, documented } from '../claims';
import type { Island } from '../island';
import { MadeUp } from '../placed/made-up';
import { bindEvents } from '../placed/bindings';
import type { Placed } from '../placed/placed';
import { ORIGIN } from '../placed/pose';
import { isMatchWon } from './match-point';
import { choosePad } from './pads';

const DEVICE_ORDER = assumed('Rounds', "the seed chooses the order of the devices' OnBegin and OnEnd");
const FIRST_SPAWN = assumed(
  'Rounds',
  'the first players have characters by OnBegin, and their pads signal just after it',
);
const FRESH_ROUND = assumed('Rounds', 'a new round resets devices, tasks and subscriptions, and keeps the teams');
const NEW_GAME = assumed(
  'Rounds',
  "after the last of Island Settings' TotalRounds, or the game's end, a new game begins at round 1",
);
documented('Rounds', 'OnBegin runs in each round, and a weak_map of the session starts each round empty');

assumed('Rounds', 'of several things that end a round in one tick, the first decides who won');

export interface Ending {
  /** Completes "the round ended, by". */
  cause?: string;
  endsGame?: boolean;
  /** The number of the team that won and the claim that says so, or else why that is not known. */
  winner?: { team: number; claim: Claim } | string;
}

/** The start and the end of the game. */
export class Rounds {
  /** Of the round in this game. It is 0 until the first game begins. */
  number = 0;
  isRunning = false;
  /** The round is due to end in the next tick. */
  isEnding = false;
  /** No round of this game is left. */
  isGameOver = false;
  /** How the latest round to end did so. */
  ending: Ending | undefined;
  /** The script's task, which outlives a round. */
  script: Task | undefined;
  /** How each round of this game ended. */
  private endings: Ending[] = [];

  constructor(private readonly island: Island) {}

  begin(): void {
    if (this.number) throw new VerseError('The game has already begun. NextRound() or Restart() begins it again.');
    this.start();
  }

  /** Runs each `OnEnd` and stops the game's tasks. All else stays as it is, for the script to look at. */
  end(ending: Ending = {}): void {
    if (!this.isRunning) return;
    const { island } = this;
    const { cause, endsGame } = (this.ending = ending);
    this.endings.push(ending);
    this.isRunning = this.isEnding = false;
    this.isGameOver = endsGame || this.number >= (island.level?.settings?.rounds ?? Infinity);
    island.history.add(() => `the round ended${cause ? `, by ${cause}` : ''}`);
    if (!this.isGameOver && isMatchWon(this.endings, island)) {
      this.isGameOver = true;
      island.history.add(() => 'the game ended, by a match point');
    }
    for (const { instance } of this.verseDevices()) island.machine.invoke(instance, 'OnEnd');
    island.hooks.tell('ended');
    this.silence();
  }

  /** Ends the round in the next tick, unless `decide` then gives nothing. */
  endSoon(decide: () => Ending | undefined): void {
    this.island.set<Rounds, 'isEnding'>(this, 'isEnding', true);
    this.island.after(0, () => {
      this.isEnding = false;
      const ending = decide();
      if (ending) this.end(ending);
    });
  }

  next(isNewSession: boolean): void {
    const { island } = this;
    const { objects, machine } = island;
    if (!this.number) throw new VerseError('The game has not begun. Call Begin() first.');
    // The code that ended the round went on to its next wait, and may have started more.
    if (this.isRunning) this.end();
    else this.silence();
    island.rely(FRESH_ROUND);
    const isLast = !isNewSession && this.isGameOver;
    if (isLast) island.rely(NEW_GAME);
    if (isNewSession || isLast) [this.number, this.endings] = [0, []];
    island.surroundings.session = undefined;
    for (const { character } of island.players.present) character.vanish();
    objects.forgetRound();
    island.hooks.tell('reset', isNewSession);
    for (const { instance, givenFields } of objects.all) if (givenFields) machine.rebuild(instance, givenFields());
    island.part(MadeUp).wireAll();
    this.start();
  }

  /** For an object that comes while the game runs. */
  admit(object: Placed): void {
    object.wake();
    if (object.isVerseDevice) this.runOnBegin(object);
  }

  private silence(): void {
    const { island } = this;
    island.objects.noteUnheard();
    for (const task of island.scheduler.spawned) if (task !== this.script) task.cancel();
    island.alarms.clear();
    island.events.forgetRound();
    island.hooks.forgetRound();
  }

  private start(): void {
    const { island } = this;
    const all = [...island.objects.complete()];
    const number = ++this.number;
    [this.isRunning, this.isEnding, this.isGameOver] = [true, false, false];
    island.history.add(() => `round ${number} began`);
    for (const object of all) object.wake();
    for (const object of all) bindEvents(object, island);
    const spawns = island.players.present.map(({ character }) => {
      const pad = choosePad(character.player, island);
      character.appear(pad?.pose ?? ORIGIN, pad);
      return { character, pad };
    });
    island.hooks.tell('starting');
    // A device may end the round at once.
    for (const device of this.verseDevices()) if (this.isRunning) this.runOnBegin(device);
    island.hooks.tell('begun');
    for (const { character, pad } of spawns) {
      if (pad?.isHeard('SpawnedEvent')) island.rely(FIRST_SPAWN);
      if (character.isAlive) character.announce(pad);
    }
  }

  private runOnBegin({ instance }: Placed): void {
    // An override may leave out <suspends>.
    this.island.scheduler.spawn(settled(this.island.machine.invoke(instance, 'OnBegin') as Value));
  }

  private verseDevices(): Placed[] {
    const devices = this.island.objects.all.filter(({ isVerseDevice }) => isVerseDevice);
    if (devices.length > 1) this.island.rely(DEVICE_ORDER);
    return this.island.scheduler.order.shuffled(devices);
  }
}
