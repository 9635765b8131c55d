import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { plain } from '../placed/options';
import type { Placed } from '../placed/placed';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Filter, Power } from './parts/controls';

documented(
  'teleporter_device',
  'Teleport brings a player here; entering and Activate lead to another teleporter of the target group',
);
const EMERGES = assumed(
  'teleporter_device',
  'the teleporter at which a player arrives raises TeleportedEvent, in the same tick',
);
const CHOICE = assumed('teleporter_device', 'the seed chooses among the teleporters of a group each time');

/** The teleporters that take arrivals, with their groups. */
class Network {
  readonly ends = new Map<Placed, { group: string; isOpen(): boolean; receive(player: Player): void }>();
}

export default {
  classes: ['teleporter_device'],
  create(device, island) {
    const [power, filter, network] = [new Power(device, island), new Filter(device, island), island.part(Network).ends];
    const groupOf = (names: string): string => plain(device.option.text(names, 'Group A')).replace(/^group/, '');
    const target = groupOf('TargetTeleporterGroup|TeleporterTargetGroup');
    const receive = ({ character, instance }: Player): void => {
      if (!character.isAlive) return;
      if (device.isHeard('TeleportedEvent')) island.rely(EMERGES);
      character.moveTo(device.pose.location);
      device.raise('TeleportedEvent', instance);
    };
    network.set(device, { group: groupOf('TeleporterGroup'), isOpen: () => power.isOn && !device.isUnset, receive });
    const send = (player: Player): void => {
      const ends = [...network].filter(
        ([other, end]) => other !== device && target !== 'none' && end.group === target && end.isOpen(),
      );
      if (ends.length > 1) island.rely(CHOICE);
      if (ends.length) ends[island.scheduler.order.below(ends.length)]![1].receive(player);
    };
    const command =
      (act: (player: Player) => void) =>
      (agent: Instance): void => {
        const player = Player.behind(agent);
        if (player && power.obeys() && !filter.obstacle(player)) act(player);
      };
    device.deeds.Enter = {
      event: () => 'EnterEvent',
      obstacle: (player) => power.obstacle ?? filter.obstacle(player),
      act: (player) => (device.raise('EnterEvent', player.instance), send(player)),
    };
    return [power, { Teleport: command(receive), Activate: command(send) }];
  },
} satisfies Behaviour;
