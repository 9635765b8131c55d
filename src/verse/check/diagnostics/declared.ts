// The rules on a definition itself, as against its body.
import type { Declared } from '../../model/declared';
import { type Definition, unwrap } from '../../syntax/tree';
import type { Env } from '../env';
import { checkLevel } from './access';
import { checkBases, checkConstructionEffects, checkDefaults } from './classes';
import { checkNameIsFree } from './clashes';
import { checkExposure } from './exposure';
import { checkForm } from './forms';
import { checkOverride } from './overrides';
import { checkReservedName } from './reserved';
import { checkSpecifiers } from './specifiers';
import { checkMutualRecursion } from './types';
import { checkModulePaths } from './usings';
import { checkHasValue, checkImplemented } from './abstract';
import { checkAccessors } from './accessors';
import { checkAttributes, checkNoAttributeType } from './attributes';
import { checkConstructor } from './constructors';
import { checkStruct } from './structs';
import { checkFinal } from './final';
import { checkInheritance } from './inheritance';
import { checkLetterCase } from './letter-case';
import { checkLevels, checkNoLevel } from './levels';
import { checkClauses } from './macros';
import { checkMessage } from './messages';
import { checkPlacement } from './placement';
import { checkQualifier, requireDefined } from './qualifiers';
import { checkFieldOverride } from './field-overrides';

/** `env` is that of the scope in which it is written. A module can have several definitions. */
export function checkDeclared(declared: Declared, definition: Definition, env: Env): void {
  // Each of these says whether it passed, so that a name gets one finding.
  const sound =
    checkReservedName(env, definition.name!, !!definition.receiver) &&
    checkForm(env, declared, definition) &&
    checkNameIsFree(env, declared, definition) &&
    checkOverride(env, declared) &&
    checkLevel(env, definition);
  if (sound) {
    checkExposure(env, declared);
    checkLevels(env, declared, definition);
    checkPlacement(env, definition, declared);
    checkFinal(env, definition, declared);
    checkFieldOverride(env, declared);
    checkQualifier(env, definition, declared);
    checkConstructor(env, declared);
    checkMessage(env, definition);
    checkAccessors(env, declared);
    if (!declared.owner!.isType) checkHasValue(env, definition);
  } else if (definition.name!.qualifier) requireDefined(env, unwrap(definition.name!.qualifier));
  checkSpecifiers(env, definition);
  checkAttributes(env, definition, declared);
  checkModulePaths(env, definition);
  if (declared.kind === 'data' && definition.type)
    checkNoAttributeType(env, definition.type, env.checker.declarations.typeOf(declared));
  if (definition.value?.kind === 'macro' && env.scope.symbols.bodies.has(definition))
    checkClauses(env, definition.value);
  if (!declared.isType) return;
  if (declared.kind === 'enum') {
    const inner = env.checker.declarations.envOf(declared.inner!);
    for (const value of declared.all) if (value.definition) checkDeclared(value, value.definition, inner);
  }
  if (declared.kind === 'struct') checkStruct(env, declared);
  checkBases(env, declared);
  checkInheritance(env, declared);
  checkMutualRecursion(env, declared);
  checkImplemented(env, declared);
  checkLetterCase(env, declared);
  checkConstructionEffects(env, declared);
  checkDefaults(env, declared);
}

/** The same rules, for what a function defines. */
export function checkLocalDefinition(env: Env, definition: Definition): void {
  const { specifiers, variable, attributes, name } = definition;
  if (!name || !(specifiers.length || variable?.length || attributes.length || name.qualifier)) return;
  checkSpecifiers(env, definition);
  checkNoLevel(env, definition);
  checkPlacement(env, definition);
  checkFinal(env, definition);
  checkQualifier(env, definition);
  checkMessage(env, definition, true);
  checkAttributes(env, definition);
}
