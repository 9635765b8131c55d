import { Toolsets } from '../../editor/toolsets/toolsets';
import { Fetcher } from '../../fetcher/fetcher';
import { type Blueprint, Blueprints } from '../../objects/widgets/blueprints';
import { bindsDirectly, chooseConversion, type Conversion } from '../../objects/widgets/conversions';
import { byBlueprint, type Did, Revision } from '../../objects/widgets/widget-edits';
import { type ViewBinding, Views } from '../../objects/widgets/view';
import { type End, endKey, printEnd } from '../../objects/widgets/view-text';
import { each, isItemError, ToolError } from '../../base/errors';
import { Param } from '../../framework/param';
import { PerCall } from '../../framework/tool';
import { type BindingEnd, BindingEnds } from './binding-ends';

const MODES = {
  one_way_to_destination: 'OneWayToDestination',
  one_time_to_destination: 'OneTimeToDestination',
  two_way: 'TwoWay',
  one_way_to_source: 'OneWayToSource',
} as const;
type Mode = keyof typeof MODES;
const USUAL: Mode = 'one_way_to_destination';
const MOST_LISTED = 20;

export class ViewBindingRequest {
  @Param.string('UI/HUD,field:Coins or UI/HUD,widget:Buy,event:OnClick or UI/HUD,viewmodel:V,property:P')
  source!: string;
  @Param.string('UI/HUD,widget:Score,property:Text, or an event field') destination!: string;
  @Param.choice(Object.keys(MODES), '', { optional: true }) mode?: Mode;
  @Param.string('If several fit', { optional: true }) conversion_function?: string;
}

export interface Planned {
  bp: Blueprint;
  item: string;
  source: BindingEnd;
  destination: BindingEnd;
  mode: Mode | 'event';
  conversion?: Conversion;
  /** The conversion that the editor chose by itself. */
  inferred?: string;
  /** The destination is an event field with a parameter, to which no binding passes a value. */
  dropsParameter?: boolean;
}

/** A key that no two bindings may share: a property takes one binding, and an event field takes one from each event. */
function claim(mode: string, source: End | undefined, destination: End | undefined): string {
  return [destination, mode === 'event' ? source : undefined].map((end) => end && endKey(end)).join('\n');
}

/** Checks view bindings, makes them, and reads them back. */
@PerCall()
export class ViewBinder {
  constructor(
    private readonly fetcher: Fetcher,
    private readonly toolsets: Toolsets,
    private readonly blueprints: Blueprints,
    private readonly views: Views,
    private readonly ends: BindingEnds,
    private readonly revision: Revision,
  ) {}

  async plan(requests: ViewBindingRequest[]): Promise<Planned[]> {
    await this.views.require();
    const plans = await each(requests, (request, index) => this.one(request, `bindings[${index}]`), 'bindings');
    chooseConversions(plans, requests);
    await each([...byBlueprint(plans)], ([bp, group]) => this.refuseSeconds(bp, group));
    return plans;
  }

  async add(plans: Planned[]): Promise<void> {
    await this.revision.inTurn(byBlueprint(plans), async ([bp, group]) => {
      const before = new Set((await this.views.read(bp)).bindings.map(({ id }) => id));
      const made = async (views = this.views, within = bp): Promise<ViewBinding[]> =>
        (await views.reread(within)).bindings.filter(({ id }) => !before.has(id));
      const bind = async (did: Did): Promise<void> => {
        // An event is saved without its target unless the widget's editor has been open.
        if (group.some(({ mode }) => mode === 'event')) await this.blueprints.openEditorOnce(bp);
        did('the new bindings', async (call, again) => {
          const views = call.resolve(Views);
          await views.remove(again, await made(views, again));
        });
        await each(
          group,
          (plan) => this.create(plan),
          ({ item }) => item,
        );
      };
      await this.revision.make(bp, bind, { verify: async () => verify(group, await made()) });
      return bp;
    });
  }

