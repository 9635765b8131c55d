import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Ending } from '../game/rounds';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, Power } from './parts/controls';

documented('end_game_device', 'Activate ends the round or the game, if the agent is of its team and class');
const WINS = documented('end_game_device', 'WinningTeam gives the win to a chosen team, or to the activating team');
const AT_ONCE = assumed('end_game_device', 'an end game device ends the round in the next tick');

export default {
  classes: ['end_game_device'],
  create(device, island) {
    const [power, filter] = [new Power(device, island), new Filter(device, island)];
    // A stand-in's option is not known, and a script may well go on to the next round.
    const endsGame = device.option.choice('WhatToEnd', 'End Game', 'End Round') === 'End Game' && !device.isMadeUp;
    const chosen = device.option.group('WinningTeam', 'Winning Team', 'Activating Team');
    const winnerBy = (player: Player | undefined): Ending['winner'] => {
      if (device.isMadeUp) return `${device.name} is a stand-in, whose WinningTeam is not known`;
      if (typeof chosen === 'number') return { team: chosen, claim: WINS };
      if (chosen === 'Winning Team')
        return `the WinningTeam of ${device.name} leaves it to the island's win conditions`;
      return player
        ? { team: island.players.teamOf(player).number, claim: WINS }
        : `no player activated ${device.name}`;
    };
    return [
      power,
      {
        Activate(agent: Instance) {
          if (!power.obeys() || !filter.passes(agent)) return;
          island.rely(AT_ONCE);
          const winner = winnerBy(Player.behind(agent));
          island.rounds.endSoon(() => ({ endsGame, winner }));
        },
      },
    ];
  },
} satisfies Behaviour;
