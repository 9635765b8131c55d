import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { scatter } from '../../../src/features/layout/scatter';
import { CUBE, Rig } from '../../support/rig';
import { buildTerrain, heightAt, TREE } from '../../support/terrain';

const WALL = '/Game/Environments/Helios/Sets/Brimstone/Blueprints/Walls/BP_Brimstone_Wall_A_A';
const BUSH = '/Game/Athena/Apollo/Environments/BuildingActors/Foliage/Apollo_BigBush';
let rig: Rig;

beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.stop());
beforeEach(() => rig.sim.control('sim.reload_level()'));

const spawn = (...actors: object[]) => rig.ok('spawn_actor', { actors });
const move = (...edits: object[]) => rig.ok('set_actor_transform', { edits });
const slab = (label: string, top: number, more = {}) => ({
  asset: CUBE,
  label,
  location: [0, 0, top - 10],
  scale: [40, 40, 0.2],
  ...more,
});

async function places(prefix: string) {
  const actors = Object.values(await rig.snapshot()).filter(({ label }) => label.startsWith(prefix));
  actors.sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }));
  return actors.map(({ location }) => location.map((part) => Number(part.toFixed(3)) + 0) as [number, number, number]);
}
const heights = async (prefix: string) => (await places(prefix)).map(([, , z]) => z);

function leastGap(points: number[][]) {
  return Math.min(...points.flatMap((a, i) => points.slice(0, i).map((b) => Math.hypot(a[0]! - b[0]!, a[1]! - b[1]!))));
}

test('300 trees land on uneven ground in one call and one undo step', async () => {
  await buildTerrain(rig);
  const before = await rig.snapshot();
  const forest = { count: 300, radius: 11_000, spacing: 250, seed: 7, random_yaw: true };
  await spawn({ asset: TREE, label: 'Tree_{i}', scatter: forest, ground: true });
  const trees = await places('Tree_');
  expect(trees).toHaveLength(300);
  expect(trees.map(([, , z]) => z)).toEqual(trees.map(([x, y]) => heightAt(x, y)));
  expect(new Set(trees.map(([, , z]) => z)).size).toBeGreaterThan(15);
  expect(leastGap(trees)).toBeGreaterThanOrEqual(250);
  await move({ actor: 'Tree_*', ground: true });
  expect(await places('Tree_')).toEqual(trees);
  await rig.ok('undo', { steps: 2 });
  expect(await rig.snapshot()).toEqual(before);
});

test('ground follows a slope, and rests the bounds of a scaled, rotated actor', async () => {
  await spawn(slab('Ramp', 10, { rotation: [30, 0, 0] }));
  const grid = { count: [3, 1, 1], step: [500, 0, 0] };
  await spawn({ asset: CUBE, label: 'Box{i}', scale: [1, 3, 1], rotation: [0, 0, 90], grid, ground: true });
  const boxes = await places('Box');
  expect(boxes).toHaveLength(3);
  for (const [x, , z] of boxes) expect(z).toBeCloseTo(x * Math.tan(Math.PI / 6) + 10 / Math.cos(Math.PI / 6) + 150, 2);
});

test('indoors, an actor stays on its storey, even where it touches the ceiling or is sunk into the floor', async () => {
  await spawn(slab('Cellar', -400), slab('Floor', 0), slab('Ceiling', 404));
  await spawn(
    { asset: WALL, label: 'In1', ground: true },
    { asset: CUBE, label: 'In2', location: [600, 0, 0], ground: true },
    { asset: CUBE, label: 'In3', location: [900, 0, 250], ground: true },
    { asset: 'PointLight', label: 'In4', location: [900, 900, 250], ground: true },
  );
  expect(await heights('In')).toEqual([0, 50, 50, 0]);
});

test('actors being grounded ignore each other and what is attached to them, but not the rest of the call', async () => {
  const pile = Array.from({ length: 80 }, (_, n) => ({ asset: CUBE, label: `Pile${n}`, location: [0, 0, 200 * n] }));
  await spawn(slab('Floor', 0), ...pile.map((item) => ({ ...item, ground: true })));
  expect(await heights('Pile')).toEqual(pile.map(() => 50));
  await spawn(
    { asset: CUBE, label: 'Top', location: [900, 0, 900] },
    { asset: CUBE, label: 'Hung', location: [900, 0, 700], properties: { parent: 'Top' } },
  );
  await move({ actor: 'Top', ground: true });
  expect([await heights('Top'), await heights('Hung')]).toEqual([[50], [-150]]);
});

test('a pile too deep to trace is refused', async () => {
  const actors = { asset: CUBE, scatter: { count: 501, radius: 1 }, ground: true };
  expect(await rig.fails('spawn_actor', { actors })).toMatch(/too many of the actors overlap[^]*Nothing changed/);
});

test("a grid's layers stay stacked", async () => {
  const grid = { count: [2, 1, 3], step: [300, 0, 100] };
  await spawn(slab('Floor', 0), { asset: CUBE, label: 'Crate{i}', location: [0, 0, 999], grid, ground: true });
  expect(await heights('Crate')).toEqual([50, 50, 150, 150, 250, 250]);
});

