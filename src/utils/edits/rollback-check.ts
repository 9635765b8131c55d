import { Editor } from '../../editor/editor';
import type { RemoteList } from '../../editor/remote/list';
import type { Actor } from '../../editor/unreal';
import { counted } from '../../base/counted';
import { remember } from '../../base/maps';
import { Compensations, type Report } from '../../framework/compensations';
import { CallContext, type Rollback } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { LOOK, TOOK_FRAMES } from '../../framework/verdict';
import { broughtAlong } from '../child-actors';
import { cellKey, cellPart, isByToolset, propertyKey } from './changes';
import { DeleteBackup } from './delete-backup';
import { DeleteLosses } from './delete-losses';
import type { Intent } from './edits';
import { Originals } from './originals';
import { isEmpty } from './saved';
import { differing, WriteBack } from './write-back';
import { LevelIndex } from '../names/level-index';
import { Names } from '../names/names';
import { sameValue } from '../values/same-value';
import { type ActorHandle, type Cell, type Change, type FieldPart, isActor, rootOf, type Target } from '../target';

const MOST_NAMED = 20;
const REVERTED = `${TOOK_FRAMES}. Its earlier parts were written back, and their undo steps remain.`;

/**
 * Records what the open transaction does, so that "nothing changed" is said only after checking. Its compensation is the
 * last to run: it writes back the values that undo missed, and names all that still differs.
 */
@PerCall()
export class RollbackCheck {
  private changes = new Map<string, Change>();
  /** Moves that came after another, which may have moved their actors already. */
  private lateMoves = new Map<string, Change>();
  /** The first ordinary write of each property, by `propertyKey`. */
  private properties = new Map<string, Change>();
  /** The `propertyKey` of each property whose original is recorded as that of its option. */
  private covered = new Set<string>();
  private spawned = new Set<Target>();
  private actorCount?: number;
  private actors?: RemoteList<Actor>;
  private original?: Promise<Set<ActorHandle>>;
  private recording = false;
  private moved = false;
  /** The transaction has done something that writing old values back would not reverse. */
  private irreversible = false;
  /** The keys of the cells that Epic's toolsets write, and of the cells that change along with those. */
  private unsure = new Set<string>();

  constructor(
    private readonly editor: Editor,
    private readonly level: LevelIndex,
    private readonly names: Names,
    private readonly deleteLosses: DeleteLosses,
    private readonly deleteBackup: DeleteBackup,
    private readonly context: CallContext,
    private readonly compensations: Compensations,
    private readonly originals: Originals,
    private readonly writeBack: WriteBack,
  ) {}

  async before({ creates, removes, values }: Intent): Promise<void> {
    if (!this.recording) this.start();
    this.irreversible ||= !creates && !values && this.context.effect !== 'view';
    if (creates || removes) this.actors ??= this.editor.list(this.editor.actors.get_all_level_actors());
    this.actorCount ??= await this.actors?.size();
    const existing = (values ?? []).filter(
      ({ cell }) => !cell.writer.selfContained && !this.spawned.has(rootOf(cell.owner)),
    );
    const unsure = existing.filter(({ cell }) => isByToolset(cell)).flatMap((change) => this.originalsOf(change));
    const isCovered = (cell: Cell): boolean => this.covered.size > 0 && this.covered.has(propertyKey(cell));
    const plain = existing.filter(({ cell }) => !isByToolset(cell) && !isCovered(cell));
    for (const change of [...unsure, ...plain]) this.record(change);
    for (const { cell } of unsure) this.unsure.add(cellKey(cell));
    this.moved ||= !!values?.some(({ cell }) => cell.writer.stage === 'move' || cell.key === 'parent');
    await this.originals.keep(
      unsure.map(({ cell }) => this.changes.get(cellKey(cell))!),
      { unsure: true },
    );
  }

  /** What puts a toolset's write back. It may also change an option's flag, and the property that the flag hides. */
  private originalsOf(change: Change): Change[] {
    const { cell } = change;
    const asFound = (part?: FieldPart): Change[] =>
      part ? [{ ...change, cell: part.field.cell, before: part.field.whole }] : [];
    // After a write of the option's property, the option no longer holds what the transaction found.
    const behind = cell.behind && propertyKey(cell.behind.field.cell);
    const earlier = behind && !this.covered.has(behind) && this.properties.get(behind);
    if (earlier) return [...asFound(cell.flag), earlier];
    if (behind) this.covered.add(behind);
    return [...asFound(cell.flag), ...asFound(cell.flag && cell.behind), change];
  }

  private record(change: Change): void {
    const [key, { stage }] = [cellKey(change.cell), change.cell.writer];
    // After an earlier move, what this step found is no longer what the transaction found.
    const isLate = stage === 'move' && this.moved;
    this.irreversible ||= isLate || stage === 'rebuild';
    const into = isLate ? this.lateMoves : this.changes;
    if (change.cell.isProperty) remember(this.properties, propertyKey(change.cell), () => change);
    into.set(key, { ...change, before: (into.get(key) ?? change).before });
  }

