import { describe, expect, it } from 'vitest';
import { digestsWithAssets } from '../../support/digests-with-assets';
import { islandOf } from '../../support/playtest';
import { hasData, release } from '../../support/verse';

const SHOP = `using {/Fortnite.com/Devices}
using {/Fortnite.com/UI}
using {/UnrealEngine.com/Temporary/SpatialMath}
using {/UnrealEngine.com/Temporary/UI}
using {/Verse.org/Simulation}
Say<localizes>(Text:string):message = "{Text}"
Open(Player:player, Widget:widget, ?Mode:ui_input_mode = ui_input_mode.All):void =
    if (UI := GetPlayerUI[Player]) {UI.AddWidget(Widget, player_ui_slot{InputMode := Mode})}
Row(Widgets:[]widget):stack_box =
    stack_box{Orientation := orientation.Vertical, Slots := for (Each : Widgets) {stack_box_slot{Widget := Each}}}
Name<localizes>:message = "Café"
Offer<localizes>:message = "Buy"
shop := class:
    Title:text_block = text_block{DefaultText := Name}
    Buy:button_loud = button_loud{DefaultText := Offer}
    var Buyers:[]player = array{}
    Bought(Message:widget_message):void =
        set Buyers += array{Message.Player}
        Title.SetText(Say("Sold {Buyers.Length}"))
    Build():stack_box =
        Buy.OnClick().Subscribe(Bought)
        Row(array{Title, Buy})
`;
const START = 'Ann := Join(?Name := "Ann")\nBob := Join()\nBegin()\nShop := shop{}\nBox := Shop.Build()\n';
const OPEN = `${START}Open(Ann, Box)\n`;

describe.skipIf(!hasData)('Verse UI', () => {
  const digests = release('41.30');
  const { passes, fails } = islandOf(SHOP, { digests });

  it("shows a player's own texts, and presses a button", () => {
    const reply = passes(`${OPEN}assert{Screen(Ann) = array{"Café", "Buy"}, Screen(Bob).Length = 0}
Click(Ann, "Buy")
assert{Shop.Buyers = array{Ann}, Screen(Ann)[0] = "Sold 1", Shop.Title.GetText() = "Sold 1"}
assert{Shop.Buy.GetParentWidget[] = Box, Box.GetRootWidget[] = Box, not Box.GetParentWidget[]}
Box.RemoveWidget(Shop.Buy)
assert{Screen(Ann) = array{"Sold 1"}, not Shop.Buy.GetRootWidget[]}`);
    expect(reply).not.toMatch(/widget|screen/);
  });

  it.each([
    [`${OPEN}Shop.Buy.SetEnabled(false)`, 'The button "Buy" of Ann is disabled.'],
    [`${OPEN}Box.SetVisibility(widget_visibility.Collapsed)`, 'is in a stack_box that is hidden.'],
    [`${START}Open(Ann, Box, ?Mode := ui_input_mode.None)`, 'takes no input'],
    [`${OPEN}Shop.Buy.SetText(Say("Sell"))`, 'Ann has no button "Buy". These can be pressed: "Sell"'],
    [`${OPEN}Open(Ann, shop{}.Build())`, 'with a ?Number from 1 to 2'],
    [`${OPEN}NextRound()`, 'None can be pressed'],
  ])('says why a button cannot be pressed: %#', (script, why) => {
    expect(fails(`${script}\nClick(Ann, "Buy")`)).toContain(why);
  });

  it("drops a button's subscriptions in each round that makes them", () => {
    passes(`${START}for (Round := 1..3):
    NextRound()
    Shop.Buy.OnClick().Subscribe(Shop.Bought)
    Open(Ann, Box)
    Click(Ann, "Buy")
    assert{Shop.Buyers.Length = Round}`);
  });

  it('picks among buttons of one text, and names a button by what it holds', () => {
    passes(`${OPEN}Plain := button{Slot := button_slot{Widget := text_block{DefaultText := Say("Buy")}}}
Plain.OnClick().Subscribe(Shop.Bought)
Shop.Buy.SetEnabled(false)
Open(Ann, Plain)
Click(Ann, "Buy")
Other := shop{}
Open(Ann, Other.Build())
Click(Ann, "Buy", ?Number := 2)
assert{Shop.Buyers.Length = 1, Other.Buyers.Length = 1}`);
  });

  it('survives a box that holds itself, and names the guess about a shared widget', () => {
    const script = `${OPEN}Box.AddWidget(stack_box_slot{Widget := Box})\nOpen(Bob, Box)\nassert{Screen(Bob).Length = 2}`;
    expect(passes(script)).toContain("several players' screens");
  });

  it('notes a player who walks while a widget takes their input', () => {
    const walk = (who: string) =>
      `Zone := Place(mutator_zone_device{}, ?Label := "Zone")\nEnter(Zone, ${who})\nExit(Zone, ${who})`;
    expect(passes(OPEN + walk('Ann')).match(/note: .* ran while/g)).toEqual(['note: Enter(Zone, Ann) ran while']);
    expect(passes(OPEN + walk('Bob'))).not.toContain('note:');
    expect(passes(`${START}Open(Ann, Box, ?Mode := ui_input_mode.None)\n${walk('Ann')}`)).not.toContain('note:');
  });

  it("leaves the zeros of Epic's structs out of a trace", () => {
    const reply = fails(`canvas{}.AddWidget(MakeCanvasSlot(color_block{}, vector2{X := 8.0}))
Crate := Place(creative_prop{})
assert{Crate.TeleportTo[transform{Translation := vector3{Z := 5.0}}]}
assert{Crate.TeleportTo[transform{Scale := vector3{}, Rotation := MakeRotationFromYawPitchRollDegrees(90.0, 0.0, 0.0)}]}
assert{1 = 2}`);
    expect(reply).toContain('canvas_slot{Offsets := margin{Left := 8}, SizeToContent := true, Widget := color_block}');
    expect(reply).toMatch(/transform\{(?:Rotation := rotation\{\}, )?Translation := vector3\{Z := 5\}\}/);
    expect(reply).toContain('transform{Scale := vector3{}');
  });

  it('keeps a slider in its range', () => {
    passes(`${START}Slider := slider_regular{DefaultMinValue := 2.0, DefaultMaxValue := 8.0}
Slider.OnValueChanged().Subscribe(Shop.Bought)
Open(Ann, Slider)
Slide(Ann, 20.0)
assert{Slider.GetValue() = 8.0, Shop.Buyers = array{Ann}}
Slider.SetMinValue(9.0)
assert{Slider.GetMaxValue() = 9.0, Slider.GetValue() = 9.0}`);
  });

  it("has a widget blueprint's fields and events", () => {
    const assets = `using {/UnrealEngine.com/Temporary/UI}
WBP_Menu<public> := class<concrete><final>(widget):
    var Title<public>:message = external {}
    var Score<public>:int = external {}
    Closed<public>:event(tuple()) = external {}
`;
    islandOf(SHOP, { digests: digestsWithAssets(digests, assets) }).passes(`${START}Menu := WBP_Menu{}
set Menu.Title = Say("Hello")
Open(Ann, Menu)
sync:
    block {Menu.Closed.Await(); set Menu.Score += 2}
    block {Sleep(0.0); Click(Ann, "Closed")}
assert{Screen(Ann) = array{"Hello"}, Menu.Score = 2}`);
  });
});