test('with nothing below, the call names the actor and changes nothing', async () => {
  await spawn(slab('Floor', 0));
  const before = await rig.snapshot();
  const grid = { count: [4, 1, 1], step: [1500, 0, 0] };
  expect(await rig.fails('spawn_actor', { actors: { asset: CUBE, label: 'Off{i}', grid, ground: true } })).toMatch(
    /actors\[0\]: nothing solid is below Off3 at x,y 3000,0, nor below 1 more\.[^]*Nothing changed/,
  );
  expect(await rig.snapshot()).toEqual(before);
});

test('a device is not ground', async () => {
  await spawn(
    slab('Floor', 0),
    { asset: 'Audio Player', label: 'Chime' },
    { asset: 'Button', label: 'Bell', location: [500, 0, 0] },
  );
  const grid = { count: [2, 1, 1], step: [500, 0, 0] };
  await spawn({ asset: CUBE, label: 'Sign{i}', location: [0, 0, 900], grid, ground: true });
  expect(await heights('Sign')).toEqual([50, 50]);
});

test('a dry run of ground moves nothing', async () => {
  await spawn(slab('Floor', 0), { asset: CUBE, label: 'Box', location: [0, 0, 500] });
  const steps = [{ tool: 'set_actor_transform', args: { edits: { actor: 'Box', ground: true } } }];
  expect(await rig.ok('run_batch', { steps, dry_run: true })).toContain('would change 1');
  expect(await heights('Box')).toEqual([500]);
});

test('snap rounds the location after the move, and leaves the height to ground', async () => {
  await spawn(slab('Floor', 0), slab('Roof', 450), { asset: CUBE, label: 'Box', location: [200, -300, 700] });
  await move({ actor: 'Box', location: [100, 0, 0], relative: true, snap: 512 });
  expect(await places('Box')).toEqual([[512, -512, 512]]);
  await move({ actor: 'Box', location: [10, 260, 300], snap: 512, ground: true });
  expect(await places('Box')).toEqual([[0, 512, 50]]);
  expect(await rig.fails('set_actor_transform', { edits: { actor: 'Box', snap: 0 } })).toContain('snap');
});

test('a seed fixes a scatter, and items without one differ', async () => {
  const item = (label: string, seed?: number) => ({ asset: CUBE, label, scatter: { count: 20, radius: 900, seed } });
  await spawn(item('A{i}', 1), item('B{i}', 1), item('C{i}', 2), item('D{i}'), item('E{i}'));
  const [a, b, ...others] = await Promise.all(['A', 'B', 'C', 'D', 'E'].map(places));
  expect(a).toEqual(b);
  expect(new Set([a, ...others].map(String)).size).toBe(4);
});

test('a scatter that cannot fit says how many would, and that many do', async () => {
  const item = (count: number) => ({ asset: CUBE, scatter: { count, radius: 1000, spacing: 300, seed: 3 } });
  const fit = Number(/only (\d+) of 500 fit/.exec(await rig.fails('spawn_actor', { actors: item(500) }))![1]);
  expect(await rig.labels()).toEqual([]);
  expect(await rig.fails('spawn_actor', { actors: item(fit + 1) })).toContain(`only ${fit} of`);
  expect(await spawn(item(fit))).toContain(`spawned ${fit}:`);
  expect(await rig.fails('spawn_actor', { actors: item(1e9) })).toMatch(/10,?000/);
  expect(await rig.fails('spawn_actor', { actors: { ...item(2), ring: { count: 2, radius: 9 } } })).toContain(
    'not both',
  );
});

test('any scatter keeps its radius and its spacing', () => {
  for (let seed = 1; seed <= 60; seed++) {
    const radius = 1.25 ** seed * 5;
    const spacing = radius / (8 + (seed % 7));
    const points = scatter({ count: 100, radius, spacing, seed }, '').map(({ x, y }) => [x, y]);
    expect(Math.max(...points.map((point) => Math.hypot(...point)))).toBeLessThanOrEqual(radius);
    expect(leastGap(points)).toBeGreaterThanOrEqual(spacing);
  }
});

test("an asset's size is reported once, unturned and unscaled, and a rolled-back report does not count", async () => {
  const client = await rig.connect();
  const actors = { asset: WALL, label: 'W', rotation: [0, 30, 0], scale: [2, 2, 2] };
  const steps = [
    { tool: 'spawn_actor', args: { actors } },
    { tool: 'delete_actor', args: { actors: 'Missing' } },
  ];
  expect((await client.call('run_batch', { steps })).isError).toBe(true);
  expect((await client.call('spawn_actor', { actors })).text).toBe(
    'spawned 1: W\nBP_Brimstone_Wall_A_A: size 512,24,384, pivot 0,0,-192 from the centre of the bounds',
  );
  expect(await rig.get('W,property:rotation')).toEqual([0, 30, 0]);
  expect((await client.call('spawn_actor', { actors: { ...actors, label: 'X' } })).text).toBe('spawned 1: X');
});

