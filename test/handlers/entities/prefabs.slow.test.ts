import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { buildComponents, editEntities, entitiesOf, LAMP, LIGHT, UNDO_VARIANTS } from '../../support/entities';
import { test } from '../../support/fixtures';
import { assetsDigest, makeLamp, PREFAB, savedPrefabs } from '../../support/prefabs';
import type { Rig } from '../../support/rig';

const BULB = `${PREFAB},entity:Bulb`;
const INTENSITY = `component:${LIGHT},property:Intensity`;

const names = async (rig: Rig) => (await entitiesOf(rig)).map(({ name }) => name);
const lights = async (rig: Rig) => (await entitiesOf(rig)).flatMap((one) => one.components[LIGHT]?.Intensity ?? []);
const refused = (rig: Rig, ...edits: object[]) => rig.fails('edit_entities', { edits });
const making = (path: string, ...entities: string[]) => ({ prefabs: [{ path, entities }] });

test('entities become a saved prefab and its instance, which Verse knows after a build', async ({ rig }) => {
  await editEntities(rig, ...LAMP);
  const before = await entitiesOf(rig);
  const reply = await rig.ok('make_prefab', making(PREFAB, 'Lamp', 'Bulb'));
  expect(reply).toMatch(
    /^made Prefabs\/Lamp of 2 entities, now placed as entity:Lamp. Verse: Prefabs.Lamp\nRun build_verse/,
  );
  expect(await entitiesOf(rig)).toEqual(before);
  expect(existsSync(join(rig.sim.project, 'Content', 'Prefabs', 'Lamp.uasset'))).toBe(true);
  expect(await rig.ok('get_entities')).toContain('\tprefab\tPrefabs/Lamp');
  expect(await rig.ok('get_entities', { entities: `${PREFAB},entity:*` })).toContain(
    `${PREFAB},entity:Lamp/Bulb\t50,0,300\t`,
  );
  await buildComponents(rig);
  expect(await assetsDigest(rig)).toMatch(/Prefabs := module:\s+Lamp<public> := class/);
});

test("get_entities takes a prefab's path for its root, unless an entity has that name", async ({ rig }) => {
  await makeLamp(rig);
  const listed = (entities: string) => rig.ok('get_entities', { entities });
  expect(await listed(PREFAB)).toBe(await listed(`${PREFAB},entity:Lamp`));
  expect(await rig.fails('get_entities', { entities: 'Prefabs/Lump' })).toContain('there is no entity');
  await editEntities(rig, { create: 'Prefabs' }, { create: PREFAB });
  expect(await listed(PREFAB)).toContain(`\nentity:${PREFAB}\t`);
});

test('several prefabs take a frame each, and several entities share a root', async ({ rig }) => {
  await editEntities(rig, ...['A', 'B', 'C'].map((create) => ({ create, components: [{ class: 'cube' }] })));
  await rig.ok('make_prefab', {
    prefabs: [
      { path: 'One', entities: 'A' },
      { path: 'Two', entities: ['B', 'C'] },
    ],
  });
  expect(await names(rig)).toEqual(['A', 'Two', 'Two/B', 'Two/C']);
});

test('every item is checked before the first prefab is made', async ({ rig }) => {
  await makeLamp(rig);
  await editEntities(rig, { create: 'Crate' }, { create: 'Yard' }, { create: 'Yard/Light', prefab: PREFAB });
  const before = await entitiesOf(rig);
  for (const [path, entities, error] of [
    ['New', 'Lamp', /comes from a prefab/],
    ['New', 'Lamp/Bulb', /comes from a prefab/],
    ['New', 'Yard', /Yard\/Light comes from a prefab/],
    ['New', 'Crate', /an earlier item takes/],
    ['New', 'Nothing', /no entity/],
    ['prefabs/lamp', 'Crate', /exists already/],
    ['My lamp', 'Crate', /Verse needs names/],
    ['/Game/Lamp', 'Crate', /not in the project/],
  ] as const)
    expect(
      await rig.fails('make_prefab', {
        prefabs: [
          { path: 'Box', entities: 'Crate' },
          { path, entities },
        ],
      }),
    ).toMatch(error);
  expect([await entitiesOf(rig), Object.keys(await savedPrefabs(rig))]).toEqual([before, ['Lamp']]);
});

