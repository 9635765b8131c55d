import { Assets } from '../../assets/assets';
import { Editor } from '../../editor/editor';
import { type Handle, isHandle, typeOf } from '../../editor/remote/proxy';
import { EditorError } from '../../editor/remote/queue';
import { Toolsets } from '../../editor/toolsets/toolsets';
import type { AssetEditorSubsystem, UObject } from '../../editor/unreal';
import { CallContext } from '../../framework/context';
import { each, isItemError, ToolError } from '../../base/errors';
import { excerpt, isRecord } from '../../base/json';
import { remember } from '../../base/maps';
import { PerCall } from '../../framework/tool';
import { quote, splitSteps } from '../../utils/names/name-syntax';
import { Names } from '../../utils/names/names';
import { objectOf, type Part, rootOf, type Target } from '../../utils/target';

/** One object for each asset in a call, so it can be compared and used as a key. */
export interface Blueprint {
  handle: Handle<UObject>;
  /** As Epic's toolsets take it. */
  ref: { refPath: string };
  /** As it is printed. */
  name: string;
}

export interface WidgetNode {
  name: string;
  classPath: string;
  handle: Handle<UObject>;
  ref: { refPath: string };
  /** The name of its panel, or of the widget whose named slot it fills. */
  parent?: string;
  /** What `widget:` resolves to. */
  part: Part;
}

export interface Field {
  name: string;
  type: string;
  parameter?: string;
  default: string;
}

