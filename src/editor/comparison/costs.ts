/**
 * The features that need a member, by a pattern of the member's path. The first match counts. Members that many
 * features need have no row.
 */
export const COSTS: [RegExp, string][] = [
  [/_transaction$|\.get_active_undo_count$|^ToolsetLibrary$|^AssetExportTask$/, 'undo and rollback'],
  [/^Object\.modify$/, 'undoing and saving edits'],
  [/^ToolsetRegistry\.get_all_/, 'call_toolset'],
  [/^ToolsetRegistry/, "all that uses Epic's toolsets: devices, widgets and play sessions"],
  [/^ValkyrieProjectLibrary/, 'finding the open project'],
  [/^EditorActorSubsystem\.spawn_/, 'placing actors'],
  [/^EditorActorSubsystem\.destroy_actors$/, 'deleting actors'],
  [/^EditorActorSubsystem\.set_actor_transform$/, 'moving actors'],
  [/_selected_level_actors$/, 'the selection'],
  [/^Actor\.(attach_to|detach_from)_actor$|^(Attachment|Detachment)Rule/, 'attaching actors'],
  [/_level_viewport_camera_info$/, "the viewport's camera"],
  [/^(RenderingLibrary|SceneCapture|TextureRenderTarget|AutoExposureMethod|PostProcessSettings)/, 'screenshots'],
  [/\.line_trace_single$|^(HitResult|TraceTypeQuery|DrawDebugTrace)/, 'placing on the ground'],
  [/^TypedElement|\.get_selection_set$/, 'bringing back deleted actors where undo cannot'],
  [/\.save_current_level$|^EditorLoadingAndSavingUtils/, 'saving, and the check for unsaved work before a build'],
  [/^(EditorValidatorSubsystem|DataValidationUsecase)/, 'validation'],
  [/^Paths\.project_dir$/, "finding Epic's allow-list"],
  [/^(WorldPartitionBlueprintLibrary|ActorDesc)/, 'counting actors that are not loaded'],
  [/^(AssetRegistry|AssetData)/, 'finding assets'],
  [/^Json(ObjectGraph|Stringify)/, 'telling which assets an island may use'],
  [/^(SubobjectDataSubsystem|AddNewSubobjectParams|VerseTag)/, 'Verse tags'],
  [/^MinigameSpawnerSpawnParams/, "an item spawner's items"],
  [/^EditorAssetLibrary\.delete_asset$/, 'deleting assets'],
  [/^EditorAssetLibrary\.rename_asset$/, 'moving assets'],
  [/^EditorAssetLibrary\.duplicate_asset$/, 'copying assets and widgets'],
  [/^EditorAssetLibrary$/, 'managing assets, and copying widgets'],
  [/^MVVM/, 'widget bindings'],
  [/^(AssetEditorSubsystem|UMGToolSet)/, 'editing widgets'],
  [/^VerseFieldsToolset/, "widgets' Verse fields"],
  [/^VerseToolset/, 'moving and deleting Verse files while the editor is open'],
  [/\.SessionToolset/, 'play sessions'],
  [/\.DeviceToolset\.\w*Binding/, 'event bindings'],
  [/\.DeviceToolset\.\w*Option|\.get_user_option_values$/, 'device options'],
  [/\.DeviceToolset\.\w*Propert/, "Verse devices' editables"],
  [/\.DeviceToolset\./, 'placing devices'],
  [/\.ObjectToolset/, "devices' items, and properties that Python cannot reach"],
];

export function costOf(path: string): string | undefined {
  return COSTS.find(([pattern]) => pattern.test(path))?.[1];
}
