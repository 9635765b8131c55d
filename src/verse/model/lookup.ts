// Finding what a name means. It knows no types: the checker builds on it.
import { remember } from '../../base/maps';
import { flatten, has, headName, type Node, unwrap } from '../syntax/tree';
import type { Declared, Scope } from './declared';

const MAX_ALIASES = 16;
/** Of one name in one container. Each is compared with the others, so more are not looked at. */
const MAX_OVERLOADS = 64;
/** Where a lineage is cut off, so that a long chain of classes costs no more than its length. */
export const MAX_LINEAGE = 64;

const NONE: readonly Declared[] = [];

const usedModules = new WeakMap<Scope, Declared[]>();
const directBases = new WeakMap<Declared, (Declared | undefined)[]>();
const meantOverloads = new WeakMap<Declared, Declared[]>();
const lineages = new WeakMap<Declared, Declared[]>();

/** The modules that a scope's own `using` lines name. */
export function usedBy(scope: Scope): Declared[] {
  let modules = usedModules.get(scope);
  if (!modules) {
    // Stored first: a later line may name a module that an earlier one brought in.
    usedModules.set(scope, (modules = []));
    for (const node of scope.usings) {
      const module = containerNamed(node, scope);
      if (module?.kind === 'module') modules.push(module);
    }
  }
  return modules;
}

function ownMembers(container: Declared | undefined, name: string): readonly Declared[] {
  const members = container?.members.get(name) ?? NONE;
  return members.length > MAX_OVERLOADS ? members.slice(0, MAX_OVERLOADS) : members;
}

/** All that a name can mean here. Verse has no shadowing, so more than one is an overload or an error. */
export function lookUp(name: string, from: Scope, { inherited = true } = {}): Declared[] {
  if (from.scriptModules) return lookUpInScript(name, from);
  const found: Declared[] = [];
  const take = (container: Declared | undefined): void => {
    for (const member of ownMembers(container, name)) if (!found.includes(member)) found.push(member);
  };
  for (let scope: Scope | undefined = from; scope?.parent; scope = scope.parent) {
    if (inherited && scope.container.isType) found.push(...membersNamed(scope.container, name));
    else take(scope.container);
    if (scope.usings.length) for (const module of usedBy(scope)) take(module);
  }
  take(from.symbols.prelude);
  return found;
}

/** Here the nearest module that has the name wins. Farther functions stay as overloads, if their parameters differ. */
function lookUpInScript(name: string, script: Scope): Declared[] {
  const found: Declared[] = [];
  for (const module of new Set([...usedBy(script), ...script.scriptModules!, script.symbols.prelude])) {
    const members = ownMembers(module, name);
    if (!members.length) continue;
    const taken = found.map(parameterTypesOf);
    if (!taken.length) found.push(...members);
    else if (found.every(({ kind }) => kind === 'function'))
      found.push(...members.filter((each) => each.kind === 'function' && !taken.includes(parameterTypesOf(each))));
  }
  return found;
}

/** As they are written, and with the names of those that are passed by name. */
function parameterTypesOf({ definition, source }: Declared): string {
  return [...(definition?.receiver ?? []), ...(definition?.parameters ?? [])]
    .map((parameter) => {
      if (parameter.kind !== 'definition' || !parameter.type) return source!.slice(parameter);
      return (parameter.named ? `?${parameter.name?.name}:` : '') + source!.slice(parameter.type);
    })
    .join();
}

/** A type's members of one name, without those that a nearer one overrides. */
export function membersNamed(type: Declared, name: string): Declared[] {
  const found: Declared[] = [];
  for (const ancestor of lineageOf(type)) {
    for (const member of ownMembers(ancestor, name)) {
      if (!found.some((nearer) => nearer.owner !== ancestor && hides(nearer, member))) found.push(member);
    }
  }
  return found;
}

/** What `(type:)Name` means. A field that the type brings in stands apart from an inherited one of the same name. */
export function membersQualifiedBy(type: Declared, name: string): Declared[] {
  const found = membersNamed(type, name);
  return found[0]?.owner === type && found[0].kind === 'data' ? [found[0]] : found;
}

/** The nearest override of a member in a type, or else the member itself. */
export function asOverriddenIn(type: Declared, member: Declared): Declared {
  const isMeant = (each: Declared): boolean => {
    const { qualifier } = each.definition!.name!;
    return qualifier ? containerNamed(qualifier, each.scope!) === member.owner : inheritedAs(each).includes(member);
  };
  const found = membersNamed(type, member.name).filter((each) => overrides(each, member) && isMeant(each));
  return found.length === 1 ? found[0]! : member;
}

