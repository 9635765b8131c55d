import { CallEnded, Connection } from '../../editor/connection/connection';
import { Editor, type Signing } from '../../editor/editor';
import { CallContext, type Rollback, type Transactions } from '../../framework/context';
import type { ToolDefinition } from '../../framework/registry';
import { PerCall } from '../../framework/tool';
import { TOOK_FRAMES } from '../../framework/verdict';
import { LevelIndex } from '../names/level-index';
import type { ActorHandle } from '../target';
import { AloneEdits } from './alone-edits';
import { StepNote } from './step-note';

const SPLIT_NOTE = `${TOOK_FRAMES}, so it is not one undo step and was not whole or nothing. The undo tool takes its parts back together, but Ctrl+Z does not.`;

/** The call's side of the editor's transaction. The rollback itself is the plugin's. */
@PerCall()
export class Transaction implements Transactions {
  split = false;
  /** The id of the file that holds copies of the actors that this transaction deletes. */
  signature?: string;
  private isOpen = false;
  private edited = false;
  private commits = 0;
  private splitting?: Promise<void>;
  private onSplit: (() => void)[] = [];
  /** The actors that this step has called `modify()` on since the last commit. Once is enough. */
  readonly modified = new Set<ActorHandle>();

  constructor(
    private readonly editor: Editor,
    private readonly connection: Connection,
    private readonly context: CallContext,
    private readonly level: LevelIndex,
    private readonly note: StepNote,
    private readonly aloneEdits: AloneEdits,
  ) {
    context.whenStale(() => level.forget());
  }

  get connected(): boolean {
    return !this.connection.ended;
  }

  get cutOff(): boolean {
    return !this.connected && this.connection.ended!.outcome?.started !== false;
  }

  get canReconnect(): boolean {
    const outcome = this.connection.ended?.outcome;
    return !!outcome?.started && outcome.over && !['blocked', 'stopped'].includes(outcome.ended);
  }

  /** Live Edit sends a transaction to a running session only if its title starts with a listed word, such as "Edit". */
  private get title(): string {
    return `Edit by uefn-mcp: ${this.context.tool}`;
  }

  open(): void {
    if (!this.isOpen) this.editor.beginTransaction(this.title);
    this.isOpen = true;
    // A script that only reads should leave no undo step; an edit leaves one even if it changed nothing.
    this.edited ||= this.context.effect !== 'alone';
  }

  /** For work that takes its own edits back, such as a temporary actor: undo and redo stay as they were. */
  async unrecorded<T>(work: () => Promise<T>): Promise<T> {
    const edit = (): Promise<T> => this.context.permitting('edit', work);
    if (this.editor.inTransaction) return edit();
    // Should the work fail or the server vanish, the plugin rolls this back like any other.
    this.editor.beginTransaction(this.title);
    try {
      const result = await edit();
      await this.editor.forgetTransaction();
      return result;
    } catch (error) {
      if (this.connected) await this.editor.rollBackTransaction();
      throw error;
    }
  }

  /** Registers work to repeat in each new transaction, should this step be split across frames. */
  whenSplit(again: () => void): void {
    this.onSplit.push(again);
  }

  async nextFrame(): Promise<void> {
    if (!this.isOpen || !this.editor.inTransaction) return this.editor.nextFrame();
    const committed = this.editor.splitTransaction(
      this.note.signing(this.edited, !this.split, this.signature),
      this.title,
    );
    this.edited = false;
    this.modified.clear();
    for (const again of this.onSplit) again();
    await (this.splitting = this.confirm(committed).then(() => {
      this.split = true;
      this.context.notes.add(SPLIT_NOTE);
    }));
    await this.editor.settle();
  }

  async ran(tool: ToolDefinition, fields: object): Promise<void> {
    this.note.endStep(tool.name);
    if (tool.effect === 'alone') await this.aloneEdits.add(tool, fields);
  }

  settle(): Promise<void> {
    this.onSplit = [];
    this.modified.clear();
    return this.editor.settle();
  }

  async commit(): Promise<void> {
    // The last part of a split step is kept even if empty, so that the step's own entry is the top one.
    // So is a script whose only edits were deletes that undo did not record.
    const isStep = this.edited || this.split || !!this.signature;
    const signing = (): Signing => this.note.signing(isStep, true, this.signature);
    if (this.isOpen) await this.confirm(this.editor.commitTransaction(signing()));
    this.note.clear();
    this.modified.clear();
    this.isOpen = this.edited = this.split = false;
    this.signature = undefined;
    this.context.markKept();
  }

  async rollBack(): Promise<Rollback> {
    this.connection.ignoreLaterCancel();
    await this.splitting?.catch(() => {});
    const rollback = await this.askToRollBack();
    this.level.forget();
    // Earlier parts are not undone: the user's own edits may lie between them, and the edits of Epic's tools are in no
    // transaction.
    if (this.split) return 'split';
    // Nothing checks a script's edits, and without `modify()` undo misses some.
    const unsure = this.context.effect === 'alone' && this.connection.lost.has('modify');
    return unsure && (rollback === 'undone' || rollback === 'empty') ? 'partial' : rollback;
  }

  recover(): Promise<void> {
    return this.editor.recover();
  }

  reconnect(): CallContext {
    const fresh = this.context.afresh();
    fresh.resolve(Connection).follow(this.connection);
    return fresh;
  }

  close(): void {
    this.connection.close();
  }

  /** A commit whose reply was lost has landed all the same, if the plugin has counted it. */
  private async confirm(commit: Promise<void>): Promise<void> {
    try {
      await commit;
    } catch (error) {
      const onlyTheReplyWasLost = error instanceof CallEnded && (error.outcome?.commits ?? 0) > this.commits;
      if (!onlyTheReplyWasLost) throw error;
    }
    this.commits++;
  }

  private async askToRollBack(): Promise<Rollback> {
    try {
      if (this.connected) return (this.connection.used && (await this.editor.rollBackTransaction())) || 'empty';
    } catch {
      if (this.connected) return 'unknown';
    }
    // The plugin rolls back by itself when a connection ends, and has told us how that went.
    const { outcome } = this.connection.ended!;
    if (!outcome) return this.isOpen ? 'unknown' : 'empty';
    if (!outcome.over) return this.isOpen ? 'pending' : 'busy';
    return outcome.rollback ?? 'empty';
  }
}
