import { clamp } from '../../run/library/math';
import { documented } from '../claims';
import type { Behaviour } from '../subjects';
import { Setting } from './parts/controls';

documented(
  'billboard_device',
  'its text size is from 8 to 24. Its text stands in the world, so Calls sees it and Screen does not',
);

export default {
  classes: ['billboard_device'],
  create(device) {
    const { option } = device;
    return [
      new Setting('TextSize', option.number('TextSize', 12), (size) => clamp(size, 8, 24)),
      new Setting('ShowBorder', option.flag('ShowBorder', false)),
    ];
  },
} satisfies Behaviour;
