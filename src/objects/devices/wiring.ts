import { isVerseDevice } from '../../assets/verse-classes';
import { each } from '../../base/errors';
import { pushTo } from '../../base/maps';
import { PerCall } from '../../framework/tool';
import { quote } from '../../utils/names/name-syntax';
import { Names } from '../../utils/names/names';
import { DEVICE_WEIGHT, Slices } from '../../utils/slices';
import type { ActorHandle } from '../../utils/target';
import { type Binding, EventBindings } from './event-bindings';
import { Devices } from './devices';
import { type Editable, Editables } from './editables/editables';

/** One actor's hold on another: an `@editable` reference, or an event that is bound to a function. */
export type Wire =
  | { from: ActorHandle; to?: ActorHandle; editable: Editable; binding?: undefined }
  | { from?: ActorHandle; to: ActorHandle; binding: Binding; editable?: undefined };

/** The island's references and bindings. A wire lacks an end where that is unset, gone or unloaded. */
export class Graph {
  private readonly byActor = new Map<ActorHandle, Wire[]>();

  constructor(
    readonly devices: ActorHandle[],
    readonly wires: Wire[],
    /** False if the bindings could not be read, as while Epic's toolsets are off. */
    readonly hasBindings: boolean,
  ) {
    for (const wire of wires) for (const end of new Set([wire.from, wire.to])) if (end) pushTo(this.byActor, end, wire);
  }

  touching(actor: ActorHandle): readonly Wire[] {
    return this.byActor.get(actor) ?? [];
  }

  /** The actors within that many wires of these, either way, nearest first. */
  around(actors: ActorHandle[], depth: number): ActorHandle[] {
    const seen = new Set(actors);
    const given = seen.size;
    for (let [edge, step] = [actors, 0]; edge.length && step < depth; step++) {
      const ends = edge.flatMap((actor) =>
        this.touching(actor).flatMap(({ from, to }) => [from ?? [], to ?? []].flat()),
      );
      edge = [...new Set(ends)].filter((actor) => !seen.has(actor));
      for (const actor of edge) seen.add(actor);
    }
    return [...seen].slice(given);
  }
}

/** Reads the graph, for `inspect_device`, `wired_to`, the audit, deletions and the map. */
@PerCall()
export class Wiring {
  constructor(
    private readonly devices: Devices,
    private readonly editables: Editables,
    private readonly bindings: EventBindings,
    private readonly names: Names,
    private readonly slices: Slices,
  ) {}

  /** All the level's wires. Reading the bindings costs a call for each device. */
  async graph(): Promise<Graph> {
    const devices = await this.devices.all();
    const hasBindings = !devices.length || (await this.bindings.available());
    const wires = await this.wires(
      devices,
      hasBindings ? this.inSlices(devices, (slice) => this.bindings.arrivingAt(slice)) : [],
    );
    return new Graph(devices, wires, hasBindings);
  }

  /** The wires with an end among `actors`, in fewer calls than the whole graph. `among` limits which devices are read. */
  async touching(actors: ActorHandle[], among?: ActorHandle[]): Promise<Wire[]> {
    const [devices, given] = [among ?? (await this.devices.all()), new Set<ActorHandle | undefined>(actors)];
    const classic = devices.filter((device) => given.has(device) && !isVerseDevice(device));
    const hasBindings = classic.length && (await this.bindings.available());
    const wires = await this.wires(devices, hasBindings ? this.bindings.touching(classic, devices) : [], given);
    return wires.filter(({ from, to }) => given.has(from) || given.has(to));
  }

  /** `Game,editable:Button -> Gate`, or `Gate: On Interact -> Loot: Grant Item`. */
  async describe({ from, to, editable, binding }: Wire): Promise<string> {
    const name = async (actor?: ActorHandle): Promise<string> => (actor ? this.names.formatName(actor) : '(missing)');
    if (editable) return `${await this.names.formatName(editable.part)} -> ${await name(to)}`;
    const [source, target] = await Promise.all([name(from), name(to)]);
    return `${source}: ${quote(binding.event)} -> ${target}: ${quote(binding.function)}`;
  }

  /** With `ends`, it leaves out the references that neither come from nor go to one of those. */
  private async wires(
    devices: ActorHandle[],
    bound: Binding[] | Promise<Binding[]>,
    ends?: ReadonlySet<unknown>,
  ): Promise<Wire[]> {
    const referencesOf = async (from: ActorHandle): Promise<Wire[]> =>
      (await this.editables.references(from, ends?.has(from) ? undefined : ends)).map((editable) => ({
        from,
        to: editable.reference?.target,
        editable,
      }));
    const [references, bindings] = await Promise.all([
      this.inSlices(devices.filter(isVerseDevice), (slice) => each(slice, referencesOf)),
      bound,
    ]);
    return [
      ...references.flat(),
      ...bindings.map((binding) => ({ from: binding.source, to: binding.target, binding })),
    ];
  }

  private inSlices<R>(devices: ActorHandle[], read: (slice: ActorHandle[]) => Promise<R[]>): Promise<R[]> {
    return this.slices.map(devices, read, () => DEVICE_WEIGHT);
  }
}
