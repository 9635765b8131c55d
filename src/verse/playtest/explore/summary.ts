import { pooled } from '../../island/remarks';
import type { Coverage, Line } from '../../run/values/machine';
import type { Exploration, LineRange, Verdict } from '../messages';
import { nameInProject } from '../play';
import type { Stage } from './stage';

/** What ran in any of the games, and what they took for granted. */
export function summaryOf(games: Stage[]): { lines: Exploration['lines']; verdict: Partial<Verdict> } {
  const islands = games.map(({ island }) => island);
  const remarks = islands.map((island) => island.remarks());
  const coverages = islands.map(({ machine }) => machine.coverage);
  const neverRan = coverages[0]!.neverRan().filter((declared) => coverages.every(({ ran }) => !ran.has(declared)));
  const lines = linesOf(coverages);
  return {
    lines: { ran: lines.filter(({ ran }) => ran).length, all: lines.length, missed: missedIn(lines) },
    verdict: {
      level: remarks[0]!.level,
      ...pooled(remarks),
      neverRan: neverRan.map((declared) => nameInProject(declared, islands[0]!.program)),
    },
  };
}

/** Each line once, in order. It ran if it did in any game. */
function linesOf(coverages: Coverage[]): Line[] {
  const lines = new Map<string, Line>();
  for (const each of coverages.flatMap((coverage) => coverage.lines())) {
    const place = `${each.line} ${each.file}`;
    if (!lines.get(place)?.ran) lines.set(place, each);
  }
  return [...lines.values()].toSorted((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
}

/** A range goes on over lines that have no code. */
function missedIn(lines: Line[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const [at, { file, line, ran }] of lines.entries()) {
    if (ran) continue;
    const before = lines[at - 1];
    if (before?.file === file && !before.ran) ranges.at(-1)!.to = line;
    else ranges.push({ file, from: line, to: line });
  }
  return ranges;
}
