// The format is described in docs/reference/stored-files.md.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { keyOfPath } from '../../base/hash';
import { writeWholeSync } from '../../base/atomic-file';
import { counted } from '../../base/counted';
import { ToolError } from '../../base/errors';
import { removeFile } from '../../base/files';
import { Editor } from '../../editor/editor';
import { CallContext } from '../../framework/context';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { LastBuild } from '../../project/build/last-build';
import { VerseBuilder } from '../../project/build/verse-builder';
import { Projects } from '../../project/projects';
import { VerseWorkspace } from '../../project/verse-workspace';
import { NO_TRAILS, pairsOf, renamesAny, Renaming, type Trails } from '../../verse/editable/renaming';
import type { Change } from '../../verse/files/draft';
import type { Program } from '../../verse/model/loader';
import { readJson } from '../../verse/sources/project';
import { type Held, isKnownTo } from './held';
import { HeldReader } from './held-reader';

/** The renames between two builds, and what the level held under the old names. */
export interface Round {
  trails: Trails;
  /** When its last rename was made, in milliseconds since 1970. */
  at: number;
  /** A build has taken the old names from the level, so `held` is all that is left of their values. */
  built: boolean;
  /** Absent while no editor could be asked. */
  held?: Held;
}

export const isEmpty = (held?: Held): boolean => !held?.values.length && !held?.devices.length;

/** Stores a project's renames until its level has followed them. */
@PerCall()
export class PendingRenames {
  constructor(
    private readonly context: CallContext,
    private readonly settings: Settings,
    private readonly projects: Projects,
    private readonly verse: VerseWorkspace,
    private readonly lastBuild: LastBuild,
    private readonly builder: VerseBuilder,
    private readonly editor: Editor,
  ) {}

  /** Call this before a rename's changes are written. If they never are, it does not count. Returns lines for the reply. */
  async add(changes: Change[], before: Program, after: Program): Promise<string[]> {
    const rounds = await this.rounds();
    const moves = new Map(changes.flatMap(({ path, movedTo }) => (movedTo ? [[path, movedTo]] : [])));
    const pairs = pairsOf(before, after, moves);
    if (!renamesAny(pairs)) return [];
    if (rounds.at(-1)?.built ?? true) rounds.push({ trails: NO_TRAILS, at: 0, built: false });
    for (const round of rounds) round.trails = new Renaming(round.trails, before).extended(pairs);
    const open = rounds.at(-1)!;
    const renaming = new Renaming(open.trails, after);
    const hasEditor = await this.hold(open, renaming);
    open.at = Date.now();
    await this.store(rounds);
    if (renaming.isEmpty) return [];
    if (!hasEditor)
      return [
        'No editor is connected, so placed values are not saved yet. They follow only if build_verse makes the next build, with the plugin running.',
      ];
    if (open.built)
      return [`Only the values of ${open.held!.level} follow, since earlier renames wait for that level.`];
    if (isEmpty(open.held)) return [];
    const { devices, values } = open.held!;
    const what = [...(devices.length ? [counted(devices.length, 'device')] : []), counted(values.length, 'value')];
    return [
      `Saved ${what.join(' and ')}, which build_verse carries to the new names. Call it even after a build in UEFN.`,
    ];
  }

  /** The rounds, with what the level holds now. Call this last before a build. */
  async refreshed(): Promise<Round[]> {
    const rounds = await this.rounds();
    const open = rounds.at(-1);
    if (open && !open.built) await this.hold(open, new Renaming(open.trails, await this.verse.program()));
    if (await this.exists()) await this.store(rounds);
    return rounds;
  }

  /** Forgets the renames that the source no longer has. A later build would make their saved values look lost. */
  async prune(): Promise<void> {
    if (await this.exists()) await this.store(await this.rounds());
  }

  /** From the names of the last build to those of the source. */
  async unbuilt(): Promise<Renaming | undefined> {
    const open = (await this.rounds()).at(-1);
    return open && !open.built ? new Renaming(open.trails, await this.verse.program()) : undefined;
  }

  async store(rounds: Round[]): Promise<void> {
    storeRounds(await this.file(), rounds);
  }

  async file(): Promise<string> {
    const { dir } = await this.projects.current();
    return join(this.settings.home, 'renames', `${keyOfPath(dir)}.json`);
  }

  private async exists(): Promise<boolean> {
    return !!(await this.projects.ifAny()) && existsSync(await this.file());
  }

  /** Oldest first. Only the last can be unbuilt. */
  private async rounds(): Promise<Round[]> {
    if (!(await this.exists())) return [];
    const file = await this.file();
    const { version, rounds } = readJson<{ version?: number; rounds: Round[] }>(file);
    if (version !== 1) throw new ToolError(`${file} holds renames of another version of uefn-mcp. Update this server.`);
    const [source, { program }, builtAt = 0] = await Promise.all([
      this.verse.program(),
      this.lastBuild.get(),
      this.builder.lastSuccess(),
    ]);
    for (const round of rounds) round.built ||= builtAt > round.at || (!!round.held && !isKnownTo(program, round.held));
    return rounds.filter(({ built, trails }) => built || !new Renaming(trails, source).isEmpty);
  }

  /** False if there is no editor to ask. */
  private async hold(round: Round, renaming: Renaming): Promise<boolean> {
    if (!(await this.projects.editor())) return false;
    await this.editor.letGo();
    // On a connection of its own, as `BuildGuard` explains.
    const apart = this.context.afresh();
    try {
      const reader = apart.resolve(HeldReader);
      if (isEmpty(round.held) || round.held!.level === (await reader.level())) round.held = await reader.read(renaming);
      // What another level held is final, and the open level is left to the build's own guard.
      else round.built = true;
      return true;
    } finally {
      apart.transactions.close();
    }
  }
}

export function storeRounds(file: string, rounds: Round[]): void {
  if (rounds.length) writeWholeSync(file, JSON.stringify({ version: 1, rounds }));
  else removeFile(file);
}
