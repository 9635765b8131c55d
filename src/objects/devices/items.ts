import { Editor } from '../../editor/editor';
import { type Handle, isHandle, type Remote, typeOf } from '../../editor/remote/proxy';
import { Toolsets } from '../../editor/toolsets/toolsets';
import type { Array as UArray, StructBase, UObject } from '../../editor/unreal';
import { StructValue, type Value, type WireType } from '../../editor/remote/values';
import { blame, each, isItemError, ToolError } from '../../base/errors';
import { asList, excerpt, isNull, isRecord, parseIfString } from '../../base/json';
import { PerCall } from '../../framework/tool';
import { Names } from '../../utils/names/names';
import {
  type ActorHandle,
  type Change,
  type Converting,
  objectOf,
  type Cell,
  type ValuePath,
  type Writer,
} from '../../utils/target';
import { componentPart, componentsOf } from '../actors/components';
import { isByToolset, oneByOne } from '../../utils/edits/changes';

const ROW: WireType = {
  id: 0,
  lineage: ['An item'],
  fields: [
    ['item', 'Object', 'Read-Write'],
    ['count', 'int32', 'Read-Write'],
  ],
};
const SPAWNER = /^Minigame_Spawner_Component/;
const HOLDER = /^(Pickup)?ItemList(Component_C)?$/;
/** Epic's toolset takes one more item a call, and the whole list each time. */
const MOST_ITEMS = 100;
export const ITEMS_FORM = 'property:items takes [{"item": PATH, "count": 1}]';

type Row = StructValue & { fields: { item: Handle<UObject> | null; count: number } };
type Entry = { itemDefinition?: { refPath: string } | null; itemQuantity: number };

const row = (item: Value, count: Value): Row => new StructValue(ROW, { item, count }) as Row;
const locate = ({ owner }: Cell): Remote<UObject> => objectOf(owner)!.locate();

/** With no slash, it would be looked for among the actors. */
function refusePlainName(json: unknown): void {
  const item = isRecord(json) ? json.item : json;
  if (typeof item !== 'string' || /[/\\:]/.test(item)) return;
  throw new ToolError(
    `expected an item's path. Find it with list_assets, scope "fortnite" and query ${excerpt(item)}.`,
  );
}

function withForm(error: unknown): never {
  if (!isItemError(error)) throw error;
  throw new ToolError(error.message, [...error.details, ITEMS_FORM], error.hint);
}

/** `property:items`: what a spawner, a granter or a class holds, as `[{item, count}]`. */
@PerCall()
export class Items {
  private readonly writer: Writer = { stage: 'toolset', write: (changes) => this.writeHolders(changes) };

  constructor(
    private readonly editor: Editor,
    private readonly toolsets: Toolsets,
    private readonly names: Names,
  ) {}

  /** Absent if the actor holds no items. */
  async cell(actor: ActorHandle): Promise<Cell | undefined> {
    const list = componentsOf(this.editor, actor);
    const [components, names, classes] = await Promise.all([
      list.read(),
      list.column((component) => component.get_name()),
      list.column((component) => component.get_class().get_name()),
    ]);
    const find = (pattern: RegExp): number =>
      names.findIndex((name, i) => pattern.test(name) || pattern.test(classes[i]!));
    const spawner = find(SPAWNER);
    const index = spawner < 0 ? find(HOLDER) : spawner;
    if (index < 0) return undefined;
    const cell: Cell = {
      owner: componentPart(this.editor, actor, components[index]!, names[index]!),
      key: 'items',
      part: { parent: actor, kind: 'property', name: 'items' },
      accept: (...args) => this.accept(...args).catch(withForm),
      read: () => (spawner < 0 ? this.readHolder(cell) : this.readSpawner(cell)),
      writer: spawner < 0 ? this.writer : oneByOne((after, before) => this.writeSpawner(cell, after, before)),
    };
    return cell;
  }

  /** The items in a value that a cell has read, without its empty rows. */
  definitions(rows: Value): Handle<UObject>[] {
    return (rows as Row[]).flatMap(({ fields }) => (fields.item ? [fields.item] : []));
  }

  /** Whether it needs Epic's object toolset, and that is off. */
  async isHidden(cell: Cell): Promise<boolean> {
    return isByToolset(cell) && !(await this.toolsets.has('object'));
  }

  /** The same cell, whose write puts the list back as it is now, with each item's other settings. */
  async restoring(cell: Cell): Promise<Cell> {
    if (!isByToolset(cell)) {
      const list = (locate(cell).get_editor_property('ToSpawnList') as unknown as Remote<UArray>).copy();
      return { ...cell, writer: oneByOne(() => void locate(cell).set_editor_property('ToSpawnList', list)) };
    }
    const entries = await this.entries(cell);
    return { ...cell, writer: { stage: 'toolset', write: ([change]) => this.writeHolder(change!, entries) } };
  }

