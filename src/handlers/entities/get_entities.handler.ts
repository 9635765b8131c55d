import { each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { suggest } from '../../base/nearest';
import type { Entry, Output } from '../../framework/output';
import { Paged } from '../../framework/paged';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { ComponentClasses } from '../../objects/entities/component-classes';
import {
  classNamed,
  DEAD_ADVICE,
  isDead,
  nameAmong,
  qualifiedName,
  verseName,
} from '../../objects/entities/component-names';
import { ENTITY_CLASS, PLACE_KEYS, TRANSFORM_CLASS } from '../../objects/entities/entity-data';
import { type Component, EntityReader } from '../../objects/entities/entity-reader';
import { type EntityNode, type EntityTree, subtree } from '../../objects/entities/entity-tree';
import { nameIn, type Prefab, Prefabs, splitPrefab } from '../../objects/entities/prefabs';
import { References } from '../../objects/entities/references';
import { printTriple } from '../../utils/geometry/vectors';
import { identifies } from '../../utils/names/identifies';
import { parseName, quote } from '../../utils/names/name-syntax';

@Tool({
  name: 'get_entities',
  effect: 'read',
  description:
    'List Scene Graph entities and all below them. Their values are paths: entity:Lamp/Bulb,component:sphere_light_component,property:Intensity.',
})
export class GetEntitiesHandler extends Paged implements Handler {
  @Param.strings('Names or selectors', { optional: true }) entities?: string[];
  @Param.string('Only those with it, and its values; * for any', { optional: true }) component?: string;

  constructor(
    private readonly reader: EntityReader,
    private readonly references: References,
    private readonly classes: ComponentClasses,
    private readonly prefabs: Prefabs,
  ) {
    super();
  }

  async handle(out: Output): Promise<void> {
    const texts = this.entities && (await each(this.entities, (text) => this.split(text), 'entities'));
    const prefab = texts && (await this.prefabs.shared(texts.map(([path]) => path)));
    const tree = await this.reader.tree(prefab?.root);
    const named = texts && (await each(texts, async ([, text]) => this.reader.select(tree, text, true), 'entities'));
    const chosen = named && new Set([...new Set(named.flat())].flatMap(subtree));
    const nodes = await this.withComponent(tree.nodes.filter((node) => chosen?.has(node) ?? true));
    await out.page(this, {
      header: ['entity', ...PLACE_KEYS, 'components'],
      total: nodes.length,
      slice: (from, to) => each(nodes.slice(from, to), (node) => this.entry(node, tree, prefab)),
    });
  }

  /** A prefab's path alone stands for all that it holds, unless an entity of the level has that name. */
  private async split(text: string): Promise<ReturnType<typeof splitPrefab>> {
    const parts = splitPrefab(text);
    if (parts[0] !== undefined || /^\s*entity:|\*/.test(text)) return parts;
    const isInLevel = (await this.reader.tree()).matching(parseName(text.trim(), 'entity')).length > 0;
    return !isInLevel && (await this.prefabs.has(text.trim())) ? [text.trim(), 'entity:*'] : parts;
  }

  private async withComponent(nodes: EntityNode[]): Promise<EntityNode[]> {
    const { component } = this;
    if (!component) return nodes;
    const components = await each(nodes, (node) => this.reader.components(node));
    const found = nodes.filter((_, index) => this.asked(components[index]!).length);
    if (found.length || component.includes('*')) return found;
    const all = await this.classes.all();
    if (classNamed(component, all)) return [];
    throw new ToolError(`There is no component class ${excerpt(component)}.${suggest(component, all.map(verseName))}`);
  }

  /** The components that `component` names. */
  private asked(components: Component[]): Component[] {
    if (!this.component) return [];
    const name = parseName(this.component, 'component');
    const path = name.pattern
      ? undefined
      : classNamed(
          name.text,
          components.map((one) => one.class),
        );
    const fits = (own: string): boolean => [verseName, qualifiedName].some((spell) => identifies(name, spell(own)));
    return components.filter((one) =>
      name.pattern ? one.class !== TRANSFORM_CLASS && fits(one.class) : one.class === path,
    );
  }

  private async entry(node: EntityNode, tree: EntityTree, prefab?: Prefab): Promise<Entry> {
    const [place, components] = await Promise.all([this.reader.place(node), this.reader.components(node)]);
    const classes = components.map((component) => component.class);
    const nameOf = (path: string): string => quote(nameAmong(path, classes));
    const listed = classes.filter((path) => path !== TRANSFORM_CLASS).map(nameOf);
    const values = await each(this.asked(components), async (component) => {
      const properties = await this.reader.properties(component, prefab?.root);
      const shown = await each(properties, async ({ name, value }) => [name, await this.references.show(value, tree)]);
      return ['', nameOf(component.class), JSON.stringify(Object.fromEntries(shown))];
    });
    const dead = classes.filter(isDead).map((path) => ['', nameOf(path), DEAD_ADVICE]);
    const row = [nameIn(prefab, tree, node), ...PLACE_KEYS.map((key) => printTriple(place[key])), listed.join(' ')];
    const source = node.class === ENTITY_CLASS ? [] : [['', 'prefab', await this.prefabs.pathOf(node.class)]];
    return { rows: [row, ...source, ...dead, ...values] };
  }
}
