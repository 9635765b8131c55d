import { howToBrowse } from '../../assets/fortnite/browsing';
import { FortniteIndex, inFolder } from '../../assets/fortnite/fortnite-index';
import { canBePlaced, describeItem, isItem } from '../../assets/kinds';
import { rankingOf } from '../../assets/asset-ranking';
import { type AssetEntry, AssetRegistry } from '../../assets/registry';
import { counted, listSome } from '../../base/counted';
import { NO_NAME_HAS } from '../../base/ranking';
import { nearest } from '../../base/nearest';
import { each, ToolError } from '../../base/errors';
import { Editor } from '../../editor/editor';
import { AssetUse } from '../../features/assets/asset-use';
import { type UnusedAsset, UnusedAssets } from '../../features/assets/unused-assets';
import type { Output } from '../../framework/output';
import { Paged } from '../../framework/paged';
import { Param } from '../../framework/param';
import { BEST_FEW, checkQuery } from '../../base/ranking';
import { type Handler, Tool } from '../../framework/tool';
import { Meaning } from '../../utils/meaning/meaning';
import { nativeName, parseName } from '../../utils/names/name-syntax';
import { identifies } from '../../utils/names/identifies';
import { Names } from '../../utils/names/names';

const FEW = 5;

@Tool({
  name: 'list_assets',
  effect: 'read',
  description: "List assets without loading them: the project's, a folder's, or Fortnite's props and items.",
})
export class ListAssetsHandler extends Paged implements Handler {
  @Param.string('The project by default', { optional: true }) directory?: string;
  @Param.string('Such as StaticMesh or Material*', { optional: true }) class?: string;
  @Param.string('Part of the name; * is any text', { optional: true }) name?: string;
  @Param.boolean('By default only inside the project', { optional: true }) recursive?: boolean;
  @Param.string('Plain words: pine tree, rare shotgun', { optional: true }) query?: string;
  @Param.choice(['project', 'fortnite'], 'fortnite: props and items', { optional: true }) scope?: string;
  @Param.boolean('Only what no level or Verse needs', { optional: true }) unused?: boolean;

  constructor(
    private readonly registry: AssetRegistry,
    private readonly fortnite: FortniteIndex,
    private readonly use: AssetUse,
    private readonly unusedAssets: UnusedAssets,
    private readonly names: Names,
    private readonly editor: Editor,
    private readonly meaning: Meaning,
  ) {
    super();
  }

  async handle(out: Output): Promise<void> {
    const [type, name] = [nativeName(parseName(this.class ?? '*', 'class')), parseName(`*${this.name ?? ''}*`, 'name')];
    checkQuery(this.query);
    const fortnite = this.scope === 'fortnite';
    if (fortnite && this.unused) throw new ToolError("unused is for the project's assets. Leave out scope.");
    const { assets, folders } = fortnite
      ? { assets: await this.indexed(out), folders: [] }
      : await this.registry.list(this.directory ?? '', this.recursive);
    const { found: ranked, remarks } =
      this.query === undefined
        ? { found: assets, remarks: [] }
        : await (await rankingOf(assets)).searchNarrowing(this.query, this.meaning);
    let found = fortnite && this.directory ? ranked.filter(inFolder(assets, this.directory, this.recursive)) : ranked;
    if (this.class || this.name)
      found = found.filter((asset) => identifies(type, asset.className) && identifies(name, asset.name));
    const hidden = fortnite && !this.class ? found.filter((asset) => !isUsable(asset)) : [];
    if (hidden.length) found = found.filter(isUsable);
    const fitting = found.length + hidden.length;
    if (this.unused) found = await this.unusedAssets.among(found);
    const caveats = this.unused ? await this.use.caveats() : [];
    if (caveats.length && found.length)
      out.line(`No use of these was found, but that is not certain. ${caveats.join(' ')}`);
    const all = [...found, ...folders.map((path) => ({ path, name: path, className: 'folder' }))];
    const paging = { limit: this.limit ?? (this.query === undefined ? undefined : BEST_FEW), cursor: this.cursor };
    const header = fortnite ? ['path', 'class', 'item'] : ['path', 'class'];
    const slice = (from: number, to: number) => each(all.slice(from, to), (asset) => this.rowOf(asset));
    await out.page(paging, { header, total: all.length, slice });
    const said = [
      ...(all.length || fitting ? remarks : this.whyNone(assets, ranked, remarks)),
      ...(hidden.length ? [hiddenLine(hidden)] : []),
    ];
    if (said.length) out.footer(said.join(' '));
    // A few hits for only some of the words are no more of an answer than none.
    const foundLittle = all.length ? all.length < FEW && remarks.some(tellsOfUnknownWords) : !hidden.length;
    if (fortnite && foundLittle) out.line(howToBrowse(assets));
  }

  private async rowOf(asset: AssetEntry & Partial<UnusedAsset>): Promise<string[]> {
    const users = listSome(await each(asset.users ?? [], (name) => this.names.formatPath(name)));
    const remark = users ? `used only by unused ${users}` : describeItem(asset);
    return [asset.path, asset.className, remark].filter(Boolean);
  }

  private whyNone(assets: AssetEntry[], ranked: AssetEntry[], remarks: string[]): string[] {
    if (!this.query && !this.name && !this.class) return [];
    const where = this.scope === 'fortnite' ? "of Fortnite's" : `in ${this.directory ? 'that folder' : 'the project'}`;
    const said = [`Searched ${counted(assets.length, 'asset')} ${where}.`, ...remarks];
    if (this.query && ranked.length) said.push(`The other filters left out all ${ranked.length} that fit the query.`);
    if (!this.scope && !this.directory) said.push(`For Fortnite's props and items, pass scope "fortnite".`);
    const offered = this.scope === 'fortnite' && !this.class ? ranked.filter(isUsable) : ranked;
    const near = (text: string | undefined, key: 'name' | 'className'): string[] =>
      text ? nearest(text.replaceAll('*', ''), new Set(offered.map((asset) => asset[key]))) : [];
    const names = [...near(this.name, 'name'), ...near(this.class, 'className')];
    return names.length ? [...said, `Nearest: ${names.join(', ')}`] : said;
  }

  private async indexed(out: Output): Promise<AssetEntry[]> {
    const { assets, gaps } = await this.fortnite.all();
    for (const gap of gaps) out.line(gap);
    // Ranking the galleries' props for the first time can take seconds.
    await this.editor.beforeComputing();
    return assets;
  }
}

const tellsOfUnknownWords = (remark: string): boolean => remark.startsWith(NO_NAME_HAS);
const isUsable = (asset: AssetEntry): boolean => canBePlaced(asset) || isItem(asset);

function hiddenLine(hidden: AssetEntry[]): string {
  const classes = [...new Set(hidden.map(({ className }) => className))].slice(0, 3);
  return `Left out ${hidden.length} that cannot be placed; to see them, pass class, such as ${classes.join(', ')}.`;
}
