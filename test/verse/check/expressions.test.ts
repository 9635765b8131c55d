import { describe, expect, test } from 'vitest';
import { Code } from '../../../src/verse/codes';
import { expectClean, expectFindings, findingsOf } from '../../support/checker';

const AROUND = `using { /Verse.org/Simulation }
box := class { Size:int = 0, Depth:int = 0 }
crate(t:type) := class { Item:t }
pack := struct { Box:box = box{} }
side := enum { Left, Right }
Wait()<suspends>:int = { Sleep(1.0); 1 }
Now():int = 1
`;
const errorsOf = (code: string) => findingsOf(AROUND + code).filter(({ severity }) => severity === 'error');
const inBody = (body: string) => `Run(N:int, B:box, S:side)<suspends>:void = { ${body} }`;

/** Each row is a mistake, its code, and the nearest code that is right. */
function rows(wrap: (code: string) => string, ...cases: [wrong: string, code: number, right: string][]) {
  test.each(cases)('%s', (wrong, code, right) => {
    expect(errorsOf(wrap(wrong)).map((found) => found.code)).toEqual([code]);
    expect(errorsOf(wrap(right))).toEqual([]);
  });
}

describe('literals', () =>
  rows(
    inBody,
    ['X := 9223372036854775808', Code.IntegerLiteralOutOfRange, 'X := -9223372036854775808'],
    ['X := 2.0e308', Code.FloatLiteralOutOfRange, 'X := 1.0e308'],
    ['X := 0u110000', Code.UnicodeOutOfRange, 'X := 0u10ffff'],
    ['X := option{}', Code.EmptyOption, 'X := option{N}'],
    ['X := map{1}', Code.IncompatibleArgument, 'X := map{1 => 2}'],
    ['if (X := map{(N > 1) => 2}) {}', Code.Unimplemented, 'if (X := map{2 => (N > 1)}) {}'],
  ));

describe('concurrency', () =>
  rows(
    inBody,
    ['for (I := 0..N) { branch { Wait() } }', Code.Unsupported, 'branch { Wait() }; Wait()'],
    ['loop { rush { Wait(); Wait() } }', Code.Unsupported, 'loop { race { Wait(); Wait() } }'],
    ['race { Wait() }', Code.ExpectedAsyncExprNumber, 'race { Wait(); Wait() }'],
    ['race { Wait(); Now() }', Code.ExpectedAsyncExprs, 'race { Wait(); block { Now(); Wait() } }'],
    ['sync { Wait(); Now() }', Code.ExpectedAsyncExprs, 'sync { Wait(); Now(); Wait() }'],
    ['sync (I := 0..N) { Wait() }', Code.Unsupported, 'for (I := 0..N) { spawn { Wait() } }'],
    ['spawn { Now() }', Code.ExpectedAsyncExprs, 'spawn { Wait() }'],
    ['branch { Wait(); return }; Wait()', Code.MayNotSkipOutOfBranch, 'Wait(); return'],
    ['box{Size := Wait()}', Code.EffectNotAllowed, 'box{Size := Now()}'],
  ));

describe('control flow', () =>
  rows(
    inBody,
    ['Now(); defer { Now() }', Code.DeferLocation, 'defer { Now() }; Now()'],
    ['defer { return }; Now()', Code.MayNotSkipOutOfDefer, 'defer { Now() }; return'],
    ['if (N and N > 1) {}', Code.ExpectedFallibleExpression, 'if (N > 0 and N) {}'],
    ['case (N) { _ => 1; 2 => 2 }', Code.UnreachableCases, 'case (N) { _ => 1; @ignore_unreachable 2 => 2 }'],
    [
      'case (S) { side.Left => 1; side.Left => 2; _ => 3 }',
      Code.UnreachableCases,
      'case (S) { side.Left => 1; _ => 3 }',
    ],
    ['case (1) { N => 1; _ => 2 }', Code.InvalidCasePattern, 'case (N) { -1 => 1; _ => 2 }'],
    ['case (N) { "a" => 1; _ => 2 }', Code.CaseTypeMismatch, 'case ("b") { "a" => 1; _ => 2 }'],
    ['for (K -> V := 0..N) {}', Code.ExpectedIdentifier, 'for (K -> V : array{N}) {}'],
    ['X := array{0..N}', Code.Unsupported, 'X := for (I := 0..N) { I }'],
  ));

