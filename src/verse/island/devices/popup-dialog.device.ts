import { clamp } from '../../run/library/math';
import { localize } from '../../run/library/messages';
import { fromText, toText } from '../../run/values/lists';
import type { Instance } from '../../run/values/value';
import { assumed, documented } from '../claims';
import type { Player } from '../player';
import type { Behaviour } from '../subjects';
import { Screens } from '../ui/screens';
import { Filter, Power } from './parts/controls';

documented(
  'popup_dialog_device',
  'Show raises ShownEvent, and a button raises RespondingButtonEvent with its index from 0; by default they are OK and Cancel',
);
const CLOSES = assumed(
  'popup_dialog_device',
  "a pop-up's button closes it, and neither that nor Hide raises DismissedEvent",
);

export default {
  classes: ['popup_dialog_device'],
  create(device, island) {
    const [{ option }, screens] = [device, island.part(Screens)];
    const [power, filter] = [new Power(device, island), new Filter(device, island)];
    const texts = { Title: option.text('Title'), Description: option.text('Description') };
    const labels = ['OK', 'Cancel', '', '', '', ''].map((text, index) => option.text(`Button${index + 1}Text`, text));
    const timeout = option.number('TimeoutDuration', 2) * Number(option.flag('UseDialogTimeout', false));
    const alarms = new Map<Player, () => void>();
    let count = Number.parseInt(
      option.choice('ResponseType', '2 Buttons', '1 Button', '3 Buttons', '4 Buttons', '5 Buttons', '6 Buttons'),
    );
    const close = (player: Player): boolean => (alarms.get(player)?.(), screens.of(player).panels.delete(device));
    const open = (player: Player): void => {
      if (!power.obeys() || filter.obstacle(player)) return;
      const buttons = Array.from({ length: count }, (_, index) => ({
        text: labels[index] || 'OK',
        press(): void {
          island.rely(CLOSES);
          close(player);
          device.raise('RespondingButtonEvent', [player.instance, index]);
        },
      }));
      close(player);
      screens.of(player).panels.set(device, { texts: Object.values(texts), buttons });
      alarms.set(
        player,
        island.after(timeout || Infinity, () => close(player) && device.raise('TimeOutEvent', player.instance)),
      );
      device.raise('ShownEvent', player.instance);
    };
    const each =
      (act: (player: Player) => unknown) =>
      (agent?: Instance): void => {
        for (const player of island.players.present) if (!agent || player.instance === agent) act(player);
      };
    if (option.choice('AutoDisplay', 'Never', 'Game Start') !== 'Never') island.hooks.thisRound('begun', each(open));
    return [
      power,
      {
        'Show(*)': each(open),
        'Hide(*)': each(close),
        SetButtonCount: (given: number) => void (count = clamp(given, 1, 20)),
        SetButtonText: (text: Instance, index: number) => void (labels[index] = toText(localize(text))),
        GetButtonText: (index: number) => fromText(labels[index] ?? ''),
        SetTitleText: (text: Instance) => void (texts.Title = toText(localize(text))),
        GetTitleText: () => fromText(texts.Title),
        SetDescriptionText: (text: Instance) => void (texts.Description = toText(localize(text))),
        GetDescriptionText: () => fromText(texts.Description),
      },
    ];
  },
} satisfies Behaviour;
