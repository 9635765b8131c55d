import { join } from 'node:path';
import { writeWholeSync } from '../../base/atomic-file';
import { ToolError } from '../../base/errors';
import { hashOf } from '../../base/hash';
import { MODEL } from '../../utils/meaning/model';

export const MODEL_BYTES = MODEL.files.reduce((sum, { bytes }) => sum + bytes, 0);

/** `HF_ENDPOINT` is how the hub's own clients are pointed at a mirror. */
export const hubAddress = (): string =>
  (process.env.HF_ENDPOINT?.trim() || 'https://huggingface.co').replace(/\/+$/, '');

async function fetchFile(
  { path, bytes, sha256 }: (typeof MODEL.files)[number],
  onBytes: (count: number) => void,
): Promise<Buffer> {
  const url = `${hubAddress()}/${MODEL.repository}/resolve/${MODEL.revision}/${path}`;
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > bytes) throw new Error('it is larger than it should be');
      chunks.push(chunk);
      onBytes(chunk.length);
    }
    const content = Buffer.concat(chunks);
    if (hashOf(content) !== sha256) throw new Error('its checksum is wrong');
    return content;
  } catch (error) {
    const { message, cause } = error as Error;
    const why = cause instanceof Error && cause.message ? cause.message : message;
    throw new ToolError(`Could not download ${url} (${why}). Nothing of the model was written.`);
  }
}

/** Writes nothing until every file has arrived whole. */
export async function downloadModel(folder: string, onProgress: (share: number) => void): Promise<void> {
  const contents = new Map<string, Buffer>();
  let received = 0;
  for (const file of MODEL.files) {
    contents.set(
      join(folder, file.path),
      await fetchFile(file, (count) => onProgress((received += count) / MODEL_BYTES)),
    );
  }
  for (const [file, content] of contents) writeWholeSync(file, content);
}
