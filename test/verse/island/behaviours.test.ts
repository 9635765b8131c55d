import { describe, expect, it } from 'vitest';
import type { LevelObject } from '../../../src/verse/island/level/level';
import { islandOf } from '../../support/playtest';
import { hasData, release, SIMULATED } from '../../support/verse';
import { USINGS } from './duel';

type Placing = Partial<LevelObject> & { class: string };
const TEAM_2 = '(TeamType=TeamIndex,TeamIndex=2)';

/** A level of these devices, which the script knows as D, E and F. `events` of D print their names. */
function island(devices: Placing[], events: string[] = [], digests = SIMULATED) {
  const objects = devices.map((device, index) => ({ label: 'DEF'[index]!, ...device }));
  const { passes, fails } = islandOf(USINGS, {
    digests,
    level: { name: 'a level', objects },
  });
  const start = [
    ...objects.map((each) => `${each.label} := Device(${each.class}, "${each.label}")`),
    'Ann := Join(?Team := 1)\nBob := Join(?Team := 2)\nBegin()',
    ...events.map((name) => `branch{loop{D.${name}Event.Await(); Print("${name}")}}`),
    '',
  ].join('\n');
  return { passes: (script: string) => passes(start + script), fails: (script: string) => fails(start + script) };
}
const printed = (...names: string[]) => `assert{Printed() = array{${names.map((name) => `"${name}"`).join(', ')}}}`;

it.each([
  [{}, '"Second"'],
  [{ Priority: 1 }, '"Second"'],
  [{ Priority: 9 }, '"First"'],
  [{ Layer: 1 }, '"First", "Second"'],
])('a second HUD message with %j leaves %s on the screen', (options, texts) => {
  const hud = (Message: string, more = {}) => ({ class: 'hud_message_device', options: { Message, ...more } });
  island([hud('First'), hud('Second', options)]).passes(
    `D.Show()\nE.Show(Ann)\nassert{Screen(Ann) = array{${texts}}, Screen(Bob) = array{"First"}}`,
  );
});

describe('what players can do', () => {
  it('counts presses, and refuses a disabled button to Press and to Fire', () => {
    const { passes, fails } = island([{ class: 'button_device', options: { TimesCanTrigger: 1 } }], ['InteractedWith']);
    passes(`Press(D, Ann)\n${printed('InteractedWith')}`);
    expect(fails('Press(D, Ann)\nPress(D, Ann)')).toContain('cannot use D, which is disabled');
    expect(fails('D.Disable()\nFire(D.InteractedWithEvent, Ann)')).toContain('which is disabled');
    expect(fails('Enter(D, Ann)')).toContain('Use Press');
  });

  it.each([TEAM_2, 'Team 2', 2, { TeamType: 'TeamIndex', TeamIndex: 2 }])('reads the team %j', (ActivatingTeam) => {
    const { fails } = island([{ class: 'button_device', options: { ActivatingTeam } }]);
    expect(fails('Press(D, Bob)\nPress(D, Ann)')).toContain('Player1 cannot use D, which is for another team');
  });

  it('names the options and the values that are not modelled, but not looks', () => {
    const options = { SuccessScoreValue: 5, VisibleDuringGame: false, Duration: 'soon' };
    const reply = island([{ class: 'timer_device', options }]).passes('D.Start()');
    expect(reply).toMatch(/these options of D are not modelled: "SuccessScoreValue"$/m);
    expect(reply).toContain('"soon" for the option "Duration" of D is not modelled');
  });

  it("follows bindings by the editor's names, and names one that is unknown", () => {
    const bindings = [
      { event: 'On Interact', target: 'E', function: 'Add Player to Ignore List' },
      { event: 'OnInteract', target: 'F', function: 'Activate When Receiving From' },
      { event: 'On Interact', target: 'E', function: 'Explode' },
    ];
    const reply = island([
      { class: 'button_device', bindings },
      { class: 'barrier_device' },
      { class: 'end_game_device' },
    ]).passes(
      'Press(D, Ann)\nassert{Calls(E, "AddToIgnoreList", ?For := Ann) = 1, not RoundIsOver[]}\nSleep(1.0)\nassert{RoundIsOver[]}',
    );
    expect(reply).toContain('to "Explode" could not run: no such function of barrier_device');
  });
});

