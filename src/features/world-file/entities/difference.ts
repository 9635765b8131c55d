import { blame, each, ToolError } from '../../../base/errors';
import { excerpt } from '../../../base/json';
import { Access } from '../../../framework/access';
import type { Row } from '../../../framework/output';
import { PerCall } from '../../../framework/tool';
import { ComponentClasses } from '../../../objects/entities/component-classes';
import { classNamed, isDead, verseName } from '../../../objects/entities/component-names';
import { ComponentWriter, propertyNamed } from '../../../objects/entities/component-writer';
import {
  ENTITY_CLASS,
  type EntityPlan,
  misplaced,
  PLACE_KEYS,
  TRANSFORM_CLASS,
  type Wanted,
} from '../../../objects/entities/entity-data';
import { type Component, EntityReader } from '../../../objects/entities/entity-reader';
import type { EntityNode, EntityTree } from '../../../objects/entities/entity-tree';
import { type Prefab, Prefabs } from '../../../objects/entities/prefabs';
import { References } from '../../../objects/entities/references';
import { printTriple } from '../../../utils/geometry/vectors';
import { checkEntityName } from '../../entities/entity-draft';
import { EntityPlanner } from '../../entities/entity-planner';
import { LevelEntities } from '../../entities/level-entities';
import type { WorldFile } from '../print';
import { EntityCapture } from './capture';
import { matchEntities } from './matcher';
import { type EntityRow, mapEntityLinks, nameInKey, parentKey } from './row';

/** What makes the level's entities match a file. */
export interface EntityDifference {
  plan: EntityPlan;
  counts: Record<'create' | 'change' | 'delete', number>;
  /** For a dry run, with what would be lost first. */
  rows: Row[];
  /** The names of the entities and components that the file covers and lacks, and that stay. */
  kept: string[];
}

/** A row, and the entity that it stands for. */
interface Pair {
  row: EntityRow;
  wanted: Wanted;
  node?: EntityNode;
  /** For one that a new instance will have, its original in the prefab. */
  original?: EntityNode;
  changes: Row[];
}

const itemOf = ({ key }: EntityRow): string => `entity ${excerpt(key)}`;

@PerCall()
export class EntityComparer {
  constructor(
    private readonly access: Access,
    private readonly entities: LevelEntities,
    private readonly reader: EntityReader,
    private readonly capture: EntityCapture,
    private readonly planner: EntityPlanner,
    private readonly prefabs: Prefabs,
    private readonly classes: ComponentClasses,
    private readonly writer: ComponentWriter,
    private readonly references: References,
  ) {}

  /** It changes nothing. A file without a list of entities says nothing of them, so it has no difference. */
  async compare({ entities: rows, covers }: WorldFile, prune: boolean): Promise<EntityDifference | undefined> {
    if (!rows) return undefined;
    if (rows.length) this.access.need('entities', "Applying the file's entities");
    const tree = rows.length ? await this.reader.tree() : (await this.entities.read((all) => all)).found;
    if (!tree) return undefined;
    const covered = await this.capture.covered(tree, covers);
    const pairs = await this.pair(rows, tree, covered);
    const matched = new Set(pairs.flatMap(({ node }) => node ?? []));
    const belongs = (node: EntityNode): boolean =>
      matched.has(node) || (!!node.inherited && !!node.parent && belongs(node.parent));
    const extras = [...covered].filter((node) => !belongs(node));
    const doomed = new Set(prune ? await this.deletable(tree, extras) : []);
    const refer = await this.referrer(pairs, tree, doomed);
    const keptParts = await this.entities.map(pairs, (pair) =>
      // A file also holds the entities above the exported tree, which are not its to prune.
      this.planComponents(pair, tree, refer, prune && (!pair.node || covered.has(pair.node))).catch((error: unknown) =>
        Promise.reject(blame(itemOf(pair.row), error)),
      ),
    );
    const fresh = pairs.filter(({ node }) => !node);
    const changed = pairs.filter(({ node, changes }) => node && changes.length);
    const isExtra = new Set(extras);
    const spared = extras.filter((node) => !doomed.has(node) && !isExtra.has(node.parent!));
    return {
      plan: {
        put: pairs.filter(({ wanted, changes }) => wanted.location ?? changes.length).map(({ wanted }) => wanted),
        remove: [...doomed].filter(({ parent }) => !doomed.has(parent!)).map(({ id }) => id),
      },
      counts: { create: fresh.length, change: changed.length, delete: doomed.size },
      rows: [
        ...[...doomed].map((node) => ['delete', tree.formatName(node)]),
        ...changed.flatMap(({ node, changes }) => changes.map((parts) => ['change', tree.formatName(node!), ...parts])),
        ...fresh.map(({ row }) => ['create', `entity:${row.key}`, printTriple(row.location, 0)]),
      ],
      kept: [...spared.map((node) => tree.formatName(node)), ...(prune ? [] : keptParts.flat())],
    };
  }

