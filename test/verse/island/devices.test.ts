import { describe, expect, it } from 'vitest';
import type { Level } from '../../../src/verse/island/level/level';
import { islandOf } from '../../support/playtest';
import { DUEL, USINGS } from './duel';

const START = 'Game := Device(duel)\nAnn := Join()\nBob := Join()\nBegin()\n';

describe('a made-up level', () => {
  const { passes, fails } = islandOf(DUEL);

  it('has each Verse device, with a stand-in for each reference and a few in each list', () => {
    const reply = passes(`${START}Fire(Game.Bell.InteractedWithEvent, Ann)
assert{Calls(Device(billboard_device), "SetText") = 1}
assert{Game.Pads.Length = 3, Game.Spawns = 2}
Device(player_spawner_device, "duel.Pads[2]")`);
    expect(reply).toContain('in a made-up level');
  });

  it('lets a placed device take the place of its own', () => {
    passes(`Device(duel)\nGame := Place(duel{Target := 1, Pads := array{}})\nAnn := Join()\nBegin()
Fire(Device(button_device).InteractedWithEvent, Ann)
assert{Device(duel).Target = 1, Game.Pads.Length = 0, Calls(Game.Sign, "SetText") = 1}`);
  });

  it('points references at the Verse devices, placed ones too', () => {
    islandOf(`${USINGS}bank := class(creative_device):
    @editable Coins:int = 0
row := class<concrete>:
    @editable Buy:button_device = button_device{}
shop := class(creative_device):
    @editable Bank:bank = bank{}
    @editable Rows:[]row = array{}
`).passes(`Shop := Device(shop)\nPlace(bank{Coins := 7})\nAnn := Join()
for (Row : Shop.Rows) {Fire(Row.Buy.InteractedWithEvent, Ann)}
assert{Shop.Bank.Coins = 7, Shop.Rows.Length = 3}`);
  });

  it('has the events of a device whose type the checker has lost', () => {
    islandOf(`${USINGS}lamp := class(creative_device):
    @editable Switch:button_device = button_device{}
    var Presses:int = 0
    OnBegin<override>()<suspends>:void =
        Panel := Art.panel{Button := Switch}
        Event:listenable(agent) = Panel.Button.InteractedWithEvent
        Event.Await()
        set Presses += 1
`).passes('Ann := Join()\nBegin()\nPress(Device(button_device), Ann)\nassert{Device(lamp).Presses = 1}');
  });

  it('names the choices when Device finds none or several', () => {
    expect(fails('Device(player_spawner_device)')).toContain('"duel.Pads[0]", "duel.Pads[1]"');
    expect(fails('Device(button_device, "duel.Bel")')).toContain('Nearest: "duel.Bell"');
    expect(fails('Device(timer_device)')).toContain('Place(timer_device{}) adds one');
  });

  it('counts calls for whom and with what, and checks the name', () => {
    passes(`${START}Wall := Place(barrier_device{})\nWall.AddToIgnoreList(Ann)\nFire(Game.Bell.InteractedWithEvent, Ann)
assert{Calls(Wall, "AddToIgnoreList", ?For := Ann) = 1, Calls(Wall, "AddToIgnoreList", ?For := Bob) = 0}
assert{Calls(Game.Sign, "SetText", ?With := "rung") = 1, Calls(Game.Sign, "SetText", ?With := "other") = 0}`);
    expect(fails(`${START}Calls(Game.EndGame, "Activat")`)).toContain('Nearest: Activate');
  });

  it('does not count a call that was rolled back', () => {
    passes('Prop := Place(creative_prop{})\nif (Prop.Hide(), 1 = 2) {}\nassert{Calls(Prop, "Hide") = 0}');
  });

  it('checks the payload of Fire, and takes a plain value for an option', () => {
    expect(fails(`${START}Fire(Game.Bell.InteractedWithEvent, 3)`)).toContain('must be agent, and 3 is not');
    passes(`Ann := Join()\nTimer := Place(timer_device{})
Got := sync{Timer.SuccessEvent.Await(); block{Sleep(1.0); Fire(Timer.SuccessEvent, Ann)}}
assert{Got(0)? = Ann}`);
  });

  it('stops at a result that is not modelled, until the script supplies it', () => {
    const ask = 'Body := Ann.GetFortCharacter[]';
    expect(fails(`${START}if (${ask}) {Body.GetMass()}`)).toMatch(
      /GetMass is not modelled[^]*Answer\("GetMass", 0.0\)/,
    );
    passes(`${START}Answer(Ann, "GetMass", 80.0)\nassert{${ask}, Body.GetMass() = 80.0}`);
    expect(fails(`${START}Answer("GetMass", 80)\nassert{${ask}, Body.GetMass() = 80.0}`)).toContain('must be float');
    expect(fails('Answer("Sqrt", 1.0)')).toContain('takes no answer');
  });

  it('tells what happened before a failure', () => {
    const reply = fails(`${START}Sleep(2.0)\nFire(Game.Bell.InteractedWithEvent, Ann)\nassert{Printed().Length = 1}`);
    expect(reply).toContain('2 s: duel.Bell.InteractedWithEvent sent Player1\n  2 s: duel.Sign.SetText("rung")');
  });
});

describe('a given level', () => {
  const level: Level = {
    name: 'the test level',
    objects: [
      { label: 'Game', class: 'duel', fields: { Target: 1, Bell: 'Bell', Pads: ['Pad'] } },
      {
        label: 'Bell',
        class: 'button_device',
        bindings: [{ event: 'InteractedWithEvent', target: 'Wall', function: 'AddToIgnoreList' }],
      },
      { label: 'Wall', class: 'barrier_device' },
      { label: 'Pad', class: 'player_spawner_device', transform: { location: [100, 200, 0] } },
    ],
  };
  const { passes, fails } = islandOf(DUEL, { level });

  it('gives values, references, places and event bindings', () => {
    passes(`${START}Fire(Device(button_device, "Bell").InteractedWithEvent, Ann)
assert{Game.Target = 1, Game.Spawns = 2, Calls(Device(barrier_device), "AddToIgnoreList", ?For := Ann) = 1}
assert{Ann.GetFortCharacter[].GetTransform().Translation.Y = 200.0}`);
  });

  it("fails the script's use of an unset reference, and notes the game's", () => {
    expect(fails(`${START}Calls(Game.EndGame, "Activate")`)).toContain('Game.EndGame was never set');
    expect(passes(`${START}Eliminate(Bob, Ann)`)).toContain(
      'note: Game.EndGame was never set, so Activate did nothing',
    );
    const unwired = islandOf(DUEL, { level: { name: 'a level', objects: [{ label: 'Game', class: 'duel' }] } });
    expect(unwired.passes('Begin()')).toContain('Game.Bell was never set, so its InteractedWithEvent never comes');
  });
});

it('begins a device whose OnBegin does not suspend', () => {
  islandOf(`${USINGS}quick := class(creative_device):\n    OnBegin<override>():void = Print("up")\n`).passes(
    'Begin()\nassert{Printed() = array{"up"}}',
  );
});
