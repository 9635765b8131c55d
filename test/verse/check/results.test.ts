import { describe, expect, it } from 'vitest';
import { check } from '../../../src/verse/check/check';
import { resultsOf } from '../../../src/verse/check/results';
import { printType } from '../../../src/verse/check/types/type';
import { descendants } from '../../../src/verse/syntax/tree';
import { programOf, SIMULATED } from '../../support/verse';

const CODE = `Shop := module:
  Gold<public>:int = 1
using { Shop }
money := struct:
  Amount:int = 0
operator'+'(A:money, B:money):money = money{Amount := A.Amount + B.Amount}
ToString(M:money):string = "{M.Amount}"
base := class:
  Size():int = 1
heir := class(base):
  Size<override>():int = (super:)Size() + Gold
Pay(X:int, ?Tip:int = 0):int = X
Pay(X:string):string = X
Sum(All:[]int):int = 0
Add(A:int, B:int):int = A + B
Run(Thing:base, Pair:tuple(int, int), Cash:money):void =
  Pay(1, ?Tip := 2)
  Sum(1, 2, 3)
  Add(Pair)
  Row:[]int = (4, 5)
  Text := "{Cash + Cash}"
  if (Heir := heir[Thing], Row[0] = Pair(1)) { Heir.(base:)Size() }
`;

describe.for([false, true])("the checker's results, with keepsNotes %s,", (keepsNotes) => {
  // A text of its own, so that the other's check does not vouch for it.
  const program = programOf(SIMULATED, { 'a.verse': `${CODE}# ${keepsNotes}` });
  check(program, { keepsNotes });
  const [source] = program.symbols.sources;
  const results = resultsOf(program);
  const node = (text: string) => [...descendants(source.tree.items)].find((each) => source.slice(each) === text)!;

  it("hold each call's overload, and how its arguments are passed", () => {
    expect(results.callOf(node('Pay(1, ?Tip := 2)'))).toMatchObject({
      packing: 'each',
      pairs: [
        [{ name: 'X' }, {}],
        [{ name: 'Tip' }, { name: 'Tip' }],
      ],
    });
    expect(printType(results.typeOf(node('Pay(1, ?Tip := 2)')))).toBe('int');
    expect(results.callOf(node('Sum(1, 2, 3)'))).toMatchObject({ packing: 'packed' });
    expect(results.callOf(node('Add(Pair)'))).toMatchObject({ packing: 'spread' });
  });

  it('hold casts, indexing, conversions, operators and ToString', () => {
    const calls = ['heir[Thing]', 'Row[0]', 'Pair(1)'].map((text) => results.callOf(node(text)));
    expect(calls).toMatchObject(['type', 'array', 'tuple'].map((kind) => ({ kind: 'index', of: { kind } })));
    expect(results.conversionOf(node('(4, 5)'))).toMatchObject({ from: { kind: 'tuple' }, to: { kind: 'array' } });
    expect(results.operatorOf(node('Cash + Cash'))!.meaning.declared!.name).toBe("operator'+'");
    expect(results.toStringOf(node('Cash + Cash'))!.meaning.declared!.origin).toBe('source');
    expect(results.operatorOf(node('A + B'))).toBeUndefined();
  });

  it("hold every name's definition", () => {
    const lines = (name: string) =>
      results
        .include(source)
        .filter((each) => each.node.kind === 'name' && each.node.name === name)
        .toSorted((a, b) => a.node.start - b.node.start)
        .map((each) => results.meaningOf(each.node)!)
        .map(({ declared, local }) => source.placeOf((local?.at ?? declared!.definition!).start).line);
    expect(lines('Shop')).toEqual([1, 1]);
    expect(lines('Amount')).toEqual([5, 5, 5, 5, 5]);
    expect(lines('Size')).toEqual([9, 11, 9, 9]);
    expect(lines('Tip')).toEqual([12, 12]);
    expect(lines('Pay')).toEqual([12, 13, 12]);
    expect(lines('X')).toEqual([12, 12, 13, 13]);
    expect(lines('base')).toEqual([8, 8, 8, 8]);
  });
});
