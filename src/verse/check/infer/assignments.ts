import { Code } from '../../codes';
import { type Declared } from '../../model/declared';
import { type Assignment, type Node, unwrap } from '../../syntax/tree';
import { original, permits } from '../diagnostics/access';
import { reportMissingSet } from '../diagnostics/assignments';
import { requireEffects } from '../diagnostics/effects';
import { requireType } from '../diagnostics/mismatch';
import { checkUsedWhole } from '../diagnostics/values';
import { type Env, infer, mayFail, report } from '../env';
import { constructionEffects, WRITES } from '../types/effects';
import { isSilent, type Type, UNKNOWN, upperBound } from '../types/type';
import { inferIndex } from './calls';
import { isVariable, type Meaning } from '../meaning';
import { resolveMember } from './members';
import { resolveName } from './names';
import { inferArithmetic } from './operators';
import { inferArguments } from './overloads';
import { inferKept } from './values';

interface Place {
  type: Type;
  /** Why it cannot be set. */
  fixed?: string;
  declared?: Declared;
}

export function inferAssignment(node: Assignment, env: Env): Type {
  if (!node.keyword) reportMissingSet(env, node);
  const { type, fixed, declared } = placeOf(node.target, env, true);
  if (!node.value) {
    report(env, node, Code.SetExprUsedOutsideAssignment, 'This set has no value. Write set X = Value.');
    return UNKNOWN;
  }
  if (node.target.kind === 'name' && declared) checkUsedWhole(env, node.target, declared);
  const value = inferKept(node.value, env);
  if (fixed) {
    report(env, node.target, Code.IncompatibleArgument, fixed);
    return UNKNOWN;
  }
  const [current, operand] = [
    { node: node.target, type },
    { node: node.value, type: value },
  ];
  const result = node.operator === '=' ? value : inferArithmetic(node.operator[0]!, current, operand, node, env);
  requireType(env, node.value, result, type, 'This var');
  requireEffects(env, node, WRITES, 'set');
  return isSilent(type) ? result : type;
}

/** `whole` is false before a dot, where brackets may be a call, and what they give may be set through. */
function placeOf(target: Node, env: Env, whole: boolean): Place {
  const node = unwrap(target);
  if (node.kind === 'name') return fromMeanings(resolveName(node, env), node.name, env);
  if (node.kind === 'member') {
    const owner = placeOf(node.object, env, false);
    const place = fromMeanings(resolveMember(node, env, false, owner.type), node.name.name, env);
    const holder = upperBound(owner.type);
    // A struct is a value: its fields change with the var that holds it.
    if (holder.kind !== 'nominal' || holder.declared.kind !== 'struct' || isSilent(place.type)) return place;
    const { name, macro, origin } = holder.declared;
    const frozen = origin === 'source' && constructionEffects(macro!.specifiers) !== 0;
    const fix = `A field of ${name} cannot be set alone. Write ${name} := struct<computes>, or set the whole value.`;
    return { type: place.type, fixed: owner.fixed ?? (frozen ? fix : undefined) };
  }
  if (node.kind !== 'call' || !node.bracket || !whole) {
    const type = infer(node, env);
    const settable = !whole || isSilent(type) || node.kind === 'unary' || node.kind === 'tuple';
    return {
      type,
      fixed: settable ? undefined : 'Only a var, or a field or an element of one, can be set. Set the whole var.',
    };
  }
  const owner = placeOf(node.callee, env, true);
  const [holder, args] = [upperBound(owner.type), inferArguments(node.args, env)];
  if (!isSilent(holder) && holder.kind !== 'function')
    return { type: inferIndex(node, holder, args, env, true), fixed: owner.fixed };
  mayFail(env);
  return { type: UNKNOWN };
}

function fromMeanings([meaning, ...others]: Meaning[], name: string, env: Env): Place {
  if (others.length || (isSilent(meaning!.type) && !meaning!.local && !meaning!.declared)) return { type: UNKNOWN };
  const { declared, type } = meaning!;
  // An override does not widen who may set a var.
  const first = declared && original(declared);
  const setter = first?.definition?.variable;
  if (setter && !permits(setter, first, env.scope, 'public')) {
    const fix =
      first.origin === 'source'
        ? 'Write var<public> there, or add a method that sets it.'
        : 'Look for a method that sets it.';
    return { type, fixed: `${name} can be read here, but only ${first.owner!.name} can set it. ${fix}` };
  }
  return {
    type,
    declared,
    fixed: isVariable(meaning!) ? undefined : `${name} is a constant. To change it, define it with var and a type.`,
  };
}