  /** Finds each row's entity, and plans its making or its move. */
  private async pair(rows: EntityRow[], tree: EntityTree, covered: Set<EntityNode>): Promise<Pair[]> {
    const samples = new Map(rows.flatMap((row) => (row.prefab ? [[row.prefab, row] as const] : [])));
    const sources = new Map<string | undefined, Prefab>();
    await each(
      [...samples.values()],
      async ({ prefab }) => sources.set(prefab, await this.prefabs.named(prefab!)),
      itemOf,
    );
    const classOf = ({ prefab }: EntityRow): string => sources.get(prefab)?.class ?? ENTITY_CLASS;
    const names = new Set(rows.map(({ key }) => nameInKey(key)));
    const named = tree.nodes.filter(({ name }) => names.has(name.normalize()));
    const places = new Map(
      await this.entities.map(named, async (node) => [node, await this.capture.place(node)] as const),
    );
    const nodes = matchEntities(rows, { tree, covered, places, classOf });

    const pairs = new Map<string, Pair>();
    for (const row of rows) {
      const [node, parent, name] = [nodes.get(row.key), pairs.get(parentKey(row.key)), nameInKey(row.key)];
      const pair: Pair = { row, node, wanted: { id: node?.id ?? `new-${pairs.size}`, item: itemOf(row) }, changes: [] };
      try {
        if (node) {
          const was = places.get(node)!;
          for (const key of PLACE_KEYS.filter((one) => misplaced({ [one]: row[one] }, was)))
            pair.changes.push([key, `${printTriple(was[key])} -> ${printTriple(row[key])}`]);
        } else if (row.inherited) {
          pair.original = parent!.original?.children.find((child) => child.name.normalize() === name);
          if (!pair.original) throw new ToolError('its prefab no longer brings it. Delete its row, or export again.');
          pair.wanted.id = `${parent!.wanted.id}/${pair.original.path.split(/[.:]/).at(-1)}`;
        } else {
          Object.assign(pair.wanted, {
            name: checkEntityName(name),
            parent: parent?.wanted.id ?? null,
            class: classOf(row),
          });
          if (row.prefab) pair.original = (await this.reader.tree(sources.get(row.prefab)!.root)).nodes[0];
        }
      } catch (error) {
        throw blame(itemOf(row), error);
      }
      // An entity moves with its parent, so all below a moved one are put back in their places.
      if (!node || pair.changes.length || parent?.wanted.location)
        Object.assign(pair.wanted, { location: row.location, rotation: row.rotation, scale: row.scale });
      pairs.set(row.key, pair);
    }
    return [...pairs.values()];
  }

  /** As with actors, what a file could not hold in full is kept. So is all above it. */
  private async deletable(tree: EntityTree, extras: EntityNode[]): Promise<EntityNode[]> {
    const { skipped, partial } = await this.capture.read(tree, extras);
    const spared = new Set([...skipped, ...partial]);
    for (const { parent } of spared) if (parent) spared.add(parent);
    const doomed = new Set<EntityNode>();
    for (const node of extras.toSorted((a, b) => a.depth - b.depth))
      if (!spared.has(node) && (!node.inherited || doomed.has(node.parent!))) doomed.add(node);
    return [...doomed];
  }

