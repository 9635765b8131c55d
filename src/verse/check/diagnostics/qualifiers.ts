// A qualifier, as in `(door:)Open`, that names nothing, or that is not a definition's own.
import { Code } from '../../codes';
import type { Declared } from '../../model/declared';
import { containerNamed, inheritedAs, isOverride, lineageOf, lookUp, membersNamed } from '../../model/lookup';
import { isReserved } from '../../syntax/reserved-words';
import { type Definition, has, headName, type Name, type Node, unwrap } from '../../syntax/tree';
import { type Env, report } from '../env';
import { lastNameOf, reportUnknownInModule, reportUnknownName } from './unknown';
import { checkPath, requireOpenPath } from './usings';

/** The module or type that a name's qualifier means. What is wrong with the qualifier is reported. */
export function resolveQualifier(env: Env, { qualifier }: Name): Declared | undefined {
  if (!qualifier) return undefined;
  const [node, named] = [unwrap(qualifier), containerNamed(qualifier, env.scope)];
  if (named) requireOpenPath(env, node);
  else if (isValue(env, node))
    report(env, node, Code.InvalidQualifier, 'A qualifier names a module or a type. Write its name or its path.');
  else requireDefined(env, node);
  if (node.kind === 'call') for (const arg of node.args) if (arg.kind === 'name') requireDefined(env, arg);
  return named;
}

/** A member is qualified with the type that first defines it, and not with one that inherits or overrides it. */
export function checkFirstDefiner(env: Env, node: Name, named: Declared, found: Declared[]): void {
  if (named.origin !== 'source' || found.some((each) => each.owner === named && !isOverride(each))) return;
  const first = found.flatMap((each) => [each, ...inheritedAs(each)]).find((each) => !isOverride(each));
  if (!first) return;
  const message = `${node.name} is first defined in ${first.owner!.name}. Write (${first.owner!.name}:)${node.name}.`;
  report(env, node, Code.UnknownIdentifier, message);
}

function isValue({ scope, locals }: Env, node: Node): boolean {
  if (node.kind !== 'name') return ['int', 'float', 'string', 'char', 'tuple', 'binary'].includes(node.kind);
  const [local] = locals.find(node.name);
  if (local) return local.type.kind !== 'type' && local.type.kind !== 'unknown';
  const found = lookUp(node.name, scope);
  return found.length > 0 && found.every(({ kind }) => kind === 'data');
}

/** For `A`, `A.B` or a path, where a module or a type belongs. It may also name a function, which we do not follow. */
export function requireDefined(env: Env, node: Node): void {
  const { scope, locals } = env;
  if (node.kind === 'path') {
    if (!scope.symbols.at(node.text.replace(/\/[^/]*$/, ''))?.members.has(lastNameOf(node))) checkPath(env, node);
  } else if (node.kind === 'member') {
    const outer = containerNamed(node.object, scope);
    if (headName(node.object) === 'super' || node.name.name === 'super')
      report(env, node, Code.InvalidQualifierCombination, 'super reaches only the direct base. Write (super:).');
    else if (!outer) requireDefined(env, node.object);
    else if (!lineageOf(outer).some(({ members }) => members.has(node.name.name)))
      reportUnknownInModule(env, node.name, outer, outer.isType);
  } else if (node.kind === 'call') requireDefined(env, node.callee);
  else if (node.kind === 'name' && node.qualifier) {
    const outer = resolveQualifier(env, node);
    if (outer?.kind === 'module' && outer !== scope.symbols.prelude && !outer.members.has(node.name))
      reportUnknownInModule(env, node, outer, false);
  } else if (node.kind === 'name') {
    const { name } = node;
    const isOwn = isReserved(name) || ['local', 'char', 'comparable', 'rational'].includes(name);
    if (!isOwn && !locals.find(name).length && !lookUp(name, scope).length && !scope.symbols.at(`/${name}`))
      reportUnknownName(env, node, false);
  }
}

/** `declared` is absent for what a function defines. */
export function checkQualifier(env: Env, { name, specifiers }: Definition, declared?: Declared): void {
  if (!name?.qualifier) return;
  const qualifier = unwrap(name.qualifier);
  const [owner, named] = [declared?.owner, containerNamed(qualifier, env.scope)];
  if (!named) requireDefined(env, qualifier);
  const wrong = (): boolean => {
    if (headName(qualifier) === 'local') return !!owner;
    if (!owner) return !!named || qualifier.kind === 'member';
    if (!named) return headName(qualifier) === 'super' || qualifier.kind === 'definition';
    return named !== owner && !(has(specifiers, 'override') && lineageOf(owner).includes(named));
  };
  if (named) requireOpenPath(env, qualifier);
  if (named?.isType && has(specifiers, 'override') && declared?.kind === 'function' && !wrong())
    return checkOverridden(env, name, declared, named);
  if (!wrong()) return;
  const message = `${name.name} is defined in ${owner?.name ?? 'a function'}. Write (${owner?.name ?? 'local'}:)${name.name}, or leave the qualifier out.`;
  report(env, name, Code.InvalidQualifier, message);
}

/** An override is qualified with the type that first defines the method. */
function checkOverridden(env: Env, name: Name, method: Declared, named: Declared): void {
  const own = named.members.get(name.name) ?? [];
  const isNew = ({ definition }: Declared): boolean => !has(definition?.specifiers ?? [], 'override');
  if (own.some(isNew) || named.origin !== 'source') return;
  const code =
    named === method.owner || !membersNamed(named, name.name).length ? Code.IncorrectOverride : Code.InvalidQualifier;
  report(env, name, code, `${named.name} is not where ${name.name} is first defined. Name that type, or none.`);
}
