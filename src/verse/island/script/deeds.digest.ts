export default `using {/Verse.org/Simulation}
using {/Fortnite.com/Devices}
# A player uses a button, a conditional button, a switch or a timer. Like the next four, it fails if the player could not.
Press<public>(Target:creative_device_base, Player:agent):void
# A player walks into a zone, a volume, a trigger, a teleporter or a class selector.
Enter<public>(Target:creative_device_base, Player:agent):void
# A player walks out of a zone or a volume.
Exit<public>(Target:creative_device_base, Player:agent):void
# A player takes the item of an item spawner.
PickUp<public>(Target:creative_device_base, Player:agent):void
# A player gets the key items that a conditional button asks for.
GiveKeys<public>(Target:creative_device_base, Player:agent):void
# What item granters have given a player in this round, oldest first: each item's asset name with no folder, or its granter's label if the level names no items.
Items<public>(Player:agent)<transacts>:[]string
`;
