// What is used before it exists: a later constant or alias of the same file, or a class in its own defaults.
import { Code } from '../../codes';
import type { Declared } from '../../model/declared';
import type { Definition, Name, Span } from '../../syntax/tree';
import { type Env, report } from '../env';

export function checkOrder(env: Env, use: Name, { kind, definition, source, owner, scope }: Declared): void {
  const isOwnType = env.place === 'type' && source === env.scope.source && !!definition && isInHead(use, definition);
  if (isOwnType && (kind === 'data' || kind === 'function')) return reportOwnType(env, use);
  if (kind === 'data' && env.place === 'module' && owner === env.scope.container && source !== env.scope.source) {
    const message = `A constant cannot use ${use.name} from another file of its module. Move them into one file.`;
    if (env.scope.symbols.sources.has(source!)) report(env, use, Code.Unimplemented, message);
  }
  if (!definition || source !== env.scope.source || definition.end < use.end || owner!.isType) return;
  if (scope !== env.scope && scope !== env.scope.parent) return;
  const within = definition.start <= use.start;
  const early =
    kind === 'data'
      ? env.place === 'module' && owner === env.scope.container
      : kind === 'alias' && (within || (!definition.parameters && !env.function && !env.inSignature));
  if (!early || (kind === 'alias' && isInValue(env, use))) return;
  const fix = within
    ? 'is used in its own definition. Break the circle.'
    : 'is defined further down. Move it above this line.';
  report(env, use, Code.Unimplemented, `${use.name} ${fix}`);
}

/** The values of constants and fields are worked out after all aliases. */
function isInValue({ scope }: Env, use: Span): boolean {
  return scope.container.all.some(({ kind, source, definition }) => {
    const value = kind === 'data' && source === scope.source && definition!.value;
    return value && value.start <= use.start && use.end <= value.end;
  });
}

function isInHead(use: Span, { start, end, value }: Definition): boolean {
  return start <= use.start && use.end <= (value?.start ?? end);
}

export function reportOwnType(env: Env, use: Name): void {
  report(env, use, Code.Unimplemented, `${use.name} is used in its own type. Write the name of a type.`);
}

export function checkMadeInItself(env: Env, at: Span, made: Declared): void {
  if (env.place === 'field' && env.scope.container === made)
    report(
      env,
      at,
      Code.Unimplemented,
      `A default of ${made.name} cannot make a ${made.name}. Start with an empty option.`,
    );
}
