"""The types that a Verse build makes, and what Python may do with a field of each."""

from __future__ import annotations

import itertools
import zlib
from typing import Any, NamedTuple

from engine.transactions import undo_buffer

from unreal._actor import Actor
from unreal._object import Class, Object, package, serial_numbers
from unreal._reflection import TYPES, Prop, Reflected, lookup_table, pythonizer, refuse, zero_of
from unreal._reflection import nativizer as nativizer_of

Spec = dict[str, Any]
"""A field's type, as the compiler prints it: a `kind`, with `of` for a list or an option, or else a `name`."""

DEVICES = "/Fortnite.com/Devices/"
SCALARS = {"int": "int64", "float": "double", "logic": "bool", "link": "Object"}
OBJECTS = ("row", "script", "wrapper", "asset")
# As in projects that UEFN saved. The other devices' wrappers are put with the core devices.
WRAPPER_MOUNTS = {
    "character_device": "/CRD_Mannequin",
    "customizable_light_device": "/CRD_PointLight",
    "end_game_device": "/CRD_GameEnd",
    "mutator_zone_device": "/CRD_VolumetricRegion",
    "npc_spawner_device": "/CRD_AISpawner",
    "player_spawner_device": "/CRD_PlayerSpawn",
    "prop_manipulator_device": "/CRD_PropManipulationDevice",
    "switch_device": "/CRD_Switch",
    "volume_device": "/CRD_Volume",
}
numbers = itertools.count()


def mangled(name: str) -> str:
    return f"__verse_0x{zlib.crc32(name.encode('utf-32-le')).to_bytes(4, 'little').hex().upper()}_{name}"


class Field(NamedTuple):
    name: str
    spec: Spec
    literal: Any
    prop: Prop


class VerseClass(Class):
    """One for each name, which later builds fill again."""

    __slots__ = ("_fields", "_lineage", "_verse_name")
    _fields: list[Field]
    _lineage: list[str]
    _verse_name: str

    def _is_device(self) -> bool:
        return f"{DEVICES}creative_device" in self._lineage


class VerseObject(Object):
    """A Script, a row or a wrapper. It lives as long as its outer does."""

    __slots__ = ("_own_life",)
    _class: VerseClass  # pyright: ignore[reportIncompatibleVariableOverride]

    @property
    def _alive(self) -> bool:
        return self._own_life and self._outer._alive

    @_alive.setter
    def _alive(self, alive: bool) -> None:  # pyright: ignore[reportIncompatibleVariableOverride]
        self._own_life = alive

    def _device(self) -> Any:
        return next((outer for outer in self._outers() if isinstance(outer, Actor)), None)

    def _mark_dirty(self) -> None:
        if device := self._device():
            device._mark_dirty()

    def _inner(self, name: str) -> Any:
        return inner_objects.get((self, name))

    def _write(self, prop: Prop, value: Any, notify: bool) -> None:
        """A wrapper or a row whose outer is not a Script is dropped without a word."""
        items = [item for item in (value if type(value) is tuple else (value,)) if isinstance(item, VerseObject)]
        if all(item._class._is_device() or isinstance(item._outer, VerseObject) for item in items):
            super()._write(prop, value, notify)

    def _modify(self, mark_dirty: bool = True) -> bool:
        self._mark_dirty()
        return undo_buffer.record(self)


inner_objects: dict[tuple[Any, str], VerseObject] = {}


def make_object(of_class: VerseClass, outer: Any, name: str = "") -> VerseObject:
    made = object.__new__(VerseObject)
    made._set_up(name or f"{of_class._name}_{next(serial_numbers)}", outer, of_class)
    inner_objects[outer, made._name.lower()] = made
    return made


class Unreachable(NamedTuple):
    """Strings and enums. Reports differ on whether Python can use them, so here it cannot."""

    title: str
    zero: Any

    def _zero(self) -> Any:
        return self.zero

    def _nativize(self, value: Any) -> Any:
        raise refuse(value, self.title)

    def _wrap(self, *_: object) -> Any:
        raise TypeError(f"PythonizeProperty: Cannot pythonize '{self.title}'")


class Reference(NamedTuple):
    name: str

    def _zero(self) -> None:
        return None

    def _nativize(self, value: Any) -> Any:
        if value is None or (isinstance(value, VerseObject) and self.name in value._class._lineage):
            return value
        raise TypeError(f"{refuse(value, 'Object')} (allowed Class type: '{self.name.rpartition('/')[2]}')")


class Optional(NamedTuple):
    """Natively a tuple of one value or none."""

    inner: str

    def _zero(self) -> tuple[Any, ...]:
        return ()

    def _nativize(self, value: Any) -> tuple[Any, ...]:
        return () if value is None else (nativizer_of(self.inner)(value),)

    def _wrap(self, native: tuple[Any, ...], *_: object) -> Any:
        wrap = pythonizer(self.inner)
        return None if not native else wrap(native[0]) if wrap else native[0]


