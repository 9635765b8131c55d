import { counted } from '../../base/counted';
import { each } from '../../base/errors';
import { TOOLSETS_SETTING } from '../../editor/connection/epic-server';
import { PerCall } from '../../framework/tool';
import { Items, ITEMS_FORM } from '../../objects/devices/items';
import type { Graph } from '../../objects/devices/wiring';
import { Names } from '../../utils/names/names';
import { DEVICE_WEIGHT, Slices } from '../../utils/slices';
import type { ActorHandle } from '../../utils/target';
import { Disallowed } from './disallowed';
import { type AuditCheck, type Finding, unchecked, warning } from './finding';
import { MOST_NAMED, PlacedDevices } from './placed-devices';

/** Devices that hold items, as `deviceKey` gives them. A giver does nothing while it is empty. */
const GIVERS = ['itemgranter', 'itemspawner'];
const LOADOUTS = ['classdesigner', 'teamsettingsandinventory'];

/** Granters and spawners that are empty, and items that an island may not use. */
@PerCall()
export class ItemCheck implements AuditCheck {
  readonly subject = "devices' items";

  constructor(
    private readonly names: Names,
    private readonly placed: PlacedDevices,
    private readonly items: Items,
    private readonly disallowed: Disallowed,
    private readonly slices: Slices,
  ) {}

  async run(graph: Graph, earlier: readonly Finding[]): Promise<Finding[]> {
    const placed = async (keys: string[]) => (await each(keys, (key) => this.placed.ofKind(graph, key))).flat();
    const [givers, loadouts] = await Promise.all([placed(GIVERS), placed(LOADOUTS)]);
    const devices = [...givers, ...loadouts];
    const read = (some: ActorHandle[]) => each(some, (device) => this.held(device));
    const held = await this.slices.map(devices, read, () => DEVICE_WEIGHT);
    const uses = devices.flatMap((actor, at) => (held[at] ?? []).map((path) => ({ actor, path })));
    const fix = 'Take it out of property:items';
    const findings = await this.disallowed.among(uses, earlier, fix);
    findings.push(...(await this.disallowed.unlisted(uses, [...earlier, ...findings], fix)));
    const empty = givers.filter((_, at) => held[at]?.length === 0);
    if (empty.length) {
      const problem = `it holds no items, so it gives nothing. ${ITEMS_FORM}`;
      findings.push(warning(await this.names.formatSome(empty, MOST_NAMED), problem));
    }
    const hidden = givers.filter((_, at) => !held[at]).length;
    if (hidden)
      findings.push(...unchecked(`the items of ${counted(hidden, 'device')}`, `they need ${TOOLSETS_SETTING}`));
    return findings;
  }

  /** Object paths. Undefined if the editor does not show them. */
  private async held(device: ActorHandle): Promise<string[] | undefined> {
    const cell = await this.items.cell(device);
    if (!cell || (await this.items.isHidden(cell))) return undefined;
    return each(this.items.definitions(await cell.read()), (item) => item.get_path_name());
  }
}
