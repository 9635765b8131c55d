// The one place that spells the names of the toolsets that we call from the editor, which change between releases. These are 43.x's.
import { DEVICE_TOOLS, OBJECT_TOOLS } from './device-tools';
import { ENTITY_TOOLS } from './entity-tools';
import { MVVM_TOOLS } from './mvvm-tools';
import { PREFAB_TOOLS } from './prefab-tools';
import { SESSION_TOOLS } from './session-tools';
import { flag, listOf, nothing, number, oneOf, ref, type Shape, struct, text } from './shapes';
import { UMG_TOOLS, VERSE_FIELD_TOOLS } from './widget-tools';

export interface Signature {
  takes: Shape<unknown>;
  returns: Shape<unknown>;
}

interface Toolset {
  name: string;
  tools: Record<string, Signature>;
}

/** If one of these is not registered, `TOOLSETS_SETTING` is the likely cause. */
export const TOOLSETS = {
  device: { name: 'ValkyrieFortniteToolset.DeviceToolset', tools: DEVICE_TOOLS },
  entity: { name: 'ValkyrieToolset.EntityToolset', tools: ENTITY_TOOLS },
  prefab: { name: 'ValkyrieToolset.PrefabToolset', tools: PREFAB_TOOLS },
  object: { name: 'EditorToolset.ObjectToolset', tools: OBJECT_TOOLS },
  verse: {
    name: 'VerseToolset.VerseToolset',
    // A path is the project's mount, then the path below Content.
    tools: {
      ListFiles: {
        takes: struct({ path: text, bRecursive: flag }),
        returns: listOf(struct({ name: text, type: oneOf('File', 'Directory') })),
      },
      CreateDirectory: { takes: struct({ path: text }), returns: nothing },
      Move: { takes: struct({ sourcePath: text, destPath: text }), returns: nothing },
      Delete: { takes: struct({ path: text, bRecursive: flag }), returns: nothing },
    },
  },
  staticMesh: {
    name: 'EditorToolset.StaticMeshToolset',
    tools: {
      ImportFile: {
        takes: struct({
          folderPath: text,
          assetName: text,
          sourceFile: text,
          bImportMaterials: flag,
          bImportTextures: flag,
          bCombineMeshes: flag,
        }),
        returns: listOf(ref),
      },
      GenerateLods: { takes: struct({ mesh: ref, trianglePercents: listOf(number) }), returns: nothing },
    },
  },
  material: {
    name: 'EditorToolset.MaterialToolset',
    tools: { Recompile: { takes: struct({ materialOrFunction: ref }), returns: nothing } },
  },
  mvvm: { name: 'MVVMToolset.MVVMToolset', tools: MVVM_TOOLS },
  umg: { name: 'UMGToolSet.UMGToolSet', tools: UMG_TOOLS },
  verseFields: { name: 'VerseFieldsToolset.VerseFieldsToolset', tools: VERSE_FIELD_TOOLS },
  session: { name: 'ValkyrieFortniteToolset.SessionToolset', tools: SESSION_TOOLS },
} satisfies Record<string, Toolset>;
