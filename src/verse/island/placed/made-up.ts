// What stands in for a level: one of each Verse device, and a stand-in for each reference. It also wires what a script places.
import { remember } from '../../../base/maps';
import { isDevice } from '../../api/catalogue';
import { fieldsOf, isAbstract, leafOf, type NamedShape, type Shape } from '../../editable/shape';
import type { Declared } from '../../model/declared';
import { lineageOf } from '../../model/lookup';
import {
  type FieldKey,
  type Instance,
  isStruct,
  Some,
  type TypeValue,
  type Value,
  withField,
} from '../../run/values/value';
import { has } from '../../syntax/tree';
import type { Island } from '../island';
import { Placed } from './placed';
import { notesOn, wantedOf } from './unplaced';

/** How many there are in a list of references. */
export const A_FEW = 3;
/** Lists in rows in lists grow fast, so deeper ones stay empty. */
const MAX_FILLED_DEPTH = 2;

/** Where a value is. */
interface Site {
  device: Placed;
  path: string;
  depth: number;
  /** Whether an empty list or option gets something. What the script gave stays as it is. */
  fills: boolean;
  seen: Set<Instance>;
}

/** An `@editable` field that may hold a reference. */
interface WirableField {
  name: string;
  key: FieldKey;
  shape: Shape;
}

export class MadeUp {
  /** The stand-ins that were made for each device, by the path of their field. They last from round to round. */
  private readonly standIns = new Map<Placed, Map<string, Placed>>();
  /** Keeps the stand-ins of each class of NPC behaviour. */
  private readonly holders = new Map<Declared, Placed>();
  private readonly wirable = new Map<TypeValue, WirableField[]>();
  private isFurnished = false;
  /** The project's devices that a level lacks. */
  private unplaced: Declared[] = [];

  constructor(private readonly island: Island) {}

  /** Whether some Verse device is made up. */
  get hasDevices(): boolean {
    return [...this.standIns.keys()].some(({ isMadeUp }) => isMadeUp);
  }

  /** Adds the Verse devices that are not placed, once. A level gets only those that `wantedOf` chooses. */
  furnish(): void {
    if (this.isFurnished) return;
    this.isFurnished = true;
    const { objects, machine, program, level } = this.island;
    const placed = new Set(objects.all.map(({ type }) => type));
    const missing = program.symbols
      .ownTypes()
      .filter((type) => isDevice(type) && !isAbstract(type) && !type.definition!.parameters && !placed.has(type));
    if (level) this.unplaced = missing;
    for (const type of level ? wantedOf(missing, this.island) : missing) {
      const device = objects.add(machine.make(type), type.name);
      Object.assign(device, { isMadeUp: true, givenFields: () => ({}) });
      this.adopt(device);
    }
    this.wireAll();
  }

  notesOnUnplaced(): string[] {
    return notesOn(this.unplaced, this.island);
  }

  /** From now on the device's references are never unset. */
  adopt(device: Placed): void {
    this.standIns.set(device, new Map());
  }

  /** A device that the script places before the game begins takes the place of the made-up one. */
  makeRoomFor(type: Declared): void {
    const { objects } = this.island;
    const device = objects.all.find((each) => each.isMadeUp && each.type === type && this.standIns.has(each));
    if (!device) return;
    for (const each of [device, ...this.standIns.get(device)!.values()]) objects.remove(each, true);
    this.standIns.delete(device);
  }

  /** It changes only what is still unset, so it can run again. */
  wireAll(): void {
    if (this.island.rounds.isRunning) return;
    for (const device of this.standIns.keys()) this.wire(device);
  }

  wire(device: Placed): void {
    const site = { device, path: device.label, depth: 0, fills: true, seen: new Set<Instance>() };
    this.wireFields(device.instance, site, device.givenFields?.());
  }

  /** A behaviour's references are set in its character definition, which no level holds. NPCs of one class share them. */
  wireBehaviour(instance: Instance): void {
    const { declared, name } = instance.type;
    const device = remember(this.holders, declared!, () => new Placed(this.island, instance));
    if (!this.standIns.has(device)) this.adopt(device);
    this.wireFields(instance, { device, path: name, depth: 0, fills: true, seen: new Set() });
    for (const standIn of this.standIns.get(device)!.values()) standIn.wake();
  }

