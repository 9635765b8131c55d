import { cursorAt, readCursor, staleCursor } from './cursor';
import { type Image, REPLY_IMAGE_BYTES, REPLY_IMAGES } from './image';
import type { Paged } from './paged';
import { estimateTokens } from './tokens';

/** Estimated tokens. The rest of the 8,000 that a reply may have is room for the estimate's error. */
export const REPLY_BUDGET = 7200;
const FOOTER_TOKENS = 30;
const FIRST_SLICE = 64;

export type Row = readonly (string | number)[];

export interface Entry {
  rows: Row[];
  /** Entries with one heading are printed together under it, which saves a column. */
  heading?: string;
}

export interface Listing {
  header?: Row;
  total: number;
  /** How many entries to read first. Set it lower for long entries. */
  firstSlice?: number;
  /** Called for one slice at a time, so that details are read only for what fits. */
  slice(from: number, to: number): PromiseLike<(Row | Entry)[]> | (Row | Entry)[];
  /** All entries from an offset on, where that costs nothing. Otherwise a cursor checks only the first. */
  rest?(from: number): unknown;
}

// oxlint-disable-next-line no-control-regex -- these are what could pass for the end of a row or a cell
const BREAKS = /[\0-\x1f\x7f-\x9f\u2028\u2029]/g;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function escape(text: string): string {
  return text.replace(BREAKS, (c) => SHORT_ESCAPES[c] ?? `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function render(row: Row): string {
  return row.map((cell) => escape(String(cell))).join('\t');
}

async function cursorFor(listing: Listing, offset: number): Promise<number> {
  return cursorAt(offset, [listing.total, listing.rest?.(offset) ?? (await listing.slice(offset, offset + 1))]);
}

/** A reply. It never passes its budget, and no text that goes in can pass for another row. */
export class Output {
  private readonly pictures: (() => Promise<Image>)[] = [];
  private readonly lines: string[] = [];
  private dropped = 0;
  private used = 0;

  constructor(private readonly budget = REPLY_BUDGET) {}

  /** Tokens that are still free. */
  get room(): number {
    return this.budget - this.used;
  }

  /** The tokens that the reply will take once it is closed. */
  get spent(): number {
    return this.used + (this.dropped ? FOOTER_TOKENS : 0);
  }

  clear(): void {
    this.lines.length = this.pictures.length = this.dropped = this.used = 0;
  }

  line(text: string): void {
    this.push(escape(text));
  }

  row(...cells: Row): void {
    this.push(render(cells));
  }

  /** Foreign text of many lines, indented so that it cannot pass for ours. */
  block(text: string): void {
    for (const line of text.replace(/\r?\n$/, '').split(/\r?\n/)) this.push(`  ${render(line.split('\t'))}`);
  }

  /** `draw` runs after the call has released the editor, so that drawing does not freeze the editor. */
  image(draw: () => Promise<Image>): void {
    this.pictures.push(draw);
  }

  async drawImages(): Promise<Image[]> {
    const images: Image[] = [];
    let room = REPLY_IMAGE_BYTES;
    for (const draw of this.pictures.slice(0, REPLY_IMAGES)) {
      const image = await draw();
      if ((room -= image.data.length) < 0) break;
      images.push(image);
    }
    const left = this.pictures.length - images.length;
    if (left) this.footer(`The last ${left} of the pictures did not fit; ask for them in another call.`);
    return images;
  }

  /** Whether rows would fit whole, with a footer after them. */
  fits(...rows: Row[]): boolean {
    return this.fitsCost(this.cost(rows.map(render)));
  }

  list(paging: Paged, header: Row | undefined, entries: readonly (Row | Entry)[]): Promise<void> {
    const slice = (from: number, to?: number): (Row | Entry)[] => entries.slice(from, to);
    return this.page(paging, { header, total: entries.length, slice, rest: slice });
  }

  async page({ limit = Infinity, cursor: given = 0 }: Paged, listing: Listing): Promise<void> {
    const { header, total } = listing;
    const { offset: cursor, checked } = readCursor(given);
    if (checked && (cursor >= total || given !== (await cursorFor(listing, cursor)))) throw staleCursor();
    if (cursor >= total) return this.line(total ? `none from cursor ${cursor}; there are ${total}` : 'none');
    if (header) this.row(...header);
    const groups = new Map<string | undefined, string[]>();
    const end = Math.min(total, cursor + limit);
    let [next, spent] = [cursor, 0];
    filling: for (let size = listing.firstSlice ?? FIRST_SLICE; next < end; size *= 2) {
      for (const item of await listing.slice(next, Math.min(end, next + size))) {
        const { rows, heading } = 'rows' in item ? item : { rows: [item], heading: undefined };
        const lines = [...(heading === undefined || groups.has(heading) ? [] : [[heading]]), ...rows].map(render);
        spent += this.cost(lines);
        // The first entry always goes in, cut if need be, so that paging makes progress.
        if (next > cursor && !this.fitsCost(spent)) break filling;
        if (!groups.has(heading)) groups.set(heading, []);
        for (const line of lines) groups.get(heading)!.push(line);
        next++;
      }
    }
    for (const line of [...groups.values()].flat()) this.push(line);
    if (next < total) this.footer(`${total - next} more of ${total}; pass cursor ${await cursorFor(listing, next)}`);
  }

  /** A short last line, for which room is always kept. */
  footer(text: string): void {
    this.noteDropped();
    this.keep(escape(text));
  }

  append(other: Output): void {
    other.noteDropped();
    if (other.room < -FOOTER_TOKENS || other.used > this.room) this.dropped += other.lines.length;
    else for (const line of other.lines) this.keep(line);
    this.pictures.push(...other.pictures);
  }

  /** A cut can leave half of a surrogate pair, such as half an emoji. Strict JSON parsers refuse a text that has one. */
  text(): string {
    this.noteDropped();
    return this.lines.join('\n').replaceAll(/\p{Cs}/gu, '\ufffd');
  }

  private cost(lines: string[]): number {
    // A line with over 16 characters per token of the budget is taken not to fit, to avoid counting megabytes.
    const bounded = (line: string): number => (line.length > this.budget * 16 ? Infinity : estimateTokens(line) + 1);
    return lines.reduce((sum, line) => sum + bounded(line), 0);
  }

  private fitsCost(cost: number): boolean {
    return cost <= this.room - FOOTER_TOKENS;
  }

  private keep(line: string, cost = this.cost([line])): void {
    this.lines.push(line);
    this.used += cost;
  }

  private push(line: string): void {
    const cost = this.dropped ? Infinity : this.cost([line]);
    if (this.fitsCost(cost)) this.keep(line, cost);
    else if (this.dropped || this.room < FOOTER_TOKENS * 3) this.dropped++;
    else this.keep(this.clip(line));
  }

  private clip(line: string): string {
    let kept = line.slice(0, this.room * 4);
    while (this.cost([kept]) > this.room - FOOTER_TOKENS * 2) kept = kept.slice(0, Math.floor(kept.length * 0.8));
    return `${kept}… (${line.length - kept.length} more characters)`;
  }

  private noteDropped(): void {
    if (this.dropped) this.keep(`${this.dropped} more lines did not fit; ask for less at a time`);
    this.dropped = 0;
  }
}
