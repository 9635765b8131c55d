import { remember } from '../../../base/maps';
import { holds } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { DISABLED } from '../placed/placed';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, optional, Power, Setting } from './parts/controls';

documented('timer_device', 'it runs for 60 s from Start, and raises SuccessEvent, or FailureEvent if so set');
documented('timer_device', 'after its end it needs a Reset, unless its Completion Behavior differs; Disable pauses it');
const COMPLETE = assumed(
  'timer_device',
  "Complete raises a running timer's SuccessEvent, and does nothing to an idle one",
);
const RUNNING = assumed('timer_device', 'Start does nothing to a timer that is running or paused');
const RESUMES = assumed('timer_device', 'Enable resumes a timer that Disable paused');

const PATIENCE_SECONDS = 120;

interface Run {
  state: 'idle' | 'running' | 'paused' | 'held' | 'ended';
  /** Seconds to go, as of the time `since`. */
  left: number;
  since: number;
  by?: Instance;
  alarms: (() => void)[];
  isDisabled?: boolean;
}

export default {
  classes: ['timer_device'],
  create(device, island) {
    const [{ option }, { clock, order }] = [device, island.scheduler];
    const most = new Setting('MaxDuration', option.number('Duration', 60));
    const isEach = option.choice('AppliesTo', 'Everyone', 'Player') === 'Player';
    const atEnd = option.flag('SuccessOnTimerEnd', true) ? 'SuccessEvent' : 'FailureEvent';
    const then = option.choice('CompletionBehavior', 'Stop', 'Disable', 'Reset', 'Restart');
    const urgency = option.number('UrgencyModeTime', 0) * Number(option.flag('EnableUrgencyMode', false));
    const interaction = option.choice('CanInteract', 'Yes', 'No', 'Only Start', 'Only Complete');
    const standIn = option.choice('IfInstigatingPlayerIsNotPresent', 'Random Player', 'Empty Instigator');
    const [power, filter, runs] = [new Power(device, island), new Filter(device, island), new Map<unknown, Run>()];
    const runOf = (agent?: Instance): Run =>
      remember(runs, isEach && agent, () => ({
        state: 'idle',
        left: 0,
        since: 0,
        alarms: [],
        isDisabled: !power.isOn,
      }));
    const left = (run: Run): number =>
      run.state === 'idle'
        ? most.value
        : Math.max(run.left - (run.state === 'running' ? clock.seconds - run.since : 0), 0);
    const instigator = ({ by }: Run): Instance | undefined => {
      if (Player.behind(by)?.isActive !== false) return by;
      const { present } = island.players;
      return standIn === 'Random Player' && present.length ? present[order.below(present.length)]!.instance : undefined;
    };
    const become = (run: Run, state: Run['state'], seconds = left(run)): void => {
      for (const cancel of run.alarms) cancel();
      Object.assign(run, { state, left: seconds, since: clock.seconds, alarms: [] });
      if (state !== 'running') return;
      run.alarms.push(island.after(seconds, () => end(run, atEnd)));
      const warn = (): void => device.raise('StartUrgencyModeEvent', optional(instigator(run)));
      if (urgency && seconds > urgency) run.alarms.push(island.after(seconds - urgency, warn));
    };
    const end = (run: Run, event: string): void => {
      if (then === 'Restart') become(run, 'running', most.value);
      else become(run, then === 'Reset' ? 'idle' : 'ended');
      run.isDisabled = then === 'Disable';
      device.raise(event, optional(instigator(run)));
    };
    const start = (run: Run, agent?: Instance): void => {
      if (run.state === 'running' || run.state === 'paused') island.rely(RUNNING);
      if (run.state !== 'idle' || !filter.passes(agent)) return;
      run.by = agent;
      become(run, 'running');
    };
    const complete = (run: Run): void => {
      island.rely(COMPLETE);
      if (run.state === 'running' || run.state === 'paused') end(run, 'SuccessEvent');
    };
    /** With no agent, a timer for each player acts for them all. */
    const command =
      (act: (run: Run, agent?: Instance) => unknown, evenIfDisabled = false) =>
      (agent?: Instance): void => {
        const agents = isEach && !agent ? island.players.present.map(({ instance }) => instance) : [agent];
        for (const each of agents) if (evenIfDisabled || !runOf(each).isDisabled) act(runOf(each), each);
      };
    const turn =
      (isOn: boolean) =>
      (agent?: Instance): void => {
        if (!agent) power.turn(isOn);
        command((run) => {
          run.isDisabled = !isOn;
          if (run.state !== (isOn ? 'held' : 'running')) return;
          if (isOn) island.rely(RESUMES);
          become(run, isOn ? 'running' : 'held');
        }, true)(agent);
      };
    const commands = {
      Start: command(start),
      Complete: command(complete),
      Reset: command((run) => become(run, 'idle')),
      Pause: command((run) => run.state === 'running' && become(run, 'paused')),
      Resume: command((run) => run.state === 'paused' && become(run, 'running')),
    };
    const forAll =
      (act: (agent?: Instance) => void) =>
      (agent?: Instance): void =>
        act(isEach ? undefined : agent);
    if (option.flag('StartAtGameStart', false)) island.hooks.thisRound('starting', () => commands.Start());
    device.deeds.Press = {
      obstacle(player) {
        const { state, isDisabled } = runOf(player.instance);
        const can =
          state === 'idle' ? /Yes|Start/.test(interaction) : state === 'running' && /Yes|Complete/.test(interaction);
        return isDisabled ? DISABLED : can ? filter.obstacle(player) : 'takes no press now';
      },
      act: ({ instance }) => (runOf(instance).state === 'idle' ? commands.Start : commands.Complete)(instance),
    };
    // Most timers stand out of reach, so exploring leaves them to the game. But a made-up level lacks the options and
    // bindings that start a timer, so there a player starts one that the game's code has long left alone.
    const isLeftAlone = (): boolean =>
      device.isMadeUp &&
      clock.seconds >= PATIENCE_SECONDS &&
      !['Start', 'StartForAll'].some((name) => island.calls.of(device.instance, name).count);
    device.acts = (player): string[] =>
      isLeftAlone() && runOf(player.instance).state === 'idle' && !device.deeds.Press!.obstacle(player)
        ? ['Press']
        : [];
    return [
      most,
      {
        'Start(*)': commands.Start,
        'StartForAll(*)': forAll(commands.Start),
        'Complete(*)': commands.Complete,
        'CompleteForAll(*)': forAll(commands.Complete),
        'Reset(*)': commands.Reset,
        'ResetForAll(*)': forAll(commands.Reset),
        'Pause(*)': commands.Pause,
        'PauseForAll(*)': forAll(commands.Pause),
        'Resume(*)': commands.Resume,
        'ResumeForAll(*)': forAll(commands.Resume),
        'Enable(*)': turn(true),
        'Disable(*)': turn(false),
        'SetActiveDuration(*)': (seconds: number, agent?: Instance) =>
          command((run) => /running|paused/.test(run.state) && become(run, run.state, seconds))(agent),
        'GetActiveDuration(*)': (agent?: Instance) => left(runOf(agent)),
        IsStatePerAgent: () => holds(isEach),
      },
    ];
  },
} satisfies Behaviour;
