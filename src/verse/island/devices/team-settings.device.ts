import { holds } from '../../run/library/math';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { TeamRules } from '../level/level';
import { Player } from '../player';
import type { Behaviour } from '../subjects';

const SUBJECT = 'team_settings_and_inventory_device';
documented(
  SUBJECT,
  "it overrides Island Settings for its team's spawn limit, respawn time, health, shield and eliminations to end",
);
documented(SUBJECT, "it reports its team's spawns and eliminations, and EndRound ends the round");
const WINS = documented(SUBJECT, "EndRound makes the device's team the winner");
const KEYS = assumed(SUBJECT, "the keys of Team Settings' options have the words of their labels");
const ALL_TEAMS = assumed(SUBJECT, 'a Team Settings device that the level does not describe is for all teams');
const OUT = assumed(SUBJECT, 'TeamOutOfRespawnsEvent comes when no member is alive or has a spawn left');
const NEXT_TICK = assumed(SUBJECT, "Team Settings' EndRound ends the round in the next tick");

export default {
  classes: [SUBJECT],
  editorNames: {
    'On Team Is Out of Respawns': 'TeamOutOfRespawnsEvent',
    'On Enemy Eliminated by Team Member': 'EnemyEliminatedEvent',
  },
  create(device, island) {
    const [{ option }, { hooks, players }] = [device, island];
    const team = option.group('Team', 'All', 'Any');
    const afterLastSpawn = option.group('AfterLastSpawnGoTo', "Don't Override", 'Spectator', 'Spectating');
    const rules: TeamRules = {
      spawnLimit: option.override('SpawnLimit'),
      afterLastSpawn:
        typeof afterLastSpawn === 'number'
          ? afterLastSpawn
          : afterLastSpawn === "Don't Override"
            ? undefined
            : 'Spectating',
      eliminationsToEnd: option.override('EliminationsToEnd'),
      respawnSeconds: option.override('RespawnTime'),
      maxHealth: option.override('MaxHealth') || undefined,
      maxShield: option.override('MaxShields'),
      healthPercent: option.override('StartingHealthPercentage') || undefined,
      shieldPercent: option.override('StartingShieldPercentage'),
    };
    const overrides = Object.fromEntries(Object.entries(rules).filter(([, value]) => value !== undefined));
    const takesLiving = option.flag('RespawnAlivePlayers', false);
    const has = (player: Player | undefined): player is Player => {
      if (!Object.keys(device.options).length) island.rely(ALL_TEAMS);
      return (
        !!player &&
        players.present.includes(player) &&
        (typeof team !== 'number' || players.teamOf(player).number === team)
      );
    };
    const report = (event: string, player: Player | undefined): void => {
      if (device.isHeard(event) && has(player)) device.raise(event, player.instance);
    };
    if (Object.keys(overrides).length)
      hooks.thisRound('choosingRules', (player, chosen) => {
        if (!has(player)) return;
        island.rely(KEYS);
        option.noteUnread();
        Object.assign(chosen, overrides);
      });
    hooks.thisRound('spawned', (player) => report('TeamMemberSpawnedEvent', player));
    hooks.thisRound('eliminated', (victim, by) => {
      report('TeamMemberEliminatedEvent', victim);
      if (by?.team !== victim.team) report('EnemyEliminatedEvent', by);
    });
    hooks.thisRound('outOfRespawns', (out) => {
      if (!device.isHeard('TeamOutOfRespawnsEvent') || !has(players.present.find((each) => each.team === out))) return;
      island.rely(OUT);
      device.raise('TeamOutOfRespawnsEvent');
    });
    return {
      IsOnTeam: (agent: Instance) => holds(has(Player.behind(agent))),
      GetTeamMembers: () => players.present.filter(has).map(({ instance }) => instance),
      'RespawnAtPlayerSpawner(player)'(agent: Instance) {
        const character = Player.behind(agent)?.character;
        if (character && (takesLiving || !character.isAlive)) character.spawn();
      },
      EndRound() {
        island.rely(NEXT_TICK);
        const winner = typeof team === 'number' ? { team, claim: WINS } : `${device.name} is for no one team`;
        island.rounds.endSoon(() => ({ winner }));
      },
    };
  },
} satisfies Behaviour;
