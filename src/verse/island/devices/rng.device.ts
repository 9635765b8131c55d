import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Behaviour } from '../subjects';
import { Cooldown, Filter, Power } from './parts/controls';

documented(
  'rng_device',
  'Activate rolls from 0 to 6 for 3 s, and wins from 4; the ends raise RolledMinEvent and RolledMaxEvent',
);
const BUSY = assumed('rng_device', 'a random number generator ignores Activate while it rolls');

export default {
  classes: ['rng_device'],
  create(device, island) {
    const { option } = device;
    const [power, filter, cooldown] = [new Power(device, island), new Filter(device, island), new Cooldown(island)];
    const limits = [option.number('ValueLimit1', 0), option.number('ValueLimit2', 6)];
    const [least, most, winning] = [Math.min(...limits), Math.max(...limits), option.number('WinningValue', 4)];
    const [seconds, reset, resets] = [
      option.number('RollTime', 3),
      option.number('ResetDelay', 0),
      option.flag('ResetAfterUse', true),
    ];
    let cancel: (() => void) | undefined;
    const land = (): void => {
      const rolled = least + island.scheduler.random.below(most - least + 1);
      cancel = undefined;
      cooldown.start(reset);
      if (!resets) power.turn(false);
      device.raise(rolled >= winning ? 'WinEvent' : 'LoseEvent');
      if (rolled === most) device.raise('RolledMaxEvent');
      if (rolled === least) device.raise('RolledMinEvent');
    };
    return [
      power,
      {
        'Activate(*)'(agent?: Instance) {
          if (cancel) island.rely(BUSY);
          else if (power.obeys() && !cooldown.obstacle && filter.passes(agent)) cancel = island.after(seconds, land);
        },
        Cancel: () => {
          cancel?.();
          cancel = undefined;
        },
      },
    ];
  },
} satisfies Behaviour;
