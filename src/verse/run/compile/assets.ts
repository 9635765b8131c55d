// With no digest of the assets, the checker lets their names pass. Each is then a value that can only be handed on.
import { partsOf, type Type, UNKNOWN } from '../../check/types/type';
import { descendsFrom } from '../../model/lookup';
import { type Node, unwrap } from '../../syntax/tree';
import { VerseMap } from '../values/map';
import { type FieldKey, fieldKey, Opaque, Some, type Value } from '../values/value';
import { refuseAsset } from './support';
import type { Atom, Unit } from './unit';

const CONTAINERS = new Set<Type['kind']>(['array', 'map', 'option', 'tuple']);
const NO_ASSETS = new Set<Type['kind']>(['logic', 'int', 'float', 'function', ...CONTAINERS]);

/** `Icon`, or `Textures.Shop.Icon`. */
export function isAsset(node: Node, unit: Unit): boolean {
  const inner = unwrap(node);
  return !!unit.results.meaningOf(inner)?.asset || (inner.kind === 'member' && isAsset(inner.object, unit));
}

/**
 * A field has one type, so after `set Meter.Level = 1.0` it is known to hold floats. `Meter.Level = 0.0` needs that, since
 * the field might otherwise hold the int 0.
 */
export function learnFieldType(object: Atom, name: string, type: Type, unit: Unit): void {
  if (type.kind !== 'int' && type.kind !== 'float') return;
  const [key, known] = [fieldKey(name), unit.constant(type)];
  unit.line(`if(${object} instanceof ${unit.constant(Opaque)})${object}.fieldTypes.set('${key}',${known});`);
}

/** Code that gives what `learnFieldType` has learnt. */
export function learntFieldType(object: Atom, name: string, unit: Unit): string {
  return `${unit.constant(typeIn)}(${object},'${fieldKey(name)}')`;
}

function typeIn(object: Value, key: FieldKey): Type {
  return (object instanceof Opaque && object.fieldTypes.get(key)) || UNKNOWN;
}

export function compileAsset(node: Node, unit: Unit): Atom {
  return unit.keep(`new ${unit.constant(Opaque)}(${unit.constant(unit.declared.source!.slice(node))})`);
}

export function mayBeAsset(type: Type): boolean {
  if (type.kind !== 'nominal') return !NO_ASSETS.has(type.kind);
  const { declared } = type;
  if (declared.origin === 'source' || declared.kind === 'struct' || declared.kind === 'enum') return false;
  return !['agent', 'creative_object_interface'].some((name) => descendsFrom(declared, name));
}

/** A value of no known type may be a misspelt name, which stops a run where no asset would do. */
export function guardAgainstAsset(value: Atom, from: Type, to: Type, unit: Unit): void {
  const guard = guardOf(from, to);
  if (guard) unit.line(`${unit.constant(guard)}(${value});`);
}

const partAt = (type: Type, index: number): number => (type.kind === 'array' ? 0 : index);

/** Nothing if no part of the value could be a misplaced asset. */
function guardOf(from: Type, to: Type): ((value: Value) => void) | undefined {
  if (from.kind === 'unknown') return mayBeAsset(to) ? undefined : refuseAsset;
  if (!CONTAINERS.has(from.kind) || !CONTAINERS.has(to.kind)) return undefined;
  const guards = partsOf(from).map((part, index) => guardOf(part, partsOf(to)[partAt(to, index)] ?? UNKNOWN));
  if (!guards.some(Boolean)) return undefined;
  const guardParts = (parts: readonly Value[]): void =>
    parts.forEach((part, index) => guards[partAt(from, index)]?.(part));
  return (value) => {
    if (value instanceof VerseMap) value.entries().forEach(guardParts);
    else if (value instanceof Some) guardParts([value.value]);
    else if (Array.isArray(value)) guardParts(value);
  };
}
