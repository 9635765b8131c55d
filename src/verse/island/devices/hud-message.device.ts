import { localize } from '../../run/library/messages';
import { toText } from '../../run/values/lists';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import { plain } from '../placed/options';
import { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Screens } from '../ui/screens';
import { delayed, Setting } from './parts/controls';

documented(
  'hud_message_device',
  "Show puts its text on the screen for 5 s, or for good with a time of 0, and replaces the device's last",
);
const ALONE = assumed('hud_message_device', 'Show with an agent shows a HUD message to that player alone');
documented('hud_message_device', 'a layer shows one message at a time, and the lower Priority number wins');
const TIE = assumed('hud_message_device', 'a HUD message replaces one of the same Layer and Priority, with no queue');
const OWN_LAYER = assumed('hud_message_device', 'a made-up HUD message device has a layer of its own');

/** Where a device shows its message. */
interface Place {
  /** Unknown for a made-up device. */
  layer: number | undefined;
  priority: number;
  hide: (player: Player) => void;
}

class Places {
  readonly byDevice = new Map<object, Place>();
}

export default {
  classes: ['hud_message_device'],
  create(device, island) {
    const [{ option }, { players }, screens] = [device, island, island.part(Screens)];
    const seconds = option.number('DisplayTime', 5);
    const isTimed = !/^(?:false|permanent)$/.test(plain(option.text('ShowForDuration')));
    const time = new Setting('DisplayTime', isTimed ? seconds : 0);
    const to = option.group('MessageRecipient', 'All', 'TriggeringPlayer', 'Friendlies', 'Enemies');
    const alarms = new Map<Player, () => void>();
    let text = option.text('Message');
    const recipients = (agent?: Instance): Player[] => {
      const by = Player.behind(agent);
      if (by && to === 'All' && players.present.length > 1) island.rely(ALONE);
      return players.present.filter((player) => {
        if (typeof to === 'number') return players.teamOf(player).number === to;
        if (!agent) return to === 'All';
        return to === 'All' || to === 'TriggeringPlayer'
          ? player === by
          : (player.team === by?.team) === (to === 'Friendlies');
      });
    };
    const hide = (player: Player): void => {
      alarms.get(player)?.();
      if (screens.of(player).panels.delete(device)) device.raise('HideMessageEvent', player.instance);
    };
    const places = island.part(Places).byDevice;
    const [layer, priority] = [device.isMadeUp ? undefined : option.number('Layer', 0), option.number('Priority', 5)];
    places.set(device, { layer, priority, hide });
    /** Clears the layer, unless a more urgent message holds it. */
    const takesLayer = (player: Player): boolean => {
      for (const other of screens.of(player).panels.keys()) {
        const rival = places.get(other);
        if (!rival || other === device) continue;
        if (layer === undefined || rival.layer === undefined) island.rely(OWN_LAYER);
        else if (rival.layer === layer) {
          const isLost = rival.priority < priority;
          if (rival.priority === priority) island.rely(TIE);
          island.history.add(() => `${device.name} ${isLost ? 'lost to' : 'replaced'} a message on layer ${layer}`);
          if (isLost) return false;
          rival.hide(player);
        }
      }
      return true;
    };
    const show = (agent?: Instance, message?: Instance, given = -1): void => {
      const lasts = given < 0 ? time.value : given;
      for (const player of recipients(agent)) {
        if (!takesLayer(player)) continue;
        screens.of(player).panels.set(device, { texts: [message ? toText(localize(message)) : text] });
        alarms.get(player)?.();
        alarms.set(
          player,
          island.after(lasts || Infinity, () => hide(player)),
        );
        device.raise('ShowMessageEvent', player.instance);
      }
    };
    const wait = option.number('TimeFromRoundStart', 10);
    if (option.flag('ShowOnRoundStart', false))
      island.hooks.thisRound('begun', () => delayed(island, wait, () => show()));
    return [
      time,
      {
        'Show(*)': show,
        'Show(message)': (message: Instance, given?: number) => show(undefined, message, given),
        'Hide(*)'(agent?: Instance) {
          for (const player of agent ? recipients(agent) : players.present) hide(player);
        },
        SetText: (message: Instance) => void (text = toText(localize(message)).slice(0, 150)),
      },
    ];
  },
} satisfies Behaviour;
