import { VerseClasses } from '../../../assets/verse-classes';
import { Editor } from '../../../editor/editor';
import { EditorError } from '../../../editor/remote/queue';
import { type Handle, isHandle } from '../../../editor/remote/proxy';
import { Toolsets } from '../../../editor/toolsets/toolsets';
import type { UObject } from '../../../editor/unreal';
import type { Value } from '../../../editor/remote/values';
import { CallContext } from '../../../framework/context';
import { each, ignoreItemError } from '../../../base/errors';
import { isRecord, parseIfString } from '../../../base/json';
import { remember } from '../../../base/maps';
import { PerCall } from '../../../framework/tool';
import { identifies } from '../../../utils/names/identifies';
import type { ActorHandle } from '../../../utils/target';
import { isDevice } from '../../../verse/api/catalogue';
import { propertyOf } from '../../../verse/editable/mangle';
import { ASSET_CLASSES, type EditableField, leafOf, type Shape } from '../../../verse/editable/shape';
import { JsonFields } from './json-fields';
import { Wrappers } from './wrappers';

const UNKNOWN: Shape = { kind: 'unsupported', text: 'unknown' };
const STRING: Shape = { kind: 'string', text: 'string' };
const NUMBERS: Record<string, Shape> = {
  integer: { kind: 'int', text: 'int' },
  number: { kind: 'float', text: 'float' },
};

/** A device's fields as the editor lists them, for a build whose text we never saw. Their values tell their types. */
@PerCall()
export class ListedFields {
  private readonly schemas = new Map<Handle<UObject>, Promise<Record<string, unknown> | undefined>>();

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly toolsets: Toolsets,
    private readonly classes: VerseClasses,
    private readonly json: JsonFields,
    private readonly wrappers: Wrappers,
  ) {
    context.whenStale(() => this.schemas.clear());
  }

  /** The built fields that `known` lacks or has with another type. Undefined if the editor does not list them. */
  async differing(device: ActorHandle, known: EditableField[]): Promise<EditableField[] | undefined> {
    const script = await this.classes.scriptOf(device);
    if (!script) return [];
    const schema = await remember(this.schemas, await script.get_class(), () => this.schemaOf(device));
    if (!schema) return undefined;
    const found = await each(Object.entries(schema), async ([key, about]): Promise<EditableField[]> => {
      const field = known.find(({ name }) => identifies(key, name));
      if (field && leafOf(field.shape).kind === 'unsupported') return [];
      const type = isRecord(about) ? String(about.type) : '';
      // The list has lower camel case, and the property's name depends on the real one.
      for (const name of new Set([field?.name ?? key, key[0]!.toUpperCase() + key.slice(1), key])) {
        const property = propertyOf(name);
        const raw = await this.editor.attempt(() => script.get_editor_property(property));
        if (raw instanceof EditorError) continue;
        let shape = await this.shapeOf(raw, type);
        if (field?.name === name) return mayBe(field.shape, shape) ? [] : [{ name, property, shape }];
        if (shape === UNKNOWN && (await this.isText(script, device, key))) shape = STRING;
        return Array.isArray(raw) && !raw.length ? [] : [{ name, property, shape }];
      }
      // Python may refuse to read a string.
      const name = key[0]!.toUpperCase() + key.slice(1);
      if (field?.shape.kind === 'enum' || (field && leafOf(field.shape).kind === 'string')) return [];
      return (await this.isText(script, device, key)) ? [{ name, property: propertyOf(name), shape: STRING }] : [];
    });
    return found.flat();
  }

  private async isText(object: Handle<UObject>, device: ActorHandle, name: string): Promise<boolean> {
    return typeof (await this.json.read({ object, device }, name)) === 'string';
  }

  private async schemaOf(device: ActorHandle): Promise<Record<string, unknown> | undefined> {
    if (!(await this.toolsets.has('device'))) return undefined;
    const args = { device: { refPath: await device.get_path_name() } };
    const text = await this.toolsets.call('device', 'ListDeviceProperties', args).catch(ignoreItemError);
    const schema = parseIfString(text);
    if (!isRecord(schema)) return undefined;
    return schema.type === 'object' && isRecord(schema.properties) ? schema.properties : schema;
  }

  private async shapeOf(raw: Value, type: string): Promise<Shape> {
    if (typeof raw === 'boolean') return { kind: 'logic', text: 'logic' };
    if (typeof raw === 'number' || typeof raw === 'bigint') return NUMBERS[type] ?? { kind: 'float', text: 'number' };
    if (Array.isArray(raw)) {
      const of = raw.length ? await this.shapeOf(raw[0]!, '') : UNKNOWN;
      return { kind: 'list', text: `[]${of.text}`, of };
    }
    if (!isHandle(raw)) return UNKNOWN;
    const own = await this.classes.forObject(raw);
    if (own) return { kind: isDevice(own) ? 'script' : 'row', text: own.name, declared: own };
    const declared = await this.classes.builtIn(await this.wrappers.learn(raw));
    return declared && !ASSET_CLASSES.has(declared.name) ? { kind: 'wrapper', text: declared.name, declared } : UNKNOWN;
  }
}

/** Whether a field of that type could hold a value that looks like `seen`. */
function mayBe(shape: Shape, seen: Shape): boolean {
  if (seen === UNKNOWN) return true;
  if (shape.kind === 'option') return mayBe(shape.of, seen);
  if (shape.kind === 'list' && seen.kind === 'list') return mayBe(shape.of, seen.of);
  return shape.kind === seen.kind || (seen.text === 'number' && shape.kind === 'int');
}