class Types:
    """All that one build made."""

    def __init__(self, built: dict[str, Any], mount: str, known: dict[str, VerseClass], struct: type) -> None:
        self.built, self.struct_base = built, struct
        self.structs: dict[str, Any] = {}
        self.classes: dict[str, VerseClass] = {}
        for name, entry in built.items():
            if entry["kind"] in ("class", "interface"):
                home, short = place_of(name, mount)
                made = self.classes[name] = known.setdefault(name, VerseClass._make(short, package(home)))
                made._kind, made._parts, made._lineage, made._verse_name = VerseObject, (), entry["lineage"], name
        for name, made in self.classes.items():
            made._fields = self.fields(name, "rw") + link_of(name, made)
            made._lookup = lookup_table(field.prop for field in made._fields)
        self.by_path = {made._path().lower(): made for made in self.classes.values()}

    def fields(self, name: str, access: Any) -> list[Field]:
        made = []
        for field in self.built[name]["fields"]:
            spec, literal = field["spec"], field.get("default")
            default = None if self.holds_objects(spec) else self.initial(spec, literal, None)
            prop = Prop(self.type_name(spec), default, access=access, native=mangled(field["name"]))
            made.append(Field(field["name"], spec, literal, prop))
        return made

    def struct(self, name: str) -> Any:
        """Its fields cannot be set one by one."""
        if name not in self.structs:
            fields = self.fields(name, "ro")
            members = {"_fields": fields, **{field.prop.native: field.prop for field in fields}}
            self.structs[name] = Reflected(f"_Verse{next(numbers)}", (self.struct_base,), members)
        return self.structs[name]

    def type_name(self, spec: Spec) -> str:
        kind = spec["kind"]
        if kind in SCALARS:
            return SCALARS[kind]
        if kind == "list":
            return f"Array[{self.type_name(spec['of'])}]"
        if kind == "struct":
            return self.struct(spec["name"]).__name__
        name = f"_Verse{next(numbers)}"
        if kind == "option":
            TYPES[name] = Optional(self.type_name(spec["of"]))
        elif kind in OBJECTS:
            TYPES[name] = Reference(spec["name"])
        else:
            zero = self.built[spec["name"]]["members"][0] if kind == "enum" else ""
            TYPES[name] = Unreachable("EnumProperty" if kind == "enum" else "VerseStringProperty", zero)
        return name

    def holds_objects(self, spec: Spec) -> bool:
        if spec["kind"] == "struct":
            return any(self.holds_objects(field["spec"]) for field in self.built[spec["name"]]["fields"])
        return self.holds_objects(spec["of"]) if "of" in spec else spec["kind"] in OBJECTS

    def initial(self, spec: Spec, literal: Any, outer: Any) -> Any:
        """A default. One that Verse would have to compute is its type's zero."""
        kind, given = spec["kind"], literal if isinstance(literal, dict) else {}
        if kind == "list":
            return tuple(self.initial(spec["of"], item, outer) for item in literal) if type(literal) is list else ()
        if kind == "option":
            return () if literal is None or literal is False else (self.initial(spec["of"], literal, outer),)
        if kind == "struct":
            fields = self.struct(spec["name"])._fields
            return tuple(self.initial(each.spec, given.get(each.name, each.literal), outer) for each in fields)
        if kind in OBJECTS:
            if self.built[spec["name"]]["abstract"] or (kind == "row" and literal is None):
                return None
            made = make_object(self.classes[spec["name"]], outer)
            return self.fill(made, given) if kind == "row" else made
        if kind == "enum":
            members = self.built[spec["name"]]["members"]
            return literal if literal in members else members[0]
        zero = zero_of(SCALARS.get(kind, "str"))
        if kind == "float" and type(literal) is int:
            return float(literal)
        return literal if type(literal) is type(zero) else zero

    def fill(self, made: VerseObject, given: dict[str, Any]) -> VerseObject:
        """An unset reference already has its wrapper."""
        made._values = {
            field.prop.name: self.initial(field.spec, given.get(field.name, field.literal), made)
            for field in made._class._fields
            if field.name in given or self.holds_objects(field.spec)
        }
        return made


def place_of(name: str, mount: str) -> tuple[str, str]:
    short = name.rpartition("/")[2]
    if not name.startswith("/"):
        return f"{mount}/_Verse", name
    if not name.startswith(DEVICES):
        return "/VerseEngine/_Verse/VNI/VerseAssets", f"Assets_{short}"
    if short.startswith("creative_"):
        return "/VerseDevices/_Verse/VNI/VerseDevices", f"Devices_{short}"
    return f"{WRAPPER_MOUNTS.get(short, '/CreativeCoreDevices')}/_Verse", short


def link_of(name: str, made: VerseClass) -> list[Field]:
    """A wrapper takes any object at all: nothing checks that a trigger's holds a trigger."""
    if not name.startswith("/") or made._is_device():
        return []
    link = "SavedActor" if f"{DEVICES}creative_object_interface" in made._lineage else "AssetForEditor"
    return [Field(link, {"kind": "link"}, None, Prop("Object", native=link))]
