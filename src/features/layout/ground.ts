import { Editor } from '../../editor/editor';
import type { RemoteList } from '../../editor/remote/list';
import type { Actor, Vector } from '../../editor/unreal';
import type { StructValue } from '../../editor/remote/values';
import { actorField } from '../../objects/actors/fields';
import { Devices } from '../../objects/devices/devices';
import { Fetcher } from '../../fetcher/fetcher';
import { each, ToolError } from '../../base/errors';
import { remember } from '../../base/maps';
import type { Triple } from '../../framework/param';
import { PerCall } from '../../framework/tool';
import {
  type Bounds,
  type Box,
  boundsOf,
  boxesOf,
  centreOf,
  enclosing,
  outerBoundsOf,
  sizeOf,
} from '../../utils/geometry/bounds';
import { broughtAlong } from '../../utils/child-actors';
import { add, PLACEMENT_OF, printTriple, triple } from '../../utils/geometry/vectors';
import type { ActorHandle } from '../../utils/target';

/** Actors that come down as one, keeping their heights relative to each other. */
export interface Load {
  actors: ActorHandle[];
  item: string;
}

/** The search for what is under one load. */
interface Probe extends Load {
  locations: Triple[];
  box: Box;
  start: Triple;
  ignored: ActorHandle[];
  fromSky?: boolean;
  /** Null where there is nothing. */
  ground?: number | null;
}

type Line = Pick<Probe, 'start' | 'ignored'>;

interface Hit {
  z: number;
  actor: ActorHandle | null;
}

/** How far a trace looks, in cm. */
const REACH = 200_000;
const CLEARANCE = 1;
/** An actor that is sunk this far into the ground still stands on it. */
const SUNK = 100;
const MOST_ROUNDS = 64;
/** Over all the traces of a step, which share one request. */
const MOST_IGNORED = 250_000;
/** Places in `HitResult.to_tuple()`: the struct has no readable fields. */
const [HIT_LOCATION, HIT_ACTOR] = [4, 9];

/** Rests actors on what is below them. */
@PerCall()
export class Ground {
  private readonly obstacles = new Map<ActorHandle, Promise<Bounds>>();
  private readonly areDevices = new Map<ActorHandle, Promise<boolean>>();

  constructor(
    private readonly editor: Editor,
    private readonly fetcher: Fetcher,
    private readonly devices: Devices,
  ) {}

  /** No load lands on another, or on what is attached to one. */
  async rest(loads: Load[]): Promise<void> {
    if (!loads.length) return;
    this.obstacles.clear();
    const all = loads.flatMap(({ actors }) => actors);
    const [shapes, places, attached] = await Promise.all([
      boxesOf(this.editor, this.editor.list(all)),
      each(all, (actor) => actorField(this.editor, actor, 'location')),
      this.attachedTo(all),
    ]);
    const placeOf = new Map(all.map((actor, i) => [actor, places[i]!]));
    const boxes = new Map(
      await each(all, async (actor, i) => {
        const location = triple(places[i]!.field.whole as StructValue);
        return [actor, await this.standing(actor, { ...shapes[i]!, location })] as const;
      }),
    );
    const brought = await broughtAlong(
      this.editor,
      all.filter((actor) => attached.has(actor)),
    );
    const probes = loads.filter(({ actors }) => !brought.has(actors[0]!)).map((load) => this.aim(load, boxes));
    if (!probes.length) return;
    const moving = new Set([...all, ...attached]);
    ignoreOverlaps(probes);
    await this.search(probes, moving);
    const lost = probes.filter(({ ground }) => ground === null);
    if (lost.length) {
      const more = lost.length > 1 ? `, nor below ${lost.length - 1} more` : '';
      throw await this.failure(lost[0]!, 'nothing solid is below', `${more}. Move it over ground with collision.`);
    }
    const moves = probes.flatMap(({ actors, locations, ground, box, item }) =>
      actors.map((actor, index) => ({
        part: placeOf.get(actor)!,
        item,
        value: add(locations[index]!, [0, 0, ground! - box.least[2]]),
      })),
    );
    await this.fetcher.assign(moves);
  }

