import type { Editor } from '../../editor/editor';
import type { Remote } from '../../editor/remote/proxy';
import type { Actor, Name, Rotator, StructBase, Vector } from '../../editor/unreal';
import type { StructValue } from '../../editor/remote/values';
import { pushTo, remember } from '../../base/maps';
import type { Triple } from '../../framework/param';
import { PLACEMENT_OF, triple } from '../../utils/geometry/vectors';
import { folderText } from '../../utils/names/level-index';
import type { ActorHandle, Cell, FieldPart, Writer } from '../../utils/target';
import { oneByOne } from '../../utils/edits/changes';
import { declaredAs } from '../editor-property';

type Access = Omit<Cell, 'owner' | 'key'>;

const labelOf = (actor: Remote<Actor>): Remote<string> => actor.get_actor_label();
const folderOf = (actor: Remote<Actor>): Remote<Name> => actor.get_folder_path();

/** A component's properties that place it, and for a root component the actor. */
export const MOVES_ITS_OWNER = /^relative_(location|rotation|scale3d)$/;

type Placing = keyof typeof PLACEMENT_OF;
type Move = [ActorHandle, Partial<Record<Placing, Triple>>];

/** Moves each actor once, however many of its location, rotation and scale change: each move rebuilds a Blueprint. */
const MOVER: Writer = {
  stage: 'move',
  write(changes, editor) {
    const moves = new Map<Move[0], Move[1]>();
    for (const { cell, after } of changes)
      remember(moves, cell.owner as ActorHandle, (): Move[1] => ({}))[cell.key as Placing] = triple(
        after as StructValue,
      );
    const alike = new Map<string, Move[]>();
    for (const move of moves) pushTo(alike, Object.keys(move[1]).join(), move);
    for (const group of alike.values()) moveAlike(editor, group);
  },
};

/** Through the subsystem, since that also tells the editor that the actors have moved. */
function moveAlike(editor: Editor, moves: Move[]): void {
  const { unreal } = editor;
  const [location, rotation, scale] = (['location', 'rotation', 'scale'] as const).map(
    (key) =>
      moves[0]![1][key] && [0, 1, 2].map((axis) => editor.list<number>(moves.map(([, to]) => to[key]![axis]!)).item),
  );
  const vector = ([x, y, z]: Remote<number>[]): Remote<Vector> => unreal.Vector({ x: x!, y: y!, z: z! });
  const rotator = ([pitch, yaw, roll]: Remote<number>[]): Remote<Rotator> =>
    unreal.Rotator({ pitch: pitch!, yaw: yaw!, roll: roll! });
  editor.list(moves.map(([actor]) => actor)).map((actor) => {
    const transform = unreal.Transform({
      location: location ? vector(location) : PLACEMENT_OF.location(actor),
      rotation: rotation ? rotator(rotation) : PLACEMENT_OF.rotation(actor),
      scale: scale ? vector(scale) : PLACEMENT_OF.scale(actor),
    });
    return editor.actors.set_actor_transform(actor, transform);
  });
}

function placement(editor: Editor, actor: ActorHandle, key: Placing): Access {
  return {
    read: () => editor.gather<Actor, StructBase>(PLACEMENT_OF[key], actor),
    writer: MOVER,
  };
}

function attach(editor: Editor, actor: ActorHandle, parent: ActorHandle | null): void {
  const [stay, keep] = [editor.unreal.DetachmentRule.KEEP_WORLD, editor.unreal.AttachmentRule.KEEP_WORLD];
  if (parent) void actor.attach_to_actor(parent, 'None', keep, keep, keep, false);
  else void actor.detach_from_actor(stay, stay, stay);
}

/** The outliner's fields and the transform, which are not editor properties. */
const ACCESS: Record<string, (editor: Editor, actor: ActorHandle) => Access> = {
  location: (editor, actor) => placement(editor, actor, 'location'),
  rotation: (editor, actor) => placement(editor, actor, 'rotation'),
  scale: (editor, actor) => placement(editor, actor, 'scale'),
  label: (editor, actor) => ({
    read: () => editor.gather(labelOf, actor),
    writer: oneByOne((after) => void actor.set_actor_label(after as string)),
  }),
  folder: (editor, actor) => ({
    accept: declaredAs('Name'),
    read: () => editor.gather(folderOf, actor).then(folderText),
    writer: oneByOne((after) => void actor.set_folder_path(after as string)),
  }),
  parent: (editor, actor) => ({
    read: () => actor.get_attach_parent_actor(),
    writer: oneByOne((after) => attach(editor, actor, after as ActorHandle | null)),
  }),
};

export const ACTOR_FIELDS = Object.keys(ACCESS);

export function actorCell(editor: Editor, actor: ActorHandle, key: string): Cell {
  return { owner: actor, key, ...ACCESS[key]!(editor, actor) };
}

/** What `property:key` leads to. Most bulk edits are of these, and this way to them is much shorter. */
export async function actorField(editor: Editor, actor: ActorHandle, key: string): Promise<FieldPart> {
  const cell = actorCell(editor, actor, key);
  return { parent: actor, kind: 'property', name: key, field: { cell, whole: await cell.read(), valuePath: [] } };
}
