"""What describes one of Epic's devices, and the kinds of option that several share."""

from typing import Any, NamedTuple

from unreal import _actor_classes as native
from unreal._components import FortActorOptionsComponent
from unreal._object import Part
from unreal._options import BINDINGS, Option
from unreal._reflection import Prop

SWITCHED = ("Enable", "Disable")
PHASES = ("None", "Always", "Pre-Game Only", "Gameplay Only")
TEAMS = {"Any": "(TeamType=Any,TeamIndex=1)"} | {
    f"Team {number}": f"(TeamType=TeamIndex,TeamIndex={number})" for number in range(1, 101)
}
CLASSES = {f"Class {number}": f"(ClassType=ClassSlot,ClassSlot={number})" for number in range(1, 17)}


class Device(NamedTuple):
    # What Epic's catalogue lists for it, where that is known.
    playset: str
    options: tuple[Option, ...]
    events: tuple[str, ...] = ()
    functions: tuple[str, ...] = SWITCHED
    base: Any = native.FortCreativeDeviceProp
    part: tuple[str, Any] | None = None

    def parts(self) -> tuple[Part, ...]:
        named = [("ToyOptionsComponent", FortActorOptionsComponent), *([self.part] if self.part else [])]
        return tuple(Part(name, kind, made_by_blueprint=True) for name, kind in named)

    def variables(self) -> tuple[Prop, ...]:
        return (
            *(prop for option in self.options for prop in (option.prop, option.flag) if prop),
            *(Prop("GameplayEventDescriptor", native=name) for name in self.events),
            *(Prop("GameplayEventFunction", native=name) for name in self.functions),
            BINDINGS,
        )


def team(key: str) -> Option:
    return Option(key, TEAMS["Any"], choices=TEAMS, variable=None)


def colour(key: str) -> Option:
    return Option(key, (1.0, 1.0, 1.0, 1.0), type_name="LinearColor")


def class_slot(key: str) -> Option:
    return Option(key, CLASSES["Class 1"], choices=CLASSES, variable=None)


def sizes(*keys: str) -> tuple[Option, ...]:
    """In tiles."""
    return tuple(Option(key, 1.0, limits=(0.05, 100)) for key in keys)