test('a failure halfway names the prefab that stays', async ({ rig }) => {
  await editEntities(rig, { create: 'A' }, { create: 'B' });
  await rig.eval('sim.entities.fail_after(2)');
  const prefabs = ['A', 'B'].map((name) => ({ path: name, entities: name }));
  expect(await rig.fails('make_prefab', { prefabs })).toMatch(/These stay: made \/Island\/A of A\./);
  expect(await names(rig)).toEqual(['A', 'B']);
});

test('a reference across the edge of a prefab is refused, and one inside it follows each instance', async ({ rig }) => {
  await buildComponents(rig);
  const flicker = { class: 'flicker_component', properties: { Target: 'entity:Bulb' } };
  await editEntities(rig, ...LAMP, { entity: 'Lamp', components: [flicker] });
  expect(await rig.fails('make_prefab', making(PREFAB, 'Bulb'))).toContain(
    'Target of entity:Lamp refers to entity:Lamp/Bulb',
  );
  await rig.ok('make_prefab', making(PREFAB, 'Lamp'));
  await editEntities(rig, { create: 'Other', prefab: PREFAB });
  expect(await rig.get('entity:Other,component:flicker_component,property:Target')).toContain('entity:Other/Bulb');
});

for (const [variant, python] of Object.entries(UNDO_VARIANTS))
  test(`placing with overrides is whole or nothing, and one undo step, ${variant}`, async ({ rig }) => {
    await rig.sim.control(python);
    await makeLamp(rig);
    const before = await entitiesOf(rig);
    const edits = [
      {
        create: 'North',
        prefab: PREFAB,
        location: [1000, 0, 0],
        components: [{ class: 'cylinder', properties: { Visible: false } }],
      },
      { entity: 'North/Bulb', components: [{ class: LIGHT, properties: { Intensity: 7 } }] },
    ];
    for (const writes of [0, 1, 2, 3]) {
      await rig.eval(`sim.entities.fail_after(${writes})`);
      await refused(rig, ...edits);
      expect(await entitiesOf(rig)).toEqual(before);
    }
    expect(await editEntities(rig, ...edits)).toBe('created 1, changed 1');
    const after = await entitiesOf(rig);
    expect(after.at(-1)).toMatchObject({ name: 'North/Bulb', location: [1050, 0, 300] });
    expect(await lights(rig)).toEqual([40, 7]);
    await rig.ok('undo');
    expect(await entitiesOf(rig)).toEqual(before);
    await rig.ok('redo');
    expect(await entitiesOf(rig)).toEqual(after);
    expect(await editEntities(rig, { entity: 'North', delete: true }, { create: 'South', prefab: PREFAB })).toMatch(
      /^created 1, deleted 2/,
    );
    await rig.ok('undo');
    expect(await entitiesOf(rig)).toEqual(after);
  });

test('a selector deletes an instance with its inherited entities', async ({ rig }) => {
  await makeLamp(rig);
  expect(await editEntities(rig, { entity: '*', delete: true })).toMatch(/^deleted 2/);
  expect(await names(rig)).toEqual([]);
});

test('a placed prefab has the scale of its root', async ({ rig }) => {
  await editEntities(rig, { create: 'Post', scale: [1, 1, 3] });
  await rig.ok('make_prefab', making('Post', 'Post'));
  await editEntities(rig, { create: 'Second', prefab: 'Post' });
  expect((await entitiesOf(rig))[1]!.scale).toEqual([1, 1, 3]);
});

