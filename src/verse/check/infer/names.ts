import { Code } from '../../codes';
import type { Declared } from '../../model/declared';
import {
  asOverriddenIn,
  basesOf,
  containerNamed,
  lineageOf,
  lookUp,
  membersNamed,
  membersQualifiedBy,
} from '../../model/lookup';
import { has, headName, type Name, type Node } from '../../syntax/tree';
import { isAccessible, requireAccess, requireEpic } from '../diagnostics/access';
import { describe, reportAmbiguous } from '../diagnostics/clashes';
import { checkOrder } from '../diagnostics/order';
import { checkSuper } from '../diagnostics/super';
import { reportUnknownInModule, reportUnknownMember, reportUnknownName, requireVisible } from '../diagnostics/unknown';
import { enclosingType, type Env, fits, type Local, report } from '../env';
import { FINAL_SUPER_FUNCTIONS } from '../types/final-super';
import { exactly } from '../types/numbers';
import { erased } from '../types/substitute';
import * as T from '../types/type';
import { ASSET_MEANING, type Meaning, UNKNOWN_MEANING } from '../meaning';
import { checkFirstDefiner, resolveQualifier } from '../diagnostics/qualifiers';
import { isPredefined } from '../diagnostics/reserved';

const BUILT_IN = new Map<string, T.Type>([
  ...[T.ANY, T.VOID, T.COMPARABLE, T.LOGIC, T.INT, T.RATIONAL, T.FLOAT, T.CHAR, T.CHAR32].map(
    (type) => [type.kind, T.theType(type)] as const,
  ),
  ['string', T.theType(T.STRING)],
  ['type', T.theType(T.subtypeOf(T.ANY))],
  ['true', T.LOGIC],
  ['false', T.EMPTY],
  ...FINAL_SUPER_FUNCTIONS,
  // The compiler's own, which no digest defines and whose members we do not know.
  ...['persistable', 'attribute', 'accessor'].map((name) => [name, T.theType(T.UNKNOWN)] as const),
]);

const MACROS = new Set(
  'array block branch case class defer enum for interface loop map module option race rush spawn struct sync'.split(
    ' ',
  ),
);

export function meaningOf(declared: Declared, env: Env): Meaning {
  const { declarations } = env.checker;
  const self = declared.owner!.isType ? enclosingType(env.scope) : undefined;
  return {
    declared,
    type: self ? declarations.memberType(declared, declarations.selfOf(self)) : declarations.typeOf(declared),
  };
}

/** A member of an object, with the type that the object's class may have narrowed it to. */
export function meaningThrough(object: T.Nominal, declared: Declared, env: Env): Meaning {
  return { declared, type: env.checker.declarations.memberType(asOverriddenIn(object.declared, declared), object) };
}

/** Narrows candidates to those that may be used here. If none may, that is the error, and the first stands in. */
export function accessible(candidates: Declared[], node: Name, env: Env): Declared[] {
  const allowed = candidates.filter((each) => isAccessible(each, env.scope));
  if (allowed.length) return allowed;
  requireAccess(env, node, candidates[0]!);
  return candidates;
}

export function isCallable({ kind, definition }: Declared): boolean {
  return kind === 'function' || definition?.parameters !== undefined;
}

export function resolveName(node: Name, env: Env, called = false): Meaning[] {
  const meanings = meaningsOfName(node, env, called);
  env.checker.notes?.meanings.set(node, meanings);
  return meanings;
}

