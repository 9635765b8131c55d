// With no digest of the assets, the checker lets their names pass. Each is then a value that can only be handed on.
import { type Type, UNKNOWN } from '../../check/types/type';
import { type Node, unwrap } from '../../syntax/tree';
import { type FieldKey, fieldKey, Opaque, type Value } from '../values/value';
import type { Atom, Unit } from './unit';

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
