// The rules of Island Settings that limit spawns and end a round.
import { assumed, type Claim, documented } from '../claims';
import type { Island } from '../island';
import type { TeamRules } from '../level/level';
import type { Player, Team } from '../player';
import type { Ending } from './rounds';

declare module '../hooks' {
  interface Moments {
    /** A Team Settings device writes what it overrides. */
    choosingRules: [player: Player, rules: TeamRules];
    /** No member of the team is alive, or will respawn. */
    outOfRespawns: [team: Team];
  }
}

const SUBJECT = 'Island Settings';
documented(SUBJECT, 'SpawnLimit counts the first spawn, and then a player spectates or goes to AfterLastSpawnGoTo');
documented(SUBJECT, 'a round ends at RoundTimeLimit, or when a team reaches EliminationsToEnd');
documented(SUBJECT, 'with bLastStandingEndsGame, play ends when only one player or team is left');
documented(SUBJECT, 'with Join in Progress at Spawn on Next Round, a late joiner does not spawn in this round');
const EACH_ROUND = assumed(SUBJECT, 'SpawnLimit counts afresh in each round, and in the team after the last spawn');
const MINUTES = assumed(SUBJECT, 'RoundTimeLimit is in minutes, from OnBegin');
const ENEMIES = assumed(
  SUBJECT,
  "EliminationsToEnd counts a team's eliminations of enemies, and ends the round in the next tick",
);
const STANDING = assumed(
  SUBJECT,
  'the last team standing ends only the round, a tick after the last enemy has left or has no spawn left',
);
const SURVIVOR = assumed(SUBJECT, 'the last team standing wins the round that it ends, whatever the win conditions');
const WAITING = assumed(SUBJECT, 'one who waits for the next round is in GetPlayers and raises PlayerAddedEvent');

export class Rules {
  /** `DisableEndRoundConditions` switches it off for a round. */
  endsRounds = true;
  /** A Round Settings device's override, for a round. */
  lastStandingEnds: boolean | undefined;
  private readonly spawns = new Map<Player, number>();
  /** Those who spawn no more in this round. */
  private readonly out = new Set<Player>();
  private readonly eliminations = new Map<Team, number>();

  constructor(private readonly island: Island) {}

  listen(): void {
    const { hooks } = this.island;
    hooks.on('reset', () => {
      for (const each of [this.spawns, this.out, this.eliminations]) each.clear();
      [this.endsRounds, this.lastStandingEnds] = [true, undefined];
    });
    hooks.on('starting', () => {
      const minutes = this.island.level?.settings?.roundMinutes;
      if (minutes) this.endAfter(minutes * 60, 'the time limit', MINUTES);
    });
    hooks.on('spawned', (player) => {
      this.spawns.set(player, (this.spawns.get(player) ?? 0) + 1);
      this.out.delete(player);
    });
    hooks.on('eliminated', (victim, by) => {
      if (by && by.team !== victim.team && this.island.players.present.includes(victim)) this.score(by);
      if (this.out.has(victim)) this.lose(victim);
    });
    hooks.on('left', (player) => {
      if (this.island.rounds.isRunning && !this.out.has(player)) this.lose(player);
    });
  }

  of(player: Player): TeamRules {
    const rules = { ...this.island.level?.settings };
    this.island.hooks.tell('choosingRules', player, rules);
    return rules;
  }

  /** For one who joins during a round. */
  admits(player: Player): boolean {
    if (!this.island.level?.settings?.lateJoinersWait) return true;
    this.island.rely(WAITING);
    this.sideline(player, 'waits for the next round');
    return false;
  }

  /** For one who has just been eliminated. Gives the team to respawn in, if any. */
  teamToRespawnIn(player: Player): Team | undefined {
    const { island } = this;
    const { spawnLimit, afterLastSpawn } = this.of(player);
    if (!spawnLimit || !island.players.present.includes(player)) return player.team;
    // A handler of the spawn may eliminate the player before that spawn is counted.
    const isLast = (this.spawns.get(player) ?? 1) >= spawnLimit;
    const movesOn = isLast && typeof afterLastSpawn === 'number';
    if (island.rounds.number > 1 || movesOn) island.rely(EACH_ROUND);
    if (!isLast) return player.team;
    if (movesOn && afterLastSpawn !== player.team.number) {
      this.spawns.delete(player);
      return island.players.team(afterLastSpawn);
    }
    this.sideline(player, 'has no spawn left');
    return undefined;
  }

  isOut(player: Player): boolean {
    return this.out.has(player);
  }

  private sideline(player: Player, words: string): void {
    this.out.add(player);
    this.island.history.add(() => `${player.name} ${words}`);
  }

  private score(player: Player): void {
    const count = (this.eliminations.get(player.team) ?? 0) + 1;
    this.eliminations.set(player.team, count);
    if (count >= (this.of(player).eliminationsToEnd || Infinity)) this.endAfter(0, 'EliminationsToEnd', ENEMIES);
  }

  /** The player takes no more part in this round. */
  private lose(player: Player): void {
    const { island } = this;
    const standing = this.standing();
    if (standing.has(player.team)) return;
    if (island.players.present.some(({ team }) => team === player.team))
      island.hooks.tell('outOfRespawns', player.team);
    if (standing.size < 2 && (this.lastStandingEnds ?? island.level?.settings?.lastStandingEnds))
      this.endAfter(0, 'the last team standing', STANDING, () => {
        const [last, ...others] = this.standing();
        return last && !others.length ? { team: last.number, claim: SURVIVOR } : 'no one team was left standing';
      });
  }

  private standing(): Set<Team> {
    return new Set(this.island.players.present.flatMap((each) => (this.out.has(each) ? [] : each.team)));
  }

  private endAfter(seconds: number, cause: string, claim: Claim, winner?: () => Ending['winner']): void {
    const { island } = this;
    const decide = (): Ending | undefined => {
      if (!this.endsRounds) return undefined;
      island.rely(claim);
      return { cause, winner: winner?.() };
    };
    if (seconds) island.after(seconds, () => this.endsRounds && island.rounds.end(decide()));
    else if (this.endsRounds) island.rounds.endSoon(decide);
  }
}
