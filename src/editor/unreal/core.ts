// Objects, containers and the structs that every subsystem uses.
import type { Actor } from './actors';

export interface Type<T> {
  readonly instance?: T;
}

export interface Name {
  /** Never called. Without a member, every object would count as a `Name`. */
  is_none(): boolean;
}

export interface StructBase {
  copy(): StructBase;
  export_text(): string;
  import_text(content: string): boolean;
  get_editor_property(name: string): unknown;
  set_editor_property(name: string, value: unknown): void;
}

export interface Array {
  copy(): Array;
  resize(len: number): void;
  __getitem__(index: number): unknown;
  __setitem__(index: number, value: unknown): void;
}

export interface Vector extends StructBase {
  x: number;
  y: number;
  z: number;
}

export interface Rotator extends StructBase {
  pitch: number;
  yaw: number;
  roll: number;
}

export interface Transform extends StructBase {
  equals(b: Transform): boolean;
}

export interface Guid extends StructBase {
  to_string(): string;
}

export interface UObject {
  get_class(): Class;
  get_name(): string;
  get_outer(): UObject | null;
  get_outermost(): Package;
  get_package(): Package;
  get_path_name(): string;
  get_typed_outer(type: Type<Actor>): Actor | null;
  modify(): boolean;
  get_editor_property(name: string): unknown;
  set_editor_property(name: string, value: unknown): void;
  is_editor_property_overridden(property_name: string): unknown;
}

export interface Class extends UObject {}

export interface Package extends UObject {}

export interface World extends UObject {}

export interface JsonObjectGraphFunctionLibrary {
  stringify(root_objects: UObject[], options: StructBase): string;
}

export interface Paths {
  project_dir(): string;
  convert_relative_path_to_full(path: string): string;
}
