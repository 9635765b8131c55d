import { each, isItemError, ToolError } from '../../base/errors';
import { isA } from '../../editor/remote/proxy';
import { Access } from '../../framework/access';
import { PerCall } from '../../framework/tool';
import { Placer } from '../../objects/actors/placer';
import type { EntityPlan } from '../../objects/entities/entity-data';
import { EntityEdits } from '../../objects/entities/entity-edits';
import { EntityReader } from '../../objects/entities/entity-reader';
import { type EntityPart, EntityTargets } from '../../objects/entities/entity-targets';
import { PREFAB, type Prefab, Prefabs } from '../../objects/entities/prefabs';
import { literal } from '../../utils/names/name-syntax';
import { type Copy, type Spawn, Spawner } from './spawner';
import { isEndToEnd } from '../layout/line';
import { EntityPlanner } from '../entities/entity-planner';
import { InstanceValues } from '../entities/instance-values';

/** Places the items of `spawn_actor` whose asset is a prefab, as `edit_entities` would. */
@PerCall()
export class PrefabSpawner {
  constructor(
    private readonly access: Access,
    private readonly placer: Placer,
    private readonly spawner: Spawner,
    private readonly prefabs: Prefabs,
    private readonly planner: EntityPlanner,
    private readonly reader: EntityReader,
    private readonly edits: EntityEdits,
    private readonly targets: EntityTargets,
    private readonly values: InstanceValues,
  ) {}

  /** Undefined if the item's asset is no prefab. */
  async expand(spawn: Spawn, item: string): Promise<Copy[] | undefined> {
    if (!(await this.isPrefab(spawn.asset))) return undefined;
    this.access.need('entities', 'Placing a prefab');
    refuseForEntities(spawn);
    return this.spawner.copies(spawn, item);
  }

  /** Changes nothing. The plan has one entity for each copy, in their order. */
  async plan(copies: Copy[]): Promise<EntityPlan> {
    if (!copies.length) return { put: [], remove: [] };
    const tree = await this.reader.tree();
    const counts = new Map<string, number>();
    const freeName = ({ name }: Prefab): string => {
      let count = (counts.get(name) ?? 0) + 1;
      while (tree.matching(literal(`${name}_${count}`)).length) count++;
      counts.set(name, count);
      return `${name}_${count}`;
    };
    const prefabs = await each(copies, ({ spawn }) => this.prefabs.named(spawn.asset), itemOf);
    const edits = copies.map(({ spawn: { asset, scale }, label, location, rotation }, at) => ({
      create: label || freeName(prefabs[at]!),
      prefab: asset,
      location,
      rotation,
      scale,
    }));
    return this.planner.plan(edits, undefined, (at) => copies[at]!.item);
  }

  /** One instance for each copy, with its `properties` as overrides. */
  async make(copies: Copy[]): Promise<EntityPart[]> {
    if (!copies.length) return [];
    const plan = await this.plan(copies);
    const { made } = await this.edits.apply(plan);
    const tree = await this.reader.tree();
    const instances = await each(plan.put, ({ id }) => this.targets.of(tree.byId.get(made.get(id)!)!, tree));
    await this.values.assign(
      copies.map(({ spawn, item }, at) => ({ instance: instances[at]!, values: spawn.properties ?? {}, item })),
    );
    return instances;
  }

  /** The placer loads every asset anyway, so an item that is no prefab costs nothing more. */
  private async isPrefab(text: string): Promise<boolean> {
    if (/[:*]/.test(text)) return false;
    try {
      const { object } = await this.placer.wayToPlace(text);
      return isA(object, PREFAB);
    } catch (error) {
      // If a prefab is a Blueprint to the editor, the placer refuses its class.
      if (isItemError(error)) return this.prefabs.has(text);
      throw error;
    }
  }
}

const itemOf = ({ item }: Copy): string => item;

function refuseForEntities({ folder, tags, ground, line }: Spawn): void {
  const refuse = (problem: string): never => {
    throw new ToolError(`a prefab is placed as an entity, ${problem}`);
  };
  if (folder) refuse('which has no folder. To put it below another entity, use a label such as Street/Lamp_{i}.');
  if (tags?.length) refuse("which does not take an actor's tags.");
  if (ground) refuse('whose size UEFN does not tell, so ground cannot rest it. Give its height in location.');
  if (isEndToEnd(line)) refuse('whose size UEFN does not tell. Give the line a count or a spacing.');
}
