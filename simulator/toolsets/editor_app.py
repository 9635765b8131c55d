"""The camera and the selection of Epic's editor toolset. The parameters are from its 42.30 schema."""

from typing import Any, TypedDict

from unreal._actor import Actor
from unreal._editor import editor

from toolsets.registry import Toolset
from toolsets.structs import Rotator, ToolsetTransform, Vector

toolset = Toolset("EditorToolset.EditorAppToolset", beta=False, description="The viewport camera and the selection.")


class ActorRef(TypedDict):
    """/Script/Engine.Actor"""

    refPath: str


@toolset.tool
def GetCameraTransform() -> ToolsetTransform:
    """Where the viewport camera is."""
    (x, y, z), (pitch, yaw, roll) = editor.camera
    rotation = Rotator(pitch=pitch, yaw=yaw, roll=roll)
    return {"location": Vector(x=x, y=y, z=z), "rotation": rotation, "scale": Vector(x=1, y=1, z=1)}


@toolset.tool
def SetCameraTransform(transform: ToolsetTransform) -> None:
    """Moves the viewport camera."""
    at, turn = transform["location"], transform["rotation"]
    editor.camera = ((at["x"], at["y"], at["z"]), (turn["pitch"], turn["yaw"], turn["roll"]))


@toolset.tool
def GetSelectedActors() -> list[ActorRef]:
    """The selection."""
    return [{"refPath": actor._path()} for actor in editor.level._selection]


@toolset.tool
def SelectActors(actors: list[ActorRef]) -> None:
    """Replaces the selection. What is not an actor is passed over."""
    found: list[Any] = [editor.find(each["refPath"], load=False) for each in actors]
    editor.level._selection = {each: None for each in found if isinstance(each, Actor)}
