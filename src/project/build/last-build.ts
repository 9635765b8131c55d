import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { writeWholeSync } from '../../base/atomic-file';
import { keyOfPath } from '../../base/hash';
import { CallContext } from '../../framework/context';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { Dropped } from '../../verse/editable/dropped';
import { Loader, type Program } from '../../verse/model/loader';
import type { Project } from '../../verse/sources/project';
import type { Source } from '../../verse/syntax/source';
import { Projects } from '../projects';
import { VerseWorkspace } from '../verse-workspace';
import { VerseBuilder } from './verse-builder';

interface BuildRecord {
  version: 1;
  /** When the build ended, in milliseconds since 1970. */
  at: number;
  /** We made the build, so `files` are all that it read. Otherwise they are those that we saw unchanged since. */
  ours: boolean;
  files: Record<string, string>;
}

/** The project's Verse as the editor's objects have it, beside the source on disk. */
export interface Built {
  source: Program;
  /** The source, unless that has dropped something: then the last build's text. */
  program: Program;
  /** What a build of the source would take from `program`. */
  dropped: Dropped;
  /** Nothing was built that `program` does not know. Otherwise only the editor's objects can tell. */
  isWhole: boolean;
  /** Files whose built text we never saw. Their text on disk stands in. */
  unseen: Source[];
}

/** Keeps the text of the project's last good build, whoever made it. A cache: without it, we ask the editor. */
@PerCall()
export class LastBuild {
  private loaded?: Promise<Built>;

  constructor(
    context: CallContext,
    private readonly settings: Settings,
    private readonly projects: Projects,
    private readonly verse: VerseWorkspace,
    private readonly loader: Loader,
    private readonly builder: VerseBuilder,
  ) {
    context.whenStale(() => (this.loaded = undefined));
  }

  get(): Promise<Built> {
    return (this.loaded ??= this.load());
  }

  /** After a good build of ours. `source` was read before it, so a file that changed meanwhile is left out. */
  async record(source: Program): Promise<void> {
    const now = (await this.verse.program()).symbols.sources;
    const same = [...source.symbols.sources].filter((file) => now.has(file));
    const ours = same.length === now.size && same.length === source.symbols.sources.size;
    const at = Math.max(Date.now(), (await this.builder.lastSuccess()) ?? 0);
    this.write(await this.projects.current(), { version: 1, at, ours, files: textsOf(same) });
  }

  private async load(): Promise<Built> {
    const [source, project] = await Promise.all([this.verse.program(), this.projects.ifAny()]);
    const files = [...source.symbols.sources];
    const record = project && (await this.current(project, files));
    const isWhole = record?.ours ?? false;
    const unseen = isWhole ? [] : files.filter(({ path }) => record?.files[path] === undefined);
    const built = this.loader.withTexts(source, { ...textsOf(unseen), ...record?.files });
    const dropped = new Dropped(built, source);
    return { source, program: dropped.names.length ? built : source, dropped, isWhole, unseen };
  }

  /** The stored record, unless the log shows a later build. That build read the files that are older than it. */
  private async current(project: Project, files: Source[]): Promise<BuildRecord | undefined> {
    const changedAt = ({ path }: Source): number => {
      // A copy or a move keeps the time of the last write.
      const stats = statSync(join(project.content, path), { throwIfNoEntry: false });
      return stats ? Math.floor(Math.max(stats.mtimeMs, stats.ctimeMs)) : Infinity;
    };
    const record = this.read(project);
    const isAsBuilt = (file: Source): boolean => file.path in record!.files && changedAt(file) <= record!.at;
    if (record && files.length === Object.keys(record.files).length && files.every(isAsBuilt)) return record;
    const at = files.length || record ? await this.builder.lastSuccess() : undefined;
    if (at === undefined) return record && { ...record, ours: false };
    if (record && at <= record.at) return record;
    const older = files.filter((file) => changedAt(file) <= at);
    return this.write(project, { version: 1, at, ours: false, files: textsOf(older) });
  }

  private read(project: Project): BuildRecord | undefined {
    try {
      const record = JSON.parse(gunzipSync(readFileSync(this.fileOf(project))).toString()) as BuildRecord;
      return record.version === 1 ? record : undefined;
    } catch {
      return undefined;
    }
  }

  private write(project: Project, record: BuildRecord): BuildRecord {
    try {
      writeWholeSync(this.fileOf(project), gzipSync(JSON.stringify(record)));
    } catch {
      // The log then shows a build that is later than the stored record, which is treated as someone else's.
    }
    return record;
  }

  private fileOf({ dir }: Project): string {
    return join(this.settings.home, 'cache', 'built', `${keyOfPath(dir)}.json.gz`);
  }
}

function textsOf(files: Source[]): Record<string, string> {
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}
