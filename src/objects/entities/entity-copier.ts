import { listSome } from '../../base/counted';
import { each, ToolError } from '../../base/errors';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { isDead, verseName } from './component-names';
import { isReference, type Property } from './component-values';
import { compare } from './component-writer';
import { type EntityPlan, TRANSFORM_CLASS, type Wanted } from './entity-data';
import { EntityReader } from './entity-reader';
import { EntityStore } from './entity-store';
import { EntityTargets } from './entity-targets';
import type { EntityNode } from './entity-tree';
import { entityIn } from './references';

const MOST_NAMED = 5;

/** Keeps a copy of the entities and components that a plan removes, and turns a copy into a plan again. */
@PerCall()
export class EntityCopier {
  constructor(
    private readonly context: CallContext,
    private readonly reader: EntityReader,
    private readonly store: EntityStore,
    private readonly targets: EntityTargets,
  ) {}

  /** `before` is the state of all that the plan edits, and `going` the entities that it deletes. */
  async keep({ put }: EntityPlan, before: Wanted[], going: EntityNode[]): Promise<void> {
    const [wanted, deleted] = [new Map(put.map((one) => [one.id, one])), new Set(going.map(({ id }) => id))];
    const lost = before.flatMap((data): Wanted | [] => {
      if (deleted.has(data.id)) return data;
      const { id, components = [] } = data;
      const { extra } = compare(wanted.get(id) ?? { id }, components);
      return extra.length ? { id, add: components.filter((component) => extra.includes(component.class)) } : [];
    });
    if (!lost.length) return;
    const id = this.store.keep('deleted', { level: await this.targets.level(), before: { put: lost, remove: [] } });
    const { notes } = this.context;
    notes.add(
      `A copy of what was removed is in ${this.store.fileOf(id)}. edit_entities with restore "${id}" builds it again.`,
    );
    const partial = await this.heldInPart(lost);
    const names = listSome(partial, MOST_NAMED);
    if (names) notes.add(`The copy lacks values of ${names} that UEFN's toolset cannot reach.`);
  }

  /** The plan that builds what is missing of a copy. What is in the level stays as it is now. */
  async planFrom(id: string): Promise<EntityPlan> {
    const { level, before } = this.store.read(id);
    if (level !== (await this.targets.level())) throw new ToolError(`That copy is of ${level}. Open that level first.`);
    const tree = await this.reader.tree();
    const copied = new Set(before.put.map((wanted) => wanted.id));
    const put = await each(before.put, async (wanted): Promise<Wanted | []> => {
      const node = this.store.current(tree, wanted.id);
      const isOrphan = wanted.parent && !copied.has(wanted.parent) && !this.store.current(tree, wanted.parent);
      if (!node) return !wanted.name ? [] : isOrphan ? { ...wanted, parent: null } : wanted;
      const present = new Set((await this.reader.components(node)).map((component) => component.class));
      const add = wanted.add?.filter((component) => !present.has(component.class));
      return add?.length ? { id: node.id, add } : [];
    });
    return { put: put.flat(), remove: [] };
  }

  /** The names of the copied components that have values which the copy cannot hold. */
  private async heldInPart(lost: Wanted[]): Promise<string[]> {
    const tree = await this.reader.tree();
    const names = await each(lost, async ({ id, add, components = add! }) => {
      const classes = new Set(components.map((data) => data.class).filter((path) => path !== TRANSFORM_CLASS));
      const copied = (await this.reader.components(tree.byId.get(id)!)).filter((one) => classes.has(one.class));
      return each(copied, async (one) =>
        isDead(one.class) || (await this.reader.properties(one)).some(isOutOfReach) ? verseName(one.class) : [],
      );
    });
    return [...new Set(names.flat(2))];
  }
}

/** It cannot be written, or it is an object of its own inside the component. */
function isOutOfReach({ refusal, value }: Property): boolean {
  return !!refusal || (isReference(value) && !!entityIn(value)?.rest);
}
