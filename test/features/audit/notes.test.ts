// What a creator would want to hear of an island that is not broken, and how to see it whole.
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { test } from '../../support/fixtures';
import { buildGame, buildIsland, GAME } from '../../support/island';
import { buildPublishable, RIFLE } from '../../support/publishable';
import type { Rig } from '../../support/rig';

const LISTENING = `${GAME}    OnBegin<override>()<suspends>:void =
        for (Plate : Plates):
            Plate.TriggeredEvent.Await()

found := class(tag){}
`.replace('\n\n', '\nusing { /Verse.org/Simulation/Tags }\n\n');

const place = (rig: Rig, devices: Record<string, string>) =>
  rig.ok('spawn_actor', { actors: Object.entries(devices).map(([label, asset]) => ({ label, asset })) });
const bind = (rig: Rig, source: string, event: string, target: string, name: string) =>
  rig.ok('bind_device_events', { bindings: { source, event, target, function: name } });
const notes = async (rig: Rig) => [...(await rig.ok('audit_island')).matchAll(/^note\t(.*)\t/gm)].map(([, at]) => at);

test('idle devices are notes, one row a kind, and each goes when it is put to use', async ({ rig }) => {
  await buildPublishable(rig, 1);
  await place(rig, { Thanks: 'HUD Message', Kit: 'Item Granter', End: 'End Game', Spare: 'Button', Clock: 'Timer' });
  await rig.set('Kit,property:items', [RIFLE]);
  await rig.set('Start,option:UseAsIslandStart', false);
  await bind(rig, 'Buy_1', 'OnInteract', 'End', 'Enable');
  await rig.ok('save_current_level');
  expect(await rig.ok('audit_island')).toMatch(/; no findings, 3 notes; /);
  expect(await notes(rig)).toEqual(['Start', 'End, Thanks, Kit', 'Spare, Plate_1']);

  await buildGame(rig, LISTENING);
  await place(rig, { Lobby: 'Player Spawner' });
  await bind(rig, 'Spare', 'OnInteract', 'Thanks', 'Show');
  await rig.set('Kit,option:bGrantOnGameStart', true);
  expect(await notes(rig)).toEqual(['End']);
  await rig.set('End,property:verse_tags', ['found']);
  expect(await notes(rig)).toEqual([]);
});

test('late joiners are a note while nothing ends the only round', async ({ rig }) => {
  await place(rig, { Settings: 'Island Settings' });
  const where = 'Settings,option:JoinInProgressBehavior';
  const ways = {
    JoinInProgressBehavior: 'SpawnImmediately',
    RoundTimeLimit: 5,
    TotalRounds: 3,
    MaxPlayers: 1,
    EliminationsToEnd: 5,
    bLastStandingEndsGame: true,
  };
  for (const [key, value] of Object.entries(ways)) {
    expect(await notes(rig), `before ${key}`).toEqual([where]);
    await rig.set(`Settings,option:${key}`, value);
    expect(await notes(rig), key).toEqual([]);
    await rig.ok('undo');
  }
  await place(rig, { End: 'End Game' });
  expect(await notes(rig)).not.toContain(where);
});

test('an empty list of devices is a note, and spare devices come by the likeness of their names', async ({ rig }) => {
  await buildGame(rig);
  const granters = Object.fromEntries(['Ammo', 'Armour', 'Bandages', 'LootBox'].map((name) => [name, 'Item Granter']));
  await place(rig, { Game: 'game', ...granters, Plate: 'Trigger' });
  const audit = await rig.ok('audit_island');
  expect(audit).toContain('note\tGame,editable:Plates\tan empty list of trigger_device. In no field yet: Plate\n');
  expect(audit).toMatch(/Game,editable:Loot\tunset; .* In no field yet: LootBox, Ammo, Armour and 1 more/);
  await rig.set('Game,editable:Plates', ['Plate']);
  expect(await notes(rig)).not.toContain('Game,editable:Plates');
});

