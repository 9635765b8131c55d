import { expect } from 'vitest';
import { buildComponents, editEntities, LAMP, UNDO_VARIANTS } from '../../support/entities';
import { test } from '../../support/fixtures';
import type { Rig } from '../../support/rig';

const TARGET = 'entity:Switch,component:flicker_component,property:Target';
const DELETE = { entity: 'Lamp', delete: true };
const aiming = (Target: string) => [{ class: 'flicker_component', properties: { Target } }];

async function wire(rig: Rig): Promise<void> {
  await buildComponents(rig);
  await editEntities(rig, ...LAMP, { create: 'Sign' });
  await editEntities(rig, { create: 'Switch', components: aiming('entity:Lamp/Bulb') });
}

test.for(Object.entries(UNDO_VARIANTS))(
  '%s, a delete names the references that it cuts, and undo or a failure sets them again',
  async ([, variant], { rig }) => {
    await rig.sim.control(variant);
    await wire(rig);
    expect(await editEntities(rig, DELETE)).toContain('Target of entity:Switch refers to entity:Lamp/Bulb');
    expect(await rig.get(TARGET)).toBeNull();
    await rig.ok('undo');
    expect(await rig.get(TARGET)).toBe('entity:Lamp/Bulb');
    const steps = [
      { tool: 'edit_entities', args: { edits: [DELETE] } },
      { tool: 'delete_actor', args: { actors: 'Nobody' } },
    ];
    expect(await rig.fails('run_batch', { steps })).toContain('Nobody');
    expect(await rig.get(TARGET)).toBe('entity:Lamp/Bulb');
  },
);

test('a reference that the same edit sets anew is not called cut', async ({ rig }) => {
  await wire(rig);
  expect(await editEntities(rig, { entity: 'Switch', components: aiming('entity:Sign') }, DELETE)).not.toContain('cut');
  expect(await rig.get(TARGET)).toBe('entity:Sign');
});

test('a delete says so where the level is too large to search', { timeout: 120_000 }, async ({ rig }) => {
  await editEntities(rig, ...LAMP, { create: 'Sign' });
  await editEntities(rig, ...Array.from({ length: 2500 }, (_, index) => ({ create: `Post${index}` })));
  expect(await editEntities(rig, DELETE)).toContain('were not checked');
});
