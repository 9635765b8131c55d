// Checks one script with its project, and runs it.
import { check } from '../check/check';
import { sourceLine } from '../check/report';
import type { Level } from '../island/level/level';
import type { Declared } from '../model/declared';
import type { Program } from '../model/loader';
import { withScripts } from '../model/scripts';
import { TICKS_PER_SECOND } from '../run/tasks/clock';
import type { Coroutine } from '../run/tasks/task';
import { Source } from '../syntax/source';
import { descendants, headName } from '../syntax/tree';
import { MAX_VIRTUAL_HOURS } from './limits';
import { notRun, type Script, type Verdict } from './messages';
import { Prints } from './prints';
import { startRun } from './start';

export interface PlayOptions {
  level?: Level;
  /** Called once the check has passed. */
  onStart?: () => void;
}

export function play(project: Program, script: Script, seed: number, { level, onStart }: PlayOptions = {}): Verdict {
  const { program, entries } = withScripts(project, [new Source(script.name, script.text)]);
  const errors = check(program, { keepsNotes: true }).findings.filter(({ severity }) => severity === 'error');
  if (!errors.length) {
    onStart?.();
    return { name: script.name, ...run(program, entries[0]!, seed, level) };
  }
  const { file, line, code, message } = errors[0]!;
  return {
    ...notRun(script, `error ${code}: ${message}`, [{ name: '', file, line }]),
    checkErrors: errors.map((finding) => ({ ...finding, text: sourceLine(program, finding) })),
  };
}

function run(program: Program, entry: Declared, seed: number, level?: Level): Omit<Verdict, 'name'> {
  const prints = new Prints();
  const { machine, scheduler, island } = startRun(program, {
    seed,
    level,
    log: (logged) => prints.add(logged, island),
    printed: () => prints.texts(),
  });
  const { clock } = scheduler;
  const failure = (message: string, line = 1): Verdict['error'] => ({
    message,
    frames: [{ name: entry.name, file: entry.source!.path, line }],
  });
  let error: Verdict['error'];
  try {
    const task = island.runScript(machine.functionOf(entry)() as Coroutine);
    if (!clock.runUntil(() => task.isOver, MAX_VIRTUAL_HOURS * 3600 * TICKS_PER_SECOND)) {
      const why =
        clock.nextDue === Infinity
          ? 'for ever: nothing is left that could wake it'
          : `past the limit of ${MAX_VIRTUAL_HOURS} hours of virtual time`;
      error = { message: `The script waits ${why}.`, frames: machine.stackOf(task) };
    } else if (!machine.assertions) {
      const line = firstAssertionLine(entry.source!);
      if (line) error = failure('The script has assertions, but none of them ran.', line);
    }
  } catch (thrown) {
    const { message, frames } = machine.explain(thrown);
    error = { message, frames };
  }
  const neverRan = machine.coverage.neverRan().map((declared) => nameInProject(declared, program));
  return {
    error,
    assertions: machine.assertions,
    seconds: clock.seconds,
    prints: prints.inOrder(),
    printed: prints.count,
    ...island.remarks(),
    neverRan,
    deepAt: machine.deepAt,
    needsLevel: level?.isUnread && island.wantsLevel,
  };
}

/** Such as `Shop.till.Open`. */
export function nameInProject({ path }: Declared, { versePath }: Program): string {
  return path.slice(versePath.length + 1).replaceAll('/', '.');
}

function firstAssertionLine(script: Source): number | undefined {
  const assertions = [...descendants(script.tree.items)].filter(
    (node) => node.kind === 'macro' && headName(node) === 'assert',
  );
  const [first] = assertions.toSorted((a, b) => a.start - b.start);
  return first && script.placeOf(first.start).line;
}
