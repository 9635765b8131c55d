import type { Place } from '../../assets/project-assets';
import { AssetRegistry } from '../../assets/registry';
import { isItemError } from '../../base/errors';
import { pushTo } from '../../base/maps';
import { Toolsets } from '../../editor/toolsets/toolsets';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { assetOfClass } from '../../objects/entities/component-names';
import { mapReferences } from '../../objects/entities/component-values';
import type { EntityData } from '../../objects/entities/entity-data';
import { EntityReader } from '../../objects/entities/entity-reader';
import { PREFAB, Prefabs } from '../../objects/entities/prefabs';

/** For each package, in lower case, what uses it. */
type UsersByPackage = Map<string, string[]>;

/**
 * What entities use. An entity refers to a mesh by a class that the build made, so the registry never shows the entity
 * among the mesh's users, even after a save.
 */
@PerCall()
export class EntityUse {
  private level?: Promise<UsersByPackage>;
  private prefabbed?: Promise<UsersByPackage>;

  constructor(
    private readonly context: CallContext,
    private readonly toolsets: Toolsets,
    private readonly registry: AssetRegistry,
    private readonly reader: EntityReader,
    private readonly prefabs: Prefabs,
  ) {
    context.whenStale(() => (this.level = this.prefabbed = undefined));
  }

  /** The names of the level's entities, and the packages of prefabs. */
  async of({ packageName, inProject }: Place): Promise<{ entities: string[]; prefabs: string[] }> {
    const none = { entities: [], prefabs: [] };
    if (!inProject) return none;
    if (!(await this.toolsets.has('entity'))) {
      this.context.notes.add("Entities were not read, since Epic's toolsets are off, so a use by one could be missed.");
      return none;
    }
    const inLevel = await (this.level ??= this.readLevel());
    const inPrefabs = await (this.prefabbed ??= this.readPrefabs());
    const key = packageName.toLowerCase();
    return { entities: inLevel.get(key) ?? [], prefabs: inPrefabs.get(key) ?? [] };
  }

  private async readLevel(): Promise<UsersByPackage> {
    const users: UsersByPackage = new Map();
    await this.orSay("the level's entities", async () => {
      const tree = await this.reader.treeIfOn();
      if (!tree) return;
      for (const [index, entity] of (await this.reader.read(tree.nodes)).entries())
        for (const name of packagesOf(entity)) pushTo(users, name, tree.formatName(tree.nodes[index]!));
    });
    return users;
  }

  private async readPrefabs(): Promise<UsersByPackage> {
    const users: UsersByPackage = new Map();
    const { assets } = await this.registry.list('');
    // One at a time, since loading in bulk can crash the editor.
    for (const { path } of assets.filter(({ className }) => className === PREFAB)) {
      await this.orSay(path, async () => {
        const { root, packageName } = await this.prefabs.named(path);
        const entities = await this.reader.read((await this.reader.tree(root)).nodes, root);
        for (const name of entities.flatMap(packagesOf)) pushTo(users, name, packageName);
      });
    }
    return users;
  }

  private async orSay(what: string, read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!isItemError(error)) throw error;
      this.context.notes.add(`A use in ${what} could be missed: ${error.message}`);
    }
  }
}

/** The packages that an entity's components name. */
function packagesOf({ components }: EntityData): string[] {
  const paths = components.map((component) => component.class);
  for (const { values } of components) mapReferences(values, ({ refPath }) => paths.push(refPath));
  const packages = paths.map((path) => assetOfClass(path) ?? path.split('.')[0]!);
  return [...new Set(packages.map((name) => name.toLowerCase()))];
}
