import { holds } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Behaviour } from '../subjects';
import { Cooldown, Filter, Power, Setting } from './parts/controls';

documented(
  'conditional_button_device',
  'a press raises ActivatedEvent and consumes the key items, or without them raises NotEnoughItemsEvent',
);
const KEYS = assumed(
  'conditional_button_device',
  "a player has a conditional button's key items only after GiveKeys, and it needs 1 of each unless set",
);
const FREE = assumed('conditional_button_device', "a conditional button's Activate needs no items");

export default {
  classes: ['conditional_button_device'],
  create(device, island) {
    const { option } = device;
    const [power, filter, cooldown] = [new Power(device, island), new Filter(device, island), new Cooldown(island)];
    const [consumes, isOnce] = [option.flag('ConsumeKeyItems', true), option.flag('DisableAfterUse', false)];
    const [canPress, reset] = [option.flag('AllowInteraction', true), option.number('ResetDelay', 0)];
    const required = new Map(
      ['', 'Second', 'Third'].map((nth, index) => [index, option.number(`${nth}KeyItemsRequired`, 1)]),
    );
    const holders = new Set<Instance>();
    const has = (agent: Instance): boolean => (island.rely(KEYS), holders.has(agent));
    const countAt = (index: number): number => (island.rely(KEYS), required.get(index) ?? 0);
    const activate = (agent: Instance): void => {
      cooldown.start(reset);
      if (isOnce) power.turn(false);
      device.raise('ActivatedEvent', agent);
    };
    device.deeds = {
      Press: {
        event: ({ instance }) => (holders.has(instance) ? 'ActivatedEvent' : 'NotEnoughItemsEvent'),
        obstacle: (player) =>
          power.obstacle ?? (canPress ? (cooldown.obstacle ?? filter.obstacle(player)) : 'takes no press'),
        act({ instance }) {
          if (!has(instance)) return device.raise('NotEnoughItemsEvent', instance);
          if (consumes) holders.delete(instance);
          activate(instance);
        },
      },
      GiveKeys: { obstacle: () => undefined, act: ({ instance }) => void holders.add(instance) },
    };
    return [
      power,
      new Setting('InteractionTime', option.number('InteractTime', 0)),
      {
        Activate: (agent: Instance) => {
          if (!power.obeys()) return;
          island.rely(FREE);
          activate(agent);
        },
        HasAllItems: (agent: Instance) => holds(has(agent)),
        'IsHoldingItem(*)': (agent: Instance) => holds(has(agent)),
        GetItemCount: (agent: Instance, index: number) => (has(agent) ? countAt(index) : 0),
        GetItemCountRequired: countAt,
        SetItemCountRequired: (index: number, count: number) => void required.set(index, count),
      },
    ];
  },
} satisfies Behaviour;
