import { expect } from 'vitest';
import { test } from '../../support/fixtures';
import { CUBE, type Rig } from '../../support/rig';

const WALL = '/Game/Environments/Helios/Sets/Brimstone/Blueprints/Walls/BP_Brimstone_Wall_A_A';
const SCONCE = '/CRP_Hades/SetupAssets/Blueprints/CP_BP_Brimstone_Sconce_A';
const MATERIAL = '/Engine/BasicShapes/BasicShapeMaterial';

async function saveAndReload(rig: Rig) {
  await rig.ok('save_current_level');
  await rig.eval('sim.reload_level()');
}

const names = (reply: string) => reply.match(/^[^\t\n]+(?=\t-?\d)/gm) ?? [];

test('every kind of value is set, and is still there after a save and a reload', async ({ rig }) => {
  const assets = {
    Box: CUBE,
    Wall: WALL,
    Lamp: SCONCE,
    Sign: 'TextRenderActor',
    Fx: 'Emitter',
    Button: '/CreativeCoreDevices/Device_Button_V2',
  };
  await rig.ok('spawn_actor', { actors: Object.entries(assets).map(([label, asset]) => ({ label, asset })) });
  await rig.ok('save_current_level');
  const edits: [path: string, value: unknown, readsAs?: unknown][] = [
    ['Box,property:location', [1.5, -2, 3]],
    ['Box,property:rotation', [10, 270, 30], [10, -90, 30]],
    ['Box,property:scale.y', 0.1],
    ['Box,property:bHidden', true],
    ['Box,property:CustomTimeDilation', '0.1', 0.1],
    ['Box,property:tags', 'one', ['one']],
    ['Box,property:folder', 'A/B'],
    ['Box,property:parent', 'wall', 'Wall'],
    ['Box,component:StaticMeshComponent0,property:override_materials', [null, MATERIAL]],
    ['Box,property:root_component.static_mesh', '/Engine/BasicShapes/Cone.Cone', '/Engine/BasicShapes/Cone'],
    ['Box,property:root_component.lighting_channels.channel1', true],
    ['Wall,property:team_index', 255],
    ['Wall,property:parent_actor_to_attach_to', 'Lamp'],
    // Each of these replaces the component that the next one edits.
    ['Lamp,component:PointLight,property:intensity', 12.5],
    ['Lamp,component:PointLight,property:light_color', { r: 10, b: 30 }, { a: 255, b: 30, g: 255, r: 10 }],
    ['Lamp,component:pointlight,property:mobility', 'Stationary', 'STATIONARY'],
    ['Lamp,component:PointLight,property:relative_location.x', 7],
    ['Lamp,component:PointLight,property:relative_location.y', 8],
    ['Sign,property:text_render.text', 'Say "門" (twice)\n'],
    [
      'Fx,property:root_component.instance_parameters',
      [{ name: 'Size', scalar: 2 }],
      [expect.objectContaining({ name: 'Size', scalar: 2 })],
    ],
    ['Button,property:Interaction Text', 'Press'],
    ['Button,property:interaction_radius', 2.5],
  ];
  await rig.ok('set_actor_property', { edits: edits.map(([path, value]) => ({ path, value })) });
  await saveAndReload(rig);
  for (const [path, value, readsAs = value] of edits) expect([path, await rig.get(path)]).toEqual([path, readsAs]);

  await rig.set('Wall,property:parent_actor_to_attach_to', null);
  await rig.set('Fx,property:root_component.instance_parameters[0].scalar', 3);
  await saveAndReload(rig);
  expect(await rig.get('Wall,property:parent_actor_to_attach_to')).toBeNull();
  expect(await rig.get('Fx,property:root_component.instance_parameters[0]')).toMatchObject({ name: 'Size', scalar: 3 });
});

test('a value that the editor clamps is an error, and an asset is not edited', async ({ rig }) => {
  await rig.ok('spawn_actor', { actors: { asset: SCONCE, label: 'Lamp' } });
  const before = await rig.snapshot();
  const edits = { path: 'Lamp,component:PointLight,property:specular_scale', value: 4 };
  expect(await rig.fails('set_actor_property', { edits })).toMatch(/kept 1, not 4.*\nNothing changed/);
  expect(await rig.snapshot()).toEqual(before);
  const asset = { path: `${CUBE},property:light_map_resolution`, value: 8 };
  expect(await rig.fails('set_actor_property', { edits: asset })).toContain('belongs to an asset');
});

test('rotation is pitch, yaw, roll in the editor too', async ({ rig }) => {
  await rig.ok('spawn_actor', { actors: { asset: CUBE, label: 'A', rotation: [10, 20, 30] } });
  const rotation = () =>
    rig.eval(
      '(lambda r: [round(r.pitch), round(r.yaw), round(r.roll)])(unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors()[0].get_actor_rotation())',
    );
  expect(await rotation()).toEqual([10, 20, 30]);
  await rig.ok('set_actor_transform', { edits: { actor: 'A', rotation: [1, 2, 3], relative: true } });
  expect(await rotation()).toEqual([11, 22, 33]);
  for (const pitch of [90, -90, 89.95, 135])
    await rig.ok('set_actor_transform', { edits: { actor: 'A', rotation: [pitch, 45, 10] } });
});

