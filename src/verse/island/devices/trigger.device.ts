import { clamp } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { documented } from '../claims';
import type { Behaviour } from '../subjects';
import { Cooldown, delayed, Filter, optional, Power, Setting } from './parts/controls';

documented(
  'trigger_device',
  'Trigger raises TriggeredEvent, subject to Disable, the most triggers (at most 20) and both delays',
);

export default {
  classes: ['trigger_device'],
  editorNames: { 'Reset Times Triggered': 'Reset' },
  create(device, island) {
    const { option } = device;
    const [power, filter, cooldown] = [new Power(device, island), new Filter(device, island), new Cooldown(island)];
    const most = new Setting('MaxTriggerCount', option.number('TimesCanTrigger', 0), (count) => clamp(count, 0, 20));
    const reset = new Setting('ResetDelay', option.number('ResetDelay', 0));
    const delay = new Setting('TransmitDelay', option.number('TriggerDelay', 0));
    const every = option.number('TransmitEveryXTriggers', 1) || 1;
    const byPlayer = option.flag('TriggeredByPlayer', true);
    let count = 0;
    const spent = (): string | undefined => (most.value && count >= most.value ? 'is used up' : cooldown.obstacle);
    const trigger = (agent?: Instance): void => {
      if (!power.obeys() || spent() || !filter.passes(agent)) return;
      cooldown.start(reset.value);
      if (++count % every === 0) delayed(island, delay.value, () => device.raise('TriggeredEvent', optional(agent)));
    };
    if (option.choice('ActivateOnGamePhase', 'None', 'Game Start') !== 'None')
      island.hooks.thisRound('begun', () => trigger());
    device.deeds.Enter = {
      event: () => 'TriggeredEvent',
      obstacle: (player) => power.obstacle ?? (byPlayer ? (spent() ?? filter.obstacle(player)) : 'ignores players'),
      act: ({ instance }) => trigger(instance),
    };
    return [
      power,
      most,
      reset,
      delay,
      {
        'Trigger(*)': trigger,
        Reset: () => void (count = 0),
        GetTriggerCountRemaining: () => Math.max(most.value - count, 0),
      },
    ];
  },
} satisfies Behaviour;
