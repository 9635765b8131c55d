import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Rig, until } from '../../support/rig';

let rig: Rig;
let serial = 0;

beforeAll(async () => {
  rig = await Rig.start();
});
afterEach(() => rig.sim.control("sim.set_read_only(False); sim.set_toolset_writes('kept')"));
afterAll(() => rig.stop());

const node = (name: string, kind: string, ...children: object[]) => ({ name, class: kind, children });
const TREE = node(
  'Root',
  'CanvasPanel',
  node('Row', 'StackBox', { ...node('Score', 'Text'), slot: { padding: { left: 8 } } }, node('Icon', 'Image')),
  node('Frame', 'SizeBox', node('Buy', 'ButtonLoud')),
);
const FIELDS = [
  { name: 'Coins', type: 'int', default: 5 },
  { name: 'Title', type: 'message' },
  { name: 'Bought', type: 'event', parameter: 'int' },
];

async function hud(): Promise<string> {
  const path = `UI/HUD${++serial}`;
  await rig.ok('create_widget_blueprint', { widgets: [{ path, tree: TREE, fields: FIELDS }] });
  return path;
}

const tree = async (path: string) => (await rig.ok('get_widget_tree', { paths: [path] })).split('\n').slice(1);
const reload = () => rig.sim.control('sim.reload_widgets()');
const counts = async (path: string) =>
  (await rig.eval<Record<string, { compiles: number; saves: number }>>('sim.widget_counts()'))[path.slice(3)];
const bindTitle = (path: string) =>
  rig.ok('add_view_binding', {
    bindings: [{ source: `${path},field:Title`, destination: `${path},widget:Score,property:Text` }],
  });

test('a tree and its fields are made in one call, and survive a reload', async () => {
  const path = await hud();
  expect((await counts(path))!.saves).toBe(1);
  await reload();
  expect(await tree(path)).toEqual([
    ' widget:Root\tCanvasPanel',
    '  widget:Row\tStackBox',
    '   widget:Score\tText',
    '   widget:Icon\tImage',
    '  widget:Frame\tSizeBox',
    '   widget:Buy\tButtonLoud',
    ' field:Coins\tint',
    ' field:Title\tmessage',
    ' field:Bought\tevent(int)',
  ]);
  expect(await rig.ok('get_actor_property', { paths: [`${path},widget:score,property:Slot.Padding.Left`] })).toBe(
    `${path},widget:Score,property:slot.padding.left\t8`,
  );
  expect(await rig.get(`${path},field:Coins`)).toBe('5');
});

test.each([
  [{ tree: node('A', 'Border') }, 'Use an Overlay'],
  [{ tree: node('A', '/Script/UMG.VerticalBox') }, 'Use StackBox'],
  [{ tree: node('A', 'Overlay', node('a', 'Image')) }, 'already the name of a widget'],
  [{ tree: node('A', 'Image', node('B', 'Image')) }, 'takes no children'],
  [{ tree: node('A', 'SizeBox', node('B', 'Image'), node('C', 'Image')) }, 'takes one child'],
  [{ tree: node('A B', 'Image') }, 'is no name'],
  [{ tree: node('A', 'Overlay', { name: 'B', class: 'Text', kids: [] }) }, 'unknown key "kids"'],
  [{ tree: { ...node('A', 'Text'), properties: { txet: 'x' } } }, 'widgets[1]: UI/Bad,widget:A has no property "txet"'],
  [{ tree: { ...node('A', 'Text'), properties: { render_opacity: 'abc' } } }, 'expected a number'],
  [{ tree: { ...node('A', 'Text'), properties: { Margin: { left: 1 } } } }, 'use slot.padding'],
  [{ tree: { ...node('A', 'ButtonLoud'), properties: { IsFocusable: true } } }, 'refuses it on buttons'],
  [
    { tree: node('A', 'Overlay', { ...node('B', 'Text'), slot: { z_order: 1 } }) },
    'UI/Bad,widget:B,property:slot has no property "z_order"',
  ],
  [
    { tree: node('A', 'Overlay', { ...node('B', 'Text'), slot: { padding: 'x' } }) },
    'UI/Bad,widget:B,property:slot.padding: ',
  ],
  [{ tree: node('A', 'Image'), fields: [{ name: 'a', type: 'int' }] }, 'already the name of a widget'],
  [{ fields: [FIELDS[0], FIELDS[0]] }, 'already the name of a field'],
  [{ fields: [{ name: 'BackPointer', type: 'int' }] }, 'hidden variable'],
  [{ fields: [{ name: 'Visibility', type: 'int' }] }, 'a property of every widget'],
  [{ fields: [{ name: 'class', type: 'int' }] }, 'reserved in Verse'],
  [{ fields: [{ name: 'N', type: 'int', default: 1.5 }] }, 'a default of type int'],
  [{ path: '/Game/UI/Bad' }, 'is not in the project'],
  [{ path: 'UI/map' }, 'no reserved word. Use UI/A_map.'],
  [{ path: 'UI/good' }, 'listed twice'],
])('a wrong widget creates no asset, nor do the others of its call: %j', async (widget, message) => {
  const widgets = [{ path: 'UI/Good' }, { path: 'UI/Bad', ...widget }];
  expect(await rig.fails('create_widget_blueprint', { widgets })).toContain(message);
  expect([await counts('UI/Good'), await counts('UI/Bad')]).toEqual([undefined, undefined]);
});

