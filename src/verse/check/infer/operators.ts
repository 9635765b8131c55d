import { Code } from '../../codes';
import { lookUp } from '../../model/lookup';
import { type Binary, isComparison, type Node, ORDERINGS, type Text, type Unary } from '../../syntax/tree';
import { isAccessible } from '../diagnostics/access';
import { requireEffects } from '../diagnostics/effects';
import { inferCondition } from '../diagnostics/failure';
import { advise, requireType } from '../diagnostics/mismatch';
import { type Env, fits, infer, mayFail, nested, report } from '../env';
import { DECIDES, DEFAULT_EFFECTS } from '../types/effects';
import { isNumber, negated, vague } from '../types/numbers';
import * as T from '../types/type';
import { choose } from './calls';
import { meaningOf } from './names';
import type { Argument } from '../attempt';
import { attempt, inferArguments } from './overloads';
import { asType, resolveType } from './type-expressions';

export function inferBinary(node: Binary, env: Env): T.Type {
  const { operator, left, right } = node;
  if (operator === 'and') {
    requireEffects(env, node, DECIDES & ~env.allowed, 'An "and"');
    const inner = nested(env, { allowed: env.allowed | DECIDES });
    const failure = { seen: false };
    const first = infer(left, { ...inner, failure });
    mayFail(env);
    if (!failure.seen && !T.isSilent(first))
      report(
        env,
        left,
        Code.ExpectedFallibleExpression,
        'The left side of "and" cannot fail. Put ? after a logic, or compare.',
      );
    return infer(right, inner);
  }
  if (operator === 'or') {
    const first = inferCondition([left], nested(env), left, 'The left side of "or"');
    return env.checker.relations.join(first, infer(right, nested(env)));
  }
  if (operator === '->') {
    const parameters = [{ type: resolveType(left, env) }];
    return T.theType({
      kind: 'function',
      parameters,
      result: resolveType(right, env),
      effects: DEFAULT_EFFECTS,
      variables: [],
    });
  }
  if (operator === '=>') {
    report(
      env,
      node,
      Code.Unimplemented,
      'UEFN has no lambdas: => belongs in a case or a map. Define a function, and pass its name.',
    );
    mayFail(env);
    return T.UNKNOWN;
  }
  const [a, b] = [left, right].map((side) => ({ node: side, type: infer(side, env) })) as [Argument, Argument];
  if (operator === '..') {
    for (const end of [a, b]) requireType(env, end.node, end.type, T.INT, 'A range', Code.Unsupported);
    if (env.range === node) return T.RANGE;
    report(env, node, Code.Unsupported, 'A range exists only in a for. For an array, write for (I := 0..9) { I }.');
    return T.UNKNOWN;
  }
  if (!isComparison(node)) return inferArithmetic(operator, a, b, node, env);
  const both = (type: T.Type): boolean => fits(env, a.type, type) && fits(env, b.type, type);
  if (ORDERINGS.has(operator) ? !both(T.RATIONAL) && !both(T.FLOAT) : !both(T.COMPARABLE)) {
    const fix = ORDERINGS.has(operator) ? conversion(a, b, env) : ' A class is comparable only if it is <unique>.';
    report(
      env,
      node,
      Code.IncompatibleArgument,
      `${T.printType(a.type)} ${operator} ${T.printType(b.type)} is not defined.${fix}`,
    );
  }
  requireEffects(env, node, DECIDES, 'A comparison');
  if (a.type.kind !== 'unknown' || operator === '<>') return a.type;
  // Only a number passes a comparison with a number, and only a logic equals a logic.
  return isNumber(b.type) ? vague(b.type.kind) : b.type.kind === 'logic' ? b.type : T.UNKNOWN;
}

function conversion(a: Argument, b: Argument, env: Env): string {
  return a.type.kind === 'int' ? advise(env, a.type, b.type) : advise(env, b.type, a.type);
}

export function inferArithmetic(operator: string, a: Argument, b: Argument, at: Node, env: Env): T.Type {
  const [x, y] = [T.upperBound(a.type), T.upperBound(b.type)];
  if (T.isSilent(x) || T.isSilent(y)) {
    if (operator === '/') mayFail(env);
    // Only a float can be added to a float.
    if (
      '+-'.includes(operator) &&
      [x.kind, y.kind].includes('float') &&
      !lookUp(`operator'${operator}'`, env.scope).some(({ origin }) => origin === 'source')
    )
      return T.FLOAT;
    return T.UNKNOWN;
  }
  const kinds = `${x.kind} ${y.kind}`;
  if (kinds === 'float float' || (operator === '*' && (kinds === 'int float' || kinds === 'float int'))) return T.FLOAT;
  if (kinds === 'int int' && operator !== '/') return T.INT;
  if (fits(env, x, T.RATIONAL) && fits(env, y, T.RATIONAL)) {
    if (operator === '/') requireEffects(env, at, DECIDES, 'Dividing ints');
    return T.RATIONAL;
  }
  const [first, second] = [elementOf(x, env), elementOf(y, env)];
  if (operator === '+' && first && second) return T.arrayOf(env.checker.relations.join(first, second));
  return inferOverloaded(
    `operator'${operator}'`,
    [a, b],
    at,
    env,
    () => `${T.printType(x)} ${operator} ${T.printType(y)} is not defined.${conversion(a, b, env)}`,
  );
}

