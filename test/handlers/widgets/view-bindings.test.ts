import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Rig } from '../../support/rig';
import { assetOf, countsOf, createBoard } from '../../support/widget-screens';

let rig: Rig;
let screens = 0;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.stop());

const leaves = (kind: string, ...names: string[]) => names.map((name) => ({ name, class: kind }));
const card = (n: number) => ({
  name: `Card${n}`,
  class: 'StackBox',
  children: [...leaves('Image', `Icon${n}`), ...leaves('Text', `Price${n}`), ...leaves('Button', `Buy${n}`)],
});
const SHOP = {
  tree: {
    name: 'Root',
    class: 'CanvasPanel',
    children: [...leaves('Text', 'Heading', 'Purse', 'Note'), card(1), card(2)],
  },
  fields: Object.entries({
    Title: 'message',
    Coins: 'int',
    Cost: 'float',
    Open: 'bool',
    Art: 'texture',
    Tint: 'color',
    Bought: 'event',
  }).map(([name, type]) => ({ name, type })),
};

/** `Purse.Text` is a property, `Buy1!OnButtonClicked` an event, `Coins` a field; anything with a colon is as it stands. */
function binding(path: string, source: string, destination: string, rest = {}) {
  const spell = (end: string) =>
    end.includes(':')
      ? end
      : /[.!]/.test(end)
        ? `widget:${end.replace('.', ',property:').replace('!', ',event:')}`
        : `field:${end}`;
  return { source: `${path},${spell(source)}`, destination: `${path},${spell(destination)}`, ...rest };
}

async function shop(on = rig) {
  const path = `UI/Shop${++screens}`;
  await on.ok('create_widget_blueprint', { widgets: [{ path, ...SHOP }] });
  const to = (source: string, destination: string, rest = {}) => binding(path, source, destination, rest);
  return {
    path,
    to,
    bind: (...bindings: unknown[]) => on.ok('add_view_binding', { bindings }),
    refuse: (...bindings: unknown[]) => on.fails('add_view_binding', { bindings }),
    rows: async () => (await on.ok('list_view_bindings', { paths: path })).split('\n').slice(2),
    reload: () => on.eval(`${assetOf(path)}.reload()`),
  };
}

const by = (conversion_function: string) => ({ conversion_function });
const CLICK = 'Buy1!OnButtonClicked';

test('one batch builds a shop screen, and it survives a reload', async () => {
  const path = 'UI/Store';
  const bindings = [
    binding(path, 'Title', 'Heading.text'),
    binding(path, 'Coins', 'Purse.Text', by('Conv_IntToText')),
    binding(path, 'Cost', 'Price1.Text', { ...by('conv_double_to_text'), mode: 'one_time_to_destination' }),
    binding(path, 'Open', 'Card2.Visibility', by('Conv_BoolToSlateVisibility')),
    binding(path, 'Open', 'Buy1.is_enabled'),
    binding(path, 'Art', 'Icon1.Brush', by('MakeBrushFromSoftTexture')),
    binding(path, 'Tint', 'Heading.ColorAndOpacity'),
    binding(path, CLICK, 'Bought'),
    binding(path, 'Buy2!OnButtonClicked', 'Bought'),
  ];
  await rig.ok('run_batch', {
    steps: [
      { tool: 'create_widget_blueprint', args: { widgets: [{ path, ...SHOP }] } },
      { tool: 'add_view_binding', args: { bindings } },
      { tool: 'compile_widget_blueprint', args: { paths: [path] } },
    ],
  });
  await rig.eval(`${assetOf(path)}.reload()`);
  expect((await rig.ok('list_view_bindings', { paths: path })).split('\n').slice(1)).toEqual([
    path,
    'binding:Heading.Text\tfield:Title\twidget:Heading,property:Text',
    'binding:Purse.Text\tfield:Coins\twidget:Purse,property:Text\tConv_IntToText',
    'binding:Price1.Text\tfield:Cost\twidget:Price1,property:Text\tone_time_to_destination Conv_DoubleToText',
    'binding:Card2.Visibility\tfield:Open\twidget:Card2,property:Visibility\tConv_BoolToSlateVisibility',
    'binding:Buy1.bIsEnabled\tfield:Open\twidget:Buy1,property:bIsEnabled',
    'binding:Icon1.Brush\tfield:Art\twidget:Icon1,property:Brush\tMakeBrushFromSoftTexture',
    'binding:Heading.ColorAndOpacity\tfield:Tint\twidget:Heading,property:ColorAndOpacity',
    'binding:Buy1.OnButtonClicked\twidget:Buy1,event:OnButtonClicked\tfield:Bought',
    'binding:Buy2.OnButtonClicked\twidget:Buy2,event:OnButtonClicked\tfield:Bought',
  ]);
  expect(await rig.ok('inspect_widget', { paths: path })).toMatch(
    /12 widgets\nfield:Title\tmessage\n[^]*binding:Purse/,
  );
  const button = await rig.ok('inspect_widget', { paths: `${path},widget:Buy1` });
  expect(button).toMatch(/property:RenderOpacity\tfloat\n[^]*event:OnButtonClicked\n[^]*binding:Buy1.bIsEnabled/);
});

