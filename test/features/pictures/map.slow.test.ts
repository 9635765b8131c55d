import fc from 'fast-check';
import { expect } from 'vitest';
import { IMAGE_BYTES, type Pixels } from '../../../src/framework/image';
import { draw } from '../../../src/features/pictures/map/drawing';
import { footprints } from '../../../src/features/pictures/map/footprint';
import { Frame } from '../../../src/features/pictures/map/frame';
import { placeLabels, type Rectangle } from '../../../src/features/pictures/map/labels';
import { oncePerSeries } from '../../../src/features/pictures/map/series';
import { test } from '../../support/fixtures';
import { buildIsland } from '../../support/island';
import { find, picture } from '../../support/pictures';
import { CUBE, type Rig, SEED } from '../../support/rig';

const INKS = {
  verse: 0x8a2be2,
  device: 0x00875a,
  reference: 0x1565d8,
  binding: 0xe8590c,
  text: 0x1c2430,
  zone: 0xd6336c,
};

/** Above the legend. */
function ink(pixels: Pixels, kind: keyof typeof INKS) {
  const wanted = [16, 8, 0].map((shift) => (INKS[kind] >> shift) & 255);
  const fits = (rgb: number[]) => rgb.every((part, index) => Math.abs(part - wanted[index]!) < 20);
  return find({ width: pixels.width, height: pixels.height - 78, data: pixels.data }, fits);
}

const button = (label: string, location = [0, 0, 0]) => ({ asset: 'button_device', label, location });

test('the map shows devices and both kinds of wire, with X up and Y right, and changes nothing', async ({ rig }) => {
  await buildIsland(rig, 4);
  const before = [await rig.snapshot(), await rig.history()];
  const { text, pixels } = await picture(rig, 'draw_map');
  expect(text).toMatch(/^19 actors, 18 devices, 12 references, 4 bindings; x [^\n]*$/);
  expect(ink(pixels, 'verse').left).toBeGreaterThan(ink(pixels, 'device').right);
  expect(ink(pixels, 'reference').right).toBeGreaterThan(ink(pixels, 'binding').right);
  expect(ink(pixels, 'binding').count).toBeGreaterThan(100);
  expect([await rig.snapshot(), await rig.history()]).toEqual(before);

  const part = await picture(rig, 'draw_map', { actors: ['Game_4', 'Plate_1'] });
  expect(part.text).toContain('2 actors, 2 devices, 4 references, 0 bindings');
  expect(ink(part.pixels, 'verse').top).toBeLessThan(part.pixels.height / 4);
  expect(ink(part.pixels, 'binding').count).toBe(0);
  expect((await picture(rig, 'draw_map', { actors: 'Buy_1' })).text).toMatch(
    /^1 actor, 1 device, 1 reference, 1 binding;/,
  );
});

test("a floor's tiles share one name, so that a single prop among them keeps its own", async ({ rig }) => {
  const tiles = (label: string, side: number, z: number) => ({
    asset: CUBE,
    label,
    location: [0, 0, z],
    grid: { count: [side, side, 1], step: [500, 500, 0] },
  });
  const text = async (args = {}) => ink((await picture(rig, 'draw_map', args)).pixels, 'text').count;
  await rig.ok('spawn_actor', { actors: tiles('Floor_{i}', 6, 0) });
  const [whole, close] = [await text(), await text({ actors: 'Floor_*' })];
  expect(close).toBeGreaterThan(whole * 1.5);
  await rig.ok('spawn_actor', { actors: tiles('Floor_1{i}0', 6, 100) });
  const bare = await text();
  await rig.ok('spawn_actor', { actors: { asset: CUBE, label: 'Fountain', location: [1250, 1250, 0] } });
  expect(await text()).toBeGreaterThan(bare);
  const names = oncePerSeries([...['A', 'A2', 'A3_1', 'B1', 'A4#1f2e', 'A4#77ab', 'B2'].entries()]);
  expect(names.join(' ')).toBe('3,B1 6,B2 0,A* (5)');
});

