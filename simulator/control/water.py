"""A stand-in for the Water device. Only the Blueprint child that it brings along is attested, so tests mount it."""

from unreal._actor import Actor
from unreal._catalogue import AROUND_SMALL, Design, design_of, standing
from unreal._components import ChildActorComponent
from unreal._device import PHASES, Device
from unreal._editor import Asset, editor
from unreal._object import Part
from unreal._options import Option

DEVICE = "/CRD_Water/Blueprints/Device_Water_V2"
BODY = "BP_FortWaterBodyCubeVolume"


def mount() -> str:
    body = Part("WaterBody", ChildActorComponent, child=lambda: editor.find(f"/FortWater/{BODY}.{BODY}_C", load=True))
    device = Device("", (Option("EnabledDuringPhase", "Always", choices=PHASES),))
    editor.add_asset(Asset(f"/FortWater/{BODY}", "Blueprint", Design(Actor, standing(512.0, 512.0, 384.0))))
    editor.add_asset(Asset(DEVICE, "Blueprint", design_of(device, AROUND_SMALL, body)))
    return DEVICE