test('100 bindings take one compile and one save', async () => {
  const bindings = await createBoard(rig, 'UI/Board', 100);
  const { compiles, saves } = await countsOf(rig, 'UI/Board');
  expect(await rig.ok('add_view_binding', { bindings })).toBe('bound 100; compiled and saved');
  expect(await countsOf(rig, 'UI/Board')).toEqual({ compiles: compiles + 1, saves: saves + 1 });
  expect(await rig.eval(`len(${assetOf('UI/Board')}.saved.view.bindings)`)).toBe(100);
});

test('a conversion is picked when only one fits, and all that need a choice are listed at once', async () => {
  const { to, bind, refuse, rows } = await shop();
  const refusal = await refuse(to('Coins', 'Buy1.IsEnabled'), to('Coins', 'Purse.Text'), to('Cost', 'Buy2.IsEnabled'));
  expect(refusal).toMatch(/bindings\[0\]: int to bool .*\n\s*bindings\[2\]: float to bool /);
  const reply = await bind(to('Coins', 'Purse.Text'), to('Open', 'Note.Visibility'), to('Coins', 'Note.RenderOpacity'));
  expect(reply).toContain('converted with Conv_IntToText, Conv_BoolToSlateVisibility, AddIntDouble');
  expect(String(await rows())).toMatch(/Conv_IntToText[^]*Conv_BoolToSlateVisibility[^]*AddIntDouble/);
});

test("a button's event also goes by its name in Verse, and an event field by event:", async () => {
  const { to, bind, rows } = await shop();
  await bind(
    to('Buy1!OnClick', 'event:Bought'),
    to('Buy2!HighlightEvent', 'Bought'),
    to('Buy2!UnhighlightEvent', 'Bought'),
  );
  expect(String(await rows())).toMatch(/Buy1,event:OnButtonClicked[^]*OnButtonHighlight[^]*OnButtonUnhighlight/);
});

