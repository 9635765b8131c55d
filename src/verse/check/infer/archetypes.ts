import { Code } from '../../codes';
import { lineageOf, membersNamed } from '../../model/lookup';
import { type Definition, flatten, headName, type Macro, type Node } from '../../syntax/tree';
import { isAccessible, permits, requireAccess } from '../diagnostics/access';
import { checkArchetypeItems, checkMakeable, isDelegation } from '../diagnostics/archetypes';
import { checkNotAttribute } from '../diagnostics/attributes';
import { requireEffects } from '../diagnostics/effects';
import { checkAllFieldsSet, requiredFields } from '../diagnostics/fields';
import { requireType } from '../diagnostics/mismatch';
import { checkMadeInItself } from '../diagnostics/order';
import { resolveQualifier } from '../diagnostics/qualifiers';
import { reportUnknownMember } from '../diagnostics/unknown';
import { type Env, fits, infer, mayFail, nested, report } from '../env';
import { constructionEffects, HEAP, SUSPENDS } from '../types/effects';
import { type Nominal, type Type, UNKNOWN } from '../types/type';
import { inferCall } from './calls';
import { inferKept } from './values';
import { checkNotAbstract } from '../diagnostics/abstract';
import { checkNotFinal } from '../diagnostics/final';

/** `my_class{Field := Value}`. */
export function inferArchetype(node: Macro, env: Env): Type {
  const { head, args, start, body } = node;
  const made = args
    ? inferCall({ kind: 'call', callee: head, args, bracket: false, start, end: body.start }, env)
    : infer(head, env);
  const makeable = checkMakeable(env, node, made);
  const type = makeable && made.kind === 'type' && made.exact && made.of.kind === 'nominal' ? made.of : undefined;
  if (type) checkArchetypeItems(env, node);
  const inner = nested(env, { apart: 'archetype', allowed: env.allowed & ~SUSPENDS });
  // A `concrete_subtype` has the fields of its bound.
  const bound = env.checker.notes && made.kind === 'type' && made.of.kind === 'nominal' ? made.of : undefined;
  const [given, delegated] = [new Set<string>(), [] as string[]];
  let unsure = false;
  for (const item of flatten(body.items)) {
    if (item.kind === 'definition' && item.name && item.value && !item.parameters)
      setField(item, type ?? bound, given, inner);
    else if (item.kind === 'definition' && item.name && type && !membersNamed(type.declared, item.name.name).length) {
      reportUnknownMember(env, item.name, type, []);
      unsure = true;
    } else if (item.kind === 'macro' && headName(item) === 'let')
      for (const each of flatten(item.body.items)) infer(each, inner);
    else if (item.kind === 'binary' && item.operator === '=' && type) {
      // Meant as a field, so only a name that is not even a field is a mistake of its own.
      if (item.left.kind === 'name' && !membersNamed(type.declared, item.left.name).length) infer(item.left, inner);
      infer(item.right, inner);
      unsure = true;
    } else {
      const other = type || env.checker.notes ? infer(item, { ...inner, delegation: item }) : UNKNOWN;
      if (type && isDelegation(item) && !fits(env, type, other))
        report(
          env,
          item,
          Code.ConstructorInvocationResultType,
          `Call a constructor of ${type.declared.name}, or of its base.`,
        );
      // Another constructor sets the fields of its own class.
      if (item.kind === 'call' && other.kind === 'nominal')
        delegated.push(...requiredFields(other.declared).map(({ name }) => name));
      else unsure ||= headName(item) !== 'block';
    }
  }
  if (!type) {
    if (
      makeable &&
      made.kind === 'type' &&
      !made.exact &&
      !made.demands?.includes('concrete') &&
      made.of.kind === 'nominal'
    )
      report(
        env,
        head,
        Code.Unimplemented,
        'Only a class that is named, or a concrete_subtype, can be made. Write the name of the class.',
      );
    if (made.kind === 'type' && made.demands?.includes('concrete')) requireEffects(env, head, HEAP, 'Making a subtype');
    mayFail(env);
    return made.kind === 'type' ? made.of : UNKNOWN;
  }
  const { declared } = type;
  checkMadeInItself(env, head, declared);
  checkNotAttribute(env, head, declared);
  const specifiers = declared.macro?.specifiers ?? [];
  // A playtest's script fires events, so it makes the structs that only Epic's code could send.
  const isExempt = declared.origin === 'assets' || (!!env.scope.scriptModules && declared.kind === 'struct');
  if (!permits(specifiers, declared, env.scope, 'public') && !isExempt) {
    report(
      env,
      head,
      Code.Inaccessible,
      `${declared.name} can be used here, but not made. ${declared.origin === 'built-in' ? 'Get one from the API; a field can start as an empty option.' : 'Make its constructor <public>.'}`,
    );
  } else {
    checkNotAbstract(env, head, declared);
    if (!unsure) checkAllFieldsSet(env, node, declared, new Set([...given, ...delegated]));
  }
  requireEffects(env, head, constructionEffects(specifiers), `Making a ${declared.name}`);
  return type;
}

function setField(item: Definition, type: Nominal | undefined, given: Set<string>, env: Env): void {
  const [name, node] = [item.name!, item.value as Node];
  const value = inferKept(node, env);
  if (!name.qualifier && given.has(name.name))
    report(env, name, Code.AmbiguousDefinition, `${name.name} is set twice.`);
  given.add(name.name);
  if (!type) return;
  const fields = membersNamed(type.declared, name.name);
  const [field] = fields;
  if (!field) return reportUnknownMember(env, name, type, []);
  if (fields.every(({ kind }) => kind === 'function'))
    return report(env, name, Code.UnknownIdentifier, `${name.name} is a method, not a field. Override it in a class.`);
  const { notes, declarations } = env.checker;
  const owner = resolveQualifier(env, name);
  if (owner?.isType && !membersNamed(owner, name.name).length)
    return reportUnknownMember(env, name, declarations.selfOf(owner), []);
  if (owner && !lineageOf(type.declared).includes(owner) && declarations.isComplete(type.declared))
    return report(
      env,
      name,
      Code.UnknownIdentifier,
      `${type.declared.name} is no ${owner.name}. Leave out (${owner.name}:).`,
    );
  const [meant = field] = owner ? membersNamed(owner, name.name) : fields;
  notes?.meanings.set(name, [{ declared: meant, type: declarations.memberType(meant, type) }]);
  if (!(owner ? [meant] : fields).some((each) => isAccessible(each, env.scope))) return requireAccess(env, name, meant);
  if (fields.length > 1 || field.kind !== 'data') return;
  checkNotFinal(env, name, field);
  requireType(env, node, value, declarations.memberType(field, type), name.name);
}
