import type MiniSearch from 'minisearch';
import { ToolError } from './errors';
import { pushTo, remember } from './maps';
import { editsBetween } from './nearest';
import { loosely } from './spelling';
import { spelledOut, stem, SYNONYMS, wordsOf } from './words';

/** How the remark about words that fit nothing begins. */
export const NO_NAME_HAS = 'No name has';
const MAX_QUERY = 500;
const MAX_PHRASE = 300;
const SYNONYM_WEIGHT = 0.6;
const CORRECTION_WEIGHT = 0.4;
const MOST_CORRECTIONS = 20;

type Term = [stem: string, weight: number];

interface Hit {
  id: number;
  score: number;
  /** How many of the query's words the item has. */
  words: number;
  /** Whether a matched word is in a main field: a field with at least half the greatest weight. */
  main: boolean;
}

interface Part<T> {
  ranking: Ranking<T>;
  hits: Hit[];
}

/** The default `limit` of a ranked reply. Rows further down tend to match only one word of the query. */
export const BEST_FEW = 20;

function checkLength(query: string): void {
  if (query.length > MAX_QUERY) throw new ToolError(`query: it holds at most ${MAX_QUERY} characters.`);
}

/** To refuse a query before anything is indexed for it. */
export function checkQuery(query: string | undefined): void {
  if (query === undefined) return;
  checkLength(query);
  if (!wordsOf(query).length)
    throw new ToolError('query: it has no word to look for. Name the thing, or leave it out.');
}

/** Tells how close texts are in meaning to a query. */
export interface Judge {
  /** A cosine for each line of `texts`, or undefined if only words can be matched now. */
  closeness(texts: () => string, query: string): Promise<Float32Array | undefined>;
  foundNothing(): void;
}

/** How to read one kind of thing. */
export interface Reading<T, F extends string = string> {
  /** The texts whose words are matched. */
  fieldsOf: (item: T) => Record<F, string>;
  weights: Record<F, number>;
  /** A query that is one of these puts the item first. */
  namesOf?: (item: T) => string[];
  /** What the item is, in words as people write them. The closest to a query counts. */
  phrasesOf: (item: T) => string[];
  /** Scales an item's score, whatever the query. */
  standing?: (item: T) => number;
}

/** How one kind of search weighs words against meaning, whose measure is a cosine. Tuned on bench/requests. */
interface Manner {
  /** The order without a model. */
  byWords: (a: Hit, b: Hit) => number;
  /** What having all of the query's words adds. */
  allWords: number;
  /** The least closeness of an item that has none of them. */
  least: number;
}

const BROAD: Manner = { byWords: (a, b) => b.score - a.score, allWords: 0.03, least: 0.25 };
const NARROWING: Manner = {
  byWords: (a, b) => b.words - a.words || b.score - a.score || a.id - b.id,
  allWords: 0.2,
  least: 0.4,
};
/** What the best score by words adds. */
const BEST_BY_WORDS = 0.15;
/** What twice the standing adds. */
const DOUBLE_STANDING = 0.06;
/** How far behind the closest item one with none of the words may be. */
const NEARLY = 0.2;

/** Ranks things by a query's words and, with a model, by its meaning. */
export class Ranking<T> {
  private readonly standings: number[];
  private readonly byName = new Map<string, T[]>();
  /** Each distinct phrase as a line, and for each item the lines that are its own. */
  private phrases?: { texts: string; lines: number[][] };

  private constructor(
    private readonly index: MiniSearch,
    private readonly items: readonly T[],
    private readonly reading: Reading<T>,
    /** A word for each stem in the index. */
    private readonly spellings: Map<string, string>,
  ) {
    this.standings = items.map((item) => reading.standing?.(item) ?? 1);
    for (const item of items)
      for (const name of reading.namesOf?.(item) ?? []) pushTo(this.byName, loosely(name), item);
  }

