import { andMore } from '../../base/counted';
import { each } from '../../base/errors';
import { pushTo } from '../../base/maps';
import type { Names } from '../../utils/names/names';
import type { Target } from '../../utils/target';
import type { Copy } from './spawner';

const NAMES_SHOWN = 6;
const GROUPS_SHOWN = 12;

/** Such as `Floor, Wall_1 … Wall_12 (12)`. `owners` has the copy that each of `made` belongs to. */
export async function summarise(names: Names, owners: Copy[], made: Target[]): Promise<string> {
  if (made.length <= NAMES_SHOWN) return names.formatSome(made, NAMES_SHOWN);
  // Among many items, those of one asset whose labels differ only in digits count as one.
  const isMany = new Set(owners.map(({ item }) => item)).size > GROUPS_SHOWN;
  const keyOf = ({ item, spawn, label = '' }: Copy) =>
    isMany ? `${spawn.asset} ${label.replaceAll(/\d/g, '')}` : item;
  const groups = new Map<string, Target[]>();
  for (const [i, owner] of owners.entries()) pushTo(groups, keyOf(owner), made[i]!);
  const shown = [...groups.values()].slice(0, GROUPS_SHOWN);
  const parts = await each(shown, async (group) => {
    if (group.length <= 2) return names.formatSome(group);
    const ends = await each([group[0]!, group.at(-1)!], (one) => names.formatName(one));
    return ends.join(' … ') + (groups.size > 1 ? ` (${group.length})` : '');
  });
  return andMore(parts, parts.length + made.length - shown.flat().length);
}
