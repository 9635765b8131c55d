import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { type ListedAsset, type Place, ProjectAssets, REDIRECTOR } from '../../assets/project-assets';
import { AssetRegistry } from '../../assets/registry';
import { ToolError } from '../../base/errors';
import { sameText } from '../../base/folders';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { AssetFiles, originOf } from '../../objects/art/asset-files';
import { type Usage, usageByName } from '../../objects/art/texture-usage';
import { AssetUse } from '../assets/asset-use';
import { DeleteGuard } from '../assets/delete-guard';
import { asVerseName, checkNewPlace } from '../assets/verse-names';
import type { Kind } from './formats';
import type { MeshChoices } from './obj-text';
import type { SourceFile } from './source-file';

export const KINDS: Record<Kind, { className: string; folder: string; prefix: string }> = {
  texture: { className: 'Texture2D', folder: 'Textures', prefix: 'T_' },
  mesh: { className: 'StaticMesh', folder: 'Meshes', prefix: 'SM_' },
  sound: { className: 'SoundWave', folder: 'Sounds', prefix: 'S_' },
};

export interface Wish extends MeshChoices {
  path?: string;
  replace?: boolean;
  usage?: Usage;
}

export interface ImportPlan extends MeshChoices {
  file: string;
  /** Absent for a copy that we kept, which is put back as it is. */
  source?: SourceFile;
  place: Place;
  usage?: Usage;
  /** The usage was chosen by the file's name. */
  guessed?: boolean;
  replaces?: ListedAsset;
  /** The old asset is deleted first, since importing over a mesh can open a dialog. */
  deletesFirst?: boolean;
}

/** Decides where each file goes. It changes nothing. */
@PerCall()
export class ImportPlanner {
  constructor(
    private readonly context: CallContext,
    private readonly assets: ProjectAssets,
    private readonly registry: AssetRegistry,
    private readonly files: AssetFiles,
    private readonly use: AssetUse,
    private readonly guard: DeleteGuard,
  ) {}

  async forSource(source: SourceFile, { path, replace, usage, scale, y_up }: Wish): Promise<ImportPlan> {
    const { file, format } = source;
    const { className, folder, prefix } = KINDS[format.kind];
    const name = asVerseName(basename(file, extname(file)), prefix);
    const text = await this.within(path ?? `${folder}/`, name);
    if (!name && text.endsWith('/'))
      throw new ToolError(
        `${basename(file)} gives no name that Verse can use. Give it a path, such as ${folder}/Logo.`,
      );
    const place = await this.assets.place(text);
    const old = await this.assets.at(place);
    if (!old?.inProject) checkNewPlace(place, text);
    const chosen = { file, source, usage, scale, y_up };
    // A texture that is replaced keeps its settings, which its materials depend on.
    const guess = old || usage || format.kind !== 'texture' ? undefined : usageByName(basename(file, extname(file)));
    if (!old) return { ...chosen, place, usage: usage ?? guess, guessed: guess !== undefined };
    if (old.className === REDIRECTOR) throw new ToolError(`${await this.assets.moved(old)} Pick another path.`);
    if (old.className !== className)
      throw new ToolError(`${old.path} is a ${old.className}, which a ${format.kind} cannot replace.`);
    if (!replace) throw new ToolError(`${old.path} exists already. Pass replace, or another path.`);
    return {
      ...chosen,
      place: old,
      replaces: old,
      deletesFirst: format.kind === 'mesh' && (await this.mayDelete(old)),
    };
  }

  async forKeptCopy(file: string, { path }: Wish): Promise<ImportPlan> {
    const origin = await this.assets.place(originOf(file)!);
    const place = path ? await this.assets.place(await this.within(path, origin.name)) : origin;
    if (path || !place.inProject || place.inProject.includes('..')) checkNewPlace(place, path ?? place.path);
    // The file holds the asset's name, but not its folder.
    if (!sameText(place.name, origin.name))
      throw new ToolError(`a copy keeps its name, ${origin.name}. Put it back, then move it.`);
    if ((await this.assets.at(place)) || existsSync(await this.files.fileOf(place)))
      throw new ToolError(`${place.path} exists. Delete it first, or put the copy into another folder with path.`);
    return { file, place };
  }

  /** A path that ends in a slash, or that names a folder, gets the name. */
  private async within(path: string, name: string): Promise<string> {
    if (/[/\\]$/.test(path)) return `${path.slice(0, -1)}/${name}`;
    const place = await this.assets.place(path);
    if (!place.inProject || (await this.assets.at(place))) return path;
    const isFolder = (await this.registry.subfolders(place.folder)).some((folder) =>
      sameText(folder, place.packageName),
    );
    return isFolder ? `${path}/${name}` : path;
  }

  /** Whether a mesh can be deleted before its replacement comes. Verse is no obstacle: it names the path, which is filled again. */
  private async mayDelete(mesh: ListedAsset): Promise<boolean> {
    const users = await this.use.describe({ ...(await this.use.of(mesh)), verse: [] });
    const obstacle = users ? `It is used by ${users}.` : await this.guard.blindSpot([mesh], 'Save first.');
    if (!obstacle || this.context.force) return !obstacle;
    throw new ToolError(
      `importing over ${mesh.path} can open a dialog that blocks the editor, and it cannot be deleted first. ${obstacle}`,
      ['Use another path, or pass force if the user is there to answer a dialog.'],
    );
  }
}
