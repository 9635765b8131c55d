import { unexpected } from './hints';
import { Failure, Scanner } from './scanner';
import { type Block, headName, type Node, type SyntaxProblem, ungroup } from './tree';

/** A level of nesting costs five, and an operator in a row one. */
const MAX_DEPTH = 1000;
export const NESTING = 5;
export const MAX_NESTING = MAX_DEPTH / NESTING;
const MAX_PROBLEMS = 50;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
/** By a block's outer indentation: the first line that is not inside it. */
const ENDINGS: RegExp[] = [];
const DEFINED_NAME = /(?:@\w+\s+)*(?:var\s+)?(?:\([^()\r\n]{0,200}\)\.)?([A-Za-z_]\w*)/y;

/** `(X:int = 1)` in a class, or `(1 => 2)` in a map, means what it does with no parentheses. */
function asEntry(node: Node): Node {
  if (node.kind !== 'block') return node;
  const inner = ungroup(node);
  const isEntry =
    inner.kind === 'definition' ||
    inner.kind === 'where' ||
    (inner.kind === 'binary' && inner.operator === '=>') ||
    (inner.kind === 'macro' && headName(inner) === 'using');
  return isEntry ? Object.assign(inner, { start: node.start, end: node.end }) : node;
}

/** Ends the parse: past this point errors would only be noise. */
export class GiveUp extends Failure {}

/** Lists in all their forms, and recovery from errors, which is by line. */
export abstract class ListParser extends Scanner {
  readonly problems: SyntaxProblem[] = [];
  protected depth = 0;
  private failures = 0;

  protected abstract expression(): Node;

  protected deeper(cost: number): void {
    if ((this.depth += cost) <= MAX_DEPTH) return;
    const message = `This nests deeper than ${MAX_NESTING} levels, or has over ${MAX_DEPTH} operators in a row. Split it up.`;
    throw new GiveUp(message, this.at); // oxlint-disable-line typescript/only-throw-error
  }

  protected expected(what: string): never {
    return this.fail(unexpected(this.text, this.at, what));
  }

  /** The whole text. */
  file(): Node[] {
    this.line = this.indentAt(0);
    return this.guarded((items) => {
      for (this.lines(items); this.at < this.text.length && this.nextLine().at < this.text.length; this.lines(items)) {
        this.report(new Failure(unexpected(this.text, this.at, 'an expression'), this.at));
        this.skipLine();
      }
    });
  }

  /** Items that come before a hopeless error are kept. */
  private guarded(read: (items: Node[]) => unknown): Node[] {
    const items: Node[] = [];
    try {
      read(items);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      this.problems.push(error);
      items.push({ kind: 'broken', start: error.start, end: this.text.length });
    }
    return items;
  }

  /** At a line's end: the lines below that are indented further. */
  protected indented(): Block {
    const { line, outer, bracketed, at: start } = this;
    this.outer = line;
    this.bracketed = false;
    const items = this.lines([]);
    if (!items.length) this.refuseMixedIndent(this.nextLine().line, line);
    this.line = line;
    this.outer = outer;
    this.bracketed = bracketed;
    return { kind: 'block', items, start: items[0]?.start ?? start, end: items.at(-1)?.end ?? start };
  }

  /**
   * Like `indented`, but the lines are only skipped, and parsed when they are first asked for. That is safe only in
   * generated code, where no comment or string spans lines.
   */
  protected indentedLater(): Block {
    const { at: start, line, text } = this;
    const ending = (ENDINGS[line.width] ??= new RegExp(`[\\r\\n][ \\t]{0,${line.width}}[^\\s#]|$`, 'g'));
    ending.lastIndex = start;
    const end = (this.at = ending.exec(text)!.index);
    let items: Node[] | undefined;
    const parseNow = (): Node[] => {
      Object.assign(this, { at: start, line, depth: 0, failures: 0 });
      return this.guarded((found) => found.push(...this.indented().items));
    };
    return {
      kind: 'block',
      start,
      end,
      get items(): Node[] {
        return (items ??= parseNow());
      },
    };
  }

  /** At an opening bracket. A parenthesis may also end in the `:)` of a qualifier. */
  protected enclosed(): Block {
    const { line, bracketed, at: start } = this;
    const opener = this.text[this.at++]!;
    const closer = CLOSERS[opener]!;
    this.bracketed = true;
    const items: Node[] = [];
    if (opener === '{' && this.startsLines()) this.lines(items);
    else for (this.scan(); !this.atListEnd();) items.push(this.item());
    this.line = line;
    this.bracketed = bracketed;
    if (!this.takes(closer) && !(opener === '(' && this.takes(':)'))) {
      if (this.atLineEnd) this.fail(`This ${opener} is never closed with ${closer}.`, start);
      this.fail(`Expected ${closer} to close the ${opener} before it.`);
    }
    return { kind: 'block', items, start, end: this.at, parenthesised: opener === '(' };
  }

  private startsLines(): boolean {
    this.space();
    return this.atLineEnd;
  }

  private atListEnd(): boolean {
    const { code } = this;
    return code === 41 || code === 93 || code === 125 || this.atLineEnd || this.sees(':)');
  }

  private lines(items: Node[]): Node[] {
    for (this.scan(); !this.atListEnd();) {
      const { at: start, line, outer, bracketed, depth } = this;
      const known = this.problems.length;
      try {
        items.push(this.item());
      } catch (error) {
        if (!(error instanceof Failure) || error instanceof GiveUp) throw error;
        // After an unclosed bracket, the lines that follow were read as its contents.
        while (this.problems.length > known && this.problems.at(-1)!.start >= error.start) this.problems.pop();
        this.report(error);
        Object.assign(this, { at: start, line, outer, bracketed, depth });
        items.push(this.skipItem(error.start));
        this.scan();
      }
    }
    return items;
  }

  private report(failure: Failure): void {
    if (this.problems.at(-1)?.start !== failure.start) this.problems.push(failure);
    if (++this.failures < MAX_PROBLEMS) return;
    throw new GiveUp('There are too many errors to read on.', failure.start); // oxlint-disable-line typescript/only-throw-error
  }

  /** Skips past the line of an error, and the lines that hang from its item. */
  private skipItem(errorAt: number): Node {
    const { at: start, line } = this;
    DEFINED_NAME.lastIndex = start;
    const name = DEFINED_NAME.exec(this.text)?.[1];
    this.at = Math.min(Math.max(start, errorAt), this.text.length);
    for (this.skipLine(); this.at < this.text.length; this.skipLine()) {
      const next = this.indentAt(this.at + 1);
      const first = this.text.slice(next.start + next.width, next.start + next.width + 5);
      const continues = next.width === line.width && /^([)\]}{]|(else|then|do)\b)/.test(first);
      if (next.width <= line.width && !continues && !/^([\r\n#]|$)/.test(first)) break;
      this.at = next.start;
    }
    return { kind: 'broken', name, start, end: this.at };
  }

  /** Expressions between commas, and the separator after them. */
  private item(): Node {
    let item = asEntry(this.expression());
    if (this.code === 44) {
      const items = [item];
      while (this.takes(',')) {
        this.scan();
        items.push(asEntry(this.expression()));
      }
      item = { kind: 'tuple', items, start: item.start, end: items.at(-1)!.end };
    }
    if (!this.takes(';') && !this.atListEnd()) this.expected('the end of the line');
    this.scan();
    return item;
  }
}
