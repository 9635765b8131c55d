// The places where a word is a name, and what it means in each.
import { outlineOf } from '../check/outline';
import { type Mention, resultsOf } from '../check/results';
import type { Declared } from '../model/declared';
import type { Program } from '../model/loader';
import type { Source } from '../syntax/source';
import type { Name, Span } from '../syntax/tree';

/** A definition in a module or a type, or the node of a local's name. */
export type Target = Declared | Name;

/** Its span is the word alone, without a qualifier or the rest of a path. */
export interface Occurrence extends Span {
  source: Source;
  mention: Mention;
  /** Several for overloads that nothing chooses among. None for the language's own names, and where it is `unknown`. */
  targets: Target[];
  unknown: boolean;
}

export function isLocal(target: Target): target is Name {
  return target.kind === 'name';
}

export function mentions(source: Source, word: string): boolean {
  return outlineOf(source).words.has(word);
}

/** In the order of the files, and of the text. Only definitions that have the word are resolved. */
export function occurrencesOf(
  program: Program,
  word: string,
  sources: Iterable<Source> = program.symbols.sources,
): Occurrence[] {
  const results = resultsOf(program, []);
  const inMention = (source: Source, mention: Mention): Occurrence[] => {
    const { node } = mention;
    if (node.kind !== 'name')
      return [...node.text.matchAll(/(?<=\/)[^/]+/g)]
        .filter(([segment]) => segment === word)
        .map(({ index }) => {
          const [start, target] = [node.start + index, program.symbols.at(node.text.slice(0, index + word.length))];
          return { source, mention, start, end: start + word.length, targets: target ? [target] : [], unknown: false };
        });
    const meanings = results.meaningsOf(node);
    const targets = meanings.flatMap(({ declared, local }): Target | [] => declared ?? local?.at ?? []);
    const unknown = !targets.length && meanings.every(({ type }) => type.kind === 'unknown');
    return [{ source, mention, start: node.end - word.length, end: node.end, targets, unknown }];
  };
  return [...sources]
    .filter((source) => mentions(source, word))
    .flatMap((source) =>
      results
        .include(source, word)
        .filter(({ node }) => (node.kind === 'name' ? node.name === word : node.text.includes(word)))
        // The function around a playtest has a name, but it is in no text.
        .filter(({ node }) => node.end > node.start)
        .flatMap((mention) => inMention(source, mention))
        .toSorted((a, b) => a.start - b.start),
    );
}

/** Where these files have the word in a comment or a string. */
export function wordsInText(
  program: Program,
  word: string,
  sources: Iterable<Source>,
): Pick<Occurrence, 'source' | 'start'>[] {
  return [...sources].flatMap((source) => {
    if (source.tree.problems.length) return [];
    const names = new Set(occurrencesOf(program, word, [source]).map(({ start }) => start));
    const all = [...source.text.matchAll(new RegExp(`\\b${word}\\b`, 'g'))];
    return all.filter(({ index }) => !names.has(index)).map(({ index }) => ({ source, start: index }));
  });
}

/** Whether a target is defined here. */
export function isDefinition({ mention: { node, names, scope }, targets }: Occurrence): boolean {
  return targets.some((target) =>
    isLocal(target)
      ? target === node
      : target.kind === 'enumerator'
        ? target.definition!.name === node
        : !!names && scope.symbols.declared.get(names) === target,
  );
}

export function placeOf({ source, start }: Pick<Occurrence, 'source' | 'start'>): string {
  const { line, column } = source.placeOf(start);
  return `${source.path}:${line}:${column}`;
}
