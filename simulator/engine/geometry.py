"""Unreal's transform maths on plain tuples. A rotator is (pitch, yaw, roll) in degrees, a quaternion (x, y, z, w)."""

import math
from itertools import product

Triple = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
Pose = tuple[Quaternion, Triple, Triple]
"""Rotation, translation, scale."""
Box = tuple[Triple, Triple]
"""Lowest and highest corner."""

ZERO: Triple = (0.0, 0.0, 0.0)
ONE: Triple = (1.0, 1.0, 1.0)
NO_ROTATION: Quaternion = (0.0, 0.0, 0.0, 1.0)
GIMBAL_LOCK = 0.4999995


def add(a: Triple, b: Triple) -> Triple:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def subtract(a: Triple, b: Triple) -> Triple:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def multiply(a: Triple, b: Triple) -> Triple:
    return (a[0] * b[0], a[1] * b[1], a[2] * b[2])


def near(a: tuple[float, ...], b: tuple[float, ...], tolerance: float) -> bool:
    return all(abs(p - q) <= tolerance for p, q in zip(a, b, strict=True))


def normalize_axis(degrees: float) -> float:
    degrees %= 360.0
    return degrees - 360.0 if degrees > 180.0 else degrees


def to_quaternion(rotator: Triple) -> Quaternion:
    if rotator == ZERO:
        return NO_ROTATION
    pitch, yaw, roll = (math.radians(math.fmod(angle, 360.0)) / 2 for angle in rotator)
    sp, sy, sr = math.sin(pitch), math.sin(yaw), math.sin(roll)
    cp, cy, cr = math.cos(pitch), math.cos(yaw), math.cos(roll)
    return (
        cr * sp * sy - sr * cp * cy,
        -cr * sp * cy - sr * cp * sy,
        cr * cp * sy - sr * sp * cy,
        cr * cp * cy + sr * sp * sy,
    )


def to_rotator(quaternion: Quaternion) -> Triple:
    x, y, z, w = quaternion
    lift = z * x - w * y
    if abs(lift) > GIMBAL_LOCK:
        # Straight up or down, yaw and roll turn about one axis, and all of the turn is reported as yaw.
        sign = math.copysign(1.0, lift)
        return (90.0 * sign, normalize_axis(sign * 2 * math.degrees(math.atan2(x, w))), 0.0)
    return (
        math.degrees(math.asin(2 * lift)),
        math.degrees(math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))),
        math.degrees(math.atan2(-2 * (w * x + y * z), 1 - 2 * (x * x + y * y))),
    )


def concatenate(a: Quaternion, b: Quaternion) -> Quaternion:
    """The rotation b, then a."""
    ax, ay, az, aw = a
    bx, by, bz, bw = b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def invert(q: Quaternion) -> Quaternion:
    return (-q[0], -q[1], -q[2], q[3])


def rotate(q: Quaternion, v: Triple) -> Triple:
    if q == NO_ROTATION:
        return v
    return concatenate(concatenate(q, (*v, 0.0)), invert(q))[:3]


def to_world(local: Pose, parent: Pose) -> Pose:
    rotation, translation, scale = parent
    moved = add(rotate(rotation, multiply(scale, local[1])), translation)
    return (concatenate(rotation, local[0]), moved, multiply(scale, local[2]))


def to_local(world: Pose, parent: Pose) -> Pose:
    back = invert(parent[0])
    x, y, z = (0.0 if abs(part) <= 1e-8 else 1 / part for part in parent[2])
    moved = multiply(rotate(back, subtract(world[1], parent[1])), (x, y, z))
    return (concatenate(back, world[0]), moved, multiply(world[2], (x, y, z)))


def corners(box: Box, pose: Pose) -> list[Triple]:
    rotation, translation, scale = pose
    xs, ys, zs = zip(*box, strict=True)
    return [add(rotate(rotation, multiply(scale, corner)), translation) for corner in product(xs, ys, zs)]


def centre_and_extent(points: list[Triple]) -> tuple[Triple, Triple]:
    xs, ys, zs = zip(*(points or [ZERO]), strict=True)
    low, high, half = (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)), (0.5, 0.5, 0.5)
    return multiply(add(low, high), half), multiply(subtract(high, low), half)
