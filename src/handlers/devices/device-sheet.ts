import { VerseClasses } from '../../assets/verse-classes';
import { Bindings } from '../../fetcher/devices/bindings';
import { Devices } from '../../fetcher/devices/devices';
import { Editables } from '../../fetcher/editables/editables';
import { Fetcher } from '../../fetcher/fetcher';
import { type Wire, Wiring } from '../../fetcher/wiring';
import { each } from '../../framework/errors';
import type { Entry, Row } from '../../framework/output';
import { PerCall } from '../../framework/tool';
import { quote } from '../../utils/name-syntax';
import type { ActorHandle } from '../../utils/target';

type Filter = (name: string) => boolean;

/** What `inspect_device` prints for one device. */
@PerCall()
export class DeviceSheet {
  constructor(
    private readonly fetcher: Fetcher,
    private readonly classes: VerseClasses,
    private readonly devices: Devices,
    private readonly editables: Editables,
    private readonly bindings: Bindings,
    private readonly wiring: Wiring,
  ) {}

  /** `wires` may be those of other devices too. */
  async of(device: ActorHandle, wires: Wire[], wanted: Filter): Promise<Entry[]> {
    const [name, type, ...sections] = await Promise.all([
      this.fetcher.formatName(device),
      this.classes.forActor(device),
      this.values(device, wanted),
      this.points(device, wanted),
      this.wires(device, wires, wanted),
    ]);
    const heading = type ? `${name} (${type.name})` : name;
    const rows = sections.flat();
    return (rows.length ? rows : [['none']]).map(([key, ...rest]) => ({ heading, rows: [[`  ${key}`, ...rest]] }));
  }

  private async values(device: ActorHandle, wanted: Filter): Promise<Row[]> {
    const [fields, options] = await Promise.all([this.editables.fields(device), this.devices.options(device)]);
    const rows = [
      ...(await each(fields, async ({ part, type, value }) => [
        `editable:${part.name}`,
        type,
        await this.fetcher.formatValue(value),
      ])),
      ...options.map(({ key, value }) => [`option:${quote(key)}`, value]),
    ];
    return rows.filter(([step]) => wanted(step!));
  }

  private async points(device: ActorHandle, wanted: Filter): Promise<Row[]> {
    if (!(await this.bindings.available())) return [];
    const points = await this.bindings.points(device);
    return (['events', 'functions'] as const)
      .map((kind) => [kind, points[kind].filter(wanted).map(quote).join(', ')])
      .filter(([, names]) => names);
  }

  /** Its own references are among its fields. */
  private async wires(device: ActorHandle, wires: Wire[], wanted: Filter): Promise<Row[]> {
    const own = wires.filter(({ from, to, binding }) => (from === device ? binding : to === device));
    return (await each(own, (wire) => this.wiring.describe(wire))).filter(wanted).map((text) => ['wire', text]);
  }
}
