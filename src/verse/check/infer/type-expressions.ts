import { Code } from '../../codes';
import {
  type Binary,
  type Call,
  descendants,
  flatten,
  headName,
  type Macro,
  type Node,
  unwrap,
} from '../../syntax/tree';
import { checkSpecifiers } from '../diagnostics/specifiers';
import { requireKey } from '../diagnostics/types';
import { type Env, infer, nested, report } from '../env';
import { isNumber, step, vague } from '../types/numbers';
import * as T from '../types/type';
import { signatureFrom } from './signatures';

const SUBTYPES = new Set(['subtype', 'castable_subtype', 'concrete_subtype', 'castable_concrete_subtype']);

/** The type that an expression names. */
export function resolveType(node: Node, env: Env): T.Type {
  const inner = unwrap(node);
  if (inner.kind === 'if' || (inner.kind === 'macro' && ['for', 'case'].includes(headName(inner)!))) {
    report(env, inner, Code.Unimplemented, 'A type cannot depend on a condition or a loop. Write one type.');
    return T.UNKNOWN;
  }
  if (inner.kind === 'name' && inner.name === 'false') return T.NEVER;
  if (inner.kind === 'name' && inner.name === 'true') return T.UNKNOWN;
  return asType(infer(node, env.place === 'type' ? env : { ...env, place: 'type', allowed: 0 }), node, env);
}

export function asType(type: T.Type, node: Node, env: Env): T.Type {
  if (type.kind === 'type') return type.exact ? type.of : T.UNKNOWN;
  if (type.kind === 'empty') return T.NEVER;
  if (!T.isSilent(type) && type.kind !== 'logic' && type.kind !== 'variable') {
    report(
      env,
      node,
      Code.ExpectedType,
      `A type belongs here, but this is ${type.kind === 'module' ? 'a module' : `a value of ${T.printType(type)}`}.`,
    );
  }
  return T.UNKNOWN;
}

/** `tuple(…)`, `weak_map(…)` and the others that the compiler itself defines. */
export function inferTypeCall(node: Call, env: Env): T.Type | undefined {
  const name = node.callee.kind === 'name' && !node.callee.qualifier ? node.callee.name : '';
  if (name !== 'tuple' && name !== 'weak_map' && name !== 'generator' && !SUBTYPES.has(name)) return undefined;
  if (node.bracket) report(env, node, Code.IncompatibleFailure, `${name} cannot fail: write ${name}(…).`);
  // `tuple((int, int))` is `tuple(int, int)`, as with any call.
  const written = node.args.length === 1 ? flatten([unwrap(node.args[0]!)]) : node.args;
  const args = written.map((arg) => (arg.kind === 'definition' ? undefined : resolveType(arg, env)));
  for (const arg of written) if (arg.kind === 'definition' && arg.type) resolveType(arg.type, env);
  if (args.includes(undefined)) return T.theType(T.UNKNOWN);
  const count = name === 'weak_map' ? 2 : 1;
  if (name !== 'tuple' && args.length !== count)
    report(
      env,
      node,
      Code.ExpectedType,
      `${name} takes ${count === 1 ? 'one type' : 'two types'}. Write ${name}(${count === 1 ? 't' : 'key, value'}).`,
    );
  const [first = T.UNKNOWN, second = T.UNKNOWN] = args;
  if (name === 'tuple') return T.theType(T.tupleOf(args as T.Type[]));
  if (name === 'weak_map' && count === args.length) requireKey(env, written[0]!, first, "A map's key");
  if (name === 'weak_map') return T.theType(T.mapOf(first, second, true));
  if (name === 'generator') return T.theType({ kind: 'generator', of: first });
  const demands = name.split('_').slice(0, -1);
  // What one of these asks of another is not known.
  if (demands.length && first.kind === 'type' && first.demands?.length) return T.theType(T.UNKNOWN);
  if (demands.length && args.length === 1 && !T.mayBeClass(first))
    report(
      env,
      node,
      Code.IncompatibleArgument,
      `${name} needs a class or an interface, not ${T.printType(first)}. Write subtype(…).`,
    );
  return T.theType({ ...T.subtypeOf(first), demands });
}

