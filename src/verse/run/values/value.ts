// How Verse's values look in JavaScript. docs/dev/verse.md has the table.
import type { Type } from '../../check/types/type';
import type { Declared } from '../../model/declared';
import { Unsupported } from './errors';
import type { VerseMap } from './map';
import type { Rational } from './numbers';

/** What a function that can fail returns when it does. */
export const FAIL = Symbol('fail');
export type Failable<T = Value> = T | typeof FAIL;

/** A number while it is a safe integer, and a bigint only beyond that. So `===` compares two ints. */
export type Int = number | bigint;

/** An array or a tuple. A `[]char` may also be a string with one UTF-8 byte in each character. Never change one. */
export type List<T = Value> = readonly T[] | string;

/** What a call of a `<suspends>` function gives. Only the scheduler knows what it yields. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Suspending<T = Value> = Generator<any, T, any>;

/** A function as a value. It takes one argument, which is a tuple unless there is exactly one parameter. */
export type FunctionValue = (argument: Value) => Failable | Suspending;

/** A float, a char and a char32 are numbers. An empty option is `false`, and `void` is undefined. */
export type Value =
  | undefined
  | boolean
  | Int
  | Rational
  | string
  | readonly Value[]
  | VerseMap
  | Some
  | Tagged
  | Enumerator
  | Instance
  | TypeValue
  | Opaque
  | FunctionValue;

/** An option that holds a value. */
export class Some<T = Value> {
  constructor(readonly value: T) {}
}

/** A number that knows its kind: see tags.ts. The kind is `unknown` for a whole number whose type was a type variable. */
export class Tagged {
  constructor(
    readonly kind: string,
    readonly value: number,
  ) {}
}

export function unknownKind(value: number): Unsupported {
  return new Unsupported(
    `Cannot run this comparison or cast: generic code or an undeclared asset hides whether ${value} is an int, a float or a char.`,
  );
}

/** For two numbers of the same size. */
export function areOfOneKind(a: Value, b: Value): boolean {
  const kinds = [a, b].map((each) => (each instanceof Tagged ? each.kind : 'unknown'));
  if (kinds.includes('unknown')) throw unknownKind(untagged(a) as number);
  return kinds[0] === kinds[1];
}

export function untagged(value: Value): Value {
  return value instanceof Tagged ? value.value : value;
}

/** An asset that no digest declares. Where it is given a type of Epic's, it becomes an instance of that, with this as `native`. */
export class Opaque {
  /** What the numbers that were set tell about the types of its fields. */
  readonly fieldTypes = new Map<FieldKey, Type>();

  constructor(readonly name: string) {}
}

/** There is one for each value of an enum. */
export class Enumerator {
  constructor(readonly declared: Declared) {}
}

/** A type as a value. There is one for each class, interface and struct. */
export class TypeValue {
  constructor(
    readonly name: string,
    /** Whether a cast to the type succeeds. */
    readonly accepts: (value: Value) => boolean,
    readonly declared?: Declared,
    /** The keys of its fields, by name, base first. */
    readonly fields: readonly (readonly [name: string, key: FieldKey])[] = [],
  ) {}
}

export type FieldKey = `f${number}`;

/** An object or a struct. Never change a struct. */
export abstract class Instance {
  [field: FieldKey]: Value;
  declare readonly type: TypeValue;
  /** Whatever the natives of its class keep. */
  declare native: unknown;
}

const keys = new Map<string, FieldKey>();

/** Where an instance keeps a field of this name: `vector[fieldKey('X')]`. No name is ever a key itself. */
export function fieldKey(name: string): FieldKey {
  let key = keys.get(name);
  if (!key) keys.set(name, (key = `f${keys.size}`));
  return key;
}

export function withField(struct: Instance, key: FieldKey, value: Value): Instance {
  const copy = Object.assign(new (struct.constructor as new () => Instance)(), struct);
  copy[key] = value;
  return copy;
}

export function isStruct(value: Value): value is Instance {
  return value instanceof Instance && value.type.declared!.kind === 'struct';
}

/** A function value of a `<suspends>` type may be one that does not suspend. Use `yield* settled(call(x))`. */
export function settled(result: Failable | Suspending): Suspending {
  return typeof result === 'object' && Symbol.toStringTag in result
    ? (result as Suspending)
    : finished(result as Value);
}

// oxlint-disable-next-line require-yield -- it is a call that never waits
function* finished(result: Value): Suspending {
  return result;
}