  static async of<T, F extends string>(items: readonly T[], reading: Reading<T, F>): Promise<Ranking<T>> {
    const { default: Index } = await import('minisearch');
    const spellings = new Map<string, string>();
    const processTerm = (word: string): string => {
      const term = stem(word);
      if (!spellings.has(term)) spellings.set(term, word);
      return term;
    };
    const index = new Index({ fields: Object.keys(reading.weights), tokenize: wordsOf, processTerm });
    for (const [id, item] of items.entries()) index.add({ id, ...reading.fieldsOf(item) });
    return new Ranking(index, items, reading, spellings);
  }

  /** Several rankings as one. Each is scaled to the size of the largest, since a word's weight depends on that. */
  static async searchAll<T>(rankings: Ranking<T>[], query: string, judge: Judge): Promise<T[]> {
    const rarest = ({ items }: Ranking<T>): number => Math.log(1 + (items.length + 0.5) / 1.5);
    const most = Math.max(...rankings.map(rarest));
    const parts = rankings.map((ranking) => {
      const { hits } = ranking.scores(query);
      for (const hit of hits) hit.score *= most / rarest(ranking);
      return { ranking, hits };
    });
    return Ranking.order(parts, query, judge, BROAD);
  }

  /**
   * For short texts, where each word of a query narrows the search: items that match more words come first. An item
   * that matches fewer words than the best is kept if it matches at least half as many, with a match in a main field.
   * `remarks` name the words that were not taken as typed.
   */
  async searchNarrowing(query: string, judge: Judge): Promise<{ found: T[]; remarks: string[] }> {
    const { hits: all, remarks } = this.scores(query);
    const most = all.reduce((best, { words }) => Math.max(best, words), 0);
    const hits = all.filter(({ words, main }) => words === most || (main && words * 2 >= most));
    return { found: await Ranking.order([{ ranking: this, hits }], query, judge, NARROWING), remarks };
  }

  /** Exact names come first. The rest go by meaning and words together, or else by words. */
  private static async order<T>(parts: Part<T>[], query: string, judge: Judge, manner: Manner): Promise<T[]> {
    const closeness = await Promise.all(parts.map(({ ranking }) => ranking.closeness(query, judge)));
    const ranked = closeness.every((each) => each !== undefined)
      ? Ranking.blend(parts, closeness, query, manner)
      : parts
          .flatMap(({ ranking, hits }) => hits.map((hit) => ({ hit, item: ranking.items[hit.id]! })))
          .toSorted((a, b) => manner.byWords(a.hit, b.hit));
    const exact = new Set(parts.flatMap(({ ranking }) => ranking.byName.get(loosely(query)) ?? []));
    const all = ranked.map(({ item }) => item);
    const found = exact.size ? [...new Set([...all.filter((item) => exact.has(item)), ...exact, ...all])] : all;
    if (!found.length) judge.foundNothing();
    return found;
  }

  /** Every hit by words, and what is nearly as close in meaning as the closest. */
  private static blend<T>(parts: Part<T>[], closeness: number[][], query: string, manner: Manner): { item: T }[] {
    const best = parts.flatMap(({ hits }) => hits).reduce((most, { score }) => Math.max(most, score), 0);
    const closest = Math.max(...closeness.map((each) => each.reduce((most, value) => Math.max(most, value), 0)));
    const least = Math.max(manner.least, closest - NEARLY);
    const asked = new Set(wordsOf(query).map(stem)).size;
    const scored: { item: T; score: number }[] = [];
    for (const [part, { ranking, hits }] of parts.entries()) {
      const byWords = new Float32Array(ranking.items.length);
      for (const { id, score, words } of hits)
        byWords[id] = (BEST_BY_WORDS * score) / best + (manner.allWords * words) / asked;
      for (const [id, close] of closeness[part]!.entries()) {
        if (!byWords[id] && close < least) continue;
        scored.push({
          item: ranking.items[id]!,
          score: close + byWords[id]! + DOUBLE_STANDING * Math.log2(ranking.standings[id]!),
        });
      }
    }
    return scored.toSorted((a, b) => b.score - a.score);
  }

