import * as Q from '../../run/library/quaternions';
import { zip } from '../../run/library/vectors';
import { TICKS_PER_SECOND } from '../../run/tasks/clock';
import { assumed } from '../claims';
import type { Island } from '../island';
import type { Pose } from '../placed/pose';

const CARRIED = assumed('Props', 'what is left of a tick at a keyframe counts towards the next keyframe');
/** In ticks. Less than this is an error of rounding. */
const SLACK = 1e-9;

export type Mode = 'OneShot' | 'Loop' | 'PingPong';

/** The way from one keyframe to the next. */
export interface Leg {
  readonly from: Pose;
  readonly to: Pose;
  readonly seconds: number;
  ease(part: number): number;
}

/** Legs that each start where the last one ended. */
export function legsFrom<T>(start: Pose, keyframes: readonly T[], next: (from: Pose, keyframe: T) => Leg): Leg[] {
  const legs: Leg[] = [];
  for (const keyframe of keyframes) legs.push(next(legs.at(-1)?.to ?? start, keyframe));
  return legs;
}

/** In ticks, with fractions. A leg with no time takes a tick, and so does each if all would fit in one: a loop must let time pass. */
function lengthsOf(legs: readonly Leg[]): number[] {
  const lengths = legs.map(({ seconds }) => (seconds > 0 ? seconds * TICKS_PER_SECOND : 1));
  return lengths.reduce((sum, length) => sum + length) < 1 ? lengths.fill(1) : lengths;
}

interface Position {
  readonly leg: number;
  readonly isReversed: boolean;
  /** Ticks of the leg that were over at `since`. */
  readonly done: number;
  /** The tick from which it has played. Undefined while it stands still. */
  readonly since?: number;
  readonly cancel?: () => void;
}

/** Plays keyframes. A pose is worked out when it is read, so the ticks between keyframes cost nothing. */
export class Playback {
  position: Position = { leg: 0, isReversed: false, done: 0 };
  private readonly lengths: number[];

  constructor(
    private readonly island: Island,
    private readonly legs: readonly Leg[],
    private readonly mode: Mode,
    /** Keyframe 0 is the start. */
    private readonly reached: (keyframe: number, isReversed: boolean, isLast: boolean) => void,
  ) {
    this.lengths = lengthsOf(legs);
  }

  get isPlaying(): boolean {
    return this.position.since !== undefined;
  }

  get pose(): Pose {
    const leg = this.legs[this.position.leg]!;
    const part = this.left > SLACK ? this.done / this.ticks : 1;
    const along = leg.ease(this.position.isReversed ? 1 - part : part);
    if (along === 0 || along === 1) return along ? leg.to : leg.from;
    const mix = (a: number, b: number): number => a + (b - a) * along;
    return {
      location: zip(leg.from.location, leg.to.location, mix),
      rotation: Q.slerp(leg.from.rotation, leg.to.rotation, along),
      scale: zip(leg.from.scale, leg.to.scale, mix),
    };
  }

  play(): void {
    if (this.isPlaying) return;
    const { island } = this;
    const { leg, isReversed, done } = this.position;
    // A leg that the last one's spare time covers ends in this same tick.
    const cancel = island.afterTicks(Math.max(0, Math.ceil(this.left - SLACK)), () => this.arrive());
    this.go({ leg, isReversed, done, since: island.scheduler.clock.tick, cancel });
  }

  pause(): void {
    const { leg, isReversed, cancel } = this.position;
    cancel?.();
    this.go({ leg, isReversed, done: this.done });
  }

  private get ticks(): number {
    return this.lengths[this.position.leg]!;
  }

  private get left(): number {
    return this.ticks - this.done;
  }

  private get done(): number {
    const [{ tick }, { done, since }] = [this.island.scheduler.clock, this.position];
    return done + tick - (since ?? tick);
  }

  private go(position: Position): void {
    this.island.set<Playback, 'position'>(this, 'position', position);
  }

  private arrive(): void {
    const { leg, isReversed } = this.position;
    const next = leg + (isReversed ? -1 : 1);
    const isAtEnd = !this.legs[next];
    const isLast = isAtEnd && this.mode === 'OneShot';
    if (isLast) this.pause();
    else {
      const turns = isAtEnd && this.mode === 'PingPong';
      const spare = -this.left > SLACK ? -this.left : 0;
      if (spare) this.island.rely(CARRIED);
      this.go({ leg: turns ? leg : isAtEnd ? 0 : next, isReversed: turns !== isReversed, done: spare });
      this.play();
    }
    this.reached(isReversed ? leg : leg + 1, isReversed, isLast);
  }
}
