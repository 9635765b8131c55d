import { clamp, holds } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, Setting } from './parts/controls';

documented(
  'tracker_device',
  "it counts each player's eliminations, up to a target of 10; a target of 0 is never reached",
);
documented('tracker_device', 'Complete, or reaching the target, raises CompleteEvent');
const SET = assumed(
  'tracker_device',
  "a tracker's SetValue can complete it, and it completes once until it is reset or falls below its target",
);
const STAT = assumed('tracker_device', 'a tracker whose Stat to Track is not given counts eliminations');

export default {
  classes: ['tracker_device'],
  editorNames: { 'Reset Progress': 'Reset', 'Increment Progress': 'Increment', 'Decrement Progress': 'Decrement' },
  create(device, island) {
    const [{ option }, { players }, filter] = [device, island, new Filter(device, island)];
    const target = new Setting('Target', option.number('TargetValue', 10), (value) => clamp(value, 0, 10_000));
    const [first, step] = [option.number('StartingValue', 0), option.number('AmountToChangeOnEvent', 1)];
    const sharing = option.choice('Sharing', 'Individual', 'Team', 'All');
    const stat = option.choice('StatToTrack', 'Eliminations', 'Eliminated', 'Score', 'Events', 'None');
    const then = option.choice('WhenTargetIsReached', 'Complete Tracker', 'End Round', 'Do Nothing');
    const [countsPlayers, countsSelf] = [
      option.flag('PlayerEliminationsCount', true),
      option.flag('SelfEliminationsCount', false),
    ];
    const [atStart, onJoining] = [
      option.flag('AssignOnGameStart', true),
      option.flag('AssignWhenJoiningInProgress', true),
    ];
    const [values, done, assigned] = [new Map<unknown, number>(), new Set<unknown>(), new Map<unknown, boolean>()];
    const keyOf = (player: Player): unknown =>
      sharing === 'Team' ? players.teamOf(player) : sharing === 'All' || player;
    const valueOf = (player: Player): number => values.get(keyOf(player)) ?? first;
    const isActive = (player: Player): boolean => (assigned.get(keyOf(player)) ?? atStart) && !filter.obstacle(player);
    const hasReached = (player: Player): boolean => target.value > 0 && valueOf(player) >= target.value;
    const complete = (player: Player): void => {
      if (done.has(keyOf(player))) return island.rely(SET);
      done.add(keyOf(player));
      device.raise('CompleteEvent', player.instance);
      if (then === 'End Round') island.rounds.end();
    };
    const put = (player: Player, value: number): void => {
      values.set(keyOf(player), value);
      if (!hasReached(player)) done.delete(keyOf(player));
      else if (then !== 'Do Nothing') complete(player);
    };
    const add = (player: Player, amount: number): void => {
      if (isActive(player) && !done.has(keyOf(player))) put(player, valueOf(player) + amount);
    };
    const setFor = (some: readonly Player[], value: number): void => {
      for (const player of some) put(player, value);
      if (some.some(hasReached)) island.rely(SET);
    };
    const total = (some: readonly Player[]): number =>
      [...new Map(some.map((player) => [keyOf(player), valueOf(player)])).values()].reduce(
        (sum, value) => sum + value,
        0,
      );
    const team = (index: number): Player[] =>
      players.present.filter((player) => players.teamOf(player).number === index);
    const just = (agent: Instance): Player[] => [Player.behind(agent) ?? []].flat();
    const each =
      (act: (player: Player) => unknown) =>
      (agent?: Instance): void => {
        for (const player of agent ? just(agent) : players.present) act(player);
      };
    const assign = (is: boolean): ((agent?: Instance) => void) => each((player) => assigned.set(keyOf(player), is));
    island.hooks.thisRound('joined', (player) => {
      if (sharing === 'Individual' && island.rounds.isRunning) assigned.set(player, onJoining);
    });
    island.hooks.thisRound('scored', (player, change) => {
      if (stat === 'Score') add(player, change);
    });
    island.hooks.thisRound('eliminated', (victim, by) => {
      if (device.isUnset) return;
      if (stat === 'Eliminated') add(victim, 1);
      if (stat !== 'Eliminations' || !by || !(by === victim ? countsSelf : countsPlayers)) return;
      if (!option.text('StatToTrack')) island.rely(STAT);
      add(by, 1);
    });
    return [
      target,
      {
        Assign: assign(true),
        AssignToAll: assign(true),
        Remove: assign(false),
        RemoveFromAll: assign(false),
        Complete: each(complete),
        Reset: each((player) => put(player, first)),
        Increment: each((player) => add(player, step)),
        Decrement: each((player) => add(player, -step)),
        'SetValue(int)': (value: number) => setFor(players.present, value),
        'SetValue(int,int)': (index: number, value: number) => setFor(team(index), value),
        'SetValue(agent,int)': (agent: Instance, value: number) => setFor(just(agent), value),
        'GetValue()': () => total(players.present),
        'GetValue(int)': (index: number) => total(team(index)),
        'GetValue(agent)': (agent: Instance) => total(just(agent)),
        IsActive: (agent: Instance) => holds(just(agent).some(isActive)),
        HasReachedTarget: (agent: Instance) => holds(just(agent).some(hasReached)),
        GetActiveAgents: () => players.present.filter(isActive).map(({ instance }) => instance),
      },
    ];
  },
} satisfies Behaviour;
