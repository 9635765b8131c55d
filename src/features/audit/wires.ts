import { isVerseDevice, VerseClasses } from '../../assets/verse-classes';
import { TOOLSETS_SETTING } from '../../editor/connection/epic-server';
import { Editables } from '../../objects/devices/editables/editables';
import { Fetcher } from '../../fetcher/fetcher';
import { type Graph, type Wire, Wiring } from '../../objects/devices/wiring';
import { isReference } from '../../objects/devices/editables/field-values';
import { andMore } from '../../base/counted';
import { each } from '../../base/errors';
import { pushTo } from '../../base/maps';
import { nearest } from '../../base/nearest';
import { PerCall } from '../../framework/tool';
import { Names } from '../../utils/names/names';
import type { ActorHandle, Part } from '../../utils/target';
import type { NamedShape } from '../../verse/editable/shape';
import type { Declared } from '../../verse/model/declared';
import { lineageOf } from '../../verse/model/lookup';
import type { AuditCheck, Finding } from './finding';

const MOST_SPARE = 3;
/** Each faulty field is compared with this many names at most. */
const MOST_COMPARED = 50;

/** References and bindings that lead nowhere, or to the wrong thing. */
@PerCall()
export class WireCheck implements AuditCheck {
  readonly subject = 'wires';

  constructor(
    private readonly fetcher: Fetcher,
    private readonly wiring: Wiring,
    private readonly editables: Editables,
    private readonly classes: VerseClasses,
    private readonly names: Names,
  ) {}

  async run(graph: Graph): Promise<Finding[]> {
    const [faulty, own] = [graph.wires.filter(isFaulty), graph.devices.filter(isVerseDevice)];
    const empty = (await each(own, (device) => this.emptyLists(graph, device))).flat();
    const unused = faulty.length || empty.length ? await this.unusedByType(graph) : undefined;
    const [wires, lists, orphans] = await Promise.all([
      each(faulty, (wire) => this.explain(wire, unused)),
      each(empty, async ({ part, wanted }): Promise<Finding> => {
        const problem = `an empty list of ${wanted.name}${await this.hint(part.name, unused?.get(wanted))}`;
        return { severity: 'note', where: await this.fetcher.formatName(part), problem };
      }),
      each(own, async (device): Promise<Finding[]> => {
        if (await this.editables.classOf(device)) return [];
        const problem =
          "its Verse class is not in the project's code. Restore the class and build, or delete the device";
        return [{ severity: 'broken', where: await this.fetcher.formatName(device), problem, blocks: 'maybe' }];
      }),
    ]);
    const hidden: Finding[] = graph.hasBindings
      ? []
      : [{ severity: 'unchecked', where: 'event bindings', problem: `they need ${TOOLSETS_SETTING}` }];
    return [...orphans.flat(), ...wires, ...lists, ...hidden];
  }

  /** Lists of references that hold none. They have no wire, so the graph shows nothing wrong. */
  private async emptyLists(graph: Graph, device: ActorHandle): Promise<{ part: Part; wanted: Declared }[]> {
    const wired = graph.touching(device).flatMap(({ from, editable }) => (from === device && editable) || []);
    const filled = new Set(wired.map(({ part }) => part.field.cell.key));
    return (await this.editables.declared(device)).flatMap(({ name, property, shape }) =>
      shape.kind === 'list' && isReference(shape.of) && !filled.has(property)
        ? { part: { parent: device, kind: 'editable', name }, wanted: (shape.of as NamedShape).declared }
        : [],
    );
  }

  /** Those whose names are like the field's come first. */
  private async hint(field: string, spare: ActorHandle[] = []): Promise<string> {
    if (!spare.length) return '';
    const names = await each(spare.slice(0, MOST_COMPARED), (device) => this.names.formatName(device));
    const ranked = [...new Set([...nearest(field, names), ...names])];
    return `. In no field yet: ${andMore(ranked.slice(0, MOST_SPARE), spare.length)}`;
  }

  /** The devices that no Verse field refers to, under each class that they are. */
  private async unusedByType({ devices, wires }: Graph): Promise<Map<Declared, ActorHandle[]>> {
    const used = new Set(wires.map(({ editable, to }) => editable && to));
    const unused = devices.filter((device) => !used.has(device));
    const types = await each(unused, (device) => this.classes.forActor(device));
    const byType = new Map<Declared, ActorHandle[]>();
    for (const [at, type] of types.entries()) {
      for (const base of type ? lineageOf(type) : []) pushTo(byType, base, unused[at]!);
    }
    return byType;
  }

  private async explain(wire: Wire, unused?: Map<Declared, ActorHandle[]>): Promise<Finding> {
    if (wire.binding) {
      const problem = `a binding's source is gone or unloaded: ${await this.wiring.describe(wire)}. If gone, remove the binding in the Details panel`;
      return { severity: 'broken', where: await this.fetcher.formatName(wire.to), problem };
    }
    const { state, wanted, target } = wire.editable.reference!;
    const where = await this.fetcher.formatName(wire.editable.part);
    const type = `its type is ${wanted.name}${await this.hint(wire.editable.part.name, unused?.get(wanted))}`;
    if (state === 'unset') return { severity: 'error', where, problem: `unset; ${type}`, blocks: 'no' };
    const is =
      state === 'dangling'
        ? 'its actor is gone or unloaded'
        : `${await this.fetcher.formatName(target!)} is of another type`;
    return { severity: 'broken', where, problem: `${is}; ${type}` };
  }
}

function isFaulty({ from, editable }: Wire): boolean {
  const reference = editable?.reference;
  return reference ? reference.state !== 'set' && !(reference.state === 'unset' && reference.optional) : !from;
}
