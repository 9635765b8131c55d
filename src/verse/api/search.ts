import { remember } from '../../base/maps';
import { type Judge, Ranking, type Reading } from '../../base/ranking';
import { phraseOf } from '../../base/words';
import type { Declared } from '../model/declared';
import { type Catalogue, isDevice } from './catalogue';
import { docOf, isVisible, shortDoc, signatureOf } from './signature';
import { dottedName, usesOf } from './uses';

const WEIGHTS = { name: 4, uses: 3, owner: 1, doc: 2, members: 1, memberDocs: 0.4 };
/** Over a thousand definitions that each stand for one item or colour. */
const LIST_MODULES = /\/(Weapons|Items|NamedColors)(\/|$)/;

const rankings = new WeakMap<Declared[], Promise<Ranking<Declared>>>();
const searchable = new WeakMap<Declared[], [Declared, string][]>();

function membersOf(declared: Declared): Declared[] {
  return declared.isType ? declared.all.filter(isVisible) : [];
}

function standing(declared: Declared): number {
  if (declared.origin === 'built-in' && LIST_MODULES.test(declared.module.path)) return 0.2;
  return (isDevice(declared) || usesOf(declared).length ? 2 : 1) * (declared.marked('deprecated') ? 0.6 : 1);
}

/** A definition's name, that with its documentation, and its uses. */
export function phrasesOf(declared: Declared): string[] {
  const [name, doc] = [phraseOf(dottedName(declared)), shortDoc(declared, 200)];
  if (standing(declared) < 0.5) return [name];
  return [doc ? `${name}: ${doc}` : name, ...usesOf(declared)];
}

const READING: Reading<Declared, keyof typeof WEIGHTS> = {
  fieldsOf: (declared) => ({
    name: declared.name,
    uses: usesOf(declared).join(' '),
    doc: docOf(declared),
    owner: declared.owner!.isType ? declared.owner!.name : '',
    members: membersOf(declared)
      .map(({ name }) => name)
      .join(' '),
    memberDocs: membersOf(declared).map(docOf).join(' '),
  }),
  weights: WEIGHTS,
  namesOf: (declared) => [declared.name, dottedName(declared)],
  phrasesOf,
  standing,
};

/** A device stands for its members, which are much alike from one to the next, and an enum for its values. */
function rowsOf(layer: Declared[]): Declared[] {
  return layer.flatMap((each) => (isDevice(each) || each.kind === 'enum' ? each : [each, ...membersOf(each)]));
}

/** What modules define, and members, best first. A name's further overloads come last, so that they crowd nothing out. */
export async function searchByQuery(catalogue: Catalogue, query: string, judge: Judge): Promise<Declared[]> {
  const layers = catalogue.layers.map((layer) => remember(rankings, layer, () => Ranking.of(rowsOf(layer), READING)));
  const found = await Ranking.searchAll(await Promise.all(layers), query, judge);
  const firsts = new Map<string, Declared>();
  for (const each of found) remember(firsts, `${each.owner!.path}/${each.name}`, () => each);
  return [...new Set([...firsts.values(), ...found])];
}

/** Definitions and members whose signature fits a pattern, then those whose documentation does. */
export function searchByPattern(catalogue: Catalogue, matches: (text: string) => boolean): Declared[] {
  const entries = catalogue.layers.flatMap((layer) =>
    remember(searchable, layer, () =>
      layer
        .flatMap((declared) => [declared, ...membersOf(declared)])
        .map((declared): [Declared, string] => [declared, signatureOf(declared)]),
    ),
  );
  const rank = ([declared, signature]: [Declared, string]): number =>
    matches(declared.name) ? 2 : matches(signature) ? 1 : matches(docOf(declared)) ? 0.1 : 0;
  return entries
    .map((entry) => ({ declared: entry[0], rank: rank(entry) }))
    .filter((hit) => hit.rank)
    .map((hit) => ({ ...hit, rank: hit.rank * Math.min(1, standing(hit.declared)) }))
    .toSorted((a, b) => b.rank - a.rank)
    .map(({ declared }) => declared);
}
