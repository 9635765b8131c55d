import { remember } from '../../../base/maps';
import type { Results } from '../../check/results';
import type { Declared } from '../../model/declared';
import { containerNamed, inheritedAs, isOverride, lineageOf } from '../../model/lookup';
import { type FieldKey, fieldKey } from '../values/value';

/** Which member of a type overrides which, and the keys under which instances have them. */
export class Members {
  private readonly roots = new Map<Declared, Declared[]>();
  private readonly methodKeys = new Map<Declared, string>();
  private readonly namedKeys = new Map<Declared, Map<string, string | undefined>>();
  private readonly fields = new Map<Declared, Map<FieldKey, Declared>>();

  constructor(private readonly results: Results) {}

  /** A project's field goes by its path, since two bases may each have one of the same name. */
  keyOf(field: Declared): FieldKey {
    const root = this.rootsOf(field)[0]!;
    return fieldKey(root.origin === 'source' ? root.path : root.name);
  }

  methodKeyOf(method: Declared): string {
    return remember(this.methodKeys, method, () => `m${this.methodKeys.size}`);
  }

  /** The key of Epic's own definition. A project's may be an overload, or take the arguments in another shape. */
  methodKeyNamed(type: Declared, name: string): string | undefined {
    const byName = remember(this.namedKeys, type, () => new Map<string, string | undefined>());
    return remember(byName, name, () => {
      const method = lineageOf(type)
        .flatMap(({ members }) => members.get(name) ?? [])
        .find(({ kind, origin }) => kind === 'function' && origin !== 'source');
      return method && this.methodKeyOf(this.rootsOf(method)[0]!);
    });
  }

  isVariable(field: Declared): boolean {
    return this.rootsOf(field)[0]!.definition!.variable !== undefined;
  }

  /** Base first, each with the definition that gives its default. */
  fieldsOf(type: Declared): ReadonlyMap<FieldKey, Declared> {
    return remember(this.fields, type, () => {
      const fields = new Map<FieldKey, Declared>();
      for (const ancestor of lineageOf(type).toReversed())
        for (const field of ancestor.all.filter(({ kind }) => kind === 'data'))
          if (field.definition!.value || !fields.has(this.keyOf(field))) fields.set(this.keyOf(field), field);
      return fields;
    });
  }

  /** What a call of `method` on an instance of `type` may run, the nearest first. */
  overridesOf(method: Declared, type: Declared): Declared[] {
    return lineageOf(type)
      .flatMap(({ members }) => members.get(method.definition!.receiver ? `.${method.name}` : method.name) ?? [])
      .filter((each) => each.kind === 'function' && this.areOne(each, method));
  }

  /** Whether two members go back to the same first definition. */
  areOne(one: Declared, other: Declared): boolean {
    return this.rootsOf(one).some((root) => this.rootsOf(other).includes(root));
  }

  /** The first definitions of a member. One method can implement those of several interfaces. */
  rootsOf(member: Declared): Declared[] {
    return remember(this.roots, member, () => {
      if (!member.owner!.isType || !isOverride(member)) return [member];
      const { declarations, relations } = this.results;
      const typeOf = (each: Declared) => declarations.memberType(each, declarations.selfOf(member.owner!));
      const named = containerNamed(member.definition!.name!.qualifier, member.scope!);
      const inherited = inheritedAs(member).filter(
        (each) =>
          each.kind === member.kind && !isOverride(each) && (!named?.isType || lineageOf(named).includes(each.owner!)),
      );
      // `(middle:)F` means the F that `middle` brings in, if it has one besides its base's.
      const own = inherited.filter(({ owner }) => owner === named);
      const roots = own.length ? own : inherited;
      const fitting = roots.length > 1 ? roots.filter((each) => relations.fits(typeOf(member), typeOf(each))) : [];
      return fitting.length ? fitting : roots.length ? roots : [member];
    });
  }
}
