import { expect } from 'vitest';
import { buildComponents, editEntities, LAMP, switchSceneGraphOff } from '../../support/entities';
import { test } from '../../support/fixtures';
import { findActor, picture } from '../../support/pictures';
import { makeLamp } from '../../support/prefabs';
import { installAllowList } from '../../support/publishable';

test('the summary, the search and the map include entities', async ({ rig }) => {
  expect(await rig.ok('get_level_info')).not.toContain('entities');
  await makeLamp(rig);
  expect(await rig.ok('draw_map')).toMatch(/^0 actors, 2 entities, 0 devices[^\n]*$/);
  await rig.spawn('Gate', 'Lamppost');
  expect(await rig.ok('get_level_info')).toContain('entities\t2, with 1 prefab instance');

  const rows = async (args: object): Promise<string[]> => (await rig.ok('find_actors', args)).split('\n').slice(1);
  expect((await rows({ query: 'light' }))[0]).toBe('entity:Lamp/Bulb\tsphere sphere_light_component\t100,250,300');
  expect((await rows({ query: 'lamp' }))[0]).toMatch(/^entity:Lamp\t/);
  expect((await rows({ name: '^Lamp' })).join('\n')).toMatch(/Lamppost.*\nentities\n\s*entity:Lamp\t100,200,0$/);
  expect((await rows({ near: [100, 250, 290], radius: 20 })).join()).toMatch(/^entities,\s*entity:Lamp\/Bulb\t[\d,]+$/);
  expect(await rig.ok('find_actors', { class: 'StaticMeshActor' })).not.toContain('entity:');
  expect(await rig.ok('find_actors', { query: 'zebra' })).toContain('Searched 2 actors and 2 entities.');

  expect(await rig.ok('draw_map', { actors: ['Gate', 'entity:Bulb'] })).toMatch(/^1 actor, 1 entity,/);
  expect(await rig.ok('draw_map', { actors: ['*'] })).toMatch(/^2 actors, 2 entities,/);
  expect(await rig.ok('draw_map', { actors: ['Gate'] })).toMatch(/^1 actor, 0 devices/);
  expect(await rig.fails('draw_map', { actors: ['Gate', 'entity:Lmp'] })).toMatch(/^actors\[1\].*entity:Lamp/);
});

test('a screenshot faces an entity, wherever it stands', async ({ rig }) => {
  await editEntities(rig, { create: 'Far', location: [90_000, 5000, 300] });
  const reply = await rig.ok('screenshot_actor', { actors: 'entity:Far', rotation: [0, 0, 0] });
  expect(reply).toMatch(/89\d{3},5000,300[^]*framed by place and scale/);
  expect(await rig.fails('screenshot_actor', { actors: 'entity:Far,property:scale' })).toContain('goes past an entity');
});

test('a picture takes the bare name of an entity, where no actor has it', async ({ rig }) => {
  await editEntities(rig, { create: 'Far', location: [90_000, 5000, 300] }, { create: 'Far/Tip' });
  const shot = (actors: string) => rig.ok('screenshot_actor', { actors });
  const framed = await shot('entity:Far');
  for (const name of ['Far', 'Far/Tip', 'Fa*']) expect(await shot(name)).toBe(framed);
  expect(await rig.ok('draw_map', { actors: 'Far' })).toMatch(/^0 actors, 2 entities/);
  expect(await rig.fails('screenshot_actor', { actors: 'actor:Far' })).toContain('there is no actor');
  await rig.spawn('Far');
  expect(await shot('Far')).not.toContain('Entities');
  await editEntities(rig, { create: 'Tip' }, { create: 'Tip' });
  expect(await rig.fails('screenshot_actor', { actors: 'Tip' })).toMatch(/^actors\[0\]: "Tip" fits 2 entities/);
});

test("a screenshot shows an entity's mesh, unless it is hidden or deleted", async ({ rig }) => {
  await editEntities(rig, { create: 'Lamp', location: [5000, 0, 0] });
  await editEntities(rig, { create: 'Lamp/Post', scale: [0.2, 0.2, 4], components: [{ class: 'cylinder' }] });
  const seen = async () => {
    const { pixels } = await picture(rig, 'screenshot_actor', { actors: 'entity:Lamp', rotation: [0, 0, 0] });
    return findActor(rig, pixels, 'Post');
  };
  const { count, left, right, top, bottom } = await seen();
  expect(count).toBeGreaterThan(100);
  expect(bottom - top).toBeGreaterThan(10 * (right - left));
  await editEntities(rig, { entity: 'Post', components: [{ class: 'cylinder', properties: { Visible: false } }] });
  expect((await seen()).count).toBe(0);
  await editEntities(rig, { entity: 'Post', components: [{ class: 'cylinder', properties: { Visible: true } }] });
  await editEntities(rig, { entity: 'Post', delete: true });
  expect((await seen()).count).toBe(0);
});

