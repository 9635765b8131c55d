import { remember } from '../../base/maps';
import { Code, severityOf } from '../codes';
import type { Program } from '../model/loader';
import type { SymbolTable } from '../model/symbols';
import { BUILT_IN } from '../sources/digest-files';
import type { Source } from '../syntax/source';
import type { Node, Span } from '../syntax/tree';
import { DeclarationTypes } from './declarations';
import { checkItems } from './definitions';
import { checkMarkedExpression } from './diagnostics/attributes';
import { type Checker, type Env, mayFail } from './env';
import { type Finding, findingAt } from './finding';
import { inferExpression } from './infer/expression';
import { Verdicts } from './incremental';
import { Notes } from './notes';
import { breaksOf } from './saved/compatibility';
import { checkPersistence } from './saved/rules';
import { Relations } from './types/relations';
import { isTooLarge } from './types/size';
import { type Type, UNKNOWN } from './types/type';
import { warnOfMistakes } from './warnings/walk';

/** Deeper expressions, and longer chains of definitions that need each other, are unknown. */
const MAX_DEPTH = 400;
/** Writing a message can search all that is visible. Past this, a file gets only its first, so that none seems sound. */
export const MAX_FINDINGS = 1000;

type Checked = Pick<Program, 'symbols' | 'digests' | 'published' | 'assetNames'>;

interface Options {
  /** Checks nothing, and only gives the types of declarations. */
  typesOnly?: boolean;
  /** An earlier check over the same digests, whose sound files need no second look. */
  earlier?: Verdicts;
  notes?: Notes;
}

/** One check of one program. */
export class Check implements Checker {
  readonly declarations: DeclarationTypes;
  readonly relations: Relations;
  readonly lacks: Checker['lacks'];
  readonly assetNames: Checker['assetNames'];
  notes?: Notes;
  readonly findings: Finding[] = [];
  /** How silent the checker was: expressions in the project's files, and those of them that it could not type. */
  readonly counts = { expressions: 0, unknown: 0 };
  /** For the next check. A syntax error silences others, so then there is none. */
  readonly verdicts?: Verdicts;
  /** Some unknown name was let pass as an asset's. */
  assumedAssets = false;
  /** The files that it went through. An earlier check vouched for the others. */
  readonly covered = new Set<Source>();
  private isOver = false;
  private readonly open = new Set<Source>();
  private readonly faulty = new Set<Source>();
  private readonly reported = new Set<string>();
  private readonly clashes = new Map<Span, Finding>();
  private readonly firstUses = new Map<Span, { source?: Source; use: Span }>();
  private depth = 0;

  constructor({ symbols, digests, published, assetNames }: Checked, { typesOnly, earlier, notes }: Options = {}) {
    this.notes = notes;
    this.assetNames = assetNames;
    // An error is found when its declaration is first used, so the real check must not see these types as known.
    this.declarations = new DeclarationTypes(this, typesOnly ? new WeakMap() : undefined);
    this.relations = new Relations(this.declarations);
    const builtIn = digests.filter((digest) => digest.builtIn).length;
    this.lacks = { api: builtIn < Object.keys(BUILT_IN).length, assets: builtIn === digests.length };
    if (typesOnly) return;
    const sound = earlier?.soundIn(symbols, this.lacks);
    const units = symbols.units.filter(({ source, origin }) => origin === 'source' && !sound?.has(source));
    this.notes ??= new Notes();
    for (const { source, scope, items } of units) {
      this.covered.add(source);
      // A file that does not parse gets its syntax errors alone, as from Epic's compiler: the rest would be guesswork.
      for (const problem of source.tree.problems)
        this.findings.push(findingAt(source, problem, problem.code, problem.message));
      if (!source.tree.problems.length) checkItems(items, scope, this.declarations);
      for (const marked of source.tree.marked ?? []) checkMarkedExpression(this.declarations.envOf(scope), marked);
    }
    checkPersistence(symbols, this.declarations);
    for (const { source, scope, items } of units) {
      if (!source.tree.problems.length && !this.faulty.has(source))
        warnOfMistakes(items, this.declarations.envOf(scope), this.notes);
    }
    // A check is kept for as long as its program, and only the warnings needed these notes.
    this.notes = notes;
    if (published)
      this.findings.push(...breaksOf(published.layout, symbols, this.declarations, 'error').slice(0, MAX_FINDINGS));
    if (!symbols.hasSyntaxErrors) this.verdicts = new Verdicts(symbols, this.open, this.lacks);
    for (const [defined, finding] of this.clashes) {
      const { source, use } = this.firstUses.get(defined) ?? {};
      if (!source || !use) continue;
      finding.follows = Code.AmbiguousIdentifier;
      finding.message += ` Until then its uses are ambiguous (${Code.AmbiguousIdentifier}), as at ${source.path}:${source.placeOf(use.start).line}.`;
    }
    this.findings.sort((a, b) =>
      a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1,
    );
    this.isOver = true;
  }

