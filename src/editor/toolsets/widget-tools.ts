// Rows of the table for Widget Blueprints.
import { flag, integer, listOf, nullable, oneOf, ref, type Shape, struct, text } from './shapes';

/** A reference to nothing comes as null or as the string "None". */
const link: Shape<{ refPath: string } | 'None' | null | undefined> = {
  problem: (value, at, strict) => (value === 'None' ? undefined : nullable(ref).problem(value, at, strict)),
};
const widgetBlueprint = ref;
const blueprint = struct({ widgetBlueprint });
const info = struct({ widget: link, parent: link, namedSlotHost: link, widgetClassPath: link, widgetName: text });

export const UMG_TOOLS = {
  CreateWidgetBlueprint: { takes: struct({ folderPath: text, assetName: text, parentClass: ref }), returns: ref },
  CompileWidgetBlueprint: { takes: blueprint, returns: flag },
  GetWidgets: { takes: blueprint, returns: struct({ widgets: listOf(info) }) },
  AddWidget: {
    takes: struct({
      widgetBlueprint,
      widgetClass: ref,
      widgetDisplayName: text,
      parentWidget: nullable(ref),
      childIndex: integer,
    }),
    returns: info,
  },
  ReplaceWidgetWithTemplate: {
    takes: struct({ widgetBlueprint, widgetToReplace: ref, templateClass: ref }),
    returns: struct({ bSuccess: flag }),
  },
  MoveWidget: { takes: struct({ widgetBlueprint, widget: ref, newParent: ref, childIndex: integer }), returns: info },
  RenameWidget: { takes: struct({ widgetBlueprint, widget: ref, newDisplayName: text }), returns: info },
  RemoveWidget: { takes: struct({ widgetBlueprint, widget: ref }), returns: flag },
};

const visibility = oneOf('Public', 'Internal', 'Protected', 'Private', 'Scoped', 'Unset');
const field = { type: text, eventParameterTypes: listOf(text), defaultValue: text };

export const VERSE_FIELD_TOOLS = {
  ListVerseFields: { takes: blueprint, returns: listOf(struct({ name: text, ...field })) },
  AddVerseField: {
    takes: struct({
      widgetBlueprint,
      fieldName: text,
      spec: struct({ ...field, visibility, writeAccess: text, bIsVar: flag }),
    }),
    returns: flag,
  },
  RemoveVerseField: { takes: struct({ widgetBlueprint, fieldName: text }), returns: flag },
};
