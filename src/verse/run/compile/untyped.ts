// For an expression whose type the checker does not know, the value itself says what to do.
import type { Type } from '../../check/types/type';
import { membersNamed } from '../../model/lookup';
import { printFloat } from '../library/strings';
import type { Kinds } from '../values/kinds';
import { concatenate, isList } from '../values/lists';
import { VerseMap } from '../values/map';
import { show } from '../values/show';
import { type FieldKey, fieldKey, Instance, Opaque, type Value } from '../values/value';
import type { Linker } from './linker';
import { asValue, unsupported } from './support';

/** Where an object keeps its one field of this name. An asset keeps whatever is set. */
export function keyIn(object: Value, name: string): FieldKey {
  if (object instanceof Opaque) return fieldKey(name);
  const fields = object instanceof Instance ? object.type.fields.filter(([each]) => each === name) : [];
  if (fields.length !== 1) throw unsupported(name, 'the type before it is not known');
  return fields[0]![1];
}

export function memberOf(object: Value, name: string, linker: Linker): Value {
  if (name === 'Length' && isList(object)) return object.length;
  if (name === 'Length' && object instanceof VerseMap) return object.size;
  const [method, ...others] = object instanceof Instance ? membersNamed(object.type.declared!, name) : [];
  if (method?.kind === 'function' && !others.length) {
    const { type } = linker.results.declarations.signatureOf(method);
    linker.kinds.note(type);
    const code = (object as unknown as Record<string, () => Value>)[linker.members.methodKeyOf(method)]!;
    return asValue({ code }, type.parameters, object) as Value;
  }
  const [fields, key] = [object as unknown as Record<string, Value>, keyIn(object, name)];
  if (method) linker.kinds.note(linker.results.declarations.typeOf(method));
  if (fields[`${key}o`]) fields[`${key}o`] = undefined;
  if (fields[key] !== undefined) return fields[key];
  if (method?.origin === 'built-in') return linker.readNative(object as Instance, method);
  if (object instanceof Opaque) throw unsupported(`${object.name}.${name}`, 'no digest declares this asset');
  throw unsupported(name, 'the type before it is not known');
}

/** An interpolated part, if the library's own `ToString` takes it. */
export function textOf(value: Value, type: Type, kinds: Kinds): string {
  if (typeof value === 'string' || typeof value === 'bigint') return String(value);
  const kind = typeof value === 'number' && kinds.of(value, type, false);
  if (kind === 'int') return `${value as number}`;
  if (kind === 'float') return printFloat(value as number);
  if (kind === 'char') return String.fromCharCode(value as number);
  throw unsupported(`the interpolation of ${show(value)}`, 'its type is not known');
}

/** Ints and floats add, subtract and multiply alike until an int would lose digits. */
export function combine(operator: string, a: Value, b: Value, hasFloat: boolean): Value {
  if (operator === '+' && isList(a) && isList(b)) return concatenate(a, b);
  if (typeof a === 'number' && typeof b === 'number' && (hasFloat || operator !== '/')) {
    const result = (operator === '+' ? a + b : operator === '-' ? a - b : operator === '*' ? a * b : a / b) + 0;
    if (hasFloat || Math.abs(result) <= Number.MAX_SAFE_INTEGER) return result;
  }
  throw unsupported(`${show(a)} ${operator} ${show(b)}`, 'the type of an operand is not known');
}