/** Opens, reads, compiles and saves Widget Blueprints. */
@PerCall()
export class Blueprints {
  private readonly known = new Map<Handle<UObject>, Promise<Blueprint>>();
  private readonly trees = new Map<Blueprint, Promise<WidgetNode[]>>();
  private readonly fieldLists = new Map<Blueprint, Promise<Field[]>>();
  private readonly opened = new Map<Blueprint, Promise<void>>();

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly toolsets: Toolsets,
    private readonly assets: Assets,
    private readonly names: Names,
  ) {
    context.whenStale(() => [this.known, this.trees, this.fieldLists].forEach((cache) => cache.clear()));
  }

  /** By its path, or from anything inside it. */
  async open(source: string | Target): Promise<Blueprint> {
    const handle = typeof source === 'string' ? await this.load(source) : rootOf(source);
    return remember(this.known, handle, async () => {
      const [name, refPath] = await Promise.all([this.names.formatName(handle), handle.get_path_name()]);
      if (typeOf(handle).lineage.includes('WidgetBlueprint')) return { handle, name, ref: { refPath } };
      throw new ToolError(`${name} is not a Widget Blueprint that can be edited.`);
    });
  }

  /** For a step that must come straight after the asset. */
  async directly(parent: Target, kind: string): Promise<Blueprint> {
    if (isHandle(parent)) return this.open(parent);
    throw new ToolError(`${kind}: comes straight after the asset, as in UI/HUD,${kind}:Name.`);
  }

  /** The blueprint of one of the project's own widgets, placed in another. */
  async behind({ classPath }: WidgetNode): Promise<Blueprint | undefined> {
    if (/^\/(Script|Game)\//.test(classPath)) return undefined;
    const asset = await this.editor.attempt(() => this.editor.unreal.load_object(null, classPath.replace(/_C$/, '')));
    return !asset || asset instanceof EditorError ? undefined : this.open(asset);
  }

  /** Depth first, in slot order. */
  widgets(bp: Blueprint): Promise<WidgetNode[]> {
    return remember(this.trees, bp, async () => {
      const { widgets } = await this.toolsets.call('umg', 'GetWidgets', { widgetBlueprint: bp.ref });
      const present = widgets.filter(({ widget }) => pathOf(widget));
      const byPath = new Map(present.map(({ widget, widgetName }) => [pathOf(widget), widgetName]));
      return each(present, async ({ widget, widgetName: name, widgetClassPath, parent, namedSlotHost }) => {
        const refPath = pathOf(widget);
        const handle = await this.editor.unreal.find_object(null, refPath);
        if (!handle) throw new ToolError(`UEFN lists ${excerpt(refPath)}, but Python cannot find it.`);
        return {
          name,
          classPath: pathOf(widgetClassPath),
          handle,
          ref: { refPath },
          parent: byPath.get(pathOf(parent) || pathOf(namedSlotHost)),
          part: widgetPart(bp.handle, name, handle),
        };
      });
    });
  }

  fields(bp: Blueprint): Promise<Field[]> {
    return remember(this.fieldLists, bp, async () =>
      (await this.toolsets.call('verseFields', 'ListVerseFields', { widgetBlueprint: bp.ref })).map((field) => ({
        name: field.name,
        type: field.type,
        parameter: field.eventParameterTypes[0],
        default: field.defaultValue,
      })),
    );
  }

  /** After its tree or its fields have changed. */
  forget(bp: Blueprint): void {
    this.trees.delete(bp);
    this.fieldLists.delete(bp);
  }

  /**
   * Until a blueprint's editor has been opened, Verse sees no new field and event bindings lose their target. The
   * editor is not closed again, since the user may have had it open.
   */
  openEditorOnce(bp: Blueprint): Promise<void> {
    return remember(this.opened, bp, async () => {
      const { unreal } = this.editor;
      const editors = unreal.get_editor_subsystem(
        unreal.AssetEditorSubsystem,
      ) as unknown as Handle<AssetEditorSubsystem>;
      if (!(await editors.open_editor_for_assets([bp.handle]))) {
        throw new ToolError(`UEFN did not open ${bp.name}, without which Verse would not see its fields.`);
      }
    });
  }

  /** Returns the errors, if there are any. */
  async compile(bp: Blueprint): Promise<string | undefined> {
    try {
      const compiled = await this.toolsets.call('umg', 'CompileWidgetBlueprint', { widgetBlueprint: bp.ref });
      return compiled ? undefined : 'get_output_log has the errors.';
    } catch (error) {
      if (!isItemError(error)) throw error;
      return error.message.replace(/^UEFN's \w+ failed: /, '');
    }
  }

  /** In a frame of its own, since chained saves crash the editor. `save_asset` would leave the fields' tag stale. */
  async save(bp: Blueprint): Promise<void> {
    const { editor } = this;
    const { EditorLoadingAndSavingUtils: saving, AssetRegistryHelpers } = editor.unreal;
    const [fields, home] = await Promise.all([this.fields(bp), bp.handle.get_outermost()]);
    await editor.nextFrame();
    void home.modify();
    const [saved, dirty] = await Promise.all([
      saving.save_packages([home], false),
      saving.get_dirty_content_packages(),
      editor.nextFrame(),
    ]);
    if (!saved || dirty.includes(home)) {
      throw new ToolError(`UEFN could not save ${bp.name}; its file may be read-only. get_output_log has the cause.`);
    }
    if (!fields.length) return;
    const entries = AssetRegistryHelpers.get_asset_registry().get_assets_by_package_name(bp.ref.refPath.split('.')[0]!);
    const tags = await editor.list(entries).column((entry) => entry.get_tag_value('VerseClassFields'));
    const listed = new Set(tags.join().split(/[^\p{L}\p{N}_]+/u));
    const lost = fields.find(({ name }) => /^\w+$/.test(name) && !listed.has(name));
    if (lost) throw new ToolError(`${bp.name} was saved without ${lost.name}. Ask the user to compile and save it.`);
  }

  private load(path: string): Promise<Handle<UObject>> {
    const [root, ...steps] = splitSteps(path);
    if (root!.kind || steps.length) throw new ToolError(`${excerpt(path)} is not an asset's path, such as UI/HUD.`);
    return this.assets.load(root!.name.text);
  }
}

export function widgetPart(parent: Target, name: string, handle: Handle<UObject>): Part {
  return { parent, kind: 'widget', name: quote(name), object: objectOf(handle) };
}

export function pathOf(link: unknown): string {
  return isRecord(link) && link.refPath !== 'None' ? String(link.refPath) : '';
}
