import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hashOf } from '../../base/hash';
import { Settings } from '../../framework/settings';
import { PerServer } from '../../framework/tool';
import { writeWhole } from '../../base/atomic-file';
import type { Progress } from './index-builder';

/** Raise it when `Progress`, or what goes into it, changes. */
const FORMAT = 2;

/** Covers the release too, so one check rejects a file that is old, damaged or edited. */
function seal(release: string, json: string): string {
  return hashOf(`${FORMAT} ${release}\n${json}`);
}

/** Keeps the latest release's index, finished or not, in memory and under the user's home. */
@PerServer()
export class IndexStore {
  private kept?: { release: string; progress: Progress };

  constructor(private readonly settings: Settings) {}

  private get file(): string {
    return join(this.settings.home, 'cache', 'fortnite-assets');
  }

  async load(release: string): Promise<Progress | undefined> {
    if (this.kept?.release === release) return this.kept.progress;
    const [mark, json = ''] = (await readFile(this.file, 'utf8').catch(() => '')).split('\n');
    if (mark !== seal(release, json)) return undefined;
    return (this.kept = { release, progress: JSON.parse(json) as Progress }).progress;
  }

  async save(release: string, progress: Progress): Promise<void> {
    this.kept = { release, progress };
    const json = JSON.stringify(progress);
    // Without the file, the next server only has to read the lists again.
    await writeWhole(this.file, Buffer.from(`${seal(release, json)}\n${json}`)).catch(() => {});
  }
}
