// 3593: something that may not be used from here.
import { Code } from '../../codes';
import { type Access, accessOf, type Declared, type Scope } from '../../model/declared';
import { containerNamed, inheritedAs, lineageOf, lookUp, overrides, usedBy } from '../../model/lookup';
import { type Definition, flatten, has, headName, type Name, type Node, type Span, unwrap } from '../../syntax/tree';
import { type Env, report } from '../env';

const EPIC_ONLY = new Map([
  ['epic_internal', 'Write <internal> or <public>.'],
  ['persistent', 'Write <persistable>.'],
  ['module_scoped_var_weak_map_key', 'Use player or session as the key.'],
  ['intrinsic', 'Remove it.'],
  ['getter', 'Write a method instead.'],
  ['setter', 'Write a method instead.'],
]);
const EPIC_ATTRIBUTE = /^(?:deprecated|experimental|available|customattribhandler|attribscope_\w+)$/;
const EPIC_DOMAIN = /^\/(?:Verse\.org|Fortnite\.com|UnrealEngine\.com)(?:\/|$)/;

function isEpics(scope: Scope): boolean {
  const { container, symbols } = scope;
  return EPIC_DOMAIN.test(container.path) || symbols.internalPackages.has(symbols.packageOf(scope));
}

/** The first definition of a member, whose access its overrides share. */
export function original(member: Declared): Declared {
  if (!member.owner?.isType || !has(member.definition?.specifiers ?? [], 'override')) return member;
  return inheritedAs(member).findLast((each) => overrides(member, each)) ?? member;
}

/** The modules of `<scoped{A, B}>`, or of a named `<my_scope>`; undefined for one that we cannot resolve. */
export function scopedTo(specifiers: readonly Node[], scope: Scope): (Declared | undefined)[] | undefined {
  for (const specifier of specifiers) {
    const alias = levelNamed(specifier, scope);
    const node = alias ? unwrap(alias.definition!.value!) : specifier;
    if (node.kind === 'macro' && headName(node) === 'scoped') {
      return flatten(node.body.items).map((each) => containerNamed(each, alias?.scope ?? scope));
    }
  }
  return undefined;
}

/** What is scoped to a module shows that module its internal members too. */
export function friendsOf({ definition, scope, owner }: Declared): (Declared | undefined)[] {
  return owner ? [...(scopedTo(definition?.specifiers ?? [], scope!) ?? []), ...friendsOf(owner)] : [];
}

/** The alias that a specifier such as `<my_scope>` names. */
function levelNamed(specifier: Node, from: Scope): Declared | undefined {
  if (specifier.kind === 'member')
    return containerNamed(specifier.object, from)
      ?.members.get(specifier.name.name)
      ?.find(({ kind }) => kind === 'alias');
  if (specifier.kind !== 'name' || specifier.name === 'override' || accessOf([specifier])) return undefined;
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    for (const container of [scope.container, ...usedBy(scope)]) {
      const alias = container.members.get(specifier.name)?.find(({ kind }) => kind === 'alias');
      if (alias) return alias;
    }
  }
  return undefined;
}

/** Whether code in `from` may use what `declared` guards with these specifiers. */
export function permits(specifiers: readonly Node[], declared: Declared, from: Scope, fallback: Access): boolean {
  const [site, owner] = [from.container, declared.owner!];
  const access = accessOf(specifiers);
  if (access === 'public' || (from.scriptModules && declared.origin !== 'built-in')) return true;
  if (access === 'private') return site.isWithin(owner);
  if (access === 'protected') return site.isType && lineageOf(site).includes(declared.isType ? declared : owner);
  // A project's own <epic_internal> has had its finding.
  if (access === 'epic_internal') return !EPIC_DOMAIN.test(declared.path) || isEpics(from);
  const scopes = scopedTo(specifiers, declared.scope!);
  if (!access && !scopes && fallback === 'public') return true;
  return (
    site.isWithin(owner.module) || [...(scopes ?? []), ...friendsOf(owner)].some((each) => !each || site.isWithin(each))
  );
}

/** The access specifiers of a definition. */
export function checkLevel(env: Env, { specifiers, attributes, value, variable = [], effects }: Definition): boolean {
  const kept = attributes.find((each) => EPIC_ATTRIBUTE.test(headName(each) ?? ''));
  if (kept && !containerNamed(kept, env.scope) && !isEpics(env.scope))
    report(env, kept, Code.Inaccessible, `Only Epic can use ${headName(kept)}. Remove it.`);
  for (const specifier of [
    ...specifiers,
    ...variable,
    ...effects,
    ...(value?.kind === 'macro' ? value.specifiers : []),
  ]) {
    const name = headName(specifier) ?? '';
    if (EPIC_ONLY.has(name) && (name === 'intrinsic' || !isEpics(env.scope))) {
      report(env, specifier, Code.Inaccessible, `Only Epic can write <${name}>. ${EPIC_ONLY.get(name)}`);
      return false;
    }
    const alias = levelNamed(specifier, env.scope);
    if (alias) requireAccess(env, specifier, alias);
  }
  return true;
}

/** For a name that the compiler defines, and keeps for Epic. */
export function requireEpic(env: Env, node: Name): void {
  if (!isEpics(env.scope) && !lookUp(node.name, env.scope).length)
    report(env, node, Code.Inaccessible, `Only Epic can use ${node.name}. Remove it.`);
}

export function isAccessible(member: Declared, from: Scope): boolean {
  if (member.kind === 'enumerator' || member.kind === 'broken' || !member.owner) return true;
  // A domain, and the modules that only lead to a package, have no definition to restrict them.
  if (!member.definition && (member.origin === 'built-in' || from.symbols.isPackageRoot(member))) return true;
  const declared = original(member);
  // Only a folder's module is restricted among assets, and an override whose original we cannot see has no level.
  if (declared.origin === 'assets' && declared.kind !== 'module') return true;
  if (declared.definition?.specifiers.some((specifier) => headName(specifier) === 'override')) return true;
  if (declared !== member && isShutIn(declared, from)) return false;
  return permits(
    declared.definition?.specifiers ?? [],
    declared,
    from,
    declared.owner!.kind === 'struct' ? 'public' : 'internal',
  );
}

/** An override does not bring a member out of the type that first defines it. */
function isShutIn({ origin, owner }: Declared, from: Scope): boolean {
  return origin === 'source' && !isAccessible(owner!, from);
}

export function requireAccess(env: Env, at: Span, member: Declared): void {
  if (isAccessible(member, env.scope)) return;
  const first = original(member);
  const { name, kind, origin, owner, definition } =
    first !== member && isShutIn(first, env.scope) ? first.owner! : first;
  const access = accessOf(definition?.specifiers ?? []) ?? 'internal';
  const where = owner!.isType && access !== 'internal' ? owner!.name : `the module ${owner!.module.name}`;
  const fix =
    origin === 'built-in'
      ? 'Epic keeps it from projects.'
      : kind === 'module' && (origin === 'assets' || !definition)
        ? `Declare ${name}<public> := module {} in a file of the folder ${owner!.name}.`
        : `Write ${name}<public> where it is defined.`;
  report(env, at, Code.Inaccessible, `${name} is ${access} to ${where}. ${fix}`);
}