  made(actors: ActorHandle[]): void {
    for (const actor of actors) this.spawned.add(actor);
  }

  isNew(actor: ActorHandle): boolean {
    return this.spawned.has(actor);
  }

  /** Notes a delete while the actors can still be read. Returns the actors that predate the transaction. */
  async deleting(actors: ActorHandle[], cuts: string[]): Promise<ActorHandle[]> {
    // Not `spawned`, since an actor can bring others with it.
    if (this.spawned.size) this.original ??= this.actors?.read().then((all) => new Set(all));
    const original = await this.original;
    const old = original ? actors.filter((actor) => original.has(actor)) : actors;
    const going = new Set<unknown>(old);
    // An old value that refers to an actor can no longer be saved once that actor is gone.
    const edited = [...this.changes.values(), ...this.lateMoves.values()].filter(
      ({ cell, before }) => going.has(rootOf(cell.owner)) || cell.key === 'parent' || [before].flat().some(isActor),
    );
    await Promise.all([this.deleteLosses.note(old, cuts, this.moved), this.originals.keep(edited)]);
    return old;
  }

  private start(): void {
    this.recording = true;
    this.context.whenKept(() => this.clear());
    this.compensations.push({
      findsAfresh: true,
      takeBack: (call, rollback) => (call === this.context ? this.check(rollback) : this.checkAfresh(call, rollback)),
      otherwise: (rollback, error) => this.unchecked(rollback, error),
    });
  }

  private clear(): void {
    [this.changes, this.spawned, this.moved, this.recording] = [new Map(), new Set(), false, false];
    this.actorCount = this.actors = this.original = undefined;
    [this.unsure, this.lateMoves, this.irreversible] = [new Set(), new Map(), false];
    [this.properties, this.covered] = [new Map(), new Set()];
    this.deleteLosses.committed();
    this.originals.clear();
  }

  private async check(rollback: Rollback): Promise<Report | void> {
    if (rollback !== 'split') return notTakenBack(await this.leftovers(isRolledBack(rollback)));
    // A tool that is still running could write after us.
    const reverted = !this.irreversible && !this.context.unfinished.size;
    if (reverted) await this.revert();
    const staying = (await this.staying()).join('; ');
    if (staying) return { reverted, stays: `What stays is ${staying}.` };
    return reverted ? { reverted, mended: REVERTED } : { stays: 'No new actor or changed value was found.' };
  }

  /** On a new connection, where only paths are left. For all else, we trust the plugin's report of its rollback. */
  private async checkAfresh(call: CallContext, rollback: Rollback): Promise<Report | void> {
    if (!isRolledBack(rollback)) return this.unchecked(rollback);
    const { stuck } = this.originals.restored ? { stuck: [] } : await this.originals.restore(call);
    const { beforePlacing } = this.originals;
    // Undo may have brought back actors that were deleted before the placing.
    const deleted = this.deleteLosses.current.deleted.map(({ path }) => path.slice(path.lastIndexOf('.') + 1));
    const unknown = beforePlacing
      ? await call.resolve(RollbackCheck).newSince(new Set([...beforePlacing, ...deleted]))
      : [];
    return notTakenBack([...stuck, ...unknown]);
  }

  /** Names the devices whose paths never reached us. Others may have edited the level by now, so none is deleted. */
  async newSince(before: Set<string>): Promise<string[]> {
    const level = this.editor.list<Actor>(this.editor.actors.get_all_level_actors());
    const names = await level.column((actor) => actor.get_name());
    const added = await level.pick(names.flatMap((name, index) => (before.has(name) ? [] : index))).read();
    const brought = await broughtAlong(this.editor, added);
    const pasted = new Set(this.deleteBackup.copies);
    const found = added.filter((actor) => !brought.has(actor) && !pasted.has(actor));
    if (!found.length) return [];
    return [`${await this.names.formatSome(found, MOST_NAMED)}, new since UEFN was asked to place a device`];
  }

  private unchecked(rollback: Rollback, error?: unknown): Report | undefined {
    const { connected, cutOff } = this.context.transactions;
    if (rollback === 'split') return { stays: `Some of its edits may stay. ${LOOK}` };
    if (connected) return { stays: `The rollback could not be checked (${(error as Error).message}). ${LOOK}` };
    if (!cutOff || isEmpty(this.originals.saved) || !isRolledBack(rollback)) return undefined;
    const items = new Set([...this.unsure].map((key) => this.changes.get(key)!.item));
    if (this.originals.saved.strays.length) items.add('the devices that it placed');
    if (!items.size) return undefined;
    const named = [...items].slice(0, MOST_NAMED).join(', ') + (items.size > MOST_NAMED ? ' and more' : '');
    return { stays: `The editor rolled the level edits back, but undo may have missed ${named}. ${LOOK}` };
  }

