import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { packageFile } from '../../../src/cli/package-files';
import {
  buildComponents,
  editEntities,
  entitiesOf,
  LAMP,
  LIGHT,
  switchSceneGraphOff,
  UNDO_VARIANTS,
} from '../../support/entities';
import { test } from '../../support/fixtures';
import { makeLamp, PREFAB } from '../../support/prefabs';
import type { Rig } from '../../support/rig';

const SAMPLE = packageFile('test', 'fixtures', 'version-2.world.json');

async function exported(rig: Rig, actors?: string[]): Promise<string> {
  await rig.ok('export_world', { file: join(rig.home, 'now.json'), actors });
  return readFileSync(join(rig.home, 'now.json'), 'utf8');
}

function saved(rig: Rig, text: string): string {
  writeFileSync(join(rig.home, 'saved.json'), text);
  return join(rig.home, 'saved.json');
}

const apply = (rig: Rig, text: string, args = {}) => rig.ok('apply_world', { file: saved(rig, text), ...args });
const trails = async (rig: Rig) => (await entitiesOf(rig)).map(({ name }) => name).toSorted();
const light = (Intensity: number) => [{ class: LIGHT, properties: { Intensity } }];

test('an export, applied to an empty level, exports the same', async ({ rig }) => {
  await buildComponents(rig);
  await makeLamp(rig);
  await rig.spawn('Gate');
  const flicker = { Times: 7, Note: 'Tür "1"', Pace: 'Fast', Delays: [0.5, 2], Target: 'entity:North/Bulb' };
  await editEntities(
    rig,
    { create: 'North', prefab: PREFAB, location: [1000, 0, 0], rotation: [10, 20, 30], scale: [2, 2, 2] },
    { entity: 'North/Bulb', components: light(7) },
    { create: 'North/Bulb/Moth', components: [{ class: 'Props/Rock' }] },
    { create: 'Twin', location: [9, 0, 0], components: [{ class: 'flicker_component', properties: flicker }] },
    { create: 'Twin/Sign', components: [{ class: 'text_display_component', properties: { Message: 'Lamps.Hello' } }] },
    {
      create: 'Twin',
      location: [5, 0, 0],
      components: [{ class: 'icon_component', properties: { Icon: 'Art/Sign' } }],
    },
  );
  const original = await exported(rig);
  expect(original).toBe(readFileSync(SAMPLE, 'utf8').replaceAll('\r\n', '\n'));
  const before = await entitiesOf(rig);
  expect(await apply(rig, original, { prune: true })).toBe('no difference');

  await editEntities(rig, { entity: '*', delete: true });
  await rig.ok('delete_actor', { actors: 'Gate' });
  expect(await apply(rig, original, { dry_run: true })).toMatch(
    /^would spawn 1, create 8 entities\n[^]*create\tentity:Twin#2\/Sign/,
  );
  expect(await apply(rig, original)).toBe('applied: spawn 1, create 8 entities');
  expect(await exported(rig)).toBe(original);
  expect(await trails(rig)).toEqual(before.map(({ name }) => name).toSorted());
  expect(await rig.ok('get_entities', { component: 'flicker_component' })).toContain('"Target":"entity:North/Bulb"');
  await rig.ok('undo');
  expect([await entitiesOf(rig), await rig.labels()]).toEqual([[], []]);
});