describe.skipIf(!hasData)("each device, over Epic's digests", () => {
  const real = (devices: Placing[], events?: string[]) => island(devices, events, release('41.30'));
  const cases: [name: string, options: LevelObject['options'], events: string[], script: string][] = [
    [
      'trigger',
      { TimesCanTrigger: 2, TriggerDelay: 1 },
      ['Triggered'],
      `D.Trigger()\nEnter(D, Ann)\nD.Trigger(Ann)\nassert{Printed().Length = 0}\nSleep(2.0)\n${printed('Triggered', 'Triggered')}`,
    ],
    [
      'timer',
      { Duration: '1 Minute' },
      ['Success'],
      `D.Start()\nSleep(20.0)\nD.Pause()\nSleep(99.0)\nassert{D.GetActiveDuration() = 40.0}\nD.Resume()\nSleep(41.0)\nD.Start()\nSleep(99.0)\n${printed('Success')}`,
    ],
    [
      'timer',
      { Duration: 5, AppliesTo: 'Player', SuccessOnTimerEnd: false },
      ['Failure'],
      `D.StartForAll()\nD.Reset(Bob)\nSleep(6.0)\n${printed('Failure')}`,
    ],
    [
      'switch',
      { StoreStatePerPlayer: true },
      ['TurnedOn', 'IfOffWhenChecked'],
      `Press(D, Ann)\nD.TurnOn(Ann)\nD.CheckState(Bob)\nassert{D.GetCurrentState[Ann], not D.GetCurrentState[Bob]}\n${printed('TurnedOn', 'IfOffWhenChecked')}`,
    ],
    [
      'player_spawner',
      { PlayerTeam: TEAM_2 },
      ['Spawned'],
      `D.SpawnPlayer(Ann)\nD.SpawnPlayer(Bob)\n${printed('Spawned')}`,
    ],
    ['elimination_manager', {}, ['Eliminated'], `Eliminate(Ann, Ann)\nEliminate(Bob, Ann)\n${printed('Eliminated')}`],
    [
      'score_manager',
      { 'Score Value': 5, 'Times Can Trigger': 2 },
      ['MaxTriggers'],
      `D.Activate(Ann)\nD.Increment()\nD.Activate(Ann)\nD.Activate(Ann)\nassert{D.GetCurrentScore(Ann) = 11}\n${printed('MaxTriggers')}`,
    ],
    [
      'tracker',
      { TargetValue: 2, WhenTargetIsReached: 'End Round' },
      ['Complete'],
      `D.Increment(Ann)\nEliminate(Bob, Ann)\nassert{D.GetValue(Ann) = 2, D.GetValue(Bob) = 0, RoundIsOver[]}\n${printed('Complete')}`,
    ],
    [
      'mutator_zone',
      {},
      ['AgentEnters', 'AgentExits'],
      `Enter(D, Ann)\nassert{D.IsInVolume[Ann]}\nEliminate(Ann)\n${printed('AgentEnters', 'AgentExits')}`,
    ],
    [
      'volume',
      {},
      [],
      'Fire(D.AgentEntersEvent, Ann)\nEnter(D, Bob)\nExit(D, Bob)\nassert{D.GetAgentsInVolume() = array{Ann}}',
    ],
    [
      'item_granter',
      { ReceivingPlayers: '(TeamType=All,TeamIndex=1)' },
      ['ItemGranted'],
      `D.GrantItem(Ann)\nD.Disable()\nD.GrantItem(Ann)\nSleep(0.0)\n${printed('ItemGranted', 'ItemGranted')}`,
    ],
    [
      'end_game',
      { ActivatingTeam: TEAM_2 },
      [],
      'D.Activate(Ann)\nSleep(1.0)\nassert{not RoundIsOver[]}\nD.Activate(Bob)\nSleep(1.0)\nassert{RoundIsOver[]}',
    ],
    [
      'round_settings',
      { Round: 2 },
      [],
      'D.EndRound(Ann)\nSleep(1.0)\nassert{not RoundIsOver[]}\nNextRound()\nD.EndRound(Ann)\nSleep(1.0)\nassert{RoundIsOver[]}',
    ],
    [
      'hud_message',
      { Message: 'Go' },
      [],
      'D.Show(Ann)\nassert{Screen(Ann) = array{"Go"}, Screen(Bob).Length = 0}\nSleep(6.0)\nassert{Screen(Ann).Length = 0}',
    ],
    ['billboard', {}, [], 'assert{D.GetTextSize() = 12}\nD.SetTextSize(99)\nassert{D.GetTextSize() = 24}'],
    [
      'conditional_button',
      {},
      ['Activated', 'NotEnoughItems'],
      `Press(D, Ann)\nGiveKeys(D, Ann)\nassert{D.HasAllItems[Ann]}\nPress(D, Ann)\nPress(D, Ann)\n${printed('NotEnoughItems', 'Activated', 'NotEnoughItems')}`,
    ],
    [
      'popup_dialog',
      { Title: 'Buy?' },
      [],
      'D.Show(Ann)\nassert{Screen(Ann) = array{"Buy?", "OK", "Cancel"}}\nGot := sync{D.RespondingButtonEvent.Await(); block{Sleep(1.0); Click(Ann, "Cancel")}}\nassert{Got(0)(1) = 1, Screen(Ann).Length = 0}',
    ],
    [
      'class_and_team_selector',
      { TeamToSwitchTo: TEAM_2 },
      ['TeamSwitched', 'ClassSwitched'],
      `D.ChangeTeamAndClass(Ann)\nTeams := D.GetPlayspace().GetTeamCollection()\nassert{Teams.GetTeam[Ann] = Teams.GetTeam[Bob]}\n${printed('TeamSwitched')}`,
    ],
    [
      'item_spawner',
      { 'Time Before First Spawn': 1 },
      ['ItemPickedUp'],
      `Sleep(2.0)\nPickUp(D, Ann)\nSleep(11.0)\nPickUp(D, Bob)\n${printed('ItemPickedUp', 'ItemPickedUp')}`,
    ],
    [
      'cinematic_sequence',
      {},
      ['Stopped'],
      `D.Play()\nSleep(2.0)\nassert{D.GetPlaybackTime() = 2.0}\nSleep(4.0)\nD.Stop()\n${printed('Stopped')}`,
    ],
    [
      'rng',
      { 'Value Limit 1': 6 },
      ['Win', 'Lose', 'RolledMax'],
      `D.Activate()\nD.Activate()\nSleep(9.0)\n${printed('Win', 'RolledMax')}`,
    ],
    [
      'player_reference',
      {},
      ['AgentReplaced'],
      `D.Register(Ann)\nD.Register(Bob)\nassert{D.IsReferenced[Bob]}\n${printed('AgentReplaced')}`,
    ],
    [
      'player_counter',
      { TargetPlayerCount: 3 },
      ['CountSucceeds', 'CountFails'],
      `Join()\nLeave(Bob)\nassert{D.GetCount() = 2}\n${printed('CountSucceeds', 'CountFails')}`,
    ],
  ];

  it.each(cases)('%s with %j', (name, options, events, script) => {
    const reply = real([{ class: `${name}_device`, options }], events).passes(script);
    expect(reply).not.toContain('not modelled');
  });

  it('teleports to the target group', () => {
    real(
      [
        {
          class: 'teleporter_device',
          options: { Knob_TeleporterGroup: 'Group_B' },
          transform: { location: [500, 0, 0] },
        },
        { class: 'teleporter_device', options: { Knob_TargetTeleporterGroup: 'Group B' } },
      ],
      ['Teleported'],
    ).passes(
      `Enter(E, Ann)\nassert{Ann.GetFortCharacter[].GetTransform().Translation.X = 500.0}\n${printed('Teleported')}`,
    );
  });

  it("binds one of a pop-up's buttons", () => {
    const bindings = [{ event: 'On Responding Button 2', target: 'E', function: 'Disable' }];
    real([{ class: 'popup_dialog_device', bindings }, { class: 'barrier_device' }]).passes(
      'D.Show()\nClick(Ann, "OK")\nClick(Bob, "Cancel")\nassert{Calls(E, "Disable") = 1}',
    );
  });

  it('lets a stand-in give back what it was told, and nothing else', () => {
    const { passes, fails } = real([{ class: 'health_powerup_device' }]);
    expect(passes('D.SetMagnitude(7.0)\nassert{D.GetMagnitude() = 7.0}')).toContain('its setter was last given');
    expect(fails('D.GetMagnitude()')).toContain('GetMagnitude is not modelled');
    expect(fails('D.SetMagnitude(7.0)\nNextRound()\nD.GetMagnitude()')).toContain('GetMagnitude is not modelled');
    real([{ class: 'bank_vault_device' }]).passes(
      'D.Disable()\nassert{not D.IsEnabled[]}\nD.Enable()\nassert{D.IsEnabled[]}',
    );
  });
});

it.each([
  [{}, '', 'has no item until 10 s, by its Time Before First Spawn. Sleep until then, or call its SpawnItem.'],
  [{}, 'Sleep(12.0)\nPickUp(D, Bob)', 'has no item until 22 s, by its Time Between Spawns'],
  [{ 'Spawn Item On Timer': false }, 'Sleep(60.0)', 'since Spawn Item On Timer is off. Call its SpawnItem first.'],
  [{ 'Time Before First Spawn': 'Never' }, 'Sleep(60.0)', 'since Time Before First Spawn is Never'],
  [
    { 'Time Between Spawns': 'Never' },
    'Sleep(10.0)\nPickUp(D, Bob)\nSleep(60.0)',
    'since Time Between Spawns is Never',
  ],
  [{ 'Items Respawn': false }, 'Sleep(10.0)\nPickUp(D, Bob)\nSleep(60.0)', 'since Items Respawn is off'],
])('an empty item spawner with %j says why', (options, before, why) => {
  expect(island([{ class: 'item_spawner_device', options }]).fails(`${before}\nPickUp(D, Ann)`)).toContain(why);
});
