import { Editor } from '../../editor/editor';
import { isHandle, typeOf } from '../../editor/remote/proxy';
import { Toolsets } from '../../editor/toolsets/toolsets';
import { CallContext } from '../../framework/context';
import { ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { remember } from '../../base/maps';
import { PerCall } from '../../framework/tool';
import { quote } from '../../utils/names/name-syntax';
import { Names } from '../../utils/names/names';
import { type Part, type Target } from '../../utils/target';
import { identified } from '../../utils/names/identifies';
import { type Blueprint, Blueprints, type WidgetNode } from './blueprints';
import { bindingType } from './conversions';

export interface Member {
  /** As the editor spells it: a binding's path is case-sensitive. */
  name: string;
  type?: string;
}

/** The only events that are known to compile. Binding one that a widget does not declare crashes the editor. */
const EVENTS: [RegExp, string[]][] = [
  [/\.UIFrameworkCustomButtonWidget$/, ['OnButtonClicked', 'OnButtonHighlight', 'OnButtonUnhighlight']],
  [/^\/Game\/Valkyrie\/UMG\/UEFN_Button_(Loud|Quiet|Regular)\./, ['OnButtonBaseClicked', 'OnButtonCTAHighlight']],
];

/** Verse and each class of button have their own names for an event. Any of them stands for the others. */
export function withPlainEvent(text: string): string {
  return text
    .replace(/(?<=^|\.)On(Button(Base)?)?Click(ed)?$/i, 'OnClicked')
    .replace(/(?<=^|\.)(?:On(?:Button(?:CTA)?)?)?((?:Un)?highlight)(?:Event)?$/i, 'On$1');
}

export function eventsOf({ classPath }: WidgetNode): string[] {
  return EVENTS.find(([pattern]) => pattern.test(classPath))?.[1] ?? [];
}

/** What a binding can reach on a widget. */
@PerCall()
export class Bindable {
  private readonly members = new Map<string, Promise<Member[]>>();
  private readonly indexes = new WeakMap<object, Map<string, unknown>>();

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly toolsets: Toolsets,
    private readonly blueprints: Blueprints,
    private readonly names: Names,
  ) {
    context.whenStale(() => this.members.clear());
  }

  async widget(target: Target): Promise<[Blueprint, WidgetNode]> {
    if (isHandle(target) || target.kind !== 'widget') {
      throw new ToolError(`${await this.names.formatName(target)} is not a widget. Add a step such as ,widget:Buy`);
    }
    const bp = await this.blueprints.open(target);
    return [bp, this.itemOf(target, await this.blueprints.widgets(bp))];
  }

  /** The widget, field or viewmodel that a resolved step stands for. */
  itemOf<T extends { name: string }>(part: Part, items: readonly T[]): T {
    let index = this.indexes.get(items);
    if (!index) this.indexes.set(items, (index = new Map(items.map((item) => [quote(item.name), item]))));
    const item = index.get(part.name);
    if (!item) throw new ToolError(`${excerpt(part.name)} is not a whole ${part.kind}.`);
    return item as T;
  }

  properties(bp: Blueprint, widget: WidgetNode): Promise<Member[]> {
    return remember(this.members, widget.classPath, async () => {
      const args = { widgetBlueprint: bp.ref, widget: widget.ref };
      const [names, documented, fields] = await Promise.all([
        this.toolsets.call('mvvm', 'ListBindableWidgetProperties', args),
        this.editor.properties(typeOf(widget.handle)),
        this.fieldsOf(widget),
      ]);
      const own = new Set(fields.map(({ name }) => name));
      const listed = names
        .filter((name) => !own.has(name))
        .map((name) => ({ name, declared: identified(name, documented, ([key]) => key)[0]?.[1] }))
        .filter(({ name, declared }) => !/^On[A-Z]/.test(name) && !/Delegate|Event/.test(declared ?? ''));
      const values = fields.filter(({ type }) => type !== 'event');
      return [...values, ...listed.map(({ name, declared }) => ({ name, type: declared && bindingType(declared) }))];
    });
  }

  /** One of the project's own widgets, placed in another, shows its Verse fields. */
  private async fieldsOf(widget: WidgetNode): Promise<Member[]> {
    const inner = await this.blueprints.behind(widget);
    return inner ? this.blueprints.fields(inner) : [];
  }
}
