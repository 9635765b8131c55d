// npm run bench -- parser FOLDER...   Folders of .verse files, or of Epic's .versetest files.
// Of Epic's cases, only the tuning half's failing lines are printed. The other half is only ever counted.
import { basename } from 'node:path';
import { filesBelow } from '../src/base/folders';
import { readText } from '../src/verse/sources/text';
import { parse } from '../src/verse/syntax/parser';
import { Source } from '../src/verse/syntax/source';
import { isTuning } from './checker-tests';
import { readCases } from './compiler-tests';
import { row, share, table, time } from './report';

const INVALID = /syntax_error|semantic_error/;

export async function benchParser(folders: string[]): Promise<void> {
  const failures: string[] = [];
  table('Parser', 'Input', 'Parsed with no error', 'Lines a second');
  for (const folder of folders) {
    const cases = readCases(folder).filter(({ kind }) => !INVALID.test(kind));
    const inputs = cases.length
      ? cases.map(({ file, line, text }) => new Source(`${file}:${line}`, text))
      : filesBelow(folder, '.verse').map((file) => new Source(file, readText(file)));
    const bad = inputs.filter(({ tree }) => tree.problems.length);
    const shown = inputs.filter((_, index) => !cases.length || isTuning(cases[index]!.file));
    for (const source of shown.filter(({ tree }) => tree.problems.length)) {
      const { start, message } = source.tree.problems[0]!;
      const { line } = source.placeOf(start);
      failures.push(`${source.path} line ${line}: ${message} | ${source.lineText(line).slice(0, 100)}`);
    }
    const lines = inputs.reduce((sum, { lineCount }) => sum + lineCount, 0);
    const elapsed = await time(5, () => inputs.forEach(({ text }) => parse(text)));
    row(basename(folder), share(inputs.length - bad.length, inputs.length), Math.round(lines / elapsed) * 1000);
  }
  for (const failure of failures) console.error(failure);
}
