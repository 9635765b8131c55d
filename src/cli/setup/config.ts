import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { ToolError } from '../../base/errors';
import { isRecord } from '../../base/json';
import type { Format, Table } from './format';

/** The server's name in every client. */
export const SERVER_NAME = 'uefn';
const BOM = '\ufeff';

export interface ConfigFile {
  file: string;
  format: Format;
  /** Holds the servers, by name. */
  key: string;
}

/** A client's config as it is on disk. Making one throws a ToolError if it cannot be understood. */
export class Config {
  /** Whatever stands under our name. */
  readonly entry: unknown;
  private readonly bom: string;
  private readonly text: string;
  private readonly rest: Table;

  /** `content` is absent where there is no file. */
  constructor(
    private readonly place: ConfigFile,
    readonly content: string | undefined,
  ) {
    this.bom = content?.startsWith(BOM) ? BOM : '';
    this.text = content?.slice(this.bom.length) ?? '';
    const data = place.format.parse(this.text);
    if (!isRecord(data)) throw new ToolError('it does not hold an object');
    const { [place.key]: servers = {}, ...settings } = data;
    if (!isRecord(servers)) throw new ToolError(`"${place.key}" is not an object`);
    const { [SERVER_NAME]: entry, ...others } = servers;
    this.entry = structuredClone(entry);
    this.rest = structuredClone({ settings, others });
  }

  static read(place: ConfigFile): Config {
    if (!existsSync(place.file)) return new Config(place, undefined);
    const bytes = readFileSync(place.file);
    // Any other encoding would not survive being written back.
    if (!isUtf8(bytes) || bytes.includes(0)) throw new ToolError('it is not saved as UTF-8');
    return new Config(place, bytes.toString());
  }

  /** The content with this entry, or with none. Throws unless everything else still means the same. */
  with(entry: Table | undefined): string {
    const { format, key } = this.place;
    const text = entry ? format.put(this.text, key, SERVER_NAME, entry) : format.remove(this.text, key, SERVER_NAME);
    if (this.differsOnlyBy(entry, text)) return this.bom + text;
    throw new ToolError(`"${key}" is repeated or written inline, so it cannot be edited safely`);
  }

  private differsOnlyBy(entry: Table | undefined, text: string): boolean {
    try {
      const edited = new Config(this.place, text);
      return isDeepStrictEqual([edited.entry, edited.rest], [entry, this.rest]);
    } catch (error) {
      if (error instanceof ToolError) return false;
      throw error;
    }
  }
}
