import { andMore } from '../../base/counted';
import { each, ToolError } from '../../base/errors';
import { Compensations, type Report } from '../../framework/compensations';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { LOOK } from '../../framework/verdict';
import { Edits } from '../../utils/edits/edits';
import { StepNote } from '../../utils/edits/step-note';
import { quote } from '../../utils/names/name-syntax';
import { EntityCopier } from './entity-copier';
import { countEntities, type EntityPlan, hasPlace, type Wanted } from './entity-data';
import { EntityJournal } from './entity-journal';
import { EntityLinks } from './entity-links';
import { EntityReader } from './entity-reader';
import { EntityStore } from './entity-store';
import { EntityTargets } from './entity-targets';
import { type EntityNode, type EntityTree, subtree } from './entity-tree';
import { EntityWriter, type Written } from './entity-writer';

/** Each costs about a dozen of Epic's calls, and all must fit the time that a call may hold the editor. */
export const MOST_ENTITIES = 2500;
const MOST_NAMED = 10;

interface Reach {
  going: EntityNode[];
  /** Those that exist, and are changed or deleted. */
  edited: Set<EntityNode>;
  fresh: Wanted[];
  /** Those that move, with all below them. */
  carried: EntityNode[];
}

/** What a caller must know when an earlier state could only be had by making entities or components anew. */
export function aboutRebuilt({ made, gained }: Written): string | undefined {
  const count = new Set([...made.keys(), ...gained]).size;
  if (!count) return undefined;
  const what = made.size ? countEntities(count) : `Components of ${countEntities(count)}`;
  return `${what} had to be built again. Check what referred to them, and any value that only the Details panel shows.`;
}

/** Edits the level's entities, whole or not at all, whether or not the editor's undo covers Epic's toolset. */
@PerCall()
export class EntityEdits {
  private journal?: EntityJournal;

  constructor(
    private readonly context: CallContext,
    private readonly reader: EntityReader,
    private readonly writer: EntityWriter,
    private readonly store: EntityStore,
    private readonly copier: EntityCopier,
    private readonly links: EntityLinks,
    private readonly targets: EntityTargets,
    private readonly edits: Edits,
    private readonly note: StepNote,
    private readonly compensations: Compensations,
  ) {}

  /** What a plan touches. It refuses one that is over the limit, so a dry run calls it too. */
  async reach(plan: EntityPlan): Promise<Reach> {
    const tree = await this.reader.tree();
    const existing = (id: string): EntityNode[] => [tree.byId.get(id) ?? this.store.current(tree, id) ?? []].flat();
    const going = plan.remove.flatMap(existing).flatMap(subtree);
    const edited = new Set([...plan.put.flatMap(({ id }) => existing(id)), ...going]);
    const fresh = plan.put.filter(({ id }) => !existing(id).length);
    if (edited.size + fresh.length > MOST_ENTITIES) {
      const count = countEntities(edited.size + fresh.length);
      throw new ToolError(`It reaches ${count}, which is over the limit of ${MOST_ENTITIES} in a step. Split it.`);
    }
    const carried = plan.put.flatMap((wanted) => (hasPlace(wanted) ? existing(wanted.id).flatMap(subtree) : []));
    return { going, edited, fresh, carried };
  }

  /** `write`, between its own `preEdit` and `postEdit`. */
  async apply(plan: EntityPlan, restoring = false): Promise<Written> {
    await this.reach(plan);
    const tree = await this.reader.tree();
    const names = new Map(plan.put.map(({ id, name }) => [id, name]));
    const subjects = await each([...plan.put, ...plan.remove.map((id): Wanted => ({ id }))], ({ id, name }) => {
      const node = tree.byId.get(id);
      // What a new instance brings has no name in the plan, and its id starts with the instance's.
      const trail = name ?? id.replace(/^[^/]+/, (top) => names.get(top) ?? top);
      return this.targets.named(node ? tree.nameOf(node) : quote(trail));
    });
    const isNew = plan.put.every(({ id }) => !tree.byId.has(id));
    const verb = !plan.put.length ? 'delete' : isNew && !plan.remove.length ? 'create' : 'change';
    await this.edits.preEdit(subjects, { verb, values: [], unforeseen: true });
    const written = await this.write(plan, restoring);
    await this.edits.postEdit({});
    return written;
  }

  /**
   * Keeps what the plan will change, so that a failed call and `undo` can put it back, and then writes the plan. Call it
   * after `preEdit`. `restoring` is as for `EntityWriter`.
   */
  async write(plan: EntityPlan, restoring = false): Promise<Written> {
    const tree = await this.reader.tree();
    const journal = (this.journal ??= this.begin(tree, await this.targets.level()));
    const { going, edited, fresh, carried } = await this.reach(plan);
    // A delete also empties what refers to it, so a way back needs those entities too.
    const links = await this.links.into(going);
    for (const { from } of links) edited.add(from);
    const before = await this.states([...edited], carried);
    journal.found(before, fresh);
    await this.copier.keep(plan, before, going);

    const written = await this.writer.write(plan, { restoring, onCreated: (name) => journal.created(name) });
    const now = await this.reader.tree();
    const again = (ids: string[]): EntityNode[] =>
      ids.flatMap((id) => now.byId.get(id) ?? this.store.current(now, id) ?? []);
    const made = again([...written.made.values()]).flatMap(subtree);
    const [whole, moved] = [[...edited], carried].map((nodes) => again(nodes.map(({ id }) => id)));
    journal.left(await this.states([...new Set([...whole!, ...made])], moved!), now);
    await this.links.noteCut(links, tree);
    return written;
  }

  /** Makes the entities as they once were, and keeps no way back. Only what differs is written. */
  async restore(planFor: (tree: EntityTree) => EntityPlan): Promise<Written> {
    this.reader.forget();
    return this.writer.write(planFor(await this.reader.tree()), { restoring: true });
  }

  /** All of `whole`, and the places of the others. */
  private async states(whole: EntityNode[], placed: EntityNode[]): Promise<Wanted[]> {
    const read = new Set(whole);
    const others = [...new Set(placed)].filter((node) => !read.has(node));
    const parts = await Promise.all([
      this.reader.read(whole),
      each(others, async (node) => ({ id: node.id, ...(await this.reader.place(node)) })),
    ]);
    return parts.flat();
  }

  private begin(tree: EntityTree, level: string): EntityJournal {
    const journal = new EntityJournal(tree, level);
    this.context.whenKept(() => (this.journal = undefined));
    this.note.keepEntities = () => this.store.keep('step', journal.step());
    this.compensations.push({
      findsAfresh: true,
      takeBack: (call) => call.resolve(EntityEdits).takeBack(journal),
      otherwise: () => ({ stays: `Its edits of entities may stay. ${LOOK}` }),
    });
    return journal;
  }

  /** The compensation, which may run on a new connection. */
  async takeBack(journal: EntityJournal): Promise<Report> {
    const written = await this.restore((tree) => journal.wayBack(tree, (id) => this.store.current(tree, id)));
    const { problems } = written;
    return {
      mended: aboutRebuilt(written),
      stays: problems.length ? `These could not be put back: ${listProblems(problems)}. ${LOOK}` : undefined,
    };
  }
}

export function listProblems(problems: string[]): string {
  return andMore([problems.slice(0, MOST_NAMED).join('; ')], Math.max(1, problems.length - MOST_NAMED + 1));
}
