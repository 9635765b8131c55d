import { existsSync, readFileSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { assetsOf, keptIn, putArt, samplePng } from '../../support/art';
import { buildComponents, editEntities } from '../../support/entities';
import { test as base } from '../../support/fixtures';
import type { Rig } from '../../support/rig';
import { putFiles } from '../../support/verse-project';
import { createBoard } from '../../support/widget-screens';

/** Art/Rock wears Looks/Stone. */
const test = base.extend<{ rig: Rig }>({
  rig: async ({ start }, use) => {
    const rig = await start();
    await rig.sim.control(`sim.art.texture("Art/Logo", 64, 32)
sim.art.texture("Icons/Logo")
slot = unreal.StaticMaterial()
slot.material_interface, slot.material_slot_name = unreal.load_asset(sim.art.add("Looks/Stone", "Material")), "Body"
sim.art.mesh("Art/Rock", 900, static_materials=[slot])`);
    await use(rig);
  },
});

const verse = (rig: Rig, files: Record<string, string>) => putFiles(join(rig.sim.project, 'Content'), files);
const deleting = (...paths: string[]) => ({ edits: paths.map((path) => ({ path, delete: true })) });
const place = (rig: Rig, asset: string) => rig.ok('spawn_actor', { actors: { asset, label: 'Boulder' } });
const unused = async (rig: Rig) => (await rig.ok('list_assets', { unused: true })).match(/^\w+\/\w+/gm);

describe('use', () => {
  test('inspect_asset gives the size, the slots, what it uses and who uses it', async ({ rig }) => {
    await place(rig, 'Art/Rock');
    expect(await rig.ok('inspect_asset', { paths: 'Art/Rock' })).toContain('used by\tBoulder\n');
    await rig.ok('save_current_level');
    verse(rig, { 'game.verse': '\uFEFF# Art.Rock\r\nShape := Art.Rock\r\n' });
    expect((await rig.ok('inspect_asset', { paths: ['art\\rock', '/Island/Looks/Stone.Stone'] })).split('\n')).toEqual(
      expect.arrayContaining([
        'Art/Rock\tStaticMesh',
        '\tsize\t100x100x100 cm, 900 vertices, 1 LOD',
        '\tverse\tArt.Rock',
        '\tslot 0\tBody: Looks/Stone',
        '\tproblem\twarning: it has 900 vertices and only one LOD. Give it 3 LODs in the Static Mesh Editor.',
        '\tuses\tLooks/Stone',
        '\tused by\tBoulder; Verse at game.verse:2',
        '\tused by\tArt/Rock',
      ]),
    );
    expect(await rig.fails('inspect_asset', { paths: 'Art/Rok' })).toContain('Nearest: Art/Rock');
    await rig.eval('sim.art.mesh("Art/Cliff_C")');
    expect(await rig.fails('inspect_asset', { paths: 'Art/Cliff' })).toContain('Nearest: Art/Cliff_C');
  });

  test('Verse counts by its code, and tells two assets of one name apart', async ({ rig }) => {
    for (const [file, text, used] of [
      ['a.verse', '# Art.Logo\nName := "Art.Logo"\nLogo2 := 1', []],
      ['a.verse', 'Logo := 1', []],
      ['a.verse', 'A := Icons.Logo\nB := Art.Other', ['Icons/Logo']],
      ['a.verse', 'using { Art }\nA := "{F(Logo)}"', ['Art/Logo']],
      ['a.verse', 'using { /creator@fortnite.com/Island/Art }\nA := Logo', ['Art/Logo']],
      ['a.verse', 'A := ((( Art.Logo', ['Art/Logo']],
      ['Icons/b.verse', 'A := Logo', ['Icons/Logo']],
    ] as const) {
      verse(rig, { 'a.verse': '', [file]: text });
      const idle = ['Art/Logo', 'Art/Rock', 'Icons/Logo', 'Looks/Stone'].filter(
        (path) => !(used as readonly string[]).includes(path),
      );
      expect(await unused(rig), text).toEqual(idle);
    }
  });

  test('unused leaves out the level, and says what it cannot see', async ({ rig }) => {
    await place(rig, 'Art/Rock');
    expect(await rig.ok('list_assets', { unused: true })).toMatch(/^No use .* not certain. Unsaved work \(the level\)/);
    expect(await rig.ok('inspect_asset', { paths: 'Art/Logo' })).toContain('used by\tnot known yet');
    await rig.ok('save_current_level');
    expect(await rig.ok('list_assets', { unused: true })).toBe(
      'path\tclass\nArt/Logo\tTexture2D\nIcons/Logo\tTexture2D',
    );
    expect(await rig.fails('list_assets', { unused: true, directory: '/Engine/BasicShapes' })).toContain(
      "project's assets",
    );
  });
});

describe('a chain of uses', () => {
  const CHAIN = ['Art/Logo', 'Looks/Base', 'Looks/Child'];
  const makeChain = (rig: Rig) => {
    const graph = { nodes: { T: { class: 'TextureSample', texture: 'Art/Logo' } }, outputs: { base_color: 'T' } };
    const materials = [
      { path: 'Looks/Base', graph },
      { path: 'Looks/Child', parent: 'Looks/Base' },
    ];
    return rig.ok('make_material', { materials });
  };

  test('is unused as a whole, also under a filter, and goes in one call', async ({ rig }) => {
    await makeChain(rig);
    expect(await rig.ok('list_assets', { unused: true, directory: 'Art', class: 'Texture2D' })).toBe(
      'path\tclass\nArt/Logo\tTexture2D\tused only by unused Looks/Base',
    );
    const all = (await unused(rig))!;
    expect(all).toEqual(expect.arrayContaining([...CHAIN, 'Art/Rock', 'Looks/Stone']));
    expect(await rig.ok('manage_assets', deleting(...all))).not.toContain('breaks');
    expect(await assetsOf(rig)).toEqual([]);
  });

  test('is in use while Verse or an actor reaches its end, saved or not, and through a redirector', async ({ rig }) => {
    await makeChain(rig);
    const idle = async () => (await unused(rig))!.filter((path) => /Logo|Base|Child/.test(path));
    verse(rig, { 'a.verse': 'A := Looks.Child' });
    expect(await idle()).toEqual(['Icons/Logo']);
    expect(await rig.ok('list_assets', { unused: true, directory: 'Art', class: 'Texture2D' })).toBe('none');
    verse(rig, { 'a.verse': 'A := Looks.Base' });
    expect(await idle()).toEqual(['Icons/Logo', 'Looks/Child']);
    verse(rig, { 'a.verse': '' });
    await place(rig, 'Art/Rock');
    await rig.set('Boulder,property:materials', 'Looks/Child');
    expect(await idle()).toEqual(['Icons/Logo']);
    await rig.ok('save_current_level');
    await rig.ok('manage_assets', { edits: { path: 'Looks/Base', move_to: 'Moved/Base' } });
    expect(await idle()).toEqual(['Icons/Logo']);
  });

  test("is in use while an entity's mesh or value reaches it, and goes with a prefab that is not placed", async ({
    rig,
  }) => {
    await buildComponents(rig);
    const components = [{ class: 'Art/Rock' }, { class: 'icon_component', properties: { Icon: 'Art/Sign' } }];
    await editEntities(rig, { create: 'Cairn', components });
    const idle = async () => (await unused(rig))!.filter((path) => /Art.Rock|Stone|Sign|Cairn/.test(path));
    expect(await idle()).toEqual([]);
    expect(await rig.fails('manage_assets', { ...deleting('Art/Rock'), unsaved: 'save' })).toContain('by entity:Cairn');
    await rig.ok('make_prefab', { prefabs: { path: 'Prefabs/Cairn', entities: 'Cairn' } });
    expect(await idle()).toEqual([]);
    await editEntities(rig, { entity: 'Cairn', delete: true });
    await rig.ok('save_current_level');
    expect(await rig.ok('list_assets', { unused: true })).toMatch(/Art.Rock\t.*used only by unused Prefabs.Cairn/);
    verse(rig, { 'a.verse': 'A := Prefabs.Cairn' });
    expect(await idle()).toEqual([]);
  });

  test('may reach an entity unseen while the toolsets are off, and the reply says so', async ({ start }) => {
    const rig = await start({ toolsets: false });
    await rig.sim.control('sim.art.mesh("Art/Rock")');
    expect(await rig.ok('list_assets', { unused: true })).toContain('Entities were not read');
    expect(await rig.ok('inspect_asset', { paths: 'Art/Rock' })).toContain('Entities were not read');
    expect(await rig.ok('manage_assets', deleting('Art/Rock'))).toContain('Entities were not read');
  });
});

describe('unsaved use', () => {
  const usersOf = async (rig: Rig, paths: string) => /used by\t(.*)/.exec(await rig.ok('inspect_asset', { paths }))![1];

  test("counts for an actor's mesh and material, and a device's option", async ({ rig }) => {
    await rig.sim.control('sim.art.add("Looks/Moss", "Material")\nsim.art.mesh("Art/Knob")');
    await place(rig, 'Art/Rock');
    await rig.set('Boulder,property:materials', 'Looks/Moss');
    await rig.ok('spawn_actor', { actors: { asset: 'Button', label: 'Bell', properties: { CustomMesh: 'Art/Knob' } } });
    expect(await unused(rig)).toEqual(['Art/Logo', 'Icons/Logo']);
    expect([await usersOf(rig, 'Looks/Moss'), await usersOf(rig, 'Art/Knob')]).toEqual(['Boulder', 'Bell']);
    expect(await rig.ok('manage_assets', { ...deleting('Looks/Moss'), force: true })).toContain('this breaks Boulder');
  });

  test('counts for a graph, an instance and a mesh, which a refusal names', async ({ rig }) => {
    const graph = {
      nodes: { T: { class: 'TextureSampleParameter2D', texture: 'Art/Logo' } },
      outputs: { base_color: 'T' },
    };
    const materials = [
      { path: 'Looks/Base', graph },
      { path: 'Looks/Child', parent: 'Looks/Base' },
    ];
    await rig.ok('make_material', { materials });
    await rig.sim.control(`edit, load = unreal.MaterialEditingLibrary, unreal.load_asset
child, slot = load("/Island/Looks/Child"), unreal.StaticMaterial()
edit.set_material_instance_texture_parameter_value(child, "T", load("/Island/Icons/Logo"))
edit.update_material_instance(child)
node = edit.create_material_expression(load("/Island/Looks/Stone"), unreal.MaterialExpressionTextureSample)
node.set_editor_property("texture", load(sim.art.texture("Art/Grain")))
slot.material_interface = child
load("/Island/Art/Rock").set_editor_property("static_materials", [slot])`);
    expect(await usersOf(rig, 'Icons/Logo')).toBe('Looks/Child');
    expect(await usersOf(rig, 'Art/Grain')).toBe('Looks/Stone');
    expect(await usersOf(rig, 'Looks/Child')).toBe('Art/Rock');
    const named = '(Art/Rock, Looks/Child, Looks/Stone)';
    expect(await rig.fails('manage_assets', deleting('Icons/Logo'))).toContain(named);
    expect(await rig.fails('build_verse')).toContain(named);
  });
});

describe('many assets', () => {
  test('* stands for part of a name, in one folder', async ({ rig }) => {
    expect((await rig.ok('inspect_asset', { paths: 'art\\*O*' })).match(/^\w+\/\w+/gm)).toEqual([
      'Art/Logo',
      'Art/Rock',
    ]);
    expect(await rig.ok('get_actor_property', { paths: 'Icons/*,property:srgb' })).toContain(
      'Icons/Logo,property:srgb\ttrue',
    );
    expect(await rig.fails('inspect_asset', { paths: '*/Logo' })).toContain('not of its folder');
    expect(await rig.fails('manage_assets', deleting('Art/Z*'))).toContain('no asset fits');
    expect(await rig.fails('manage_assets', { edits: { path: 'Art/*', move_to: 'Old' } })).toContain('ends in /');
    await rig.ok('manage_assets', { edits: { path: 'Art/*', move_to: 'Old/' } });
    expect(await rig.fails('manage_assets', deleting('Art/*'))).toContain('no asset fits');
    await rig.ok('manage_assets', deleting('Old/*'));
    expect(await assetsOf(rig)).toEqual(['Icons/Logo Texture2D', 'Looks/Stone Material']);
  });

  test('cost engine calls in proportion to their number', async ({ rig }) => {
    const file = putArt(rig, 'tile.png', await samplePng(8));
    const calls = () => rig.eval<number>('sim.stats()["engine_calls"]');
    const costs = async (count: number) => {
      const paths = Array.from({ length: count }, (_, n) => `Many${count}/A${n}`);
      const spent = [];
      for (const [tool, args] of [
        ['import_assets', { files: paths.map((path) => ({ file, path })) }],
        ['manage_assets', deleting(...paths)],
        ['make_material', { materials: paths.map((path) => ({ path, parent: 'Looks/Stone' })) }],
      ] as const) {
        const before = await calls();
        await rig.ok(tool, args);
        spent.push((await calls()) - before);
      }
      return spent;
    };
    const [few, many] = [await costs(5), await costs(20)];
    for (const [index, cost] of many.entries()) expect(cost).toBeLessThan(few[index]! * 4.2);
  });
});

describe('a delete', () => {
  test('is refused while an actor, an asset or Verse uses it', async ({ rig }) => {
    const before = await assetsOf(rig);
    await place(rig, 'Art/Rock');
    verse(rig, { 'hud.verse': 'Icon := Art.Logo' });
    expect(await rig.fails('manage_assets', deleting('Art/Rock'))).toContain('Pass unsaved "save"');
    const reply = await rig.fails('manage_assets', {
      ...deleting('Icons/Logo', 'Art/Rock', 'Art/Logo'),
      unsaved: 'save',
    });
    expect(reply).toMatch(/Art\/Rock is used by Boulder\n.*Art\/Logo is used by Verse at hud.verse:1/);
    expect(reply).toContain('Saved 1 package first.');
    expect(await rig.fails('manage_assets', deleting('Looks/Stone'))).toContain('used by Art/Rock');
    await rig.eval('sim.set_discovering_assets(True)');
    expect(await rig.fails('manage_assets', deleting('Icons/Logo'))).toContain('still discovering');
    expect(await assetsOf(rig)).toEqual(before);
  });

  test('keeps a copy, with unsaved changes, that import_assets puts back', async ({ rig }) => {
    await rig.eval('unreal.load_asset("/Island/Art/Logo").set_editor_property("lod_bias", 1)');
    const reply = await rig.ok('manage_assets', deleting('Art/Logo'));
    expect(await assetsOf(rig)).not.toContain('Art/Logo Texture2D');
    expect(await rig.ok('import_assets', { files: { file: keptIn(reply) } })).toContain(
      'Art/Logo\tArt.Logo\t64x32, 32x16',
    );
  });

  test('keeps a copy of a widget, which comes back with its tree, fields and bindings', async ({ rig }) => {
    await rig.ok('add_view_binding', { bindings: await createBoard(rig, 'UI/Board', 2) });
    const file = join(rig.sim.project, 'Content', 'UI', 'Board.uasset');
    const tree = () => rig.ok('get_widget_tree', { paths: 'UI/Board' });
    const [before, bytes] = [await tree(), readFileSync(file)];
    const kept = keptIn(await rig.ok('manage_assets', deleting('UI/Board')));
    expect([existsSync(file), readFileSync(kept)]).toEqual([false, bytes]);
    await expect(tree()).rejects.toThrow('UI/Board');
    await rig.ok('import_assets', { files: { file: kept } });
    expect(await tree()).toBe(before);
  });

  test('takes an asset along with its only user, unless a copy of that stays', async ({ rig }) => {
    const { edits } = deleting('Looks/Stone', 'Art/Rock');
    const withCopy = [{ path: 'Art/Rock', copy_to: 'Art/Twin' }, ...edits];
    expect(await rig.fails('manage_assets', { edits: withCopy })).toContain('Looks/Stone is used by Art/Rock');
    const order = (await rig.ok('manage_assets', { edits })).match(/(?<=^deleted )[^;]+/gm);
    expect(order).toEqual(['Art/Rock', 'Looks/Stone']);
  });

  test('with force names what it breaks, and that the undo history went', async ({ rig }) => {
    await place(rig, 'Art/Rock');
    const reply = await rig.ok('manage_assets', { ...deleting('Art/Rock'), unsaved: 'save', force: true });
    expect(reply).toMatch(/this breaks Boulder[^]*cleared its undo history/);
  });

  test('is refused if no copy can be kept, and fails if the editor does nothing', async ({ rig }) => {
    unlinkSync(join(rig.sim.project, 'Content', 'Art', 'Logo.uasset'));
    expect(await rig.fails('manage_assets', deleting('Icons/Logo', 'Art/Logo'))).toMatch(
      /no copy can be kept[^]*No asset was changed/,
    );
    await rig.sim.control('unreal.EditorAssetLibrary.delete_asset = staticmethod(lambda path: True)');
    expect(await rig.fails('manage_assets', deleting('Icons/Logo'))).toContain('UEFN did not delete Icons/Logo');
  });
});

describe('a move or a copy', () => {
  test('a move says which Verse it breaks', async ({ rig }) => {
    verse(rig, { 'hud.verse': 'A := Icons.Logo\nB := Art.Logo' });
    expect(await rig.ok('manage_assets', { edits: { path: 'Art/Logo', move_to: 'Brand/' } })).toBe(
      'moved Art/Logo to Brand/Logo, leaving a redirector\n  this breaks Verse at hud.verse:2: write Brand.Logo there',
    );
    expect(await assetsOf(rig)).toEqual(expect.arrayContaining(['Art/Logo ObjectRedirector', 'Brand/Logo Texture2D']));
  });

  test('use is followed through a redirector, which no edit takes for its asset', async ({ rig }) => {
    await place(rig, 'Art/Rock');
    await rig.ok('save_current_level');
    await rig.ok('manage_assets', { edits: { path: 'Art/Rock', move_to: 'Props/Rock' } });
    expect(await rig.fails('manage_assets', deleting('Props/Rock'))).toContain('Props/Rock is used by Boulder');
    expect(await rig.fails('manage_assets', deleting('Art/Rock'))).toContain('the asset was moved to Props/Rock');
    expect(await rig.fails('manage_assets', { edits: { path: 'Art/Logo', copy_to: 'Art/Rock' } })).toContain(
      'redirector',
    );
    await rig.ok('manage_assets', { edits: { path: 'Props/Rock', move_to: 'Art/Rock' } });
    expect(await rig.ok('inspect_asset', { paths: 'Art/Rock' })).toContain('used by\tBoulder');
  });

  test('all edits are checked before the first', async ({ rig }) => {
    const before = await assetsOf(rig);
    const first = { path: 'Art/Logo', move_to: 'New/Logo' };
    for (const [second, cause] of [
      [{ path: 'Art/Rock' }, 'exactly one of'],
      [{ path: 'Art/Rock', copy_to: 'icons/logo' }, 'Icons/Logo exists already'],
      [{ path: 'Art/Rock', copy_to: 'New/Logo' }, 'an earlier edit fills'],
      [{ path: 'Art/Logo', delete: true }, 'an earlier edit moves or deletes'],
      [{ path: 'Art/Rock', move_to: 'Big rock' }, 'Use Big_rock'],
      [{ path: '/Island/Island', delete: true }, 'is a World'],
      [{ path: '/Game/Playgrounds/Items/Cubes/PG_Cube_Grey', copy_to: 'Art/Cube' }, "Fortnite's assets"],
    ] as const) {
      expect(await rig.fails('manage_assets', { edits: [first, second] })).toMatch(
        new RegExp(`^edits\\[1\\]: .*${cause}`),
      );
    }
    expect(await assetsOf(rig)).toEqual(before);
  });

  test('a copy is saved, and a later step of a batch can use it', async ({ rig }) => {
    const steps = [
      { tool: 'manage_assets', args: { edits: { path: '/Engine/BasicShapes/Cube', copy_to: 'Art/Block' } } },
      { tool: 'spawn_actor', args: { actors: { asset: 'Art/Block' } } },
    ];
    await rig.ok('run_batch', { steps });
    expect(await assetsOf(rig)).toContain('Art/Block StaticMesh');
  });
});

describe('a later step of the batch that moved an asset', () => {
  const moving = (path: string, move_to: string) => ({ tool: 'manage_assets', args: { edits: { path, move_to } } });

  test('exports its new path', async ({ rig }) => {
    await place(rig, 'Art/Rock');
    await rig.ok('save_current_level');
    const file = join(rig.home, 'world.json');
    const exporting = { tool: 'export_world', args: { file } };
    await rig.ok('run_batch', { steps: [exporting, moving('Art/Rock', 'Props/Rock'), exporting] });
    expect(JSON.parse(readFileSync(file, 'utf8')).actors).toMatchObject([{ asset: 'Props/Rock' }]);
  });

  test('finds the texture that has taken its path', async ({ rig }) => {
    const graph = { nodes: { T: { class: 'TextureSample', texture: 'Art/Logo' } }, outputs: { base_color: 'T' } };
    const making = (path: string) => ({ tool: 'make_material', args: { materials: { path, graph } } });
    const remove = { tool: 'manage_assets', args: { ...deleting('Looks/First', 'Art/Logo'), unsaved: 'save' } };
    const swap = [remove, moving('Icons/Logo', 'Art/Logo')];
    await rig.ok('run_batch', { steps: [making('Looks/First'), ...swap, making('Looks/Second')] });
    expect(await rig.ok('inspect_asset', { paths: 'Looks/Second' })).toContain('uses\tArt/Logo');
  });
});
