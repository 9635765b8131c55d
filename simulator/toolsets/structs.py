"""The structs that several of Epic's toolsets take."""

from typing import TypedDict


class Vector(TypedDict):
    x: float
    y: float
    z: float


class Rotator(TypedDict):
    pitch: float
    yaw: float
    roll: float


class ToolsetTransform(TypedDict):
    location: Vector
    rotation: Rotator
    scale: Vector
