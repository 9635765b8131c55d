import { Access } from '../framework/access';
import { CallContext } from '../framework/context';
import { counted, listSome } from '../base/counted';
import { ToolError } from '../base/errors';
import { Settings } from '../framework/settings';
import { PerCall } from '../framework/tool';
import { CallEnded, Connection } from './connection/connection';
import { Discovery } from './connection/discovery';
import { Editor } from './editor';

interface Wording {
  /** What did not happen. */
  nothing: string;
  /** The caller can leave the dialog to the user. */
  canAsk: boolean;
}

export async function countUnsaved(editor: Editor): Promise<number> {
  const saving = editor.unreal.EditorLoadingAndSavingUtils;
  const lists = [saving.get_dirty_map_packages(), saving.get_dirty_content_packages()];
  const [maps, assets] = await Promise.all(lists.map((list) => editor.list(list).size()));
  return maps! + assets!;
}

/** The names of the unsaved packages. */
export interface UnsavedWork {
  maps: string[];
  assets: string[];
}

const MOST_NAMED = 5;

export async function unsavedWork(editor: Editor): Promise<UnsavedWork> {
  const saving = editor.unreal.EditorLoadingAndSavingUtils;
  const lists = [saving.get_dirty_map_packages(), saving.get_dirty_content_packages()];
  const [maps, assets] = await Promise.all(lists.map((list) => editor.list(list).column((one) => one.get_path_name())));
  return { maps: maps!, assets: assets! };
}

/** Such as "the level, Looks/Red". The name of an actor's package would tell the reader nothing. */
export function listUnsaved({ maps, assets }: UnsavedWork): string {
  const paths = assets.map((name) => name.replace(/^\/[^/]+\/(?=.*\/)/, '')).toSorted();
  const names = maps.length ? ['the level', ...paths] : paths;
  return listSome(names, MOST_NAMED);
}

export async function nameUnsaved(editor: Editor): Promise<string> {
  return listUnsaved(await unsavedWork(editor));
}

/** With unsaved assets, a build stops at the editor's Save Content dialog until the user answers it. */
@PerCall()
export class Unsaved {
  constructor(
    private readonly discovery: Discovery,
    private readonly settings: Settings,
    private readonly context: CallContext,
    private readonly access: Access,
  ) {}

  /** Refuses to go on while there are any. It saves them only if told to. */
  async settle(save: boolean, wording: Wording = { nothing: 'Nothing was built', canAsk: true }): Promise<void> {
    // On the call's own connection, a failed build would be followed by a rollback that waits for a busy editor.
    const connection = new Connection(this.discovery, this.settings, this.context);
    try {
      await this.check(connection, save, wording);
    } finally {
      connection.close();
    }
  }

  private async check(connection: Connection, save: boolean, { nothing, canAsk }: Wording): Promise<void> {
    const editor = new Editor(connection);
    const saving = editor.unreal.EditorLoadingAndSavingUtils;
    const unsaved = await countUnsaved(editor);
    if (!unsaved) return;
    const areUnsaved = async () =>
      `${counted(unsaved, 'package')} ${unsaved === 1 ? 'is' : 'are'} unsaved (${await nameUnsaved(editor)})`;
    if (!this.access.has('level')) {
      throw new ToolError(
        `${nothing}: ${await areUnsaved()}, and saving needs level, which --toolsets leaves out. Ask the user to save.`,
      );
    }
    if (!save) {
      throw new ToolError(
        `${nothing}: ${await areUnsaved()}, so UEFN would stop at its Save Content dialog. Pass unsaved "save" to save them all first${canAsk ? ', or "ask" to let the user answer the dialog' : ''}.`,
      );
    }
    // Saves that are chained in one tick crash the editor, so this one ends the tick.
    const [, left] = await connection
      .duringSave(() => Promise.all([saving.save_dirty_packages(true, true), countUnsaved(editor), editor.nextFrame()]))
      .catch((error: unknown) => {
        throw error instanceof CallEnded ? new CallEnded(`${nothing}. ${error.message}`, error.outcome) : error;
      });
    if (!left) return;
    throw new ToolError(
      `${nothing}: ${left} of ${counted(unsaved, 'package')} could not be saved (${await nameUnsaved(editor)}). get_output_log has the cause${canAsk ? '; unsaved "ask" leaves them to the user' : ''}.`,
    );
  }
}
