import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { writeWholeSync } from '../../base/atomic-file';
import { hashOf } from '../../base/hash';
import { parseIfString } from '../../base/json';
import type { Client } from './clients';

interface Origin {
  /** The backup from before our entry; null if there was no file. */
  backup: string | null;
  /** Of the config as we last left it. */
  hash: string;
}

// Configs hold other servers' keys.
const PRIVATE = { mode: 0o600 };

/** Copies of one client's config. None is ever overwritten. */
export class Backups {
  private readonly folder: string;
  private readonly record: string;

  constructor(
    home: string,
    private readonly client: Client,
  ) {
    this.folder = join(home, 'backups');
    this.record = join(this.folder, `${client.id}.origin`);
  }

  save(content: string): string {
    mkdirSync(this.folder, { recursive: true });
    const time = new Date().toISOString().replaceAll(':', '-');
    const file = join(this.folder, `${this.client.id}-${time}${extname(this.client.file)}`);
    writeFileSync(file, content, { ...PRIVATE, flag: 'wx' });
    return file;
  }

  remember(backup: string | null, written: string): void {
    writeWholeSync(this.record, JSON.stringify({ backup, hash: this.hash(written) } satisfies Origin));
  }

  /** What the config was before our entry, provided that nobody else has changed it since. */
  origin(content: string): { backup: string | null; content?: string } | undefined {
    if (!existsSync(this.record)) return undefined;
    // A damaged record stays a string, and so has no hash.
    const { backup, hash } = parseIfString(readFileSync(this.record, 'utf8')) as Origin;
    if (hash !== this.hash(content)) return undefined;
    if (backup === null) return { backup };
    return existsSync(backup) ? { backup, content: readFileSync(backup, 'utf8') } : undefined;
  }

  private hash(content: string): string {
    return hashOf(`${this.client.file}\n${content}`);
  }
}
