import { CALL_BUILD, ProjectClasses } from '../../../assets/project-classes';
import { isVerseDevice, VerseClasses } from '../../../assets/verse-classes';
import { type Handle, typeOf } from '../../../editor/remote/proxy';
import type { UObject } from '../../../editor/unreal';
import { Opaque, StructValue, type Value } from '../../../editor/remote/values';
import { blame, each, ToolError } from '../../../base/errors';
import { checkItemCount, excerpt, isNull, isRecord, parseIfString } from '../../../base/json';
import { CallContext } from '../../../framework/context';
import { PerCall } from '../../../framework/tool';
import { mismatch } from '../../../utils/values/converter';
import { Names } from '../../../utils/names/names';
import type { ActorHandle, Converting, ValuePath } from '../../../utils/target';
import { continuing, type ListItem, listItems } from '../../../utils/values/list-edit';
import { checkRange } from '../../../utils/values/range';
import { enter, replaced } from '../../../utils/values/value-path';
import { ASSET_CLASSES, isAbstract, leafOf, type NamedShape, type Shape } from '../../../verse/editable/shape';
import type { Declared } from '../../../verse/model/declared';
import { lineageOf } from '../../../verse/model/lookup';
import { CLASS, DELETED, enumValue, isPanelOnly, isReference, NOT_BUILT, rowType, typeOfRow } from './field-values';

/** Clears an option. For clients that send only strings, since an optional string can hold the text "null". */
const UNSET = '<unset>';
const NULL_AS_TEXT = `"null" was taken as text for a ?string. To clear one, send null or "${UNSET}".`;

interface Place {
  shape: Shape;
  /** Undefined in a row that is not made yet. */
  current: Value | undefined;
  converter: Converting;
  inStruct?: boolean;
}

/** Turns a caller's JSON into a value of a field's Verse type. */
@PerCall()
export class FieldConverter {
  private collator?: Intl.Collator;

  constructor(
    private readonly context: CallContext,
    private readonly classes: VerseClasses,
    private readonly project: ProjectClasses,
    private readonly names: Names,
  ) {}

  /** Converts for a place inside a value, and returns the whole. */
  async convertAt(json: unknown, place: Place, [key, ...rest]: ValuePath): Promise<Value> {
    if (key === undefined) return this.convert(json, place);
    const { current = null } = place;
    const shape = place.shape.kind === 'option' ? place.shape.of : place.shape;
    const inner = enter(current, key);
    const field = typeOfRow(current)?.editables.find(({ name }) => name === inner.key);
    const inStruct = field ? shape.kind === 'struct' : place.inStruct;
    const next = { ...place, shape: 'of' in shape ? shape.of : field!.shape, current: inner.value, inStruct };
    try {
      return replaced(current, inner.key, await this.convertAt(json, next, rest));
    } catch (error) {
      throw blame(typeof inner.key === 'number' ? `[${inner.key}]` : inner.key, error);
    }
  }

  /** Undefined where the actor's Verse class is not known. */
  async fits(actor: ActorHandle, { kind, declared }: NamedShape): Promise<boolean | undefined> {
    if (isVerseDevice(actor) !== (kind === 'script')) return false;
    const own = await this.classes.forActor(actor);
    if (own) return lineageOf(own).includes(declared);
    return typeOf(actor).lineage.includes('BuildingActor') ? undefined : false;
  }

  private async convert(json: unknown, place: Place): Promise<Value> {
    const { shape, current, converter } = place;
    // What was printed can be sent back.
    if (current instanceof Opaque && json === `<${current.kind}>`) return current;
    // A new row cannot take what was printed for an old one, and keeps its default there.
    if (current === undefined && (shape.kind === 'unsupported' || isPanelOnly(shape)) && /^<.*>$/.test(String(json)))
      return new Opaque(shape.text);
    if (current === NOT_BUILT) throw new ToolError(`the last build does not have it as ${shape.text}. ${CALL_BUILD}`);
    if (leafOf(shape).kind === 'unsupported' || isPanelOnly(shape)) {
      throw new ToolError(`a field of type ${shape.text} can be set only in the Details panel`);
    }
    switch (shape.kind) {
      case 'int':
      case 'float':
        return this.toNumber(json, place, shape);
      case 'logic':
        return converter.convert(json, false);
      case 'enum':
        return converter.convert(json, enumValue(shape.declared, ''));
      case 'option':
        if (json === 'null' && shape.of.kind === 'string') this.context.notes.add(NULL_AS_TEXT);
        else if (isEmpty(json) || json === UNSET) return null;
        return this.convert(json, { ...place, shape: shape.of });
      case 'list':
        return this.toList(json, { ...place, shape: shape.of });
      case 'row':
      case 'struct':
        return this.toRow(parseIfString(json), place, shape);
      case 'asset':
        return isEmpty(json) ? null : this.toAsset(json, converter, shape);
      case 'wrapper':
      case 'script': {
        const actors = await this.toActors(json, converter, shape);
        if (actors.length > 1) throw new ToolError(`${excerpt(json)} names ${actors.length} actors, not one`);
        return actors[0]!;
      }
      default:
        return converter.convert(json, '');
    }
  }

  private async toNumber(
    json: unknown,
    place: Place,
    shape: Extract<Shape, { kind: 'int' | 'float' }>,
  ): Promise<Value> {
    const value = (await place.converter.convert(json, 0, shape.kind === 'int' ? 'int64' : 'double')) as number;
    checkRange(value, shape.limits, json);
    // A struct is read back as text, with six decimals.
    return place.inStruct && shape.kind === 'float' ? Number(value.toFixed(6)) : value;
  }

