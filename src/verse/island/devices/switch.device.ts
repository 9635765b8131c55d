import { holds } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Behaviour } from '../subjects';
import { Cooldown, Filter, Power, Setting } from './parts/controls';

documented(
  'switch_device',
  'it starts off and is shared; a change raises TurnedOnEvent or TurnedOffEvent, and StateChangesEvent',
);
documented(
  'switch_device',
  'CheckState, and by default the start of the game, raise IfOnWhenCheckedEvent or IfOffWhenCheckedEvent',
);
const SAME = assumed('switch_device', 'turning a switch to the state that it has raises nothing');
const SET = assumed('switch_device', "SetState and a switch's timed reset raise only StateChangesEvent");

export default {
  classes: ['switch_device'],
  editorNames: { 'On Check Result On': 'IfOnWhenCheckedEvent', 'On Check Result Off': 'IfOffWhenCheckedEvent' },
  create(device, island) {
    const { option } = device;
    const [power, filter, cooldown] = [new Power(device, island), new Filter(device, island), new Cooldown(island)];
    const [initial, isEach] = [option.flag('InitialState', false), option.flag('StoreStatePerPlayer', false)];
    const [times, isLimited] = [option.number('TimesCanChange', 1), option.flag('LimitTimesCanChange', false)];
    const [wait, isOnce] = [option.number('CooldownTime', 0), option.flag('InfiniteCooldown', false)];
    const [canPress, resetTime] = [option.flag('AllowInteraction', true), option.number('StateResetTime', 0)];
    const alwaysChecks = option.flag('CheckStateWhenDisabled|CheckSwitchStateWhenDisabled', false);
    const [states, resets] = [new Map<unknown, boolean>(), new Map<unknown, () => void>()];
    let changes = 0;
    const isOn = (agent?: Instance): boolean => states.get(isEach && agent) ?? initial;
    const isSpent = (): boolean => isLimited && changes >= times;
    const change = (state: boolean, agent: Instance | undefined, isQuiet: boolean): void => {
      if (isOn(agent) === state) return island.rely(SAME);
      states.set(isEach && agent, state);
      resets.get(isEach && agent)?.();
      if (resetTime > 0 && state !== initial)
        resets.set(
          isEach && agent,
          island.after(resetTime, () => change(initial, agent, true)),
        );
      if (isQuiet) island.rely(SET);
      else device.raise(state ? 'TurnedOnEvent' : 'TurnedOffEvent', agent);
      device.raise('StateChangesEvent');
    };
    const turn = (state: boolean, agent: Instance): void => {
      if (!power.obeys() || isSpent()) return;
      if (isOn(agent) !== state) changes++;
      change(state, agent, false);
    };
    const check = (agent?: Instance): void => {
      if (power.isOn || alwaysChecks) device.raise(isOn(agent) ? 'IfOnWhenCheckedEvent' : 'IfOffWhenCheckedEvent');
    };
    if (option.flag('CheckStateAtGameStart', true)) island.hooks.thisRound('begun', () => check());
    device.deeds.Press = {
      event: ({ instance }) => (isOn(instance) ? 'TurnedOffEvent' : 'TurnedOnEvent'),
      obstacle: (player) =>
        power.obstacle ?? (canPress && !isSpent() ? (cooldown.obstacle ?? filter.obstacle(player)) : 'takes no press'),
      act({ instance }) {
        cooldown.start(isOnce ? Infinity : wait);
        turn(!isOn(instance), instance);
      },
    };
    return [
      power,
      new Setting('InteractionTime', option.number('InteractionTime', 0)),
      {
        TurnOn: (agent: Instance) => turn(true, agent),
        TurnOff: (agent: Instance) => turn(false, agent),
        ToggleState: (agent: Instance) => turn(!isOn(agent), agent),
        CheckState: check,
        'SetState(logic)': (state: boolean) => change(state, undefined, true),
        'SetState(agent,logic)': (agent: Instance, state: boolean) => change(state, agent, true),
        'GetCurrentState(*)': (agent?: Instance) => holds(isOn(agent)),
        IsStatePerAgent: () => holds(isEach),
      },
    ];
  },
} satisfies Behaviour;
