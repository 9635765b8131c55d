import {
  chmodSync,
  closeSync,
  existsSync,
  fsync,
  fsyncSync,
  linkSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { rename, unlink } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ToolError } from './errors';
import { codeOf, patientlySync, removeFile } from './files';

export const MAX_FILE_BYTES = 8 * 1024 * 1024;
export const FILE_LIMIT = `over the limit of ${MAX_FILE_BYTES >> 20} MB for a Verse file`;

/** How Windows says that a virus scanner or an editor has the file open. */
const IN_USE = new Set(['EPERM', 'EACCES', 'EBUSY']);
const RETRIES_MS = [20, 80, 200, 400];

function unlessGone(error: unknown): void {
  if (codeOf(error) !== 'ENOENT') throw error;
}

/** A failure of the file system is the user's to fix, and no bug of ours. */
export function explained(error: unknown): unknown {
  if (!(error instanceof Error && 'syscall' in error)) return error;
  const cause = IN_USE.has(codeOf(error)) ? '. Another program may have it open, or its folder may be read-only.' : '';
  return new ToolError(error.message + cause);
}

/** Undefined if there is no such file. */
export function bytesOf(file: string): Buffer | undefined {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new ToolError(`${file} is not a plain file.`);
    if (stats && stats.size > MAX_FILE_BYTES) throw new ToolError(`${file} is ${FILE_LIMIT}.`);
    return stats && readFileSync(file);
  } catch (error) {
    throw explained(error);
  }
}

export function sameBytes(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

export async function patiently(work: () => Promise<void> | void): Promise<void> {
  for (const pause of RETRIES_MS) {
    try {
      return await work();
    } catch (error) {
      if (!IN_USE.has(codeOf(error))) throw error;
    }
    await setTimeout(pause);
  }
  await work();
}

/** The temporary file's name does not end in `.verse`, so that a build never takes it for source. */
export function temporaryOf(file: string): string {
  return `${file}.uefn-mcp-tmp`;
}

/** A second name for a file that is being replaced or deleted, under which a late save by the user shows. */
export function asideOf(file: string): string {
  return `${file}.uefn-mcp-old`;
}

/** False if there is no `from`, if `to` is taken, or if the drive has no hard links, as with exFAT. */
function linked(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch {
    return false;
  }
}

/** Gives the file back if the user's save reached it after our last look. */
export async function settleAside(file: string, check: (holder: string) => void): Promise<void> {
  try {
    check(asideOf(file));
    // Freeing a file's space waits for the disk, so other files go on meanwhile.
    await patiently(() => unlink(asideOf(file)).catch(unlessGone));
  } catch (error) {
    await patiently(() => renameSync(asideOf(file), file));
    throw error;
  }
}

/** There seldom is one, and a look costs less than a failed removal. */
function removeLeftover(file: string): void {
  if (lstatSync(file, { throwIfNoEntry: false })) removeFile(file);
}

/** Returns the open file, which the caller must flush and close. */
function writeTemporary(temporary: string, file: string, content: Buffer | string): number {
  const mode = lstatSync(file, { throwIfNoEntry: false })?.mode;
  if (mode === undefined) mkdirSync(dirname(file), { recursive: true });
  removeLeftover(temporary);
  const descriptor = openSync(temporary, 'wx', mode);
  try {
    writeFileSync(descriptor, content);
    // The umask takes bits from the mode of a new file.
    if (mode !== undefined) chmodSync(temporary, mode);
    return descriptor;
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}

/**
 * Replaces the file whole or not at all. `check` throws unless the file at `holder` is the one that we mean to replace.
 * No file system compares and renames in one step, so it runs before the rename, and again on the old file after it.
 * The package write-file-atomic has no such hook, and mistakes a short write, as on a full disk, for a complete one.
 */
export async function writeWhole(file: string, bytes: Buffer, check?: (holder: string) => void): Promise<void> {
  const [temporary, aside] = [temporaryOf(file), asideOf(file)];
  let [isAside, isLinked] = [false, false];
  try {
    const descriptor = writeTemporary(temporary, file, bytes);
    // The slow part. Meanwhile other files are written, and other calls and the lock's heartbeat get to run.
    await promisify(fsync)(descriptor).finally(() => closeSync(descriptor));
    await patiently(() => {
      if (!check) return rename(temporary, file);
      removeLeftover(aside);
      isAside = linked(file, aside);
      check(file);
      if (!isAside) {
        // Unlike a rename, a link never replaces a file that has just appeared.
        if ((isLinked = linked(temporary, file))) return;
        check(file);
      }
      renameSync(temporary, file);
    });
    if (isLinked) await patiently(() => removeFile(temporary));
  } catch (error) {
    for (const left of [temporary, aside]) await patiently(() => removeFile(left));
    throw error;
  }
  if (check && isAside) await settleAside(file, check);
}

/**
 * `writeWhole` for a caller that cannot wait, and a file that other processes write too. A link stays a link, as when a
 * user keeps a config among their dotfiles. `written` gets the temporary file, right before it replaces the real one.
 */
export function writeWholeSync(path: string, content: Buffer | string, written?: (temporary: string) => void): void {
  const file = existsSync(path) ? realpathSync(path) : path;
  const temporary = temporaryOf(`${file}.${process.pid}`);
  try {
    const descriptor = writeTemporary(temporary, file, content);
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    patientlySync(() => {
      written?.(temporary);
      renameSync(temporary, file);
    });
  } catch (error) {
    removeFile(temporary);
    throw error;
  }
}
