import { canBePlaced } from '../kinds';
import type { AssetEntry } from '../registry';

const MOST_FOLDERS = 4;

/** Most of Fortnite is in `/Game`, so there a folder is two steps down. Elsewhere it is the plugin. */
const topFolder = ({ path }: AssetEntry): string => /^\/Game(\/[^/]+(?=\/)){0,2}|^\/[^/]+/.exec(path)![0];

/** A way forward for a search that found little: the filter for items, and the folders with the most props. */
export function howToBrowse(assets: AssetEntry[]): string {
  const counts = new Map<string, number>();
  // Devices have a catalogue of their own.
  const props = assets.filter((asset) => canBePlaced(asset) && !asset.name.startsWith('Device_'));
  for (const folder of props.map(topFolder)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  const fullest = [...counts].toSorted((a, b) => b[1] - a[1]).slice(0, MOST_FOLDERS);
  const folders = fullest.map(([folder]) => folder).join(', ');
  return `To browse, pass only scope and class "*ItemDefinition" for items${folders && `, or a directory of props, such as ${folders}`}.`;
}
