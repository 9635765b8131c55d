import { remember } from '../../../base/maps';
import { isOverride, membersNamed } from '../../model/lookup';
import { eventOf } from '../../run/library/concurrency';
import { TICKS_PER_SECOND } from '../../run/tasks/clock';
import type { Task } from '../../run/tasks/task';
import { fieldKey, type Instance, Opaque, settled, type Value } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Island } from '../island';
import { Player } from '../player';
import { Entity } from './entity';

const ORDER = assumed('Entities', 'in each phase, parents go before children, and components in the order added');
const TICKS = assumed('Entities', 'tick events come 30 times a second, and only while their component simulates');
documented('Entities', 'all OnAddedToScene run, then all OnBeginSimulation, and then OnSimulate');
documented('Entities', 'on removal OnSimulate is cancelled, and OnEndSimulation and OnRemovingFromScene follow');

export const SCENE_GRAPH = '/Verse.org/SceneGraph';
export const [OUTSIDE, IN_SCENE, SIMULATING, RUNNING] = [0, 1, 2, 3];

const ENTITY = fieldKey('Entity');
const TICK_EVENTS = ['PrePhysics', 'PostPhysics'];

/** What a round knows of a `component`. */
export interface Component {
  phase: number;
  isEnabled: boolean;
  task?: Task;
}

/** The entities of a round, and the lives of their components. */
export class Scene {
  /** The phase that components are being brought to now. */
  private phase = OUTSIDE;
  private entities = new WeakMap<Instance, Entity>();
  private components = new WeakMap<Instance, Component>();
  private readonly ticking = new Map<Instance, Instance>();
  private madeRoot: Instance | undefined;
  private isOn = false;

  constructor(private readonly island: Island) {
    this.isOn = island.rounds.isRunning;
    island.hooks.on('ended', () => this.turn(false));
  }

  /** The simulation entity. */
  get root(): Entity {
    return this.entity((this.madeRoot ??= this.island.machine.make(`${SCENE_GRAPH}/entity`)), 'SimulationEntity');
  }

  entity(instance: Instance, name = instance.type.name): Entity {
    return remember(this.entities, instance, () => {
      const entity = new Entity(instance, name);
      const holder = Player.behind(instance);
      if (instance.native instanceof Opaque || instance.type.declared!.origin === 'assets') entity.unlisted = 'any';
      if (holder) Object.assign(entity, { parent: this.root, track: () => holder.character.pose, unlisted: 'unknown' });
      if (!instance.native || instance.native instanceof Entity) instance.native = entity;
      return entity;
    });
  }

  component(instance: Instance): Component {
    return remember(this.components, instance, () => {
      const owner = instance[ENTITY] ? this.ownerOf(instance) : undefined;
      if (owner && !(instance.native instanceof Opaque))
        instance.native = {
          get name(): string {
            return `${owner.name}'s ${instance.type.name}`;
          },
        };
      return { phase: OUTSIDE, isEnabled: true };
    });
  }

  ownerOf(component: Instance): Entity {
    return this.entity(component[ENTITY] as Instance);
  }

  holds(entity: Entity): boolean {
    return (entity.ancestors().at(-1) ?? entity) === this.root;
  }

  forgetRound(): void {
    [this.entities, this.components] = [new WeakMap(), new WeakMap()];
    this.ticking.clear();
  }

  /** Begins or ends the simulation. */
  turn(isOn: boolean): void {
    this.isOn = isOn;
    if (this.madeRoot) this.settle(this.root.family().flatMap(({ components }) => components));
  }

  /** With no parent, it takes the entity out. */
  adopt(parent: Entity | undefined, child: Entity): void {
    const { island } = this;
    const others = child.parent?.children.filter((each) => each !== child);
    if (others) island.set(child.parent!, 'children', others);
    island.set(child, 'parent', parent);
    if (!parent) return;
    island.set(parent, 'children', [...parent.children, child]);
    island.set(child, 'name', parent.instance === this.madeRoot ? child.label : `${parent.name}/${child.label}`);
  }

  /** Takes components through their phases, until each is where its entity is. */
  settle(components: readonly Instance[]): void {
    this.island.whenSure(() => {
      const outer = this.phase;
      if (components.filter((each) => each.type.declared!.origin === 'source').length > 1) this.island.rely(ORDER);
      for (const phase of [IN_SCENE, OUTSIDE])
        for (const each of components) if (!this.belongs(each)) this.lower(each, phase);
      for (this.phase = IN_SCENE; this.phase <= RUNNING; this.phase++)
        for (const each of components) this.raise(each, this.phase);
      this.phase = outer;
    });
  }

  /** A component that another one asks for as the scene starts has reached the same phase. */
  catchUp(component: Instance): void {
    if (this.phase < RUNNING) this.raise(component, this.phase);
  }

  /** Calls a method if the project overrides it. */
  call(component: Instance, method: string, ...args: Value[]): Value {
    const isOwn = membersNamed(component.type.declared!, method).some(
      (each) => each.origin === 'source' && isOverride(each),
    );
    return isOwn ? (this.island.machine.invoke(component, method, ...args) as Value) : undefined;
  }

  tickEventsOf(component: Instance): Instance {
    const { machine } = this.island;
    if (!this.ticking.size) this.island.after(0, () => this.tick());
    return remember(this.ticking, component, () => {
      const events = TICK_EVENTS.map((name) => [name, machine.make(`${SCENE_GRAPH}/execution_listenable`)] as const);
      return machine.make(`${SCENE_GRAPH}/tick_events`, Object.fromEntries(events));
    });
  }

  private tick(): void {
    const { island } = this;
    island.after(0, () => this.tick());
    island.rely(TICKS);
    for (const key of TICK_EVENTS.map(fieldKey))
      for (const [component, events] of this.ticking)
        if (this.component(component).phase >= SIMULATING)
          eventOf(events[key] as Instance, island.scheduler).signal(1 / TICKS_PER_SECOND);
  }

  private belongs(component: Instance): boolean {
    const entity = this.ownerOf(component);
    return this.isOn && entity.components.includes(component) && this.holds(entity);
  }

  private raise(instance: Instance, phase: number): void {
    const [{ island }, component] = [this, this.component(instance)];
    while (component.phase < phase && this.belongs(instance)) {
      island.set(component, 'phase', component.phase + 1);
      if (component.phase === IN_SCENE) this.call(instance, 'OnAddedToScene');
      else if (component.phase === SIMULATING) this.call(instance, 'OnBeginSimulation');
      else {
        component.task = island.scheduler.spawn(settled(this.call(instance, 'OnSimulate')));
        // It may have removed itself before its first wait.
        if (component.phase < RUNNING) component.task.cancel();
      }
    }
  }

  private lower(instance: Instance, phase: number): void {
    const component = this.component(instance);
    while (component.phase > phase) {
      const left = component.phase--;
      if (left === RUNNING) component.task?.cancel();
      else this.call(instance, left === SIMULATING ? 'OnEndSimulation' : 'OnRemovingFromScene');
    }
  }
}
