import type { Declared, Scope } from '../model/declared';
import { baseNodesOf, basesOf, containerNamed, lineageOf, MAX_LINEAGE } from '../model/lookup';
import { flatten, has, headName, type Macro } from '../syntax/tree';
import { checkAlias } from './diagnostics/types';
import { type Checker, type Declarations, type Env, Locals, nested, type Signature } from './env';
import { signatureFrom } from './infer/signatures';
import { resolveType } from './infer/type-expressions';
import { inferKept } from './infer/values';
import { type Substitution, substitute } from './types/substitute';
import { type FunctionType, type Nominal, theType, type Type, UNKNOWN } from './types/type';
import { GIVES, TAKES, type Variance, varianceIn } from './types/variance';
import { lastNameOf } from './diagnostics/unknown';

/** Kept with the declaration, so that Epic's are worked out once for all checks. */
interface Known {
  type?: Type;
  signature?: Signature;
  bases?: Nominal[];
  complete?: boolean;
  variance?: Variance[];
}

const shared = new WeakMap<Declared, Known>();
const PENDING: FunctionType = {
  kind: 'function',
  parameters: [{ type: UNKNOWN }],
  result: UNKNOWN,
  effects: 0,
  variables: [],
};

/** What is asked for while it is being worked out is unknown, which is how cycles end. */
export class DeclarationTypes implements Declarations {
  constructor(
    private readonly checker: Checker,
    private readonly known = shared,
  ) {}

  envOf(scope: Scope): Env {
    const { container } = scope;
    const locals =
      container.isType && container.definition!.parameters ? this.signatureOf(container).locals : undefined;
    return { checker: this.checker, scope, locals: new Locals(locals), allowed: 0, place: 'type' };
  }

  signatureOf(declared: Declared): Signature {
    const entry = this.knownOf(declared);
    if (!entry.signature) {
      entry.signature = { type: PENDING, locals: new Locals() };
      entry.signature = signatureFrom(
        declared.definition!,
        nested(this.envOf(declared.scope!)),
        resolveType,
        declared.origin === 'source',
      );
    }
    return entry.signature;
  }

  typeOf(declared: Declared): Type {
    const entry = this.knownOf(declared);
    if (!entry.type) {
      entry.type = UNKNOWN;
      // One overload of a parametric alias may be defined by another.
      if (declared.kind === 'alias' && declared.definition!.parameters)
        entry.type = { ...this.signatureOf(declared).type, effects: 0 };
      entry.type = this.workOut(declared);
    }
    return entry.type;
  }

  selfOf(declared: Declared): Nominal {
    const parameters = declared.definition!.parameters ? this.signatureOf(declared).type.parameters : [];
    return { kind: 'nominal', declared, args: parameters.map(({ binds }) => binds ?? UNKNOWN) };
  }

  bindingsOf({ declared, args }: Nominal): Substitution {
    if (!declared.definition!.parameters) return new Map();
    const { parameters, variables } = this.signatureOf(declared).type;
    return new Map(
      variables.map((variable) => [variable, args[parameters.findIndex(({ binds }) => binds === variable)] ?? UNKNOWN]),
    );
  }

  memberType(member: Declared, through: Nominal): Type {
    const [type, owner] = [this.typeOf(member), member.owner!];
    if (!owner.definition?.parameters) return type;
    return substitute(
      type,
      this.bindingsOf(this.asAncestor(through, owner) ?? { ...through, declared: owner, args: [] }),
      through.inferred,
    );
  }

  fieldsOf(type: Nominal): Type[] {
    return type.declared.all.filter(({ kind }) => kind === 'data').map((field) => this.memberType(field, type));
  }

  asAncestor(type: Nominal, ancestor: Declared): Nominal | undefined {
    if (!lineageOf(type.declared).includes(ancestor)) return undefined;
    const plain: Nominal = { kind: 'nominal', declared: ancestor, args: [] };
    if (!ancestor.definition!.parameters) return plain;
    const seen = new Set<Declared>();
    for (let at: Nominal | undefined = type; at && !seen.has(at.declared);) {
      if (at.declared === ancestor) return at;
      seen.add(at.declared);
      const bases: Nominal[] = this.basesOf(at.declared);
      // An interface that is named again may have narrower arguments than the inherited one.
      const base: Nominal | undefined =
        bases.find(({ declared }) => declared === ancestor) ??
        bases.find(({ declared }) => lineageOf(declared).includes(ancestor));
      at = base && (substitute(base, this.bindingsOf(at)) as Nominal);
    }
    return plain;
  }

