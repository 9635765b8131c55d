import { ToolError } from '../../base/errors';
import { excerpt, MAX_DEPTH } from '../../base/json';
import { remember } from '../../base/maps';
import { caseless } from '../../base/spelling';
import {
  ENTITY_CLASS,
  type EntityPlan,
  misplaced,
  ORIGIN,
  PLACE_KEYS,
  type Place,
  type Wanted,
} from '../../objects/entities/entity-data';
import { MOST_ENTITIES } from '../../objects/entities/entity-edits';
import { EntityReader } from '../../objects/entities/entity-reader';
import type { EntityNode, EntityTree } from '../../objects/entities/entity-tree';
import { identifies } from '../../utils/names/identifies';
import { parseName } from '../../utils/names/name-syntax';

/** One item of `edit_entities`. */
export interface EntityEdit extends Partial<Place> {
  create?: string;
  /** With `create`: the path of a prefab to place. */
  prefab?: string;
  entity?: string;
  /** `/` for the top of the tree. */
  parent?: string;
  name?: string;
  components?: { class: string; properties?: Record<string, unknown> }[];
  remove_components?: string[];
  delete?: boolean;
}

/** What placing a prefab brings. */
export interface Source {
  class: string;
  tree: EntityTree;
  place: Place;
}

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_-]{0,199}$/u;
/** These would pass for the entities of the engine, or for deleted ones. */
const RESERVED = /^((Level|Simulation)Entity(_\d+)?$|(TRASH|REINST)(_|$))/;

export function checkEntityName(name: string): string {
  if (RESERVED.test(name)) throw new ToolError(`${excerpt(name)} is a name that the editor keeps for itself.`);
  if (NAME.test(name)) return name;
  throw new ToolError(`${excerpt(name)} cannot name an entity. Use up to 200 letters, digits, _ and -.`);
}

/** The tree as the edits so far leave it. Names mean the entities that the call has created, and else the level's. */
export class Draft {
  private readonly put = new Map<string, Wanted>();
  /** Each with the item that deletes it. */
  private readonly removed = new Map<string, string>();
  /** The newest created entity for each end of a trail, in lower case. A whole trail is also there after a `/`. */
  private readonly created = new Map<string, string>();
  private readonly trails = new Map<string, string>();
  /** For each entity that a newly placed prefab will have, its original in the prefab. */
  private readonly brought = new Map<string, EntityNode>();

  constructor(
    readonly tree: EntityTree,
    private readonly reader: EntityReader,
    private readonly isPrefab: boolean,
  ) {}

  /** The entity, or the one in a prefab that it will be a copy of. */
  nodeOf(id: string): EntityNode | undefined {
    return this.tree.byId.get(id) ?? this.brought.get(id);
  }

  /** Returns what the edit is about. */
  take(edit: EntityEdit, item: string, source?: Source): Wanted[] {
    const { create, entity, delete: deletes, ...rest } = edit;
    const changes = Object.values(rest).some((value) => value !== undefined);
    if ((create === undefined) === (entity === undefined)) throw new ToolError('give either create or entity.');
    if (deletes && (changes || create)) throw new ToolError('delete goes with entity alone.');
    if (source && !create) throw new ToolError('prefab goes with create.');
    if (source && this.isPrefab) throw new ToolError('a prefab can only be placed in the level.');
    if (create && edit.name) throw new ToolError('create is the name; leave out name.');
    if (entity && !deletes && !changes)
      throw new ToolError('it changes nothing. Give a place, a name, a parent, components or delete.');
    if (edit.scale?.includes(0)) throw new ToolError('a scale of 0 loses the places of what is below it.');
    const ids = create ? [this.create(create, edit.parent, item)] : this.find(entity!);
    if (source) this.bring(ids[0]!, source);
    const parent = create || edit.parent === undefined ? undefined : this.parentNamed(edit.parent);
    return ids.flatMap((id) => {
      const node = this.tree.byId.get(id);
      // A selector such as `*` also fits what goes along with an instance.
      if (deletes && node?.inherited && this.lineOf(id).some((above) => this.removed.has(above))) return [];
      const fixed = deletes || edit.name || parent !== undefined ? this.whyFixed(id) : undefined;
      if (fixed) throw new ToolError(`${fixed}, so it keeps its name and parent, and cannot be deleted.`);
      if (deletes && !node) throw new ToolError('it deletes what this call creates.');
      if (deletes) this.removed.set(id, item);
      if (deletes) return [];
      const wanted = remember(this.put, id, () => ({ id, item }));
      for (const key of PLACE_KEYS) if (edit[key]) wanted[key] = edit[key];
      if (edit.name) wanted.name = checkEntityName(edit.name);
      if (parent !== undefined) {
        if (this.lineOf(parent).includes(id)) throw new ToolError('an entity cannot be below itself.');
        wanted.parent = parent;
      }
      return wanted;
    });
  }

