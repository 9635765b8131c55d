// Times include the simulator's own work. `npm run bench -- world 5000` chooses the sizes; `world-huge` is 200,000.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rig } from '../test/support/rig';
import { withRig } from './editor';
import { gaugedCall, gaugeServer } from './gauge';
import { row, table } from './report';

const seconds = (milliseconds: number): string => (milliseconds / 1000).toFixed(1);

export async function benchWorld(sizes: string[]): Promise<void> {
  const steps = ['Export', 'Apply, no difference', 'Apply to an empty level', 'Prune all'];
  table("World files (the server's CPU time in brackets)", 'Actors', ...steps, 'File', "Server's peak memory");
  for (const actors of sizes.length ? sizes.map(Number) : [2000, 20_000]) {
    await withRig({ actors }, async (rig) => row(actors, ...(await measure(rig))));
  }
}

export const benchWorldHuge = (): Promise<void> => benchWorld(['200000']);

async function measure(rig: Rig): Promise<string[]> {
  const [file, gauge] = [join(rig.home, 'island.json'), await gaugeServer(rig)];
  let peak = 0;
  const step = async (tool: string, more = {}): Promise<string> => {
    const { tookMs, cpuMs, peakMb, text, isError } = await gaugedCall(rig, gauge, tool, { file, ...more });
    if (isError) throw new Error(`${tool} failed: ${text}`);
    peak = Math.max(peak, peakMb);
    return `${seconds(tookMs)} s (${seconds(cpuMs)})`;
  };
  const cells = [await step('export_world'), await step('apply_world')];
  await rig.sim.stop();
  await rig.startEditor();
  cells.push(await step('apply_world'));
  const size = `${(statSync(file).size / 2 ** 20).toFixed(1)} MB`;
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), actors: [] }));
  cells.push(await step('apply_world', { prune: true }));
  return [...cells, size, `${peak.toFixed(0)} MB`];
}