  isComplete(declared: Declared): boolean {
    const whole = (each: Declared): boolean =>
      // The compiler's own `attribute` is in no digest, and has no members.
      basesOf(each).every((base, index) => base?.isType ?? headName(baseNodesOf(each)[index]) === 'attribute') &&
      !each.macro?.body.items.some(({ kind }) => kind === 'broken');
    return (this.knownOf(declared).complete ??=
      lineageOf(declared).length < MAX_LINEAGE && lineageOf(declared).every(whole));
  }

  varianceOf(declared: Declared): Variance[] {
    const entry = this.knownOf(declared);
    if (!entry.variance) {
      entry.variance = [];
      const uses = [
        ...this.basesOf(declared).map((type) => ({ type, use: GIVES })),
        // The reference says that a use in private members alone leaves a class bivariant.
        ...declared.all
          .filter(({ definition }) => !has(definition?.specifiers ?? [], 'private'))
          .map((each) => ({
            type: this.typeOf(each),
            use: each.definition?.variable ? GIVES | TAKES : GIVES,
          })),
      ];
      entry.variance = this.selfOf(declared).args.map((arg) =>
        arg.kind === 'variable'
          ? uses.reduce((sum, { type, use }) => sum | varianceIn(type, arg, use, (inner) => this.varianceOf(inner)), 0)
          : 0,
      );
    }
    return entry.variance;
  }

  /** Resolving them also reports what is wrong with them. */
  basesOf(declared: Declared): Nominal[] {
    const entry = this.knownOf(declared);
    if (!entry.bases) {
      entry.bases = [];
      const env = this.headEnv(declared);
      entry.bases = baseNodesOf(declared)
        .map((node) => resolveType(node, env))
        .filter((base) => base.kind === 'nominal');
    }
    return entry.bases;
  }

  private knownOf(declared: Declared): Known {
    let entry = this.known.get(declared);
    if (!entry) this.known.set(declared, (entry = {}));
    return entry;
  }

  /** Where a definition's type parameters are known, but not yet its members. */
  private headEnv(declared: Declared): Env {
    const env = this.envOf(declared.scope!);
    return declared.definition!.parameters ? { ...env, locals: new Locals(this.signatureOf(declared).locals) } : env;
  }

  private workOut(declared: Declared): Type {
    const { kind, definition, scope } = declared;
    if (kind === 'module') return { kind: 'module', declared };
    if (kind === 'enumerator') return this.selfOf(declared.owner!);
    if (!definition) return UNKNOWN;
    if (kind === 'data') return definition.type ? resolveType(definition.type, this.envOf(scope!)) : UNKNOWN;
    if (kind === 'function') {
      const { type } = this.signatureOf(declared);
      const archetype =
        has(definition.specifiers, 'constructor') && !definition.type ? archetypeOf(declared) : undefined;
      const made = archetype && containerNamed(archetype.head, scope!);
      if (!made?.isType) return type;
      const args = flatten(archetype!.args ?? []).map((arg) => resolveType(arg, this.headEnv(declared)));
      // An alias may fix the type's arguments, or change their order.
      const isAliased = made.definition!.parameters && made.name !== lastNameOf(archetype!.head);
      return { ...type, result: { kind: 'nominal', declared: made, args: isAliased ? [] : args } };
    }
    const value = kind === 'alias' ? this.aliased(declared) : theType(this.selfOf(declared));
    return definition.parameters ? { ...this.signatureOf(declared).type, result: value, effects: 0 } : value;
  }

  private aliased(declared: Declared): Type {
    const { value } = declared.definition!;
    const module = containerNamed(value, declared.scope!);
    const env: Env = { ...this.headEnv(declared), place: 'module' };
    const type: Type =
      module?.kind === 'module' ? { kind: 'module', declared: module } : value ? inferKept(value, env) : UNKNOWN;
    checkAlias(env, declared, type);
    if (type.kind === 'module') return type;
    return type.kind === 'type' ? type : UNKNOWN;
  }
}

function archetypeOf({ definition }: Declared): Macro | undefined {
  const { value } = definition!;
  const body = value?.kind === 'block' ? value.items.at(-1) : value;
  return body?.kind === 'macro' ? body : undefined;
}