test('inherited entities and a root refuse delete, rename and reparent before anything is sent', async ({ rig }) => {
  await makeLamp(rig);
  await rig.sim.control('sim.art.texture("Sign")\nsim.entities.fail_after(0)');
  for (const change of [{ delete: true }, { name: 'Other' }, { parent: '/' }]) {
    expect(await refused(rig, { entity: 'Lamp/Bulb', ...change })).toContain('comes from a prefab');
    expect(await refused(rig, { create: 'New', prefab: PREFAB }, { entity: 'New/Bulb', ...change })).toContain(
      'comes from a prefab',
    );
    expect(await refused(rig, { entity: `${PREFAB},entity:Lamp`, ...change })).toContain("is the prefab's root");
  }
  expect(await refused(rig, { create: 'New', prefab: 'Sign' })).toContain('is a Texture2D, not a prefab');
  expect(await refused(rig, { entity: 'Lamp', prefab: PREFAB })).toContain('goes with create');
  expect(await refused(rig, { create: `${PREFAB},entity:New`, prefab: PREFAB })).toContain(
    'only be placed in the level',
  );
  expect(await refused(rig, { entity: 'Lamp', parent: BULB })).toContain('the level or one prefab');
  const edits = [BULB, 'entity:Bulb'].map((path) => ({ path: `${path},${INTENSITY}`, value: 1 }));
  expect(await rig.fails('set_actor_property', { edits })).toContain('Undo covers the level but not prefabs');
});

test('a value in a prefab is saved, and reaches each instance that does not override it', async ({ rig }) => {
  await makeLamp(rig);
  await editEntities(rig, { create: 'North', prefab: PREFAB });
  await rig.set(`entity:North/Bulb,${INTENSITY}`, 7);
  expect(await rig.set(`${BULB},${INTENSITY}`, 90)).toBe(
    `set 1\nsaved ${PREFAB}, which is placed 2 times in this level\nUndo does not cover prefabs.`,
  );
  expect([await lights(rig), await savedPrefabs(rig)]).toEqual([[90, 7], { Lamp: { '': null, Bulb: 90 } }]);
  expect(await rig.get(`${BULB},${INTENSITY}`)).toBe(90);
  expect(await rig.fails('undo')).toContain('set_actor_property');
});

test('entities are added to a prefab, renamed and deleted, and a delete keeps a copy', async ({ rig }) => {
  await makeLamp(rig);
  const reply = await editEntities(rig, { create: `${PREFAB},entity:Bulb/Shade`, components: [{ class: 'cone' }] });
  expect(reply).toBe(`created 1\nsaved ${PREFAB}, which is placed 1 time in this level\nUndo does not cover prefabs.`);
  await editEntities(rig, { entity: `${PREFAB},entity:Lamp/Bulb/Shade`, name: 'Cap', parent: '/' });
  expect(await names(rig)).toEqual(['Lamp', 'Lamp/Bulb', 'Lamp/Cap']);
  expect(await editEntities(rig, { entity: BULB, delete: true })).toMatch(/^deleted 1\nA copy of.*\n.*placed 1 time/);
  expect([await names(rig), await savedPrefabs(rig)]).toEqual([
    ['Lamp', 'Lamp/Cap'],
    { Lamp: { '': null, Cap: null } },
  ]);
});

test('new entities in a prefab get the names that were asked for, or the reply says why not', async ({ rig }) => {
  await makeLamp(rig);
  const creating = (...trails: string[]) => trails.map((trail) => ({ create: `${PREFAB},entity:${trail}` }));
  await editEntities(rig, ...creating('Arm', 'Arm/Hand', 'Arm/Hand/Tip', 'Bulb/Cap'), { entity: BULB, name: 'Globe' });
  const arm = ['Lamp/Arm', 'Lamp/Arm/Hand', 'Lamp/Arm/Hand/Tip'];
  expect((await names(rig)).toSorted()).toEqual(['Lamp', ...arm, 'Lamp/Globe', 'Lamp/Globe/Cap']);

  await editEntities(rig, { entity: `${PREFAB},entity:Globe`, delete: true }, ...creating('Globe'));
  expect((await names(rig)).toSorted()).toEqual(['Lamp', ...arm, 'Lamp/Globe']);

  expect(await editEntities(rig, ...creating('Arm', 'Leg', 'Leg'))).toMatch(
    /^created 3\n.*Lamp\/Arm_\d+: Arm is taken under that parent\n.*Lamp\/Leg_\d+: Leg is taken.*\nsaved/,
  );
  await rig.eval('sim.entities.fail_after(1)');
  expect(await editEntities(rig, ...creating('Foot'))).toMatch(/Lamp\/Foot_\d+: the editor would not name it Foot\n/);
});

