"""Fills a level with saved actors, the same ones every time."""

import random
from typing import Any

from unreal._actor_classes import FortStaticMeshActor, PointLight
from unreal._editor import editor
from unreal._level import SavedActor
from unreal._object import NO_VALUES, Values, native_class
from unreal._values import NONE, Name

AREAS = ("Arena", "Castle", "Docks", "Forest", "Lobby", "Market", "Mine", "Village")
TAGS = ("Cover", "Destructible", "Loot", "Objective")
# Label, folder, weight, and the end of the Blueprint's package name.
BLUEPRINT_KINDS = (
    ("Wall", "Walls", 30, "BP_Brimstone_Wall_A_A"),
    ("Floor", "Floors", 24, "BP_Blockout_Floor_A_A"),
    ("Roof", "Roofs", 5, "BP_Brimstone_Roof_A_A"),
    ("Stairs", "Floors", 3, "BP_Brimstone_Stair_A_A"),
    ("Tree", "Props", 8, "CP_Apollo_Tree_RedAlder"),
    ("Planter", "Props", 8, "CP_Agency_Planter_03"),
    ("Button", "Devices", 2, "Device_Button_V2"),
    ("Trigger", "Devices", 2, "Device_Trigger_V2"),
    # No spawn pad: it brings a second actor along, and the count is to be exact.
    ("Spawner", "Devices", 1, "Device_CharacterSpawner"),
)


def populate(count: int) -> None:
    packages = {asset.name: asset.package_name for asset in editor.assets.values()}
    kinds: list[tuple[str, str, int, Any, Values]] = [
        (label, folder, weight, editor.find(f"{packages[name]}.{name}_C", load=True), NO_VALUES)
        for label, folder, weight, name in BLUEPRINT_KINDS
    ]
    cube = editor.find("/Engine/BasicShapes/Cube", load=True)
    kinds.append(("Block", "", 14, native_class(FortStaticMeshActor), {"static_mesh": cube}))
    kinds.append(("Light", "Lights", 3, native_class(PointLight), NO_VALUES))
    choices = [
        (f"{area}_{label}_", Name(f"{area}/{folder}") if folder else NONE, of_class, root)
        for area in AREAS
        for label, folder, weight, of_class, root in kinds
        for _ in range(weight)
    ]
    # Shared between actors, to keep a large level small.
    values = [{"tags": (Name(tag),)} for tag in TAGS] + [NO_VALUES] * 28
    turns = [NO_VALUES, *({"relative_rotation": (0.0, yaw, 0.0)} for yaw in (90.0, 180.0, -90.0))]
    reach = 32 + int(count**0.5)
    grid = [128.0 * step for step in range(-reach, reach + 1)]
    heights = (0.0, 0.0, 384.0, 768.0)

    pick, files, numbers = random.Random(count).choice, editor.level._files, dict[str, int]()
    for _ in range(count):
        stem, folder, of_class, root = pick(choices)
        numbers[stem] = numbers.get(stem, 0) + 1
        root = {**root, **pick(turns), "relative_location": (pick(grid), pick(grid), pick(heights))}
        parts = (root, *[NO_VALUES] * (len(of_class._parts) - 1))
        number, guid = files.new_identity()
        files.actors[number] = SavedActor(of_class, guid, f"{stem}{numbers[stem]}", folder, pick(values), parts)
    editor.load_level(files)
