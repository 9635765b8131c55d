import { expect, test } from 'vitest';
import { check } from '../../../src/verse/check/check';
import { SymbolTable } from '../../../src/verse/model/symbols';
import { Source } from '../../../src/verse/syntax/source';
import { expectFindings, findingsOf } from '../../support/checker';
import { programOf, SIMULATED } from '../../support/verse';

test('a name of the API gets its using line', () => {
  expectFindings('Wait()<suspends>:void = Sleep(1.0)', [1, 3506, 'Add using { /Verse.org/Simulation }']);
});

test('a misspelt member gets the nearest', () => {
  expectFindings(
    `
    crate := class { Weight:int = 0 }
    F(C:crate):int = C.Wieght`,
    [2, 3506, 'Nearest: Weight'],
  );
});

test('an option has no members', () => {
  expectFindings(
    `
    crate := class { Weight:int = 0 }
    F(C:?crate):int = C.Weight`,
    [2, 3506, 'Unwrap it first'],
  );
});

test('habits from other languages are translated', () => {
  expectFindings(
    `
    F():logic = True
    G()<async>:void = {}
    H<pubic>():void = {}`,
    [1, 3506, 'Write true'],
    [2, 3506, 'Write <suspends>'],
    [3, 3506, 'Nearest: <public>'],
  );
});

test('an arm of sync keeps its names', () => {
  expectFindings(
    `
    Roll()<suspends>:int = 4
    F()<suspends>:int =
        sync:
            First := Roll()
            Roll()
        First`,
    [6, 3506, 'Unknown name First'],
  );
});

test('super must have the method', () => {
  expectFindings(
    `
    animal := class {}
    cat := class(animal) { Purr():void = (super:)Purr() }`,
    [2, 3506, 'Leave out (super:)'],
  );
});

test('a local using brings in members, and no others', () => {
  expectFindings(
    `
    crate := class { Weight:int = 0 }
    F(C:crate):int =
        using { C }
        Weight + Height`,
    [4, 3506, 'Unknown name Height'],
  );
});

test('a name from two modules must be qualified', () => {
  expectFindings(
    `
    Red := module { Size<public>:int = 1 }
    Blue := module { Size<public>:int = 2 }
    Game := module:
        using { Red }
        using { Blue }
        F():int = Size
        G():int = (Red:)Size`,
    [6, 3588, 'qualify it'],
  );
});

test('the uses of a name that clashes are part of its one finding', () => {
  expectFindings(
    `
    Score:int = 1
    F(Score:int):int =
        Score + Score`,
    [2, 3532, 'ambiguous (3588), as at game.verse:3'],
  );
});

test.each([
  ['F():void = { Gold = 1 }', 3512],
  ['F():void = for (K -> V := Gold) {}', 3524],
  ['crate := class { Weight:int = 0 }\nF():crate = crate{Gold = 1}', 3552],
  ['crate := class { Weight:int = 0 }\nF():crate = crate{Weight = Gold}', 3552],
  ['F(:type{X:Gold}):void = {}', 3552],
  ['F(:type{X:int where X = Gold}):void = {}', 3502],
  ['Bank := module { Gold<public>:int = 1 }\nF():int = { using { Bank }; Gold }', 3669],
  ['F():int = { using { /Verse.org/Random }; Gold }', 3669],
  ['using { /me@fortnite.com/Game/Bank }\nF():int = Gold', 3587],
  ['using { /Bank }\nF():int = Gold', 3587],
  ['using { "Bank" }\nF():int = Gold', 3614],
])('another mistake does not hide an unknown name: %j', (code, other) => {
  const codes = findingsOf(code).map((found) => found.code);
  expect(new Set(codes)).toEqual(new Set([3506, other]));
});

test('a misspelt using is the one mistake, if some module has the name', () => {
  expectFindings(
    `
    Bank := module { Gold<public>:int = 1 }
    using { /me@fortnite.com/Game/Bnak }
    F():int = Gold`,
    [2, 3587, 'Nearest: using { Bank }'],
  );
});

test('the first part of a Verse path is a name', () => {
  const symbols = new SymbolTable(programOf(SIMULATED).symbols.base);
  symbols.add(new Source('bank', 'Gold<public>:int = 1'), '/Bank', 'source');
  symbols.add(new Source('game', 'using { Bank }\nF():int = Gold'), '/Game', 'source');
  for (const path of ['/Bank', '/Game']) symbols.addPackage(path);
  expect(check({ symbols, digests: programOf(SIMULATED).digests }).findings).toEqual([]);
});

test('the arms of a case do not see what its subject defines', () => {
  expectFindings('F():int = case (Roll := 4) { _ => Roll }', [1, 3506, 'Unknown name Roll']);
});

test("a specifier is not in a module of the project, and a wrong override's qualifier must still exist", () => {
  expectFindings(
    `
    Shop := module {}
    Price<(Shop:)public>:int = 1
    Cost<(/Verse.org/Verse:)public>:int = 1
    cat := class { (animal:)Purr<override>():void = {} }`,
    [2, 3506, 'Shop has no public'],
    [4, 3523, 'inherits no Purr'],
    [4, 3506, 'Unknown name animal'],
  );
});

test.each([
  ['using { Shop() }', 'There is no module Shop'],
  ['F():void = {}\nPrice<F.public>:int = 1', 'has no member public'],
  ['cat := class { Age<(cat:)public>:int = 1 }', 'cat has no public'],
  ['F(X:false):int = X.Length', 'false has no member Length'],
  ['cat := class { Age:int = 1 }\nF(B:logic):int = (if (B?) then cat{} else false).Age', 'any has no member Age'],
  ['side := enum { Left }\nShop := module {}\nF():side = side.(Shop:)Left', 'has no (Shop:)Left'],
  ['box(t:type) := class { X:int = 1; F():int = (box(u):)X }', 'Unknown name u'],
  ['box():type = class(crate) {}', 'Unknown name crate'],
  ['cat := class { F():void = (cat:)Pat() }\n(:cat).Pat():void = {}', 'cat has no member Pat'],
])('a name that is not there: %j', (code, message) => {
  expectFindings(code, [expect.any(Number), 3506, message]);
});

test('a qualifier is the type that first defines the member', () => {
  expectFindings(
    `
    pet := class { Age:int = 1; Call():void = {} }
    cat := class(pet) { Call<override>():void = {}; F():int = (cat:)Age }
    G(C:cat):void = C.(cat:)Call()
    H(C:cat):void = C.(pet:)Call()`,
    [2, 3506, 'Write (pet:)Age'],
    [3, 3506, 'Write (pet:)Call'],
  );
});
