import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MAX_SOURCE_LENGTH, parse } from '../../../src/verse/syntax/parser';
import { Source } from '../../../src/verse/syntax/source';
import { childrenOf, descendants, type Node } from '../../../src/verse/syntax/tree';
import { SEED } from '../../support/rig';
import { SIMULATED } from '../../support/verse';

/** The tree's shape, without positions or the style of its blocks. */
function shape(node: Node | undefined): string {
  if (!node) return '';
  if (node.kind === 'name') return node.name;
  if ('text' in node) return node.text;
  const inner = childrenOf(node).map(shape).filter(Boolean).join(' ');
  if (node.kind === 'block' && node.items.length === 1) return inner;
  const name = node.kind === 'definition' || node.kind === 'member' ? `${node.kind} ${node.name?.name}` : node.kind;
  return `(${'operator' in node ? node.operator : name} ${inner})`;
}

function shapeOf(text: string): string {
  const { items, problems } = parse(text);
  expect(problems).toEqual([]);
  return items.map(shape).join(' ');
}

test.for([
  ['1 + 2 * -3', '(+ 1 (* 2 (- 3)))'],
  ['not A = B and C? or D', '(or (and (not (= A B)) (query C)) D)'],
  ['A < B and C > D', '(and (< A B) (> C D))'],
  ['for (K -> V : M, I := 0..9) {}', '(macro for (definition undefined M) (definition I (.. 0 9)) (block ))'],
  ['set A[0].B += 1', '(+= (member B (call A 0)) 1)'],
  [
    'X:[string]?int = map{"a" => false}',
    '(definition X (container string (optional int)) (macro map (=> (string ) false)))',
  ],
  ['"a{B + "{C}"}\\{<# no #>"', '(string (+ B (string C)))'],
  ['2.5E3 ++1', '(+ 2.5E3 (+ 1))'],
  ['A\n    > B', '(> A B)'],
  ['<#> a\n    b\n# c\n    d\nA', 'A'],
  ['((F)(X:int)):int = X', '(definition F (definition X int) int X)'],
  ['"{A; B}"', '(string (block A B))'],
  ['A.if.(B:)set', '(member set (member if A))'],
  ['A\n    .B()\n    .C', '(member C (call (member B A)))'],
  ['F(X:t where t:type)<computes>:t = X', '(definition F (where (definition X t) (definition t type)) t X)'],
])('%s', ([text, expected]) => expect(shapeOf(text!)).toBe(expected));

test('indented, braced and dotted blocks are one tree, whatever the line ends, tabs and comments', () => {
  const indented = 'F():void =\n    if (A):\n        B\n    else:\n        C\n';
  const forms = [
    'F():void = { if (A) { B } else { C } }',
    'F():void =\n{\n    if (A)\n    {\n        B\n    }\n    else\n    {\n        C\n    }\n}',
    'F():void = if (A). B else. C',
    'F():void =\n    if (A).\n        B\n    else.\n        C',
    'F():void is if (A) then B else C',
    'F():void\nis:\n    if (A) { B } else { C }',
    'F():void =\n    if:\n        A\n    then:\n        B\n    else:\n        C',
    'F():void = # line\n<# block <# nested #>\n#>\n    if (A <# in #>):\n        <#>\n            indented ( "\n        B\n    else:\n        C',
    indented.replaceAll('\n', '\r\n'),
    indented.replaceAll('    ', '\t'),
  ];
  for (const form of forms) expect(shapeOf(form)).toBe(shapeOf(indented));
});

test.for([
  'F() with <computes>:int = 1',
  'F()<(computes)>:int = 1',
  'F()<(A:) computes>:int = 1',
  'F()< <# -> #> computes <# -> #> >:int = 1',
  'F()<((A:)B:)computes>:int = 1',
])('%s has one effect', (text) => {
  expect(parse(text)).toMatchObject({ items: [{ effects: [{ name: 'computes' }] }], problems: [] });
});

