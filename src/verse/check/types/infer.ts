import type { Hierarchy, Relations } from './relations';
import { substitute, type Substitution } from './substitute';
import { domainOf, type FunctionType, NEVER, type Type, UNKNOWN, upperBound, type Variable } from './type';
import { GIVES } from './variance';

/** Finds what a generic function's variables stand for in one call. */
export class Inference {
  private readonly lower: Substitution = new Map();
  private readonly upper: Substitution = new Map();
  /** The types that were joined into `lower`, where there were several. */
  private joined?: Map<Variable, Type[]>;
  /** Generic functions among the arguments, each with the parameter's type. */
  private readonly generic: [pattern: FunctionType, value: FunctionType][] = [];

  constructor(
    private readonly variables: Variable[],
    private readonly relations: Relations,
    private readonly hierarchy: Hierarchy,
  ) {}

  /** One that nothing constrains is unknown. */
  get substitution(): Substitution {
    return new Map(this.variables.map((each) => [each, this.narrowest(each) ?? this.widest(each)]));
  }

  /** What a generic function gives depends on what it takes, which the other arguments say. So call this after them. */
  matchGeneric(): void {
    for (const [pattern, value] of this.generic.splice(0)) {
      const own = new Inference(value.variables, this.relations, this.hierarchy);
      own.match(domainOf(value), substitute(domainOf(pattern), this.substitution));
      this.match(pattern.result, substitute(value.result, own.substitution, true));
    }
  }

  /** Two classes that share two interfaces join to `any`, yet each of them fits a variable that is limited to one. */
  private narrowest(variable: Variable): Type | undefined {
    const [lower, parts] = [this.lower.get(variable), this.joined?.get(variable)];
    if (!lower || !parts) return lower;
    const limit = this.upper.has(variable) ? this.widest(variable) : variable.bound;
    const fits = (type: Type): boolean => this.relations.fits(type, limit);
    return !fits(lower) && parts.every(fits) ? limit : lower;
  }

  /** For a variable that is only taken, as by a callback. One that takes more than the bound is fine. */
  private widest(variable: Variable): Type {
    const upper = this.upper.get(variable) ?? UNKNOWN;
    return this.relations.fits(upper, variable.bound) || !this.relations.fits(variable.bound, upper)
      ? upper
      : variable.bound;
  }

  match(pattern: Type, actual: Type, covariant = true, depth = 0): void {
    if (depth > 20) return;
    const inner = (a: Type, b: Type, same = true): void => this.match(a, b, covariant === same, depth + 1);
    if (pattern.kind === 'variable' && this.variables.includes(pattern)) {
      const found = covariant ? this.lower : this.upper;
      const known = found.get(pattern);
      if (known && covariant) {
        this.joined ??= new Map();
        this.joined.set(pattern, [...(this.joined.get(pattern) ?? [known]), actual]);
      }
      found.set(pattern, !known ? actual : covariant ? this.relations.join(known, actual) : UNKNOWN);
      return;
    }
    const value = upperBound(actual);
    const part = (kind: Type['kind']): Type =>
      value.kind === kind && 'of' in value ? value.of : value.kind === 'empty' ? NEVER : UNKNOWN;
    if (pattern.kind === 'array' && value.kind === 'tuple') for (const item of value.items) inner(pattern.of, item);
    else if (pattern.kind === 'map') {
      inner(pattern.key, value.kind === 'map' ? value.key : UNKNOWN);
      inner(pattern.of, part('map'));
    } else if ('of' in pattern) inner(pattern.of, part(pattern.kind));
    else if (pattern.kind === 'tuple') {
      for (const [index, item] of pattern.items.entries())
        inner(item, (value.kind === 'tuple' && value.items[index]) || UNKNOWN);
    } else if (pattern.kind === 'function') {
      if (value.kind === 'function' && value.variables.length) return void this.generic.push([pattern, value]);
      const plain = value.kind === 'function';
      inner(domainOf(pattern), plain ? domainOf(value) : UNKNOWN, false);
      inner(pattern.result, plain ? value.result : UNKNOWN);
    } else if (pattern.kind === 'nominal') {
      const seen = value.kind === 'nominal' ? this.hierarchy.asAncestor(value, pattern.declared) : undefined;
      // A type that never gives a value of its parameter only limits the variable from above.
      const uses = this.hierarchy.varianceOf(pattern.declared);
      for (const [index, arg] of pattern.args.entries()) {
        const [use, given] = [uses[index] ?? GIVES, seen?.args[index] ?? UNKNOWN];
        if (use) inner(arg, given, !!(use & GIVES));
        // An argument that the type does not use is only a hint.
        else if (arg.kind === 'variable' && this.relations.fits(given, arg.bound))
          this.match(arg, given, false, depth + 1);
      }
    }
  }
}
