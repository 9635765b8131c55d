import { expect, test } from 'vitest';
import { explore } from '../../../src/verse/playtest/explore/explore';
import { play } from '../../../src/verse/playtest/play';
import { reportOf } from '../../../src/verse/playtest/report';
import { islandOf } from '../../support/playtest';
import { hasData, programOf, release, SIMULATED } from '../../support/verse';

const GAME = `using {/Fortnite.com/Devices}
using {/Verse.org/Simulation}
game := class(creative_device):
    @editable Medic:class_designer_device = class_designer_device{}
Crash():void = Err("no")
`;

/** Puts each Answer of a reply at the top of the script, until it passes. */
function answered(script: string, digests: string): string[] {
  const { reply } = islandOf(GAME, { digests });
  const answers: string[] = [];
  for (;;) {
    const text = reply([...answers, script].join('\n'));
    const answer = /^ {2}(Answer\(.*)$/m.exec(text)?.[1];
    if (!answer || answers.includes(answer)) return (expect(text).toMatch(/^script passed/), answers);
    answers.push(answer);
  }
}

test('the Answer line of a reply works as it stands', () => {
  const script =
    'Ann := Join()\nBegin()\nassert{Device(game).Medic.IsOfClass[Ann], Ann.GetFortCharacter[].GetMass() = 0.0}';
  expect(answered(script, SIMULATED)).toEqual([
    'Answer(Device(class_designer_device, "game.Medic"), "IsOfClass", true)',
    'Answer("GetMass", 0.0)',
  ]);
});

test.skipIf(!hasData)('so does one for a struct whose name two modules have', () => {
  const script = 'Ann := Join()\nBegin()\nif (C := Ann.GetFortCharacter[]) {C.GetLinearVelocity()}';
  expect(answered(script, release('41.30'))).toEqual([expect.stringContaining('SpatialMath:)vector3{}')]);
});

test('equal lines of history are one, and a print is not crowded out', () => {
  const { fails } = islandOf(GAME);
  expect(fails('for (N := 1..40) {Print("tick"); Sleep(1.0)}\nassert{1 = 2}')).toMatch(
    /\)\n {2}0 s: printed "tick" \(40 times, until 39 s\)$/,
  );
  expect(fails('Print("why")\nfor (N := 1..2000) {Leave(Join())}\nassert{1 = 2}')).toMatch(
    /\(3985 more not shown\)\n {2}0 s: printed "why"\n/,
  );
});

test('scripts that one fault stops share a report, and assertions do not', () => {
  const program = programOf(SIMULATED, { 'game.verse': GAME });
  const texts = ['Crash()', 'assert{1 = 2}', 'Sleep(1.0)\nCrash()', 'assert{1 = 2}'];
  const verdicts = texts.map((text, at) => play(program, { name: `s${at}`, text }, 1));
  const report = reportOf(verdicts, 1).join('\n');
  expect(report.match(/^s\d(?= failed)/gm)).toEqual(['s0', 's1', 's3']);
  expect(report).toMatch(/^4 failed[^]*\n {2}and for the same reason: s2\ns1 failed/);
});

test('a note comes before the trace', () => {
  const level = { name: 'a level', objects: [], notes: ['these Island Settings are not modelled: StatToEnd'] };
  const { fails, passes } = islandOf(GAME, { level });
  expect(fails('Join()\nassert{1 = 2}')).toMatch(
    /at script.*\n(?:note: .*\n)*note: .*StatToEnd\n {2}0 s: Player1 joined/,
  );
  expect(passes('Join()\nPrint("hi")')).toMatch(/StatToEnd\n {2}0 s: printed/);
  const program = programOf(SIMULATED, { 'game.verse': GAME });
  const verdicts = ['a', 'b'].map((name) => play(program, { name, text: 'Join()\nassert{1 = 2}' }, 1, { level }));
  expect(reportOf(verdicts, 1).join('\n')).toMatch(/^2 failed, 0 passed\n(?:note: .*\n)+a failed/);
});

test('exploring names the lines that did not run, up to a limit', () => {
  const never = '    if (N > 0):\n        Print("a")\n        # no code\n        Print("b")\n';
  const lastLine = (times: number) => {
    const files = {
      'a.verse': 'Unused():void = Print("c")\n',
      'b.verse': `Check(N:int):void =\n${never.repeat(times)}`,
    };
    const verdict = explore(programOf(SIMULATED, files), { name: 'script', text: 'Check(0)' }, 1, 1, {});
    return reportOf([verdict], 1).at(-1);
  };
  expect(lastLine(2)).toBe('lines not run: a.verse:1, b.verse:3-5, 7-9');
  expect(lastLine(20)).toMatch(/, 43-45, and 9 more$/);
});
