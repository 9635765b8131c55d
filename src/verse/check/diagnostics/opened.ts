// A `using` inside a function, which opens an object's members.
import { Code } from '../../codes';
import type { Node } from '../../syntax/tree';
import { enclosingType, type Env, fits, report } from '../env';
import { isSilent, printType, type Type, upperBound } from '../types/type';
import type { Problem } from './problem';

/** False if it opens nothing. */
export function checkOpened(env: Env, node: Node, value: Type): boolean {
  const problem = problemOf(env, node, upperBound(value));
  if (problem) report(env, node, ...problem);
  return !problem;
}

function problemOf(env: Env, node: Node, type: Type): Problem | undefined {
  const unsupported = Code.ScopedUsingContextUnsupported;
  if (node.kind === 'path' || type.kind === 'module' || type.kind === 'type')
    return [unsupported, 'In a function, using takes an object. For a module, move the line to the top of the file.'];
  if (isSilent(type)) return undefined;
  if (node.kind !== 'name' && node.kind !== 'member')
    return [unsupported, 'A using takes the name of an object. Define the name first.'];
  if (node.kind === 'name' && env.locals.find(node.name)[0]?.variable)
    return [unsupported, 'A using cannot take a var. Copy it to a constant.'];
  const { declarations } = env.checker;
  const covers = (other: Type): boolean =>
    other.kind === 'nominal' && declarations.isComplete(other.declared) && fits(env, other, type);
  const self = enclosingType(env.scope);
  const fix = `has the members of ${printType(type)} already. Remove this using, and name the object before each dot.`;
  if (self && covers(declarations.selfOf(self))) return [Code.ScopedUsingSelfSubtype, `Self ${fix}`];
  // A using of an outer block does not count.
  return env.locals.opened?.some(covers) ? [Code.ScopedUsingExistingSubtype, `An earlier using ${fix}`] : undefined;
}
