"""Epic's MVVM toolset. It accepts much that then fails to compile. The words of its errors are ours."""

import uuid
from typing import Any, Literal

from engine.runtime import fatal
from unreal._mvvm import CONVERSIONS, assignable, change_view, converts, make, type_at, view_of, widget_members
from unreal._mvvm_types import (
    NO_GUID,
    VIEWMODEL_MEMBERS,
    Binding,
    Context,
    MVVMBindingMode,
    MVVMBlueprintViewConversionFunction,
    MVVMBlueprintViewEvent,
    Path,
    guid_text,
    new_guid,
)
from unreal._mvvm_types import MVVMBlueprintFieldPathSource as Source
from unreal._values import Name
from unreal._widget_classes import FortCTAButton, UIFrameworkCustomButtonWidget, Widget
from unreal._widgets import WidgetBlueprint

from toolsets.registry import ToolFailure, Toolset
from toolsets.umg import blueprint_at
from toolsets.writes import Ref, object_at, writes

toolset = Toolset("MVVMToolset.MVVMToolset", beta=False)

Mode = Literal["OneTimeToDestination", "OneWayToDestination", "TwoWay", "OneTimeToSource", "OneWayToSource"]
EVENTS: dict[type, tuple[str, ...]] = {
    UIFrameworkCustomButtonWidget: ("OnButtonClicked", "OnButtonHighlight", "OnButtonUnhighlight"),
    FortCTAButton: ("OnButtonBaseClicked", "OnButtonCTAHighlight"),
}


def path_to(blueprint: WidgetBlueprint, context: Ref | None, member: str) -> Path:
    if context is None:
        return Path(Source.SELF_CONTEXT, member=member)
    owner = object_at(context)
    if isinstance(owner, Widget) and owner._outer is blueprint._tree:
        return Path(Source.WIDGET, Name(owner._name), member=member)
    for each in view_of(blueprint).available_view_models:
        if each.notify_field_value_class is owner:
            return Path(Source.VIEW_MODEL, context_id=each.view_model_context_id, member=member)
    raise ToolFailure(f"{context['refPath']} is no widget or viewmodel of this blueprint")


def hyphenated(guid: tuple[int, ...]) -> str:
    return str(uuid.UUID(guid_text(guid))).upper()


def change(blueprint: WidgetBlueprint, **parts: Any) -> None:
    if writes.fate != "dropped":
        change_view(blueprint, **parts)


@toolset.tool
def CreateViewBinding(
    widgetBlueprint: Ref,
    sourceContext: Ref | None,
    sourcePropertyPath: str,
    destinationContext: Ref | None,
    destinationPropertyPath: str,
    conversionName: str,
) -> str:
    """On a mismatch with no name, a conversion is inferred. A failure returns the zero GUID."""
    blueprint = blueprint_at(widgetBlueprint)
    source = path_to(blueprint, sourceContext, sourcePropertyPath)
    destination = path_to(blueprint, destinationContext, destinationPropertyPath)
    takes, gives = type_at(blueprint, source), type_at(blueprint, destination)
    if not takes or not gives or (conversionName and conversionName not in CONVERSIONS):
        return hyphenated(NO_GUID)
    inferred = (name for name in CONVERSIONS if not assignable(takes, gives) and converts(name, takes, gives))
    conversion = None
    if name := conversionName or next(inferred, ""):
        kind = MVVMBlueprintViewConversionFunction
        conversion, source = (
            make(kind, blueprint, conversion_function=(name,), saved_pins=((source,), (Path(),))),
            Path(),
        )
    made = Binding(new_guid(), source, destination, MVVMBindingMode.ONE_WAY_TO_DESTINATION, (conversion, None), True)
    change(blueprint, bindings=(*view_of(blueprint).bindings, made))
    return hyphenated(made.binding_id)


@toolset.tool
def CreateViewEventBinding(
    widgetBlueprint: Ref,
    eventContext: Ref | None,
    eventPropertyPath: str,
    destinationContext: Ref | None,
    destinationPropertyPath: str,
) -> Ref:
    """Any destination is accepted. It is lost unless the widget's editor has been open."""
    blueprint = blueprint_at(widgetBlueprint)
    source = path_to(blueprint, eventContext, eventPropertyPath)
    if eventPropertyPath not in EVENTS.get(type(blueprint._widget(str(source.widget_name))), ()):
        fatal(f"the event {eventPropertyPath} was bound on a widget that does not declare it")
    destination = path_to(blueprint, destinationContext, destinationPropertyPath) if blueprint._opened else Path()
    event = make(MVVMBlueprintViewEvent, blueprint, event_path=source, destination_path=destination)
    change(blueprint, events=(*view_of(blueprint).events, event))
    return {"refPath": event._path()}


@toolset.tool
def SetBindingMode(widgetBlueprint: Ref, bindingId: str, mode: Mode) -> bool:
    blueprint = blueprint_at(widgetBlueprint)
    member = next((each for each in MVVMBindingMode if each.name.replace("_", "") == mode.upper()), None)
    if member is None:
        raise ToolFailure(f"The simulator has no {mode} bindings")
    old = view_of(blueprint).bindings
    chosen = [each for each in old if hyphenated(each.binding_id) == bindingId.upper()]
    change(blueprint, bindings=tuple(each._replace(binding_type=member) if each in chosen else each for each in old))
    return bool(chosen)


@toolset.tool
def RemoveWidgetViewBinding(widgetBlueprint: Ref, bindingId: str) -> bool:
    blueprint = blueprint_at(widgetBlueprint)
    old = view_of(blueprint).bindings
    kept = tuple(each for each in old if hyphenated(each.binding_id) != bindingId.upper())
    change(blueprint, bindings=kept)
    return len(kept) < len(old)


@toolset.tool
def ListBindableWidgetProperties(widgetBlueprint: Ref, widget: Ref) -> list[str]:
    path_to(blueprint_at(widgetBlueprint), widget, "")
    return list(widget_members(object_at(widget)))


@toolset.tool
def AddViewModelToWidget(widgetBlueprint: Ref, viewModelClass: Ref) -> None:
    blueprint, of_class = blueprint_at(widgetBlueprint), object_at(viewModelClass)
    if getattr(of_class, "_kind", None) not in VIEWMODEL_MEMBERS:
        raise ToolFailure(f"{viewModelClass['refPath']} is not a viewmodel class")
    context = Context(new_guid(), Name(of_class._name), of_class)
    change(blueprint, available_view_models=(*view_of(blueprint).available_view_models, context))
