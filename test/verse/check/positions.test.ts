import { describe, it } from 'vitest';
import { expectClean, expectFindings } from '../../support/checker';

const SHOP = 'Shop := module { Price<public>(:int):void = {}; Price(:float):void = {}; vault := module {} }\n';
const DOOR = 'door := class { Width:int = 1; Open():void = {} }\n';
const TILL = 'till := class { Add(:int):void = {}; Add(:string):void = {} }\n';

/** Each has one mistake, on its last line. */
const WRONG: Record<string, [code: string, number: number, fix: string][]> = {
  'unknown names': [
    ['@tooltip Gold:int = 1', 3506, 'Unknown name tooltip'],
    ['@tooltip("Coins") Gold:int = 1', 3506, 'Unknown name tooltip'],
    ['side := enum { @tooltip Left }', 3506, 'Unknown name tooltip'],
    [`${SHOP}${DOOR}Run(Door:door):void = Door.(Shop:)Open()`, 3506, 'Shop has no Open'],
    ['Gold:int = 1\nRun():int = (Run:)Gold', 3506, 'Run has no Gold'],
    [`${DOOR}(:int).Slam():void = {}\nRun(Door:door):void = { using { Door }; Slam() }`, 3506, 'Unknown name Slam'],
    ['Using { /Verse.org/Random }', 3506, 'Write using'],
    ['Run():void = (Shop:)array{}', 3506, 'Unknown name Shop'],
    [`${SHOP}Run():void = ((Shop:)cellar:)Open()`, 3506, 'Shop has no cellar'],
    ['Run()<no_rollback>:void = {}', 3506, 'the default'],
    ['Run():void = array<fast>{}', 3506, 'no specifier <fast>'],
    ['Run():int = { (Gold := 1; Gold); Gold }', 3506, 'Unknown name Gold'],
    ['Run():int = { case (Gold := 1) { _ => 0 }; Gold }', 3506, 'Unknown name Gold'],
    ['Run():void = for ((Bank:)I := 1..2) {}', 3506, 'Unknown name Bank'],
    ['Run()<decides>:int = first (I := 1..2) { Gold }', 3506, 'Unknown name Gold'],
    ['side := enum { Left }\nRun():void = side.Right()', 3506, 'no member Right'],
    [`${DOOR}Run():door = door{Open := 1}`, 3506, 'a method, not a field'],
    [`${DOOR}Run(Door:door):void = Door.(super:)Open()`, 3506, 'Leave the qualifier out'],
    [`${SHOP}Run():void = (Shop:)Price(1)`, 3506, 'Add using { Shop }'],
    ['Run():int = (/Verse.org/Random:)GetRandomInt(1, 6)', 3506, 'Add using { /Verse.org/Random }'],
    ['side := enum { Left }\nRun():side = (side:)Left', 3506, 'Write side.Left'],
    ['Run():void = (/Verse.org/Verse:)print("a")', 3506, 'has no print'],
    ['Shop := module { (:int).Tax<public>():void = {} }\nRun():void = (Shop:)Tax(1)', 3506, 'Shop has no Tax'],
    [`${DOOR}${TILL}Run(Till:till):int = { using { Till }; (door:)Width }`, 3506, 'needs a door'],
    [`${DOOR}${TILL}(:door).Slam():void = {}\nRun(Door:door):void = Door.(till:)Slam()`, 3506, 'no member Slam'],
    ['using { /MyIsland/Shop }', 3587, 'no module /MyIsland/Shop'],
  ],
  access: [
    [`${SHOP}Run():void = Shop.Price(1.0)`, 3593, 'Price is internal'],
    [`${SHOP}Gold<scoped{Shop.vault}>:int = 1`, 3593, 'vault is internal'],
    [`${DOOR}box<public>(t:subtype(door)) := class {}`, 3593, 'more accessible than its type door'],
    ['item<public> := class { Gold:int }', 3593, 'Give it a default'],
    ['key := class<persistent> {}', 3593, 'Write <persistable>'],
    ['@experimental Gold:int = 1', 3593, 'Only Epic'],
    ['Run(Value:accessor):void = {}', 3593, 'Only Epic'],
    ['price := struct { Gold<internal>:int = 1 }', 3594, 'fields are public'],
    [`${DOOR}Gold<scoped{door}>:int = 1`, 3614, 'lists modules'],
  ],
  attributes: [
    [`${DOOR}@door Gold:int = 1`, 3553, 'no attribute'],
    [`${DOOR}Gold<door>:int = 1`, 3553, 'no specifier'],
    ['Run():void = { var Gold:int = 1; @public set Gold = 2 }', 3604, 'before a definition'],
  ],
  'type variables': [
    ['Make(Count:int where t:type):?t = false', 3503, 'No parameter uses t'],
    ['Run(Value:t where t:int):void = {}', 3502, 'subtype'],
    ['box(Size:int) := class {}', 3502, 'only types'],
    ['Same(t:type, Value:t):t = Value\nRun():void = Same(int, 1.0)', 3509, 'wants int'],
    ['box(t:type) := struct { Value:t }\nRun(Box:box(any))<decides>:void = Box = Box', 3509, 'not defined'],
  ],
  definitions: [
    ['Run(?A:int = B, ?B:int = 1):void = {}', 3502, 'earlier parameters'],
    ['price := struct {}\nMake<constructor>() := price{}', 3502, 'no constructors'],
    ['item := class { Gold := 1 + 2 }', 3547, 'Only in a function'],
    ['item := class { Gold:int = external{} }', 3558, 'digests only'],
    ['List:type = []int', 3549, 'Write List :='],
    ['Seen:[[]int]logic = map{}', 3502, 'key of a map'],
    ['comparable:int = 1', 3532, 'already'],
    ['local:int = 1', 3514, 'reserved'],
    ['Run():void = { set := 1 }', 3514, 'reserved'],
    ['item := class { price:price }', 3502, 'its own type'],
    ['Run(Next:Run):void = {}', 3502, 'its own type'],
    ['Run():void = { price:price = 1 }', 3502, 'its own type'],
    ['Gold:for (I := 0..1) { int } = 1', 3502, 'Write one type'],
    ['side(t:type) := enum { Left }', 3502, 'takes no parameters'],
    ['item := class { Gold:int = 1; Twice:int = (item:)Gold * 2 }', 3502, 'not made yet'],
    [`${DOOR}gate := class(door) { (door:)Open():void = {} }`, 3523, 'Open<override>'],
    [
      `${DOOR}tall := interface {}\ngate := class(door, tall) { (tall:)Open<override>():void = {} }`,
      3523,
      'first defined',
    ],
    ['item := class { (Gold:int).Twice<override>():int = 1 }', 3523, 'inherits no Twice'],
    ['list := []int\nitem := class(list) {}', 3590, 'A base must be'],
    ['Run():void = { Random := import(/Verse.org/Random) }', 3502, 'in a module'],
    ['Gold:int = 1\nRun():int = (Gold:)Gold', 3612, 'a module or a type'],
  ],
};