  private wireFields(holder: Instance, site: Site, given: object = {}): Instance {
    let wired = holder;
    const { device, depth, seen } = site;
    for (const { name, key, shape } of this.wirableFieldsOf(holder.type)) {
      const fills = site.fills && !Object.hasOwn(given, name);
      const value = this.wired(holder[key], shape, { device, path: `${site.path}.${name}`, depth, fills, seen });
      if (value === holder[key]) continue;
      if (isStruct(wired)) wired = withField(wired, key, value);
      else holder[key] = value;
    }
    return wired;
  }

  private wirableFieldsOf(type: TypeValue): WirableField[] {
    return remember(this.wirable, type, () => {
      const keys = new Map(type.fields);
      return fieldsOf(this.island.program, type.declared!)
        .filter(({ shape }) => mayHoldReferences(shape))
        .map(({ name, shape }) => ({ name, key: keys.get(name)!, shape }));
    });
  }

  /** An undefined `value` asks for a new one, and undefined comes back if there can be none. */
  private wired(value: Value, shape: Shape, site: Site): Value {
    const leaf = leafOf(shape) as NamedShape;
    const fills = site.fills && site.depth < MAX_FILLED_DEPTH;
    const depth = site.depth + 1;
    if (shape.kind === 'option') {
      if (!(value instanceof Some) && !(fills && leaf.kind !== 'asset')) return value ?? false;
      const inner = this.wired(value instanceof Some ? value.value : undefined, shape.of, { ...site, depth });
      return inner === undefined ? false : new Some(inner);
    }
    if (shape.kind !== 'list') return this.wiredObject(value as Instance | undefined, leaf, site);
    const own = (value ?? []) as Value[];
    const items = own.length || !fills ? own : Array.from<Value>({ length: leaf.kind === 'script' ? 1 : A_FEW });
    return items
      .map((item, index) => this.wired(item, shape.of, { ...site, path: `${site.path}[${index}]`, depth }))
      .filter((item) => item !== undefined);
  }

  private wiredObject(value: Instance | undefined, { kind, declared }: NamedShape, site: Site): Value {
    const { objects, machine } = this.island;
    if (kind === 'asset') return value ?? machine.make(declared);
    if (kind === 'struct' || kind === 'row') {
      const row = value ?? (canBeMade(declared) ? machine.make(declared) : undefined);
      if (!row || site.seen.has(row)) return row;
      if (kind === 'row') site.seen.add(row);
      return this.wireFields(row, site);
    }
    // A field's default has no `native`, and asking what is behind it would make one.
    if (value?.native && objects.behind(value)?.isUnset === false) return value;
    if (kind === 'script') {
      const { all } = objects;
      const fitting =
        all.find(({ type }) => type === declared) ?? all.find(({ type }) => lineageOf(type).includes(declared));
      return fitting?.instance ?? value;
    }
    const own = this.standIns.get(site.device)!;
    if (!own.has(site.path)) {
      const isAnything = declared.name.startsWith('creative_object');
      const instance = value ?? machine.make(isAnything ? '/Fortnite.com/Devices/creative_prop' : declared);
      own.set(site.path, Object.assign(objects.add(instance, site.path), { isMadeUp: true }));
    }
    return own.get(site.path)!.instance;
  }
}

/** Whether an archetype of the class needs no fields but those named. */
export function needsOnly(type: Declared, ...names: string[]): boolean {
  if (type.kind !== 'class' || isAbstract(type) || type.definition!.parameters) return false;
  const fields = lineageOf(type).flatMap(({ all }) => all.filter(({ kind }) => kind === 'data'));
  const given = new Set([...names, ...fields.flatMap(({ name, definition }) => (definition!.value ? name : []))]);
  return fields.every(({ name }) => given.has(name));
}

function mayHoldReferences(shape: Shape): boolean {
  const leaf = leafOf(shape);
  return 'declared' in leaf && leaf.kind !== 'enum' && (leaf.declared.origin === 'source' || leaf.kind !== 'struct');
}

function canBeMade(type: Declared): boolean {
  return !isAbstract(type) && lineageOf(type).some(({ macro }) => has(macro!.specifiers, 'concrete'));
}
