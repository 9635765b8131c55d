import { limits } from '../../editor/connection/connection';
import { Discovery } from '../../editor/connection/discovery';
import { Editor } from '../../editor/editor';
import { counted } from '../../base/counted';
import { ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { remember } from '../../base/maps';
import { suggest } from '../../base/nearest';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { identifies } from '../../utils/names/identifies';
import { LevelIndex } from '../../utils/names/level-index';
import type { AssetEntry } from '../registry';
import { galleryEntries } from './galleries';
import { GalleryReader } from './gallery-reader';
import { IndexStore } from './index-store';
import { isDone, type Progress, IndexBuilder } from './index-builder';

/** No step starts after the editor has been held this long. */
const SLICE_MS = 100;

const sorted = new WeakMap<Progress, AssetEntry[]>();
const folderOf = ({ path }: AssetEntry): string => path.slice(0, path.lastIndexOf('/'));

function entriesOf({ assets, galleryProps = [] }: Progress): AssetEntry[] {
  const listed = Object.values(assets);
  return [...listed, ...galleryEntries(galleryProps, listed)].toSorted((a, b) => (a.path < b.path ? -1 : 1));
}

/** A test for being in a folder, which must hold some of these assets. */
export function inFolder(assets: AssetEntry[], directory: string, recursive = true): (asset: AssetEntry) => boolean {
  const folder = `${directory.replaceAll('\\', '/').replace(/\/$/, '')}/`.toLowerCase();
  const below = ({ path }: AssetEntry): boolean => path.toLowerCase().startsWith(folder);
  if (assets.some(below)) return (asset) => below(asset) && (recursive || !asset.path.includes('/', folder.length));
  const hint = suggest(directory, new Set(assets.map(folderOf)));
  throw new ToolError(`The index has nothing in ${excerpt(directory)}.${hint}`);
}

/** What Epic's exposure lists name, the galleries' props, and items. Once it is built, it costs the editor no turn. */
@PerCall()
export class FortniteIndex {
  constructor(
    private readonly discovery: Discovery,
    private readonly settings: Settings,
    private readonly store: IndexStore,
    private readonly editor: Editor,
    private readonly level: LevelIndex,
    private readonly indexBuilder: IndexBuilder,
    private readonly galleries: GalleryReader,
  ) {}

  /** `assets` is the same list each time, so its ranking is kept. Each of `gaps` is a sentence on what it lacks. */
  async all(): Promise<{ assets: AssetEntry[]; gaps: string[] }> {
    const { engine } = await this.discovery.find();
    let index = await this.listed(engine);
    const gaps = index.unread ? [`${index.unread} of Epic's lists could not be read, so some assets are missing.`] : [];
    if (!index.galleryProps) {
      const reading = await this.galleries.read(engine);
      if ('why' in reading) gaps.push(reading.why);
      else await this.store.save(engine, (index = { ...index, galleryProps: reading.paths }));
      // The user may have had the editor in between, and a batch may go on.
      if (!this.editor.inTransaction) this.level.forget();
    }
    return { assets: remember(sorted, index, () => entriesOf(index)), gaps };
  }

  /** A test of an object path. It goes by what is indexed already, and builds nothing. */
  async unlisted(): Promise<(path: string) => boolean> {
    const kept = await this.store.load((await this.discovery.find()).engine);
    return (path) => kept?.assets[path.split('.')[0]!.toLowerCase()]?.unlisted === true;
  }

  /** What the index has for a package, if it is built already. */
  async known(packageName: string): Promise<AssetEntry | undefined> {
    const kept = await this.store.load((await this.discovery.find()).engine);
    const listed = kept?.assets[packageName.toLowerCase()];
    if (listed) return listed;
    return galleryEntries(kept?.galleryProps?.filter((path) => identifies(packageName, path)) ?? [], [])[0];
  }

  private async listed(engine: string): Promise<Progress> {
    const kept = await this.store.load(engine);
    if (kept && isDone(kept)) return kept;
    if (this.editor.inTransaction) {
      throw new ToolError(
        "Fortnite's assets are not indexed yet, which cannot be done after an edit. Call this first.",
      );
    }
    // A copy, since another call may be going on from the same point.
    const progress = await this.advance(structuredClone(kept));
    await this.store.save(engine, progress);
    if (isDone(progress)) return progress;
    const { lists, paths, folders } = progress;
    throw new ToolError(
      `Still indexing Fortnite's assets, once for this release: ${counted(lists.length, 'list')}, ${counted(paths.length, 'asset')} and ${counted(folders.length, 'folder')} to go. Call again to go on.`,
    );
  }

  /** Goes on for as long as a client will wait, and lets the editor draw between slices. */
  private async advance(from?: Progress): Promise<Progress> {
    const deadline = performance.now() + limits(this.settings).wait_ms;
    await this.indexBuilder.checkReady();
    const progress = from ?? (await this.indexBuilder.begin());
    do {
      await this.editor.nextFrame();
      // The wait for the next frame is no part of the slice.
      await this.indexBuilder.checkReady();
      const end = performance.now() + SLICE_MS;
      do await this.indexBuilder.step(progress);
      while (!isDone(progress) && performance.now() < end);
    } while (!isDone(progress) && performance.now() < deadline);
    await this.editor.nextFrame();
    // The user had the editor in between, and a batch may go on.
    this.level.forget();
    return progress;
  }
}