test('saved data is a note until it is recorded, and again once it has grown', async ({ rig }) => {
  const save = (fields: string) =>
    rig.ok('write_verse_file', {
      files: {
        path: 'save.verse',
        content: `using { /Verse.org/Simulation }\npurse := class<final><persistable>{${fields}}\nvar Purses:weak_map(player, purse) = map{}\n`,
      },
    });
  await save('Coins:int = 0');
  expect(await rig.ok('audit_island')).toContain('note\tsave.verse\tit saves player data');
  await rig.ok('check_verse', { published: true });
  expect(await notes(rig)).toEqual([]);
  await save('Coins:int = 0; Gems:int = 0');
  expect(await rig.ok('audit_island')).toContain('note\tsave.verse\tits saved data has grown');
});

test("a build's log has none of the checker's own warnings, as its reply has none", async ({ rig }) => {
  await buildGame(rig, `${GAME}    Loose:button_device = button_device{}\n    Open():void = Loose.Enable()\n`);
  expect(await rig.ok('check_verse')).toContain('10002');
  expect(await rig.ok('get_output_log')).not.toContain('10002');
});

test('with the bindings hidden, no device is called idle', async ({ start }) => {
  const rig = await start({ toolsets: false });
  await place(rig, { Thanks: 'HUD Message', Spare: 'Button' });
  expect(await notes(rig)).toEqual([]);
});

test("the heading counts the rows, Verse's errors are told, and the advice to build works", async ({ rig }) => {
  await buildPublishable(rig, 2);
  await rig.spawn('Spare');
  await rig.ok('save_current_level');
  await rig.ok('delete_actor', { actors: 'Spare' });
  await rig.set('Game_1,editable:Plots[0].Buy', null);
  await rig.ok('write_verse_file', { files: { path: 'more.verse', content: 'One:int = 1\n' } });
  const [, unsaved] = /Call build_verse with unsaved "(\w+)"/.exec(await rig.ok('audit_island'))!;
  appendFileSync(join(rig.sim.project, 'Content', 'more.verse'), 'Two:int = "2"\nThree:int = "3"\n');
  const [heading, ...rows] = (await rig.ok('audit_island')).split('\n');
  expect(heading).toMatch(
    /^1 thing blocks publishing, not counting unset fields \(unchecked: 2 unsaved packages, 1 actor\); 3 findings, 1 note;/,
  );
  expect(rows).toHaveLength(6);
  expect(rows).toContain('error\tVerse\t2 errors. Call check_verse');
  expect(rows).toContain(
    'error\tGame_1,editable:Plots[0].Buy\tunset; its type is button_device. In no field yet: Buy_1',
  );
  await rig.ok('write_verse_file', { files: { path: 'more.verse', content: 'One:int = 1\n' } });
  expect(await rig.ok('build_verse', { unsaved })).toContain('0 errors');
});

test('inspect_device with no actors gives every device, what was changed on it, and each wire once', async ({
  rig,
}) => {
  await buildIsland(rig, 1);
  await rig.set('Start,option:UseAsIslandStart', false);
  await rig.set('Settings,option:SpawnLimit', 1);
  await rig.set('Loot_1,property:items', [RIFLE]);
  const all = await rig.ok('inspect_device');
  expect(all.match(/^\w+(?= \()/gm)!.toSorted()).toEqual(['Buy_1', 'Game_1', 'Loot_1', 'Plate_1', 'Settings', 'Start']);
  expect(all).toMatch(/option:UseAsIslandStart\tfalse/i);
  expect(all).toContain('option:SpawnLimit\t1');
  expect(all).toContain('editable:Plots\t[]plot\t[{"Buy":"Buy_1","Price":1}]');
  expect(all).toContain(RIFLE);
  expect(all).not.toMatch(/InteractTime|:MaxPlayers|VisibleInGame|events/);
  expect(all).toMatch(/option:PlayerTeam\t.*\tdefault unknown$/m);
  expect(all.match(/^ {2}wire.*/gm)).toEqual(['  wire\tBuy_1: On Interact -> Loot_1: GrantItem']);
  expect(await rig.ok('inspect_device', { limit: 2 })).toMatch(/4 more of 6; pass cursor \d+$/);
  expect((await rig.ok('find_actors', { class: 'device' })).split('\n').slice(1).join()).not.toContain('Rock');
  expect((await rig.ok('get_actor_property', { paths: 'class:device,property:label' })).split('\n')).toHaveLength(6);
});

test("inspect_device shows a device's items under a path that works", async ({ rig }) => {
  await place(rig, { Kit: 'Item Granter', Drop: 'Item Spawner' });
  for (const device of ['Kit', 'Drop']) {
    await rig.set(`${device},property:items`, [{ item: RIFLE, count: 2 }]);
    const [, step, value] = /^ {2}(\S*items)\t(.*)/m.exec(await rig.ok('inspect_device', { actors: device }))!;
    expect(JSON.parse(value!)).toEqual([{ item: RIFLE, count: 2 }]);
    expect(await rig.get(`${device},${step}`)).toEqual(JSON.parse(value!));
  }
});

test('an empty result says what was searched, and what is near', async ({ rig }) => {
  const catalogue = (filter_substring: string) => rig.ok('get_device_catalog', { filter_substring });
  expect(await catalogue('buton')).toMatch(/^none\nSearched .* of \d+ devices. Nearest: Button$/);
  const files = readdirSync(rig.home, { recursive: true, encoding: 'utf8' });
  for (const file of files
    .filter((name) => name.endsWith('Fortnite.digest.verse'))
    .map((name) => join(rig.home, name))) {
    const added = '    player_checkpoint_device<public> := class<concrete><final>(creative_device_base){}\n$&';
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^ {4}creative_prop<.*/m, added));
  }
  expect(await catalogue('checkpoint')).toMatch(/Verse has player_checkpoint_device, but nothing/);
  await place(rig, { Buy: 'Button' });
  expect(await rig.ok('inspect_device', { actors: 'Buy', filter_substring: 'InteractDelay' })).toMatch(
    /none of \d+ names. Nearest: .*option:InteractTime/,
  );
});

