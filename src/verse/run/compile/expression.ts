import { headName, type Macro, type Node } from '../../syntax/tree';
import { compileArchetype } from './archetypes';
import { compileArguments, pack } from './arguments';
import { compileAssert } from './assertions';
import { compileAssignment } from './assignments';
import { compileCall } from './calls';
import { compileArms, compileBranch, compileSpawn } from './concurrency';
import { compileCase, compileIf, compileUsing } from './control';
import { compileLogic, compileOption } from './failure';
import { compileArray, compileLiteral, compileLocalized, compileMap, compileString, isLocalized } from './literals';
import { compileFor, compileLoop } from './loops';
import { compileName } from './names';
import { asOperation, compileBinary, compileUnary } from './operators';
import { compileDefer, compileSequence } from './sequence';
import { type Atom, compile, type Unit, VOID } from './unit';

type Rule = (node: Macro, unit: Unit, used: boolean) => Atom;

const compileBody: Rule = ({ body }, unit, used) => compileSequence(body.items, unit, used);
const compileProfile: Rule = (node, unit, used) => {
  compileSequence(node.args ?? [], unit, false);
  return compileBody(node, unit, used);
};
const later: Rule = (node, unit) => unit.unsupported(node, 'UEFN does not have this form yet');

const RULES = new Map<string, Rule>(
  Object.entries({
    array: compileArray,
    map: compileMap,
    option: compileOption,
    logic: compileLogic,
    assert: compileAssert,
    block: compileBody,
    profile: compileProfile,
    loop: compileLoop,
    for: compileFor,
    case: compileCase,
    defer: compileDefer,
    using: compileUsing,
    spawn: compileSpawn,
    branch: compileBranch,
    sync: compileArms,
    race: compileArms,
    rush: compileArms,
    ...Object.fromEntries(['first', 'await', 'upon', 'when', 'batch'].map((name) => [name, later])),
  }),
);

/** Chooses the rule for a node. The rules reach it through `compile` and their `Unit`. */
export function compileForm(node: Node, unit: Unit, used: boolean): Atom {
  const type = unit.results.typeOf(node);
  if (type.kind === 'type' && type.exact && type.of.kind !== 'variable' && namesType(node, unit))
    return unit.constant(unit.linker.classes.valueOf(type.of));
  switch (node.kind) {
    case 'name':
    case 'member':
      return compileName(node, unit);
    case 'call': {
      const operation = asOperation(node, unit);
      if (operation) return compileForm(operation, unit, used);
      return headName(node) === 'import' ? VOID : compileCall(node, unit);
    }
    case 'string':
      return compileString(node, unit);
    case 'macro':
      return ((node.head.kind === 'name' && RULES.get(node.head.name)) || compileArchetype)(node, unit, used);
    case 'if':
      return compileIf(node, unit, used);
    case 'unary':
      return compileUnary(node, unit);
    case 'binary':
      return compileBinary(node, unit);
    case 'definition': {
      if (node.named && node.value) return unit.keep(pack(compileArguments([node], unit), unit));
      if (!node.name || !node.value || node.parameters || node.live) return unit.unsupported(node);
      const value = isLocalized(node) ? compileLocalized(node, unit) : compile(node.value, unit);
      unit.line(`${unit.local(node.name)}=${value};`);
      return value;
    }
    case 'set':
      return compileAssignment(node, unit, used);
    case 'return':
      unit.line(unit.exits.return(node.value ? compile(node.value, unit) : VOID));
      return VOID;
    case 'break':
      if (!unit.exits.break) return unit.unsupported(node);
      unit.line(unit.exits.break());
      return VOID;
    case 'block':
      return node.parenthesised && !node.items.length ? unit.constant([]) : compileSequence(node.items, unit, used);
    case 'tuple':
      return unit.keep(pack(compileArguments(node.items, unit), unit));
    case 'int':
    case 'float':
    case 'char':
    case 'char32':
      return compileLiteral(node, unit);
    default:
      return unit.unsupported(node);
  }
}

/** Whether an expression whose value is a known type also has no effect. */
function namesType(node: Node, unit: Unit): boolean {
  if (node.kind === 'call') return unit.results.meaningOf(node.callee)?.declared?.kind !== 'function';
  if (node.kind === 'macro') return headName(node) === 'type';
  if (node.kind === 'binary') return node.operator === '->';
  if (node.kind === 'unary') return node.operator === 'optional';
  return node.kind === 'name' || node.kind === 'member' || node.kind === 'container';
}
