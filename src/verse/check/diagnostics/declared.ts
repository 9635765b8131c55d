// The rules on a definition itself, as against its body.
import type { Declared } from '../../model/declared';
import type { Definition } from '../../syntax/tree';
import type { Env } from '../env';
import { checkLevel } from './access';
import { checkBases, checkConstructionEffects, checkDefaults } from './classes';
import { checkNameIsFree } from './clashes';
import { checkExposure } from './exposure';
import { checkForm } from './forms';
import { checkOverride } from './overrides';
import { checkReservedName } from './reserved';
import { checkModulePaths } from './usings';

/** `env` is that of the scope in which it is written. A module can have several definitions. */
export function checkDeclared(declared: Declared, definition: Definition, env: Env): void {
  // Each of these says whether it passed, so that a name gets one finding.
  const sound =
    checkReservedName(env, definition.name!) &&
    checkForm(env, declared, definition) &&
    checkNameIsFree(env, declared, definition) &&
    checkOverride(env, declared) &&
    checkLevel(env, definition);
  if (sound) checkExposure(env, declared);
  checkModulePaths(env, definition);
  if (!declared.isType) return;
  if (declared.kind === 'enum') {
    const inner = env.checker.declarations.envOf(declared.inner!);
    for (const value of declared.all) if (value.definition) checkDeclared(value, value.definition, inner);
  }
  checkBases(env, declared);
  checkConstructionEffects(env, declared);
  checkDefaults(env, declared);
}