  /** After a rollback: mends what undo left of the toolsets' work, and returns what is still not as it was. */
  private async leftovers(rolledBack: boolean): Promise<string[]> {
    const isUnsure = ({ cell }: Change): boolean => this.unsure.has(cellKey(cell));
    const made = [...this.changes.values()].filter(
      (change) =>
        (isUnsure(change) || !sameValue(change.before, change.after)) &&
        !(this.originals.restored && this.originals.has(change.cell)),
    );
    const owners = [...new Set(made.map(({ cell }) => rootOf(cell.owner)))];
    const alive = new Set(this.actors ? await this.alive(owners) : owners);
    const missed = await differing(made.filter(({ cell }) => alive.has(rootOf(cell.owner))).map(reversed));
    const stuck = [
      ...missed.filter((change) => !isUnsure(change)),
      ...(await this.writeBack.values(missed.filter(isUnsure).toReversed())),
    ];
    if (rolledBack) await this.writeBack.remove(await this.placed());
    return [
      ...(stuck.length ? [await this.names.formatSome(stuck.map(({ cell }) => cellPart(cell)))] : []),
      ...(await this.miscount()),
    ];
  }

  private async miscount(): Promise<string[]> {
    const count = this.actorCount === undefined ? undefined : await this.level.countAfresh();
    return count === this.actorCount ? [] : [`the level has ${count} actors, and had ${this.actorCount}`];
  }

  /** The devices that Epic's toolset placed, and that are in the level. */
  private async placed(): Promise<ActorHandle[]> {
    const { strays } = this.originals.saved;
    if (!strays.length) return [];
    const positions = await this.level.paths();
    return this.level.at(strays.flatMap((path) => positions.get(path.toLowerCase()) ?? []));
  }

  /** Takes back the committed parts of a split step. A value that is no longer what we wrote may be the user's. */
  private async revert(): Promise<void> {
    const changes = [...this.changes.values()];
    const alive = new Set(await this.alive([...new Set(changes.map(({ cell }) => rootOf(cell.owner)))]));
    const missed = await differing(changes.filter(({ cell }) => alive.has(rootOf(cell.owner))).map(reversed));
    const ours = missed.filter(({ cell, before }) => sameValue(this.changes.get(cellKey(cell))!.after, before));
    await this.writeBack.values(ours.toReversed());
    const made = (await this.alive([...this.spawned])) as ActorHandle[];
    await this.writeBack.remove([...new Set([...made, ...(await this.placed())])]);
  }

  /** After a split step has failed: what is not as it was. */
  private async staying(): Promise<string[]> {
    const { editor, names } = this;
    const level = this.actors && editor.list<Actor>(editor.actors.get_all_level_actors());
    const [was, now] = (await Promise.all([this.actors?.read(), level?.read()])).map((all) => new Set<Target>(all));
    const added = [...now!].filter((actor) => !was!.has(actor));
    const gone = new Set([...was!].filter((actor) => !now!.has(actor)));
    const changes = [...this.changes.values()].filter(({ cell }) => !gone.has(rootOf(cell.owner)));
    const values = await Promise.all(changes.map(({ cell }) => cell.read()));
    const changed = changes.filter(({ before }, index) => !sameValue(before, values[index]!));
    return [
      added.length && `new: ${await names.formatSome(added, MOST_NAMED)}`,
      changed.length &&
        `changed: ${await names.formatSome(
          changed.map(({ cell }) => cellPart(cell)),
          MOST_NAMED,
        )}`,
      gone.size && `deleted: ${counted(gone.size, 'actor')}`,
    ].filter((part) => typeof part === 'string');
  }

  private async alive<T extends Target>(targets: T[]): Promise<T[]> {
    const actors = targets.filter(isActor) as Target[] as ActorHandle[];
    if (!actors.length) return targets;
    const valid = await this.editor.list(actors).column((actor) => this.editor.isValid(actor));
    const dead = new Set<Target>(actors.filter((_, index) => !valid[index]));
    return targets.filter((target) => !dead.has(target));
  }
}

function isRolledBack(rollback: Rollback): boolean {
  return rollback === 'undone' || rollback === 'empty';
}

function notTakenBack(leftovers: string[]): Report | undefined {
  if (!leftovers.length) return undefined;
  const more = leftovers.length > MOST_NAMED ? `; and ${leftovers.length - MOST_NAMED} more` : '';
  return { stays: `Undo did not take back: ${leftovers.slice(0, MOST_NAMED).join('; ')}${more}. ${LOOK}` };
}

function reversed(change: Change): Change {
  return { ...change, before: change.after, after: change.before };
}
