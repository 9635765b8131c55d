import { each, ToolError } from '../base/errors';
import { sameText } from '../base/folders';
import { excerpt } from '../base/json';
import { remember } from '../base/maps';
import { suggest } from '../base/nearest';
import { Editor } from '../editor/editor';
import { CallContext } from '../framework/context';
import { PerCall } from '../framework/tool';
import { identifies } from '../utils/names/identifies';
import { Mount } from '../utils/names/mount';
import { parseName } from '../utils/names/name-syntax';
import { FortniteIndex } from './fortnite/fortnite-index';
import { FIND_PROPS, GALLERY_PROP, GALLERY_PROP_CLASS } from './fortnite/galleries';
import { type AssetEntry, AssetRegistry } from './registry';

export const REDIRECTOR = 'ObjectRedirector';

/** Where an asset is, or will be. */
export interface Place {
  /** As it is printed. */
  path: string;
  /** Such as `/Island/Art/Logo`. */
  packageName: string;
  /** Such as `/Island/Art`. */
  folder: string;
  name: string;
  /** The folders below Content and the name, as in `['Art', 'Logo']`. Absent outside the project. */
  inProject?: string[];
}

export interface ListedAsset extends Place {
  className: string;
}

/** Assets by their paths, and the references between saved packages. It asks the registry, and loads nothing. */
@PerCall()
export class ProjectAssets {
  private readonly folders = new Map<string, Promise<Map<string, AssetEntry>>>();
  /** While assets change, a folder's listing would serve one question, so each asks for its own package. */
  private changing = false;

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly mount: Mount,
    private readonly registry: AssetRegistry,
    private readonly fortnite: FortniteIndex,
  ) {
    context.whenStale(() => {
      this.folders.clear();
      this.changing = false;
    });
  }

  /** After an asset was made, moved or deleted. */
  forget(): void {
    this.folders.clear();
    this.changing = true;
  }

  async place(text: string): Promise<Place> {
    const [absolute, root] = await Promise.all([this.mount.absolute(parseName(text, 'asset').text), this.mount.root()]);
    const [, mount, ...steps] = absolute.replace(/\.uasset$|(?<=\/([^/.]+))\.\1(_C)?$/i, '').split('/');
    // A level outside any project is mounted among Fortnite's own content.
    const isOurs = root !== '/Game' && sameText(`/${mount}`, root);
    const [top, name] = [isOurs ? root : `/${mount}`, steps.at(-1) ?? ''];
    const packageName = [top, ...steps].join('/');
    const folder = [top, ...steps.slice(0, -1)].join('/');
    return {
      path: await this.mount.shortest(packageName),
      packageName,
      folder,
      name,
      inProject: isOurs ? steps : undefined,
    };
  }

  /** What is at a place, spelt as the registry spells it. It may be a redirector. */
  async at({ folder, name, packageName }: Place): Promise<ListedAsset | undefined> {
    const alone = this.changing || (await this.registry.isTooFull(folder));
    const own = alone ? await this.registry.inPackage(packageName) : undefined;
    const siblings = own ? undefined : await this.inFolder(folder);
    const entries = own ?? [name, `${name}_C`].flatMap((key) => siblings!.get(key.toLowerCase()) ?? []);
    // A cooked Blueprint is there only as its class, `Rock.Rock_C`, which is not the asset `Rock_C`.
    const entry =
      entries.find((one) => identifies(name, one.name)) ??
      entries.find(({ path }) => identifies(`${name}.${name}_C`, path.slice(path.lastIndexOf('/') + 1)));
    return entry && this.listed(entry);
  }

  async listed({ path, className }: AssetEntry): Promise<ListedAsset> {
    const place = await this.place(path.replace(/\.[^/]*$/, ''));
    return { ...place, className: className === GALLERY_PROP_CLASS ? GALLERY_PROP : className };
  }

  /** Refuses a redirector, since the editor would act on the asset that it points to. */
  async existing(text: string): Promise<ListedAsset> {
    const place = await this.place(text);
    const asset = await this.at(place);
    if (asset?.className === REDIRECTOR) throw new ToolError(await this.moved(asset));
    if (asset) return asset;
    // The registry can hide content that is on Epic's lists.
    const indexed = place.inProject ? undefined : await this.fortnite.known(place.packageName);
    if (indexed) return this.listed(indexed);
    if (await this.registry.isTooFull(place.folder))
      throw new ToolError(`no gallery prop was found at ${excerpt(text)}. ${FIND_PROPS}`);
    const siblings = new Map([...(await this.inFolder(place.folder)).values()].map(({ name, path }) => [name, path]));
    const hint = suggest(place.name, siblings.keys(), (name) => siblings.get(name)!);
    throw new ToolError(`there is no asset ${excerpt(text)}.${hint || ' list_assets shows what there is.'}`);
  }

  /** `existing`, or all that a pattern such as `Art/Rock_*` fits in one folder. */
  async matching(text: string): Promise<ListedAsset[]> {
    if (!parseName(text, 'asset').pattern) return [await this.existing(text)];
    const { folder, name } = await this.place(text);
    if (folder.includes('*'))
      throw new ToolError(
        `${excerpt(text)}: * stands for part of an asset's name, not of its folder. list_assets searches all folders.`,
      );
    await this.registry.checkListable(folder);
    const pattern = { text: name, pattern: name.split('*') };
    const entries = [...(await this.inFolder(folder)).values()];
    const found = entries.filter((entry) => entry.className !== REDIRECTOR && identifies(pattern, entry.name));
    if (found.length) return each(found, (entry) => this.listed(entry));
    throw new ToolError(`no asset fits ${excerpt(text)}, which looks in one folder. list_assets shows what there is.`);
  }

  async moved({ path, packageName }: Place): Promise<string> {
    const [target] = await this.dependencies(packageName);
    return `${path} is a redirector: the asset was moved${target ? ` to ${await this.mount.shortest(target)}` : ''}.`;
  }

  /** The saved packages that refer to one. */
  referencers(packageName: string): Promise<string[]> {
    return this.linked('get_referencers', packageName);
  }

  /** The packages that one referred to when it was last saved. */
  dependencies(packageName: string): Promise<string[]> {
    return this.linked('get_dependencies', packageName);
  }

  private async linked(member: 'get_referencers' | 'get_dependencies', packageName: string): Promise<string[]> {
    // The options start all false, and then nothing is found.
    const options = this.editor.unreal.AssetRegistryDependencyOptions({
      include_soft_package_references: true,
      include_hard_package_references: true,
    });
    const names = (await this.registry.registry[member](packageName, options)) ?? [];
    return names.map(({ text }) => text).filter((name) => name !== packageName && !name.startsWith('/Script/'));
  }

  private inFolder(folder: string): Promise<Map<string, AssetEntry>> {
    return remember(this.folders, folder.toLowerCase(), async () => {
      const entries = await this.registry.inFolder(folder);
      return new Map(entries.map((entry) => [entry.name.toLowerCase(), entry]));
    });
  }
}
