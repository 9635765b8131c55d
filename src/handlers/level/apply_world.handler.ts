import { Fetcher } from '../../fetcher/fetcher';
import { Breakage } from '../../features/actors/breakage';
import { Removal } from '../../features/actors/removal';
import { AssetSpellings } from '../../features/world-file/asset-spellings';
import { Builder } from '../../features/world-file/applier';
import { printDifference, summary } from '../../features/world-file/describe';
import { differenceOf } from '../../features/world-file/difference';
import { EntityComparer } from '../../features/world-file/entities/difference';
import { EntityEdits } from '../../objects/entities/entity-edits';
import { listSome } from '../../base/counted';
import { Matcher } from '../../features/world-file/matcher';
import { PanelOnlyFields } from '../../features/world-file/panel-only';
import { WorldLevelReader } from '../../features/world-file/level-reader';
import { LeftAlone } from '../../features/world-file/left-alone';
import type { WorldFile } from '../../features/world-file/print';
import { Wiring } from '../../objects/devices/wiring';
import type { ActorHandle } from '../../utils/target';
import { CallContext } from '../../framework/context';
import { DryRunStop, each, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import type { Output } from '../../framework/output';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';
import { identifies } from '../../utils/names/identifies';
import { WorldFiles } from '../../features/world-file/storage';

const MOST_NAMED = 20;

@Tool({
  name: 'apply_world',
  effect: 'destroy',
  needs: ['actors'],
  description: 'Make the level match a world file. One undo step.',
})
export class ApplyWorldHandler implements Handler {
  @Param.string("From the project's folder") file!: string;
  @Param.boolean('Delete what it covers but lacks', { optional: true }) prune?: boolean;
  @Param.boolean('Only print the difference', { optional: true }) dry_run?: boolean;
  @Param.boolean('Even if it stops a launch', { optional: true }) force?: boolean;

  constructor(
    private readonly context: CallContext,
    private readonly fetcher: Fetcher,
    private readonly files: WorldFiles,
    private readonly levelReader: WorldLevelReader,
    private readonly matcher: Matcher,
    private readonly builder: Builder,
    private readonly spellings: AssetSpellings,
    private readonly removal: Removal,
    private readonly breakage: Breakage,
    private readonly panelOnly: PanelOnlyFields,
    private readonly leftAlone: LeftAlone,
    private readonly wiring: Wiring,
    private readonly comparer: EntityComparer,
    private readonly entityEdits: EntityEdits,
  ) {}

  async handle(out: Output): Promise<void> {
    const { prune = false } = this;
    const world = this.files.read(await this.files.locate(this.file));
    if (prune) await this.checkPrunable(world);
    const entities = await this.comparer.compare(world, prune);
    if (entities) await this.entityEdits.reach(entities.plan);
    await this.panelOnly.drop(world.entries);
    const { pairs, extras, uncaptured } = await this.matcher.match(world, prune);
    const difference = differenceOf(world.entries, pairs, prune);
    await this.leftAlone.note(world, pairs, difference);
    if (!world.hasBindings) difference.unbinds = [];
    if (difference.spawns.length) await this.checkLoaded();
    await this.builder.check(difference);
    await this.builder.dropNoOps(difference);
    const doomed = prune ? extras.filter(({ partial }) => !partial) : [];
    const kept = extras.filter(({ partial }) => !prune || partial).map(({ actor }) => actor!);
    const counts = summary(difference, doomed, entities);
    const names = [
      await this.fetcher.formatSome(prune ? [...kept, ...uncaptured] : kept),
      entities && listSome(entities.kept, MOST_NAMED),
    ]
      .filter(Boolean)
      .join(', ');
    const dry = this.dry_run || this.context.dryRun;
    const verdict = counts ? `${dry ? 'would' : 'applied:'} ${counts}` : 'no difference';
    if (dry) await this.builder.rehearse(difference);
    else await this.builder.build(world.entries, difference);
    if (!dry) await this.spellings.checkKnown(difference);
    else if (difference.spawns.some(({ values }) => values)) this.context.notes.add("Unchecked: new actors' values.");
    if (!dry && entities && Object.values(entities.counts).some(Boolean)) await this.entityEdits.apply(entities.plan);
    if (dry && entities?.counts.create) this.context.notes.add("Unchecked: new entities' values.");
    const going = doomed.map(({ actor }) => actor!);
    const reparented = difference.edits.flatMap(({ path, entry }) => (path === 'parent' && entry.actor) || []);
    if (going.length) await this.breakage.note(going, reparented);
    const cut = !going.length ? [] : dry ? await this.wouldCut(going) : await this.removal.delete(going);
    const why = prune ? 'as no file could restore them' : 'without prune';
    const [spared, cuts] = [
      names ? [`Not in the file, and kept ${why}: ${names}`] : [],
      cut.map((wire) => `cut ${wire}`),
    ];
    if (this.context.dryRun) throw new DryRunStop(verdict, Boolean(counts), [...spared, ...cuts]);
    for (const line of [verdict, ...spared, ...(dry ? [] : cuts)]) out.line(line);
    if (dry) printDifference(out, difference, doomed, cut, entities?.rows);
  }

  private async wouldCut(actors: ActorHandle[]): Promise<string[]> {
    const going = new Set(actors);
    const cut = (await this.wiring.touching(actors)).filter(
      ({ from, to }) => from && to && going.has(from) !== going.has(to),
    );
    return each(cut, (wire) => this.wiring.describe(wire));
  }

  private async checkPrunable({ level: exported, covers }: WorldFile): Promise<void> {
    if (!covers.length) {
      throw new ToolError(
        'The file has no "covers", so prune could delete nothing. Leave prune out, or give the file selectors: "covers": ["folder:Plot"].',
      );
    }
    const open = await this.levelReader.levelName();
    if (identifies(exported, open)) return;
    throw new ToolError(`The file covers the level ${excerpt(exported)}, so it cannot prune ${excerpt(open)}.`);
  }

  private async checkLoaded(): Promise<void> {
    if (!(await this.levelReader.unloaded())) return;
    throw new ToolError('Some actors are not loaded, and might be placed twice. Ask the user to load the whole level.');
  }
}
