import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import jpeg from 'jpeg-js';
import { describe, expect } from 'vitest';
import { assetsOf, keptIn, putArt, sampleFbx, sampleObj, samplePng, sampleWav } from '../../support/art';
import { buildComponents, editEntities } from '../../support/entities';
import { test } from '../../support/fixtures';
import type { Rig } from '../../support/rig';

const importing = (rig: Rig, name: string, content: Buffer | string, more = {}) =>
  rig.ok('import_assets', { files: { file: putArt(rig, name, content), ...more } });
const refusing = (rig: Rig, name: string, content: Buffer | string, more = {}) =>
  rig.fails('import_assets', { files: { file: putArt(rig, name, content), ...more } });
const photo = (width: number, height: number) =>
  jpeg.encode({ width, height, data: Buffer.alloc(width * height * 4) }).data;
const GLTF = {
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ count: 24, min: [0, 0, 0], max: [1, 2, 3] }],
};

describe('files as creators have them', () => {
  test('come out named for Verse and saved, and Verse then sees them', async ({ rig }) => {
    const files = [
      putArt(rig, 'Café sign (2).PNG', await samplePng(64, 32)),
      putArt(rig, '3 coins.wav', sampleWav(1.5)),
      putArt(rig, 'old rock.FBX', sampleFbx([200, 100, 50])),
      putArt(rig, 'class.obj', sampleObj([30, 20, 10])),
    ];
    expect((await rig.ok('import_assets', { files: files.map((file) => ({ file })) })).split('\n')).toEqual([
      'path\tverse\tsize',
      'Textures/Cafe_sign_2\tTextures.Cafe_sign_2\t64x32',
      'Sounds/S_3_coins\tSounds.S_3_coins\t1.5 s, 1 channel',
      'Meshes/old_rock\tMeshes.old_rock\t200x100x50 cm, 6 vertices, 1 LOD',
      'Meshes/SM_class\tMeshes.SM_class\t30x20x10 cm, 6 vertices, 3 LODs',
      'Verse sees them after build_verse, if the project has a Verse file.',
    ]);
    expect((await assetsOf(rig)).join()).not.toContain('unsaved');
    const content = 'using { /Verse.org/Assets }\nSign():texture = Textures.Cafe_sign_2\n';
    await rig.ok('write_verse_file', { files: { path: 'game.verse', content: '# Nothing yet.\n' } });
    await rig.ok('build_verse');
    await rig.ok('write_verse_file', { files: { path: 'sign.verse', content } });
    await rig.ok('build_verse');
  });

  test('a path may be quoted, or spell an accent or a letter otherwise', async ({ rig }) => {
    const folder = dirname(putArt(rig, 'Café.png'.normalize('NFD'), await samplePng(8)));
    expect(await rig.ok('import_assets', { files: { file: `"${join(folder, 'café.png')}"` } })).toMatch(
      /Textures\/Cafe/i,
    );
    expect(await rig.fails('import_assets', { files: { file: join(folder, 'Cafe.jpg') } })).toContain(
      'there is no file',
    );
    expect(await rig.fails('import_assets', { files: { file: join(folder, '..') } })).toContain(
      'has no mesh, texture or sound file',
    );
  });

  test('a wrong extension is imported as what it is', async ({ rig }) => {
    const reply = await importing(rig, 'photo.png', photo(48, 16));
    expect(reply).toContain('Textures/photo\tTextures.photo\t48x16');
    expect(reply).toContain('photo.png is really a .jpg file');
  });

  test('one bad file stops all, and each is named with its cause', async ({ rig }) => {
    const png = await samplePng(64);
    const bad: [string, Buffer | string, string][] = [
      ['song.mp3', 'ID3\x04\0\0', 'is an MP3, which UEFN does not import. Convert it to WAV'],
      ['song.wav', Buffer.from([0xff, 0xfb, 0x90, 0]), 'is an MP3'],
      ['web.png', 'RIFF\0\0\0\0WEBPVP8 ', 'is a WebP image'],
      ['wide.png', await samplePng(5000, 4), 'would not publish: it is 5000x4 pixels, and Epic allows 4096 a side'],
      ['wide.jpg', photo(8, 5000), 'would not publish: it is 8x5000 pixels'],
      ['cut.png', png.subarray(0, 60), 'is damaged or cut short'],
      ['cut.jpg', photo(8, 8).subarray(0, 30), 'is damaged or cut short'],
      ['empty.png', '', 'is empty'],
      ['notes.fbx', 'hello', 'is not the FBX file that its name says'],
      ['notes.tga', 'hello, and more words than a header', 'is not the TGA file'],
      ['notes.txt', 'hello', 'is not a kind of file that this imports: png, jpg'],
      ['main.obj', 'd\x86\x02\0', 'has no faces'],
      ['big.fbx', 'version https://git-lfs.github.com/spec/v1\n', 'is a Git LFS pointer'],
      [
        'scene.gltf',
        JSON.stringify({ ...GLTF, buffers: [{ uri: 'my%20scene.bin' }] }),
        'needs "my scene.bin" beside it',
      ],
    ];
    const files = [['good.png', png] as const, ...bad].map(([name, content]) => ({ file: putArt(rig, name, content) }));
    const reply = await rig.fails('import_assets', { files });
    for (const [index, [name, , cause]] of bad.entries())
      expect(reply).toContain(`files[${index + 1}]: ${name} ${cause}`);
    expect(await assetsOf(rig)).toEqual([]);
  });

  test('a mesh in metres has its real size, or the reply says why not', async ({ rig }) => {
    expect(await importing(rig, 'a.fbx', sampleFbx([2, 1, 0.5], 100))).toContain('200x100x50 cm');
    expect(await importing(rig, 'b.gltf', `\uFEFF${JSON.stringify(GLTF)}`)).toContain('100x300x200 cm');
    const crlf = sampleObj([2, 1, 0.5]).replaceAll('\n', '\r\n');
    expect(await importing(rig, 'c.obj', crlf)).toMatch(/2x1x0.5 cm[^]*in metres.*scale 100 and replace. Add y_up/);
    // The advice holds only what that file takes, and keeps what was passed.
    expect(await importing(rig, 'd.obj', crlf, { scale: 0.07, y_up: true })).toContain('scale 7, y_up and replace.\n');
    expect(await importing(rig, 'e.fbx', sampleFbx([2, 1, 0.5]))).toContain('scale 100 and replace.\n');
    const speck = JSON.stringify(GLTF).replace(/"max":\[.*?\]/, '"max":[0.01,0.01,0.01]');
    expect(await importing(rig, 'f.gltf', speck)).toContain('a glTF takes no scale');
  });
});

