import { remember } from '../../base/maps';
import { DECIDES, SUSPENDS } from '../check/types/effects';
import { printType } from '../check/types/type';
import type { Declared } from '../model/declared';
import { Unsupported } from '../run/values/errors';
import { FAIL, type Failable, type Instance, settled, type Suspending, type Value } from '../run/values/value';
import { conform } from './conform';
import type { Island } from './island';
import { sampleOf } from './sample';

/** The results that a script has supplied with `Answer`. */
export class Answers {
  /** An answer with no target holds for all. */
  private readonly given = new Map<string, Map<Instance | undefined, Value>>();

  constructor(private readonly island: Island) {}

  give(target: Instance | undefined, name: string, value: Value): void {
    remember(this.given, name, () => new Map()).set(target, value);
  }

  to(native: Declared, target: Instance | undefined): (() => Failable | Suspending) | undefined {
    const byTarget = this.given.size ? this.given.get(native.name) : undefined;
    const key = byTarget?.has(target) ? target : undefined;
    return byTarget?.has(key) ? (): Failable | Suspending => this.resultOf(native, byTarget.get(key)) : undefined;
  }

  /** The error for a native whose result neither the island nor the script knows. */
  missing(native: Declared, target: Instance | undefined): Unsupported {
    const { result, effects } = this.island.machine.results.declarations.signatureOf(native).type;
    const canFail = effects & DECIDES && result.kind !== 'logic';
    const sample = sampleOf(result, this.island.program) ?? (canFail ? 'false' : 'Value');
    const call = `Answer(${this.lookUp(target)}"${native.name}", ${sample})`;
    const values = result.kind === 'void' ? 'true' : `any ${printType(result)}`;
    return new Unsupported(
      `${native.path} is not modelled, so it cannot run outside UEFN.\n` +
        `Supply its result before the call, as ${values}${canFail ? ', or false to fail' : ''}:\n${call}`,
    );
  }

  /** The first argument of `Answer`, if a script can find the target at its start. With none, the answer holds for all. */
  private lookUp(target: Instance | undefined): string {
    const object = target && this.island.objects.behind(target);
    const isFound = object?.home && !object.isUnset && /^[\w .[\]-]+$/.test(object.label);
    return isFound ? `Device(${object.type.name}, "${object.label}"), ` : '';
  }

  private resultOf(native: Declared, value: Value): Failable | Suspending {
    const { machine } = this.island;
    const { result, effects } = machine.results.declarations.signatureOf(native).type;
    if (effects & DECIDES && value === false && result.kind !== 'logic') return FAIL;
    const answer = result.kind === 'void' ? undefined : conform(value, result, `The answer to ${native.name}`, machine);
    return effects & SUSPENDS ? settled(answer) : answer;
  }
}
