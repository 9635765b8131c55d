import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasData, release } from '../../support/verse';
import { CLI, Rig } from '../../support/rig';
import { SIMULATED } from '../../support/verse';
import { putFiles } from '../../support/verse-project';
import { DUEL, USINGS } from '../../verse/island/duel';

const HEAD = `${USINGS}using {/Fortnite.com/UI}
using {/UnrealEngine.com/Temporary/UI}
var Saved:weak_map(player, int) = map{}
Words<localizes>(Text:string):message = "{Text}"
game := class(creative_device):
    @editable Bell:button_device = button_device{}
    @editable Gate:button_device = button_device{}
    var Count:int = 0
`;

let [rig, dir] = [undefined as unknown as Rig, ''];
beforeAll(async () => {
  rig = await Rig.start({ editor: false });
  dir = putFiles(join(rig.home, 'Game'), { 'Game.uefnproject': '{}', 'Content/game.verse': DUEL });
  rig.client = await rig.connect(['--project', dir, '--digests', SIMULATED]);
});
afterAll(() => rig.stop());

/** The members of the one device, with the body of its OnBegin first. */
function game(onBegin: string, members = '') {
  const body = `OnBegin<override>()<suspends>:void =\n${onBegin.replaceAll(/^/gm, '    ')}\n${members}`;
  putFiles(dir, { 'Content/game.verse': HEAD + body.replaceAll(/^/gm, '    ') });
}
const scriptsIn = (reply: string) => [...reply.matchAll(/```verse\n([^]*?)\n```/g)].map(([, script]) => script!);
const RING = 'Bell.InteractedWithEvent.Subscribe(OnBell)';
const PRESS = 'Press(Device(button_device, "game.Bell"), Player1)';

it('passes a sound game, with the share of lines, and gives the same for the same seed', async () => {
  game(RING, 'OnBell(Agent:agent):void =\n    set Count += 1\nUnused():void =\n    set Count = 0');
  const reply = await rig.ok('test_verse', { explore: 600 });
  expect(reply).toMatch(/^exploring found no error: 600 s in a made-up level, seed 1, \d+ actions by up to 16 players/);
  expect(reply).toMatch(
    /66% of 3 lines ran\nassumed: .*a player respawns 3 s after an elimination.*\nnever ran: game.Unused\nlines not run: game.verse:\d+$/,
  );
  expect(await rig.ok('test_verse', { explore: 600 })).toBe(reply);
  expect(await rig.ok('test_verse', { explore: 600, seed: 2 })).not.toBe(reply.replace('seed 1', 'seed 2'));
});

it('begins a device whose OnBegin takes a list', async () => {
  const onBegin = '    OnBegin<override>(Agents:[]agent)<suspends>:void = for (Agent : Agents) {Err("not empty")}';
  putFiles(dir, { 'Content/game.verse': HEAD + onBegin });
  expect(await rig.ok('test_verse', { explore: 10 })).toMatch(/^exploring found no error: 10 s/);
});

