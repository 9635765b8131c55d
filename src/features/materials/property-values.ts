import { Assets } from '../../assets/assets';
import { each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { remember } from '../../base/maps';
import { suggest } from '../../base/nearest';
import { Editor } from '../../editor/editor';
import { type Handle, isHandle, typeOf } from '../../editor/remote/proxy';
import { StructValue, type Value } from '../../editor/remote/values';
import type { UObject } from '../../editor/unreal';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { ArtReferences } from '../../objects/materials/references';
import { identify } from '../../utils/names/identifies';
import { Converter } from '../../utils/values/converter';
import { sameValue } from '../../utils/values/same-value';
import { toEditor } from '../../utils/values/to-editor';

/** By the properties' Python names. */
export type Values = Map<string, Value>;

/** A colour that is given without alpha is meant to be opaque, though a new node's alpha may be 0. */
function opaque(value: Value): Value {
  const isColour = value instanceof StructValue && value.type.lineage[0] === 'LinearColor';
  return isColour ? new StructValue(value.type, { ...value.fields, a: 1 }) : value;
}

/** The editor properties of a material or a node. */
@PerCall()
export class PropertyValues {
  /** Its paths name assets alone. */
  readonly converter: Converter;

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly references: ArtReferences,
    assets: Assets,
  ) {
    const loaded = new Map<string, Promise<Handle<UObject>>>();
    context.whenStale(() => loaded.clear());
    const load = (path: string) => remember(loaded, path, () => assets.load(path));
    this.converter = new Converter(editor, load, async () => []);
  }

  /** Converts a caller's JSON for an object like `sample`, which may be its class's default object. */
  async convert(sample: Handle<UObject>, json: Record<string, unknown>): Promise<Values> {
    const writable = (await this.editor.properties(typeOf(sample))).filter(([, , access]) => access === 'Read-Write');
    const convert = async ([given, part]: [string, unknown]): Promise<[string, Value]> => {
      const [key, declared] = identify(given, writable, ([name]) => name) ?? [];
      if (!key || !declared) {
        const keys = writable.map(([name]) => name);
        const hint = suggest(given, keys) || ` It has ${keys.slice(0, 20).join(', ')}.`;
        throw new ToolError(`there is no such property.${hint}`);
      }
      const value = await this.converter.convert(part, opaque(await sample.get_editor_property(key)), declared);
      await this.references.check(value, declared);
      return [key, value];
    };
    return new Map(await each(Object.entries(json), convert, ([key]) => excerpt(key).replaceAll('"', '')));
  }

  async read(object: Handle<UObject>, keys: Iterable<string>): Promise<Values> {
    return new Map(await each([...keys], async (key) => [key, await object.get_editor_property(key)] as const));
  }

  /** References go first, since setting one can change other properties, as a texture does its sampler. */
  async write(object: Handle<UObject>, values: Values): Promise<void> {
    const ordered = [...values].toSorted(([, a], [, b]) => Number(isHandle(b)) - Number(isHandle(a)));
    for (const [key, value] of ordered) void object.set_editor_property(key, toEditor(this.editor, value));
    const kept = await this.read(object, values.keys());
    const lost = ordered.find(([key, value]) => !sameValue(value, kept.get(key)!));
    if (lost) throw new ToolError(`the editor did not keep the value of ${lost[0]}.`);
  }
}
