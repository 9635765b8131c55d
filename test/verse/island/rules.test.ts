import { expect, test } from 'vitest';
import { rulesOf } from '../../../src/features/playtest-level/island-settings';
import type { LevelObject, LevelSettings } from '../../../src/verse/island/level/level';
import { read } from '../../docs/pages';
import { islandOf } from '../../support/playtest';

const GAME = `using {/Fortnite.com/Characters}
using {/Fortnite.com/Devices}
using {/Verse.org/Simulation}
IsUp(Agent:agent)<transacts><decides>:void = Agent.GetFortCharacter[].IsActive[]
tally := class:
    var Count:int = 0
    Add(Anything:any):void = set Count += 1
`;
const START = 'Ann := Join(?Team := 1)\nBob := Join(?Team := 2)\nBen := Join(?Team := 2)\nBegin()\n';
const inLevel = (settings: LevelSettings, ...objects: LevelObject[]) =>
  islandOf(GAME, { level: { name: 'a level', objects, settings } });
const device = (name: string, options = {}, more = {}) => ({ label: name, class: `${name}_device`, options, ...more });
const BLUE = 'team_settings_and_inventory';

test('the spawn limit counts the first spawn, and starts afresh in each round', () => {
  const { passes, fails } = inLevel({ spawnLimit: 2 });
  const twice = `${START}Eliminate(Bob)\nSleep(5.0)\nEliminate(Bob)\nSleep(5.0)\n`;
  expect(passes(`${twice}assert{not IsUp[Bob]}\nNextRound()\nEliminate(Bob)\nSleep(5.0)\nassert{IsUp[Bob]}`)).toContain(
    'SpawnLimit counts afresh',
  );
  expect(fails(`${twice}Eliminate(Bob)`)).toMatch(/does not spawn until the next round[^]*has no spawn left/);
});

test('after the last spawn a player can go to another team', () => {
  inLevel({ spawnLimit: 1, afterLastSpawn: 2 }, device(BLUE, { Team: 'Team 2' })).passes(
    `${START}Eliminate(Ann)\nSleep(5.0)\nassert{IsUp[Ann], Device(${BLUE}_device).GetTeamMembers().Length = 3}`,
  );
});

test.for(['Eliminate(Ben)', 'Leave(Ben)'])('the last team standing ends the round after %s', (deed) => {
  const script = `${START}Eliminate(Bob)\nSleep(9.0)\nassert{not RoundIsOver[]}\n${deed}\nSleep(0.1)\nassert{RoundIsOver[]}`;
  inLevel({ spawnLimit: 1, lastStandingEnds: true }).passes(script);
  inLevel({ spawnLimit: 1 }).fails(script);
  inLevel({ lastStandingEnds: true }).fails(script);
  const override = { 'Override Last Standing Wins': 'Override', 'Last Standing Wins': 'Yes' };
  inLevel({ spawnLimit: 1 }, device('round_settings', override)).passes(script);
  const keys = { bLastStandingWinsOverride: true, bLastStandingWins: true };
  inLevel({ spawnLimit: 1 }, device('round_settings', keys)).passes(script);
  inLevel({ spawnLimit: 1 }, device('round_settings', { ...keys, bLastStandingWinsOverride: false })).fails(script);
  inLevel({ spawnLimit: 1 }, device('round_settings', { ...keys, bEnableOnMinigameStart: false })).fails(script);
});

test('only eliminations of enemies count to the end, for the whole team', () => {
  inLevel({ eliminationsToEnd: 2 }).passes(`${START}Eliminate(Ann, Bob)
Eliminate(Bob, Ben)
Sleep(5.0)
assert{not RoundIsOver[]}
Eliminate(Ann, Ben)
Sleep(0.1)
assert{RoundIsOver[]}`);
});

test('DisableEndRoundConditions lifts the time limit for one round', () => {
  const { fails } = inLevel({ roundMinutes: 1 }, device('round_settings'));
  expect(
    fails(`${START}Device(round_settings_device).DisableEndRoundConditions()
Sleep(100.0)
NextRound()
Sleep(100.0)
assert{not RoundIsOver[]}`),
  ).toContain('160 s: the round ended, by the time limit');
});

