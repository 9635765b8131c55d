import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { galleryEntries, withoutCopies } from '../../src/assets/fortnite/galleries';
import { test } from '../support/fixtures';
import { addGalleryProps, HEDGE } from '../support/fortnite-content';
import { CUBE, type Rig } from '../support/rig';

const ALLOW_LIST = join(import.meta.dirname, '../../../shared/data/uefn-36.00-allowlist.json');

const search = (rig: Rig, query?: string, more = {}) => rig.ok('list_assets', { scope: 'fortnite', query, ...more });
const pathsIn = (reply: string) => reply.match(/^\/[^\t\n]+/gm) ?? [];

/** Runs a line of Python whenever the galleries' props are asked for. */
const onQuery = (rig: Rig, line: string) =>
  rig.sim.control(`
from engine.runtime import fatal
by_class = unreal.AssetRegistry.get_assets_by_class
def watched(self, path, subclasses):
    if path.asset_name == "FortPlaysetPropItemDefinition":
        ${line}
    return by_class(self, path, subclasses)
unreal.AssetRegistry.get_assets_by_class = watched`);

test('a gallery prop is found without being loaded, and is placed as its Blueprint', async ({ rig }) => {
  expect(await search(rig, 'juniper hedges')).toBe(`path\tclass\titem\n${HEDGE}\tGalleryProp`);
  expect(await rig.eval(`unreal.find_object(None, "${HEDGE}") is None`)).toBe(true);
  expect(await rig.ok('spawn_actor', { actors: { asset: HEDGE, label: 'Hedge' } })).toContain('size 439,226,211');
  expect(await rig.ok('find_actors', { name: 'Hedge' })).toContain('BP_Helios_JuniperHedge_Straight_C');
});

test('inspect_asset takes a gallery prop, without a load, and the class that it was placed as', async ({ rig }) => {
  const inspect = (paths: string) => rig.ok('inspect_asset', { paths });
  expect(await inspect(HEDGE.toLowerCase())).toMatch(new RegExp(`^${HEDGE}\tGalleryProp\n[^]*no loaded actor`));
  expect(await rig.eval(`unreal.find_object(None, "${HEDGE}") is None`)).toBe(true);
  await rig.ok('spawn_actor', { actors: { asset: HEDGE, label: 'Hedge' } });
  await rig.ok('save_current_level');
  const reply = await inspect(HEDGE);
  expect(reply).toContain('439x226x211 cm, measured on Hedge');
  expect(reply).not.toContain('used by');
  expect(await inspect(/1 actor of (.*)/.exec(reply)![1]!)).toMatch(/\tBlueprint\n[^]*used by\tHedge$/);
  expect(await rig.fails('manage_assets', { edits: { path: HEDGE, copy_to: 'Hedge' } })).toContain("Fortnite's assets");
  for (const paths of [`${HEDGE}0`, `${HEDGE}*`])
    expect(await rig.fails('inspect_asset', { paths })).toContain('scope "fortnite"');
});

test('inspect_asset takes all that a search shows, even what the registry hides', async ({ rig }) => {
  await rig.eval('sim.add_exposure_list("Hidden", ["/Game/New/CP_Gazebo.CP_Gazebo_C", "/Game/New/WID_Bow"])');
  const rows = (await search(rig, undefined, { limit: 200 })).split('\n').slice(1);
  expect(rows).toContain('/Game/New/CP_Gazebo\tBlueprint');
  for (const [path, type, item] of rows.map((row) => row.split('\t'))) {
    const reply = await rig.ok('inspect_asset', { paths: path });
    expect(reply).toContain(`${path}\t${type}\n${item ? `\titem\t${item}\n` : ''}`);
  }
});

test('a prop is shown once, and as its Blueprint where that is listed', async ({ rig }) => {
  expect(pathsIn(await search(rig, 'shipping container'))).toEqual([expect.stringContaining('/PlaysetProps/')]);
  expect(pathsIn(await search(rig, 'big bush'))).toEqual([expect.stringMatching(/Foliage\/Apollo_BigBush$/)]);
  expect(await search(rig, 'setup maps ppid')).not.toContain('PPID_');
});

test('with unsaved work the query is not made, and the rest is searched', async ({ rig }) => {
  await onQuery(rig, 'assert not unreal.EditorLoadingAndSavingUtils.get_dirty_map_packages() or fatal("unsaved")');
  await rig.spawn('Gate');
  expect(await search(rig, 'alder')).toMatch(/^Gallery props are left out.*save_current_level[^]*RedAlder/);
  const steps = [
    { tool: 'spawn_actor', args: { actors: { asset: CUBE } } },
    { tool: 'list_assets', args: { scope: 'fortnite', query: 'hedge' } },
  ];
  await rig.ok('save_current_level');
  expect(await rig.ok('run_batch', { steps })).toContain('cannot be indexed after an edit');
  await rig.ok('save_current_level');
  expect(pathsIn(await search(rig, 'hedge'))).toEqual([HEDGE]);
  await onQuery(rig, 'fatal("asked twice")');
  rig.client = await rig.connect();
  expect(await rig.ok('run_batch', { steps })).toContain(HEDGE);
});

