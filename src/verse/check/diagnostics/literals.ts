// A literal that its type cannot hold.
import { Code } from '../../codes';
import type { Literal } from '../../syntax/tree';
import { type Env, report } from '../env';

const INT_LIMIT = 2n ** 63n;

export function checkLiteral(env: Env, node: Literal): void {
  const { kind, text } = node;
  if (kind === 'int' && text.length > 17) {
    const negative = /-(?:[\s(]|<#[^#]*#>)*$/.test(
      env.scope.source?.text.slice(Math.max(0, node.start - 80), node.start) ?? '',
    );
    if (text.length > 400 || BigInt(text) >= INT_LIMIT + BigInt(negative))
      report(env, node, Code.IntegerLiteralOutOfRange, `An int literal ends at ${INT_LIMIT - 1n}. Use a float.`);
  } else if (kind === 'float') {
    if (/f(16|32)$/.test(text)) report(env, node, Code.Unsupported, 'A float has 64 bits. Remove the suffix.');
    else if (Number.parseFloat(text) === Infinity)
      report(env, node, Code.FloatLiteralOutOfRange, 'This is too large for a float. Write Inf, or a smaller number.');
  } else if (kind === 'char32' && text.startsWith('0u') && Number.parseInt(text.slice(2), 16) > 0x10ffff)
    report(env, node, Code.UnicodeOutOfRange, 'No character has this number. Write one up to 0u10ffff.');
}
