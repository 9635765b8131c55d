import { describe, expect, it } from 'vitest';
import { islandOf } from '../../support/playtest';
import { hasData, release, SIMULATED } from '../../support/verse';
import { DUEL, USINGS } from './duel';

const START = 'Game := Device(duel)\nAnn := Join(?Team := 1, ?Name := "Ann")\nBob := Join(?Team := 2)\nBegin()\n';
const WIN = 'for (Turn := 1..3):\n    Eliminate(Bob, Ann)\n    Sleep(5.0)\n';

describe.each([SIMULATED, ...(hasData ? [release('41.30')] : [])])('over %s', (digests) => {
  const { passes, fails } = islandOf(DUEL, { digests });

  it('plays a duel, and names only the assumptions that it relied on', () => {
    const reply = passes(`${START}${WIN}assert{Game.Kills[Ann] = 3, Calls(Game.EndGame, "Activate", ?For := Ann) = 1}`);
    expect(reply).toMatch(/assumed: .*respawns 3 s after/);
    expect(reply).not.toContain('shield');
  });

  it('refuses what no player could do', () => {
    expect(fails('Eliminate(Join())')).toContain('Call Begin() first');
    expect(fails(`${START}Eliminate(Ann)\nEliminate(Ann)`)).toContain('Ann is eliminated');
    expect(fails(`${START}Leave(Ann)\nDamage(Ann, 1.0)`)).toContain('Ann has left');
    expect(fails('Join(?Team := 0)')).toContain('no team 0');
  });

  it('takes shield, then health, and credits the elimination', () => {
    passes(`${START}assert:
    Body := Bob.GetFortCharacter[]
    Body.SetShield(30.0)
    Damage(Bob, 50.0)
    Body.GetShield() = 0.0
    Body.GetHealth() = 80.0
    Body.SetMaxHealth(200.0)
    Body.GetHealth() = 160.0
    Body.SetVulnerability(false)
    Damage(Bob, 500.0)
    Body.SetVulnerability(true)
    Body.IsActive[]
    Damage(Bob, 500.0, ?By := Ann)
    not Body.IsActive[]
    Game.Kills[Ann] = 1`);
  });

  it('rolls back a move, health and a change of team', () => {
    passes(`${START}Teams := Game.GetPlayspace().GetTeamCollection()\nMove(Ann, vector3{X := 5.0})
if (Body := Ann.GetFortCharacter[], Second := Teams.GetTeams()[1]):
    if (Body.SetHealth(1.0), Body.TeleportTo[vector3{}, IdentityRotation()], Teams.AddToTeam[Ann, Second], 1 = 2) {}
    assert{Body.GetHealth() = 100.0, Body.GetTransform().Translation.X = 5.0, Teams.GetAgents[Second] = array{Bob}}
    assert{Teams.AddToTeam[Ann, Second], Teams.GetTeam[Ann] = Second}`);
  });

  it('begins a round afresh, with the same players, devices and saved data', () => {
    passes(`${START}${WIN}if (set Bonus[GetSession()] = 1) {}\nNextRound()
assert{Printed() = array{"over"}, Game.Kills.Length = 0, Game.Spawns = 2, not Bonus[GetSession()], Wins[Ann] = 1}
Sleep(2.5)
assert{Game.Ticks = 2}
${WIN}Restart()
assert{Wins[Ann] = 2, Calls(Game.EndGame, "Activate") = 2}`);
  });

  it('keeps the fields that a placed device was given for each round', () => {
    passes(`Game := Place(duel{Target := 9, Ticks := 5})\nBegin()\nSleep(3.0)\nNextRound()
assert{Game.Target = 9, Game.Ticks = 5, Game.Pads.Length = 3}`);
  });

  it('stops at the saved data of one who left, and gives it back on a new join', () => {
    expect(fails(`${START}Leave(Ann)\nif (Wins[Ann]) {}`)).toContain('Wins is used for Ann, who has left');
    passes(`${START}${WIN}if (set Wins[Ann] = 9, 1 = 2) {}\nLeave(Ann)\nAgain := Rejoin(Ann)
assert{Again <> Ann, not Ann.IsActive[], Wins[Again] = 1, not Wins[Bob]}`);
  });
});

