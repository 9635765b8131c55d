import { describe, expect, test } from 'vitest';
import { Code } from '../../../src/verse/codes';
import { findingsOf } from '../../support/checker';
import { hasData, release } from '../../support/verse';

const USINGS = 'using { /Fortnite.com/Devices }\nusing { /Verse.org/Simulation }\n';
const codesOf = (...args: Parameters<typeof findingsOf>) => findingsOf(...args).map(({ code }) => code);

/** `body` is that of OnBegin, and `members` are more of the device's. */
function device(body: string, members = ''): string {
  return `${USINGS}game := class(creative_device):
    @editable
    Button:button_device = button_device{}
    @editable
    Buttons:[]button_device = array{}
    var Done:logic = false
    var Kept:?cancelable = false
    OnPress(Agent:agent):void = {}
    Wait()<suspends>:void = Sleep(1.0)
    ${members}
    OnBegin<override>()<suspends>:void =
        ${body}\n`;
}

const SUBSCRIBE = 'Button.InteractedWithEvent.Subscribe(OnPress)';
const HANDLED = 'Button.InteractedWithEvent.Subscribe(Again)';
const DOOR = 'var Door:button_device = button_device{}';

const WRONG: [code: number, body: string, members?: string][] = [
  [Code.EndlessLoop, 'loop { Button.Enable() }'],
  [Code.EndlessLoop, 'loop { spawn { Wait() } }'],
  [Code.EndlessLoop, 'loop { if (Done?) { Wait() } }'],
  [Code.EndlessLoop, 'loop { for (Player : GetPlayspace().GetPlayers()) { Wait() } }'],
  [Code.RepeatedSubscription, `loop { ${SUBSCRIBE}; Wait() }`],
  [Code.RepeatedSubscription, `for (Each : Buttons) { ${SUBSCRIBE} }`],
  [Code.RepeatedSubscription, HANDLED, `Again(Agent:agent):void = { ${SUBSCRIBE} }`],
  [Code.UnlinkedDevice, 'Door.Enable()', DOOR],
  [Code.UnlinkedDevice, 'for (Door : Doors) { Door.Enable() }', 'Doors:[]button_device = array{}'],
  [Code.CancelledBranch, 'branch { Wait() }'],
  [Code.MissedPlayers, 'GetPlayspace().PlayerAddedEvent().Subscribe(OnPress)'],
];

const RIGHT: [body: string, members?: string][] = [
  ['loop { Wait() }'],
  ['loop { Button.InteractedWithEvent.Await() }'],
  ['loop { if (Done?) { break } }'],
  ['loop { if (Done?) { Wait() } else { Sleep(0.0) } }'],
  ['for (Each : Buttons) { Each.InteractedWithEvent.Subscribe(OnPress) }'],
  [`loop { Now := ${SUBSCRIBE}; Wait(); Now.Cancel() }`],
  [`loop { set Kept = option{${SUBSCRIBE}}; Wait() }`],
  [HANDLED, `Again(Agent:agent):void = if (not Done?) { set Done = true; ${SUBSCRIBE} }`],
  ['set Door = Button; Door.Enable()', DOOR],
  ['Wait()', 'Late():void = GetPlayspace().PlayerAddedEvent().Subscribe(OnPress)'],
  ['branch { Wait() }; Wait()'],
  ['GetPlayspace().PlayerAddedEvent().Subscribe(OnPress); for (P : GetPlayspace().GetPlayers()) { OnPress(P) }'],
];

test.for(WRONG)('warning %i: %s', ([code, body, members]) => {
  expect(findingsOf(device(body, members))).toMatchObject([{ code, severity: 'warning' }]);
});

test.for(RIGHT)('no warning: %s', ([body, members]) => {
  expect(findingsOf(device(body, members))).toEqual([]);
});

test('a device field is warned of once the file that set it no longer does', () => {
  const game = device('Door.Enable()', DOOR);
  expect(codesOf({ 'a.verse': game, 'b.verse': 'Link(Game:game):void = set Game.Door = Game.Button' })).toEqual([]);
  expect(codesOf({ 'a.verse': game, 'b.verse': 'Link(Game:game):void = {}' })).toEqual([Code.UnlinkedDevice]);
});

test('a copy of a saved record names the fields that it leaves out', () => {
  const save = 'save := class<final><persistable>{Coins:int = 0, Gems:int = 0}\n';
  const copy = 'Copy<constructor>(Old:save)<transacts> := save{Coins := Old.Coins, Gems := Old.Gems}\n';
  expect(findingsOf(`${save}Earn(Old:save):save = { More := Old.Coins + 1; save{Coins := More} }`)).toMatchObject([
    { code: Code.PartialCopy, message: expect.stringContaining('leaves out Gems') },
  ]);
  expect(codesOf(`${save}Fresh():save = save{Coins := 5}`)).toEqual([]);
  expect(codesOf(`${save}${copy}Earn(Old:save):save = save{Coins := Old.Coins + 1, Copy<constructor>(Old)}`)).toEqual(
    [],
  );
});

describe.runIf(hasData)("over Epic's digests", () => {
  const codesIn = (code: string) => codesOf(USINGS + code, { digests: release('41.30') });
  const menu = (slot: string) => `using { /Fortnite.com/UI }
using { /UnrealEngine.com/Temporary/UI }
Menu():canvas =
    Buy := button_loud{}
    Buy.OnClick()
    canvas{Slots := array{canvas_slot{Widget := Buy}}}
Show(Screen:player_ui):void = Screen.AddWidget(Menu()${slot})`;

  test('buttons need an input mode', () => {
    for (const slot of ['', ', player_ui_slot{ZOrder := 1}', ', player_ui_slot{InputMode := ui_input_mode.None}'])
      expect(codesIn(menu(slot))).toEqual([Code.ButtonsWithoutInput]);
    expect(codesIn(menu(', player_ui_slot{InputMode := ui_input_mode.All}'))).toEqual([]);
  });

  test('experimental API is warned of once in a file', () => {
    const code = 'using { /Verse.org/SceneGraph }\nF(A:skeletal_animation, B:skeletal_animation):void = {}';
    expect(codesIn(code)).toEqual([Code.ExperimentalApi]);
  });
});

test('a comparison that takes back an earlier write is warned of, unless that looks meant', () => {
  const count = (condition: string, rest = '') =>
    codesOf(device(`Next := 1\n        if (${condition}) { Button.Enable() }${rest}`, 'var Counts:[int]int = map{}'));
  expect(count('set Counts[0] = Next, Next >= 10')).toEqual([Code.RolledBackWrite]);
  expect(count('set Counts[0] = Next, Next >= 10', ' else { Button.Disable() }')).toEqual([]);
  expect(count('Next >= 10, set Counts[0] = Next')).toEqual([]);
  expect(count('set Counts[0] -= Next, Counts[0] >= 0')).toEqual([]);
  expect(count('set Counts[0] = Next, First := Buttons[0]')).toEqual([]);
});