describe('set up to publish', () => {
  test('a large texture is stretched, limited, and given mips; a small one is left alone', async ({ rig }) => {
    const reply = await importing(rig, 'wall.png', await samplePng(3000, 400));
    expect(reply).toContain(
      '3000x400, 2048x256 in the game\tpower_of_two_mode STRETCH_TO_POWER_OF_TWO, max_texture_size 2048',
    );
    expect(reply).not.toContain('will not publish');
    expect(await rig.get('Textures/wall,property:never_stream')).toBe(false);
    expect(await importing(rig, 'icon.png', await samplePng(100))).toContain('\t100x100\n');
  });

  test('a mesh gets LODs, and one that is too dense is named', async ({ rig, start }) => {
    const [fine, dense] = [200, 10_001].map((triangles) => sampleFbx([100, 100, 100], 1, triangles));
    expect(await importing(rig, 'fine.fbx', fine!)).toMatch(/600 vertices, 3 LODs\nVerse/);
    expect(await importing(rig, 'dense.fbx', dense!)).toContain(
      'Meshes/dense: will not publish: it has 30003 vertices',
    );
    const plain = await start({ toolsets: false });
    expect(await importing(plain, 'fine.fbx', fine!)).toContain('warning: it has 600 vertices and only one LOD');
    expect(await importing(plain, 'ramp.obj', sampleObj([30, 20, 10]))).toContain('30x20x10 cm');
  });
});

