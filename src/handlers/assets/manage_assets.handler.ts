import { type ListedAsset, type Place, ProjectAssets, REDIRECTOR } from '../../assets/project-assets';
import { counted, listSome } from '../../base/counted';
import { blame, each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { AssetEdits, checkAssetCount } from '../../objects/art/asset-edits';
import { AssetUse, isRoot } from '../../features/assets/asset-use';
import { DeleteGuard } from '../../features/assets/delete-guard';
import { checkNewPlace, verseName } from '../../features/assets/verse-names';
import { CallContext } from '../../framework/context';
import type { Output } from '../../framework/output';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';

const IS_FOLDER = /[/\\]$/;

class Edit {
  @Param.string('') path!: string;
  @Param.string('', { optional: true }) copy_to?: string;
  @Param.string('', { optional: true }) move_to?: string;
  @Param.boolean('', { optional: true }) delete?: boolean;
}

/** `item` is the caller's edit, such as `edits[2]`. A pattern gives several plans. */
type Plan = { asset: ListedAsset; item: string } & (
  { verb: 'copy' | 'move'; to: Place } | { verb: 'delete'; to?: undefined }
);

@Tool({
  name: 'manage_assets',
  effect: 'alone',
  description:
    'Copy, move or delete assets. No undo: a delete keeps a copy, spares what is in use, and clears the undo history.',
})
export class ManageAssetsHandler implements Handler {
  @Param.objects(Edit, '') edits!: Edit[];
  @Param.choice(['stop', 'save'], 'A delete needs all work saved', { optional: true }) unsaved?: string;
  @Param.boolean('Delete even if used', { optional: true }) force?: boolean;

  constructor(
    private readonly context: CallContext,
    private readonly assets: ProjectAssets,
    private readonly use: AssetUse,
    private readonly guard: DeleteGuard,
    private readonly changes: AssetEdits,
  ) {}

  async handle(out: Output): Promise<void> {
    checkAssetCount(this.edits.length);
    const plans = (await each(this.edits, (edit, index) => this.plan(edit, `edits[${index}]`), 'edits')).flat();
    checkAssetCount(plans.length);
    checkClashes(plans);
    const doomed = plans.filter(({ verb }) => verb === 'delete');
    const breaks = doomed.length ? await this.checkDeletes(doomed, plans) : new Map<Plan, string>();
    for (const plan of plans.filter(({ verb }) => verb === 'move'))
      breaks.set(plan, listSome(await this.use.inVerse(plan.asset)));
    const order = [...plans.filter(({ verb }) => verb !== 'delete'), ...(await this.usersFirst(doomed))];
    await this.changes.run(async () => {
      // All first, so that a copy that cannot be kept stops the call before any change.
      const copies = new Map<Plan, string | undefined>();
      for (const plan of doomed) copies.set(plan, await this.changes.keep(plan.asset));
      for (const plan of order) await this.apply(plan, breaks.get(plan), copies.get(plan), out);
      if ([...copies.values()].some(Boolean)) out.footer('To put an asset back, give its copy to import_assets.');
    });
  }

  private async plan(edit: Edit, item: string): Promise<Plan[]> {
    const { path, copy_to, move_to } = edit;
    if ([copy_to, move_to, edit.delete].filter(Boolean).length !== 1)
      throw new ToolError('give exactly one of copy_to, move_to and delete.');
    const assets = await this.assets.matching(path);
    const to = copy_to ?? move_to;
    if (assets.length > 1 && to && !IS_FOLDER.test(to))
      throw new ToolError(
        `${excerpt(path)} fits ${assets.length} assets, so the destination must be a folder that ends in /.`,
      );
    return each(assets, (asset) => this.planOne(asset, edit, item));
  }

  private async planOne(asset: ListedAsset, { copy_to, move_to }: Edit, item: string): Promise<Plan> {
    if (!asset.inProject && !(copy_to && asset.packageName.startsWith('/Engine/')))
      throw new ToolError(`${asset.path} is not the project's own, and UEFN cannot copy or change Fortnite's assets.`);
    if (isRoot(asset))
      throw new ToolError(`${asset.path} is a ${asset.className}. Ask the user to do that in the editor.`);
    const text = copy_to ?? move_to;
    if (!text) return { asset, item, verb: 'delete' };
    const to = await this.assets.place(IS_FOLDER.test(text) ? text + asset.name : text);
    checkNewPlace(to, text);
    const taken = await this.assets.at(to);
    if (taken?.className === REDIRECTOR) {
      const isWayBack = move_to && (await this.assets.dependencies(taken.packageName)).includes(asset.packageName);
      if (!isWayBack) throw new ToolError(`${await this.assets.moved(taken)} Pick another path.`);
    } else if (taken) throw new ToolError(`${taken.path} exists already. Pick another path.`);
    return { asset, item, verb: copy_to ? 'copy' : 'move', to };
  }

  /** Refuses to delete what is in use. With `force`, returns each doomed asset's users, for the reply. */
  private async checkDeletes(doomed: Plan[], all: Plan[]): Promise<Map<Plan, string>> {
    const { notes, ifFailed } = this.context;
    const saved = this.unsaved === 'save' ? await this.guard.saveAll() : 0;
    if (saved) for (const lines of [notes, ifFailed]) lines.add(`Saved ${counted(saved, 'package')} first.`);
    const blind = await this.guard.blindSpot(
      doomed.map(({ asset }) => asset),
      'Pass unsaved "save" to save all first.',
    );
    if (blind && !this.force) throw new ToolError(`Nothing was deleted: ${blind}`);
    if (blind) notes.add(`Not checked in full: ${blind}`);
    // A user that goes too does not count, unless a copy of it stays.
    const leaving = new Set(doomed.map(({ asset }) => asset.packageName));
    for (const { verb, asset } of all) if (verb === 'copy') leaving.delete(asset.packageName);
    const users = await each(doomed, async ({ asset }) => {
      const { packages, ...others } = await this.use.of(asset);
      return this.use.describe({ packages: packages.filter((name) => !leaving.has(name)), ...others });
    });
    const used = doomed.flatMap(({ asset }, index) => (users[index] ? `${asset.path} is used by ${users[index]}` : []));
    if (used.length && !this.force)
      throw new ToolError('Nothing was deleted. Remove these uses first, or pass force to leave them broken.', used);
    return new Map(doomed.map((plan, index) => [plan, users[index]!]));
  }

  /** Puts each asset before those that it uses, so that a call that fails halfway leaves no broken reference. */
  private async usersFirst(doomed: Plan[]): Promise<Plan[]> {
    const users = await each(doomed, async ({ asset }) => (await this.use.of(asset)).packages);
    const [order, seen] = [[] as Plan[], new Set<number>()];
    const visit = (index: number): void => {
      if (index < 0 || seen.has(index)) return;
      seen.add(index);
      for (const user of users[index]!) visit(doomed.findIndex(({ asset }) => asset.packageName === user));
      order.push(doomed[index]!);
    };
    for (const index of doomed.keys()) visit(index);
    return order;
  }

  private async apply(
    { asset, verb, to }: Plan,
    breaks: string | undefined,
    copy: string | undefined,
    out: Output,
  ): Promise<void> {
    if (verb === 'delete') {
      await this.changes.delete(asset, copy);
      out.line(`deleted ${asset.path}; ${copy ? `its copy is ${copy}` : 'no copy was kept'}`);
      if (breaks) out.line(`  this breaks ${breaks}`);
    } else if (verb === 'copy') {
      await this.changes.copy(asset, to);
      out.line(`copied ${asset.path} to ${to.path}`);
    } else {
      const broken = breaks && `breaks Verse at ${breaks}: write ${verseName(to)} there`;
      const redirects = await this.changes.move(asset, to, broken);
      out.line(`moved ${asset.path} to ${to.path}${redirects ? ', leaving a redirector' : ''}`);
      if (broken) out.line(`  this ${broken}`);
    }
  }
}

function checkClashes(plans: Plan[]): void {
  const [gone, filled] = [new Set<string>(), new Set<string>()];
  for (const { asset, item, verb, to } of plans) {
    const clash = (message: string) => blame(item, new ToolError(message));
    if (gone.has(asset.packageName)) throw clash(`an earlier edit moves or deletes ${asset.path}.`);
    if (to && filled.has(to.packageName.toLowerCase())) throw clash(`an earlier edit fills ${to.path}.`);
    if (verb !== 'copy') gone.add(asset.packageName);
    if (to) filled.add(to.packageName.toLowerCase());
  }
}
