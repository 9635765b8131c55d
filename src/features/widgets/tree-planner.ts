import { ProjectAssets } from '../../assets/project-assets';
import { Editor } from '../../editor/editor';
import { typeOf } from '../../editor/remote/proxy';
import { each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { PerCall } from '../../framework/tool';
import { Mount } from '../../utils/names/mount';
import { withoutClass } from '../../utils/names/name-syntax';
import { checkNewPlace } from '../assets/verse-names';
import { type Blueprint, Blueprints } from '../../objects/widgets/blueprints';
import { Namespace } from '../../objects/widgets/members';
import { notInPalette, paletteEntry, PARENTS } from '../../objects/widgets/palette';
import { TreePlan } from './tree-plan';
import { Views } from '../../objects/widgets/view';
import { WidgetValues } from './widget-values';

export interface NewAsset {
  folderPath: string;
  assetName: string;
}

/** Asks the editor what the checks need to know. It changes nothing. */
@PerCall()
export class Planner {
  constructor(
    private readonly editor: Editor,
    private readonly mount: Mount,
    private readonly assets: ProjectAssets,
    private readonly blueprints: Blueprints,
    private readonly values: WidgetValues,
    private readonly views: Views,
  ) {}

  /** Places for new assets: in the project, free, fit for Verse, and each named once. */
  async places(paths: string[], param: string): Promise<NewAsset[]> {
    const seen = new Set<string>();
    const check = async (text: string): Promise<NewAsset> => {
      const place = await this.assets.place(text);
      checkNewPlace(place, text);
      const key = place.packageName.toLowerCase();
      if (seen.has(key)) throw new ToolError(`${excerpt(text)} is listed twice.`);
      seen.add(key);
      const taken = await this.assets.at(place);
      if (taken) throw new ToolError(`${taken.path} exists already. Edit it, or pick another path.`);
      return { folderPath: place.folder, assetName: place.name };
    };
    return each(paths, check, param);
  }

  /** The names that are taken in a blueprint, or in a new one. */
  async namespace(bp?: Blueprint): Promise<Namespace> {
    const names = await Namespace.of(this.editor, typeOf(await this.values.standIn(PARENTS.UserWidget)));
    if (!bp) return names;
    for (const { name } of await this.blueprints.widgets(bp)) names.hold(name, 'a widget');
    for (const { name } of await this.blueprints.fields(bp)) names.hold(name, 'a field');
    const contexts = (await this.views.available()) ? (await this.views.read(bp)).contexts : [];
    for (const { name } of contexts) names.hold(name, 'a viewmodel');
    return names;
  }

  /** For a blueprint, or for the path of a new one. */
  async tree(names: Namespace, asset: Blueprint | string): Promise<TreePlan> {
    const [owner, bp] = typeof asset === 'string' ? [asset] : [asset.name, asset];
    return new TreePlan(owner, bp ? await this.blueprints.widgets(bp) : [], names, {
      classOf: async (given) => {
        const text = withoutClass(given);
        const classPath = paletteEntry(text)?.path ?? (await this.projectClass(text, bp));
        return { classPath, lineage: typeOf(await this.values.standIn(classPath)).lineage };
      },
      values: (spec, classPath, slotClass) => this.values.check(owner, spec, classPath, slotClass),
    });
  }

  private async projectClass(text: string, host?: Blueprint): Promise<string> {
    if (!/[/\\]/.test(text) || text.startsWith('/Script/')) throw notInPalette(text);
    const open = (classPath: string): Promise<Blueprint> => this.blueprints.open(classPath.replace(/(\.\w+)_C$/, '$1'));
    const [nested, inProject] = [await open(text), `${await this.mount.root()}/`];
    const reached = new Set([nested]);
    for (const bp of reached) {
      if (bp === host) throw new ToolError(`${host.name} would contain itself.`);
      for (const { classPath } of await this.blueprints.widgets(bp)) {
        if (classPath.startsWith(inProject)) reached.add(await open(classPath));
      }
    }
    return `${nested.ref.refPath}_C`;
  }
}
