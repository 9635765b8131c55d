import { ProjectClasses } from '../../assets/project-classes';
import { isVerseDevice } from '../../assets/verse-classes';
import { Editor } from '../../editor/editor';
import { type Handle, isHandle, type Remote, typeOf } from '../../editor/remote/proxy';
import type { Actor, UObject } from '../../editor/unreal';
import { each } from '../../base/errors';
import { remember } from '../../base/maps';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { PLACEMENT_OF, triplesOf } from '../../utils/geometry/vectors';
import { folderText } from '../../utils/names/level-index';
import { Names } from '../../utils/names/names';
import { DEVICE_WEIGHT, Slices } from '../../utils/slices';
import type { ActorHandle } from '../../utils/target';
import { EventBindings } from '../../objects/devices/event-bindings';
import { Devices } from '../../objects/devices/devices';
import { Editables } from '../../objects/devices/editables/editables';
import { VERSE_TAGS, VerseTags } from '../../objects/devices/verse-tags';
import { type Bound, type Entry, Link, linksIn, mapLinks, rounded, shareTexts } from './entry';
import { Switches } from './switches';
import { byText, linkKey } from './order';
import { ActorSettings, hasProperties, type Linker } from './actor-settings';

export const MATERIALS = 'static_mesh_component.override_materials';

export interface Captured {
  entries: Entry[];
  /** Those that placing an asset would not bring back, such as a landscape. */
  skipped: ActorHandle[];
  /** False while Epic's toolsets are off. */
  hasBindings: boolean;
}

const meshPart = (actor: Remote<Actor>): Remote<UObject> =>
  actor.get_editor_property('static_mesh_component') as unknown as Remote<UObject>;
const meshOf = (actor: Remote<Actor>): Remote<unknown> => meshPart(actor).get_editor_property('static_mesh');
const materialsOf = (actor: Remote<Actor>): Remote<unknown> =>
  meshPart(actor).get_editor_property('override_materials');
const bringerOf = (actor: Remote<Actor>): Remote<Actor | null> => actor.get_parent_actor();
const isMesh = (actor: ActorHandle): boolean => /^(Fort)?StaticMeshActor$/.test(typeOf(actor).lineage[0]);

