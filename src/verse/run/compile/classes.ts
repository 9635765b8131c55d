import { remember } from '../../../base/maps';
import { SUSPENDS } from '../../check/types/effects';
import { substitute } from '../../check/types/substitute';
import { ANY, type FunctionType, type Nominal, printType, type Type, UNKNOWN } from '../../check/types/type';
import type { Declared } from '../../model/declared';
import { lineageOf } from '../../model/lookup';
import { Unsupported } from '../values/errors';
import type { Kinds } from '../values/kinds';
import type { Callable } from '../values/machine';
import { differInTags, needsTags, tagged, taggedResult } from '../values/tags';
import {
  Enumerator,
  Instance,
  type Int,
  settled,
  Tagged,
  TypeValue,
  unknownKind,
  untagged,
  type Value,
} from '../values/value';
import { compileFinish } from './functions';
import type { Linker } from './linker';
import { asValue, WithNamed } from './support';
import { PLAIN, type Variant } from './variants';

/** How instances of one type are made: `new Blank()`, then the given fields, then `finish`. */
export interface Layout {
  Blank: new () => Instance;
  finish: Callable;
}

/** The types of one run. A Verse class is a JavaScript class with all of its methods, inherited ones too. */
export class Classes {
  private readonly plainLayouts = new Map<Declared, Layout>();
  private readonly layouts = new Map<Variant, Map<Declared, Layout>>([[PLAIN, this.plainLayouts]]);
  /** By a layout's `Blank`: its type, with the arguments that were known. */
  private readonly madeAs = new Map<unknown, Nominal>();
  private readonly types = new Map<Declared, TypeValue>();

  constructor(private readonly linker: Linker) {}

  valueOf(type: Type): TypeValue {
    if (type.kind === 'nominal') return this.typeOf(type.declared);
    const { low = -Infinity, high = Infinity } = ('limits' in type && type.limits) || {};
    return new TypeValue(printType(type), (value) => {
      if (type.kind === 'any' || type.kind === 'void') return true;
      if (type.kind !== 'int' && type.kind !== 'float')
        throw new Unsupported(`Cannot run a cast to ${printType(type)}: values do not carry that type.`);
      // The checker could not work these limits out.
      if (type.limits?.seen) throw new Unsupported(`Cannot run a cast to this ${type.kind}: its limits are not known.`);
      const marked = tagged(value, UNKNOWN, ANY, this.linker.kinds);
      const kind = marked instanceof Tagged ? marked.kind : typeof marked === 'bigint' && 'int';
      const number = untagged(value) as Int;
      if (kind === 'unknown') throw unknownKind(Number(number));
      if (kind !== type.kind) return false;
      const isPast = type.limits?.exact?.some(({ direction, limit }) =>
        direction > 0 ? number < limit : number > limit,
      );
      return !type.limits || (Number(number) >= low && Number(number) <= high && !isPast);
    });
  }

  typeOf(declared: Declared): TypeValue {
    return remember(this.types, declared, () => {
      const accepts = (value: Value): boolean =>
        value instanceof Instance
          ? lineageOf(value.type.declared!).includes(declared)
          : value instanceof Enumerator && value.declared.owner === declared;
      const fields = [...this.linker.members.fieldsOf(declared)].map(([key, { name }]) => [name, key] as const);
      return new TypeValue(declared.name, accepts, declared, fields);
    });
  }

  /** `args` are those of a parametric type, where they are known. */
  layoutOf(declared: Declared, args?: Type[]): Layout {
    // Natives ask for each instance that they make.
    const plain = !args?.length && this.plainLayouts.get(declared);
    if (plain) return plain;
    const {
      results: { declarations },
      variants,
    } = this.linker;
    const variant = args?.length ? variants.of(declarations.bindingsOf({ kind: 'nominal', declared, args })) : PLAIN;
    return remember(
      remember(this.layouts, variant, () => new Map()),
      declared,
      () => {
        const layout: Layout = {
          Blank: this.classFor(substitute(declarations.selfOf(declared), variant) as Nominal),
          finish: (instance: Instance) => (layout.finish = compileFinish(declared, this.linker))(instance),
        };
        return layout;
      },
    );
  }

