import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { exposedPaths } from '../../src/assets/fortnite/exposure';
import { addFortniteContent } from '../support/fortnite-content';
import { CUBE, Rig } from '../support/rig';

let rig: Rig;
const firstCells = (reply: string) =>
  reply
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t')[0]!);
const WEAPONS = '/Game/Athena/Items/Weapons';

describe('list_assets', () => {
  beforeEach(async () => void (rig = await Rig.start()));
  afterEach(() => rig.stop());
  const search = (query?: string, more = {}) => rig.ok('list_assets', { scope: 'fortnite', query, ...more });
  const refusal = () => rig.fails('list_assets', { scope: 'fortnite' });
  const loaded = () => rig.eval<string[]>('[a.class_name for a in unreal._editor.editor.assets.values() if a.objects]');

  test('finds a prop that can be placed, loads only the lists, and leaves out what is not exposed', async () => {
    await rig.eval('sim.add_asset("/Game/Environments/Meshes/SM_Alder_Tree", "StaticMesh")');
    const before = await loaded();
    const found = firstCells(await search('an alder tree'));
    expect(found).toEqual(['/Game/Creative/Environments/ApolloTrees/CP_Apollo_Tree_RedAlder']);
    expect((await loaded()).filter((name) => name !== 'FortExposedAssetList')).toEqual(before);
    await rig.ok('spawn_actor', { actors: { asset: found[0], label: 'Alder' } });
    expect(await rig.labels()).toContain('Alder');
  });

  test('finds weapons by display name and by the rarity tag, and marks those on no list', async () => {
    await rig.sim.control(`
for name, rarity in (("A_SR", "2"), ("B_C", "4")):
    sim.add_asset("${WEAPONS}/Old/WID_" + name, "FortWeaponRangedItemDefinition", {"DisplayName": "Pump Shotgun", "Rarity": rarity})
sim.add_asset("${WEAPONS}/Old/SM_Pump_Shotgun", "StaticMesh")`);
    expect((await search('legendary pump shotgun')).split('\n').slice(1)).toEqual([
      `${WEAPONS}/WID_Shotgun_Standard_Athena_SR_Ore_T03\tFortWeaponRangedItemDefinition\tPump Shotgun, Legendary`,
      `${WEAPONS}/Old/WID_B_C\tFortWeaponRangedItemDefinition\tPump Shotgun, Legendary, unlisted: may fail validation`,
      `${WEAPONS}/Old/WID_A_SR\tFortWeaponRangedItemDefinition\tPump Shotgun, Rare, unlisted: may fail validation`,
    ]);
    expect(firstCells(await search('rare pump shotgun'))[0]).toBe(`${WEAPONS}/Old/WID_A_SR`);
    expect(firstCells(await search('pump', { directory: '\\game\\athena\\items\\weapons\\old\\' }))).toHaveLength(2);
    expect(await search('pump', { class: 'Blueprint' })).toMatch(/^none\nSearched \d+ assets.*left out all 3/);
    expect(await rig.fails('list_assets', { scope: 'fortnite', directory: '/Nope' })).toContain('/Nope');
  });

  test('gives no unrelated hits, and says which words it did not take as typed', async () => {
    expect(await search('gate arch')).toMatch(
      /^none\nSearched \d+ assets of Fortnite's. No name has "gate" or "arch".\nTo browse.*$/,
    );
    expect(await search('game')).not.toMatch(/WID_|CP_/);
    expect(await search('shotgnu')).toMatch(/WID_Shotgun[^]*\nRead "shotgnu" as "shotgun".$/);
    expect(await search('alder arch')).toMatch(/^path.*\n.*RedAlder.*\nNo name has "arch".\nTo browse.*$/);
    expect(await search(undefined, { name: 'CP_Apolo_Tree_RedAlder' })).toContain('Nearest: CP_Apollo_Tree_RedAlder');
  });

  test('a search that finds little says how to browse, and each way gives something', async () => {
    expect(await search('concrete barrier crate cover')).toMatch(/Device_Barrier[^]*To browse/);
    expect(await search('alder')).not.toContain('To browse');
    const [, type, folders] = /class "(.*?)" for items.* such as (.*)\.$/.exec(await search('medkit'))!;
    expect(await search(undefined, { class: type })).toMatch(/WID_Shotgun[^]*WoodItemData/);
    for (const directory of folders!.split(', '))
      expect(await search(undefined, { directory }), directory).toMatch(/\t(Blueprint|GalleryProp)$/m);
  });

  test('a folder alone makes no hit where it is common to all, or where others have more', async () => {
    await rig.sim.control(`
for name in ["Castle/SM_Gate", "Castle/SM_Barrel", "Farm/SM_Horse", *(f"Farm/SM_Rock_{n}" for n in range(20))]:
    sim.add_asset("/Island/Meshes/" + name, "StaticMesh")`);
    const find = (query: string) => rig.ok('list_assets', { query });
    expect(firstCells(await find('castle gate'))).toEqual(['Meshes/Castle/SM_Gate']);
    expect(firstCells(await find('castle'))).toHaveLength(2);
    for (const word of ['farm', 'house']) expect(await find(word)).toMatch(/^none/);
  });

  test('a new server searches the cache with the editor paused; a damaged cache is rebuilt', async () => {
    const first = await search('wall');
    await rig.eval('sim.pause()');
    rig.client = await rig.connect();
    expect(await search('wall')).toBe(first);
    await rig.eval('sim.resume()');
    const file = join(rig.home, 'cache', 'fortnite-assets');
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('Wall', 'Wail'));
    rig.client = await rig.connect();
    expect(await search('wall')).toBe(first);
  });

  test('a new release is indexed again', async () => {
    await search();
    await rig.eval('sim.add_exposure_list("New", ["/Game/New/CP_Gazebo.CP_Gazebo_C"])');
    expect(await search('gazebo')).toMatch(/^none\n/);
    const { file, ...announced } = rig.announcement;
    writeFileSync(file, JSON.stringify({ ...announced, engine: '6.0.0-1+++Fortnite+Release-99.00' }));
    expect(await search('gazebo')).toContain('/Game/New/CP_Gazebo\tBlueprint');
  });

  test('a build that outlasts a call goes on in the next, also in another server', async () => {
    // Far more round trips than the six slices of the first call can hold.
    await addFortniteContent(rig, 3000);
    await rig.eval('sim.set_fps(3)');
    rig.client = await rig.connect(['--timeout', '3']);
    expect(await refusal()).toContain('Still indexing');
    // Were it to start over, it would find this list.
    await rig.eval('sim.add_exposure_list("Late", ["/Game/Creative/Sets/Farm/CP_Late.CP_Late_C"])');
    await rig.eval('sim.set_fps(500)');
    rig.client = await rig.connect();
    // A slow machine needs more than one further call.
    while ((await rig.client.call('list_assets', { scope: 'fortnite' })).text.includes('Still indexing'));
    expect(await search(undefined, { directory: '/Game/Creative/Sets/Farm', limit: 1 })).toContain('more of 528;');
    expect(firstCells(await search('castle wall'))).toHaveLength(21);
  });

  test('keeps nothing from an editor that is not ready, or from lists that it cannot read', async () => {
    await rig.eval('sim.set_discovering_assets(True)');
    expect(await refusal()).toContain('still discovering');
    await rig.eval('sim.set_discovering_assets(False)');
    await rig.eval('[sim.add_exposure_list(name, [7]) for name in ("Props", "Weapons")]');
    expect(await refusal()).toContain('cannot be read in this release');
    await rig.eval('sim.add_exposure_list("Props", ["/Game/New/CP_Gazebo.CP_Gazebo_C"])');
    await rig.eval('sim.add_asset("/ExposureLists/Odd", "FortExposedAssetList")');
    expect(await search('gazebo')).toMatch(/^1 of Epic's lists could not be read.*CP_Gazebo/s);
  });

  test('does not index inside a transaction', async () => {
    const steps = [
      { tool: 'spawn_actor', args: { actors: { asset: CUBE, label: 'Box' } } },
      { tool: 'list_assets', args: { scope: 'fortnite', query: 'tree' } },
    ];
    expect(await rig.fails('run_batch', { steps })).toContain('not indexed yet');
    expect(await rig.labels()).not.toContain('Box');
    expect(await rig.ok('run_batch', { steps: steps.toReversed() })).toContain('RedAlder');
    expect(await rig.ok('run_batch', { steps })).toContain('RedAlder');
  });

  test("ranks the project's own assets", async () => {
    await rig.eval(
      '[sim.add_asset("/Island/" + p, "StaticMesh") for p in ("Art/SM_Gate", "Castle/SM_Gate", "Art/SM_Cup")]',
    );
    expect(firstCells(await rig.ok('list_assets', { query: 'castle gates' }))).toEqual([
      'Castle/SM_Gate',
      'Art/SM_Gate',
    ]);
    expect(await rig.ok('list_assets', { query: 'shotgun' })).toContain('scope "fortnite"');
  });
});

