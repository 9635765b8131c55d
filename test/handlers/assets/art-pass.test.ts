import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect } from 'vitest';
import { transformObj } from '../../../src/features/import/obj-text';
import { usageByName } from '../../../src/objects/art/texture-usage';
import { assetsOf, putArt, sampleFbx, sampleObj, samplePng, sampleWav } from '../../support/art';
import { test } from '../../support/fixtures';
import type { Rig } from '../../support/rig';

const setting = (path: string, value: unknown) => ({ edits: { path, value } });
const sampling = (texture: string) => ({
  materials: {
    path: 'Looks/Rock',
    graph: { nodes: { T: { class: 'TextureSample', texture } }, outputs: { normal: 'T' } },
  },
});
const look = (rig: Rig, path: string) =>
  rig.eval(`(lambda t: [t.compression_settings.name, t.srgb, t.lod_group.name])(unreal.load_asset("/Island/${path}"))`);

describe('a texture', () => {
  test('is known by the ending of its name', () => {
    const names = [
      'Rock_N',
      'rock-nor_gl_2k',
      'Rock_NormalDX',
      'Rock_ORM',
      'rock roughness',
      'Moon',
      'Abnormal',
      'N',
      'Cacao',
    ];
    expect(names.map((name) => usageByName(name) ?? '').join()).toBe('normal,normal,normal,mask,mask,,,,');
  });

  test('gets its usage by its name or as asked, and keeps it when it is replaced', async ({ rig }) => {
    const png = await samplePng(8);
    const [bumps, button] = [putArt(rig, 'Rock_N.png', png), putArt(rig, 'Button_Normal.png', png)];
    const reply = await rig.ok('import_assets', { files: [{ file: bumps }, { file: button, usage: 'ui' }] });
    expect(reply).toContain('8x8\tusage normal, compression_settings TC_NORMALMAP, srgb false\n');
    expect(reply).toContain("The usage of Textures/Rock_N went by the file's name");
    expect(await look(rig, 'Textures/Rock_N')).toEqual(['TC_NORMALMAP', false, 'TEXTUREGROUP_WORLD']);
    expect(await rig.ok('make_material', sampling('Textures/Rock_N'))).not.toContain('warning');
    await rig.ok('import_assets', { files: { file: button, replace: true } });
    expect(await look(rig, 'Textures/Button_Normal')).toEqual(['TC_EDITOR_ICON', true, 'TEXTUREGROUP_UI']);
    await rig.set('Textures/Button_Normal,setting:usage', 'Mask');
    expect(await look(rig, 'Textures/Button_Normal')).toEqual(['TC_MASKS', false, 'TEXTUREGROUP_WORLD']);
    expect(await rig.ok('inspect_asset', { paths: 'Textures/Button_Normal' })).toContain('setting:usage\tmask');
  });

  test('without mips is named once, with settings that give it mips and let it publish', async ({ rig }) => {
    const [odd, even] = [await samplePng(300, 200), await samplePng(256)];
    const files = [
      ...['A', 'B'].map((name) => ({ file: putArt(rig, `${name}.png`, odd) })),
      { file: putArt(rig, 'Icon.png', odd), usage: 'ui' },
      { file: putArt(rig, 'Even.png', even) },
      { file: putArt(rig, 'Strip.png', await samplePng(4000, 200)) },
    ];
    const named = (await rig.ok('import_assets', { files })).match(/^.*(?=: no mips)/gm);
    expect(named).toEqual(['Textures/A, Textures/B', 'Textures/Strip']);
    for (const paths of ['Textures/A', 'Textures/Strip']) {
      const settings = /no mips.* are (.*)/.exec(await rig.ok('inspect_asset', { paths }))![1]!.split(', ');
      const edits = settings
        .map((text) => text.split(' '))
        .map(([key, value]) => ({ path: `${paths},setting:${key}`, value }));
      await rig.ok('set_actor_property', { edits });
      expect(await rig.ok('inspect_asset', { paths })).not.toMatch(/mips|problem/);
    }
  });

  test('has settings that are saved, and the reply says what they break', async ({ rig }) => {
    await rig.sim.control(
      'sim.art.texture("Art/A", 2048, 2048)\nsim.art.texture("Art/B")\nsim.art.sound("Sounds/Wind")',
    );
    expect(await rig.ok('make_material', sampling('Art/A'))).toContain('setting:usage to normal');
    expect(await rig.ok('set_actor_property', setting('Art/*,setting:usage', 'normal'))).toMatch(
      /^set 2\nArt\/A may need another sampler now, in Looks\/Rock/,
    );
    expect(await rig.ok('set_actor_property', setting('Art/A,setting:NeverStream', true))).toContain(
      'will not publish',
    );
    await rig.set('Art/B,setting:compression_settings', 'TC_Grayscale');
    expect(await rig.get('Art/B,setting:usage')).toBe('other');
    await rig.set('Sounds/Wind,setting:looping', true);
    expect(await rig.get('Sounds/Wind,property:looping')).toBe(true);
    expect((await assetsOf(rig)).join()).not.toContain('unsaved');
    for (const [path, value, cause] of [
      ['Art/B,property:srgb', true, 'is written as ,setting:srgb'],
      ['Art/B,setting:gamma', 1, 'It has usage, compression_settings'],
      ['Art/B,setting:usage', 'bump', 'one of color, normal, mask, ui'],
      ['Looks/Rock,setting:srgb', true, 'is not a texture or a sound'],
    ] as const)
      expect(await rig.fails('set_actor_property', setting(path, value))).toContain(cause);
    await rig.eval('sim.set_read_only(True)');
    expect(await rig.fails('set_actor_property', setting('Art/B,setting:usage', 'ui'))).toContain('could not save');
    expect(await look(rig, 'Art/B')).toEqual(['TC_GRAYSCALE', false, 'TEXTUREGROUP_WORLD']);
  });
});