function meaningsOfName(node: Name, env: Env, called: boolean): Meaning[] {
  const { name } = node;
  if (node.qualifier && headName(node.qualifier) !== 'local') return resolveQualified(node, env, called);
  const locals = env.locals.find(name);
  if (node.qualifier && !locals.length) {
    report(env, node, Code.UnknownIdentifier, `This function defines no ${name} above. Leave out (local:).`);
    return UNKNOWN_MEANING;
  }
  const functions = locals.filter(({ definition }) => definition?.parameters);
  if (locals[0] && !functions.includes(locals[0])) return resolveLocal(node, locals[0], env);
  const builtIn = BUILT_IN.get(name);
  if (builtIn && (name === 'attribute' || name === 'accessor')) requireEpic(env, node);
  if (builtIn) return [{ type: builtIn }];
  if (name === 'Self') return resolveSelf(node, env);
  const nested = functions.map((local) => ({ type: local.type, local }));
  const found = lookUp(name, env.scope);
  const opened = openedMembers(name, env);
  if (opened.length) return amongOpened(node, opened, found, env);
  const extensions = called ? bareExtensions(name, env) : [];
  if (!found.length) {
    if (nested.length || extensions.length) return [...nested, ...extensions];
    const [hidden] = called ? bareExtensions(name, env, () => true) : [];
    if (hidden) {
      requireAccess(env, node, hidden.declared!);
      return [hidden];
    }
    if (name === 'super') return resolveSuper(node, env);
    if (name === 'local' || MACROS.has(name)) {
      report(
        env,
        node,
        name === 'local' ? Code.LocalMustBeUsedAsQualifier : Code.Unimplemented,
        `${name} is no value. Write ${name === 'local' ? '(local:)Name' : `${name}{…}`}.`,
      );
      return UNKNOWN_MEANING;
    }
    const [domain] = env.scope.symbols.root.members.get(name) ?? [];
    if (domain) return [meaningOf(domain, env)];
    if (
      env.locals.allOpened.every((type) =>
        type.kind === 'nominal' ? env.checker.declarations.isComplete(type.declared) : !T.isSilent(type),
      )
    ) {
      reportUnknownName(env, node, called);
      if (!called) return ASSET_MEANING;
    }
    return UNKNOWN_MEANING;
  }
  const candidates = accessible(found, node, env);
  if (candidates.some(({ kind }) => kind === 'broken')) return UNKNOWN_MEANING;
  if (candidates.length > 1 && !candidates.every(isCallable)) {
    return ambiguous(node, candidates, env);
  }
  checkReady(env, node, candidates);
  if (name === 'Inf' && candidates[0]!.origin === 'built-in')
    return [{ declared: candidates[0], type: exactly('float', Infinity) }];
  return [
    ...nested,
    ...candidates.map((declared) => meaningOf(declared, env)),
    ...(candidates.every(isCallable) ? extensions : []),
  ];
}

/** Whether what a name means has its value yet. */
function checkReady(env: Env, node: Name, candidates: Declared[]): void {
  const isOfSelf = (each: Declared): boolean => each.owner!.isType && each.kind !== 'enumerator' && !isFinalField(each);
  if (env.place === 'field' && candidates.every(isOfSelf)) reportUnfinishedSelf(env, node);
  if (candidates.length === 1) checkOrder(env, node, candidates[0]!);
}

export function ambiguous(node: Name, candidates: Declared[], env: Env): Meaning[] {
  env.checker.keepOpen(env);
  for (const { definition } of candidates) if (definition) env.checker.noteUse(env, node, definition.name!);
  if (!clashesAtItsDefinition(candidates, env) && candidates.every((each) => isAccessible(each, env.scope)))
    reportAmbiguous(env, node, candidates);
  return UNKNOWN_MEANING;
}

function resolveLocal(node: Name, local: Local, env: Env): Meaning[] {
  env.checker.noteUse(env, node, local.at);
  // `(local:)X` may share its name, and then every use must say which it means.
  if (!node.qualifier && (local.at.qualifier || env.locals.allOpened.length)) {
    const outer = local.at.qualifier
      ? lookUp(node.name, env.scope).filter((each) => isAccessible(each, env.scope))
      : [];
    const other = outer[0] ?? openedMembers(node.name, env)[0]?.declared;
    if (other) {
      report(
        env,
        node,
        Code.AmbiguousIdentifier,
        `${node.name} can be the local or ${describe(other)}. Write (local:)${node.name}, or rename one.`,
      );
      return UNKNOWN_MEANING;
    }
  }
  return [{ type: local.type, local }];
}

