import { remember } from '../../../base/maps';
import type { Results } from '../../check/results';
import { COMPARABLE, type Type, upperBound } from '../../check/types/type';
import type { Declared } from '../../model/declared';
import type { Node } from '../../syntax/tree';
import { type Line, USUAL_DEPTH } from '../values/machine';
import { needsTags } from '../values/tags';
import type { Assertion } from './assertions';
import { guardAgainstAsset, mayBeAsset } from './assets';
import type { Linker } from './linker';
import type { Site } from './stacks';
import * as support from './support';
import { PLAIN, resultsIn } from './variants';

/** JavaScript that gives a value, has no effect and gives the same value later: a temporary, a constant or a literal. */
export type Atom = string;
export const VOID: Atom = 'undefined';

/** The statements that leave the code at hand. */
export interface Exits {
  fail: string;
  break?: () => string;
  return: (value: Atom) => string;
}

/** What an open failure context would have to undo. */
export interface Changes {
  heap: boolean;
  locals: Set<string>;
  /** Its last item, if nothing is undone once that has succeeded. */
  last?: Node;
}

const ENTER = `var depth=M.depth+1;if(depth>${USUAL_DEPTH})M.goDeep(depth);`;
const PRELUDE = `'use strict';const{${Object.keys(support).join()}}=R,J=M.journal,S=M.scheduler;`;

/**
 * One JavaScript function, as it is being written. No text of the program ever goes into it: names are numbered, and
 * strings are passed in as constants. `M` is the linker, `J` its journal, `S` its scheduler, and `self` is Verse's `Self`.
 */
export class Unit {
  readonly results: Results;
  exits: Exits = { fail: 'throw unexpectedFailure();', return: (value) => `return ${value};` };
  /** The failure contexts that are open, outermost first. */
  contexts: Changes[] = [];
  /** The values of local `using`s. */
  opened: { value: Atom; type: Declared }[] = [];
  /** The innermost `assert`. */
  assertion?: Assertion;
  /** Elements that are only looked into, and so stay owned: see assignments.ts. */
  readonly peeked = new Set<Node>();
  /** For some values whose type the checker does not know: code that may tell it in the run. */
  readonly lateTypes = new Map<Atom, string>();
  suspends = false;
  /** It has a `sync`, `race`, `rush` or `branch`, and so needs `frame`. */
  hasArms = false;
  /** Where in the source the next line comes from. */
  offset = 0;
  /** The line that the code around has recorded as run. */
  mark?: Line;

  private readonly lines: string[] = [];
  private readonly sites: Site[] = [];
  private readonly constants = new Map<unknown, Atom>();
  private readonly locals = new Map<Node, string>();
  private names = 0;

  constructor(
    readonly linker: Linker,
    /** Whose code is being compiled. */
    public declared: Declared,
    readonly compileForm: (node: Node, unit: Unit, used: boolean) => Atom,
    variant = PLAIN,
  ) {
    this.results = resultsIn(linker.results, variant);
    this.enter(declared);
  }

  enter(declared: Declared): void {
    this.declared = declared;
    this.offset = declared.definition?.name?.start ?? 0;
    this.linker.include(declared);
  }

  /** Gives a function that adds to the line later. */
  line(code = ''): (more: string) => void {
    const index = this.lines.push(code) - 1;
    this.sites.push({ declared: this.declared, offset: this.offset });
    return (more) => void (this.lines[index] += more);
  }

  fresh(): string {
    return `t${this.names++}`;
  }

  /** Works the code out here, once. */
  keep(code: string): Atom {
    const name = this.fresh();
    this.line(`var ${name}=${code};`);
    return name;
  }

  /**
   * The same, for code that calls Verse. Each function keeps its `depth`, and tells a callee of it in `M.depth`. That is put
   * back afterwards, for a native that calls one function again and again.
   */
  call(code: string, suspends = false): Atom {
    const waits = suspends && this.keep('S.current?.resumed');
    this.line('M.depth=depth;');
    const value = suspends ? this.wait(code) : this.keep(code);
    // A task that has waited is resumed on a fresh stack.
    this.line(`${waits ? `if(S.current?.resumed!==${waits})depth=1;` : ''}M.depth=depth-1;`);
    return value;
  }

  /** As `keep`, for a generator. */
  wait(code: string): Atom {
    const name = this.fresh();
    this.line(`try{var ${name}=yield*${code};}catch(error){throw traced(error);}`);
    return name;
  }

  /** As `keep`, for code that may give FAIL. */
  attempt(code: string): Atom {
    const value = this.keep(code);
    this.require(`${value}!==FAIL`);
    return value;
  }

