// The options of a placed device. They come as world files spell them: a stored value, or the label of a choice.
import { andMore } from '../../../base/counted';
import { remember } from '../../../base/maps';
import type { Island } from '../island';
import type { LevelValue } from '../level/level';
import type { Placed } from './placed';

/** Words in the names of options that only change how a device looks, sounds or handles. */
const COSMETIC =
  /visible|colou?r|v?fx|sound|audio|mesh|material|font|icon|text|label|style|anim|outline|shadow|holo|badge|opacity|place?ment|anchor|widget|display|border|model|effects|momentum|distance|interactionradius|ammo|equip|scale|^size$|^show(?!onround)/;
/** Words in the names of options about what a playtest lacks anyway: physics, weapons, building, AI and shapes. */
const BEYOND_LOGIC =
  /physics|vehicle|water|creature|guard|npc|weapon|sequencers|carryable|building|editing|jumping|emote|marker|gravity|movement|width|height|depth|radius|shape|volume|range|resolution|relevant|conflict|auto(?:load|save)|^face|drop|pickup/;
const IS_OFF = /^(?:false|0|none|no|off|any|never|don't override)$/i;
const MOST_NAMED = 12;
const SECONDS_IN = { minute: 60, hour: 3600 };

export const plain = (name: string): string => name.replaceAll(/[^a-z\d]/gi, '').toLowerCase();
const keyOf = (name: string): string => plain(name.replace(/^.*:/, '').replace(/^(?:b(?=[A-Z])|Knob_)/, ''));
/** A cache for `Options`, since each device asks for the same few names in each round. */
const KEYS_BY_NAMES = new Map<string, string[]>();

function numberIn(text: string): number | undefined {
  if (/^(?:infinite|instant|none|off|never|permanent|no reset)$/i.test(text)) return 0;
  const [, digits, unit = ''] = /^(-?\d+(?:\.\d+)?) ?(?:(minute|hour|second|player)s?)?%?$/i.exec(text) ?? [];
  return digits ? Number(digits) * (SECONDS_IN[plain(unit) as 'hour'] ?? 1) : undefined;
}

/** The number of a team or a class, or else its kind, such as `Any`. */
export function groupIn(text: string): number | string {
  const kind = /(?:Team|Class)Type\W+(\w+)/i.exec(text)?.[1] ?? text;
  const number = /^(?:TeamIndex|ClassSlot)$/.test(kind)
    ? /(?:TeamIndex|ClassSlot)"?[=:](\d+)/i.exec(text)
    : /^(?:(?:team|class)(?: slot| index)?:? ?)?(\d+)$/i.exec(kind);
  return number ? Number(number[1]) : kind;
}

/**
 * A captured level holds every option, and does not say which were changed. So the unread ones share one note, by class, without
 * those that are off. A device with no behaviour is left out, since the reply lists its commands as having no effect.
 */
export class UnreadOptions {
  private readonly names = new Set<string>();

  add({ type, behaviour }: Placed, options: Given[]): void {
    for (const { name, key, value } of behaviour ? options : [])
      if (!BEYOND_LOGIC.test(key) && !IS_OFF.test(JSON.stringify(value).replaceAll('"', '')))
        this.names.add(`${type.name}.${/^\w+$/.test(name) ? name : JSON.stringify(name)}`);
  }

  notes(): string[] {
    const { names } = this;
    return names.size ? [`options that are not modelled: ${andMore([...names].slice(0, MOST_NAMED), names.size)}`] : [];
  }
}

/** An option that the level sets. */
interface Given {
  name: string;
  key: string;
  value: LevelValue;
  isRead: boolean;
}

const isBlank = (value: LevelValue): boolean => value === null || value === '';

/** Each `names` is an option's key, and after a `|` any other name that it goes by. */
export class Options {
  private listed: Given[] | undefined;
  /** The unread options have been noted, and none was read since. */
  private isNoted = false;

  constructor(
    private readonly device: Placed,
    private readonly island: Island,
  ) {}

  flag(names: string, otherwise: boolean): boolean {
    return this.get(names, otherwise, (text) =>
      /^(?:true|yes|on|enabled)$/i.test(text) ? true : /^(?:false|no|off|disabled)$/i.test(text) ? false : undefined,
    );
  }

  /** A label such as `Infinite` or `Instant` is 0, and a time is in seconds. */
  number(names: string, otherwise: number): number {
    return this.get(names, otherwise, numberIn);
  }

  /** As `number`, for the time until something happens. `Never` is Infinity. */
  wait(names: string, otherwise: number): number {
    return this.get(names, otherwise, (text) => (plain(text) === 'never' ? Infinity : numberIn(text)));
  }

  /** As `number`, but undefined at Don't Override. */
  override(names: string): number | undefined {
    const number = this.get(names, -1, (text) => (plain(text) === 'dontoverride' ? -1 : numberIn(text)));
    return number < 0 ? undefined : number;
  }

  text(names: string, otherwise = ''): string {
    return this.get(names, otherwise, (text) => text);
  }

  /** One of the modelled values, of which the first is the default. Any other gets a note. */
  choice<const T extends string>(names: string, ...values: [T, ...T[]]): T {
    const spelt = (text: string): string => (text === 'true' ? 'yes' : text === 'false' ? 'no' : plain(text));
    return this.get(names, values[0], (text) => values.find((value) => plain(value) === spelt(text)));
  }

  /** A team's or a class's number, or else one of `words`, of which the first is the default. */
  group<const T extends string>(names: string, ...words: [T, ...T[]]): T | number {
    return this.get<T | number>(names, words[0], (text) => {
      const group = groupIn(text);
      return typeof group === 'number' ? group : words.find((word) => plain(word) === plain(group));
    });
  }

  /** For a device that takes part in the game: names what is set on it, and that no behaviour has read. */
  noteUnread(): void {
    if (this.isNoted) return;
    const unread = this.given.filter(({ key, value, isRead }) => !isBlank(value) && !isRead && !COSMETIC.test(key));
    if (this.island.level?.isCaptured) this.island.part(UnreadOptions).add(this.device, unread);
    else if (unread.length)
      this.island.notes.add(
        `these options of ${this.device.name} are not modelled: ${unread.map(({ name }) => JSON.stringify(name)).join(', ')}`,
      );
    this.isNoted = true;
  }

  /** The level sets the options before any is read, and they never change. */
  private get given(): Given[] {
    return (this.listed ??= Object.entries(this.device.options).map(([name, value]) => ({
      name,
      key: keyOf(name),
      value,
      isRead: false,
    })));
  }

  private get<T>(names: string, otherwise: T, parse: (text: string) => T | undefined): T {
    if (!this.given.length) return otherwise;
    const keys = remember(KEYS_BY_NAMES, names, () => names.split('|').map(keyOf));
    const meant = this.given.filter(({ key }) => keys.includes(key));
    for (const option of meant) if (!option.isRead) [option.isRead, this.isNoted] = [true, false];
    if (!meant[0] || isBlank(meant[0].value)) return otherwise;
    const { name, value } = meant[0];
    const parsed = parse(typeof value === 'string' ? value : JSON.stringify(value));
    if (parsed === undefined)
      this.island.notes.add(
        `${JSON.stringify(value).slice(0, 60)} for the option ${JSON.stringify(name)} of ${this.device.name} is not modelled, so the default was used`,
      );
    return parsed ?? otherwise;
  }
}
