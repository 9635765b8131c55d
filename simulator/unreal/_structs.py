"""Engine structs. Fields are declared in the engine's order, which is not always the constructor's."""

from __future__ import annotations

import math
from typing import Any

from engine import geometry
from engine.geometry import NO_ROTATION, ONE, ZERO, near
from engine.runtime import enter

from unreal._containers import StructBase
from unreal._enums import CollisionEnabled, WalkableSlopeBehavior
from unreal._reflection import Prop, reflected, to_double
from unreal._values import Name

TOLERANCE = 0.0001


class Vector(StructBase):
    x = Prop("double", attribute="rw")
    y = Prop("double", attribute="rw")
    z = Prop("double", attribute="rw")

    def __init__(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> None:
        self._fill(x, y, z)

    @reflected
    def length(self) -> float:
        return math.hypot(*self._data)

    @reflected
    def distance(self, v2: Vector) -> float:
        return math.dist(self._data, v2._data)

    @reflected
    def equals(self, b: Vector) -> bool:
        return self._data == b._data

    @reflected
    def is_near_equal(self, b: Vector, error_tolerance: float = TOLERANCE) -> bool:
        return near(self._data, b._data, error_tolerance)

    @reflected
    def __add__(self, other: Vector) -> Vector:
        return Vector._wrap(geometry.add(self._data, other._data))

    @reflected
    def __sub__(self, other: Vector) -> Vector:
        return Vector._wrap(geometry.subtract(self._data, other._data))

    @reflected
    def __mul__(self, other: Any) -> Vector:
        factors: Any = other._data if isinstance(other, Vector) else (to_double(other),) * 3
        return Vector._wrap(geometry.multiply(self._data, factors))


class Box(StructBase):
    min = Prop("Vector", attribute="rw")
    max = Prop("Vector", attribute="rw")


class Rotator(StructBase):
    pitch = Prop("double", attribute="rw")
    yaw = Prop("double", attribute="rw")
    roll = Prop("double", attribute="rw")

    def __init__(self, roll: float = 0.0, pitch: float = 0.0, yaw: float = 0.0) -> None:
        self._fill(pitch, yaw, roll)

    def to_tuple(self) -> tuple[object, ...]:
        pitch, yaw, roll = super().to_tuple()
        return (roll, pitch, yaw)

    @reflected
    def quaternion(self) -> Quat:
        return Quat._wrap(geometry.to_quaternion(self._data))

    @reflected
    def is_near_equal(self, b: Rotator, error_tolerance: float = TOLERANCE) -> bool:
        return near(tuple(map(geometry.normalize_axis, geometry.subtract(self._data, b._data))), ZERO, error_tolerance)


class Quat(StructBase):
    x = Prop("double", attribute="rw")
    y = Prop("double", attribute="rw")
    z = Prop("double", attribute="rw")
    w = Prop("double", attribute="rw")

    def __init__(self, x: float = 0.0, y: float = 0.0, z: float = 0.0, w: float = 0.0) -> None:
        self._fill(x, y, z, w)

    @reflected
    def rotator(self) -> Rotator:
        return Rotator._wrap(geometry.to_rotator(self._data))


class Transform(StructBase):
    rotation = Prop("Quat", NO_ROTATION, attribute="rw")
    translation = Prop("Vector", attribute="rw")
    scale3d = Prop("Vector", ONE, attribute="rw")

    def __init__(self, location: Any = ZERO, rotation: Any = ZERO, scale: Any = ONE) -> None:
        self._fill(Quat._wrap(geometry.to_quaternion(Rotator._nativize(rotation))), location, scale)

    def to_tuple(self) -> tuple[object, ...]:
        return (self.translation.copy(), self.rotation.rotator(), self.scale3d.copy())

    @reflected
    def equals(self, b: Transform) -> bool:
        return self._near(b, TOLERANCE, TOLERANCE, TOLERANCE)

    @reflected
    def is_near_equal(
        self,
        b: Transform,
        location_tolerance: float = TOLERANCE,
        rotation_tolerance: float = TOLERANCE,
        scale3d_tolerance: float = TOLERANCE,
    ) -> bool:
        return self._near(b, location_tolerance, rotation_tolerance, scale3d_tolerance)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Transform) and self.equals(other)

    def _near(self, other: Transform, location: float, rotation: float, scale: float) -> bool:
        mine, theirs = self._data, other._data
        # A quaternion and its negation are one rotation.
        turned = near(mine[0], theirs[0], rotation) or near(mine[0], tuple(-part for part in theirs[0]), rotation)
        return turned and near(mine[1], theirs[1], location) and near(mine[2], theirs[2], scale)


