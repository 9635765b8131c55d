// 3532: a definition whose name is taken. 3588: a use of a name that has two meanings.
import { Code } from '../../codes';
import type { Declared } from '../../model/declared';
import { containerNamed, lookUp, membersNamed } from '../../model/lookup';
import { type Definition, has, headName, type Name } from '../../syntax/tree';
import { type Env, report } from '../env';
import { isAccessible } from './access';
import { functionsOverlap, parametersOverlap } from './domains';

export function describe(declared: Declared): string {
  const { kind, name, owner, origin, definition } = declared;
  if (kind === 'module' && origin !== 'built-in' && !definition) return `the folder ${name}`;
  return `the ${kind === 'data' ? (owner!.isType ? 'field' : 'constant') : kind} ${name} of ${owner!.isType ? owner!.name : owner!.path}`;
}

/** Whether something visible takes its name from whatever the project would define here. */
export function holdsName(other: Declared, env: Env): boolean {
  const { kind, origin, definition } = other;
  if (kind === 'broken' || (kind === 'module' && env.scope.symbols.isPackageRoot(other))) return false;
  // A project may have been built before Epic added the name, or without the experiment that brings it.
  const attributes = origin === 'built-in' ? (definition?.attributes ?? []) : [];
  return !has(attributes, 'available') && !has(attributes, 'experimental') && isAccessible(other, env.scope);
}

function qualifierOf({ definition, scope, owner }: Declared): Declared | undefined {
  const qualifier = definition?.name?.qualifier;
  return qualifier ? containerNamed(qualifier, scope!) : owner;
}

/** What a base class defines is for `checkOverride`. */
export function checkNameIsFree(env: Env, declared: Declared, definition: Definition): boolean {
  const name = definition.name!;
  if (!name.qualifier && !definition.receiver && env.locals.find(name.name).length) {
    report(
      env,
      name,
      Code.AmbiguousDefinition,
      `${name.name} is already a parameter of ${declared.owner!.name}. Rename it.`,
    );
    return false;
  }
  const visible = lookUp(definition.receiver ? `.${name.name}` : name.name, env.scope, { inherited: false });
  const overriding = has(definition.specifiers, 'override');
  const position = visible.indexOf(declared);
  const isRival = (other: Declared, index: number): boolean => {
    const written = other.origin === 'source' && !!other.definition;
    // Of two that the project wrote, the later or the inner one gets the finding.
    if (other.owner === declared.owner)
      return (!written || index < position) && !!qualifierOf(other) && qualifierOf(other) === qualifierOf(declared);
    // The compiler lets an access level shadow an outer name.
    if (headName(definition.value) === 'scoped') return false;
    return !name.qualifier && !overriding && !(written && other.owner!.isWithin(declared.owner!));
  };
  const overloads = (other: Declared): boolean => !!definition.parameters && !!other.definition?.parameters;
  const rival =
    visible.find(
      (other, index) =>
        other !== declared &&
        isRival(other, index) &&
        holdsName(other, env) &&
        (!overloads(other) || functionsOverlap(env, declared, other)),
    ) ?? methodExtended(env, declared);
  if (!rival) return true;
  report(env, name, Code.AmbiguousDefinition, () => {
    const taken = `${name.name} is already ${describe(rival)}${placeOf(rival)}`;
    return overloads(rival)
      ? `${taken}, and one call could fit both. Rename it, or give it parameters of other types.`
      : `${taken}. Verse has no shadowing: rename it.`;
  });
  return false;
}

function placeOf({ origin, source, definition }: Declared): string {
  return origin === 'source' && source && definition ? ` (in ${source.path})` : '';
}

/** The method that an extension method would stand beside. They clash only if the method can see the extension. */
function methodExtended(env: Env, extension: Declared): Declared | undefined {
  if (!extension.definition?.receiver || extension.definition.name!.qualifier || extension.owner!.isType)
    return undefined;
  const { declarations } = env.checker;
  const { type } = declarations.signatureOf(extension);
  const { receiver } = type;
  if (receiver?.kind !== 'nominal') return undefined;
  return membersNamed(receiver.declared, extension.name).find((method) => {
    if (!lookUp(`.${extension.name}`, method.scope!).includes(extension)) return false;
    const other = method.kind === 'function' && holdsName(method, env) && declarations.memberType(method, receiver);
    return other && other.kind === 'function' && parametersOverlap(env, type, other);
  });
}

/** Verse has no shadowing: a parameter or a local may not have the name of anything that is visible. */
export function checkLocalName(env: Env, name: Name, isFunction: boolean): void {
  const { qualifier } = name;
  if (name.name === '_' || (qualifier && headName(qualifier) !== 'local')) return;
  // `(local:)` sets a name apart from all but the function's other names.
  const locals = env.locals.find(name.name).filter(({ definition }) => qualifier ?? !definition?.name?.qualifier);
  const local = locals.find(({ definition }) => !isFunction || !definition?.parameters);
  // A script sees every module, so its own names come first.
  const visible = (qualifier || env.scope.scriptModules ? [] : lookUp(name.name, env.scope)).find(
    (each) => (!isFunction || each.kind !== 'function') && holdsName(each, env),
  );
  if (!local && !visible) return;
  report(
    env,
    name,
    Code.AmbiguousDefinition,
    `${name.name} is already ${local ? 'defined in this function' : describe(visible!)}. Verse has no shadowing: rename it.`,
  );
}

export function reportAmbiguous(env: Env, name: Name, meanings: Declared[]): void {
  const [first] = meanings;
  const own = meanings.some(({ origin }) => origin !== 'built-in');
  if (own && meanings.filter((each) => holdsName(each, env)).length < 2) return;
  const fix = `Remove a using, or qualify it: (${first!.owner!.isType ? first!.owner!.name : first!.owner!.path}:)${name.name}.`;
  report(
    env,
    name,
    Code.AmbiguousIdentifier,
    `${name.name} can be ${meanings.slice(0, 3).map(describe).join(' or ')}. ${fix}`,
  );
}
