import type { Editor } from '../editor/editor';
import type { Remote } from '../editor/remote';
import type { Actor } from '../editor/unreal';
import type { StructValue } from '../editor/wire';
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

/** An actor with nothing to draw reports an empty box at the world's origin; its own location says more. */
export async function boundsOf(editor: Editor, actor: ActorHandle): Promise<Bounds> {
  const [box, location] = await Promise.all([
    editor.gather(originAndExtent, actor),
    editor.gather(PLACEMENT_OF.location, actor).then(triple),
  ]);
  const [origin, half] = (box as StructValue[]).map(triple) as [Triple, Triple];
  const centre = half.some(Boolean) ? origin : location;
  return { least: combine(centre, half, (a, b) => a - b), most: add(centre, half), location };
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
