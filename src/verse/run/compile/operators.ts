import { type Type } from '../../check/types/type';
import {
  type Binary,
  type Call,
  headName,
  isComparison,
  type Node,
  ORDERINGS,
  type Unary,
  unwrap,
} from '../../syntax/tree';
import { compareAsIs } from '../values/tags';
import { excerptOf } from './assertions';
import { callChosen } from './calls';
import { branchOn } from './failure';
import { compileLiteral } from './literals';
import { type Atom, compile, compileAs, convert, tagging, type Unit, VOID } from './unit';
import { combine } from './untyped';

const INT_OPERATORS = new Map(Object.entries({ '+': 'add', '-': 'subtract', '*': 'multiply' }));

export interface Operand {
  value: Atom;
  type: Type;
  /** With a type variable kept, where `type` is its bound. */
  written?: Type;
}

export function operandOf(node: Node, unit: Unit): Operand {
  return { value: compile(node, unit), type: unit.typeOf(node), written: unit.results.typeOf(node) };
}

/** `operator'+'(1, 2)` as `1 + 2`, where no function of that name takes the call. */
export function asOperation(node: Call, unit: Unit): Binary | Unary | undefined {
  const [, form, operator] = /^(operator|prefix)'([-+*/?=]|[<>]=?|<>)'$/.exec(headName(node) ?? '') ?? [];
  if (!operator || unit.results.callOf(node)) return undefined;
  const [{ start, end, args }, isUnary] = [node, form === 'prefix' || operator === '?'];
  if (args.length !== (isUnary ? 1 : 2)) return undefined;
  return isUnary
    ? {
        kind: 'unary',
        operator: operator === '?' ? 'query' : (operator as Unary['operator']),
        operand: args[0]!,
        start,
        end,
      }
    : { kind: 'binary', operator, left: args[0]!, right: args[1]!, start, end };
}

export function compileBinary(node: Binary, unit: Unit): Atom {
  const { operator, left, right } = node;
  if (operator === 'and') {
    compile(left, unit, false);
    return compile(right, unit);
  }
  if (operator === 'or')
    return branchOn(
      [left],
      unit,
      (value) => convert(value, unit.results.typeOf(left), unit.results.typeOf(node), unit),
      () => compileAs(right, unit.results.typeOf(node), unit),
    );
  if (isComparison(node)) return compare(node, unit)[0].value;
  if (!['+', '-', '*', '/'].includes(operator)) return unit.unsupported(node);
  return arithmetic(operator, operandOf(left, unit), operandOf(right, unit), node, unit);
}

/** Gives the first and the last operand: `A < B < C` tests both pairs, and yields A. */
function compare({ operator, left, right }: Binary, unit: Unit): [Operand, Operand] {
  const chained = left.kind === 'binary' && ORDERINGS.has(operator) && ORDERINGS.has(left.operator);
  const [first, a = first] = chained ? compare(left, unit) : [sideOf(left, unit)];
  const b = sideOf(right, unit);
  for (const operand of [a, b]) requireDeclared(operand, unit);
  const holds = ORDERINGS.has(operator)
    ? ordering(operator, a, b)
    : `${operator === '=' ? '' : '!'}(${equality(a, b, unit)})`;
  const { assertion, exits } = unit;
  if (assertion?.fail === exits.fail) {
    const shown = [a.value, unit.constant(a.type), unit.constant(operator), b.value, unit.constant(b.type)];
    unit.line(`if(!(${holds}))${assertion.compared}=[${shown.join()}];`);
  }
  unit.require(holds);
  return [first, b];
}

/** An assertion names the side of a comparison that fails before it can be compared. */
function sideOf(node: Node, unit: Unit): Operand {
  const { assertion, exits } = unit;
  if (assertion?.fail !== exits.fail) return operandOf(node, unit);
  unit.line(`${assertion.compared}=${unit.constant(excerptOf(node, unit))};`);
  const operand = operandOf(node, unit);
  unit.line(`${assertion.compared}=undefined;`);
  return operand;
}

