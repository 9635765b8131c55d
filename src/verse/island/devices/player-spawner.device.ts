import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, Power } from './parts/controls';

documented(
  'player_spawner_device',
  'an enabled pad takes players of its team and class; SpawnPlayer uses another pad for any other',
);
const SPAWN_PLAYER = assumed('player_spawner_device', 'SpawnPlayer respawns a player at once, and raises SpawnedEvent');

export default {
  classes: ['player_spawner_device'],
  create(device, island) {
    const [power, filter] = [new Power(device, island), new Filter(device, island)];
    const [takesLiving, isStart] = [
      device.option.flag('RespawnAlivePlayers', true),
      device.option.flag('UseAsIslandStart', true),
    ];
    const takes = (player: Player): boolean => power.isOn && !device.isUnset && !filter.obstacle(player);
    island.hooks.thisRound('choosingPad', (player, pads) => {
      if (takes(player) && (isStart || player.character.state !== 'unspawned')) pads.push(device);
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
