import { ListParser, NESTING } from './lists';
import { readCharacter, readNumber, readPath, readString } from './literals';
import { isDigit, isLetter } from './scanner';
import { type Block, flatten, type If, type Name, type Node, type Unary, ungroup } from './tree';

const KEYWORDS = new Set(['and', 'or', 'not', 'then', 'else', 'do', 'where', 'var', 'set', 'return', 'break']);
const PREFIXES: Record<string, Unary['operator']> = {
  '?': 'optional',
  '-': '-',
  '+': '+',
  '^': '^',
  '*': '*',
  '&': '&',
};
/** White space and short comments. */
const GAP = String.raw`(?:\s|<#[^#]{0,200}#>){0,200}`;
/** With one more level of them, as in `((Shop:)door:)`. */
const IN_PARENTHESES = String.raw`(?:[^()\r\n]|\([^()\r\n]{0,200}\)){0,200}`;
const QUALIFIER = new RegExp(String.raw`\(${IN_PARENTHESES}:\)`, 'y');
const QUALIFIED_NAME = String.raw`(?:${QUALIFIER.source}[ \t]*)?[A-Za-z_]\w{0,200}`;
/** With one more level of them, as in `{Tags := array{1}}`. */
const IN_BRACES = String.raw`(?:[^{}]|\{[^{}]{0,200}\}){0,2000}`;
/** Tells `<public>` and `<scoped{A}>` from "less than" without parsing twice. */
const SPECIFIER = new RegExp(
  String.raw`<${GAP}(?:${QUALIFIED_NAME}|\(\w{1,200}\))(?:\.${QUALIFIED_NAME}){0,20}(?:\s*\{${IN_BRACES}\}|[ \t]*\(${IN_PARENTHESES}\))?${GAP}>`,
  'y',
);
const QUOTED_SUFFIX = /'[^'\r\n{}]{0,200}'/y;

/** Names, literals, `if`, and all that binds tighter than an infix operator: calls, members, specifiers, blocks. */
export abstract class OperandParser extends ListParser {
  /** The text is a digest: a look-up needs the members of few of its classes. */
  generated = false;
  private specifiersEnd = 0;

  /** An expression that may be a definition, but holds no `=>`. */
  protected abstract definition(): Node;

