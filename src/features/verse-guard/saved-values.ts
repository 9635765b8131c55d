// The format is described in docs/reference/stored-files.md.
import { join } from 'node:path';
import { hashOf } from '../../base/hash';
import { writeWholeSync } from '../../base/atomic-file';
import { andMore } from '../../base/counted';
import { ToolError } from '../../base/errors';
import { isRecord } from '../../base/json';
import type { Output } from '../../framework/output';
import { readJson } from '../../verse/sources/project';

export const MOST_NAMED = 10;

export interface SavedValue {
  path: string;
  value: unknown;
}

export function savedValuesFolder(home: string): string {
  return join(home, 'dropped-values');
}

/** Named after its content, so that saving the same values again takes no more room. */
export function fileOfValues(home: string, values: readonly SavedValue[]): string {
  return join(savedValuesFolder(home), `${hashOf(textOf(values)).slice(0, 16)}.json`);
}

export function saveValues(home: string, values: readonly SavedValue[]): string {
  const file = fileOfValues(home, values);
  writeWholeSync(file, textOf(values));
  return file;
}

function textOf(values: readonly SavedValue[]): string {
  return JSON.stringify({ edits: values.map(({ path, value }) => ({ path, value })) });
}

export function readValues(file: string): SavedValue[] {
  const { edits } = readJson<{ edits?: unknown }>(file);
  const isSaved = (edit: unknown): edit is SavedValue =>
    isRecord(edit) && typeof edit.path === 'string' && 'value' in edit;
  if (Array.isArray(edits) && edits.every(isSaved)) return edits;
  throw new ToolError(`${file} is not a file of dropped values.`);
}

export function pathsOf(values: readonly SavedValue[]): string {
  return andMore(
    values.slice(0, MOST_NAMED).map(({ path }) => path),
    values.length,
  );
}

/** A value that is too long for the reply is left to the file. */
export function printValues(values: readonly SavedValue[], out: Output): void {
  for (const [index, { path, value }] of values.entries()) {
    const row = [[path, JSON.stringify(value)], [path]].find((cells) => out.fits(cells));
    if (!row) return out.footer(`${values.length - index} more are in the file`);
    out.row(...row);
  }
}
