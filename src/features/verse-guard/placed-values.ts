import { Editor } from '../../editor/editor';
import { LastBuild } from '../../project/build/last-build';
import { Projects } from '../../project/projects';
import { VerseWorkspace } from '../../project/verse-workspace';
import { counted, listSome } from '../../base/counted';
import { ToolError } from '../../base/errors';
import type { Output } from '../../framework/output';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { Names } from '../../utils/names/names';
import { Dropped } from '../../verse/editable/dropped';
import type { Change } from '../../verse/files/draft';
import { LevelValues } from './level-values';
import { MOST_NAMED, printValues, type SavedValue, saveValues } from './saved-values';

export interface Losses {
  notes: string[];
  values: SavedValue[];
  /** Holds the values, if there are any. */
  file?: string;
  /** A file with a syntax error. What could not be read in it looks dropped, though no build will succeed. */
  broken?: string;
}

/** Saves what a write would make the next build forget, since the user may make that build in UEFN. */
@PerCall()
export class PlacedValues {
  constructor(
    private readonly settings: Settings,
    private readonly projects: Projects,
    private readonly verse: VerseWorkspace,
    private readonly lastBuild: LastBuild,
    private readonly editor: Editor,
    private readonly names: Names,
    private readonly level: LevelValues,
  ) {}

  /** Before anything is on disk. It refuses a move or a delete that would orphan a device. */
  async check(changes: Change[]): Promise<Losses> {
    const none = { notes: [], values: [] };
    if (!changes.some(({ before }) => before)) return none;
    const { source, program } = await this.lastBuild.get();
    const after = await this.verse.program(new Map(changes.map((c) => [c.path, c.newText])));
    const { names } = new Dropped(source, after);
    if (!names.length) return none;
    const broken = [...after.symbols.sources].find(({ tree }) => tree.problems.length)?.path;
    if (!(await this.projects.editor())) {
      const shown = listSome(names, MOST_NAMED);
      return {
        ...none,
        notes: [
          `No editor is connected, so whether the level uses what this ${broken ? 'may drop' : 'drops'} is unchecked: ${shown}`,
        ],
      };
    }
    try {
      const dropped = new Dropped(program, after);
      await this.refuseOrphans(dropped, new Set(changes.filter((c) => !c.after).map(({ path }) => path)));
      const { doomed, notes } = await this.level.atRisk(dropped);
      const values = doomed.filter(({ isDefault }) => !isDefault);
      const file = values.length ? saveValues(this.settings.home, values) : undefined;
      return { notes: broken ? [] : notes, values, file, broken };
    } finally {
      await this.editor.letGo().catch(() => {});
    }
  }

  print({ notes, values, file, broken }: Losses, out: Output): void {
    for (const note of notes) out.line(note);
    if (!file) return;
    if (broken)
      return out.line(
        `${broken} has a syntax error, so what a build will drop is not known yet. Placed values that it might drop are saved in ${file}.`,
      );
    out.line(
      `The next build drops ${counted(values.length, 'value')}, saved in ${file}. build_verse carries over those that fit.`,
    );
    printValues(values, out);
  }

  private async refuseOrphans(dropped: Dropped, removed: Set<string>): Promise<void> {
    const refused = (await this.level.placed())
      .filter(({ type }) => dropped.has(type) && removed.has(type!.source!.path))
      .map(({ device }) => device);
    if (!refused.length) return;
    throw new ToolError(
      `That would orphan ${await this.names.formatSome(refused, MOST_NAMED)}: the editor knows a placed device's class by its folder and name. Keep the class in its folder, or note their values with inspect_device and delete them first. No file was changed.`,
    );
  }
}
