// The one rule by which typed text names something. `NameIndex` holds the same rule as a table, for a level's labels.
import { ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { pushTo, remember } from '../../base/maps';
import { asInPython, caseless, type Fold, loosely } from '../../base/spelling';
import type { Name } from './name-syntax';

export const exactly: Fold = (name) => name;

const MOST_LISTED = 20;

/** Whether a name or a pattern fits a candidate. Letter case does not count, unless `fold` says otherwise. */
export function identifies(name: Name | string, candidate: string, fold: Fold = caseless): boolean {
  if (typeof name === 'string') return fold(name) === fold(candidate);
  return name.pattern ? fitsPattern(fold(candidate), name.pattern.map(fold)) : identifies(name.text, candidate, fold);
}

/** Linear in the text, whatever the pattern. */
export function fitsPattern(text: string, pieces: string[]): boolean {
  const [first = '', last = ''] = [pieces[0], pieces.at(-1)];
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (let index = 1; index < pieces.length - 1; index++) {
    at = text.indexOf(pieces[index]!, at);
    if (at < 0) return false;
    at += pieces[index]!.length;
  }
  return at <= text.length - last.length;
}

type Spelling<T> = (member: T) => string;
/** The first is the name that replies print. The others are aliases, best first. */
type Spellings<T> = [Spelling<T>, ...Spelling<T>[]];

/** For each list, its members by folded name: one table for each spelling and fold that `identified` has tried. */
const indexes = new WeakMap<object, Map<number, Map<string, unknown[]>>>();

/**
 * The members (properties, options, fields, enum values) that a text identifies most closely. It tries the exact text,
 * then any letter case, then without spaces and underscores, then without the b of a boolean such as `bHidden`. A list
 * is indexed on first use, so it must not change, and must always come with the same `spellings`.
 */
export function identified<T>(text: string, members: readonly T[], ...spellings: Spellings<T>): readonly T[] {
  const looks = [
    ...spellings.flatMap((spell) => [exactly, caseless, loosely].map((fold) => ({ spell, fold }))),
    ...spellings.map((spell) => ({ spell, fold: asInPython })),
  ];
  const tables = remember(indexes, members, () => new Map<number, Map<string, unknown[]>>());
  for (const [at, { spell, fold }] of looks.entries()) {
    const table = remember(tables, at, () => {
      const made = new Map<string, T[]>();
      for (const member of members) pushTo(made, fold(spell(member)), member);
      return made;
    });
    const found = table.get(fold(text));
    if (found) return found as T[];
  }
  return [];
}

/** The one member that a text identifies, if any. If there are several, the error lists them. */
export function identify<T>(text: string, members: readonly T[], ...spellings: Spellings<T>): T | undefined {
  return onlyOne(text, identified(text, members, ...spellings), spellings[0]);
}

/** Entries that print the same name count as one. */
export function onlyOne<T>(text: string, found: readonly T[], nameOf: Spelling<T>): T | undefined {
  const names = [...new Set(found.map(nameOf))];
  if (names.length < 2) return found.at(-1);
  throw new ToolError(`${excerpt(text)} is ambiguous. Use one of: ${names.slice(0, MOST_LISTED).join(', ')}`);
}
