import { Placer } from '../../objects/actors/placer';
import { Fetcher } from '../../fetcher/fetcher';
import { Copier, type Group } from '../world-file/copier';
import { CallContext } from '../../framework/context';
import { blame, blaming, each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { Param } from '../../framework/param';
import { PerCall } from '../../framework/tool';
import { Slices } from '../../utils/slices';
import type { ActorHandle } from '../../utils/target';
import { AssetSizes } from './asset-sizes';
import { KeepClear } from '../layout/keep-clear';
import { Layout, type Spot, spotsOf, stackOf } from '../layout/layout';
import { isEndToEnd } from '../layout/line';
import { LineLayer } from './line-layer';
import { PropertyKeys } from './property-keys';

export class Spawn extends Layout {
  @Param.string("Asset, prefab or class path, a device's name or Verse class, or actors to copy: Button, folder:Plot")
  asset!: string;
  @Param.string('{i} counts the copies from 1', { optional: true }) label?: string;
  @Param.string('Outliner folder', { optional: true, keepsEmpty: true }) folder?: string;
  @Param.strings('', { optional: true }) tags?: string[];
  @Param.record('Values by path from the actor: {"InteractTime":1,"component:LightComponent0,property:intensity":9}', {
    optional: true,
  })
  properties?: Record<string, unknown>;
}

export type Copy = Spot & { spawn: Spawn; item: string; stack: number; label?: string; folder?: string; group?: Group };

interface Wave {
  /** The copy that each actor belongs to. */
  owners: Copy[];
  actors: ActorHandle[];
  notes: string[];
}

/** The first piece of a line, which must be placed and measured before the others can be. */
export const startsLine = ({ spawn, group }: Copy): boolean => !group && isEndToEnd(spawn.line);

/** A scatter with `avoid` comes after the rest, so that it can keep off what this call places. */
export const avoids = ({ spawn }: Copy): boolean => Boolean(spawn.scatter?.avoid?.length);

const saltOf = ({ asset }: Spawn, item: string): string => `${item} ${asset}`;

/** Turns an item of `spawn_actor` into copies, and copies into actors. */
@PerCall()
export class Spawner {
  constructor(
    private readonly fetcher: Fetcher,
    private readonly placer: Placer,
    private readonly keys: PropertyKeys,
    private readonly sizes: AssetSizes,
    private readonly copier: Copier,
    private readonly keepClear: KeepClear,
    private readonly lines: LineLayer,
    private readonly slices: Slices,
    private readonly context: CallContext,
  ) {}

  /** `later` and `prefabs` are counted by a dry run, which ends here. */
  async make(all: Copy[], later: Copy[] = [], prefabs: Copy[] = []): Promise<Wave> {
    const [copies, groups] = [all.filter(({ group }) => !group), all.filter(({ group }) => group)];
    const planned = await this.copier.plan(
      groups.map(({ spawn: { scale, tags }, group, ...copy }) => ({ ...copy, scale, tags, group: group! })),
    );
    const creates = [...copies, ...planned.flat()].map(({ label }) => label);
    const rest = [...later, ...prefabs];
    const coming = rest.flatMap(({ label, group }) => group?.entries.map(() => undefined) ?? [label]);
    const unchecked = [
      [...all, ...rest].some(({ spawn }) => spawn.properties) && 'their properties',
      rest.some(avoids) && 'avoid',
      all.some(startsLine) && 'how many more pieces fill a line',
    ];
    await this.fetcher.preEdit([], {
      creates: [...creates, ...coming],
      unchecked: unchecked.filter(Boolean).join(', '),
      unforeseen: prefabs.length > 0,
    });
    const made = await each(
      copies,
      (copy) => this.place(copy),
      ({ item }) => item,
    );
    await this.fetcher.postEdit({ made, at: copies });
    const sizes = await this.sizes.describe(
      copies.map((copy, i) => ({ ...copy, asset: copy.spawn.asset, actor: made[i]! })),
    );
    // Labels first, so that a property can refer to another actor of this call.
    await this.assign(copies, made, ({ label, folder, spawn: { tags, scale } }) => ({ label, folder, tags, scale }));
    const copied = await this.copier.make(
      planned,
      groups.map(({ group }) => group!),
    );
    return {
      owners: [...copies, ...groups.flatMap((copy, i) => copied[i]!.map(() => copy))],
      actors: [...made, ...copied.flat()],
      notes: [...sizes, ...groups.flatMap(({ group }) => group!.notes)],
    };
  }

  async keptClear(copies: Copy[]): Promise<Copy[]> {
    if (!avoids(copies[0]!)) return copies;
    const { spawn, item } = copies[0]!;
    try {
      const blocked = await this.keepClear.around(spawn.location ?? [0, 0, 0], spawn.scatter!);
      return spotsOf(spawn, saltOf(spawn, item), blocked).map((spot, i) => ({ ...copies[i]!, ...spot }));
    } catch (error) {
      throw blame(item, error);
    }
  }

  async expand(spawn: Spawn, item: string): Promise<Copy[]> {
    const spots = spotsOf(spawn, saltOf(spawn, item));
    const group = await this.copier.group(spawn.asset, spots.length);
    if (!group || !isEndToEnd(spawn.line)) return this.copiesAt(spots, spawn, item, group);
    const laid = await this.lines.ofGroup(spawn, group);
    return this.copiesAt(laid.spots, spawn, item, { ...group, notes: [...group.notes, ...laid.notes] });
  }

  /** `expand`, for an asset that is known to be no group of actors. */
  copies(spawn: Spawn, item: string): Copy[] {
    return this.copiesAt(spotsOf(spawn, saltOf(spawn, item)), spawn, item);
  }

  /** Moves a line's first piece to its spot, and places the others. */
  async finishLine({ spawn, item }: Copy, first: ActorHandle): Promise<Wave> {
    const [laid] = await each(
      [first],
      (actor) => this.lines.ofAsset(spawn, actor),
      () => item,
    );
    const [start, ...others] = blaming(item, () => this.copiesAt(laid!.spots, spawn, item));
    await this.assign([start!], [first], ({ location, rotation }) => ({ location, rotation }));
    const wave = await this.make(others);
    return { ...wave, notes: [...wave.notes, ...laid!.notes] };
  }

  private copiesAt(spots: Spot[], spawn: Spawn, item: string, group?: Group): Copy[] {
    const { label, folder, tags, properties } = spawn;
    this.context.countWrites([label, folder, tags, properties], spots.length * (group?.entries.length ?? 1));
    return spots.map((spot, i) => ({
      ...spot,
      spawn,
      item,
      group,
      folder: spawn.folder?.replaceAll('{i}', `${i + 1}`),
      stack: stackOf(spawn, i),
      label: spawn.label?.replaceAll('{i}', `${i + 1}`),
    }));
  }

  private async place({ spawn, location, rotation }: Copy): Promise<ActorHandle> {
    const place = await this.placer.wayToPlace(spawn.asset);
    const actor = await place(location, rotation);
    if (!actor)
      throw new ToolError(
        `the editor cannot place ${excerpt(spawn.asset)}. Use a mesh, a Blueprint or a class. A weapon or an item goes in the items of an Item Spawner.`,
      );
    return actor;
  }

  async assign(copies: Copy[], made: ActorHandle[], valuesOf: (copy: Copy) => object): Promise<void> {
    const plan = async (i: number) =>
      this.fetcher.assignments(made[i]!, await this.keys.paths(made[i]!, valuesOf(copies[i]!)), copies[i]!.item);
    // In slices, so that an unknown property fails before it is looked for on every copy.
    const assignments = await this.slices.map(
      [...copies.keys()],
      async (slice) => (await each(slice, plan, (i) => copies[i]!.item)).flat(),
      (i) => Object.keys(copies[i]!.spawn.properties ?? {}).length,
    );
    if (assignments.length) await this.fetcher.assign(assignments);
  }
}
