import { expect } from 'vitest';
import { BUILD, write } from '../../support/editables';
import { test } from '../../support/fixtures';
import type { Rig } from '../../support/rig';
import { bind, BUY, COINS, createShop, LEAVE, text } from '../../support/shop-screen';
import { createBoard } from '../../support/widget-screens';

const GAME = `using { /Fortnite.com/Devices }
using { /UnrealEngine.com/Temporary/UI }
using { /Verse.org/Simulation }
Open(Player:player, Widget:widget):void =
    if (Screen := GetPlayerUI[Player]):
        Screen.AddWidget(Widget, player_ui_slot{InputMode := ui_input_mode.All})
Sell(Menu:UI.Shop)<suspends>:void =
    set Menu.Coins = 1500
    set Menu.CanBuy = true
    loop:
        Menu.Bought.Await()
        set Menu.Coins -= 1000
        set Menu.CanBuy = false
`;
const TILL = `till := class(creative_device):
    OnBegin<override>()<suspends>:void =
        for (Player : GetPlayspace().GetPlayers()):
            Menu := UI.Shop{}
            Open(Player, Menu)
            spawn{Sell(Menu)}
`;
const START = 'Ann := Join()\nBegin()\nMenu := UI.Shop{}\nOpen(Ann, Menu)\nspawn{Sell(Menu)}\n';

async function build(rig: Rig, more = ''): Promise<void> {
  await createShop(rig);
  await rig.ok('run_batch', { steps: [write(GAME + more), BUILD] });
}
const passes = (rig: Rig, script: string, rest = {}) => rig.ok('test_verse', { script: START + script, ...rest });
const fails = (rig: Rig, script: string) => rig.fails('test_verse', { script: START + script });

test('a button works only once it is bound, and a field shows only through a binding', async ({ rig }) => {
  await build(rig);
  expect(await fails(rig, 'Click(Ann, "Buy sword")')).toContain('the click of Buy in UI/Shop is bound to no event');
  expect(await fails(rig, 'Click(Ann, "Bought")')).toContain("No button's click is bound to UI/Shop,field:Bought");
  const loose = await passes(rig, 'assert{Screen(Ann) = array{"Shop", "?", "Buy sword", "Close"}}');
  expect(loose).toContain('Verse sets UI/Shop,field:Coins, but nothing binds it');

  await bind(rig, 'UI/Shop', BUY, COINS);
  for (const name of ['Buy sword', 'Buy', 'Bought']) {
    const sale = `assert{Screen(Ann)[1] = "1,500"}\nClick(Ann, "${name}")\nassert{Screen(Ann)[1] = "500"}`;
    expect(await passes(rig, sale)).toContain('the click of Leave in UI/Shop is bound to no event field');
  }
});

test('a hover is no click, and a binding can disable or hide a button', async ({ rig }) => {
  await build(rig);
  const shows = ['field:CanBuy', 'widget:Leave,property:Visibility', 'Conv_BoolToSlateVisibility'];
  const hover = ['widget:Leave,event:OnButtonHighlight', 'field:Closed'];
  await bind(rig, 'UI/Shop', BUY, hover, shows, ['field:CanBuy', 'widget:Buy,property:IsEnabled']);
  expect(await fails(rig, 'Click(Ann, "Close")')).toContain('does nothing');
  expect(await fails(rig, 'Click(Ann, "Buy")\nClick(Ann, "Buy")')).toContain('is disabled');
  expect(await fails(rig, 'Click(Ann, "Buy")\nClick(Ann, "Close")')).toContain('is hidden');
  await passes(rig, 'Click(Ann, "Buy")\nassert{not Screen(Ann).Find["Close"]}');
});

test('a widget inside another gets its fields from the outer one', async ({ rig }) => {
  await build(rig);
  const fields = [{ name: 'Price', type: 'int' }];
  await rig.ok('create_widget_blueprint', { widgets: [{ path: 'UI/Tag', tree: text('Words', ''), fields }] });
  await bind(rig, 'UI/Tag', ['field:Price', 'widget:Words,property:Text', 'Conv_IntToText']);
  const edits = [{ op: 'add', parent: 'Root', tree: { name: 'Tag', class: 'UI/Tag' } }];
  await rig.ok('edit_widget_tree', { path: 'UI/Shop', edits });
  await passes(rig, 'assert{Screen(Ann).Find["0"]}');
  expect(await rig.ok('audit_island')).toContain('note\tUI/Tag\tfield:Price: no Verse names this field');
  await bind(rig, 'UI/Shop', ['field:Coins', 'widget:Tag,property:Price']);
  await passes(rig, 'assert{Screen(Ann).Find["1,500"]}');
  expect(await rig.ok('audit_island')).not.toContain('UI/Tag');
});

test("without the editor's level, the reply says that bindings were not checked", async ({ rig }) => {
  await build(rig);
  const reply = await passes(rig, 'Click(Ann, "Bought")\nassert{Menu.Coins = 500}', { world: 'none' });
  expect(reply).toContain('the bindings of UI/Shop were NOT checked');
});

test('exploring plays a screen that has a dead button, and names it', async ({ rig }) => {
  await build(rig, TILL);
  await bind(rig, 'UI/Shop', BUY, COINS);
  await rig.ok('spawn_actor', { actors: [{ asset: 'till' }] });
  const reply = await rig.ok('test_verse', { explore: 120 });
  expect(reply).toContain('100% of');
  expect(reply).toContain('the click of Leave in UI/Shop');
});

test('the audit names dead buttons, and events and fields that nothing binds', async ({ rig }) => {
  await build(rig);
  await bind(rig, 'UI/Shop', BUY, COINS);
  const rows = async () => (await rig.ok('audit_island')).split('\n').filter((row) => row.includes('UI/Shop'));
  expect(await rows()).toEqual([
    expect.stringMatching(/^warning\tUI\/Shop\twidget:Leave: .*does nothing/),
    expect.stringMatching(/^warning\tUI\/Shop\tfield:Closed: no button is bound/),
    expect.stringMatching(/^warning\tUI\/Shop\tfield:CanBuy: no widget is bound/),
  ]);
  await bind(rig, 'UI/Shop', LEAVE, ['field:CanBuy', 'widget:Buy,property:IsEnabled']);
  expect(await rows()).toEqual([expect.stringMatching(/^warning\tUI\/Shop\tfield:Closed: no Verse names this event/)]);
  await rig.ok('run_batch', { steps: [write(`${GAME}Wait(Menu:UI.Shop)<suspends>:void = Menu.Closed.Await()\n`)] });
  expect(await rows()).toEqual([]);
});

test('a second audit in a batch says nothing of a widget that is deleted', async ({ rig }) => {
  await createShop(rig);
  await bind(rig, 'UI/Shop', BUY);
  const audit = { tool: 'audit_island' };
  const remove = { tool: 'manage_assets', args: { edits: { path: 'UI/Shop', delete: true }, unsaved: 'save' } };
  await createBoard(rig, 'UI/Board', 1);
  const reply = await rig.ok('run_batch', { steps: [audit, remove, audit] });
  expect(reply.match(/UI\/Shop\tfield:Bought: no Verse names/g)).toHaveLength(1);
});
