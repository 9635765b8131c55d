import { isDeepStrictEqual } from 'node:util';
import { counted } from '../../base/counted';
import { blame, ToolError } from '../../base/errors';
import { Toolsets } from '../../editor/toolsets/toolsets';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { AssetEdits, checkAssetCount } from '../art/asset-edits';
import type { EntityData, EntityPlan } from './entity-data';
import { EntityReader } from './entity-reader';
import { EntityStore } from './entity-store';
import { EntityWriter, type Written } from './entity-writer';
import { type Prefab, prefabRef, Prefabs } from './prefabs';

const MOST_NAMED = 10;

/** Edits the entities inside prefabs. Undo does not reach them, so the step must stand alone. */
@PerCall()
export class PrefabEdits {
  constructor(
    private readonly context: CallContext,
    private readonly toolsets: Toolsets,
    private readonly prefabs: Prefabs,
    private readonly reader: EntityReader,
    private readonly writer: EntityWriter,
    private readonly store: EntityStore,
    private readonly changes: AssetEdits,
  ) {}

  /** Writes each plan, passes it on to the instances and saves. A plan that fails is taken back before any instance sees it. */
  async apply(plans: [Prefab, EntityPlan][]): Promise<Written[]> {
    checkAssetCount(plans.length);
    for (const [{ path, inProject }] of plans)
      if (!inProject) throw new ToolError(`${path} is not the project's own. Change a placed one instead.`);
    return this.changes.run(async () => {
      const all: Written[] = [];
      for (const [prefab, plan] of plans)
        all.push(await this.edit(prefab, plan).catch((error: unknown) => Promise.reject(blame(prefab.path, error))));
      await this.noteSaved(plans.map(([prefab]) => prefab));
      return all;
    });
  }

  private async noteSaved(saved: Prefab[]): Promise<void> {
    const { notes } = this.context;
    for (const prefab of saved.slice(0, MOST_NAMED)) {
      const { length } = await this.prefabs.placed(prefab);
      notes.add(`saved ${prefab.path}, which is placed ${counted(length, 'time')} in this level`);
    }
    if (saved.length > MOST_NAMED) notes.add(`saved ${saved.length - MOST_NAMED} more`);
    notes.add('Undo does not cover prefabs.');
  }

  private async edit(prefab: Prefab, plan: EntityPlan): Promise<Written> {
    const { changes } = this;
    const removes = plan.remove.length || plan.put.some(({ drop }) => drop?.length);
    const copy = removes && (await changes.keep(prefab));
    if (copy) this.context.notes.add(`A copy of ${prefab.path} as it was is ${copy}.`);
    return changes.change(`edited ${prefab.path}`, async () => {
      const before = await this.contents(prefab);
      const written = await changes.orTakeBack(
        () => this.writer.write(plan, { root: prefab.root }),
        () => this.takeBack(prefab, before),
      );
      await this.toolsets.call('prefab', 'ApplyPrefabEdits', { prefab: prefabRef(prefab) });
      this.reader.forget();
      await changes.save(prefab);
      return written;
    });
  }

  private async takeBack(prefab: Prefab, before: EntityData[]): Promise<void> {
    this.reader.forget();
    const tree = await this.reader.tree(prefab.root);
    const old = new Set(before.map(({ id }) => tree.byId.get(id) ?? this.store.current(tree, id)));
    const remove = tree.nodes.filter((node) => !old.has(node)).map(({ id }) => id);
    await this.writer.write({ put: before, remove }, { root: prefab.root });
    const outline = (all: EntityData[]) => new Map(all.map(({ id, components }) => [id, components.length]));
    if (!isDeepStrictEqual(outline(await this.contents(prefab)), outline(before)))
      throw new ToolError('it is not as it was.');
  }

  private async contents({ root }: Prefab): Promise<EntityData[]> {
    this.reader.forget();
    return this.reader.read((await this.reader.tree(root)).nodes, root);
  }
}
