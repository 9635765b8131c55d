import { each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { suggest } from '../../base/nearest';
import { Fetcher } from '../../fetcher/fetcher';
import { PerCall } from '../../framework/tool';
import { nameAmong } from '../../objects/entities/component-names';
import { PLACE_KEYS, TRANSFORM_CLASS } from '../../objects/entities/entity-data';
import { EntityReader } from '../../objects/entities/entity-reader';
import { type EntityPart, EntityTargets } from '../../objects/entities/entity-targets';
import { type EntityNode, subtree } from '../../objects/entities/entity-tree';
import type { Assignment } from '../../utils/edits/changes';
import { identify } from '../../utils/names/identifies';
import { quote } from '../../utils/names/name-syntax';

const BELOW = /^\s*entity:([^,]*),(.*)$/is;

interface Overrides {
  instance: EntityPart;
  /** By path from the instance: `Speed`, `component:sphere,property:Visible` or `entity:Bulb,component:…`. */
  values: Record<string, unknown>;
  item: string;
}

/** Writes the `properties` of `spawn_actor` to newly placed prefabs. */
@PerCall()
export class InstanceValues {
  constructor(
    private readonly fetcher: Fetcher,
    private readonly reader: EntityReader,
    private readonly targets: EntityTargets,
  ) {}

  async assign(all: Overrides[]): Promise<void> {
    const plan = ({ instance, values, item }: Overrides) =>
      each(Object.entries(values), ([key, value]) => this.assignments(instance, key, value, item));
    const assignments = (await each(all, plan, ({ item }) => item)).flat(2);
    if (assignments.length) await this.fetcher.assign(assignments);
  }

  private async assignments(instance: EntityPart, key: string, value: unknown, item: string): Promise<Assignment[]> {
    const [, name, rest = key] = BELOW.exec(key) ?? [];
    const owner = name === undefined ? instance : await this.inside(instance.entity, name);
    return this.fetcher.assignments(owner, [[await this.pathOf(owner.entity, rest), value]], item);
  }

  /** The entity of an instance that a name, or the end of a trail, fits. */
  private async inside(top: EntityNode, name: string): Promise<EntityPart> {
    const below = subtree(top).slice(1);
    const trailOf = ({ trail }: EntityNode): string => trail.slice(top.trail.length + 1);
    const count = name.split('/').length;
    const endOf = (node: EntityNode): string => trailOf(node).split('/').slice(-count).join('/');
    const node = identify(name.trim(), below, trailOf, endOf);
    if (node) return this.targets.of(node, await this.reader.tree());
    throw new ToolError(`the prefab has no entity ${excerpt(name)} below its root.`, [], () =>
      suggest(name, below.map(trailOf)),
    );
  }

  /** A bare key is a part of the entity's place, or a property that just one of its components has. */
  private async pathOf(node: EntityNode, key: string): Promise<string> {
    const name = key.split(/[.[]/, 1)[0]!.trim();
    if (/^\s*\w+:/.test(key) || identify(name, PLACE_KEYS, String)) return key;
    const components = (await this.reader.components(node)).filter((one) => one.class !== TRANSFORM_CLASS);
    const classes = components.map((one) => one.class);
    const found = await each(components, async (component) =>
      identify(name, await this.reader.properties(component), (property) => property.name)
        ? `component:${quote(nameAmong(component.class, classes))},property:${key}`
        : [],
    );
    const paths = found.flat();
    if (paths.length === 1) return paths[0]!;
    if (paths.length) throw new ToolError(`${excerpt(key)} is ambiguous. Use one of: ${paths.join(' or ')}`);
    throw new ToolError(
      `no component of ${node.name} has a property ${excerpt(name)}. For an entity below it, start the key with entity:NAME and a comma.`,
    );
  }
}
