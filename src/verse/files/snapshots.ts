import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ToolError } from '../../base/errors';
import { keyOfPath } from '../../base/hash';
import { suggest } from '../../base/nearest';
import { entriesOf } from '../../base/folders';
import type { Project } from '../sources/project';
import { openSnapshot, saveSnapshot, type Snapshot } from './snapshot-file';

/** The reason of a snapshot of what we have just written. Reasons are listed under "taken before". */
const WRITTEN = 'any later change';

function numbersIn(folder: string): number[] {
  return entriesOf(folder)
    .flatMap(({ name }) => /^(\d+)\.snapshot$/.exec(name)?.[1] ?? [])
    .map(Number)
    .toSorted((a, b) => b - a);
}

/** The earlier states of one project's Verse files. None is ever removed, and no number ever gets other bytes. */
export class Snapshots {
  readonly folder: string;
  /** The last snapshot being taken, by key. Paths that differ only in letter case share their numbers. */
  private readonly turns = new Map<string, Promise<number>>();
  /** The last snapshot saved, by key. It spares `keepWritten` reading back what the same write has just saved. */
  private readonly saved = new Map<string, Snapshot>();

  constructor(root: string, project: Project) {
    this.folder = join(root, keyOfPath(realpathSync.native(project.dir)));
  }

  /** Only for the holder of the project's lock. */
  take(path: string, bytes: Buffer, reason: string): Promise<number> {
    const save = (): Promise<number> => this.save(path, bytes, reason);
    const turn = this.turns.get(keyOfPath(path))?.then(save, save) ?? save();
    this.turns.set(keyOfPath(path), turn);
    return turn;
  }

  private async save(path: string, bytes: Buffer, reason: string): Promise<number> {
    const known = reason === WRITTEN ? this.saved.get(keyOfPath(path)) : undefined;
    this.saved.delete(keyOfPath(path));
    const last = known?.number ?? this.numbers(path)[0] ?? 0;
    const opened = known ?? (last ? this.open(path, last) : undefined);
    const newest = opened instanceof ToolError ? undefined : opened;
    const isSame = newest?.bytes.equals(bytes);
    if (isSame && reason === WRITTEN) return last;
    // If the file still holds what we wrote, that snapshot only gets the new reason and time.
    const [number, base] =
      isSame && newest?.reason === WRITTEN ? [last, newest.base] : [last + 1, newest?.base ?? newest];
    const snapshot = { number, path, time: new Date().toISOString(), reason, bytes, base };
    const saved = await saveSnapshot(this.folderOf(path), snapshot);
    if (reason !== WRITTEN) this.saved.set(keyOfPath(path), saved);
    return number;
  }

  /** Keeps what we wrote, since an editor that still shows the old text may save over it. */
  async keepWritten(path: string, bytes: Buffer): Promise<void> {
    await this.take(path, bytes, WRITTEN);
  }

  /** Newest first. */
  numbers(path: string): number[] {
    return numbersIn(this.folderOf(path));
  }

  open(path: string, number: number): Snapshot | ToolError {
    return openSnapshot(this.folderOf(path), number);
  }

  /** The one asked for, or else the newest that differs from the file. */
  choose(path: string, current: Buffer | undefined, wanted?: number): Snapshot {
    const numbers = this.numbers(path);
    if (!numbers.length) throw this.none(path);
    if (wanted !== undefined && !numbers.includes(wanted)) {
      throw new ToolError(`${path} has no snapshot ${wanted}; it has ${numbers.at(-1)} to ${numbers[0]}.`);
    }
    for (const number of wanted === undefined ? numbers : [wanted]) {
      const snapshot = this.open(path, number);
      if (snapshot instanceof ToolError) throw snapshot;
      if (wanted !== undefined || !current?.equals(snapshot.bytes)) return snapshot;
    }
    throw new ToolError(`${path} has no snapshot that differs from it.`);
  }

  none(path: string): ToolError {
    return new ToolError(`${path} has no snapshots.${suggest(path, this.paths())}`);
  }

  /** Every file that has a snapshot, also those that are gone. */
  paths(): string[] {
    const root = join(this.folder, 'files');
    const pathIn = (folder: string): string[] => {
      for (const number of numbersIn(folder)) {
        const snapshot = openSnapshot(folder, number);
        if (!(snapshot instanceof ToolError)) return [snapshot.path];
      }
      return [];
    };
    return entriesOf(root)
      .flatMap(({ name }) => pathIn(join(root, name)))
      .toSorted();
  }

  private folderOf(path: string): string {
    return join(this.folder, 'files', keyOfPath(path));
  }
}
