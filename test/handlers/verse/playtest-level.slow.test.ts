import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { BUILD, CHAIR, editsOf, placeGame, USINGS, write } from '../../support/editables';
import { test } from '../../support/fixtures';
import { RIFLE } from '../../support/publishable';
import { CLI, CUBE, type Rig } from '../../support/rig';
import { SIMULATED } from '../../support/verse';

const SHOP = `${USINGS}
coin := class(tag){}
shop := class(creative_device):
    @editable Buy:button_device = button_device{}
    @editable Loot:item_granter_device = item_granter_device{}
    @editable Price:int = 1
    var Taken:int = 0
    OnBegin<override>()<suspends>:void =
        Buy.InteractedWithEvent.Subscribe(OnBuy)
    OnBuy(Agent:agent):void =
        set Taken += Price
        Loot.GrantItem(Agent)
    Coins():int = (for (Each : FindCreativeObjectsWithTag(coin)) {Each}).Length
Twice(N:int):int = N * 2
`;
const BANK = `${USINGS}
vault := class(creative_device):
    @editable Open:button_device = button_device{}
    var IsUp:logic = false
    OnBegin<override>()<suspends>:void = set IsUp = true
`;
const SALE = `Shop := Device(shop, "Till")
Ann := Join()
Begin()
Fire(Shop.Buy.InteractedWithEvent, Ann)
assert{Shop.Taken = 7, Calls(Shop.Loot, "GrantItem", ?For := Ann) = 1}
assert{Screen(Ann).Find["Thank you"], Shop.Coins() = 2}`;
const THANKS = { source: 'Buy', event: 'OnInteract', target: 'Thanks', function: 'Show' };

async function buildShop(rig: Rig): Promise<void> {
  const actors = [
    {
      asset: 'Button',
      label: 'Buy',
      location: [100, 200, 300],
      properties: { TimesCanTrigger: 1 },
    },
    { asset: 'Item Granter', label: 'Loot' },
    { asset: 'HUD Message', label: 'Thanks', properties: { Message: 'Thank you' } },
    { asset: 'shop', label: 'Till', properties: { Buy: 'Buy', Loot: 'Loot', Price: 7 } },
    { asset: CHAIR, label: 'Coin', properties: { verse_tags: ['coin'] } },
    { asset: CHAIR, label: 'Coin', location: [500, 0, 0], properties: { verse_tags: ['coin'] } },
    { asset: CUBE, label: 'Rock' },
  ];
  await rig.ok('run_batch', { steps: [write(SHOP), BUILD, { tool: 'spawn_actor', args: { actors } }] });
}

/** Gives the reply for the editor's level, once an export of it has given the same. */
async function bothWays(rig: Rig, outcome: 'ok' | 'fails', script: string): Promise<string> {
  const reply = await rig[outcome]('test_verse', { script });
  await rig.ok('export_world', { file: 'now.json' });
  const fromFile = await rig[outcome]('test_verse', { script, world: 'now.json' });
  expect(fromFile).toBe(reply.replaceAll("the editor's level", 'the level of now.json'));
  return reply;
}

