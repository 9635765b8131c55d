import { remember } from '../../../base/maps';
import type { Results } from '../../check/results';
import type { Declared } from '../../model/declared';
import type { SymbolTable } from '../../model/symbols';
import type { Source } from '../../syntax/source';
import { makeMessage, messagePart } from '../library/messages';
import type { Scheduler } from '../tasks/scheduler';
import type { Task } from '../tasks/task';
import { type Frame, Probe, Unsupported, VerseError } from '../values/errors';
import { Journal } from '../values/journal';
import { Kinds } from '../values/kinds';
import { type Callable, type Machine, MAX_DEPTH, type NativeFields, type Natives } from '../values/machine';
import { Enumerator, type Instance, Opaque, type Suspending, type TypeValue, type Value } from '../values/value';
import { Classes, type Layout } from './classes';
import { CodeCache } from './code-cache';
import { Recorder } from './coverage';
import { compileConstant, compileFunction } from './functions';
import { Members } from './members';
import { Stacks } from './stacks';
import { PLAIN, type Variant, Variants } from './variants';

export interface MachineOptions {
  natives: Natives;
  scheduler: Scheduler;
  /** Gives more fuel, or throws to stop the run. It is first asked at the first call. Without it there is no limit. */
  refuel?: () => number;
  fields?: NativeFields;
  /** Records which lines run, at the cost of one store for each. */
  countLines?: boolean;
}

/** A module's constant or variable. */
class Global {
  value: Value = undefined;
  /** Its owner slot: see assignments.ts. */
  valueo: Value = undefined;
  private state: 'new' | 'starting' | 'ready' = 'new';

  constructor(
    private readonly name: string,
    private readonly start: () => Value,
  ) {}

  reset(value: Value): void {
    this.value = value;
    this.valueo = undefined;
    this.state = value === undefined ? 'new' : 'ready';
  }

  ready(): this {
    if (this.state === 'ready') return this;
    if (this.state === 'starting') throw new VerseError(`${this.name} is used while its own value is worked out.`);
    this.state = 'starting';
    this.value = this.start();
    this.state = 'ready';
    return this;
  }
}

/** What holds no state of a run, and so is worked out once for all the runs of a program. */
class Shared {
  readonly stacks = new Stacks();
  readonly code = new CodeCache(this.stacks);
  readonly members: Members;
  readonly included = new Set<Source>();

  constructor(results: Results) {
    this.members = new Members(results);
  }
}

const SHARED = new WeakMap<Results, Shared>();

/** Connects compiled code with other code and with the natives, and compiles each part when it is first used. */
export class Linker implements Machine {
  assertions = 0;
  fuel = 0;
  /** How many calls are open: see `Unit.call`. */
  depth = 0;
  deepAt?: Frame;
  readonly journal = new Journal();
  readonly classes = new Classes(this);
  readonly variants = new Variants();
  readonly stacks: Stacks;
  readonly code: CodeCache;
  readonly members: Members;
  readonly kinds: Kinds;
  readonly coverage: Recorder;
  readonly scheduler: Scheduler;

  private readonly included: Set<Source>;
  private readonly cells = new Map<Declared, Map<Variant, { code: Callable }>>();
  private readonly codes = new Map<Declared, Map<Variant, Callable>>();
  private readonly natives = new Map<Declared, Callable | undefined>();
  private readonly globals = new Map<Declared, Global>();
  private readonly enumerators = new Map<Declared, Enumerator>();
  private readonly paths = new Map<string, Declared | undefined>();

  constructor(
    readonly symbols: SymbolTable,
    readonly results: Results,
    private readonly options: MachineOptions,
  ) {
    const { stacks, code, members, included } = remember(SHARED, results, () => new Shared(results));
    [this.stacks, this.code, this.members, this.included] = [stacks, code, members, included];
    this.kinds = new Kinds(results.declarations);
    this.scheduler = options.scheduler;
    this.coverage = new Recorder(symbols, !!options.countLines, (declared) => void compileFunction(declared, this));
  }

  functionOf(declared: Declared): Callable {
    const cell = this.cellOf(declared);
    return (...args: Value[]) => cell.code(...args);
  }

  valueOf(declared: Declared): Value {
    const global = this.globalOf(declared).ready();
    global.valueo = undefined;
    return global.value;
  }

  invoke(instance: Instance, name: string, ...args: Value[]): ReturnType<Callable> {
    const key = this.members.methodKeyNamed(instance.type.declared!, name);
    if (!key) throw new Unsupported(`${instance.type.name} has no method ${name}.`);
    return (instance as unknown as Record<string, Callable>)[key]!(instance, ...args);
  }

  make(type: Declared | string, fields?: Readonly<Record<string, Value>>): Instance {
    const layout = this.classes.layoutOf(this.find(type));
    return complete(new layout.Blank(), layout, fields);
  }

  blank(type: Declared | string): Instance {
    return new (this.classes.layoutOf(this.find(type)).Blank)();
  }

