import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Rig } from '../../support/rig';
import { SIMULATED } from '../../support/verse';
import { AS_SAVED, type Files, filesIn, putFiles } from '../../support/verse-project';
import { join } from 'node:path';

const ITEM = 'item<public> := class:\n  Price<public>:int = 0 # é Price\n';
const USE = 'using { Shop }\nsword := class(item):\n  Price<override>:int = 5\nCost():string = "{sword{}.Price}"\n';

describe('the symbol tools', () => {
  let rig: Rig;
  let count = 0;
  beforeAll(async () => void (rig = await Rig.start({ editor: false })));
  afterAll(() => rig.stop());

  async function project(files: Files): Promise<string> {
    const dir = putFiles(join(rig.home, `Game ${count++}`), { 'Game.uefnproject': '{"title":"Game"}' });
    const content = putFiles(join(dir, 'Content'), files);
    rig.client = await rig.connect(['--project', dir, '--digests', SIMULATED]);
    return content;
  }
  const rename = (symbol: string, to: string) => rig.client.call('rename_verse_symbol', { renames: { symbol, to } });

  it('list a definition, its overrides and its uses', async () => {
    await project({ 'Shop/item.verse': ITEM, 'use.verse': USE });
    expect(await rig.ok('find_verse_references', { symbols: ['shop\\ITEM.verse:2:4', 'Shop'] })).toBe(
      [
        'Shop.item.Price: 1 use',
        'Shop/item.verse:2:3\tdefinition\tPrice<public>:int = 0 # é Price',
        'use.verse:3:3\toverride\tPrice<override>:int = 5',
        'use.verse:4:27\tuse\tCost():string = "{sword{}.Price}"',
        'Shop: 1 use',
        'Shop\tdefinition',
        'use.verse:1:9\tuse\tusing { Shop }',
      ].join('\n'),
    );
  });

  it('keep how each file was saved, and give the same bytes back', async () => {
    const ways = [...Object.values(AS_SAVED), (text: string) => Buffer.from(text.replace('\n', '\r\n'))];
    const files = (name: string): Files => ({
      'Shop/item.verse': ITEM.replace('Price', name),
      ...Object.fromEntries(
        ways.map((save, index) => [
          `use${index}.verse`,
          save(`using { Shop }\n# é\nOf${index}():int = item{}.${name}\n`),
        ]),
      ),
    });
    const content = await project(files('Price'));
    const before = filesIn(content);
    expect((await rename('item.Price', 'Gold')).text).toMatch(/^renamed Price to Gold in 7 places[^]*check: 0 errors/);
    expect(filesIn(content)).toEqual(filesIn(putFiles(join(rig.home, 'wanted'), files('Gold'))));
    await rename('item.Gold', 'Price');
    expect(filesIn(content)).toEqual(before);
  });

  it('say where a comment or a string still has the old name', async () => {
    await project({ 'Shop/item.verse': ITEM, 'use.verse': `${USE}other := class{Price:string = "Price, Prices"}\n` });
    expect((await rename('item.Price', 'Gold')).text).toContain(
      'in 3 places\nleft in comments or strings: Shop/item.verse:2:29, use.verse:5:32\n',
    );
  });

  it('cover the playtests', async () => {
    const play = 'using { Shop }\r\nscript := item{Price := 2}\r\nassert{script.Price = item{}.Price + 2} # Price\r\n';
    const content = await project({ 'Shop/item.verse': ITEM });
    const folder = putFiles(join(content, '..', 'Playtests'), { 'buy.playtest': play });
    expect(await rig.ok('find_verse_references', { symbols: 'item.Price' })).toMatch(
      /3 uses[^]*Playtests\/buy.playtest:2:16\tuse[^]*Playtests\/buy.playtest:3:15\tuse/,
    );
    expect((await rename('item', 'script')).text).toMatch(/^Nothing was renamed[^]*buy.playtest/);
    for (const [symbol, to] of [
      ['item.Price', 'Gold'],
      ['Shop', 'Store'],
      ['buy.playtest:2:1', 'Bought'],
    ])
      expect((await rename(symbol!, to!)).text).toMatch(/^renamed[^]*check: 0 errors/);
    expect(filesIn(folder)).toEqual({
      'buy.playtest':
        'using { Store }\r\nBought := item{Gold := 2}\r\nassert{Bought.Gold = item{}.Gold + 2} # Price\r\n',
    });
    expect(await rig.ok('test_verse')).toMatch(/passed/);
  });

  it('see a playtest that changed between two calls', async () => {
    const content = await project({ 'Shop/item.verse': ITEM });
    for (const uses of [2, 3]) {
      putFiles(join(content, '..'), { 'Playtests/buy.playtest': 'assert{item{}.Price = 0}\n'.repeat(uses) });
      expect(await rig.ok('find_verse_references', { symbols: 'item.Price' })).toContain(`${uses} uses`);
    }
  });

  it('move the folder of a module, unless it holds assets', async () => {
    const content = await project({ 'Shop/item.verse': ITEM, 'use.verse': USE });
    expect((await rename('Shop', 'Store')).text).toContain('moved to Store/item.verse');
    expect(Object.keys(filesIn(content)).toSorted()).toEqual(['Store/item.verse', 'use.verse']);
    expect((await rename('Store', 'Shop')).isError).toBe(false);
    putFiles(content, { 'Shop/Art/Coin.uasset': '' });
    expect((await rename('Shop', 'Store')).text).toMatch(/assets\. Rename it in UEFN/);
  });

  it('refuse to rename saved data once it is published', async () => {
    const saved = [
      'using { /Verse.org/Simulation }',
      'profile_data := class<final><persistable>:\n  Gold:int = 0',
      'var Saved:weak_map(player, profile_data) = map{}\n',
    ];
    const content = await project({ 'saved.verse': saved.join('\n') });
    expect((await rename('Gold', 'Coins')).isError).toBe(false);
    await rig.ok('check_verse', { published: true });
    const before = filesIn(content);
    for (const symbol of ['Coins', 'profile_data', 'Saved'])
      expect((await rename(symbol, 'Other')).text).toMatch(/^Nothing was renamed[^]*publish/);
    expect(filesIn(content)).toEqual(before);
  });

  it('change no file if one rename is refused, or one file cannot be edited', async () => {
    const content = await project({ 'Shop/item.verse': Buffer.from(ITEM, 'latin1'), 'use.verse': USE });
    const before = filesIn(content);
    const renames = [
      { symbol: 'Cost', to: 'Total' },
      { symbol: 'sword', to: 'Total' },
    ];
    expect((await rig.client.call('rename_verse_symbol', { renames })).text).toContain('Nothing was renamed');
    expect((await rename('sword.Price', 'Gold')).text).toContain('not UTF-8');
    expect(filesIn(content)).toEqual(before);
  });
});
