import { Catalogue } from '../../api/catalogue';
import { Code } from '../../codes';
import { Declared } from '../../model/declared';
import { lookUp, membersNamed, membersQualifiedBy } from '../../model/lookup';
import { has, headName, type Member, type Name } from '../../syntax/tree';
import { isAccessible, original } from '../diagnostics/access';
import { requireType } from '../diagnostics/mismatch';
import { checkFirstDefiner, resolveQualifier } from '../diagnostics/qualifiers';
import { reportUnknownInModule, reportUnknownMember } from '../diagnostics/unknown';
import { type Env, infer, report } from '../env';
import { erased } from '../types/substitute';
import { INT, type Nominal, type Type, upperBound } from '../types/type';
import { ASSET_MEANING, type Meaning, UNKNOWN_MEANING } from '../meaning';
import { accessible, ambiguous, appliesTo, isCallable, meaningOf, meaningThrough } from './names';

/** `owner` is the type of the expression before the dot, if the caller has it. */
export function resolveMember(node: Member, env: Env, called = false, owner = infer(node.object, env)): Meaning[] {
  const meanings = meaningsOfMember(node, env, called, owner);
  env.checker.notes?.meanings.set(node.name, meanings);
  return meanings;
}

/** For a member whose type an override may narrow. That is too unsure to report errors by, but results need it. */
function likely(members: Declared[], through: Nominal, env: Env): Meaning[] {
  if (!env.checker.notes || !members.length) return UNKNOWN_MEANING;
  return members.map((declared) => meaningThrough(through, declared, env));
}

function meaningsOfMember(node: Member, env: Env, called: boolean, owner: Type): Meaning[] {
  const { declarations } = env.checker;
  const { name, qualifier } = node.name;
  const type = upperBound(owner);
  const qualifying = resolveQualifier(env, node.name);
  if (type.kind === 'unknown') return UNKNOWN_MEANING;
  const container =
    type.kind === 'module'
      ? type.declared
      : type.kind === 'type' && type.of.kind === 'nominal' && type.of.declared.kind === 'enum'
        ? type.of.declared
        : undefined;
  const reached = (all: Declared[], meant: (declared: Declared) => Meaning): Meaning[] => {
    const usable = accessible(all, node.name, env);
    const hidden = called && usable.length < all.length ? all.filter((each) => !usable.includes(each)) : [];
    return [...usable.map(meant), ...hidden.map((each) => ({ ...meant(each), hidden: true }))];
  };
  if (qualifier && !checkMemberQualifier(env, node.name, container ?? type, qualifying)) return UNKNOWN_MEANING;
  if (container) {
    if (qualifying?.kind === 'module' && container.kind === 'module' && !qualifying.members.has(name))
      reportUnknownInModule(env, node.name, qualifying, called);
    const found = container.members.get(name);
    if (found?.length === 1 || found?.every(isCallable)) {
      return reached(found, (declared) => ({ declared, type: declarations.typeOf(declared) }));
    }
    if (found?.every(({ kind }) => kind !== 'broken') && !qualifier)
      return ambiguous(node.name, accessible(found, node.name, env), env);
    if (!found && !(called && container.kind === 'enum' && lookUp(`.${name}`, env.scope).length)) {
      if (container.kind === 'module') reportUnknownInModule(env, node.name, container, called);
      else reportUnknownMember(env, node.name, (type as { of: Type }).of, []);
    }
    return found || called ? UNKNOWN_MEANING : ASSET_MEANING;
  }
  if (name === 'Length' && !called && (type.kind === 'array' || (type.kind === 'map' && !type.weak)))
    return [{ type: INT }];
  if (qualifier) return resolveQualifiedMember(node, type, qualifying, env);

  const own = type.kind === 'nominal' && type.declared.kind !== 'enum' ? membersNamed(type.declared, name) : [];
  if (own.some(({ kind }) => kind === 'broken')) return UNKNOWN_MEANING;
  const extensions = called || !own.length ? lookUp(`.${name}`, env.scope) : [];
  const applying = extensions.filter((method) => appliesTo(method, owner, env));
  const candidates = [...own, ...applying];
  if (candidates.length) {
    if (candidates.length > 1 && !candidates.every(isCallable)) {
      accessible(candidates, node.name, env);
      const distinct = [...new Set(own.filter((each) => isAccessible(each, env.scope)).map(original))];
      const overriding = distinct.some(({ definition }) => has(definition!.specifiers, 'override'));
      return distinct.length > 1 && !overriding
        ? ambiguous(node.name, distinct, env)
        : likely(own.slice(0, 1), type as Nominal, env);
    }
    return reached(candidates, (declared) => {
      if (applying.includes(declared)) return { ...meaningOf(declared, env), receiver: owner };
      return { declared, type: declarations.memberType(declared, type as Nominal) };
    });
  }
  if (type.kind === 'type' && type.of.kind === 'unknown') return UNKNOWN_MEANING;
  const unused = Catalogue.of(env.scope.symbols)
    .named(name)
    .filter((method) => method.name === name && appliesTo(method, owner, env));
  // Epic's compiler takes a method of that name for another type as a call with the wrong argument.
  if (extensions.length && called && !unused.length) reportWrongReceiver(node, extensions[0]!, owner, env);
  else
    reportUnknownMember(
      env,
      node.name,
      owner,
      unused,
      extensions.length && called ? Code.IncompatibleArgument : Code.UnknownIdentifier,
    );
  return UNKNOWN_MEANING;
}

