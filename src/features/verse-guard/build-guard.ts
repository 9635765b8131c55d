import { existsSync } from 'node:fs';
import { Editor } from '../../editor/editor';
import { NOT_BUILT } from '../../objects/devices/editables/field-values';
import { type Built, LastBuild } from '../../project/build/last-build';
import { Projects } from '../../project/projects';
import { CallContext } from '../../framework/context';
import { counted, listSome } from '../../base/counted';
import { each, isItemError, ToolError } from '../../base/errors';
import { removeFile } from '../../base/files';
import type { Output } from '../../framework/output';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { editableMembers } from '../../verse/editable/shape';
import type { Program } from '../../verse/model/loader';
import { holds } from './held';
import { HeldReader } from './held-reader';
import { type AtRisk, LevelValues } from './level-values';
import { isEmpty, PendingRenames, type Round } from './pending-renames';
import { PutBack } from './put-back';
import { RenameFollower } from './rename-follower';
import { fileOfValues, MOST_NAMED, pathsOf, printValues, type SavedValue, saveValues } from './saved-values';

export interface Kept extends AtRisk {
  source: Program;
  /** Holds `doomed` and `unsure`, if there are any. */
  file?: string;
  /** No reply has named the file, so it can go if the build changes nothing. */
  isSpare: boolean;
  renames: Round[];
}

/** Takes placed values through a build: it saves them before, and carries over those that fit after. */
@PerCall()
export class BuildGuard {
  constructor(
    private readonly context: CallContext,
    private readonly settings: Settings,
    private readonly projects: Projects,
    private readonly lastBuild: LastBuild,
    private readonly editor: Editor,
    private readonly putBack: PutBack,
    private readonly pending: PendingRenames,
  ) {}

  /** It asks the editor only if the source has dropped something, or the last build was not ours. */
  async before(): Promise<Kept> {
    const built = await this.lastBuild.get();
    const renames = await this.pending.refreshed();
    const { doomed, unsure, notes } = await this.atRisk(built);
    const follows = followedBy(renames);
    const [lost, doubtful] = [doomed, unsure].map((values) => values.filter((value) => !follows(value)));
    const risk = { doomed: lost!, unsure: doubtful!, notes };
    const all = [...risk.doomed, ...risk.unsure];
    const { home } = this.settings;
    const isSpare = !risk.doomed.length && !existsSync(fileOfValues(home, all));
    return { ...risk, source: built.source, renames, isSpare, file: all.length ? saveValues(home, all) : undefined };
  }

  /** After a good build. */
  async after({ source, doomed, unsure, notes, file, isSpare, renames }: Kept, out: Output): Promise<void> {
    await this.lastBuild.record(source);
    for (const note of notes) out.line(note);
    if (!file && !renames.length) return;
    this.context.goStale();
    const saved = `The values from before the build are saved in ${file}.`;
    if (file) this.context.ifFailed.add(saved);
    if (renames.length) await this.context.resolve(RenameFollower).follow(renames, source, out);
    if (!file) return;
    // A value whose type may be the same is only named: it may have followed a new default.
    const changed = (await each(unsure, async (one) => ((await this.isStillThere(one)) ? [] : [one]))).flat();
    const misfits = await this.putBack.write(doomed);
    const failed = new Set(misfits.map(({ path }) => path));
    const carried = doomed.filter(({ path }) => !failed.has(path));
    const gone = [...misfits, ...changed];
    if (carried.length) out.line(`carried over, not saved yet: ${pathsOf(carried)}`);
    if (gone.length) {
      out.line(
        `The build dropped or changed ${counted(gone.length, 'value')}, saved in ${saveValues(this.settings.home, gone)}. To put back those that fit, call restore_dropped_values with that file and any new names.`,
      );
      printValues(gone, out);
    }
    if (isSpare && !gone.length) removeFile(file);
    this.context.ifFailed.delete(saved);
  }

  /** For a build that we cannot follow to its end, so that nothing could be carried over. */
  async refuseIfLosing(nothing: string, out: Output): Promise<void> {
    const { doomed, notes, file, renames } = await this.before();
    const due = renames.filter(({ held }) => !isEmpty(held));
    const level = due.length && (await this.projects.editor()) && (await this.context.resolve(HeldReader).level());
    if (due.some(({ built, held }) => !built || held!.level === level))
      throw new ToolError(`${nothing}: placed values have yet to follow a rename. Call build_verse first.`);
    for (const note of notes) out.line(note);
    if (!doomed.length)
      return file ? out.line(`In case the build drops any, placed values are saved in ${file}.`) : undefined;
    throw new ToolError(
      `${nothing}: it builds Verse, which would drop ${pathsOf(doomed)}. Call build_verse first, which carries over the values that fit. They are saved in ${file}.`,
    );
  }

  private async atRisk({ source, dropped, isWhole }: Built): Promise<AtRisk> {
    const none = { doomed: [], unsure: [], notes: [] };
    const { names } = dropped;
    if (isWhole && !names.length) return none;
    if (!(await this.projects.editor())) {
      const what = names.length ? listSome(names, MOST_NAMED) : 'what the last build had';
      const matters = names.length || source.symbols.ownTypes().some((type) => editableMembers(type).size);
      return matters
        ? { ...none, notes: [`No plugin runs, so placed values were not saved or checked: ${what}`] }
        : none;
    }
    await this.editor.letGo();
    // On the call's own connection, a failed build would be followed by a rollback that waits for a busy editor.
    const apart = this.context.afresh();
    try {
      const own = await apart.resolve(LastBuild).get();
      return await apart.resolve(LevelValues).atRisk(own.dropped, own.isWhole ? undefined : own.unseen);
    } finally {
      apart.transactions.close();
    }
  }

  private async isStillThere({ path, value }: SavedValue): Promise<boolean> {
    try {
      // A row may have gained fields, which read as not built before.
      return holds(await this.putBack.current(path), value, (now, was) => now === was || was === `<${NOT_BUILT.kind}>`);
    } catch (error) {
      if (isItemError(error)) return false;
      throw error;
    }
  }
}

/** Whether a value is in one of the places that follow a rename. */
function followedBy(rounds: Round[]): (value: SavedValue) => boolean {
  const open = rounds.find(({ built }) => !built);
  const paths = new Set(open?.held?.values.map(({ path }) => path));
  return ({ path }) => [...path.matchAll(/[.[]|$/g)].some(({ index }) => paths.has(path.slice(0, index)));
}
