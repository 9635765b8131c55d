// npm run bench -- run-tests TESTS DIGESTS [list | tuning | PATH]...   Runs Epic's tests of the language.
// `list` groups the tuning half's failures by cause, and `tuning` skips the other half, which is only ever counted.
// A path keeps the tuning half's files that start with it, and prints their failed cases whole.
import { pushTo } from '../src/base/maps';
import { check } from '../src/verse/check/check';
import { AssertionFailure, Unsupported, VerseError } from '../src/verse/run/values/errors';
import { FAIL } from '../src/verse/run/values/value';
import { startRun } from '../src/verse/playtest/start';
import type { Block } from '../src/verse/syntax/tree';
import { countCalls, helperNatives } from './case-helpers';
import { CASE_FILE } from './case-symbols';
import { isTuning } from './checker-tests';
import type { Case } from './compiler-tests';
import { row, share, table } from './report';
import { type Runnable, runnableCases } from './run-cases';

const FAILED = 'a statement failed';
const SHOWN_A_CAUSE = 25;

interface Outcome {
  test: Case;
  leftOut?: string;
  /** Why it did not pass. */
  cause?: string;
  detail?: string;
}

/** With `count`, only that many of its statements run. */
function run(runnable: Runnable, count = Infinity): Omit<Outcome, 'test'> {
  const { program, entry } = runnable.build();
  if (!entry) return { cause: 'the case does not parse' };
  const body = entry.definition!.value as Block;
  body.items = body.items.slice(0, count);
  const error = check(program, { keepsNotes: true }).findings.find(
    ({ severity, file }) => severity === 'error' && file === CASE_FILE,
  );
  if (error) return { cause: `the checker gives ${error.code}`, detail: error.message };
  const wantsError = runnable.test.kind === 'assert_runtime_error';
  const calls = { open: 0 };
  const { machine } = startRun(program, {
    seed: 1,
    log: () => {},
    natives: (scheduler) => helperNatives(scheduler, calls),
  });
  countCalls(machine, calls);
  try {
    const result = machine.functionOf(entry)();
    return { cause: wantsError ? 'no run-time error' : result === FAIL ? FAILED : undefined };
  } catch (thrown) {
    const explained = machine.explain(thrown);
    // A bug of ours is not the run-time error that a case asks for.
    const isOfVerse = thrown instanceof VerseError || thrown instanceof RangeError;
    if (wantsError && isOfVerse && !(explained instanceof Unsupported || explained instanceof AssertionFailure))
      return {};
    const places = explained.frames.slice(0, 2).map(({ name, line }) => `${name}:${line}`);
    return { cause: explained.message.split('\n')[0]!.slice(0, 120), detail: places.join(' < ') };
  }
}

function firstFailedStatement(runnable: Runnable): string {
  const { definition, source } = runnable.build().entry!;
  const { items } = definition!.value as Block;
  let [passes, fails] = [0, items.length];
  while (fails - passes > 1) {
    const middle = (passes + fails) >> 1;
    if (run(runnable, middle).cause === FAILED) fails = middle;
    else passes = middle;
  }
  return source!.slice(items[fails - 1]!).replaceAll(/\s+/g, ' ');
}

export function benchRunTests([folder, digests, ...words]: string[]): void {
  if (!folder || !digests) throw new Error("Give the folder of Epic's tests, and a folder of digests.");
  const paths = words.filter((word) => word !== 'list' && word !== 'tuning');
  const lists = paths.length > 0 || words.includes('list');
  const wanted = (file: string): boolean =>
    paths.length
      ? isTuning(file) && paths.some((path) => file.startsWith(path))
      : !words.includes('tuning') || isTuning(file);
  const all: Outcome[] = [];
  for (const runnable of runnableCases(folder, digests, wanted)) {
    const { test, leftOut } = runnable;
    const outcome: Outcome = leftOut ? { test, leftOut } : { test, ...run(runnable) };
    if (lists && outcome.cause === FAILED && isTuning(test.file)) outcome.detail = firstFailedStatement(runnable);
    all.push(outcome);
  }
  const halves = [true, false].map((half) => all.filter(({ test }) => isTuning(test.file) === half));
  if (lists) list(halves[0]!, paths.length > 0);
  table("Epic's tests, run", 'Cases', 'Tuning half', 'Held-out half');
  const ran = halves.map((half) => half.filter(({ leftOut }) => !leftOut));
  row('Passed', ...ran.map((half) => share(half.filter(({ cause }) => !cause).length, half.length)));
  for (const reason of new Set(all.flatMap(({ leftOut }) => leftOut ?? [])))
    row(`Left out: ${reason}`, ...halves.map((half) => half.filter(({ leftOut }) => leftOut === reason).length));
}

function list(tuning: Outcome[], whole: boolean): void {
  const byCause = new Map<string, Outcome[]>();
  for (const outcome of tuning) if (outcome.cause) pushTo(byCause, outcome.cause, outcome);
  for (const [cause, failed] of [...byCause].toSorted((a, b) => b[1].length - a[1].length)) {
    console.log(`\n== ${failed.length}: ${cause}`);
    for (const { test, detail = '' } of whole ? failed : failed.slice(0, SHOWN_A_CAUSE)) {
      console.log(`  ${test.file}:${test.line} ${detail.slice(0, 160)}`);
      if (whole) console.log(test.text.trimEnd().replaceAll(/^|\r?\n/g, '$&      '));
    }
  }
}
