import { Editor } from '../../editor/editor';
import { TOOLSETS_SETTING } from '../../editor/connection/epic-server';
import { Fetcher } from '../../fetcher/fetcher';
import { printWorld } from '../../features/world-file/print';
import { WorldLevelReader } from '../../features/world-file/level-reader';
import { LevelEntities, namesEntities, type Reading } from '../../features/entities/level-entities';
import { type Captured, EntityCapture } from '../../features/world-file/entities/capture';
import { countEntities } from '../../objects/entities/entity-data';
import { MOST_ENTITIES } from '../../objects/entities/entity-edits';
import { EntityReader } from '../../objects/entities/entity-reader';
import type { EntityNode, EntityTree } from '../../objects/entities/entity-tree';
import { counted, listSome } from '../../base/counted';
import { each } from '../../base/errors';
import type { ActorHandle } from '../../utils/target';
import type { Output } from '../../framework/output';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { WorldFiles } from '../../features/world-file/storage';

const MOST_NAMED = 20;

@Tool({
  name: 'export_world',
  effect: 'alone',
  description: 'Write actors, options, wires and entities to a JSON file for git and apply_world.',
})
export class ExportWorldHandler implements Handler {
  @Param.string("From the project's folder", { optional: true }) file?: string;
  @Param.strings('Selectors; all by default', { optional: true }) actors?: string[];

  constructor(
    private readonly editor: Editor,
    private readonly fetcher: Fetcher,
    private readonly levelReader: WorldLevelReader,
    private readonly files: WorldFiles,
    private readonly entities: LevelEntities,
    private readonly entityReader: EntityReader,
    private readonly capture: EntityCapture,
  ) {}

  async handle(out: Output): Promise<void> {
    const some = this.actors?.length ? this.actors : undefined;
    const path = await this.files.locate(
      this.file ?? `${await this.levelReader.levelName()}${some ? '.part' : ''}.world.json`,
    );
    const write = this.files.writer(path);
    const { found, unread } = await this.readEntities(some ?? ['*']);
    const { world, skipped, unloaded } = await this.levelReader.read(some ?? ['*']);
    const partial = world.entries.filter((entry) => entry.partial).map(({ actor }) => actor!);
    const namesOf = (nodes: EntityNode[] = []): string[] => nodes.map((node) => found!.tree.formatName(node));
    const [left, lacking] = await Promise.all([
      this.named(skipped, namesOf(found?.skipped)),
      this.named(partial, namesOf(found?.partial)),
    ]);
    await this.editor.letGo();
    const kept = await write(printWorld({ ...world, entities: found?.rows }));
    const { length: count } = found?.rows ?? [];
    out.line(
      `exported ${counted(world.entries.length, 'actor')}${count ? ` and ${countEntities(count)}` : ''} to ${path}`,
    );
    if (kept) out.line(`The file that it replaced is kept, and apply_world reads it: ${kept}`);
    out.line('Not captured: terrain, foliage, assets, Verse source, and most properties and Blueprint variables.');
    if (left) out.line(`Left out, since no asset would restore them: ${left}`);
    if (!world.hasBindings) out.line(`Event bindings are not captured: they need ${TOOLSETS_SETTING}.`);
    if (unread) out.line(`Entities are not captured: ${unread}.`);
    if (count > MOST_ENTITIES)
      out.line(
        `One apply_world creates or changes at most ${MOST_ENTITIES} entities. Export parts too, as entity:Street.`,
      );
    if (lacking) out.line(`Some settings are not captured of: ${lacking}`);
    if (unloaded) out.line(`${unloaded} or more actors are not loaded, and left out. So this file cannot prune.`);
  }

  private async readEntities(selectors: string[]): Promise<Reading<Captured>> {
    const read = async (tree: EntityTree): Promise<Captured> =>
      this.capture.read(tree, await this.capture.covered(tree, selectors));
    // Entities that were asked for by name must not be missing from the file.
    const named = await each(selectors, async (text) => namesEntities(text) && this.entities.below(text), 'actors');
    if (named.some(Boolean)) return { found: await read(await this.entityReader.tree()) };
    return selectors.includes('*') ? this.entities.read(read) : {};
  }

  private async named(actors: ActorHandle[], entities: string[] = []): Promise<string> {
    const names = [await this.fetcher.formatSome(actors), listSome(entities, MOST_NAMED)];
    return names.filter(Boolean).join(', ');
  }
}
