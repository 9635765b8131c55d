import { counted, listSome } from '../../base/counted';
import { blaming } from '../../base/errors';
import { PendingRenames } from '../../features/verse-guard/pending-renames';
import { printChanges } from '../../features/verse-writes/file-changes';
import { WriteFindings } from '../../features/verse-writes/findings';
import { Renamer } from '../../features/verse-writes/renamer';
import type { Output } from '../../framework/output';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { VerseFiles } from '../../project/verse-files';
import { VerseWorkspace } from '../../project/verse-workspace';
import type { Program } from '../../verse/model/loader';
import { findSymbol } from '../../verse/navigate/find-symbol';
import { placeOf, wordsInText } from '../../verse/navigate/occurrences';
import { RenamePlan } from '../../verse/navigate/rename';
import { withPlaytests } from '../../verse/navigate/with-playtests';

const MOST_NAMED = 3;

class SymbolRename {
  @Param.string('game_manager.EndGame, or file.verse:12:5') symbol!: string;
  @Param.string('') to!: string;
}

@Tool({
  name: 'rename_verse_symbol',
  effect: 'alone',
  description:
    'Rename Verse symbols with their uses and overrides, in all files or none. Placed values follow at build_verse.',
})
export class RenameVerseSymbolHandler implements Handler {
  @Param.objects(SymbolRename, '') renames!: SymbolRename[];
  @Param.boolean('Leave unsure uses as they are', { optional: true }) force?: boolean;

  constructor(
    private readonly verseFiles: VerseFiles,
    private readonly verse: VerseWorkspace,
    private readonly renamer: Renamer,
    private readonly findings: WriteFindings,
    private readonly pending: PendingRenames,
  ) {}

  async handle(out: Output): Promise<void> {
    let before!: Program;
    let plan!: RenamePlan;
    let notes: string[] = [];
    const changes = await this.verseFiles.change('rename', out, async (draft) => {
      before = await this.verse.programWithApi();
      plan = new RenamePlan(withPlaytests(before, draft.content));
      for (const [index, { symbol, to }] of this.renames.entries())
        blaming(`renames[${index}]`, () => plan.add(findSymbol(plan.program, symbol, draft.content), to, this.force));
      const after = await this.renamer.apply(plan, draft);
      notes = await this.pending.add(draft.changes(), before, after);
    });
    for (const { name, to, found, unsure } of plan.renames) {
      out.line(`renamed ${name} to ${to} in ${counted(found.length, 'place')}`);
      if (unsure.length) out.line(`unsure, and left: ${unsure.map(placeOf).join(', ')}`);
      const inText = wordsInText(plan.program, name, new Set(found.map(({ source }) => source)));
      if (inText.length) out.line(`left in comments or strings: ${listSome(inText.map(placeOf), MOST_NAMED)}`);
    }
    printChanges(changes, out);
    for (const note of notes) out.line(note);
    await this.findings.print(changes, out, before);
  }
}
