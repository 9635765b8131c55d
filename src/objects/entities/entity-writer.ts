import { blame, each, isItemError, ToolError } from '../../base/errors';
import { pushTo } from '../../base/maps';
import { Refusal, Toolsets } from '../../editor/toolsets/toolsets';
import { PerCall } from '../../framework/tool';
import { printTriple } from '../../utils/geometry/vectors';
import { quote } from '../../utils/names/name-syntax';
import { ComponentWriter, type Job, type Writing } from './component-writer';
import { ENTITY_CLASS, type EntityPlan, hasPlace, misplaced, ORIGIN, type Place, type Wanted } from './entity-data';
import { EntityReader } from './entity-reader';
import { EntityStore } from './entity-store';
import { type EntityNode, type EntityTree, type ListedEntity, siblingKey, withoutSuffix } from './entity-tree';

export interface WriteOptions {
  /** The path of a prefab's root entity, to write inside the prefab. */
  root?: string;
  /** The plan is an earlier state. A failure then stops nothing else, and a new entity stands in for the old one. */
  restoring?: boolean;
  /** Is told the name of each new entity, even if the write fails afterwards. */
  onCreated?: (name: string) => void;
}

export interface Written {
  /** The ids of the new entities, by their ids in the plan. */
  made: Map<string, string>;
  /** The ids, as in the plan, of the entities that were not as it says. */
  changed: Set<string>;
  /** Those of them that got a component. */
  gained: Set<string>;
  /** The ids, as in the plan, of the entities that are not there, and of which it says too little to make them. */
  gone: string[];
  /** With `restoring`: what could not be done. */
  problems: string[];
}

/**
 * Makes entities as a plan says, writes only what differs, and reads everything back. It keeps no way back: in the
 * level, use `EntityEdits`. Each stage sends its calls together, so the number of requests does not grow with the plan.
 */
@PerCall()
export class EntityWriter {
  constructor(
    private readonly toolsets: Toolsets,
    private readonly reader: EntityReader,
    private readonly store: EntityStore,
    private readonly components: ComponentWriter,
  ) {}

  async write(plan: EntityPlan, options: WriteOptions = {}): Promise<Written> {
    const run = new Run(await this.reader.tree(options.root), options, this.reader, this.store);
    await this.create(run, plan.put);
    const put = plan.put.filter(({ id }) => run.nodeOf(id));
    run.written.gone = plan.put.flatMap(({ id }) => (run.nodeOf(id) ? [] : id));
    await this.rename(run, put);
    await this.reparent(run, put);
    await this.place(run, put);
    await this.components.write(run, put);
    await this.remove(run, plan);
    if (run.root) await this.nameNew(run, put);
    return run.written;
  }

  /** Parents first. A new prefab instance brings entities along, so each round looks again at what is missing. */
  private async create(run: Run, put: Wanted[]): Promise<void> {
    for (let waiting = put.filter(({ name, parent }) => name !== undefined && parent !== undefined); ;) {
      waiting = waiting.filter(({ id }) => !run.nodeOf(id));
      const ready = new Set(waiting.filter(({ parent }) => !parent || run.nodeOf(parent)));
      if (!ready.size) {
        await run.stage(jobsOf(waiting), () => Promise.reject(new ToolError('its parent is gone.')));
        return;
      }
      const made = await run.restructure(jobsOf([...ready]), async ({ wanted }) => {
        const listed = await this.toolsets.call('entity', 'CreateEntity', {
          entityClass: { refPath: wanted.class ?? ENTITY_CLASS },
          // Sources differ on whether this is local or in world space, so the place is set afterwards.
          transform: toTransform(ORIGIN),
          name: wanted.name!,
          parentEntity: run.parentRef(wanted.parent),
        });
        run.options.onCreated?.(withoutSuffix(listed.displayName));
        return listed;
      });
      for (const [old, fresh] of made) run.written.made.set(old, fresh);
      if (run.options.restoring) this.store.standIn(made);
      waiting = waiting.filter((wanted) => !ready.has(wanted));
    }
  }

  /** The deepest first, since a new name changes the paths below it. */
  private async rename(run: Run, put: Wanted[]): Promise<void> {
    const differs = ({ id, name }: Wanted): boolean => name !== undefined && name !== run.nodeOf(id)?.name;
    const renamed = put.filter((wanted) => differs(wanted) && !(run.root && run.written.made.has(wanted.id)));
    for (const jobs of run.byDepth(renamed).toReversed()) {
      await this.keepIds(run, jobs, ({ id, name }) =>
        this.toolsets.call('entity', 'RenameEntity', { entity: run.ref(id), newName: name! }),
      );
    }
    await run.stage(jobsOf(renamed.filter(differs)), async ({ wanted }) => {
      throw new ToolError(`the editor did not name it ${quote(wanted.name!)}.`);
    });
  }

