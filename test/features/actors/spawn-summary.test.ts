import { expect } from 'vitest';
import { test } from '../../support/fixtures';
import { CUBE } from '../../support/rig';

test('among many items, labels that differ in more than digits are listed apart', async ({ rig }) => {
  const covers = Array.from({ length: 11 }, (_, n) => ({ asset: CUBE, label: `Cover_${n + 1}` }));
  const wall = (n: number) => ({ asset: CUBE, label: `Wall${n}_{i}`, ring: { count: 12, radius: 900 } });
  expect(await rig.ok('spawn_actor', { actors: [wall(0), ...covers, wall(1)] })).toMatch(
    /^spawned 35: Wall0_1 … Wall1_12 \(24\), Cover_1 … Cover_11 \(11\)$/m,
  );
});
