// 3506: a name that nothing defines.
import { Catalogue } from '../../api/catalogue';
import { usingLine } from '../../api/signature';
import { nearestNames } from '../../api/suggestions';
import { Code } from '../../codes';
import type { Declared, Scope } from '../../model/declared';
import { containerNamed, lineageOf, lookUp, usedBy } from '../../model/lookup';
import { headName, type Name, type Node } from '../../syntax/tree';
import { enclosingType, type Env, report } from '../env';
import { printType, type Type, upperBound } from '../types/type';
import { isAccessible } from './access';

const HABITS: Record<string, string> = {
  null: 'Verse has no null: an empty option is false.',
  None: 'An empty option is false.',
  True: 'Write true.',
  False: 'Write false.',
  bool: 'Write logic.',
  this: 'Write Self.',
  self: 'Write Self.',
  continue: 'Verse has no continue: put the rest of the body in an if.',
  while: 'Write loop:, with if (…): break inside.',
  print: 'Write Print.',
  Using: 'Write using.',
};

function scopesFrom(from: Scope): Scope[] {
  return from.parent ? [from, ...scopesFrom(from.parent)] : [];
}

/** Something that we could not read may define it: a file with a syntax error, a module, a base. */
export function mayBeHidden(env: Env, name: string): boolean {
  const self = enclosingType(env.scope);
  const unreadable = ({ source }: { source: Scope['source'] }): boolean =>
    !!source?.tree.problems.length && source.text.includes(name);
  return (
    env.checker.lacks.api ||
    (self && !env.checker.declarations.isComplete(self)) ||
    env.scope.symbols.units.some(unreadable) ||
    scopesFrom(env.scope).some((scope) =>
      scope.usings.some((node) => !containerNamed(node, scope) && mayBringIn(env, node, name)),
    )
  );
}

/** For a `using` that names no module that we know. A folder with no Verse file brings in only assets. */
function mayBringIn({ checker: { assetNames, lacks }, scope }: Env, using: Node, name: string): boolean {
  // Only a path in another domain can name a module that we lack. Any other, once corrected, brings in known names.
  const isWithinKnown =
    using.kind === 'path'
      ? using.text.startsWith(`${scope.symbols.packageOf(scope)}/`) || !/[.@]/.test(using.text)
      : using.kind === 'string' || using.kind === 'int';
  if (isWithinKnown && !lacks.assets) return Catalogue.of(scope.symbols).named(name).length > 0;
  return !assetNames?.has(lastNameOf(using)) || assetNames.has(name);
}

export function lastNameOf(path: Node): string {
  if (path.kind === 'path') return path.text.split('/').at(-1)!;
  return path.kind === 'member' ? path.name.name : (headName(path) ?? '');
}

function importHint(env: Env, candidates: Declared[]): string | undefined {
  const lines = [...new Set(candidates.map((each) => usingLine(each.owner!, env.scope.symbols.packageOf(env.scope))))];
  return lines.length ? `Add ${lines.slice(0, 3).join(' or ')}.` : undefined;
}

/** `others` are names with no definition to restrict them, such as locals. */
function nearestHint(env: Env, name: string, members: Declared[], others: Iterable<string> = []): string {
  const usable = members.filter((each) => each.kind !== 'broken' && isAccessible(each, env.scope));
  const near = nearestNames(name, [...others, ...usable.map((each) => each.name)]);
  return near.length ? `Nearest: ${near.join(', ')}.` : '';
}

const UNBUILT = 'An asset or a field saved since the last build is unknown until build_verse.';

