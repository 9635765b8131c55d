// Turns one of Epic's test cases into a program, as Epic's runner does.
import { join } from 'node:path';
import { remember } from '../src/base/maps';
import { isTypeForm } from '../src/verse/check/diagnostics/types';
import type { Declared } from '../src/verse/model/declared';
import { INTRINSICS } from '../src/verse/model/intrinsics';
import { PRELUDE, SymbolTable } from '../src/verse/model/symbols';
import { readText } from '../src/verse/sources/text';
import { Source } from '../src/verse/syntax/source';
import { type Definition, flatten, has, headName, type Macro, type Node, unwrap } from '../src/verse/syntax/tree';
import type { Case } from './compiler-tests';

export const DEFAULT_PACKAGE = '/Verse.org/VerseTests';
export const CASE_FILE = 'case';
/** These run in their file, and see what it defines. The others are compiled alone. */
export const RUNS = /^assert(_runtime_error|_success_or_runtime_error)?$/;
/** Epic has two virtual machines. UEFN uses the older. */
const OLD_VM = /\b(bp_vm_only|verse_vm_todo|auto_qualify_todo)\b/g;
export const NEW_VM = /\b(verse_vm_only|bp_vm_todo)\b/;
/** A case that is compiled alone gets the standard library only if it says so. */
const ASKS_FOR_LIBRARY = /^\w+(?:<\w+>)*<depends_on_library>/;
const RUNNER = '\nRunTheCase()<decides>:void = {}\n';
const TYPES = new Set(['class', 'struct', 'interface', 'enum', 'module']);

/** Its prelude has only what the compiler itself defines, so a case may define its own `Print` or `event`. */
class WithoutLibrary extends SymbolTable {
  constructor(library: SymbolTable) {
    super(library);
    this.add(INTRINSICS, PRELUDE, 'built-in');
  }

  override get prelude(): Declared | undefined {
    return this.at(PRELUDE);
  }
}

const withoutLibrary = new WeakMap<SymbolTable, SymbolTable>();

/** What a test file has outside its cases. */
export interface Surroundings {
  source: Source;
  items: Node[];
  /** Its `vmodule`s, each of which stands for a folder. */
  folders: Node[];
  /** The paths of its usings. */
  modules: string[];
  /** Whether a line is in a section for the newer virtual machine. */
  forNewVm(line: number): boolean;
}

export function surroundingsOf(folder: string, file: string, cases: Case[]): Surroundings {
  const lines = readText(join(folder, file)).split('\n');
  for (const { line, text } of cases) lines.fill('', line - 1, line - 1 + text.trimEnd().split('\n').length);
  const source = new Source(file, lines.join('\n').replaceAll(OLD_VM, 'block'));
  const sections = source.tree.items.filter((item) => NEW_VM.test(headName(item) ?? ''));
  const items = spliced(source.tree.items).filter((item) => item.kind === 'definition' || headName(item) === 'using');
  const forNewVm = (line: number): boolean =>
    sections.some(({ start, end }) => source.placeOf(start).line <= line && line <= source.placeOf(end).line);
  const modules = items
    .flatMap((item) => (item.kind === 'macro' ? flatten(item.body.items) : []))
    .flatMap((used) => (used.kind === 'path' ? used.text : []));
  const folders = spliced(source.tree.items).filter((item) => item.kind === 'macro' && headName(item) === 'vmodule');
  return { source, items, folders, modules, forNewVm };
}

function spliced(items: Node[]): Node[] {
  return items.flatMap((item) =>
    item.kind === 'macro' && headName(item) === 'block' ? spliced(item.body.items) : item,
  );
}

/** With no case, the surroundings alone. With a `role`, the published packages of that role in place of the source. */
export function symbolsOf(library: SymbolTable, around: Surroundings, test?: Case, role?: string): SymbolTable {
  const runs = !test || RUNS.test(test.kind);
  const hasLibrary = runs || ASKS_FOR_LIBRARY.test(test.text);
  const symbols = new SymbolTable(
    hasLibrary ? library : remember(withoutLibrary, library, () => new WithoutLibrary(library)),
  );
  symbols.addPackage(DEFAULT_PACKAGE);
  if (runs) addPart(symbols, around.source, DEFAULT_PACKAGE, [...around.folders, ...around.items]);
  if (!test) return symbols;
  const source = new Source(CASE_FILE, test.text.replaceAll(OLD_VM, 'block') + RUNNER);
  const [first, runner] = [source.tree.items[0], source.tree.items.at(-1)];
  if (first?.kind !== 'macro' || runner?.kind !== 'definition') {
    symbols.add(source, DEFAULT_PACKAGE, 'source', []);
    return symbols;
  }
  const { body } = first;
  if (!runs) addPart(symbols, source, DEFAULT_PACKAGE, inRole(body.items, source, role));
  else {
    const statements = body.items.filter((item) => !definesType(item));
    const run: Definition = { ...runner, value: { ...body, items: statements } };
    const usings = around.items.filter((item) => item.kind === 'macro');
    symbols.add(source, DEFAULT_PACKAGE, 'source', [...usings, ...body.items.filter(definesType), run]);
  }
  return symbols;
}

function headOf({ start, body }: Macro, source: Source): string {
  return source.slice({ start, end: body.start });
}

function inRole(items: Node[], source: Source, role?: string): Node[] {
  const roleOf = (item: Node): string | undefined =>
    item.kind === 'macro' && headName(item) === 'vpackage'
      ? /\w*CompatConstraint/.exec(headOf(item, source))?.[0]
      : undefined;
  return flatten(items).filter((item) => roleOf(item) === role || (role && !roleOf(item) && isLibrary(item, source)));
}

/** A package that others depend on is there for the published version too. */
function isLibrary(item: Node, source: Source): boolean {
  const [name] = item.kind === 'macro' && headName(item) === 'vpackage' ? flatten(item.args ?? []) : [];
  const lists = source.text.match(/\?Dependencies *:= *\(.*?\)/g) ?? [];
  return !!name && lists.some((list) => list.split(/\W+/).includes(source.slice(name).replaceAll('"', '')));
}

function definesType(item: Node): boolean {
  if (item.kind === 'macro') return headName(item) === 'using' && item.body.items[0]?.kind === 'path';
  if (item.kind !== 'definition') return false;
  // No function can define a message.
  if (has(item.specifiers, 'localizes')) return true;
  if (item.value && !item.type && isTypeForm(item.value)) return true;
  return !!item.parameters || (!!item.value && !item.type && TYPES.has(headName(unwrap(item.value)) ?? ''));
}

function addPart(symbols: SymbolTable, source: Source, path: string, all: Node[]): void {
  const own: Node[] = [];
  for (const item of flatten(all)) {
    const name = item.kind === 'macro' ? headName(item) : undefined;
    if (name === 'vpackage' || name === 'vmodule' || name === 'snippet') {
      const inner = pathOf(item as Macro, path, source);
      if (name === 'vpackage') symbols.addPackage(inner);
      if (/\?Scope *:= *InternalUser/.test(headOf(item as Macro, source))) symbols.internalPackages.add(inner);
      addPart(symbols, source, inner, (item as Macro).body.items);
    } else own.push(item);
  }
  symbols.add(source, path, 'source', own);
}

function pathOf(part: Macro, outer: string, source: Source): string {
  const [name, path] = flatten(part.args ?? []).map((arg) => source.slice(arg).replaceAll('"', ''));
  if (headName(part) === 'vpackage') return path ?? outer;
  return headName(part) === 'vmodule' ? `${outer}/${name}` : outer;
}