class Color(StructBase):
    b = Prop("uint8", attribute="rw")
    g = Prop("uint8", attribute="rw")
    r = Prop("uint8", attribute="rw")
    a = Prop("uint8", attribute="rw")

    def __init__(self, b: int = 0, g: int = 0, r: int = 0, a: int = 0) -> None:
        self._fill(b, g, r, a)


class LinearColor(StructBase):
    r = Prop("float", attribute="rw")
    g = Prop("float", attribute="rw")
    b = Prop("float", attribute="rw")
    a = Prop("float", attribute="rw")

    def __init__(self, r: float = 0.0, g: float = 0.0, b: float = 0.0, a: float = 0.0) -> None:
        self._fill(r, g, b, a)


class Guid(StructBase):
    a = Prop("int32")
    b = Prop("int32")
    c = Prop("int32")
    d = Prop("int32")

    def __init__(self) -> None:
        super().__init__()

    @reflected
    def to_string(self) -> str:
        a, b, c, d = self._data
        return f"{a & 0xFFFFFFFF:08X}{b & 0xFFFFFFFF:08X}{c & 0xFFFFFFFF:08X}{d & 0xFFFFFFFF:08X}"


class TopLevelAssetPath(StructBase):
    package_name = Prop("Name", attribute="rw")
    asset_name = Prop("Name", attribute="rw")

    def __init__(self, package_name: str = "", asset_name: str = "") -> None:
        self._fill(package_name, asset_name)


class HitResult(StructBase):
    """It has no readable fields in the editor either."""

    __slots__ = ("_parts",)
    _parts: tuple[object, ...]

    def to_tuple(self) -> tuple[object, ...]:
        enter()
        if not hasattr(self, "_parts"):
            raise NotImplementedError("In the simulator, only a line trace fills a HitResult")
        return self._parts


class LightingChannels(StructBase):
    channel0 = Prop("bool", True, attribute="ro")
    channel1 = Prop("bool", attribute="ro")
    channel2 = Prop("bool", attribute="ro")

    def __init__(self, channel0: bool = False, channel1: bool = False, channel2: bool = False) -> None:
        self._fill(channel0, channel1, channel2)


class WalkableSlopeOverride(StructBase):
    walkable_slope_behavior = Prop("WalkableSlopeBehavior", attribute="rw")
    walkable_slope_angle = Prop("float", attribute="rw")

    def __init__(
        self,
        walkable_slope_behavior: WalkableSlopeBehavior = WalkableSlopeBehavior.WALKABLE_SLOPE_DEFAULT,
        walkable_slope_angle: float = 0.0,
    ) -> None:
        self._fill(walkable_slope_behavior, walkable_slope_angle)


class BodyInstanceCore(StructBase):
    simulate_physics = Prop("bool", attribute="rw")
    enable_gravity = Prop("bool", True, attribute="ro")


class BodyInstance(BodyInstanceCore):
    collision_enabled = Prop("CollisionEnabled", CollisionEnabled.QUERY_AND_PHYSICS)
    collision_profile_name = Prop("Name", Name("BlockAll"))
    mass_scale = Prop("float", 1.0, attribute="rw")
    com_nudge = Prop("Vector", attribute="ro", native="COMNudge")
    walkable_slope_override = Prop("WalkableSlopeOverride", attribute="ro")


class CustomPrimitiveData(StructBase):
    data = Prop("Array[float]")


class ActorDataLayer(StructBase):
    name = Prop("Name", access="ro")


class ParticleSysParam(StructBase):
    name = Prop("Name", attribute="rw")
    scalar = Prop("float", attribute="rw")
    vector = Prop("Vector", attribute="rw")
    color = Prop("Color", attribute="rw")
    actor = Prop("Actor", attribute="rw")
    material = Prop("MaterialInterface", attribute="rw")