/** `type{_(:int):void}` is a function's type. `type{X:int where X > 0}` is a number with limits. */
export function inferTypeMacro(node: Macro, env: Env): T.Type {
  const [item, ...more] = flatten(node.body.items);
  const subject = item?.kind === 'where' ? item.subject : item;
  if (
    subject?.kind !== 'definition' ||
    !subject.type ||
    subject.value ||
    more.length ||
    (!subject.parameters && item === subject)
  ) {
    if (item?.kind === 'definition' && item.type) resolveType(item.type, env);
    else if (item && ['name', 'member', 'call'].includes(item.kind)) infer(item, env);
    report(
      env,
      node,
      !item || more.length ? Code.MalformedMacro : Code.Unsupported,
      'type{} holds a signature or a number with limits. Write type{_(:int):void}, or type{X:int where X > 0}.',
    );
    return T.theType(T.UNKNOWN);
  }
  if (env.scope.symbols.base) checkSpecifiers(env, subject);
  if (subject.parameters?.some(({ kind }) => kind === 'where'))
    report(env, subject, Code.Unimplemented, "A function's type cannot have a where. Move it to the outer function.");
  if (subject.parameters) return T.theType(signatureFrom(subject, nested(env), resolveType, false).type);
  const base = resolveType(subject.type, env);
  if (!isNumber(base) && !T.isSilent(base))
    report(env, subject.type, Code.Unimplemented, 'Only an int or a float can have limits. Use the type as it is.');
  return T.theType(
    item?.kind === 'where' && isNumber(base) ? limited(base, subject.name?.name, flatten(item.bounds), env) : base,
  );
}

function limited({ kind, limits: outer }: T.Simple, name: string | undefined, bounds: Node[], env: Env): T.Type {
  const limits: T.Limits = { low: -Infinity, high: Infinity, ...outer };
  const badLimit = (at: Node): T.Type => {
    report(
      env,
      at,
      Code.Unimplemented,
      `A limit must be a literal ${kind}, after <, <=, > or >=. Write the number itself.`,
    );
    return vague(kind);
  };
  const inferOthers = (bound: Node): void => {
    for (const part of descendants([bound])) if (part.kind === 'name' && part.name !== name) infer(part, env);
  };
  for (const bound of bounds.map(unwrap).flatMap(unchained)) {
    if (bound.kind !== 'binary' || !/^[<>]=?$/.test(bound.operator)) {
      inferOthers(bound);
      return badLimit(bound);
    }
    const [left, right] = [unwrap(bound.left), unwrap(bound.right)];
    const [own, other] = headName(left) === name ? [left, right] : [right, left];
    if (own.kind === 'binary') return vague(kind);
    if (headName(own) !== name || other.kind === 'binary') inferOthers(bound);
    if (headName(own) !== name || headName(other) === name || other.kind === 'binary') return badLimit(bound);
    const type = infer(other, env);
    if (other.kind === 'name' && other.name !== 'Inf' && !T.isSilent(type)) return badLimit(other);
    const value = isNumber(type) ? type.limits : undefined;
    if (!T.isSilent(type) && (!value || type.kind !== kind)) return badLimit(other);
    if (!value || value.low !== value.high) return vague(kind);
    const direction = bound.operator.startsWith('>') === (own === left) ? 1 : -1;
    const limit = bound.operator.endsWith('=') ? value.low : step(kind, value.low, direction);
    if (direction > 0) limits.low = Math.max(limits.low, limit);
    else limits.high = Math.min(limits.high, limit);
    const digits = other.kind === 'unary' ? other.operand : other;
    if (digits.kind === 'int' && !Number.isSafeInteger(limit)) {
      const whole =
        BigInt(Math.sign(value.low)) * BigInt(digits.text) + BigInt(bound.operator.endsWith('=') ? 0 : direction);
      limits.exact = [...(limits.exact ?? []), { direction, limit: whole }];
    }
  }
  return { kind, limits };
}

/** `0 <= X <= 5` is two limits. */
function unchained(bound: Node): Node[] {
  if (bound.kind !== 'binary') return [bound];
  const isOrdering = (side: Node): side is Binary => side.kind === 'binary' && /^[<>]=?$/.test(side.operator);
  const { left, right } = bound;
  if (isOrdering(left)) return [...unchained(left), { ...bound, left: left.right }];
  return isOrdering(right) ? [{ ...bound, right: right.left }, ...unchained(right)] : [bound];
}