  protected prefixed(): Node {
    const { at: start, depth } = this;
    const operator = PREFIXES[this.text[start]!];
    if (!operator && this.code !== 91) return this.postfixed();
    this.deeper(NESTING);
    const brackets = operator ? undefined : this.enclosed();
    if (operator && this.sees('&&')) this.expected('an expression');
    if (operator) this.at++;
    this.space();
    if (brackets && (this.atLineEnd || /[,)\]};]/.test(this.text[this.at]!))) {
      this.fail('Write array{1, 2} for an array. Square brackets here start a type, as in []int.', start);
    }
    const inner = this.sees('{') ? this.enclosed() : this.prefixed();
    this.depth = depth;
    const { end } = inner;
    if (operator) return { kind: 'unary', operator, operand: inner, start, end };
    return { kind: 'container', key: brackets!.items[0], element: inner, start, end };
  }

  protected postfixed(): Node {
    const { depth } = this;
    let node = this.primary();
    for (let next = this.postfix(node); next; next = this.postfix(node)) {
      node = next;
      this.deeper(1);
    }
    this.depth = depth;
    return node;
  }

  protected specifiers(): Node[] {
    const specifiers: Node[] = [];
    for (this.space(); this.code === 60 && this.looksAt(SPECIFIER); this.space()) {
      this.at++;
      this.scan();
      specifiers.push(ungroup(this.postfixed()));
      this.scan();
      if (!this.takes('>')) this.expected('> to end the specifier');
      this.specifiersEnd = this.at;
    }
    return specifiers;
  }

  /** A braced, indented or dotted block, if one follows. */
  protected block(later = false): Block | undefined {
    if (this.scanTo(this.seesBrace)) return this.enclosed();
    const { at: start, code } = this;
    if (code !== 58 && code !== 46) return undefined;
    this.at++;
    const dotted = code === 46 && (this.code === 32 || this.code === 9 || this.atLineEnd);
    this.space();
    if (this.atLineEnd && code === 58) return later ? this.indentedLater() : this.indented();
    if (dotted) {
      const block = this.atLineEnd ? this.indented() : wrap(this.definition());
      // With nothing below it, the dot is more likely that of a member which was never written.
      if (block.items.length) return block;
    }
    this.at = start;
    return undefined;
  }

  protected readonly seesBrace = (): boolean => this.code === 123;
  private readonly takesWith = (): boolean => this.code === 119 && this.takesWord('with');
  private readonly seesMember = (): boolean => {
    const next = this.text.charCodeAt(this.at + 1);
    return this.code === 46 && (isLetter(next) || next === 40);
  };

  protected keyword(word: string): boolean {
    return this.scanTo(() => this.takesWord(word));
  }

  protected blockOrExpression(): Block {
    const block = this.block();
    if (!block && this.takes(':')) this.fail('After a colon, the block starts on the next line.', this.at - 1);
    return block ?? wrap(this.definition());
  }

  private looksAt(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private primary(): Node {
    const { code } = this;
    if (isLetter(code)) return code === 105 && this.seesWord('if') ? this.conditional() : this.name(true);
    if (isDigit(code)) return readNumber(this);
    if (code === 34) return readString(this, () => asOne(this.enclosed().items));
    if (code === 39) return readCharacter(this);
    if (code === 47 && !this.sees('//') && !this.sees('/*')) return readPath(this);
    if (code !== 40) this.expected('an expression');
    const group = this.enclosed();
    return this.text[group.end - 2] === ':' ? this.qualified(group) : group;
  }

  private qualified(group: Block): Name {
    this.space();
    return Object.assign(this.name(), { qualifier: group.items[0], start: group.start });
  }

  /** After a dot or a qualifier, a keyword is a name like any other. */
  private name(bare = false): Name {
    const start = this.at;
    if (!isLetter(this.code)) this.expected('a name');
    const end = this.wordEnd();
    const word = this.text.slice(start, end);
    if (bare && word.length < 7 && KEYWORDS.has(word) && this.seesWord(word)) this.expected('an expression');
    this.at = end;
    if (this.code === 39 && this.looksAt(QUOTED_SUFFIX)) this.at = QUOTED_SUFFIX.lastIndex;
    const name = this.at === end ? word : this.text.slice(start, this.at);
    return { kind: 'name', name, qualifier: undefined, start, end: this.at };
  }

  private postfix(node: Node): Node | undefined {
    const { start } = node;
    if (this.scanTo(this.seesMember)) {
      this.at++;
      const name = this.code === 40 ? this.qualified(this.enclosed()) : this.name();
      return { kind: 'member', object: node, name, start, end: name.end };
    }
    const { code } = this;
    if (code === 63 || code === 94) {
      return { kind: 'unary', operator: code === 63 ? 'query' : '^', operand: node, start, end: ++this.at };
    }
    if (code === 91 || (code === 40 && !this.looksAt(QUALIFIER))) {
      const list = this.enclosed();
      return { kind: 'call', callee: node, args: argumentsOf(list), bracket: code === 91, start, end: list.end };
    }
    const announced = this.scanTo(this.takesWith);
    if (announced || code === 60) {
      const specifiers = this.specifiers();
      if (!specifiers.length) return announced ? this.expected('a <specifier> after with') : undefined;
      return {
        kind: 'specified',
        target: node,
        specifiers,
        start,
        end: this.specifiersEnd,
      };
    }
    if ((code === 111 && this.takesWord('of')) || (code === 97 && this.takesWord('at'))) {
      const argument = this.blockOrExpression();
      return {
        kind: 'call',
        callee: node,
        args: argumentsOf(argument),
        bracket: code === 97,
        start,
        end: argument.end,
      };
    }
    return node.kind === 'if' ? undefined : this.macro(node);
  }

  /** A block turns what came before it into a macro's head: `class<final>(base)<x>:`. */
  private macro(node: Node): Node | undefined {
    const called = node.kind === 'call' || node.kind === 'specified';
    const body =
      this.block(this.generated && this.code === 58 && headOf(node) === 'class') ??
      (called && this.keyword('do') ? this.blockOrExpression() : undefined);
    if (!body) return undefined;
    let [head, specifiers, args]: [Node, Node[], Node[]?] = [node, []];
    if (head.kind === 'specified') [head, specifiers] = [head.target, head.specifiers];
    if (head.kind === 'call' && !head.bracket) [head, args] = [head.callee, head.args];
    if (head.kind === 'specified') [head, specifiers] = [head.target, [...head.specifiers, ...specifiers]];
    const [only] = args ?? [];
    if (args?.length === 1 && only?.kind === 'block' && !only.parenthesised) args = flatten(only.items);
    const second = !args && this.keyword('do') ? this.blockOrExpression() : undefined;
    return {
      kind: 'macro',
      head: ungroup(head),
      specifiers,
      args,
      body,
      second,
      start: node.start,
      end: (second ?? body).end,
    };
  }

  private conditional(): If {
    const { at: start, depth } = this;
    this.deeper(2);
    this.takes('if');
    this.specifiers();
    const parenthesised = this.code === 40;
    const condition = parenthesised ? this.enclosed() : (this.block() ?? this.expected('a condition in parentheses'));
    const onTrue =
      (parenthesised ? this.block() : undefined) ?? (this.keyword('then') ? this.blockOrExpression() : undefined);
    if (parenthesised && !onTrue && this.sees(':')) this.blockOrExpression();
    let onFalse: Node | undefined;
    if (this.keyword('else')) {
      onFalse = this.scanTo(() => this.seesWord('if')) ? this.conditional() : this.blockOrExpression();
    }
    this.depth = depth;
    return { kind: 'if', condition, onTrue, onFalse, start, end: (onFalse ?? onTrue ?? condition).end };
  }
}

export function wrap(node: Node): Block {
  return { kind: 'block', items: [node], start: node.start, end: node.end };
}

/** Lines and semicolons make a sequence. */
function asOne(items: Node[]): Node | undefined {
  return items.length > 1 ? { kind: 'block', items, start: items[0]!.start, end: items.at(-1)!.end } : items[0];
}

/** Commas part arguments; lines and semicolons make one argument that is a sequence. */
function argumentsOf({ items, start, end }: Block): Node[] {
  return items.length > 1 ? [{ kind: 'block', items, start, end }] : flatten(items);
}

function headOf(node: Node): string | undefined {
  if (node.kind === 'call' || node.kind === 'specified')
    return headOf(node.kind === 'call' ? node.callee : node.target);
  return node.kind === 'name' ? node.name : undefined;
}
