import type { Declared } from '../../model/declared';
import { lineageOf } from '../../model/lookup';
import { has } from '../../syntax/tree';
import { hull, isNumber, withinLimits } from './numbers';
import { erased } from './substitute';
import {
  ANY,
  COMPARABLE,
  domainOf,
  type Parameter,
  type TypeType,
  type FunctionType,
  isSilent,
  type Nominal,
  type Type,
  UNKNOWN,
  upperBound,
} from './type';
import { GIVES, TAKES, type Variance } from './variance';

/** What relations need to know of declarations. */
export interface Hierarchy {
  /** A type as one of its ancestors, with that one's type arguments. */
  asAncestor(type: Nominal, ancestor: Declared): Nominal | undefined;
  /** False where a base could not be resolved, so that anything may be an ancestor or a member. */
  isComplete(declared: Declared): boolean;
  /** The types of a struct's fields. */
  fieldsOf(type: Nominal): Type[];
  /** One for each of a type's parameters. */
  varianceOf(declared: Declared): Variance[];
}

const MAX_DEPTH = 40;

/** We may have inferred a parameter's type too narrowly, so it must not be why a function does not fit. */
function widened(type: FunctionType): FunctionType {
  return { ...type, parameters: type.parameters.map((each) => (each.inferred ? { ...each, type: UNKNOWN } : each)) };
}

/** Subtyping. In doubt, the answer is the one that reports nothing. */
export class Relations {
  private readonly comparableStructs = new Map<Declared, boolean>();

  constructor(private readonly hierarchy: Hierarchy) {}

  fits(value: Type, wanted: Type, depth = 0): boolean {
    if (value === wanted || isSilent(value) || depth > MAX_DEPTH) return true;
    if (wanted.kind === 'unknown' || wanted.kind === 'any' || wanted.kind === 'void') return true;
    const fits = (a: Type, b: Type): boolean => this.fits(a, b, depth + 1);
    if (value.kind === 'variable') return fits(value.bound, wanted);
    if (wanted.kind === 'comparable') return this.isComparable(value, depth);
    if (value.kind === 'empty' && ['logic', 'option'].includes(wanted.kind)) return true;
    switch (wanted.kind) {
      case 'int':
      case 'float':
        return value.kind === wanted.kind && withinLimits(value, wanted);
      case 'rational':
        return value.kind === 'int' || value.kind === 'rational';
      case 'array':
        if (value.kind === 'tuple') return value.items.every((item) => fits(item, wanted.of));
        return value.kind === 'array' && fits(value.of, wanted.of);
      case 'option':
      case 'generator':
        return value.kind === wanted.kind && fits(value.of, wanted.of);
      case 'map':
        return (
          value.kind === 'map' &&
          (wanted.weak || !value.weak) &&
          fits(value.of, wanted.of) &&
          fits(value.key, wanted.key)
        );
      case 'tuple':
        if (value.kind === 'void') return !wanted.items.length;
        return (
          value.kind === 'tuple' &&
          value.items.length === wanted.items.length &&
          value.items.every((item, index) => fits(item, wanted.items[index]!))
        );
      case 'function':
        return value.kind === 'function' && this.fitsFunction(widened(erased(value)), erased(wanted), fits);
      case 'nominal':
        return value.kind === 'nominal' && this.fitsNominal(value, wanted, fits);
      case 'type':
        return value.kind === 'type'
          ? fits(value.of, wanted.of) && this.meetsDemands(value, wanted)
          : value.kind === 'empty' || value.kind === 'logic';
      case 'variable':
      case 'module':
        return false;
      default:
        return value.kind === wanted.kind;
    }
  }