test("an actor tool that is given an entity's name tells the way to the entity", async ({ rig }) => {
  await editEntities(rig, ...LAMP);
  await rig.spawn('Gate');
  const way = /there is no actor "[\w/]+"\. An entity has that name: entity:Lamp\/Bulb\. Use get_entities/;
  expect(await rig.fails('get_actor_details', { actors: 'Lamp/Bulb' })).toMatch(way);
  expect(await rig.fails('delete_actor', { actors: ['Gate', 'bulb'] })).toMatch(way);
  expect(await rig.fails('get_actor_property', { paths: 'Bulb,property:location' })).toMatch(way);
  expect(await rig.fails('delete_actor', { actors: 'Gat' })).toMatch(/no actor "Gat"\. Nearest: Gate/);
  const steps = ['Gate', 'Bulb'].map((actors) => ({ tool: 'delete_actor', args: { actors } }));
  expect(await rig.fails('run_batch', { steps })).toContain('there is no actor "Bulb"');
  await rig.ok('get_actor_details', { actors: 'Gate' });
});

test('the audit counts entities, and finds a component whose class is gone', async ({ rig }) => {
  await buildComponents(rig);
  await editEntities(rig, ...LAMP, { entity: 'Bulb', components: [{ class: 'flicker_component' }] });
  const sound = await rig.ok('audit_island');
  expect(sound).toContain('0 wires, 2 entities');
  expect(sound).not.toContain('entity:');
  await rig.ok('write_verse_file', { files: { path: 'Lamps/lamps.verse', old_text: 'flicker_', new_text: 'blink_' } });
  await rig.ok('build_verse', { unsaved: 'save' });
  expect(await rig.ok('audit_island')).toMatch(/broken\tentity:Lamp\/Bulb\tflicker_component: a Verse build left/);
});

test("the audit holds a component's asset to the allow-list, and calls no device idle that one may use", async ({
  rig,
}) => {
  await installAllowList(rig);
  await rig.eval('sim.add_asset("/Game/Secret/T_Logo", "Texture2D")');
  await editEntities(rig, {
    create: 'Sign',
    components: [{ class: 'icon_component', properties: { Icon: '/Game/Secret/T_Logo' } }],
  });
  await rig.ok('spawn_actor', { actors: { asset: 'Button', label: 'Bell' } });
  const audit = await rig.ok('audit_island');
  expect(audit).toMatch(/warning\tentity:Sign\t\/Game\/Secret\/T_Logo.* allow-list/);
  expect(audit).toContain('note\tBell');
  const usings = ['/Fortnite.com/Devices', '/Verse.org/SceneGraph', '/Verse.org/Simulation'].map(
    (path) => `using {${path}}\n`,
  );
  const content = `${usings.join('')}ring := class<final_super>(component):\n    @editable Bell:button_device = button_device{}\n`;
  await rig.ok('write_verse_file', { files: { path: 'ring.verse', content } });
  expect(await rig.ok('audit_island')).not.toContain('note\tBell');
});

test('with the toolsets off, the tools work for actors and say that entities went unread', async ({ start }) => {
  const rig = await start({ toolsets: false });
  await rig.spawn('Gate');
  expect(await rig.ok('get_level_info')).toContain('entities\tunread: they need');
  expect(await rig.ok('find_actors', { name: 'Gate' })).not.toMatch(/entities/i);
  expect(await rig.ok('find_actors', { name: 'Lamp' })).toContain('Entities were not searched');
  expect(await rig.ok('draw_map')).toContain('Entities are not drawn');
  expect(await rig.fails('delete_actor', { actors: 'Lamp' })).toContain('there is no actor');
  expect(await rig.ok('audit_island')).toContain('unchecked\tentities\t');
  expect(await rig.fails('screenshot_actor', { actors: 'entity:Lamp' })).toContain('Start Server');
});

test('without Scene Graph there are no entities to miss, so nothing is said', async ({ rig }) => {
  await switchSceneGraphOff(rig);
  await rig.spawn('Gate');
  expect(await rig.fails('delete_actor', { actors: 'Lamp' })).toContain('there is no actor');
  for (const tool of ['get_level_info', 'draw_map', 'audit_island']) expect(await rig.ok(tool)).not.toMatch(/entit/i);
  expect(await rig.ok('find_actors', { name: 'Lamp' })).not.toMatch(/entit/i);
});