  finish(): EntityPlan {
    for (const { id, item } of this.put.values()) {
      const line = this.lineOf(id);
      const deleter = line.map((above) => this.removed.get(above)).find(Boolean);
      if (deleter) throw new ToolError(`${item}: ${deleter} deletes that entity, or one above it.`);
      if (line.length + heightOf(this.tree.byId.get(id)) > MAX_DEPTH)
        throw new ToolError(`${item}: the tree would be deeper than the limit of ${MAX_DEPTH} levels.`);
    }
    return { put: [...this.put.values()], remove: [...this.removed.keys()] };
  }

  /** `Lamp/Bulb` is short for a Bulb whose parent is Lamp. */
  private create(text: string, parentText: string | undefined, item: string): string {
    const trail = text.replace(/^entity:/, '');
    const cut = trail.lastIndexOf('/');
    if (cut >= 0 && parentText) throw new ToolError('create names a parent already; leave out parent.');
    const parent = this.parentNamed(cut < 0 ? (parentText ?? '') : trail.slice(0, cut));
    const [id, name] = [`new-${this.put.size}`, checkEntityName(trail.slice(cut + 1))];
    if (this.lineOf(parent).length >= MAX_DEPTH)
      throw new ToolError(`the tree would be deeper than the limit of ${MAX_DEPTH} levels.`);
    this.put.set(id, { id, name, parent, item });
    const above = parent && (this.trails.get(parent) ?? this.tree.byId.get(parent)!.trail);
    this.register(id, above ? `${above}/${name}` : name);
    return id;
  }

  /** Makes a new entity an instance, so that later edits can name the entities below it. */
  private bring(id: string, { class: classPath, tree, place }: Source): void {
    const [root, ...below] = tree.nodes as [EntityNode, ...EntityNode[]];
    const isScaled = misplaced({ scale: ORIGIN.scale }, place);
    Object.assign(this.put.get(id)!, { class: classPath }, isScaled && { scale: place.scale });
    this.brought.set(id, root);
    for (const node of below) {
      const own = id + node.path.slice(root.path.length).replaceAll(/[.:]/g, '/');
      this.brought.set(own, node);
      this.register(own, this.trails.get(id)! + node.trail.slice(root.trail.length));
    }
    if (this.brought.size > MOST_ENTITIES)
      throw new ToolError(`the prefabs bring more entities than the limit of ${MOST_ENTITIES} in a step. Split it.`);
  }

  /** Why the editor would not delete, rename or reparent an entity. */
  private whyFixed(id: string): string | undefined {
    const node = this.tree.byId.get(id);
    if (!node) return this.brought.get(id)?.parent && `entity:${this.trails.get(id)} comes from a prefab`;
    if (this.isPrefab && !node.parent) return `${this.tree.formatName(node)} is the prefab's root`;
    // Inside a prefab no entity has a suffix, so only an instance above tells that one is inherited.
    const isInherited = node.inherited && (!this.isPrefab || isInInstance(node));
    return isInherited ? `${this.tree.formatName(node)} comes from a prefab` : undefined;
  }

  private register(id: string, trail: string): void {
    const names = caseless(trail).split('/');
    this.trails.set(id, names.join('/'));
    this.created.set(`/${names.join('/')}`, id);
    for (const from of names.keys()) this.created.set(names.slice(from).join('/'), id);
  }

  private find(text: string): string[] {
    const name = parseName(text.trim(), 'entity');
    // As in the level, a whole trail beats the end of one.
    const isWhole = (): boolean => this.tree.matching(name).some(({ trail }) => identifies(name, trail));
    const [whole, end] = [`/${name.text}`, name.text].map((key) => this.created.get(caseless(key)));
    const created = name.pattern ? undefined : (whole ?? (end && !isWhole() ? end : undefined));
    return created ? [created] : this.reader.select(this.tree, name).map(({ id }) => id);
  }

  private parentNamed(text: string): string | null {
    if (!text || text === '/') return this.isPrefab ? this.tree.nodes[0]!.id : null;
    const [id, ...others] = this.find(text);
    if (others.length) throw new ToolError(`the parent ${excerpt(text)} fits ${others.length + 1} entities, not one.`);
    return id!;
  }

  /** An entity, and those above it. */
  private lineOf(id: string | null | undefined): string[] {
    if (!id) return [];
    const { parent = this.tree.byId.get(id)?.parent?.id } = this.put.get(id) ?? {};
    return [id, ...this.lineOf(parent)];
  }
}

function isInInstance({ parent }: EntityNode): boolean {
  return !!parent && (parent.class !== ENTITY_CLASS || isInInstance(parent));
}

function heightOf(node?: EntityNode): number {
  return node?.children.reduce((most, child) => Math.max(most, heightOf(child) + 1), 0) ?? 0;
}