test.for(['<A.(A:)level>', '<tagged{Tags := array{1}}>'])('%s is a specifier', (text) => {
  expect(parse(`X${text}:int = 1`)).toMatchObject({ items: [{ name: { name: 'X' }, specifiers: [{}] }], problems: [] });
});

test('an else belongs to the if that it is level with', () => {
  expect(shapeOf('if (A):\n    if (B):\n        C\nelse:\n    D')).toBe('(if A (if B C) D)');
});

describe('an error costs one line, and names its fix', () => {
  test.for([
    ['X := Foo(1, 2', 3100, 'never closed'],
    ['X := "open', 3100, 'not closed'],
    ['if (A == B) {}', 3100, 'single ='],
    ['if (A != B) {}', 3100, '<>'],
    ['if (A && B) {}', 3100, '"and"'],
    ['// note', 3100, 'Comments start with #'],
    ['X := [1, 2]', 3100, 'array{1, 2}'],
    ['X := 1.0f', 3100, 'no suffix'],
    ['if (A): B', 3100, 'next line'],
    ['X :=', 3104, 'Add an indented body'],
  ] as const)('%s', ([line, code, fix]) => {
    const source = new Source(
      'a',
      `c := class:\n    F():void =\n        ${line}\n        After := 1\n    G():void = {}\n`,
    );
    const found = source.tree.problems.map((each) => [source.placeOf(each.start).line, each.code, each.message]);
    expect(found).toEqual([[3, code, expect.stringContaining(fix)]]);
    const names = [...descendants(source.tree.items)].map((node) => node.kind === 'definition' && node.name?.name);
    expect(names).toEqual(expect.arrayContaining(['After', 'G']));
  });
});

test('mutated files never throw, and every position is inside the text', () => {
  const text =
    readFileSync(join(SIMULATED, 'Verse.digest.verse'), 'utf8') +
    'F():void =\n    if (X := A[0], "a{B}" = C):\n        set D += 1\n';
  const pieces = [
    '(',
    ')',
    '{',
    '}',
    '[',
    '<',
    '>',
    '<#',
    '#>',
    '<#>',
    '"',
    "'",
    '\\',
    ':',
    ':=',
    '.',
    ',',
    '\n',
    '\r',
    '\t',
    '@',
    'if',
    'else',
    '\0',
    '門',
  ];
  const edit = fc.tuple(fc.nat(text.length), fc.nat(20), fc.constantFrom('', ...pieces));
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 12 }), (edits) => {
    const mutated = edits.reduce((now, [at, cut, piece]) => now.slice(0, at) + piece + now.slice(at + cut), text);
    const { items, problems } = parse(mutated);
    return [...descendants(items), ...problems].every(
      ({ start, end }) => start >= 0 && start <= end && start <= mutated.length,
    );
  });
  fc.assert(property, { seed: SEED, numRuns: 3000 });
});

test.for([
  '(',
  '[',
  'a{',
  '"{',
  '-',
  'not ',
  'a+',
  'a.',
  'a:',
  'a:=',
  'a=>',
  'if(a){b}else ',
  'a<b{',
  '@a ',
  '<#',
  'f(\n',
  'x where ',
  'a of ',
  'return ',
])('a million of %j end in a problem, not a crash or a hang', (piece) =>
  expect(parse(piece.repeat(Math.floor(1_000_000 / piece.length))).problems.length).toBeGreaterThan(0),
);

test('limits are stated, and what is under them parses', () => {
  expect(parse(`X := "${'x'.repeat(5_000_000)}"`).problems[0]!.message).toContain(`limit of ${MAX_SOURCE_LENGTH}`);
  expect(parse(`${'('.repeat(300)}1${')'.repeat(300)}`).problems[0]!.message).toContain('200 levels');
  expect(parse(`${'('.repeat(150)}1${')'.repeat(150)}`).problems).toEqual([]);
  expect(parse(`X := array{${'1,'.repeat(1_000_000)}1}`).problems).toEqual([]);
});
