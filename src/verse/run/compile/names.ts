import { original } from '../../check/diagnostics/access';
import type { Meaning } from '../../check/meaning';
import { type Type, UNKNOWN, upperBound } from '../../check/types/type';
import type { Declared } from '../../model/declared';
import { lineageOf } from '../../model/lookup';
import { headName, type Member, type Name, type Node, unwrap } from '../../syntax/tree';
import { access, hasAccessors } from './accessors';
import { compileAsset, isAsset, learntFieldType } from './assets';
import { asSeen, widerTypeOf } from './generics';
import { type Atom, compile, strip, type Unit, VOID } from './unit';
import { keyIn, memberOf } from './untyped';
import type { Variant } from './variants';

/** Where a variable or a field is kept: a JavaScript variable, or a property of an object. */
export interface Slot {
  code: string;
  /** Where the collection that the variable alone holds is noted: see assignments.ts. */
  owned: string;
  property?: { object: Atom; key: Atom };
  /** The first definition of the field, if that is Epic's. */
  native?: Atom;
  /** The name of a field that the checker does not know. */
  untyped?: string;
}

/** The object whose member a name means: what stands before its dot, the value of a local `using`, or `Self`. */
export function objectOf(node: Node, { owner }: Pick<Declared, 'owner'>, unit: Unit): Atom {
  if (node.kind === 'member') return compile(node.object, unit);
  const own = unit.declared.isType ? unit.declared : unit.declared.owner!;
  if (own.isType && lineageOf(own).includes(owner!)) return 'self';
  return unit.opened.findLast(({ type }) => lineageOf(type).includes(owner!))?.value ?? 'self';
}

export function slotOf(node: Node, { local, declared }: Meaning, unit: Unit): Slot | undefined {
  if (local) return { code: unit.local(local.at), owned: `${unit.local(local.at)}o` };
  if (!declared && node.kind === 'member') {
    const [object, name] = [compile(node.object, unit), unit.constant(node.name.name)];
    const key = unit.keep(`${unit.constant(keyIn)}(${object},${name})`);
    return {
      code: `${object}[${key}]`,
      owned: `${object}[${key}+'o']`,
      property: { object, key },
      untyped: node.name.name,
    };
  }
  if (declared?.kind !== 'data') return undefined;
  const [object, key] = declared.owner!.isType
    ? [objectOf(node, declared, unit), unit.linker.members.keyOf(declared)]
    : [unit.keep(`${unit.constant(unit.linker.globalOf(declared))}.ready()`), 'value'];
  const first = declared.owner!.isType ? original(declared) : undefined;
  const native = first && first.origin !== 'source' ? unit.constant(first) : undefined;
  return { code: `${object}.${key}`, owned: `${object}.${key}o`, property: { object, key: `'${key}'` }, native };
}

export function read({ code, native, property }: Slot, unit: Unit): Atom {
  return unit.keep(native ? `${code}??M.readNative(${property!.object},${native})` : code);
}

/** The code of a function, and the arguments that come before its parameters. */
export function targetOf(
  node: Node,
  { declared, receiver }: Meaning,
  unit: Unit,
  variant?: Variant,
): { cell?: Atom; before: Atom[] } {
  const before = declared!.owner!.isType ? [receiver ? 'self' : objectOf(node, declared!, unit)] : [];
  const isVirtual = before.length && !(node.kind === 'name' && headName(node.qualifier) === 'super');
  if (receiver)
    before.push(objectOf(node, { owner: receiver.kind === 'nominal' ? receiver.declared : undefined }, unit));
  return { cell: isVirtual ? undefined : unit.constant(unit.linker.cellOf(declared!, variant)), before };
}

export function mayBeCollection(type: Type): boolean {
  return ['array', 'map', 'any', 'comparable', 'unknown'].includes(upperBound(type).kind);
}

/** A value that is only looked into, before anything else can change it. Its variable goes on owning it. */
export function peek(node: Node, unit: Unit): Atom {
  const inner = unwrap(node);
  unit.peeked.add(inner);
  return inner.kind === 'name' || inner.kind === 'member' ? compileName(inner, unit, false) : compile(node, unit);
}

export function compileName(node: Name | Member, unit: Unit, escapes = true): Atom {
  if (isAsset(node, unit)) return compileAsset(node, unit);
  const meaning = unit.results.meaningOf(node);
  if (!meaning) return unit.unsupported(node, 'its meaning is not known');
  const { local, declared, type } = meaning;
  // A type variable has no value unless it is a function's parameter.
  if (type.kind === 'type' && type.exact && !(local && unit.hasLocal(local.at)))
    return unit.constant(unit.linker.classes.valueOf(UNKNOWN));
  if (declared?.kind === 'data' && hasAccessors(declared))
    return access(declared, objectOf(node, declared, unit), unit);
  const slot = (local ?? declared) && slotOf(node, meaning, unit);
  if (slot) {
    const isVariable = local?.variable ?? (declared!.definition!.variable || unit.linker.members.isVariable(declared!));
    if (local && !isVariable) return slot.code;
    if (isVariable && escapes && mayBeCollection(type)) unit.line(`${slot.owned}=undefined;`);
    const value = read(slot, unit);
    if (!declared) return value;
    return widerTypeOf(declared, unit)
      ? strip(value, type, unit)
      : asSeen(value, slot.property!.object, declared, type, unit);
  }
  if (declared?.isType) {
    // A parametric type is a function, and types do not carry their arguments.
    const made = unit.linker.classes.typeOf(declared);
    return unit.constant(declared.definition!.parameters ? (): unknown => made : made);
  }
  if (declared?.kind === 'enumerator') return unit.constant(unit.linker.enumeratorOf(declared));
  if (declared?.kind === 'function' && type.kind === 'function') {
    const { cell, before } = targetOf(node, meaning, unit);
    const code = cell ?? `{code:${before[0]}.${unit.linker.members.methodKeyOf(declared)}}`;
    return unit.keep(`asValue(${[code, unit.constant(type.parameters), ...before].join()})`);
  }
  if (declared?.kind === 'module') return VOID;
  if (!declared && node.kind === 'member') {
    const [{ name }, { kind }] = [node.name, unit.typeOf(node.object)];
    if (name === 'Length' && (kind === 'array' || kind === 'map'))
      return unit.keep(`${peek(node.object, unit)}.${kind === 'map' ? 'size' : 'length'}`);
    const object = compile(node.object, unit);
    const value = unit.keep(`${unit.constant(memberOf)}(${object},${unit.constant(name)},M)`);
    unit.lateTypes.set(value, learntFieldType(object, name, unit));
    return value;
  }
  const name = !declared && node.kind === 'name' && node.name;
  if (name === 'true' || name === 'false') return name === 'true' ? 'true' : 'false';
  if (name && name.startsWith('GetCastableFinalSuperClass'))
    return unit.keep('([base,derived])=>finalSuperOf(base,derived,M)');
  return name === 'Self' ? 'self' : unit.unsupported(node, 'its meaning is not known');
}