function requireDeclared({ value, type }: Operand, unit: Unit): void {
  if (type.kind === 'unknown') unit.line(`refuseAsset(${value});`);
}

export function equality(a: Operand, b: Operand, unit: Unit): string {
  const isPlain = ({ type }: Operand): boolean =>
    type.kind === 'nominal' ? type.declared.kind !== 'struct' : ['int', 'char', 'char32'].includes(type.kind);
  if (isPlain(a) && a.type.kind === b.type.kind) return `${a.value}===${b.value}`;
  const [one, other] = [a.written ?? a.type, b.written ?? b.type];
  if (compareAsIs(one, other)) return `equal(${a.value},${b.value})`;
  return `equal(${tagging(a.value, one, unit)},${tagging(b.value, other, unit)})`;
}

function ordering(operator: string, { value: a, type }: Operand, { value: b, type: other }: Operand): string {
  if (type.kind === 'rational' || other.kind === 'rational') return `compareRatios(${a},${b})${operator}0`;
  // NaN equals itself.
  return `${a}${operator}${b}${type.kind !== 'int' && operator.endsWith('=') ? `||${a}!==${a}&&${b}!==${b}` : ''}`;
}

/** Adding 0 to a float turns -0 into 0, since Verse has no negative zero. */
export function arithmetic(operator: string, x: Operand, y: Operand, node: Node, unit: Unit): Atom {
  const [a, b, chosen] = [x.value, y.value, unit.results.operatorOf(node)];
  if (chosen) return callChosen(chosen, [a, b], unit);
  for (const operand of [x, y]) requireDeclared(operand, unit);
  // Only a number of its own kind can be added to an int or a float, or divided by an int, and only a list added to a list.
  const isAlike = '+-'.includes(operator) || (operator === '/' && y.type.kind === 'int');
  const known = isAlike ? [x, y].find(({ type }) => type.kind !== 'unknown')?.type.kind : undefined;
  const kinds = [x, y].map(({ type }) => (type.kind === 'unknown' && known ? known : type.kind));
  const all = (...wanted: Type['kind'][]): boolean => kinds.every((kind) => wanted.includes(kind));
  if (kinds.includes('never')) return VOID;
  if (all('int', 'rational')) {
    if (operator === '/') return unit.attempt(`divide(${a},${b})`);
    return unit.keep(
      all('int') ? `${INT_OPERATORS.get(operator)}(${a},${b})` : `combineRatios('${operator}',${a},${b})`,
    );
  }
  if (all('float')) return unit.keep(operator === '/' ? `${a}/(${b}+0)+0` : `${a}${operator}${b}+0`);
  if (all('int', 'float')) return unit.keep(`Number(${a})*Number(${b})+0`);
  if (all('array', 'tuple')) {
    const whole = unit.results.typeOf(node.kind === 'set' ? unwrap(node.target) : node);
    return unit.keep(`concatenate(${[x, y].map(({ value, type }) => convert(value, type, whole, unit)).join()})`);
  }
  return unit.keep(`${unit.constant(combine)}('${operator}',${a},${b},${kinds.includes('float')})`);
}

export function compileUnary(node: Unary, unit: Unit): Atom {
  const { operator, operand } = node;
  if (operator === 'not') {
    const fail = (): Atom => {
      unit.line(unit.exits.fail);
      return VOID;
    };
    return branchOn([operand], unit, fail, () => 'false', true);
  }
  if (operator === '-' && (operand.kind === 'int' || operand.kind === 'float'))
    return compileLiteral(operand, unit, -1);
  const [{ value, type }, chosen] = [operandOf(operand, unit), unit.results.operatorOf(node)];
  if (chosen) return callChosen(chosen, [value], unit);
  if (operator === 'query') {
    requireDeclared({ value, type }, unit);
    unit.require(value);
    return unit.keep(`${value}!==true&&${value}.value`);
  }
  if (operator === '+') return value;
  return operator === '-' ? arithmetic('-', { value: '0', type }, { value, type }, node, unit) : unit.unsupported(node);
}