test('an entity in a prefab never gets the name of a sibling, not even halfway through a call', async ({ rig }) => {
  await makeLamp(rig);
  const inside = (trail: string) => `${PREFAB},entity:Lamp/${trail}`;
  await editEntities(rig, ...['Arm', 'Arm/Bulb', 'Arm/Tip', 'Leg'].map((trail) => ({ create: inside(trail) })));
  const edit = (trail: string, change: object) => ({ entity: inside(trail), ...change });
  const before = await savedPrefabs(rig);
  expect(await refused(rig, edit('Arm', { name: 'bulb' }))).toContain(
    'edits[0]: entity:Lamp/Arm and entity:Lamp/Bulb would be siblings named bulb',
  );
  for (const edits of [
    [edit('Arm/Bulb', { parent: '/' })],
    [edit('Arm', { name: 'Pole' }), edit('Leg', { name: 'Pole' })],
    [edit('Arm', { name: 'Leg' }), edit('Leg', { name: 'Arm' })],
    [edit('Leg', { delete: true }), edit('Arm', { name: 'Leg' })],
    [edit('Arm/Bulb', { parent: inside('Leg') }), edit('Arm/Tip', { parent: inside('Leg') })],
  ])
    expect(await refused(rig, ...edits)).toContain('which a prefab cannot hold');
  expect(await savedPrefabs(rig)).toEqual(before);

  await editEntities(rig, edit('Arm/Bulb', { name: 'Spare', parent: '/' }), edit('Leg', { name: 'LEG' }));
  expect((await names(rig)).toSorted()).toEqual(
    ['', '/Arm', '/Arm/Tip', '/Bulb', '/LEG', '/Spare'].map((trail) => `Lamp${trail}`),
  );
});

test('a failed edit of a prefab is taken back, whichever write fails', async ({ rig }) => {
  await makeLamp(rig);
  const seen = async () => [
    await rig.ok('get_entities', { entities: `${PREFAB},entity:*`, component: '*' }),
    await entitiesOf(rig),
    await savedPrefabs(rig),
  ];
  const before = await seen();
  for (const writes of [0, 1, 2, 3, 4]) {
    await rig.eval(`sim.entities.fail_after(${writes})`);
    const reply = await refused(
      rig,
      { create: `${PREFAB},entity:Shade`, components: [{ class: 'cone' }] },
      {
        entity: BULB,
        name: 'Globe',
        location: [1, 2, 3],
        components: [{ class: LIGHT, properties: { Intensity: 5 } }],
      },
    );
    expect(reply).toContain('No asset was changed');
    expect(await seen()).toEqual(before);
  }
});

test('a placed prefab is in use, and one that is not can be copied, moved and deleted', async ({ rig }) => {
  await makeLamp(rig);
  expect(await rig.ok('inspect_asset', { paths: PREFAB })).toMatch(
    /2 entities\n\tverse\tPrefabs.Lamp\n.*entity:Lamp\n\tused by\tentity:Lamp/,
  );
  expect(await rig.fails('manage_assets', { edits: { path: PREFAB, delete: true }, unsaved: 'save' })).toContain(
    'used by entity:Lamp',
  );
  await rig.ok('manage_assets', {
    edits: [
      { path: PREFAB, copy_to: 'Spare' },
      { path: PREFAB, move_to: 'Street/Lamp' },
    ],
  });
  await editEntities(rig, { create: 'North', prefab: 'Street/Lamp' });
  const unused = await rig.ok('list_assets', { unused: true });
  expect([unused.includes('Spare'), unused.includes('Street')]).toEqual([true, false]);
  expect(await rig.get(`/Island/Spare,entity:Bulb,${INTENSITY}`)).toBe(40);
  await rig.ok('manage_assets', { edits: { path: 'Spare', delete: true }, unsaved: 'save' });
});

test('undo says that it did not reach an entity that has since gone into a prefab', async ({ rig }) => {
  await editEntities(rig, ...LAMP);
  await editEntities(rig, { entity: 'Bulb', name: 'Globe' });
  await rig.ok('make_prefab', { prefabs: { path: PREFAB, entities: 'Lamp' } });
  expect(await rig.ok('undo', { level_only: true })).toContain('The undo did not reach 1 entity');
});
