// Where return and break may stand.
import { Code } from '../../codes';
import { descendants, flatten, headName, type Jump, type Node } from '../../syntax/tree';
import { type Env, report } from '../env';
import { inferKept } from './values';
import { DECIDES } from '../types/effects';
import { isSilent, NEVER, printType, type Type } from '../types/type';
import { requireType } from '../diagnostics/mismatch';

const CANNOT_LEAVE = {
  defer: Code.MayNotSkipOutOfDefer,
  branch: Code.MayNotSkipOutOfBranch,
  spawn: Code.MayNotSkipOutOfSpawn,
  archetype: Code.MayNotSkipOutOfArchetype,
};

export function inferJump(node: Jump, env: Env): Type {
  if (node.kind === 'break') {
    if (node.value) report(env, node, Code.UnexpectedExpression, 'break takes no value. Keep the value in a var.');
    if (env.loop?.kind === 'loop') env.loop.left = true;
    else if (env.place === 'defer')
      report(env, node, Code.MayNotSkipOutOfDefer, 'break cannot leave a defer. Use an if instead.');
    else {
      const fix =
        env.loop?.kind === 'for'
          ? 'A for cannot stop early: use loop:, or filter in its parentheses.'
          : 'Put it inside loop:.';
      report(
        env,
        node,
        env.place === 'condition' ? Code.BreakInFailureContext : Code.BreakNotInBreakableContext,
        `break works only in a loop. ${fix}`,
      );
    }
    return NEVER;
  }
  const value = node.value && inferKept(node.value, env);
  const inside = env.function;
  if (!inside) report(env, node, Code.UnexpectedIdentifier, 'return works only in a function. Leave it out.');
  else if (env.apart && !(env.apart === 'archetype' && inside.effects & DECIDES))
    report(env, node, CANNOT_LEAVE[env.apart], `return cannot leave this ${env.apart}. Use an if instead.`);
  else if (env.place === 'condition' || (inside.effects & DECIDES && !isLast(node, inside.definition.value))) {
    const where = env.place === 'condition' ? 'a condition' : `${inside.name}, which is <decides>,`;
    report(
      env,
      node,
      Code.ReturnInFailureContext,
      `return cannot leave ${where} early. Make the result the last expression.`,
    );
  } else if (value)
    requireType(env, node.value!, value, inside.result, `The result of ${inside.name}`, Code.IncompatibleReturnValue);
  else if (inside.result.kind !== 'void' && !isSilent(inside.result)) {
    report(
      env,
      node,
      Code.IncompatibleReturnValue,
      `${inside.name} must return ${printType(inside.result)}. Add a value after return.`,
    );
  }
  return NEVER;
}

/** A function's last expression is its result, so a return cannot be an operand or an element of that. */
export function checkResult(env: Env, node: Node | undefined): void {
  if (!node) return;
  const macro = node.kind === 'macro' ? headName(node) : undefined;
  if (node.kind === 'block') checkResult(env, node.items.at(-1));
  else if (node.kind === 'return') checkResult(env, node.value);
  else if (node.kind === 'if') for (const arm of node.onFalse ? [node.onTrue, node.onFalse] : []) checkResult(env, arm);
  else if (node.kind === 'macro' && macro === 'block') checkResult(env, node.body);
  else if (
    node.kind === 'binary'
      ? !['or', 'and'].includes(node.operator)
      : node.kind === 'call' || macro === 'for' || macro === 'array'
  ) {
    for (const inner of descendants([node]))
      if (inner.kind === 'return')
        report(
          env,
          inner,
          Code.InvalidPositionForReturn,
          "return cannot be a part of the function's last expression. Add a line with the result after it.",
        );
  }
}

/** Whether nothing at all could run after a node, so that returning there skips nothing. */
function isLast(node: Node, within: Node | undefined): boolean {
  if (!within || within === node) return within === node;
  if (node.start < within.start || node.end > within.end) return false;
  if (within.kind === 'block') return isLast(node, within.items.at(-1));
  if (within.kind === 'if') return !!within.onFalse && (isLast(node, within.onTrue) || isLast(node, within.onFalse));
  if (within.kind === 'return') return isLast(node, within.value);
  if (within.kind !== 'macro') return false;
  const macro = headName(within);
  if (macro !== 'case') return (macro === 'block' || macro === 'profile') && isLast(node, within.body);
  return flatten(within.body.items).some((arm) => arm.kind === 'binary' && isLast(node, arm.right));
}
