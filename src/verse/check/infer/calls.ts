import { Code } from '../../codes';
import { lookUp } from '../../model/lookup';
import { OVERLOADABLE } from '../../syntax/reserved-words';
import { type Call, has, headName, type Node, unwrap } from '../../syntax/tree';
import type { Argument, Attempt } from '../attempt';
import { requireAccess } from '../diagnostics/access';
import { checkSpecifier } from '../diagnostics/specifiers';
import { checkAmbiguousCall, checkBrackets, checkCast, reportNoOverload } from '../diagnostics/calls';
import { requireEffects } from '../diagnostics/effects';
import { requireType } from '../diagnostics/mismatch';
import { checkRecursion } from '../diagnostics/types';
import { type Env, mayFail, maySuspend, report } from '../env';
import { DECIDES, type Effects } from '../types/effects';
import { COMPARABLE, INT, isSilent, printType, tupleOf, type Type, UNKNOWN, upperBound } from '../types/type';
import type { Meaning } from '../meaning';
import { attempt, inferArguments } from './overloads';
import { inferTypeCall } from './type-expressions';
import { meaningsOf } from './values';
import { checkImport } from '../diagnostics/usings';

/** `permitted` are effects that this call may have, though its arguments may not: a spawned call suspends. */
export function inferCall(node: Call, env: Env, permitted: Effects = 0): Type {
  const typeCall = inferTypeCall(node, env);
  if (typeCall) return typeCall;
  if (headName(node) === 'import') {
    checkImport(env, node);
    return UNKNOWN;
  }
  // `F<constructor>(…)` in an archetype calls F.
  const callee = node.callee.kind === 'specified' ? node.callee.target : node.callee;
  if (node.callee.kind === 'specified' && has(node.callee.specifiers, 'constructor') && env.delegation !== node)
    report(
      env,
      node.callee,
      Code.IdentifierConstructorAttribute,
      'Only a call directly in an archetype takes <constructor>. Remove it.',
    );
  if (node.callee.kind === 'specified') for (const each of node.callee.specifiers) checkSpecifier(env, each);
  const meanings = calleesOf(callee, env).map((each) => ({ ...each, type: upperBound(each.type) }));
  const args = inferArguments(node.args, env);
  if (meanings.some(({ type }) => isSilent(type))) {
    maySuspend(env);
    if (node.bracket) mayFail(env);
    return UNKNOWN;
  }
  if (meanings[0]!.type.kind !== 'function') return inferIndex(node, meanings[0]!.type, args, env);
  const name = (callee.kind === 'member' ? callee.name.name : headName(callee)) ?? 'This function';
  const chosen = choose(meanings, args, node, name, env, node.bracket);
  if (!chosen || chosen.rivals || node.bracket) maySuspend(env);
  if (!chosen) {
    if (node.bracket) mayFail(env);
    return UNKNOWN;
  }
  env.checker.notes?.call(node, unwrap(callee), chosen);
  const { declared } = chosen.meaning;
  if (
    env.delegation === node &&
    node.callee.kind === 'specified' &&
    declared?.kind === 'function' &&
    !chosen.rivals &&
    !has(declared.definition!.specifiers, 'constructor')
  )
    report(
      env,
      callee,
      Code.IdentifierConstructorAttribute,
      `${name} is no constructor. Define it as ${name}<constructor>.`,
    );
  const { effects, result } = chosen.type;
  checkRecursion(env, node, result);
  if (permitted & ~effects && !chosen.rivals)
    report(
      env,
      node,
      Code.ExpectedAsyncExprs,
      `${name} does not suspend, so it cannot be spawned. Call it directly, or mark it <suspends>.`,
    );
  if (checkBrackets(env, node, name, (effects & DECIDES) !== 0)) {
    requireEffects(env, node, effects & ~permitted, name, declared?.origin === 'source');
  }
  return result;
}

/** An operator that can be overloaded can be called by its name, but no digest lists the language's own overloads. */
function calleesOf(callee: Node, env: Env): Meaning[] {
  const isOperator = callee.kind === 'name' && OVERLOADABLE.test(callee.name);
  const isOwn = isOperator && lookUp(callee.name, env.scope).some(({ origin }) => origin === 'source');
  return isOperator && !isOwn ? [{ type: UNKNOWN }] : meaningsOf(callee, env, true);
}

