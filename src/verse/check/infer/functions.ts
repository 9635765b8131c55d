import { Code } from '../../codes';
import { lookUp } from '../../model/lookup';
import { type Definition, flatten, has, type Node, unwrap } from '../../syntax/tree';
import { checkStatement } from '../diagnostics/assignments';
import { noteStatement } from '../diagnostics/defer';
import { checkResult } from './jumps';
import { checkMessageParameters } from '../diagnostics/messages';
import { requireType } from '../diagnostics/mismatch';
import { type Env, infer, Locals, type Signature } from '../env';
import { DECIDES, DEFAULT_EFFECTS, HEAP } from '../types/effects';
import { isSilent, VOID } from '../types/type';
import { inferKept } from './values';

/** `outer` is the environment around the function. */
export function checkFunctionBody(definition: Definition, { type, locals }: Signature, outer: Env): void {
  const { effects, result } = type;
  const name = definition.name?.name ?? 'this function';
  const env: Env = {
    checker: outer.checker,
    scope: outer.scope,
    locals: new Locals(locals),
    allowed: effects,
    place: 'function',
    function: { name, definition, result, effects },
  };
  for (const [index, item] of flatten(definition.parameters ?? []).entries()) {
    const parameter = item.kind === 'where' ? item.subject : item;
    if (parameter.kind !== 'definition' || !parameter.value) continue;
    requireType(
      env,
      parameter.value,
      infer(parameter.value, { ...env, allowed: effects | HEAP }),
      type.parameters[index]!.type,
      `?${parameter.name?.name}`,
    );
  }
  const { value } = definition;
  if (!value) return;
  if (has(definition.specifiers, 'localizes')) {
    checkMessageParameters(env, type);
    return checkLocalized(value, env);
  }
  const items = value.kind === 'block' && !value.parenthesised ? value.items : [value];
  let [last, ended] = [undefined as ReturnType<typeof infer> | undefined, false];
  for (const [index, item] of items.entries()) {
    const discarded = result.kind === 'void' || index < items.length - 1;
    if (index < items.length - 1) noteStatement(item);
    last = discarded && checkStatement(item, env) ? undefined : (discarded ? infer : inferKept)(item, env);
    ended ||= last?.kind === 'never';
  }
  if (result.kind !== 'void' && !isSilent(result) && !(effects & DECIDES)) checkResult(env, value);
  if (!items.length && ['int', 'float', 'nominal'].includes(result.kind))
    requireType(env, value, VOID, result, `The result of ${name}`, Code.IncompatibleReturnValue);
  if (last && !ended)
    requireType(env, items.at(-1)!, last, result, `The result of ${name}`, Code.IncompatibleReturnValue);
}

/** A message's text is no string, and what goes into it needs no ToString. A name that is no parameter stays text. */
export function checkLocalized(value: Node, env: Env): void {
  const text = unwrap(value);
  for (const part of text.kind === 'string' ? text.parts : [text]) {
    const name = unwrap(part);
    if (
      text.kind === 'string' &&
      name.kind === 'name' &&
      !env.locals.find(name.name).length &&
      !lookUp(name.name, env.scope).length
    )
      continue;
    infer(part, { ...env, place: 'function', allowed: DEFAULT_EFFECTS });
  }
}
