import { counted, listSome } from '../../base/counted';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { LOOK } from '../../framework/verdict';
import { isEmpty } from '../../utils/edits/saved';
import type { Note } from '../../utils/edits/step-note';
import { Names } from '../../utils/names/names';
import { Restorer } from '../restore/restorer';
import type { Verb } from './history';
import { MissedEntities } from './missed-entities';

const MOST_NAMED = 20;

export interface Mending {
  /** What the reply must add. */
  remarks: string[];
  /** Whether the level is now as the step's note says. */
  whole: boolean;
}

/** Nothing says that undo covers Epic's toolsets. So their work is checked after it, and mended or named. */
@PerCall()
export class MissedWrites {
  constructor(
    private readonly names: Names,
    private readonly restorer: Restorer,
    private readonly context: CallContext,
  ) {}

  async mend(note: Note, verb: Verb): Promise<Mending> {
    const actors = await this.mendActors(note, verb);
    if (!note.entities) return actors;
    const entities = await this.context.resolve(MissedEntities).mend(note.entities, verb);
    return { remarks: [...actors.remarks, ...entities.remarks], whole: actors.whole && entities.whole };
  }

  private async mendActors({ name, made, before, after }: Note, verb: Verb): Promise<Mending> {
    const wanted = verb === 'undo' ? before : after;
    if (!made.length && isEmpty(wanted)) return { remarks: [], whole: true };
    this.context.goStale();
    const staying = await this.restorer.present(made);
    const remarks: string[] = [];
    if (verb === 'undo' && staying.length)
      remarks.push(`Undo did not remove ${await this.names.formatSome(staying, MOST_NAMED)}: use delete_actor.`);
    if (verb === 'redo' && staying.length < made.length)
      remarks.push(`Redo did not bring back ${counted(made.length - staying.length, 'actor')} of ${name}.`);
    const whole = !remarks.length;
    if (isEmpty(wanted)) return { remarks, whole };

    const { mended, stuck } = await this.restorer.restore(wanted);
    this.context.goStale();
    if (mended.length) remarks.push(`UEFN's ${verb} missed these, so they were written directly: ${list(mended)}.`);
    if (stuck.length)
      remarks.push(`UEFN's ${verb} missed these, or they could not be checked: ${list(stuck)}. ${LOOK}`);
    return { remarks, whole: whole && !stuck.length };
  }

  /** Deletes the step's actors that undo left. `mend` only names them, since redo could not bring them back. */
  async removeMade({ made }: Note): Promise<void> {
    await this.restorer.restore({ values: [], bindings: [], strays: made });
  }
}

function list(names: string[]): string {
  return listSome(names, MOST_NAMED);
}
