// An assignment without set: 3653, or 3512 where it reads as a comparison.
import { Code } from '../../codes';
import { lookUp } from '../../model/lookup';
import type { Definition, Node } from '../../syntax/tree';
import { type Env, infer, report } from '../env';
import { DECIDES } from '../types/effects';
import { isAccessible } from './access';

export function reportMissingSet(env: Env, node: Node): void {
  report(env, node, Code.AmbiguousDefinitionDidYouMeanToSet, 'To change a var, start with set: set X += Value.');
}

/** True if `X := Value` defines again what is a var, and is dealt with. */
export function checkRedefinedVariable(env: Env, { name, type, variable, parameters, value }: Definition): boolean {
  if (!name || name.qualifier || type || variable || parameters || !value) return false;
  const [local] = env.locals.find(name.name);
  const isVariable = local
    ? local.variable && !local.at.qualifier
    : lookUp(name.name, env.scope).some((each) => each.definition?.variable && isAccessible(each, env.scope));
  if (isVariable)
    report(
      env,
      name,
      Code.AmbiguousDefinitionDidYouMeanToSet,
      `${name.name} is a var already. To change it, write set ${name.name} = Value.`,
    );
  return isVariable;
}

/** For an expression whose value is dropped. True if it was `X = Value` meant as an assignment, and is dealt with. */
export function checkStatement(node: Node, env: Env): boolean {
  if (node.kind !== 'binary' || node.operator !== '=' || env.allowed & DECIDES) return false;
  if (node.left.kind !== 'name' && node.left.kind !== 'member' && node.left.kind !== 'call') return false;
  report(
    env,
    node,
    Code.EffectNotAllowed,
    'A bare = only compares, and can fail. To change a var, write set X = Value.',
  );
  infer(node.left, { ...env, allowed: env.allowed | DECIDES });
  infer(node.right, env);
  return true;
}
