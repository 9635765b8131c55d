// A condition that fails takes back its own writes, so `if (set Count[P] = N, N >= 10)` never counts to ten.
import { Code } from '../../codes';
import { descendants, flatten, type If, isComparison, type Node, unwrap } from '../../syntax/tree';
import { report } from '../env';
import { meaningOf, type Site } from './site';

export function warnOfRolledBackWrite({ condition, onFalse }: If, site: Site): void {
  // With an `else`, the author has thought of the failure.
  if (onFalse) return;
  const items = flatten(condition.items).map(unwrap);
  const write = items.find((item) => item.kind === 'set');
  const variable = write && meaningOf(collectionOf(write.target), site)?.declared;
  if (!write || !variable) return;
  // A test of the variable itself is a transaction on purpose: `if (set Gold -= Price, Gold >= 0)`.
  const isOfVariable = (test: Node): boolean =>
    [...descendants([test])].some((node) => meaningOf(node, site)?.declared === variable);
  // Only comparisons count. A look-up after a write is common in sound code, since it seldom fails.
  const test = items.slice(items.indexOf(write) + 1).find((item) => isComparison(item) && !isOfVariable(item));
  if (!test) return;
  const message = `If this fails, the write to ${variable.name} before it is taken back. To keep the write, give it an if of its own.`;
  report(site.env, test, Code.RolledBackWrite, message);
}

/** `Scores` of `Scores[Team][Player]`. */
function collectionOf(target: Node): Node {
  return target.kind === 'call' ? collectionOf(target.callee) : target;
}
