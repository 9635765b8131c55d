// A level as a playtest takes it. It is plain data, which the server sends to the thread.
import type { Design } from '../ui/design';

export const MADE_UP = 'a made-up level';
/** It follows the name of a level to which stand-ins were added. */
export const PARTLY_MADE_UP = ', with made-up parts';

export type Triple = [x: number, y: number, z: number];

/** In Unreal's axes, centimetres and degrees. */
export interface LevelTransform {
  location?: Triple;
  rotation?: { pitch: number; yaw: number; roll: number };
  scale?: Triple;
}

/**
 * The value of an `@editable` field, read by the field's type: an enumerator or an asset by its name, a list as an array, a
 * struct or an object of the project's as a record of its fields, and a reference as the `id` of an object. Null is an
 * empty option or an unset reference. A field that is left out keeps its default. A vector may be an array, and
 * a record's `class` names a subclass.
 */
export type LevelValue = null | boolean | number | string | LevelValue[] | { [field: string]: LevelValue };

/** When its owner raises `event`, `function` is called on `target`. Both have their names in Verse. */
export interface EventBinding {
  event: string;
  /** An object's `id`. */
  target: string;
  function: string;
}

/** A device or a prop. */
export interface LevelObject {
  /** What references and bindings call it. The default is its label. */
  id?: string;
  label: string;
  /**
   * The Verse class: its path, a name that only one class has, or the editor's name, such as `Shop-till` or
   * `Device_Button_V2_C`. Without one, it is a prop.
   */
  class?: string;
  transform?: LevelTransform;
  /** Verse tag classes, named as `class` is. */
  tags?: string[];
  /** The options of one of Epic's devices, by the editor's names. */
  options?: Record<string, LevelValue>;
  /** The names of the items that a device holds, if they are known. */
  items?: string[];
  /** The `@editable` values of a Verse device. */
  fields?: Record<string, LevelValue>;
  bindings?: EventBinding[];
}

export interface LevelEntity {
  /** What a field of the type `entity` calls it. */
  id?: string;
  label: string;
  /** Its prefab's class. */
  class?: string;
  /** From its parent. */
  transform?: LevelTransform;
  /** In place of `transform`. */
  worldTransform?: LevelTransform;
  tags?: string[];
  components?: { class: string; fields?: LevelObject['fields'] }[];
  children?: LevelEntity[];
}

/** From Island Settings. */
export interface LevelSettings extends TeamRules {
  maxPlayers?: number;
  teams?: number;
  hasFriendlyFire?: boolean;
  rounds?: number;
  roundMinutes?: number;
  lastStandingEnds?: boolean;
  /** The game ends early once a team has won too many rounds to be beaten. */
  endsOnMatchPoint?: boolean;
  /** One who joins during a round does not spawn in it. */
  lateJoinersWait?: boolean;
}

/** The settings that a Team Settings device can override. */
export interface TeamRules {
  /** The first spawn counts. */
  spawnLimit?: number;
  /** Where a player with no spawn left goes. */
  afterLastSpawn?: number | 'Spectating';
  eliminationsToEnd?: number;
  respawnSeconds?: number;
  maxHealth?: number;
  maxShield?: number;
  /** Of the maximum, at a spawn. */
  healthPercent?: number;
  shieldPercent?: number;
}

export interface Level {
  /** For the reply, such as `the editor's level`. */
  name: string;
  objects: LevelObject[];
  /** Without these, the entities are made up. */
  entities?: LevelEntity[];
  settings?: LevelSettings;
  /** The widget blueprints. `problem` says why one could not be read. Only the editor's level has them. */
  widgets?: { designs: Design[]; problem?: string };
  /** What it may lack, for the reply. */
  notes?: string[];
  /** It lists every option and field that could be read, changed or not. So a field that it lacks is unknown. */
  isCaptured?: boolean;
  /** It is still being built, so a Verse device that is not placed yet may be made up. */
  isDraft?: boolean;
  /** See `UNREAD`. */
  isUnread?: boolean;
}

/** Stands for a level that is costly to read. A run stops when it first needs it, and its verdict says so. */
export const UNREAD: Level = { name: 'a level that was not read', objects: [], isUnread: true };
