import { VerseEvent } from '../../run/tasks/event';
import type { Task } from '../../run/tasks/task';
import { type Parts, zip } from '../../run/library/vectors';
import { type Instance, settled, type Suspending, type Value } from '../../run/values/value';
import { assumed } from '../claims';
import type { Island } from '../island';
import { ORIGIN } from '../placed/pose';
import { Player } from '../player';

const [SPEED, STRIDE_SECONDS] = [300, 0.1];
const STRAIGHT = assumed('NPCs', `an NPC walks straight at ${SPEED} cm/s, through anything, and zones do not notice`);
const LIFE = assumed('NPCs', "an NPC's OnBegin is cancelled when it is eliminated, and it does not respawn");

export class Npcs {
  readonly alive = new Set<Npc>();
}

/** An agent with a character and perhaps a behaviour, who is not among the players. */
export class Npc extends Player {
  speedFactor = 1;
  /** Another navigation, or none, interrupts the one that set it. */
  goal: { location(): Parts } | undefined;
  /** Interrupts `MaintainFocus`. */
  readonly refocus: VerseEvent;
  private task: Task | undefined;

  constructor(
    private readonly world: Island,
    readonly behaviour?: Instance,
  ) {
    const team = { number: 0, name: 'no team', instance: world.machine.make('/Verse.org/Simulation/team') };
    super(world, behaviour?.type.name ?? 'an NPC', team, {}, 'agent');
    this.refocus = new VerseEvent(world.scheduler);
    if (behaviour) behaviour.native = this;
  }

  enter(location: Parts): void {
    const { hooks, machine, scheduler } = this.world;
    this.character.appear({ ...ORIGIN, location });
    this.world.part(Npcs).alive.add(this);
    hooks.thisRound('ended', () => this.exit());
    hooks.thisRound('eliminated', (victim) => {
      if (victim !== this) return;
      this.world.rely(LIFE);
      this.exit();
    });
    if (!this.behaviour) return;
    this.task = scheduler.spawn(settled(machine.invoke(this.behaviour, 'OnBegin') as Value));
    if (!this.isActive) this.task.cancel();
  }

  /** Whether it got within `radius`. */
  *walk(location: () => Parts, radius: number): Suspending<boolean> {
    const [{ character }, goal] = [this, { location }];
    this.goal = goal;
    this.world.rely(STRAIGHT);
    try {
      for (;;) {
        yield* this.world.scheduler.sleep(STRIDE_SECONDS);
        if (this.goal !== goal || !this.isActive) return false;
        const [from, to] = [character.pose.location, location()];
        const distance = Math.hypot(...zip(from, to, (a, b) => a - b));
        const [left, stride] = [distance - radius, SPEED * this.speedFactor * STRIDE_SECONDS];
        const part = left > 0 ? Math.min(left, stride) / distance : 0;
        character.pose = { ...character.pose, location: zip(from, to, (a, b) => a + (b - a) * part) };
        if (!(left > stride)) return true;
      }
    } finally {
      if (this.goal === goal) this.goal = undefined;
    }
  }

  private exit(): void {
    if (!this.isActive) return;
    this.task?.cancel();
    if (this.behaviour) this.world.machine.invoke(this.behaviour, 'OnEnd');
    this.world.part(Npcs).alive.delete(this);
    this.isActive = false;
    this.character.vanish();
  }
}