  rebuild(instance: Instance, fields?: Readonly<Record<string, Value>>): void {
    const layout = this.classes.layoutOf(instance.type.declared!);
    const { native } = instance;
    // The constructor only empties each slot.
    layout.Blank.call(instance);
    instance.native = native;
    complete(instance, layout, fields);
  }

  reset(declared: Declared, value?: Value): void {
    this.globalOf(declared).reset(value);
  }

  typeOf(type: Declared | string): TypeValue {
    return this.classes.typeOf(this.find(type));
  }

  enumerator(type: Declared | string, name: string): Enumerator {
    const [declared] = this.find(type).members.get(name) ?? [];
    if (!declared) throw new Unsupported(`${this.find(type).name} has no ${name} in these digests.`);
    return this.enumeratorOf(declared);
  }

  stack(): Frame[] {
    return this.stacks.framesOf(new Error('stack'));
  }

  stackOf(task: Task): Frame[] {
    const probe = new Probe();
    try {
      task.interrupt(probe);
    } catch (thrown) {
      if (thrown !== probe) throw thrown;
    }
    return probe.caught ? this.stacks.framesOf(probe.caught) : [];
  }

  explain(thrown: unknown): VerseError {
    return this.stacks.explain(thrown);
  }

  /** Has the checker work out the results for a definition's file. */
  include({ source, origin }: Declared): void {
    if (origin !== 'source' || this.included.has(source!)) return;
    this.included.add(source!);
    this.results.include(source!);
  }

  /** Callers go through the cell, whose first call compiles the function. */
  cellOf(declared: Declared, variant = PLAIN): { code: Callable } {
    return remember(
      remember(this.cells, declared, () => new Map()),
      variant,
      () => {
        const cell = {
          code: (...args: Value[]): ReturnType<Callable> => (cell.code = this.codeOf(declared, variant))(...args),
        };
        return cell;
      },
    );
  }

  codeOf(declared: Declared, variant = PLAIN): Callable {
    return remember(
      remember(this.codes, declared, () => new Map()),
      variant,
      () => {
        const { origin, kind, definition } = declared;
        if (origin === 'source' && kind === 'data') return compileConstant(declared, this);
        if (origin === 'source' && definition!.value) {
          this.coverage.ran.add(declared);
          return compileFunction(declared, this, variant);
        }
        // What the digest of the assets declares has no more in it than its type.
        const type = origin === 'assets' && kind === 'data' && this.results.declarations.typeOf(declared);
        const native =
          this.nativeOf(declared) ??
          (type && type.kind === 'nominal' && ((): Value => this.assetAs(new Opaque(declared.name), type.declared)));
        if (!native) throw this.missing(declared);
        return native;
      },
    );
  }

  nativeOf(declared: Declared): Callable | undefined {
    return remember(this.natives, declared, () => this.options.natives(declared, this));
  }

  missing({ path }: Declared): VerseError {
    return new Unsupported(`${path} is not modelled, so it cannot run outside UEFN.`);
  }

  /** For a field of Epic's that holds nothing. */
  readNative(instance: Instance, field: Declared): Value {
    const value = this.options.fields?.read?.(instance, field);
    if (value === undefined) throw this.missing(field);
    return value;
  }

  wroteNative(instance: Instance, field: Declared, value: Value): void {
    this.options.fields?.written?.(instance, field, value);
  }

  /** An asset as an object of the type that it is used as, so that calls on it reach the natives. */
  assetAs(value: Value, type: Declared): Value {
    return value instanceof Opaque ? Object.assign(this.make(type), { native: value }) : value;
  }

  globalOf(declared: Declared): Global {
    return remember(this.globals, declared, () => new Global(declared.name, () => this.codeOf(declared)() as Value));
  }

  enumeratorOf(declared: Declared): Enumerator {
    return remember(this.enumerators, declared, () => new Enumerator(declared));
  }

  goDeep(depth: number): void {
    if (depth > MAX_DEPTH) throw new VerseError(`Stack overflow: the calls go over ${MAX_DEPTH} deep.`);
    this.deepAt ??= this.stack()[0];
  }

  refuel(): void {
    this.fuel = this.options.refuel?.() ?? 1e9;
  }

  spawn(coroutine: Suspending): Instance {
    const task = this.make('/Verse.org/Concurrency/task');
    task.native = this.scheduler.spawn(coroutine);
    return task;
  }

  message(parts: Value[]): Instance {
    return makeMessage(this, parts.map(messagePart).join(''));
  }

  private find(type: Declared | string): Declared {
    const found = typeof type === 'string' ? remember(this.paths, type, () => this.symbols.at(type)) : type;
    if (!found) throw new Unsupported(`${type as string} is not in these digests.`);
    return found;
  }
}

/** Gives a blank instance the fields that are given, and then its defaults. */
function complete(instance: Instance, layout: Layout, fields?: Readonly<Record<string, Value>>): Instance {
  if (fields)
    for (const [name, key] of instance.type.fields) if (Object.hasOwn(fields, name)) instance[key] = fields[name];
  layout.finish(instance);
  return instance;
}
