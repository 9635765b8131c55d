import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check } from '../../../src/verse/check/check';
import { withScripts } from '../../../src/verse/model/scripts';
import { load } from '../../../src/verse/run/compile/load';
import { library } from '../../../src/verse/run/library/library';
import { Scheduler } from '../../../src/verse/run/tasks/scheduler';
import { Unsupported, VerseError } from '../../../src/verse/run/values/errors';
import { Source } from '../../../src/verse/syntax/source';
import { programOf, SIMULATED } from '../../support/verse';

/** Runs a script to its end, and gives its run-time error if it has one. */
function run(script: string, game = '') {
  const project = programOf(SIMULATED, { 'game.verse': game });
  const { program, entries } = withScripts(project, [new Source('script', script)]);
  expect(check(program).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  const scheduler = new Scheduler();
  let refills = 0;
  const refuel = () => {
    if (refills++) throw new VerseError('Out of fuel.');
    return 1e6;
  };
  const machine = load(program, { scheduler, refuel, natives: library({ scheduler, log() {} }) });
  try {
    const task = scheduler.spawn(machine.functionOf(entries[0])());
    expect(scheduler.clock.runUntil(() => task.isOver)).toBe(true);
    expect([machine.assertions > 0, machine.journal.depth, machine.deepAt]).toEqual([true, 0, undefined]);
  } catch (thrown) {
    return machine.explain(thrown);
  }
}

const GAME = `using { /Verse.org/Simulation }
point := struct<computes>:
    X:int = 0
    Words:[]string = array{}
suit := enum{Hearts, Spades}
named := interface:
    Name()<transacts>:string
animal := class<unique>(named):
    Legs:int = 4
    var Log:string = ""
    var Meals:[]int = array{}
    block:
        set Log += "a"
    Name<override>()<transacts>:string = "animal"
    Feed(Amount:int)<transacts><decides>:void =
        set Meals += array{Amount}
        Amount > 0
bird := class(animal):
    Legs<override>:int = 2
    block:
        set Log += "b"
    Name<override>()<transacts>:string = "flying {(super:)Name()}"
MakeAnimal<constructor>(Count:int)<transacts> := animal{Legs := Count, Log := "made "}
MakeBird<constructor>()<transacts> := bird:
    Legs := 1
    MakeAnimal<constructor>(3)
box(t:type) := class:
    Item:t
Apply(F(:t):u, Value:t where t:type, u:type):u = F(Value)
Sum(A:int, B:int):int = A + B
Scale(A:int, ?By:int = A):int = A * By
(N:int).Twice():int = N * 2
Tidy(Pet:animal, Early:logic):int =
    defer { set Pet.Log += "1" }
    defer { set Pet.Log += "2" }
    if (Early?) { return 1 }
    set Pet.Log += "late"
    2
Wait(Pet:animal, Word:string, Seconds:float)<suspends>:string =
    defer { set Pet.Log += Word }
    Sleep(Seconds)
    Word
First()<suspends>:int =
    race:
        block:
            Sleep(1.0)
            return 7
        Sleep(2.0)
    0
Deep(N:int):int = Deep(N + 1) + 1
Overflow(N:int):int =
    N * N
`;

describe('compiled Verse', () => {
  it.each(
    Object.entries({
      'ints are exact to 64 bits': 'assert{9007199254740992 + 1 - 9007199254740992 = 1; -9223372036854775808 < 0}',
      'ints divide into rationals': 'assert{4 / 2 = 2; 1 / 3 = 2 / 6; Floor(-7 / 2) = -4; not (1 / 0)}',
      'floats have one NaN and one zero': 'assert{NaN = NaN; NaN <= NaN; 1.0 / -0.0 = Inf; 2 * 1.5 = 3.0}',
      'numbers of different kinds differ':
        'A:comparable = 1.0\nB:comparable = 1\nassert{A <> B; A = 1.0; "a" <> array{97}; option{1} <> option{1.0}}',
      'all empty values are one': 'assert{"" = false; () = map{}; true = option{false}; true? = false}',
      'a tuple carries named arguments': 'assert{Apply(Scale, (2, ?By := 5)) = 10}',
      'the keys of a map are plain numbers': 'assert{for (K -> V : map{1 => 5}, K = 1) { K + V } = array{6}}',
      'a parametric type is a value': 'Make := box\nassert{Make(int){Item := 3}.Item = 3}',
      'an operator can be called by name': `assert{operator'+'(1, 2) = 3; prefix'-'(1) = -1; not operator'?'[false]}`,
      'comparisons chain': 'assert{1 < 2 < 3; not (1 < 3 < 2)}',
      'strings are bytes': `assert{"é".Length = 2; "a<# no #>\\{{1 + 1}" = array{'a', '\\{', '2'}}`,
      'maps keep their order': 'assert{for (K -> V : map{1 => 1, 2 => 2, 1 => 3}) { K } = array{2, 1}}',
      'any comparable value is a key': `assert{map{(point{X := 1}, "a") => 5}[(point{X := 1}, array{'a'})] = 5}`,
      'arrays are values': 'var A:[]int = array{1}\nassert{set A[0] = 2; B := A; set A[0] = 3; B[0] = 2; A[0] = 3}',
      'a loop goes over the array that it started with':
        'var A:[]int = array{}\nset A += array{1}\nfor (X : A) { set A += array{X} }\nassert{A = array{1, 1}}',
      'the rows of a grid are values': `var G:[][]int = array{array{0}, array{0}}
assert{set G[0][0] = 1; R := G[0]; set G[0][0] = 2; set G[1] = G[0]; set G[0][0] = 3; H := G; set G[0] += array{4}
    R = array{1}; H = array{array{3}, array{2}}; G = array{array{3, 4}, array{2}}}`,
      'a set that ends a condition is undone by the context around':
        'var M:[int]int = map{}\nassert{not (if (set M[1] = 1) {}; 1 = 2); M = map{}}',
      'what an option holds can be set':
        'var O:?int = option{1}\nvar E:?int = false\nassert{set O? += 2; O? = 3; not (set E? = 1)}',
      'structs are values': 'var P:point = point{}\nQ := P\nset P.X += 2\nassert{Q.X = 0; P = point{X := 2}}',
      'a failed call is undone': 'A := animal{}\nassert{A.Feed[1]; not A.Feed[0]; A.Meals = array{1}}',
      'a failed filter undoes its element': 'var N:int = 0\nfor (I := 1..4, (set N += I) > 0, I > 2) {}\nassert{N = 7}',
      'methods and defaults are overridden':
        'B:animal = bird{}\nassert{B.Name() = "flying animal"; B.Legs = 2; B.Log = "ab"}',
      'the outer constructor wins': 'B := MakeBird()\nassert{B.Legs = 1; B.Log = "made ab"}',
      'casts look at the class': 'A:named = animal{}\nassert{animal[A]; not bird[A]}',
      'functions are values': 'assert{Apply(Sum, (1, 2)) = 3; box(int){Item := 2}.Item.Twice() = 4}',
      'a default sees other parameters': 'assert{Scale(3) = 9; Scale(3, ?By := 2) = 6}',
      'a case chooses an arm': 'assert{case (suit.Spades) { suit.Hearts => 1, suit.Spades => 2 } = 2}',
      'defers run last first': 'A := animal{}\nassert{Tidy(A, true) = 1; A.Log = "a21"}',
      'a race cancels its loser':
        'A := animal{}\nW := race { Wait(A, "s", 2.0); Wait(A, "f", 1.0) }\nassert{W = "f"; A.Log = "afs"}',
      'a sync gives every result':
        'A := animal{}\nW := sync { Wait(A, "s", 2.0); Wait(A, "f", 1.0) }\nassert{W = ("s", "f")}',
      'a return leaves an arm and its function': 'N := First()\nassert{N = 7}',
      'a spawned task can be awaited': 'T := spawn{First()}\nN := T.Await()\nassert{N = 7}',
    }),
  )('%s', (_, script) => {
    expect(run(script, GAME)).toBeUndefined();
  });

  it('lets a qualifier choose among methods of one name', () => {
    const game = `base := interface { F()<transacts>:int }
middle := class(base):
    (base:)F<override>()<transacts>:int = 1
    (middle:)F()<transacts>:int = 2
leaf := class(middle):
    (base:)F<override>()<transacts>:int = 10 + (super:)F()
    (middle:)F<override>()<transacts>:int = 20 + (super:)F()
`;
    const script = 'M := middle{}\nL := leaf{}\nassert{M.(middle:)F() = 2; L.(base:)F() = 11; L.(middle:)F() = 22}';
    expect(run(script, game)).toBeUndefined();
  });

  it('gives an empty list to an override that takes one in place of no parameters', () => {
    const game = `base := class:
    Count()<transacts>:int = 7
wide := class(base):
    Count<override>(Items:[]int)<transacts>:int = Items.Length
`;
    expect(run('B:base = wide{}\nassert{B.Count() = 0}', game)).toBeUndefined();
  });

  it('lets a class override its extension methods', () => {
    const game = `base := class:
    (X:int).Scaled()<transacts>:int = X
    Run()<transacts>:int = 3.Scaled()
double := class(base):
    (X:int).Scaled<override>()<transacts>:int = X * 2
`;
    expect(run('assert{base{}.Run() = 3; double{}.Run() = 6}', game)).toBeUndefined();
  });

  it("calls an extension method by its module's name", () => {
    const game = 'Tools := module:\n    (X:int).Twice<public>()<transacts>:int = X * 2\n';
    expect(run('assert{2.(Tools:)Twice() = 4}', game)).toBeUndefined();
  });

  it("finds an object's final super class", () => {
    const game = `part := class<castable> {}
wheel := class<final_super>(part) {}
spare := class(wheel) {}
`;
    const script = 'assert{T := GetCastableFinalSuperClass[part, spare{}]; T[wheel{}]; not T[part{}]}';
    expect(run(script, game)).toBeUndefined();
  });

  it('casts by limits that are chained, or too large for a float', () => {
    const game = 'digit := type{X:int where 0 <= X <= 9}\nbelow := type{X:int where X < 9223372036854775807}\n';
    const script =
      'assert{digit[9]; not digit[10]; not digit[-1]; below[9223372036854775806]; not below[9223372036854775807]}';
    expect(run(script, game)).toBeUndefined();
  });

  it('knows what a generic constructor makes, and otherwise goes by the value', () => {
    const game = `box(t:type) := class { Item:t }
Box<constructor>(A:t where t:type)<transacts> := box(t){Item := A}
Same(A:t where t:type)<transacts>:t = A
Apply(F(:t)<transacts>:u, A:t where t:type, u:type)<transacts>:u = F(A)
`;
    expect(
      run('assert{"{Box(2).Item}" = "2"; Box(Box(3)).Item.Item * 2 = 6; Box(2.0).Item <> 2}', game),
    ).toBeUndefined();
    expect(run('assert{"{Apply(Same, 300)}" = "300"; Apply(Same, Box(300)).Item * 2 = 600}', game)).toBeUndefined();
  });

  it('shows what an assertion compared', () => {
    expect(run('assert{(1.0, "é") = (2.0, "é")}').message).toContain('failed: (1.0, "é") = (2.0, "é")');
  });

  it.each([
    ['X = 1 and X + 1 = 3', ' at `X + 1 = 3`: 2 = 3'],
    ['X = 1, (X > 0 and X > 1) and X = 1', ' at `X > 1`: 1 > 1'],
    ['Words.Find["a"], Mod[X + 1, X - 1]', ' at `Mod[X + 1, X - 1]`: X + 1 is 2, X - 1 is 0'],
    ['Words.Find["b"]', ': Words is array{"a"}'],
    ['X = 1; Word := Words[X]', ' at `Word := Words[X]`: Words is array{"a"}, X is 1'],
    ['X = 1, Words[X] = "a"', ' at `Words[X] = "a"`: Words[X] has no value'],
    ['X = 1, not X = 1', ' at `not X = 1`: X is 1'],
    ['X = 2 or Words.Length = 3', ': X is 1, Words.Length is 1'],
    ['X = 2 or X = 1, Off?', ' at `Off?`: Off is false'],
  ])('says where assert{%s} fails', (condition, why) => {
    const { message } = run(`X := 1\nOff := false\nWords := array{"a"}\nassert{${condition}}`);
    expect(message).toBe(`assert{${condition}} failed${why}`);
  });

  it('gives a run-time error its Verse stack', () => {
    const { message, frames } = run('\nOverflow(4294967296)', GAME);
    expect(message).toContain('Integer overflow');
    expect(frames).toEqual([
      { name: 'Overflow', file: 'game.verse', line: GAME.split('\n').length - 1 },
      { name: 'script', file: 'script', line: 2 },
    ]);
  });

  it.each([
    ['Deep(0)', 'Stack overflow', 'Deep'],
    ['var N:int = 0\nloop { set N = 1 }', 'Out of fuel', 'script'],
  ])('stops %s', (script, message, name) => {
    const error = run(script, GAME);
    expect([error.message, error.frames[0].name]).toEqual([expect.stringContaining(message), name]);
  });

  it('stops at a native that is not modelled, by name', () => {
    const error = run('button_device{}.Enable()');
    expect([error instanceof Unsupported, error.message]).toEqual([true, expect.stringContaining('/Enable')]);
  });

  it("treats JavaScript's own names and syntax as data", () => {
    const game = 'odd := class:\n    var __proto__:int = 1\n    prototype():string = "`\'\\"); throw 1 //"\n';
    const script = `O := odd{}\nset O.__proto__ += 1\nassert{O.__proto__ = 2; O.prototype().Length = 16}
assert{not map{"a" => 1}["constructor"]; map{"__proto__" => 1}.Length = 1}`;
    expect(run(script, game)).toBeUndefined();
  });
});

describe('kinds of numbers', () => {
  const game = `pair(t:type) := struct<computes>:
    Item:t
Same(A:t, B:t where t:subtype(comparable))<transacts><decides>:void = A = B
IsOne(A:t where t:subtype(comparable))<transacts><decides>:t = A = 1
StartsWithOne(A:[]t where t:subtype(comparable))<transacts><decides>:void = A[0] = 1
Echo(A:t, B:comparable where t:subtype(comparable))<transacts><decides>:t = A = B
wide := class:
    Value:comparable
narrow := class(wide):
    Value<override>:int = 1
Boxed(A:t where t:type)<transacts>:any = A
AllBoxed(A:[]t where t:type)<transacts>:[]any = A
crate(t:subtype(comparable)) := class:
    Item:t
    Take()<transacts>:t = Item
    HasOne()<transacts><decides>:void = Item = 1
    Is(Other:u where u:subtype(comparable))<transacts><decides>:u = Other = Item
    IsIn(Others:[]u where u:subtype(comparable))<transacts><decides>:void = Others[0] = Item
One()<transacts>:int = 1
source := class:
    Give()<transacts>:comparable = 2.0
    Take(N:int)<transacts><decides>:void = N = 2
ints := class(source):
    Give<override>()<transacts>:int = 1
    Take<override>(N:comparable)<transacts><decides>:void = { N = 1; N <> 1.0 }
Both(A:comparable, B:comparable)<transacts><decides>:void = A = B
`;

  it.each([
    `M := map{1 => "i", 1.0 => "f", 0o01 => "c"}\nassert{M.Length = 3; M[1] = "i"; M[1.0] = "f"; M[0o01] = "c"}`,
    'M := map{(1, 2) => 1, (1.0, 2) => 2, (1, 2) => 3}\nassert{M.Length = 2; M[(1, 2)] = 3; M[(1.0, 2)] = 2; not M[(1, 2.0)]}',
    'var M:[comparable]int = map{1 => 1}\nassert{set M[1.0] = 2; set M[1] += 5; not (set M[0o01] = 3; 1 = 2); M = map{1 => 6, 1.0 => 2}}',
    'K:comparable = 1.0\nJ:comparable = 1\nM := map{1 => 2}\nassert{not M[K]; M[J] = 2}',
    'assert{pair(int){Item := 1} <> pair(float){Item := 1.0}; pair(int){Item := 1} = pair(comparable){Item := 1}}',
    'assert{not Both[pair(int){Item := 1}, pair(float){Item := 1.0}]; Both[pair(int){Item := 1}, pair(int){Item := 1}]}',
    'assert{Echo[array{1}, array{1}][0] + 1 = 2; not Echo[option{1}, option{1.0}]}',
    'N := narrow{}\nW:wide = narrow{Value := 2}\nassert{N.Value + 1 = 2; W.Value = 2; W.Value <> 2.0}',
    'M := map{(1, 2) => (3, 4)}\nK:comparable = M[1, 2] or (0, 0)\nassert{M[1, 2](0) + 1 = 4; K = (3, 4)}',
    'A:any = 1\nassert{int[A] = 1; not float[A]}',
    'A:[]any = array{2.0}\nB:?any = option{2}\nC:any = 9223372036854775807\nassert{not int[A[0]]; not float[B?]; not float[C]}',
    'F:type{_()<transacts>:comparable} = One\nassert{F() = 1; F() <> 1.0}',
    'S:source = ints{}\nassert{S.Give() = 1; S.Give() <> 1.0; S.Take[1]}',
    'A := race { block { Sleep(0.0); 1 }; block { Sleep(1.0); 1.0 } }\nassert{A = 1; A <> 1.0}',
    'assert{StartsWithOne[array{1}]; int[Boxed(3)] = 3}',
    'A := array{1, 1.0}\nassert{A[0] <> A[1]; A.Find[1.0] = 1; A <> array{1.0, 1}; A = array{1} + array{1.0}}',
    'var A:[]comparable = array{1}\nset A += array{1.0}\nassert{A[0] = 1; A[1] <> 1; A[1] = 1.0}',
    'A:?comparable = option{1}\nB:?comparable = option{1.0}\nassert{A <> B; A = option{1}}',
    'A := if (1 < 2) then 1 else 1.0\nB := if (1 > 2) then 1 else 1.0\nassert{A <> B; A = 1; B = 1.0}',
    'P := (1, 1.0)\nassert{Same[1, 1]; not Same[1, 1.0]; not Both[P]; not IsOne[2]}',
    'assert{StartsWithOne[array{1}]; not StartsWithOne[array{1.0}]}',
    'assert{int[Boxed(1)] = 1; not int[Boxed(1.0)]; not int[AllBoxed(array{1.0})[0]]}',
    'assert{crate(int){Item := 1}.HasOne[]; not crate(float){Item := 1.0}.HasOne[]}',
    'C := array{crate(int){Item := 1}, crate(float){Item := 1.0}}\nassert{C[0].Item = 1; C[1].Item <> 1; C[1].Take() = 1.0}',
    'C := crate(int){Item := 1}\nassert{C.Is[1] + 1 = 2; not C.Is[1.0]}',
    'assert{IsOne[1] + 1 = 2; not IsOne[1.0]; comparable(1) = 1; comparable(1) <> 1.0}',
  ])('keeps them apart: %s', (script) => {
    expect(run(script, game)).toBeUndefined();
  });

  it.each(['crate(int){Item := 1}.IsIn[array{1.0}]', 'int[array{Boxed}[0](1.0)] > 0'])(
    'stops by name where generic code hides the kind: %s',
    (condition) => {
      const error = run(`assert{${condition}}`, game);
      expect([error instanceof Unsupported, error.message]).toEqual([true, expect.stringContaining('hides whether 1')]);
    },
  );
});

describe('features in combination', () => {
  const game = `coin := class:
    Worth:int
    Pay(?Cash:int)<transacts>:string = "cash"
    Pay(?Card:int)<transacts>:string = "card"
token := class(coin):
    Pay<override>(?Card:int)<transacts>:string = "token"
Mint<constructor>()<transacts> := coin{Worth := 1}
(Coin:coin).Doubled()<transacts>:int = Coin.Worth * 2
Appraise(Coin:t where t:subtype(coin))<transacts>:int =
    using { Coin }
    Worth + Doubled()
purse(t:type) := class:
    Item:t
small_purse := class(purse(int)):
    Emptied()<transacts>:purse(int) = super{Item := 0}
large_purse := class(purse(int)) {}
medal := class(coin):
    (medal:)Worth:float = 0.5
    Total()<transacts>:float = (medal:)Worth * (coin:)Worth
minted := class<castable> {}
rare := class(minted) {}
sieve(t:castable_subtype(minted)) := class:
    Keep(Found:minted)<transacts><decides>:t = t[Found]
Same(Value:t where t:type)<transacts>:t = Value
Apply(F(:t)<transacts>:u, Value:t where t:type, u:type)<transacts>:u = F(Value)
`;

  it.each([
    'assert{coin{Mint<constructor>(), Worth := 5}.Worth = 5}',
    'T := token{Worth := 1}\nassert{T.Pay(?Cash := 1) = "cash"; T.Pay(?Card := 1) = "token"}',
    'assert{Appraise(token{Worth := 2}) = 6}',
    'assert{small_purse{Item := 3}.Emptied().Item = 0}',
    'Both := array{small_purse{Item := 1}, large_purse{Item := 2}}\nassert{Both[0].Item <> 1.0; "{Both[1].Item}" = "2"}',
    'assert{sieve(rare){}.Keep[rare{}]; not sieve(rare){}.Keep[minted{}]}',
    'M := medal{(coin:)Worth := 4}\nassert{M.Total() = 2.0; M.(medal:)Worth = 0.5}',
    'assert{Apply(Same, 1) = 1; Apply(Same, 1) <> 1.0}',
    'assert{array{1.0}.(/Verse.org/Verse:)Length = 1}',
    'var N:int = 0\nassert{"{set N = 1; N + 1}" = "2"}',
  ])('%s', (script) => {
    expect(run(script, game)).toBeUndefined();
  });
});

describe('the depth of calls', () => {
  const game = `using { /Verse.org/Simulation }
Down(N:int)<transacts>:int = if (N > 1) then Down(N - 1) + 1 else 1
Again(N:int, Seconds:float)<suspends>:void =
    Sleep(Seconds)
    if (N > 0) { Again(N - 1, Seconds) }
`;

  it.each(['for (I := 1..200) { assert{Down(119) = 119} }', 'Again(200, 0.0)\nassert{Down(119) = 119}'])(
    'counts only the open calls since the last wait: %s',
    (script) => {
      expect(run(script, game)).toBeUndefined();
    },
  );

  it.each(['Down(5000)', 'Again(5000, -1.0)'])('stops %s', (script) => {
    expect(run(script, game).message).toContain('Stack overflow');
  });
});

describe('generated programs', () => {
  const small = fc.integer({ min: 0, max: 3 });
  const write = fc
    .tuple(small, small)
    .chain(([a, b]) =>
      fc.constantFrom(
        `set N += ${a}`,
        `set A[${a}] = N + ${b}`,
        `set A += array{${a}}`,
        `set A = Pet.Meals + A`,
        `set Pet.Meals = A`,
        `set Pet.Meals[${a}] += ${b}`,
        `set M[${a}] = A`,
        `set M[${a}][${b}] = N`,
        `set M[${a}] += array{${b}}`,
        `set A = M[${a}]`,
        `set P.X = N`,
        `set P.Words += array{Pet.Log}`,
        `set Pet.Log += "${a}"`,
        `Pet.Feed[${a}]`,
        `N > ${a}`,
      ),
    );
  const { steps } = fc.letrec<{ steps: string; step: string }>((tie) => ({
    steps: fc.array(tie('step'), { minLength: 1, maxLength: 4 }).map((items) => `(${items.join('; ')}; N >= 0)`),
    step: fc.oneof(
      { maxDepth: 3 },
      { arbitrary: write, weight: 4 },
      tie('steps').map((inner) => `option{${inner}}`),
      tie('steps').map((inner) => `not ${inner}`),
      fc.tuple(tie('steps'), tie('steps')).map(([one, other]) => `(${one} or ${other})`),
      fc.tuple(tie('steps'), tie('steps')).map(([one, other]) => `(if ${one} then ${other} else 0)`),
    ),
  }));

  it('leave every variable as it was when a context fails', () => {
    const state =
      '(N, for (X : A) { X }, for (K -> V : M) { (K, for (X : V) { X }) }, P, Pet.Log, for (X : Pet.Meals) { X })';
    const property = fc.property(steps, write, steps, (before, last, undone) => {
      const script = `var N:int = 0\nvar A:[]int = array{1, 2, 3}\nvar M:[int][]int = map{0 => A}\nvar P:point = point{}
Pet := animal{Meals := A}\noption{${before}}\nBefore := ${state}\noption{not (${last}; N < 0)}
if (${undone}, N < 0) {}\nassert{Before = ${state}}`;
      expect(run(script, GAME)).toBeUndefined();
    });
    fc.assert(property, { seed: 17, numRuns: 60 });
  });
});
