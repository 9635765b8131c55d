import { remember } from '../../base/maps';
import type { Declared } from '../model/declared';
import { show } from '../run/values/show';
import { Instance, type Value } from '../run/values/value';
import type { Island } from './island';

/** Past this many calls in a run, they are only counted. */
export const MAX_KEPT_CALLS = 200_000;

/** The calls of one name on one object. */
export interface Tally {
  count: number;
  /** The arguments of each, without the object. */
  kept: Value[][];
}

/** It goes by the name, since most questions and most commands have the same effect, `<transacts>`. */
export const isQuery = (name: string): boolean => /^(?:Get|Is|Has|Can|Find|Contains)(?![a-z])/.test(name);

/** Epic's slots, margins and transforms are mostly zeros, which would bury the rest of a trace. A scale's zero is 1. */
function isTelling({ type }: Instance, name: string, value: Value, zero = 0): boolean {
  if (type.declared?.origin !== 'built-in') return true;
  if (!(value instanceof Instance)) return value !== undefined && value !== zero;
  if (value.type.declared?.kind !== 'struct' || value.native) return true;
  const inner = name.endsWith('Scale') ? 1 : 0;
  return value.type.fields.some(([field, key]) => isTelling(value, field, value[key], inner));
}

/** The commands that the game gave to Epic's objects. */
export class Calls {
  private readonly tallies = new WeakMap<Instance, Map<string, Tally>>();
  private kept = 0;

  constructor(private readonly island: Island) {}

  of(target: Instance, name: string): Tally {
    const byName = remember(this.tallies, target, () => new Map<string, Tally>());
    return remember(byName, name, () => ({ count: 0, kept: [] }));
  }

  record(declared: Declared, target: Value, args: Value[]): void {
    if (!(target instanceof Instance)) return;
    const { machine, history, options } = this.island;
    const tally = this.of(target, declared.name);
    const keeps = !options.isUnscripted && this.kept++ < MAX_KEPT_CALLS;
    tally.count++;
    if (keeps) tally.kept.push(args);
    if (machine.journal.depth)
      machine.journal.onUndo(() => {
        tally.count--;
        if (keeps) tally.kept.pop();
      });
    history.add(() => {
      const { parameters } = machine.results.declarations.signatureOf(declared).type;
      const given = args.flatMap((value, index) =>
        value === undefined ? [] : show(value, parameters[index]?.type, 1, isTelling),
      );
      return `${show(target)}.${declared.name}(${given.join(', ')})`;
    }, tally);
  }
}
