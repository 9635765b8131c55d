import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import VERSION_1 from '../../fixtures/version-1.renames.json?raw';
import { BUILD, editsOf, GAME_FIELDS, gameWith, heldBy, placeGame, write } from '../../support/editables';
import { test } from '../../support/fixtures';
import type { Rig } from '../../support/rig';

const VALUES = {
  Trigger: 'Plate',
  Buttons: ['Buy_3'],
  Bank: 'Bank',
  Banks: ['Bank'],
  Lives: 9,
  Speed: 2.5,
  Title: 'Easy',
  Level: 'Easy',
  Home: [1, 2, 3],
  Plots: [
    { Button: 'Buy_1', Title: 'VIP', Price: 99, Upgrades: [{ Cost: 2, Level: 'Hard' }] },
    { Button: 'Buy_2', Price: 5 },
  ],
  Rewards: [{ class: 'coins', Amount: 7 }],
  Stops: [{ Name: 'End', Gate: 'Plate' }],
};
const CLEAN = 'built: 0 errors, 0 warnings';

async function wired(rig: Rig, content?: string): Promise<Record<string, unknown>> {
  await placeGame(rig, content);
  await rig.ok('set_actor_property', { edits: editsOf(VALUES) });
  return heldBy(rig);
}

const rename = (rig: Rig, names: Record<string, string>) =>
  rig.ok('rename_verse_symbol', { renames: Object.entries(names).map(([symbol, to]) => ({ symbol, to })) });
const build = (rig: Rig) => rig.ok(BUILD.tool, BUILD.args);
const pending = (rig: Rig) => (existsSync(join(rig.home, 'renames')) ? readdirSync(join(rig.home, 'renames')) : []);
const respelt = (held: unknown, names: Record<string, string>): unknown =>
  JSON.parse(Object.entries(names).reduce((text, [from, to]) => text.replaceAll(from, to), JSON.stringify(held)));
const labelled = async (rig: Rig, label: string) =>
  Object.values(await rig.snapshot()).filter((actor) => actor.label === label);

async function buildByHand(rig: Rig): Promise<void> {
  const before = await heldBy(rig);
  await rig.ok('save_current_level');
  await rig.eval('sim.build_by_hand()');
  await expect.poll(() => heldBy(rig), { timeout: 20_000 }).not.toEqual(before);
}

test('fields, row classes, enumerators and tags follow, across a restart', async ({ rig }) => {
  const was = await wired(rig);
  await rig.set('Chair,property:verse_tags', ['enemy', 'loot']);
  const names = { 'game.Trigger': 'Start', 'plot.Price': 'Fee', 'stop.Gate': 'Exit', 'level.Easy': 'Calm' };
  expect(await rename(rig, { ...names, coins: 'gold', upgrade: 'perk', enemy: 'foe' })).toMatch(/Saved \d+ values/);
  rig.client = await rig.connect();
  // What is set between the rename and the build counts.
  await rig.set('Game,editable:Trigger', 'Plate');
  await rig.set('Game,editable:Plots[1].Price', 6);
  const reply = await build(rig);
  expect(reply).toMatch(/followed the rename.*Game,editable:Start/);
  expect(reply).not.toMatch(/dropped or|did not follow/);
  const keys = { '"Trigger"': '"Start"', '"Price":5': '"Price":6', Price: 'Fee', Gate: 'Exit' };
  expect(await heldBy(rig)).toEqual(
    respelt(was, { ...keys, '"Level":"Easy"': '"Level":"Calm"', coins: 'gold', upgrade: 'perk' }),
  );
  expect(await labelled(rig, 'Chair')).toMatchObject([{ verse_tags: ['foe', 'loot'] }]);
  expect(pending(rig)).toEqual([]);
  expect(await build(rig)).toBe(CLEAN);
});

