import { isVerseDevice } from '../../assets/verse-classes';
import { counted, listSome } from '../../base/counted';
import { TOOLSETS_SETTING } from '../../editor/connection/epic-server';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { Devices } from '../../objects/devices/devices';
import { EventBindings } from '../../objects/devices/event-bindings';
import type { Difference } from './difference';
import type { Entry } from './entry';
import type { WorldFile } from './print';
import { switchesLeft } from './switches';

const NAMES_SHOWN = 5;

/** Says where the level may still differ from a file after an apply, so that "no difference" does not overstate. */
@PerCall()
export class LeftAlone {
  constructor(
    private readonly context: CallContext,
    private readonly devices: Devices,
    private readonly bindings: EventBindings,
  ) {}

  async note({ hasBindings }: WorldFile, pairs: Map<Entry, Entry>, { unbinds }: Difference): Promise<void> {
    const [{ notes }, switches] = [this.context, switchesLeft(pairs)];
    if (switches.length) {
      notes.add(`Left alone, as the file does not give them: ${listSome(switches, NAMES_SHOWN)}`);
    }
    if (!hasBindings) {
      if (unbinds.length)
        notes.add(`Left alone, as the file has "bindings": false: ${counted(unbinds.length, 'binding')}`);
      return;
    }
    const classic = new Set((await this.devices.all()).filter((device) => !isVerseDevice(device)));
    if ([...pairs.values()].some(({ actor }) => classic.has(actor!)) && !(await this.bindings.available())) {
      notes.add(`Event bindings were not compared: they need ${TOOLSETS_SETTING}.`);
    }
  }
}
