import type { Editor } from '../../editor/editor';
import type { Value } from '../../editor/remote/values';
import { blame, each, ToolError } from '../../base/errors';
import { isNull } from '../../base/json';
import { pushTo } from '../../base/maps';
import { asInPython } from '../../base/spelling';
import type { Converter } from '../values/converter';
import type { Names } from '../names/names';
import {
  type ActorHandle,
  type Change,
  type FieldPart,
  isActor,
  keyOf,
  rootOf,
  type Cell,
  type Stage,
  type Target,
  type Writer,
} from '../target';

export interface Assignment {
  part: FieldPart;
  /** JSON, or a `Derived`. */
  value: unknown;
  /** The caller's item, such as `edits[3]`. */
  item: string;
}

/**
 * A writer for one cell. If the editor refuses the write, the error names the caller's item.
 * An async `write` ends before the next begins, so cells that share a stored value do not undo each other.
 */
export function oneByOne(write: (after: Value, before: Value) => void | Promise<void>): Writer {
  return {
    stage: 'plain',
    write(changes, editor) {
      for (const [index, { cell, before, after, item }] of changes.entries()) {
        const name = `${item}: ${cell.key}`;
        const pending = editor.onBehalfOf(name, () => write(after, before));
        if (!(pending instanceof Promise)) continue;
        return pending.then(
          () => this.write(changes.slice(index + 1), editor),
          (error: unknown) => Promise.reject(blame(name, error)),
        );
      }
      return undefined;
    },
  };
}

/** The writer of a value that cannot be written. An edit fails with the reason, before it changes anything. */
export function readOnly(refusal: string): Writer {
  return { stage: 'plain', refusal, write() {} };
}

/** Whether the cell is written through one of Epic's toolsets, whose writes undo may not cover. */
export function isByToolset({ writer: { stage } }: Cell): boolean {
  return stage === 'rebuild' || stage === 'toolset';
}

export function cellKey({ owner, key }: Cell): string {
  return `${keyOf(owner)} ${key}`;
}

/** Equal for all spellings of one property. */
export function propertyKey(cell: Cell): string {
  return cell.isProperty ? `${keyOf(cell.owner)},${asInPython(cell.key)}` : cellKey(cell);
}

export function cellPart({ owner, key, part }: Cell): Target {
  return part ?? { parent: owner, kind: 'property', name: key };
}

/** Converts every value before anything is written. Assignments to one cell apply in order. */
export function planChanges(assignments: Assignment[], converter: Converter, names: Names): Promise<Change[]> {
  const byCell = new Map<string, Assignment[]>();
  for (const assignment of assignments.flatMap(withFlag))
    pushTo(byCell, cellKey(assignment.part.field.cell), assignment);
  return each([...byCell.values()], async (group) => {
    const { cell, whole: before } = group[0]!.part.field;
    let after = before;
    for (const { part, value, item } of group) {
      try {
        if (cell.writer.refusal) throw new ToolError(cell.writer.refusal);
        after = await (cell.accept?.(value, after, part.field.valuePath, converter) ??
          converter.convertAt(value, after, part.field.valuePath));
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        throw blame(`${item}: ${await names.formatName(cellPart(cell))}`, error);
      }
    }
    return { cell, before, after, item: group.at(-1)!.item };
  });
}

function withFlag(assignment: Assignment): Assignment[] {
  const { flag } = assignment.part.field.cell;
  if (!flag) return [assignment];
  // Null switches the override off, also when a client sends it as a string.
  const value = isNull(assignment.value) && !assignment.part.field.valuePath.length ? null : assignment.value;
  return [
    { ...assignment, part: flag, value: value !== null },
    { ...assignment, value },
  ];
}

/** Writes stage by stage. Parents move first, since moving a parent takes its children along. */
export async function writeChanges(editor: Editor, changes: Change[]): Promise<void> {
  const inStage = (stage: Stage): Change[] => changes.filter(({ cell }) => cell.writer.stage === stage);
  // Detached first, so that swapping a parent and its child never makes a cycle on the way.
  const detached = changes
    .filter(({ cell, before, after }) => cell.key === 'parent' && isActor(cell.owner) && before && before !== after)
    .map((change) => ({ ...change, after: null }));
  for (const some of [inStage('rebuild'), detached, inStage('plain'), inStage('toolset')]) await write(editor, some);
  const byActor = new Map<ActorHandle, Change[]>();
  for (const move of inStage('move')) pushTo(byActor, rootOf(move.cell.owner) as ActorHandle, move);
  const moves = [...byActor.values()];
  for (const generation of await parentsFirst(editor, [...byActor.keys()])) {
    const together = generation.flatMap((index) => moves[index]!);
    await write(editor, together);
  }
}

async function write(editor: Editor, changes: Change[]): Promise<void> {
  const byWriter = new Map<Writer, Change[]>();
  for (const change of changes) pushTo(byWriter, change.cell.writer, change);
  for (const [writer, group] of byWriter) {
    // Most writers only queue operations, and there can be thousands of them.
    const pending = writer.write(group, editor);
    if (pending) await pending;
  }
}

/** Indices into `actors`, by generation: each actor comes after those that it is attached to. */
async function parentsFirst(editor: Editor, actors: ActorHandle[]): Promise<number[][]> {
  const generations: number[][] = [];
  for (let waiting = [...actors.keys()], above = actors; waiting.length;) {
    const parents = actors.length > 1 ? await editor.list(above).column((a) => a.get_attach_parent_actor()) : [];
    generations.push(waiting.filter((_, index) => !parents[index]));
    waiting = waiting.filter((_, index) => parents[index]);
    above = parents.filter((parent) => parent !== null);
  }
  return generations;
}