test('wrong edits change nothing, even after right ones', async () => {
  const path = await hud();
  const [before, work] = [await tree(path), await counts(path)];
  const refused = (edit: object) =>
    rig.fails('edit_widget_tree', { path, edits: [{ op: 'remove', widget: 'Icon' }, edit] });
  expect(await rig.fails('create_widget_blueprint', { widgets: [{ path: path.toLowerCase() }] })).toContain('exists');
  expect(await refused({ op: 'move', widget: 'Root', parent: 'Row' })).toContain('a child of its own');
  expect(await refused({ op: 'add', parent: 'Row', tree: node('SCORE', 'Text') })).toContain('already the name');
  expect(await refused({ op: 'add', parent: 'Row', tree: node('Me', path) })).toContain('contain itself');
  expect(await refused({ op: 'rename', widget: 'Score', name: 'Coins' })).toContain('name of a field');
  expect(await refused({ op: 'remove', widget: 'Icon' })).toContain('edits[1]');
  expect(await refused({ op: 'remove', widget: 'Row', index: 1 })).toContain('remove takes widget');
  expect(await rig.fails('edit_verse_fields', { path, remove: ['BackPointer'] })).toContain('has no field');
  expect([await tree(path), await counts(path)]).toEqual([before, work]);
});

test('edits apply in order, with one compile and one save after the trial for a removal, and a move keeps the slot', async () => {
  const [path, card] = [await hud(), await hud()];
  const before = (await counts(path))!;
  const edits = [
    { op: 'add', parent: 'Root', index: 0, tree: node('Side', 'StackBox', node('Card', card)) },
    { op: 'move', widget: `${path},widget:Score`, parent: 'widget:Side', index: 0 },
    { op: 'rename', widget: 'Score', name: 'Points' },
    { op: 'remove', widget: 'Row' },
  ];
  await rig.ok('edit_widget_tree', { path, edits });
  expect(await counts(path)).toEqual({ compiles: before.compiles + 2, saves: before.saves + 2 });
  await reload();
  expect((await tree(path)).slice(1, 5)).toEqual([
    '  widget:Side\tStackBox',
    '   widget:Points\tText',
    `   widget:Card\t${card}`,
    '  widget:Frame\tSizeBox',
  ]);
  expect(await rig.get(`${path},widget:Points,property:slot.padding.left`)).toBe(8);
});

test('properties are saved outside undo, and text reads back as written', async () => {
  const path = await hud();
  const text = 'He said "buy (now)" \\ 商店 Привет\n';
  const edits = [
    { path: `${path},widget:Score,property:Text`, value: text },
    { path: `${path},widget:Frame,property:width_override`, value: 200 },
    { path: `${path},widget:Row,property:slot.layout_data.anchors.minimum`, value: [0.5, 1] },
  ];
  await rig.ok('set_actor_property', { edits });
  expect((await rig.history()).undo).toEqual([]);
  await reload();
  for (const edit of edits) expect(await rig.get(edit.path)).toEqual(edit.value);
  expect(await rig.get(`${path},widget:Frame,property:override_width_override`)).toBe(true);
  const mixed = [edits[0], { path: 'Gate,property:label', value: 'A' }];
  expect(await rig.fails('set_actor_property', { edits: mixed })).toContain('separate steps');
  const steps = [{ tool: 'set_actor_property', args: { edits: [{ ...edits[0], value: 'dry' }] } }];
  expect(await rig.ok('run_batch', { steps, dry_run: true })).toContain('stands alone');
  expect(await rig.get(edits[0]!.path)).toBe(text);
});

test('a failed save takes the edits back', async () => {
  const path = await hud();
  const before = await tree(path);
  await rig.sim.control('sim.set_read_only(True)');
  const edits = [
    { op: 'move', widget: 'Score', parent: 'Root' },
    { op: 'rename', widget: 'Score', name: 'Points' },
    { op: 'add', parent: 'Row', tree: node('New', 'Text') },
  ];
  expect(await rig.fails('edit_widget_tree', { path, edits })).toContain('is as it was');
  expect(await rig.fails('edit_verse_fields', { path, add: [{ name: 'N', type: 'bool' }] })).toContain('is as it was');
  const padding = `${path},widget:Score,property:slot.padding.left`;
  expect(await rig.fails('set_actor_property', { edits: [{ path: padding, value: 1 }] })).toContain('is as it was');
  expect([await tree(path), await rig.get(padding)]).toEqual([before, 8]);
});

