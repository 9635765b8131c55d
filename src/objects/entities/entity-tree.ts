import { andMore } from '../../base/counted';
import { ToolError } from '../../base/errors';
import { hashOf } from '../../base/hash';
import { excerpt, MAX_DEPTH } from '../../base/json';
import { pushTo, remember } from '../../base/maps';
import { suggest } from '../../base/nearest';
import { caseless } from '../../base/spelling';
import { exactly, identifies } from '../../utils/names/identifies';
import { type Name, parseName, quote } from '../../utils/names/name-syntax';
import { ENTITY_CLASS } from './entity-data';

const SUFFIX = /_([a-z0-9]{10,16}_\d+)$/;
/** A deleted entity is still listed, under such a name, and so is all below it. */
const GONE = /[.:](TRASH|REINST)_/;
const ENGINES = /^(Level|Simulation)Entity(_\d+)?$/;
const TAG = /#([0-9a-f]{4,32})$/i;
const SHORTEST_TAG = 6;
const MOST_LISTED = 10;

export interface ListedEntity {
  entity: { refPath: string };
  displayName: string;
  entityClass?: { refPath: string } | null;
}

export interface EntityNode {
  /** The editor's random suffix. An entity without one of its own goes by its parent's id and its own name. */
  id: string;
  name: string;
  /** Its path of names, such as `Lamp/Bulb`. */
  trail: string;
  /** Its object path, which changes when it, or an entity above it, gets another name or parent. */
  path: string;
  class: string;
  /** It has no suffix, as the entities that a prefab brings along. The editor does not delete, rename or move those. */
  inherited: boolean;
  depth: number;
  parent?: EntityNode;
  children: EntityNode[];
}

/** The entities at one moment, and their names. What `nameOf` prints, `find` takes, and it finds no other entity. */
export class EntityTree {
  /** Each entity comes before its children. */
  readonly nodes: EntityNode[];
  readonly byId = new Map<string, EntityNode>();
  readonly byPath = new Map<string, EntityNode>();
  /** By the last name of the trail, in lower case. */
  private readonly named = new Map<string, EntityNode[]>();
  private readonly twins = new Map<string, EntityNode[]>();
  private readonly tagLengths = new Map<string, number>();

  constructor(listed: readonly ListedEntity[]) {
    const real = listed.filter(({ entity, displayName }) => !GONE.test(entity.refPath) && !ENGINES.test(displayName));
    // A copy of a tree may keep the suffixes of the entities below its top.
    const users = new Map<string | undefined, ListedEntity[]>();
    for (const each of real) pushTo(users, SUFFIX.exec(each.entity.refPath)?.[1], each);
    const isUnique = (suffix: string): boolean => users.get(suffix)!.length === 1;
    for (const each of real.toSorted((a, b) => depthOf(a) - depthOf(b))) this.add(each, isUnique);
    this.nodes = [...this.byId.values()].filter(({ parent }) => !parent).flatMap(subtree);
  }

  /** The text after `entity:`. Entities with one trail are told apart by a tag, as in `Lamp#3fa2c1`. */
  nameOf(node: EntityNode): string {
    const twins = this.twins.get(node.trail)!;
    const plain = twins.length === 1 && !TAG.test(node.trail);
    const tag = plain ? '' : `#${tagOf(node).slice(0, this.tagLength(node.trail, twins))}`;
    return quote(node.trail) === node.trail ? node.trail + tag : JSON.stringify(node.trail + tag);
  }

  formatName(node: EntityNode): string {
    return `entity:${this.nameOf(node)}`;
  }

  /** The entities that a name, a trail, the end of a trail, a pattern or an object path fits most closely. */
  matching(name: Name): EntityNode[] {
    const byPath = this.byPath.get(name.text);
    if (byPath) return [byPath];
    const tag = TAG.exec(name.text);
    const text = name.text.slice(0, tag?.index);
    if (text.split('/').length > MAX_DEPTH)
      throw new ToolError(`${excerpt(text)} goes deeper than the limit of ${MAX_DEPTH} levels.`);
    const tagged = (nodes: EntityNode[]): EntityNode[] =>
      tag ? nodes.filter((node) => tagOf(node).startsWith(caseless(tag[1]!))) : nodes;
    const names = text.split('/');
    if (name.pattern) {
      const patterns = names.map((part) => (part.includes('*') ? { text: part, pattern: part.split('*') } : part));
      return tagged(this.nodes.filter((node) => endsWith(node, patterns)));
    }
    const whole = tagged(this.twins.get(text) ?? []);
    if (whole.length) return whole;
    const last = names.at(-1)!;
    const loose = tagged(this.named.get(caseless(last)) ?? []).filter((node) => endsWith(node, names));
    const suffixed = this.byId.get(SUFFIX.exec(last)?.[1] ?? '');
    const ranks = [
      loose.filter((node) => identifies(text, node.trail)),
      loose.filter((node) => endsWith(node, names, exactly)),
      loose,
      suffixed && identifies(withoutSuffix(last), suffixed.name) ? [suffixed] : [],
    ];
    return ranks.find((nodes) => nodes.length) ?? [];
  }

