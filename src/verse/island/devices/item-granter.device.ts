import { clamp } from '../../run/library/math';
import type { Bindings } from '../../run/library/bindings';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Power } from './parts/controls';
import { Grants } from './parts/grants';

documented(
  'item_granter_device',
  'a grant raises ItemGrantedEvent and GrantItemWithCountEvent for each receiving player, and by default so does cycling',
);
documented('item_granter_device', 'it grants its current item or all, and cycling stops or wraps at the ends');
const ITEMS = assumed('item_granter_device', 'an item granter always has an item to grant, and its count is 1');
// Epic's Gunfight template calls GrantItem, and only then awaits the event.
const LATER = assumed('item_granter_device', "a grant's events come a tick after the call");

export default {
  classes: ['item_granter_device'],
  create(device, island) {
    const [{ option }, { players }, power] = [device, island, new Power(device, island)];
    const receivers = option.group('ReceivingPlayers', 'TriggeringPlayer', 'All');
    const grantsOnCycle = option.flag('GrantOnCycle', true);
    const give = ({ instance }: Player): void =>
      void island.after(0, () => {
        if (device.isHeard('ItemGrantedEvent') || device.isHeard('GrantItemWithCountEvent'))
          for (const claim of [ITEMS, LATER]) island.rely(claim);
        device.raise('ItemGrantedEvent', instance);
        device.raise('GrantItemWithCountEvent', [instance, 1]);
      });
    const { items } = device;
    const [grantsAll, wraps] = [
      option.choice('Grant', 'Current Item', 'All Items') === 'All Items',
      option.choice('CycleBehavior', 'Stop', 'Wrap') === 'Wrap',
    ];
    const count = items?.length || 1;
    const within = (index: number): number => (wraps ? ((index % count) + count) % count : clamp(index, 0, count - 1));
    let current = 0;
    const grant = (agent?: Instance, index?: number): void => {
      const gets = (player: Player): boolean =>
        typeof receivers === 'number'
          ? players.teamOf(player).number === receivers
          : receivers === 'All' || player.instance === agent;
      if (!power.obeys()) return;
      const at = within(index ?? current);
      const given = !items ? [device.label] : grantsAll && index === undefined ? items : items.slice(at, at + 1);
      for (const player of players.present.filter(gets)) {
        island.part(Grants).add(player, given);
        give(player);
      }
    };
    const cycle =
      (next: () => number) =>
      (agent: Instance): void => {
        if (!power.obeys()) return;
        current = within(next());
        if (grantsOnCycle) grant(agent);
      };
    if (option.flag('GrantOnGameStart', false)) island.hooks.thisRound('begun', () => grant());
    // Which indices are valid depends on the items.
    const indexed: Bindings = {
      GetItemIndex: () => current,
      SetNextItem(index: number) {
        if (index >= 0 && index < items!.length) current = index;
      },
    };
    return [
      power,
      {
        'GrantItem(*)': (agent?: Instance) => grant(agent),
        GrantItemToAll: () => grant(),
        'GrantItemIndex(agent,int)': (agent: Instance, index: number) => grant(agent, Number(index)),
        'GrantItemIndex(int)': (index: number) => grant(undefined, Number(index)),
        CycleToNextItem: cycle(() => current + 1),
        CycleToPreviousItem: cycle(() => current - 1),
        CycleToRandomItem: cycle(() => (count > 1 ? island.scheduler.order.below(count) : 0)),
      },
      items ? indexed : {},
    ];
  },
} satisfies Behaviour;
