import { blaming } from '../../base/errors';
import { isRecord, parseIfString } from '../../base/json';
import { PerCall } from '../../framework/tool';
import { identify } from '../../utils/names/identifies';
import { checkRange } from '../../utils/values/range';
import { literalOf } from '../../verse/editable/literal';
import { fieldsOf, type Shape } from '../../verse/editable/shape';
import type { Declared } from '../../verse/model/declared';
import type { Program } from '../../verse/model/loader';
import { ComponentClasses } from './component-classes';

/**
 * The ranges that the project's Verse gives a component's fields. Epic's toolset does not tell them. They are for a
 * caller's values only: an earlier state goes back as it was.
 */
@PerCall()
export class ComponentLimits {
  constructor(private readonly classes: ComponentClasses) {}

  /** `json` is as the caller sent it. A wrong name or type is left for the conversion to refuse. */
  async check(classPath: string, property: string, json: unknown): Promise<void> {
    const own = await this.classes.inVerse(classPath);
    if (own) checkField(own.program, own.declared, property, json);
  }
}

function checkField(program: Program, type: Declared, key: string, json: unknown): void {
  const field = identify(key, fieldsOf(program, type), ({ name }) => name);
  // A world file holds the defaults too, and a default may lie outside its own range.
  if (field?.member && json !== literalOf(field.member.definition?.value, field.member.source!))
    checkValue(program, field.shape, json);
}

function checkValue(program: Program, shape: Shape, json: unknown): void {
  const given = parseIfString(json);
  if (shape.kind === 'option') checkValue(program, shape.of, json);
  else if (shape.kind === 'list' && Array.isArray(given))
    for (const [at, item] of given.entries()) blaming(`[${at}]`, () => checkValue(program, shape.of, item));
  else if ((shape.kind === 'struct' || shape.kind === 'row') && isRecord(given))
    for (const [key, part] of Object.entries(given)) blaming(key, () => checkField(program, shape.declared, key, part));
  else if ((shape.kind === 'int' || shape.kind === 'float') && typeof given === 'number')
    checkRange(given, shape.limits, json);
}
