// Turns the data of a level into objects.
import { listSome } from '../../../base/counted';
import { isRecord } from '../../../base/json';
import { remember } from '../../../base/maps';
import { caseless } from '../../../base/spelling';
import { Catalogue } from '../../api/catalogue';
import { deviceKey } from '../../api/device-names';
import { fieldsOf, isAbstract, type NamedShape, plainFieldsOf, type Shape } from '../../editable/shape';
import type { Declared } from '../../model/declared';
import { lineageOf } from '../../model/lookup';
import { fromText } from '../../run/values/lists';
import { type Instance, Opaque, Some, type Value } from '../../run/values/value';
import type { Island } from '../island';
import type { Level, LevelObject, LevelValue } from '../level/level';
import type { Placed } from './placed';
import { poseFrom } from './pose';

type Fields = Record<string, LevelValue>;

const MOST_NAMED = 6;

/** A class by its path, by the editor's name for it, or by a name that only one class has. The project's own comes first. */
export function classNamed(name: string, { program: { symbols, versePath } }: Island): Declared | undefined {
  if (name.startsWith('/')) return symbols.at(name);
  const inProject = symbols.at(`${versePath}/${name.replaceAll(/[-.]/g, '/')}`);
  if (inProject?.kind === 'class') return inProject;
  const named = Catalogue.of(symbols)
    .named(name)
    .filter((each) => each.kind === 'class' && each.name === name);
  const own = named.filter(({ origin }) => origin !== 'built-in');
  const found = own.length ? own : named;
  return found.length === 1 ? found[0] : undefined;
}

export function loadLevel(level: Level, island: Island): void {
  island.part(LevelLoader).load(level);
}

/** The Verse values of a type's `@editable` fields. */
export function fieldsFrom(given: Fields | undefined, type: Declared, island: Island): Record<string, Value> {
  const loader = island.part(LevelLoader);
  const fields = loader.fields(given, type, type.name);
  loader.noteLacking();
  return fields;
}

/** The Verse values of one of Epic's components. The editor also holds many that Verse cannot see, which get no note. */
export function plainValuesFrom(given: Fields, type: Declared, island: Island): Record<string, Value> {
  return island.part(LevelLoader).plainValues(given, type);
}

/** The level's entities by their ids, for the fields that refer to them. */
export class EntityIds {
  readonly instances = new Map<string, Instance>();
}

class LevelLoader {
  private readonly classes = new Map<string, Declared | undefined>();
  /** Props, and devices whose class is not known, by id. The first field that refers to one tells its class. */
  private readonly unclassed = new Map<string, LevelObject>();
  private readonly made = new Map<LevelObject, Placed>();
  /** The fields that a captured level has no value for. */
  private readonly lacking = new Set<string>();
  private readonly plainFields = new Map<Declared, ReturnType<typeof plainFieldsOf>>();
  private noted = 0;

  constructor(private readonly island: Island) {}

  load(level: Level): void {
    const { machine, objects } = this.island;
    // References may form a circle, so all objects exist before any gets its fields.
    for (const data of level.objects) {
      const type = data.class === undefined ? undefined : this.classOf(data.class);
      if (type) this.make(data, type);
      else if (data.class === undefined || data.class.endsWith('_C')) this.unclassed.set(data.id ?? data.label, data);
      else if (deviceKey(data.class) !== 'islandsettings') this.noteUnknown(data.class, data.label);
    }
    for (const object of this.made.values()) machine.rebuild(object.instance, object.givenFields?.());
    for (const data of this.unclassed.values()) machine.rebuild(this.make(data, this.plainClassOf(data)).instance);
    this.unclassed.clear();
    for (const data of level.objects) if (this.made.has(data)) objects.add(this.made.get(data)!.instance, data.label);
    this.noteLacking();
  }

  noteLacking(): void {
    const fresh = [...this.lacking].slice(this.noted);
    const names = listSome(fresh, MOST_NAMED);
    if (fresh.length) this.island.notes.add(`not built yet or not readable, so left at the default: ${names}`);
    this.noted = this.lacking.size;
  }

  /** `path` names the holder of the fields, for notes. */
  fields(given: Fields = {}, type: Declared, path: string): Record<string, Value> {
    const { island } = this;
    const fields = fieldsOf(island.program, type);
    for (const key of Object.keys(given))
      if (key !== 'class' && !fields.some(({ name }) => name === key))
        island.notes.add(`the level's value for ${JSON.stringify(key)} was not used: ${type.name} has no such field`);
    const entries = fields.flatMap(({ name, shape }) => {
      const isGiven = Object.hasOwn(given, name);
      // SpawnProp says what it assumes of such an asset.
      if (!isGiven && island.level?.isCaptured && shape.text !== 'creative_prop_asset')
        this.lacking.add(`${type.name}.${name}`);
      const value = isGiven ? this.value(given[name]!, shape, `${path}.${name}`) : undefined;
      return value === undefined ? [] : [[name, value] as const];
    });
    return Object.fromEntries(entries);
  }

