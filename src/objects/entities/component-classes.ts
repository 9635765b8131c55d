import { Assets } from '../../assets/assets';
import { ignoreItemError, ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { remember } from '../../base/maps';
import { suggest } from '../../base/nearest';
import { typeOf } from '../../editor/remote/proxy';
import { Toolsets } from '../../editor/toolsets/toolsets';
import { CallContext } from '../../framework/context';
import { PerCall } from '../../framework/tool';
import { VerseWorkspace } from '../../project/verse-workspace';
import { editorNameOf, isAbstract } from '../../verse/editable/shape';
import type { Declared } from '../../verse/model/declared';
import type { Program } from '../../verse/model/loader';
import { lineageOf } from '../../verse/model/lookup';
import { assetOfClass, classNamed, isDead, isEpics, nameAmong, objectName, verseName } from './component-names';

/** The editor lists these among the classes that can be added. */
const ABSTRACT = /^(light|sound|camera|stackable|sidekick|fort_weapon|fort_br_inventory_legacy_quickbar)_component$/;
/** Epic's classes that share a base, by their names in the editor. */
const KINDS = Object.entries({
  mesh: /^BasicShapes_|^mesh_component$|_mesh$/,
  light: /(^|_)light_component$/,
  interactable: /(^|_)interactable_component$/,
  camera: /(^|_)camera_component$/,
  'particle system': /^particle_system_component$/,
});

interface OwnClass {
  declared: Declared;
  program: Program;
}

/** The component classes that can be added, and the reasons to refuse one before the editor is asked. */
@PerCall()
export class ComponentClasses {
  private listed?: Promise<string[]>;
  private declared?: Promise<Map<string, OwnClass>>;
  private readonly kinds = new Map<string, Promise<string>>();

  constructor(
    context: CallContext,
    private readonly toolsets: Toolsets,
    private readonly assets: Assets,
    private readonly workspace: VerseWorkspace,
  ) {
    context.whenStale(() => {
      this.listed = this.declared = undefined;
      this.kinds.clear();
    });
  }

  all(): Promise<string[]> {
    return (this.listed ??= this.toolsets
      .call('entity', 'ListComponentClasses', { nameFilter: '' })
      .then((listed) => listed.flatMap(({ classPath }) => classPath?.refPath ?? []).filter((path) => !isDead(path))));
  }

  /** The path of the class that a name stands for, if it may be added. */
  async addable(text: string): Promise<string> {
    const all = await this.all();
    const path = classNamed(text, all);
    refuseCrasher(path ?? text);
    const declared = path ? (await this.inVerse(path))?.declared : undefined;
    if (declared ? isAbstract(declared) : (!path || isEpics(path)) && ABSTRACT.test(verseName(path ?? text))) {
      const advice = /light/.test(text) ? 'such as sphere_light_component' : 'one that derives from it';
      throw new ToolError(`${excerpt(text)} is abstract. Use a concrete class: ${advice}.`);
    }
    if (path) return path;
    const names = all.map((each) => nameAmong(each, all));
    throw new ToolError(
      `there is no component class ${excerpt(text)}. The project's own classes and meshes exist after a save and build_verse.`,
      [],
      () => suggest(text, names),
    );
  }

  /** The definition of a class, if the project's Verse has it. */
  async inVerse(path: string): Promise<OwnClass | undefined> {
    return isEpics(path) || assetOfClass(path) ? undefined : (await this.ownTypes()).get(objectName(path));
  }

  /** An entity has at most one component of each kind. A class whose bases are unknown is a kind of its own. */
  kindOf(path: string): Promise<string> {
    return remember(this.kinds, path, async () => {
      const asset = assetOfClass(path);
      if (asset) return (await this.kindOfAsset(asset)) ?? path;
      if (isEpics(path) || isDead(path)) return epicsKind(objectName(path)) ?? path;
      const declared = (await this.inVerse(path))?.declared;
      const bases = declared ? lineageOf(declared).filter(({ kind }) => kind === 'class') : [];
      const top = bases.findLast(({ name }) => name !== 'component');
      return (top && (top.origin === 'source' ? top.path : epicsKind(top.name))) ?? path;
    });
  }

  private async kindOfAsset(path: string): Promise<string | undefined> {
    const asset = await this.assets.load(path).catch(ignoreItemError);
    const type = asset && typeOf(asset).lineage[0];
    return type?.endsWith('Mesh') ? 'mesh' : type === 'NiagaraSystem' ? 'particle system' : undefined;
  }

  private ownTypes(): Promise<Map<string, OwnClass>> {
    return (this.declared ??= this.workspace
      .program()
      .then(
        (program) =>
          new Map(
            program.symbols.ownTypes().map((declared) => [editorNameOf(declared, program), { declared, program }]),
          ),
      ));
  }
}

/** One such class is known to crash the editor, and nobody has tried the others. */
export function refuseCrasher(classPath: string): void {
  if (objectName(classPath).startsWith('UI_') && (isEpics(classPath) || !classPath.includes('/')))
    throw new ToolError(
      `${objectName(classPath)} is refused: adding a UI component to an entity can crash the editor.`,
    );
}

function epicsKind(name: string): string | undefined {
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0];
}
