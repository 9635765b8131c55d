import { blame, each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { remember } from '../../base/maps';
import { PerCall } from '../../framework/tool';
import { ComponentClasses } from '../../objects/entities/component-classes';
import { ComponentLimits } from '../../objects/entities/component-limits';
import { classNamed, isDead, nameAmong, verseName } from '../../objects/entities/component-names';
import { type EntityPlan, TRANSFORM_CLASS, type Wanted } from '../../objects/entities/entity-data';
import { EntityReader } from '../../objects/entities/entity-reader';
import type { EntityNode } from '../../objects/entities/entity-tree';
import { Prefabs } from '../../objects/entities/prefabs';
import { quote } from '../../utils/names/name-syntax';
import { Draft, type EntityEdit, type Source } from './entity-draft';
import { checkSiblingNames } from './sibling-names';

/** Turns edits into a plan, and refuses what the editor would refuse or crash on. It changes nothing. */
@PerCall()
export class EntityPlanner {
  constructor(
    private readonly reader: EntityReader,
    private readonly classes: ComponentClasses,
    private readonly limits: ComponentLimits,
    private readonly prefabs: Prefabs,
  ) {}

  /** `root` is as for `EntityReader.tree`. `itemOf` names an edit in errors. */
  async plan(
    edits: readonly EntityEdit[],
    root?: string,
    itemOf = (index: number) => `edits[${index}]`,
  ): Promise<EntityPlan> {
    const draft = new Draft(await this.reader.tree(root), this.reader, !!root);
    const steps = new Map<Wanted, [EntityEdit, string][]>();
    for (const [index, edit] of edits.entries()) {
      const item = itemOf(index);
      try {
        const source = edit.prefab === undefined ? undefined : await this.source(edit.prefab);
        for (const wanted of draft.take(edit, item, source))
          if (edit.components ?? edit.remove_components) remember(steps, wanted, () => []).push([edit, item]);
      } catch (error) {
        throw blame(item, error);
      }
    }
    const plan = draft.finish();
    if (root) checkSiblingNames(draft.tree, plan.put);
    await each([...steps], ([wanted, own]) => this.planComponents(wanted, own, draft.nodeOf(wanted.id)));
    return plan;
  }

  private async source(text: string): Promise<Source> {
    const prefab = await this.prefabs.named(text);
    const tree = await this.reader.tree(prefab.root);
    return { class: prefab.class, tree, place: await this.reader.place(tree.nodes[0]!) };
  }

  /** Gives `wanted` the components of these edits, each with its item for errors. `node` has those that it starts with. */
  async planComponents(wanted: Wanted, edits: [EntityEdit, string][], node?: EntityNode): Promise<void> {
    const had = node ? (await this.reader.components(node)).map((component) => component.class) : [TRANSFORM_CLASS];
    const values = new Map(had.map((path) => [path, {} as Record<string, unknown>]));
    const removed = new Set<string>();
    for (const [{ components = [], remove_components: removals = [] }, item] of edits) {
      try {
        for (const text of removals) {
          const path = removable(text, [...values.keys()]);
          values.delete(path);
          removed.add(path);
        }
        for (const { class: text, properties } of components) {
          const alive = [...values.keys()].filter((path) => !isDead(path));
          const path = classNamed(text, alive) ?? (await this.addable(text, alive));
          if (removed.has(path) && had.includes(path))
            throw new ToolError(`it removes ${verseName(path)} and adds it again. Make that two steps of run_batch.`);
          await each(
            Object.entries(properties ?? {}),
            ([name, json]) => this.limits.check(path, name, json),
            ([name]) => `component:${verseName(path)},property:${quote(name)}`,
          );
          values.set(path, { ...values.get(path), ...properties });
        }
      } catch (error) {
        throw blame(item, error);
      }
    }
    const needed = [...values].filter(([path, own]) => !had.includes(path) || Object.keys(own).length);
    wanted.add = needed.map(([path, own]) => ({ class: path, values: own }));
    wanted.drop = had.filter((path) => !values.has(path));
  }

  private async addable(text: string, present: string[]): Promise<string> {
    const path = await this.classes.addable(text);
    const others = present.filter((other) => other !== TRANSFORM_CLASS);
    const [kind, ...kinds] = others.length ? await each([path, ...others], (one) => this.classes.kindOf(one)) : [];
    const rival = others[kinds.indexOf(kind!)];
    if (!rival) return path;
    throw new ToolError(
      `an entity holds one component of a kind, so ${verseName(path)} cannot join ${verseName(rival)}. Put it on a child entity, or name ${verseName(rival)} in remove_components.`,
    );
  }
}

function removable(text: string, present: string[]): string {
  const path = classNamed(text, present);
  if (path === TRANSFORM_CLASS) throw new ToolError('the transform component holds its place, and stays.');
  if (path) return path;
  const names = present.map((each) => nameAmong(each, present)).join(', ');
  throw new ToolError(`it has no component ${excerpt(text)}. It has: ${names}`);
}
