import type { Editor } from '../editor/editor';
import type { Remote } from '../editor/remote';
import type { Actor, ActorComponent } from '../editor/unreal';
import type { StructValue } from '../editor/wire';
import { each } from '../framework/errors';
import type { Triple } from '../framework/param';
import { add, combine, forward, PLACEMENT_OF, printTriple, triple } from './geometry';
import type { ActorHandle } from './target';

export interface Box {
  least: Triple;
  most: Triple;
}

export interface Bounds extends Box {
  location: Triple;
}

const LEAST_RADIUS = 100;
const originAndExtent = (actor: Remote<Actor>): Remote<unknown> => actor.get_actor_bounds(false);
const isEditorOnly = (part: Remote<ActorComponent>): Remote<boolean> => part.is_editor_only;
/** Reads are gathered by their function, so each editor has one set. */
const readers = new WeakMap<Editor, ReturnType<typeof readersOf>>();

function readersOf({ unreal }: Editor) {
  return {
    meshes: (actor: Remote<Actor>) => actor.get_components_by_class(unreal.MeshComponent),
    shapes: (actor: Remote<Actor>) => actor.get_components_by_class(unreal.PrimitiveComponent),
    box: (part: Remote<ActorComponent>): Remote<unknown> => unreal.SystemLibrary.get_component_bounds(part),
  };
}

/**
 * Of an actor's meshes, or else of its other shapes, or else of its pivot. The engine's own bounds for an actor take in
 * an editor-only box, which reaches 128 cm below a spawn pad.
 */
export async function boundsOf(editor: Editor, actor: ActorHandle): Promise<Bounds> {
  if (!readers.has(editor)) readers.set(editor, readersOf(editor));
  const read = readers.get(editor)!;
  const boxesOf = async (partsOf: typeof read.meshes): Promise<Box[]> => {
    const parts = await editor.gather<Actor, ActorComponent[]>(partsOf, actor);
    const boxes = await each(parts, async (part) => {
      const [hidden, box] = await Promise.all([editor.gather(isEditorOnly, part), editor.gather(read.box, part)]);
      return hidden ? [] : boxOf(box);
    });
    return boxes.flat().filter((box) => sizeOf(box).some(Boolean));
  };
  const [meshes, location] = await Promise.all([
    boxesOf(read.meshes),
    editor.gather(PLACEMENT_OF.location, actor).then(triple),
  ]);
  const boxes = meshes.length ? meshes : await boxesOf(read.shapes);
  return { ...(boxes.length ? enclosing(boxes) : { least: location, most: location }), location };
}

/** With all that is not seen, such as collision shapes. */
export async function outerBoundsOf(editor: Editor, actor: ActorHandle): Promise<Box> {
  return boxOf(await editor.gather(originAndExtent, actor));
}

function boxOf(read: unknown): Box {
  const [centre, half] = (read as StructValue[]).slice(0, 2).map(triple) as [Triple, Triple];
  return { least: combine(centre, half, (a, b) => a - b), most: add(centre, half) };
}

export function enclosing(boxes: Box[]): Box {
  return boxes.reduce((a, b) => ({
    least: combine(a.least, b.least, Math.min),
    most: combine(a.most, b.most, Math.max),
  }));
}

export function centreOf({ least, most }: Box): Triple {
  return combine(least, most, (a, b) => (a + b) / 2);
}

export function sizeOf({ least, most }: Box): Triple {
  return combine(least, most, (a, b) => b - a);
}

export function printPivot(bounds: Bounds): string {
  return `${printTriple(combine(bounds.location, centreOf(bounds), (a, b) => a - b))} from the centre of the bounds`;
}

/** Where a camera with that rotation faces the middle of these actors, from that many of their radii away. */
export async function viewpoint(
  editor: Editor,
  actors: ActorHandle[],
  rotation: Triple,
  radii: number,
): Promise<Triple> {
  const box = enclosing(await Promise.all(actors.map((actor) => boundsOf(editor, actor))));
  const back = Math.max(Math.hypot(...sizeOf(box)) / 2, LEAST_RADIUS) * radii;
  return combine(centreOf(box), forward(rotation), (point, ahead) => point - ahead * back);
}
