// Corners of the language in which a rule must stay silent, each beside the nearest mistake.
import { expect, test } from 'vitest';
import { findingsOf } from '../../support/checker';

const AROUND = `pet := class {}
cat := class(pet) {}
feeder(t:type) := interface { Feed(:t):void }
Pat(:pet):void = {}
Keep(:any):void = {}
`;
const errorsOf = (code: string) => findingsOf(AROUND + code).filter(({ severity }) => severity === 'error');

/** In each row, the text has a slot `$`, and the two words are what is right and what is wrong there. */
test.each([
  ['Give(To:feeder(t), X:t where t:type):t = X\nF(To:feeder(pet)):$ = Give(To, cat{})', 'cat', 'int'],
  ['Give(To:feeder(t), X:t where t:subtype(comparable)):void = {}\nF(To:feeder(any)):void = Give(To, $)', '1', 'cat{}'],
  ['Each(Do(:t):void where t:subtype(comparable)):void = {}\nF():void = Each($)', 'Keep', 'Pat'],
  ['tag2(t:type) := class {}\nGet(:tag2(t), X:t where t:type):t = X\nF():$ = Get(tag2(float){}, 1)', 'int', 'float'],
  ['safe(t:type) := class { X$:?t = false }\nF(S:safe(pet)):safe(cat) = S', '<private>', '<public>'],
  ["operator'?'(X:cat)<decides><transacts>:int = 1\nF(X:$)<decides><transacts>:int = X?", 'cat', 'pet'],
  ['none := type{X:int where X > $, X < 3}\nF(X:none):type{Y:int where Y > 10} = X', '5', '0'],
  [
    'F(:type{X:int where X < 9223372036854775807}):void = {}\nF(:type{X:int where X >= $}):void = {}',
    '9223372036854775807',
    '0',
  ],
  [
    'cage(t:type) := class { Put(:t):void = {} }\nFor(:t where t:type):cage(t) = cage(t){}\nF():void = $.Put(pet{})',
    'For(cat{})',
    'cage(cat){}',
  ],
  ['With(:t, Do(:t):void where t:type):type{_(:t):void} = Do\nF():void = With(cat{}, Pat)$', '(pet{})', '[pet{}]'],
  ['Or(X:?t, ?Count:int = $ where t:type):int = Count', '1', '1.0'],
  ['Or(X:?t, ?Count:int = 1 where $:type):int = Count', 't', 'u'],
  ['nat1 := type{X:int where X >= 1}\nF(Y:type{X:$ where X <= 5}):nat1 = Y', 'nat1', 'int'],
  ["F():int = operator'$'(1, 2)", '+', '^'],
  ['F()<decides><transacts>:void = not { $ }', '1 = 2', '1'],
  ['F(A:int, B:$)<decides><transacts>:void =\n    A<B\n    (A + 1)>A', 'int', 'float'],
  ['Cap:int = Floor($)', '7', 'Min(7, 8)'],
  ['Shop := module { Cap:int = $ }\nLimit:int = 1', 'Limit', 'Cap'],
  ['F():int = $(9223372036854775808)', '-', '+'],
  ['box := class { (Size:int = 1) }\nF(B:box):int = B.$', 'Size', 'Mass'],
  ['Shop := module { (Cap<public>:int = 1) }\n(using { Shop })\nLimit:int = $', 'Cap', 'Top'],
  ['side := enum { (Left), Right }\nF():side = side.$', 'Left', 'Up'],
  ['box := (class) { Size:int }\nF():box = box{(Size := $)}', '1', '"a"'],
  ['Roll(?Sides:int = 6):int = Sides\nF():int = Roll((?Sides := $))', '8', '8.0'],
  ['F():int = { (X) := $; X }', '1', '"a"'],
  ['F(X:int):[int]int = case (X) { (_ => map{(1 => $)}) }', '2', '"a"'],
  ['big := type{((X:int) where X > 9)}\nF():big = $', '10', '9'],
  [
    'cage(t:type) := class { Put(:[]t):void = {} }\nFor(:t where t:type):cage(t) = cage(t){}\nF():void = $.Put(array{pet{}})',
    'For(cat{})',
    'cage(cat){}',
  ],
  ['With(:t, Do(:t):void where t:type):type{_(:t):void} = Do\nF():type{_(:pet):$} = With(cat{}, Pat)', 'void', 'int'],
  ['For(:t, To:feeder(t) where t:type):feeder(t) = To\nF(To:feeder(any)):$ = For(cat{}, To)', 'feeder(int)', 'int'],
  [
    'mark(t:type) := class {}\nGet(:mark(feeder(t)), X:t where t:type):t = X\nF(M:mark(feeder(pet))):$ = Get(M, 1)',
    'int',
    'pet',
  ],
  [
    'shop(t:type) := interface { Get():t }\nmall := interface(shop(pet)) {}\nstall := class<abstract>(mall$) {}\nF(S:stall):shop(cat) = S',
    ', shop(cat)',
    '',
  ],
  [
    'mark(t:type) := class {}\nGet(:mark(t), :t where t:subtype(pet)):void = {}\nF(M:mark(int)):void = Get(M, $)',
    'cat{}',
    '1',
  ],
  ['mark(t:type) := class {}\nGet(:mark(t) where t:subtype(pet)):void = {}\nF(M:$):void = Get(M)', 'mark(int)', 'int'],
  [
    'shop := class { Get():pet = pet{} }\nstall := class(shop) { Get<override>():cat = cat{}; F():$ = (shop:)Get() }',
    'cat',
    'int',
  ],
  [
    'shop := class { Get():pet = pet{} }\nstall := class(shop) { Get<override>():cat = cat{} }\nF(S:$):cat = S.(shop:)Get()',
    'stall',
    'shop',
  ],
  ['hen := class { Lay():void = {} }\n$', 'Farm := module { (:hen).Lay():void = {} }', '(:hen).Lay():void = {}'],
  ['Town := module {}\nFarm := module { hen := class {}; Feed<$>(:hen):void = {} }', 'scoped{Town}', 'public'],
  ['hen := class { Lay():void = {}; ($).Lay():void = {} }', ':hen', ':egg'],
  ['$\npets := []pet', 'Kind:type = pets', 'herds := []pets'],
  ['F():void = $(?Count := 1)', 'Keep', 'Pat'],
  ['Shop := module { near := $ }\nnear := scoped{Shop}', 'scoped{Shop}', 'int'],
  ['F():tuple((int, $)) = (1, 2)', 'int', 'float'],
  ['F(Name:string):string = $Name', '+', '-'],
  ['F():void = { Seen := map{array{1} => 1, $ => 2} }', '1', 'array{2}'],
  ['$unique():int = 1', '(:int).', ''],
  [
    'Shop := module { Till := module {} }\n$',
    'Till2 := import(/me@fortnite.com/Game/Shop/Till)',
    'using { Shop.Till }',
  ],
  ['box(t:type) := class { $ }', 'block { X:?box(int) = false }', 'X:?box(int) = false'],
  ['F()<decides><transacts>:int = { profile("F") { return 1 }$ }', '', '; 2'],
  ['Shop := module { Cap<public>:int = 1 }\nS :=\n    import(/me@fortnite.com/Game/Shop)\nF():int = S.$', 'Cap', 'Top'],
  ['F():int = $\t<# least #>9223372036854775808', '-', '+'],
  ['first := class {}\nF():first = first$', '{}', '(1) {}'],
  ['box(t:type):type = $', 'class {}', 'block { class {} }'],
  ['Roll()$:int = 4\nF(?X:int = Roll())<computes>:int = X', '<transacts>', '<suspends>'],
  ['F(G:generator(float)):[]float = for (K -> V : $) { K }', 'G', 'array{1.0}'],
  ['box(t:type) := class { (X:t).Same():t = X }\nints := class(box(int)) { F():int = $.Same() }', '1', '"a"'],
  ['box(t:type) := class { X:t }\nF(B:box(int)):$ = { using { B }; (box(int):)X }', 'int', 'float'],
  ['F(P:pet, C:cat):void = { using { C }; $ }', 'block { using { P } }', 'using { P }'],
  ['box := class { X:int = 1 }\nF(B:box):int = if (using { $ }; X > 0) then X else 0', 'B', 'box'],
  [
    'two(t:type, u:type) := class { A:t }\nswapped(t:type, u:type) := two(u, t)\nMake<constructor>() := swapped(int, float){A := $}\nF():float = Make().A',
    '1.0',
    '1',
  ],
  [
    'fed := interface {}\npetted := interface {}\ndog := class(fed, petted) {}\nhen := class(fed, petted) {}\nBoth(:t, :t where t:subtype(fed)):void = {}\nF():void = Both(dog{}, $)',
    'hen{}',
    'cat{}',
  ],
])('%s', (text, right, wrong) => {
  expect(errorsOf(text.replace('$', right))).toEqual([]);
  expect(errorsOf(text.replace('$', wrong))).not.toEqual([]);
});