test('what stands is darker than any floor, among many heights, and a floor covers only what is below it', async ({
  rig,
}) => {
  const block = (x: number, y: number, bottom: number, [length, width, height]: number[]) => ({
    asset: CUBE,
    location: [x, y, bottom + height! / 2],
    scale: [length! / 100, width! / 100, height! / 100],
  });
  const actors = [
    block(0, 0, -20, [4000, 4000, 20]),
    block(1250, 1250, 0, [439, 226, 211]),
    ...[300, 400, 600, 1200].map((height, n) => block(-1250, n * 500 - 750, 0, [200, 200, height])),
    block(250, -1250, 0, [900, 900, 900]),
    block(250, -1250, 900, [500, 500, 50]),
  ];
  await rig.ok('spawn_actor', { actors });
  const { text, pixels } = await picture(rig, 'draw_map');
  const [, mostX, leastY, mostY] = /x (\S+) to (\S+), y (\S+) to (\S+)/.exec(text)!.slice(1).map(Number);
  const cm = (mostY! - leastY!) / (pixels.width - 72 - 24);
  const lightAt = (x: number, y: number) =>
    pixels.data[(Math.round(30 + (mostX! - x) / cm) * pixels.width + Math.round(72 + (y - leastY!) / cm)) * 4 + 1]!;
  const [ground, deck, hedge, tower] = [
    lightAt(1750, 250),
    lightAt(400, -1400),
    lightAt(1400, 1300),
    lightAt(-1320, 800),
  ];
  expect(ground).toBeGreaterThan(deck);
  expect(deck - hedge).toBeGreaterThan(25);
  expect(hedge).toBeGreaterThan(tower);
});

/** The outline of the zones in the world's centimetres, as [least x, most x, least y, most y], to the nearest 64. */
async function zonesOn(rig: Rig) {
  const { text, pixels } = await picture(rig, 'draw_map');
  const [, mostX, leastY, mostY] = /x (\S+) to (\S+), y (\S+) to (\S+)/.exec(text)!.slice(1).map(Number);
  const cm = (mostY! - leastY!) / (pixels.width - 72 - 24);
  const { count, left, right, top, bottom } = ink(pixels, 'zone');
  const edges = [
    ...[bottom, top].map((y) => mostX! - (y - 30) * cm),
    ...[left, right].map((x) => leastY! + (x - 72) * cm),
  ];
  return count ? edges.map((edge) => Math.round(edge / 64) * 64 + 0) : [];
}

test.for<[string, object, object, number[]]>([
  ['Barrier', { BarrierWidth: 8, BarrierDepth: 0.5 }, {}, [-128, 128, -2048, 2048]],
  ['Barrier', { BarrierWidth: 8, BarrierDepth: 0.5 }, { rotation: [0, 90, 0] }, [-2048, 2048, -128, 128]],
  ['Barrier', { BarrierWidth: 2, BarrierDepth: 2 }, { rotation: [0, 45, 0] }, [-704, 704, -704, 704]],
  [
    'Barrier',
    { BarrierWidth: 2, BarrierDepth: 2, ZoneShape: 'Cylinder' },
    { rotation: [0, 45, 0] },
    [-512, 512, -512, 512],
  ],
  ['Mutator Zone', { ZoneWidth: 2 }, { location: [1024, 0, 0], scale: [2, 3, 1] }, [512, 1536, -1536, 1536]],
  ['Volume', { VolumeShape: 'CylinderVolume', VolumeRadius: 3 }, {}, [-1536, 1536, -1536, 1536]],
  ['Prop Manipulator', { AffectAllObjectsInAZone: true }, {}, [-256, 256, -256, 256]],
  ['Prop Manipulator', { AffectAllObjectsInAZone: false }, {}, []],
])('a %s with %j and %j is drawn at its size', async ([asset, properties, placement, outline], { rig }) => {
  await rig.ok('spawn_actor', { actors: { asset, properties, ...placement } });
  expect(await zonesOn(rig)).toEqual(outline);
});

test("a spawn pad's player start is not drawn, named or counted", async ({ rig }) => {
  await rig.ok('spawn_actor', { actors: { asset: 'Player Spawner', label: 'Pad' } });
  expect(await rig.labels()).toHaveLength(2);
  const all = await picture(rig, 'draw_map');
  expect(all.text).toMatch(/^1 actor, 1 device/);
  expect(all.image.data.equals((await picture(rig, 'draw_map', { actors: 'Pad' })).image.data)).toBe(true);
  expect((await picture(rig, 'draw_map', { actors: '*' })).text).toBe(all.text);
});