test('grids and rings are laid out as described', async ({ rig }) => {
  await rig.ok('spawn_actor', {
    actors: [
      { asset: CUBE, label: 'G{i}', location: [1, 1, 1], grid: { count: [2, 2, 2], step: [10, 20, 30] } },
      { asset: CUBE, label: 'R{i}', location: [0, 0, 5], ring: { count: 4, radius: 100, face_center: true } },
    ],
  });
  const places = await Promise.all(['G2', 'G3', 'G8', 'R1', 'R2'].map((name) => rig.get(`${name},property:location`)));
  expect(places).toEqual([
    [11, 1, 1],
    [1, 21, 1],
    [11, 21, 31],
    [100, 0, 5],
    [0, 100, 5],
  ]);
  expect(await rig.get('R2,property:rotation')).toEqual([0, -90, 0]);
});

test('a parent and its child that move together each move once', async ({ rig }) => {
  await rig.ok('spawn_actor', {
    actors: [
      { asset: CUBE, label: 'Child', location: [100, 0, 0], properties: { parent: 'Parent' } },
      { asset: CUBE, label: 'Parent', scale: [2, 2, 2] },
    ],
  });
  await rig.ok('set_actor_transform', {
    edits: { actor: '*', location: [0, 0, 50], scale: [2, 2, 2], relative: true },
  });
  await saveAndReload(rig);
  expect(await rig.get('Child,property:location')).toEqual([100, 0, 50]);
  expect(await rig.get('Parent,property:scale')).toEqual([4, 4, 4]);
});

test('find_actors combines its filters, and the counts agree', async ({ rig }) => {
  await rig.ok('spawn_actor', {
    actors: [
      {
        asset: WALL,
        label: 'Wall_{i}',
        folder: 'Arena/Walls',
        tags: ['Solid'],
        grid: { count: [3, 1, 1], step: [100, 0, 0] },
      },
      { asset: CUBE, label: 'Crate', folder: 'Arenas', tags: ['solid', 'a,b'], location: [150, 0, 0] },
    ],
  });
  const find = async (filters: Record<string, unknown>) => names(await rig.ok('find_actors', filters));
  expect(await find({ name: '^wall_[12]$' })).toEqual(['Wall_1', 'Wall_2']);
  expect(await find({ folder: 'arena' })).toEqual(['Wall_1', 'Wall_2', 'Wall_3']);
  expect(await find({ tag: 'SOLID', class: 'FortStatic*' })).toEqual(['Crate']);
  expect(await find({ tag: 'a,b' })).toEqual(['Crate']);
  expect(await find({ class: 'BuildingWall', near: [210, 0, 0], radius: 150 })).toEqual(['Wall_3', 'Wall_2']);
  expect(await rig.ok('find_actors', { tag: 'nothing' })).toBe('none');
  expect(await rig.ok('get_class_distribution')).toBe(
    'class\tactors\nBP_Brimstone_Wall_A_A_C\t3\nFortStaticMeshActor\t1',
  );
  expect(await rig.ok('get_all_tags')).toContain('"a,b"\t1');
  expect(await rig.ok('spawn_actor', { actors: { asset: 'BP_Brimstone_Wall_A_A_C', label: 'Copy' } })).toMatch(
    /^spawned 1: Copy$/m,
  );
});

test('details show both axis systems, bounds and pivot; components are paths', async ({ rig }) => {
  await rig.ok('spawn_actor', { actors: { asset: WALL, label: 'W', location: [1, 2, 3], tags: 'x' } });
  const summary = await rig.ok('get_actor_details', { actors: 'W', verbosity: 'summary' });
  expect(summary).toContain('location\t1,2,3 (left,up,forward -2,3,1)');
  expect(summary).toMatch(/size 512,24,384\)\n {2}pivot\t0,0,-192 /);
  expect(await rig.ok('get_actor_details', { actors: 'W' })).toContain('tags\t["x"]');
  expect(await rig.ok('get_actor_details', { actors: 'W', verbosity: 'full' })).toContain('snap_grid_size\t512');
  const [path] = (await rig.ok('get_actor_components', { actors: 'W' })).split('\n')[1]!.split('\t');
  expect(await rig.get(`${path},property:mobility`)).toBe('STATIC');
  expect(await rig.ok('get_actor_details', { actors: path })).toMatch(/^W,component:\w+\n[^]* {2}mobility\t"STATIC"/);
  await rig.ok('spawn_actor', { actors: { asset: /class\t(.*)/.exec(summary)![1] } });
});

test('selecting and focusing leave no undo step, and a failed batch puts both back', async ({ rig }) => {
  await rig.ok('spawn_actor', {
    actors: [
      { asset: CUBE, label: 'A' },
      { asset: CUBE, label: 'B', location: [9000, 0, 0] },
    ],
  });
  await rig.ok('select_actors', { actors: 'A' });
  expect(await rig.ok('focus_viewport_on', { actors: 'selected:' })).toBe('camera at -220,0,0');
  const before = await rig.ok('get_level_info');
  expect(before).toContain('undo steps\t1');
  const steps = ['select_actors', 'focus_viewport_on', 'delete_actor', 'delete_actor'].map((tool) => ({
    tool,
    args: { actors: 'B' },
  }));
  await rig.fails('run_batch', { steps });
  expect([await rig.ok('get_level_info'), names(await rig.ok('get_selected_actors'))]).toEqual([before, ['A']]);
  await rig.ok('select_actors', { actors: [] });
  expect(await rig.ok('get_selected_actors')).toBe('none');
});