  plainValues(given: Fields, type: Declared): Record<string, Value> {
    const entries = remember(this.plainFields, type, () => plainFieldsOf(this.island.program, type))
      .filter(({ name }) => Object.hasOwn(given, name))
      .map(({ name, shape }) => [name, this.value(given[name]!, shape, `${type.name}.${name}`)] as const);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  private classOf(name: string): Declared | undefined {
    return remember(this.classes, name, () => {
      const [{ devices }, key] = [Catalogue.of(this.island.program.symbols), deviceKey(name)];
      const fits = (device: Declared): boolean => device.origin === 'built-in' && deviceKey(device.name) === key;
      return classNamed(name, this.island) ?? devices.find(fits);
    });
  }

  private plainClassOf(data: LevelObject): Declared {
    const name = data.class ? 'creative_device_base' : 'creative_prop';
    return this.island.machine.typeOf(`/Fortnite.com/Devices/${name}`).declared!;
  }

  private noteUnknown(name: string, label: string): [] {
    this.island.notes.add(`${JSON.stringify(label)} has ${JSON.stringify(name)}, which is no class that is known`);
    return [];
  }

  private make(data: LevelObject, type: Declared): Placed {
    const { island } = this;
    const object = island.objects.of(island.machine.blank(type));
    object.label = data.label;
    object.pose = poseFrom(data.transform);
    object.tags = (data.tags ?? []).flatMap((tag) => classNamed(tag, island) ?? this.noteUnknown(tag, data.label));
    object.bindings = data.bindings ?? [];
    object.items = data.items;
    if (type.origin !== 'source') object.options = data.options ?? {};
    else object.givenFields = (): Record<string, Value> => this.fields(data.fields, type, object.name);
    island.objects.byId.set(data.id ?? data.label, object);
    this.made.set(data, object);
    return object;
  }

  /** Undefined leaves the default. So does a value that does not fit, as when the field's type has changed since the build. */
  private value(value: LevelValue, shape: Shape, path: string): Value {
    if (value === null) return shape.kind === 'option' ? false : undefined;
    const { machine, notes } = this.island;
    const misfit = (why = `is no ${shape.text}`): undefined =>
      void notes.add(`the value ${JSON.stringify(value).slice(0, 80)} of ${path} ${why}, so the default was used`);
    switch (shape.kind) {
      case 'int':
        // JSON holds the largest ones as text.
        if (typeof value === 'string' && /^-?\d{16,19}$/.test(value))
          return Number.isSafeInteger(+value) ? +value : BigInt(value);
        return Number.isSafeInteger(value) ? (value as number) : misfit();
      case 'float':
        if (typeof value === 'string' && /^(?:-?Infinity|NaN)$/.test(value)) return Number(value);
        return typeof value === 'number' ? value : misfit();
      case 'logic':
        return typeof value === 'boolean' ? value : misfit();
      case 'string':
        return typeof value === 'string' ? fromText(value) : misfit();
      case 'enum': {
        const member = shape.declared.all.find(({ name }) => name === value);
        return member ? machine.enumerator(shape.declared, member.name) : misfit();
      }
      case 'option': {
        const inner = this.value(value, shape.of, path);
        return inner === undefined ? undefined : new Some(inner);
      }
      case 'list': {
        if (!Array.isArray(value)) return misfit();
        const { of } = shape;
        const unset = (): Value => ('declared' in of && of.kind !== 'enum' ? machine.make(of.declared) : undefined);
        const items = value.map((item, index) => this.value(item, of, `${path}[${index}]`) ?? unset());
        return items.includes(undefined) ? misfit() : items;
      }
      case 'struct':
      case 'row':
        return this.row(value, shape, path) ?? misfit();
      case 'wrapper':
      case 'script': {
        if (typeof value !== 'string') return misfit();
        const instance = this.referred(value, shape)?.instance;
        if (!instance) return misfit('is not in the level');
        return machine.typeOf(shape.declared).accepts(instance) ? instance : misfit();
      }
      case 'asset':
        return Object.assign(machine.make(shape.declared), { native: new Opaque(JSON.stringify(value)) });
      default:
        if (shape.text !== 'entity' || typeof value !== 'string') return misfit('cannot be read');
        return this.island.part(EntityIds).instances.get(value) ?? misfit('is not in the level');
    }
  }

  private row(value: LevelValue, { kind, declared }: NamedShape, path: string): Instance | undefined {
    const { island } = this;
    const axes = fieldsOf(island.program, declared).map(({ name }) => name);
    if (Array.isArray(value) && kind === 'struct' && value.length === axes.length)
      value = Object.fromEntries(value.map((part, index) => [axes[index]!, part]));
    if (!isRecord(value)) return undefined;
    // In a component, the editor spells the fields of Epic's structs in lower case.
    const spelt = (key: string): string =>
      (declared.origin !== 'source' && axes.find((axis) => caseless(axis) === key)) || key;
    value = Object.fromEntries(Object.entries(value).map(([key, part]) => [spelt(key), part]));
    const type = typeof value.class === 'string' ? classNamed(value.class, island) : declared;
    if (!type || !lineageOf(type).includes(declared) || isAbstract(type)) return undefined;
    return island.machine.make(type, this.fields(value, type, path));
  }

  private referred(id: string, { kind, declared }: NamedShape): Placed | undefined {
    const data = this.unclassed.get(id);
    if (data && kind === 'wrapper') {
      this.unclassed.delete(id);
      const isAnything = isAbstract(declared) || declared.name.startsWith('creative_object');
      this.make(data, isAnything ? this.plainClassOf(data) : declared);
    }
    return this.island.objects.byId.get(id);
  }
}
