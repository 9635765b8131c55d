import { each } from '../../base/errors';
import { remember } from '../../base/maps';
import { Editor } from '../../editor/editor';
import { type Handle, isA, isHandle, type Ref, typeOf } from '../../editor/remote/proxy';
import { EditorError } from '../../editor/remote/queue';
import type { MapValue } from '../../editor/remote/values';
import type { BuildingActor, StaticMesh, UObject } from '../../editor/unreal';
import { unsavedWork } from '../../editor/unsaved';
import { PerCall } from '../../framework/tool';
import { INSTANCE, Parameters } from '../../objects/materials/parameters';
import { LevelIndex } from '../../utils/names/level-index';

/** A package, and an object or an object's path that it refers to. */
type Link = readonly [user: string, used: unknown];

const NODE_REFERENCES = ['texture', 'material_function'];

/**
 * What unsaved actors and assets refer to, which the registry learns only from a save. No call lists an object's
 * references, so this reads the places where art is usually put, and can never prove that an asset is unused.
 */
@PerCall()
export class UnsavedUse {
  constructor(
    private readonly editor: Editor,
    private readonly level: LevelIndex,
    private readonly parameters: Parameters,
  ) {}

  /** For each package, in lower case, the unsaved packages that were seen to use it. */
  async users(): Promise<Map<string, Set<string>>> {
    const { maps, assets } = await unsavedWork(this.editor);
    const found = await Promise.all([this.ofActors(new Set(maps)), ...assets.map((name) => this.ofAsset(name))]);
    const links = found.flat();
    const objects = [...new Set(links.map(([, used]) => used).filter(isHandle))] as Handle<UObject>[];
    const paths = objects.length ? await this.editor.list(objects).column((object) => object.get_path_name()) : [];
    const pathOf = new Map<unknown, string>(objects.map((object, index) => [object, paths[index]!]));
    const users = new Map<string, Set<string>>();
    for (const [user, used] of links) {
      const text = typeof used === 'string' ? used : (pathOf.get(used) ?? '');
      for (const [name] of text.matchAll(/(?<![\w/])\/[^\s.,'"()]+/g))
        remember(users, name.toLowerCase(), () => new Set()).add(user);
    }
    return users;
  }

  /** Their classes, meshes, materials and device options. */
  private async ofActors(unsaved: Set<string>): Promise<Link[]> {
    if (!unsaved.size) return [];
    const { editor, level } = this;
    const packages = await level.packages();
    const positions = [...packages.keys()].filter((position) => unsaved.has(packages[position]!));
    const list = level.list.pick(positions);
    const [actors, classes, meshes] = await Promise.all([
      level.at(positions),
      list.column((actor) => actor.get_class()),
      list.column((actor) => actor.get_components_by_class(editor.unreal.StaticMeshComponent)),
    ]);
    const links = await each(actors, async (actor, index) => {
      const shown = meshes[index]!.flatMap((mesh) => [
        this.read(() => mesh.get_editor_property('static_mesh')),
        this.read(() => mesh.get_editor_property('override_materials')),
      ]);
      const used = await Promise.all([this.optionsOf(actor), ...shown]);
      return [classes[index], ...used.flat()].map((one): Link => [packages[positions[index]!]!, one]);
    });
    return links.flat();
  }

  private async optionsOf(actor: Handle<UObject>): Promise<unknown[]> {
    if (!typeOf(actor).lineage.includes('BuildingActor')) return [];
    const stored = await this.read(() => (actor as Handle<BuildingActor>).get_user_option_values());
    return (stored as MapValue | undefined)?.entries.map(([, value]) => value) ?? [];
  }

  /** An unsaved asset is in memory, so nothing is loaded. */
  private async ofAsset(packageName: string): Promise<Link[]> {
    const path = `${packageName}.${packageName.split('/').at(-1)}`;
    const asset = await this.read(() => this.editor.unreal.find_object(null, path));
    return asset ? (await this.usedBy(asset)).map((used) => [packageName, used]) : [];
  }

  private async usedBy(asset: Handle<UObject>): Promise<unknown[]> {
    const { editor } = this;
    const { lineage } = typeOf(asset);
    if (lineage.includes('StaticMesh'))
      return editor.list((asset as Handle<StaticMesh>).static_materials).column((slot) => slot.material_interface);
    if (lineage.includes(INSTANCE)) {
      const [parent, parameters] = await Promise.all([asset.get_editor_property('parent'), this.parameters.of(asset)]);
      return [parent, ...parameters.map(({ value }) => value)];
    }
    if (!isA(asset, 'Material')) return [];
    const nodes = (await this.read(() => editor.unreal.MaterialEditingLibrary.get_material_expressions(asset))) ?? [];
    const used = await each(nodes, async (node) => {
      const keys = (await editor.properties(typeOf(node))).filter(([key]) => NODE_REFERENCES.includes(key));
      return each(keys, ([key]) => this.read(() => node.get_editor_property(key)));
    });
    return used.flat();
  }

  /** What cannot be read is left to the warning that goes with all unsaved work. */
  private async read<T>(queueUp: () => Ref<T>) {
    const value = await this.editor.attempt(queueUp);
    return value instanceof EditorError ? undefined : value;
  }
}
