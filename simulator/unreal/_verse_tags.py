"""The component that holds Verse tags, and the subsystem that adds it to one actor."""

from __future__ import annotations

from typing import Any

from unreal._actor import Actor, require_alive
from unreal._actor_state import ADDED
from unreal._components import ActorComponent, SceneComponent
from unreal._containers import Array, StructBase
from unreal._functions import instance_of
from unreal._object import NO_VALUES, Class, Values
from unreal._options import options_of
from unreal._reflection import Prop, reflected
from unreal._subsystems import DynamicSubsystem
from unreal._values import Text
from unreal._verse_types import VerseClass

TAG = "/Verse.org/Simulation/Tags/tag"


class VerseTagTypeInfo(StructBase):
    InternalTag = Prop("Class", native="InternalTag")

    def _write(self, prop: Prop, value: Any, notify: bool) -> None:
        if value is not None and not (isinstance(value, VerseClass) and TAG in value._lineage):
            raise TypeError("NativizeClass: Cannot nativize 'Class' as 'Class' (allowed Class type: 'VerseTagBase')")
        super()._write(prop, value, notify)


class VerseTagTypeInfoContainer(StructBase):
    InternalTags = Prop("Array[VerseTagTypeInfo]", native="InternalTags")


class VerseTagMarkupComponent(ActorComponent):
    """Its one value is among its actor's, under `ADDED`, so that undo and save need to know nothing of it."""

    InternalTags = Prop("VerseTagTypeInfoContainer", native="InternalTags")

    def _default(self, prop: Prop) -> Any:
        return self._outer._values[ADDED] if prop.name == "InternalTags" else prop.default

    def _keep(self, values: Values) -> None:
        if set(values) - {"InternalTags"}:
            raise NotImplementedError("The simulator's VerseTagMarkupComponent keeps only its tags")
        self._outer._values = {**self._outer._values, ADDED: values.get("InternalTags", self._outer._values[ADDED])}

    def _record(self) -> bool:
        return self._outer._record()


class SubobjectDataHandle(StructBase):
    @classmethod
    def _zero(cls) -> tuple[Any, ...]:
        return (None,)


class AddNewSubobjectParams(StructBase):
    parent_handle = Prop("SubobjectDataHandle", attribute="rw")
    new_class = Prop("type(Class)", attribute="rw")


class EngineSubsystem(DynamicSubsystem):
    pass


def forget_settings(actor: Actor) -> None:
    """One creator saw a device's settings objects rebuilt empty. Which hold settings is our guess; undo is not told."""
    for position, part in enumerate(actor._class._parts):
        if part.made_by_blueprint and not issubclass(part.kind, SceneComponent):
            actor._keep_part(position, NO_VALUES)
    # A namespaced option is a component's.
    lost = {option.prop.name for key, option in options_of(actor._class).items() if ":" in key}
    actor._values = {name: value for name, value in actor._values.items() if name not in lost}
    actor._after_edit()


class SubobjectDataSubsystem(EngineSubsystem):
    _module = "SubobjectDataInterface"

    @reflected
    def k2_gather_subobject_data_for_instance(self, context: Actor) -> Array:
        require_alive(context)
        return Array._wrap("SubobjectDataHandle", [(each,) for each in (context, *context._all_components())])

    @reflected
    def add_new_subobject(self, params: AddNewSubobjectParams) -> tuple[SubobjectDataHandle, Text]:
        (actor,), of_class = params._data
        if not isinstance(actor, Actor) or of_class._kind is not VerseTagMarkupComponent or ADDED in actor._values:
            raise NotImplementedError("The simulator adds only one VerseTagMarkupComponent, to an actor")
        actor._modify()
        actor._values = {**actor._values, ADDED: VerseTagTypeInfoContainer._zero()}
        forget_settings(actor)
        return SubobjectDataHandle._wrap((actor._added_components()[0],)), Text()


@reflected
def get_engine_subsystem(subsystem: Class) -> Any:
    if subsystem is None or not issubclass(subsystem._kind, EngineSubsystem):
        raise TypeError("Cannot nativize 'subsystem' as 'Class' (allowed Class type: 'EngineSubsystem')")
    return instance_of(subsystem._kind)
