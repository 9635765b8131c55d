import { remember } from '../../../base/maps';
import type { Shape } from './plan';

/** Fills go from the lowest to the highest. Every floor is lighter than anything that stands. */
export const PAINTS = {
  floor: { fills: ['#eceee9', '#dfe2dd', '#d2d6d1'], edge: 'stroke="#98a0a0" stroke-width="0.5"' },
  standing: { fills: ['#adb6b3', '#99a4a2', '#859191'], edge: 'stroke="#566163" stroke-width="0.8"' },
};
/** Centimetres. Tops that are nearer than this count as one height. */
const STEP = 50;
/** Each layer is one path, which draws much faster than one for each prop. */
const MOST_HEIGHTS = 32;

export interface Layer {
  fill: string;
  edge: string;
  shapes: Shape[];
}

const stepOf = ({ top }: Shape): number => Math.round(top / STEP);

/** Spreads the heights of these shapes over `count` ranks. Only the lowest height gets rank 0. */
function ranking(shapes: Shape[], count: number): (shape: Shape) => number {
  const steps = [...new Set(shapes.map(stepOf))].toSorted((a, b) => a - b);
  const ranks = new Map(steps.map((step, at) => [step, at && Math.ceil((at * (count - 1)) / (steps.length - 1))]));
  return (shape) => ranks.get(stepOf(shape))!;
}

/** Props that are drawn alike, from the bottom up. At one height, those that stand come after the floors. */
export function layersOf(shapes: Shape[]): Layer[] {
  const heightOf = ranking(shapes, MOST_HEIGHTS);
  const layers = new Map<string, Layer & { height: number }>();
  for (const [stands, { fills, edge }] of [
    [false, PAINTS.floor],
    [true, PAINTS.standing],
  ] as const) {
    const alike = shapes.filter((shape) => Boolean(shape.stands) === stands);
    const shadeOf = ranking(alike, fills.length);
    for (const shape of alike) {
      const [height, fill] = [heightOf(shape), fills[shadeOf(shape)]!];
      remember(layers, `${height} ${fill}`, () => ({ height, fill, edge, shapes: [] as Shape[] })).shapes.push(shape);
    }
  }
  return [...layers.values()].toSorted((a, b) => a.height - b.height);
}