test.for([
  '/Game/A/B.B_C',
  "/Script/Engine.BlueprintGeneratedClass'/Game/A/B.B_C'",
  'uobject:/Game/A/B.B_C',
  { Type: '/Script/CoreUObject.SoftObjectPath', AssetPath: { PackageName: '/Game/A/B', AssetName: 'B_C' } },
])('an exposed path may be written as %j', (AssetToExpose) => {
  const json = JSON.stringify({ Self: '/Game/Lists/L.L', Rows: [{ AssetToExpose }] });
  expect(exposedPaths(json)!.map((path) => path.split('.')[0])).toEqual(['/Game/A/B']);
});

describe('find_actors', () => {
  beforeAll(async () => {
    rig = await Rig.start();
    await rig.ok('spawn_actor', {
      actors: [
        { asset: 'Player Spawner', label: 'Spawner_1', folder: 'Spawners' },
        { asset: CUBE, label: 'Boss_Door', folder: 'Boss', tags: ['boss'] },
        { asset: 'NPC Spawner', label: 'Guard_First', folder: 'Lobby' },
        { asset: 'NPC Spawner', label: 'Guard_Final', folder: 'Boss' },
        { asset: 'Button', label: 'B7' },
        { asset: CUBE, label: 'Ворота', tags: ['secret'] },
        { asset: CUBE, label: 'Crate_{i}', grid: { count: [30, 1, 1], step: [200, 0, 0] } },
      ],
    });
  });
  afterAll(() => rig.stop());
  const find = async (query: string, more = {}) => firstCells(await rig.ok('find_actors', { query, ...more }));

  test.for([
    ['the boss spawner', 'Guard_Final'],
    ['lobby npc', 'Guard_First'],
    ['what players press', 'B7'],
    ['secrets', 'Ворота'],
    ['ВОРОТА', 'Ворота'],
    ['crate 012', 'Crate_12'],
    ['bosss door', 'Boss_Door'],
  ])('%s finds %s first', async ([query, label]) => {
    expect((await find(query!))[0]).toBe(label);
  });

  test('filters narrow it, distance breaks ties, and the rest is paged', async () => {
    expect(await find('spawner', { folder: 'Lobby' })).toEqual(['Guard_First']);
    expect((await find('crate', { near: [9000, 0, 0] }))[0]).toBe('Crate_30');
    expect((await find('crate')).at(-1)).toMatch(/^10 more of 30; pass cursor \d+$/);
    expect(await rig.ok('find_actors', { query: 'xylophone' })).toMatch(
      /^none\nSearched \d+ actors. No name has "xylophone".$/,
    );
  });

  test('refuses a query with no words, or too many', async () => {
    expect(await rig.fails('find_actors', { query: 'the *' })).toContain('no word');
    expect(await rig.fails('list_assets', { query: 'x'.repeat(501) })).toContain('at most 500');
  });
});
