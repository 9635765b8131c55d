// 3506: a specifier that neither the language nor the project defines.
import { nearest } from '../../../base/nearest';
import { Code } from '../../codes';
import { containerNamed, lookUp } from '../../model/lookup';
import { PRELUDE } from '../../model/symbols';
import { type Definition, flatten, has, headName, type Node } from '../../syntax/tree';
import { type Env, infer, report } from '../env';
import { requireAccess } from './access';
import { checkDefinedSpecifier } from './attributes';
import { checkVaries } from './effect-specifiers';
import { requireDefined, resolveQualifier } from './qualifiers';
import { mayBeHidden, reportUnknownInModule } from './unknown';
import { requireOpenPath } from './usings';

const SPECIFIERS = new Set(
  [
    'public protected private internal epic_internal scoped',
    'transacts varies computes converges reads writes allocates suspends decides predicts',
    'abstract final final_super final_super_base concrete unique castable open closed persistable persistent',
    'override constructor localizes native native_callable intrinsic getter setter module_scoped_var_weak_map_key',
  ].flatMap((words) => words.split(' ')),
);
/** The modules that define those, though no digest lists them. */
const SPECIFIER_HOMES = new Set([PRELUDE, '/Verse.org/Native']);
const HABITS = new Map([
  ['async', 'Write <suspends>.'],
  ['no_rollback', 'It is the default: leave it out.'],
  ['static', 'Verse has no static members: define it in the module.'],
  ['virtual', 'Every method can be overridden: leave it out.'],
  ['const', 'Whatever is no var is constant: leave it out.'],
  ['editable', 'Write @editable on the line above.'],
]);

export function checkSpecifiers(env: Env, { specifiers, effects, variable = [], value }: Definition): void {
  for (const node of [...specifiers, ...effects, ...variable]) checkSpecifier(env, node);
  // Public code has <varies> on messages.
  if (!has(specifiers, 'localizes')) checkVaries(env, effects);
  if (value?.kind !== 'macro') return;
  checkVaries(env, value.specifiers);
  for (const node of value.specifiers) checkSpecifier(env, node);
  if (headName(value) === 'scoped') checkSpecifier(env, value);
}

function checkScopedTo(env: Env, node: Node): void {
  const named = containerNamed(node, env.scope);
  const isOther = named
    ? named.kind !== 'module'
    : node.kind === 'name'
      ? lookUp(node.name, env.scope).some(({ kind }) => kind === 'data' || kind === 'function')
      : node.kind !== 'member' && node.kind !== 'path';
  if (isOther) report(env, node, Code.ExpectedModule, 'scoped{…} lists modules. Write the name or the path of one.');
  else if (node.kind === 'path') return;
  else if (named) requireOpenPath(env, node);
  else requireDefined(env, node);
}

export function checkSpecifier(env: Env, node: Node): void {
  const isUnknown = (name: string): boolean => !lookUp(name, env.scope).length && !env.scope.symbols.at(`/${name}`);
  if (node.kind === 'macro' && headName(node) === 'scoped') {
    if (!node.body.items.length) report(env, node, Code.MalformedMacro, 'scoped{} needs a module. Name one.');
    for (const module of flatten(node.body.items)) checkScopedTo(env, module);
    return;
  }
  const head = node.kind === 'macro' ? node.head : node.kind === 'call' ? node.callee : undefined;
  if (head) return checkSpecifier(env, head);
  if (node.kind === 'name' && node.qualifier) {
    const module = resolveQualifier(env, node);
    const [level] = module?.members.get(node.name) ?? [];
    if (level) requireAccess(env, node, level);
    else if (module && !(SPECIFIERS.has(node.name) && SPECIFIER_HOMES.has(module.path)))
      reportUnknownInModule(env, node, module, true);
  }
  if (node.kind === 'member') {
    const outer = containerNamed(node.object, env.scope);
    const [level] = outer?.members.get(node.name.name) ?? [];
    if (level) requireAccess(env, node, level);
    else if (outer) requireDefined(env, node);
    else infer(node, env);
  }
  if (node.kind !== 'name' || node.qualifier || SPECIFIERS.has(node.name)) return;
  const { name } = node;
  const defined = lookUp(name, env.scope).find(({ origin }) => origin === 'source');
  if (defined) {
    requireAccess(env, node, defined);
    return checkDefinedSpecifier(env, node, defined);
  }
  if (!HABITS.has(name) && (!isUnknown(name) || mayBeHidden(env, name))) return;
  const [near] = nearest(name, SPECIFIERS, 1);
  report(
    env,
    node,
    Code.UnknownIdentifier,
    `There is no specifier <${name}>. ${HABITS.get(name) ?? (near ? `Nearest: <${near}>.` : 'Leave it out.')}`,
  );
}

/** For those on an expression. */
export function checkStraySpecifiers(env: Env, specifiers: Node[]): void {
  for (const node of specifiers) {
    if (SPECIFIERS.has(headName(node) ?? ''))
      report(env, node, Code.AttributeNotAllowed, 'A specifier belongs in a definition. Remove it.');
    else checkSpecifier(env, node);
  }
}
