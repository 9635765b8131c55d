"""Epic's validator, and World Partition's list of the actors that are on disk."""

from __future__ import annotations

from typing import Any

from unreal._actor import GUID, Actor
from unreal._containers import Array, StructBase
from unreal._editor import editor
from unreal._libraries import BlueprintFunctionLibrary
from unreal._object import Object
from unreal._reflection import Prop, reflected
from unreal._subsystems import EditorSubsystem
from unreal._values import EnumBase, Text


class DataValidationResult(EnumBase):
    INVALID: Any = 0
    VALID: Any = 1
    NOT_VALIDATED: Any = 2


class DataValidationUsecase(EnumBase):
    NONE: Any = 0
    MANUAL: Any = 1


def disallowed_assets(actor: Actor) -> list[str]:
    """Raw meshes and materials of Fortnite's. Its Blueprints, the engine's shapes and the project's assets pass."""
    used = [value for part in actor._parts for value in (part.get("static_mesh"), *part.get("override_materials", ()))]
    return [asset._path() for asset in used if asset and asset._path().startswith("/Game/")]


def unformatted(sentence: str) -> Text:
    """As UEFN-Ducky reports the validator's texts."""
    return Text(
        f'LOCGEN_FORMAT_ORDERED(INVTEXT("{{0}} ({{1}})"), INVTEXT("{sentence}"), '
        'INVTEXT("FortValidator_FortExposedAssets"))'
    )


class EditorValidatorSubsystem(EditorSubsystem):
    _module = "DataValidation"

    @reflected
    def is_object_valid(
        self, object: Object, validation_usecase: DataValidationUsecase
    ) -> tuple[DataValidationResult, Array, Array]:
        # It passes a bad actor until that is saved.
        saved = isinstance(object, Actor) and object._number not in editor.level._dirty
        paths = disallowed_assets(object) if saved and isinstance(object, Actor) else []
        errors = [unformatted(f"{object._path()} illegally references: disallowed object {path}") for path in paths]
        result = DataValidationResult.INVALID if errors else DataValidationResult.VALID
        return result, Array._wrap("Text", errors), Array._wrap("Text", ())


class ActorDesc(StructBase):
    guid = Prop("Guid", access="ro", attribute="ro")


class WorldPartitionBlueprintLibrary(BlueprintFunctionLibrary):
    @staticmethod
    @reflected
    def get_actor_descs() -> Array:
        saved = editor.level._files.actors.values()
        return Array._wrap("ActorDesc", [(GUID.unpack(actor.guid),) for actor in saved])

    @staticmethod
    @reflected
    def unload_actors(actors_to_unload: Any) -> None:
        level, guids = editor.level, {guid._data for guid in actors_to_unload}
        for actor in [each for each in level._actors.values() if GUID.unpack(each._guid) in guids]:
            if actor._number not in level._dirty:
                actor._set_alive(False)
