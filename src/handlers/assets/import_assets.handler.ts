import { basename } from 'node:path';
import { listSome } from '../../base/counted';
import { blame, each, ToolError } from '../../base/errors';
import { pushTo } from '../../base/maps';
import { Editor } from '../../editor/editor';
import { AssetEdits, checkAssetCount } from '../../objects/art/asset-edits';
import { printSettings } from '../../objects/art/asset-settings';
import { printBreach } from '../../objects/art/rules';
import { type Usage, USAGES } from '../../objects/art/texture-usage';
import { AssetSheets } from '../../features/assets/asset-sheet';
import { verseName } from '../../features/assets/verse-names';
import { type ImportPlan, ImportPlanner } from '../../features/import/import-plan';
import { Importer } from '../../features/import/importer';
import { checkRequests, type Request } from '../../features/import/requests';
import { adviceIfTiny } from '../../features/import/size-advice';
import type { Output } from '../../framework/output';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { Projects } from '../../project/projects';

class Import {
  @Param.string('') file!: string;
  @Param.string('Art/Logo or Art/', { optional: true }) path?: string;
  @Param.boolean('', { optional: true }) replace?: boolean;
  @Param.choice([...USAGES], '', { optional: true }) usage?: Usage;
  @Param.number('100 if in metres', { min: 0.001, optional: true }) scale?: number;
  @Param.boolean('Stands up an OBJ from Blender', { optional: true }) y_up?: boolean;
}

@Tool({
  name: 'import_assets',
  effect: 'alone',
  description: 'Import mesh, texture and sound files or folders, ready to publish.',
})
export class ImportAssetsHandler implements Handler {
  @Param.objects(Import, '') files!: Import[];
  @Param.boolean('Replace a mesh in use', { optional: true }) force?: boolean;

  constructor(
    private readonly editor: Editor,
    private readonly projects: Projects,
    private readonly planner: ImportPlanner,
    private readonly importer: Importer,
    private readonly changes: AssetEdits,
    private readonly sheets: AssetSheets,
  ) {}

  async handle(out: Output): Promise<void> {
    checkAssetCount(this.files.length);
    await this.editor.letGo();
    const { requests, remarks } = await checkRequests(this.files, (await this.projects.current()).dir);
    const plans = await this.plan(requests);
    await this.changes.run(async () => {
      const [rows, guessed]: [string[][], string[]] = [[], []];
      const pathsByNote = new Map<string, string[]>();
      for (const plan of plans) {
        const copy = plan.replaces && (await this.changes.keep(plan.replaces));
        const { asset, set = {} } = await this.importer.run(plan, copy);
        const { size = '', breaches, note } = await this.sheets.of(asset, adviceIfTiny(plan));
        const settings = printSettings(plan.usage ? { usage: plan.usage, ...set } : set);
        rows.push([asset.path, verseName(asset) ?? '', size, ...(settings ? [settings] : [])]);
        remarks.push(...breaches.map((breach) => `${asset.path}: ${printBreach(breach)}`));
        if (note) pushTo(pathsByNote, note, asset.path);
        if (plan.guessed) guessed.push(asset.path);
        if (copy) remarks.push(`The earlier ${asset.path} is kept in ${copy}`);
        if (plan.source?.misnamed)
          remarks.push(
            `${basename(plan.file)} is really a .${plan.source.format.extensions[0]} file, and was imported as one.`,
          );
      }
      out.row('path', 'verse', 'size', ...(rows.some((row) => row.length > 3) ? ['set'] : []));
      for (const row of rows) out.row(...row);
      if (guessed.length)
        out.line(
          `The usage of ${listSome(guessed)} went by the file's name. To change one, set ${guessed[0]},setting:usage.`,
        );
      for (const remark of remarks) out.line(remark);
      for (const [note, paths] of pathsByNote) out.line(`${listSome(paths)}: ${note}.`);
      out.footer('Verse sees them after build_verse, if the project has a Verse file.');
    });
  }

  private async plan(requests: Request[]): Promise<ImportPlan[]> {
    const plans = await each(
      requests,
      ({ file, source, wish }) =>
        source ? this.planner.forSource(source, wish) : this.planner.forKeptCopy(file, wish),
      ({ item }) => item,
    );
    const names = plans.map(({ place }) => place.packageName.toLowerCase());
    const twin = names.findIndex((name, index) => names.indexOf(name) < index);
    if (twin < 0) return plans;
    const [first, second] = [requests[names.indexOf(names[twin]!)]!, requests[twin]!];
    const { path } = plans[twin]!.place;
    const message =
      first.item === second.item
        ? `${basename(first.file)} and ${basename(second.file)} both go to ${path}. Rename one, or list the files.`
        : `${first.item} goes to ${path} too. Give one of them another path.`;
    throw blame(second.item, new ToolError(message));
  }
}
