import { Code } from '../codes';
import type { SyntaxProblem } from './tree';

const [TAB, LF, CR, SPACE, HASH, LESS, GREATER] = [9, 10, 13, 32, 35, 60, 62];
const COMMENT_TEXT = /[^\r\n<]*/y;
const DEFINES = /[ \t]*:=/y;
const WORD = /\w*/y;

export function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95;
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

/** Leading white space, as a place in the text. */
export interface Indent {
  start: number;
  width: number;
}

/** Thrown to the nearest list of lines, which skips the rest of its item. Not an Error: it needs no stack. */
export class Failure implements SyntaxProblem {
  constructor(
    readonly message: string,
    readonly start: number,
    readonly end = start + 1,
    readonly code = Code.SyntaxError,
  ) {}
}

/** White space, comments and indentation. Verse has no tokens: what `<` or `:` means depends on what follows. */
export class Scanner {
  at = 0;
  /** That of the line on which the current expression began. */
  protected line: Indent = { start: 0, width: 0 };
  /** Lines must be indented further than this to belong to the current block. */
  protected outer: Indent = { start: 0, width: -1 };
  /** Inside brackets, a line may also be level with `outer`. */
  protected bracketed = false;
  private readonly hasTabs: boolean;
  private ahead = { from: -1, at: 0, line: this.line };

  constructor(readonly text: string) {
    this.hasTabs = text.includes('\t');
  }

  get code(): number {
    return this.text.charCodeAt(this.at);
  }

  sees(token: string): boolean {
    return this.text.startsWith(token, this.at);
  }

  takes(token: string): boolean {
    if (!this.sees(token)) return false;
    this.at += token.length;
    return true;
  }

  wordEnd(from = this.at): number {
    WORD.lastIndex = from;
    return WORD.test(this.text) ? WORD.lastIndex : from;
  }

  /** Before `:=`, a keyword is only a name. */
  seesWord(word: string): boolean {
    const end = this.at + word.length;
    if (!this.sees(word) || this.wordEnd() !== end) return false;
    DEFINES.lastIndex = end;
    return !DEFINES.test(this.text);
  }

  takesWord(word: string): boolean {
    return this.seesWord(word) && this.takes(word);
  }

  fail(message: string, start = this.at, end?: number, code?: number): never {
    // oxlint-disable-next-line typescript/only-throw-error -- see Failure
    throw new Failure(message, start, end, code);
  }

  get atLineEnd(): boolean {
    const { code } = this;
    return code === LF || code === CR || this.at >= this.text.length;
  }

  /** Skips blanks and comments, up to the end of the line. */
  space(): void {
    const { text } = this;
    for (;;) {
      const code = text.charCodeAt(this.at);
      if (code === SPACE || code === TAB) this.at++;
      else if (code === HASH) this.restOfComment();
      else if (code !== LESS || text.charCodeAt(this.at + 1) !== HASH) return;
      else if (text.charCodeAt(this.at + 2) === GREATER) this.indentedComment();
      else this.blockComment();
    }
  }

  /** Skips to the next expression, if that is on this line or on a later one of the current block. */
  scan(): void {
    this.space();
    if (!this.atLineEnd) return;
    const { at, line } = this.nextLine();
    if (at >= this.text.length || !this.belongs(line)) return;
    this.at = at;
    this.line = line;
  }

  /** Like `scan`, but it moves only if the next thing passes a test. */
  scanTo(test: () => boolean): boolean {
    this.space();
    if (!this.atLineEnd) return test();
    const { at, line } = this;
    this.scan();
    if (test()) return true;
    this.at = at;
    this.line = line;
    return false;
  }

  blockComment(): void {
    const { text, at: start } = this;
    const marks = /<#>|<#|#>/g;
    marks.lastIndex = start + 2;
    for (let depth = 1; depth > 0;) {
      const mark = marks.exec(text)?.[0] ?? this.fail('This comment is never closed with #>.', start, start + 2);
      depth += mark === '#>' ? -1 : mark === '<#' ? 1 : 0;
    }
    this.at = marks.lastIndex;
  }

  /** From a line's end: the next line that holds code. */
  protected nextLine(): { at: number; line: Indent } {
    const from = this.at;
    if (this.ahead.from === from) return this.ahead;
    let { line } = this;
    while (this.atLineEnd && this.at < this.text.length) {
      line = this.indentAt(this.at + 1);
      this.at = line.start + line.width;
      this.space();
    }
    this.ahead = { from, at: this.at, line };
    this.at = from;
    return this.ahead;
  }

  protected indentAt(start: number): Indent {
    let end = start;
    for (let code = this.text.charCodeAt(end); code === SPACE || code === TAB;) code = this.text.charCodeAt(++end);
    return { start, width: end - start };
  }

  protected lineStart(at: number): number {
    let start = at;
    for (let code = this.text.charCodeAt(start - 1); start > 0 && code !== LF && code !== CR;) {
      code = this.text.charCodeAt(--start - 1);
    }
    return start;
  }

  protected skipLine(): void {
    while (!this.atLineEnd) this.at++;
  }

  /** A line that is indented with other characters than its block is neither inside nor outside it. */
  protected refuseMixedIndent(line: Indent, outer: Indent): void {
    const shared = Math.max(0, Math.min(line.width, outer.width));
    if (this.hasTabs && !this.text.startsWith(this.text.slice(outer.start, outer.start + shared), line.start)) {
      this.fail('This line mixes tabs and spaces differently from its block. Indent with spaces.', line.start);
    }
  }

  private belongs(line: Indent): boolean {
    const { outer } = this;
    if (line.width > outer.width) this.refuseMixedIndent(line, outer);
    return line.width > outer.width || (this.bracketed && line.width === outer.width);
  }

  /** A block comment may start inside a line comment, and then runs on. */
  private restOfComment(): void {
    for (;;) {
      COMMENT_TEXT.lastIndex = this.at;
      COMMENT_TEXT.test(this.text);
      this.at = COMMENT_TEXT.lastIndex;
      if (this.atLineEnd) return;
      if (this.sees('<#') && !this.sees('<#>')) this.blockComment();
      else this.at++;
    }
  }

  /** `<#>` covers the lines below that are indented further than its own. */
  private indentedComment(): void {
    const { width } = this.indentAt(this.lineStart(this.at));
    this.restOfComment();
    while (this.at < this.text.length) {
      const [end, next] = [this.at, this.indentAt(this.at + 1)];
      this.at = next.start + next.width;
      if (this.atLineEnd) continue;
      // A comment further left does not end it.
      if (next.width <= width && this.code !== HASH) {
        this.at = end;
        return;
      }
      this.restOfComment();
    }
  }
}
