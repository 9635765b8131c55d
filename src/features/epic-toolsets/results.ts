import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../../base/hash';
import { removeFile } from '../../base/files';
import { isRecord } from '../../base/json';
import { cursorAt, readCursor, staleCursor } from '../../framework/cursor';
import type { Output, Row } from '../../framework/output';
import type { Paged } from '../../framework/paged';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { axesOf } from './describe';
import { References } from './references';

/** More than a reply can show. */
const MOST_ITEMS = 1000;
const MOST_CHARACTERS = 2000;
const KEPT_IMAGES = 20;
const AGAIN = 'shows them, but runs the tool again';
const IMAGE = /^image\/(png|jpeg|webp|gif)$/;

function cell(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value ?? null);
}

function isEncoded(text: string): boolean {
  return text.length > MOST_CHARACTERS && /^(data:[\w/;]+,)?[\w+/=-]+$/.test(text.slice(0, MOST_CHARACTERS));
}

const cursorIn = (table: unknown[], offset: number): number => cursorAt(offset, [table.length, table[offset]]);

/** Prints what one of Epic's tools returned: with our paths, in rows, and without its bulk. */
@PerCall()
export class Results {
  constructor(
    private readonly references: References,
    private readonly settings: Settings,
  ) {}

  async print(result: unknown, { cursor = 0, limit }: Paged, out: Output): Promise<void> {
    const { offset, checked } = readCursor(cursor);
    const tables = (isRecord(result) ? Object.values(result) : [result]).filter((value) => Array.isArray(value));
    if (checked && !tables.some((table) => cursorIn(table, offset) === cursor)) throw staleCursor("tool's result");
    const paging = { cursor: offset, limit };
    if (result === undefined || result === null) return out.line('done');
    if (typeof result === 'string' && result && !isEncoded(result)) return out.block(result);
    if (Array.isArray(result)) return this.table(result, paging, out);
    if (!isRecord(result) || 'refPath' in result || 'mimeType' in result || axesOf(result)) {
      return out.line(cell(await this.shorten(result)) || '""');
    }
    const isTable = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;
    const fields = Object.entries(result);
    const plain = await this.shorten(Object.fromEntries(fields.filter(([, value]) => !isTable(value))));
    for (const [key, value] of Object.entries(plain as object)) out.row(key, cell(value));
    for (const [key, value] of fields) {
      if (!isTable(value)) continue;
      out.line(`${key}:`);
      await this.table(value, paging, out);
    }
  }

  private async table(all: unknown[], { cursor: from = 0, limit = MOST_ITEMS }: Paged, out: Output): Promise<void> {
    const page = all.slice(from, from + Math.min(limit, MOST_ITEMS));
    const items = await Promise.all(page.map((item) => this.shorten(item)));
    if (!items.length) return out.line('none');
    const keys = isRecord(items[0]) ? Object.keys(items[0]) : [];
    const alike = keys.length && items.every((item) => isRecord(item) && Object.keys(item).join() === keys.join());
    if (alike) out.row(...keys);
    let next = from;
    for (const item of items) {
      const row: Row = (alike ? Object.values(item as object) : [item]).map(cell);
      if (next > from && !out.fits(row, [AGAIN])) break;
      out.row(...row);
      next++;
    }
    if (next < all.length)
      out.footer(`${all.length - next} more of ${all.length}; cursor ${cursorIn(all, next)} ${AGAIN}`);
  }

  private async shorten(value: unknown): Promise<unknown> {
    if (typeof value === 'string' && value.length > MOST_CHARACTERS) {
      if (isEncoded(value)) return `(${value.length} characters of encoded data)`;
      return `${value.slice(0, MOST_CHARACTERS)}… (${value.length - MOST_CHARACTERS} more characters)`;
    }
    if (Array.isArray(value)) {
      const items = await Promise.all(value.slice(0, MOST_ITEMS).map((item) => this.shorten(item)));
      return value.length > MOST_ITEMS ? [...items, `(${value.length - MOST_ITEMS} more)`] : items;
    }
    if (!isRecord(value)) return value;
    const { refPath, mimeType, data } = value;
    if (typeof refPath === 'string' && Object.keys(value).length === 1) return this.references.name(refPath);
    const format = typeof mimeType === 'string' && IMAGE.exec(mimeType)?.[1];
    if (format && data && typeof data === 'string') return `image saved as ${this.save(data, format)}`;
    const fields = Object.entries(value).map(async ([key, item]) => [key, await this.shorten(item)]);
    return axesOf(value)?.map((axis) => value[axis]) ?? Object.fromEntries(await Promise.all(fields));
  }

  private save(base64: string, format: string): string {
    const folder = join(this.settings.home, 'toolsets', 'images');
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Those of the last minutes stay, since one result can hold many.
    const files = readdirSync(folder)
      .filter((name) => /^[\da-f]{12}\.\w+$/.test(name))
      .map((name) => join(folder, name));
    const old = files.map((file) => ({ file, time: statSync(file).mtimeMs })).toSorted((a, b) => b.time - a.time);
    for (const { file, time } of old.slice(KEPT_IMAGES)) if (time < Date.now() - 600_000) removeFile(file);
    const file = join(folder, `${hashOf(base64).slice(0, 12)}.${format}`);
    writeFileSync(file, base64, 'base64');
    return file;
  }
}
