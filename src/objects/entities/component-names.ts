// Components go by the Verse names of their classes.
import { pushTo, remember } from '../../base/maps';
import { identified, onlyOne } from '../../utils/names/identifies';

const DEAD = /^VERSE_DEAD_|(?<=^VERSE_DEAD_.*)_\d+$/g;

export const DEAD_ADVICE = 'a Verse build left its class behind. Build again; if it stays so, make the entity anew.';

/** A build can leave a component with an old copy of its class. */
export function isDead(classPath: string): boolean {
  return classPath.includes('VERSE_DEAD_');
}

export function isEpics(classPath: string): boolean {
  return classPath.includes('/_Verse/VNI/');
}

/** The package `/Island/Props/Rock`, for the class `/Island/_Verse/Assets.Props-Rock` that a build makes of it. */
export function assetOfClass(classPath: string): string | undefined {
  const [, mount, asset] = /^(\/[^/]+)\/_Verse\/Assets\.(.+)$/.exec(classPath) ?? [];
  return asset && `${mount}/${asset.replaceAll('-', '/')}`;
}

export function objectName(classPath: string): string {
  return classPath.slice(classPath.lastIndexOf('.') + 1);
}

/** `BasicShapes.cube`, `Lamps.flicker_component`. The editor joins Epic's modules with `_`, and a project's with `-`. */
export function qualifiedName(classPath: string): string {
  const name = objectName(classPath).replaceAll(DEAD, '');
  return isEpics(classPath) ? name.replace(/^([A-Z][A-Za-z]*)_/, '$1.') : name.replaceAll('-', '.');
}

/** `cube`, `flicker_component`. */
export function verseName(classPath: string): string {
  return objectName(qualifiedName(classPath));
}

const SHARED = new WeakMap<readonly string[], Map<string, string[]>>();

/** The shortest name that tells a class from the others. */
export function nameAmong(classPath: string, classes: readonly string[]): string {
  const users = remember(SHARED, classes, () => {
    const made = new Map<string, string[]>();
    for (const each of classes)
      for (const name of new Set([verseName(each), qualifiedName(each)])) pushTo(made, name, each);
    return made;
  });
  return (
    [verseName(classPath), qualifiedName(classPath)].find((name) => (users.get(name)?.length ?? 0) < 2) ?? classPath
  );
}

/** The class that a Verse name, a class's path, or the path of one of the project's meshes names. */
export function classNamed(text: string, classes: readonly string[]): string | undefined {
  const asAsset = (path: string): string => qualifiedName(path).replaceAll('.', '/');
  const found = identified(text, classes, verseName, qualifiedName, objectName, String, asAsset);
  return onlyOne(text, found, (path) => nameAmong(path, classes));
}
