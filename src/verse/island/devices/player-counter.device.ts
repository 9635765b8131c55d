import { holds } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, Power } from './parts/controls';
import { Occupants } from './parts/occupants';

documented(
  'player_counter_device',
  'it counts the players of its team and class, and compares their number with 2 at each change',
);
const FIRST = assumed('player_counter_device', 'a player counter counts the first players before OnBegin');

const TESTS = {
  'Equal To': [0],
  'Not Equal To': [-1, 1],
  'Fewer Than': [-1],
  'Equal or Fewer': [-1, 0],
  'Equal or More': [0, 1],
  'More Than': [1],
};

export default {
  classes: ['player_counter_device'],
  editorNames: {
    'Compare Players to Target': 'CompareToTarget',
    'Transmit for All Counted Players': 'TransmitForAllCounted',
    'Unregister All Players': 'UnregisterAll',
    'Reset Target Player Count': 'Reset',
  },
  create(device, island) {
    const [{ option }, filter, registered] = [device, new Filter(device, island), new Set<Instance>()];
    const power = new Power(device, island, () => recount());
    const signs = TESTS[option.choice('ComparePlayerCount', ...(Object.keys(TESTS) as [keyof typeof TESTS]))];
    const merge = option.choice('CountRegisteredPlayers', 'Union', 'Intersection', 'Difference');
    const comparesChanges = option.choice('CompareOnCountChange', 'Yes', 'During Game', 'No') !== 'No';
    const first = option.number('TargetPlayerCount', 2);
    const zone = option.flag('UseZone', false)
      ? new Occupants(
          island,
          () => power.obstacle,
          () => recount(),
        )
      : undefined;
    let [target, counted] = [first, [] as Instance[]];
    const counts = (player: Player): boolean => {
      const [isIn, isListed] = [
        (zone?.inside.has(player) ?? true) && !filter.obstacle(player),
        registered.has(player.instance),
      ];
      return merge === 'Union' ? isIn || isListed : isIn && isListed === (merge === 'Intersection');
    };
    const passes = (): boolean => signs.includes(Math.sign(counted.length - target));
    const compare = (): void => {
      if (power.isOn) device.raise(passes() ? 'CountSucceedsEvent' : 'CountFailsEvent');
    };
    const recount = (): void => {
      if (!power.isOn) return;
      const [before, after] = [
        counted,
        (counted = island.players.present.filter(counts).map(({ instance }) => instance)),
      ];
      const [gone, come] = [
        before.filter((each) => !after.includes(each)),
        after.filter((each) => !before.includes(each)),
      ];
      for (const agent of gone) device.raise('RemovedEvent', agent);
      for (const agent of come) device.raise('CountedEvent', agent);
      if (comparesChanges && gone.length + come.length) compare();
    };
    const aim = (count: number): void => {
      target = count;
      compare();
    };
    for (const moment of ['starting', 'joined', 'left', 'changedTeam'] as const)
      island.hooks.thisRound(moment, recount);
    island.hooks.thisRound('begun', () => {
      if (counted.length) island.rely(FIRST);
    });
    if (option.flag('CompareAtGameStart', false)) island.hooks.thisRound('begun', compare);
    device.deeds = zone?.deeds ?? {};
    return [
      power,
      {
        CompareToTarget: compare,
        SetTargetCount: aim,
        IncrementTargetCount: () => aim(target + 1),
        DecrementTargetCount: () => aim(target - 1),
        Reset: () => {
          if (target !== first) aim(first);
        },
        Register: (agent: Instance) => (registered.add(agent), recount()),
        Unregister: (agent: Instance) => (registered.delete(agent), recount()),
        UnregisterAll: () => (registered.clear(), recount()),
        TransmitForAllCounted() {
          for (const agent of counted) device.raise('CountedEvent', agent);
        },
        GetTargetCount: () => target,
        GetCount: () => counted.length,
        GetCountedAgents: () => counted,
        IsCounted: (agent: Instance) => holds(counted.includes(agent)),
        IsPassingTest: () => holds(passes()),
      },
    ];
  },
} satisfies Behaviour;