/** The members that local `using`s bring in. */
function openedMembers(name: string, env: Env): Meaning[] {
  return env.locals.allOpened.flatMap((type) =>
    type.kind === 'nominal'
      ? membersNamed(type.declared, name).map((declared) => ({
          declared,
          type: env.checker.declarations.memberType(declared, type),
        }))
      : [],
  );
}

function amongOpened(node: Name, opened: Meaning[], found: Declared[], env: Env): Meaning[] {
  const all = accessible([...new Set([...opened.map(({ declared }) => declared!), ...found])], node, env);
  if (all.length > 1 && !all.every(isCallable)) return ambiguous(node, all, env);
  return all.map((declared) => opened.find((each) => each.declared === declared) ?? meaningOf(declared, env));
}

/** No archetype can set one, so its value is known while the object is being made. */
function isFinalField({ kind, definition }: Declared): boolean {
  return kind === 'data' && has(definition!.specifiers, 'final');
}

function reportUnfinishedSelf(env: Env, node: Name): void {
  report(
    env,
    node,
    Code.Unimplemented,
    `A field's default cannot use ${node.name}: the object is not made yet. Use a module's constant, or set a var later.`,
  );
}

export function appliesTo(method: Declared, owner: T.Type, env: Env): boolean {
  const type = method.definition?.receiver && meaningOf(method, env).type;
  return type?.kind === 'function' && fits(env, owner, erased(type).receiver!);
}

/** With no dot, an extension method is called on `Self`, or on the value of a local `using`, as their own methods are. */
function bareExtensions(name: string, env: Env, isUsable = isAccessible): Meaning[] {
  const [self, opened] = [enclosingType(env.scope), env.locals.allOpened];
  const methods = self || opened.length ? lookUp(`.${name}`, env.scope) : [];
  if (!methods.length) return [];
  const receivers = [...(self ? [env.checker.declarations.selfOf(self)] : []), ...opened];
  return methods.flatMap((declared) => {
    const receiver = receivers.find((each) => each.kind === 'nominal' && appliesTo(declared, each, env));
    return receiver && isUsable(declared, env.scope) ? { ...meaningOf(declared, env), receiver } : [];
  });
}

/** Then the mistake has been reported there, once. */
function clashesAtItsDefinition(candidates: Declared[], env: Env): boolean {
  return candidates.some(
    (own) =>
      own.origin === 'source' &&
      own.definition &&
      !own.definition.name!.qualifier &&
      lookUp(own.name, own.scope!).some(
        (other) => other !== own && candidates.includes(other) && isAccessible(other, env.scope),
      ),
  );
}

function resolveSelf(node: Name, env: Env): Meaning[] {
  const self = enclosingType(env.scope);
  if (env.place === 'field') reportUnfinishedSelf(env, node);
  if (self) return [{ type: env.checker.declarations.selfOf(self) }];
  report(
    env,
    node,
    Code.UnexpectedIdentifier,
    'Self exists only inside a class or an interface. Pass the object as a parameter.',
  );
  return UNKNOWN_MEANING;
}

/** Alone, `super` names the base class. */
function resolveSuper(node: Name, env: Env): Meaning[] {
  const self = enclosingType(env.scope);
  const base = self && basesOf(self).find((each) => each?.kind === 'class');
  if (self?.kind !== 'class')
    report(env, node, Code.UnexpectedIdentifier, 'super exists only in a class. Name the class.');
  else if (!base && env.checker.declarations.isComplete(self))
    report(env, node, Code.NoSuperclass, `${self.name} has no base class. Remove super.`);
  const { declarations } = env.checker;
  const type = base && declarations.asAncestor(declarations.selfOf(self), base);
  return type ? [{ declared: base, type: T.theType(type) }] : UNKNOWN_MEANING;
}

