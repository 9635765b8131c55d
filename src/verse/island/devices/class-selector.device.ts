import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Classes, Filter, Power } from './parts/controls';

documented(
  'class_and_team_selector_device',
  'it gives a player its team or its class, and raises TeamSwitchedEvent or ClassSwitchedEvent',
);
const UNSET = assumed(
  'class_and_team_selector_device',
  'a selector with no team or class set changes neither, and raises nothing',
);

export default {
  classes: ['class_and_team_selector_device'],
  create(device, island) {
    const { option } = device;
    const [power, filter] = [new Power(device, island), new Filter(device, island)];
    const [team, slot] = [
      option.group('TeamToSwitchTo', "Don't Override"),
      option.group('ClassToSwitchTo', "Don't Override"),
    ];
    const respawns = option.flag('RespawnPlayerOnSwitch', false);
    const change =
      (ofTeam: boolean, ofClass: boolean) =>
      (agent: Instance): void => {
        const player = Player.behind(agent);
        if (!player?.isActive || !power.obeys() || filter.obstacle(player)) return;
        const [hasTeam, hasClass] = [ofTeam && typeof team === 'number', ofClass && typeof slot === 'number'];
        if (!hasTeam && !hasClass) return island.rely(UNSET);
        if (hasTeam) island.players.changeTeam(player, island.players.team(Number(team)));
        if (hasClass) island.part(Classes).slots.set(player, Number(slot));
        if (hasTeam) device.raise('TeamSwitchedEvent', agent);
        if (hasClass) device.raise('ClassSwitchedEvent', agent);
        if (respawns) player.character.spawn();
      };
    device.deeds.Enter = {
      obstacle: (player) => power.obstacle ?? filter.obstacle(player),
      act: ({ instance }) => change(true, true)(instance),
    };
    return [
      power,
      {
        ChangeTeam: change(true, false),
        ChangeClass: change(false, true),
        ChangeTeamAndClass: change(true, true),
      },
    ];
  },
} satisfies Behaviour;
