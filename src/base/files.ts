// These stand in for `rmSync`. On Windows, several releases of Node 22 to 24 make it do nothing, or end the process,
// when a path has a letter outside ASCII (nodejs/node #61067, #61878). A user's name is enough.
import { lstatSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { entriesOf, isFolder } from './folders';

/** How Windows refuses while a virus scanner, or a process that is ending, still has a file open. */
const IN_USE = new Set(['EBUSY', 'ENOTEMPTY', 'EPERM']);
const RETRIES_MS = [100, 200, 400, 800];

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException | undefined)?.code ?? '';

/** A file that is already gone is no error. */
export function removeFile(file: string): void {
  try {
    unlinkSync(file);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
}

function removeOnce(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return removeFile(path);
  for (const name of readdirSync(path)) removeOnce(join(path, name));
  rmdirSync(path);
}

/** Removes a file, or a folder with all that it holds. A link is removed, and what it points to stays. */
export function removeTree(path: string): void {
  patientlySync(() => removeOnce(path));
}

/** Tries again for a moment while Windows says that a file is in use. It blocks the thread meanwhile. */
export function patientlySync(work: () => void): void {
  for (const pause of RETRIES_MS) {
    try {
      return work();
    } catch (error) {
      if (!IN_USE.has(codeOf(error))) throw error;
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
  }
  work();
}

/** Removes these files of a folder, Python's caches of them, and each folder up to `root` that this leaves empty. */
export function removeFiles(root: string, names: string[]): void {
  for (const name of names) {
    const cache = join(dirname(name), '__pycache__');
    for (const { name: cached } of entriesOf(join(root, cache))) {
      if (cached.startsWith(`${basename(name, '.py')}.`)) removeTree(join(root, cache, cached));
    }
    removeTree(join(root, name));
    for (let folder = cache, inner = ''; folder !== inner; [folder, inner] = [dirname(folder), folder]) {
      const path = join(root, folder);
      if (isFolder(path) && !entriesOf(path).length) rmdirSync(path);
    }
  }
}