  /**
   * Inside a prefab, the name that a new entity is given is only a prefix, so it is renamed. That comes last, when deletes
   * have freed their names. If the name is taken or refused, the entity keeps the editor's.
   */
  private async nameNew(run: Run, put: Wanted[]): Promise<void> {
    const { made } = run.written;
    for (const id of made.keys()) made.set(id, run.nodeOf(id)?.id ?? made.get(id)!);
    const taken = new Set(run.tree.nodes.map((node) => siblingKey(node.parent?.id, node.name)));
    const isFree = (key: string): boolean => !taken.has(key) && !!taken.add(key);
    const renamed = put.filter(({ id, name }) => made.has(id) && isFree(siblingKey(run.nodeOf(id)!.parent?.id, name!)));
    for (const jobs of run.byDepth(renamed)) {
      const now = await run.restructure(jobs, ({ wanted: { id, name } }) =>
        this.toolsets
          .call('entity', 'RenameEntity', { entity: run.ref(id), newName: name! })
          .catch((error: unknown) => (error instanceof Refusal ? undefined : Promise.reject(error))),
      );
      // Without a suffix, an id holds the names above it.
      const moves = new Map(now.map(([id, fresh]) => [made.get(id)!, fresh]));
      const moved = (id: string): string => moves.get(id) ?? id.replace(/^.+(?=\/)/, moved);
      for (const [id, old] of made) made.set(id, moved(old));
    }
  }

  private async reparent(run: Run, put: Wanted[]): Promise<void> {
    const differs = ({ id, parent }: Wanted): boolean =>
      parent !== undefined && run.nodeOf(id)?.parent?.path !== (parent ? (run.nodeOf(parent)?.path ?? '') : run.root);
    const moved = put.filter((wanted) => differs(wanted) && run.nodeOf(wanted.id)!.path !== run.root);
    const move = (jobs: Job[], isDetaching = false): Promise<void> =>
      this.keepIds(run, jobs, ({ id, parent }) =>
        this.toolsets.call('entity', 'ReparentEntity', {
          entity: run.ref(id),
          newParent: isDetaching || !parent ? null : run.ref(parent),
        }),
      );
    // Detached first, so that swapping a parent and its child never makes a cycle on the way.
    const attached = moved.filter(({ id }) => run.nodeOf(id)!.parent?.path !== run.root);
    if (moved.length > 1) for (const jobs of run.byDepth(attached).toReversed()) await move(jobs, true);
    for (let waiting = moved.filter(differs); waiting.length;) {
      // The path of a new parent must not change while it is in use.
      const moving = new Set(waiting.map(({ id }) => run.nodeOf(id)));
      const isSettled = (node?: EntityNode): boolean => !node || (!moving.has(node) && isSettled(node.parent));
      const ready = new Set(waiting.filter(({ parent }) => !parent || isSettled(run.nodeOf(parent))));
      if (!ready.size) break;
      await move(jobsOf([...ready]));
      waiting = waiting.filter((wanted) => !ready.has(wanted));
    }
    await run.stage(jobsOf(moved.filter(differs)), async () => {
      throw new ToolError('the editor did not give it its new parent.');
    });
  }

  /** Parents first, since they take their children along. The toolset resets any part of a place that it is not sent. */
  private async place(run: Run, put: Wanted[]): Promise<void> {
    const isNew = ({ id }: Wanted): boolean => run.written.made.has(id);
    for (const jobs of run.byDepth(put.filter((wanted) => hasPlace(wanted) || isNew(wanted)))) {
      const sent = await run.stage(jobs, async ({ wanted }) => {
        const node = run.nodeOf(wanted.id)!;
        const [now, base] = await Promise.all([
          this.reader.place(node),
          !isNew(wanted) ? undefined : node.parent ? this.reader.place(node.parent) : ORIGIN,
        ]);
        const { location, rotation, scale } = base ?? now;
        const place = {
          location: wanted.location ?? location,
          rotation: wanted.rotation ?? rotation,
          scale: wanted.scale ?? scale,
        };
        if (!misplaced(place, now)) return [];
        run.changed(wanted);
        await this.toolsets.call('entity', 'SetEntityTransform', {
          entity: run.ref(node.id),
          transform: toTransform(place),
        });
        return { wanted, node, place };
      });
      await run.stage(sent.flat(), async ({ node, place }) => {
        const kept = await this.reader.place(node);
        const key = misplaced(place, kept);
        if (key)
          throw new ToolError(`the editor kept the ${key} ${printTriple(kept[key])}, not ${printTriple(place[key])}.`);
      });
    }
  }

  private async remove(run: Run, { put, remove }: EntityPlan): Promise<void> {
    const copiesOf = (id: string): EntityNode[] => (run.options.restoring ? this.store.copiesOf(run.tree, id) : []);
    const going = new Set([
      ...remove.flatMap((id) => [run.nodeOf(id), ...copiesOf(id)]),
      ...put.flatMap(({ id }) => copiesOf(id).slice(0, -1)),
    ]);
    const goesAlong = ({ parent }: EntityNode): boolean => !!parent && (going.has(parent) || goesAlong(parent));
    const jobs = jobsOf([...going].flatMap((node) => (node && !goesAlong(node) ? { id: node.id } : [])));
    if (!jobs.length) return;
    await run.restructure(jobs, async ({ wanted }) => {
      await this.toolsets.call('entity', 'DeleteEntity', { entity: { refPath: run.tree.byId.get(wanted.id)!.path } });
      return undefined;
    });
    await run.stage(jobs, async ({ wanted }) => {
      if (run.tree.byId.has(wanted.id)) throw new ToolError('the editor did not delete it.');
    });
  }

