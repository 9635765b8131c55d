// The rules of the game that a playtest takes from the Island Settings device.
import type { LevelObject, LevelSettings } from '../../verse/island/level/level';
import { groupIn } from '../../verse/island/placed/options';

/** Rules that end a round or change a player's fate. They are empty or false until a creator sets them. */
const UNMODELLED = [
  'AIEnemyEliminationsToEnd',
  'CollectItemsToEnd',
  'ObjectivesToEnd',
  'StatToEnd',
  'bAllTeamsMustFinish',
  'bOnlyAllowRespawnIfSpawnPadsFound',
  'TeamRotation',
  'bInvincibility',
  'AllowHealthRecharge',
  'AllowShieldRecharge',
  'bAllowOvershield',
];

export function rulesOf(device: Pick<LevelObject, 'options'> | undefined): {
  settings?: LevelSettings;
  notes: string[];
} {
  const options = device?.options;
  if (!options) return { notes: [] };
  const text = (key: string): string => {
    const value = options[key] ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  };
  const number = (key: string, least = 1): number | undefined => {
    const value = Number.parseFloat(text(key));
    return value >= least ? value : undefined;
  };
  const [maxPlayers, teams] = [number('MaxPlayers'), groupIn(text('Teams'))];
  const set = UNMODELLED.filter((key) => options[key]);
  const afterLastSpawn = groupIn(text('AfterLastSpawnGoTo'));
  // Projects hold either key, by their release.
  const joining = String(groupIn(text('JoinInProgress') || text('JoinInProgressBehavior')));
  const lateJoinersWait = /(?:next|new) ?round/i.test(joining);
  if (!lateJoinersWait && !/^(?:spawn ?(?:immediately)?)?$/i.test(joining)) set.push('JoinInProgress');
  // Epic describes a match point only for a game that is won by rounds.
  const isWonByRounds = /^(?:most ?rounds? ?wins?)?$/i.test(text('GameWinCondition'));
  if (options.bEndGameOnMatchPointWin && !isWonByRounds) set.push('bEndGameOnMatchPointWin with this GameWinCondition');
  return {
    settings: {
      maxPlayers,
      // In a free-for-all, each player is a team.
      teams: typeof teams === 'number' ? teams : /^free ?for ?all$/i.test(teams) ? maxPlayers : undefined,
      hasFriendlyFire: options.bAllowFriendlyFire === true,
      rounds: number('TotalRounds'),
      roundMinutes: number('RoundTimeLimit', Number.MIN_VALUE),
      lastStandingEnds: options.bLastStandingEndsGame === true,
      endsOnMatchPoint: options.bEndGameOnMatchPointWin === true && isWonByRounds,
      lateJoinersWait,
      spawnLimit: number('SpawnLimit'),
      afterLastSpawn: typeof afterLastSpawn === 'number' ? afterLastSpawn : undefined,
      eliminationsToEnd: number('EliminationsToEnd'),
      respawnSeconds: number('FortPlayerSettingsComponentBase:RespawnTime', 0),
      maxHealth: number('MaxHealth'),
      maxShield: number('MaxShields', 0),
      healthPercent: number('StartingHealthPercentage'),
      shieldPercent: number('StartingShieldPercentage', 0),
    },
    notes: set.length ? [`these Island Settings are not modelled: ${set.join(', ')}`] : [],
  };
}
