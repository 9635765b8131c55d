"""Verse's structs, which Python changes only through their text."""

from __future__ import annotations

import re
from typing import Any

from engine.runtime import enter

from unreal._containers import StructBase
from unreal._values import quoted
from unreal._verse_types import OBJECTS, Field, Spec

UNESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"', re.DOTALL)
BARE = re.compile(r"[^,)]*")
KEY = re.compile(r"(\w+)=")


def export(types: Any, spec: Spec, native: Any) -> str:
    kind = spec["kind"]
    if "of" in spec:
        return f"({','.join(export(types, spec['of'], item) for item in native)})"
    if kind == "struct":
        return export_fields(types, types.struct(spec["name"])._fields, native)
    if kind in OBJECTS:
        return f"\"/Script/CoreUObject.Object'{native._path()}'\"" if native else "None"
    return f"{native:f}" if kind == "float" else quoted(native) if kind in ("string", "unsupported") else str(native)


def export_fields(types: Any, fields: list[Field], native: Any) -> str:
    return f"({','.join(f'{f.prop.native}={export(types, f.spec, native[f.prop.index])}' for f in fields)})"


class Importer:
    def __init__(self, types: Any, text: str) -> None:
        self.types, self.text, self.at = types, text, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self.text, self.at)
        if not found:
            raise ValueError(self.at)
        self.at = found.end()
        return found

    def items(self) -> Any:
        """Yields before each item between parentheses."""
        self.take(re.compile(r"\("))
        while not self.text.startswith(")", self.at):
            yield
            self.take(re.compile(r",|(?=\))"))
        self.at += 1

    def fields(self, fields: list[Field], native: tuple[Any, ...]) -> tuple[Any, ...]:
        """Those that the text leaves out stay."""
        values, by_key = list(native), {field.prop.native: field for field in fields}
        for _ in self.items():
            field = by_key[self.take(KEY)[1]]
            values[field.prop.index] = self.value(field.spec, values[field.prop.index])
        return tuple(values)

    def value(self, spec: Spec, native: Any) -> Any:
        from unreal._editor import editor

        kind = spec["kind"]
        if "of" in spec:
            return tuple(self.value(spec["of"], None) for _ in self.items())
        if kind == "struct":
            struct = self.types.struct(spec["name"])
            return self.fields(struct._fields, native or struct._zero())
        if kind == "string":
            return re.sub(
                r"\\(.)", lambda found: UNESCAPED.get(found[1], found[1]), self.take(QUOTED)[1], flags=re.DOTALL
            )
        word = self.take(QUOTED)[1] if self.text.startswith('"', self.at) else self.take(BARE)[0]
        if kind in OBJECTS:
            found = editor.find(word.rstrip("'").rpartition("'")[2], load=False) if word != "None" else None
            return found if spec["name"] in getattr(found and found._class, "_lineage", ()) else None
        if kind == "enum":
            return word if word in self.types.built[spec["name"]]["members"] else native
        return {"int": int, "float": float, "logic": lambda text: text == "True"}[kind](word)


class VerseStruct(StructBase):
    _fields: list[Field]
    _types: Any

    def export_text(self) -> str:
        enter()
        return export_fields(self._types, self._fields, self._data)

    def import_text(self, content: str) -> bool:
        enter()
        try:
            self._store(Importer(self._types, content).fields(self._fields, self._data))
        except (KeyError, ValueError):
            return False
        return True