  /** For each item, the cosine of its closest phrase. */
  async closeness(query: string, judge: Judge): Promise<number[] | undefined> {
    if (!this.items.length || !wordsOf(query).length) return this.items.map(() => 0);
    const ofLines = await judge.closeness(() => (this.phrases ??= this.listPhrases()).texts, spelledOut(query));
    if (!ofLines) return undefined;
    return this.phrases!.lines.map((own) => own.reduce((most, line) => Math.max(most, ofLines[line]!), 0));
  }

  private listPhrases(): { texts: string; lines: number[][] } {
    const lineOf = new Map<string, number>();
    const lines = this.items.map((item) =>
      this.reading
        .phrasesOf(item)
        .map((phrase) => remember(lineOf, phrase.slice(0, MAX_PHRASE).replaceAll(/\s+/g, ' '), () => lineOf.size)),
    );
    return { texts: [...lineOf.keys()].join('\n'), lines };
  }

  private scores(query: string): { hits: Hit[]; remarks: string[] } {
    checkLength(query);
    const totals = new Map<number, Hit>();
    const [remarks, unknown]: [string[], string[]] = [[], []];
    for (const [term, word] of new Map(wordsOf(query).map((each) => [stem(each), each]))) {
      let hits = this.hitsOf([term, 1], ...(SYNONYMS.get(term) ?? []).map((each): Term => [each, SYNONYM_WEIGHT]));
      if (!hits.size) {
        const meant = this.corrections(term);
        hits = this.hitsOf(...meant);
        const spelled = meant.slice(0, 3).map(([each]) => `"${this.spellings.get(each)}"`);
        if (meant.length) remarks.push(`Read "${word}" as ${spelled.join(' or ')}.`);
        else unknown.push(`"${word}"`);
      }
      for (const [id, hit] of hits) {
        const { score = 0, words = 0, main = false } = totals.get(id) ?? {};
        totals.set(id, { id, score: score + hit.score, words: words + 1, main: main || hit.main });
      }
    }
    for (const hit of totals.values()) hit.score *= Math.sqrt(hit.words) * this.standings[hit.id]!;
    if (unknown.length) remarks.push(`${NO_NAME_HAS} ${unknown.join(' or ')}.`);
    return { hits: [...totals.values()], remarks };
  }

  /** A word counts once for an item: as the best of the terms that stand for it. */
  private hitsOf(...terms: Term[]): Map<number, Hit> {
    const best = new Map<number, Hit>();
    const heaviest = Math.max(...Object.values(this.reading.weights));
    for (const [term, weight] of terms) {
      for (const found of this.index.search(term, { boost: this.reading.weights, processTerm: (text) => text })) {
        const id = found.id as number;
        const { score = 0, main = false } = best.get(id) ?? {};
        const inMain = found.match[term]!.some((field) => this.reading.weights[field]! * 2 >= heaviest);
        best.set(id, { id, words: 1, score: Math.max(score, found.score * weight), main: main || inMain });
      }
    }
    return best;
  }

  /** For a term that matches nothing: the indexed terms that it may be the start or a typo of, shortest first. */
  private corrections(term: string): Term[] {
    if (term.length < 3) return [];
    return [...this.spellings.keys()]
      .filter((known) => known.startsWith(term) || isSafeTypo(term, known))
      .toSorted((a, b) => a.length - b.length)
      .slice(0, MOST_CORRECTIONS)
      .map((known) => [known, CORRECTION_WEIGHT]);
  }
}

/** A short word with another letter is another word: gate and game, house and horse. */
function isSafeTypo(term: string, known: string): boolean {
  if (term[0] !== known[0] || Math.max(term.length, known.length) < (term.length === known.length ? 6 : 5))
    return false;
  return term.length > 3 && editsBetween(term, known) <= (term.length < 8 ? 1 : 2);
}
