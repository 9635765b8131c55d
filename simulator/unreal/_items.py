"""Item definitions, and the components that hold lists of them."""

from unreal._components import ActorComponent
from unreal._containers import StructBase
from unreal._object import Object
from unreal._options import Unreachable
from unreal._reflection import Prop

ITEMS: dict[str, str] = {
    **{
        f"/Game/Athena/Items/Weapons/WID_{name}": "FortWeaponRangedItemDefinition"
        for name in (
            "Assault_Auto_Athena_C_Ore_T02",
            "Assault_AutoHigh_Athena_C_Ore_T03",
            "Shotgun_Standard_Athena_SR_Ore_T03",
        )
    },
    "/Game/Items/ResourcePickups/WoodItemData": "FortWorldItemDefinition",
}


class FortWorldItemDefinition(Object):
    _module = "FortniteGame"
    _constructible = False


class FortWeaponRangedItemDefinition(FortWorldItemDefinition):
    pass


class MinigameSpawnerSpawnParams(StructBase):
    pickup_to_spawn = Prop("FortWorldItemDefinition")
    pickup_quantity = Prop("int32", 1)
    weapon_ammo_override = Prop("int32", -1)


class _SpawnerComponent(ActorComponent):
    _module = "FortniteGame"
    _native_name = "Minigame_Spawner_Component_C"
    to_spawn_list = Prop("Array[MinigameSpawnerSpawnParams]")


ITEM_LIST = Unreachable("Array[Array[Object]]")
"""Definition and quantity of each item. Only Epic's object toolset is known to reach it."""


class _ItemListComponent(ActorComponent):
    _module = "FortniteGame"
    _native_name = "PickupItemListComponent_C"
    item_list_data = ITEM_LIST