test('what is unloaded is not taken for missing, by the notes or by the overview', async ({ rig }) => {
  await buildIsland(rig, 1);
  await place(rig, { Thanks: 'HUD Message', Far: 'Button', Inner: 'Player Spawner' });
  await rig.set('Inner,option:UseAsIslandStart', false);
  await bind(rig, 'Far', 'OnInteract', 'Thanks', 'Show');
  await rig.ok('save_current_level');
  expect(await rig.ok('inspect_device')).not.toContain('Not loaded');
  await rig.sim.control(`
actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors()
unreal.WorldPartitionBlueprintLibrary.unload_actors([a.actor_guid for a in actors if a.get_actor_label() in ("Far", "Start")])`);
  expect(await notes(rig)).toEqual([]);
  expect(await rig.ok('audit_island')).toMatch(/^broken\tThanks\t.*gone or unloaded.*If gone, remove/m);
  expect(await rig.ok('inspect_device')).toMatch(/^Not loaded, and so left out: 2 actors/);
});

test('the only pad, Island Settings and a Verse device are not missing while they are unloaded', async ({ rig }) => {
  await buildPublishable(rig, 1);
  await rig.sim.control(`
actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors()
unreal.WorldPartitionBlueprintLibrary.unload_actors([a.actor_guid for a in actors if a.get_actor_label() in ("Start", "Settings", "Game_1")])`);
  const audit = await rig.ok('audit_island');
  expect(audit).toMatch(/^nothing found that blocks publishing \(unchecked: \d actors\); no findings/);
});

test('the overview takes an empty list, and under a filter denies no option', async ({ rig }) => {
  await place(rig, { Buy: 'Button', Plate: 'Trigger' });
  await rig.set('Plate,option:Reset Delay', 2);
  expect(await rig.ok('inspect_device', { actors: [] })).toBe(await rig.ok('inspect_device'));
  const rows = (await rig.ok('inspect_device', { filter_substring: 'delay' })).match(/^ .*/gm);
  expect(rows).toEqual(['  option:Reset Delay\t2']);
});

test("the validator's finding is printed without its format", async ({ rig }) => {
  await rig.eval('sim.add_asset("/Game/Raw/SM_Rock", "StaticMesh")');
  await rig.ok('spawn_actor', { actors: [{ asset: '/Game/Raw/SM_Rock' }] });
  await rig.ok('save_current_level');
  const { text } = await rig.client.call('audit_island', {});
  expect(text).toMatch(/published: illegally references: disallowed object \/Game\/Raw\/SM_Rock\.SM_Rock\. Replace/m);
});
