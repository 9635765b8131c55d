import type { Attempt } from '../../check/attempt';
import type { Meaning } from '../../check/meaning';
import { DECIDES, type Effects, NO_ROLLBACK, SUSPENDS, WRITES } from '../../check/types/effects';
import { ANY, CHAR, domainOf, INT, tupleOf, type Type } from '../../check/types/type';
import { isOverride } from '../../model/lookup';
import { type Call, descendants, headName, type Node, unwrap } from '../../syntax/tree';
import { compareAsIs, holdsTags } from '../values/tags';
import { type Arguments, asNamed, compileArguments, pack } from './arguments';
import { guardAgainstAsset } from './assets';
import { asSeen, keepKinds, variantFor } from './generics';
import { mayBeCollection, peek, targetOf } from './names';
import { type Atom, compile, compileUnconverted, convert, strip, tagging, type Unit, VOID } from './unit';

/** A call whose callee and arguments have been worked out. */
interface Prepared {
  code: string;
  effects: Effects;
  /** Adds tags to its result, or drops them. */
  retag?: (result: Atom) => Atom;
}

export function compileCall(node: Call, unit: Unit): Atom {
  const call = unit.results.callOf(node);
  if (call?.kind === 'index') return compileIndex(node, call.of, unit);
  const prepared = call ? prepareCall(node, unit) : prepareUntyped(node, unit);
  return prepared ? finishCall(prepared, unit) : unit.unsupported(node, 'its function is not known');
}

/** For a callee that the checker has no type for. */
function prepareUntyped(node: Call, unit: Unit): Prepared | undefined {
  const meaning = unit.results.meaningOf(node.callee);
  if (meaning?.declared?.kind === 'function' || unit.results.meaningsOf(node.callee).length > 1) return undefined;
  const callee = compile(node.callee, unit);
  // It may be an index into a string.
  if (node.bracket) unit.linker.kinds.note(CHAR);
  const code = `applyTo(${callee},${pack(compileArguments(node.args, unit), unit)})`;
  if (node.bracket) return { code, effects: DECIDES | WRITES };
  return unit.suspends ? { code: `settled(${code})`, effects: SUSPENDS | WRITES } : { code, effects: WRITES };
}

export function finishCall({ code, effects, retag }: Prepared, unit: Unit): Atom {
  if (effects & (WRITES | NO_ROLLBACK)) unit.changes();
  const value = unit.call(code, (effects & SUSPENDS) !== 0 && unit.suspends);
  if (effects & DECIDES) unit.require(`${value}!==FAIL`);
  return retag?.(value) ?? value;
}

/** `into` is the object that a constructor is to fill in. */
export function prepareCall(node: Call, unit: Unit, into?: Atom): Prepared | undefined {
  const call = unit.results.callOf(node);
  const callee = unwrap(node.callee.kind === 'specified' ? node.callee.target : node.callee);
  const meaning = call?.kind === 'function' && settle(call, callee, unit);
  if (!meaning) return undefined;
  const { effects } = call.type;
  for (const type of call.substitution.values()) unit.linker.kinds.note(type.kind === 'unknown' ? CHAR : type);
  const target =
    meaning.declared?.kind === 'function'
      ? targetOf(callee, meaning, unit, variantFor(call, unit))
      : compile(callee, unit);
  const args = convertWhole(call, node, compileArguments(node.args, unit), unit);
  if (typeof target === 'string') {
    const code = `${target}(${pack(args, unit)})`;
    return { code: effects & SUSPENDS ? `settled(${code})` : code, effects };
  }
  const { cell, before } = target;
  if (call.type.receiver && callee.kind === 'member')
    before.push(convert(before.pop()!, unit.results.typeOf(callee.object), call.type.receiver, unit));
  const code = cell ? `${cell}.code` : `${before[0]}.${unit.linker.members.methodKeyOf(meaning.declared!)}`;
  const plain = argumentsFor(call, args, unit);
  const { values, untags } = cell ? { values: plain } : keepKinds(call, plain, unit);
  const retag = (result: Atom): Atom =>
    untags ? strip(result, untags, unit) : asSeen(result, before[0]!, meaning.declared!, call.type.result, unit);
  return { code: `${code}(${[...before, ...values, ...(into ? [into] : [])].join()})`, effects, retag };
}

/** Arguments that are packed or spread have no conversions of their own. */
function convertWhole({ packing, type }: Attempt, node: Call, args: Arguments, unit: Unit): Arguments {
  const to = domainOf(type);
  if (packing === 'each' || !holdsTags(to)) return args;
  const from = typeOfAll(
    node.args.filter((each) => !asNamed(each)),
    unit,
  );
  return { ...args, values: [convert(pack({ ...args, named: new Map() }, unit), from, to, unit)] };
}

