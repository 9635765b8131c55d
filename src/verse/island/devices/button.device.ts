import { clamp } from '../../run/library/math';
import { assumed, documented } from '../claims';
import type { Behaviour } from '../subjects';
import { Cooldown, delayed, Filter, Power, Setting } from './parts/controls';

documented(
  'button_device',
  'only a player raises InteractedWithEvent, and the button is disabled after its most presses',
);
const HOLD = assumed('button_device', 'a press takes no time, whatever the interaction time');
const RENEWED = assumed('button_device', 'Enable gives a used-up button all its presses again');

export default {
  classes: ['button_device'],
  create(device, island) {
    const { option } = device;
    const most = new Setting('MaxTriggerCount', option.number('TimesCanTrigger', 0), (count) =>
      clamp(count, 0, 10_000),
    );
    const hold = new Setting('InteractionTime', option.number('InteractTime', 0));
    const [delay, reset] = [option.number('Delay', 0), option.number('ResetDelay', 0)];
    const [filter, cooldown] = [new Filter(device, island), new Cooldown(island)];
    let count = 0;
    const isSpent = (): boolean => most.value > 0 && count >= most.value;
    const power: Power = new Power(device, island, () => {
      if (!power.isOn || !isSpent()) return;
      island.rely(RENEWED);
      count = 0;
    });
    device.deeds.Press = {
      event: () => 'InteractedWithEvent',
      obstacle: (player) => power.obstacle ?? cooldown.obstacle ?? filter.obstacle(player),
      act({ instance }) {
        if (hold.value) island.rely(HOLD);
        count++;
        if (isSpent()) power.turn(false);
        cooldown.start(reset);
        delayed(island, delay, () => device.raise('InteractedWithEvent', instance));
      },
    };
    return [power, most, hold, { GetTriggerCountRemaining: () => Math.max(most.value - count, 0) }];
  },
} satisfies Behaviour;