  /** A member's value or result, for code that takes a `box(int)` as a `box(comparable)`. */
  widened(value: Value, object: Instance, member: Declared, seen: Type): Value {
    const own = this.linker.results.declarations.memberType(member, this.madeAs.get(object.constructor)!);
    const from = member.kind === 'function' ? (own as FunctionType).result : own;
    return needsTags(from, seen) ? tagged(value, from, seen, this.linker.kinds) : value;
  }

  private classFor(type: Nominal): Layout['Blank'] {
    const { declared } = type;
    const { members, code: cache } = this.linker;
    // Every instance starts with all of its slots, so that all have one shape.
    const slots = [...members.fieldsOf(declared)].map(
      ([key, field]) => `this.${key}=${members.isVariable(field) ? `this.${key}o=` : ''}undefined;`,
    );
    const make = cache.factoryOf(declared, `return function(){${slots.join('')}this.native=undefined;}`);
    const Blank = make() as Layout['Blank'];
    const prototype = Object.create(Instance.prototype) as Record<string, unknown>;
    Object.assign(Blank, { prototype: Object.assign(prototype, { type: this.typeOf(declared), constructor: Blank }) });
    this.madeAs.set(Blank, type);
    for (const method of lineageOf(declared).flatMap(({ all }) => all)) {
      if (method.kind !== 'function') continue;
      const key = members.methodKeyOf(method);
      let code: Callable | undefined;
      prototype[key] = (...args: Value[]) => (prototype[key] = code ??= this.dispatch(method, type))(...args);
    }
    return Blank;
  }

  /** The nearest override that has code, taking the arguments of `method`. */
  private dispatch(method: Declared, type: Nominal): Callable {
    const { linker } = this;
    const overrides = linker.members.overridesOf(method, type.declared);
    const hasCode = (each: Declared): unknown =>
      each.origin === 'source' ? each.definition!.value : linker.nativeOf(each);
    const chosen = overrides.find(hasCode) ?? overrides[0]!;
    const [wanted, actual] = [method, chosen].map((each) => linker.results.declarations.signatureOf(each).type);
    const { declarations } = linker.results;
    // With the arguments that the class gives to a parametric base.
    const [seen, own] = [method, chosen].map((each) => declarations.memberType(each, type) as FunctionType);
    const bindings = declarations.bindingsOf(declarations.asAncestor(type, chosen.owner!)!);
    const code = linker.codeOf(chosen, linker.variants.of(bindings));
    return method.definition!.receiver ? code : withTags(adapt(code, actual!, wanted!), own!, seen!, linker.kinds);
  }
}

const shapeOf = ({ parameters }: FunctionType): string =>
  parameters.map(({ named, name }) => (named ? name : '_')).join();

/** An override may take a `comparable` for an int, or give an int for a `comparable`. */
function withTags(code: Callable, actual: FunctionType, wanted: FunctionType, kinds: Kinds): Callable {
  if (!differInTags(actual, wanted) || shapeOf(actual) !== shapeOf(wanted)) return code;
  const tag = (arg: Value, index: number): Value =>
    tagged(arg, wanted.parameters[index]!.type, actual.parameters[index]!.type, kinds);
  const from = { ...actual, effects: wanted.effects };
  return (self: Value, ...args: Value[]) => taggedResult(code(self, ...args.map(tag)) as Value, from, wanted, kinds);
}

/** An override may take two parameters for one tuple, order its named ones differently, or not suspend. */
function adapt(code: Callable, actual: FunctionType, wanted: FunctionType): Callable {
  if (wanted.effects & ~actual.effects & SUSPENDS) {
    const plain = adapt(code, actual, { ...wanted, effects: 0 });
    return (...args: Value[]) => settled(plain(...args) as Value);
  }
  if (shapeOf(actual) === shapeOf(wanted)) return code;
  return (self: Value, ...args: Value[]) => {
    const positional = args.filter((_, index) => !wanted.parameters[index]!.named);
    const named = new Map(
      wanted.parameters.flatMap((each, index) => (each.named ? [[each.name!, args[index]] as const] : [])),
    );
    const whole = positional.length === 1 ? positional[0] : positional;
    const takesNamed = actual.parameters.some((each) => each.named);
    return asValue({ code }, actual.parameters, self)(takesNamed ? new WithNamed(whole, named) : whole);
  };
}
