// Types that can be written, but that UEFN does not have.
import { Code } from '../../codes';
import type { Declared } from '../../model/declared';
import { has, headName, type Node, type Span } from '../../syntax/tree';
import { type Env, report } from '../env';
import { COMPARABLE, isSilent, partsOf, printType, type Type } from '../types/type';
import { requireType } from './mismatch';

const MAX_PARTS = 200;

/** A definition with such a value defines a type, wherever it stands. */
export function isTypeForm(node: Node): boolean {
  if (node.kind === 'unary') return node.operator === 'optional';
  if (node.kind === 'binary') return node.operator === '->';
  if (node.kind === 'call') return ['tuple', 'subtype', 'generator'].includes(headName(node)!);
  return node.kind === 'container' || (node.kind === 'macro' && headName(node) === 'type');
}

/** In its own body, a parametric type takes exactly its own parameters. */
export function checkRecursion(env: Env, at: Span, result: Type): void {
  const self = env.scope.container;
  if (
    result.kind !== 'type' ||
    result.of.kind !== 'nominal' ||
    result.of.declared !== self ||
    env.function ||
    env.inSignature
  )
    return;
  // A `block` is code, like a method's body.
  if (self.macro?.body.items.some(({ kind, start, end }) => kind === 'macro' && start <= at.start && at.end <= end))
    return;
  const own = env.checker.declarations.selfOf(self);
  if (result.of.args.some((arg, index) => arg !== own.args[index] && !isSilent(arg)))
    report(
      env,
      at,
      Code.IncompatibleArgument,
      `${self.name} can hold itself only with the same arguments. Write ${printType(own)}.`,
    );
}

/** In a module, `name := …` names a type, or imports a module. `type` is that of the value. */
export function checkAlias(env: Env, { name, definition }: Declared, type: Type): void {
  const { value, parameters, specifiers } = definition!;
  if (!value || has(specifiers, 'localizes') || isSilent(type)) return;
  if (type.kind === 'module') {
    if (headName(value) !== 'import')
      report(env, value, Code.Unimplemented, `A module is no value. Write ${name} := import(${type.declared.path}).`);
  } else if (!['type', 'logic', 'empty', 'function'].includes(type.kind))
    report(
      env,
      definition!.name!,
      Code.ExpectedType,
      `Only in a function can := work out a type. Write ${name}${parameters ? '(…)' : ''}:${printType(type)} = ….`,
    );
}

/** Two parametric types cannot hold each other. */
export function checkMutualRecursion(env: Env, type: Declared): void {
  const { declarations } = env.checker;
  const held = (holder: Declared): Declared[] => {
    const parts = declarations.fieldsOf(declarations.selfOf(holder));
    for (const part of parts) if (parts.length < MAX_PARTS) parts.push(...partsOf(part));
    return parts.flatMap((part) =>
      part.kind === 'nominal' && part.declared.origin === 'source' && part.args.some(({ kind }) => kind === 'variable')
        ? part.declared
        : [],
    );
  };
  const other = type.definition!.parameters && held(type).find((each) => each !== type && held(each).includes(type));
  if (other)
    report(
      env,
      type.definition!.name!,
      Code.Unimplemented,
      `The parametric types ${type.name} and ${other.name} cannot hold each other. Join them into one.`,
    );
}

function isHashable(key: Type): boolean {
  if (key.kind === 'array') return key.of.kind === 'char' || isSilent(key.of);
  return key.kind === 'option' ? isHashable(key.of) : key.kind !== 'map';
}

export function requireKey(env: Env, at: Span, key: Type, what: string): void {
  if (requireType(env, at, key, COMPARABLE, what) && !isHashable(key))
    report(env, at, Code.Unimplemented, `${printType(key)} cannot be the key of a map. Use a struct or a tuple.`);
  // A key must be comparable, but keeps its own type.
  env.checker.notes?.conversions.delete(at);
}