describe('an error', () => {
  it('comes with its stack and the few lines that cause it', async () => {
    game(RING, 'OnBell(Agent:agent):void =\n    set Count += 1\n    if (Count = 7) {Err("seventh")}');
    const reply = await rig.fails('test_verse', { explore: 600, seed: 5 });
    expect(reply).toMatch(/^exploring found 1 error: 600 s[^]*error: .*seventh.*\n.*at OnBell \(game.verse:17\)/);
    expect(reply).toContain('It rests on the made-up level');
    const [script] = scriptsIn(reply);
    expect(script!.split('\n').toSorted()).toEqual([
      `    ${PRESS}`,
      'Begin()',
      'Player1 := Join()',
      'for (Turn := 1..7):',
    ]);
    expect(await rig.fails('test_verse', { script, seed: 5 })).toMatch(/seventh.*\n.*at OnBell \(game.verse:17\)/);
  });

  it('is found when a player leaves at the wrong time, and does not hide a second one', async () => {
    game(
      `${RING}\nfor (Player : GetPlayspace().GetPlayers(), Body := Player.GetFortCharacter[]):\n    Body.EliminatedEvent().Subscribe(OnDown)`,
      `OnBell(Agent:agent):void =
    if (Player := player[Agent]) {spawn{Pay(Player)}}
Pay(Player:player)<suspends>:void =
    Sleep(10.0)
    if (set Saved[Player] = 1) {}
OnDown(Result:elimination_result):void =
    if (not Result.EliminatingCharacter?) {Err("no killer")}`,
    );
    const reply = await rig.fails('test_verse', { explore: 600 });
    expect(reply).toMatch(/^exploring found 2 errors/);
    const scripts = scriptsIn(reply);
    expect(scripts.map((script) => script.split('\n').length <= 6)).toEqual([true, true]);
    const script = scripts.find((each) => each.includes('Leave(Player1)'));
    expect(await rig.fails('test_verse', { script })).toContain('who has left');
  });

  it.skipIf(!hasData)('is found behind a button of the UI, whose text stays text', async () => {
    const usual = rig.client;
    rig.client = await rig.connect(['--project', dir, '--digests', release('41.30')]);
    onTestFinished(() => void (rig.client = usual));
    game(
      RING,
      String.raw`OnBell(Agent:agent):void =
    if (UI := GetPlayerUI[player[Agent]]):
        Buy := button_loud{DefaultText := Words("\"Buy\" \{1\} <\# é\\")}
        Buy.OnClick().Subscribe(OnBuy)
        UI.AddWidget(Buy, player_ui_slot{InputMode := ui_input_mode.All})
OnBuy(Message:widget_message):void =
    Err("sold out")`.replace('<', String.raw`\<`),
    );
    const reply = await rig.fails('test_verse', { explore: 600 });
    expect(reply).toContain('Click(Player1, ');
    const [script] = scriptsIn(reply);
    expect(await rig.fails('test_verse', { script })).toContain('sold out');
  });

  it('is a loop that never yields', async () => {
    game(RING, 'OnBell(Agent:agent):void =\n    loop:\n        if (Count > 0) {break}');
    const reply = await rig.fails('test_verse', { explore: 60 });
    expect(reply).toMatch(/error: This code ran for 3 s and never waited.*\n.*at OnBell/);
    expect(scriptsIn(reply)[0]!.split('\n')).toHaveLength(3);
  }, 30_000);

  it('is not long work that ends', async () => {
    game('for (Turn := 1..2000000):\n    set Count += 1');
    expect(await rig.ok('test_verse', { explore: 30 })).toMatch(/^exploring found no error: 30 s in/);
  });

  it('is never caused through a disabled device, and its script keeps what enabled that', async () => {
    const [start, onGate] = [
      'Gate.Disable()\nGate.InteractedWithEvent.Subscribe(OnGate)',
      'OnGate(Agent:agent):void = Err("in")',
    ];
    game(start, onGate);
    expect(await rig.ok('test_verse', { explore: 600 })).toContain('never ran: game.OnGate');
    game(`${start}\n${RING}`, `${onGate}\nOnBell(Agent:agent):void = Gate.Enable()`);
    expect(scriptsIn(await rig.fails('test_verse', { explore: 600 }))[0]).toMatch(/game.Bell.*\n.*game.Gate/);
  });
});

describe('a pile-up is a note, with a script that fails', () => {
  const WATCH = 'Watch(Agent:agent)<suspends>:void =\n    loop {Sleep(1.0)}';
  it.each([
    [
      /tasks pile up: 20 more.*\n.*at Watch/,
      'GetPlayspace().PlayerAddedEvent().Subscribe(OnJoin)',
      `OnJoin(Player:player):void =\n    spawn{Watch(Player)}\n${WATCH}`,
    ],
    [
      /subscriptions pile up, most of them on game.Gate.InteractedWithEvent/,
      RING,
      'OnBell(Agent:agent):void =\n    Gate.InteractedWithEvent.Subscribe(OnGate)\nOnGate(Agent:agent):void = {}',
    ],
    [
      /widgets pile up/,
      RING,
      'OnBell(Agent:agent):void =\n    if (UI := GetPlayerUI[player[Agent]]) {UI.AddWidget(text_block{})}',
    ],
  ])('%s', async (note, onBegin, members) => {
    game(onBegin, members);
    const reply = await rig.ok('test_verse', { explore: 600 });
    expect(reply).toMatch(note);
    expect(await rig.fails('test_verse', { script: scriptsIn(reply)[0] })).toContain('Count() < Before + 10');
  });

  it('but a task that awaits its own grant ends', async () => {
    const grant = 'Grant(Agent:agent)<suspends>:void =\n    Gun.GrantItem(Agent)\n    Gun.ItemGrantedEvent.Await()';
    game(
      RING,
      `@editable Gun:item_granter_device = item_granter_device{}\nOnBell(Agent:agent):void =\n    spawn{Grant(Agent)}\n${grant}`,
    );
    const script = `Player1 := Join()\nBegin()\n${PRESS}\nSleep(1.0)\nassert{TaskCount() = 0}`;
    expect(await rig.ok('test_verse', { script })).toContain('a tick after the call');
  });

  it('but a list that the game caps is none', async () => {
    const add =
      'if (Count < 19, UI := GetPlayerUI[player[Agent]]):\n        set Count += 1\n        UI.AddWidget(text_block{})';
    game(RING, `OnBell(Agent:agent):void =\n    ${add}`);
    expect(await rig.ok('test_verse', { explore: 600 })).not.toContain('pile');
  });

  it('but tasks that end are none', async () => {
    game(RING, 'OnBell(Agent:agent):void =\n    spawn{Cool()}\nCool()<suspends>:void = Sleep(100.0)');
    expect(await rig.ok('test_verse', { explore: 600 })).not.toContain('pile');
  });
});

