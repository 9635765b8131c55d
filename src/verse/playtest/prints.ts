import type { Island } from '../island/island';
import type { LogEntry } from '../run/library/bindings';
import { MAX_PRINT_LENGTH, MAX_PRINTS } from './limits';
import type { Print } from './messages';

const SHOWN_LENGTH = 300;

/** Quoted, so that no text can pass for a line of ours. */
export const wordsForPrint = (text: string): string =>
  `printed ${JSON.stringify(text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text)}`;

/** The last prints of a run. */
export class Prints {
  count = 0;
  private readonly ring: { seconds: number; entry: LogEntry }[] = [];

  add(entry: LogEntry, { scheduler, history }: Island): void {
    const { text } = entry;
    // A copy, since a slice would keep all of a long text alive.
    if (text.length > MAX_PRINT_LENGTH)
      Object.assign(entry, { text: structuredClone(`${text.slice(0, MAX_PRINT_LENGTH)}…`) });
    this.ring[this.count++ % MAX_PRINTS] = { seconds: scheduler.clock.seconds, entry };
    history.addPrint(() => wordsForPrint(entry.text));
  }

  texts(): string[] {
    return this.inOrder().map(({ text }) => text);
  }

  inOrder(): Print[] {
    const oldest = this.count % MAX_PRINTS;
    return [...this.ring.slice(oldest), ...this.ring.slice(0, oldest)].map(
      ({ seconds, entry: { text, rolledBack } }) => ({ seconds, text: rolledBack ? `(Rolling Back) ${text}` : text }),
    );
  }
}