describe('places', () => {
  test('a path names the asset or its folder, and must suit Verse', async ({ rig }) => {
    const png = await samplePng(8);
    expect(await importing(rig, 'a.png', png, { path: 'Art\\UI\\' })).toContain('Art/UI/a\tArt.UI.a');
    expect(await importing(rig, 'b.png', png, { path: 'Art' })).toContain('Art/b\t');
    expect(await refusing(rig, 'c.png', png, { path: 'My Art/2 é' })).toContain('Use My_Art/A_2_e.');
    expect(await refusing(rig, 'c.png', png, { path: '/Game/Logo' })).toContain('is not in the project');
    expect(await refusing(rig, 'c.png', png, { path: '../Logo' })).toContain('Verse needs names');
    expect(await refusing(rig, '看板.png', png)).toContain('Give it a path');
    const files = ['x y.png', 'X-Y.png'].map((name) => ({ file: putArt(rig, name, png) }));
    expect(await rig.fails('import_assets', { files })).toContain('files[1]: files[0] goes to Textures/X_Y too');
    expect(await assetsOf(rig)).toHaveLength(2);
  });

  test('nothing is replaced unless asked, and the earlier version can come back', async ({ rig }) => {
    await importing(rig, 'logo.png', await samplePng(8));
    const larger = await samplePng(16);
    expect(await refusing(rig, 'LOGO.png', larger)).toContain('Textures/logo exists already. Pass replace');
    const onTop = { path: 'Textures/logo', replace: true };
    expect(await refusing(rig, 'a.wav', sampleWav(1), onTop)).toContain('is a Texture2D, which a sound cannot replace');
    const reply = await importing(rig, 'logo.png', larger, { replace: true });
    expect(reply).toContain('16x16');
    const file = keptIn(reply);
    expect(await rig.fails('import_assets', { files: { file } })).toContain('Textures/logo exists. Delete it first');
    expect(await rig.ok('import_assets', { files: { file, path: 'Old/' } })).toContain('Old/logo\tOld.logo\t8x8');
  });

  test('a mesh is replaced with no dialog, unless it is in use', async ({ rig }) => {
    await importing(rig, 'rock.fbx', sampleFbx([10, 10, 10]));
    expect(await importing(rig, 'rock.fbx', sampleFbx([20, 20, 20]), { replace: true })).toContain('20x20x20');
    const unreadable = sampleFbx([1, 1, 1]).replace('PolygonVertexIndex', 'Nothing');
    expect(await refusing(rig, 'rock.fbx', unreadable, { replace: true })).toMatch(
      /imported nothing[^]*put back Meshes\/rock/,
    );
    expect(await rig.ok('inspect_asset', { paths: 'Meshes/rock' })).toContain('20x20x20');
    await rig.ok('spawn_actor', { actors: { asset: 'Meshes/rock', label: 'Boulder' } });
    const third = sampleFbx([30, 30, 30]);
    expect(await refusing(rig, 'rock.fbx', third, { replace: true })).toContain('It is used by Boulder.');
    await rig.ok('save_current_level');
    expect(await refusing(rig, 'rock.fbx', third, { replace: true })).toContain('It is used by Boulder.');
  });

  test('a mesh on an entity is in use too', async ({ rig }) => {
    await buildComponents(rig);
    await editEntities(rig, { create: 'Cairn', components: [{ class: 'Props/Rock' }] });
    await rig.ok('save_current_level');
    const reply = await refusing(rig, 'rock.fbx', sampleFbx([30, 30, 30]), { path: 'Props/Rock', replace: true });
    expect(reply).toContain('It is used by entity:Cairn.');
  });
});

describe('a failure names what stays', () => {
  test('when the editor takes nothing from a later file', async ({ rig }) => {
    const files = [putArt(rig, 'a.png', await samplePng(8)), putArt(rig, 'b.ogg', 'OggS and no more')];
    const reply = await rig.fails('import_assets', { files: files.map((file) => ({ file })) });
    expect(reply).toMatch(/UEFN imported nothing from b.ogg[^]*These stay: imported Textures\/a\.$/m);
    expect(existsSync(join(rig.sim.project, 'Content', 'Textures', 'a.uasset'))).toBe(true);
  });

  test('when the save fails', async ({ rig }) => {
    await rig.eval('sim.set_read_only(True)');
    expect(await refusing(rig, 'a.png', await samplePng(8))).toMatch(
      /could not save Textures\/a[^]*unsaved: imported Textures\/a/,
    );
  });
});
