// docs/reference/stored-files.md describes the file.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { writeWholeSync } from '../../base/atomic-file';
import type { Vector } from './encoder';

/** Raise it when the file's layout, or the way from a text to its vector, changes. */
const FORMAT = 1;
const [SEAL_BYTES, KEY_BYTES] = [32, 12];
const MOST_VECTORS = 100_000;

const keyOf = (text: string): string => createHash('sha256').update(text).digest().toString('latin1', 0, KEY_BYTES);

/** Vectors by the hash of their text, so a new release of UEFN costs only the texts that are new. */
export class VectorCache {
  unsaved = 0;
  /** The last used is last. */
  private readonly vectors: Map<string, Vector>;

  constructor(
    private readonly file: string,
    private readonly modelId: string,
    private readonly dimensions: number,
  ) {
    this.vectors = new Map(this.stored());
  }

  get(text: string): Vector | undefined {
    const key = keyOf(text);
    const vector = this.vectors.get(key);
    if (vector && this.vectors.delete(key)) this.vectors.set(key, vector);
    return vector;
  }

  set(text: string, vector: Vector): void {
    this.vectors.set(keyOf(text), vector);
    this.unsaved++;
  }

  save(): void {
    // Another server may have added to the file.
    const others = this.stored().filter(([key]) => !this.vectors.has(key));
    const records = [...others, ...this.vectors].slice(-MOST_VECTORS);
    const size = KEY_BYTES + this.dimensions;
    const body = Buffer.alloc(records.length * size);
    for (const [index, [key, vector]] of records.entries()) {
      body.write(key, index * size, 'latin1');
      body.set(vector, index * size + KEY_BYTES);
    }
    this.unsaved = 0;
    try {
      writeWholeSync(this.file, Buffer.concat([this.seal(body), body]));
    } catch {
      // Without the file, the next server only has to index again.
    }
  }

  /** Covers the model too, so one check rejects a file that is damaged or is another model's. */
  private seal(body: Buffer): Buffer {
    return createHash('sha256').update(`${FORMAT} ${this.modelId}\n`).update(body).digest();
  }

  private stored(): [string, Vector][] {
    let bytes: Buffer;
    try {
      bytes = readFileSync(this.file);
    } catch {
      return [];
    }
    const [body, size] = [bytes.subarray(SEAL_BYTES), KEY_BYTES + this.dimensions];
    if (!this.seal(body).equals(bytes.subarray(0, SEAL_BYTES))) return [];
    return Array.from({ length: body.length / size }, (_, index) => [
      body.toString('latin1', index * size, index * size + KEY_BYTES),
      new Int8Array(body.buffer, body.byteOffset + index * size + KEY_BYTES, this.dimensions),
    ]);
  }
}
