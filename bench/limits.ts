import { HEAP_CAP, LIMITS, startLimitsRig } from '../test/support/limits';
import { gaugeServer } from './gauge';
import { ms, row, table } from './report';

/** Each row has a new server, since a process keeps the memory of its largest call. */
export async function benchLimits(): Promise<void> {
  const rig = await startLimitsRig();
  table(`Refusals, with ${HEAP_CAP}`, 'Input', 'Until the reply', 'Server CPU', 'Server peak');
  try {
    for (const [what, make, refusal] of LIMITS) {
      const read = await gaugeServer(rig, [], HEAP_CAP);
      await rig.get('Gate,property:label');
      const call = make(rig);
      await read();
      const start = performance.now();
      const text = await rig.fails(...call);
      const [took, { cpuMs, peakMb }] = [performance.now() - start, await read()];
      if (!refusal.test(text)) throw new Error(`${what}: ${text}`);
      row(what, ms(took), ms(cpuMs), `${peakMb.toFixed(0)} MB`);
    }
  } finally {
    await rig.stop();
  }
}
