import { Editor } from '../../editor/editor';
import { isHandle } from '../../editor/remote/proxy';
import type { Value } from '../../editor/remote/values';
import { CallContext } from '../../framework/context';
import { DryRunStop, each, ToolError } from '../../base/errors';
import type { Triple } from '../../framework/param';
import { PerCall } from '../../framework/tool';
import { cellKey, cellPart } from './changes';
import { DeleteBackup } from './delete-backup';
import { Forecast } from './dry-run-forecast';
import { withTriple } from '../geometry/vectors';
import { RollbackCheck } from './rollback-check';
import { LevelIndex } from '../names/level-index';
import { Names } from '../names/names';
import { sameValue } from '../values/same-value';
import { showValue } from '../values/show-value';
import { type ActorHandle, type Change, isActor, objectOf, rootOf, type Target } from '../target';
import { StepNote } from './step-note';
import { Transaction } from './transaction';
import { ViewBackup } from './view-backup';

/** What an edit is about to do, beyond touching its objects. */
export interface Intent {
  /** For a dry run: "would delete 3". */
  verb?: string;
  /** The labels of the actors that it spawns. */
  creates?: (string | undefined)[];
  /** What a dry run cannot check, because the new actors do not exist yet. */
  unchecked?: string;
  removes?: boolean;
  /** A dry run cannot tell what later steps would find after this edit. */
  unforeseen?: boolean;
  /** The event bindings that are lost with what the edit removes. */
  cuts?: string[];
  values?: Change[];
}

/** What an edit must have done. */
export interface Result {
  made?: ActorHandle[];
  /** Where each of `made` must stand. */
  at?: { location: Triple; rotation: Triple }[];
  gone?: ActorHandle[];
  values?: Change[];
}

const GROUPING_KEYS = new Set(['label', 'tags', 'folder']);

/** Every level edit sits between `preEdit` and `postEdit`. The runner commits it or rolls it back. */
@PerCall()
export class Edits {
  /** The values that earlier steps of a dry run would have changed. */
  private readonly rehearsed = new Set<string>();

  constructor(
    private readonly editor: Editor,
    private readonly context: CallContext,
    private readonly transaction: Transaction,
    private readonly rollbackCheck: RollbackCheck,
    private readonly level: LevelIndex,
    private readonly names: Names,
    private readonly forecast: Forecast,
    private readonly deleteBackup: DeleteBackup,
    private readonly viewBackup: ViewBackup,
    private readonly note: StepNote,
  ) {}

  /**
   * Permits this step to edit, opens the transaction if none is open, and calls `modify()` on all that the edit touches.
   * A dry run ends here.
   */
  async preEdit(objects: readonly Target[], intent: Intent = {}): Promise<void> {
    const { effect, dryRun } = this.context;
    if (effect === 'read') throw new Error('a tool whose effect is "read" called preEdit');
    if (dryRun) {
      const cuts = intent.cuts?.map((wire) => `cutting ${wire}`);
      throw new DryRunStop(
        await this.rehearse(objects, intent),
        intent.unforeseen || intent.values?.some(isReference),
        cuts,
      );
    }
    await Promise.all([
      this.rollbackCheck.before(intent),
      this.viewBackup.keep(),
      effect !== 'view' && this.note.before(objects, intent),
    ]);
    this.context.permit = effect === 'view' ? 'view' : 'edit';
    this.context.owesPostEdit = true;
    if (effect === 'view') return;
    this.transaction.open();
    this.editor.ifPossible(
      () => this.modify(objects, !intent.values?.length || !intent.values.every(regroups)),
      'modify',
    );
    // If the step is split, each new transaction needs `modify()` again: one by one, as some may be deleted by then.
    this.transaction.whenSplit(() => {
      for (const target of new Set(objects)) this.editor.ifPossible(() => this.modify([target]));
    });
  }

  private modify(objects: readonly Target[], mayMove = true): void {
    const { modified } = this.transaction;
    const actors = [...new Set(objects.map(rootOf).filter(isActor))];
    this.editor.list(actors.filter((actor) => !modified.has(actor))).map((actor) => actor.modify());
    for (const actor of actors) modified.add(actor);
    // The root component holds the transform, so undo needs it as much as the actor. Any edit may have replaced it.
    if (mayMove) this.editor.list(actors).map((actor) => actor.root_component.modify());
    for (const target of new Set(objects)) if (!isActor(target)) void objectOf(target)?.locate().modify();
  }