  isComparable(type: Type, depth = 0): boolean {
    const all = (parts: Type[]): boolean =>
      depth > MAX_DEPTH || parts.every((part) => this.isComparable(part, depth + 1));
    const bound = upperBound(type);
    switch (bound.kind) {
      case 'array':
      case 'option':
        return all([bound.of]);
      case 'map':
        return !bound.weak && all([bound.key, bound.of]);
      case 'tuple':
        return all(bound.items);
      case 'nominal': {
        const { declared } = bound;
        if (declared.kind === 'struct') return this.isComparableStruct(bound, all);
        if (declared.kind === 'enum' || !this.hierarchy.isComplete(declared)) return true;
        return lineageOf(declared).some(({ macro }) => has(macro?.specifiers ?? [], 'unique'));
      }
      default:
        return !['any', 'function', 'generator', 'module', 'type'].includes(bound.kind);
    }
  }

  /** A type that holds both. Unknown where the compiler's choice may be finer than ours. */
  join(a: Type, b: Type, depth = 0): Type {
    if (a.kind === 'unknown' || b.kind === 'unknown' || depth > MAX_DEPTH) return UNKNOWN;
    if (a === b || b.kind === 'never') return a;
    if (a.kind === 'never') return b;
    if (isNumber(a) && isNumber(b) && a.kind === b.kind) return hull(a, b);
    if (a.kind === 'void' || b.kind === 'void') return this.joinWithVoid(a.kind === 'void' ? b : a);
    const join = (x: Type, y: Type): Type => this.join(x, y, depth + 1);
    if ((a.kind === 'array' || a.kind === 'option') && b.kind === a.kind) return { ...a, of: join(a.of, b.of) };
    if (a.kind === 'map' && b.kind === 'map')
      return { ...a, key: join(a.key, b.key), of: join(a.of, b.of), weak: a.weak || b.weak };
    if (a.kind === 'tuple' && b.kind === 'tuple' && a.items.length === b.items.length) {
      return { ...a, items: a.items.map((item, index) => join(item, b.items[index]!)) };
    }
    if (a.kind === 'type' && b.kind === 'type') return { kind: 'type', of: join(a.of, b.of), exact: false };
    if (this.fits(a, b)) return b;
    if (this.fits(b, a)) return a;
    if (a.kind === 'nominal' && b.kind === 'nominal') return this.commonAncestor(a, b, join);
    if (a.kind === 'function' && b.kind === 'function') return this.joinFunctions(erased(a), erased(b), join);
    // A tuple may stand for an array.
    const lists = [a, b].every(({ kind }) => kind === 'tuple' || kind === 'array');
    const unsure = [a, b].some(({ kind }) => kind === 'variable' || kind === 'type');
    return a.kind === b.kind || lists || unsure ? UNKNOWN : this.top(a, b);
  }

  joinAll(types: Type[], none: Type): Type {
    return types.length ? types.reduce((a, b) => this.join(a, b)) : none;
  }

  /** Each struct is looked into once, so that one that holds itself ends. */
  private isComparableStruct(type: Nominal, all: (parts: Type[]) => boolean): boolean {
    const { declared } = type;
    if (declared.origin !== 'source') return true;
    // Only the fields that are a parameter itself, so that one that holds itself ends.
    if (type.args.length) return all(this.hierarchy.fieldsOf(type).filter((field) => type.args.includes(field)));
    if (!this.comparableStructs.has(declared)) {
      this.comparableStructs.set(declared, true);
      this.comparableStructs.set(declared, all(this.hierarchy.fieldsOf(type)));
    }
    return this.comparableStructs.get(declared)!;
  }

  private top(...types: Type[]): Type {
    return types.every((type) => this.isComparable(type)) ? COMPARABLE : ANY;
  }

  /** What a void function gives is `true`, which is also a logic and an option. */
  private joinWithVoid(other: Type): Type {
    return ['logic', 'empty', 'option', 'variable', 'type'].includes(other.kind) ? UNKNOWN : this.top(other);
  }

