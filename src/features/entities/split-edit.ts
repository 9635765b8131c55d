import { splitPrefab } from '../../objects/entities/prefabs';
import type { EntityEdit } from './entity-draft';

/** Takes the prefab's path off each name in an edit. An edit of the level gives `[undefined]` as its prefabs. */
export function splitEdit(given: EntityEdit): { edit: EntityEdit; prefabs: (string | undefined)[] } {
  const [edit, prefabs] = [{ ...given }, [] as string[]];
  for (const key of ['create', 'entity', 'parent'] as const) {
    const [prefab, name] = splitPrefab(given[key] ?? '');
    if (prefab === undefined) continue;
    edit[key] = name;
    prefabs.push(prefab);
  }
  // `entity:Crate` is in the level, even if its new parent is in a prefab.
  const isInLevel = !prefabs.length || (given.entity !== undefined && edit.entity === given.entity);
  return { edit, prefabs: isInLevel ? [...prefabs, undefined] : prefabs };
}
