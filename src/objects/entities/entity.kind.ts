import { blaming, ToolError } from '../../base/errors';
import { excerpt, isRecord } from '../../base/json';
import { remember } from '../../base/maps';
import { StructValue, type Value, type WireType } from '../../editor/remote/values';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { readOnly } from '../../utils/edits/changes';
import { AXES, triple } from '../../utils/geometry/vectors';
import { identify } from '../../utils/names/identifies';
import { quote } from '../../utils/names/name-syntax';
import type { Cell, Change, Part, Target, ValuePath, Writer } from '../../utils/target';
import type { ObjectKind } from '../object-kind';
import { ComponentLimits } from './component-limits';
import { nameAmong } from './component-names';
import { ComponentWriter, propertyNamed } from './component-writer';
import { type EntityPlan, PLACE_KEYS, type Wanted } from './entity-data';
import { EntityEdits } from './entity-edits';
import { type Component, EntityReader } from './entity-reader';
import { type EntityPart, isEntityPart } from './entity-targets';
import { PrefabEdits } from './prefab-edits';
import type { Prefab } from './prefabs';
import { References } from './references';

type Entry = (wanted: Wanted, after: Value) => void;

/** Entities and their components. Every call asks each kind, so the services for entities are only made on first use. */
@PerCall()
export default class EntityKind implements ObjectKind {
  /** How each cell's new value goes into the plan for its entity. */
  private readonly entries = new WeakMap<Cell, Entry>();
  private readonly writer: Writer = { stage: 'toolset', selfContained: true, write: (changes) => this.write(changes) };

  constructor(private readonly context: CallContext) {}

  covers(owner: Target): boolean {
    return isEntityPart(owner);
  }

  async components(owner: Target): Promise<[string, Part][] | undefined> {
    if (!isEntityPart(owner) || owner.component) return undefined;
    const { entity, prefab } = owner;
    const components = await this.reader.components(entity);
    const classes = components.map((component) => component.class);
    return components.map((component): [string, EntityPart] => {
      const name = nameAmong(component.class, classes);
      return [name, { parent: owner, kind: 'component', name: quote(name), entity, prefab, component }];
    });
  }

  async ownProperty(owner: Target, name: string): Promise<Cell | undefined> {
    if (!isEntityPart(owner)) return undefined;
    return owner.component ? this.valueCell(owner, owner.component, name) : this.placeCell(owner, name);
  }

  private placeCell(owner: EntityPart, name: string): Cell {
    const key = identify(name, PLACE_KEYS, String);
    if (!key) {
      const advice = `It has ${PLACE_KEYS.join(', ')}; other values are behind a component: step, and edit_entities sets its name and parent.`;
      throw new ToolError(`entity:${owner.name} has no property ${excerpt(name)}. ${advice}`);
    }
    const type = key === 'rotation' ? 'Rotator' : 'Vector';
    const read = async (): Promise<Value> => {
      const parts = (await this.reader.place(owner.entity))[key];
      return structOf(type, Object.fromEntries(AXES[type]!.map((axis, index) => [axis, parts[index]!])));
    };
    const cell: Cell = { owner, key, read, writer: this.writer };
    this.entries.set(cell, (wanted, after) => (wanted[key] = triple(after as StructValue)));
    return cell;
  }

  private async valueCell(owner: EntityPart, component: Component, name: string): Promise<Cell> {
    const root = owner.prefab?.root;
    const [properties, tree] = await Promise.all([this.reader.properties(component, root), this.reader.tree(root)]);
    const subject = `entity:${(owner.parent as Part).name}`;
    const property = blaming(subject, () => propertyNamed(name, properties, component.class));
    const show = async (json: unknown): Promise<Value> =>
      toValue(await this.context.resolve(References).show(json, tree));
    let { value } = property;
    const cell: Cell = {
      owner,
      key: property.name,
      read: () => show(property.value),
      writer: property.refusal ? readOnly(property.refusal) : this.writer,
      accept: async (json, _, valuePath) => {
        const scope = { tree, nodeOf: (id: string) => tree.byId.get(id) };
        const whole = placedIn(value, valuePath, json);
        await this.context.resolve(ComponentLimits).check(component.class, property.name, whole);
        value = await this.context.resolve(ComponentWriter).convert(whole, { ...property, value }, scope);
        return show(value);
      },
    };
    this.entries.set(cell, (wanted) =>
      (wanted.add ??= []).push({ class: component.class, values: { [property.name]: value } }),
    );
    return cell;
  }

  private async write(changes: Change[]): Promise<void> {
    const homes = new Map<string | undefined, { prefab?: Prefab; put: Map<string, Wanted> }>();
    for (const { cell, after, item } of changes) {
      const { entity, prefab } = cell.owner as EntityPart;
      const { put } = remember(homes, prefab?.root, () => ({ prefab, put: new Map<string, Wanted>() }));
      this.entries.get(cell)!(
        remember(put, entity.id, () => ({ id: entity.id, item })),
        after,
      );
    }
    const inPrefabs: [Prefab, EntityPlan][] = [];
    for (const { prefab, put } of homes.values()) {
      const plan = { put: [...put.values()], remove: [] };
      if (prefab) inPrefabs.push([prefab, plan]);
      else await this.context.resolve(EntityEdits).write(plan);
    }
    if (inPrefabs.length) await this.context.resolve(PrefabEdits).apply(inPrefabs);
  }

  private get reader(): EntityReader {
    return this.context.resolve(EntityReader);
  }
}

/** `whole`, with `json` at a place inside it. */
function placedIn(whole: unknown, [key, ...rest]: ValuePath, json: unknown): unknown {
  if (key === undefined) return json;
  if (Array.isArray(whole)) return whole.with(key as number, placedIn(whole[key as number], rest, json));
  return { [key]: placedIn(isRecord(whole) ? whole[key] : undefined, rest, json) };
}

/** As the editor's values are held, so that a path can go on inside it. */
function toValue(json: unknown): Value {
  if (Array.isArray(json)) return json.map(toValue);
  if (!isRecord(json)) return json as Value;
  return structOf('the value', Object.fromEntries(Object.entries(json).map(([key, part]) => [key, toValue(part)])));
}

function structOf(name: string, fields: Record<string, Value>): StructValue {
  const type: WireType = {
    id: 0,
    lineage: [name],
    fields: Object.keys(fields).map((key) => [key, 'double', 'Read-Write']),
  };
  return new StructValue(type, fields);
}
