import { statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { isVerseDevice, VerseClasses } from '../../assets/verse-classes';
import { Projects } from '../../project/projects';
import { VerseBuilder } from '../../project/build/verse-builder';
import { Editables } from '../../objects/devices/editables/editables';
import type { Graph } from '../../objects/devices/wiring';
import { Access } from '../../framework/access';
import { counted } from '../../base/counted';
import { each } from '../../base/errors';
import { PerCall } from '../../framework/tool';
import { Catalogue } from '../../verse/api/catalogue';
import { check, declarationsOf } from '../../verse/check/check';
import { spoilsPlay } from '../../verse/check/publishing';
import { isCompatibilityError } from '../../verse/check/saved/compatibility';
import { layoutOf } from '../../verse/check/saved/layout';
import { Code } from '../../verse/codes';
import { isAbstract } from '../../verse/editable/shape';
import type { Program } from '../../verse/model/loader';
import { basesOf } from '../../verse/model/lookup';
import { filesBelow } from '../../base/folders';
import { missingDigests } from '../../verse/sources/digest-files';
import { sourcesOf } from '../../verse/sources/project';
import type { Saved } from '../../verse/sources/published';
import { type AuditCheck, type Finding, warning } from './finding';
import { UnseenCheck } from './unseen';

/** The project's files, against the level and the last build. */
@PerCall()
export class ProjectCheck implements AuditCheck {
  readonly subject = 'unplaced Verse devices';

  constructor(
    private readonly projects: Projects,
    private readonly builder: VerseBuilder,
    private readonly classes: VerseClasses,
    private readonly editables: Editables,
    private readonly access: Access,
    private readonly unseen: UnseenCheck,
  ) {}

  /** Needs no editor, so it is asked before the call takes its turn. */
  async onDisk(): Promise<Finding[]> {
    const [project, built, program, digests] = await Promise.all([
      this.projects.current(),
      this.builder.lastSuccess(),
      this.classes.source(),
      this.projects.digests(),
    ]);
    const python = filesBelow(project.dir, '.py').map((file): Finding => {
      const problem = `a .py file makes sessions and publishing fail. No tool moves it: move it out of ${project.dir}`;
      return { severity: 'error', where: relative(project.dir, file), problem };
    });
    const { findings } = check(program);
    const breaks = findings.filter(isCompatibilityError);
    const errors = findings.filter(({ severity }) => severity === 'error').length - breaks.length;
    const faults: Finding[] = errors
      ? [...python, { severity: 'error', where: 'Verse', problem: `${counted(errors, 'error')}. Call check_verse` }]
      : python;
    for (const { file, line, message } of findings.filter(({ code }) => code === Code.ExperimentalApi))
      faults.push({ severity: 'error', where: `${file}:${line}`, problem: `${message} Do without it` });
    for (const { file, line, code, message } of breaks)
      faults.push({ severity: 'error', where: `${file}:${line}`, problem: `${code} ${message}` });
    for (const { file, line, code, message } of findings.filter(spoilsPlay))
      faults.push(warning(`${file}:${line}`, `${code} ${message}`));
    if (!errors) faults.push(...unrecorded(program));
    const unread = program.published?.problem;
    if (unread) faults.push({ severity: 'unchecked', where: 'Verse', problem: unread });
    const sources = sourcesOf(project);
    const missing = sources.length ? missingDigests(digests) : undefined;
    if (missing) faults.push({ severity: 'unchecked', where: 'Verse', problem: `names from Epic's API. ${missing}` });
    // A bare build stops if anything is unsaved, and saving belongs to the level's tools.
    const build = `Call build_verse with unsaved "${this.access.has('level') ? 'save' : 'ask'}"`;
    if (built === undefined) {
      const problem = `the editor's log shows no successful build. ${build}`;
      return [...faults, ...(sources.length ? [{ severity: 'warning', where: 'Verse', problem } as const] : [])];
    }
    const newer = sources.filter((path) => Math.floor(statSync(join(project.content, path)).mtimeMs) > built);
    return [
      ...faults,
      ...newer.map((where): Finding => ({
        severity: 'warning',
        where,
        problem: `newer than the last good build. ${build}`,
      })),
    ];
  }

  async run(graph: Graph): Promise<Finding[]> {
    const [{ symbols }, placed] = await Promise.all([
      this.classes.source(),
      each(graph.devices.filter(isVerseDevice), (device) => this.editables.classOf(device)),
    ]);
    const own = Catalogue.of(symbols).devices.filter(({ origin }) => origin === 'source');
    // A class that others build on need not be placed itself.
    const used = new Set([...placed, ...own.flatMap(basesOf)].map((type) => type?.path));
    const unplaced = own.filter((type) => !used.has(type.path) && !isAbstract(type));
    if (!unplaced.length || (await this.unseen.anyUnloaded(graph))) return [];
    return unplaced.map(({ name, source }) =>
      warning(source!.path, `the device ${name} is never placed, so it never runs. Spawn it`),
    );
  }
}

/** Without a record, only the write that breaks saved data warns of it, and no later audit can. */
function unrecorded(program: Program): Finding[] {
  const { published } = program;
  const layout = layoutOf(program.symbols, declarationsOf(program));
  const saved = [...layout.values()].find(({ kind }) => kind === 'weak_map');
  if (!saved || published?.problem) return [];
  const isRecorded = ([name, now]: [string, Saved]): boolean => partsIn(published?.layout.get(name)) >= partsIn(now);
  if ([...layout].every(isRecorded)) return [];
  const lack = published
    ? 'its saved data has grown since the recorded version'
    : 'it saves player data, and no published version is recorded to compare with';
  const problem = `${lack}. Once the user has published, call check_verse with published: true`;
  return [{ severity: 'note', where: saved.file, problem }];
}

/** Saved data that stays compatible can only gain parts, so counting them shows a change. */
function partsIn(saved?: Saved): number {
  if (!saved) return -1;
  return saved.kind === 'weak_map' ? 0 : saved.kind === 'enum' ? saved.values.length : saved.fields.length;
}
