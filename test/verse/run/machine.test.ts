import { describe, expect, it } from 'vitest';
import { check } from '../../../src/verse/check/check';
import { withScripts } from '../../../src/verse/model/scripts';
import { load } from '../../../src/verse/run/compile/load';
import { library } from '../../../src/verse/run/library/library';
import { Scheduler } from '../../../src/verse/run/tasks/scheduler';
import { Source } from '../../../src/verse/syntax/source';
import { hasData, programOf, release, SIMULATED } from '../../support/verse';

/** Runs a script to its first wait. */
function start(script: string, game: string, options = {}, digests = SIMULATED) {
  const { program, entries } = withScripts(programOf(digests, { 'game.verse': game }), [new Source('script', script)]);
  expect(check(program).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  const [scheduler, printed] = [new Scheduler(), []];
  const natives = library({ scheduler, log: ({ text }) => printed.push(text) });
  const machine = load(program, { scheduler, natives, ...options });
  return { machine, printed, task: scheduler.spawn(machine.functionOf(entries[0])()) };
}

describe('what ran', () => {
  const game = `Sign(N:int):int =
    if (N < 0):
        -1
    else:
        1
idle := class:
    Rest():void =
        Print("z")
Words<localizes>(N:int):message = "{N}"
`;

  it('is known by function, and on request by line', () => {
    const { coverage } = start('Sign(2)', game, { countLines: true }).machine;
    const lines = coverage.lines().map(({ line, ran }) => `${line}${ran ? '+' : '-'}`);
    expect(lines).toEqual(['2+', '3-', '5+', '8-']);
    expect(coverage.neverRan().map(({ name }) => name)).toEqual(['Rest']);
    expect(start('Sign(2)', game).machine.coverage.lines()).toEqual([]);
  });
});

it('gives the stack of a waiting task, and runs no defer for it', () => {
  const game = `using { /Verse.org/Simulation }
Rest()<suspends>:void =
    defer { Print("left") }
    Sleep(Inf)
Both()<suspends>:void =
    sync { Rest(); Rest() }
`;
  for (const [name, line] of Object.entries({ Rest: 4, Both: 6 })) {
    const { machine, task, printed } = start(`\n${name}()`, game);
    expect(machine.stackOf(task).map((frame) => `${frame.name}:${frame.line}`)).toEqual([
      `${name}:${line}`,
      'script:2',
    ]);
    expect(printed).toEqual([]);
  }
});

it('keeps the runs of one program apart, though they share compiled code', () => {
  const game = `tally := class:
    var Count:int = 0
Shared:tally = tally{}
Left(N:int):int = N * N
Right(N:int):int = N * N
`;
  const script = 'set Shared.Count += 1\nassert{Shared.Count = 1}\nLeft(2)\nRight(9000000000)';
  const { program, entries } = withScripts(programOf(SIMULATED, { 'game.verse': game }), [
    new Source('script', script),
  ]);
  const run = () => {
    const scheduler = new Scheduler();
    const machine = load(program, { scheduler, natives: library({ scheduler, log() {} }) });
    try {
      return scheduler.spawn(machine.functionOf(entries[0])());
    } catch (thrown) {
      return machine.explain(thrown).frames.map(({ name, line }) => `${name}:${line}`);
    }
  };
  for (const frames of [run(), run()]) expect(frames).toEqual(['Right:5', 'script:4']);
});

describe('an asset that no digest declares', () => {
  const game = `using { /Verse.org/Assets }
Art := module {}
shop := class:
    Icon:texture = Textures.Shop.Icon
    All:[]texture = array{Art.Coin, Gem}
    Paint:material = Art.glow{}
Kind(Thing:any)<transacts><decides>:shop = shop[Thing]
Glow()<transacts>:float =
    Paint := Art.glow{Low := 1.0}
    set Paint.High = 2.0
    set Paint.High *= 2.0
    Paint.High - Paint.Low
Unset()<transacts>:float = Art.glow{}.High
Compared()<transacts>:[]logic =
    Paint := Art.glow{Low := 1.0}
    set Paint.High = 2.0
    set Paint.Count = 2
    array{logic{Paint.Low = 1.0}, logic{Paint.High = 2.0}, logic{Paint.High = 2}, logic{Paint.Count = 2}, logic{Paint.Count = 2.0}}
Copied()<transacts><decides>:void =
    Paint := Art.glow{Low := 1.0, Count := 1}
    set Paint.High = Paint.Low
    Paint.High = 1.0
CastOne()<transacts><decides>:shop = Kind[Gem]
`;

  it('can be kept and handed on', () => {
    expect(start('Shop := shop{}\nassert{Shop.All.Length = 2; texture[Shop.Icon]}', game).task.isOver).toBe(true);
  });

  it('keeps the fields that are set, and stops at any other', () => {
    expect(start('assert{Glow() = 3.0}', game).task.isOver).toBe(true);
    expect(() => start('Unset()', game)).toThrow('Art.glow.High: no digest declares this asset');
  });

  it('tells an int from a float by what its field was set to, and stops where nothing told', () => {
    expect(start('assert{Compared() = array{true, true, false, true, false}}', game).task.isOver).toBe(true);
    expect(() => start('assert{Copied[]}', game)).toThrow('whether 1 is an int, a float or a char');
  });

  it.for([
    'Use():void = Print(Titel)',
    'Use():void = Print("{1 + Titel}")',
    'Run(Step():void):void = {}\nUse():void = Run(Titel)',
    'shop := class {}\nUse():void = {Shop:shop = Titel{}}',
    'Use():void = {var Scores:[int]int = map{}; if (set Scores[Titel] = 1) {}}',
    'Scores:[int]int = map{1 => 2}\nUse():void = if (Scores[Titel]) {}',
    'Use():void = {Scores:[]int = array{Titel}}',
    'Use():void = {Scores:[]int = array{1, Titel}}',
    'Use():void = {Score:?int = option{Titel}}',
    'Use():void = {Scores:[int][]int = map{1 => array{Titel}}}',
    'Use():void = {Pair:tuple(int, int) = (1, Titel)}',
    'using {/Verse.org/Colors}\nUse():void = {Tint:color = Titel}',
    'Scores:[]int = array{1}\nUse():void = if (Scores[Titel]) {}',
    'Use():void = {var Scores:[]int = array{}; set Scores += Titel}',
  ])('stops where no asset would do: %s', (code) => {
    expect(() => start('Use()', code)).toThrow('this use of Titel: nothing declares this name');
  });

  it('stops a cast by name', () => {
    expect(() => start('assert{not CastOne[]}', game)).toThrow('Gem: no digest declares this asset');
  });
});

describe.skipIf(!hasData)("the fields of Epic's classes", () => {
  const game = `using { /Fortnite.com/Devices }
using { /Verse.org/Simulation }
Tip<localizes>:message = "Speed"
tuned := class(creative_device):
    @editable_slider(float):
        ToolTip := Tip
        MinValue := option{0.0}
    Speed:float = 2.0
    @editable
    Spire:scout_spire_device = scout_spire_device{}
`;
  const run = (script: string, fields?: object) =>
    start(`Tuned := tuned{}\nSpire := Tuned.Spire\n${script}`, game, { fields }, release('41.30'));

  it('keep what is set', () => {
    expect(run('set Spire.LaserChargeTime = Tuned.Speed\nassert{Spire.LaserChargeTime = 2.0}').task.isOver).toBe(true);
  });

  it('stop the run by name if nothing gives them a value', () => {
    expect(() => run('set Spire.LaserChargeTime += 1.0')).toThrow('LaserChargeTime is not modelled');
  });

  it('are read and written through the natives', () => {
    const writes = [];
    const fields = { read: () => 5, written: (_, { name }, value) => writes.push([name, value]) };
    run('set Spire.LaserChargeTime += 1.0\nassert{Spire.LaserChargeTime = 6.0}', fields);
    expect(writes).toEqual([['LaserChargeTime', 6]]);
  });
});
