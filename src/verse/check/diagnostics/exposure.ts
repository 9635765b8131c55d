// 3593: a definition that can be reached from where something that it needs cannot.
import { Code } from '../../codes';
import { accessOf, type Declared } from '../../model/declared';
import { has, type Node } from '../../syntax/tree';
import { type Env, report } from '../env';
import { partsOf } from '../types/type';
import { original, scopedTo } from './access';

/** The modules and types inside which something can be named. */
type Reach = Declared[] | 'everywhere';

const MAX_PARTS = 200;

function covers(wide: Reach, narrow: Reach): boolean {
  if (wide === 'everywhere' || narrow === 'everywhere') return wide === 'everywhere';
  return narrow.every((site) => wide.some((each) => site.isWithin(each)));
}

/** `outer` is the reach of what it stands in. */
function restricted(outer: Reach, specifiers: readonly Node[], { owner, scope }: Declared): Reach {
  const access = accessOf(specifiers);
  if (access === 'public' || access === 'protected') return outer;
  if (access === 'private') return [owner!];
  if (access === 'epic_internal') return outer === 'everywhere' ? [scope!.symbols.root] : outer;
  const friends = (scopedTo(specifiers, scope!) ?? []).filter((each) => !!each).filter((each) => covers(outer, [each]));
  return [owner!.module, ...friends];
}

function reachOf(declared: Declared): Reach {
  const { owner, scope, definition } = declared;
  if (!owner || scope!.symbols.isPackageRoot(declared)) return 'everywhere';
  if (owner.kind === 'struct' && !definition?.specifiers.length) return reachOf(owner);
  return restricted(reachOf(owner), definition?.specifiers ?? [], declared);
}

export function checkExposure(env: Env, declared: Declared): void {
  const { kind, name, definition, owner } = declared;
  if (kind !== 'function' && kind !== 'data' && kind !== 'alias' && !definition?.parameters) return;
  const first = original(declared);
  if (first.origin !== 'source') return;
  if (kind === 'data' && !definition!.value && owner!.kind === 'class') checkCanBeSet(env, declared);
  // What names no level is internal, and can name only what its module can.
  if (!definition!.specifiers.length && owner!.kind !== 'struct') return;
  // The compiler lets a scoped{…} definition use internal types, as an internal one may.
  if (scopedTo(first.definition!.specifiers, first.scope!)) return;
  // An override has the level of what it overrides.
  const reach = first === declared ? reachOf(declared) : narrower(reachOf(first), reachOf(owner!));
  const type = env.checker.declarations.typeOf(declared);
  // Projects that build have public constructors of internal classes.
  const isConstructor = type.kind === 'function' && (declared.isType || has(definition!.specifiers, 'constructor'));
  const parts = isConstructor ? type.parameters.map((each) => each.type) : [type];
  for (const part of parts) {
    if (parts.length < MAX_PARTS) parts.push(...partsOf(part).slice(0, MAX_PARTS));
    if (part.kind !== 'nominal' || part.declared.origin !== 'source') continue;
    const needed = part.declared;
    // A type that cannot be named here at all has had its finding.
    if (covers(reachOf(needed), reach) || !covers(reachOf(needed), [owner!])) continue;
    const hidden = hiddenPart(needed, reach);
    const fix = hidden.definition ? `Write ${hidden.name}<public>` : `Declare ${hidden.name}<public> := module {}`;
    const message = `${name} is more accessible than its type ${needed.name}. ${fix}, or make ${name} internal.`;
    return report(env, definition!.name!, Code.Inaccessible, message);
  }
}

function narrower(one: Reach, other: Reach): Reach {
  return covers(one, other) ? other : one;
}

/** A type, or the module around it that keeps it from `reach`. */
function hiddenPart(declared: Declared, reach: Reach): Declared {
  return covers(reachOf(declared.owner!), reach) ? declared : hiddenPart(declared.owner!, reach);
}

/** Whoever can make a class must be able to set a field that has no default. */
function checkCanBeSet(env: Env, field: Declared): void {
  const [type, { specifiers, name }] = [field.owner!, field.definition!];
  const own = type.macro!.specifiers;
  if (has(specifiers, 'override') || has(own, 'abstract')) return;
  const guarded = accessOf(own) ?? scopedTo(own, type.scope!);
  if (guarded === 'private' || guarded === 'protected') return;
  const makers = guarded ? restricted(reachOf(type), own, type) : reachOf(type);
  if (covers(has(specifiers, 'protected') ? [type] : reachOf(field), makers)) return;
  const message = `${field.name} has no default, and not all who can make a ${type.name} can set it. Give it a default, or write ${field.name}<public>.`;
  report(env, name!, Code.Inaccessible, message);
}
