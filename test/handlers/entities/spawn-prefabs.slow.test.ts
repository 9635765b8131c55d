import { expect } from 'vitest';
import { editEntities, entitiesOf, LIGHT, UNDO_VARIANTS } from '../../support/entities';
import { test } from '../../support/fixtures';
import { makeLamp, PREFAB } from '../../support/prefabs';
import { CUBE, type Rig } from '../../support/rig';

const points = [
  [0, 0, 0],
  [2000, 0, 0],
  [2000, 2000, 0],
];
const ROW = { asset: PREFAB, label: 'Lamp_{i}', line: { points, count: 8 } };

const spawn = (rig: Rig, ...actors: object[]) => rig.ok('spawn_actor', { actors });
const refused = (rig: Rig, ...actors: object[]) => rig.fails('spawn_actor', { actors });
const named = async (rig: Rig, name: string) => (await entitiesOf(rig)).find((one) => one.name === name)!;
const level = async (rig: Rig) => [await entitiesOf(rig), await rig.labels()];

test('a prefab is placed along a line, and its properties are overrides', async ({ rig }) => {
  await makeLamp(rig);
  const properties = {
    Visible: false,
    'component:cylinder,property:CastShadow': false,
    'location.z': 30,
    'entity:Bulb,Intensity': 7,
    [`entity:bulb,component:${LIGHT},property:ColorFilter.g`]: 0.5,
  };
  expect(await spawn(rig, { ...ROW, scale: [2, 2, 2], properties })).toBe('spawned 8: entity:Lamp_1 … entity:Lamp_8');
  expect(await named(rig, 'Lamp_8')).toMatchObject({ location: [2000, 1750, 30], scale: [2, 2, 2] });
  expect(await rig.get('entity:Lamp_8,property:rotation.yaw')).toBeCloseTo(90);
  expect(await rig.get('entity:Lamp_8,component:cylinder,property:Visible')).toBe(false);
  expect((await named(rig, 'Lamp_3/Bulb')).components[LIGHT]).toMatchObject({
    Intensity: 7,
    ColorFilter: { r: 1, g: 0.5 },
  });
  expect((await named(rig, 'Lamp/Bulb')).components[LIGHT]).toMatchObject({ Intensity: 40 });
});

test('without a label each gets a free name, and a label may name a parent', async ({ rig }) => {
  await makeLamp(rig);
  await editEntities(rig, { create: 'Street' }, { create: 'Lamp_2' });
  const ring = { count: 2, radius: 500 };
  expect(await spawn(rig, { asset: PREFAB, ring }, { asset: PREFAB, label: 'Street/Post' })).toBe(
    'spawned 3: entity:Lamp_1, entity:Lamp_3, entity:Street/Post',
  );
});

test("a scatter of prefabs keeps off the call's actors, however long the toolset takes", async ({ rig }) => {
  await makeLamp(rig);
  await rig.eval('sim.set_toolset_delay(1)');
  const scatter = { count: 20, radius: 1000, avoid: ['Pond'] };
  expect(await spawn(rig, { asset: PREFAB, scatter }, { asset: CUBE, label: 'Pond', scale: [10, 10, 1] })).toMatch(
    /^spawned 21: Pond, entity:Lamp_1 … entity:Lamp_20 \(20\)/,
  );
  for (const { location } of (await entitiesOf(rig)).filter(({ name }) => /^Lamp_\d+$/.test(name)))
    expect(Math.max(...location.map(Math.abs))).toBeGreaterThan(500);
});

for (const [variant, python] of Object.entries(UNDO_VARIANTS))
  test(`actors and prefabs of one call are whole or nothing, and one undo step, ${variant}`, async ({ rig }) => {
    await rig.sim.control(python);
    await makeLamp(rig);
    const before = await level(rig);
    const items = [
      { asset: PREFAB, location: [900, 0, 0], properties: { 'entity:Bulb,Intensity': 7 } },
      { asset: CUBE, label: 'Gate' },
    ];
    for (const writes of [0, 1, 2]) {
      await rig.eval(`sim.entities.fail_after(${writes})`);
      expect(await refused(rig, ...items)).toMatch(/^actors\[0\]/);
      expect(await level(rig)).toEqual(before);
    }
    await spawn(rig, ...items);
    const after = await level(rig);
    await rig.ok('undo');
    expect(await level(rig)).toEqual(before);
    await rig.ok('redo');
    expect(await level(rig)).toEqual(after);
  });

test('what does not apply to an entity is refused', async ({ rig }) => {
  await makeLamp(rig);
  const before = await level(rig);
  for (const [more, error] of [
    [{ folder: 'Lamps' }, 'has no folder'],
    [{ tags: ['lit'] }, "an actor's tags"],
    [{ ground: true }, 'Give its height in location'],
    [{ line: { points } }, 'a count or a spacing'],
    [{ label: 'My lamp' }, 'cannot name an entity'],
    [{ properties: { Intensity: 1 } }, 'start the key with entity:'],
    [{ properties: { 'entity:Blub,Intensity': 1 } }, 'no entity "Blub" below its root. Nearest: Bulb'],
    [{ properties: { 'entity:Bulb,Enabled': false } }, 'is ambiguous'],
    [{ properties: { Visible: 3 } }, 'true or false'],
    [{ line: { points, count: 2000 } }, 'limit of 2500'],
  ] as const) {
    const reply = await refused(rig, { asset: CUBE }, { ...ROW, ...more });
    expect(reply).toMatch(/^actors\[1\]: /);
    expect(reply).toContain(error);
  }
  expect(await level(rig)).toEqual(before);
});

test('a dry run counts instances with the actors, and marks what depends on them', async ({ rig }) => {
  await makeLamp(rig);
  const before = await level(rig);
  const steps = [
    { tool: 'spawn_actor', args: { actors: [{ asset: CUBE }, { ...ROW, properties: { Visible: false } }] } },
    { tool: 'edit_entities', args: { edits: { entity: 'Lamp_1', name: 'First' } } },
  ];
  expect(await rig.ok('run_batch', { steps, dry_run: true })).toMatch(
    /would spawn 9; unchecked: their properties\n.*unchecked: it may depend on step 1/,
  );
  expect(await level(rig)).toEqual(before);
  await rig.ok('run_batch', { steps });
});

test('with the family of entities off, no prefab is placed', async ({ rig }) => {
  await makeLamp(rig);
  rig.client = await rig.connect(['--toolsets', 'actors']);
  expect(await refused(rig, ROW)).toContain('Placing a prefab is off: it needs entities');
});