/** False if a qualifier cannot apply to what stands before the dot. */
function checkMemberQualifier(env: Env, name: Name, before: Declared | Type, qualifying?: Declared): boolean {
  const word = headName(name.qualifier);
  const isForeign = (): boolean => {
    if (!qualifying) return word === 'super' || word === 'local';
    if (before instanceof Declared)
      return before !== qualifying && (before.isType || qualifying.isType || qualifying.members.has(name.name));
    return qualifying.isType && before.kind !== 'nominal' && !lookUp(`.${name.name}`, env.scope).length;
  };
  if (!isForeign()) return true;
  const message = `What is before the dot has no (${qualifying?.name ?? word}:)${name.name}. Leave the qualifier out.`;
  report(env, name, Code.UnknownIdentifier, message);
  return false;
}

/** `Value.(base:)Name`. */
function resolveQualifiedMember({ name }: Member, type: Type, container: Declared | undefined, env: Env): Meaning[] {
  if (container?.kind === 'module') {
    const methods = container.members.get(`.${name.name}`);
    const usable = methods && accessible(methods, name, env).filter((method) => appliesTo(method, type, env));
    if (usable?.length && env.checker.notes)
      return usable.map((declared) => ({ declared, type: env.checker.declarations.typeOf(declared), receiver: type }));
    if (
      !methods &&
      name.name !== 'Length' &&
      !(type.kind === 'nominal' && membersNamed(type.declared, name.name).some((each) => each.isWithin(container)))
    )
      reportUnknownInModule(env, name, container, true);
  }
  if (type.kind !== 'nominal' || !container?.isType) return UNKNOWN_MEANING;
  const { declarations } = env.checker;
  const found = declarations.asAncestor(type, container) ? membersQualifiedBy(container, name.name) : [];
  if (!found.length && !lookUp(`.${name.name}`, env.scope).some(({ owner }) => owner!.isType))
    reportUnknownMember(env, name, declarations.selfOf(container), []);
  else checkFirstDefiner(env, name, container, found);
  return likely(found.length ? accessible(found, name, env) : found, type, env);
}

function reportWrongReceiver(node: Member, method: Declared, owner: Type, env: Env): void {
  const { type } = meaningOf(method, env);
  if (type.kind === 'function') requireType(env, node.object, owner, erased(type).receiver!, method.name);
}
