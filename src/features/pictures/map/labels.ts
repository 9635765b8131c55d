import type { Point } from './plan';

export const FONT_SIZE = 13;
const LONGEST = 32;
const MOST_LABELS = 70;
const HEIGHT = FONT_SIZE + 4;
/** Around a label's text, in heights of the font. */
const PADDING = 0.5;
/** How far from its marker a label may sit. Past the first, a line leads to it. */
const GAPS = [8, 24, 44];
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
] as const;

/** By its top left corner. */
export interface Rectangle extends Point {
  width: number;
  height: number;
}

export interface Label extends Rectangle {
  text: string;
  marker: Point;
  isFar: boolean;
}

/** Keeps both ends, since names tend to differ in their last characters. */
export function shorten(name: string): string {
  if (name.length <= LONGEST) return name;
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  return letters.length > LONGEST ? [...letters.slice(0, LONGEST - 11), '…', ...letters.slice(-10)].join('') : name;
}

/** A text's width in heights of its font. An estimate, on the wide side. */
export function emsOf(text: string): number {
  let ems = 0;
  for (const letter of text) {
    if (/[IJiljtfr.,:;!'()/ -]/.test(letter)) ems += 0.36;
    else if (/[mwMW@%]|[^\0-\u052f]/u.test(letter)) ems += 1;
    else ems += /\p{Lu}|[^\w]/u.test(letter) ? 0.76 : 0.63;
  }
  return ems;
}

function overlap(a: Rectangle, b: Rectangle): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Gives each name, in order, the nearest place that covers no marker and no other label, or leaves it out. */
export function placeLabels(wanted: (Point & { text: string })[], markers: Point[], page: Rectangle): Label[] {
  const taken: Rectangle[] = markers.map(({ x, y }) => ({ x: x - 4, y: y - 4, width: 8, height: 8 }));
  const isFree = (box: Rectangle): boolean =>
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= page.width &&
    box.y + box.height <= page.height &&
    !taken.some((other) => overlap(box, other));
  const labels: Label[] = [];
  for (const { text, ...marker } of wanted) {
    if (labels.length === MOST_LABELS) break;
    const width = (emsOf(text) + PADDING) * FONT_SIZE;
    const places = GAPS.flatMap((gap) =>
      SIDES.map(([right, down]): Label => {
        const x = marker.x + right * (gap + width / 2) - width / 2;
        const y = marker.y + down * (gap + HEIGHT / 2) - HEIGHT / 2;
        return { x, y, width, height: HEIGHT, text, marker, isFar: gap > GAPS[0]! };
      }),
    );
    const place = places.find(isFree);
    if (!place) continue;
    labels.push(place);
    taken.push(place);
  }
  return labels;
}
