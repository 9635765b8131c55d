import type { ImportPlan } from './import-plan';

/** What to do about a mesh that came out tiny. It names only the choices that the file's format takes. */
export function adviceIfTiny({ source, scale = 1, y_up }: ImportPlan): string | undefined {
  const extension = source?.format.extensions[0];
  if (!extension) return undefined;
  if (extension !== 'obj' && extension !== 'fbx') return 'Export it at its real size, since a glTF takes no scale';
  const again = `If it is in metres, import it again with scale ${Number((scale * 100).toPrecision(12))}${y_up ? ', y_up' : ''} and replace`;
  return extension === 'obj' && !y_up
    ? `${again}. Add y_up if its height is the second size, as in Blender's OBJs`
    : again;
}
