import { each, isItemError, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { TOOLSETS_SETTING } from '../../editor/connection/epic-server';
import { Editor } from '../../editor/editor';
import { EditorError } from '../../editor/remote/queue';
import { Toolsets } from '../../editor/toolsets/toolsets';
import { Fetcher } from '../../fetcher/fetcher';
import { parsePath } from '../../fetcher/path';
import { Access } from '../../framework/access';
import { PerCall } from '../../framework/tool';
import { EntityReader, SceneGraphOff } from '../../objects/entities/entity-reader';
import { type EntityNode, type EntityTree, subtree } from '../../objects/entities/entity-tree';
import { DEVICE_WEIGHT, Slices } from '../../utils/slices';
import { parseName } from '../../utils/names/name-syntax';
import type { ActorHandle } from '../../utils/target';

/** Neither is set in a project without Scene Graph, which has no entities to miss. */
export interface Reading<T> {
  found?: T;
  /** Why the level may have entities that were not read. */
  unread?: string;
}

export function namesEntities(selector: string): boolean {
  return parsePath(selector).root.kind === 'entity';
}

/** The level's entities, for tools that are mainly about actors and must work without entities too. */
@PerCall()
export class LevelEntities {
  constructor(
    private readonly access: Access,
    private readonly editor: Editor,
    private readonly fetcher: Fetcher,
    private readonly toolsets: Toolsets,
    private readonly reader: EntityReader,
    private readonly slices: Slices,
  ) {}

  /** A failure costs only the entities. Await it before any actor is read, since Epic's toolset may take a frame. */
  async read<T>(work: (tree: EntityTree) => T | Promise<T>): Promise<Reading<T>> {
    if (!this.access.has('entities')) return { unread: '--toolsets leaves them out' };
    // In a batch, an earlier step's failure must not be taken for ours.
    await this.editor.settle();
    try {
      if (!(await this.toolsets.has('entity'))) return { unread: `they need ${TOOLSETS_SETTING}` };
      return { found: await work(await this.reader.tree()) };
    } catch (error) {
      if (error instanceof SceneGraphOff && error.isCertain) return {};
      if (error instanceof EditorError) await this.editor.recover();
      else if (!isItemError(error) && !(error instanceof SceneGraphOff)) throw error;
      return { unread: error.message.replace(/\.$/, '') };
    }
  }

  /** `each`, for as many entities as a level has. */
  map<T, R>(entities: readonly T[], work: (entity: T) => Promise<R>): Promise<R[]> {
    return this.slices.map(
      entities,
      (slice) => each(slice, work),
      () => DEVICE_WEIGHT / 2,
    );
  }

  /** The entities that an `entity:` selector fits, and all below them. Without entities, it says what to switch on. */
  async below(selector: string): Promise<EntityNode[]> {
    const { root, steps } = parsePath(selector);
    if (steps.length)
      throw new ToolError(`${excerpt(selector)} goes past an entity; leave out the steps after the comma.`);
    this.access.need('entities', excerpt(selector));
    return this.reader.select(await this.reader.tree(), root.name).flatMap(subtree);
  }

  /** For a parameter `actors` that takes entities too. */
  async withActors(selectors: string[]): Promise<{ actors: ActorHandle[]; entities: EntityNode[] }> {
    const entities = await each(
      selectors,
      async (text) => (namesEntities(text) ? this.below(text) : this.insteadOfActors(text)),
      'actors',
    );
    const actors = await each(
      selectors,
      async (text, at) => (namesEntities(text) || entities[at]!.length ? [] : this.fetcher.actors(text)),
      'actors',
    );
    return { actors: [...new Set(actors.flat())], entities: [...new Set(entities.flat())] };
  }

  /** As `below`, for a bare name or pattern that fits no actor. Otherwise nothing, and the Fetcher has the last word. */
  private async insteadOfActors(text: string): Promise<EntityNode[]> {
    const { root, steps } = parsePath(text);
    if (root.kind || steps.length || (await this.fetcher.select(root)).length) return [];
    const name = parseName(text.trim(), 'entity');
    const { found: tree } = await this.read((all) => all);
    return tree?.matching(name).length ? this.reader.select(tree, name).flatMap(subtree) : [];
  }
}
