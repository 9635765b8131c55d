import { expect } from 'vitest';
import { test } from '../../support/fixtures';
import { find, picture } from '../../support/pictures';
import type { Rig } from '../../support/rig';
import { at, bind, createShop, text } from '../../support/shop-screen';

const block = (name: string, color: string, slot: object) => ({ name, class: 'Image', properties: { color }, slot });
const sketchOf = (rig: Rig, path: string) => picture(rig, 'get_widget_tree', { paths: [path], picture: true });
const centred = { anchors: 'center', alignment: [0.5, 0.5], position: [0, 0], size: [800, 400] };

async function draw(rig: Rig, ...children: object[]) {
  const tree = { name: 'Root', class: 'CanvasPanel', children };
  await rig.ok('create_widget_blueprint', { widgets: [{ path: 'UI/Panel', tree }] });
  const { text: reply, pixels } = await sketchOf(rig, 'UI/Panel');
  /** On the screen, which is twice the picture's size. */
  const boxOf = (...colour: number[]) => {
    const { left, top, right, bottom } = find(pixels, (rgb) => rgb.every((part, n) => part === colour[n]));
    return [left, top, right + 1, bottom + 1].map((edge) => edge * 2);
  };
  return { reply, boxOf };
}

test('anchors, a stack and its padding place the widgets, and the reply says whose drawing it is', async ({ rig }) => {
  const share = (value: number) => ({ size: { size_rule: 'FILL', value } });
  const { reply, boxOf } = await draw(rig, {
    name: 'Row',
    class: 'StackBox',
    properties: { orientation: 'ORIENT_HORIZONTAL' },
    slot: centred,
    children: [block('Red', '#FF0000', share(1)), block('Blue', '#0000FF', { ...share(3), padding: 20 })],
  });
  expect(boxOf(255, 0, 0)).toEqual([560, 340, 760, 740]);
  expect(boxOf(0, 0, 255)).toEqual([780, 360, 1340, 720]);
  expect(reply).toContain("not UEFN's rendering");
});

test('a text sits where its slots put it, whatever its letters', async ({ rig }) => {
  const label = (name: string, color: string, words: string, slot: object, more = {}) => ({
    name,
    class: 'Text',
    properties: { text: words, color, font_size: 48, ...more },
    slot,
  });
  const aligned = (side: string) => ({ horizontal_alignment: `H_ALIGN_${side}` });
  const { boxOf } = await draw(rig, {
    name: 'Column',
    class: 'StackBox',
    properties: { orientation: 'ORIENT_VERTICAL' },
    slot: centred,
    children: [
      label('Title', '#FF0000', 'ITEM SHOP', aligned('CENTER')),
      label('Price', '#00FF00', 'FEE: LESS THEFT', aligned('RIGHT')),
      {
        name: 'Holder',
        class: 'SizeBox',
        slot: aligned('CENTER'),
        children: [label('Held', '#0000FF', 'ТЕСТ  ГЕЙТ', {})],
      },
      label('Lines', '#FFFF00', 'SELL\nTHE LEFT SET', {}, { justification: 'CENTER' }),
    ],
  });
  const middle = ([left, , right]: number[]) => (left! + right!) / 2;
  const offsets = [boxOf(255, 0, 0), boxOf(0, 0, 255), boxOf(255, 255, 0)].map((box) => middle(box) - 960);
  for (const offset of [...offsets, boxOf(0, 255, 0)[2]! - 1360]) expect(Math.abs(offset)).toBeLessThanOrEqual(6);
});

test('a scroll box cuts off its children, and only other widgets count as past the edge', async ({ rig }) => {
  const tall = {
    name: 'Tall',
    class: 'SizeBox',
    properties: { height_override: 5000 },
    children: [block('Red', '#FF0000', {})],
  };
  const list = {
    name: 'List',
    class: 'ScrollBox',
    properties: { orientation: 'ORIENT_VERTICAL' },
    slot: centred,
    children: [tall],
  };
  const { reply, boxOf } = await draw(rig, list, text('Far', '</text><&\u0007', at(1800, 0)));
  expect(boxOf(255, 0, 0)).toEqual([560, 340, 1360, 740]);
  expect(reply).toMatch(/past the edge of the screen: Far$/m);
});

test("a field's default decides what is drawn", async ({ rig }) => {
  await createShop(rig);
  const white = async () => find((await sketchOf(rig, 'UI/Shop')).pixels, (rgb) => rgb.every((part) => part > 200));
  expect((await white()).right).toBeGreaterThan(395);
  await bind(rig, 'UI/Shop', ['field:CanBuy', 'widget:Leave,property:Visibility']);
  expect((await white()).right).toBeLessThan(205);
  expect((await sketchOf(rig, 'UI/Shop')).text).toContain('hidden, so not drawn: Leave');
  const given = (values: object) => ({ paths: 'UI/Shop', values });
  expect((await picture(rig, 'get_widget_tree', given({ canbuy: true }))).text).not.toContain('not drawn');
  expect(await rig.fails('get_widget_tree', given({ CanBuy: 1 }))).toBe('values.CanBuy: expected a boolean.');
  expect(await rig.fails('get_widget_tree', given({ Bought: 1 }))).toContain('These can: Coins, CanBuy.');
});