  infer(node: Node, env: Env): Type {
    this.depth++;
    const found = this.depth > MAX_DEPTH ? UNKNOWN : inferExpression(node, env);
    const type = isTooLarge(found) ? UNKNOWN : found;
    this.notes?.types.set(node, type);
    if (this.depth-- > MAX_DEPTH) mayFail(env);
    if (env.scope.symbols.base && env.place !== 'type') {
      this.counts.expressions++;
      if (type.kind === 'unknown') this.counts.unknown++;
    }
    return type;
  }

  report(env: Env, at: Span, code: number, message: string | (() => string)): void {
    // `Results` may go on with a finished check, whose findings must stay as they are.
    if (this.isOver) return;
    const { source, symbols } = env.scope;
    this.keepOpen(env);
    if (!source || !symbols.sources.has(source) || source.tree.problems.length) return;
    if (this.findings.length >= MAX_FINDINGS && this.faulty.has(source)) return;
    if (severityOf(code) === 'error') this.faulty.add(source);
    const key = `${source.path} ${at.start} ${code}`;
    if (this.reported.has(key)) return;
    this.reported.add(key);
    const finding = findingAt(source, at, code, typeof message === 'string' ? message : message());
    this.findings.push(finding);
    if (code === Code.AmbiguousDefinition) this.clashes.set(at, finding);
  }

  keepOpen({ scope: { source } }: Env): void {
    if (source) this.open.add(source);
  }

  takesForAsset(env: Env, name: string): boolean {
    if (!this.lacks.assets || this.assetNames?.has(name) === false) return false;
    if (env.scope.scriptModules && !this.assetNames) return false;
    this.keepOpen(env);
    return (this.assumedAssets = true);
  }

  noteUse({ scope: { source } }: Env, use: Span, defined: Span): void {
    if (!this.firstUses.has(defined)) this.firstUses.set(defined, { source, use });
  }
}

const checks = new WeakMap<SymbolTable, Check>();
/** By the symbol table of Epic's digests. */
const lastVerdicts = new WeakMap<SymbolTable, Verdicts>();

/**
 * A program is checked once: the types of its declarations are kept, and their errors are found on first use.
 * `keepsNotes` is for a caller that will want the results of most files, and spares them a second pass.
 */
export function check(program: Checked, { keepsNotes = false } = {}): Check {
  const { symbols } = program;
  return remember(checks, symbols, () => {
    const done = new Check(program, {
      earlier: lastVerdicts.get(symbols.base!),
      notes: keepsNotes ? new Notes() : undefined,
    });
    if (done.verdicts) lastVerdicts.set(symbols.base!, done.verdicts);
    return done;
  });
}

const typed = new WeakMap<SymbolTable, DeclarationTypes>();

/** The types of declarations, each worked out when asked for. No function's body is looked at. */
export function declarationsOf(program: Checked): DeclarationTypes {
  return remember(typed, program.symbols, () => new Check(program, { typesOnly: true }).declarations);
}
