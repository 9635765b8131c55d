import { VerseFiles } from '../../project/verse-files';
import { counted, listSome } from '../../base/counted';
import { blaming, ToolError } from '../../base/errors';
import type { Output } from '../../framework/output';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import type { Draft } from '../../verse/files/draft';
import { printChanges } from '../../features/verse-writes/file-changes';
import { WriteFindings } from '../../features/verse-writes/findings';
import { type Losses, PlacedValues } from '../../features/verse-guard/placed-values';

const MOST_COUNTS = 20;

class FileEdit {
  @Param.string('Relative to Content, or NAME.playtest') path!: string;
  @Param.string('The whole file', { optional: true, keepsEmpty: true }) content?: string;
  @Param.string('Must match exactly once', { optional: true }) old_text?: string;
  @Param.string('', { optional: true, keepsEmpty: true }) new_text?: string;
  @Param.boolean('Every match', { optional: true }) replace_all?: boolean;
  @Param.string('', { optional: true }) move_to?: string;
  @Param.boolean('', { optional: true }) delete?: boolean;
}

/** Returns what the reply must add. */
function apply(draft: Draft, edit: FileEdit): string | undefined {
  const { path, content, old_text, new_text, replace_all, move_to, delete: gone } = edit;
  // An empty content or new_text is no action of its own beside another one.
  const actions = [content, old_text ?? new_text, move_to, gone].filter(Boolean);
  if (actions.length > 1 || (!actions.length && content === undefined)) {
    throw new ToolError(
      'give exactly one of: content; old_text with new_text; move_to; delete. List a file again to do more.',
    );
  }
  if (replace_all && !old_text) throw new ToolError('replace_all goes with old_text and new_text.');
  if (gone) draft.delete(path);
  else if (move_to !== undefined) draft.move(path, move_to);
  else if (!old_text && !new_text) draft.write(path, content!);
  else if (new_text !== undefined) {
    const count = draft.replace(path, old_text ?? '', new_text, replace_all);
    if (replace_all) return `${path}: replaced ${counted(count, 'place')}`;
  } else throw new ToolError('old_text and new_text go together. To remove text, give "" as new_text.');
  return undefined;
}

@Tool({
  name: 'write_verse_file',
  effect: 'alone',
  description:
    'Create, edit, move or delete Verse files, in order, all or none. Snapshots them first, and checks them after.',
})
export class WriteVerseFileHandler implements Handler {
  @Param.objects(FileEdit, '') files!: FileEdit[];

  constructor(
    private readonly verseFiles: VerseFiles,
    private readonly findings: WriteFindings,
    private readonly placed: PlacedValues,
  ) {}

  async handle(out: Output): Promise<void> {
    let losses!: Losses;
    let counts: string[] = [];
    const changes = await this.verseFiles.change('write', out, async (draft) => {
      counts = this.files.flatMap((edit, index) => blaming(`files[${index}]`, () => apply(draft, edit)) ?? []);
      losses = await this.placed.check(draft.changes());
    });
    printChanges(changes, out);
    if (counts.length) out.line(listSome(counts, MOST_COUNTS));
    this.placed.print(losses, out);
    await this.findings.print(changes, out);
  }
}
