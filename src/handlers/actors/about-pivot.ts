import type { StructValue } from '../../editor/wire';
import { ToolError } from '../../framework/errors';
import type { Triple } from '../../framework/param';
import { Derived } from '../../utils/converter';
import { add, combine, triple } from '../../utils/geometry';
import { axesOf, turnPoint, turnRotation } from '../../utils/turn';
import type { Placement } from './placement';

const times = (a: Triple, b: Triple): Triple => combine(a, b, (x, y) => x * y);
const derived = (from: (now: Triple) => Triple): Derived => new Derived((now) => from(triple(now as StructValue)));

/** An actor's part in scaling a group along the world's axes, then turning it, then moving it. `facing` is its rotation. */
export function aboutPivot(
  pivot: Triple,
  { location, rotation, scale }: Placement,
  facing: Triple,
): [string, Derived][] {
  if (scale?.some((factor) => factor <= 0)) throw new ToolError('with a pivot, each part of scale must be above 0.');
  const place = (now: Triple): Triple => {
    const offset = combine(now, pivot, (a, b) => a - b);
    return add(add(pivot, location ?? [0, 0, 0]), turnPoint(times(offset, scale ?? [1, 1, 1]), rotation ?? [0, 0, 0]));
  };
  const values: [string, Derived][] = [['location', derived(place)]];
  if (rotation) values.push(['rotation', derived((now) => turnRotation(now, rotation))]);
  if (!scale) return values;
  // An actor's scale is along its own axes.
  const stretch = axesOf(facing).map((axis) => Number(Math.hypot(...times(axis, scale)).toFixed(9))) as Triple;
  return [...values, ['scale', derived((now) => times(now, stretch))]];
}