  private async accept(json: unknown, whole: Value, valuePath: ValuePath, converter: Converting): Promise<Value> {
    const given = valuePath.length || isNull(json) ? undefined : asList(json).map(parseIfString);
    if (given && given.length > MOST_ITEMS) throw new ToolError(`it takes at most ${MOST_ITEMS} items`);
    const convert = async (one: unknown): Promise<Value> => {
      refusePlainName(one);
      return converter.convertAt(typeof one === 'string' ? { item: one } : one, row(null, 1), []);
    };
    if (valuePath.length && valuePath.at(-1) !== 'count') refusePlainName(json);
    const rows = (await (given ? each(given, convert, '') : converter.convertAt(json, whole, valuePath))) as Row[];
    await each(rows, (one) => this.check(one), '');
    return rows;
  }

  private async check({ fields: { item, count } }: Row): Promise<void> {
    if (count < 1) throw new ToolError(`count: expected 1 or more; got ${count}`);
    if (!item) throw new ToolError('item: expected the path of an item definition');
    const type = await item.get_class().get_name();
    if ([type, ...typeOf(item).lineage].some((name) => name.includes('ItemDefinition'))) return;
    const name = excerpt(await this.names.formatName(item));
    throw new ToolError(`${name} is a ${type}, not an item definition. Look under /Game/Athena/Items.`);
  }

  private async readSpawner(cell: Cell): Promise<Value> {
    const list = this.spawnList(cell);
    const [items, counts] = await Promise.all([
      list.column((entry) => entry.get_editor_property('pickup_to_spawn')),
      list.column((entry) => entry.get_editor_property('pickup_quantity')),
    ]);
    return items.map((item, index) => row(item, counts[index]!));
  }

  /** An item that stays keeps its other settings, such as its ammunition. */
  private writeSpawner(cell: Cell, after: Value, before: Value): void {
    const old = this.spawnList(cell);
    const left = (before as Row[]).map(({ fields }): Value | undefined => fields.item);
    const entries = (after as Row[]).map(({ fields: { item, count } }) => {
      const index = left.indexOf(item);
      if (index >= 0) left[index] = undefined;
      const entry = index < 0 ? this.editor.unreal.MinigameSpawnerSpawnParams() : old.at(index).copy();
      void entry.set_editor_property('pickup_to_spawn', item);
      void entry.set_editor_property('pickup_quantity', count);
      return entry;
    });
    void locate(cell).set_editor_property('ToSpawnList', entries);
  }

  private spawnList(cell: Cell) {
    return this.editor.list(locate(cell).get_editor_property('ToSpawnList') as unknown as Remote<StructBase[]>);
  }

  private async readHolder(cell: Cell): Promise<Value> {
    return each(await this.entries(cell), async ({ itemDefinition, itemQuantity }) => {
      const path = itemDefinition?.refPath;
      return row(path ? await this.editor.unreal.load_object(null, path) : null, itemQuantity);
    });
  }

  private async entries(cell: Cell): Promise<Entry[]> {
    const instance = { refPath: await locate(cell).get_path_name() };
    const text = await this.toolsets.call('object', 'GetProperties', { instance, properties: ['itemListData'] });
    const json = parseIfString(text);
    if (isRecord(json) && Array.isArray(json.itemListData)) return json.itemListData as Entry[];
    throw new ToolError(`UEFN's item lists may have changed in this release: ${excerpt(text)}`);
  }

  private async writeHolders(changes: Change[]): Promise<void> {
    await each(changes, (change) =>
      this.writeHolder(change).catch((error) => Promise.reject(blame(change.item, error))),
    );
  }

  /** The toolset grows a list by one item a call, and only if the rest comes as it was read. */
  private async writeHolder({ cell, after }: Change, earlier?: Entry[]): Promise<void> {
    const send = async (itemListData: Entry[]): Promise<void> => {
      const instance = { refPath: await locate(cell).get_path_name() };
      await this.toolsets.call('object', 'SetProperties', { instance, values: JSON.stringify({ itemListData }) });
    };
    const left = [...(earlier ?? (await this.entries(cell)))];
    await send([]);
    for (const [index, { fields }] of (after as Row[]).entries()) {
      const [held, refPath] = await Promise.all([
        this.entries(cell),
        isHandle(fields.item) && fields.item.get_path_name(),
      ]);
      // Something was dropped, which the read-back reports.
      if (held.length !== index) return;
      const kept = left.findIndex(({ itemDefinition }) => itemDefinition?.refPath === refPath);
      const [old] = kept < 0 ? [] : left.splice(kept, 1);
      await send([...held, { ...old, itemDefinition: refPath ? { refPath } : null, itemQuantity: fields.count }]);
    }
  }
}
