// Decides what code stands behind each declaration of a digest that the library does not cover.
import { remember } from '../../base/maps';
import { DECIDES, SUSPENDS } from '../check/types/effects';
import type { Declared } from '../model/declared';
import { inheritedAs, overrides } from '../model/lookup';
import { PLAYTEST } from '../model/script-digest';
import type { Bindings } from '../run/library/bindings';
import { bindingOf } from '../run/library/library';
import type { Callable, NativeFields, Natives } from '../run/values/machine';
import type { Instance, Value } from '../run/values/value';
import { Answers } from './answers';
import { isQuery } from './calls';
import { payloadOf } from './events';
import type { Island } from './island';
import { Recall } from './placed/recall';
import { NOT_MODELLED, type Subject } from './subjects';

const FOUND: object = import.meta.glob('./**/*.natives.ts', { eager: true, import: 'default' });
const SUBJECTS = Object.values(FOUND) as Subject[];

/** Starts the subjects, and gives the island's natives. Those of the `library` come first, and are not recorded. */
export function nativesOf(island: Island, library: Natives): Natives {
  for (const subject of SUBJECTS) subject.start?.(island);
  const modules = new Map<string, Bindings[]>();
  const bound = (declared: Declared): Callable | undefined => {
    const { path } = declared.module;
    const all = (): Bindings[] => SUBJECTS.map((subject) => subject.modules?.[path]?.(island) ?? {});
    return bindingOf(declared, remember(modules, path, all));
  };
  return (declared, machine) => {
    if (declared.origin !== 'built-in') return library(declared, machine);
    // An override needs no code of its own.
    const inherited = declared.kind === 'function' && declared.owner!.isType ? inheritedAs(declared) : [];
    let code: Callable | undefined;
    for (const each of [declared, ...inherited.filter((farther) => overrides(declared, farther))]) {
      const pure = library(each, machine);
      if (pure) return pure;
      if ((code = bound(each))) break;
    }
    if (declared.module.path === PLAYTEST) return code;
    if (declared.kind !== 'function') return code;
    if (!code && isEvent(declared, island)) return (owner: Instance) => island.events.of(owner, declared.name).instance;
    return standIn(declared, code, island);
  };
}

/** Each subject hears of every write. The first that knows a field gives its value. An event is made when it is first read. */
export function nativeFieldsOf(island: Island): Required<NativeFields> {
  const all = SUBJECTS.flatMap((subject) => subject.fields?.(island) ?? []);
  return {
    read: (instance, field) =>
      island.events.find(instance, field.name)?.instance ??
      all.map((each) => each.read?.(instance, field)).find((value) => value !== undefined),
    written(instance, field, value) {
      for (const each of all) each.written?.(instance, field, value);
    },
  };
}

function isEvent(member: Declared, { machine }: Island): boolean {
  return member.owner!.isType && !member.definition!.parameters?.length && !!payloadOf(member, machine);
}

/** Records the call, and then runs the first that there is of: the script's answer, a device's behaviour, `code`. */
function standIn(declared: Declared, code: Callable | undefined, island: Island): Callable {
  const { type } = island.machine.results.declarations.signatureOf(declared);
  const answers = island.part(Answers);
  const hasTarget = declared.owner!.isType || !!type.receiver;
  const isCommand = hasTarget && !isQuery(declared.name);
  const givesNothing = type.result.kind === 'void' && !(type.effects & (DECIDES | SUSPENDS));
  const isSwitch = declared.name === 'Enable' || declared.name === 'Disable';
  return (...args: Value[]) => {
    const target = hasTarget ? (args[0] as Instance) : undefined;
    const object = target && island.objects.behind(target);
    if (isCommand) island.calls.record(declared, target, args.slice(1));
    if (isCommand && object?.isUnset) {
      island.objects.noteUnset(object, `${declared.name} did nothing`);
      if (givesNothing) return undefined;
    }
    if (isSwitch && object && args.length === 1) island.set(object, 'wasEnabled', declared.name === 'Enable');
    const answer = answers.to(declared, target);
    if (answer) return answer();
    const method = object?.methodFor(declared);
    if (method && object?.isUnset && !isCommand) island.objects.noteUnset(object, `${declared.name} gave a default`);
    if (method) return method(...args.slice(1));
    const result = code
      ? code(...args)
      : object
        ? island.part(Recall).hear(object, declared, args.slice(1))
        : NOT_MODELLED;
    if (result !== NOT_MODELLED) return result;
    if (!givesNothing) throw answers.missing(declared, target);
    island.onlyRecorded.add(target?.type ? `${target.type.name}.${declared.name}` : declared.name);
    return undefined;
  };
}
