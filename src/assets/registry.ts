import { Editor } from '../editor/editor';
import type { RemoteList } from '../editor/remote/list';
import type { Remote } from '../editor/remote/proxy';
import { EditorError } from '../editor/remote/queue';
import type * as U from '../editor/unreal';
import { ToolError } from '../base/errors';
import { excerpt } from '../base/json';
import { suggest } from '../base/nearest';
import { PerCall } from '../framework/tool';
import { FIND_PROPS, isGalleryFolder } from './fortnite/galleries';
import { Mount } from '../utils/names/mount';

export interface AssetEntry {
  /** As `formatName` would print it, without loading the asset. */
  path: string;
  name: string;
  className: string;
  /** What the game calls an item. */
  title?: string;
  rarity?: string;
  /** An item that is on none of the exposure lists. */
  unlisted?: boolean;
}

export interface FolderListing {
  assets: AssetEntry[];
  /** The subfolders that were not searched. */
  folders: string[];
}

/** Outside the project, a walk stops here: over a million of Fortnite's packages are mounted. */
const MOST_FOLDERS = 100;
/** The level's own actors, one package each. */
const INTERNAL_FOLDER = /\/__External\w+__$/;

/** Asks the asset registry about narrow paths, and loads nothing. */
@PerCall()
export class AssetRegistry {
  constructor(
    private readonly editor: Editor,
    private readonly mount: Mount,
  ) {}

  get registry(): Remote<U.AssetRegistry> {
    return this.editor.unreal.AssetRegistryHelpers.get_asset_registry();
  }

  /** Nothing, for a folder of the galleries' props. */
  async inFolder(folder: string): Promise<AssetEntry[]> {
    return (await this.isTooFull(folder)) ? [] : this.query([folder], false);
  }

  /** One package's, at a cost that does not grow with its folder. Undefined if this editor cannot tell. */
  async inPackage(packageName: string): Promise<AssetEntry[] | undefined> {
    const { editor } = this;
    let found!: RemoteList<U.AssetData>;
    const names = await editor.attempt(() => {
      found = editor.list(this.registry.get_assets_by_package_name(packageName));
      return found.map((asset) => asset.asset_name).ref;
    });
    if (names instanceof EditorError) return undefined;
    return names.length ? this.entriesOf(found) : [];
  }

  /** Whether it is a folder of the galleries' props, which is never listed. */
  async isTooFull(folder: string): Promise<boolean> {
    return isGalleryFolder(folder) && !(await this.isOurs(folder));
  }

  async checkListable(folder: string): Promise<void> {
    if (await this.isTooFull(folder)) throw new ToolError(`${folder} is too large to list. ${FIND_PROPS}`);
  }

  private async isOurs(folder: string): Promise<boolean> {
    const root = await this.mount.root();
    // A level outside any project is mounted among Fortnite's own content.
    return root !== '/Game' && `${folder}/`.toLowerCase().startsWith(`${root}/`.toLowerCase());
  }

  /** By default it is recursive inside the project, and not outside. */
  async list(directory: string, recursive?: boolean): Promise<FolderListing> {
    const [folder, root] = await Promise.all([this.mount.absolute(directory), this.mount.root()]);
    await this.checkListable(folder);
    const ours = await this.isOurs(folder);
    const [direct, folders] = await Promise.all([this.inFolder(folder), this.subfolders(folder)]);
    if (!direct.length && !folders.length && folder !== root) throw await this.unknown(directory, folder);
    if (!(recursive ?? ours)) return { assets: direct, folders };
    if (ours) return { assets: [...direct, ...(await this.query(folders, true))], folders: [] };
    const below = await this.walk(folder, folders);
    const searched = below.filter((path) => !isGalleryFolder(path));
    return { assets: [...direct, ...(await this.query(searched, false))], folders: below.filter(isGalleryFolder) };
  }

  private async walk(top: string, folders: string[]): Promise<string[]> {
    const all: string[] = [];
    for (let level = folders; level.length;) {
      all.push(...level.slice(0, MOST_FOLDERS + 1));
      if (all.length > MOST_FOLDERS || top.split('/').length < 3) {
        throw new ToolError(
          `${top} is too wide to search whole. Leave out recursive to see its folders, and pick one.`,
        );
      }
      level = (await Promise.all(level.map((folder) => this.subfolders(folder)))).flat();
    }
    return all;
  }

  async subfolders(folder: string): Promise<string[]> {
    return (await this.registry.get_sub_paths(folder, false)).filter((path) => !INTERNAL_FOLDER.test(path)).toSorted();
  }

  private async query(folders: string[], recursive: boolean): Promise<AssetEntry[]> {
    // An empty filter is not a narrow one.
    if (!folders.length) return [];
    return this.entriesOf(this.editor.list(this.registry.get_assets_by_paths(folders, recursive)));
  }

  private async entriesOf(found: RemoteList<U.AssetData>): Promise<AssetEntry[]> {
    const [packages, names, classes] = await Promise.all([
      found.column((asset) => asset.package_name),
      found.column((asset) => asset.asset_name),
      found.column((asset) => asset.asset_class_path.asset_name),
    ]);
    const entries = names.map(async ({ text: name }, index) => ({
      path: await this.mount.shortest(`${packages[index]!.text}.${name}`),
      name,
      className: classes[index]!.text,
    }));
    return (await Promise.all(entries))
      .filter(({ path }) => !/[:$]/.test(path))
      .toSorted((a, b) => (a.path < b.path ? -1 : 1));
  }

  private async unknown(directory: string, folder: string): Promise<ToolError> {
    const siblings = await this.subfolders(folder.slice(0, folder.lastIndexOf('/')) || '/');
    return new ToolError(`There is no folder ${excerpt(directory)} with assets.${suggest(folder, siblings)}`);
  }
}