test("devices stand on their pivots and props on their meshes, not on the editor's box", async () => {
  const high = { location: [0, 0, 700], ground: true };
  const sunkMesh = { 'component:ButtonMesh,property:static_mesh': CUBE };
  const reply = await spawn(
    slab('Floor', 0),
    { asset: 'Player Spawner', label: 'On_1', ...high },
    { asset: 'Button', label: 'On_2', properties: sunkMesh, ...high },
    { asset: BUSH, label: 'On_3', ...high },
  );
  expect(await heights('On_')).toEqual([0, 0, 135]);
  expect(reply).toContain('Apollo_BigBush: size 1182,1182,785');
  expect(reply).not.toMatch(/(Spawner|Button): size/);
  const engineBottom = `[(lambda o, e: o.z - e.z)(*a.get_actor_bounds(False)) for a in unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors() if a.get_actor_label() == "On_1"][0]`;
  expect(await rig.eval<number>(engineBottom)).toBeCloseTo(-128);
  expect(await rig.ok('get_actor_details', { actors: 'On_1' })).toContain('size 64,64,64');
});

test('a scatter keeps off what it is to avoid, even where the same call places that', async () => {
  const trees = { count: 300, radius: 3000, spacing: 200, avoid: 'folder:Track' };
  await spawn(
    { asset: TREE, label: 'Tree_{i}', location: [500, 0, 0], scatter: trees },
    { asset: CUBE, folder: 'Track', rotation: [0, 30, 0], scale: [90, 10, 1] },
    { asset: CUBE, folder: 'Track', location: [0, 2000, 0], scale: [3, 3, 1] },
  );
  const spots = await places('Tree_');
  const fromRoad = spots.map(([x, y]) => Math.abs(y * Math.cos(Math.PI / 6) - x * Math.sin(Math.PI / 6)) - 500);
  expect(spots).toHaveLength(300);
  expect(Math.min(...fromRoad)).toBeGreaterThanOrEqual(100);
  // The road's bounds cover most of the disc, and its footprint does not.
  expect(Math.min(...fromRoad)).toBeLessThan(200);
  expect(spots.filter(([x, y]) => Math.abs(x) < 200 && Math.abs(y - 2000) < 200)).toEqual([]);
});

test('a scatter that cannot avoid something says so, and places nothing', async () => {
  const scatterOff = (avoid: string) => [slab('Floor', 0), { asset: TREE, scatter: { count: 5, radius: 500, avoid } }];
  expect(await rig.fails('spawn_actor', { actors: scatterOff('Floor') })).toMatch(
    /actors\[1\]: only 0 of 5.*avoid less/,
  );
  expect(await rig.fails('spawn_actor', { actors: scatterOff('Flor') })).toContain('there is no actor');
  const steps = [{ tool: 'spawn_actor', args: { actors: scatterOff('Floor') } }];
  expect(await rig.ok('run_batch', { steps, dry_run: true })).toContain('would spawn 6; unchecked: avoid');
  expect(await rig.labels()).toEqual([]);
});

test('unknown properties on many copies fail within a small heap', { timeout: 120_000 }, async () => {
  const client = await rig.connect([], { NODE_OPTIONS: '--max-old-space-size=192' });
  const properties = Object.fromEntries(Array.from({ length: 45 }, (_, i) => [`no${i}`, 1]));
  const grid = { count: [90, 100, 1], step: [100, 100, 0] };
  const { text } = await client.call('spawn_actor', { actors: { asset: CUBE, grid, properties } });
  expect(text).toMatch(/has no property "no0".*Nothing changed/s);
});

test('a group is scaled, rotated and moved about a pivot as one thing', async () => {
  await spawn(
    { asset: CUBE, label: 'W1', location: [600, 0, 50], rotation: [0, 90, 0], scale: [10, 1, 1] },
    { asset: CUBE, label: 'W2', location: [100, 500, 50], scale: [10, 1, 1] },
  );
  await move({ actor: 'W*', pivot: [100, 0, 0], scale: [2, 3, 1], rotation: [0, 90, 0], location: [0, 0, 10] });
  expect(await places('W')).toEqual([
    [100, 1000, 60],
    [-1400, 0, 60],
  ]);
  expect([await rig.get('W1,property:scale'), await rig.get('W2,property:scale')]).toEqual([
    [30, 2, 1],
    [20, 3, 1],
  ]);
  expect(await rig.get('W2,property:rotation')).toEqual([0, 90, 0]);
  const refused = (...edits: object[]) => rig.fails('set_actor_transform', { edits });
  const stretch = { actor: 'W1', pivot: [0, 0, 0], scale: [2, 1, 1] };
  expect(await refused({ ...stretch, scale: [-1, 1, 1] })).toContain('above 0');
  expect(await refused({ actor: 'W1', rotation: [0, 45, 0] }, stretch)).toMatch(/edits\[1\].*two steps/);
});
