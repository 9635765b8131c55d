import { isVerseDevice } from '../../assets/verse-classes';
import { Editor } from '../../editor/editor';
import { type Handle, type Remote, typeOf } from '../../editor/remote/proxy';
import type { Actor, BuildingActor, Class } from '../../editor/unreal';
import { type MapValue, StructValue } from '../../editor/remote/values';
import { each } from '../../base/errors';
import { remember } from '../../base/maps';
import { PerCall } from '../../framework/tool';
import { LevelIndex } from '../../utils/names/level-index';
import { Names } from '../../utils/names/names';
import type { ActorHandle } from '../../utils/target';
import { componentsOf } from '../actors/components';
import { DeviceToolset, type ListedOption } from './device-toolset';
import { plainText } from './option-values';

export interface Option {
  key: string;
  /** As the device stores it, but a text is only its words. Empty for "Don't Override". */
  value: string;
  /** Without the toolset, only its stored form tells. */
  isText?: boolean;
  /** What it accepts, where Epic's toolset says so. */
  listed?: ListedOption;
}

const classOf = (actor: Remote<Actor>): Remote<Class> => actor.get_class();

/** Which actors are devices, and what options they have. */
@PerCall()
export class Devices {
  private readonly verdicts = new Map<Handle<Class>, Promise<boolean>>();
  private readonly eventKeys = new Map<Handle<Class>, Promise<Set<string>>>();

  constructor(
    private readonly editor: Editor,
    private readonly level: LevelIndex,
    private readonly names: Names,
    private readonly toolset: DeviceToolset,
  ) {}

  /** Epic's and the project's, in the level's order. One actor of each class is looked at. */
  async all(): Promise<ActorHandle[]> {
    const groups = [...(await this.level.classes()).values()];
    const samples = await this.level.at(groups.map(([first]) => first!));
    const verdicts = await each(samples, (sample) => this.isDevice(sample));
    return this.level.at(groups.flatMap((group, index) => (verdicts[index] ? group : [])).toSorted((a, b) => a - b));
  }

  async isDevice(actor: ActorHandle): Promise<boolean> {
    if (isVerseDevice(actor)) return true;
    const type = await this.classOf(actor);
    return remember(this.verdicts, type, async () => {
      const name = await this.names.className(type);
      // No base class marks a device, and the galleries' props, `CP_…`, may have a device's base and options.
      if (/^(Device|CP)_/i.test(name)) return /^Device/i.test(name);
      if (typeOf(actor).lineage.includes('FortCreativeDeviceProp')) return true;
      const parts = await componentsOf(this.editor, actor).column((part) => part.get_name());
      return parts.some((part) => part.startsWith('ToyOptions'));
    });
  }

  /** One of Epic's own, which has events and functions. */
  async isClassic(actor: ActorHandle): Promise<boolean> {
    return !isVerseDevice(actor) && (await this.isDevice(actor));
  }

  /** `isClassic` for many. One actor of each class is looked at. */
  async classicAmong(actors: ActorHandle[]): Promise<ActorHandle[]> {
    const types = actors.length ? await this.editor.list(actors).column(classOf) : [];
    const samples = new Map(types.map((type, index) => [type, actors[index]!]));
    const classic = new Map(
      await each([...samples], async ([type, one]) => [type, await this.isClassic(one)] as const),
    );
    return actors.filter((_, index) => classic.get(types[index]!));
  }

  /** Without events and functions. A few props have options too. */
  async options(actor: ActorHandle): Promise<Option[]> {
    const [classic, available] = await Promise.all([this.isClassic(actor), this.toolset.available()]);
    if (!classic || !available) return this.storedOptions(actor);
    const options = await this.toolset.ask('ListClassicDeviceOptions', actor);
    return options.map((listed) => ({ key: listed.name, value: plainText(listed.currentValue), listed }));
  }

  classOf(actor: ActorHandle): Promise<Handle<Class>> {
    return this.editor.gather<Actor, Class>(classOf, actor);
  }

  private async storedOptions(actor: ActorHandle): Promise<Option[]> {
    if (!typeOf(actor).lineage.includes('BuildingActor')) return [];
    const building = actor as unknown as Handle<BuildingActor>;
    const [stored, type] = await Promise.all([building.get_user_option_values(), this.classOf(actor)]);
    const entries = (stored as MapValue).entries as [string, string][];
    const events = await remember(this.eventKeys, type, async () => {
      const values = await each(entries, ([key]) => this.editor.attempt(() => actor.get_editor_property(key)));
      return new Set(entries.filter((_, index) => isEventOrFunction(values[index])).map(([key]) => key));
    });
    return entries
      .filter(([key]) => !events.has(key))
      .map(([key, value]) => ({ key, value: plainText(value), isText: plainText(value) !== value }));
  }
}

export function isEventOrFunction(value: unknown): boolean {
  return value instanceof StructValue && value.type.lineage[0].startsWith('GameplayEvent');
}