/** By convention, only the class of an asset has a capital, as in `Shop{}` or `UI.Shop{}`. */
function unbuiltHint({ scope: { source } }: Env, { name, end }: Name, owner?: Declared): string {
  const isMade = /^[A-Z]/.test(name) && /^(\.\w+)*\s*\{/.test(source?.text.slice(end, end + 200) ?? '');
  return isMade || owner?.origin === 'assets' ? `${UNBUILT} ` : '';
}

/** With no assets digest, a name may be an asset's, unless it is called or is one of Epic's. */
export function reportUnknownName(env: Env, node: Name, called: boolean): void {
  const { name } = node;
  if (mayBeHidden(env, name)) return;
  const elsewhere = Catalogue.of(env.scope.symbols)
    .named(name)
    .filter((each) => each.name === name && !each.definition?.receiver);
  const habit = Object.hasOwn(HABITS, name) ? HABITS[name] : undefined;
  const inApi = elsewhere.some(({ origin, kind }) => origin === 'built-in' && kind !== 'module');
  if (!called && !habit && !inApi && env.checker.takesForAsset(env, name)) return;
  report(env, node, Code.UnknownIdentifier, () => {
    const containers = [
      ...scopesFrom(env.scope).flatMap((scope) => [...lineageOf(scope.container), ...usedBy(scope)]),
      env.scope.symbols.prelude,
    ];
    const visible = containers.flatMap((each) => each?.all ?? []).filter((each) => !each.definition?.receiver);
    return `Unknown name ${name}. ${
      habit ?? importHint(env, elsewhere) ?? unbuiltHint(env, node) + nearestHint(env, name, visible, env.locals.all)
    }`;
  });
}

/** A qualifier chooses among the names that are visible, and brings in none: `(Shop:)Price` needs a `using` of Shop. */
export function requireVisible(env: Env, node: Name, meant: Declared[]): void {
  const { scope } = env;
  if (scope.scriptModules || lookUp(node.name, scope).some((each) => meant.includes(each))) return;
  const owner = meant[0]!.owner!;
  if (!isAccessible(owner, scope) || mayBeHidden(env, node.name)) return;
  const fix = owner.isType ? `Write ${owner.name}.${node.name}.` : importHint(env, meant);
  report(env, node, Code.UnknownIdentifier, `A qualifier does not bring in ${node.name}. ${fix}`);
}

export function reportUnknownInModule(env: Env, node: Name, module: Declared, called: boolean): void {
  if (
    module.origin !== 'built-in' &&
    ((!called && env.checker.takesForAsset(env, node.name)) || mayBeHidden(env, node.name))
  )
    return;
  report(
    env,
    node,
    Code.UnknownIdentifier,
    () =>
      `${module.name} has no ${node.name}. ${unbuiltHint(env, node, module)}${nearestHint(
        env,
        node.name,
        module.all.filter((each) => !each.definition?.receiver),
      )}`,
  );
}

/** `extensions` are the methods of that name that would apply, were their module in use. */
export function reportUnknownMember(
  env: Env,
  node: Name,
  owner: Type,
  extensions: Declared[],
  code = Code.UnknownIdentifier,
): void {
  const type = upperBound(owner);
  if (type.kind === 'nominal' && !env.checker.declarations.isComplete(type.declared)) return;
  if (!extensions.length && mayBeHidden(env, node.name) && !onlyAssetsAreMissing(env, node.name)) return;
  report(env, node, code, () => {
    const lineage = type.kind === 'nominal' ? lineageOf(type.declared) : [];
    const catalogue = Catalogue.of(env.scope.symbols);
    const members = [
      ...lineage.flatMap(({ all }) => all),
      ...[...lineage, type.kind].flatMap((each) => catalogue.extensionsOf(each)),
    ];
    const names = type.kind === 'array' || type.kind === 'map' ? ['Length'] : [];
    const hint =
      type.kind === 'option'
        ? 'Unwrap it first: if (X := MaybeX?).'
        : type.kind === 'function'
          ? 'Call it first.'
          : (importHint(env, extensions) ??
            unbuiltHint(env, node, lineage[0]) + nearestHint(env, node.name, members, names));
    return `${printType(owner)} has no member ${node.name}. ${hint}`;
  });
}

/** Modules of assets hold no extension methods, so not knowing them hides no member. */
function onlyAssetsAreMissing(env: Env, name: string): boolean {
  const { checker, scope } = env;
  const unresolved = scopesFrom(scope).flatMap((each) => each.usings.filter((node) => !containerNamed(node, each)));
  const broken = scope.symbols.units.some(({ source }) => source.tree.problems.length && source.text.includes(name));
  return checker.lacks.assets && !checker.lacks.api && !broken && unresolved.every(({ kind }) => kind !== 'path');
}
