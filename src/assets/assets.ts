import { Editor } from '../editor/editor';
import { EditorError } from '../editor/remote/queue';
import { type Handle, isA } from '../editor/remote/proxy';
import type { UObject } from '../editor/unreal';
import { CallContext } from '../framework/context';
import { ToolError } from '../base/errors';
import { sameText } from '../base/folders';
import { excerpt } from '../base/json';
import { remember } from '../base/maps';
import { suggest } from '../base/nearest';
import { PerCall } from '../framework/tool';
import { LevelIndex } from '../utils/names/level-index';
import { Mount } from '../utils/names/mount';
import { parseName, withinNameLimit } from '../utils/names/name-syntax';
import { Names } from '../utils/names/names';
import { identifies } from '../utils/names/identifies';
import { FIND_PROPS, isGalleryFolder } from './fortnite/galleries';
import { canBePlaced } from './kinds';
import { type AssetEntry, AssetRegistry } from './registry';

export interface Placeable {
  object: Handle<UObject>;
  isClass: boolean;
}

export class UnknownAsset extends ToolError {}

/** Loads assets and classes by path, one at a time: loading in bulk can crash the editor. */
@PerCall()
export class Assets {
  private readonly placeables = new Map<string, Promise<Placeable>>();
  /** Paths whose load raised an error, which does not show that they are absent. */
  private readonly raised = new Set<string>();

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly mount: Mount,
    private readonly registry: AssetRegistry,
    private readonly level: LevelIndex,
    private readonly names: Names,
  ) {
    context.whenStale(() => this.placeables.clear());
  }

  /** If there is no such asset, the error suggests others that pass `fits`. */
  async load(text: string, fits: (asset: AssetEntry) => boolean = () => true): Promise<Handle<UObject>> {
    const path = await this.objectPath(text);
    // A cooked Blueprint ships only its class.
    const found = (await this.tryLoad(path)) ?? (await this.tryLoad(`${path}_C`));
    if (found) return found;
    throw await this.unknown(text, path, fits);
  }

  /** What `spawn_actor` places for a path, or for the short name of a class. */
  placeable(text: string): Promise<Placeable> {
    return remember(this.placeables, text, () => this.findPlaceable(text));
  }

  private async findPlaceable(text: string): Promise<Placeable> {
    const { text: name } = parseName(text, 'class');
    let object = (/[/\\]/.test(name) ? undefined : await this.classNamed(name)) ?? (await this.load(name, canBePlaced));
    if (isA(object, 'Blueprint')) object = await this.load(`${await object.get_path_name()}_C`);
    const { MathLibrary, Actor } = this.editor.unreal;
    const isClass = isA(object, 'Class');
    if (isClass && !(await MathLibrary.class_is_child_of(object, Actor))) {
      throw new ToolError(`${excerpt(text)} is not an actor class, so it cannot be placed.`);
    }
    return { object, isClass };
  }

  private async classNamed(name: string): Promise<Handle<UObject> | undefined> {
    const placed = [...(await this.level.classes()).keys()];
    const names = await Promise.all(placed.map((type) => this.names.className(type)));
    const matches = placed.filter((_, index) => identifies(name, names[index]!));
    if (matches.length < 2) return matches[0] ?? this.tryLoad(`/Script/Engine.${name}`);
    throw new ToolError(`${excerpt(name)} is ambiguous. Use one of: ${await this.names.formatSome(matches)}`);
  }

  private async objectPath(text: string): Promise<string> {
    const path = await this.mount.absolute(text.replace(/\.uasset$/i, ''));
    const name = path.slice(path.lastIndexOf('/') + 1);
    return name.includes('.') ? path : `${path}.${name}`;
  }

  private async tryLoad(path: string): Promise<Handle<UObject> | undefined> {
    const { unreal } = this.editor;
    withinNameLimit(path);
    const isClass = path.endsWith('_C') || path.startsWith('/Script/');
    const found = await this.editor.attempt(() => (isClass ? unreal.load_class : unreal.load_object)(null, path));
    if (!(found instanceof EditorError)) return found ?? undefined;
    this.raised.add(path);
    return undefined;
  }

  private async unknown(text: string, path: string, fits: (asset: AssetEntry) => boolean): Promise<ToolError> {
    const slash = path.lastIndexOf('/');
    if (isGalleryFolder(path.slice(0, slash)))
      return new UnknownAsset(`UEFN could not load ${excerpt(text)}. ${FIND_PROPS}`);
    const siblings = slash > 0 ? await this.registry.inFolder(path.slice(0, slash)) : [];
    const paths = new Map(siblings.filter(fits).map((asset) => [asset.name, asset.path]));
    const wanted = path.slice(slash + 1).split('.')[0]!;
    if (this.raised.has(path)) {
      const listed = siblings.some(({ name }) => sameText(name, wanted));
      if (listed) return new ToolError(`${excerpt(text)} exists, but UEFN could not load it.`);
      return new UnknownAsset(`UEFN could not load ${excerpt(text)}. list_assets shows what there is.`);
    }
    const hint = suggest(wanted, paths.keys(), (name) => paths.get(name)!);
    return new UnknownAsset(`there is no asset ${excerpt(text)}.${hint || ' list_assets shows what there is.'}`);
  }
}
