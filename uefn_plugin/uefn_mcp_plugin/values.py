"""Editor values as tagged JSON, and back. src/editor/remote/values.ts is the other end."""

import functools
import inspect
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

import unreal

from .optional import optional

SAFE_INTEGER = 2**53
FAMILIES = {"Object", "StructBase", "EnumBase", "Name", "Text"}
# A vector must come back with all its 64 bits. An angle needs only the 32 that the engine may give it.
TUPLE_SAMPLES = {"Vector": {"x": 0.1, "y": 0.2, "z": 0.3}, "Rotator": {"roll": 1.0, "pitch": 2.0, "yaw": 3.0}}
PROPERTY_LINE = re.compile(r"^\s*- ``(\w+)`` \((.+?)\):\s+\[([\w-]+)\]", re.MULTILINE)


@functools.cache
def family(kind: type) -> str | None:
    """By name, so that one base that the module no longer exports does not stop every value."""
    return next((base.__name__ for base in kind.__mro__ if base.__name__ in FAMILIES), None)


@functools.cache
def properties_of(kind: type) -> list[tuple[str, str, str]]:
    """Name, type and access of each editor property. Only the docstring lists them."""
    documented = PROPERTY_LINE.findall(kind.__doc__ or "")
    if documented or family(kind) != "StructBase":
        return documented
    return optional(lambda: attributes_of(kind)) or []


def attributes_of(struct: type) -> list[tuple[str, str, str]]:
    """Those of a struct's properties that are also Python attributes, such as a vector's x, y and z."""
    names = [name for name in dir(struct) if name[0] != "_" and inspect.isdatadescriptor(getattr(struct, name))]
    return [(name, type(getattr(struct(), name)).__name__, "Read-Write") for name in names]


@functools.cache
def tuple_fields(kind: Any) -> tuple[str, ...]:
    """The fields that `to_tuple` is seen to give, in its order. That is one engine call instead of three."""
    sample = TUPLE_SAMPLES.get(kind.__name__)
    return tuple(sample) if sample and optional(lambda: kind(**sample).to_tuple() == (*sample.values(),)) else ()


def xyz(vector: Any) -> tuple[Any, ...]:
    if vector is None:
        return (None, None, None)
    return vector.to_tuple() if tuple_fields(type(vector)) else (vector.x, vector.y, vector.z)


class Codec:
    """Objects and types cross as handles, which are negative keys of `results`; one object has one handle."""

    def __init__(self, results: dict[int, Any]) -> None:
        self.results = results
        self.handles: dict[Any, int] = {}
        self.unsent_types: list[dict[str, Any]] = []

    def handle(self, value: Any) -> int:
        handle = self.handles.get(value)
        if handle is None:
            handle = self.handles[value] = -len(self.handles) - 1
            self.results[handle] = value
            if isinstance(value, type):
                self.unsent_types.append({"id": handle, **describe(value)})
        return handle

    def new_types(self) -> list[dict[str, Any]]:
        types, self.unsent_types = self.unsent_types, []
        return types

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind is str or kind is bool:
            return value
        if kind is float:
            return value if math.isfinite(value) else {"float": str(value)}
        if kind is int:
            return value if abs(value) < SAFE_INTEGER else {"int": str(value)}
        base = family(kind)
        if base == "Object":
            return {"object": self.handle(value), "of": self.handle(kind)}
        if base == "StructBase":
            return {"struct": self.fields(value), "of": self.handle(kind)}
        if base == "EnumBase":
            return {"enum": value.name, "of": self.handle(kind)}
        if base == "Name":
            return {"name": str(value)}
        if base == "Text":
            return {"text": str(value)}
        if isinstance(value, type):
            return {"type": self.handle(value)}
        if isinstance(value, Mapping) or kind.__name__ == "Map":
            return {"map": [[self.encode(key), self.encode(item)] for key, item in value.items()]}
        if isinstance(value, Iterable):
            items = [item if type(item) is str else self.encode(item) for item in value]
            return {"tuple": items} if kind is tuple else items
        return {"opaque": kind.__name__}

    def fields(self, struct: Any) -> list[Any]:
        names = [name for name, _, _ in properties_of(type(struct))]
        if (order := tuple_fields(type(struct))) and {*order} == {*names}:
            parts = dict(zip(order, struct.to_tuple(), strict=True))
            return [self.encode(parts[name]) for name in names]
        return [self.field(struct, name) for name in names]

    def field(self, struct: Any, name: str) -> Any:
        try:
            value = struct.get_editor_property(name)
        except Exception:
            if (value := optional(lambda: getattr(struct, name))) is None:
                return {"opaque": "unreadable"}
        return self.encode(value)

    def decode(self, value: Any) -> Any:
        kind = type(value)
        if kind is list:
            return [self.decode(item) for item in value]
        if kind is not dict:
            return value
        if "ref" in value:
            return self.results[value["ref"]]
        if "int" in value:
            return int(value["int"])
        if "map" in value:
            return {self.decode(key): self.decode(item) for key, item in value["map"]}
        return unreal.Name(value["name"]) if "name" in value else unreal.Text(value["text"])


def describe(kind: Any) -> dict[str, Any]:
    details: dict[str, Any] = {"lineage": [base.__name__ for base in kind.__mro__]}
    if family(kind) == "StructBase":
        details["fields"] = properties_of(kind)
    elif family(kind) == "EnumBase":
        details["members"] = [member.name for member in kind]
    return details
