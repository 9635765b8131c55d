import { stemOf } from '../../verse/api/device-names';
import { isVerseDevice } from '../../assets/verse-classes';
import { Editor } from '../../editor/editor';
import { Fetcher } from '../../fetcher/fetcher';
import type { Graph } from '../../objects/devices/wiring';
import { each } from '../../base/errors';
import { PerCall } from '../../framework/tool';
import { PLACEMENT_OF, printTriple, triple } from '../../utils/geometry/vectors';
import { LevelIndex } from '../../utils/names/level-index';
import { Names } from '../../utils/names/names';
import type { AuditCheck, Finding } from './finding';
import { UnseenCheck } from './unseen';

/** What every island needs, by how its Blueprint's name starts. */
const NEEDED = [
  ['experiencesettings', 'there is no Island Settings device, so no session can start. Spawn one'],
  ['creativeplayerspawner', 'there is no spawn pad. Spawn a player_spawner_device'],
] as const;

/** Devices that are missing, or scaled. */
@PerCall()
export class PlacementCheck implements AuditCheck {
  readonly subject = 'missing and scaled devices';

  constructor(
    private readonly editor: Editor,
    private readonly fetcher: Fetcher,
    private readonly level: LevelIndex,
    private readonly names: Names,
    private readonly unseen: UnseenCheck,
  ) {}

  async run(graph: Graph): Promise<Finding[]> {
    const stems = await each([...(await this.level.classes()).keys()], async (type) =>
      stemOf(await this.names.className(type)),
    );
    const notFound = NEEDED.filter(([start]) => !stems.some((stem) => stem.startsWith(start)));
    const missing = notFound.length && (await this.unseen.anyUnloaded(graph)) ? [] : notFound;
    // A Verse device does nothing with its size.
    const sized = graph.devices.filter((device) => !isVerseDevice(device));
    const scales = (await this.editor.list(sized).column(PLACEMENT_OF.scale)).map(triple);
    const scaled = [...scales.keys()].filter((index) => scales[index]!.some((part) => Math.abs(part - 1) > 0.001));
    const warnings = await each(scaled, async (index): Promise<Finding> => {
      const where = `${await this.fetcher.formatName(sized[index]!)},property:scale`;
      return {
        severity: 'warning',
        where,
        problem: `a device is scaled ${printTriple(scales[index]!)}. Set [1,1,1], and use its size options`,
      };
    });
    return [...missing.map(([, problem]): Finding => ({ severity: 'error', where: 'level', problem })), ...warnings];
  }
}
