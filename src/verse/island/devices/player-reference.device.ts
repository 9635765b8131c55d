import { holds } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Behaviour } from '../subjects';
import { optional, Power } from './parts/controls';

documented(
  'player_reference_device',
  'Register stores a player, with AgentUpdatedEvent, and AgentReplacedEvent if it held another; Activate sends that player',
);
const LEFT = assumed('player_reference_device', 'a player reference forgets a player who leaves');

export default {
  classes: ['player_reference_device'],
  create(device, island) {
    const power = new Power(device, island);
    const update = device.option.choice('UpdateRegisteredPlayer', 'Always', 'When No Registered Player');
    let held: Instance | undefined;
    island.hooks.thisRound('left', ({ instance }) => {
      if (held !== instance) return;
      island.rely(LEFT);
      held = undefined;
    });
    return [
      power,
      {
        Register(agent: Instance) {
          if (!power.obeys()) return;
          if (held && update !== 'Always') return device.raise('AgentUpdateFailsEvent', agent);
          const replaces = held && held !== agent;
          held = agent;
          device.raise('AgentUpdatedEvent', agent);
          if (replaces) device.raise('AgentReplacedEvent', agent);
        },
        Activate: () => {
          if (held && power.obeys()) device.raise('ActivatedEvent', held);
        },
        Clear: () => void (held = undefined),
        IsReferenced: (agent: Instance) => holds(held === agent),
        GetAgent: () => optional(held),
      },
    ];
  },
} satisfies Behaviour;
