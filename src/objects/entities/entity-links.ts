import { listSome } from '../../base/counted';
import { each } from '../../base/errors';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { isEpics } from './component-names';
import { mapReferences } from './component-values';
import { type Component, EntityReader } from './entity-reader';
import type { EntityNode, EntityTree } from './entity-tree';
import { entityIn } from './references';

/** Each entity that is searched costs a call, within the frame of the delete. */
const MOST_SEARCHED = 2500;

/** A reference from a property of one entity to another entity. */
export interface EntityLink {
  from: EntityNode;
  property: string;
  to: EntityNode;
  /** How many entities the property refers to. A list has several. */
  count: number;
}

const isProjects = (component: Component): boolean => !isEpics(component.class);

export function printLink({ from, property, to }: EntityLink, tree: EntityTree): string {
  return `${property} of ${tree.formatName(from)} refers to ${tree.formatName(to)}`;
}

/** Finds the references between the level's entities. */
@PerCall()
export class EntityLinks {
  constructor(
    private readonly context: CallContext,
    private readonly reader: EntityReader,
  ) {}

  /** Those in the entity's components that `isAsked` picks: by default, the project's own. */
  async from(node: EntityNode, isAsked = isProjects): Promise<EntityLink[]> {
    const [tree, components] = await Promise.all([this.reader.tree(), this.reader.components(node)]);
    const properties = await each(components.filter(isAsked), (one) => this.reader.properties(one));
    return properties.flat().flatMap(({ name, value }) => {
      const targets: EntityNode[] = [];
      mapReferences(value, (reference) => {
        const to = tree.byId.get(entityIn(reference)?.id ?? '');
        if (to) targets.push(to);
      });
      return targets.map((to) => ({ from: node, property: name, to, count: targets.length }));
    });
  }

  /** Those that lead to entities that are about to be deleted, from the entities that stay. */
  async into(going: EntityNode[]): Promise<EntityLink[]> {
    if (!going.length) return [];
    const deleted = new Set(going);
    const staying = (await this.reader.tree()).nodes.filter((node) => !deleted.has(node));
    if (staying.length <= MOST_SEARCHED)
      return (await each(staying, (node) => this.from(node))).flat().filter(({ to }) => deleted.has(to));
    this.context.notes.add(
      `References to what was deleted were not checked: the level has over ${MOST_SEARCHED} entities.`,
    );
    return [];
  }

  /** After the delete. `before` is the tree that `links` were found in. One that the same edit has set anew is not cut. */
  async noteCut(links: EntityLink[], before: EntityTree): Promise<void> {
    const tree = await this.reader.tree();
    const cut = await each(links, async (link) => {
      const holder = tree.byId.get(link.from.id);
      const now = holder ? await this.from(holder) : [];
      const isSetAnew = now.some(({ property, count }) => property === link.property && count >= link.count);
      return isSetAnew ? [] : printLink(link, before);
    });
    const names = listSome(cut.flat());
    if (names) this.context.notes.add(`These references are cut, and restore does not set them again: ${names}.`);
  }
}
