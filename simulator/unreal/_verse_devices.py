"""Placed Verse devices: their Scripts, and how those outlive a save and a build."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.transactions import undo_buffer

from unreal._actor import Actor
from unreal._actor_classes import BuildingActor
from unreal._object import Values
from unreal._reflection import Reflected
from unreal._verse_text import VerseStruct
from unreal._verse_types import OBJECTS, Spec, Types, VerseClass, VerseObject, inner_objects, make_object

BLUEPRINT = "/CRD_VerseDevices/VerseDevice"
SCRIPT = "Script"
Resolve = Callable[[Actor], Actor | None]


@dataclass
class Frozen:
    """An object or a struct as a file holds it: each field by its name, with the type that it had."""

    class_name: str
    fields: dict[str, tuple[Spec, Any]]


class ScriptDevice(BuildingActor):
    _module = "VerseDevices"

    def _inner(self, name: str) -> Any:
        return inner_objects.get((self, name)) or super()._inner(name)

    def _saved_values(self) -> Values:
        script = self._values.get(SCRIPT)
        return {**self._values, SCRIPT: script and verse.freeze_object(script)}


class Verse:
    """The last good build, as the open project has it."""

    def __init__(self) -> None:
        self.open("")

    def open(self, mount: str) -> None:
        self.mount = mount
        self.known: dict[str, VerseClass] = {}
        self.types = self.make_types({})
        inner_objects.clear()

    def make_types(self, built: dict[str, Any]) -> Types:
        base: Any = Reflected("_VerseStruct", (VerseStruct,), {})
        base._types = Types(built, self.mount, self.known, base)
        return base._types

    def adopt(self, built: dict[str, Any], level: Any) -> None:
        """A build that changes a type replaces every Script, which undo's records cannot survive."""
        if built is self.types.built or built == self.types.built:
            self.types.built = built
            return
        scripts = {actor: actor._values.get(SCRIPT) for actor in devices_in(level)}
        frozen = {actor: script and self.freeze_object(script) for actor, script in scripts.items()}
        if inner_objects:
            undo_buffer.reset()
        for old in inner_objects.values():
            old._alive = False
        self.types = self.make_types(built)
        self.revive(frozen, lambda actor: actor)

    def after_reload(self, level: Any) -> None:
        frozen = {actor: actor._values.get(SCRIPT) for actor in devices_in(level)}
        self.revive(frozen, lambda actor: level._actors.get(actor._number))

    def new_object(self, of_class: VerseClass, outer: Any, name: str = "") -> VerseObject:
        if of_class._verse_name not in self.types.classes or self.types.built[of_class._verse_name]["abstract"]:
            raise Exception(f"new_object: Class '{of_class._name}' is abstract")
        return self.types.fill(make_object(of_class, outer, name), {})

    def give_script(self, actor: Any, of_class: VerseClass | None) -> None:
        script = of_class and self.new_object(of_class, actor, f"{of_class._name}_0")
        actor._values = {**actor._values, SCRIPT: script}

    def revive(self, frozen: dict[Any, Frozen | None], resolve: Resolve) -> None:
        """A device whose class is gone loses its Script, and its values with it."""
        inner_objects.clear()
        for actor, saved in frozen.items():
            self.give_script(actor, self.types.classes.get(saved.class_name) if saved else None)
        for actor, saved in frozen.items():
            if saved and actor._values[SCRIPT]:
                self.thaw_into(actor._values[SCRIPT], saved, resolve)

    def freeze_object(self, holder: VerseObject) -> Frozen:
        # A prop asset's `AssetForEditor` only mirrors what the Details panel picked, and is not saved.
        own = [] if holder._class._verse_name.endswith("/creative_prop_asset") else holder._class._fields
        fields = [field for field in own if field.prop.name in holder._values]
        values = {f.name: (f.spec, self.freeze(f.spec, holder._values[f.prop.name])) for f in fields}
        return Frozen(holder._class._verse_name, values)

    def freeze(self, spec: Spec, native: Any) -> Any:
        if "of" in spec:
            return tuple(self.freeze(spec["of"], item) for item in native)
        if spec["kind"] == "struct":
            fields = self.types.struct(spec["name"])._fields
            return Frozen("", {f.name: (f.spec, self.freeze(f.spec, native[f.prop.index])) for f in fields})
        if spec["kind"] == "script" and native and isinstance(native._outer, Actor):
            return native._outer
        return self.freeze_object(native) if isinstance(native, VerseObject) else native

    def thaw_into(self, holder: VerseObject, saved: Frozen, resolve: Resolve) -> VerseObject:
        """A field keeps its value while it keeps its name and its type."""
        for field in holder._class._fields:
            spec, value = saved.fields.get(field.name, (None, None))
            if spec == field.spec:
                holder._values = {**holder._values, field.prop.name: self.thaw(field.spec, value, holder, resolve)}
        return holder

    def thaw(self, spec: Spec, value: Any, outer: VerseObject, resolve: Resolve) -> Any:
        kind, types = spec["kind"], self.types
        if "of" in spec:
            return tuple(self.thaw(spec["of"], item, outer, resolve) for item in value)
        if kind == "struct":
            return tuple(
                self.thaw(f.spec, value.fields[f.name][1], outer, resolve)
                if value.fields.get(f.name, (None,))[0] == f.spec
                else types.initial(f.spec, f.literal, outer)
                for f in types.struct(spec["name"])._fields
            )
        if isinstance(value, Actor):
            actor = resolve(value)
            return actor and actor._values.get(SCRIPT) if kind == "script" else actor
        if kind in OBJECTS and value:
            of_class = types.classes.get(value.class_name)
            made = of_class and make_object(of_class, outer)
            return made and self.thaw_into(made if kind == "script" else types.fill(made, {}), value, resolve)
        return types.initial(spec, value, None) if kind == "enum" else value


def devices_in(level: Any) -> list[Any]:
    return [actor for actor in level._actors.values() if isinstance(actor, ScriptDevice)]


verse = Verse()
