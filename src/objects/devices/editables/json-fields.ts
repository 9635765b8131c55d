import { Editor } from '../../../editor/editor';
import { EditorError } from '../../../editor/remote/queue';
import { type Handle, isHandle } from '../../../editor/remote/proxy';
import { TOOLSETS_SETTING } from '../../../editor/connection/epic-server';
import { Toolsets } from '../../../editor/toolsets/toolsets';
import type { UObject } from '../../../editor/unreal';
import { EnumValue, StructValue, type Value } from '../../../editor/remote/values';
import { ignoreItemError, ToolError } from '../../../base/errors';
import { isRecord, parseIfString } from '../../../base/json';
import { PerCall } from '../../../framework/tool';
import type { ActorHandle } from '../../../utils/target';
import { identify } from '../../../utils/names/identifies';

/** A row, or the Script of `device`. */
export interface Holder {
  object: Handle<UObject>;
  device?: ActorHandle;
}

/** Fields through Epic's JSON tools: the device toolset for a device's own, and the library under it for a row's. */
@PerCall()
export class JsonFields {
  constructor(
    private readonly editor: Editor,
    private readonly toolsets: Toolsets,
  ) {}

  /** Undefined if the built class has no such field. */
  async read({ object, device }: Holder, name: string): Promise<unknown> {
    const { editor, toolsets } = this;
    const answer =
      device && (await toolsets.has('device'))
        ? await toolsets
            .call('device', 'GetDeviceProperties', { device: await refOf(device), propertyNames: [name] })
            .catch(ignoreItemError)
        : await editor.attempt(() => editor.unreal.ToolsetLibrary.get_object_properties(object, [lowerCamel(name)]));
    return answer instanceof EditorError ? undefined : entryOf(parseIfString(answer), name);
  }

  async checkWritable(): Promise<void> {
    if (await this.toolsets.has('device')) return;
    throw new ToolError(
      `only UEFN's device toolset writes strings and enums. Ask the user to turn on ${TOOLSETS_SETTING}.`,
    );
  }

  /** Both routes ignore what they do not like, so the caller reads back. */
  async write({ object, device }: Holder, name: string, value: Value): Promise<void> {
    const json = plain(value);
    if (!device) {
      await this.editor.unreal.ToolsetLibrary.set_object_properties(
        object,
        JSON.stringify({ [lowerCamel(name)]: json }),
      );
      return;
    }
    const args = { device: await refOf(device), propertyName: name, value: JSON.stringify(json) };
    await this.toolsets.call('device', 'SetDeviceProperty', args);
  }
}

/** Names come back in lower camel case. */
export function entryOf(json: unknown, name: string): unknown {
  return isRecord(json) ? identify(name, Object.entries(json), ([key]) => key)?.[1] : undefined;
}

async function refOf(device: ActorHandle): Promise<{ refPath: string }> {
  return { refPath: await device.get_path_name() };
}

function lowerCamel(name: string): string {
  return name[0]!.toLowerCase() + name.slice(1);
}

function plain(value: Value): unknown {
  if (isHandle(value))
    throw new ToolError('a reference inside an optional struct can be set only in the Details panel');
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof EnumValue) return value.member;
  if (!(value instanceof StructValue)) return typeof value === 'bigint' ? Number(value) : value;
  return Object.fromEntries(Object.entries(value.fields).map(([name, part]) => [name, plain(part)]));
}
