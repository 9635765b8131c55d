import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, Power } from './parts/controls';

documented(
  'player_spawner_device',
  'an enabled pad takes players of its team and class; SpawnPlayer uses another pad for any other',
);
documented('player_spawner_device', 'Use as Island Start is only for the pre-game phase, and a round uses any pad');
const SPAWN_PLAYER = assumed('player_spawner_device', 'SpawnPlayer respawns a player at once, and raises SpawnedEvent');

export default {
  classes: ['player_spawner_device'],
  create(device, island) {
    const [power, filter] = [new Power(device, island), new Filter(device, island)];
    const takesLiving = device.option.flag('RespawnAlivePlayers', true);
    const priority = device.option.override('PriorityGroup') || Infinity;
    // It is read so that no note calls it unmodelled. A playtest has no pre-game lobby for it to matter in.
    device.option.flag('UseAsIslandStart', true);
    const takes = (player: Player): boolean => power.isOn && !device.isUnset && !filter.obstacle(player);
    island.hooks.thisRound('choosingPad', (player, pads) => {
      if (takes(player)) pads.set(device, priority);
    });
    return [
      power,
      {
        SpawnPlayer(agent: Instance) {
          const player = Player.behind(agent);
          if (!player || (player.character.isAlive && !takesLiving)) return;
          island.rely(SPAWN_PLAYER);
          player.character.spawn(takes(player) ? device : undefined);
        },
      },
    ];
  },
} satisfies Behaviour;
