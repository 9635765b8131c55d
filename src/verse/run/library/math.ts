import { ceil, floor, subtract, toInt } from '../values/numbers';
import { FAIL, type Failable, type Int } from '../values/value';
import type { Module } from './bindings';

export const math: Module = () => ({
  Inf: () => Infinity,
  NaN: () => NaN,
  PiFloat: () => Math.PI,
  'Abs(int)': (value: Int) => (value < 0 ? subtract(0, value) : value),
  'Abs(float)': Math.abs,
  'Sgn(*)': (value: Int) => Math.sign(Number(value)) + 0,
  'Min(int,int)': least,
  'Max(int,int)': most,
  'Min(float,float)': Math.min,
  'Max(float,float)': Math.max,
  'Clamp(int,int,int)': (value: Int, a: Int, b: Int) => most(least(a, b), least(value, most(a, b))),
  'Clamp(float,float,float)': median,
  'Floor(rational)': floor,
  'Ceil(rational)': ceil,
  'Floor(float)': (value: number) => wholeToInt(Math.floor(value)),
  'Ceil(float)': (value: number) => wholeToInt(Math.ceil(value)),
  Int: (value: number) => wholeToInt(Math.trunc(value)),
  Round: (value: number) => wholeToInt(Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value)),
  Mod: (x: Int, y: Int) => (y === 0 ? FAIL : modulo(x, y)),
  Quotient: quotient,
  BitAnd: (a: Int, b: Int) => toInt(BigInt(a) & BigInt(b)),
  BitOr: (a: Int, b: Int) => toInt(BigInt(a) | BigInt(b)),
  BitNot: (value: Int) => subtract(-1, value),
  Sqrt: Math.sqrt,
  Sin: Math.sin,
  Cos: Math.cos,
  Tan: Math.tan,
  ArcSin: Math.asin,
  ArcCos: Math.acos,
  'ArcTan(float)': Math.atan,
  // Verse has no negative zero, and adding 0 removes JavaScript's.
  'ArcTan(float,float)': (y: number, x: number) => Math.atan2(y + 0, x + 0),
  Sinh: Math.sinh,
  Cosh: Math.cosh,
  Tanh: Math.tanh,
  ArSinh: Math.asinh,
  ArCosh: Math.acosh,
  ArTanh: Math.atanh,
  Exp: Math.exp,
  Ln: Math.log,
  Log: (base: number, value: number) => Math.log(value) / Math.log(base) + 0,
  // C's pow gives 1 in two cases where JavaScript gives NaN.
  Pow: (base: number, power: number) =>
    base === 1 || (base === -1 && Math.abs(power) === Infinity) ? 1 : (base + 0) ** power + 0,
  Lerp: lerp,
  '.IsFinite': (value: number) => (Number.isFinite(value) ? value : FAIL),
  '.IsAlmostZero': (value: number, tolerance: number) => holds(Math.abs(value) <= tolerance),
  IsAlmostEqual: (a: number, b: number, tolerance: number) => holds(Math.abs(a - b) <= tolerance),
});

/** The result of a `<decides>` function that gives `void`. */
export function holds(condition: boolean): Failable<undefined> {
  return condition ? undefined : FAIL;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function lerp(from: number, to: number, part: number): number {
  return from * (1 - part) + to * part + 0;
}

/** A float that is whole, or not finite, as an int. */
export function wholeToInt(value: number): Failable<Int> {
  if (Number.isSafeInteger(value)) return value + 0;
  return Number.isFinite(value) ? toInt(BigInt(value)) : FAIL;
}

function least(a: Int, b: Int): Int {
  return a < b ? a : b;
}

function most(a: Int, b: Int): Int {
  return a < b ? b : a;
}

/** The digest puts NaN above Inf, but recorded runs pass it on. */
function median(value: number, a: number, b: number): number {
  return clamp(value, Math.min(a, b), Math.max(a, b));
}

function modulo(x: Int, y: Int): Int {
  if (typeof x === 'number' && typeof y === 'number') {
    const rest = x % y;
    return rest < 0 ? rest + Math.abs(y) : rest + 0;
  }
  const size = y < 0 ? -BigInt(y) : BigInt(y);
  return toInt(((BigInt(x) % size) + size) % size);
}

function quotient(x: Int, y: Int): Failable<Int> {
  if (y === 0) return FAIL;
  if (typeof x === 'number' && typeof y === 'number' && x >= 0) return (x - (x % y)) / y + 0;
  return toInt((BigInt(x) - BigInt(modulo(x, y))) / BigInt(y));
}
