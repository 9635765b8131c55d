import { listSome } from '../../base/counted';
import { Editor, type ScriptResult } from '../../editor/editor';
import { EditorError } from '../../editor/remote/queue';
import { pushTo } from '../../base/maps';
import { Compensations, type Report } from '../../framework/compensations';
import type { Rollback } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { LOOK } from '../../framework/verdict';
import { printLabel } from '../names/name-syntax';
import { DeleteBackup, type Paste } from './delete-backup';
import { newId } from './delete-backup-file';

const MOST_NAMED = 20;
const MAY_DELETE = /destroy|delete/i;
const UNDONE = 'The edits that undo recorded were rolled back';

/** The level's actors: each one's label by its object name. Labels are empty where they were not read. */
type Census = Map<string, string>;

/**
 * Runs a script, with a copy of each actor that it deletes. Nothing tells us what else it touched, so after a failure
 * this checks the one thing it can: which actors there are.
 */
@PerCall()
export class ScriptCheck {
  private paste!: Paste;

  constructor(
    private readonly editor: Editor,
    private readonly compensations: Compensations,
    private readonly backup: DeleteBackup,
  ) {}

  async before(code: string): Promise<void> {
    const was = await this.census(MAY_DELETE.test(code));
    const paste: Paste = (this.paste = { id: newId() });
    this.compensations.push({
      findsAfresh: true,
      takeBack: (call, rollback) => call.resolve(ScriptCheck).check(was, rollback, paste.copies),
      otherwise: unchecked,
    });
  }

  /** Call this after `before`, inside the transaction. */
  run(code: string): Promise<ScriptResult> {
    return this.backup.keepForScript(this.paste, (file) => this.editor.script(code, file));
  }

  async check(was: Census | undefined, rollback: Rollback, copies?: Set<string>): Promise<Report | undefined> {
    const now = was && (await this.census(true));
    if (!was || !now) return unchecked(rollback);
    if (copies) standIn(copies, was, now);
    const differences = [some('deleted', was, now), some('new', now, was)].flat().join('; ');
    const undone = rollback === 'undone' ? `${UNDONE}. ` : '';
    if (differences) return { stays: `${undone}What stays is ${differences}. Values were not checked. ${LOOK}` };
    const same = copies ? 'No other actor is new or missing' : 'The level has the same actors';
    if (undone || copies) return { stays: `${undone}${same}; values, assets and files were not checked.` };
    return undefined;
  }

  /** Undefined if the editor cannot list its actors, which must not stop a script. */
  private async census(withLabels: boolean): Promise<Census | undefined> {
    const { editor } = this;
    const level = () => editor.list(editor.actors.get_all_level_actors());
    const [names, labels] = await Promise.all([
      editor.attempt(() => level().map((actor) => actor.get_name()).ref),
      withLabels ? editor.attempt(() => level().map((actor) => actor.get_actor_label()).ref) : [],
    ]);
    if (names instanceof EditorError) return undefined;
    return new Map(names.map((name, index) => [name, labels instanceof EditorError ? '' : (labels[index] ?? '')]));
  }
}

/** Lists each pasted copy under the object name of a missing actor with its label. */
function standIn(copies: Set<string>, was: Census, now: Census): void {
  const missing = new Map<string, string[]>();
  for (const [name, label] of was) if (!now.has(name)) pushTo(missing, label, name);
  for (const copy of copies) {
    const label = now.get(copy) ?? '';
    const original = missing.get(label)?.pop();
    if (original && now.delete(copy)) now.set(original, label);
  }
}

function unchecked(rollback: Rollback): Report | undefined {
  return rollback === 'undone' ? { stays: `${UNDONE}, but nothing was checked.` } : undefined;
}

/** The actors of `all` that `others` lacks, under a heading. */
function some(heading: string, all: Census, others: Census): string[] {
  const names = [...all].flatMap(([name, label]) => (others.has(name) ? [] : printLabel(label || name)));
  return names.length ? [`${heading}: ${listSome(names, MOST_NAMED)}`] : [];
}