  /** How far each pivot is above the ground: below 0 if sunk, Infinity over nothing. They are no ground for each other. */
  async clearances(actors: ActorHandle[]): Promise<number[]> {
    if (!actors.length) return [];
    const [locations, attached] = await Promise.all([
      this.editor.list(actors).column(PLACEMENT_OF.location),
      this.attachedTo(actors),
    ]);
    const own = new Set([...actors, ...attached]);
    const lines = actors.map((actor, at) => ({ start: add(triple(locations[at]!), [0, 0, SUNK]), ignored: [actor] }));
    const found = new Map<Line, Hit | undefined>();
    for (let round = 0, open = lines; open.length && round < MOST_ROUNDS; round++) {
      const hits = await this.trace(open);
      for (const [at, line] of open.entries()) found.set(line, hits[at]);
      open = open.filter(({ ignored }, at) => {
        const actor = hits[at]?.actor;
        return actor && own.has(actor) && ignored.push(actor);
      });
    }
    return each(lines, async (line) => {
      const hit = found.get(line);
      const clearance = hit ? line.start[2] - SUNK - hit.z : Infinity;
      // A device's mesh may be gone in the game, so it buries nothing.
      return clearance < 0 && hit?.actor && (await this.isDevice(hit.actor)) ? 0 : clearance;
    });
  }

  /** Many traces hit the same floor. */
  private isDevice(actor: ActorHandle): Promise<boolean> {
    return remember(this.areDevices, actor, () => this.devices.isDevice(actor));
  }

  /** A trace starts at half height: under a ceiling that the load touches, over a floor that it is sunk into. */
  private aim(load: Load, bounds: Map<ActorHandle, Bounds>): Probe {
    const boxes = load.actors.map((actor) => bounds.get(actor)!);
    const locations = boxes.map(({ location }) => location);
    const box = enclosing(boxes);
    const [centre, size, pivot] = [centreOf(box), sizeOf(box), locations[0]!];
    // A leaning tree stands on its pivot; a floor with its pivot on an edge does not.
    const onPivot =
      boxes.length === 1 && [0, 1].every((axis) => Math.abs(pivot[axis]! - centre[axis]!) <= size[axis]! / 4);
    const [x, y] = onPivot ? pivot : centre;
    const z = boxes.reduce((lowest, part) => Math.min(lowest, centreOf(part)[2]), Infinity);
    return { ...load, locations, box, start: [x, y, z + CLEARANCE], ignored: [] };
  }

  /** A device stands on its pivot, wherever the meshes of its zone or its preview end. */
  private async standing(actor: ActorHandle, bounds: Bounds): Promise<Bounds> {
    const { least, most, location } = bounds;
    const z = location[2];
    if (least[2] === z || !(await this.devices.isDevice(actor))) return bounds;
    return { least: [least[0], least[1], z], most: [most[0], most[1], Math.max(most[2], z)], location };
  }

  private async search(probes: Probe[], moving: Set<ActorHandle>): Promise<void> {
    for (let round = 0, open = probes; open.length; round++) {
      if (round === MOST_ROUNDS) {
        const fix = '. Move it nearer to the surface.';
        throw await this.failure(open[0]!, `more than ${MOST_ROUNDS} actors are in the way of`, fix);
      }
      const hits = await this.trace(open);
      await each(open, (probe, index) => this.advance(probe, hits[index], moving));
      open = open.filter(({ ground }) => ground === undefined);
    }
  }

