// A failed `assert` says which of its clauses failed, and with what values.
import { descendants, flatten, isComparison, type Macro, type Node, unwrap } from '../../syntax/tree';
import { compileSequence } from './sequence';
import { type Atom, type Unit, VOID } from './unit';

const [MAX_TEXT, MAX_PART] = [200, 80];

export function excerptOf(node: Node, unit: Unit, length = MAX_PART): string {
  return unit.declared.source!.slice(node).replaceAll(/\s+/g, ' ').slice(0, length);
}

/** The `assert` that is being compiled. Its code keeps the `Evidence` of support.ts up to date, in three variables. */
export class Assertion {
  /** The statement that throws its failure. */
  readonly fail: string;
  /** The variable for `Evidence.compared`, which operators.ts sets. */
  readonly compared: string;
  private readonly clause: string;
  private readonly seen: string;
  private readonly clauses: Set<Node>;
  private readonly operands: Set<Node>;

  constructor(
    node: Macro,
    private readonly unit: Unit,
  ) {
    [this.compared, this.clause, this.seen] = [unit.keep(VOID), unit.keep(VOID), unit.keep(VOID)];
    const clauses = flatten(node.body.items).flatMap(clausesOf);
    this.clauses = new Set(clauses);
    // A comparison shows its own sides.
    this.operands = new Set(
      clauses
        .filter((each) => !isComparison(unwrap(each)))
        .flatMap(operandsOf)
        .filter(isWorkedOut),
    );
    const evidence = `{clause:${this.clause},compared:${this.compared},seen:${this.seen}}`;
    this.fail = `throw assertionFailure(${unit.constant(excerptOf(node, unit, MAX_TEXT))},${evidence});`;
  }

  before(node: Node): void {
    const { unit, clauses } = this;
    if (!clauses.has(node)) return;
    unit.line(`${this.seen}=undefined;`);
    if (clauses.size > 1) unit.line(`${this.clause}=${unit.constant(excerptOf(node, unit))};`);
  }

  after(node: Node, value: Atom): void {
    const { unit } = this;
    if (!this.operands.has(node)) return;
    unit.line(
      `(${this.seen}??=[]).push([${unit.constant(excerptOf(node, unit))},${value},${unit.constant(unit.typeOf(node))}]);`,
    );
  }
}

function clausesOf(item: Node): Node[] {
  const node = unwrap(item);
  return node.kind === 'binary' && node.operator === 'and' ? [node.left, node.right].flatMap(clausesOf) : [item];
}

/** What a condition tests: `Ann` and `Bob` of `not Ann.Likes[Bob]`. */
function operandsOf(condition: Node): Node[] {
  const node = unwrap(condition);
  if (node.kind === 'definition') return node.value ? operandsOf(node.value) : [];
  if (node.kind === 'unary') return node.operator === 'not' ? operandsOf(node.operand) : [node.operand];
  if (node.kind === 'binary')
    return isComparison(node) ? [node.left, node.right] : [node.left, node.right].flatMap(operandsOf);
  if (node.kind !== 'call') return [];
  return [node.callee.kind === 'member' ? node.callee.object : node.callee, ...node.args];
}

/** The value of a literal is there to read already, and a named argument has none of its own. */
function isWorkedOut(node: Node): boolean {
  return node.kind !== 'definition' && [...descendants([node])].some(({ kind }) => kind === 'name');
}

/** A failed assertion ends the run, so there is nothing to undo. */
export function compileAssert(node: Macro, unit: Unit): Atom {
  const outer = unit.assertion;
  const { fail } = (unit.assertion = new Assertion(node, unit));
  unit.within({ fail }, () => compileSequence(flatten(node.body.items), unit, false));
  unit.assertion = outer;
  unit.line('M.assertions++;');
  return VOID;
}
