import { Code } from '../codes';
import { define } from './definition';
import { NESTING } from './lists';
import { OperandParser } from './operands';
import { isLetter } from './scanner';
import { type Marked, type Node, type Tree, ungroup, unwrap } from './tree';

/** Characters. The largest of Epic's digests has under a million. */
export const MAX_SOURCE_LENGTH = 4_000_000;

const [OR, AND, NOT, EQUAL, COMPARE, RANGE, SUM, PRODUCT] = [1, 2, 3, 4, 5, 6, 7, 8];
/** Longer ones first. */
const OPERATORS: Record<string, [text: string, level: number][]> = {
  o: [['or', OR]],
  a: [['and', AND]],
  '=': [['=', EQUAL]],
  '<': [
    ['<>', COMPARE],
    ['<=', COMPARE],
    ['<', COMPARE],
  ],
  '>': [
    ['>=', COMPARE],
    ['>', COMPARE],
  ],
  '.': [['..', RANGE]],
  '-': [
    ['->', RANGE],
    ['-', SUM],
  ],
  '+': [['+', SUM]],
  '*': [['*', PRODUCT]],
  '/': [['/', PRODUCT]],
};
const NOT_AN_OPERATOR = /[-+*/=]=|=>|\/[/*]|\+\+(?![ \t]*[\w(+-])/y;
const ASSIGNMENT = /[-+*/]=/y;

/** Operators, definitions and attributes. */
class Parser extends OperandParser {
  readonly marked: Marked[] = [];
  /** The only operator that may start a line. */
  private readonly seesGreater = (): boolean => this.code === 62 && !this.sees('>=');

  protected expression(): Node {
    const start = this.at;
    let attributes: Node[] | undefined;
    while (this.takes('@')) {
      this.space();
      (attributes ??= []).push(this.postfixed());
      this.scan();
    }
    let node = this.definition();
    if (this.takes('=>')) {
      const right = this.body(() => this.expression());
      node = { kind: 'binary', operator: '=>', left: node, right, start: node.start, end: right.end };
    }
    while (this.takes('@')) (attributes ??= []).push(this.postfixed());
    if (attributes && node.kind === 'definition') [node.attributes, node.start] = [attributes, start];
    else if (attributes) this.marked.push({ attributes, node });
    return node;
  }

  protected definition(): Node {
    const { depth } = this;
    this.deeper(NESTING);
    let node = this.statement() ?? this.defined(this.code === 58 ? undefined : this.binary(OR));
    this.space();
    if (this.takesWord('where')) {
      const bounds = this.block()?.items ?? [this.definition()];
      while (this.takes(',')) {
        this.scan();
        bounds.push(this.definition());
      }
      node = { kind: 'where', subject: ungroup(node), bounds, start: node.start, end: bounds.at(-1)?.end ?? this.at };
    }
    this.depth = depth;
    return node;
  }

