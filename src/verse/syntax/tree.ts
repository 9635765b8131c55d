/** Offsets into the source text. */
export interface Span {
  start: number;
  end: number;
}

export interface Name extends Span {
  kind: 'name';
  name: string;
  /** `(super:)` or `(/Verse.org/Verse:)`. */
  qualifier?: Node;
}

export interface Literal extends Span {
  kind: 'int' | 'float' | 'char' | 'char32' | 'path';
  text: string;
}

export interface Text extends Span {
  kind: 'string';
  /** The interpolated expressions. */
  parts: Node[];
}

export interface Member extends Span {
  kind: 'member';
  object: Node;
  name: Name;
}

export interface Call extends Span {
  kind: 'call';
  callee: Node;
  args: Node[];
  /** `F[X]`, the form that may fail. */
  bracket: boolean;
}

/** Anything with a block: `class(base):`, `for (X : Xs) {}`, `array{}`, an archetype. */
export interface Macro extends Span {
  kind: 'macro';
  head: Node;
  specifiers: Node[];
  args?: Node[];
  body: Block;
  /** The block after `do`, when `body` is a block too. */
  second?: Block;
}

export interface If extends Span {
  kind: 'if';
  condition: Block;
  onTrue?: Node;
  onFalse?: Node;
}

export interface Specified extends Span {
  kind: 'specified';
  target: Node;
  specifiers: Node[];
}

/** `query` is `X?`, and `optional` is `?X`. */
export interface Unary extends Span {
  kind: 'unary';
  operator: 'not' | '-' | '+' | 'query' | 'optional' | '^' | '*' | '&';
  operand: Node;
}

/** `[]element`, or `[key]element`. */
export interface Container extends Span {
  kind: 'container';
  key?: Node;
  element: Node;
}

export interface Binary extends Span {
  kind: 'binary';
  operator: string;
  left: Node;
  right: Node;
}

/** Every form that has a `:` or a `:=`: data, a function, a type, a parameter, a generator, a field's value. */
export interface Definition extends Span {
  kind: 'definition';
  /** What stands before the type. Absent in `:int`. */
  target?: Node;
  /** Absent where the target is no name, as in `Key -> Value : Map`. */
  name?: Name;
  specifiers: Node[];
  attributes: Node[];
  /** The specifiers after `var`; present only for a variable. */
  variable?: Node[];
  live?: boolean;
  /** `?Name`, a named parameter or argument. */
  named: boolean;
  /** The `(Self:type)` of an extension method. */
  receiver?: Node[];
  /** Present for a function or a parametric type. */
  parameters?: Node[];
  effects: Node[];
  type?: Node;
  value?: Node;
}

export interface Assignment extends Span {
  kind: 'set';
  /** False where `set` was forgotten before `+=`. */
  keyword: boolean;
  operator: string;
  target: Node;
  value?: Node;
}

export interface Jump extends Span {
  kind: 'return' | 'break';
  value?: Node;
}

export interface Where extends Span {
  kind: 'where';
  subject: Node;
  bounds: Node[];
}

/** Expressions between commas. */
export interface Tuple extends Span {
  kind: 'tuple';
  items: Node[];
}

/** Expressions in sequence: indented, braced, dotted, or in parentheses. */
export interface Block extends Span {
  kind: 'block';
  items: Node[];
  parenthesised?: boolean;
}

/** What could not be parsed. `name` is what it seemed to define, so that its uses are not errors too. */
export interface Broken extends Span {
  kind: 'broken';
  name?: string;
}

export type Node =
  | Name
  | Literal
  | Text
  | Member
  | Call
  | Macro
  | If
  | Specified
  | Unary
  | Container
  | Binary
  | Definition
  | Assignment
  | Jump
  | Where
  | Tuple
  | Block
  | Broken;

export interface SyntaxProblem extends Span {
  code: number;
  message: string;
}

/** What has attributes, but is no definition. */
export interface Marked {
  attributes: Node[];
  node: Node;
}

export interface Tree {
  items: Node[];
  marked?: Marked[];
  problems: SyntaxProblem[];
}

/** The items of a list, whether commas, semicolons or lines part them. */
export function flatten(items: Node[]): Node[] {
  return items.some(({ kind }) => kind === 'tuple')
    ? items.flatMap((item) => (item.kind === 'tuple' ? item.items : item))
    : items;
}

export function unwrap(node: Node): Node {
  return node.kind === 'block' && node.items.length === 1 ? unwrap(node.items[0]!) : node;
}

export const ORDERINGS: ReadonlySet<string> = new Set(['<', '<=', '>', '>=']);

export function isComparison(node: Node): boolean {
  return node.kind === 'binary' && (node.operator === '=' || node.operator === '<>' || ORDERINGS.has(node.operator));
}

/** What `(X)` holds. Unlike `unwrap`, it leaves blocks and tuples as they are. */
export function ungroup(node: Node): Node {
  const only = node.kind === 'block' && node.parenthesised && node.items.length === 1 && node.items[0]!;
  return only && only.kind !== 'tuple' ? ungroup(only) : node;
}

/** `public` of `<public>`, `scoped` of `<scoped{A}>`, `editable` of `@editable`, `class` of `class(base):`. */
export function headName(node: Node | undefined): string | undefined {
  if (node?.kind === 'macro') return headName(node.head);
  if (node?.kind === 'call') return headName(node.callee);
  return node?.kind === 'name' ? node.name : undefined;
}

export function has(specifiers: readonly Node[], name: string): boolean {
  return specifiers.some((specifier) => headName(specifier) === name);
}

export function childrenOf(node: Node): (Node | undefined)[] {
  switch (node.kind) {
    case 'string':
      return node.parts;
    case 'member':
      return [node.object];
    case 'call':
      return [node.callee, ...node.args];
    case 'macro':
      return [node.head, ...(node.args ?? []), node.body, node.second];
    case 'if':
      return [node.condition, node.onTrue, node.onFalse];
    case 'specified':
      return [node.target];
    case 'unary':
      return [node.operand];
    case 'container':
      return [node.key, node.element];
    case 'binary':
      return [node.left, node.right];
    case 'definition':
      return [...node.attributes, ...(node.receiver ?? []), ...(node.parameters ?? []), node.type, node.value];
    case 'set':
      return [node.target, node.value];
    case 'return':
    case 'break':
      return [node.value];
    case 'where':
      return [node.subject, ...node.bounds];
    case 'tuple':
    case 'block':
      return node.items;
    default:
      return [];
  }
}

/** Every node below these, in no set order. */
export function* descendants(nodes: readonly Node[]): Generator<Node> {
  const stack = [...nodes];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    for (const inner of childrenOf(node)) if (inner) stack.push(inner);
  }
}
