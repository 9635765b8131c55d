import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { Rules } from '../game/rules';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Power } from './parts/controls';

documented(
  'round_settings_device',
  'it raises RoundBeginEvent in the rounds that it is for, and EndRound ends the round',
);
const AFTER = assumed(
  'round_settings_device',
  'RoundBeginEvent comes just after each OnBegin has run to its first wait',
);
documented('round_settings_device', 'RoundNumber is the current round, and it can override Last Standing Wins');
const WINS = documented('round_settings_device', "EndRound makes the agent's team the winner");
const THIS_ROUND = assumed('round_settings_device', 'DisableEndRoundConditions holds until the round ends');
const NEXT_TICK = assumed('round_settings_device', 'EndRound ends the round in the next tick');

export default {
  classes: ['round_settings_device'],
  editorNames: { 'On Round Start': 'RoundBeginEvent' },
  create(device, island) {
    const [power, round] = [new Power(device, island), device.option.group('Round', 'All')];
    const applies = (): boolean => (round === 'All' || round === island.rounds.number) && power.obeys();
    const [overrides, lastStanding] = [
      device.option.choice(
        'LastStandingWinsOverride|OverrideLastStandingWins',
        "Don't Override",
        'Override',
        'No',
        'Yes',
      ),
      device.option.flag('LastStandingWins', false),
    ];
    island.hooks.thisRound('starting', () => {
      if (/^(?:Override|Yes)$/.test(overrides) && applies()) island.part(Rules).lastStandingEnds = lastStanding;
    });
    island.hooks.thisRound('begun', () => {
      if (device.isHeard('RoundBeginEvent')) island.rely(AFTER);
      if (applies()) device.raise('RoundBeginEvent');
    });
    return [
      power,
      {
        DisableEndRoundConditions() {
          if (!applies()) return;
          island.rely(THIS_ROUND);
          island.part(Rules).endsRounds = false;
        },
        EndRound(agent?: Instance) {
          if (!applies()) return;
          island.rely(NEXT_TICK);
          const team = Player.behind(agent)?.team.number;
          const winner = team ? { team, claim: WINS } : `EndRound of ${device.name} was given no player`;
          island.rounds.endSoon(() => ({ winner }));
        },
      },
    ];
  },
} satisfies Behaviour;
