import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect } from 'vitest';
import { excerpt } from '../../src/base/json';
import { Output } from '../../src/framework/output';
import { test } from '../support/fixtures';
import { CUBE, SEED } from '../support/rig';

const from = (characters: string) =>
  fc.string({ unit: fc.constantFrom(...Array.from(characters)), minLength: 5, maxLength: 40 });

test.for([
  ['prose', fc.lorem({ maxCount: 12 })],
  ['GUIDs', fc.uuid()],
  ['numbers', fc.double().map(String)],
  ['base64', fc.base64String({ minLength: 40 })],
  ['ASCII', fc.string({ minLength: 20 })],
  ['random letters', from('abcdefghijklmnopqrstuvwxyz _')],
  ['Japanese', from('門の北側にある塔と壁を建てる')],
  ['any Unicode', fc.string({ unit: 'binary', minLength: 10 })],
] as const)('a reply of %s stays under 8,000 tokens', ([, line]) => {
  const out = new Output();
  for (const text of fc.sample(line, { seed: SEED, numRuns: 5000 })) out.line(text);
  expect(out.text()).toMatch(/\d+ more lines did not fit/);
  expect(countTokens(out.text())).toBeLessThan(8000);
});

test('one vast line is cut, and says by how much', () => {
  const out = new Output();
  out.line('word '.repeat(1_000_000));
  expect(out.text()).toMatch(/… \(\d+ more characters\)$/);
  expect(countTokens(out.text())).toBeLessThan(8000);
});

test('pages cover a level once, each under the limit', async ({ start }) => {
  const rig = await start({ actors: 1000 });
  const pages: string[] = [];
  let cursor: string | undefined;
  do {
    pages.push(await rig.ok('get_all_actors', { cursor }));
    cursor = /\d+ more of 1000; pass cursor (\d+)$/.exec(pages.at(-1)!)?.[1];
  } while (cursor);
  const names = pages.flatMap((page) => page.match(/^[^\t\n]+(?=\t-?\d)/gm)!);
  expect(names.toSorted()).toEqual(await rig.labels());
  for (const page of pages) expect(countTokens(page)).toBeLessThan(8000);
  expect(countTokens(pages.join('\n'))).toBeLessThan(20_000);
});

test('long listings in a batch leave room for later steps', async ({ start }) => {
  const rig = await start({ actors: 2000 });
  const list = { tool: 'get_all_actors' };
  const reply = await rig.ok('run_batch', {
    steps: [list, list, { tool: 'spawn_actor', args: { actors: { asset: CUBE, label: 'Z' } } }],
  });
  expect(reply).toMatch(/pass cursor \d+\n\[2\][^]*\[3\] spawn_actor\nspawned 1: Z(\nCube: .*)?$/);
  expect(countTokens(reply)).toBeLessThan(8000);
});

test('spawning 100 actors is answered in under 100 tokens', async ({ rig }) => {
  expect(countTokens(await rig.spawn(...Array.from({ length: 100 }, (_, n) => `Wall_${n}`)))).toBeLessThan(100);
});

test('a cursor is refused once rows could be skipped, and outlasts edits of the rows already shown', async ({
  rig,
}) => {
  const labels = Array.from({ length: 10 }, (_, n) => `A${n}`);
  await rig.spawn(...labels);
  const page = async (tool: string, args: object = {}) => {
    const text = await rig.ok(tool, { ...args, limit: 4 });
    return { names: text.match(/^A\d/gm)!, cursor: /pass cursor (\d+)$/.exec(text)?.[1] };
  };
  const { names, cursor } = await page('get_all_actors');
  await rig.set(`${names[0]},property:location`, [1, 2, 3]);
  expect((await page('get_all_actors', { cursor })).names).toEqual(labels.slice(4, 8));
  const details = await page('get_actor_details', { actors: ['A*'] });

  await rig.ok('delete_actor', { actors: names });
  expect(await rig.fails('get_all_actors', { cursor })).toContain('Start again without cursor');
  // As many as before, so the count alone would not tell.
  await rig.spawn('AW', 'AX', 'AY', 'AZ');
  expect(await rig.fails('get_all_actors', { cursor })).toContain('has changed');
  expect(await rig.fails('get_actor_details', { actors: ['A*'], cursor: details.cursor })).toContain('has changed');
});

test('no reply holds half a character, wherever a text is cut', () => {
  for (const start of ['', 'a']) {
    const out = new Output();
    out.line(excerpt(start + '😀'.repeat(100)));
    out.line(start + '😀'.repeat(100_000));
    expect(out.text().match(/\p{Cs}/gu)).toBeNull();
  }
});
