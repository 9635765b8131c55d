import { Assets } from '../../assets/assets';
import { counted, listSome } from '../../base/counted';
import { ToolError } from '../../base/errors';
import { Editor } from '../../editor/editor';
import type { Handle } from '../../editor/remote/proxy';
import type { MaterialInstance, UObject } from '../../editor/unreal';
import { TOOLSETS_SETTING } from '../../editor/connection/epic-server';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { AssetEdits } from '../../objects/art/asset-edits';
import { Parameters } from '../../objects/materials/parameters';
import { identifies } from '../../utils/names/identifies';
import type { GraphPlan } from './graph-plan';
import { GraphWriter } from './graph-writer';
import { type MaterialPlan, MaterialPlanner } from './material-plan';

/** Makes or edits one planned material, and saves it. */
@PerCall()
export class MaterialMaker {
  constructor(
    private readonly context: CallContext,
    private readonly editor: Editor,
    private readonly loader: Assets,
    private readonly planner: MaterialPlanner,
    private readonly parameters: Parameters,
    private readonly writer: GraphWriter,
    private readonly changes: AssetEdits,
  ) {}

  /** Inside `AssetEdits.run`. Returns the lines of the reply. */
  async make(plan: MaterialPlan): Promise<string[]> {
    const { place, existing, graph } = plan;
    const copy = existing && (await this.changes.keep(place));
    const before = existing ? await this.parameters.of(existing) : [];
    const asset = existing ?? (await this.create(plan));
    const what = `${existing ? 'edited' : 'filled'} ${place.path}${copy ? `, whose earlier version is ${copy}` : ''}`;
    const summary = await this.changes.change(what, () =>
      graph ? this.writeGraph(plan, asset, graph) : this.writeInstance(plan, asset),
    );
    const names = (await this.parameters.of(asset)).map(({ name }) => name);
    const lost = before.map(({ name }) => name).filter((old) => !names.some((name) => identifies(old, name)));
    const offered = graph && names.length ? `; parameters ${listSome(names)}` : '';
    const remarks = [
      ...(graph?.warnings ?? []).map((warning) => `warning: ${warning}`),
      ...(lost.length ? [`it no longer has ${listSome(lost)}, which instances and Verse may set`] : []),
      ...(copy ? [`the earlier version is kept in ${copy}`] : []),
    ];
    return [
      `${existing ? 'edited' : 'made'} ${place.path}: ${summary}${offered}`,
      ...remarks.map((line) => `  ${line}`),
    ];
  }

  private create({ place, graph }: MaterialPlan): Promise<Handle<UObject>> {
    const { unreal } = this.editor;
    return graph
      ? this.changes.create(place, unreal.Material, () => unreal.MaterialFactoryNew())
      : this.changes.create(place, unreal.MaterialInstanceConstant, () => unreal.MaterialInstanceConstantFactoryNew());
  }

  private async writeGraph({ place }: MaterialPlan, material: Handle<UObject>, graph: GraphPlan): Promise<string> {
    const compiles = await this.writer.write(place, material, graph);
    if (!compiles) {
      this.context.notes.add(
        `Not checked: whether the graphs compile. get_output_log with category LogMaterial may tell; this tool can with ${TOOLSETS_SETTING}.`,
      );
    }
    return `${counted(graph.nodes.size, 'node')}${compiles ? ', no compile errors' : ''}`;
  }

  private async writeInstance({ place, parent, parameters }: MaterialPlan, asset: Handle<UObject>): Promise<string> {
    const instance = asset as Handle<MaterialInstance>;
    const [oldParent, old] = await Promise.all([instance.parent, this.parameters.of(instance)]);
    let touched = new Set<string>();
    const write = async (): Promise<string> => {
      if (parent) await this.setParent(instance, await this.loader.load(parent.packageName));
      const wanted = await this.planner.wanted(parameters, await this.parameters.of(instance), place.path);
      touched = new Set(wanted.map(({ name }) => name));
      await this.parameters.write(instance, wanted);
      await this.changes.save(place);
      return `${parent ? `an instance of ${parent.path}, ` : ''}${counted(wanted.length, 'parameter')} set`;
    };
    return this.changes.orTakeBack(write, async () => {
      if (parent) await this.setParent(instance, oldParent);
      await this.parameters.write(
        instance,
        old.filter(({ name }) => touched.has(name)),
      );
    });
  }

  private async setParent(instance: Handle<MaterialInstance>, parent: Handle<UObject> | null): Promise<void> {
    const library = this.editor.unreal.MaterialEditingLibrary;
    void library.set_material_instance_parent(instance, parent);
    void library.update_material_instance(instance);
    if ((await instance.parent) !== parent) throw new ToolError('UEFN did not take that parent.');
  }
}
