import { assumed, documented } from '../claims';
import type { Behaviour } from '../subjects';
import { Filter, optional, Power } from './parts/controls';

documented(
  'elimination_manager_device',
  'EliminatedEvent sends the victim, and EliminationEvent the eliminator or false; self-eliminations are ignored',
);
const ORDER = assumed(
  'elimination_manager_device',
  'the seed chooses the order of EliminatedEvent and EliminationEvent',
);
const VICTIM = assumed('elimination_manager_device', "an elimination manager's team and class are those of the victim");

export default {
  classes: ['elimination_manager_device'],
  create(device, island) {
    const [power, filter] = [new Power(device, island), new Filter(device, island)];
    const countsSelf = device.option.flag('ValidOnSelfElimination', false);
    island.hooks.thisRound('eliminated', (victim, by) => {
      if (!power.isOn || (by === victim && !countsSelf)) return;
      if (filter.team !== 'Any' || filter.slot !== 'Any') island.rely(VICTIM);
      if (filter.obstacle(victim)) return;
      const events = [
        ['EliminatedEvent', victim.instance],
        ['EliminationEvent', optional(by?.instance)],
      ] as const;
      if (events.every(([name]) => device.isHeard(name))) island.rely(ORDER);
      for (const [name, payload] of island.scheduler.order.shuffled([...events])) device.raise(name, payload);
    });
    return [power];
  },
} satisfies Behaviour;
