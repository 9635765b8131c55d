import { createHash } from 'node:crypto';

export function hashOf(data: Buffer | string): string {
  return createHash('sha256').update(data).digest('hex');
}

/** A short name for a path's stored file. It is the same for any separators and letter case. */
export function keyOfPath(path: string): string {
  return hashOf(path.replaceAll('\\', '/').toLowerCase()).slice(0, 16);
}