test('8,000 actors fit in a reply, which says what has no name', async ({ start }) => {
  const { text, image, pixels } = await picture(await start({ actors: 8000 }), 'draw_map');
  expect(text).toMatch(/^8000 actors[^]*\n70 of \d+ markers have room for a name/);
  expect(image.mimeType).toBe('image/png');
  expect(image.data.length).toBeLessThanOrEqual(IMAGE_BYTES);
  expect(Math.max(pixels.width, pixels.height)).toBeLessThan(1100);
});

test('an empty level, a stray, a backdrop and hidden bindings are each named', async ({ start }) => {
  const rig = await start({ toolsets: false });
  expect(await rig.client.call('draw_map')).toEqual({
    text: expect.stringMatching(/^no actors to draw\nEntities are not drawn/),
    isError: false,
  });
  const actors = [
    { asset: CUBE, grid: { count: [6, 6, 1], step: [300, 300, 0] } },
    { asset: CUBE, label: 'Sky', scale: [1e4, 1e4, 1e4] },
    button('Stray', [9e6, 0, 0]),
  ];
  await rig.ok('spawn_actor', { actors });
  const { text } = await picture(rig, 'draw_map');
  expect(text).toMatch(/x -\d{3} to \d{4},[^]*Bindings are not drawn[^]*1 far from the rest[^]*1 far larger/);
  expect(ink((await picture(rig, 'draw_map', { actors: '*' })).pixels, 'device').count).toBeGreaterThan(0);
});

test('labels stay text, and one that no font can draw is spelled out in the reply', async ({ rig }) => {
  await rig.ok('spawn_actor', { actors: button('.') });
  const plain = ink((await picture(rig, 'draw_map')).pixels, 'text').count;
  let name = '.';
  for (const label of [
    '</text><rect width="999"/>',
    `a & b &amp; 'c' <!--`,
    ']]>\u0001\uffff x y',
    'Ворота Πύλη Tür',
  ]) {
    await rig.set('class:*,property:label', (name = label));
    const { pixels } = await picture(rig, 'draw_map');
    expect(ink(pixels, 'text').count - plain, name).toSatisfy((more) => more > 5 && more < 1000);
  }
  await rig.set('class:*,property:label', 'ᚠᚢ rune');
  expect((await picture(rig, 'draw_map')).text).toContain('[1]\tᚠᚢ rune');
});

test('any name comes back out of the SVG as it went in', () => {
  const names = fc.string({ unit: fc.constantFrom(...Array.from('<>&"\'/;#a 宝Ж😀')), minLength: 1 });
  const property = fc.property(names, (text) => {
    const plan = { actors: 1, shapes: [], spots: [], links: [], hasBindings: true };
    const page = { x: 0, y: 0, width: 640, height: 640 };
    const svg = draw(plan, new Frame(plan, true), placeLabels([{ x: 300, y: 300, text }], [], page));
    const written = /rx="3"[^>]*><text [^>]*>((?:[^<&]|&#\d+;)*)<\/text>\n/u.exec(svg)![1]!;
    expect(written.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)))).toBe(text);
  });
  fc.assert(property, { seed: SEED });
});

test('labels cover neither each other nor a marker', () => {
  const apart = (a: Rectangle, b: Rectangle) =>
    a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height;
  const spots = fc.array(fc.record({ x: fc.nat(300), y: fc.nat(300), text: fc.string() }), {
    minLength: 1,
    size: 'medium',
  });
  const property = fc.property(spots, (wanted) => {
    const labels = placeLabels(wanted, wanted, { x: 0, y: 0, width: 640, height: 640 });
    const all = [...labels, ...wanted.map(({ x, y }) => ({ x, y, width: 1, height: 1 }))];
    expect(labels).not.toHaveLength(0);
    expect(labels.every((label) => all.every((other) => other === label || apart(label, other)))).toBe(true);
  });
  fc.assert(property, { seed: SEED });
});

test('a rotated wall keeps its own shape, on the diagonal too', () => {
  const walls = [0, 30, 45, 120].map((yaw) => {
    const [cos, sin] = [Math.abs(Math.cos((yaw * Math.PI) / 180)), Math.abs(Math.sin((yaw * Math.PI) / 180))];
    return { centre: [0, 0, 0], half: [25 * cos + 300 * sin, 25 * sin + 300 * cos, 150], yaw } as never;
  });
  for (const shape of footprints(walls))
    expect(shape).toMatchObject({ halfX: expect.closeTo(25), halfY: expect.closeTo(300) });
});