test('nothing is removed from a widget that cannot be saved', async () => {
  const path = await hud();
  await bindTitle(path);
  await rig.ok('add_viewmodel_context', { contexts: { path, class: 'VotingOption' } });
  const look = async () => [await tree(path), await rig.ok('inspect_widget', { paths: path })];
  const before = await look();
  await rig.sim.control('sim.set_read_only(True)');
  for (const [tool, args] of Object.entries({
    edit_widget_tree: { path, edits: { op: 'remove', widget: 'Score' } },
    edit_verse_fields: { path, remove: 'Title' },
    remove_view_binding: { paths: `${path},binding:0` },
    remove_viewmodel_context: { paths: `${path},viewmodel:VotingOption` },
  })) {
    expect(await rig.fails(tool, args)).toContain('could not save');
    expect(await look(), tool).toEqual(before);
  }
});

test('one of a kind is counted in the singular', async () => {
  await rig.ok('create_widget_blueprint', { widgets: { path: 'UI/One', tree: node('A', 'Image') } });
  expect(await rig.ok('inspect_widget', { paths: 'UI/One' })).toBe('UI/One\n1 widget');
});

test('a move that the editor drops is an error', async () => {
  const path = await hud();
  await rig.sim.control("sim.set_toolset_writes('dropped')");
  const edits = [{ op: 'move', widget: 'Score', parent: 'Root' }];
  expect(await rig.fails('edit_widget_tree', { path, edits })).toMatch(/did not put it there[^]*is as it was/);
});

test('what does not compile is neither saved nor copied', async () => {
  const path = await hud();
  await bindTitle(path);
  const { saves } = (await counts(path))!;
  await rig.sim.control(`unreal.load_asset('/Island/${path}')._fields.pop(1)`);
  expect(await rig.fails('compile_widget_blueprint', { paths: [path] })).toContain('does not compile');
  const copies = [{ source: path, path: 'UI/Broken' }];
  expect(await rig.fails('duplicate_widget_blueprint', { copies })).toContain('nothing was copied');
  expect([(await counts(path))!.saves, await counts('UI/Broken')]).toEqual([saves, undefined]);
});

test('bindings follow a copy and a rename, and go with their widget or field', async () => {
  const path = await hud();
  await bindTitle(path);
  const copies = ['UI/CopyA', 'UI/CopyB'].map((copy) => ({ source: path, path: copy }));
  await rig.ok('run_batch', {
    steps: [
      { tool: 'save_current_level' },
      { tool: 'duplicate_widget_blueprint', args: { copies } },
      { tool: 'compile_widget_blueprint', args: { paths: ['UI/CopyA', 'UI/CopyB'] } },
    ],
  });
  await reload();
  expect(await tree('UI/CopyA')).toEqual(await tree(path));
  const edits = [
    { op: 'rename', widget: 'Score', name: 'Points' },
    { op: 'remove', widget: 'Row' },
  ];
  expect(await rig.ok('edit_widget_tree', { path: 'UI/CopyA', edits })).toContain('UI/CopyA,binding:Points.Text');
  const retype = { path: 'UI/CopyB', remove: ['title'], add: [{ name: 'Title', type: 'string' }] };
  expect(await rig.ok('edit_verse_fields', retype)).toContain('UI/CopyB,binding:Score.Text');
  expect(await tree('UI/CopyB')).toContain(' field:Title\tstring');
});

test('after a build, Verse sees the fields', async () => {
  const path = await hud();
  const write = (content: string) => rig.client.call('write_verse_file', { files: [{ path: 'hud.verse', content }] });
  const using = (field: string) => `Show():void =\n    Hud := ${path.replace('/', '.')}{}\n    set Hud.${field} = 3\n`;
  await write('Show():void = {}\n');
  await rig.ok('build_verse', { unsaved: 'save' });
  await write(using('Coins'));
  await rig.ok('build_verse');
  await write(using('Coinz'));
  expect((await rig.client.call('check_verse', {})).text).toContain('Coinz');
});

test.each([
  ['AddVerseField', { fieldName: 'Coins', spec: { type: 'int' } }],
  ['RemoveVerseField', { fieldName: 'BackPointer' }],
])('the simulator dies of a harmful %s', async (tool, args) => {
  const own = await Rig.start();
  try {
    await own.ok('create_widget_blueprint', { widgets: [{ path: 'UI/HUD', fields: FIELDS }] });
    const json = JSON.stringify({ widgetBlueprint: { refPath: '/Island/UI/HUD.HUD' }, ...args });
    const call = `unreal.ToolsetRegistry.execute_tool('VerseFieldsToolset.VerseFieldsToolset', '${tool}', '${json}')`;
    await own.sim.control(call).catch(() => {});
    await until(() => own.sim.process.exitCode !== null);
    expect(own.sim.process.exitCode).toBe(3);
  } finally {
    await own.stop();
  }
});

test('widgets need no beta setting', async () => {
  const own = await Rig.start({ toolsets: false });
  try {
    const widgets = [{ path: 'UI/HUD', tree: TREE, fields: FIELDS }];
    expect(await own.ok('create_widget_blueprint', { widgets })).toMatch(
      /^created UI\/HUD\nVerse sees UI.HUD after build_verse.*Verse file\.$/,
    );
  } finally {
    await own.stop();
  }
});