describe('a binding that can be seen to be wrong changes nothing', () => {
  let screen: Awaited<ReturnType<typeof shop>>;
  beforeAll(async () => {
    screen = await shop();
    await screen.bind(screen.to('Title', 'Heading.Text'), screen.to(CLICK, 'Bought'));
  });

  test.for<[string, string, object, RegExp]>([
    ['Coins', 'Purse.IsEnabled', {}, /int to bool needs a conversion.*one of: Conv_IntegerToBoolSimple, /],
    ['Coins', 'Purse.Text', by('InvertBool'), /does not convert int to message.*Conv_IntToText/],
    ['Title', 'Purse.RenderOpacity', {}, /no conversion from message to float/],
    ['Title', 'Heading.Text', {}, /already bound, by .*binding:Heading.Text/],
    ['Title', 'Note.Text', {}, /already bound, by bindings\[0\]/],
    [CLICK, 'Bought', {}, /already bound/],
    ['Title', 'Purse.Txet', {}, /no bindable property "Txet".*Text/],
    ['Cost', 'Purse.RenderTransform.Scale.X', {}, /no bindable property/],
    ['Icon1!OnButtonClicked', 'Bought', {}, /Only buttons have events/],
    ['Buy1!OnPressed', 'Bought', {}, /It has: OnButtonClicked/],
    [CLICK, 'Coins', {}, /of type event/],
    ['Bought', 'Purse.Text', {}, /of type event/],
    ['Coins', 'Purse.Text', { mode: 'two_way' }, /two ends of one type/],
    ['Title', 'widget:Price*,property:Text', {}, /must name one end/],
    ['Title', 'widget:Purse', {}, /cannot be bound/],
  ])('%s to %s %o', async ([source, destination, rest, message]) => {
    const before = [await screen.rows(), await countsOf(rig, screen.path)];
    const reply = await screen.refuse(screen.to('Title', 'Note.Text'), screen.to(source, destination, rest));
    expect(reply).toMatch(message);
    expect(reply).toContain('bindings[1]');
    expect([await screen.rows(), await countsOf(rig, screen.path)]).toEqual(before);
  });
});

test('conversions are listed by the types of the ends', async () => {
  const { to, bind } = await shop();
  const list = (source: string, destination: string) => rig.ok('list_available_conversions', to(source, destination));
  expect(await list('Coins', 'Purse.Text')).toBe('int to message: needs one\nConv_IntToText');
  expect(await list('Open', 'Buy1.IsEnabled')).toBe('bool to bool: none needed\nInvertBool');
  expect(await list('Art', 'Purse.Text')).toBe('texture to message: cannot be bound');
  expect(await bind(to('Coins', 'Buy1.IsEnabled', by('Conv_IntegerToBoolSimple')))).toContain('set the comparison');
});

test('bindings are removed by destination, event, index or pattern', async () => {
  const { path, to, bind, rows, reload } = await shop();
  const texts = ['Heading', 'Purse', 'Price1', 'Price2'].map((name) => to('Title', `${name}.Text`));
  await bind(
    ...texts,
    to('Cost', 'Note.RenderOpacity', { mode: 'two_way' }),
    to(CLICK, 'Bought'),
    to('Buy2!OnButtonClicked', 'Bought'),
  );
  expect(await rig.fails('remove_view_binding', { paths: `${path},binding:Bought` })).toContain('fits 2 bindings');
  expect(await rig.fails('remove_view_binding', { paths: `${path},binding:7` })).toContain('has no binding');
  const paths = ['heading.text', '0', '1', 'Price*', 'Buy1.OnButtonClicked'].map((name) => `${path},binding:${name}`);
  expect(await rig.ok('remove_view_binding', { paths })).toContain('removed 5');
  await reload();
  expect(await rows()).toEqual([
    'binding:Note.RenderOpacity\tfield:Cost\twidget:Note,property:RenderOpacity\ttwo_way',
    'binding:Bought\twidget:Buy2,event:OnButtonClicked\tfield:Bought',
  ]);
});

test('an event bound after a restart keeps its target', async () => {
  const { to, bind, rows, reload } = await shop();
  await reload();
  await bind(to(CLICK, 'Bought'));
  expect(await rows()).toEqual(['binding:Bought\twidget:Buy1,event:OnButtonClicked\tfield:Bought']);
});

