import { assumed, documented } from '../claims';
import type { Behaviour } from '../subjects';
import { delayed, Filter, Power, Setting } from './parts/controls';

documented(
  'item_spawner_device',
  'an item comes after 10 s, or by SpawnItem, and the next 10 s after ItemPickedUpEvent',
);
const STOCKED = assumed('item_spawner_device', 'an item spawner has an item to spawn');

export default {
  classes: ['item_spawner_device'],
  editorNames: { 'On Item Pick Up': 'ItemPickedUpEvent' },
  create(device, island) {
    const { option } = device;
    const [power, filter] = [new Power(device, island), new Filter(device, island)];
    const between = new Setting('TimeBetweenSpawns', option.number('TimeBetweenSpawns', 10));
    const isTimed = new Setting('EnableRespawnTimer', option.flag('RespawnItemOnTimer', true));
    const [respawns, first] = [option.flag('ItemsRespawn', true), option.number('TimeBeforeFirstSpawn', 10)];
    let hasItem = false;
    const spawn = (): void => void (hasItem = true);
    if (option.flag('SpawnItemOnTimer', true)) island.hooks.thisRound('starting', () => delayed(island, first, spawn));
    device.deeds.PickUp = {
      event: () => 'ItemPickedUpEvent',
      obstacle: (player) => power.obstacle ?? (hasItem ? filter.obstacle(player) : 'has no item now'),
      act({ instance }) {
        island.rely(STOCKED);
        hasItem = false;
        if (respawns && isTimed.value) island.after(between.value, spawn);
        device.raise('ItemPickedUpEvent', instance);
      },
    };
    return [
      power,
      between,
      isTimed,
      {
        SpawnItem: () => {
          if (power.obeys()) spawn();
        },
      },
    ];
  },
} satisfies Behaviour;
