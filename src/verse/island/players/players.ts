import { VerseError } from '../../run/values/errors';
import type { Instance } from '../../run/values/value';
import { assumed, type Claim, documented } from '../claims';
import { Rules } from '../game/rules';
import type { Island } from '../island';
import { Player, type Team } from '../player';

export const [MAX_PLAYERS, MAX_TEAMS] = [100, 100];
const USUAL_TEAMS = 2;

const TEAMS = assumed('Players', `there are ${USUAL_TEAMS} teams, or as many as the script names`);
const BALANCE = assumed('Players', 'a player with no ?Team joins the smallest team');
const JOIN_ORDER = assumed('Players', 'the seed chooses whether a late joiner has spawned by PlayerAddedEvent');
const LEAVING = assumed('Players', 'during PlayerRemovedEvent the player is still active, but not in GetPlayers');
documented('Players', 'PlayerAddedEvent misses those who are there when the game begins');

/** Who is on the island, and on which team. */
export class Players {
  /** In the order in which they joined. */
  present: readonly Player[] = [];
  private joins = 0;
  private readonly madeTeams: Team[] = [];
  /** Those whose team the script or the game chose. */
  private readonly assigned = new WeakSet<Player>();
  private madePlayspace: Instance | undefined;

  constructor(private readonly island: Island) {}

  get playspace(): Instance {
    return (this.madePlayspace ??= Object.assign(this.island.machine.make('/Fortnite.com/Playspaces/fort_playspace'), {
      native: { name: 'Playspace' },
    }));
  }

  /** The teams as the game sees them. If the level does not give their number, the reply names that guess. */
  get teams(): readonly Team[] {
    if (this.island.level?.settings?.teams === undefined) this.island.rely(TEAMS);
    return this.allTeams();
  }

  /** The team as the game sees it. If we chose it for the player, the reply names that guess. */
  teamOf(player: Player): Team {
    if (!this.assigned.has(player)) this.island.rely(BALANCE);
    return player.team;
  }

  team(number: number): Team {
    const given = this.island.level?.settings?.teams;
    const most = Math.min(given ?? MAX_TEAMS, MAX_TEAMS);
    if (!(number >= 1 && number <= most))
      throw new VerseError(
        `There is no team ${number}: teams go from 1 to ${most}${given ? ', by Island Settings' : ''}.`,
      );
    return this.allTeams(number)[number - 1]!;
  }

  changeTeam(player: Player, team: Team): void {
    const { island } = this;
    this.assigned.add(player);
    if (player.team === team) return;
    island.set(player, 'team', team);
    island.whenSure(() => island.hooks.tell('changedTeam', player));
  }

  /** `earlier` is the player that this one was before leaving. */
  join(team?: number, name = `Player${this.joins + 1}`, earlier?: Player): Player {
    const { island } = this;
    if (this.present.length >= MAX_PLAYERS) throw new VerseError(`An island holds at most ${MAX_PLAYERS} players.`);
    const most = island.level?.settings?.maxPlayers ?? MAX_PLAYERS;
    if (this.present.length >= most)
      island.notes.add(`more players joined than the ${most} of Island Settings' MaxPlayers`);
    const player = new Player(
      island,
      name,
      team === undefined ? this.smallestTeam() : this.team(team),
      earlier?.account,
    );
    if (team !== undefined) this.assigned.add(player);
    this.joins++;
    this.present = [...this.present, player];
    island.history.add(() => `${name} joined`);
    island.hooks.tell('joined', player);
    if (!island.rounds.isRunning) return player;
    if (!island.part(Rules).admits(player)) {
      this.tell(player, 'Added');
      return player;
    }
    const spawnsFirst = island.scheduler.order.below(2) === 0;
    if (spawnsFirst) player.character.spawn();
    this.tell(player, 'Added', JOIN_ORDER);
    if (!spawnsFirst && !player.character.isAlive) player.character.spawn();
    return player;
  }

  leave(player: Player): void {
    const { island } = this;
    if (!this.present.includes(player)) return;
    this.present = this.present.filter((each) => each !== player);
    island.history.add(() => `${player.name} left`);
    this.tell(player, 'Removed', LEAVING);
    player.isActive = false;
    player.character.vanish();
    island.hooks.tell('left', player);
  }

  private tell(player: Player, change: 'Added' | 'Removed', claim?: Claim): void {
    for (const who of ['Player', 'Participant'])
      this.island.events.offer(this.madePlayspace, `${who}${change}Event`, () => {
        if (claim) this.island.rely(claim);
        return player.instance;
      });
  }

  private smallestTeam(): Team {
    const size = (team: Team): number => this.present.filter((player) => player.team === team).length;
    return this.allTeams().reduce((least, team) => (size(team) < size(least) ? team : least));
  }

  private allTeams(atLeast = 0): Team[] {
    const [teams, { machine, level }] = [this.madeTeams, this.island];
    while (teams.length < Math.max(atLeast, Math.min(level?.settings?.teams ?? USUAL_TEAMS, MAX_TEAMS), 1)) {
      const [number, instance] = [teams.length + 1, machine.make('/Verse.org/Simulation/team')];
      teams.push((instance.native = { number, name: `Team${number}`, instance }));
    }
    return teams;
  }
}
