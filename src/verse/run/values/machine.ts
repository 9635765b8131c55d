// What compiled code, the natives and whoever starts a run know of each other.
import type { Results } from '../../check/results';
import type { Declared } from '../../model/declared';
import type { SymbolTable } from '../../model/symbols';
import type { Task } from '../tasks/task';
import type { Frame, VerseError } from './errors';
import type { Journal } from './journal';
import type { Enumerator, Failable, Instance, Suspending, TypeValue, Value } from './value';

/**
 * A function, native or compiled. It takes `Self` or an extension method's receiver first, then one argument for each
 * parameter in the declared order; a named one that was left out is undefined. If it is `<decides>` it may return FAIL.
 * If it is `<suspends>` it returns a generator.
 */
// oxlint-disable-next-line typescript/no-explicit-any
export type Callable = (...args: any[]) => Failable | Suspending | void;

/**
 * Gives the code for what a digest declares, and is asked once, when that is first used:
 * - for a function or a method, the function itself;
 * - for a constant, a function of nothing that gives its value;
 * - for a field with an `external{}` default, a function of the new instance that gives that default;
 * - for a class, optionally, a function of each new instance, which may set `native`.
 * Using anything else that has no code stops the run with its name.
 */
export type Natives = (declared: Declared, machine: Machine) => Callable | undefined;

/** Calls may nest past the first, which is the engine's default limit, with a note. The second stops the run. */
export const [USUAL_DEPTH, MAX_DEPTH] = [120, 5000];

/** For natives that keep the fields of Epic's classes, such as a device's `var`s. `field` is the first definition. */
export interface NativeFields {
  /** Asked at each read of a field that holds nothing. Giving nothing stops the run with the field's name. */
  read?(instance: Instance, field: Declared): Value;
  /** Told after each `set`. A rollback restores the field; anything else is for `journal.onUndo`. */
  written?(instance: Instance, field: Declared, value: Value): void;
}

export interface Line {
  file: string;
  line: number;
  ran: boolean;
}

/** What ran of the project's own code. */
export interface Coverage {
  readonly ran: ReadonlySet<Declared>;
  neverRan(): Declared[];
  /** Each line of code in its functions. It is empty without `MachineOptions.countLines`, and slow. */
  lines(): Line[];
}

/** One run of one program. `load` in compile/load.ts makes it. */
export interface Machine {
  readonly symbols: SymbolTable;
  readonly results: Results;
  readonly journal: Journal;
  readonly coverage: Coverage;
  /** Where calls first nested past `USUAL_DEPTH`. */
  readonly deepAt?: Frame;
  /** How many `assert`s have held. */
  assertions: number;
  /** Each call and each turn of a loop takes one. At none, `MachineOptions.refuel` is asked for more. */
  fuel: number;

  /** The entry point: a function's code, compiled on its first call. For a method, that very one and no override. */
  functionOf(declared: Declared): Callable;
  /** A module's constant or variable, worked out on first use. */
  valueOf(declared: Declared): Value;
  /** Calls Epic's method of this name, or its override in the instance's class. */
  invoke(instance: Instance, method: string, ...args: Value[]): ReturnType<Callable>;
  /** As an archetype does, from a type or its path. It also makes an interface or an abstract class, for natives. */
  make(type: Declared | string, fields?: Readonly<Record<string, Value>>): Instance;
  /** An instance with no fields yet, for objects that refer to each other. `rebuild` completes it. */
  blank(type: Declared | string): Instance;
  /** Builds an object again as `make` would, and keeps its identity and its `native`. */
  rebuild(instance: Instance, fields?: Readonly<Record<string, Value>>): void;
  /** Gives a module's constant or variable a value or, with none, has it worked out again. */
  reset(declared: Declared, value?: Value): void;
  typeOf(type: Declared | string): TypeValue;
  enumerator(type: Declared | string, name: string): Enumerator;
  /** The Verse stack of the code that is running now. It is slow. */
  stack(): Frame[];
  /** The Verse stack of a task that waits. This ends the task, with no `defer`, so it is for a run that is over. */
  stackOf(task: Task): Frame[];
  /** Anything that a run threw, as a run-time error with its stack. Too deep a recursion is one too. */
  explain(thrown: unknown): VerseError;
}
