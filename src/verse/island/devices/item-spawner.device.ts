import { ticksIn, TICKS_PER_SECOND } from '../../run/tasks/clock';
import { assumed, documented } from '../claims';
import { timeOf } from '../history';
import type { Behaviour } from '../subjects';
import { Filter, Power, Setting } from './parts/controls';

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
    const between = new Setting('TimeBetweenSpawns', option.wait('TimeBetweenSpawns', 10));
    const isTimed = new Setting('EnableRespawnTimer', option.flag('RespawnItemOnTimer', true));
    const [respawns, first] = [option.flag('ItemsRespawn', true), option.wait('TimeBeforeFirstSpawn', 10)];
    let hasItem = false;
    const spawn = (): void => void (hasItem = true);
    /** Why it is empty, and what a script can do about that. */
    let lack = 'has no item, since Spawn Item On Timer is off. Call its SpawnItem first';
    const spawnAfter = (seconds: number, cause: string): void => {
      const due = timeOf((island.scheduler.clock.tick + ticksIn(seconds)) / TICKS_PER_SECOND);
      lack =
        seconds === Infinity
          ? `has no item, since ${cause} is Never. Call its SpawnItem first`
          : `has no item until ${due}, by its ${cause}. Sleep until then, or call its SpawnItem`;
      island.after(seconds, spawn);
    };
    if (option.flag('SpawnItemOnTimer', true))
      island.hooks.thisRound('starting', () => (first > 0 ? spawnAfter(first, 'Time Before First Spawn') : spawn()));
    device.deeds.PickUp = {
      event: () => 'ItemPickedUpEvent',
      obstacle: (player) => power.obstacle ?? (hasItem ? filter.obstacle(player) : lack),
      act({ instance }) {
        island.rely(STOCKED);
        hasItem = false;
        if (respawns && isTimed.value) spawnAfter(Math.max(between.value, 0), 'Time Between Spawns');
        else lack = `has no item left, since ${respawns ? 'Respawn Item On Timer' : 'Items Respawn'} is off`;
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
