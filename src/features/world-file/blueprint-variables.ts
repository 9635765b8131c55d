import { each, isItemError } from '../../base/errors';
import { asInPython } from '../../base/spelling';
import { Editor } from '../../editor/editor';
import { type Handle, typeOf } from '../../editor/remote/proxy';
import { EditorError } from '../../editor/remote/queue';
import { Toolsets } from '../../editor/toolsets/toolsets';
import type { UObject } from '../../editor/unreal';
import { PerCall } from '../../framework/tool';
import { isEventOrFunction } from '../../objects/devices/devices';

/** Little is known of the list's layout, so this takes each key of JSON and the first word of each line. */
const NAME = /^\w+|(?<=")\w[\w ]*(?="\s*:)/gm;
/** What the list may hold beside variables, and a copy must never take from its original. */
const IDENTITY = /guid$|^(actorlabel|folderpath|script)$/i;

/** Python reads a Blueprint's variables by name, but cannot list them. Epic's toolset can. */
@PerCall()
export class BlueprintVariables {
  constructor(
    private readonly editor: Editor,
    private readonly toolsets: Toolsets,
  ) {}

  /** The names of those that can be read. Undefined if the object may have some, and they cannot be listed. */
  async of(object: Handle<UObject>): Promise<string[] | undefined> {
    if ((await object.get_class().get_path_name()).startsWith('/Script/')) return [];
    const [listed, documented] = await Promise.all([this.list(object), this.editor.properties(typeOf(object))]);
    if (!listed) return undefined;
    const native = new Set(documented.map(([key]) => asInPython(key)));
    const found = [...new Set(listed.match(NAME))];
    // A list in which we find none of the engine's own properties has a layout that we do not know.
    if (!found.some((name) => native.has(asInPython(name)))) return undefined;
    const names = found.filter((name) => !native.has(asInPython(name)) && !IDENTITY.test(name));
    const values = await each(names, (name) => this.editor.attempt(() => object.get_editor_property(name)));
    // A device's events and functions are variables too, and go with its bindings.
    return names.filter((_, index) => !(values[index] instanceof EditorError) && !isEventOrFunction(values[index]));
  }

  private async list(object: Handle<UObject>): Promise<string | undefined> {
    if (!(await this.toolsets.has('object'))) return undefined;
    try {
      return await this.toolsets.call('object', 'ListProperties', {
        instance: { refPath: await object.get_path_name() },
      });
    } catch (error) {
      if (isItemError(error)) return undefined;
      throw error;
    }
  }
}