/** Where the shape does not tell which overload is overridden, all stay, so that a call can still reach the others. */
function hides(nearer: Declared, farther: Declared): boolean {
  return overrides(nearer, farther) && new Set(overloadsMeantBy(nearer)?.map(parameterTypesOf)).size < 2;
}

function keyOf({ name, definition }: Declared): string {
  return definition?.receiver ? `.${name}` : name;
}

/** What a member's ancestors define under its name, the nearest first. */
export function inheritedAs(member: Declared): Declared[] {
  const [{ owner }, key] = [member, keyOf(member)];
  return lineageOf(owner!).flatMap((ancestor) => (ancestor === owner ? NONE : ownMembers(ancestor, key)));
}

export function isOverride({ definition }: Declared): boolean {
  return has(definition?.specifiers ?? [], 'override');
}

/** By shape alone, since no types are known here. */
export function overrides(nearer: Declared, farther: Declared): boolean {
  if (!isOverride(nearer)) return false;
  const meant = overloadsMeantBy(nearer);
  const firsts = meant && isOverride(farther) ? (overloadsMeantBy(farther) ?? inheritedAs(farther)) : [farther];
  return !meant || firsts.some((each) => meant.includes(each));
}

/** Of an override's inherited overloads, those with the same parameters, or else as many. Undefined if there is no choice. */
function overloadsMeantBy(override: Declared): Declared[] | undefined {
  if (override.kind !== 'function') return undefined;
  const meant = remember(meantOverloads, override, () => {
    const all = inheritedAs(override).filter((each) => !isOverride(each));
    if (all.length < 2) return [];
    const [wanted, count] = [parameterTypesOf(override), override.definition!.parameters!.length];
    const same = all.filter((each) => parameterTypesOf(each) === wanted);
    const alike = same.length ? same : all.filter(({ definition }) => definition?.parameters?.length === count);
    return alike.length ? alike : all;
  });
  return meant.length ? meant : undefined;
}

/** The module or type that an expression names, through aliases, and whatever its type arguments. */
export function containerNamed(node: Node | undefined, scope: Scope, hops = 0, arity?: number): Declared | undefined {
  const target = node && unwrap(node);
  if (!target || hops > MAX_ALIASES) return undefined;
  let candidates: Declared[] | undefined;
  if (target.kind === 'path') return scope.symbols.at(target.text);
  if (target.kind === 'call')
    return containerNamed(
      headName(target) === 'import' ? target.args[0] : target.callee,
      scope,
      hops + 1,
      target.args.length,
    );
  if (target.kind === 'member')
    candidates = containerNamed(target.object, scope, hops + 1)?.members.get(target.name.name);
  else if (target.kind !== 'name') return undefined;
  else if (target.qualifier) candidates = containerNamed(target.qualifier, scope, hops + 1)?.members.get(target.name);
  else {
    candidates = lookUp(target.name, scope, { inherited: false });
    // The first part of any Verse path is visible everywhere.
    if (!candidates.length) candidates = scope.symbols.root.members.get(target.name);
  }
  // A parametric type may be overloaded.
  const fitting = candidates?.filter(({ definition }) => arity && definition?.parameters?.length === arity);
  if (fitting?.length) candidates = fitting;
  const alias = candidates?.find(({ kind }) => kind === 'alias');
  return (
    candidates?.find((each) => each.isType || each.kind === 'module') ??
    (alias && containerNamed(alias.definition!.value, alias.scope!, hops + 1))
  );
}

export function baseNodesOf(type: Declared): Node[] {
  return flatten(type.macro?.args ?? []);
}

/** One for each of `baseNodesOf`; undefined where that names nothing we know. */
export function basesOf(type: Declared): (Declared | undefined)[] {
  let bases = directBases.get(type);
  if (!bases) {
    bases = baseNodesOf(type).map((node) => containerNamed(node, type.scope!));
    directBases.set(type, bases);
  }
  return bases;
}

/** A type and all its ancestors, each before its own bases. It ends on cycles too. */
export function lineageOf(type: Declared): Declared[] {
  let lineage = lineages.get(type);
  if (!lineage) {
    const [seen, order] = [new Set([type]), [] as Declared[]];
    for (const path = [type]; path.length;) {
      const next = basesOf(path.at(-1)!).findLast((base) => base?.isType && !seen.has(base));
      if (next && seen.size < MAX_LINEAGE) seen.add(path[path.push(next) - 1]!);
      else order.push(path.pop()!);
    }
    lineages.set(type, (lineage = order.toReversed()));
  }
  return lineage;
}

export function descendsFrom(type: Declared, name: string): boolean {
  return lineageOf(type).some((ancestor) => ancestor.name === name && ancestor.origin === 'built-in');
}
