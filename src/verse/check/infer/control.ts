import { Code } from '../../codes';
import { type Block, flatten, type If, type Macro, type Node, unwrap } from '../../syntax/tree';
import { checkStatement } from '../diagnostics/assignments';
import { noteStatement } from '../diagnostics/defer';
import { requireEffects } from '../diagnostics/effects';
import { failureContext, inferCondition } from '../diagnostics/failure';
import { requireType } from '../diagnostics/mismatch';
import { type Env, infer, nested, report } from '../env';
import { DECIDES } from '../types/effects';
import * as T from '../types/type';
import { defineLocal } from './locals';
import { resolveType } from './type-expressions';

/** The last item's type. What the items define stays in `env`. */
export function inferSequence(items: Node[], env: Env, valueUsed = true): T.Type {
  let last: T.Type = T.VOID;
  let ended = false;
  for (const [index, item] of items.entries()) {
    noteStatement(item);
    const discarded = !valueUsed || index < items.length - 1;
    last = discarded && checkStatement(item, env) ? T.VOID : infer(item, env);
    ended ||= last.kind === 'never';
  }
  return ended ? T.NEVER : last;
}

export function inferBlock(node: Block, env: Env): T.Type {
  if (!node.parenthesised) return inferSequence(node.items, nested(env));
  // Parentheses around one expression only group it.
  return node.items.length ? inferSequence(node.items, node.items.length > 1 ? nested(env) : env) : T.tupleOf([]);
}

export function inferIf(node: If, env: Env): T.Type {
  const inner = nested(env);
  inferCondition(flatten(node.condition.items), inner, node.condition, 'This condition');
  const onTrue = node.onTrue && infer(node.onTrue, inner);
  const onFalse = node.onFalse && infer(node.onFalse, nested(env));
  if (!node.onFalse) return T.VOID;
  return env.checker.relations.join(onTrue ?? T.VOID, onFalse!);
}

/** Without a `break`, nothing after it runs. */
export function inferLoop({ body }: Macro, env: Env): T.Type {
  const loop: Env['loop'] = { kind: 'loop' };
  inferSequence(body.items, nested(env, { loop, allowed: env.allowed & ~DECIDES }), false);
  return loop.left ? T.VOID : T.NEVER;
}

export function inferFor(node: Macro, env: Env): T.Type {
  const [domain, body] = node.args ? [node.args, node.body] : [node.body.items, node.second];
  const inner = nested(env);
  const context = failureContext(inner);
  if (!domain.length)
    report(env, node.head, Code.ExpectIterable, 'A for needs something to go over. Write for (X : Items).');
  for (const [index, item] of flatten(domain).entries()) inferDomainItem(unwrap(item), context, index === 0);
  // In a for, break leaves the loop around it.
  const element = body ? inferSequence(body.items, nested(inner, { loop: env.loop ?? { kind: 'for' } })) : T.UNKNOWN;
  return T.arrayOf(element);
}

/** A `for` that gives its first value, and fails if there is none. */
export function inferFirst(node: Macro, env: Env): T.Type {
  const all = inferFor(node, env);
  requireEffects(env, node.head, DECIDES, 'first');
  return all.kind === 'array' ? all.of : T.UNKNOWN;
}

function isRange(node: Node): boolean {
  return node.kind === 'binary' && node.operator === '..';
}

function inferDomainItem(item: Node, env: Env, first: boolean): void {
  if (item.kind === 'definition' && item.variable && !first)
    report(
      env,
      item,
      Code.IncompatibleArgument,
      'The parentheses of a for cannot define a var. Move it into the body.',
    );
  if (item.kind !== 'definition' || item.parameters || item.variable) {
    if (first) {
      if (infer(item, env).kind !== 'unknown')
        report(env, item, Code.ExpectIterable, 'A for starts with what it goes over. Write X : Items, or I := 0..9.');
    } else if (item.kind === 'definition') infer(item, env);
    else inferCondition([item], env, item, 'This filter');
    return;
  }
  const { type: source, value } = item;
  const target = item.target && unwrap(item.target);
  const generated = source && !value ? source : value && isRange(unwrap(value)) ? value : undefined;
  const pair = target?.kind === 'binary' && target.operator === '->' ? target : undefined;
  const type = generated
    ? T.upperBound(infer(generated, isRange(unwrap(generated)) ? { ...env, range: unwrap(generated) } : env))
    : undefined;
  if (!type) {
    if (pair && value) infer(value, env);
    const bound = pair ? T.UNKNOWN : infer(item, env);
    if (pair)
      report(
        env,
        item,
        Code.ExpectIterable,
        'A key and a value come from an array or a map. Write Key -> Value : Items.',
      );
    for (const name of pair ? [pair.left, pair.right] : []) defineLocal(name, bound, env);
    if (first && !T.isSilent(bound) && bound.kind !== 'range') {
      report(
        env,
        item,
        Code.ExpectIterable,
        `A for starts with what it goes over. Write ${item.name?.name ?? 'X'} : Items, or ${item.name?.name ?? 'I'} := 0..9.`,
      );
    }
    return;
  }
  const element =
    type.kind === 'range'
      ? T.INT
      : type.kind !== 'type' && type.kind !== 'option' && 'of' in type && !(type.kind === 'map' && type.weak)
        ? type.of
        : undefined;
  if (!element && !T.isSilent(type)) {
    const fix =
      type.kind === 'int'
        ? ' For a count, write I := 0..N - 1.'
        : type.kind === 'function'
          ? ' Call it.'
          : type.kind === 'option'
            ? ' Unwrap it with ?.'
            : '';
    report(
      env,
      generated!,
      Code.ExpectIterable,
      `A for goes over an array, a map or a range, not ${T.printType(type)}.${fix}`,
    );
  }
  if (pair && type.kind === 'range')
    report(env, pair, Code.ExpectedIdentifier, 'A range has no keys. Write I := 0..9.');
  if (source && value && element) requireType(env, value, element, resolveType(source, env), 'This name');
  for (const name of pair ? [pair.left, pair.right] : [target])
    if (name?.kind !== 'name')
      report(env, name ?? item, Code.ExpectedIdentifier, 'A for gives each item a name. Write X : Items.');
  const index = element && type.kind !== 'generator' ? T.INT : T.UNKNOWN;
  if (pair) defineLocal(pair.left, type.kind === 'map' ? type.key : index, env);
  defineLocal(pair?.right ?? target, element ?? T.UNKNOWN, env);
}
