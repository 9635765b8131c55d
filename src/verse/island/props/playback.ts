import * as Q from '../../run/library/quaternions';
import type { Parts } from '../../run/library/vectors';
import { ticksIn } from '../../run/tasks/clock';
import type { Island } from '../island';
import type { Pose } from '../placed/pose';

export type Mode = 'OneShot' | 'Loop' | 'PingPong';

/** The way from one keyframe to the next. */
export interface Leg {
  readonly from: Pose;
  readonly to: Pose;
  readonly seconds: number;
  ease(part: number): number;
}

export const zip = (a: Parts, b: Parts, join: (x: number, y: number) => number): Parts =>
  a.map((x, axis) => join(x, b[axis]!));

/** Legs that each start where the last one ended. */
export function legsFrom<T>(start: Pose, keyframes: readonly T[], next: (from: Pose, keyframe: T) => Leg): Leg[] {
  const legs: Leg[] = [];
  for (const keyframe of keyframes) legs.push(next(legs.at(-1)?.to ?? start, keyframe));
  return legs;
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

  constructor(
    private readonly island: Island,
    readonly legs: readonly Leg[],
    private readonly mode: Mode,
    /** Keyframe 0 is the start. */
    private readonly reached: (keyframe: number, isReversed: boolean, isLast: boolean) => void,
  ) {}

  get isPlaying(): boolean {
    return this.position.since !== undefined;
  }

  get pose(): Pose {
    const leg = this.legs[this.position.leg]!;
    const part = Math.min(1, this.done / this.ticks);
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
    const cancel = island.after((this.ticks - done) / ticksIn(1), () => this.arrive());
    this.go({ leg, isReversed, done, since: island.scheduler.clock.tick, cancel });
  }

  pause(): void {
    const { leg, isReversed, cancel } = this.position;
    cancel?.();
    this.go({ leg, isReversed, done: this.done });
  }

  private get ticks(): number {
    return ticksIn(Math.max(0, this.legs[this.position.leg]!.seconds));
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
      this.go({ leg: turns ? leg : isAtEnd ? 0 : next, isReversed: turns !== isReversed, done: 0 });
      this.play();
    }
    this.reached(isReversed ? leg : leg + 1, isReversed, isLast);
  }
}