describe.each(Object.entries(WRONG))('%s', (_, cases) => {
  it.each(cases)('%j gives %i', (code, number, fix) => expectFindings(code, [code.split('\n').length, number, fix]));
});

describe('what is right', () => {
  it.each([
    `${SHOP}Run():void = Shop.Price(1)`,
    'item<public> := class<abstract> { Gold:int }',
    'item := class { Gold:int; Offer<localizes>:message = "For {Gold}" }',
    'step := enum { (step:)if, (step:)return }\nFirst:step = step.if',
    `${TILL}kiosk := class(till) { Add(:float):void = {} }
booth := class(kiosk) { Add<override>(:int):void = {}; Run():void = { Add(1); Add(1.0); Add("one") } }`,
    `${TILL}kiosk := class(till) { Add<override>(:[]char):void = {}; Run():void = { Add(1); Add("one") } }`,
    'sack(t:type) := class {}\nsack(k:type, v:type) := class { Value:v }\nbank := class(sack(int, int)) { Get():int = Value }',
    'list(t:type)<converges> := []t',
    'digit := type{X:int where (X) < (10)}\nTop:digit = 9',
    'Run():int = { (Gold := 1); Gold }',
    'Run(?A:int = 1, ?B:int = A):void = {}',
    'using { /friend@fortnite.com/Library }',
  ])('%j', (code) => expectClean(code));
});

it('keeps a constant from those in other files of its module', () => {
  expectFindings({ 'a.verse': 'Gold:int = 1', 'b.verse': 'Twice:int = Gold * 2' }, [1, 3502, 'one file']);
  expectClean({ 'Shop/a.verse': 'Gold<public>:int = 1', 'b.verse': 'Twice:int = Shop.Gold * 2' });
});
