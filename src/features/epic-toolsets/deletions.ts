import { each, isItemError } from '../../base/errors';
import { loosely } from '../../base/spelling';
import { Editor } from '../../editor/editor';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { Wiring } from '../../objects/devices/wiring';
import { Names } from '../../utils/names/names';
import { listSome } from '../../base/counted';
import { unseenBindings } from '../actors/breakage';

const MAY_DELETE = /delete|destroy|remove|replace/;
const MOST_NAMED = 30;

/** Names the wires that one of Epic's tools cuts by deleting actors. */
@PerCall()
export class Deletions {
  constructor(
    private readonly context: CallContext,
    private readonly editor: Editor,
    private readonly wiring: Wiring,
    private readonly names: Names,
  ) {}

  /** Reads the wires before the tool runs. Call the result after it. */
  async watch(tool: string): Promise<() => Promise<void>> {
    if (!MAY_DELETE.test(loosely(tool))) return async () => {};
    try {
      return await this.remember();
    } catch (error) {
      if (!isItemError(error)) throw error;
      await this.editor.recover();
      return async () => void this.context.notes.add(`Not checked: whether it cut wires. ${error.message}`);
    }
  }

  private async remember(): Promise<() => Promise<void>> {
    const { devices, wires: all, hasBindings } = await this.wiring.graph();
    const wires = all.filter(({ from, to }) => from && to);
    // A deleted actor has no name to read.
    const [texts, labels] = await Promise.all([
      each(wires, (wire) => this.wiring.describe(wire)),
      each(hasBindings ? [] : devices, (device) => this.names.formatName(device)),
    ]);
    const ends = [...new Set([...devices, ...wires.flatMap(({ from, to }) => [from!, to!])])];
    return async () => {
      if (!ends.length) return;
      const alive = await this.editor.list(ends).column((actor) => this.editor.isValid(actor));
      const [gone, { notes }] = [new Set(ends.filter((_, index) => !alive[index])), this.context];
      const cut = wires.flatMap(({ from, to, binding }, index) => {
        if (gone.has(from!) === gone.has(to!)) return [];
        const isOrphan = binding && gone.has(from!);
        return `cut ${texts[index]}${isOrphan ? '. The target may keep this binding; delete_actor would have removed it' : ''}`;
      });
      for (const line of cut.slice(0, MOST_NAMED)) notes.add(line);
      if (cut.length > MOST_NAMED)
        notes.add(`It cut ${cut.length - MOST_NAMED} more. audit_island lists what is left unset.`);
      const unseen = labels.filter((_, index) => gone.has(devices[index]!));
      if (unseen.length) notes.add(unseenBindings(listSome(unseen, 5)));
    };
  }
}
