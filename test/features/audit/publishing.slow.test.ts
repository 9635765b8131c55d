// Will it publish? Each planted fault is named with its fix, and what could not be checked is said.
import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { removeTree } from '../../../src/base/files';
import { test } from '../../support/fixtures';
import { buildPublishable, log, logCook, manifestOf, RIFLE } from '../../support/publishable';
import { CUBE, type Rig } from '../../support/rig';

const PUMP = '/Game/Athena/Items/Weapons/WID_Shotgun_Standard_Athena_SR_Ore_T03';
const labelled = (label: string) =>
  `next(a for a in unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors() if a.get_actor_label() == "${label}")`;
const rows = async (rig: Rig) =>
  (await rig.ok('audit_island')).split('\n').filter((row, at) => at && !row.startsWith('note'));
const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));
const set = (rig: Rig, values: Record<string, unknown>) =>
  rig.ok('set_actor_property', {
    edits: Object.entries(values).map(([path, value]) => ({ path, value })),
    force: true,
  });
const pad = (label: string, team: number, location = [0, 0, 50]) => ({
  asset: 'Player Spawner',
  label,
  location,
  properties: { PlayerTeam: `Team ${team}` },
});
const content = (rig: Rig, ...path: string[]) => join(rig.sim.project, 'Content', ...path);