test('a release that closed during the query is not asked again', async ({ rig, start }) => {
  await onQuery(rig, 'fatal("the query crashed the editor")');
  await rig.fails('list_assets', { scope: 'fortnite' });
  const mark = readdirSync(join(rig.home, 'cache')).find((name) => name.startsWith('galleries-crashed-'))!;
  const next = await start({});
  await next.spawn('Gate');
  await search(next);
  await next.ok('save_current_level');
  writeFileSync(join(next.home, 'cache', mark), '');
  expect(await search(next, 'hedge')).toMatch(/closed when they were read.*delete .*galleries-crashed.*\nnone/);
});

test('a query that fails costs only the gallery props, and is not cached', async ({ rig }) => {
  await onQuery(rig, 'raise RuntimeError("no such class")');
  expect(await search(rig, 'alder')).toMatch(/RedAlder[^]*no such class/);
  await rig.sim.control('unreal.AssetRegistry.get_assets_by_class = by_class');
  expect(pathsIn(await search(rig, 'hedge'))).toEqual([HEDGE]);
});

test('all that a search shows can be placed or given', async ({ rig }) => {
  await addGalleryProps(rig, 40, 2);
  await rig.sim.control(`
for plugin in ("CRP_Set3", "CRP_Set4", "Burd_Comp"):
    sim.unmount(plugin)
others = {"/A/PID_Gallery": "FortPlaysetItemDefinition", "/A/MI_Wood": "MaterialInstanceConstant", "/A/Bang": "SoundCue"}
for path, kind in others.items():
    sim.add_asset(path, kind)
sim.add_exposure_list("Others", [*others, "/A/PID_Hidden"])`);
  expect(await rig.fails('spawn_actor', { actors: { asset: HEDGE } })).toContain('could not load');
  const reply = await search(rig, undefined, { limit: 200 });
  expect(reply).toMatch(/Left out 4 that cannot be placed; to see them, pass class/);
  const props = pathsIn(reply.replace(/^.*ItemDefinition.*$/gm, ''));
  // Both copies of one made-up prop are unmounted, and the container is the simulator's own.
  expect(props.filter((path) => path.includes('/PPID_'))).toHaveLength(40);
  const actors = props.map((asset) => ({ asset }));
  expect(await rig.ok('spawn_actor', { actors })).toContain(`spawned ${props.length}`);
  expect(pathsIn(await search(rig, 'wood', { class: 'Material*' }))).toEqual(['/A/MI_Wood']);
});

test('an editor that calls no plugin mounted is not believed', async ({ rig }) => {
  await rig.sim.control('unreal.PluginBlueprintLibrary.is_plugin_mounted = staticmethod(lambda name: False)');
  expect(pathsIn(await search(rig, 'hedge'))).toEqual([HEDGE]);
});

test("a folder of the galleries' props is never listed", async ({ rig }) => {
  const folder = '/CR_Legacy/Playsets/PlaysetProps';
  expect(await rig.fails('list_assets', { directory: folder })).toContain('scope "fortnite"');
  expect(await rig.ok('list_assets', { directory: '/CR_Legacy/Playsets', recursive: true })).toBe(
    `path\tclass\n${folder}\tfolder`,
  );
  expect(await rig.fails('spawn_actor', { actors: { asset: `${folder}/PPID_Bush` } })).toContain('scope "fortnite"');
  await rig.eval('sim.add_asset("/Island/PPIDs/SM_Cup", "StaticMesh")');
  expect(await rig.ok('list_assets', { directory: 'PPIDs' })).toContain('SM_Cup');
});

test("a world file that names a gallery prop's asset is told its Blueprint", async ({ rig }) => {
  const file = join(rig.home, 'world.json');
  const actors = [{ label: 'Hedge', asset: HEDGE, location: [0, 0, 0] }];
  writeFileSync(file, JSON.stringify({ format: 'uefn-mcp world', version: 1, level: 'Island', actors }));
  expect(await rig.fails('apply_world', { file })).toMatch(/Write its asset as \/Game.*JuniperHedge_Straight_C/);
  expect(await rig.labels()).toEqual([]);
});

test.skipIf(!existsSync(ALLOW_LIST))("each of Fortnite's real names survives the folding of copies", () => {
  const { blueprints } = JSON.parse(readFileSync(ALLOW_LIST, 'utf8')) as { blueprints: Record<string, string[]> };
  const names = Object.values(blueprints).flat();
  const paths = names.flatMap((name) => [
    `/CR_Legacy/Playsets/PlaysetProps/PPID_CR_Legacy_${name}`,
    `/Burd_Comp/SetupAssets/Maps/PPIDs/PPID_Burd_Comp_${name}_d4d748db`,
  ]);
  const found = galleryEntries(withoutCopies(paths), []).map(({ name }) => name.toLowerCase());
  expect(found.toSorted()).toEqual([...new Set(names.map((name) => name.toLowerCase()))].toSorted());
});
