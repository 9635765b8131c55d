import type { Editor } from '../../../editor/editor';
import type { RemoteList } from '../../../editor/remote/list';
import type { Actor } from '../../../editor/unreal';
import type { Triple } from '../../../framework/param';
import { boxesOf, centreOf, sizeOf } from '../../../utils/geometry/bounds';
import { radians } from '../../../utils/geometry/vectors';
import type { Shape } from './plan';

/** An actor's bounds, which are aligned with the world's axes. */
export interface Extent {
  centre: Triple;
  half: Triple;
  yaw: number;
}

/** Within about 3 degrees of a diagonal, bounds say too little about which side is the long one. */
const LEAST_DETERMINANT = 0.1;
/** A floor is no higher than this share of its shorter side. */
const FLAT = 0.25;

export async function extentsOf(editor: Editor, actors: RemoteList<Actor>): Promise<Extent[]> {
  const [boxes, yaws] = await Promise.all([
    boxesOf(editor, actors),
    actors.column((actor) => actor.get_actor_rotation().yaw),
  ]);
  return boxes.map((box, i) => ({
    centre: centreOf(box),
    half: sizeOf(box).map((part) => part / 2) as Triple,
    yaw: yaws[i]!,
  }));
}

/** Recovers each rotated rectangle from its bounds, so that a slanted wall is not drawn as a square. */
export function footprints(all: Extent[]): Shape[] {
  const solved = all.map(({ half: [x, y, z], yaw }) => {
    const [cos, sin] = [Math.abs(Math.cos(radians(yaw))), Math.abs(Math.sin(radians(yaw)))];
    const determinant = cos * cos - sin * sin;
    const sides = [(x * cos - y * sin) / determinant, (y * cos - x * sin) / determinant] as const;
    const diagonal = Math.abs(determinant) < LEAST_DETERMINANT;
    // Height and girth do not depend on the yaw, so they find a diagonal piece's twin.
    const size = `${Math.round(z)} ${Math.round((x + y) / (cos + sin))}`;
    return { size, diagonal, sides: !diagonal && Math.min(...sides) >= 0 ? sides : undefined };
  });
  const twins = new Map(solved.flatMap(({ size, sides }) => (sides ? [[size, sides] as const] : [])));
  return all.map(({ centre: [x, y, z], half, yaw }, index) => {
    const { size, diagonal, sides: own } = solved[index]!;
    const sides = diagonal ? twins.get(size) : own;
    const [halfX, halfY] = sides ?? half;
    return {
      x,
      y,
      halfX,
      halfY,
      yaw: sides ? yaw : 0,
      top: z + half[2],
      stands: half[2] > Math.min(halfX, halfY) * FLAT,
    };
  });
}
