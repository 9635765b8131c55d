"""Epic's UMG toolset. The words of its errors are ours."""

from typing import Any, Literal, TypedDict

from engine.runtime import fatal
from unreal._object import Class
from unreal._widget_assets import create
from unreal._widget_classes import TextBlock, UserWidget, Widget
from unreal._widgets import Saved, WidgetBlueprint, rename_hooks

from toolsets.registry import ToolFailure, Toolset
from toolsets.writes import Ref, object_at, writes

toolset = Toolset("UMGToolSet.UMGToolSet", beta=False)
Link = Ref | Literal["None"]


class WidgetInfo(TypedDict):
    widget: Link
    parent: Link
    slot: Link
    namedSlotHost: Link
    widgetClassPath: Link
    widgetName: str
    bIsVariable: bool
    bInherited: bool
    uIComponents: list[str]


class WidgetTreeInfo(TypedDict):
    info: dict[str, int]
    widgets: list[WidgetInfo]


class WidgetReplacementReport(TypedDict):
    bSuccess: bool


def blueprint_at(ref: Ref) -> WidgetBlueprint:
    found = object_at(ref)
    if not isinstance(found, WidgetBlueprint):
        raise ToolFailure(f"'{ref['refPath']}' is not a valid WidgetBlueprint")
    return found


def widget_at(blueprint: WidgetBlueprint, ref: Ref) -> Widget:
    found = object_at(ref)
    if not isinstance(found, Widget) or found._outer is not blueprint._tree:
        raise ToolFailure(f"'{ref['refPath']}' is not a widget of this blueprint")
    return found


def class_at(ref: Ref, base: type) -> Class:
    found = object_at(ref)
    if not isinstance(found, Class) or not issubclass(found._kind, base):
        raise ToolFailure(f"'{ref['refPath']}' is not a valid {base.__name__} class")
    return found


def ref_to(found: Any) -> Link:
    return {"refPath": found._path()} if found else "None"


def info(widget: Widget) -> WidgetInfo:
    return {
        "widget": ref_to(widget),
        "parent": ref_to(widget._parent),
        "slot": ref_to(widget._held_in()),
        "namedSlotHost": "None",
        "widgetClassPath": ref_to(widget._class),
        "widgetName": widget._name,
        "bIsVariable": False,
        "bInherited": False,
        "uIComponents": [],
    }


def check_room(parent: Widget, child: Widget | None = None) -> None:
    if parent._slot_kind is None or (parent._one_child and parent._children not in ([], [child])):
        raise ToolFailure(f"{parent._name} cannot take another child")


@toolset.tool
def CreateWidgetBlueprint(folderPath: str, assetName: str, parentClass: Ref) -> Ref:
    made = create(f"{folderPath}/{assetName}", Saved(class_at(parentClass, UserWidget), None, (), None))
    if made is None:
        raise ToolFailure(f"Could not create {folderPath}/{assetName}")
    return {"refPath": made._path()}


@toolset.tool
def CompileWidgetBlueprint(widgetBlueprint: Ref) -> bool:
    if errors := blueprint_at(widgetBlueprint)._compile():
        raise ToolFailure("\n".join(errors))
    return True


@toolset.tool
def GetWidgets(widgetBlueprint: Ref) -> WidgetTreeInfo:
    widgets = [info(widget) for widget in blueprint_at(widgetBlueprint)._tree._walk()]
    return {"info": {"widgetCount": len(widgets)}, "widgets": widgets}


@toolset.tool
def AddWidget(
    widgetBlueprint: Ref,
    widgetClass: Ref,
    widgetDisplayName: str,
    parentWidget: Ref | None = None,
    childIndex: int = -1,
) -> WidgetInfo:
    """A name that is taken gets a number, without a word."""
    blueprint, of_class = blueprint_at(widgetBlueprint), class_at(widgetClass, Widget)
    if issubclass(of_class._kind, TextBlock) or of_class._path().startswith("/Game/Valkyrie/"):
        raise ToolFailure(f"{of_class._name} is not allowed")
    parent = widget_at(blueprint, parentWidget) if parentWidget else blueprint._tree._root
    if parent:
        check_room(parent)
    name, number = widgetDisplayName, 0
    while blueprint._widget(name):
        name = f"{widgetDisplayName}_{(number := number + 1)}"
    widget = blueprint._tree._new(name, of_class)
    blueprint._tree._attach(widget, parent, childIndex)
    blueprint._mark_dirty()
    return info(widget)


@toolset.tool
def ReplaceWidgetWithTemplate(
    widgetBlueprint: Ref, widgetToReplace: Ref, templateClass: Ref
) -> WidgetReplacementReport:
    blueprint, of_class = blueprint_at(widgetBlueprint), class_at(templateClass, Widget)
    old = widget_at(blueprint, widgetToReplace)
    if old._children:
        raise ToolFailure("The simulator replaces only widgets without children")
    new = blueprint._tree._new(old._name, of_class)
    old._alive, new._parent = False, old._parent
    if old._parent:
        siblings = old._parent._children
        siblings[siblings.index(old)], new._values = new, {"slot": old._held_in()}
    else:
        blueprint._tree._root = new
    blueprint._mark_dirty()
    return {"bSuccess": True}


@toolset.tool
def MoveWidget(widgetBlueprint: Ref, widget: Ref, newParent: Ref, childIndex: int = -1) -> WidgetInfo:
    blueprint = blueprint_at(widgetBlueprint)
    moved, parent = widget_at(blueprint, widget), widget_at(blueprint, newParent)
    if parent in blueprint._tree._walk(moved):
        fatal("a panel was moved into itself")
    check_room(parent, moved)
    if writes.fate != "dropped":
        blueprint._tree._detach(moved)
        blueprint._tree._attach(moved, parent, childIndex)
        blueprint._mark_dirty()
    return info(moved)


@toolset.tool
def RenameWidget(widgetBlueprint: Ref, widget: Ref, newDisplayName: str) -> WidgetInfo:
    blueprint = blueprint_at(widgetBlueprint)
    renamed = widget_at(blueprint, widget)
    if blueprint._widget(newDisplayName) not in (None, renamed):
        raise ToolFailure(f"The name {newDisplayName} is in use")
    old, widgets = renamed._name, blueprint._tree._widgets
    widgets[newDisplayName.lower()], renamed._name = widgets.pop(old.lower()), newDisplayName
    for hook in rename_hooks:
        hook(blueprint, old, newDisplayName)
    blueprint._mark_dirty()
    return info(renamed)


@toolset.tool
def RemoveWidget(widgetBlueprint: Ref, widget: Ref) -> bool:
    """Its bindings stay, and break the compile."""
    blueprint = blueprint_at(widgetBlueprint)
    blueprint._tree._remove(widget_at(blueprint, widget))
    blueprint._mark_dirty()
    return True
