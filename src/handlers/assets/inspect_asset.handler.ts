import { GALLERY_PROP } from '../../assets/fortnite/galleries';
import { type ListedAsset, ProjectAssets } from '../../assets/project-assets';
import { listSome } from '../../base/counted';
import { each } from '../../base/errors';
import { AssetSheets } from '../../features/assets/asset-sheet';
import { AssetUse } from '../../features/assets/asset-use';
import { verseName } from '../../features/assets/verse-names';
import type { Entry, Output, Row } from '../../framework/output';
import { Paged } from '../../framework/paged';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { printBreach } from '../../objects/art/rules';
import { Names } from '../../utils/names/names';

@Tool({
  name: 'inspect_asset',
  effect: 'read',
  description: "An asset's size, settings or parameters, its uses and its users.",
})
export class InspectAssetHandler extends Paged implements Handler {
  @Param.strings('') paths!: string[];

  constructor(
    private readonly assets: ProjectAssets,
    private readonly sheets: AssetSheets,
    private readonly use: AssetUse,
    private readonly names: Names,
  ) {
    super();
  }

  async handle(out: Output): Promise<void> {
    const assets = (await each(this.paths, (path) => this.assets.matching(path), 'paths')).flat();
    const caveats = await this.use.caveats();
    const ifUnused = caveats.length ? 'not known yet; no use was found' : 'nothing';
    const slice = (from: number, to: number) => each(assets.slice(from, to), (asset) => this.entry(asset, ifUnused));
    // Small slices, since loading assets in bulk can crash the editor.
    await out.page(this, { total: assets.length, firstSlice: 8, slice });
    if (caveats.length) out.footer(caveats.join(' '));
  }

  private async entry(asset: ListedAsset, ifUnused: string): Promise<Entry> {
    const [{ size, rows, breaches, note }, uses, users] = await Promise.all([
      this.sheets.of(asset),
      this.assets.dependencies(asset.packageName).then((names) => each(names, (name) => this.names.formatPath(name))),
      this.use.of(asset).then((found) => this.use.describe(found)),
    ]);
    const details = [
      ['size', size],
      ['verse', verseName(asset)],
      ...rows,
      ...(asset.inProject ? breaches : []).map((breach) => ['problem', printBreach(breach)]),
      ['note', asset.inProject && note],
      ['uses', listSome(uses)],
      // Actors refer to a gallery prop's Blueprint, never to the prop. The row `in the level` counts those.
      ['used by', users || (asset.className === GALLERY_PROP ? '' : ifUnused)],
    ];
    return {
      rows: [[asset.path, asset.className], ...details.filter(([, value]) => value).map((row) => ['', ...row] as Row)],
    };
  }
}
