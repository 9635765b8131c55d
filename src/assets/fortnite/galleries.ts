// A gallery is a `PID_` asset. Each of its props is a `PPID_` asset, which no exposure list names.
import type { AssetEntry } from '../registry';

export const FIND_PROPS = `list_assets with scope "fortnite" and a query finds the galleries' props.`;
export const BY_HAND = 'Ask the user to drag it in from the Content Browser; spawn_actor can then copy it.';
/** What we print for the class of a `PPID_` asset, and what the registry calls it. */
export const [GALLERY_PROP, GALLERY_PROP_CLASS] = ['GalleryProp', 'FortPlaysetPropItemDefinition'];

const HASH = /_[\da-f]{8}$/;

export const pluginOf = (path: string): string => path.split('/')[1]!;

/** Such a folder can hold tens of thousands of props, which is too many to list while work is unsaved. */
export function isGalleryFolder(folder: string): boolean {
  return /\/(PPIDs|PlaysetProps)$/i.test(folder);
}

/** `/Burd_Comp/…/PPID_Burd_Comp_BP_Hedge_d4d748db` is `BP_Hedge`, which is also its Blueprint's name. */
export function propName(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1).replace(/^PPID_/i, '');
  const prefix = `${pluginOf(path)}_`.toLowerCase();
  return (name.toLowerCase().startsWith(prefix) ? name.slice(prefix.length) : name).replace(HASH, '');
}

/** A prop has a copy for each gallery that holds it. We keep the shortest path, which costs a reader least. */
export function withoutCopies(paths: string[]): string[] {
  const kept = new Map<string, string>();
  for (const path of paths) {
    const name = propName(path).toLowerCase();
    const rival = kept.get(name);
    if (!rival || path.length < rival.length || (path.length === rival.length && path < rival)) kept.set(name, path);
  }
  return [...kept.values()];
}

/** Leaves out the props that are among `listed` as Blueprints. */
export function galleryEntries(paths: string[], listed: AssetEntry[]): AssetEntry[] {
  const blueprints = listed.filter(({ className }) => className === 'Blueprint');
  const taken = new Set(blueprints.map(({ name }) => name.toLowerCase()));
  return paths
    .map((path) => ({ path, name: propName(path), className: GALLERY_PROP }))
    .filter(({ name }) => !taken.has(name.toLowerCase()));
}
