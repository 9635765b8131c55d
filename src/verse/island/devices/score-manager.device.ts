import { clamp } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, Power, Setting } from './parts/controls';
import { Scores } from './parts/scores';

documented(
  'score_manager_device',
  'Activate awards 1 by default; Increment, Decrement and SetScoreAward change only the award',
);
const OUTPUT = assumed(
  'score_manager_device',
  'ScoreOutputEvent comes with each award, as the digest says, unless Send Event On Score is set',
);
const NOBODY = assumed('score_manager_device', "a score manager's Activate with no agent awards nobody");
const SCORES = assumed('score_manager_device', 'scores come from score managers alone, and start each round at 0');

export default {
  classes: ['score_manager_device'],
  editorNames: { 'Set To Player Score': 'SetToAgentScore' },
  create(device, island) {
    const [{ option }, scores] = [device, island.part(Scores)];
    const [power, filter] = [new Power(device, island), new Filter(device, island)];
    const first = option.number('ScoreValue', 1);
    const award = new Setting('ScoreAward', first);
    const kind = option.choice('ScoreAwardType', 'Add', 'Subtract', 'Set', 'None');
    const [least, most] = [option.number('MinimumScore', -2e9), option.number('MaximumScore', 2e9)];
    const step = option.number('ScoreChangeWhenActivated', 0) * Number(option.flag('IncrementScoreOnAwarding', true));
    const [times, signalAt] = [
      option.number('TimesCanTrigger', 0),
      option.number('SendEventOnScoring|SendEventOnScore', 999),
    ];
    let count = 0;
    const scoreOf = (agent: Instance): number => {
      const player = Player.behind(agent);
      island.rely(SCORES);
      return player ? scores.of(player) : 0;
    };
    return [
      power,
      award,
      {
        'Activate(*)'(agent?: Instance) {
          const player = Player.behind(agent);
          if (!player) return island.rely(NOBODY);
          if (!power.obeys() || filter.obstacle(player) || (times && count >= times)) return;
          const [amount, isLast] = [clamp(award.value, least, most), ++count === times];
          award.value += step;
          scores.add(player, { Add: amount, Subtract: -amount, Set: amount - scores.of(player), None: 0 }[kind]);
          if (device.isHeard('ScoreOutputEvent')) island.rely(OUTPUT);
          if (signalAt === 999 || signalAt === amount) device.raise('ScoreOutputEvent', agent);
          if (isLast) device.raise('MaxTriggersEvent', agent);
        },
        'Reset(*)': () => void ([count, award.value] = [0, first]),
        'Increment(*)': () => void (award.value += 1),
        'Decrement(*)': () => void (award.value -= 1),
        SetToAgentScore: (agent: Instance) => void (award.value = scoreOf(agent)),
        GetCurrentScore: scoreOf,
      },
    ];
  },
} satisfies Behaviour;