/** What a qualifier does not settle for us is unknown. */
function resolveQualified(node: Name, env: Env, called: boolean): Meaning[] {
  const self = enclosingType(env.scope);
  const isSuper = headName(node.qualifier) === 'super';
  const container = isSuper ? undefined : resolveQualifier(env, node);
  const { prelude } = env.scope.symbols;
  const builtIn = container && container === prelude && BUILT_IN.get(node.name);
  if (builtIn) return [{ type: builtIn }];
  let found = container?.isType ? membersQualifiedBy(container, node.name) : (container?.members.get(node.name) ?? []);
  if (isSuper && self) {
    const bases = (self.macro?.args ?? []).map((base) => containerNamed(base, self.scope!));
    found = [...new Set(bases.flatMap((base) => (base ? membersNamed(base, node.name) : [])))];
  }
  if (!found.length && isSuper && self && env.checker.declarations.isComplete(self) && basesOf(self).length)
    report(env, node, Code.UnknownIdentifier, `No base of ${self.name} has ${node.name}. Leave out (super:).`);
  else if (isSuper) checkSuper(env, node, found, called);
  if (!container && !isSuper && holdsOnlyLocals(node.qualifier!, env) && !env.locals.find(node.name).length)
    report(
      env,
      node,
      Code.UnknownIdentifier,
      `${headName(node.qualifier)} has no ${node.name}. Leave the qualifier out.`,
    );
  if (!found.length && !isSuper) {
    const hasReceiver = !!self || env.locals.allOpened.length > 0;
    if (
      container?.isType &&
      env.checker.declarations.isComplete(container) &&
      !membersNamed(container, `.${node.name}`).length
    )
      reportUnknownMember(env, node, env.checker.declarations.selfOf(container), []);
    // No digest lists the language's own words and operators.
    const unlisted = container === prelude && (env.checker.lacks.api || isPredefined(node.name));
    if (container?.kind === 'module' && !unlisted && !(hasReceiver && container.members.has(`.${node.name}`)))
      reportUnknownInModule(env, node, container, false);
  }
  if (found.length && container?.isType && container.kind !== 'enum' && !hasObjectOf(container, env))
    report(env, node, Code.UnknownIdentifier, `${node.name} needs a ${container.name}. Write Object.${node.name}.`);
  else if (container?.isType) checkFirstDefiner(env, node, container, found);
  if (found.length && (container?.kind === 'module' || container?.kind === 'enum')) requireVisible(env, node, found);
  const usable = found.length ? accessible(found, node, env) : found;
  if (!usable.length || (usable.length > 1 && !usable.every(isCallable))) return UNKNOWN_MEANING;
  checkReady(env, node, usable);
  const opened = openedMembers(node.name, env);
  const meant = (declared: Declared): Meaning =>
    self && container?.isType
      ? meaningThrough(env.checker.declarations.selfOf(self), declared, env)
      : meaningOf(declared, env);
  return usable.map((declared) => opened.find((each) => each.declared === declared) ?? meant(declared));
}

/** A function, or a type such as `int`. */
function holdsOnlyLocals(qualifier: Node, env: Env): boolean {
  if (qualifier.kind !== 'name') return false;
  const found = lookUp(qualifier.name, env.scope);
  return found.length ? found.every(({ kind }) => kind === 'function') : BUILT_IN.has(qualifier.name);
}

/** Whether `Self`, or the value of a local `using`, may be of a type. */
function hasObjectOf(type: Declared, env: Env): boolean {
  const self = enclosingType(env.scope);
  const mayBe = (other: Declared): boolean =>
    lineageOf(other).includes(type) || !env.checker.declarations.isComplete(other);
  return (
    (!!self && mayBe(self)) || env.locals.allOpened.some((each) => each.kind !== 'nominal' || mayBe(each.declared))
  );
}
