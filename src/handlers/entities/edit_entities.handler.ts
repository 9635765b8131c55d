import { ToolError } from '../../base/errors';
import type { EntityEdit } from '../../features/entities/entity-draft';
import { EntityPlanner } from '../../features/entities/entity-planner';
import { splitEdit } from '../../features/entities/split-edit';
import type { Output } from '../../framework/output';
import { Param, type Triple } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { EntityCopier } from '../../objects/entities/entity-copier';
import { countEntities, ENTITY_CLASS } from '../../objects/entities/entity-data';
import { aboutRebuilt, EntityEdits, listProblems } from '../../objects/entities/entity-edits';
import { EntityReader } from '../../objects/entities/entity-reader';
import type { EntityNode } from '../../objects/entities/entity-tree';
import { PrefabEdits } from '../../objects/entities/prefab-edits';
import { nameIn, Prefabs } from '../../objects/entities/prefabs';
import { identifies } from '../../utils/names/identifies';

const MOST_NAMED = 20;

class ComponentEdit {
  @Param.string("Verse name: cube, sphere_light_component, the project's class or mesh") class!: string;
  @Param.record('', { optional: true }) properties?: Record<string, unknown>;
}

class Edit implements EntityEdit {
  @Param.string('New name, or Lamp/Bulb', { optional: true }) create?: string;
  @Param.string('To place, with create', { optional: true }) prefab?: string;
  @Param.string('Name or selector', { optional: true }) entity?: string;
  @Param.string('/ for none', { optional: true }) parent?: string;
  @Param.triple('', { optional: true }) location?: Triple;
  @Param.rotation('', { optional: true }) rotation?: Triple;
  @Param.triple('', { optional: true }) scale?: Triple;
  @Param.objects(ComponentEdit, 'To add or set', { optional: true }) components?: ComponentEdit[];
  @Param.strings('', { optional: true }) remove_components?: string[];
  @Param.string('', { optional: true }) name?: string;
  @Param.boolean('', { optional: true }) delete?: boolean;
}

@Tool({
  name: 'edit_entities',
  effect: 'destroy',
  description: 'Create, change or delete Scene Graph entities, in world space. One undo step.',
  standsAlone: ({ edits = [] }: EditEntitiesHandler) => edits.some((edit) => splitEdit(edit).prefabs[0] !== undefined),
})
export class EditEntitiesHandler implements Handler {
  @Param.objects(Edit, '', { optional: true }) edits?: Edit[];
  @Param.string("A delete's copy", { optional: true }) restore?: string;

  constructor(
    private readonly planner: EntityPlanner,
    private readonly entities: EntityEdits,
    private readonly reader: EntityReader,
    private readonly copier: EntityCopier,
    private readonly prefabs: Prefabs,
    private readonly prefabEdits: PrefabEdits,
  ) {}

  async handle(out: Output): Promise<void> {
    if (!this.edits === !this.restore) throw new ToolError('Give either edits or restore.');
    if (this.restore) return this.restoreCopy(this.restore, out);
    const split = this.edits!.map(splitEdit);
    const prefab = await this.prefabs.shared(split.flatMap(({ prefabs }) => prefabs));
    const plan = await this.planner.plan(
      split.map(({ edit }) => edit),
      prefab?.root,
    );
    const { length: before } = (await this.reader.tree(prefab?.root)).nodes;
    const { made } = prefab ? (await this.prefabEdits.apply([[prefab, plan]]))[0]! : await this.entities.apply(plan);
    const tree = await this.reader.tree(prefab?.root);
    const created = [...made.values()].map((id) => tree.byId.get(id)!);
    const instances = new Set(created.filter((node) => node.class !== ENTITY_CLASS).map(({ id }) => id));
    const brought = tree.nodes.filter(({ id, inherited }) => inherited && instances.has(id.split('/')[0]!));
    const deleted = plan.remove.length && before + made.size + brought.length - tree.nodes.length;
    const counts = Object.entries({ created: made.size, changed: plan.put.length - made.size, deleted });
    out.line(counts.flatMap(([verb, count]) => (count ? `${verb} ${count}` : [])).join(', '));
    // Only where the name that was given does not find the entity.
    const odd = plan.put.flatMap(({ id, name }) => {
      const node = tree.byId.get(made.get(id) ?? '');
      if (node && node.name !== name) return `${nameIn(prefab, tree, node)}: ${whyNotNamed(node, name!)}`;
      return node && tree.nameOf(node) !== node.trail ? nameIn(prefab, tree, node) : [];
    });
    for (const line of odd.slice(0, MOST_NAMED)) out.line(line);
    if (odd.length > MOST_NAMED) out.line(`${odd.length - MOST_NAMED} more share a name; get_entities lists them`);
  }

  private async restoreCopy(id: string, out: Output): Promise<void> {
    const { put } = await this.copier.planFrom(id);
    if (!put.length) return out.line('nothing to restore: what the copy holds is in the level, or its entity is gone');
    const written = await this.entities.apply({ put, remove: [] }, true);
    const [{ problems }, rebuilt] = [written, aboutRebuilt(written)];
    out.line(
      `restored ${countEntities(put.length)}${problems.length ? ', but for this: ' + listProblems(problems) : ''}`,
    );
    if (rebuilt) out.line(rebuilt);
  }
}

function whyNotNamed({ parent }: EntityNode, name: string): string {
  const isTaken = parent?.children.some((sibling) => identifies(name, sibling.name));
  return isTaken ? `${name} is taken under that parent` : `the editor would not name it ${name}`;
}
