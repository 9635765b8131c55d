import { counted } from '../../../base/counted';
import { type Definition, type Node, unwrap } from '../../syntax/tree';
import type { Argument, Attempt } from '../attempt';
import { type Env, fits, infer } from '../env';
import { Inference } from '../types/infer';
import { substitute } from '../types/substitute';
import { type FunctionType, isSilent, type Parameter, tupleOf, UNKNOWN, upperBound } from '../types/type';
import type { Meaning } from '../meaning';
import { inferKept } from './values';

export function inferArguments(nodes: Node[], env: Env): Argument[] {
  return nodes.map((node) => {
    if (isNamed(node)) return { node, name: node.name?.name, type: infer(node.value!, env) };
    const [type, inner] = [inferKept(node, node.kind === 'block' ? { ...env, inArguments: true } : env), unwrap(node)];
    // Our tuples have no named parts.
    return { node, type: inner.kind === 'tuple' && inner.items.some(isNamed) ? UNKNOWN : type };
  });
}

function isNamed(node: Node): node is Definition {
  return node.kind === 'definition' && node.named && !!node.value;
}

/** A lone parameter of such a type takes the whole tuple of arguments, even with named parts. */
function takesAnything({ parameters }: FunctionType): boolean {
  return parameters.length === 1 && !parameters[0]!.named && ['any', 'void'].includes(parameters[0]!.type.kind);
}

/** A call passes one value: several arguments are a tuple, and a tuple is several arguments. */
function pair(parameters: Parameter[], args: Argument[], at: Node): [Parameter, Argument][] | undefined {
  if (parameters.length === args.length) return parameters.map((parameter, index) => [parameter, args[index]!]);
  if (parameters.length === 1) {
    const { kind } = upperBound(parameters[0]!.type);
    const takesMany = ['tuple', 'array', 'any', 'void', 'unknown', 'comparable'].includes(kind);
    return takesMany ? [[parameters[0]!, { node: at, type: tupleOf(args.map(({ type }) => type)) }]] : undefined;
  }
  const whole = args.length === 1 ? upperBound(args[0]!.type) : undefined;
  if (whole && (isSilent(whole) || (!parameters.length && whole.kind === 'void'))) return [];
  if (whole?.kind !== 'tuple' || whole.items.length !== parameters.length) return undefined;
  return parameters.map((parameter, index) => [parameter, { node: args[0]!.node, type: whole.items[index]! }]);
}

export function attempt(meaning: Meaning, args: Argument[], at: Node, env: Env): Attempt {
  const { relations, declarations } = env.checker;
  const generic = meaning.type as FunctionType;
  const [positional, given] = [generic.parameters.filter(({ named }) => !named), args.filter(({ name }) => !name)];
  const pairs = pair(positional, given, at);
  let problem: Attempt['problem'] = pairs
    ? undefined
    : `takes ${counted(positional.length, 'argument')}, not ${given.length}`;
  for (const argument of args) {
    const parameter = argument.name && generic.parameters.find(({ named, name }) => named && name === argument.name);
    if (parameter) pairs?.push([parameter, argument]);
    else if (
      argument.name &&
      !positional.some(({ type }) => isSilent(type) || type.kind === 'variable') &&
      !takesAnything(generic)
    )
      problem ??= `has no parameter ?${argument.name}`;
  }
  const firstNamed = args.findIndex(({ name }) => name);
  if (firstNamed >= 0 && args.slice(firstNamed).some(({ name }) => !name)) problem ??= 'takes named arguments last';
  if (
    firstNamed >= 0 &&
    positional.length > 1 &&
    given.length === 1 &&
    given[0]!.node.kind === 'name' &&
    !isSilent(given[0]!.type)
  )
    problem ??= 'takes no tuple beside named arguments';
  if (firstNamed >= 0 && new Set(args.map(({ name }, index) => name ?? index)).size < args.length)
    problem ??= 'takes each named argument once';
  const missing = generic.parameters.find(
    ({ named, optional, name }) => named && !optional && !args.some((arg) => arg.name === name),
  );
  if (missing && !given.some(({ type }) => isSilent(type))) problem ??= `needs ?${missing.name} := …`;

  const inference = new Inference(generic.variables, relations, declarations);
  if (generic.variables.length) {
    if (meaning.receiver) inference.match(generic.receiver!, meaning.receiver);
    for (const [{ type, binds }, argument] of pairs ?? []) {
      inference.match(type, argument.type);
      if (binds && argument.type.kind === 'type' && argument.type.exact) inference.match(binds, argument.type.of);
    }
    inference.matchGeneric();
  }
  // In `t:subtype(k)`, whatever t is says something of k.
  for (const [variable, type] of inference.substitution) if (!isSilent(type)) inference.match(variable.bound, type);
  const { substitution } = inference;
  // A type that is passed is not widened to suit the other arguments.
  for (const [{ binds }, { type }] of generic.variables.length ? (pairs ?? []) : [])
    if (binds && type.kind === 'type' && type.exact) substitution.set(binds, type.of);
  // The arguments of a parametric type are written out.
  const inferred = generic.result.kind !== 'type';
  const filled: Attempt['pairs'] = [];
  for (const [open, argument] of pairs ?? []) {
    const parameter = substitution.size ? { ...open, type: substitute(open.type, substitution, inferred) } : open;
    if (!parameter.inferred && !fits(env, argument.type, parameter.type)) problem ??= { argument, parameter };
    filled.push([parameter, argument]);
  }
  for (const [variable, type] of substitution) {
    const bound = substitute(variable.bound, substitution);
    if (!fits(env, type, bound)) problem ??= `needs a ${variable.name} that is a subtype of its bound`;
  }
  const packing = positional.length === given.length ? 'each' : positional.length === 1 ? 'packed' : 'spread';
  const type = substitute(generic, substitution, inferred) as FunctionType;
  return { meaning, type, packing, pairs: filled, substitution, problem };
}
