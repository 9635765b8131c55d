import { mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { inject } from 'tsyringe';
import { isReadingTool } from '../../editor/remote/permits';
import { withEnding } from '../../base/folders';
import { hashOf } from '../../base/hash';
import { CallContext } from '../../framework/context';
import type { ToolDefinition } from '../../framework/registry';
import { Settings } from '../../framework/settings';
import { type Constructor, PerCall } from '../../framework/tool';

const MOST_KEPT = 100;
const ENDING = '.edit';

const WAYS_BACK = {
  verse: 'restore_verse_file takes it back; list_verse_snapshots shows the earlier texts.',
  widgets: 'To take it back, make the opposite edit with the widget tools.',
  widgetValue: 'To take it back, set the old value with set_actor_property.',
  asset: 'To take it back, ask the user to delete the new asset.',
  assets: 'manage_assets moves or deletes an asset, and import_assets puts back a copy that was kept.',
  prefab: 'To take it back, make the opposite edit inside the prefab, or delete its instances and then the prefab.',
  rename: 'It built a rename, so the old classes and fields are gone. To take it back, rename again and build.',
  other: 'If it changed something, make the opposite change.',
};
type Kind = keyof typeof WAYS_BACK;

/** These stand alone, but make no edit that a caller of `undo` could mean. */
const NO_EDITS = new Set([
  'build_verse',
  'compile_widget_blueprint',
  'export_world',
  'play_session',
  'redo',
  'run_batch',
  'save_current_level',
  'undo',
]);

/** The service that knows which project a call is about. It lies in a higher layer, so the container supplies it. */
export const PROJECTS = Symbol('projects');
type Projects = Constructor<{ ifAny(): Promise<{ dir: string } | undefined> }>;

export interface AloneEdit {
  time: number;
  tool: string;
  wayBack: string;
  file: string;
}

/**
 * Our recent edits that are in no undo step, so that `undo` does not take an older level edit in their place. Each is an
 * empty file, `<time>.<kind>.<tool>.edit`, in a folder for its project: all servers see it, and a Verse write needs no
 * editor.
 */
@PerCall()
export class AloneEdits {
  constructor(
    private readonly settings: Settings,
    private readonly context: CallContext,
    @inject(PROJECTS) private readonly projects: Projects,
  ) {}

  async add(tool: ToolDefinition, fields: object): Promise<void> {
    const kind = kindOf(tool, fields);
    if (kind) await this.record(kind, tool.name);
  }

  /** Never fails, since the edit has landed. */
  async record(kind: Kind, tool: string): Promise<void> {
    const folder = await this.folder();
    await mkdir(folder, { recursive: true })
      .then(() => writeFile(join(folder, `${Date.now()}.${kind}.${tool}${ENDING}`), ''))
      .then(async () => this.drop((await this.since(0)).slice(MOST_KEPT)))
      .catch(() => {});
  }

  /** Those in the current project, the newest first. */
  async since(start: number): Promise<AloneEdit[]> {
    return withEnding(await this.folder(), ENDING)
      .map((file) => {
        const [time, kind, tool = ''] = basename(file).split('.');
        return { time: Number(time), tool, wayBack: WAYS_BACK[kind as Kind], file };
      })
      .filter(({ time, wayBack }) => wayBack && time > start)
      .toReversed();
  }

  async drop(edits: AloneEdit[]): Promise<void> {
    await Promise.allSettled(edits.map(({ file }) => rm(file)));
  }

  /** Edits whose project is unknown share one folder. */
  private async folder(): Promise<string> {
    const dir = await this.context
      .resolve(this.projects)
      .ifAny()
      .then((project) => (project ? realpath(project.dir) : ''))
      .catch(() => '');
    return join(this.settings.home, 'beyond-undo', hashOf(dir).slice(0, 16));
  }
}

function kindOf({ name, family }: ToolDefinition, given: object): Kind | undefined {
  const fields = given as { dry_run?: boolean; transaction?: boolean; tool?: string; args?: object };
  if (NO_EDITS.has(name) || fields.dry_run) return undefined;
  if (name === 'execute_python') return fields.transaction === false ? 'other' : undefined;
  if (name === 'call_toolset') return fields.args && !isReadingTool(fields.tool ?? '') ? 'other' : undefined;
  if (name === 'set_actor_property') return 'widgetValue';
  if (family === 'entities') return 'prefab';
  if (/^(create|duplicate)_widget/.test(name)) return 'asset';
  return family === 'verse' || family === 'widgets' || family === 'assets' ? family : 'other';
}