test('the devices of renamed classes keep their labels, places, values and wires', async ({ rig }) => {
  const was = await wired(rig);
  const own = {
    location: [10, 20, 30],
    rotation: [0, 90, 0],
    folder: 'A/B',
    tags: ['x'],
    parent: 'Plate',
    hidden: true,
  };
  const edits = Object.entries({ ...own, verse_tags: ['loot'] }).map(([key, value]) => ({
    path: `Bank,property:${key}`,
    value,
  }));
  await rig.ok('set_actor_property', { edits });
  await rig.set('Bank,editable:Rate', 2);
  await rig.set('Chair,property:parent', 'Bank');
  const paths = [...edits.map(({ path }) => path), 'Chair,property:parent', 'Chair,property:location'];
  const before = await rig.ok('get_actor_property', { paths });
  for (const [from, to] of [
    ['bank', 'vault'],
    ['game', 'tycoon'],
  ] as const) {
    expect(await rename(rig, { [from]: to })).toContain('Saved 1 device and');
    const reply = await build(rig);
    expect(reply).toContain('placed again with the renamed class');
    expect(reply).not.toMatch(/orphans|dropped or|did not follow|differ/);
  }
  expect(await heldBy(rig)).toEqual({ ...was, class: 'tycoon' });
  expect(await labelled(rig, 'Bank')).toMatchObject([{ editables: { class: 'vault', Rate: 2 } }]);
  expect(await labelled(rig, 'Game')).toHaveLength(1);
  expect(await rig.ok('get_actor_property', { paths })).toBe(before);
});

test.for([{ game: 'tycoon' }, { 'game.Lives': 'Hearts' }])(
  'undo leaves what followed the rename %j, and takes a later edit',
  async (names, { rig }) => {
    await wired(rig);
    await rename(rig, names);
    await build(rig);
    const followed = await heldBy(rig);
    await rig.set('Game,editable:Speed', 4);
    expect(await rig.ok('undo', { steps: 2 })).toMatch(/^undid 1, and stopped there[^]*rename again and build/);
    expect(await heldBy(rig)).toEqual(followed);
  },
);

test('renames compose, and one that is renamed back or restored is forgotten', async ({ rig }) => {
  const was = await wired(rig);
  await rename(rig, { 'game.Lives': 'Hearts', bank: 'vault' });
  await rename(rig, { 'game.Hearts': 'Lives', vault: 'bank' });
  expect(await build(rig)).toBe(CLEAN);
  await rename(rig, { 'game.Lives': 'Hearts' });
  await rig.ok('restore_verse_file', { path: 'game.verse' });
  expect(pending(rig)).toEqual([]);
  await rename(rig, { 'game.Lives': 'Hearts' });
  await rename(rig, { 'game.Hearts': 'Tries', game: 'tycoon' });
  await rename(rig, { 'tycoon.Speed': 'Lives' });
  await rename(rig, { 'tycoon.Tries': 'Oops' });
  await rig.ok('restore_verse_file', { path: 'game.verse' });
  await rig.ok('spawn_actor', { actors: { asset: 'Island Settings' } });
  expect(await rig.fails('play_session', { action: 'start', unsaved: 'save' })).toContain('Call build_verse first');
  await build(rig);
  expect(await heldBy(rig)).toEqual(respelt(was, { Lives: 'Tries', Speed: 'Lives', '"game"': '"tycoon"' }));
});

test('after a build in UEFN, build_verse brings all back but spares a newer value', async ({ rig }) => {
  const was = await wired(rig);
  await rename(rig, { 'game.Lives': 'Hearts', 'game.Speed': 'Pace', bank: 'vault' });
  await buildByHand(rig);
  expect(await heldBy(rig)).toMatchObject({ Hearts: 3, Bank: null });
  await rig.set('Game,editable:Pace', 7);
  await rig.ok('delete_actor', { actors: 'Bank' });
  await rename(rig, { 'game.Hearts': 'Tries' });
  const reply = await build(rig);
  expect(reply).toMatch(/1 value did not follow.*\nGame,editable:Pace: it was set again/);
  expect(await heldBy(rig)).toEqual(respelt(was, { Lives: 'Tries', '"Speed":2.5': '"Pace":7' }));
  expect(await labelled(rig, 'Bank')).toHaveLength(1);
});