  /** The forms that start with a keyword. */
  private statement(): Node | undefined {
    const { at: start, code } = this;
    if (code === 118 && this.takesWord('var')) {
      const variable = this.specifiers();
      const live = this.takesLive();
      const node = this.defined(this.binary(RANGE), true);
      return Object.assign(node.kind === 'definition' ? node : define(node, start, node.end), {
        variable,
        live,
        start,
      });
    }
    if (code === 108 && this.takesLive()) return Object.assign(this.defined(this.binary(RANGE)), { live: true, start });
    if (code === 115 && this.takesWord('set')) {
      this.space();
      this.takesLive();
      return this.assignment(this.binary(RANGE), start, true);
    }
    const kind =
      code === 114 && this.takesWord('return')
        ? 'return'
        : code === 98 && this.takesWord('break')
          ? 'break'
          : undefined;
    if (!kind) return undefined;
    const end = this.at;
    this.space();
    const bare = this.atLineEnd || /[;,)\]}]/.test(this.text[this.at]!) || this.seesWord('else');
    const value = bare ? undefined : (this.block() ?? this.definition());
    return { kind, value, start, end: value?.end ?? end };
  }

  private takesLive(): boolean {
    if (!this.sees('live ') || !isLetter(this.text.charCodeAt(this.at + 5))) return false;
    this.at += 5;
    return true;
  }

  private assignment(target: Node, start: number, keyword: boolean): Node {
    ASSIGNMENT.lastIndex = this.at;
    const operator = ASSIGNMENT.exec(this.text)?.[0] ?? '=';
    if (this.sees(':=')) this.fail('Write set X = Value. := defines a new name.');
    const value = this.takes(operator) ? this.body(() => this.definition()) : undefined;
    return { kind: 'set', keyword, operator, target, value, start, end: (value ?? target).end };
  }

  /** The `: type` and the value that may follow a target. */
  private defined(target: Node | undefined, variable = false): Node {
    const start = target?.start ?? this.at;
    ASSIGNMENT.lastIndex = this.at;
    if (target && this.code !== 58 && ASSIGNMENT.test(this.text)) return this.assignment(target, start, false);
    let type: Node | undefined;
    if (this.code === 58 && !this.sees(':=') && !this.sees(':)')) {
      this.at++;
      this.space();
      type = this.code === 58 ? this.definition() : this.binary(COMPARE);
    }
    const assigned = this.takes(':=') || ((type || variable) && !this.sees('=>') && this.takes('='));
    const value = assigned ? this.body(() => this.definition()) : this.valueAfterIs();
    // In `?X:t = Default where t:type`, the bounds belong to the parameter and not to its default.
    if (type && value?.kind === 'where' && target?.kind === 'unary')
      return { ...value, start, subject: define(target, start, value.subject.end, type, value.subject) };
    if (!type && !value) return target ?? this.expected('an expression');
    return define(target, start, (value ?? type!).end, type, value);
  }

  /** `is` may stand for `=` or `:=`, also on the next line. */
  private valueAfterIs(): Node | undefined {
    return this.keyword('is') ? unwrap(this.blockOrExpression()) : undefined;
  }

  /** What follows `=`, `:=` or `=>`. */
  private body(inline: () => Node): Node {
    const operator = this.at - 1;
    const { depth } = this;
    this.deeper(1);
    const braced = this.scanTo(this.seesBrace);
    const body = braced ? this.enclosed() : this.atLineEnd ? this.indented() : inline();
    if (!braced && this.text[operator] === '=' && body.kind === 'block' && !body.parenthesised && !body.items.length) {
      this.fail(
        'Nothing follows this =. Add an indented body, or {} for an empty one.',
        operator,
        undefined,
        Code.DanglingEquals,
      );
    }
    this.depth = depth;
    this.space();
    return body;
  }

  private binary(least: number): Node {
    const { at: start, depth } = this;
    let left: Node;
    if (this.code === 110 && this.takesWord('not')) {
      this.deeper(NESTING);
      this.space();
      const operand = this.sees('{') ? this.enclosed() : this.binary(Math.max(NOT, least));
      left = { kind: 'unary', operator: 'not', operand, start, end: operand.end };
    } else left = this.prefixed();
    for (let found = this.operator(); found && found[1] >= least; found = this.operator()) {
      const [operator, level] = found;
      this.deeper(1);
      this.at += operator.length;
      this.scan();
      // `a -> b -> c` groups to the right.
      const right = this.binary(level === RANGE ? level : level + 1);
      left = { kind: 'binary', operator, left, right, start, end: right.end };
    }
    this.depth = depth;
    return left;
  }

  private operator(): [string, number] | undefined {
    this.space();
    if (this.atLineEnd && !(this.text.charCodeAt(this.nextLine().at) === 62 && this.scanTo(this.seesGreater)))
      return undefined;
    const candidates = OPERATORS[this.text[this.at]!];
    NOT_AN_OPERATOR.lastIndex = this.at;
    if (!candidates || NOT_AN_OPERATOR.test(this.text)) return undefined;
    return candidates.find(([text, level]) => (level <= AND ? this.seesWord(text) : this.sees(text)));
  }
}

/** Never throws. What cannot be parsed becomes a `broken` node and a problem. */
export function parse(text: string, generated = false): Tree {
  if (text.length > MAX_SOURCE_LENGTH) {
    const message = `This file is over the limit of ${MAX_SOURCE_LENGTH} characters. Split it.`;
    return {
      items: [{ kind: 'broken', start: 0, end: 0 }],
      problems: [{ code: Code.SyntaxError, message, start: 0, end: 0 }],
    };
  }
  const parser = Object.assign(new Parser(text), { generated });
  return { items: parser.file(), problems: parser.problems, marked: parser.marked };
}