  require(condition: string): void {
    this.line(`if(!(${condition})){${this.exits.fail}}`);
  }

  constant(value: unknown): Atom {
    return remember(this.constants, value, () => `k${this.constants.size}`);
  }

  /** The variable for the local whose name is written at this node. */
  local(at: Node): string {
    return remember(this.locals, at, () => `v${this.locals.size}`);
  }

  hasLocal(at: Node): boolean {
    return this.locals.has(at);
  }

  typeOf(node: Node): Type {
    return upperBound(this.results.typeOf(node));
  }

  /** Notes a write to the heap, or to a local, for the failure contexts around it. `by` is the `set` that it completes. */
  changes(local?: string, by?: Node): void {
    for (const context of this.contexts) {
      if (by && context.last === by) continue;
      if (local) context.locals.add(local);
      else context.heap = true;
    }
  }

  within<T>(exits: Partial<Exits>, compile: () => T): T {
    const outer = this.exits;
    this.exits = { ...outer, ...exits };
    const result = compile();
    this.exits = outer;
    return result;
  }

  /** Stops a run that gets here. */
  unsupported(node: Node, why = 'this form is not supported'): Atom {
    const text = this.declared.source!.slice(node).split(/[\r\n]/)[0]!;
    this.line(`throw unsupported(${this.constant(text.slice(0, 80))},${this.constant(why)});`);
    return VOID;
  }

  link<T>(parameters: string[]): T {
    const constants = [...this.constants.values()].map((name, index) => `const ${name}=K[${index}];`).join('');
    // Beside each local is its owner slot: see assignments.ts.
    const locals = [...this.locals.values()].map((name) => `var ${name},${name}o;`).join('');
    const head = `${PRELUDE}${constants}return(function${this.suspends ? '*' : ''}(${parameters.join()}){${locals}${ENTER}`;
    const make = this.linker.code.factoryOf(this.sites[0]!.declared, `${head}${this.lines.join('\n')}})`, this.sites);
    return make(support, this.linker, [...this.constants.keys()]) as T;
  }
}

/** Writes the statements that work an expression out, and gives its value, which is meaningless unless `used`. */
export function compile(node: Node, unit: Unit, used = true): Atom {
  const [value, conversion] = [compileUnconverted(node, unit, used), unit.results.conversionOf(node)];
  if (!used || !conversion) return value;
  // The two keys of `Grid[X, Y]` have no node of their own, so the checker notes their conversion at the whole.
  const isIndex = node.kind === 'call' && node.args.length !== 1 && unit.results.callOf(node)?.kind === 'index';
  if (isIndex && conversion.from !== unit.results.typeOf(node)) return value;
  if (conversion.to.kind === 'void') return VOID;
  const { from, to } = conversion;
  if (from.kind === 'unknown' && to.kind === 'nominal' && mayBeAsset(to))
    return unit.keep(`M.assetAs(${value},${unit.constant(to.declared)})`);
  return convert(value, from, to, unit);
}

export function compileUnconverted(node: Node, unit: Unit, used = true): Atom {
  const { offset, mark } = unit;
  unit.offset = node.start;
  if (node.kind !== 'block') unit.mark = unit.linker.coverage.markAt(unit.declared, node.start);
  if (unit.mark && unit.mark !== mark) unit.line(`${unit.constant(unit.mark)}.ran=true;`);
  unit.linker.kinds.note(unit.results.typeOf(node));
  unit.assertion?.before(node);
  const value = unit.compileForm(node, unit, used);
  if (used) unit.assertion?.after(node, value);
  [unit.offset, unit.mark] = [offset, mark];
  return value;
}

/** Code that gives numbers their kinds: see values/tags.ts. */
export function tagging(value: Atom, from: Type, unit: Unit, to: Type = COMPARABLE): string {
  return `tagged(${value},${unit.lateTypes.get(value) ?? unit.constant(from)},${unit.constant(to)},M.kinds)`;
}

export function convert(value: Atom, from: Type, to: Type, unit: Unit): Atom {
  guardAgainstAsset(value, from, to, unit);
  return needsTags(from, to) ? unit.keep(tagging(value, from, unit, to)) : value;
}

export function strip(value: Atom, type: Type, unit: Unit): Atom {
  return unit.keep(`stripped(${value},${unit.constant(type)},M.kinds)`);
}

/** For a branch or an item, whose type may be narrower than that of the whole. */
export function compileAs(node: Node, to: Type, unit: Unit, used = true): Atom {
  const value = compile(node, unit, used);
  return used ? convert(value, unit.results.typeOf(node), to, unit) : value;
}