  /** Returns what turns a key into a reference. A key that is not in the file is looked up in the level. */
  private async referrer(pairs: Pair[], tree: EntityTree, doomed: Set<EntityNode>): Promise<(key: string) => unknown> {
    const ids = new Map(pairs.map(({ row, wanted }) => [row.key, wanted.id]));
    const outside = new Set<string>();
    for (const { row } of pairs) mapEntityLinks(row.components, (key) => ids.has(key) || outside.add(key));
    if (outside.size)
      for (const [node, key] of await this.capture.keys(tree))
        if (outside.has(key) && !doomed.has(node)) ids.set(key, node.id);
    return (key) => {
      if (ids.has(key)) return { refPath: `#${ids.get(key)}` };
      throw new ToolError(
        `it refers to the entity ${excerpt(key)}, which is not in the file and would not be in the level.`,
      );
    };
  }

  /** Returns the paths of the components that the row lacks, and that stay. */
  private async planComponents(
    { row, wanted, node, original, changes }: Pair,
    tree: EntityTree,
    refer: (key: string) => unknown,
    prune: boolean,
  ): Promise<string[]> {
    const holder = node ?? original;
    const present = (holder ? await this.reader.components(holder) : []).filter((one) => !isDead(one.class));
    const had = present.map((one) => one.class);
    const written = Object.values(row.components);
    const components = await each(Object.entries(row.components), async ([name, values]) => ({
      class: classNamed(name, had) ?? (await this.classes.addable(name)),
      properties: mapEntityLinks(values, refer) as Record<string, unknown>,
    }));
    const named = components.map((one) => one.class);
    const extra = had.filter((path) => path !== TRANSFORM_CLASS && !named.includes(path));
    const missing = named.filter((path) => !had.includes(path));
    // Without prune, a component only gives way to another of its kind, as when a mesh was swapped.
    const kinds = extra.length ? await each(missing, (path) => this.classes.kindOf(path)) : [];
    const goes = await each(
      extra,
      async (path) => prune || (kinds.length > 0 && kinds.includes(await this.classes.kindOf(path))),
    );
    const going = extra.filter((_, at) => goes[at]);
    for (const path of going) changes.push([`component:${verseName(path)}`, 'remove']);
    for (const path of missing) changes.push([`component:${verseName(path)}`, 'add']);
    if (node) {
      const differing = await each(components, async (one, at) => {
        const component = present.find((other) => other.class === one.class);
        return component ? this.dropKept(one.properties, written[at]!, component, tree) : [];
      });
      changes.push(...differing.flat());
    }
    await this.planner.planComponents(wanted, [[{ components, remove_components: going }, 'components']], holder);
    const owner = node ? tree.formatName(node) : `entity:${row.key}`;
    return extra.filter((_, at) => !goes[at]).map((path) => `${owner},component:${verseName(path)}`);
  }

  /** Takes the values that the component has already out of `values`, and describes the rest. `written` is how the file has them. */
  private async dropKept(
    values: Record<string, unknown>,
    written: Record<string, unknown>,
    component: Component,
    tree: EntityTree,
  ): Promise<Row[]> {
    const properties = await this.reader.properties(component);
    // An entity that is yet to be made has only its id.
    const scope = { tree, nodeOf: (id: string) => tree.byId.get(id) ?? ({ id } as EntityNode) };
    const rows = await each(Object.entries(values), async ([name, json]): Promise<Row[]> => {
      const property = propertyNamed(name, properties, component.class);
      const path = `component:${verseName(component.class)},property:${property.name}`;
      const value = await this.writer
        .change(json, property, scope)
        .catch((error: unknown) => Promise.reject(blame(path, error)));
      if (value === undefined) return (delete values[name], []);
      const [was, now] = await each([property.value, value], (one) => this.references.show(one, tree));
      let isLinked = false;
      // The level cannot name an entity that is yet to be made, but the file can.
      const linked = mapEntityLinks(written[name], (key) => ((isLinked = true), `entity:${key}`));
      return [[path, `${excerpt(was)} -> ${excerpt(isLinked ? linked : (now ?? json))}`]];
    });
    return rows.flat();
  }
}
