// What an asset is good for, told from its entry in the registry.
import { GALLERY_PROP } from './fortnite/galleries';
import type { AssetEntry } from './registry';

const PLACED =
  /^(Blueprint(GeneratedClass)?|StaticMesh|SkeletalMesh|NiagaraSystem|FortPlaysetPropItemDefinition|unknown)$/;
/** The registry hides the class of some listed assets, so their names must tell. */
const NOT_PLACED = /^(PID|WID|AGID|MI?|T|TD)_|_Cue$/;

/** Whether `spawn_actor` makes an actor of it. A whole gallery gives only an empty root. */
export function canBePlaced({ className, name }: AssetEntry): boolean {
  return className === GALLERY_PROP || (PLACED.test(className) && !(className === 'unknown' && NOT_PLACED.test(name)));
}

/** Whether a device can hold it, as a weapon or a consumable. */
export function isItem({ className, name }: AssetEntry): boolean {
  return className === 'unknown' ? /^(WID|AGID)_/.test(name) : /^(?!FortPlayset).*ItemDefinition$/.test(className);
}

/** Such as `Pump Shotgun, Legendary`. Empty if the index knows nothing of the sort. */
export function describeItem({ title, rarity, unlisted }: AssetEntry): string {
  return [title, rarity, unlisted && 'unlisted: may fail validation'].filter(Boolean).join(', ');
}