test('an apply changes what differs, and only prune removes', async ({ rig }) => {
  await editEntities(rig, ...LAMP);
  const original = await exported(rig);
  await editEntities(
    rig,
    {
      entity: 'Lamp',
      location: [0, 0, 0],
      remove_components: ['cylinder'],
      components: [{ class: 'cube' }, ...light(1)],
    },
    { entity: 'Bulb', location: [100, 250, 300], components: light(2) },
    { create: 'Extra' },
    { create: 'Extra/Part' },
  );
  const dry = await apply(rig, original, { dry_run: true, prune: true });
  expect(dry).toMatch(/^would change 2 entities, delete 2 entities\ndelete\tentity:Extra\n/);
  expect(dry).toContain(`change\tentity:Lamp/Bulb\tcomponent:${LIGHT},property:Intensity\t2 -> 40`);
  expect(await apply(rig, original)).toContain(`kept without prune: entity:Extra, entity:Lamp,component:${LIGHT}`);
  expect(await apply(rig, original, { prune: true })).toMatch(/^applied: change 1 entity, delete 2 entities\nA copy/);
  expect(await exported(rig)).toBe(original);
  const spelt = original.replace('{"r":1,"g":0,"b":0}', '"#ff0000"').replace('BasicShapes.sphere', 'Sphere');
  expect(await apply(rig, spelt, { prune: true })).toBe('no difference');
  await editEntities(rig, { entity: 'Lamp', name: 'Tür' });
  expect(await apply(rig, (await exported(rig)).normalize('NFD'), { prune: true })).toBe('no difference');
});

test('a part of the level covers its own entities, and takes no namesake for one of them', async ({ rig }) => {
  await editEntities(rig, ...LAMP, { create: 'Lamp/Bulb', location: [0, 0, 1] }, { create: 'Other' });
  const [bulb] = /entity:Lamp\/Bulb#\w+(?=\t100,250)/.exec(await rig.ok('get_entities'))!;
  const part = await exported(rig, [bulb]);
  expect(JSON.parse(part).entities.map(({ entity }: { entity: string }) => entity)).toEqual(['Lamp', 'Lamp/Bulb#2']);
  await editEntities(rig, { entity: bulb, delete: true });
  expect(await apply(rig, part, { prune: true })).toBe('applied: create 1 entity');
  expect(await entitiesOf(rig)).toHaveLength(4);
  await rig.spawn('Gate');
  expect(await exported(rig, ['Gate'])).not.toContain('entities');
  expect(await rig.fails('export_world', { actors: ['entity:Lmp'] })).toContain('there is no entity');
});

test('prune deletes no entity for a file that says nothing of them, nor one that a file could not hold', async ({
  rig,
  start,
}) => {
  const [blind, off] = [await start({ toolsets: false }), await start({})];
  await switchSceneGraphOff(off);
  expect(await blind.ok('export_world')).toContain('Entities are not captured: they need');
  const empty = await exported(rig);
  const old = JSON.stringify({ format: 'uefn-mcp world', version: 1, level: 'Island', covers: ['*'], actors: [] });
  await editEntities(rig, ...LAMP, { entity: 'Bulb', components: [{ class: 'post_fx_settings_component' }] });
  const before = await entitiesOf(rig);
  for (const text of [old, await exported(blind), await exported(off)])
    expect(await apply(rig, text, { prune: true })).toBe('no difference');
  expect(await apply(rig, empty, { prune: true })).toContain('as no file could restore them: entity:Lamp');
  expect(await entitiesOf(rig)).toEqual(before);
  expect(await rig.ok('export_world')).toContain('Some settings are not captured of: entity:Lamp/Bulb');

  const full = await exported(rig);
  expect(await blind.fails('apply_world', { file: saved(blind, full) })).toContain('Start Server');
  expect(await off.fails('apply_world', { file: saved(off, full) })).toContain('turn on Scene Graph');
  expect(await apply(blind, empty)).toBe('no difference');
});

