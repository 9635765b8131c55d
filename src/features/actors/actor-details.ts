import { Editor } from '../../editor/editor';
import { EditorError } from '../../editor/remote/queue';
import { typeOf } from '../../editor/remote/proxy';
import type { Value } from '../../editor/remote/values';
import { componentsOf } from '../../objects/actors/components';
import { Fetcher } from '../../fetcher/fetcher';
import { parsePath } from '../../fetcher/path';
import { each } from '../../base/errors';
import type { Entry, Row } from '../../framework/output';
import { PerCall } from '../../framework/tool';
import { boundsOf, printPivot, sizeOf } from '../../utils/geometry/bounds';
import { printTriple, triple } from '../../utils/geometry/vectors';
import { quote } from '../../utils/names/name-syntax';
import { type ActorHandle, isActor, objectOf, type Part, type Target } from '../../utils/target';

export const VERBOSITIES = ['summary', 'detailed', 'full'] as const;
export type Verbosity = (typeof VERBOSITIES)[number];

type Line = [key: string, text: string];

const DELEGATE = /Signature$|Delegate|^On[A-Z]/;

@PerCall()
export class ActorDetails {
  constructor(
    private readonly editor: Editor,
    private readonly fetcher: Fetcher,
  ) {}

  /** The actors that a name or a selector fits, or the components at the end of a path from them. */
  async find(path: string): Promise<Target[]> {
    const { root, steps } = parsePath(path);
    const isComponent = root.kind !== 'entity' && steps.length === 1 && steps[0]!.kind === 'component';
    return isComponent ? this.fetcher.fetch(path) : this.fetcher.actors(path);
  }

  /** A component has nothing to show but its properties. */
  async describe(target: Target, verbosity: Verbosity): Promise<Entry> {
    const actor = isActor(target) && target;
    const [name, ...sections] = await Promise.all([
      this.fetcher.formatName(target),
      actor ? this.placement(actor) : [],
      actor && verbosity !== 'summary' ? this.outliner(actor) : [],
      !actor || verbosity === 'full' ? this.properties(objectOf(target)!) : [],
    ]);
    return { rows: [[name], ...sections.flat().map(([key, text]): Row => [`  ${key}`, text])] };
  }

  private async placement(actor: ActorHandle): Promise<Line[]> {
    const [type, [rotation, scale], bounds] = await Promise.all([
      actor.get_class().then((each) => this.fetcher.formatName(each)),
      each([actor.get_actor_rotation(), actor.get_actor_scale3d()], (read) => read.then(triple)),
      boundsOf(this.editor, actor),
    ]);
    const [x, y, z] = bounds.location;
    return [
      ['class', type],
      ['location', `${printTriple([x, y, z])} (left,up,forward ${printTriple([-y, z, x])})`],
      ['rotation', printTriple(rotation!)],
      ['scale', printTriple(scale!)],
      ['bounds', `${printTriple(bounds.least)} to ${printTriple(bounds.most)} (size ${printTriple(sizeOf(bounds))})`],
      ['pivot', printPivot(bounds)],
    ];
  }

  private async outliner(actor: ActorHandle): Promise<Line[]> {
    const mesh = typeOf(actor).lineage.includes('StaticMeshActor') ? ['static_mesh_component.static_mesh'] : [];
    const [fields, children, components] = await Promise.all([
      each([...mesh, 'folder', 'tags', 'parent'], async (key) => this.line(key, await this.fetcher.read(actor, key))),
      actor.get_attached_actors().then((attached) => this.line('children', attached)),
      componentsOf(this.editor, actor).column((component) => component.get_name()),
    ]);
    const set = [...fields, children].filter(([, text]) => !['""', '[]', 'null'].includes(text));
    return [...set, ['components', components.map(quote).join(', ')]];
  }

  /** Only what the class documents: sweeping an object blindly has crashed the editor. */
  private async properties(owner: NonNullable<Part['object']>): Promise<Line[]> {
    const documented = (await this.editor.properties(owner.type)).filter(([, type]) => !DELEGATE.test(type));
    const object = owner.locate();
    const lines = await each(documented, async ([key]): Promise<Line[]> => {
      const value = await this.editor.attempt(() => object.get_editor_property(key));
      return value instanceof EditorError || key === 'tags' ? [] : [await this.line(key, value)];
    });
    return lines.flat();
  }

  private async line(key: string, value: Value): Promise<Line> {
    return [key, await this.fetcher.formatValue(value)];
  }
}