describe('an import', () => {
  test('changes only the points and normals of an OBJ', () => {
    const text = '\xef\xbb\xbfv 1 2 3 0.5 0.5 0.5\r\n\tvn\t0 1 0\r\nvt 1 1 0\r\n# v 1 1 1\r\nv a b c\r\nf 1 1 1';
    expect(transformObj(text, { scale: 10, y_up: true }).replaceAll('.000000', '')).toBe(
      '\xef\xbb\xbfv 10 -30 20 0.5 0.5 0.5\r\n\tvn 0 0 1\r\nvt 1 1 0\r\n# v 1 1 1\r\nv a b c\r\nf 1 1 1',
    );
  });

  test('takes a folder, and gives each choice to the files that it is for', async ({ rig }) => {
    const file = dirname(putArt(rig, 'a.FBX', sampleFbx([2, 1, 3])));
    putArt(rig, 'b.obj', sampleObj([2, 1, 3]));
    const sound = putArt(rig, 'c.wav', sampleWav(1));
    putArt(rig, 'notes.txt', 'hello');
    mkdirSync(join(file, 'old.png'));
    expect(await rig.fails('import_assets', { files: { file, usage: 'mask' } })).toContain('usage is for a texture');
    expect(await rig.fails('import_assets', { files: { file: sound, scale: 2 } })).toContain('scale is for an FBX');
    const reply = await rig.ok('import_assets', { files: { file, path: 'Kit', scale: 100, y_up: true } });
    expect(reply).toMatch(/Kit.a\t200x100x300 cm.*\n.*Kit.b\t200x300x100 cm.*\nKit\/c\t/);
    expect(reply).toContain('Left out of Mes créations: notes.txt, old.png/.');
    putArt(rig, 'c.png', await samplePng(8));
    expect(await rig.fails('import_assets', { files: { file, path: 'Two' } })).toContain(
      'c.png and c.wav both go to Two/c',
    );
  });
});

test('the error for a graph of another form shows one that works', async ({ rig }) => {
  await rig.sim.control('sim.art.texture("Art/Wood")');
  let reply = '';
  for (const graph of [{}, { nodes: [] }, { links: [] }, { nodes: { A: { type: 'Add' } } }])
    expect((reply = await rig.fails('make_material', { materials: { path: 'Looks/A', graph } }))).toContain(
      'this form',
    );
  const graph: unknown = JSON.parse(/this form: (.*)/.exec(reply)![1]!);
  expect(await rig.ok('make_material', { materials: { path: 'Looks/A', graph } })).toContain('no compile errors');
});

test("a Blueprint's size is measured on an unrotated copy", async ({ rig }) => {
  const asset = '/Game/Playgrounds/Items/Cubes/PG_Cube_Grey';
  const placed = await rig.ok('spawn_actor', { actors: { asset, rotation: [0, 45, 0] } });
  expect(await rig.ok('inspect_asset', { paths: asset })).toContain('spawn_actor tells it');
  await rig.ok('spawn_actor', { actors: { asset, label: 'Big', scale: [2, -3, 4] } });
  const size = /size ([\d.,]+),/.exec(placed)![1]!.replaceAll(',', 'x');
  expect(await rig.ok('inspect_asset', { paths: asset })).toContain(`size\t${size} cm, measured on Big`);
});

test('an imported sound goes into an Audio Player, and is then in use', async ({ rig }) => {
  await rig.ok('import_assets', { files: { file: putArt(rig, 'Ding.wav', sampleWav(1)) } });
  await rig.ok('spawn_actor', { actors: { asset: 'Audio Player', label: 'Chime' } });
  await rig.set('Chime,option:Audio', 'Sounds/Ding');
  expect(await rig.ok('inspect_asset', { paths: 'Sounds/Ding' })).toContain('used by\tChime');
  await rig.ok('save_current_level');
  expect(await rig.fails('manage_assets', { edits: { path: 'Sounds/Ding', delete: true } })).toContain('used by Chime');
});

test('a spawn of many single items is summed up by asset', async ({ rig }) => {
  const actors = Array.from({ length: 14 }, (_, n) => ({
    asset: `/Engine/BasicShapes/${n % 2 ? 'Cube' : 'Sphere'}`,
    label: `P${n}`,
  }));
  expect(await rig.ok('spawn_actor', { actors })).toMatch(/^spawned 14: P0 … P12 \(7\), P1 … P13 \(7\)\n/);
});