  /** For calls that should leave an entity its id. If one does not, the new id stands in for the old. */
  private async keepIds(run: Run, jobs: Job[], call: (wanted: Wanted) => Promise<ListedEntity>): Promise<void> {
    const old = new Map(jobs.map(({ wanted }) => [wanted.id, run.nodeOf(wanted.id)?.id]));
    const now = await run.restructure(jobs, ({ wanted }) => call(wanted));
    this.store.standIn(now.flatMap(([id, fresh]) => (fresh === old.get(id) ? [] : [[old.get(id) ?? id, fresh]])));
  }
}

/** The state of one write. */
class Run implements Writing {
  readonly written: Written = { made: new Map(), changed: new Set(), gained: new Set(), gone: [], problems: [] };
  readonly root?: string;
  private readonly failed = new Set<string>();
  private isStale = false;

  constructor(
    public tree: EntityTree,
    readonly options: WriteOptions,
    private readonly reader: EntityReader,
    private readonly store: EntityStore,
  ) {
    this.root = options.root;
  }

  readonly nodeOf = (id: string): EntityNode | undefined => {
    const [top = '', ...below] = id.split('/');
    const made = this.written.made.get(id) ?? [this.written.made.get(top) ?? top, ...below].join('/');
    return (!this.options.restoring && this.tree.byId.get(made)) || this.store.current(this.tree, made);
  };

  ref(id: string): { refPath: string } {
    const node = this.nodeOf(id);
    if (!node) throw new ToolError('an entity that it needs is gone.');
    return { refPath: node.path };
  }

  parentRef(id?: string | null): { refPath: string } | null {
    return id ? this.ref(id) : this.root ? { refPath: this.root } : null;
  }

  changed({ id }: Wanted, gainsComponent = false): void {
    if (gainsComponent) this.written.gained.add(id);
    this.written.changed.add(id);
    this.isStale = true;
  }

  byDepth(put: Wanted[]): Job[][] {
    const groups = new Map<number, Job[]>();
    for (const wanted of put) pushTo(groups, this.nodeOf(wanted.id)?.depth ?? 0, { wanted });
    return [...groups].toSorted(([a], [b]) => a - b).map(([, jobs]) => jobs);
  }

  async stage<T extends Job, R>(jobs: readonly T[], work: (job: T) => Promise<R>): Promise<R[]> {
    try {
      const results = await each(jobs, (job) =>
        work(job).then(
          (result) => [result],
          (error: unknown) => this.fail(job, error),
        ),
      );
      return results.flat(1) as R[];
    } finally {
      if (this.isStale) this.reader.forgetDetails();
      this.isStale = false;
    }
  }

  /** A stage that changes paths. Returns each job's id in the plan, with the id of the entity that its call returned. */
  async restructure(jobs: Job[], call: (job: Job) => Promise<ListedEntity | undefined>): Promise<[string, string][]> {
    const paths = await this.stage(jobs, async (job) => {
      this.changed(job.wanted);
      return { job, path: (await call(job))?.entity.refPath };
    }).finally(() => this.reader.forget());
    this.tree = await this.reader.tree(this.root);
    const returned = paths.flatMap(({ job, path }) => (path ? { ...job, path } : []));
    return this.stage(returned, async ({ wanted, path }): Promise<[string, string]> => {
      const node = this.tree.byPath.get(path);
      if (!node) throw new ToolError('the editor does not list it afterwards.');
      return [wanted.id, node.id];
    });
  }

  private fail({ wanted, steps = '' }: Job, error: unknown): never[] {
    const node = this.nodeOf(wanted.id);
    const name = (node ? this.tree.formatName(node) : `entity:${quote(wanted.name ?? wanted.id)}`) + steps;
    if (!this.options.restoring || !isItemError(error))
      throw blame(wanted.item ? `${wanted.item}: ${name}` : name, error);
    if (!this.failed.has(name)) this.written.problems.push(`${name}: ${error.message.replace(/\.$/, '')}`);
    this.failed.add(name);
    return [];
  }
}

function jobsOf(put: Wanted[]): Job[] {
  return put.map((wanted) => ({ wanted }));
}

function toTransform({ location, rotation: [pitch, yaw, roll], scale }: Place) {
  const xyz = ([x, y, z]: Place['location']): Record<'x' | 'y' | 'z', number> => ({ x, y, z });
  return { location: xyz(location), rotation: { pitch, yaw, roll }, scale: xyz(scale) };
}