test('a module takes its devices along, and two fields can swap their names', async ({ rig }) => {
  await rig.ok('run_batch', { steps: [write(gameWith(), 'Shop/game.verse'), BUILD] });
  const properties = { Lives: 9, Speed: 2.5, Level: 'Easy', Rewards: [{ class: 'coins', Amount: 7 }] };
  const actors = [0, 500].map((x) => ({ asset: 'game', label: 'Twin', location: [x, 0, 0], properties }));
  await rig.ok('spawn_actor', { actors });
  await rename(rig, { Shop: 'Store', 'game.Lives': 'Speed', 'game.Speed': 'Lives' });
  expect(await build(rig)).not.toMatch(/orphans|dropped or|did not follow/);
  const editables = {
    class: 'Store-game',
    Speed: 9,
    Lives: 2.5,
    Level: 'Easy',
    Rewards: [{ class: 'Store-coins', Amount: 7 }],
  };
  expect(await labelled(rig, 'Twin')).toMatchObject([{ editables }, { editables }]);
});

test('if placing fails, the level stays as the build left it, and the next build follows', async ({ rig }) => {
  const was = await wired(rig);
  await rename(rig, { game: 'tycoon' });
  const renamed = gameWith().replace('game := class', 'tycoon := class');
  await rig.ok('write_verse_file', write(renamed.replace('tycoon := class', '$&<abstract>')).args);
  expect(await rig.fails(BUILD.tool, BUILD.args)).toContain('build_verse tries again');
  expect(await labelled(rig, 'Game')).toHaveLength(1);
  await rig.ok('write_verse_file', write(renamed).args);
  await build(rig);
  expect(await heldBy(rig)).toEqual({ ...was, class: 'tycoon' });
});

test('a failed build keeps the renames, and a value that no longer fits is saved', async ({ rig }) => {
  await wired(rig);
  await rename(rig, { 'game.Lives': 'Hearts', 'game.Speed': 'Pace' });
  const fields = GAME_FIELDS.map((field) => field.replace('Lives', 'Hearts').replace(/Speed.*/, 'Pace:logic = true'));
  await rig.ok('write_verse_file', write(`${gameWith(fields)}X:int = Nope()\n`).args);
  await rig.fails(BUILD.tool, BUILD.args);
  await rig.ok('write_verse_file', write(gameWith(fields)).args);
  const file = /did not follow, saved in (.*\.json)/.exec(await build(rig))![1]!;
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ edits: editsOf({ Pace: 2.5 }) });
  expect(await heldBy(rig)).toMatchObject({ Hearts: 9 });
});

test('version 1 of the stored renames gives back what a build in UEFN dropped', async ({ rig }) => {
  const was = await wired(rig);
  await rig.set('Bank,editable:Rate', 2);
  await rename(rig, { 'game.Trigger': 'Start', 'plot.Price': 'Fee', coins: 'gold', bank: 'vault' });
  const file = join(rig.home, 'renames', pending(rig)[0]!);
  const timeless = (text: string): unknown => JSON.parse(text.replace(/"at":\d+/, '"at":0'));
  expect(timeless(readFileSync(file, 'utf8'))).toEqual(timeless(VERSION_1));
  await buildByHand(rig);
  writeFileSync(file, VERSION_1.replace('"version":1', '"version":2'));
  expect(await rig.fails(BUILD.tool, BUILD.args)).toContain('another version');
  writeFileSync(file, VERSION_1);
  expect(await build(rig)).toContain('followed the rename');
  expect(await heldBy(rig)).toEqual(respelt(was, { '"Trigger"': '"Start"', Price: 'Fee', coins: 'gold' }));
  expect(await labelled(rig, 'Bank')).toMatchObject([{ editables: { class: 'vault', Rate: 2 } }]);
});
