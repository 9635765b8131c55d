import { BETA_SETTING } from '../../editor/toolsets/table';
import { Bindings } from '../../fetcher/devices/bindings';
import { Devices } from '../../fetcher/devices/devices';
import { Fetcher } from '../../fetcher/fetcher';
import { Wiring } from '../../fetcher/wiring';
import { counted } from '../../framework/counted';
import { each, ToolError } from '../../framework/errors';
import type { Output } from '../../framework/output';
import { Paged } from '../../framework/paged';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { loosely } from '../../utils/spelling';
import { DeviceSheet } from './device-sheet';

const MOST_DEVICES = 200;

@Tool({
  name: 'inspect_device',
  effect: 'read',
  description:
    'The options, @editable fields, events, functions and wires of devices. Set them as Gate,option:Name or Game,editable:Name.',
})
export class InspectDeviceHandler extends Paged implements Handler {
  @Param.strings('Names or selectors') actors!: string[];
  @Param.string('Only rows whose name holds this', { optional: true }) filter_substring?: string;

  constructor(
    private readonly fetcher: Fetcher,
    private readonly devices: Devices,
    private readonly bindings: Bindings,
    private readonly wiring: Wiring,
    private readonly sheet: DeviceSheet,
  ) {
    super();
  }

  async handle(out: Output): Promise<void> {
    const actors = await this.fetcher.actors(this.actors);
    const all = new Set(await this.devices.all());
    const devices = actors.filter((actor) => all.has(actor));
    if (!devices.length) throw new ToolError('None of these is a device. get_actor_details describes any actor.');
    if (devices.length > MOST_DEVICES)
      throw new ToolError(`That is ${devices.length} devices; inspect at most ${MOST_DEVICES}.`);
    if (devices.length < actors.length) out.line(`Not devices: ${counted(actors.length - devices.length, 'actor')}.`);
    if (!(await this.bindings.available())) out.line(`Events, functions and bindings need ${BETA_SETTING}.`);
    const wires = await this.wiring.touching(devices);
    const filter = loosely(this.filter_substring ?? '');
    const wanted = (name: string): boolean => loosely(name).includes(filter);
    await out.list(this, undefined, (await each(devices, (device) => this.sheet.of(device, wires, wanted))).flat());
  }
}