  /** Like `matching`, but a name must fit one entity, and a pattern some unless `mayBeEmpty`. */
  find(name: Name | string, mayBeEmpty = false): EntityNode[] {
    if (typeof name === 'string') return this.find(parseName(name.trim(), 'entity'), mayBeEmpty);
    const found = this.matching(name);
    if (name.pattern ? found.length || mayBeEmpty : found.length === 1) return found;
    if (found.length) {
      const some = andMore(
        found.slice(0, MOST_LISTED).map((node) => this.formatName(node)),
        found.length,
      );
      throw new ToolError(`${excerpt(name.text)} fits ${found.length} entities. Use one of: ${some}`);
    }
    const problem = name.pattern
      ? `no entity fits ${excerpt(name.text)}.`
      : `there is no entity ${excerpt(name.text)}.`;
    const print = (trail: string): string => this.formatName(this.twins.get(trail)![0]!);
    throw new ToolError(problem, [], () => suggest(name.text, this.twins.keys(), print));
  }

  one(text: string): EntityNode {
    const [node, ...others] = this.find(text);
    if (others.length) throw new ToolError(`${excerpt(text)} fits ${others.length + 1} entities, not one.`);
    return node!;
  }

  /** The innermost entity that an object path is, or is inside of. */
  holding(path: string): EntityNode | undefined {
    return path ? (this.byPath.get(path) ?? this.holding(outerOf(path))) : undefined;
  }

  private add(
    { entity: { refPath: path }, displayName, entityClass }: ListedEntity,
    isUnique: (suffix: string) => boolean,
  ): void {
    const parent = this.byPath.get(outerOf(path));
    const objectName = path.slice(outerOf(path).length + 1);
    const [suffix, name] = [SUFFIX.exec(objectName)?.[1], withoutSuffix(displayName || objectName)];
    const node: EntityNode = {
      id: suffix && isUnique(suffix) ? suffix : `${parent?.id ?? hashOf(outerOf(path)).slice(0, 8)}/${objectName}`,
      name,
      trail: parent ? `${parent.trail}/${name}` : name,
      path,
      class: entityClass?.refPath ?? ENTITY_CLASS,
      inherited: !suffix && !!parent,
      depth: parent ? parent.depth + 1 : 0,
      parent,
      children: [],
    };
    parent?.children.push(node);
    this.byId.set(node.id, node);
    this.byPath.set(path, node);
    pushTo(this.named, caseless(name), node);
    pushTo(this.twins, node.trail, node);
  }

  private tagLength(trail: string, twins: EntityNode[]): number {
    return remember(this.tagLengths, trail, () => {
      // Entities that the editor lists at one path have one tag, which no length tells apart.
      const tags = [...new Set(twins.map(tagOf))];
      let length = SHORTEST_TAG;
      while (new Set(tags.map((tag) => tag.slice(0, length))).size < tags.length) length++;
      return length;
    });
  }
}

/** An entity, and then all below it. */
export function subtree(node: EntityNode): EntityNode[] {
  return [node, ...node.children.flatMap(subtree)];
}

export function withoutSuffix(name: string): string {
  return name.replace(SUFFIX, '');
}

const TAGS = new WeakMap<EntityNode, string>();

function tagOf(node: EntityNode): string {
  return remember(TAGS, node, () => hashOf(node.id));
}

function outerOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('.'), path.lastIndexOf(':')));
}

function depthOf({ entity }: ListedEntity): number {
  return entity.refPath.split(/[.:]/).length;
}

function endsWith(node: EntityNode | undefined, names: (Name | string)[], fold = caseless): boolean {
  const last = names.at(-1);
  if (last === undefined || !node) return last === undefined;
  return identifies(last, node.name, fold) && endsWith(node.parent, names.slice(0, -1), fold);
}

/** The same for two entities that would share an object path inside a prefab. */
export function siblingKey(parentId: string | undefined, name: string): string {
  return `${parentId}/${caseless(name)}`;
}