test.for([
  ['EndGame', 'GameIsOver[]', 1],
  ['EndRound', 'not GameIsOver[]', 2],
])('an end game device at %s', ([WhatToEnd, outcome, round]) => {
  inLevel({ rounds: 5 }, device('end_game', { WhatToEnd }), device('round_settings')).passes(
    `${START}Device(end_game_device).Activate(Ann)\nSleep(1.0)\nassert{${outcome}}\nNextRound()
assert{Device(round_settings_device).RoundNumber = ${round}}`,
  );
});

test('Team Settings override the island for their team, and report on it alone', () => {
  const options = { Team: 'Team 2', 'Spawn Limit': 1, 'Max Health': 250, 'Respawn Time': "Don't Override" };
  inLevel({ maxHealth: 100 }, device(BLUE, options)).passes(`${START}Blue := Device(${BLUE}_device)
Fallen := tally{}
Wins := tally{}
Out := tally{}
Blue.TeamMemberEliminatedEvent.Subscribe(Fallen.Add)
Blue.EnemyEliminatedEvent.Subscribe(Wins.Add)
Blue.TeamOutOfRespawnsEvent.Subscribe(Out.Add)
assert{Bob.GetFortCharacter[].GetHealth() = 250.0, Ann.GetFortCharacter[].GetHealth() = 100.0}
assert{Blue.IsOnTeam[Bob], not Blue.IsOnTeam[Ann]}
Eliminate(Ann, Bob)
Eliminate(Bob, Ben)
assert{Out.Count = 0}
Eliminate(Ben)
Sleep(5.0)
assert{IsUp[Ann], not IsUp[Bob], Fallen.Count = 2, Wins.Count = 1, Out.Count = 1}
Blue.RespawnAtPlayerSpawner(Bob)
assert{IsUp[Bob]}
Blue.EndRound()
Sleep(0.1)
assert{RoundIsOver[]}`);
});

test.for([
  [{}, ['A', 'B'], '"A", "B", "B"'],
  [{ 'Cycle Behavior': 'Wrap' }, ['A', 'B'], '"A", "B", "A"'],
  [{ Grant: 'All Items', GrantOnCycle: false }, ['A', 'B'], '"A", "B"'],
  [{ GrantOnCycle: false }, undefined, '"item_granter"'],
] as const)('Items gives the grants of this round, with %j', ([options, items, granted]) => {
  inLevel({}, device('item_granter', options, { items })).passes(`${START}Loot := Device(item_granter_device)
Loot.GrantItem(Ann)
Loot.CycleToNextItem(Ann)
Loot.CycleToNextItem(Ann)
assert{Items(Ann) = array{${granted}}, Items(Bob).Length = 0}
NextRound()
assert{Items(Ann).Length = 0}`);
});

test('a script may have a local named Items', () => {
  inLevel({}).passes('Items := array{1}\nassert{Items.Length = 1}');
});

test("the guide's example passes under the rules that it names", () => {
  const script = /this passes:\s+```verse\n([^]*?)```/.exec(read('docs/guide/testing-a-level.md'))![1]!;
  inLevel({ spawnLimit: 1, lastStandingEnds: true, rounds: 2 }).passes(script);
});

test("the guide's first-to-three game ends at the match point, and only with that setting", () => {
  const script = /### First to three[^]*?```verse\n([^]*?)```/.exec(read('docs/guide/testing-a-level.md'))![1]!;
  const under = (options: LevelObject['options']) =>
    inLevel(rulesOf({ options: { TotalRounds: 5, ...options } }).settings!, device('round_settings'));
  const matchPoint = { bEndGameOnMatchPointWin: true, GameWinCondition: 'MostRoundWins' };
  expect(under(matchPoint).passes(script)).not.toContain('note:');
  under({}).fails(script);
  const byScore = { ...matchPoint, GameWinCondition: 'Most Score Wins' };
  under(byScore).fails(script);
  expect(rulesOf({ options: byScore }).notes.join()).toContain('not modelled: bEndGameOnMatchPointWin');
});

