// What a script has players do to devices.
import { PLAYTEST } from '../../model/script-digest';
import { VerseError } from '../../run/values/errors';
import { fromText } from '../../run/values/lists';
import type { Instance } from '../../run/values/value';
import { Grants } from '../devices/parts/grants';
import type { Deeds } from '../placed/placed';
import type { Subject } from '../subjects';
import { Screens } from '../ui/screens';
import { perform } from './deeds';
import { livingCharacter, presentPlayer } from './players.natives';

export default {
  modules: {
    [PLAYTEST]: (island) => {
      let hasNotedInput = false;
      const doing = (name: keyof Deeds) => (target: Instance, agent: Instance) => {
        island.objects.requireSet(target);
        const [device, { player }] = [island.objects.of(target), livingCharacter(agent, island)];
        const [deed, others] = [device.deeds[name], Object.keys(device.deeds).join(' or ')];
        if (!deed) throw new VerseError(`${name} does not apply to ${device.name}. Use ${others || 'Fire'}.`);
        island.history.add(() => `${name}(${device.name}, ${player.name})`);
        const needsInput = name !== 'GiveKeys' && !island.options.isUnscripted;
        if (needsInput && !hasNotedInput && island.part(Screens).of(player).takesInput) {
          hasNotedInput = true;
          island.notes.add(
            `${name}(${device.name}, ${player.name}) ran while a widget with ui_input_mode.All took that player's input. A real player may be stuck until it is removed`,
          );
        }
        perform(device, deed, player);
      };
      return {
        ...Object.fromEntries(
          (['Press', 'Enter', 'Exit', 'PickUp', 'GiveKeys'] as const).map((name) => [name, doing(name)]),
        ),
        Items: (agent: Instance) => island.part(Grants).of(presentPlayer(agent)).map(fromText),
      };
    },
  },
} satisfies Subject;