  /** `place.shape` is the items'. */
  private async toList(json: unknown, place: Place): Promise<Value> {
    const { shape, converter } = place;
    const current = Array.isArray(place.current) ? place.current : [];
    const items = listItems(json, current.length);
    const convert = async ({ json: item, from }: ListItem, index: number): Promise<Value[]> => {
      if (item === undefined) return [current[from!]!];
      if (isReference(shape)) return this.toActors(item, converter, shape as NamedShape);
      // Only a row has parts that could come from another item.
      const was = from ?? (hasRows(shape) ? undefined : index);
      return [await this.convert(item, { ...place, current: was === undefined ? undefined : current[was] })];
    };
    const converted = await each(items, convert, '');
    const values = converted.flat();
    checkItemCount(values.length);
    const isWhole = items.every((item) => item.json !== undefined);
    if (isWhole && !hasRows(shape)) return values;
    if (items.length && items.every(({ from }) => from === undefined) && isWhole && current.some(hasUnreadable)) {
      this.context.notes.add(
        'A list of another length has new rows, without what only the Details panel sets. {"$remove"} and {"$append"} keep the other rows whole.',
      );
    }
    return continuing(
      values,
      current,
      items.flatMap((item, index) => converted[index]!.map(() => item)),
    );
  }

  /** Fields that are left out stay as they are, or have their defaults in a new row. */
  private async toRow(json: unknown, place: Place, shape: NamedShape): Promise<Value> {
    const was = typeOfRow(place.current);
    const declared = await this.rowClass(isRecord(json) ? json[CLASS] : undefined, shape, was?.declared);
    const type = rowType(await this.classes.program(), declared);
    const names = type.editables.map(({ name }) => name);
    const listed = declared.origin === 'built-in' && Array.isArray(json) && json.length === names.length;
    const given = listed ? Object.fromEntries(names.map((name, index) => [name, json[index]])) : json;
    if (!isRecord(given)) throw mismatch(`an object with some of ${names.join(', ')}`, json);
    const named: Record<string, Value> =
      declared === shape.declared ? {} : { [CLASS]: await this.project.nameOf(declared) };
    const row = was === type ? (place.current as StructValue) : new StructValue(type, named);
    const entries = Object.entries(given).filter(([key]) => key !== CLASS);
    const parts = await each(entries, async ([key, part]) => {
      const whole = await this.convertAt(part, { ...place, shape, current: row }, [key]);
      const { key: name, value } = enter(whole, key);
      return [name, value] as const;
    });
    return new StructValue(type, { ...row.fields, ...Object.fromEntries(parts) });
  }

  private async rowClass(name: unknown, { kind, declared }: NamedShape, was?: Declared): Promise<Declared> {
    if (kind === 'struct') return declared;
    const extendsIt = (type: Declared): boolean => lineageOf(type).includes(declared) && !isAbstract(type);
    if (name !== undefined && typeof name !== 'string') throw mismatch(`a class's name as "${CLASS}"`, name);
    const chosen = name === undefined ? (was ?? declared) : await this.project.find(name, extendsIt);
    if (!chosen || isAbstract(chosen)) {
      const heirs = await each((await this.project.all()).filter(extendsIt), (type) => this.project.nameOf(type));
      throw new ToolError(`a row of ${declared.name} needs "${CLASS}", one of: ${heirs.join(', ')}`);
    }
    await this.project.built(chosen);
    return chosen;
  }

  /** A selector's actors come in the order of their names, since the level's own order changes when it is loaded. */
  private async toActors(json: unknown, converter: Converting, shape: NamedShape): Promise<(ActorHandle | null)[]> {
    if (isEmpty(json)) return [null];
    if (typeof json !== 'string') throw mismatch(`the name of a ${shape.text}, or null`, json);
    const actors = await converter.fetchActors(json);
    await each(actors, (actor) => this.check(actor, shape));
    if (actors.length < 2) return actors;
    const named = await each(actors, async (actor) => ({ actor, name: await this.names.formatName(actor) }));
    const collator = (this.collator ??= new Intl.Collator('en', { numeric: true }));
    return named.toSorted((a, b) => collator.compare(a.name, b.name)).map(({ actor }) => actor);
  }

  private async check(actor: ActorHandle, shape: NamedShape): Promise<void> {
    const fits = await this.fits(actor, shape);
    if (fits) return;
    const [name, own] = await Promise.all([this.names.formatName(actor), this.classes.forActor(actor)]);
    const what = own?.name ?? (await this.names.className(await actor.get_class()));
    const doubt = fits === undefined ? ', whose Verse class is not known' : '';
    throw new ToolError(`it takes a ${shape.text}, and ${name} is a ${what}${doubt}.`);
  }

  private async toAsset(json: unknown, converter: Converting, { declared }: NamedShape): Promise<Value> {
    const asset = (await converter.convert(json, null)) as Handle<UObject>;
    const { lineage } = typeOf(asset);
    if (ASSET_CLASSES.get(declared.name)!.some((type) => lineage.includes(type))) return asset;
    throw new ToolError(`it takes a ${declared.name}, and ${excerpt(json)} is a ${lineage[0]}.`);
  }
}

function hasRows(shape: Shape): boolean {
  return ['row', 'struct'].includes(leafOf(shape).kind);
}

function hasUnreadable(value: Value): boolean {
  if (value instanceof Opaque) return value !== DELETED;
  return (Array.isArray(value) ? value : value instanceof StructValue ? Object.values(value.fields) : []).some(
    hasUnreadable,
  );
}

function isEmpty(json: unknown): boolean {
  return isNull(json) || json === `<${DELETED.kind}>`;
}
