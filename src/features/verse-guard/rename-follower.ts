import { andMore, counted } from '../../base/counted';
import { each, ignoreItemError } from '../../base/errors';
import { Fetcher } from '../../fetcher/fetcher';
import { CallContext } from '../../framework/context';
import type { Output } from '../../framework/output';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { VERSE_TAGS } from '../../objects/devices/verse-tags';
import { Projects } from '../../project/projects';
import { AloneEdits } from '../../utils/edits/alone-edits';
import { Renaming } from '../../verse/editable/renaming';
import type { Program } from '../../verse/model/loader';
import { DeviceReplacer } from './device-replacer';
import { actorsIn, type Held, type HeldActor, holds, newJsonOf, newPlaceOf } from './held';
import { HeldReader } from './held-reader';
import { isEmpty, PendingRenames, type Round, storeRounds } from './pending-renames';
import { type Misfit, PutBack } from './put-back';
import { MOST_NAMED, pathsOf, type SavedValue, saveValues } from './saved-values';

interface Followed {
  /** For the reply. */
  lines: string[];
  hasEdited: boolean;
}

/** After a build, carries placed values and devices to their new names. */
@PerCall()
export class RenameFollower {
  constructor(
    private readonly context: CallContext,
    private readonly settings: Settings,
    private readonly projects: Projects,
    private readonly fetcher: Fetcher,
    private readonly pending: PendingRenames,
    private readonly reader: HeldReader,
    private readonly replacer: DeviceReplacer,
    private readonly putBack: PutBack,
    private readonly aloneEdits: AloneEdits,
  ) {}

  /** `rounds` are as they were before the build. Each stays stored until the edits that follow it are committed. */
  async follow(rounds: Round[], source: Program, out: Output): Promise<void> {
    const file = await this.pending.file();
    const due = rounds.filter(({ held }) => !isEmpty(held));
    const stored = (some: Round[]): void =>
      storeRounds(
        file,
        some.map((round) => ({ ...round, built: true })),
      );
    stored(due);
    if (rounds.some(({ held }) => !held))
      out.line('Renames were built while no plugin ran, so any placed values and devices did not follow them.');
    if (!due.length) return;
    const level = (await this.projects.editor()) && (await this.reader.level());
    const waiting = due.filter(({ held }) => held!.level !== level);
    const stays = `The build is done, but placed values have not followed the renames. They are kept in ${file}, and build_verse tries again.`;
    this.context.ifFailed.add(stays);
    const followed: Followed[] = [];
    // Newest first, so that an older value goes only where no newer one was set.
    for (const { held, trails, built } of due.filter((round) => !waiting.includes(round)).toReversed())
      followed.push(await this.followRound(held!, new Renaming(trails, source), built));
    const lines = followed.flatMap((round) => round.lines);
    if (level && (await this.replacer.unloaded())) lines.push('Actors that are not loaded did not follow the renames.');
    this.context.whenKept(() => stored(waiting));
    await this.context.transactions.commit();
    this.context.ifFailed.delete(stays);
    // Undoing that step would bring back devices with no class, and empty the renamed fields.
    if (followed.some(({ hasEdited }) => hasEdited)) await this.aloneEdits.record('rename', 'build_verse');
    for (const line of lines) out.line(line);
    for (const { held } of waiting)
      out.line(`Renamed values of ${held!.level} wait. Call build_verse with that level open and the plugin running.`);
  }

  /** `isLate`: an earlier build dropped the values, so the user may have set new ones. */
  private async followRound(held: Held, renaming: Renaming, isLate: boolean): Promise<Followed> {
    const { heirs, made, left } = await this.replacer.replace(held, renaming);
    const find = await this.replacer.finder();
    const objects = new Set(
      held.values.flatMap(({ actor, value }) => [actor, ...actorsIn(value)]).map((a) => a.object),
    );
    const names = new Map(
      await each([...objects], async (object) => {
        const actor = heirs.get(object) ?? (await find(object));
        return [object, actor && (await this.fetcher.formatName(actor))] as const;
      }),
    );
    const nameOf = ({ object, name }: HeldActor): string => names.get(object) ?? name;
    const [writes, replaced, misfits]: [SavedValue[], SavedValue[], Misfit[]] = [[], [], []];
    const all = await each(held.values, async ({ actor, place, value, initial }) => {
      const path = `${nameOf(actor)},${place ? `editable:${newPlaceOf(place, renaming)}` : `property:${VERSE_TAGS}`}`;
      const saved = { path, value: newJsonOf(value, renaming, nameOf) };
      const gone = [actor, ...actorsIn(value)].find(({ object }) => !names.get(object));
      const now = gone ? undefined : await this.putBack.current(path).catch(ignoreItemError);
      const mayBeSet = isLate && now !== undefined && !made.includes(heirs.get(actor.object)!);
      if (gone) misfits.push({ ...saved, reason: `${gone.name} is no longer in the level` });
      else if (holds(now, saved.value)) return saved;
      else if (mayBeSet && initial !== undefined && !holds(now, initial))
        misfits.push({ ...saved, reason: 'it was set again since, and keeps that value' });
      else {
        writes.push(saved);
        if (mayBeSet && initial === undefined) replaced.push({ path, value: now });
      }
      return saved;
    });
    const { home } = this.settings;
    // The level is not saved yet, and UEFN may close before it is.
    const copy = saveValues(home, all);
    const earlier = replaced.length ? saveValues(home, replaced) : undefined;
    misfits.push(...(await this.putBack.write(writes)));
    const failed = new Set(misfits.map(({ path }) => path));
    const carried = writes.filter(({ path }) => !failed.has(path));
    const labels = left.slice(0, MOST_NAMED).map(({ label }) => label);
    const lines = [
      made.length && `placed again with the renamed class, not saved yet: ${await this.fetcher.formatSome(made)}`,
      carried.length && `followed the rename, not saved yet (a copy is in ${copy}): ${pathsOf(carried)}`,
      earlier && `What ${pathsOf(replaced)} held since the earlier build is saved in ${earlier}.`,
      left.length && `Not placed again, since the new class is gone too: ${andMore(labels, left.length)}`,
      misfits.length &&
        `${counted(misfits.length, 'value')} did not follow, saved in ${saveValues(home, misfits)} for restore_dropped_values:`,
      ...misfits.slice(0, MOST_NAMED).map(({ path, reason }) => `${path}: ${reason}`),
    ].filter((line) => typeof line === 'string');
    return { lines, hasEdited: made.length > 0 || carried.length > 0 };
  }
}
