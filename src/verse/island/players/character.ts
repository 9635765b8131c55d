import { type Instance, Some, type Value } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { choosePad } from '../game/pads';
import { Rules } from '../game/rules';
import type { Island } from '../island';
import type { Placed } from '../placed/placed';
import { ORIGIN, type Pose } from '../placed/pose';
import type { Player } from '../player';

const GAME = '/Fortnite.com/Game';
const [RESPAWN_SECONDS, FULL] = [3, 100];

const RESPAWN = assumed('Characters', `a player respawns ${RESPAWN_SECONDS} s after an elimination`);
const SAME_CHARACTER = assumed('Characters', 'a character and its subscriptions last through a respawn');
const SHIELD_FIRST = assumed('Characters', 'damage takes the shield first, and DamagedEvent has the whole amount');
const VITALS = assumed('Characters', `a character spawns with ${FULL} health, and 0 of ${FULL} shield`);
documented('Characters', 'damage or healing below 0 does nothing, and nor does most else on an eliminated character');

export function relyOnVitals(island: Island): void {
  if (island.level?.settings?.maxHealth === undefined) island.rely(VITALS);
}

/** The `Instigator` and the `Source` of damage or healing, as Verse options. */
export interface Cause {
  Instigator: Value;
  Source: Value;
}
export const NO_CAUSE: Cause = { Instigator: false, Source: false };

/** What is behind a `fort_character`. */
export class Character {
  state: 'unspawned' | 'alive' | 'eliminated' = 'unspawned';
  pose: Pose = ORIGIN;
  health = FULL;
  maxHealth = FULL;
  shield = 0;
  maxShield = FULL;
  isVulnerable = true;
  /** Where it spawned, until it is moved. */
  pad: Placed | undefined;
  private made: Instance | undefined;
  private cancelRespawn: (() => void) | undefined;

  constructor(
    private readonly island: Island,
    readonly player: Player,
  ) {}

  get instance(): Instance {
    return (this.made ??= Object.assign(this.island.machine.make('/Fortnite.com/Characters/fort_character'), {
      native: this,
    }));
  }

  get name(): string {
    return `${this.player.name}'s character`;
  }

  get isAlive(): boolean {
    return this.state === 'alive';
  }

  /** On the given pad, or else on one that would take the player, or else where it is. */
  spawn(pad = choosePad(this.player, this.island)): void {
    if (!this.player.isActive) return;
    this.appear(pad?.pose ?? this.pose, pad);
    this.announce(pad);
  }

  /** The first half of a spawn, which tells nobody. `announce` is the second. */
  appear({ location, rotation }: Pose, pad?: Placed): void {
    const {
      maxHealth = FULL,
      maxShield = FULL,
      healthPercent = 100,
      shieldPercent = 0,
    } = this.island.part(Rules).of(this.player);
    const [health, shield] = [(maxHealth * healthPercent) / 100, (maxShield * shieldPercent) / 100];
    const fresh = { state: 'alive', health, maxHealth, shield, maxShield, isVulnerable: true, pad };
    this.cancelRespawn?.();
    for (const [key, value] of Object.entries({ ...fresh, pose: { ...ORIGIN, location, rotation } }))
      this.island.set<Character, 'state'>(this, key as 'state', value as never);
  }

  announce(pad: Placed | undefined): void {
    const { island, player } = this;
    island.whenSure(() => {
      island.history.add(() => `${player.name} spawned${pad ? ` on ${pad.name}` : ''}`);
      island.events.offer(pad?.instance, 'SpawnedEvent', () => player.instance);
      island.hooks.tell('spawned', player);
      island.hooks.tell('moved', player);
    });
  }

  /** The player has left, or the round is over. */
  vanish(): void {
    this.cancelRespawn?.();
    this.state = 'unspawned';
  }

  moveTo(location: Pose['location'], rotation = this.pose.rotation): void {
    const { island } = this;
    island.set<Character, 'pose'>(this, 'pose', { ...this.pose, location, rotation });
    island.set<Character, 'pad'>(this, 'pad', undefined);
    island.whenSure(() => island.hooks.tell('moved', this.player));
  }

  damage(amount: number, cause = NO_CAUSE, by?: Player): void {
    if (!this.isAlive || !this.isVulnerable || !(amount > 0)) return;
    const absorbed = Math.min(this.shield, amount);
    relyOnVitals(this.island);
    if (absorbed) this.island.rely(SHIELD_FIRST);
    this.shield -= absorbed;
    this.health = Math.max(0, this.health - (amount - absorbed));
    if (absorbed) this.report('DamagedShieldEvent', 'damage_result', absorbed, cause);
    this.report('DamagedEvent', 'damage_result', amount, cause);
    if (!this.health) this.eliminate(by);
  }

  heal(amount: number, cause = NO_CAUSE): void {
    const healed = Math.min(amount, this.maxHealth - this.health);
    if (!this.isAlive || !(healed > 0)) return;
    this.health += healed;
    this.report('HealedEvent', 'healing_result', healed, cause);
  }

  eliminate(by?: Player): void {
    if (!this.isAlive) return;
    const { island, player } = this;
    const rules = island.part(Rules);
    const delay = rules.of(player).respawnSeconds;
    Object.assign(this, { state: 'eliminated', health: 0, shield: 0 });
    island.history.add(() => `${player.name} was eliminated${by ? ` by ${by.name}` : ''}`);
    const [oldTeam, team] = [player.team, rules.teamToRespawnIn(player)];
    // Set first, so that a handler which respawns the player or ends the round cancels it.
    this.cancelRespawn =
      team &&
      island.after(delay ?? RESPAWN_SECONDS, () => {
        if (team !== oldTeam) island.players.changeTeam(player, team);
        if (delay === undefined) island.rely(RESPAWN);
        if (this.made && island.events.all.has(this.made)) island.rely(SAME_CHARACTER);
        this.spawn();
      });
    island.events.offer(this.made, 'EliminatedEvent', () =>
      island.machine.make(`${GAME}/elimination_result`, {
        EliminatedCharacter: this.instance,
        EliminatingCharacter: by ? new Some(by.character.instance) : false,
      }),
    );
    island.hooks.tell('eliminated', player, by);
  }

  private report(event: string, result: string, Amount: number, cause: Cause): void {
    const { events, machine } = this.island;
    events.offer(this.made, event, () =>
      machine.make(`${GAME}/${result}`, { Target: this.instance, Amount, IsWeakpointDamage: false, ...cause }),
    );
  }
}