test('a viewmodel is added, bound, and removed with its bindings', async () => {
  const { path, to, bind, refuse, rows, reload } = await shop();
  const add = (given: object) => ({ contexts: [{ path, class: 'VotingOption', ...given }] });
  expect(await rig.ok('inspect_viewmodel')).toContain('Timer, Tracker');
  expect(await rig.ok('inspect_viewmodel', { classes: 'VotingOptionViewModel' })).toContain('VoteCount:int');
  expect(await rig.fails('add_viewmodel_context', add({ class: 'MVVMViewModelBase' }))).toContain('Use: BeaconBadge');
  expect(await rig.fails('add_viewmodel_context', add({ name: 'purse' }))).toContain('name of a widget');
  expect(await rig.fails('add_viewmodel_context', add({ name: 'BackPointer' }))).toContain('hidden variable');
  expect(await rig.ok('add_viewmodel_context', add({ name: 'Vote' }))).toBe(`${path},viewmodel:Vote`);
  expect(await rig.fails('add_viewmodel_context', add({ name: 'Again' }))).toContain('viewmodel:Vote');
  const count = to('viewmodel:Vote,property:vote_count', 'Purse.Text', by('Conv_IntToText'));
  const title = to('Title', 'Heading.Text');
  // The editor refuses the last of these after it has made the others.
  const reply = await refuse(title, to(CLICK, 'Bought'), to('viewmodel:Vote,property:Missing', 'Note.Text'));
  expect(reply).toMatch(/bindings\[2\]: UEFN refused[^]*is as it was/);
  expect(await rows()).toEqual([]);
  await bind(title, count);
  expect((await rows())[1]).toContain('viewmodel:Vote,property:VoteCount');
  const removed = await rig.ok('remove_viewmodel_context', { paths: `${path},viewmodel:vote` });
  expect(removed).toBe(`removed 1, and these bindings:\n${path},binding:Purse.Text`);
  await reload();
  expect(await rows()).toHaveLength(1);
  expect(await rig.ok('inspect_widget', { paths: path })).not.toContain('viewmodel:');
});

test('what does not compile is put back and not saved, and an earlier save is named', async () => {
  const [good, bad] = [await shop(), await shop()];
  await bad.bind(bad.to('Tint', 'Icon1.ColorAndOpacity'));
  await rig.eval(`(lambda b: b._fields.remove(b._field("Tint")))(${assetOf(bad.path)}.blueprint)`);
  const { saves } = await countsOf(rig, bad.path);
  const reply = await good.refuse(good.to('Title', 'Note.Text'), bad.to('Title', 'Note.Text'), bad.to(CLICK, 'Bought'));
  expect(reply).toMatch(/does not compile[^]*'Tint' is invalid[^]*is as it was, and does not compile without/);
  expect(reply).toContain(`Saved before that: ${good.path}`);
  expect([(await good.rows()).length, (await bad.rows()).length]).toEqual([1, 1]);
  expect((await countsOf(rig, bad.path)).saves).toBe(saves);
  await rig.ok('remove_view_binding', { paths: `${bad.path},binding:0` });
  await bad.bind(bad.to('Title', 'Note.Text'), bad.to('Open', 'Note.IsEnabled'));
  await rig.eval(`(lambda b: b._fields.remove(b._field("Open")))(${assetOf(bad.path)}.blueprint)`);
  const left = await rig.fails('remove_view_binding', { paths: `${bad.path},binding:0` });
  expect(left).toContain(`unsaved: removed ${bad.path},binding:Note.Text`);
});

test('a write that the editor drops is an error', async () => {
  const { path, to, bind, refuse } = await shop();
  await bind(to('Title', 'Heading.Text'));
  const fate = (name: string) => rig.sim.control(`from toolsets.writes import writes\nwrites.fate = "${name}"`);
  await fate('dropped');
  const replies = [
    await refuse(to('Title', 'Note.Text')),
    await rig.fails('remove_view_binding', { paths: `${path},binding:0` }),
  ];
  await fate('kept');
  expect(replies[0]).toContain('did not keep the binding');
  expect(replies[1]).toMatch(/removed 0 of 1 binding,[^]*binding:Heading.Text/);
});

test('without the MVVM plugin these tools say so, and the others work', async () => {
  const bare = await Rig.start();
  try {
    await bare.sim.control('import unreal\ndel unreal.MVVMEditorSubsystem');
    const { path, to, refuse } = await shop(bare);
    expect(await refuse(to('Title', 'Note.Text'))).toContain('no MVVM plugin');
    expect(await bare.fails('list_view_bindings', { paths: path })).toContain('no MVVM plugin');
    expect(await bare.ok('inspect_widget', { paths: path })).toContain('field:Coins\tint');
  } finally {
    await bare.stop();
  }
});

