"""Epic's toolset for a widget's Verse fields. The words of its errors are ours."""

from typing import Literal, TypedDict

from engine.runtime import fatal
from unreal._widgets import VerseField

from toolsets.registry import ToolFailure, Toolset
from toolsets.umg import blueprint_at
from toolsets.writes import Ref

toolset = Toolset("VerseFieldsToolset.VerseFieldsToolset", beta=False)
TYPES = ("bool", "int", "float", "string", "message", "color", "color_alpha", "texture", "material", "event")


class VerseFieldSpec(TypedDict):
    type: str
    eventParameterTypes: list[str]
    defaultValue: str
    visibility: Literal["Public", "Internal", "Protected", "Private", "Scoped", "Unset"]
    writeAccess: str
    bIsVar: bool


class VerseFieldInfo(TypedDict):
    name: str
    type: str
    defaultValue: str
    visibility: str
    writeAccess: str
    bIsVar: bool
    bIsEvent: bool
    eventParameterTypes: list[str]


@toolset.tool
def AddVerseField(widgetBlueprint: Ref, fieldName: str, spec: VerseFieldSpec) -> bool:
    blueprint = blueprint_at(widgetBlueprint)
    kind, parameters, default = spec["type"], tuple(spec["eventParameterTypes"]), spec["defaultValue"]
    if blueprint._field(fieldName):
        fatal("two Verse fields have one name, which stops the Assets digest")
    if (
        not fieldName.isidentifier()
        or blueprint._widget(fieldName)
        or fieldName.lower() in blueprint._generated._lookup
    ):
        raise ToolFailure(f"'{fieldName}' is not a free, valid name")
    allowed = [(), *((each,) for each in TYPES[:3])] if kind == "event" else [()]
    if kind not in TYPES or parameters not in allowed or (kind == "event" and default):
        raise ToolFailure("The field's spec is not valid")
    blueprint._fields.append(
        VerseField(fieldName, kind, "" if kind == "message" else default, parameters, blueprint._opened)
    )
    blueprint._mark_dirty()
    blueprint._compile()
    return True


@toolset.tool
def RemoveVerseField(widgetBlueprint: Ref, fieldName: str) -> bool:
    """Its bindings stay, and break the compile."""
    blueprint = blueprint_at(widgetBlueprint)
    if fieldName.lower() == "backpointer":
        fatal("BackPointer was deleted, which breaks every event field")
    field = blueprint._field(fieldName)
    if field is None:
        raise ToolFailure(f"There is no Verse field '{fieldName}'")
    blueprint._fields.remove(field)
    blueprint._mark_dirty()
    blueprint._compile()
    return True


@toolset.tool
def ListVerseFields(widgetBlueprint: Ref) -> list[VerseFieldInfo]:
    return [
        {
            "name": field.name,
            "type": field.type,
            "defaultValue": field.default,
            "visibility": "Public",
            "writeAccess": "Public",
            "bIsVar": field.type != "event",
            "bIsEvent": field.type == "event",
            "eventParameterTypes": list(field.parameters),
        }
        for field in blueprint_at(widgetBlueprint)._fields
    ]