  private async one(request: ViewBindingRequest, item: string): Promise<Planned> {
    const { mode = USUAL, conversion_function: given } = request;
    const [source, destination] = await this.ends.pair(request.source, request.destination);
    const plan = { bp: source.bp, item, source, destination };
    if (source.type === 'event') {
      if (given || mode !== USUAL) throw new ToolError('an event takes no mode and no conversion_function.');
      const field = (await this.blueprints.fields(plan.bp)).find(({ name }) => name === destination.member);
      return { ...plan, mode: 'event', dropsParameter: !!field?.parameter };
    }
    if (mode.endsWith('destination') || (!given && bindsDirectly(destination.type, source.type)))
      return { ...plan, mode };
    throw new ToolError(`${mode} needs two ends of one type, with no conversion_function.`);
  }

  private async refuseSeconds(bp: Blueprint, group: Planned[]): Promise<void> {
    const { bindings } = await this.views.read(bp);
    const taken = new Map<string, ViewBinding | Planned>(
      bindings.map((old) => [claim(old.mode, old.sources[0], old.destination), old]),
    );
    for (const plan of group) {
      const key = claim(plan.mode, plan.source, plan.destination);
      const first = taken.get(key);
      taken.set(key, plan);
      if (!first) continue;
      const fix =
        'item' in first ? `${first.item}.` : `${await this.fetcher.formatName(first.part)}. Remove that first.`;
      throw new ToolError(`${plan.item}: ${printEnd(plan.destination)} is already bound, by ${fix}`);
    }
  }

  private async create({ bp, source, destination, mode, conversion }: Planned): Promise<void> {
    const widgetBlueprint = bp.ref;
    const to = {
      widgetBlueprint,
      destinationContext: destination.context,
      destinationPropertyPath: destination.member,
    };
    if (mode === 'event') {
      const event = { eventContext: source.context, eventPropertyPath: source.member };
      return this.toolsets.call('mvvm', 'CreateViewEventBinding', { ...to, ...event });
    }
    const bindingId = await this.toolsets.call('mvvm', 'CreateViewBinding', {
      ...to,
      sourceContext: source.context,
      sourcePropertyPath: source.member,
      conversionName: conversion && !conversion.node ? conversion.name : '',
    });
    if (/^[0-]*$/.test(bindingId)) throw new ToolError('UEFN refused this binding. get_output_log may say why.');
    if (mode !== USUAL)
      await this.toolsets.call('mvvm', 'SetBindingMode', { widgetBlueprint, bindingId, mode: MODES[mode] });
  }
}

/** One error lists every binding whose conversion is missing or wrong. */
function chooseConversions(plans: Planned[], requests: ViewBindingRequest[]): void {
  const problems = plans.flatMap((plan, at) => {
    if (!plan.mode.endsWith('destination')) return [];
    try {
      plan.conversion = chooseConversion(plan.source.type, plan.destination.type, requests[at]!.conversion_function);
      return [];
    } catch (error) {
      if (!isItemError(error)) throw error;
      return `${plan.item}: ${error.message}`;
    }
  });
  const more = problems.length > MOST_LISTED ? [`and ${problems.length - MOST_LISTED} more`] : [];
  if (problems.length) throw new ToolError(problems[0]!, [...problems.slice(1, MOST_LISTED), ...more]);
}

function verify(plans: Planned[], made: ViewBinding[]): void {
  const byClaim = new Map(made.map((found) => [claim(found.mode, found.sources[0], found.destination), found]));
  for (const plan of plans) {
    const { item, source, destination, mode, conversion } = plan;
    const found = byClaim.get(claim(mode, source, destination));
    // Between types that are not known here, the editor may infer a conversion.
    const inferred = !conversion && !(source.type && destination.type);
    const lost = [
      !found?.sources.some((end) => endKey(end) === endKey(source)) && 'binding',
      found?.mode !== mode && 'mode',
      !inferred && found?.conversion !== conversion?.name && `conversion; it chose ${found?.conversion ?? 'none'}`,
    ].find(Boolean);
    if (lost) throw new ToolError(`${item}: UEFN reported success, but did not keep the ${lost}.`);
    if (inferred) plan.inferred = found?.conversion;
  }
}
