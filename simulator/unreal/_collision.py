"""Line traces. Whatever has a mesh is as solid as its box, turned and scaled with it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from engine import geometry
from engine.geometry import NO_ROTATION, ONE, ZERO, Box, Pose, Triple

from unreal._components import box_of
from unreal._structs import HitResult, Vector
from unreal._values import NONE

CELL = 1024.0
MOST_CELLS = 256


class Solid(NamedTuple):
    actor: Any
    position: int
    box: Box
    """Scaled, so that its pose only turns and moves it."""
    pose: Pose


def solids_of(actor: Any) -> Iterator[Solid]:
    if actor._values.get("no_collision"):
        return
    for position, (part, values) in enumerate(zip(actor._class._parts, actor._parts, strict=True)):
        if box := box_of(part, values):
            rotation, location, scale = actor._part_pose(position)
            scaled = (geometry.multiply(box[0], scale), geometry.multiply(box[1], scale))
            yield Solid(actor, position, scaled, (rotation, location, ONE))


def cells_under(points: list[Triple] | Box) -> list[tuple[int, int]] | None:
    """None when they are too many to list."""
    xs, ys, _ = zip(*points, strict=True)
    if (max(xs) - min(xs) + CELL) * (max(ys) - min(ys) + CELL) > MOST_CELLS * CELL * CELL:
        return None
    columns, rows = (range(math.floor(min(axis) / CELL), math.floor(max(axis) / CELL) + 1) for axis in (xs, ys))
    return list(product(columns, rows))


class Scene:
    """A level's solids, by where they are in plan. The level drops it when an actor changes."""

    def __init__(self, level: Any) -> None:
        self.all = [solid for actor in level._actors.values() for solid in solids_of(actor)]
        self.wide: list[Solid] = []
        self.cells: dict[tuple[int, int], list[Solid]] = {}
        for solid in self.all:
            cells = cells_under(geometry.corners(solid.box, solid.pose))
            if cells is None:
                self.wide.append(solid)
            for cell in cells or ():
                self.cells.setdefault(cell, []).append(solid)

    def near(self, start: Triple, end: Triple) -> list[Solid]:
        cells = cells_under((start, end))
        return self.all if cells is None else self.wide + [each for cell in cells for each in self.cells.get(cell, ())]


def entry(solid: Solid, start: Triple, end: Triple) -> tuple[float, Triple] | None:
    """How far along the line it enters the box, and that face's normal. A line that starts inside hits at once."""
    rotation, location, _ = solid.pose
    back = NO_ROTATION if rotation == NO_ROTATION else geometry.invert(rotation)
    origin = geometry.rotate(back, geometry.subtract(start, location))
    way = geometry.rotate(back, geometry.subtract(end, start))
    first, last, normal = 0.0, 1.0, ZERO
    for axis in range(3):
        low, high = sorted((solid.box[0][axis] - origin[axis], solid.box[1][axis] - origin[axis]))
        if way[axis]:
            enters, leaves = sorted((low / way[axis], high / way[axis]))
            if enters > first:
                sign = -math.copysign(1.0, way[axis])
                first, normal = enters, (sign * (axis == 0), sign * (axis == 1), sign * (axis == 2))
            last = min(last, leaves)
        if first > last or not (way[axis] or low <= 0 <= high):
            return None
    return first, geometry.rotate(rotation, normal)


def trace(level: Any, start: Triple, end: Triple, ignored: set[Any]) -> HitResult | None:
    if level._scene is None:
        level._scene = Scene(level)
    solids = (solid for solid in level._scene.near(start, end) if solid.actor not in ignored)
    hits = [(*found, solid) for solid in solids if (found := entry(solid, start, end))]
    if not hits:
        return None
    time, normal, solid = min(hits, key=lambda hit: hit[0])
    point = geometry.add(start, geometry.multiply(geometry.subtract(end, start), (time, time, time)))
    result = HitResult()
    result._parts = (
        *(True, time == 0, time, math.dist(start, point)),
        *map(Vector._wrap, (point, point, normal, normal)),
        *(None, solid.actor, solid.actor._all_components()[solid.position], NONE, NONE, -1, 0, -1),
        *map(Vector._wrap, (start, end)),
    )
    return result
