import { type Place, ProjectAssets } from '../../assets/project-assets';
import { listSome } from '../../base/counted';
import { blame, each, ToolError } from '../../base/errors';
import { Toolsets } from '../../editor/toolsets/toolsets';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { AssetEdits } from '../../objects/art/asset-edits';
import { isDead, verseName as componentName } from '../../objects/entities/component-names';
import { countEntities, ENTITY_CLASS, type EntityData, TRANSFORM_CLASS } from '../../objects/entities/entity-data';
import { MOST_ENTITIES } from '../../objects/entities/entity-edits';
import { EntityLinks, printLink } from '../../objects/entities/entity-links';
import { EntityReader } from '../../objects/entities/entity-reader';
import { EntityStore } from '../../objects/entities/entity-store';
import { EntityTargets } from '../../objects/entities/entity-targets';
import { type EntityNode, type EntityTree, subtree } from '../../objects/entities/entity-tree';
import { EntityWriter } from '../../objects/entities/entity-writer';
import { Prefabs } from '../../objects/entities/prefabs';
import { checkNewPlace, verseName } from '../assets/verse-names';

export interface PrefabRequest {
  path: string;
  entities: string[];
}

export interface PrefabPlan {
  place: Place;
  /** The entities to pack, without those that are below one of them. */
  tops: EntityNode[];
}

/** Turns entities of the level into prefabs. */
@PerCall()
export class PrefabMaker {
  constructor(
    private readonly context: CallContext,
    private readonly assets: ProjectAssets,
    private readonly toolsets: Toolsets,
    private readonly reader: EntityReader,
    private readonly links: EntityLinks,
    private readonly writer: EntityWriter,
    private readonly store: EntityStore,
    private readonly targets: EntityTargets,
    private readonly prefabs: Prefabs,
    private readonly changes: AssetEdits,
  ) {}

  /** Checks all requests, and changes nothing. */
  async plan(requests: PrefabRequest[]): Promise<PrefabPlan[]> {
    const tree = await this.reader.tree();
    const plans = await each(requests, (request) => this.planOne(request, tree), 'prefabs');
    const [homes, filled] = [new Map<string, PrefabPlan>(), new Set<string>()];
    for (const [index, plan] of plans.entries()) {
      const clash = (message: string) => blame(`prefabs[${index}]`, new ToolError(message));
      const key = plan.place.packageName.toLowerCase();
      if (filled.has(key)) throw clash(`an earlier item makes ${plan.place.path}.`);
      filled.add(key);
      for (const node of plan.tops.flatMap(subtree)) {
        if (homes.has(node.id)) throw clash(`an earlier item takes ${tree.formatName(node)}.`);
        homes.set(node.id, plan);
      }
    }
    if (homes.size > MOST_ENTITIES)
      throw new ToolError(`${countEntities(homes.size)} are over the limit of ${MOST_ENTITIES} in a step. Split it.`);
    await this.checkComponents(tree, homes);
    return plans;
  }

  /** Inside `AssetEdits.run`. Returns a line for the reply. */
  make({ place, tops }: PrefabPlan): Promise<string> {
    return this.changes.change(`made ${place.path} of ${listSome(tops.map(({ name }) => name))}`, async () => {
      // The user has had a frame since the plan.
      this.reader.forget();
      const tree = await this.reader.tree();
      const nodes = tops.flatMap(({ id }) => tree.byId.get(id) ?? []);
      if (nodes.length < tops.length || (await this.assets.at(place)))
        throw this.changes.refused('Its entities or its path changed just now.');
      const [before, level] = await Promise.all([this.reader.read(nodes.flatMap(subtree)), this.targets.level()]);
      const copy = this.store.keep('deleted', { level, before: { put: before, remove: [] } });
      const wayBack = `edit_entities with restore "${copy}" builds the entities of ${place.path} again, if they are gone.`;
      this.context.ifFailed.add(wayBack);
      await this.toolsets.call('prefab', 'CreatePrefabFromEntities', {
        entities: nodes.map(({ path }) => ({ refPath: path })),
        folderPath: place.folder,
        assetName: place.name,
      });
      this.assets.forget();
      await this.changes.save(place);
      const instance = await this.adopt(place, before, nodes);
      this.context.ifFailed.delete(wayBack);
      return `made ${place.path} of ${countEntities(before.length)}, now placed as ${instance}. Verse: ${verseName(place)}`;
    });
  }

  /** Checks the new prefab, and names the instance that the editor left in the place of the entities. */
  private async adopt(place: Place, before: EntityData[], tops: EntityNode[]): Promise<string> {
    this.reader.forget();
    const prefab = await this.prefabs.named(place.path);
    const [tree, inside] = await Promise.all([this.reader.tree(), this.reader.tree(prefab.root)]);
    const held = (await each(inside.nodes, (node) => this.reader.components(node))).flat().map((one) => one.class);
    for (const { class: path } of before.flatMap(({ components }) => components)) {
      if (path === TRANSFORM_CLASS) continue;
      if (!held.includes(path)) throw new ToolError(`the editor left a ${componentName(path)} out of the prefab.`);
      held.splice(held.indexOf(path), 1);
    }
    const instance = tree.nodes.find((node) => node.class === prefab.class);
    if (!instance) throw new ToolError('the editor placed no instance of it.');
    const [only] = tops.length === 1 ? tops : [];
    // Earlier undo steps name the entity that the instance replaces.
    if (only) this.store.standIn([[only.id, instance.id]]);
    await this.writer.write({ put: [{ id: instance.id, name: only?.name ?? place.name }], remove: [] });
    const now = await this.reader.tree();
    return now.formatName(this.store.current(now, instance.id)!);
  }

  private async planOne({ path, entities }: PrefabRequest, tree: EntityTree): Promise<PrefabPlan> {
    const place = await this.assets.place(path);
    checkNewPlace(place, path);
    if (await this.assets.at(place))
      throw new ToolError(`${place.path} exists already. Pick another path, or edit it as ${place.path},entity:*`);
    const chosen = new Set(entities.flatMap((text) => this.reader.select(tree, text)));
    const isBelowOne = ({ parent }: EntityNode): boolean => !!parent && (chosen.has(parent) || isBelowOne(parent));
    const tops = [...chosen].filter((node) => !isBelowOne(node));
    const placed = tops.flatMap(subtree).find((node) => node.inherited || node.class !== ENTITY_CLASS);
    if (!placed) return { place, tops };
    throw new ToolError(
      `${tree.formatName(placed)} comes from a prefab, and packing it again can lose its children. Copy that prefab with manage_assets instead.`,
    );
  }

  /** The editor makes the entities anew, so a reference into or out of a prefab would be lost. */
  private async checkComponents(tree: EntityTree, homes: Map<string, PrefabPlan>): Promise<void> {
    const lost = await each(tree.nodes, async (node) => {
      const [components, home] = [await this.reader.components(node), homes.get(node.id)];
      if (home && components.some((one) => isDead(one.class)))
        throw new ToolError(`${tree.formatName(node)} has a component whose class is gone. Build Verse, or remove it.`);
      const links = await this.links.from(node, home && ((one) => one.class !== TRANSFORM_CLASS));
      return links.filter(({ to }) => homes.get(to.id) !== home).map((link) => printLink(link, tree));
    });
    const references = listSome(lost.flat());
    if (!references) return;
    if (this.context.force) return void this.context.notes.add(`Check these references: ${references}.`);
    throw new ToolError(`A reference into or out of a prefab may be lost: ${references}. Pass force to go on.`);
  }
}