describe.for(Object.entries(UNDO_VARIANTS))('%s', ([, variant]) => {
  test('a file with a fault changes neither actors nor entities', async ({ rig }) => {
    await rig.sim.control(variant);
    await rig.spawn('Gate');
    await editEntities(rig, ...LAMP);
    const original = await exported(rig);
    await rig.ok('delete_actor', { actors: 'Gate' });
    await editEntities(
      rig,
      { entity: 'Lamp', location: [1, 1, 1] },
      { entity: 'Bulb', delete: true },
      { create: 'Extra' },
    );
    const before = await entitiesOf(rig);
    const faults: [string, string, RegExp][] = [
      ['"Intensity":40', '"Intensity":"bright"', /entity "Lamp\/Bulb".*Intensity.*a number/],
      ['BasicShapes.sphere', 'sphear', /entity "Lamp\/Bulb".*no component class/],
      ['BasicShapes.sphere', 'spot_light_component', /one component of a kind/],
      ['"Intensity":40', '"Intensity":{"$entity":"Extra"}', /refers to the entity "Extra"/],
      ['"Lamp/Bulb"', '"Post/Bulb"', /entities\[1\].*parent "Post" is not in the file/],
      ['"Lamp/Bulb"', '"Lamp"', /in the file twice/],
      ['"Lamp/Bulb"', '"Lamp/A b"', /cannot name an entity/],
      ['"Lamp/Bulb"', '"Lamp/Bulb", "inherited": true', /"inherited" is for/],
      ['"Lamp/Bulb"', '"Lamp/Bulb", "prefab": "Nope"', /Nope/],
      ['"version": 2', '"version": 1', /unknown key "entities"/],
    ];
    for (const [from, to, message] of faults) {
      const file = saved(
        rig,
        original.replace(from, () => to),
      );
      expect(await rig.fails('apply_world', { file, prune: true })).toMatch(message);
      expect([await entitiesOf(rig), await rig.labels()]).toEqual([before, []]);
    }
  });
});

test("a new instance keeps the prefab's components that its row lacks, unless pruned", async ({ rig }) => {
  await makeLamp(rig);
  const world = JSON.parse(await exported(rig));
  world.entities.push({ entity: 'North', prefab: PREFAB, location: [0, 0, 0] });
  const text = JSON.stringify(world);
  const kept = 'Not in the file, and kept without prune: entity:North,component:cylinder';
  expect(await apply(rig, text)).toBe(`applied: create 1 entity\n${kept}`);
  expect(await rig.ok('get_entities', { entities: 'North' })).toMatch(/^entity:North\t.*cylinder$/m);
  await rig.ok('undo');
  expect(await apply(rig, text, { prune: true })).toBe('applied: create 1 entity');
  expect(await rig.ok('get_entities', { entities: 'North' })).not.toContain('cylinder');
});

test('what a prefab has gained is no extra, however deep', async ({ rig }) => {
  await makeLamp(rig);
  const original = await exported(rig);
  await editEntities(rig, { create: `${PREFAB},entity:Bulb/Shade` });
  await editEntities(rig, { create: `${PREFAB},entity:Bulb/Shade/Tassel` });
  expect(await apply(rig, original, { prune: true })).toBe('no difference');
});

test('prune takes no component from an entity above the exported tree', async ({ rig }) => {
  await editEntities(rig, ...LAMP);
  const part = await exported(rig, ['entity:Lamp/Bulb']);
  await editEntities(rig, { entity: 'Lamp', components: light(1) });
  const before = await entitiesOf(rig);
  await editEntities(rig, { entity: 'Bulb', components: [{ class: 'icon_component' }] });
  expect(await apply(rig, part, { prune: true })).toMatch(/^applied: change 1 entity\nA copy/);
  expect(await entitiesOf(rig)).toEqual(before);
});

test('a dry run and undo name the entities that a new instance brings', async ({ rig }) => {
  await buildComponents(rig);
  await makeLamp(rig);
  const components = [{ class: 'flicker_component', properties: { Target: 'entity:Lamp/Bulb' } }];
  await editEntities(rig, { create: 'Switch', components });
  const original = await exported(rig);
  await editEntities(rig, { entity: 'Lamp', delete: true });
  expect(await apply(rig, original, { dry_run: true })).toContain('property:Target\tnull -> "entity:Lamp/Bulb"');
  await apply(rig, original);
  expect(await rig.ok('undo')).toMatch(/^undid 1: apply_world .*entity:Lamp\/Bulb/);
});

test('a dry run refuses more entities than an apply takes', async ({ rig }) => {
  await editEntities(rig, { create: 'Post' });
  const world = JSON.parse(await exported(rig));
  const [post] = world.entities;
  world.entities = Array.from({ length: 2501 }, (_, index) => ({ ...post, entity: `Post${index}` }));
  const file = saved(rig, JSON.stringify(world));
  expect(await rig.fails('apply_world', { file, dry_run: true })).toContain('over the limit of 2500');
});