// A letter is the first of the winner's name, and ? is a round that the time limit ends.
test.for<[number, string, boolean, RegExp?]>([
  [3, 'AA', true],
  [3, 'AB', false],
  [4, 'AA', false, /assumed: .*draw level/],
  [4, 'AAA', true, /draw level/],
  [3, 'A?', false, /note: bEndGameOnMatchPointWin may have ended/],
  [5, 'A?AA', true, /may have ended/],
  [3, 'AAB', false],
])('a match point in %i rounds that go %s', ([rounds, winners, isOver, remark = /^(?![^]*(?:note:|draw level))/]) => {
  const play = (winner: string) =>
    winner === '?'
      ? 'Sleep(61.0)'
      : `Device(round_settings_device).EndRound(${winner === 'A' ? 'Ann' : 'Bob'})\nSleep(0.0)`;
  const { passes } = inLevel({ rounds, endsOnMatchPoint: true, roundMinutes: 1 }, device('round_settings'));
  const script = `${START}${winners.split('').map(play).join('\nNextRound()\n')}\nassert{${isOver ? '' : 'not '}GameIsOver[]}`;
  expect(passes(script)).toMatch(remark);
});

test.for(['Device(end_game_device).Activate(Ann)', 'Eliminate(Bob, Ann)'])(
  'asking too early after %s gets a note',
  (deed) => {
    const { passes, fails } = inLevel({ rounds: 1, eliminationsToEnd: 1 }, device('end_game'));
    expect(fails(`${START}${deed}\nassert{GameIsOver[]}`)).toContain('note: GameIsOver[] was asked too early');
    expect(passes(`${START}${deed}\nassert{not RoundIsOver[]}`)).toContain('note: RoundIsOver[] was asked too early');
    expect(passes(`${START}${deed}\nassert{not GameIsOver[]}\nSleep(0.0)\nassert{GameIsOver[]}`)).not.toContain(
      'note:',
    );
  },
);

const END = 'Device(end_game_device).Activate(Ann)';
test.for<[string, LevelSettings, LevelObject[], number | RegExp]>([
  [END, {}, [device('end_game', { WinningTeam: 'Team 2' })], 2],
  [END, {}, [device('end_game', { WinningTeam: '(TeamType=TeamIndex,TeamIndex=2)' })], 2],
  [END, {}, [device('end_game', { 'Winning Team': 'Activating Team' })], 1],
  [END, {}, [device('end_game', { WinningTeam: '(TeamType=WinningTeam,TeamIndex=1)' })], /WinningTeam of end_game/],
  ['Device(round_settings_device).EndRound(Bob)', {}, [device('round_settings')], 2],
  [`Device(${BLUE}_device).EndRound()`, {}, [device(BLUE, { Team: 'Team 2' })], 2],
  [`Device(${BLUE}_device).EndRound()`, {}, [device(BLUE)], /is for no one team/],
  ['Eliminate(Ann)', { spawnLimit: 1, lastStandingEnds: true }, [], 2],
  ['Eliminate(Ann)\nLeave(Bob)\nLeave(Ben)', { spawnLimit: 1, lastStandingEnds: true }, [], /no one team was left/],
  ['Sleep(60.0)', { roundMinutes: 1 }, [], /not modelled here: the round ended by the time limit/],
  ['', {}, [], /No round has ended/],
  [`${END}\nSleep(1.0)\nNextRound()`, {}, [device('end_game', { WinningTeam: 1 })], /This round has not ended/],
])('who won after %j, case %#', ([deed, settings, objects, outcome]) => {
  const { reply, passes } = inLevel(settings, ...objects);
  const script = `${START}${deed}\nSleep(0.1)\nWon := TeamThatWon()\n`;
  if (typeof outcome !== 'number') expect(reply(script)).toMatch(outcome);
  else expect(passes(`${script}assert{Won = ${outcome}}`).includes('standing wins')).toBe(!!settings.lastStandingEnds);
});

test.for([
  ['0.25', true],
  ['0.01', true],
  ['0.1', false],
  ['0.0', false],
  ['-1.0', false],
  ['10.01', false],
])('whether Sleep(%s) is said to be rounded', ([seconds, isSaid]) => {
  expect(/assumed: .*rounds up/.test(inLevel({}).passes(`Sleep(${seconds})\nassert{1 = 1}`))).toBe(isSaid);
});

test("a round calls a device's OnBegin and OnEnd, and not their overloads", () => {
  const game = `${GAME}
game := class(creative_device):
    OnBegin(Times:int):void = Print("overload")
    OnEnd(Times:int):void = Print("overload")
    OnBegin<override>()<suspends>:void = Print("begun")
`;
  const report = islandOf(game).passes('Place(game{})\nBegin()\nRestart()');
  expect(report).toContain('begun');
  expect(report).not.toContain('overload');
});
