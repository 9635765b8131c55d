import { isDelegation } from '../../check/diagnostics/archetypes';
import { constructionEffects, WRITES } from '../../check/types/effects';
import { type Call, flatten, headName, type Macro } from '../../syntax/tree';
import { fieldKey } from '../values/value';
import { compileAsset, isAsset, learnFieldType } from './assets';
import { finishCall, prepareCall } from './calls';
import { asStored } from './generics';
import { type Atom, compile, type Unit } from './unit';

/**
 * `my_class{Field := Value}`. In a constructor, `into` may hold an object that an outer archetype is making: then this
 * one sets only the fields that are still unset, and leaves the defaults and the blocks to that one.
 */
export function compileArchetype(node: Macro, unit: Unit, _used?: boolean, into?: Atom): Atom {
  if (isAsset(node.head, unit)) {
    const asset = compileAsset(node.head, unit);
    for (const item of flatten(node.body.items))
      if (item.kind !== 'definition' || !item.name || !item.value) compile(item, unit, false);
      else {
        unit.line(`${asset}.${fieldKey(item.name.name)}=${compile(item.value, unit)};`);
        learnFieldType(asset, item.name.name, unit.typeOf(item.value), unit);
      }
    return asset;
  }
  const type = unit.typeOf(node);
  if (type.kind !== 'nominal') return unit.unsupported(node, 'its type is not known');
  const head = unit.results.typeOf(node.head);
  const layout =
    head.kind === 'type' && (!head.exact || head.of.kind === 'variable')
      ? unit.keep(`M.classes.layoutOf(${compile(node.head, unit)}.declared)`)
      : unit.constant(unit.linker.classes.layoutOf(type.declared, type.args));
  const object = unit.keep(`${into ? `${into}??` : ''}new ${layout}.Blank()`);
  const delegations = [];
  for (const item of flatten(node.body.items)) {
    if (item.kind === 'definition' && item.name && item.value) {
      const [field, value] = [unit.results.meaningOf(item.name)?.declared, compile(item.value, unit)];
      if (field?.kind !== 'data') return unit.unsupported(item, 'its field is not known');
      unit.line(`${object}.${unit.linker.members.keyOf(field)}${into ? '??=' : '='}${asStored(value, field, unit)};`);
    } else if (item.kind === 'macro' && headName(item) === 'let') {
      for (const each of flatten(item.body.items)) compile(each, unit, false);
    } else if (isDelegation(item)) {
      const call = prepareCall(item as Call, unit, object);
      if (!call) return unit.unsupported(item, 'its function is not known');
      delegations.push(call);
    } else compile(item, unit, false);
  }
  for (const call of delegations) finishCall(call, unit);
  if (constructionEffects(type.declared.macro!.specifiers) & WRITES) unit.changes();
  unit.call(`${into ? `${into}??` : ''}${layout}.finish(${object})`);
  return object;
}