/** Reads actors into entries. One that another brings along, as a spawn pad does its player start, is part of that. */
@PerCall()
export class Capture {
  private readonly paths = new Map<Handle<UObject>, Promise<string>>();

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly names: Names,
    private readonly devices: Devices,
    private readonly editables: Editables,
    private readonly project: ProjectClasses,
    private readonly bindings: EventBindings,
    private readonly tags: VerseTags,
    private readonly settings: ActorSettings,
    private readonly switches: Switches,
    private readonly slices: Slices,
  ) {
    context.whenStale(() => this.paths.clear());
  }

  async read(actors: ActorHandle[]): Promise<Captured> {
    const parents = new Map<Entry, ActorHandle>();
    const all = await this.slices.map(actors, (slice) => this.outline(slice, parents).then(shareTexts));
    const entries = all.filter(({ asset }) => asset);
    const byActor = new Map<ActorHandle, Entry>();
    for (const entry of entries) byActor.set(entry.actor!, entry);
    const link = this.linker(byActor);
    const devices = await this.devices.all();
    const [isDevice, isTagged] = [new Set(devices), new Set(await this.tags.tagged())];
    const hasSettings = (actor: ActorHandle): boolean => isDevice.has(actor) || hasProperties(actor);
    const fill = (entry: Entry): Promise<void> => {
      const actor = entry.actor!;
      return this.fill(entry, link, { hasSettings: hasSettings(actor), tagged: isTagged.has(actor) });
    };
    await this.slices.run(
      entries.filter(({ actor }) => hasSettings(actor!) || isMesh(actor!) || isTagged.has(actor!)),
      (slice) => each(slice, fill),
      ({ actor }) => (hasSettings(actor!) ? DEVICE_WEIGHT : 1),
    );
    // A device's options may be the same properties by other names.
    const props = entries.filter(({ actor }) => !isDevice.has(actor!));
    await this.slices.run(props, (slice) => this.switches.fill(slice));
    await this.slices.run([...parents], (slice) =>
      each(slice, async ([entry, parent]) => (entry.parent = await link(await this.wholeOf(parent)))),
    );
    const hasBindings = await this.bind(devices, byActor, link);
    return { entries, skipped: all.filter(({ asset }) => !asset).map(({ actor }) => actor!), hasBindings };
  }

  /** Only what Verse can reach: the devices, the tagged actors, and the actors that the devices refer to. */
  async forVerse(devices: ActorHandle[], tagged: ActorHandle[]): Promise<Captured> {
    const outline = (actors: ActorHandle[]): Promise<Entry[]> =>
      this.slices.map([...new Set(actors)], (slice) => this.outline(slice, new Map()));
    const [isDevice, isTagged] = [new Set(devices), new Set(tagged)];
    const all = await outline([...devices, ...tagged]);
    const entries = all.filter(({ asset }) => asset);
    const byActor = new Map(entries.map((entry) => [entry.actor!, entry]));
    const link = this.linker(byActor);
    const fill = (entry: Entry): Promise<void> =>
      this.fill(entry, link, { hasSettings: isDevice.has(entry.actor!), tagged: isTagged.has(entry.actor!) });
    await this.slices.run(
      entries,
      (slice) => each(slice, fill),
      ({ actor }) => (isDevice.has(actor!) ? DEVICE_WEIGHT : 1),
    );
    const outsiders = entries.flatMap(({ values }) => linksIn(values)).filter(({ entry }) => !entry);
    for (const entry of await outline(outsiders.map(({ actor }) => actor!)))
      if (entry.asset) byActor.set(entry.actor!, entry);
    for (const entry of entries)
      entry.values &&= mapLinks(entry.values, ({ to, actor }) => new Link(byActor.get(actor!) ?? to, actor));
    const skipped = all.filter(({ asset }) => !asset).map(({ actor }) => actor!);
    return { entries: [...byActor.values()], skipped, hasBindings: await this.bind(devices, byActor, link) };
  }

  private linker(byActor: Map<ActorHandle, Entry>): Linker {
    return async (actor) => new Link(byActor.get(actor) ?? (await this.names.formatName(actor)), actor);
  }

  private async outline(actors: ActorHandle[], parents: Map<Entry, ActorHandle>): Promise<Entry[]> {
    const list = this.editor.list(actors);
    const [labels, types, folders, tags, above, locations, scales, rotations] = await Promise.all([
      list.column((actor) => actor.get_actor_label()),
      list.column((actor) => actor.get_class()),
      list.column((actor) => actor.get_folder_path()),
      list.column((actor) => actor.tags),
      list.column((actor) => actor.get_attach_parent_actor()),
      triplesOf(list.map(PLACEMENT_OF.location), 'Vector'),
      triplesOf(list.map(PLACEMENT_OF.scale), 'Vector'),
      triplesOf(list.map(PLACEMENT_OF.rotation), 'Rotator'),
    ]);
    const [assets, wholes] = await Promise.all([
      each(actors, (actor, i) => this.assetOf(actor, types[i]!)),
      each(
        actors.filter((_, i) => above[i]),
        async (actor) => [actor, await this.wholeOf(actor)] as const,
      ),
    ]);
    const brought = new Set(wholes.flatMap(([actor, whole]) => (actor === whole ? [] : actor)));
    return actors.flatMap((actor, i) => {
      if (brought.has(actor)) return [];
      const entry: Entry = {
        label: labels[i]!,
        asset: assets[i]!,
        location: rounded(locations[i]!, 'location'),
        rotation: rounded(rotations[i]!, 'rotation'),
        scale: rounded(scales[i]!, 'scale'),
        folder: folderText(folders[i]!),
        tags: tags[i]!.map(({ text }) => text),
        actor,
      };
      if (above[i]) parents.set(entry, above[i]);
      return entry;
    });
  }

  private async wholeOf(actor: ActorHandle): Promise<ActorHandle> {
    const bringer = await this.editor.gather<Actor, Actor | null>(bringerOf, actor);
    return bringer ? this.wholeOf(bringer) : actor;
  }

  /** Empty where there is none that would restore it. */
  async assetOf(actor: ActorHandle, type: Handle<UObject>): Promise<string> {
    if (isVerseDevice(actor)) {
      const declared = await this.editables.classOf(actor);
      return declared ? this.project.nameOf(declared) : '';
    }
    const path = await this.pathOf(type);
    if (!path.startsWith('/Script/')) return path;
    if (!isMesh(actor)) return hasProperties(actor) ? path : '';
    const mesh = await this.editor.gather<Actor, unknown>(meshOf, actor);
    return isHandle(mesh) ? this.pathOf(mesh) : '';
  }

  private pathOf(object: Handle<UObject>): Promise<string> {
    return remember(this.paths, object, () => this.names.formatName(object));
  }

  private async fill(
    entry: Entry,
    link: Linker,
    { hasSettings, tagged }: { hasSettings: boolean; tagged: boolean },
  ): Promise<void> {
    const actor = entry.actor!;
    const [settings, tags, materials] = await Promise.all([
      hasSettings ? this.settings.read(actor, entry.asset, link) : undefined,
      tagged ? this.tags.read(actor) : [],
      isMesh(actor) ? this.editor.gather<Actor, unknown>(materialsOf, actor) : [],
    ]);
    const values: Record<string, unknown> = { ...settings?.values };
    if (tags.length) values[VERSE_TAGS] = tags;
    if (Array.isArray(materials) && materials.length) values[MATERIALS] = await this.settings.json(materials, link);
    if (Object.keys(values).length) entry.values = values;
    if (settings?.partial) entry.partial = true;
  }

  /** The target holds a binding, so those that leave the set are found only by asking every device. False if none can be read. */
  private async bind(devices: ActorHandle[], byActor: Map<ActorHandle, Entry>, link: Linker): Promise<boolean> {
    const classic = devices.flatMap((device) => (isVerseDevice(device) ? [] : (byActor.get(device) ?? [])));
    if (!classic.length) return true;
    if (!(await this.bindings.available())) {
      for (const entry of classic) entry.partial = true;
      return false;
    }
    const read = async (slice: ActorHandle[]): Promise<void> => {
      await each(await this.bindings.arrivingAt(slice), async ({ source, event, target, function: name }) => {
        const [from, to] = [source && byActor.get(source), byActor.get(target)];
        if (!source || !(to ?? from)) return;
        const bound: Bound = to
          ? { source: await link(source), event, function: name }
          : { event, target: await link(target), function: name };
        ((to ?? from)!.bindings ??= []).push(bound);
      });
    };
    await this.slices.run(devices, read, () => DEVICE_WEIGHT);
    const keyOf = (bound: Bound): string => JSON.stringify(mapLinks(bound, linkKey));
    for (const { bindings } of byActor.values()) bindings?.sort((a, b) => byText(keyOf(a), keyOf(b)));
    return true;
  }
}