  private async advance(probe: Probe, hit: Hit | undefined, moving: Set<ActorHandle>): Promise<void> {
    if (!hit && probe.fromSky) {
      probe.ground = null;
    } else if (!hit) {
      // It may be under the terrain.
      probe.start[2] += REACH - CLEARANCE;
      probe.fromSky = true;
    } else if (hit.actor && moving.has(hit.actor)) {
      // Loads are ignored from the start, so this is attached to one, or solid beyond its bounds.
      probe.ignored.push(hit.actor);
    } else if (hit.actor && (await this.isDevice(hit.actor))) {
      // Its mesh may be gone in the game, which would leave the load in the air.
      probe.ignored.push(hit.actor);
    } else if (hit.actor && hit.z > probe.start[2] - 0.001) {
      // The trace began inside something, so it starts again on top of that.
      const seen = await remember(this.obstacles, hit.actor, () => boundsOf(this.editor, hit.actor!));
      const { most } = seen.most[2] >= probe.start[2] ? seen : await outerBoundsOf(this.editor, hit.actor);
      probe.start[2] = Math.max(most[2], probe.start[2]) + CLEARANCE;
    } else {
      probe.ground = hit.z;
    }
  }

  /** Straight down, against the simple collision that players walk on. */
  private async trace(probes: Line[]): Promise<(Hit | undefined)[]> {
    const { editor } = this;
    const { unreal } = editor;
    const world = await editor.world();
    const [x, y] = [0, 1].map((axis) => editor.list<number>(probes.map(({ start }) => start[axis]!)).item);
    const points = (drop: number): RemoteList<Vector> =>
      editor.list<number>(probes.map(({ start }) => start[2] - drop)).map((z) => unreal.Vector({ x: x!, y: y!, z }));
    const [starts, ends] = [points(0), points(REACH)];
    const ignored = editor.list<Actor[]>(probes.map((probe) => probe.ignored) as never).item;
    const [channel, undrawn] = [unreal.TraceTypeQuery.ECC_VISIBILITY, unreal.DrawDebugTrace.NONE];
    const results = starts.map((start) =>
      unreal.SystemLibrary.line_trace_single(world, start, ends.item, channel, false, ignored, undrawn),
    );
    const tuples = results.map((hit) => hit.to_tuple());
    const [heights, actors] = await Promise.all([
      tuples.part<Vector>(HIT_LOCATION).column((place) => place.z),
      tuples.part<Actor | null>(HIT_ACTOR).read(),
    ]);
    return heights.map((z, index) => (z === null ? undefined : { z, actor: actors[index]! }));
  }

  private async attachedTo(actors: ActorHandle[]): Promise<Set<ActorHandle>> {
    const [asked, attached] = [new Set(actors), new Set<ActorHandle>()];
    for (let parents = actors; parents.length;) {
      const children = (await this.editor.list(parents).column((actor) => actor.get_attached_actors())).flat();
      for (const child of children) attached.add(child);
      parents = children.filter((child) => !asked.has(child));
      for (const child of parents) asked.add(child);
    }
    return attached;
  }

  private async failure({ actors, item, start }: Probe, problem: string, rest: string): Promise<ToolError> {
    const name = await this.fetcher.formatName(actors[0]!);
    const place = printTriple(start, 0).replace(/,[^,]*$/, '');
    return new ToolError(`${item}: ${problem} ${name} at x,y ${place}${rest}`);
  }
}

/** The editor converts the ignored actors for each trace, so a trace is given only the loads that are in its way. */
function ignoreOverlaps(probes: Probe[]): void {
  const [width, depth] = sizeOf(enclosing(probes.map(({ start }) => ({ least: start, most: start }))));
  const [along, across] = width > depth ? ([0, 1] as const) : ([1, 0] as const);
  const lines = probes.toSorted((a, b) => a.start[along] - b.start[along]);
  let [first, total] = [0, 0];
  for (const { box, actors, item } of probes.toSorted((a, b) => a.box.least[along] - b.box.least[along])) {
    while (first < lines.length && lines[first]!.start[along] < box.least[along]) first++;
    for (let index = first; index < lines.length && lines[index]!.start[along] <= box.most[along]; index++) {
      const { start, ignored } = lines[index]!;
      if (start[across] < box.least[across] || start[across] > box.most[across]) continue;
      if ((total += actors.length) > MOST_IGNORED) {
        throw new ToolError(`${item}: too many of the actors overlap in plan. Spread them out, or ground fewer.`);
      }
      for (const actor of actors) ignored.push(actor);
    }
  }
}
