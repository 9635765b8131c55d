import { listSome } from '../../base/counted';
import { ToolError } from '../../base/errors';
import { PerCall } from '../../framework/tool';
import type { Blueprint } from '../../objects/widgets/blueprints';
import { VerseWorkspace } from '../../project/verse-workspace';

const WORD = /[\p{L}\p{N}_]+/gu;

/** What a widget edit may break outside the blueprint's own tree and bindings. */
@PerCall()
export class Dependents {
  constructor(private readonly verse: VerseWorkspace) {}

  /** Finding the widgets that hold this one would mean loading them all, which can crash the editor. */
  ofWidgets({ name }: Blueprint): string {
    return `Not checked: animations of ${name}, and other widgets that hold it.`;
  }

  /** For fields that were removed, or that changed their type. */
  async ofFields(bp: Blueprint, fields: ReadonlySet<string>): Promise<string[]> {
    if (!fields.size) return [];
    const unseen = `Not checked: bindings in other widgets that hold ${bp.name}.`;
    try {
      return [...(await this.inVerse(bp, fields)), unseen];
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      return [`The project's Verse was not checked: ${error.message}`, unseen];
    }
  }

  /** By name, since the checker sees the widget as it was at the last build. */
  private async inVerse(bp: Blueprint, fields: ReadonlySet<string>): Promise<string[]> {
    const sources = [...(await this.verse.program()).symbols.sources];
    const className = bp.name.split('/').at(-1)!;
    if (!sources.some(({ text }) => text.includes(className))) return [];
    const places = new Map([...fields].map((field) => [field, new Set<string>()]));
    for (const source of sources) {
      for (const word of source.text.matchAll(WORD))
        places.get(word[0])?.add(`${source.path}:${source.placeOf(word.index).line}`);
    }
    return [...places].flatMap(([field, lines]) =>
      lines.size ? `Verse still names ${field}, which may break the next build: ${listSome([...lines])}` : [],
    );
  }
}
