import { printType, type Type, UNKNOWN, upperBound } from '../../check/types/type';
import { isList, itemsOf, toText } from './lists';
import { VerseMap } from './map';
import { Rational } from './numbers';
import { Enumerator, Instance, Opaque, Some, Tagged, TypeValue, type Value } from './value';

const [MAX_ITEMS, MAX_DEPTH, MAX_TEXT] = [12, 3, 200];

/** Whether a field of an object is worth showing. */
export type FieldFilter = (owner: Instance, name: string, value: Value) => boolean;

/** A value about as Verse would write it, cut short. Only the type tells a float or a char from an int. */
export function show(value: Value, declared: Type = UNKNOWN, depth = 0, isShown?: FieldFilter): string {
  const type = upperBound(declared);
  const inner = (item: Value, of = 'of' in type ? type.of : UNKNOWN): string => show(item, of, depth + 1, isShown);
  const list = <T>(items: readonly T[], each: (item: T, index: number) => string): string => {
    const shown = items.slice(0, depth < MAX_DEPTH ? MAX_ITEMS : 0).map(each);
    return [...shown, ...(shown.length < items.length ? ['…'] : [])].join(', ');
  };
  if (typeof value === 'number') return showNumber(value, type);
  if (value instanceof Tagged) return showNumber(value.value, value);
  if (isList(value)) {
    if (type.kind === 'tuple') return `(${list(itemsOf(value), (item, index) => inner(item, type.items[index]))})`;
    if (typeof value !== 'string' && printType(type) !== 'string')
      return `array{${list(value, (item) => inner(item))}}`;
    return JSON.stringify(toText(value.slice(0, MAX_TEXT)) + (value.length > MAX_TEXT ? '…' : ''));
  }
  if (value instanceof Some) return `option{${inner(value.value)}}`;
  if (value instanceof Rational) return `${value.numerator}/${value.denominator}`;
  if (value instanceof Enumerator) return `${value.declared.owner!.name}.${value.declared.name}`;
  if (value instanceof TypeValue || value instanceof Opaque) return value.name;
  if (value instanceof VerseMap) {
    const keys = type.kind === 'map' ? type.key : UNKNOWN;
    return `map{${list(value.entries(), ([key, item]) => `${inner(key, keys)} => ${inner(item)}`)}}`;
  }
  // A message keeps its text in `native`, and a player or a device its name.
  const native = value instanceof Instance && (value.native as string | { name?: unknown } | undefined);
  if (typeof native === 'string') return inner(native);
  if (native && typeof native === 'object' && typeof native.name === 'string') return native.name;
  if (value instanceof Instance) {
    // A field of Epic's holds nothing until a native supplies it.
    const fields = value.type.fields.filter(
      ([name, key]) => value[key] !== undefined && (!isShown || isShown(value, name, value[key])),
    );
    return `${value.type.name}{${list(fields, ([name, key]) => `${name} := ${inner(value[key])}`)}}`;
  }
  return typeof value === 'function' ? 'a function' : `${(value as boolean | bigint | undefined) ?? 'void'}`;
}

function showNumber(value: number, { kind }: { kind: string }): string {
  if (kind === 'char' || kind === 'char32') return `'${String.fromCodePoint(value)}'`;
  return kind === 'float' && Number.isInteger(value) ? value.toFixed(1) : String(value).replace('Infinity', 'Inf');
}
