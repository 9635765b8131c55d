import { Code } from '../../codes';
import { flatten, has, headName, type Macro, type Node } from '../../syntax/tree';
import { checkDefer } from '../diagnostics/defer';
import { inferCondition } from '../diagnostics/failure';
import { checkClauses, checkSeparators, elementsOf } from '../diagnostics/macros';
import { requireType } from '../diagnostics/mismatch';
import { checkOpened } from '../diagnostics/opened';
import { requireDefined, resolveQualifier } from '../diagnostics/qualifiers';
import { checkStraySpecifiers } from '../diagnostics/specifiers';
import { requireKey } from '../diagnostics/types';
import { type Env, infer, mayFail, maySuspend, nested, report } from '../env';
import { DECIDES, NO_ROLLBACK, SUSPENDS } from '../types/effects';
import * as T from '../types/type';
import { inferArchetype } from './archetypes';
import { inferCase } from './case';
import { inferConcurrent, inferSpawn } from './concurrency';
import { inferFirst, inferFor, inferLoop, inferSequence } from './control';
import { inferTypeMacro } from './type-expressions';
import { inferKept } from './values';

type Rule = (node: Macro, env: Env) => T.Type;

function inferMap({ body }: Macro, env: Env): T.Type {
  checkSeparators(env, body.items);
  const keys: [Node, T.Type][] = [];
  const entries = flatten(body.items).map((entry): [T.Type, T.Type] => {
    if (entry.kind !== 'binary' || entry.operator !== '=>') {
      report(env, entry, Code.IncompatibleArgument, 'An entry of a map is Key => Value. Write it so.');
      return [T.UNKNOWN, T.UNKNOWN];
    }
    const failure = { seen: false };
    const key = infer(entry.left, { ...env, failure });
    if (failure.seen) mayFail(env);
    if (failure.seen && env.allowed & DECIDES && !T.isSilent(key) && env.scope.symbols.verseVersion > 0)
      report(env, entry.left, Code.Unimplemented, 'A key in map{} cannot fail. Work it out on a line before.');
    keys.push([entry.left, key]);
    return [key, infer(entry.right, env)];
  });
  const column = (index: 0 | 1): T.Type =>
    env.checker.relations.joinAll(
      entries.map((entry) => entry[index]),
      T.NEVER,
    );
  const joined = column(0);
  // Keys of several types are all held as a comparable, which may be an array.
  for (const [at, key] of keys) requireKey(env, at, joined.kind === 'comparable' ? joined : key, 'A key');
  return T.mapOf(joined, column(1));
}

function isOfAccessors({ scope }: Env, value: Macro): boolean {
  return scope.container.all.some(
    ({ definition }) => definition?.value === value && has(definition.specifiers, 'getter'),
  );
}

function nestedType(node: Macro, env: Env): T.Type {
  for (const base of flatten(node.args ?? [])) requireDefined(env, base);
  // `box(t:type):type = class {}` is a parametric type with its result written out. We do not look into it.
  if (env.function?.definition.value === node && !env.scope.container.isType) return T.UNKNOWN;
  report(env, node.head, Code.Unimplemented, `A ${headName(node)} can be defined only in a module. Move it out.`);
  return T.UNKNOWN;
}

function inferAssert({ body }: Macro, env: Env): T.Type {
  // A failed assertion ends the test, so it may call what cannot be rolled back.
  inferCondition(flatten(body.items), nested(env), body, 'What is in assert{}', NO_ROLLBACK);
  return T.VOID;
}

/** Forms of the language's later versions: their bodies are left alone. */
function unchecked(_: Macro, env: Env): T.Type {
  mayFail(env);
  maySuspend(env);
  return T.UNKNOWN;
}

const RULES = new Map<string, Rule>(
  Object.entries({
    array: ({ body }, env) =>
      T.arrayOf(
        env.checker.relations.joinAll(
          elementsOf(body.items, env).map((item) => inferKept(item, env)),
          T.NEVER,
        ),
      ),
    map: inferMap,
    option: ({ head, body }, env) => {
      if (body.items.length) return T.optionOf(inferCondition(body.items, nested(env), body));
      report(env, head, Code.EmptyOption, 'option{} needs a value. For an empty option, write false.');
      return T.optionOf(T.NEVER);
    },
    logic: ({ body }, env) => {
      if (body.items.length) inferCondition(flatten(body.items), nested(env), body, 'What is in logic{}');
      else
        report(
          env,
          body,
          Code.LogicWithoutExpression,
          'logic{} needs a condition. For a constant, write true or false.',
        );
      return T.LOGIC;
    },
    block: ({ body }, env) => inferSequence(body.items, nested(env)),
    profile: ({ args = [], body }, env) => {
      for (const label of args)
        requireType(env, label, infer(label, env), T.STRING, 'The label of a profile', Code.MalformedParameter);
      return inferSequence(body.items, nested(env, { allowed: env.allowed & ~SUSPENDS }));
    },
    loop: inferLoop,
    defer: (node, env) => {
      checkDefer(env, node);
      inferSequence(
        node.body.items,
        nested(env, { allowed: env.allowed & ~(SUSPENDS | DECIDES), place: 'defer', apart: 'defer', loop: undefined }),
        false,
      );
      return T.VOID;
    },
    using: ({ body }, env) => {
      for (const item of body.items) {
        const type = item.kind === 'path' ? T.UNKNOWN : infer(item, env);
        if (checkOpened(env, item, type)) (env.locals.opened ??= []).push(T.upperBound(type));
      }
      return T.VOID;
    },
    external: (node, env) => {
      if (env.function || env.place === 'module' || (env.place === 'field' && !isOfAccessors(env, node)))
        report(env, node, Code.ExternalNotAllowed, 'external{} belongs in digests only. Write the code itself.');
      return unchecked(node, env);
    },
    let: (node, env) => {
      report(env, node.head, Code.Unsupported, 'let belongs in an archetype. Write the definitions without it.');
      return inferSequence(node.body.items, env);
    },
    for: inferFor,
    // A project may have a class of this name.
    first: (node, env) => (node.args || node.second ? inferFirst : inferArchetype)(node, env),
    case: inferCase,
    spawn: inferSpawn,
    type: inferTypeMacro,
    ...Object.fromEntries(['sync', 'race', 'rush', 'branch'].map((name) => [name, inferConcurrent])),
    ...Object.fromEntries(['class', 'struct', 'interface', 'enum', 'module'].map((name) => [name, nestedType])),
    ...Object.fromEntries(['scoped', 'await', 'upon', 'when', 'batch'].map((name) => [name, unchecked])),
  } satisfies Record<string, Rule>),
);

/** The intrinsics of a playtest's script. */
const SCRIPT_RULES = new Map<string, Rule>([...RULES, ['assert', inferAssert]]);

export function inferMacro(node: Macro, env: Env): T.Type {
  const rules = env.scope.scriptModules ? SCRIPT_RULES : RULES;
  const rule = node.head.kind === 'name' ? rules.get(node.head.name) : undefined;
  if (rule && node.head.kind === 'name') {
    resolveQualifier(env, node.head);
    checkClauses(env, node);
  }
  if (node.specifiers.length && rule !== nestedType) checkStraySpecifiers(env, node.specifiers);
  return (rule ?? inferArchetype)(node, env);
}
