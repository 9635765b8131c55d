// 3514: a name that the language keeps for itself.
import { Code } from '../../codes';
import { isReserved } from '../../syntax/reserved-words';
import type { Name } from '../../syntax/tree';
import { type Env, report } from '../env';

/** Not reserved, but visible everywhere, and in no digest. */
const PREDEFINED = new Set(
  'char comparable rational weak_map concrete_subtype override unique concrete castable localizes'.split(' '),
);

/** A word or an operator of the language itself. */
export function isPredefined(name: string): boolean {
  return PREDEFINED.has(name) || isReserved(name) || name.endsWith("'");
}

/** An extension method is only found after a dot, so it clashes with no predefined name. */
export function checkReservedName(env: Env, node: Name, isExtension = false): boolean {
  const { name, qualifier } = node;
  if (!qualifier && !isExtension && PREDEFINED.has(name)) {
    report(env, node, Code.AmbiguousDefinition, `Verse defines ${name} already. Choose another name.`);
    return false;
  }
  const reserved = isReserved(name) || (name === 'local' && env.scope.symbols.verseVersion > 0);
  if (!reserved || (qualifier && env.scope.container.kind === 'enum')) return true;
  report(env, node, Code.RedefinitionOfReservedIdentifier, `${name} is reserved. Choose another name.`);
  return false;
}
