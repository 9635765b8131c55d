import { expect, it } from 'vitest';
import { check } from '../../../src/verse/check/check';
import { Loader } from '../../../src/verse/model/loader';
import { findDigests } from '../../../src/verse/sources/digest-files';
import { programOf, SIMULATED } from '../../support/verse';

const loader = new Loader();

/** As if Epic had written it. */
function codesOf(text: string) {
  const sources = {
    content: '',
    versePath: '/Verse.org/Own',
    files: ['a.verse'],
    drafts: new Map([['a.verse', text]]),
  };
  return check(loader.load(findDigests(undefined, undefined, SIMULATED).found, sources)).findings.map(
    ({ code }) => code,
  );
}

const item = (field: string, result = 'int') => `item := class:
  ${field}
  Get(:accessor)<transacts>:${result} = Err("")
  Put(:accessor, :int)<transacts>:void = {}
`;
const FIELD = 'var Gold<getter(Get)><setter(Put)>:int = external{}';

it.each([
  [item(FIELD), []],
  [item(FIELD, 'float'), [3671]],
  [item('var Gold<getter(Get)>:int'), [3553]],
  [item('Gold<getter(Get)><setter(Put)>:int'), [3553]],
  [item('var Gold<getter(Get)><setter(Put)>:int = 1'), [3600]],
  [item('var Gold<getter(Self.Get)><setter(Put)>:int'), [3687]],
  [`${item(FIELD)}sword := class(item) { var Gold<override>:int = 1 }`, [3523]],
  ['@attribscope_data\nmark := class<computes>(attribute) {}\n@mark Gold:int = 1', []],
  ['@attribscope_data\nmark := class<computes>(attribute) {}\n@mark Run():void = {}', [3596]],
  ['@attribscope_data\nmark := class<computes>(attribute) {}\nRun():void = mark{}', [3670]],
  ['@attribscope_data\nmark := class<computes>(attribute) {}\n@mark{Tip := 1} Gold:int = 1', [3506]],
  ['@available{Version := 1} Gold:int = 1', [3506]],
])('%j gives %j', (text, codes) => expect(codesOf(text)).toEqual(codes));

it('lets an internal package at any path write what Epic can', () => {
  const program = programOf(SIMULATED, { 'a.verse': '@deprecated\nOld<epic_internal>():void = {}' });
  program.symbols.internalPackages.add(program.versePath);
  expect(check(program).findings).toEqual([]);
});
