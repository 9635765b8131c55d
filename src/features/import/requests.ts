// Turns the items of a call into checked files, before the editor is asked anything.
import { basename } from 'node:path';
import { listSome } from '../../base/counted';
import { isItemError, ToolError } from '../../base/errors';
import { checkAssetCount } from '../../objects/art/asset-edits';
import { originOf } from '../../objects/art/asset-files';
import type { Wish } from './import-plan';
import { checkSource, filesIn, locate, type SourceFile } from './source-file';

export interface Request {
  /** The caller's item, such as `files[2]`. A folder gives several requests. */
  item: string;
  file: string;
  /** Absent for a copy that we kept. */
  source?: SourceFile;
  wish: Wish;
}

const CHOICES = ['usage', 'scale', 'y_up'] as const;
const TAKEN_BY = {
  usage: 'a texture',
  scale: 'an FBX or an OBJ; a glTF is always in metres',
  y_up: 'an OBJ; other meshes state their up axis',
};

function takes(choice: (typeof CHOICES)[number], source?: SourceFile): boolean {
  const extension = source?.format.extensions[0];
  if (choice === 'usage') return source?.format.kind === 'texture';
  return extension === 'obj' || (choice === 'scale' && extension === 'fbx');
}

/** Names every bad file, so that one round mends them all. `base` is where relative paths start. */
export async function checkRequests(
  items: (Wish & { file: string })[],
  base: string,
): Promise<{ requests: Request[]; remarks: string[] }> {
  const [requests, remarks, problems]: [Request[], string[], string[]] = [[], [], []];
  const noting = async (item: string, work: () => Promise<void> | void): Promise<void> => {
    try {
      await work();
    } catch (error) {
      if (!isItemError(error)) throw error;
      problems.push(`${item}: ${error.message}`);
    }
  };
  const groups: Request[][] = [];
  for (const [index, { file: text, ...wish }] of items.entries()) {
    const item = `files[${index}]`;
    await noting(item, () => {
      const path = locate(text, base);
      const folder = filesIn(path);
      if (!folder) return void groups.push([{ item, file: path, wish }]);
      const others = listSome(folder.others);
      if (!folder.files.length)
        throw new ToolError(`${basename(path)} has no mesh, texture or sound file${others && `, only ${others}`}.`);
      if (others) remarks.push(`Left out of ${basename(path)}: ${others}.`);
      const into = wish.path?.replace(/[/\\]?$/, '/');
      groups.push(folder.files.map((file) => ({ item, file, wish: { ...wish, path: into } })));
    });
  }
  checkAssetCount(groups.flat().length);
  for (const group of groups) {
    const known = problems.length;
    // One at a time, since each is read whole.
    for (const request of group) {
      await noting(request.item, async () => {
        if (!originOf(request.file)) request.source = await checkSource(request.file);
      });
    }
    for (const choice of problems.length > known ? [] : CHOICES) {
      const { item, wish } = group[0]!;
      const others = group.filter(({ source }) => !takes(choice, source));
      if (wish[choice] && others.length === group.length)
        problems.push(`${item}: ${choice} is for ${TAKEN_BY[choice]}.`);
      for (const other of others) other.wish = { ...other.wish, [choice]: undefined };
    }
    requests.push(...group);
  }
  if (problems.length) throw new ToolError('Nothing was imported.', problems);
  return { requests, remarks };
}
