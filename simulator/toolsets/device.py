"""Epic's device toolset. The rules are from its 43.10 schema; the words of its errors are ours."""

from collections.abc import Callable
from typing import Any, TypedDict

from engine.transactions import undo_buffer
from unreal._devices import DEVICES
from unreal._editor import editor
from unreal._options import BINDINGS, GameplayEventDescriptor, GameplayEventFunction, options_of, points_of
from unreal._structs import Rotator, Vector
from unreal._subsystems import place

from toolsets import device_options
from toolsets.registry import ToolFailure, Toolset
from toolsets.structs import ToolsetTransform
from toolsets.writes import Ref, object_at, writes

toolset = Toolset("ValkyrieFortniteToolset.DeviceToolset", beta=True)


class DeviceAsset(TypedDict):
    displayName: str
    assetPath: Ref
    category: str
    bIsVerseDevice: bool


class BindingOptions(TypedDict):
    sourceEvents: list[str]
    targetFunctions: list[str]


class EventBinding(TypedDict):
    sourceDevicePath: Ref | None
    sourceEvent: str
    targetDevicePath: Ref
    targetFunction: str


def object_path(package: str, suffix: str = "") -> str:
    return f"{package}.{package.rpartition('/')[2]}{suffix}"


PLAYSETS = {object_path(each.playset): object_path(path, "_C") for path, each in DEVICES.items() if each.playset}

verse_devices: list[Callable[[], list[str]]] = []
"""Each gives the object paths of Verse devices that are built."""


def classic(ref: Ref) -> Any:
    actor = object_at(ref)
    if not options_of(actor._class):
        raise ToolFailure(f"'{ref['refPath']}' is not a classic device")
    return actor


@toolset.tool
def ListDeviceAssets(nameFilter: str = "") -> list[DeviceAsset]:
    paths = [(path, False) for path in PLAYSETS] + [(path, True) for built in verse_devices for path in built()]
    return [
        {
            "displayName": name,
            "assetPath": {"refPath": path},
            "category": "" if verse else "Gameplay",
            "bIsVerseDevice": verse,
        }
        for path, verse in paths
        if nameFilter.lower() in (name := path.rpartition(".")[2]).lower()
    ]


@toolset.tool
def PlaceDevice(assetPath: Ref, transform: ToolsetTransform) -> Ref:
    path = assetPath["refPath"]
    if path not in [entry["assetPath"]["refPath"] for entry in ListDeviceAssets()]:
        raise ToolFailure(f"'{path}' is not a device asset")
    source = editor.find(PLAYSETS.get(path, path), load=True)
    # Most devices are reported to ignore the rotation. Nobody lists which, so here all but the button do.
    rotation = Rotator(**transform["rotation"]) if path.endswith("_Button") else Rotator(pitch=0, yaw=90, roll=0)
    actor: Any = place(source, Vector(**transform["location"]), rotation, False)
    actor.set_actor_scale3d(Vector(**transform["scale"]))
    if writes.fate == "beyond-undo" and undo_buffer.depth:
        del undo_buffer.done[-1].states[actor]
    writes.complain(actor)
    return {"refPath": actor._path()}


@toolset.tool
def ListClassicDeviceOptions(devicePath: Ref) -> list[device_options.OptionInfo]:
    actor = classic(devicePath)
    return [device_options.describe(actor, option) for option in options_of(actor._class).values()]


@toolset.tool
def GetClassicDeviceOptionValues(
    devicePath: Ref, optionName: str, labelFilter: str = ""
) -> list[device_options.Choice]:
    return device_options.choices(device_options.find(classic(devicePath), optionName), labelFilter)


@toolset.tool
def SetClassicDeviceOption(devicePath: Ref, optionName: str, value: str) -> None:
    actor = classic(devicePath)
    device_options.assign(actor, device_options.find(actor, optionName), value)
    writes.complain(actor)


@toolset.tool
def GetBindingOptions(devicePath: Ref) -> BindingOptions:
    of_class = classic(devicePath)._class
    return {
        "sourceEvents": points_of(of_class, GameplayEventDescriptor),
        "targetFunctions": points_of(of_class, GameplayEventFunction),
    }


@toolset.tool
def ListEventBindings(devicePath: Ref) -> list[EventBinding]:
    """The target holds a binding, so it outlives its source."""
    return [
        {
            "sourceDevicePath": {"refPath": source._path()} if source and source._alive else None,
            "sourceEvent": event,
            "targetDevicePath": devicePath,
            "targetFunction": function,
        }
        for source, event, function in classic(devicePath)._read(BINDINGS)
    ]


@toolset.tool
def AddEventBinding(sourceDevicePath: Ref, sourceEvent: str, targetDevicePath: Ref, targetFunction: str) -> None:
    """An unknown event or function is swallowed."""
    binding, target = (classic(sourceDevicePath), sourceEvent, targetFunction), classic(targetDevicePath)
    events = points_of(binding[0]._class, GameplayEventDescriptor)
    known = sourceEvent in events and targetFunction in points_of(target._class, GameplayEventFunction)
    if known and binding not in target._read(BINDINGS):
        writes.change(target, BINDINGS, (*target._read(BINDINGS), binding))


@toolset.tool
def RemoveEventBinding(sourceDevicePath: Ref, sourceEvent: str, targetDevicePath: Ref, targetFunction: str) -> None:
    binding, target = (classic(sourceDevicePath), sourceEvent, targetFunction), classic(targetDevicePath)
    writes.change(target, BINDINGS, tuple(each for each in target._read(BINDINGS) if each != binding))
