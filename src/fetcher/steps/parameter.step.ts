import { ProjectAssets } from '../../assets/project-assets';
import { blame, ToolError } from '../../base/errors';
import { pushTo } from '../../base/maps';
import { type Handle, isA } from '../../editor/remote/proxy';
import type { UObject } from '../../editor/unreal';
import { AssetEdits, checkAssetCount } from '../../objects/art/asset-edits';
import { INSTANCE, type Parameter, parameterNamed, Parameters } from '../../objects/materials/parameters';
import { MATERIAL } from '../../objects/materials/references';
import { readOnly } from '../../utils/edits/changes';
import { identifies } from '../../utils/names/identifies';
import { quote, type Step } from '../../utils/names/name-syntax';
import { Names } from '../../utils/names/names';
import { type Cell, type Change, rootOf, type Target } from '../../utils/target';
import { PathStep, type StepResolver } from '../resolver';

const INSTEAD = 'make_material with it as parent gives an instance that can be changed';

/** A parameter of a material instance, or a material's default for one. */
@PathStep({ family: 'assets', effect: 'alone' })
export default class ParameterStep implements StepResolver {
  private readonly behind = new WeakMap<Cell, Parameter>();

  constructor(
    private readonly names: Names,
    private readonly assets: ProjectAssets,
    private readonly parameters: Parameters,
    private readonly changes: AssetEdits,
  ) {}

  async resolve(parent: Target, { name }: Step): Promise<Target[]> {
    const owner = await this.names.formatName(parent);
    if (!isA(parent, MATERIAL))
      throw new ToolError(`${owner} is not a material. An actor's materials are in ,property:materials`);
    const [all, { inProject }] = await Promise.all([this.parameters.of(parent), this.assets.place(owner)]);
    const found = name.pattern
      ? all.filter((parameter) => identifies(name, parameter.name))
      : [parameterNamed(name.text, all, owner)];
    const refusal = inProject ? !isA(parent, INSTANCE) && "it is a graph's default" : "it is not the project's own";
    return found.map((parameter) => {
      const part = { parent, kind: 'parameter', name: quote(parameter.name) };
      const cell: Cell = {
        owner: parent,
        key: `${parameter.kind}:${parameter.name}`,
        part,
        read: () => this.parameters.read(parent, parameter),
        accept: (json, value, at, converter) => this.parameters.convert(json, { ...parameter, value }, converter, at),
        writer: refusal ? readOnly(`${refusal}. ${INSTEAD}.`) : { stage: 'plain', write() {} },
      };
      this.behind.set(cell, parameter);
      return { ...part, field: { cell, whole: parameter.value, valuePath: [] } };
    });
  }

  async apply(all: Change[]): Promise<void> {
    const byInstance = new Map<Handle<UObject>, Change[]>();
    for (const change of all) pushTo(byInstance, rootOf(change.cell.owner), change);
    checkAssetCount(byInstance.size);
    await this.changes.run(async () => {
      for (const [instance, some] of byInstance) {
        const place = await this.assets.place(await instance.get_path_name());
        const old = some.map(({ cell }) => this.behind.get(cell)!);
        const wanted = some.map(({ after }, index) => ({ ...old[index]!, value: after }));
        await this.changes
          .change(`set parameters of ${place.path}`, () => this.parameters.writeAndSave(place, instance, wanted, old))
          .catch((error: unknown) => Promise.reject(blame(place.path, error)));
      }
    });
  }
}