function typeOfAll(nodes: Node[], unit: Unit): Type {
  const types = nodes.map((each) => unit.results.typeOf(each));
  return types.length === 1 ? types[0]! : tupleOf(types);
}

/**
 * Several overloads may fit. That is no doubt if they are one method, if `(super:)` means the one being overridden, or if
 * `(shape:)` means the one that `shape` brings in.
 */
function settle({ meaning, rivals }: Attempt, callee: Node, unit: Unit): Meaning | undefined {
  if (!rivals) return meaning;
  const { qualifier, name } = callee.kind === 'member' ? callee.name : callee.kind === 'name' ? callee : {};
  const owner = qualifier && unit.results.meaningOf(qualifier)?.declared;
  const [own, ...others] = (owner?.isType && owner.members.get(name!)?.filter((each) => !isOverride(each))) || [];
  if (own && !others.length)
    return [meaning, ...rivals].find(({ declared }) => declared && unit.linker.members.areOne(declared, own));
  const isSuper = callee.kind === 'name' && headName(callee.qualifier) === 'super';
  const wanted = isSuper ? unit.declared : meaning.declared;
  const isWanted = ({ declared }: Meaning): boolean =>
    !!declared && !!wanted && unit.linker.members.areOne(declared, wanted);
  return isSuper ? [meaning, ...rivals].find(isWanted) : rivals.every(isWanted) ? meaning : undefined;
}

function argumentsFor({ type: { parameters } }: Attempt, args: Arguments, unit: Unit): string[] {
  const count = parameters.filter(({ named }) => !named).length;
  if (count === 1 && parameters.length === 1) return [pack(args, unit)];
  const { values } = args;
  // One tuple may stand for all of the arguments, named ones too.
  const whole = values.length === 1 && count !== 1 && unit.keep(`WithNamed.of(${values[0]})`);
  return parameters.map(({ named, name }, index) => {
    if (named) return args.named.get(name!) ?? (whole ? `${whole}.named?.get(${unit.constant(name)})` : VOID);
    return whole ? `${whole}.positional[${index}]` : values.length === count ? values[index]! : `[${values.join()}]`;
  });
}

/** Calls the function behind an operator or an interpolation. */
export function callChosen(chosen: Attempt, values: Atom[], unit: Unit, named = new Map<string, Atom>()): Atom {
  const declared = chosen.meaning.declared!;
  const args = argumentsFor(chosen, { values, named }, unit).join();
  const code = declared.owner!.isType
    ? `self.${unit.linker.members.methodKeyOf(declared)}(self,${args})`
    : `${unit.constant(unit.linker.cellOf(declared))}.code(${args})`;
  return finishCall({ code, effects: chosen.type.effects }, unit);
}

export interface Key {
  value: Atom;
  type: Type;
}

export function compileKey({ args }: Call, unit: Unit): Key {
  const values = args.map((each) => compileUnconverted(each, unit));
  return { value: values.length === 1 ? values[0]! : unit.keep(`[${values.join()}]`), type: typeOfAll(args, unit) };
}

/** An array's or a map's element. */
export function lookUp(collection: Atom, of: Type, { value, type }: Key, unit: Unit): Atom {
  guardAgainstAsset(value, type, of.kind === 'map' ? of.key : INT, unit);
  if (of.kind !== 'map') return unit.attempt(`element(${collection},${value})`);
  if (compareAsIs(type, of.key)) return unit.attempt(`${collection}.get(${value})`);
  return unit.attempt(`${collection}.get(${tagging(value, type, unit)},(own)=>${tagging('own', of.key, unit)})`);
}

function compileIndex(node: Call, of: Type, unit: Unit): Atom {
  const owner = of.kind === 'type' || mayWrite(node.args, unit) ? compile(node.callee, unit) : peek(node.callee, unit);
  // A variable that is only peeked at does not go through `compile`.
  unit.assertion?.after(node.callee, owner);
  const key = compileKey(node, unit);
  if (of.kind === 'type') {
    const value = convert(key.value, key.type, node.bracket ? ANY : of.of, unit);
    return node.bracket ? unit.attempt(`applyTo(${owner},${value})`) : value;
  }
  if (of.kind === 'tuple') return unit.keep(`${owner}[${key.value}]`);
  if (of.kind !== 'array' && of.kind !== 'map') return unit.unsupported(node);
  const part = lookUp(owner, of, key, unit);
  if (!unit.peeked.has(node) && mayBeCollection(of.of)) unit.line(`release(${part});`);
  return part;
}

function mayWrite(nodes: Node[], unit: Unit): boolean {
  return [...descendants(nodes)].some((node) => {
    const call = unit.results.callOf(node) ?? unit.results.operatorOf(node) ?? unit.results.toStringOf(node);
    return node.kind === 'set' || node.kind === 'macro' || (call && 'type' in call && call.type.effects & WRITES);
  });
}
