import { VerseClasses } from '../../assets/verse-classes';
import { PerCall } from '../../framework/tool';
import { Blueprints, type Field } from '../../objects/widgets/blueprints';
import { Views } from '../../objects/widgets/view';
import { quote } from '../../utils/names/name-syntax';
import { outlineOf } from '../../verse/check/outline';
import { membersInUse, unboundButtons, unboundFields } from '../widgets/wiring';
import { type AuditCheck, type Finding, unchecked } from './finding';
import { MOST_NAMED } from './placed-devices';
import { type ProjectAsset, ProjectAssets } from './project-assets';

const isEvent = ({ type }: Field): boolean => type === 'event';
const isValue = (field: Field): boolean => !isEvent(field);

/** The severity, the step of a path, and the problem. */
const FAULTS = {
  deadButton: ['warning', 'widget', 'a button whose click has no binding does nothing. Call add_view_binding'],
  unboundEvent: ['warning', 'field', 'no button is bound to this event, so it never comes. Call add_view_binding'],
  unboundValue: ['warning', 'field', 'no widget is bound to this field, so no player sees it. Call add_view_binding'],
  unheard: ['warning', 'field', 'no Verse names this event, so its button does nothing. Await it'],
  unset: ['note', 'field', 'no Verse names this field, so it keeps its default'],
} as const;

function findingOf(where: string, fault: keyof typeof FAULTS, all: { name: string }[]): Finding[] {
  const [severity, step, problem] = FAULTS[fault];
  const names = all.slice(0, MOST_NAMED).map(({ name }) => `${step}:${quote(name)}`);
  const more = all.length > MOST_NAMED ? ` and ${all.length - MOST_NAMED} more` : '';
  return all.length ? [{ severity, where, problem: `${names.join(' ')}${more}: ${problem}` }] : [];
}

/** What one audit has read. Bound fields are judged last, since an outer blueprint may use them in place of Verse. */
interface Seen {
  /** By the blueprint's name. */
  boundFields: Map<string, Field[]>;
  usedByBindings: Set<string>;
}

/** Follows each button and Verse field of a widget to its binding, and each bound field to the project's Verse. */
@PerCall()
export class WidgetCheck implements AuditCheck {
  readonly subject = "widgets' bindings";

  constructor(
    private readonly assets: ProjectAssets,
    private readonly blueprints: Blueprints,
    private readonly views: Views,
    private readonly classes: VerseClasses,
  ) {}

  async run(): Promise<Finding[]> {
    const widgets = (await this.assets.all()).filter(({ className }) => className === 'WidgetBlueprint');
    if (!widgets.length) return [];
    if (!(await this.views.available())) return unchecked(this.subject, 'this editor has no MVVM plugin');
    const seen: Seen = { boundFields: new Map(), usedByBindings: new Set() };
    const findings = await this.assets.check(widgets, 'the check of widgets', (asset) => this.one(asset, seen));
    const words = [...(await this.classes.source()).symbols.sources].map((source) => outlineOf(source).words);
    for (const [where, fields] of seen.boundFields) {
      const idle = fields.filter(({ name }) => ![seen.usedByBindings, ...words].some((used) => used.has(name)));
      findings.push(...findingOf(where, 'unheard', idle.filter(isEvent)));
      findings.push(...findingOf(where, 'unset', idle.filter(isValue)));
    }
    return findings;
  }

  private async one({ path }: ProjectAsset, seen: Seen): Promise<Finding[]> {
    const bp = await this.blueprints.open(path);
    const [widgets, fields] = await Promise.all([this.blueprints.widgets(bp), this.blueprints.fields(bp)]);
    const { bindings } = await this.views.read(bp);
    const loose = unboundFields(fields, bindings);
    const bound = fields.filter((field) => !loose.includes(field));
    seen.boundFields.set(bp.name, bound);
    for (const name of membersInUse(bindings)) seen.usedByBindings.add(name);
    return [
      ...findingOf(bp.name, 'deadButton', unboundButtons(widgets, bindings)),
      ...findingOf(bp.name, 'unboundEvent', loose.filter(isEvent)),
      ...findingOf(bp.name, 'unboundValue', loose.filter(isValue)),
    ];
  }
}
