"""The few of Fortnite's and the engine's assets that are mounted.

Paths, native bases, and the names and types of variables are those in projects that UEFN saved. Sizes, default values
and the components that a Blueprint adds are stand-ins.
"""

from typing import NamedTuple

from engine.geometry import Box

from unreal import _actor_classes as native
from unreal._actor import Actor
from unreal._components import ChildActorComponent, PointLightComponent, editor_box
from unreal._device import Device
from unreal._devices import DEVICES
from unreal._items import ITEMS
from unreal._object import Part, native_class
from unreal._reflection import Prop
from unreal._verse_devices import BLUEPRINT, SCRIPT, ScriptDevice


class Design(NamedTuple):
    base: type[Actor]
    box: Box
    parts: tuple[Part, ...] = ()
    variables: tuple[Prop, ...] = ()


def standing(x: float, y: float, z: float) -> Box:
    return ((-x / 2, -y / 2, 0.0), (x / 2, y / 2, z))


WALL = Design(native.BuildingWall, standing(512.0, 24.0, 384.0))
FLOOR = Design(native.BuildingFloor, standing(512.0, 512.0, 24.0))
PROP = Design(native.BuildingProp, standing(128.0, 128.0, 128.0))
BRIMSTONE = "/Game/Environments/Helios/Sets/Brimstone/Blueprints"
SMALL = standing(64.0, 64.0, 64.0)
# The margin that was measured around a barrier: kickinslowly/fortnitemath, tools/build_course.py.
AROUND_SMALL = editor_box(((-160.0, -160.0, -96.0), (160.0, 160.0, 160.0)))
# A pad's bounds, from minidouc/uefndashboard, and its player start, from mattiabarbato-dev/LasPeziaIsland.
EXTRAS = {
    "/CRD_PlayerSpawn/BP_Creative_Player_Spawner_Prop": (
        editor_box(((-251.62, -128.0, -128.0), (128.0, 156.72, 195.88))),
        Part(
            "PlayerStart",
            ChildActorComponent,
            {"relative_location": (0.0, 0.0, 116.0)},
            child=lambda: native_class(native.FortPlayerStartCreative),
        ),
    )
}


def design_of(device: Device, *extras: Part) -> Design:
    return Design(device.base, SMALL, (*device.parts(), *(extras or (AROUND_SMALL,))), device.variables())


BLUEPRINTS: dict[str, Design] = {
    BLUEPRINT: Design(
        ScriptDevice,
        SMALL,
        (AROUND_SMALL,),
        variables=(Prop("Object", access="ro", native=SCRIPT), Prop("bool", True, native="VisibleInGame")),
    ),
    f"{BRIMSTONE}/Walls/BP_Brimstone_Wall_A_A": WALL,
    f"{BRIMSTONE}/Walls/BP_Brimstone_Wall_A_B": WALL,
    f"{BRIMSTONE}/Roofs/BP_Brimstone_Roof_A_A": Design(native.BuildingRoof, standing(512.0, 512.0, 192.0)),
    f"{BRIMSTONE}/Stairs/BP_Brimstone_Stair_A_A": Design(native.BuildingStairs, standing(512.0, 512.0, 384.0)),
    "/Game/Environments/Blockout/Blueprints/Floors/BP_Blockout_Floor_A_A": FLOOR,
    "/Game/Creative/Sets/ArtDeco_Bank/BuildingPieces/AD_Bank_Floor": FLOOR,
    "/Game/Creative/BuildingActors/Floors/CP_S_Sidewalk_1x1_B": FLOOR,
    "/Game/Creative/BuildingActors/Props/CP_Agency_Planter_03": PROP,
    "/Game/Creative/BuildingActors/Props/CP_Prop_WildWest_SimpleChair_01": PROP,
    "/Game/Creative/Sets/Glass/Props/CP_Glass_Cube": PROP,
    "/Game/Creative/Environments/ApolloTrees/CP_Apollo_Tree_RedAlder": PROP._replace(
        box=standing(600.0, 600.0, 1200.0)
    ),
    # Its bounds are those in dylannalex/uefn-ai-toolkit. Where its mesh ends is inferred from that mesh's height.
    "/Game/Athena/Apollo/Environments/BuildingActors/Foliage/Apollo_BigBush": Design(
        native.BuildingProp,
        ((-591.0, -591.0, -135.0), (591.0, 591.0, 650.0)),
        (editor_box(((-384.0, -384.0, -384.0), (384.0, 384.0, 384.0))),),
    ),
    "/Game/Playgrounds/Items/Cubes/PG_Cube_Grey": PROP,
    "/CRP_Hades/SetupAssets/Blueprints/CP_BP_Brimstone_Sconce_A": PROP._replace(
        parts=(Part("PointLight", PointLightComponent, made_by_blueprint=True),)
    ),
    **{path: design_of(device, *EXTRAS.get(path, ())) for path, device in DEVICES.items()},
}

ENGINE_ASSETS: dict[str, str] = {
    **{f"/Engine/BasicShapes/{shape}": "StaticMesh" for shape in ("Cone", "Cube", "Cylinder", "Plane", "Sphere")},
    "/Engine/BasicShapes/BasicShapeMaterial": "Material",
    **ITEMS,
}