describe('the wiring', () => {
  test('is proved, and each cut wire fails the test', async ({ rig }) => {
    await buildShop(rig);
    expect(await bothWays(rig, 'fails', SALE)).toContain('Screen(Ann)');
    await rig.ok('bind_device_events', { bindings: THANKS });
    expect(await bothWays(rig, 'ok', SALE)).toMatch(/^script passed: 2 assertions, in the editor's level$/m);

    await rig.set('Till,editable:Loot', null);
    const reply = await bothWays(rig, 'fails', SALE);
    expect(reply).toContain("in the editor's level, seed 1: Till.Loot was never set.");
    expect(reply).toContain('note: Till.Loot was never set, so GrantItem did nothing');
    await rig.ok('test_verse', { script: SALE.replace(/, Calls.*/, '}') });
    await rig.set('Till,editable:Buy', null);
    expect(await bothWays(rig, 'fails', SALE)).toContain('Till.Buy was never set.');
  });

  test('comes with options and places, and without props that Verse cannot reach', async ({ rig }) => {
    await buildShop(rig);
    const start = 'Buy := Device(button_device)\nAnn := Join()\nBegin()\nPress(Buy, Ann)\n';
    await bothWays(rig, 'ok', `${start}At := Buy.GetTransform().Translation\nassert{At.X = 100.0, At.Z = 300.0}`);
    expect(await bothWays(rig, 'fails', `${start}Press(Buy, Ann)`)).toContain('Buy, which is disabled');
    await rig.set('Loot,option:bGrantOnTimer', true);
    expect(await bothWays(rig, 'ok', start)).toMatch(
      /options that are not modelled: .*item_granter_device.bGrantOnTimer/,
    );
    expect(await bothWays(rig, 'fails', 'Device(creative_prop, "Rock")')).toContain('that has a Verse tag');
  });

  test('says that bindings are missing while the toolsets are off', async ({ start }) => {
    const rig = await start({ toolsets: false });
    await buildShop(rig);
    const reply = await bothWays(rig, 'ok', SALE.replace('Screen(Ann).Find["Thank you"], ', ''));
    expect(reply).toContain('note: no event binding was read');
  });
});

test('every kind of @editable value arrives', async ({ rig }) => {
  await placeGame(rig);
  const values = {
    Trigger: 'Plate',
    Buttons: ['Buy_2', 'Buy_1'],
    Any: ['Chair', 'Plate'],
    Spare: 'Buy_3',
    Door: 'Chair',
    Bank: 'Bank',
    Banks: ['Bank'],
    Lives: '9007199254740993',
    Speed: 2.5,
    Open: false,
    Limit: 4,
    Scores: [[1], [2, 3]],
    Title: 'Café "9"',
    Lines: ['a', 'b'],
    Level: 'Easy',
    Home: [1, 2, 3],
    Aim: [4, 5, 6],
    Route: [[7, 8, 9]],
    Tint: { R: 0.5, G: 0, B: 1 },
    Plots: [{ Button: 'Buy_4', Title: 'One', Upgrades: [{ Cost: 3, Pads: ['Plate'], Level: 'Hard' }] }],
    Rewards: [{ class: 'coins', Amount: 9, Note: 'n' }],
    Stops: [{ Name: 'A', At: [1, 1, 2], Gate: 'Plate', Waits: [5] }],
  };
  await rig.ok('set_actor_property', { edits: [...editsOf(values), ...editsOf({ Rate: 0.25 }, 'Bank')] });
  const script = `G := Device(game)
Begin()
G.Trigger.Disable()
for (Button : G.Buttons) {Button.Disable()}
if (Spare := G.Spare?, Plot := G.Plots[0]) {Spare.Enable(); Plot.Button.Enable()}
if (Stop := G.Stops[0], Pad := G.Plots[0].Upgrades[0].Pads[0]) {Stop.Gate.Enable(); Pad.Enable()}
assert{Calls(Device(trigger_device), "Disable") = 1, Calls(Device(trigger_device), "Enable") = 2}
assert{for (N := 1..2) {Calls(Device(button_device, "Buy_{N}"), "Disable") = 1}}
assert{for (N := 3..4) {Calls(Device(button_device, "Buy_{N}"), "Enable") = 1}}
assert{creative_prop[G.Any[0]], trigger_device[G.Any[1]], G.Door.IsValid[], G.Bank.Rate = 0.25, G.Banks[0].Rate = 0.25}
assert{G.Lives = 9007199254740993, G.Speed = 2.5, not G.Open?, G.Limit? = 4, G.Scores[1][1] = 3}
assert{G.Title = "Café \\"9\\"", G.Lines = array{"a", "b"}, G.Level = level.Easy, not G.Icon?}
assert{G.Home.Y = 2.0, G.Aim?.Z = 6.0, G.Route[0].X = 7.0, G.Tint.R = 0.5, G.First.Price = 7}
assert{G.Plots[0].Title = "One", G.Plots[0].Upgrades[0].Cost = 3.0, G.Plots[0].Upgrades[0].Level = level.Hard}
assert{coins[G.Rewards[0]].Amount = 9, G.Stops[0].Name = "A", G.Stops[0].At.Z = 2.0, G.Stops[0].Waits = array{5}}`;
  expect(await bothWays(rig, 'ok', script)).not.toContain('default');
  const drop = 'assert{SpawnProp(Device(game).Crate, vector3{}, IdentityRotation())(0)?}';
  expect(await bothWays(rig, 'ok', drop)).toContain('each creative_prop_asset field is set');
  expect(await bothWays(rig, 'fails', 'assert{Device(game).Lines[2] = "c"}')).toContain(
    'failed: Device(game).Lines[2] has no value',
  );
});

test('Island Settings give the teams, the players and the rounds', async ({ rig }) => {
  await buildShop(rig);
  const properties = { MaxPlayers: 3, TotalRounds: 2, bEndGameOnMatchPointWin: true };
  await rig.ok('spawn_actor', { actors: { asset: 'Island Settings', label: 'Rules', properties } });
  const teams = (count: number) =>
    `assert{Device(shop).GetPlayspace().GetTeamCollection().GetTeams().Length = ${count}}`;
  expect(await bothWays(rig, 'ok', teams(3))).not.toContain('bEndGameOnMatchPointWin');
  expect(await rig.ok('test_verse', { explore: 120 })).toContain('by up to 3 players');
  await rig.set('Rules,option:Teams', 'Team 2');
  await bothWays(rig, 'ok', teams(2));
  expect(await bothWays(rig, 'fails', 'Join(?Team := 3)')).toContain('from 1 to 2, by Island Settings');
  expect(await bothWays(rig, 'ok', 'for (N := 1..4) {Join()}')).toContain('more players joined than the 3');
  expect(await bothWays(rig, 'ok', 'Begin()\nNextRound()')).not.toContain('TotalRounds');
  expect(await bothWays(rig, 'fails', 'Begin()\nNextRound()\nNextRound()\nassert{1 = 2}')).toMatch(
    /round 2 began[^]*round 1 began/,
  );
});

test('the rules of a round game, and the items of a granter, come from the level', async ({ rig }) => {
  await rig.ok('scaffold_verse', { name: 'arena', template: 'team_elimination' });
  await rig.ok('build_verse', { unsaved: 'save' });
  const rules = { Teams: 'Team 2', TotalRounds: 2, SpawnLimit: 1, RoundTimeLimit: 2, EliminationsToEnd: 9 };
  const actors = [
    { asset: 'Island Settings', properties: { ...rules, StartingShieldPercentage: 50 } },
    { asset: 'Team Settings', properties: { Team: 'Team 2', 'Spawn Limit': 2 } },
    { asset: 'Round Settings', label: 'Rounds' },
    { asset: 'Item Granter', label: 'Loot', properties: { items: [RIFLE] } },
    { asset: 'arena', label: 'Arena' },
  ];
  await rig.ok('spawn_actor', { actors });
  await rig.set('Arena,editable:RoundSettings', 'Rounds');
  expect(await rig.ok('test_verse')).toMatch(/^Playtests.arena.playtest passed/);
  await bothWays(
    rig,
    'ok',
    `Ann := Join(?Team := 1)
Bob := Join(?Team := 2)
Join(?Team := 1)
Join(?Team := 2)
Begin()
assert{Ann.GetFortCharacter[].GetShield() = 50.0}
Device(item_granter_device).GrantItem(Ann)
assert{Items(Ann) = array{"${RIFLE.split('/').at(-1)}"}, Items(Bob).Length = 0}
Eliminate(Ann)
Eliminate(Bob)
Late := Join()
Sleep(119.0)
assert{not Ann.GetFortCharacter[].IsActive[], Bob.GetFortCharacter[].IsActive[]}
assert{not Late.GetFortCharacter[].IsActive[], not RoundIsOver[]}
Sleep(2.0)
assert{RoundIsOver[], not GameIsOver[]}
NextRound()
assert{Device(round_settings_device).RoundNumber = 2, Late.GetFortCharacter[].IsActive[]}
Sleep(121.0)
assert{GameIsOver[]}`,
  );
  expect(await rig.ok('test_verse', { explore: 600 })).toMatch(/^exploring found no error/);
});

describe('a device that is not placed yet', () => {
  test('is made up while the level has no Verse device, and the reply says so', async ({ rig }) => {
    await rig.ok('run_batch', { steps: [write(BANK)] });
    const reply = await rig.ok('test_verse', { explore: 10 });
    expect(reply).toMatch(/in the editor's level, with made-up parts.*100% of 1 line ran/);
    expect(reply).toContain('note: not placed yet, so made up with stand-ins: vault.');
  });

  test('runs beside placed ones only if the script names it, and never in a file', async ({ rig }) => {
    await buildShop(rig);
    await rig.ok('run_batch', { steps: [write(BANK, 'vault.verse')] });
    expect(await bothWays(rig, 'ok', 'Begin()')).toContain('note: not placed, so not run: vault.');
    const script = 'Ann := Join()\nBegin()\nPress(Device(vault).Open, Ann)\nassert{Device(vault).IsUp?}';
    expect(await rig.ok('test_verse', { script })).toContain('made up with stand-ins: vault.');
    expect(await rig.fails('test_verse', { script, world: 'now.json' })).toContain(
      'There is no vault in the level of now.json. Place(vault{}) adds one.',
    );
    const placed = await bothWays(rig, 'ok', `Place(vault{})\n${script}`);
    expect(placed).not.toContain('not placed');
    expect(await bothWays(rig, 'ok', 'Place(shop{})')).toContain('the level has Till too');
  });

  test('a field that is new or retyped since the build has its default', async ({ rig }) => {
    await buildShop(rig);
    const edited = SHOP.replace('Price:int = 1', 'Price:string = "x"\n    @editable Tip:int = 2').replace(
      '+= Price',
      '+= Tip',
    );
    await rig.ok('run_batch', { steps: [write(edited)] });
    const reply = await rig.ok('test_verse', { script: 'assert{Device(shop).Tip = 2, Device(shop).Price = "x"}' });
    expect(reply).toContain('so left at the default: shop.Tip');
    expect(reply).toContain('the value 7 of Till.Price is no string');
  });
});

test('a test of plain functions does not wait for the editor, and nor does the made-up level', async ({ rig }) => {
  await buildShop(rig);
  await rig.sim.control('sim.pause()');
  expect(await rig.ok('test_verse', { script: 'assert{Twice(2) = 4}' })).toMatch(/^script passed: 1 assertion$/m);
  expect(await rig.ok('test_verse', { script: 'assert{Device(shop).Price = 1}', world: 'none' })).toContain(
    'in a made-up level',
  );
});

test('a busy editor fails the test, and the reply gives the way round', async ({ rig }) => {
  await buildShop(rig);
  rig.client = await rig.connect(['--timeout', '1']);
  await rig.sim.control('sim.pause()');
  expect(await rig.fails('test_verse', { script: 'Begin()' })).toContain('give world a file or none');
});

test('a read-only server with only the Verse tools reads the level too', async ({ rig }) => {
  await buildShop(rig);
  await rig.ok('bind_device_events', { bindings: THANKS });
  rig.client = await rig.connect(['--read-only', '--toolsets', 'verse']);
  await rig.ok('test_verse', { script: SALE });
});

test('the command gives the same result from a file, however that was saved', async ({ rig }) => {
  await buildShop(rig);
  await rig.ok('bind_device_events', { bindings: THANKS });
  await rig.ok('export_world', { file: 'now.json' });
  const project = rig.announcement.project!;
  const file = join(project, 'now.json');
  const reply = await rig.ok('test_verse', { script: SALE, world: file });
  const command = (world: string) =>
    spawnSync(process.execPath, [CLI, 'test', project, '--script', SALE, '--world', world, '--digests', SIMULATED], {
      env: rig.env,
      encoding: 'utf8',
    });
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, `\ufeff${text.replaceAll('\n', '\r\n')}`);
  expect(command('now.json')).toMatchObject({ status: 0, stdout: `${reply}\n` });
  writeFileSync(file, text.replace('"editable:Price": 7', '"editable:Price": 8'));
  expect(command(file)).toMatchObject({ status: 1, stdout: expect.stringContaining('script failed') as string });
  expect(command('lost.json')).toMatchObject({ status: 1, stderr: expect.stringContaining('no such file') as string });
  expect(await rig.fails('test_verse', { script: SALE, world: 'lost.json' })).toContain('there is no such file');
});
