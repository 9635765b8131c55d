import { remember } from '../../../base/maps';
import { descendsFrom } from '../../model/lookup';
import { toText } from '../../run/values/lists';
import type { Instance } from '../../run/values/value';
import { assumed } from '../claims';
import type { Island } from '../island';
import type { Player } from '../player';
import { Blueprint } from './blueprints';
import { walk, waysFrom, type Widget } from './widget';

const SHARED = assumed('UI', "one widget can be on several players' screens");
const CLEARED = assumed('UI', 'a new round clears every screen');
const INPUT = assumed('UI', 'only a widget that was added with ui_input_mode.All can be pressed');

export interface Button {
  readonly text: string;
  /** Why it cannot be pressed now, such as `is disabled`. */
  readonly obstacle?: string;
  /** Other names that `Click` takes for it, if no button shows that text. */
  readonly aliases?: readonly string[];
  /** Why pressing it does nothing. Unlike one with an obstacle, it still counts for `?Number`. */
  readonly fault?: string;
  press(): void;
}

/** What a device shows to one player. */
export interface Panel {
  readonly texts: readonly string[];
  /** Their texts show too. */
  readonly buttons?: readonly Button[];
}

/** A button that can be pressed now. `Click(Player, text, ?Number := number)` presses it. */
export interface Pressable extends Button {
  /** From 1, among those with the same text. It is undefined if no other has that text. */
  readonly number?: number;
}

const isA = ({ instance }: Widget, name: string): boolean => descendsFrom(instance.type.declared!, name);
const isShown = (way: Widget[]): boolean => way.every(({ visibility }) => visibility === 'Visible');

function textsOf(widget: Widget, island: Island): string[] {
  if (widget.text !== undefined) return widget.text ? [toText(widget.text)] : [];
  return [...(Blueprint.of(widget.instance, island)?.contents().texts ?? [])];
}

/** What one player sees. It is behind that player's `player_ui`. */
export class Screen {
  /** The widgets that the game added, and whether each takes input. */
  readonly roots = new Map<Widget, boolean>();
  /** By the device that shows each. Set and delete them freely: a new round clears them. */
  readonly panels = new Map<object, Panel>();
  private made: Instance | undefined;

  constructor(
    private readonly island: Island,
    readonly player: Player,
  ) {}

  get instance(): Instance {
    const make = (): Instance => this.island.machine.make('/UnrealEngine.com/Temporary/UI/player_ui');
    return (this.made ??= Object.assign(make(), { native: this }));
  }

  get name(): string {
    return `${this.player.name}'s UI`;
  }

  /** Whether a widget was added with `ui_input_mode.All`, which takes all of the player's input. */
  get takesInput(): boolean {
    return [...this.roots.values()].includes(true);
  }

  /** Hidden ones count too. */
  get widgetCount(): number {
    return walk(this.roots.keys());
  }

  /** Each widget, after those that hold it. */
  ways(): Widget[][] {
    return waysFrom(this.roots.keys());
  }

  texts(): string[] {
    const ofWidgets = this.ways().flatMap((way) => (isShown(way) ? textsOf(way.at(-1)!, this.island) : []));
    const ofDevices = [...this.panels.values()].flatMap(({ texts, buttons = [] }) => [
      ...texts,
      ...buttons.map(({ text }) => text),
    ]);
    return [...ofWidgets, ...ofDevices.filter(Boolean)];
  }

  /** Those that cannot be pressed too. */
  buttons(): Button[] {
    const ofDevices = [...this.panels.values()].flatMap(({ buttons }) => buttons ?? []);
    return [...this.ways().flatMap((way) => this.buttonsAt(way)), ...ofDevices];
  }

  pressable(): Pressable[] {
    const free = this.buttons().filter(({ obstacle }) => !obstacle);
    const counts = new Map<string, number>();
    const numbers = free.map(({ text }) => counts.set(text, (counts.get(text) ?? 0) + 1).get(text)!);
    return free
      .map((button, index) => ({ ...button, number: counts.get(button.text)! > 1 ? numbers[index] : undefined }))
      .filter(({ fault }) => !fault);
  }

  blueprints(): Blueprint[] {
    return this.ways().flatMap((way) => Blueprint.of(way.at(-1)!.instance, this.island) ?? []);
  }

  sliders(): { slider: Widget; obstacle?: string }[] {
    return this.ways().flatMap((way) =>
      isA(way.at(-1)!, 'slider_regular') ? { slider: way.at(-1)!, obstacle: this.obstacleOn(way) } : [],
    );
  }

  /** Raises an event of a widget that this player has used. */
  signal({ instance }: Widget, event: string): void {
    const { events, machine } = this.island;
    const fields = { Player: this.player.instance, Source: instance };
    events.of(instance, event).raise(machine.make('/UnrealEngine.com/Temporary/UI/widget_message', fields));
  }

  private buttonsAt(way: Widget[]): Button[] {
    const [widget, obstacle] = [way.at(-1)!, this.obstacleOn(way)];
    if (!isA(widget, 'text_button_base') && !isA(widget, 'button')) {
      const buttons = Blueprint.of(widget.instance, this.island)?.contents().buttons ?? [];
      return buttons.map((button) => ({ ...button, obstacle: button.obstacle ?? obstacle }));
    }
    const [text = ''] = waysFrom([widget]).flatMap((inner) => textsOf(inner.at(-1)!, this.island));
    return [{ text, obstacle, press: () => this.signal(widget, 'OnClick') }];
  }

  private obstacleOn(way: Widget[]): string | undefined {
    const state = (word: string, culprit?: Widget): string | undefined =>
      culprit && (culprit === way.at(-1) ? `is ${word}` : `is in a ${culprit.name} that is ${word}`);
    const [hidden, disabled] = [way.find((each) => !isShown([each])), way.find(({ isEnabled }) => !isEnabled)];
    const deaf = 'takes no input: give AddWidget a player_ui_slot{InputMode := ui_input_mode.All}';
    return state('hidden', hidden) ?? state('disabled', disabled) ?? (this.roots.get(way[0]!) ? undefined : deaf);
  }
}

export class Screens {
  private readonly all = new Map<Player, Screen>();
  private wasCleared = false;

  constructor(private readonly island: Island) {
    island.hooks.on('left', (player) => this.all.delete(player));
    island.hooks.on('reset', () => {
      for (const { roots, panels } of this.all.values()) {
        this.wasCleared ||= roots.size > 0;
        roots.clear();
        panels.clear();
      }
    });
  }

  of(player: Player): Screen {
    const make = (): Screen => new Screen(this.island, player);
    return player.isActive ? remember(this.all, player, make) : make();
  }

  /** For a script, whose verdict rests on what is there. */
  lookAt(player: Player): Screen {
    const screen = this.of(player);
    const own = new Set(screen.ways().map((way) => way.at(-1)));
    const shares = (other: Screen): boolean => other !== screen && other.ways().some((way) => own.has(way.at(-1)));
    if (!this.island.assumed.has(SHARED) && [...this.all.values()].some(shares)) this.island.rely(SHARED);
    if (this.wasCleared) this.island.rely(CLEARED);
    return screen;
  }

  /** Undefined for a widget that is on no screen. */
  wayTo(widget: Widget): Widget[] | undefined {
    return [...this.all.values()].flatMap((screen) => screen.ways()).find((way) => way.at(-1) === widget);
  }

  /** Words an obstacle for a script that has met it. */
  refusal(what: string, obstacle: string): string {
    if (obstacle.startsWith('takes no input')) this.island.rely(INPUT);
    return `${what} ${obstacle}.`;
  }
}
