import { each } from '../../base/errors';
import { pushTo } from '../../base/maps';
import { asInPython } from '../../base/spelling';
import { Editor } from '../../editor/editor';
import { typeOf } from '../../editor/remote/proxy';
import { EditorError } from '../../editor/remote/queue';
import { PerCall } from '../../framework/tool';
import { identifies } from '../../utils/names/identifies';
import { printLabel } from '../../utils/names/name-syntax';
import type { Entry } from './entry';

/** The checkboxes of a prop that a world file holds. Each costs a read of every actor, so they are few. */
const SWITCHES = ['can_be_damaged', 'hidden', 'no_collision'];

/** Reads the switches that differ from their class's default. */
@PerCall()
export class Switches {
  constructor(private readonly editor: Editor) {}

  /** Adds them to the entries' values. */
  async fill(entries: Entry[]): Promise<void> {
    const byAsset = new Map<string, Entry[]>();
    for (const entry of entries) pushTo(byAsset, `${typeOf(entry.actor!).id} ${entry.asset}`, entry);
    await each([...byAsset.values()], (alike) => this.fillAlike(alike));
  }

  private async fillAlike(entries: Entry[]): Promise<void> {
    const [editor, sample] = [this.editor, entries[0]!.actor!];
    const documented = await editor.properties(typeOf(sample));
    const keys = SWITCHES.filter((key) => documented.some(([name]) => name === key));
    const list = editor.list(entries.map(({ actor }) => actor!));
    const columns = await each(keys, (key) =>
      Promise.all([
        editor.attempt(() => editor.unreal.get_default_object(sample.get_class()).get_editor_property(key)),
        editor.attempt(() => list.map((actor) => actor.get_editor_property(key)).ref),
      ]),
    );
    for (const [at, [usual, values]] of columns.entries()) {
      if (usual instanceof EditorError || values instanceof EditorError) continue;
      for (const [index, value] of values.entries())
        if (value !== usual) (entries[index]!.values ??= {})[keys[at]!] = value;
    }
  }
}

/** The switches that are set in the level and that the file does not give. An apply leaves them as they are. */
export function switchesLeft(pairs: Map<Entry, Entry>): string[] {
  return [...pairs].flatMap(([{ label, values = {} }, live]) => {
    const set = SWITCHES.filter((key) => live.values && key in live.values);
    const isGiven = (key: string): boolean =>
      Object.keys(values).some((path) => identifies(path.replace(/^\s*property:/, ''), key, asInPython));
    return set.filter((key) => !isGiven(key)).map((key) => `${printLabel(label)},property:${key}`);
  });
}
