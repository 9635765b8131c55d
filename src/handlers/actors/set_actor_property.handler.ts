import { Fetcher } from '../../fetcher/fetcher';
import { aloneStep, sharedAloneStep } from '../../fetcher/path';
import { CallContext } from '../../framework/context';
import { each } from '../../base/errors';
import type { Output } from '../../framework/output';
import { Param } from '../../framework/param';
import { type Handler, Tool } from '../../framework/tool';

class PropertyEdit {
  @Param.string('Such as Wall_*,property:location.z') path!: string;
  @Param.json("Plain text, an object's path, an enum's name, or JSON: 5, [1,2], some fields of a struct, null to clear")
  value!: unknown;
}

@Tool({
  name: 'set_actor_property',
  effect: 'edit',
  description:
    'Write values by path, as get_actor_property reads them. Each is read back. One undo step; a widget, a prefab or a parameter: is saved instead, in a call of its own.',
  standsAlone: ({ edits }: SetActorPropertyHandler) => edits.some(({ path }) => aloneStep(path)),
})
export class SetActorPropertyHandler implements Handler {
  @Param.objects(PropertyEdit, '') edits!: PropertyEdit[];
  @Param.boolean('Even if it stops a launch', { optional: true }) force?: boolean;

  constructor(
    private readonly fetcher: Fetcher,
    private readonly context: CallContext,
  ) {}

  async handle(out: Output): Promise<void> {
    // A mix is refused before any path is looked up.
    sharedAloneStep(this.edits.map(({ path }) => path));
    const found = await each(this.edits, ({ path }) => this.fetcher.fields(path), 'edits');
    for (const [index, { value }] of this.edits.entries()) this.context.countWrites(value, found[index]!.length);
    const assignments = found.flatMap((parts, index) =>
      parts.map((part) => ({ part, value: this.edits[index]!.value, item: `edits[${index}]` })),
    );
    await this.fetcher.assign(assignments);
    out.line(`set ${assignments.length}`);
  }
}
