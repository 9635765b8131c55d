"""The kinds of asset, and the objects that hold a level."""

from __future__ import annotations

from typing import Any

from unreal._object import Class, Object
from unreal._reflection import Prop, reflected


class StreamableRenderAsset(Object):
    _module = "Engine"
    _constructible = False


class StaticMesh(StreamableRenderAsset):
    _box = ((-50.0, -50.0, -50.0), (50.0, 50.0, 50.0))
    allow_cpu_access = Prop("bool", native="bAllowCPUAccess")
    light_map_resolution = Prop("int32", 64)


class Texture(StreamableRenderAsset):
    pass


class Texture2D(Texture):
    pass


class MaterialInterface(Object):
    _module = "Engine"
    _constructible = False


class Material(MaterialInterface):
    two_sided = Prop("bool", native="TwoSided")


class MaterialInstance(MaterialInterface):
    parent = Prop("MaterialInterface", attribute="ro")


class MaterialInstanceConstant(MaterialInstance):
    pass


class BlueprintCore(Object):
    _module = "Engine"
    _constructible = False


class Blueprint(BlueprintCore):
    __slots__ = ("_generated",)
    _generated: Class
    blueprint_description = Prop("str")

    @reflected
    def generated_class(self) -> Class:
        return self._generated


class FortPlaysetItemDefinition(Object):
    """A gallery or a prefab."""

    _module = "FortniteGame"
    _constructible = False


class World(Object):
    __slots__ = ("_level",)
    _module = "Engine"
    _constructible = False
    _level: Any

    def _inner(self, name: str) -> Any:
        return self._level if name == "persistentlevel" else None


class AssetExportTask(Object):
    _module = "Engine"
    filename = Prop("str", attribute="rw")
    automated = Prop("bool", attribute="rw")
    errors = Prop("Array[str]", attribute="rw")
