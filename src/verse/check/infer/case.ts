import { Code } from '../../codes';
import { type Binary, flatten, has, headName, type Macro, type Node, unwrap } from '../../syntax/tree';
import { requireEffects } from '../diagnostics/effects';
import { type Env, fits, infer, mayFail, nested, report } from '../env';
import { DECIDES } from '../types/effects';
import * as T from '../types/type';

const isArm = (node: Node): node is Binary => node.kind === 'binary' && node.operator === '=>';

export function inferCase(node: Macro, outer: Env): T.Type {
  const env = nested(outer);
  // The arms do not see what the subject defines.
  const subject = T.upperBound(subjectOf(node, nested(env)));
  const items = flatten(node.body.items);
  if (!items.length) report(env, node.head, Code.NoCasePatterns, 'This case has no arms. Add Value => Result.');
  const covered = new Set<string>();
  const results = items.flatMap((arm, index) => {
    if (!isArm(arm)) {
      report(env, arm, Code.BadCasePattern, 'An arm is Value => Result. For several lines, start them below the =>.');
      return [];
    }
    const pattern = unwrap(arm.left);
    const key = keyOf(pattern, env);
    if (key !== '_' || pattern.kind !== 'name' || pattern.qualifier) checkPattern(pattern, subject, env);
    // The tree keeps no attributes of expressions.
    const before = env.scope.source?.text.slice(items[index - 1]?.end ?? node.start, arm.start);
    if (
      (covered.has('_') || (covered.has(key) && subject.kind === 'nominal')) &&
      !before?.includes('@ignore_unreachable')
    )
      report(env, pattern, Code.UnreachableCases, 'An earlier arm takes this value. Remove this arm, or move it up.');
    covered.add(key);
    return infer(arm.right, nested(env));
  });
  const enumeration = subject.kind === 'nominal' && subject.declared.kind === 'enum' ? subject.declared : undefined;
  const missing = subject.kind === 'logic' ? ['true', 'false'] : enumeration && [...enumeration.members.keys()];
  // An open enum can gain values later.
  const open = has(enumeration?.macro?.specifiers ?? [], 'open') ? '_' : missing?.find((name) => !covered.has(name));
  if (!covered.has('_')) {
    if (items.length && (open ?? ['int', 'char', 'char32', 'array', 'any', 'comparable'].includes(subject.kind))) {
      requireEffects(env, node.head, DECIDES, `A case with no arm for ${open ?? '_'}`);
    } else mayFail(env);
  }
  return env.checker.relations.joinAll(results, T.UNKNOWN);
}

function subjectOf({ args, head }: Macro, env: Env): T.Type {
  if (args?.length) return args.map((arg) => infer(arg, env)).at(-1)!;
  report(
    env,
    head,
    args ? Code.EmptyValueClause : Code.NotEnoughMacroClauses,
    'A case needs a value. Write case (Value):.',
  );
  return T.UNKNOWN;
}

function keyOf(pattern: Node, env: Env): string {
  return pattern.kind === 'member' ? pattern.name.name : (headName(pattern) ?? env.scope.source?.slice(pattern) ?? '');
}

function checkPattern(pattern: Node, subject: T.Type, env: Env): void {
  const type = infer(pattern, env);
  if (T.isSilent(type)) return;
  if (!isLiteral(pattern, type)) {
    const message =
      'An arm starts with an int, char, string or logic literal, an enum value, or _. For the rest, use an if.';
    report(env, pattern, Code.InvalidCasePattern, message);
  } else if (!fits(env, type, subject) && !fits(env, subject, type) && type.kind !== subject.kind)
    report(
      env,
      pattern,
      Code.CaseTypeMismatch,
      `This case is over ${T.printType(subject)}, but this is ${T.printType(type)}. Write a value of that type.`,
    );
}

function isLiteral(node: Node, type: T.Type): boolean {
  if (node.kind === 'unary')
    return (node.operator === '-' || node.operator === '+') && isLiteral(unwrap(node.operand), type);
  if (node.kind === 'string') return node.parts.every(({ kind }) => kind === 'char' || kind === 'char32');
  if (node.kind !== 'name' && node.kind !== 'member') return ['int', 'char', 'char32'].includes(node.kind);
  const { name } = node.kind === 'name' ? node : node.name;
  return type.kind === 'nominal'
    ? type.declared.kind === 'enum' && type.declared.members.has(name)
    : name === 'true' || name === 'false';
}