/** The overload that a call means. Undefined if none fits, which is reported, or if we cannot tell. */
export function choose(
  meanings: Meaning[],
  args: Argument[],
  at: Node,
  name: string,
  env: Env,
  failing?: boolean,
): Attempt | undefined {
  const attempts = meanings
    .filter(({ type, hidden }) => type.kind === 'function' && !hidden)
    .map((meaning) => attempt(meaning, args, at, env));
  const fitting = attempts.filter(({ problem }) => !problem);
  if (!fitting.length) {
    const meant = meanings.find(
      (each) => each.hidden && each.type.kind === 'function' && !attempt(each, args, at, env).problem,
    );
    if (meant) requireAccess(env, at, meant.declared!);
    else reportNoOverload(env, at, name, attempts, args);
    return undefined;
  }
  const alike = fitting.filter(({ type }) => ((type.effects & DECIDES) !== 0) === failing);
  const [first, ...others] = alike.length ? alike : fitting;
  if (!others.length) return first;
  // A lone argument that we cannot type, such as an unbuilt widget, is taken as one value and not as a tuple to spread.
  const unspread = [first!, ...others].filter(({ packing }) => packing !== 'spread');
  if (args[0]?.type.kind === 'unknown' && unspread.length === 1) return unspread[0];
  checkAmbiguousCall(env, at, name, [first!, ...others], args);
  // Arguments that we cannot type leave several. What they all share is still known.
  const result = others.every(({ type }) => printType(type.result) === printType(first!.type.result))
    ? first!.type.result
    : UNKNOWN;
  const effects = others.reduce((shared, { type }) => shared & type.effects, first!.type.effects);
  return { ...first!, type: { ...first!.type, result, effects }, rivals: others.map(({ meaning }) => meaning) };
}

/** Brackets after something that is no function: an element, a cast, or a part of a tuple. */
export function inferIndex(node: Call, callee: Type, args: Argument[], env: Env, setting = false): Type {
  const key = args.length === 1 ? args[0]! : { node, type: tupleOf(args.map(({ type }) => type)) };
  const failing = (what: string, result: Type): Type => {
    if (checkBrackets(env, node, what, true)) requireEffects(env, node, DECIDES, what);
    return result;
  };
  env.checker.notes?.calls.set(node, { kind: 'index', of: callee });
  switch (callee.kind) {
    case 'array':
      requireType(env, key.node, key.type, INT, 'An index');
      return failing('Indexing an array', callee.of);
    case 'map':
      requireType(env, key.node, key.type, setting ? callee.key : COMPARABLE, 'A key of this map');
      return failing('Indexing a map', callee.of);
    case 'type':
      if (node.bracket) {
        checkCast(env, key, callee.of);
        return failing('A cast', callee.exact || callee.demands?.includes('castable') ? callee.of : UNKNOWN);
      }
      // With parentheses, a type only passes on a value that already is one.
      if (callee.exact && !env.checker.relations.fits(key.type, callee.of)) {
        requireType(env, key.node, key.type, callee.of, `${printType(callee.of)}(…)`);
        mayFail(env);
      }
      return callee.exact ? callee.of : UNKNOWN;
    case 'tuple':
      if (!checkBrackets(env, node, 'Taking a part of a tuple', false)) return UNKNOWN;
      if (key.node.kind !== 'int') {
        if (key.node.kind === 'unary' && key.node.operator === '-')
          report(env, key.node, Code.TupleElementIdxRange, 'The parts of a tuple are counted from 0. Remove the -.');
        else if (!isSilent(key.type) && (key.node.kind === 'name' || !(key.type.kind === 'int' && key.type.limits)))
          report(
            env,
            key.node,
            Code.IncompatibleArgument,
            'A part of a tuple is chosen by an int literal, as in Pair(0).',
          );
        return UNKNOWN;
      }
      if (Number(key.node.text) >= callee.items.length) {
        report(
          env,
          key.node,
          Code.TupleElementIdxRange,
          `This tuple has ${callee.items.length} parts, counted from 0.`,
        );
      }
      return callee.items[Number(key.node.text)] ?? UNKNOWN;
    default:
      mayFail(env);
      if (callee.kind !== 'empty')
        report(
          env,
          node,
          Code.Unsupported,
          `This is ${printType(callee)}, which cannot be called. Leave out the brackets.`,
        );
      return UNKNOWN;
  }
}