it("starts a made-up timer, unless the game's code does", async () => {
  const [listen, timer] = ['Clock.SuccessEvent.Subscribe(OnTime)', '@editable Clock:timer_device = timer_device{}'];
  game(listen, `${timer}\nOnTime(Agent:?agent):void = Err("time")`);
  const [script] = scriptsIn(await rig.fails('test_verse', { explore: 600 }));
  expect(script).toContain('Press(Device(timer_device, "game.Clock"), Player1)');
  game(`${listen}\nClock.Start()\nClock.Reset()`, `${timer}\nOnTime(Agent:?agent):void = Err("time")`);
  expect(await rig.ok('test_verse', { explore: 600 })).toContain('never ran: game.OnTime');
});

describe.skipIf(!hasData)('NPCs', () => {
  const GUARDS = '@editable Guards:guard_spawner_device = guard_spawner_device{}\nvar Known:[]agent = array{}';
  const LISTEN = 'Guards.SpawnedEvent.Subscribe(OnGuard)\nGuards.EliminatedEvent.Subscribe(OnDown)';
  const handlers = (onDown: string) => `${GUARDS}
OnGuard(Guard:agent):void =
    if (player[Guard] or Known.Find[Guard]) {Err("no new guard")}
    set Known += array{Guard}
OnDown(Result:device_ai_interaction_result):void =
    if (not (player[Result.Source?] and Known.Find[Result.Target?])) {Err("no known guard")}
    set Known = Known.RemoveAllElements(Result.Target? or Err("none"))
    ${onDown}`;
  beforeAll(async () => {
    const usual = rig.client;
    rig.client = await rig.connect(['--project', dir, '--digests', release('41.30')]);
    return () => void (rig.client = usual);
  });

  it('are announced by their spawner once, and eliminated once', async () => {
    game(LISTEN, handlers('set Count += Guards.GetSpawnLimit()'));
    const reply = await rig.ok('test_verse', { explore: 600 });
    expect(reply).toMatch(/^exploring found no error: 600 s[^]*Total Spawn Limit/);
    expect(reply).not.toContain('never ran');
  });

  it("are in a finding's script", async () => {
    game(LISTEN, handlers('set Count += 1\n    if (Count = 2) {Err("second")}'));
    const [script] = scriptsIn(await rig.fails('test_verse', { explore: 600 }));
    expect(script).toContain('Npc2 := SpawnNpc()');
    expect(script!.split('\n')).toHaveLength(8);
    expect(await rig.fails('test_verse', { script })).toContain('second');
  });

  it("run the project's behaviours", async () => {
    const patrol = 'patrol := class(npc_behavior):\n    OnEnd<override>():void = Err("gone")';
    putFiles(dir, { 'Content/game.verse': `using {/Fortnite.com/AI}\n${patrol}` });
    const [script] = scriptsIn(await rig.fails('test_verse', { explore: 600 }));
    expect(script).toContain('Npc1 := SpawnNpc(patrol{})');
    expect(await rig.fails('test_verse', { script })).toContain('gone');
  });
});

it('names a native that is not modelled, and explores after a script that answers it', async () => {
  game(
    'for (Player : GetPlayspace().GetPlayers(), Player.GetFortCharacter[].GetMass() > 1.0):\n    Sleep(20.0)\n    Err("late")',
  );
  const stopped = await rig.fails('test_verse', { explore: 600 });
  expect(stopped).toMatch(/^exploring could not finish: 0 s of 600 s[^]*no finding: .*GetMass is not modelled/);
  expect(stopped).toContain('Answer("GetMass", 0.0)');
  const setUp = 'Player1 := 2.0\nAnswer("GetMass", Player1)';
  const [script] = scriptsIn(await rig.fails('test_verse', { script: setUp, explore: 600 }));
  expect(script).toContain(`${setUp}\nOtherPlayer1 := Join()\nBegin()\nSleep(`);
});

it('explores nothing after a script that fails, or for a time out of range', async () => {
  game(RING, 'OnBell(Agent:agent):void = {}');
  expect(await rig.fails('test_verse', { script: 'assert{1 = 2}', explore: 60 })).toMatch(/^script failed/);
  expect(await rig.fails('test_verse', { explore: 3601 })).toContain('3600');
});

it('runs from the command line, with an exit code and JSON', () => {
  const cli = (...args: string[]) =>
    spawnSync(process.execPath, [CLI, 'test', dir, '--digests', SIMULATED, ...args], {
      env: rig.env,
      encoding: 'utf8',
    });
  game(RING, 'OnBell(Agent:agent):void = {}');
  expect(cli('--explore', '60')).toMatchObject({ status: 0, stdout: expect.stringContaining('found no error: 60 s') });
  expect(cli('--explore', 'soon').stderr).toContain('from 1 to 3600');
  game(RING, 'OnBell(Agent:agent):void = Err("rung")');
  const { status, stdout } = cli('--explore', '60', '--format', 'json');
  const [{ passed, explored }] = JSON.parse(stdout);
  expect([status, passed]).toEqual([1, false]);
  expect(explored.findings).toMatchObject([{ fails: true, file: 'game.verse', line: 15, madeUp: true }]);
  expect(cli('--script', explored.findings[0].script).stdout).toContain('rung');
});
