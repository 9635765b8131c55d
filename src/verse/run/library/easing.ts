import type { Value } from '../values/value';
import type { Module } from './bindings';

/** The control points of the named curves, which are taken to be those of CSS. */
export const CURVES: Record<string, [number, number, number, number]> = {
  Linear: [0, 0, 1, 1],
  Ease: [0.25, 0.1, 0.25, 1],
  EaseIn: [0.42, 0, 1, 1],
  EaseOut: [0, 0, 0.58, 1],
  EaseInOut: [0.42, 0, 0.58, 1],
};

export const easing: Module = () => ({
  CubicBezier: bezier,
  ...Object.fromEntries(Object.entries(CURVES).map(([name, points]) => [name, bezier(...points)])),
  // Unlike a curve, it goes on outside 0 to 1.
  Linear: (value: number) => value,
});

export function bezier(x1: number, y1: number, x2: number, y2: number): (x: Value) => number {
  const along = (t: number, a: number, b: number): number => 3 * t * (1 - t) * ((1 - t) * a + t * b) + t ** 3;
  return (value) => {
    const x = value as number;
    if (!(x > 0 && x < 1)) return Math.min(1, Math.max(0, x));
    let t = 0.5;
    for (let step = 0.25; step > 1e-15; step /= 2) t += along(t, x1, x2) < x ? step : -step;
    return along(t, y1, y2);
  };
}
