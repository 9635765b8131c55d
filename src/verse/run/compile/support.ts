// What generated code calls. Each export is in its scope, by name.
import type { Parameter, Type } from '../../check/types/type';
import type { Declared } from '../../model/declared';
import { basesOf, lineageOf } from '../../model/lookup';
import { has } from '../../syntax/tree';
import { AssertionFailure, Probe, Unsupported, VerseError } from '../values/errors';
import { itemsOf } from '../values/lists';
import type { Callable, Machine } from '../values/machine';
import { type Entry, VerseMap } from '../values/map';
import { show } from '../values/show';
import {
  FAIL,
  type Failable,
  Instance,
  type Int,
  type List,
  Opaque,
  TypeValue,
  untagged,
  type Value,
} from '../values/value';

export { Exit } from '../tasks/frame';
export { equal } from '../values/equality';
export { bytesOf, concatenate, itemsOf } from '../values/lists';
export { VerseMap } from '../values/map';
export { add, combineRatios, compareRatios, divide, multiply, subtract } from '../values/numbers';
export * from '../values/owned';
export { stripped, tagged } from '../values/tags';
export { FAIL, settled, Some, untagged, withField } from '../values/value';

export function element(list: List, index: Int): Failable {
  if (index < 0 || index >= list.length) return FAIL;
  return typeof list === 'string' ? list.charCodeAt(index as number) : list[index as number];
}

/** Positional arguments, as one value, with the named ones beside them. */
export class WithNamed {
  constructor(
    readonly positional: Value,
    readonly named?: ReadonlyMap<string, Value>,
  ) {}

  static of(value: Value | WithNamed): WithNamed {
    return value instanceof WithNamed ? value : new WithNamed(value);
  }
}

/** A function as a value. `before` are its `Self` and its receiver. */
export function asValue(cell: { code: Callable }, parameters: Parameter[], ...before: Value[]): Callable {
  if (parameters.length === 1 && !parameters[0]!.named)
    return before.length === 1 ? bound(cell, before[0]) : (argument: Value) => cell.code(...before, argument);
  const count = parameters.filter(({ named }) => !named).length;
  return (argument: Value | WithNamed) => {
    const { positional, named: given } = WithNamed.of(argument);
    const args = parameters.map(({ named, name }, index) =>
      named ? given?.get(name!) : count === 1 ? positional : (positional as Value[])[index],
    );
    return cell.code(...before, ...args);
  };
}

/** The usual handler of an event. It is apart from `asValue`, so that a subscription keeps no more than it needs. */
function bound(cell: { code: Callable }, self: Value): Callable {
  return (argument: Value) => cell.code(self, argument);
}

/** The keys and values of a map, a generator, or a collection whose type the checker does not know. */
export function entriesOf(value: VerseMap | Iterable<Value>): Entry[] {
  if (value instanceof VerseMap) return value.entries();
  return Array.from(typeof value === 'string' ? itemsOf(value) : value, (item, index) => [index, item]);
}

/** A cast, or a call of a value whose type the checker does not know: the value itself says what the call does. */
export function applyTo(callee: Value, argument: Value): ReturnType<Callable> {
  if (callee instanceof Opaque || (callee instanceof TypeValue && argument instanceof Opaque))
    throw unsupported(show(callee instanceof Opaque ? callee : argument), 'no digest declares this asset');
  if (callee instanceof TypeValue) return callee.accepts(argument) ? untagged(argument) : FAIL;
  if (callee instanceof VerseMap) return callee.get(argument);
  return typeof callee === 'function' ? callee(argument) : element(callee as List, argument as Int);
}

/** `GetCastableFinalSuperClass`: the `<final_super>` ancestor of a type or an object that derives directly from `base`. */
export function finalSuperOf(base: TypeValue, derived: Value, machine: Machine): Failable {
  const type = derived instanceof Instance ? derived.type : derived;
  const lineage = type instanceof TypeValue && type.declared ? lineageOf(type.declared) : [];
  const is = (specifier: string) => (each: Declared) => has(each.macro!.specifiers, specifier);
  const found = lineage.filter(is('final_super')).find((each) => basesOf(each).includes(base.declared));
  return found && lineageOf(found).some(is('castable')) ? machine.typeOf(found) : FAIL;
}

export function unsupported(text: string, why: string): VerseError {
  return new Unsupported(`Cannot run ${text}: ${why}.`);
}

/** A name that was taken for an asset may be a misspelt one, so it stops the run where no asset would do. */
export function refuseAsset(value: Value): void {
  if (value instanceof Opaque)
    throw unsupported(`this use of ${value.name}`, 'nothing declares this name, so it was taken for an asset');
}

/** What was thrown at a wait, on its way out. */
export function traced(thrown: unknown): unknown {
  if (thrown instanceof Probe) thrown.caught ??= new Error('waiting');
  return thrown;
}

export function unexpectedFailure(): VerseError {
  return new VerseError('This failed outside a failure context.');
}

/** What an `assert` had found when it failed. */
interface Evidence {
  /** The text of the clause that failed, if there are several. */
  clause?: string;
  /** From the comparison that failed, if one did, or the text of its side that failed. */
  compared?: [Value, Type, operator: string, Value, Type] | string;
  /** The operands of a clause that is no comparison, as far as they were worked out. */
  seen?: [text: string, Value, Type][];
}

export function assertionFailure(text: string, { clause, compared, seen = [] }: Evidence): VerseError {
  const facts = seen.flatMap(([operand, value, type]) => {
    const shown = show(value, type);
    return shown === operand || typeof value === 'function' ? [] : `${operand} is ${shown}`;
  });
  const why =
    typeof compared === 'string'
      ? `${compared} has no value`
      : compared && !facts.length
        ? `${show(compared[0], compared[1])} ${compared[2]} ${show(compared[3], compared[4])}`
        : [...new Set(facts)].join(', ');
  return new AssertionFailure(`${text} failed${clause ? ` at \`${clause}\`` : ''}${why && `: ${why}`}`);
}
