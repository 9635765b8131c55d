// The `@editable` fields of a class, and how the editor stores each type.
import { isRecord } from '../../base/json';
import { remember } from '../../base/maps';
import { Catalogue } from '../api/catalogue';
import { isEditable } from '../api/signature';
import { declarationsOf } from '../check/check';
import { type Limits, printType, type Type } from '../check/types/type';
import type { Declared } from '../model/declared';
import type { Program } from '../model/loader';
import { descendsFrom, lineageOf } from '../model/lookup';
import type { Source } from '../syntax/source';
import { has, type Node } from '../syntax/tree';
import { literalOf } from './literal';
import { propertyOf } from './mangle';

/**
 * A `row` is an instance of the project's own class. One of Epic's devices or a prop is held through a `wrapper`, a
 * Verse device by its `script`, and an `asset` through a wrapper too.
 */
export type Shape = { /** As Verse writes it. */ text: string } & (
  | { kind: 'int' | 'float'; limits?: Limits }
  | { kind: 'logic' | 'string' | 'unsupported' }
  | { kind: 'list' | 'option'; of: Shape }
  | { kind: 'enum' | 'struct' | 'row' | 'wrapper' | 'script' | 'asset'; declared: Declared }
);
export type NamedShape = Extract<Shape, { declared: Declared }>;

export interface EditableField {
  name: string;
  property: string;
  shape: Shape;
  /** The nearest definition, which holds the default. Undefined for a field that only the editor knows. */
  member?: Declared;
}

/** The editor's classes of asset that each of Verse's takes. */
export const ASSET_CLASSES = new Map([
  ['creative_prop_asset', ['Blueprint', 'Class']],
  ['material', ['MaterialInterface']],
  ['mesh', ['StaticMesh']],
  ['particle_system', ['NiagaraSystem']],
  ['sound_wave', ['SoundWave']],
  ['texture', ['Texture']],
]);

const knownMembers = new WeakMap<Declared, ReadonlyMap<string, Declared>>();
const known = new WeakMap<Declared, EditableField[]>();

function attributeOf({ definition }: Declared): Node | undefined {
  return definition?.attributes.find(isEditable);
}

/** By name, a base's first. It needs no types, so it is cheap. */
export function editableMembers(type: Declared): ReadonlyMap<string, Declared> {
  return remember(knownMembers, type, () => findEditableMembers(type));
}

function findEditableMembers(type: Declared): Map<string, Declared> {
  const members = new Map<string, Declared>();
  const epics = type.origin === 'built-in' && type.kind === 'struct';
  for (const ancestor of lineageOf(type).toReversed()) {
    for (const member of epics || ancestor.origin === 'source' ? ancestor.all : []) {
      if (member.kind === 'data' && (epics || attributeOf(member) || members.has(member.name))) {
        members.set(member.name, member);
      }
    }
  }
  return members;
}

export function fieldsOf(program: Program, type: Declared): EditableField[] {
  return remember(known, type, () => {
    const declarations = declarationsOf(program);
    return [...editableMembers(type)].map(([name, member]) => {
      const shape = shapeOf(program, declarations.memberType(member, declarations.selfOf(type)), rangeOf(member));
      return { name, property: propertyOf(name), shape, member };
    });
  });
}

/** The fields of one of Epic's classes that hold a number, a logic or a colour, or an option of one. */
export function plainFieldsOf(program: Program, type: Declared): Pick<EditableField, 'name' | 'shape'>[] {
  const declarations = declarationsOf(program);
  return lineageOf(type)
    .flatMap(({ all }) => all.filter(({ kind, origin }) => kind === 'data' && origin === 'built-in'))
    .map((member) => ({
      name: member.name,
      shape: shapeOf(program, declarations.memberType(member, declarations.selfOf(type))),
    }))
    .filter(({ shape }) => ['int', 'float', 'logic'].includes(leafOf(shape).kind) || leafOf(shape).text === 'color');
}

/** The files that define a type's fields, at any depth. */
export function sourcesBehind(program: Program, type: Declared): Set<Source | undefined> {
  const types = new Set([type]);
  for (const each of types) {
    const leaves = fieldsOf(program, each).map(({ shape }) => leafOf(shape));
    const held = leaves.flatMap((leaf) => ('declared' in leaf && leaf.kind !== 'script' ? [leaf.declared] : []));
    for (const more of [...lineageOf(each), ...held]) if (more.origin === 'source') types.add(more);
  }
  return new Set([...types].map(({ source }) => source));
}

/** A class in a folder is `Folder-class` to the editor. */
export function editorNameOf(declared: Declared, { versePath }: Program): string {
  return declared.path.slice(versePath.length + 1).replaceAll('/', '-');
}

/** What is inside any lists and options. */
export function leafOf(shape: Shape): Shape {
  return 'of' in shape ? leafOf(shape.of) : shape;
}

export function isAbstract(type: Declared): boolean {
  return type.kind === 'interface' || has(type.macro?.specifiers ?? [], 'abstract');
}

/** The bounds of `@editable_slider` and `@editable_number`. */
function rangeOf(member: Declared): Limits | undefined {
  const given = literalOf(attributeOf(member), member.source!);
  if (!isRecord(given)) return undefined;
  const { MinValue: low, MaxValue: high } = given;
  return { low: typeof low === 'number' ? low : -Infinity, high: typeof high === 'number' ? high : Infinity };
}

function shapeOf(program: Program, type: Type, range?: Limits): Shape {
  const text = printType(type);
  switch (type.kind) {
    case 'int':
    case 'float':
      return { kind: type.kind, text, limits: type.limits && !type.limits.seen ? type.limits : range };
    case 'logic':
      return { kind: 'logic', text };
    case 'array':
      return type.of.kind === 'char' ? { kind: 'string', text } : { kind: 'list', text, of: shapeOf(program, type.of) };
    case 'option':
      return { kind: 'option', text, of: shapeOf(program, type.of, range) };
    case 'nominal': {
      const kind = storageOf(program, type.declared);
      return kind ? { kind, text, declared: type.declared } : { kind: 'unsupported', text };
    }
    default:
      return { kind: 'unsupported', text };
  }
}

function storageOf({ symbols }: Program, type: Declared): NamedShape['kind'] | undefined {
  if (type.kind === 'enum') return 'enum';
  if (type.kind === 'struct') return type.origin === 'source' || editableMembers(type).size ? 'struct' : undefined;
  if (descendsFrom(type, 'creative_device')) return 'script';
  if (type.origin === 'source') {
    const devices = type.kind === 'interface' ? Catalogue.of(symbols).devices : [];
    return devices.some((device) => lineageOf(device).includes(type)) ? 'script' : 'row';
  }
  if (descendsFrom(type, 'creative_object') || type.name === 'creative_object_interface') return 'wrapper';
  return ASSET_CLASSES.has(type.name) ? 'asset' : undefined;
}
