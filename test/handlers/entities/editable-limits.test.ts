import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { buildComponents, editEntities, entitiesOf } from '../../support/entities';
import { test } from '../../support/fixtures';
import type { Rig } from '../../support/rig';

const BEACON = `using { /Verse.org/SceneGraph }
using { /Verse.org/Simulation }

bob_component := class<final_super>(component):
    @editable_number(float):
        MinValue := option{0.0}
        MaxValue := option{5.0}
    Speed:float = 0.5
beacon_component := class(bob_component):
    @editable_number(int){MinValue := option{1}}
    Blinks:int = 0
    @editable_number(float){MaxValue := option{9.0}}
    Delay:?float = false
    @editable
    Steps:[]type{X:int where 0 <= X, X <= 3} = array{}
`;
const SPEED = 'component:beacon_component,property:Speed';
const RANGE = 'expected a number from 0 to 5; got';

const beacon = (properties: object) => [{ class: 'beacon_component', properties }];

async function makeBeacon(rig: Rig): Promise<void> {
  await buildComponents(rig, BEACON);
  await editEntities(rig, { create: 'Beacon', components: beacon({ Speed: 5 }) });
}

test("a number outside a field's range is refused, in the level and in a prefab", async ({ rig }) => {
  await makeBeacon(rig);
  await rig.ok('make_prefab', { prefabs: { path: 'Prefabs/P_Beacon', entities: 'Beacon' } });
  const before = await entitiesOf(rig);
  for (const entity of ['entity:Beacon', 'Prefabs/P_Beacon,entity:P_Beacon']) {
    const edits = { path: `${entity},${SPEED}`, value: '-3' };
    expect(await rig.fails('set_actor_property', { edits })).toContain(`${RANGE} "-3"`);
    for (const [properties, error] of [
      [{ speed: 5.5 }, `edits[0]: component:beacon_component,property:speed: ${RANGE} 5.5`],
      [{ Blinks: -1 }, 'a number from 1;'],
      [{ Delay: 10 }, 'a number up to 9;'],
      [{ Steps: [1, 4] }, 'Steps: [1]: expected a number from 0 to 3;'],
    ] as const)
      expect(await rig.fails('edit_entities', { edits: { entity, components: beacon(properties) } })).toContain(error);
  }
  const args = { edits: { create: 'Other', prefab: 'Prefabs/P_Beacon', components: beacon({ Speed: 6 }) } };
  expect(await rig.fails('run_batch', { steps: [{ tool: 'edit_entities', args }], dry_run: true })).toContain(RANGE);
  expect(await entitiesOf(rig)).toEqual(before);
  await rig.set(`entity:Beacon,${SPEED}`, 0);
});

test('a world file is held to the range, but for a default', async ({ rig }) => {
  await makeBeacon(rig);
  const file = join(rig.home, 'world.json');
  await rig.ok('export_world', { file });
  await editEntities(rig, { entity: 'Beacon', delete: true });
  await rig.ok('apply_world', { file });
  writeFileSync(file, readFileSync(file, 'utf8').replace(/"Speed": ?5/, '"Speed":7'));
  expect(await rig.fails('apply_world', { file })).toContain(`${RANGE} 7`);
});

test('undo brings back a value that the range has since shut out', async ({ rig }) => {
  await rig.sim.control('sim.set_toolset_writes("beyond-undo")');
  await makeBeacon(rig);
  await rig.ok('write_verse_file', { files: { path: 'Lamps/lamps.verse', old_text: '5.0', new_text: '2.0' } });
  await rig.set(`entity:Beacon,${SPEED}`, 1);
  await rig.ok('undo');
  expect(await rig.get(`entity:Beacon,${SPEED}`)).toBe(5);
});
