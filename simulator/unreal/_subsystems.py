"""The editor's subsystems."""

from __future__ import annotations

from typing import Any

from engine import geometry
from engine.runtime import log
from engine.transactions import undo_buffer

from unreal._actor import Actor, require_alive
from unreal._actor_classes import FortPlaysetRoot, FortStaticMeshActor
from unreal._assets import Blueprint, FortPlaysetItemDefinition, StaticMesh, World
from unreal._clipboard import TypedElementSelectionSet, clipboard, forget_in_history
from unreal._containers import Array
from unreal._editor import editor
from unreal._object import NO_VALUES, Class, Object, native_class
from unreal._reflection import reflected
from unreal._structs import Rotator, Transform, Vector
from unreal._verse_devices import BLUEPRINT, verse
from unreal._verse_types import VerseClass

UNTURNED = Rotator()


class Subsystem(Object):
    _module = "Engine"


class DynamicSubsystem(Subsystem):
    pass


class EditorSubsystem(DynamicSubsystem):
    _module = "EditorSubsystem"


def place(source: Object | None, location: Vector, rotation: Rotator, transient: bool) -> Actor | None:
    if transient:
        raise NotImplementedError("The simulator has no transient actors")
    if isinstance(source, Blueprint):
        source = source._generated
    script = source if isinstance(source, VerseClass) and source._is_device() else None
    if script:
        of_class, root = editor.find(f"{BLUEPRINT}.VerseDevice_C", load=True), NO_VALUES
    elif isinstance(source, StaticMesh):
        of_class, root = native_class(FortStaticMeshActor), {"static_mesh": source}
    elif isinstance(source, FortPlaysetItemDefinition):
        of_class, root = native_class(FortPlaysetRoot), NO_VALUES
    elif isinstance(source, Class) and issubclass(source._kind, Actor) and "_abstract" not in vars(source._kind):
        of_class, root = source, NO_VALUES
    else:
        log("LogUtils", "No actor was spawned.", "Warning")
        return None
    pose = (geometry.to_quaternion(rotation._data), location._data, geometry.ONE)
    undo_buffer.begin("Create Actor")
    actor = editor.level._spawn(of_class, (script or source or of_class)._name.removesuffix("_C"), root)
    if script:
        verse.give_script(actor, script)
    actor._move(pose)
    undo_buffer.end()
    return actor


def destroy(actors: Any) -> bool:
    if not all(actor and actor._alive for actor in actors):
        log("LogUtils", "DestroyActors: one of the actors is not in the level", "Error")
        return False
    undo_buffer.begin("Delete Actors")
    for actor in dict.fromkeys(actors):
        actor._destroy()
    if not clipboard.deletes_are_undoable:
        forget_in_history(actors)
    undo_buffer.end()
    return True


class EditorActorSubsystem(EditorSubsystem):
    _module = "UnrealEd"

    @reflected
    def get_all_level_actors(self) -> Array:
        return Array._wrap("Actor", editor.level._actors.values())

    @reflected
    def get_selected_level_actors(self) -> Array:
        return Array._wrap("Actor", editor.level._selection)

    @reflected
    def set_selected_level_actors(self, actors_to_select: Array[Actor]) -> None:
        editor.level._selection = {actor: None for actor in actors_to_select if actor and actor._alive}

    @reflected
    def spawn_actor_from_class(
        self, actor_class: Class, location: Vector, rotation: Rotator = UNTURNED, transient: bool = False
    ) -> Actor | None:
        if isinstance(actor_class, VerseClass):
            raise TypeError("NativizeClass: Cannot nativize 'Class' as 'Class' (allowed Class type: 'Actor')")
        return place(actor_class, location, rotation, transient)

    @reflected
    def spawn_actor_from_object(
        self, object_to_use: Object, location: Vector, rotation: Rotator = UNTURNED, transient: bool = False
    ) -> Actor | None:
        return place(object_to_use, location, rotation, transient)

    @reflected
    def destroy_actor(self, actor_to_destroy: Actor) -> bool:
        return destroy([actor_to_destroy])

    @reflected
    def destroy_actors(self, actors_to_destroy: Array[Actor]) -> bool:
        return destroy(actors_to_destroy)

    @reflected
    def set_actor_transform(self, actor: Actor | None, world_transform: Transform) -> bool:
        if actor is None:
            return False
        require_alive(actor)
        actor._move(world_transform._data)
        # The end of a move in the editor runs the construction script.
        actor._after_edit()
        return True


class UnrealEditorSubsystem(EditorSubsystem):
    _module = "UnrealEd"

    @reflected
    def get_editor_world(self) -> World:
        return editor.level._outer

    @reflected
    def get_level_viewport_camera_info(self) -> tuple[Vector, Rotator] | None:
        return Vector._wrap(editor.camera[0]), Rotator._wrap(editor.camera[1])

    @reflected
    def set_level_viewport_camera_info(self, camera_location: Vector, camera_rotation: Rotator) -> None:
        editor.camera = (camera_location._data, camera_rotation._data)


class LevelEditorSubsystem(EditorSubsystem):
    _module = "LevelEditor"

    @reflected
    def save_current_level(self) -> bool:
        return editor.save(maps=True, content=False)

    @reflected
    def get_selection_set(self) -> TypedElementSelectionSet:
        return TypedElementSelectionSet._make("TypedElementSelectionSet_0", self)


class EditorAssetSubsystem(EditorSubsystem):
    _module = "UnrealEd"

    @reflected
    def does_asset_exist(self, asset_path: str) -> bool:
        """It misses the content of Epic's plugins, as in the editor."""
        package_name = asset_path.lower().partition(".")[0]
        mounts = ("/game/", "/engine/", f"{editor.project.mount.lower()}/")
        return package_name.startswith(mounts) and package_name in editor.assets
