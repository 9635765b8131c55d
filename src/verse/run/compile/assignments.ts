// Arrays and maps are values, so `set Items[0] = X` makes a new one. To keep that from copying each time, a variable notes
// the copy that it made in its owner slot, and changes that copy in place until a read of the whole clears the note.
// The collections inside that copy are owned in the same way: see values/owned.ts.
import { INT, type Type } from '../../check/types/type';
import type { Declared } from '../../model/declared';
import { type Assignment, type Node, unwrap } from '../../syntax/tree';
import { access, hasAccessors } from './accessors';
import { learnFieldType } from './assets';
import { compileKey, lookUp } from './calls';
import { mayBeCollection, read, type Slot, slotOf } from './names';
import { arithmetic } from './operators';
import { type Atom, compile, convert, type Unit, VOID } from './unit';

/** A variable, and the way from it down to the part that is set. Each step's `type` is that of what it looks into. */
interface Place {
  slot: Slot;
  /** The field, if it has a getter and a setter. */
  accessed?: Declared;
  steps: { type: Type; key: Atom }[];
}

function placeOf(target: Node, unit: Unit): Place | undefined {
  const node = unwrap(target);
  const [call, meaning] = [unit.results.callOf(node), unit.results.meaningOf(node)];
  if (node.kind === 'call' && call?.kind === 'index' && (call.of.kind === 'array' || call.of.kind === 'map')) {
    const place = placeOf(node.callee, unit);
    const { value, type } = compileKey(node, unit);
    place?.steps.push({ type: call.of, key: call.of.kind === 'map' ? convert(value, type, call.of.key, unit) : value });
    return place;
  }
  if (node.kind === 'member' && meaning?.declared?.owner!.kind === 'struct') {
    const place = placeOf(node.object, unit);
    place?.steps.push({ type: unit.typeOf(node.object), key: unit.linker.members.keyOf(meaning.declared) });
    return place;
  }
  if (node.kind === 'unary' && node.operator === 'query') {
    const place = placeOf(node.operand, unit);
    place?.steps.push({ type: unit.typeOf(node.operand), key: 'value' });
    return place;
  }
  const slot = meaning && slotOf(node, meaning, unit);
  const accessed = meaning?.declared?.kind === 'data' && hasAccessors(meaning.declared) ? meaning.declared : undefined;
  return slot && { slot, accessed, steps: [] };
}

export function compileAssignment(node: Assignment, unit: Unit, used: boolean): Atom {
  const place = placeOf(node.target, unit);
  if (!place) return unit.unsupported(node, 'what it sets is not known');
  const [{ slot, accessed, steps }, type] = [place, unit.typeOf(unwrap(node.target))];
  const operand = { value: compile(node.value!, unit), type: unit.typeOf(node.value!) };
  if (accessed) {
    if (steps.some(({ type: { kind } }) => kind !== 'array' && kind !== 'map'))
      return unit.unsupported(node, 'it sets a part of a struct that has a setter');
    const [{ object }, keys] = [slot.property!, steps.map(({ key }) => key)];
    const old = node.operator !== '=' && { value: access(accessed, object, unit, undefined, keys), type };
    const value = old ? arithmetic(node.operator[0]!, old, operand, node, unit) : operand.value;
    access(accessed, object, unit, value, keys);
    return value;
  }
  // Read only now: the value may have replaced the collection.
  const holders = [steps.length || node.operator !== '=' ? read(slot, unit) : VOID];
  for (const [index, step] of steps.entries()) {
    const holder = holders.at(-1)!;
    if (step.type.kind === 'option') unit.require(holder);
    if (step.type.kind !== 'array' && step.type.kind !== 'map') holders.push(unit.keep(`${holder}.${step.key}`));
    else if (step.type.kind === 'array' || index < steps.length - 1 || node.operator !== '=')
      holders.push(
        lookUp(holder, step.type, { value: step.key, type: step.type.kind === 'map' ? step.type.key : INT }, unit),
      );
  }
  const owned = [slot.owned];
  const isCollection = ({ kind }: Type): boolean => kind === 'array' || kind === 'map';
  const appends = node.operator === '+=' && type.kind === 'array' && !used && !unit.results.operatorOf(node);
  for (const [index, step] of steps.slice(0, appends ? undefined : -1).entries())
    owned.push(
      isCollection(step.type) ? unit.keep(`ownedPart(${holders[index]},${owned[index]},${holders[index + 1]})`) : VOID,
    );
  const old = holders.at(-1)!;
  // The result of an operator may be its operand.
  if (node.operator !== '=' && !appends && mayBeCollection(type))
    unit.line(steps.length ? `release(${old});` : `${slot.owned}=undefined;`);
  const value = appends
    ? unit.keep(`withMore(${old},${owned.at(-1)},${convert(operand.value, operand.type, type, unit)},J)`)
    : node.operator === '='
      ? operand.value
      : arithmetic(node.operator[0]!, { value: old, type }, operand, node, unit);
  let [part, isOwn] = [value, appends];
  for (const [index, { type: of, key }] of [...steps.entries()].toReversed()) {
    const whole = unit.keep(
      isCollection(of)
        ? `${of.kind === 'map' ? 'withEntry' : 'withElement'}(${holders[index]},${owned[index]},${key},${part},J)`
        : of.kind === 'option'
          ? `new Some(${part})`
          : `withField(${holders[index]},'${key}',${part})`,
    );
    if (isOwn && isCollection(of)) unit.line(`if(${part}!==${owned[index + 1]})adopt(${whole},${part});`);
    [part, isOwn] = [whole, isCollection(of)];
  }
  store(slot, part, isOwn, node, unit);
  if (slot.untyped && !steps.length && node.operator === '=')
    learnFieldType(slot.property!.object, slot.untyped, operand.type, unit);
  return value;
}

function store({ code, owned, property, native }: Slot, value: Atom, owns: boolean, by: Node, unit: Unit): void {
  if (property) unit.line(`if(J.depth)J.save(${property.object},${property.key});`);
  else unit.changes(code, by);
  if (property || owns) unit.changes(undefined, by);
  unit.line(`${code}=${owns && !native ? `${owned}=` : ''}${value};`);
  if (native) unit.call(`M.wroteNative(${property!.object},${native},${value})`);
}
