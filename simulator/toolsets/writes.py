"""How a toolset's write lands. Nobody has seen whether undo covers it, and some are dropped without a word."""

from collections.abc import Callable
from typing import Any, Literal, TypedDict

from engine.transactions import undo_buffer
from unreal._editor import editor

from toolsets.registry import ToolFailure

Fate = Literal["kept", "dropped", "beyond-undo"]


class Ref(TypedDict):
    refPath: str


class Writes:
    fate: Fate = "kept"
    noisy: tuple[str, ...] = ()
    """The classes whose construction script logs an error, as the Analytics device's does."""

    def complain(self, actor: Any) -> None:
        """The tool fails, though its work is done."""
        if actor._class._name in self.noisy:
            raise ToolFailure("Accessed None trying to read property CallFunc_GetGameStateAthena_ReturnValue")

    def change(self, target: Any, prop: Any, value: Any) -> None:
        """It records nothing for undo: that is left to the caller's `modify()`."""
        if self.fate == "dropped":
            return
        owner = target._outer if hasattr(target, "_position") else target
        target._write(prop, value, False)
        owner._mark_dirty()
        if self.fate == "beyond-undo":
            self.rewrite_history(target, lambda values: with_saved(values, target._values, prop.name))
        owner._after_edit()

    def rewrite_history(self, target: Any, rewrite: Callable[[Any], Any]) -> None:
        states: Any = undo_buffer.done[-1].states if undo_buffer.depth else {}
        if target in states and isinstance(states[target], dict):
            states[target] = rewrite(states[target])
        elif target in states:
            states[target] = (*states[target][:-1], rewrite(states[target][-1]))
        elif (slot := (target._outer, getattr(target, "_position", None))) in states:
            states[slot] = rewrite(states[slot])


def with_saved(old: dict[str, Any], now: dict[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in old.items() if key != name} | ({name: now[name]} if name in now else {})


def object_at(ref: Ref) -> Any:
    found = editor.find(ref["refPath"], load=True) if "." in ref["refPath"] else None
    if found is None:
        raise ToolFailure(f"'{ref['refPath']}' is not a valid object path")
    return found


writes = Writes()
