import type { Machine } from '../values/machine';
import { FAIL, type FieldKey, fieldKey, type Instance } from '../values/value';
import type { Bindings } from './bindings';
import { holds, lerp } from './math';

export type Parts = readonly number[];

export function zip(a: Parts, b: Parts, join: (x: number, y: number) => number): Parts {
  return a.map((x, axis) => join(x, b[axis]!));
}

export function dot(a: Parts, b: Parts): number {
  return a.reduce((sum, part, axis) => sum + part * b[axis]!, 0);
}

export function cross(a: Parts, b: Parts): number[] {
  return [1, 2, 0].map((axis) => a[axis]! * b[(axis + 1) % 3]! - a[(axis + 1) % 3]! * b[axis]!);
}

/** Undefined if it is almost zero, or not finite. */
export function unit(parts: Parts): number[] | undefined {
  const length = Math.hypot(...parts);
  return length > 1e-8 && length < Infinity ? parts.map((part) => part / length) : undefined;
}

/** Makes and reads one type of struct whose fields are all floats. */
export class Vectors {
  private readonly name: string;
  private readonly keys: FieldKey[];

  constructor(
    private readonly machine: Machine,
    private readonly path: string,
    private readonly fields: readonly string[],
  ) {
    this.name = path.slice(path.lastIndexOf('/') + 1);
    this.keys = fields.map(fieldKey);
  }

  make(parts: Parts): Instance {
    // Each field is given, so the blank needs no defaults.
    const vector = this.machine.blank(this.path);
    for (let axis = 0; axis < this.keys.length; axis++) vector[this.keys[axis]!] = parts[axis]! + 0;
    return vector;
  }

  parts(vector: Instance): number[] {
    return this.keys.map((key) => vector[key] as number);
  }

  map(vector: Instance, change: (part: number) => number): Instance {
    return this.make(this.parts(vector).map(change));
  }

  zip(a: Instance, b: Instance, combine: (a: number, b: number) => number): Instance {
    return this.make(this.keys.map((key) => combine(a[key] as number, b[key] as number)));
  }

  defaults(): Bindings {
    return Object.fromEntries(this.fields.map((field) => [`${this.name}.${field}`, (): number => 0]));
  }

  /** Length and Distance, and their squares, over some axes. `suffix` ends their names, as in DistanceXY. */
  measures(suffix = '', axes = this.fields): Bindings {
    const [v, keys] = [this.name, axes.map(fieldKey)];
    const squared = (a: Instance, b?: Instance): number =>
      keys.reduce((sum, key) => sum + ((a[key] as number) - (b ? (b[key] as number) : 0)) ** 2, 0);
    const plain = (a: Instance, b?: Instance): number => Math.sqrt(squared(a, b));
    return {
      [`.Length${suffix}(${v})`]: plain,
      [`.LengthSquared${suffix}(${v})`]: squared,
      [`Distance${suffix}(${v},${v})`]: plain,
      [`DistanceSquared${suffix}(${v},${v})`]: squared,
    };
  }

  /** What every vector of both SpatialMath modules has. Where the old module fails for want of a direction, the new one takes zero. */
  arithmetic(noDirection?: Parts): Bindings {
    const v = this.name;
    const isWithin = (parts: Parts, tolerance: number): boolean => parts.every((part) => Math.abs(part) <= tolerance);
    const minus = (a: Instance, b: Instance): Instance => this.zip(a, b, (x, y) => x - y);
    const direction = (vector: Instance): Parts | undefined => unit(this.parts(vector)) ?? noDirection;
    return {
      ...this.defaults(),
      ...this.measures(),
      [`prefix'-'(${v})`]: (a: Instance) => this.map(a, (x) => -x),
      [`operator'+'(${v},${v})`]: (a: Instance, b: Instance) => this.zip(a, b, (x, y) => x + y),
      [`operator'-'(${v},${v})`]: minus,
      [`operator'*'(${v},${v})`]: (a: Instance, b: Instance) => this.zip(a, b, (x, y) => x * y),
      [`operator'*'(${v},float)`]: (a: Instance, factor: number) => this.map(a, (x) => x * factor),
      [`operator'*'(float,${v})`]: (factor: number, a: Instance) => this.map(a, (x) => x * factor),
      [`operator'/'(${v},${v})`]: (a: Instance, b: Instance) => this.zip(a, b, (x, y) => x / (y + 0)),
      [`operator'/'(${v},float)`]: (a: Instance, by: number) => this.map(a, (x) => x / (by + 0)),
      [`DotProduct(${v},${v})`]: (a: Instance, b: Instance) => dot(this.parts(a), this.parts(b)),
      [`CrossProduct(${v},${v})`]: (a: Instance, b: Instance) => this.make(cross(this.parts(a), this.parts(b))),
      [`Lerp(${v},${v},float)`]: (a: Instance, b: Instance, part: number) => this.zip(a, b, (x, y) => lerp(x, y, part)),
      [`.IsFinite(${v})`]: (a: Instance) => (this.parts(a).every(Number.isFinite) ? a : FAIL),
      [`.IsAlmostZero(${v},float)`]: (a: Instance, tolerance: number) => holds(isWithin(this.parts(a), tolerance)),
      [`IsAlmostEqual(${v},${v},float)`]: (a: Instance, b: Instance, tolerance: number) =>
        holds(isWithin(this.parts(minus(a, b)), tolerance)),
      [`.MakeUnitVector(${v})`]: (a: Instance) => {
        const parts = direction(a);
        return parts ? this.make(parts) : FAIL;
      },
      [`ReflectVector(${v},${v})`]: (a: Instance, surface: Instance) => {
        const [parts, normal] = [this.parts(a), direction(surface)];
        return normal ? this.make(parts.map((part, axis) => part - 2 * dot(parts, normal) * normal[axis]!)) : FAIL;
      },
    };
  }
}