  /** `preEdit` for a delete. It also keeps a copy of the actors, in case undo does not bring them back. */
  async preDelete(actors: ActorHandle[], cuts: string[]): Promise<void> {
    await this.preEdit(actors, { verb: 'delete', removes: true, cuts });
    await this.deleteBackup.keep(await this.rollbackCheck.deleting(actors, cuts));
  }

  /** Reads the result back, and fails the call if the editor did not keep it. */
  async postEdit({ made = [], at = [], gone = [], values: all = [] }: Result): Promise<void> {
    const values = all.filter(({ cell }) => !cell.writer.selfContained);
    this.context.owesPostEdit = false;
    this.rollbackCheck.made(made);
    const [kept, alive] = await Promise.all([
      Promise.all(values.map(({ cell }) => cell.read())),
      gone.length ? this.editor.list(gone).column((actor) => this.editor.isValid(actor)) : [],
      this.note.after(made, gone),
    ]);
    const survivors = gone.filter((_, index) => alive[index]);
    const deleted = gone.filter((_, index) => !alive[index]);
    await this.level.update(
      made,
      deleted,
      values.filter(isRename).map(actorOf),
      new Set(values.map(({ cell }) => cell.key)),
    );
    await this.checkPlaces(made, at);
    if (survivors.length) throw new ToolError(`The editor did not delete ${await this.names.formatSome(survivors)}.`);
    await this.compare(values, kept);
  }

  /** The read-back alone, for what is not in the level. */
  async checkKept(values: Change[]): Promise<void> {
    await this.compare(values, await each(values, ({ cell }) => cell.read()));
  }

  private async compare(values: Change[], kept: Value[]): Promise<void> {
    const lost = values.findIndex(({ after }, index) => !sameValue(after, kept[index]!));
    if (lost < 0) return;
    const { cell, after, item } = values[lost]!;
    const [wanted, actual] = await each([after, kept[lost]!], (value) => showValue(this.names, value));
    const name = await this.names.formatName(cellPart(cell));
    throw new ToolError(`${item}: ${name}: the editor kept ${actual}, not ${wanted}. It limits or ignores that value.`);
  }

  private async checkPlaces(actors: ActorHandle[], places: NonNullable<Result['at']>): Promise<void> {
    if (!places.length) return;
    const list = this.editor.list(actors);
    const [locations, rotations] = await Promise.all([
      list.column((actor) => actor.get_actor_location()),
      list.column((actor) => actor.get_actor_rotation()),
    ]);
    for (const [index, { location, rotation }] of places.entries()) {
      const kept = [locations[index]!, rotations[index]!];
      if (sameValue([withTriple(kept[0]!, location), withTriple(kept[1]!, rotation)], kept)) continue;
      const [name, where] = [await this.names.formatName(actors[index]!), await showValue(this.names, kept)];
      throw new ToolError(`The editor placed ${name} at ${where}, not at ${JSON.stringify([location, rotation])}.`);
    }
  }

  private async rehearse(objects: readonly Target[], intent: Intent): Promise<string> {
    const { verb = 'change', creates = [], removes, values = [] } = intent;
    const renames = values.filter(isRename);
    if (creates.length || removes || this.context.effect === 'view' || values.some(regroups)) {
      const labels = [...creates, ...renames.map(({ after }) => after as string)];
      this.forecast.note(labels, removes ? objects : renames.map(actorOf));
    }
    if (creates.length)
      return `would spawn ${creates.length}${intent.unchecked ? `; unchecked: ${intent.unchecked}` : ''}`;
    const changing = values.filter(
      ({ cell, before, after }) => !sameValue(after, before) || this.rehearsed.has(cellKey(cell)),
    );
    for (const { cell } of changing) this.rehearsed.add(cellKey(cell));
    const touched = values.length ? changing.map(({ cell }) => cellPart(cell)) : objects;
    const what = touched.length ? `${touched.length}: ${await this.names.formatSome(touched, 10)}` : 'nothing';
    const idle = values.length - changing.length;
    return `would ${verb} ${what}${idle ? `; ${idle} already as asked` : ''}`;
  }
}

function regroups({ cell }: Change): boolean {
  return isHandle(cell.owner) && GROUPING_KEYS.has(cell.key);
}

function isReference({ after }: Change): boolean {
  return after === null || isHandle(after);
}

function isRename({ cell }: Change): boolean {
  return cell.key === 'label' && isActor(cell.owner);
}

function actorOf({ cell }: Change): ActorHandle {
  return cell.owner as ActorHandle;
}