test('nothing is said of a clean island, and fifteen planted reasons are each named once, with a fix', async ({
  rig,
}) => {
  await buildPublishable(rig, 2);
  await rig.sim.control(`
sim.art.texture("Art/Icon", 300, 200, never_stream=True)
sim.art.texture("Art/Wall", 2048, 2048)
sim.art.mesh("Art/Crate", 2000, 3)
sim.art.sound("Art/Bell")
sim.art.add("Art/Paint", "MaterialInstanceConstant")`);
  await rig.ok('spawn_actor', { actors: [{ asset: 'Art/Crate' }, { asset: 'PointLight', label: 'Lamp' }] });
  await rig.ok('bind_device_events', {
    bindings: { source: 'Plate_*', event: 'OnTriggered', target: 'Loot_1', function: 'GrantItem' },
  });
  await rig.ok('save_current_level');
  expect(await rig.ok('audit_island')).toBe(
    'nothing found that blocks publishing; no findings; 10 devices, 10 wires; 40 of 300 MiB of memory at the last cook',
  );

  await rig.sim.control(`
sim.add_asset("/Game/Raw/SM_Tree", "StaticMesh")
sim.add_asset("/Game/Raw/M_Gold", "Material")
sim.add_asset("/Secret/BP_Statue", "Blueprint")
sim.art.texture("Art/Poster", 5000, 5000)
sim.art.texture("Art/Sign", 1254, 1254)
sim.art.mesh("Art/Dragon", 45000, 3)
sim.art.add("Art/Gilt", "MaterialInstanceConstant", parent=unreal.load_object(None, "/Game/Raw/M_Gold.M_Gold"))`);
  await rig.ok('spawn_actor', {
    actors: [
      { asset: '/Game/Raw/SM_Tree', label: 'Tree' },
      { asset: 'TextRenderActor', label: 'Title' },
      { asset: '/Secret/BP_Statue', label: 'Statue' },
      pad('Edge', 1, [90_000, 0, 0]),
    ],
  });
  await set(rig, {
    'Lamp,property:point_light_component.affect_translucent_lighting': false,
    'Loot_1,property:items': [RIFLE, PUMP],
    'Loot_2,property:items': [],
    'Settings,option:MaxPlayers': 4,
    'Settings,option:Teams': 'Team 2',
    'Start,option:PlayerTeam': 'Team 1',
  });
  await rig.ok('save_current_level');
  writeFileSync(content(rig, 'helper.py'), '');
  await logCook(rig, 320);
  expect(await rows(rig)).toEqual(
    matching(
      /^error\tLamp,.*affect_translucent_lighting\t.*Set true$/,
      /^error\tTree\t.*illegally references.*SM_Tree\. Replace/,
      /^error\tTitle\t\/Script\/Engine.TextRenderActor is refused.* Delete the actor$/,
      /^error\tArt\/Dragon\tit has 45000 vertices.* Reduce/,
      /^error\tArt\/Poster\tit is 5000x5000.* Scale/,
      /^error\tArt\/Sign\t.*not a power of two\. Set power_of_two_mode/,
      /^error\tArt\/Gilt\t.*: illegally references: \/Game\/Raw\/M_Gold\. Replace/,
      /^error\tContent.helper\.py\t.* move it out of .*Island$/,
      /^error\tmemory\t320 of 300 MiB.* Use fewer/,
      /^warning\tStatue\t\/Secret\/BP_Statue.* allow-list.* Delete the actor$/,
      /^warning\tSettings,option:MaxPlayers\t4 players share 2 spawn pads\. Spawn 2 more/,
      /^warning\tSettings,option:Teams\tno spawn pad is for team 2\. Set/,
      /^warning\tEdge\tnothing solid is below.* Move/,
      /^warning\tLoot_1\t.*WID_Shotgun.* allow-list.* Take it out/,
      /^warning\tLoot_2\tit holds no items.* property:items takes \[/,
    ),
  );
});

describe('references', () => {
  test("a mesh, a material and a device's option are held to the allow-list, before any save", async ({ rig }) => {
    await buildPublishable(rig, 1);
    await rig.eval('sim.add_asset("/Game/Sounds/Helios/Wind", "SoundWave")');
    await rig.ok('spawn_actor', { actors: ['A', 'B'].map((label) => ({ asset: '/Engine/BasicShapes/Cone', label })) });
    await set(rig, {
      'Rock,property:root_component.override_materials': ['/Engine/BasicShapes/BasicShapeMaterial'],
      'Buy_1,option:CustomMesh': '/Game/Sounds/Helios/Wind',
    });
    expect(await rows(rig)).toEqual(
      matching(
        /unsaved package/,
        /^error\tBuy_1\t.*Wind is refused/,
        /^warning\tRock\t.*Material/,
        /^warning\tA, B\t.*Cone/,
      ),
    );
  });

  test('an allow-list counts however it was saved, and one that is absent or odd is named', async ({ rig }) => {
    await buildPublishable(rig, 1);
    await set(rig, { 'Loot_1,property:items': [PUMP] });
    await rig.ok('save_current_level');
    const [file, found] = [manifestOf(rig), matching(/^warning\tLoot_1\t.*allow-list/)];
    const text = readFileSync(file, 'utf8');
    const marked = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    for (const variant of [marked, Buffer.from(marked, 'utf16le'), text.replaceAll('/Game/', '/GAME/')]) {
      writeFileSync(file, variant);
      expect(await rows(rig)).toEqual(found);
    }
    writeFileSync(file, text.slice(0, 200));
    expect(await rows(rig)).toEqual(matching(/^unchecked\tallow-list\t.*cannot be read/));
    writeFileSync(file, text.replace('AssetAllowLists', 'Assets'));
    expect(await rows(rig)).toEqual(matching(/^unchecked\tallow-list\t.*lacks the lists/));
    removeTree(join(rig.home, 'Fortnite'));
    expect(await rows(rig)).toEqual(matching(/^unchecked\tallow-list\tyour install has no/));
  });

  test('an unsaved asset is not validated, since that gives false errors', async ({ rig }) => {
    await buildPublishable(rig, 1);
    await rig.sim.control(`
from unreal._project_assets import add_unsaved, editor
add_unsaved(f"{editor.project.mount}/Art/New", "Texture2D")`);
    expect(await rows(rig)).toEqual(matching(/^unchecked\t1 unsaved asset\t/));
  });
});

describe('the rules of the game', () => {
  test('pads that stand on each other, or are for no team, are found; pads on a floor are not', async ({ rig }) => {
    await buildPublishable(rig, 1);
    const far = [9000, 0, 0];
    const actors = [pad('Red', 1), pad('Green', 3), pad('Low', 2, far), pad('High', 2, [9000, 0, 70])];
    await rig.ok('spawn_actor', { actors });
    await set(rig, { 'Settings,option:MaxPlayers': 4, 'Settings,option:Teams': 'Team 2' });
    await rig.ok('save_current_level');
    expect(await rows(rig)).toEqual(
      matching(/^warning\tGreen\t.*above the island's 2/, /^warning\tLow, High\tnothing solid/),
    );
    await rig.ok('spawn_actor', { actors: { asset: CUBE, label: 'Floor', location: [9000, 0, -900] } });
    await set(rig, { 'Green,option:PlayerTeam': 'Team 2' });
    await rig.ok('save_current_level');
    expect(await rows(rig)).toEqual([]);

    const guids = ['Floor', 'Red', 'Green'].map((label) => `${labelled(label)}.actor_guid`);
    await rig.eval(`unreal.WorldPartitionBlueprintLibrary.unload_actors([${guids.join()}])`);
    expect(await rows(rig)).toEqual(matching(/^unchecked\t\d actors\tnot loaded/));
  });

  test('what a raw write leaves is found: a count that is no choice, and half a team', async ({ rig }) => {
    await buildPublishable(rig, 1);
    const values = JSON.stringify({ playerTeam: { teamIndex: 2 } });
    await rig.ok('call_toolset', {
      toolset: 'ObjectToolset',
      tool: 'SetProperties',
      args: { instance: 'Start', values },
    });
    await rig.eval(`${labelled('Settings')}.set_editor_property("MaxPlayers", 17)`);
    await rig.ok('save_current_level');
    const invalid = /MaxPlayers\t17 is none of its choices/;
    expect(await rows(rig)).toEqual(
      matching(invalid, /17 players share 1 spawn pad/, /^warning\tStart\t.*the type Any/),
    );
    await set(rig, { 'Settings,option:SpawnLocation': 'Sky' });
    await rig.ok('save_current_level');
    expect(await rows(rig)).toEqual(matching(invalid));
  });

  test("without Epic's toolsets, a spawner's items are checked and a granter's are named as unchecked", async ({
    start,
  }) => {
    const rig = await start({ toolsets: false });
    await rig.ok('spawn_actor', { actors: [{ asset: 'Item Granter' }, { asset: 'Item Spawner', label: 'Drop' }] });
    expect(await rows(rig)).toEqual(
      expect.arrayContaining(matching(/^unchecked\tthe items of 1 device\t/, /^warning\tDrop\tit holds no items/)),
    );
  });
});

test('memory is that of the last cook of this project, and size that of its files', async ({ rig }) => {
  await buildPublishable(rig, 1);
  await logCook(rig, 400);
  await logCook(rig, 299);
  expect(await rows(rig)).toEqual([]);
  mkdirSync(content(rig, '__ExternalActors__'), { recursive: true });
  for (let n = 0; n < 20_480; n++) writeFileSync(content(rig, '__ExternalActors__', `${n}.uasset`), '');
  truncateSync(content(rig, '__ExternalActors__', '0.uasset'), 2100 * 2 ** 20);
  await log(rig, 'LogValkyrie', `Successfully opened project '${rig.sim.project}/Island.uefnproject'`, 'Display');
  expect((await rows(rig)).filter((row) => !row.includes('Verse'))).toEqual(
    matching(
      /^unchecked\tdownload size/,
      /^unchecked\tmemory/,
      /^warning\tContent\tit has 204\d\d files/,
      /^warning\tContent\tit holds 2101 MiB/,
    ),
  );
});

test('each audit of a batch sees the island as it then is', async ({ rig }) => {
  await buildPublishable(rig, 1);
  const items = (value: string[]) => ({
    tool: 'set_actor_property',
    args: { edits: { path: 'Loot_1,property:items', value } },
  });
  const steps = [
    items([]),
    { tool: 'audit_island' },
    items([RIFLE]),
    { tool: 'save_current_level' },
    { tool: 'audit_island' },
  ];
  const [, first, second] = (await rig.ok('run_batch', { steps })).split('] audit_island\n');
  expect(first).toMatch(/^nothing found that blocks publishing \(unchecked: [^,]*\); 1 finding, 1 note;/);
  expect(second).toMatch(/^nothing found that blocks publishing; no findings, 1 note;/);
});

test('experimental Verse is an error, with its place', async ({ rig }) => {
  await buildPublishable(rig, 1);
  const digests = readdirSync(rig.home, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('Fortnite.digest.verse'),
  );
  for (const file of digests.map((name) => join(rig.home, name))) {
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^ {4}trigger_device</m, '    @experimental\n$&'));
  }
  expect(await rows(rig)).toEqual(
    matching(/^error\tgame\.verse:\d+\ttrigger_device is @experimental.* Do without it$/),
  );
  expect(await rig.ok('build_verse')).toMatch(/refuse to publish this, for 1 reason .*\ngame\.verse:\S+\t10005\t/);
});

test('a missing member costs only its own check', async ({ rig }) => {
  await buildPublishable(rig, 1);
  await rig.eval('sim.art.texture("Art/Sign", 1254, 1254)');
  await set(rig, { 'Loot_1,property:items': [] });
  await rig.ok('spawn_actor', { actors: { asset: 'TextRenderActor', label: 'Title' } });
  await rig.ok('save_current_level');
  const all = await rows(rig);
  expect(all).toHaveLength(3);
  for (const [member, subject] of [
    ['EditorValidatorSubsystem.is_object_valid', "Epic's validation of actors"],
    ['EditorValidatorSubsystem.is_asset_valid', '1 asset'],
    ['SystemLibrary.line_trace_single', 'the ground below pads'],
    ['Paths.project_dir', 'allow-list'],
  ]) {
    for (const how of ['missing', 'raises']) {
      await rig.eval(`sim.differ("${member}", "${how}")`);
      expect(await rows(rig), member).toEqual([expect.stringContaining(`unchecked\t${subject}\t`), ...all]);
      await rig.eval('sim.stop_differing()');
    }
  }
});
