import { ToolError } from '../../base/errors';
import { EditorLog, entriesBackwards } from '../../editor/log/log';
import { PerCall } from '../../framework/tool';
import { Projects } from '../../project/projects';
import { SessionWatch } from '../../project/session/session-watch';

const CATEGORY = 'LogValkyrieMemoryCalculation';
const SOUGHT = new RegExp(`${CATEGORY}|Successfully opened project`, 'i');
const FIGURES = /\bpeak=(\d+)\b.*?\bthreshold=(\d+)/s;

interface Seen {
  /** A session took the island, so it passed validation as it then was. */
  hasRun: boolean;
  /** In bytes. */
  cook?: { peak: number; limit: number };
}

/** What play sessions have shown since this project was opened. */
@PerCall()
export class LastSession {
  private seen?: Promise<Seen>;

  constructor(
    private readonly projects: Projects,
    private readonly log: EditorLog,
    private readonly watch: SessionWatch,
  ) {}

  /** Reads the log afresh. An audit does that before its turn, and its checks get the same answer from `known`. */
  read(): Promise<Seen> {
    return (this.seen = this.look());
  }

  known(): Promise<Seen> {
    return this.seen ?? this.read();
  }

  private async look(): Promise<Seen> {
    let openedAt = 0;
    try {
      for await (const { category, text, at } of entriesBackwards(await this.log.file(), Infinity, SOUGHT)) {
        const figures = category === CATEGORY && FIGURES.exec(text);
        if (figures) return { hasRun: true, cook: { peak: Number(figures[1]), limit: Number(figures[2]) } };
        if (!text.startsWith('Successfully opened project')) continue;
        openedAt = at ?? 0;
        break;
      }
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
    }
    const editor = await this.projects.editor();
    return { hasRun: !!editor && this.watch.uploadedAt(editor.id) > openedAt };
  }
}
