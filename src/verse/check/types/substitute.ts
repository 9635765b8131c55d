import { partsOf, type Type, UNKNOWN, type Variable } from './type';

export type Substitution = Map<Variable, Type>;

/** Types can double at each step of a chain of generic calls. Past this, one is unknown. */
const MAX_PARTS = 400;

/** `inferred` says that the substitution comes from a call's arguments. */
export function substitute(root: Type, substitution: Substitution, inferred = false): Type {
  if (!substitution.size) return root;
  let parts = 0;
  const copy = (type: Type, active: boolean): Type => {
    if (++parts > MAX_PARTS) return UNKNOWN;
    const inner = (each: Type): Type => copy(each, active);
    switch (type.kind) {
      case 'variable':
        return active && substitution.has(type) ? copy(substitution.get(type)!, false) : type;
      case 'array':
      case 'option':
      case 'generator':
      case 'type':
        return { ...type, of: inner(type.of) };
      case 'map':
        return { ...type, key: inner(type.key), of: inner(type.of) };
      case 'tuple':
        return { ...type, items: type.items.map(inner) };
      case 'nominal':
        return type.args.length
          ? { ...type, args: type.args.map(inner), inferred: type.inferred || (inferred && active) }
          : type;
      case 'function':
        return {
          ...type,
          parameters: type.parameters.map((parameter) => ({
            ...parameter,
            type: inner(parameter.type),
            inferred: parameter.inferred || (inferred && active && mentions(parameter.type, substitution)),
          })),
          result: inner(type.result),
          receiver: type.receiver && inner(type.receiver),
        };
      default:
        return type;
    }
  };
  return copy(root, true);
}

function mentions(type: Type, substitution: Substitution): boolean {
  return type.kind === 'variable' ? substitution.has(type) : partsOf(type).some((part) => mentions(part, substitution));
}

/** With its own variables unknown: how a generic function compares with another type. */
export function erased<T extends Type & { variables: Variable[] }>(type: T): T {
  return substitute(type, new Map(type.variables.map((variable) => [variable, UNKNOWN]))) as T;
}