  private joinFunctions(a: FunctionType, b: FunctionType, join: (x: Type, y: Type) => Type): Type {
    if ([...a.parameters, ...b.parameters].some(({ named }) => named)) return UNKNOWN;
    const [x, y] = [domainOf(a), domainOf(b)];
    const parameters = this.fits(x, y) ? a.parameters : this.fits(y, x) ? b.parameters : [{ type: UNKNOWN }];
    const effects = a.effects | b.effects;
    return { kind: 'function', parameters, result: join(a.result, b.result), effects, variables: [] };
  }

  private meetsDemands({ of, exact, demands }: TypeType, wanted: TypeType): boolean {
    return (wanted.demands ?? []).every((demand) => {
      if (!exact) return !demands || demands.includes(demand);
      if (of.kind !== 'nominal') return isSilent(of) || of.kind === 'variable';
      const marked = ({ macro }: Declared): boolean => has(macro?.specifiers ?? [], demand);
      return !this.hierarchy.isComplete(of.declared) || lineageOf(of.declared).some(marked);
    });
  }

  private commonAncestor(a: Nominal, b: Nominal, join: (x: Type, y: Type) => Type): Type {
    if (!this.hierarchy.isComplete(a.declared) || !this.hierarchy.isComplete(b.declared)) return UNKNOWN;
    const shared = lineageOf(a.declared).filter((each) => lineageOf(b.declared).includes(each));
    const [nearest] = shared;
    if (!nearest) return this.top(a, b);
    const single = shared.every((each) => lineageOf(nearest).includes(each));
    // The compiler chooses none of several. A digest may leave out what relates Epic's own.
    const isPlain = ({ origin, definition }: Declared): boolean => origin === 'source' && !definition!.parameters;
    if (!single && shared.every(isPlain)) return this.top(a, b);
    if (!single) return UNKNOWN;
    const [one, other] = [a, b].map((each) => this.hierarchy.asAncestor(each, nearest)!);
    const uses = one!.args.length ? this.hierarchy.varianceOf(nearest) : [];
    const args = one!.args.map((arg, index) => {
      const second = other!.args[index] ?? UNKNOWN;
      if (!((uses[index] ?? TAKES) & TAKES)) return join(arg, second);
      return !isSilent(second) && this.fits(arg, second) && this.fits(second, arg) ? arg : UNKNOWN;
    });
    return { kind: 'nominal', declared: nearest, args, inferred: a.inferred || b.inferred };
  }

  private fitsFunction(value: FunctionType, wanted: FunctionType, fits: (a: Type, b: Type) => boolean): boolean {
    const sameName = ({ parameters }: FunctionType, { name }: Parameter): Parameter | undefined =>
      parameters.find((each) => each.named && each.name === name);
    const accepted = (given: Parameter): boolean => {
      const own = sameName(value, given);
      return !!own && (!!own.optional || !given.optional) && fits(given.type, own.type);
    };
    const namesAgree =
      wanted.parameters.every((each) => !each.named || accepted(each)) &&
      value.parameters.every((each) => !each.named || each.optional || sameName(wanted, each));
    return (
      (value.effects & ~wanted.effects) === 0 &&
      (namesAgree || [value, wanted].some((each) => ['unknown', 'any', 'void'].includes(domainOf(each).kind))) &&
      fits(domainOf(wanted), domainOf(value)) &&
      fits(value.result, wanted.result)
    );
  }

  private fitsNominal(value: Nominal, wanted: Nominal, fits: (a: Type, b: Type) => boolean): boolean {
    const seen = this.hierarchy.asAncestor(value, wanted.declared);
    if (!seen) return !this.hierarchy.isComplete(value.declared);
    return seen.args.every((arg, index) => {
      const other = wanted.args[index] ?? UNKNOWN;
      const use = this.hierarchy.varianceOf(wanted.declared)[index] ?? 0;
      if (value.inferred && use === TAKES) return true;
      if (value.inferred || wanted.inferred) return !use || fits(arg, other) || fits(other, arg);
      return (!(use & GIVES) || fits(arg, other)) && (!(use & TAKES) || fits(other, arg));
    });
  }
}
