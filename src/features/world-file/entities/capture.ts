import { each, ignoreItemError, isItemError } from '../../../base/errors';
import { pushTo, remember } from '../../../base/maps';
import { PerCall } from '../../../framework/tool';
import { ComponentClasses } from '../../../objects/entities/component-classes';
import { isDead, nameAmong, qualifiedName } from '../../../objects/entities/component-names';
import { mapReferences, type Reference } from '../../../objects/entities/component-values';
import { ENTITY_CLASS, type Place, TRANSFORM_CLASS } from '../../../objects/entities/entity-data';
import { type Component, EntityReader } from '../../../objects/entities/entity-reader';
import type { EntityNode, EntityTree } from '../../../objects/entities/entity-tree';
import { Prefabs } from '../../../objects/entities/prefabs';
import { entityIn, References } from '../../../objects/entities/references';
import { LevelEntities, namesEntities } from '../../entities/level-entities';
import { byText } from '../order';
import { ENTITY_LINK, type EntityRow, roundedPlace } from './row';

export interface Captured {
  tree: EntityTree;
  rows: EntityRow[];
  /** Those that no prefab would restore, such as Fortnite's items, and all below them. */
  skipped: EntityNode[];
  /** Those with a component or a value that their row lacks. */
  partial: EntityNode[];
}

/** Reads entities as the rows of a world file. */
@PerCall()
export class EntityCapture {
  constructor(
    private readonly entities: LevelEntities,
    private readonly reader: EntityReader,
    private readonly references: References,
    private readonly classes: ComponentClasses,
    private readonly prefabs: Prefabs,
  ) {}

  /** The entities that an export's selectors reach: `*` is all of them. A name may fit none by now. */
  async covered(tree: EntityTree, selectors: string[]): Promise<Set<EntityNode>> {
    if (selectors.includes('*')) return new Set(tree.nodes);
    const found = await each(selectors.filter(namesEntities), async (selector) =>
      this.entities.below(selector).catch((error: unknown) => (isItemError(error) ? [] : Promise.reject(error))),
    );
    return new Set(found.flat());
  }

  /** Each entity's key, parents first. Ids do not survive a rebuild, so namesakes are numbered by their places. */
  async keys(tree: EntityTree): Promise<Map<EntityNode, string>> {
    const siblings = new Map<string, EntityNode[]>();
    const groupOf = ({ parent, name }: EntityNode): string => `${parent?.id} ${name.normalize()}`;
    for (const node of tree.nodes) pushTo(siblings, groupOf(node), node);
    const twins = [...siblings.values()].filter(({ length }) => length > 1).flat();
    const places = new Map(await this.entities.map(twins, async (node) => [node, await this.place(node)] as const));
    const numbers = new Map<EntityNode, string>();
    for (const group of siblings.values()) {
      if (group.length < 2) continue;
      const sorted = group.toSorted((a, b) => byPlace(places.get(a)!, places.get(b)!));
      for (const [at, node] of sorted.entries()) numbers.set(node, `#${at + 1}`);
    }
    const keys = new Map<EntityNode, string>();
    for (const node of tree.nodes)
      keys.set(
        node,
        (node.parent ? `${keys.get(node.parent)}/` : '') + node.name.normalize() + (numbers.get(node) ?? ''),
      );
    return keys;
  }

  async place(node: EntityNode): Promise<Place> {
    return roundedPlace(await this.reader.place(node));
  }

  /** These entities, and those above them. */
  async read(tree: EntityTree, chosen: Iterable<EntityNode>): Promise<Captured> {
    const needed = new Set(chosen);
    for (const { parent } of needed) if (parent) needed.add(parent);
    if (!needed.size) return { tree, rows: [], skipped: [], partial: [] };
    const [keys, sources] = [await this.keys(tree), new Map<string, Promise<string | undefined>>()];
    const sourceOf = (node: EntityNode): Promise<string | undefined> =>
      remember(sources, node.class, () => this.prefabOf(node.class));
    const isPlain = (node: EntityNode): boolean => node.inherited || node.class === ENTITY_CLASS;
    const [nodes, skipped, partial] = [[] as EntityNode[], new Set<EntityNode>(), new Set<EntityNode>()];
    for (const node of tree.nodes.filter((one) => needed.has(one))) {
      if (skipped.has(node.parent!) || !(isPlain(node) || (await sourceOf(node)))) skipped.add(node);
      else nodes.push(node);
    }
    const rows = await this.entities.map(nodes, async (node): Promise<EntityRow> => {
      const [place, all] = await Promise.all([this.place(node), this.reader.components(node)]);
      if (all.some((component) => isDead(component.class))) partial.add(node);
      const held = all.filter((component) => component.class !== TRANSFORM_CLASS && !isDead(component.class));
      const components = await each(held, async (component) => {
        const { values, isWhole } = await this.valuesOf(component, tree, keys);
        if (!isWhole) partial.add(node);
        return [await this.nameOf(component.class), values] as const;
      });
      return {
        key: keys.get(node)!,
        prefab: isPlain(node) ? undefined : await sourceOf(node),
        inherited: node.inherited,
        ...place,
        components: Object.fromEntries(components.toSorted(([a], [b]) => byText(a, b))),
      };
    });
    return { tree, rows, skipped: [...skipped], partial: nodes.filter((node) => partial.has(node)) };
  }

  private async prefabOf(classPath: string): Promise<string | undefined> {
    if (!classPath.endsWith('_C')) return undefined;
    return this.prefabs.pathOf(classPath).catch(ignoreItemError);
  }

  /** With its module, so that a new class of the same name leaves older files clear. */
  private async nameOf(classPath: string): Promise<string> {
    const name = qualifiedName(classPath);
    return name.includes('.') || nameAmong(classPath, await this.classes.all()) === name ? name : classPath;
  }

  private async valuesOf(
    component: Component,
    tree: EntityTree,
    keys: Map<EntityNode, string>,
  ): Promise<{ values: Record<string, unknown>; isWhole: boolean }> {
    const properties = await this.reader.properties(component);
    let isWhole = new Set(properties.map(({ name }) => name)).size === properties.length;
    const values = await each(
      properties.filter(({ refusal }) => !refusal),
      async ({ name, value }) => {
        let isHeld = true;
        const linked = mapReferences(value, (reference) => {
          if (isInLevel(reference)) isHeld = isWhole = false;
          const node = tree.byId.get(entityIn(reference)?.id ?? '');
          return node ? { [ENTITY_LINK]: keys.get(node) } : reference;
        });
        return isHeld ? [[name, await this.references.show(linked, tree)] as const] : [];
      },
    );
    return { values: Object.fromEntries(values.flat()), isWhole };
  }
}

/** An actor, or an object inside an entity: its path would lead nowhere after a rebuild. */
function isInLevel(reference: Reference): boolean {
  return !!entityIn(reference)?.rest || reference.refPath.includes(':PersistentLevel.');
}

function byPlace(...places: [Place, Place]): number {
  const [a, b] = places.map(({ location, rotation, scale }) => [...location, ...rotation, ...scale]);
  return a!.map((part, at) => part - b![at]!).find(Boolean) ?? 0;
}
