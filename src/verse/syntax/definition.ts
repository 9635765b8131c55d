import { type Definition, flatten, type Node, ungroup } from './tree';

const NONE: Node[] = [];

/** Takes apart what stands before a `:` or `:=`, such as `(Self:t).Name<public>(X:int)<transacts>`. */
export function define(written: Node | undefined, start: number, end: number, type?: Node, value?: Node): Definition {
  const target = written && ungroup(written);
  const definition: Definition = {
    kind: 'definition',
    start,
    end,
    target,
    name: undefined,
    specifiers: NONE,
    attributes: NONE,
    variable: undefined,
    named: false,
    receiver: undefined,
    parameters: undefined,
    effects: NONE,
    type,
    value,
  };
  let head = target;
  if (head?.kind === 'unary' && head.operator === 'optional') [definition.named, head] = [true, head.operand];
  if (head?.kind === 'specified' && head.target.kind === 'call')
    [definition.effects, head] = [head.specifiers, head.target];
  if (head?.kind === 'call' && !head.bracket) [definition.parameters, head] = [listed(head.args), ungroup(head.callee)];
  if (head?.kind === 'specified') [definition.specifiers, head] = [head.specifiers, ungroup(head.target)];
  if (head?.kind === 'member' && head.object.kind === 'block' && head.object.parenthesised) {
    [definition.receiver, head] = [flatten(head.object.items), head.name];
  }
  if (head?.kind === 'name') definition.name = head;
  return definition;
}

/** Parameters may stand on lines of their own, with no commas. */
function listed(args: Node[]): Node[] {
  const [only] = args;
  return args.length === 1 && only!.kind === 'block' && !only!.parenthesised ? flatten(only!.items) : args;
}
