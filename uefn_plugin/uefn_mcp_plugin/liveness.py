"""Whether an object still exists. Calling one that does not crashes the editor."""

import functools
import re
from typing import Any

import unreal

from .optional import optional
from .values import family

# Members that destroy nothing when they are called. Any other may: even a move rebuilds a Blueprint's parts.
HARMLESS = re.compile(r"(get|is|has|to)_(?!or_)\w+|modify|line_trace_single|__getitem__|Vector|Rotator|Transform")


@functools.cache
def can_die(kind: type) -> bool:
    """The editor's subsystems last as long as it does."""
    return family(kind) == "Object" and all(base.__name__ != "EditorSubsystem" for base in kind.__mro__)


def parts_in(member: str, results: list[Any]) -> list[Any]:
    """The components among a member's results for many actors. An actor that exists gives no destroyed component."""
    if member == "get_components_by_class":
        return [part for parts in results for part in parts or ()]
    return results if member == "root_component" else []


def ask_editor(value: Any) -> bool | None:
    """None if the editor cannot say."""
    try:
        answer = unreal.SystemLibrary.is_valid(value)
    except Exception:
        # is_valid raises for an object that was destroyed and collected. is_valid(None) then gives False, unless
        # is_valid itself is broken.
        answer = optional(lambda: unreal.SystemLibrary.is_valid(None))
    return answer if isinstance(answer, bool) else None


class Liveness:
    """Where the editor cannot say, an actor exists if the level holds it. The level is read once."""

    @functools.cached_property
    def level(self) -> set[Any] | None:
        return optional(lambda: set(unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors()))

    def is_valid(self, value: Any) -> bool:
        if (answer := ask_editor(value)) is not None:
            return answer
        if optional(lambda: isinstance(value, unreal.Actor)) and self.level is not None:
            return value in self.level
        return value is not None