function elementOf(type: T.Type, env: Env): T.Type | undefined {
  if (type.kind === 'tuple') return env.checker.relations.joinAll(type.items, T.NEVER);
  return type.kind === 'array' ? type.of : undefined;
}

/** Operators on vectors and colours are functions, and so is what turns a value into text. */
function inferOverloaded(name: string, args: Argument[], at: Node, env: Env, problem: () => string): T.Type {
  const meanings = lookUp(name, env.scope)
    .filter((declared) => isAccessible(declared, env.scope))
    .map((declared) => meaningOf(declared, env));
  const fitting = meanings.filter((each) => each.type.kind === 'function' && !attempt(each, args, at, env).problem);
  const chosen = fitting.length ? choose(fitting, args, at, name, env) : undefined;
  if (chosen) env.checker.notes?.[name === 'ToString' ? 'interpolations' : 'operators'].set(at, chosen);
  if (chosen) requireEffects(env, at, chosen.type.effects, name === 'ToString' ? 'Interpolation' : 'This operator');
  else if (!env.checker.lacks.api && meanings.every(({ type }) => type.kind === 'function')) {
    const home = args
      .map(({ type }) => (type.kind === 'nominal' ? type.declared.module : undefined))
      .find((module) => module?.members.has(name));
    const unused = home && !meanings.some(({ declared }) => declared!.owner === home);
    report(env, at, Code.IncompatibleArgument, () => problem() + (unused ? ` Add using { ${home.path} }.` : ''));
  }
  if (!chosen && name.includes('/')) mayFail(env);
  return chosen?.type.result ?? T.UNKNOWN;
}

export function inferUnary(node: Unary, env: Env): T.Type {
  const { operator, operand } = node;
  if (operator === 'not') {
    inferCondition([operand], nested(env), operand, 'What follows "not"');
    requireEffects(env, node, DECIDES, '"not"');
    return T.LOGIC;
  }
  const value = infer(operand, env);
  const type = T.upperBound(value);
  if (operator === 'optional') return T.theType(T.optionOf(asType(value, operand, env)));
  if (operator === 'query') {
    if (type.kind === 'nominal' && lookUp("operator'?'", env.scope).length) {
      mayFail(env);
      const problem = (): string => `No operator'?' takes ${T.printType(type)}. Leave out the ?.`;
      return inferOverloaded("operator'?'", [{ node: operand, type }], node, env, problem);
    }
    const known = T.isSilent(type) || ['option', 'logic', 'empty'].includes(type.kind);
    if (known) requireEffects(env, node, DECIDES, 'A query with ?');
    else {
      mayFail(env);
      report(
        env,
        node,
        Code.IncompatibleArgument,
        `? needs a logic or an option, but this is ${T.printType(type)}. Leave it out.`,
      );
    }
    return type.kind === 'option'
      ? type.of
      : type.kind === 'logic'
        ? T.LOGIC
        : type.kind === 'empty'
          ? T.NEVER
          : T.UNKNOWN;
  }
  if (operator !== '-' && operator !== '+') {
    report(
      env,
      node,
      Code.Unsupported,
      `Verse has no such use of ${operator}. Remove it; a var holds what can change.`,
    );
    return T.UNKNOWN;
  }
  // The compiler drops a + in front of anything.
  if (operator === '+') return value;
  if (isNumber(type)) return negated(type);
  if (T.isSilent(type) || ['int', 'float', 'rational'].includes(type.kind)) return type;
  return inferOverloaded(
    `prefix'${operator}'`,
    [{ node: operand, type }],
    node,
    env,
    () => `${T.printType(type)} cannot take a sign. Remove the ${operator}.`,
  );
}

export function inferString(node: Text, env: Env): T.Type {
  let whole: T.Type = T.STRING;
  for (const part of node.parts) {
    const args = inferArguments(part.kind === 'tuple' ? part.items : [part], env);
    const type = args.length === 1 ? args[0]!.type : T.tupleOf(args.map((each) => each.type));
    if (T.isSilent(type) || part.kind === 'char' || part.kind === 'char32') continue;
    const fix =
      type.kind === 'logic'
        ? ' Write {if (X?) then "yes" else "no"}.'
        : advise(env, type, T.STRING) || ' Interpolate its parts, or define a ToString for it.';
    const result = inferOverloaded(
      'ToString',
      args,
      part,
      env,
      () => `${T.printType(type)} cannot go into a string.${fix}`,
    );
    // A string with a diagnostic in it is a diagnostic.
    if (result.kind === 'nominal') whole = T.UNKNOWN;
  }
  return whole;
}