it('refuses to save over 256 KB', () => {
  const { passes, fails } = islandOf(`${USINGS}var Saves:weak_map(player, []int) = map{}\n`);
  passes('Ann := Join()\nassert{set Saves[Ann] = FitsInPlayerMap[for (N := 1..20000) {N}]}');
  expect(fails('Ann := Join()\nif (set Saves[Ann] = for (N := 1..30000) {N}) {}')).toContain('over 256 KB');
});

it('lets the seed choose the orders that are not known', () => {
  const { passes } = islandOf(`${USINGS}first := class(creative_device):
    OnBegin<override>()<suspends>:void = Print("first")
second := class(creative_device):
    OnBegin<override>()<suspends>:void =
        Print("second")
        Player := GetPlayspace().PlayerAddedEvent().Await()
        Print(if (Player.GetFortCharacter[]) then "body" else "none")
`);
  const orders = Array.from({ length: 16 }, (_, seed) => passes('Begin()\nJoin()', seed).match(/"\w+"/g)!.join());
  expect(new Set(orders).size).toBe(4);
});

it('notes an event that is fired before the game begins', () => {
  expect(islandOf(DUEL).passes('Fire(Device(duel).Bell.InteractedWithEvent, Join())')).toContain('while no round ran');
});

it.skipIf(!hasData)('treats the health of what is no character as any native that is not modelled', () => {
  const { passes, fails } = islandOf(USINGS, { digests: release('41.30') });
  const start = 'Target := Place(objective_device{})\n';
  expect(fails(`${start}Target.GetHealth()`)).toMatch(/Answer\(.*"GetHealth", 0.0\)/);
  passes(`${start}Target.Damage(5.0)\nassert{Calls(Target, "Damage", ?With := 5.0) = 1}`);
});

it.skipIf(!hasData)('tells the round manager of each round', () => {
  const game = `${USINGS}using {/Verse.org/SceneGraph}
referee := class(creative_device):
    OnBegin<override>()<suspends>:void =
        if (Manager := entity{}.GetFortRoundManager[]):
            Print("round {Manager.RoundNumber}")
            Manager.SubscribeRoundStarted(Started)
            Manager.SubscribeRoundEnded(Ended)
            Manager.SubscribeRoundEnded(Ended).Cancel()
    Started()<suspends>:void = Print("started")
    Ended():void = Print("ended")
`;
  islandOf(game, { digests: release('41.30') }).passes(
    'Begin()\nNextRound()\nassert{Printed() = array{"round 1", "started", "ended", "round 2", "started"}}',
  );
});

it.each([1, 2, 3, 4])('spawns players on free pads while there are any, with seed %i', (seed) => {
  const objects = [1, 2, 3].map((at) => ({ label: `Pad${at}`, class: 'player_spawner_device' }));
  const { fails } = islandOf(USINGS, { level: { name: 'a level', objects } });
  const padsAfter = (script: string) => fails(`${script}\nassert{1 = 2}`, seed).match(/(?<=spawned on )Pad\d/g)!;
  const start = 'Ann := Join()\nBob := Join()\nBegin()\nJoin()\n';
  const [ann, bob, third, annAgain] = padsAfter(`${start}Eliminate(Ann)\nSleep(4.0)`);
  expect([new Set([ann, bob, third]).size, annAgain]).toEqual([3, ann]);
  expect(padsAfter(`${start}Leave(Bob)\nJoin()`).at(-1)).toBe(bob);
  expect(fails(`${start}Join()\nassert{1 = 2}`, seed)).toContain('with no pad free, players share one');
});

it('begins a round on the pads of the first Priority Group, island starts or not', () => {
  const pad = (label: string, options = {}) => ({ label, class: 'player_spawner_device', options });
  const objects = [
    pad('Plain', { PriorityGroup: '' }),
    pad('Lobby', { PriorityGroup: 2, UseAsIslandStart: true }),
    pad('Base', { PriorityGroup: 1, UseAsIslandStart: false }),
  ];
  const { fails } = islandOf(USINGS, { level: { name: 'a level', objects } });
  const reply = fails('for (N := 1..3) {Join()}\nBegin()\nassert{1 = 2}');
  expect(reply.match(/(?<=spawned on )\w+/g)).toEqual(['Base', 'Lobby', 'Plain']);
});
