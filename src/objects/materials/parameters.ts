import type { Place } from '../../assets/project-assets';
import { each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { suggest } from '../../base/nearest';
import { Editor } from '../../editor/editor';
import { type Handle, isA, type Remote } from '../../editor/remote/proxy';
import type { Value } from '../../editor/remote/values';
import type { UObject } from '../../editor/unreal';
import { PerCall } from '../../framework/tool';
import { identify } from '../../utils/names/identifies';
import { Names } from '../../utils/names/names';
import type { Converting, ValuePath } from '../../utils/target';
import { sameValue } from '../../utils/values/same-value';
import { showValue } from '../../utils/values/show-value';
import { toEditor } from '../../utils/values/to-editor';
import { AssetEdits } from '../art/asset-edits';
import { ArtReferences } from './references';

export const INSTANCE = 'MaterialInstanceConstant';

const KINDS = ['scalar', 'vector', 'texture', 'static_switch'] as const;
/** The editor keeps a scalar or a colour's channel in 32 bits. */
const LARGEST = 3.4e38;

export interface Parameter {
  name: string;
  kind: (typeof KINDS)[number];
  value: Value;
}

export function parameterNamed(text: string, all: readonly Parameter[], owner: string): Parameter {
  const found = identify(text, all, ({ name }) => name);
  if (found) return found;
  const names = all.map(({ name }) => name);
  const hint = suggest(text, names) || (names.length ? ' inspect_asset lists them.' : ' It has none.');
  throw new ToolError(`${owner} has no parameter ${excerpt(text)}.${hint}`);
}

/** The parameters of materials and their instances. The editor's setters take any name and report nothing. */
@PerCall()
export class Parameters {
  constructor(
    private readonly editor: Editor,
    private readonly names: Names,
    private readonly references: ArtReferences,
    private readonly changes: AssetEdits,
  ) {}

  /** With an instance's values, or a material's defaults. */
  async of(material: Handle<UObject>): Promise<Parameter[]> {
    const lists = await each(KINDS, async (kind) =>
      each(await this.library[`get_${kind}_parameter_names`](material), async ({ text: name }) => {
        return { name, kind, value: await this.read(material, { name, kind }) };
      }),
    );
    return lists.flat();
  }

  read(material: Handle<UObject>, { name, kind }: Omit<Parameter, 'value'>): Remote<unknown> {
    const from = isA(material, INSTANCE) ? 'instance' : 'default';
    return this.library[`get_material_${from}_${kind}_parameter_value`](material, name);
  }

  /** The value that a caller's JSON gives a parameter. */
  async convert(json: unknown, { kind, value }: Parameter, converter: Converting, at: ValuePath = []): Promise<Value> {
    const wanted = await converter.convertAt(json, value, at, 'float');
    if (kind === 'texture' && wanted === null) throw new ToolError('expected the path of a texture; got null');
    if (typeof wanted === 'number' && Math.abs(wanted) > LARGEST) throw new ToolError('the number is too large.');
    if (wanted !== value) await this.references.check(wanted, 'Texture');
    return wanted;
  }

  /** Writes the values, and reads them back. */
  async write(instance: Handle<UObject>, wanted: readonly Parameter[]): Promise<void> {
    for (const { name, kind, value } of wanted)
      void this.library[`set_material_instance_${kind}_parameter_value`](instance, name, toEditor(this.editor, value));
    const [, kept] = await Promise.all([
      this.library.update_material_instance(instance),
      each(wanted, (parameter) => this.read(instance, parameter)),
    ]);
    const lost = wanted.findIndex(({ value }, index) => !sameValue(value, kept[index]!));
    if (lost < 0) return;
    const [asked, actual] = await each([wanted[lost]!.value, kept[lost]!], (value) => showValue(this.names, value));
    throw new ToolError(`${wanted[lost]!.name}: the editor kept ${actual}, not ${asked}.`);
  }

  /** Inside `AssetEdits.change`: writes and saves, or else writes the `old` values back. */
  writeAndSave(place: Place, instance: Handle<UObject>, wanted: Parameter[], old: Parameter[]): Promise<void> {
    return this.changes.orTakeBack(
      async () => {
        await this.write(instance, wanted);
        await this.changes.save(place);
      },
      () => this.write(instance, old),
    );
  }

  private get library() {
    return this.editor.unreal.MaterialEditingLibrary;
  }
}
