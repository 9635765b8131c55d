import { ToolError } from '../../base/errors';
import type { Wanted } from '../../objects/entities/entity-data';
import { type EntityNode, type EntityTree, siblingKey } from '../../objects/entities/entity-tree';
import { identifies } from '../../utils/names/identifies';

interface Change {
  item?: string;
  node: EntityNode;
  name: string;
  parent?: string;
}

/**
 * Inside a prefab an entity has no suffix, so two siblings of one name would have one object path. That must not happen
 * halfway either, so this follows the order of `EntityWriter`: renames, then moves, and deletes last.
 */
export function checkSiblingNames(tree: EntityTree, put: readonly Wanted[]): void {
  const holders = new Map(tree.nodes.map((node) => [siblingKey(node.parent?.id, node.name), node]));
  const claim = ({ item, node, name }: Change, parent: string | undefined, fix: string): void => {
    const holder = holders.get(siblingKey(parent, name)) ?? node;
    holders.set(siblingKey(parent, name), node);
    if (holder === node) return;
    const pair = `${tree.formatName(node)} and ${tree.formatName(holder)}`;
    throw new ToolError(`${item}: ${pair} would be siblings named ${name}, which a prefab cannot hold. ${fix}`);
  };
  const changes = put.flatMap(({ id, item, name, parent }): Change[] => {
    const node = tree.byId.get(id);
    return node ? [{ item, node, name: name ?? node.name, parent: parent ?? node.parent?.id }] : [];
  });
  const fix = 'Pick another name, or free this one in an earlier call.';

  const renamed = changes.filter(({ node, name }) => !identifies(name, node.name));
  for (const change of renamed) claim(change, change.node.parent?.id, fix);
  for (const { node } of renamed) holders.delete(siblingKey(node.parent?.id, node.name));

  const moved = changes.filter(({ node, parent }) => parent !== node.parent?.id);
  const root = tree.nodes[0]!.id;
  const detached = moved.length > 1 ? moved.filter(({ node }) => node.parent?.id !== root) : [];
  for (const change of detached) {
    holders.delete(siblingKey(change.node.parent?.id, change.name));
    claim(
      change,
      root,
      change.parent === root ? fix : 'Entities that move together pass the root, so move one a call.',
    );
  }
  for (const change of moved) claim(change, change.parent, fix);
}
