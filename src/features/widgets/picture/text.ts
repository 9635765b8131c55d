// The size of a text. Fortnite's fonts are not ours to ship, so this is an estimate.
import type { Shown } from '../../../verse/island/ui/design';
import { emsOf } from '../../pictures/map/labels';
import { numberIn, type Pair } from './geometry';

/** Fortnite's fonts are narrow, so ours is squeezed to this share of its width. */
const SQUEEZE = 0.75;
export const LINE_HEIGHT = 1.2;
const PIXELS_PER_POINT = 96 / 72;
/** More than a screen holds. */
const MOST_LETTERS = 2000;

export interface Lettering {
  lines: { text: string; width: number }[];
  /** The height of the font. */
  em: number;
  size: Pair;
}

/** `room` is the width at which the text wraps, if it does. */
export function letteringOf({ values }: Shown, room: number): Lettering {
  const em = numberIn(values, 'font.size', 24) * PIXELS_PER_POINT;
  const widthOf = (line: string): number => emsOf(line) * em * SQUEEZE;
  const text = typeof values.text === 'string' ? values.text.slice(0, MOST_LETTERS) : '';
  const lines = text.split(/\r?\n/).flatMap((paragraph) => {
    if (!values.auto_wrap_text) return paragraph;
    const wrapped: string[] = [];
    for (const word of paragraph.split(' ')) {
      if (wrapped.length && widthOf(`${wrapped.at(-1)} ${word}`) <= room) wrapped.push(`${wrapped.pop()} ${word}`);
      else wrapped.push(word);
    }
    return wrapped;
  });
  const size: Pair = [Math.max(...lines.map(widthOf)), lines.length * em * LINE_HEIGHT];
  return { lines: lines.map((line) => ({ text: line, width: widthOf(line) })), em, size };
}