test.for([
  [
    'an event that its widget does not declare',
    (bp: string) =>
      `from toolsets.mvvm import CreateViewEventBinding as bind\nb = ${bp}\nbind({"refPath": b._path()}, {"refPath": b._widget("Icon1")._path()}, "OnButtonClicked", None, "Bought")`,
  ],
  ['a conversion made by hand', (bp: string) => `import unreal\nunreal.MVVMBlueprintViewConversionFunction(${bp})`],
] as const)('the simulator dies of %s', async ([, script]) => {
  const doomed = await Rig.start();
  try {
    const { path } = await shop(doomed);
    const exit = new Promise((resolve) => doomed.sim.process.once('exit', resolve));
    await doomed.sim.control(script(`${assetOf(path)}.blueprint`)).catch(() => {});
    expect(await exit).toBe(3);
  } finally {
    await doomed.stop();
  }
});

test("a field binds to a nested widget's field, and a copy has bindings of its own", async () => {
  const { path: inner } = await shop();
  const tree = { name: 'Root', class: 'Overlay', children: [{ name: 'Inner', class: inner }] };
  await rig.ok('create_widget_blueprint', {
    widgets: [{ path: 'UI/Outer', tree, fields: [{ name: 'Gold', type: 'int' }] }],
  });
  const to = (destination: string) => ({ bindings: [binding('UI/Outer', 'Gold', destination)] });
  expect(await rig.fails('add_view_binding', to('Inner.Open'))).toContain('int to bool');
  await rig.ok('add_view_binding', to('Inner.Coins'));
  await rig.ok('duplicate_widget_blueprint', { copies: [{ source: 'UI/Outer', path: 'UI/Copy' }] });
  await rig.ok('remove_view_binding', { paths: 'UI/Outer,binding:*' });
  expect(await rig.ok('list_view_bindings', { paths: ['UI/Outer', 'UI/Copy'] })).toMatch(
    /notes\nUI\/Copy\nbinding:Inner.Coins\t[^\n]*$/,
  );
});

test('view bindings need no beta setting', async () => {
  const { to, bind } = await shop();
  const turn = (on: string) => rig.sim.control(`from engine.runtime import process\nprocess.toolsets = ${on}`);
  await turn('False');
  expect(await bind(to('Title', 'Note.Text')).finally(() => turn('True'))).toContain('bound 1');
});

test('bindings follow a renamed widget, and go with a removed field or panel', async () => {
  const { path, to, bind, rows } = await shop();
  await bind(to('Coins', 'Purse.Text', by('Conv_IntToText')), to('Title', 'Heading.Text'), to(CLICK, 'Bought'));
  expect(await rig.ok('edit_verse_fields', { path, remove: ['Coins'] })).toContain('binding:Purse.Text');
  const edits = [
    { op: 'remove', widget: 'Card1' },
    { op: 'rename', widget: 'Heading', name: 'Top' },
  ];
  expect(await rig.ok('edit_widget_tree', { path, edits })).toContain('binding:Bought');
  expect(await rows()).toEqual(['binding:Top.Text\tfield:Title\twidget:Top,property:Text']);
});

test('binding an event to a field with a parameter says that no value is passed', async () => {
  const [path, tree] = ['UI/Picker', { name: 'Pick', class: 'Button' }];
  const fields = [{ name: 'Picked', type: 'event', parameter: 'int' }];
  await rig.ok('create_widget_blueprint', { widgets: [{ path, tree, fields }] });
  const bindings = [{ source: `${path},widget:Pick,event:OnClicked`, destination: `${path},field:Picked` }];
  expect(await rig.ok('add_view_binding', { bindings })).toContain('parameter stays at its default');
});

test('a placed widget offers its fields as properties, but not its event fields', async () => {
  const [inner, path] = [await shop(), 'UI/Holder'];
  const tree = { name: 'Root', class: 'Overlay', children: leaves(inner.path, 'Inner') };
  await rig.ok('create_widget_blueprint', { widgets: [{ path, tree }] });
  const reply = await rig.ok('inspect_widget', { paths: `${path},widget:Inner` });
  expect(reply).toContain('property:Coins\tint');
  expect(reply).not.toContain('Bought');
});
