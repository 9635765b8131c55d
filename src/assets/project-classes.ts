import { Editor } from '../editor/editor';
import { EditorError } from '../editor/remote/queue';
import type { Handle } from '../editor/remote/proxy';
import type { UObject } from '../editor/unreal';
import { CallContext } from '../framework/context';
import { ToolError } from '../base/errors';
import { excerpt } from '../base/json';
import { remember } from '../base/maps';
import { PerCall } from '../framework/tool';
import { Mount } from '../utils/names/mount';
import { Catalogue, isDevice } from '../verse/api/catalogue';
import { editorNameOf, isAbstract } from '../verse/editable/shape';
import type { Declared } from '../verse/model/declared';
import type { Program } from '../verse/model/loader';
import { VerseClasses } from './verse-classes';

export const CALL_BUILD = 'Call build_verse with unsaved "save" first.';

/** The classes in the project's own Verse, and what the last build made of them. */
@PerCall()
export class ProjectClasses {
  private readonly loaded = new Map<Declared, Promise<Handle<UObject> | undefined>>();

  constructor(
    context: CallContext,
    private readonly editor: Editor,
    private readonly mount: Mount,
    private readonly classes: VerseClasses,
  ) {
    context.whenStale(() => this.loaded.clear());
  }

  /** Those that can have instances. */
  async all(): Promise<Declared[]> {
    const { symbols } = await this.classes.program();
    return [...symbols.definitions()].filter(isOwnClass).filter((type) => !isAbstract(type));
  }

  /** Those that can be placed. */
  async devices(): Promise<Declared[]> {
    return (await this.all()).filter((type) => isDevice(type));
  }

  /** `manager`, or with its module: `Shop-manager`, `Shop.manager`, `Shop/manager`, or its whole path. */
  async find(text: string, wanted: (type: Declared) => boolean): Promise<Declared | undefined> {
    const [program, source] = await Promise.all([this.classes.program(), this.classes.source()]);
    return this.findIn(program, text, wanted) ?? this.findIn(source, text, wanted);
  }

  private findIn(program: Program, text: string, wanted: (type: Declared) => boolean): Declared | undefined {
    const inside = text
      .trim()
      .replace(`${program.versePath}/`, '')
      .replace(/^.*\/_Verse\./, '');
    const parts = inside.split(/[-./]/);
    const named = Catalogue.of(program.symbols).named(parts.at(-1)!).filter(isOwnClass).filter(wanted);
    const [full, nameOf] = [parts.join('-'), (type: Declared): string => editorNameOf(type, program)];
    const exact = named.find((type) => nameOf(type) === full);
    const found = exact
      ? [exact]
      : named.filter((type) => `-${nameOf(type)}`.toLowerCase().endsWith(`-${full.toLowerCase()}`));
    if (found.length < 2) return found[0];
    throw new ToolError(`${excerpt(text)} is ambiguous. Use one of: ${found.map(nameOf).join(', ')}`);
  }

  async nameOf(type: Declared): Promise<string> {
    return editorNameOf(type, await this.classes.program());
  }

  ifBuilt(type: Declared): Promise<Handle<UObject> | undefined> {
    return remember(this.loaded, type, async () => {
      // `load_class` does not find these.
      const path = await this.mount.absolute(`_Verse.${await this.nameOf(type)}`);
      const found = await this.editor.attempt(() => this.editor.unreal.load_object(null, path));
      return found instanceof EditorError || found === null ? undefined : found;
    });
  }

  async built(type: Declared): Promise<Handle<UObject>> {
    if (isAbstract(type)) throw new ToolError(`${type.name} is abstract. Name a class that extends it.`);
    const found = await this.ifBuilt(type);
    if (!found) throw new ToolError(`the Verse class ${type.name} is not built yet. ${CALL_BUILD}`);
    return found;
  }
}

function isOwnClass({ kind, origin }: Declared): boolean {
  return kind === 'class' && origin === 'source';
}