describe('values and local definitions', () =>
  rows(
    inBody,
    ['X := (Y:int) => Y', Code.Unimplemented, 'X := Now'],
    ['X := Abs', Code.Unimplemented, 'X := Abs(N)'],
    ['var X:int', Code.MissingValueInitializer, 'var X:int = 0'],
    ['B.Size := 1', Code.Unimplemented, 'X := B.Size'],
    ['?X := 1', Code.NamedMustBeInApplicationContext, 'X := 1'],
    ['list := []int', Code.Unimplemented, 'List:[]int = array{}'],
    ['using { box{} }', Code.ScopedUsingContextUnsupported, 'using { B }; using { N }; Size'],
    ['var X:int = 0; set X', Code.SetExprUsedOutsideAssignment, 'var X:int = 0; set X = 1'],
    ['X := box(N)', Code.IncompatibleArgument, 'X := box(B)'],
    ['int{1}', Code.UnrecognizedMacro, 'box{}'],
    ['box{1}', Code.Unsupported, 'box{Size := 1}'],
    ['if (crate(int)[B]) {}', Code.Unimplemented, 'if (box[B]) {}'],
    ['if (pack{} = pack{}) {}', Code.IncompatibleArgument, 'if (S = S) {}'],
  ));

describe('signatures, types and order', () =>
  rows(
    (code) => code,
    ['F(X:int = 1):void = {}', Code.DefaultMustBeNamed, 'F(?X:int = 1):void = {}'],
    ['F(?X:int, Y:int):void = {}', Code.NamedMustFollowNamed, 'F(Y:int, ?X:int):void = {}'],
    ['F()<computes><transacts>:void = {}', Code.InvalidEffectDeclaration, 'F()<computes><reads>:void = {}'],
    ['F()<suspends><decides>:void = {}', Code.MutuallyExclusiveEffects, 'F()<transacts><decides>:void = {}'],
    [
      'key := class<unique> {}\nGold:key = key{}',
      Code.EffectNotAllowed,
      'key := class<unique><allocates> {}\nGold:key = key{}',
    ],
    ['F(X):void = {}', Code.MalformedParameter, 'F(:int):void = {}'],
    [
      'F():[]int = for (I := 0..2) { if (I = 1) { return array{} }; I }',
      Code.InvalidPositionForReturn,
      'F():int = { for (I := 0..2) { if (I = 1) { return I } }; 0 }',
    ],
    ['F(X:type{int}):void = {}', Code.Unsupported, 'F(X:type{_():int}):void = {}'],
    ['small := type{X:float where X < 5}', Code.Unimplemented, 'small := type{X:float where X < 5.0}'],
    ['A:int = C\nC:int = 1', Code.Unimplemented, 'C:int = 1\nA:int = C'],
    ['rows := []row\nrow := []int', Code.Unimplemented, 'row := []int\nrows := []row'],
    ['node := class { Next:?node = option{node{}} }', Code.Unimplemented, 'node := class { Next:?node = false }'],
    ['list(t:type) := class { Next:?list(?t) }', Code.IncompatibleArgument, 'list(t:type) := class { Next:?list(t) }'],
    [
      'a := class { F():void = {} }\nb := class(a) { G():void = (super:)F() }',
      Code.InvalidQualifier,
      'a := class { F():void = {} }\nb := class(a) { F<override>():void = (super:)F() }',
    ],
  ));

test('a line with commas among other lines is a tuple', () => {
  expectFindings('Widths:[]int = array:\n    5, 6\n    7, 8', [1, Code.IncompatibleArgument, 'tuple(int, int)']);
  expectClean('Widths:[]int = array:\n    5, 6,\n    7, 8');
});

test('the bit functions exist, though no digest lists them', () => {
  expectClean('Low(Flags:int):int = BitOr(BitAnd(Flags, 15), BitNot(0))');
});

test("a default may read a final field, and no other of the object's", () => {
  expectClean('gauge := class:\n    Top<final>:int = 9\n    Start:int = Top');
  expectFindings('gauge := class:\n    Top:int = 9\n    Start:int = Top', [3, Code.Unimplemented, 'not made yet']);
});
