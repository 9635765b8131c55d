import { type ListedAsset, type Place, ProjectAssets, REDIRECTOR } from '../../assets/project-assets';
import { AssetRegistry } from '../../assets/registry';
import { andMore, counted, listSome } from '../../base/counted';
import { each } from '../../base/errors';
import { Editor } from '../../editor/editor';
import { listUnsaved, unsavedWork } from '../../editor/unsaved';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { VerseWorkspace } from '../../project/verse-workspace';
import { LevelIndex } from '../../utils/names/level-index';
import { Names } from '../../utils/names/names';
import { AssetFiles } from '../../objects/art/asset-files';
import { PREFAB, Prefabs } from '../../objects/entities/prefabs';
import { EntityUse } from './entity-use';
import { UnsavedUse } from './unsaved-use';
import { VerseMentions } from './verse-mentions';

export interface Users {
  /** Assets, levels and placed actors. */
  packages: string[];
  /** Such as `game.verse:12`. */
  verse: string[];
  /** In the open level: a prefab's instances, or those whose components use the asset. */
  entities?: string[];
}

const MOST_NAMED = 10;
export const EXTERNAL = /\/__External\w+__\//;
/** What a build makes. Verse's own use is read from its source. */
const GENERATED = /\/_Verse(\/|$)|\$/;
/** The project needs these though no package refers to them. */
const ROOTS = /^(World|GameFeatureData)$/;

/** Who uses an asset: saved packages by the registry, unsaved ones and entities by their contents, and Verse by its source. */
@PerCall()
export class AssetUse {
  private mentions?: Promise<VerseMentions>;
  private actors?: Promise<Map<string | null, number>>;
  private unsaved?: Promise<Map<string, Set<string>>>;

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly assets: ProjectAssets,
    private readonly registry: AssetRegistry,
    private readonly files: AssetFiles,
    private readonly verse: VerseWorkspace,
    private readonly level: LevelIndex,
    private readonly names: Names,
    private readonly prefabs: Prefabs,
    private readonly unsavedUse: UnsavedUse,
    private readonly entityUse: EntityUse,
  ) {
    context.whenStale(() => (this.mentions = this.actors = this.unsaved = undefined));
  }

  /** An asset's users, also through the redirectors of earlier moves, since old files and old code still name those. */
  async of(asset: Place & { className?: string }): Promise<Users> {
    const [aliases, packages] = [new Map<string, Place>([[asset.packageName, asset]]), new Set<string>()];
    for (const { packageName } of aliases.values()) {
      const found = (await this.assets.referencers(packageName)).filter((name) => !GENERATED.test(name));
      await each(found, async (name) => {
        const place = await this.assets.place(name);
        if (!place.inProject) return;
        const isRedirector = !EXTERNAL.test(name) && (await this.assets.at(place))?.className === REDIRECTOR;
        if (isRedirector) aliases.set(name, place);
        else if (name !== asset.packageName) packages.add(name);
      });
    }
    const unsaved = await (this.unsaved ??= this.unsavedUse.users());
    for (const name of unsaved.get(asset.packageName.toLowerCase()) ?? [])
      if (name !== asset.packageName) packages.add(name);
    const verse = await each([...aliases.values()], (alias) => this.inVerse(alias));
    const held = await each([...aliases.values()], (alias) => this.entityUse.of(alias));
    for (const name of held.flatMap(({ prefabs }) => prefabs)) if (name !== asset.packageName) packages.add(name);
    const instances = asset.className === PREFAB ? await this.prefabs.placed(asset) : [];
    const entities = [...new Set([...instances, ...held.flatMap((users) => users.entities)])];
    return { packages: [...packages].toSorted(), verse: [...new Set(verse.flat())], entities };
  }

  async inVerse({ inProject }: Place): Promise<string[]> {
    return inProject ? (await (this.mentions ??= this.readVerse())).of(inProject) : [];
  }

  /** The first few of each kind, by the names that tools take. Empty if there are none. */
  async describe({ packages, verse, entities = [] }: Users): Promise<string> {
    const [placed, assets] = [true, false].map((is) => packages.filter((name) => EXTERNAL.test(name) === is));
    const loaded = placed!.length ? await (this.actors ??= this.actorsByPackage()) : undefined;
    const positions = placed!.flatMap((name) => loaded!.get(name) ?? []).toSorted((a, b) => a - b);
    const shown = await each(await this.level.at(positions.slice(0, MOST_NAMED)), (one) => this.names.formatName(one));
    const absent = placed!.length - positions.length;
    return [
      andMore(shown, positions.length),
      listSome(entities),
      absent && `${counted(absent, 'saved actor')} not loaded in this level`,
      listSome(await each(assets!, (name) => this.names.formatPath(name))),
      verse.length && `Verse at ${listSome(verse)}`,
    ]
      .filter(Boolean)
      .join('; ');
  }

  /** Why a use may be missed just now. */
  async caveats(): Promise<string[]> {
    const [work, loading] = await Promise.all([unsavedWork(this.editor), this.registry.registry.is_loading_assets()]);
    const unsaved = listUnsaved(work);
    return [
      ...(unsaved ? [`Unsaved work (${unsaved}) may hold uses that show only after a save.`] : []),
      ...(loading ? ['UEFN is still discovering assets, so some use may be unknown.'] : []),
    ];
  }

  private async actorsByPackage(): Promise<Map<string | null, number>> {
    const packages = await this.level.packages();
    // Reversed, so that a child actor does not stand for the actor whose package it shares.
    return new Map(packages.map((name, position) => [name, position] as const).toReversed());
  }

  private async readVerse(): Promise<VerseMentions> {
    await this.files.content();
    const { assets } = await this.registry.list('');
    const folders = assets.flatMap(({ path }) => (path.startsWith('/') ? [] : path.split('/').slice(0, -1)));
    return new VerseMentions((await this.verse.program()).symbols.sources, folders);
  }
}

/** A level, the project's own data, or what a build makes. */
export function isRoot({ className, packageName }: ListedAsset): boolean {
  return ROOTS.test(className) || GENERATED.test(packageName) || EXTERNAL.test(packageName);
}
