import { CallContext } from '../../framework/context';
import { each } from '../../base/errors';
import { remember } from '../../base/maps';
import type { Output } from '../../framework/output';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { Names } from '../../utils/names/names';
import type { ActorHandle } from '../../utils/target';
import { Ground, type Load } from '../../features/layout/ground';
import { countOf } from '../../features/layout/layout';
import { summarise } from '../../features/actors/spawn-summary';
import { avoids, type Copy, Spawn, Spawner, startsLine } from '../../features/actors/spawner';
import { PrefabSpawner } from '../../features/actors/prefab-spawner';

@Tool({
  name: 'spawn_actor',
  effect: 'edit',
  additive: true,
  description: 'Place actors, singly or as a grid, ring, line or scatter. One undo step.',
})
export class SpawnActorHandler implements Handler {
  @Param.objects(Spawn, '') actors!: Spawn[];
  @Param.boolean('Even if it stops a launch', { optional: true }) force?: boolean;

  constructor(
    private readonly names: Names,
    private readonly spawner: Spawner,
    private readonly prefabs: PrefabSpawner,
    private readonly ground: Ground,
    private readonly context: CallContext,
  ) {}

  async handle(out: Output): Promise<void> {
    this.context.countItems(this.actors.reduce((extra, spawn) => extra + countOf(spawn) - 1, 0));
    const ofPrefabs = await each(this.actors, (spawn, at) => this.prefabs.expand(spawn, `actors[${at}]`), 'actors');
    const prefabs = ofPrefabs.filter((copies) => copies !== undefined);
    // Checked before the first actor is placed, and so in a dry run too.
    await this.prefabs.plan(prefabs.flat());
    const items = await each(
      this.actors,
      async (spawn, at) => (ofPrefabs[at] ? [] : this.spawner.expand(spawn, `actors[${at}]`)),
      'actors',
    );
    const [first, later] = [items.flat().filter((copy) => !avoids(copy)), items.filter((item) => item.some(avoids))];
    const waves = [await this.spawner.make(first, later.flat(), prefabs.flat())];
    for (const [i, copy] of waves[0]!.owners.entries()) {
      if (startsLine(copy)) waves.push(await this.spawner.finishLine(copy, waves[0]!.actors[i]!));
    }
    for (const copies of later) waves.push(await this.spawner.make(await this.spawner.keptClear(copies)));
    const [owners, actors] = [waves.flatMap((wave) => wave.owners), waves.flatMap((wave) => wave.actors)];
    await this.spawner.assign(owners, actors, ({ spawn }) => spawn.properties ?? {});
    await this.ground.rest(loadsOf(owners, actors));
    const placed = (await each(prefabs, (copies) => this.spawner.keptClear(copies))).flat();
    const made = [...actors, ...(await this.prefabs.make(placed))];
    out.line(`spawned ${made.length}: ${await summarise(this.names, [...owners, ...placed], made)}`);
    for (const line of new Set(waves.flatMap(({ notes }) => notes))) out.line(line);
  }
}

/** Copies of one item that share a `stack` are grounded as one. */
function loadsOf(copies: Copy[], made: ActorHandle[]): Load[] {
  const loads = new Map<string, Load>();
  for (const [i, { spawn, item, stack }] of copies.entries()) {
    if (spawn.ground) remember(loads, `${item} ${stack}`, () => ({ actors: [], item })).actors.push(made[i]!);
  }
  return [...loads.values()];
}
