// What most devices have in common.
import type { Bindings } from '../../../run/library/bindings';
import { type Instance, Some, type Value } from '../../../run/values/value';
import { assumed } from '../../claims';
import type { Island } from '../../island';
import { DISABLED, type Placed } from '../../placed/placed';
import { Player } from '../../player';
import { Control } from '../../subjects';

const DEAF = assumed('Devices', 'a disabled device ignores the commands that would set it off');
const NO_CLASS = assumed('Devices', 'a player has no class until a selector gives one, and keeps it');
assumed('Devices', 'the events that a command causes are raised inside the call');

export const optional = (agent: Instance | undefined): Value => (agent ? new Some(agent) : false);

const PHASES = [
  'Always',
  'All',
  'Gameplay Only',
  'None',
  'Pre-Game Only',
  'Create Only',
  'Game Countdown Only',
] as const;

/** Whether a device is enabled. `changed` hears of each change. */
export class Power extends Control {
  isOn: boolean;

  constructor(
    { option }: Placed,
    private readonly island: Island,
    private readonly changed?: () => void,
  ) {
    super();
    const phase = option.choice('EnabledDuringPhase|EnabledOnPhase', ...PHASES);
    this.isOn =
      option.flag('EnabledAtGameStart|EnabledOnGameStart|EnabledOnMinigameStart|EnableOnMinigameStart', true) &&
      (phase === 'Always' || phase === 'All' || phase === 'Gameplay Only');
  }

  methods(): Bindings {
    return { 'Enable(*)': () => this.turn(true), 'Disable(*)': () => this.turn(false) };
  }

  get obstacle(): string | undefined {
    return this.isOn ? undefined : DISABLED;
  }

  turn(isOn: boolean): void {
    if (this.isOn === isOn) return;
    this.isOn = isOn;
    this.changed?.();
  }

  /** Whether a command has its effect. */
  obeys(): boolean {
    if (!this.isOn) this.island.rely(DEAF);
    return this.isOn;
  }
}

/** The class of each player who has one. */
export class Classes {
  readonly slots = new WeakMap<Player, number>();
}

/** The team and the class that a device is for. */
export class Filter {
  team: number | 'Any' | 'All';
  slot: number | 'Any' | 'NoClass';
  private readonly inverts: { team: boolean; slot: boolean };

  constructor(
    { option }: Placed,
    private readonly island: Island,
  ) {
    this.team = option.group('ActivatingTeam|AllowedTeam|SelectedTeam|PlayerTeam|ValidTeam|CountedTeam', 'Any', 'All');
    this.slot = option.group('ActivatingClass|AllowedClass|SelectedClass|PlayerClass|CountedClass', 'Any', 'NoClass');
    this.inverts = {
      team: option.flag('InvertTeamSelection|InvertSelectedTeam|InvertTeam', false),
      slot: option.flag('InvertClassSelection|InvertSelectedClass|InvertClass', false),
    };
  }

  obstacle(player: Player): string | undefined {
    const { island, team, slot, inverts } = this;
    if (typeof team === 'number' && (island.players.teamOf(player).number === team) === inverts.team)
      return 'is for another team';
    if (slot === 'Any') return undefined;
    island.rely(NO_CLASS);
    const isSelected = (island.part(Classes).slots.get(player) ?? 'NoClass') === slot;
    return isSelected === inverts.slot ? 'is for another class' : undefined;
  }

  /** A command with no player passes. */
  passes(agent: Instance | undefined): boolean {
    const player = Player.behind(agent);
    return !player || !this.obstacle(player);
  }
}

/** A value with a getter and a setter in Verse, such as `GetResetDelay` and `SetResetDelay`. */
export class Setting<T extends Value> extends Control {
  constructor(
    private readonly name: string,
    public value: T,
    private readonly limit?: (given: T) => T,
  ) {
    super();
  }

  methods(): Bindings {
    const { name, limit } = this;
    return {
      [`Get${name}`]: () => this.value,
      [`Set${name}`]: (given: T) => void (this.value = limit?.(given) ?? given),
    };
  }
}

/** The wait before a device can be used again. */
export class Cooldown {
  obstacle: string | undefined;

  constructor(private readonly island: Island) {}

  start(seconds: number): void {
    if (seconds <= 0) return;
    this.obstacle = 'has not reset yet';
    this.island.after(seconds, () => (this.obstacle = undefined));
  }
}

/** At once if there is no delay. */
export function delayed(island: Island, seconds: number, act: () => void): void {
  if (seconds > 0) island.after(seconds, act);
  else act();
}
