import { type Place, ProjectAssets } from '../../assets/project-assets';
import { ignoreItemError, ToolError } from '../../base/errors';
import { remember } from '../../base/maps';
import { Refusal, Toolsets } from '../../editor/toolsets/toolsets';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { quote } from '../../utils/names/name-syntax';
import { EntityReader } from './entity-reader';
import type { EntityNode, EntityTree } from './entity-tree';

export const PREFAB = 'EntityPrefab';

export interface Prefab extends Place {
  /** The class of its instances. */
  class: string;
  /** The path of its root entity, for `EntityReader.tree`. */
  root: string;
}

export function prefabRef({ packageName, name }: Place): { refPath: string } {
  return { refPath: `${packageName}.${name}` };
}

/** `Prefabs/Lamp,entity:Bulb` gives `Prefabs/Lamp` and `entity:Bulb`. An entity of the level has no prefab. */
export function splitPrefab(text: string): [prefab: string | undefined, entity: string] {
  const comma = /^\s*(entity:)?"/.test(text) ? -1 : text.search(/,\s*entity:/);
  return comma < 0 ? [undefined, text] : [text.slice(0, comma).trim(), text.slice(comma + 1).trim()];
}

/** The whole path of an entity, in the level or in a prefab. */
export function nameIn(prefab: Prefab | undefined, tree: EntityTree, node: EntityNode): string {
  return (prefab ? `${quote(prefab.path)},` : '') + tree.formatName(node);
}

/** Finds prefabs, and their instances in the level. */
@PerCall()
export class Prefabs {
  private readonly known = new Map<string, Promise<Prefab>>();

  constructor(
    context: CallContext,
    private readonly assets: ProjectAssets,
    private readonly toolsets: Toolsets,
    private readonly reader: EntityReader,
  ) {
    context.whenStale(() => this.known.clear());
  }

  named(text: string): Promise<Prefab> {
    return remember(this.known, text, async () => {
      const asset = await this.assets.existing(text);
      try {
        const info = await this.toolsets.call('prefab', 'GetPrefab', { prefab: prefabRef(asset) });
        return { ...asset, class: info.generatedClass.refPath, root: info.rootEntity.refPath };
      } catch (error) {
        if (!(error instanceof Refusal) || asset.className === PREFAB) throw error;
        throw new ToolError(`${asset.path} is a ${asset.className}, not a prefab of entities.`);
      }
    });
  }

  /** Whether a text that may be anything is the path of one of the project's prefabs. It asks only the registry. */
  async has(text: string): Promise<boolean> {
    const place = await this.assets.place(text).catch(ignoreItemError);
    return !!place?.inProject && (await this.assets.at(place))?.className === PREFAB;
  }

  /** The one prefab that these entities are in, or nothing if all are in the level. */
  async shared(prefabs: readonly (string | undefined)[]): Promise<Prefab | undefined> {
    const found = new Map<string | undefined, Prefab | undefined>();
    for (const text of new Set(prefabs)) {
      const prefab = text === undefined ? undefined : await this.named(text);
      found.set(prefab?.root, prefab);
      if (found.size > 1) throw new ToolError('One step reaches the level or one prefab. Use steps of run_batch.');
    }
    return [...found.values()][0];
  }

  /** The prefab that a class comes from. Fortnite's items are classes too, and keep their paths. */
  async pathOf(classPath: string): Promise<string> {
    return classPath.endsWith('_C') ? (await this.assets.place(classPath.split('.')[0]!)).path : classPath;
  }

  /** The names of its instances in the open level, saved or not. */
  async placed({ packageName }: Place): Promise<string[]> {
    const tree = await this.reader.treeIfOn();
    const instances = tree?.nodes.filter((node) => node.class.startsWith(`${packageName}.`)) ?? [];
    return instances.map((node) => tree!.formatName(node));
  }
}
