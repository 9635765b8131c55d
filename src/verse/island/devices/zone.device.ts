import { holds } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, Power } from './parts/controls';
import { NO_SHAPE, Occupants } from './parts/occupants';

documented(
  'mutator_zone_device',
  'a zone or a volume raises AgentEntersEvent and AgentExitsEvent for players of its team and class',
);
const EMPTIED = assumed('mutator_zone_device', 'disabling a zone empties it, and raises nothing');

export default {
  classes: ['mutator_zone_device', 'volume_device'],
  editorNames: { 'On Player Entering Zone': 'AgentEntersEvent', 'On Player Exiting Zone': 'AgentExitsEvent' },
  create(device, island) {
    const filter = new Filter(device, island);
    const isForPlayers = device.option.flag('AffectsPlayers|PlayerEventsEnabled', true);
    const power = new Power(device, island, () => {
      if (zone.inside.size) island.rely(EMPTIED);
      zone.inside.clear();
    });
    const zone: Occupants = new Occupants(
      island,
      (player) => power.obstacle ?? (isForPlayers ? filter.obstacle(player) : 'ignores players'),
      (player) => device.raise(zone.inside.has(player) ? 'AgentEntersEvent' : 'AgentExitsEvent', player.instance),
    );
    const agents = (): Instance[] => (island.rely(NO_SHAPE), [...zone.inside].map(({ instance }) => instance));
    device.deeds = zone.deeds;
    return [
      power,
      {
        GetAgentsInVolume: agents,
        IsInVolume: (agent: Instance) => holds(agents().includes(agent)),
        UpdateSelectedTeam: (agent: Instance) => void (filter.team = Player.behind(agent)?.team.number ?? filter.team),
      },
    ];
  },
} satisfies Behaviour;
