// Actors and their components.
import type { Guid, Name, Rotator, StructBase, Transform, Type, UObject, Vector } from './core';

export interface ActorComponent extends UObject {
  is_editor_only: boolean;
  get_owner(): Actor | null;
}

export interface SceneComponent extends ActorComponent {}

export interface Actor extends UObject {
  actor_guid: Guid;
  root_component: SceneComponent | null;
  tags: Name[];
  get_actor_label(): string;
  set_actor_label(new_actor_label: string): void;
  get_folder_path(): Name;
  set_folder_path(new_folder_path: Name | string): void;
  get_actor_location(): Vector;
  get_actor_rotation(): Rotator;
  get_actor_scale3d(): Vector;
  get_actor_bounds(only_colliding_components: boolean): [Vector, Vector];
  get_components_by_class(component_class: Type<ActorComponent>): ActorComponent[];
  get_attach_parent_actor(): Actor | null;
  get_attached_actors(): Actor[];
  get_parent_actor(): Actor | null;
  attach_to_actor(
    parent_actor: Actor,
    socket_name: string,
    location_rule: AttachmentRule,
    rotation_rule: AttachmentRule,
    scale_rule: AttachmentRule,
    weld_simulated_bodies: boolean,
  ): boolean;
  detach_from_actor(location_rule: DetachmentRule, rotation_rule: DetachmentRule, scale_rule: DetachmentRule): void;
}

export interface BuildingActor extends Actor {
  get_user_option_values(): unknown;
}

export interface AttachmentRule {
  KEEP_WORLD: AttachmentRule;
}

export interface DetachmentRule {
  KEEP_WORLD: DetachmentRule;
}

export interface EditorActorSubsystem extends UObject {
  get_all_level_actors(): Actor[];
  get_selected_level_actors(): Actor[];
  set_selected_level_actors(actors_to_select: Actor[]): void;
  spawn_actor_from_class(actor_class: UObject | Type<Actor>, location: Vector, rotation: Rotator): Actor | null;
  spawn_actor_from_object(object_to_use: UObject, location: Vector, rotation: Rotator): Actor | null;
  destroy_actors(actors_to_destroy: Actor[]): boolean;
  set_actor_transform(actor: Actor, world_transform: Transform): boolean;
}

export interface SubobjectDataSubsystem extends UObject {
  k2_gather_subobject_data_for_instance(context: Actor): StructBase[];
  add_new_subobject(params: StructBase): unknown;
}

export interface MathLibrary {
  class_is_child_of(test_class: UObject, parent_class: Type<Actor>): boolean;
}
