import { mismatch } from './converter';

/** Refuses a number outside a Verse field's bounds. `json` is what the caller sent for it. */
export function checkRange(
  value: number,
  { low = -Infinity, high = Infinity }: { low?: number; high?: number } = {},
  json: unknown = value,
): void {
  if (value < low || value > high) {
    const range = low === -Infinity ? `up to ${high}` : high === Infinity ? `from ${low}` : `from ${low} to ${high}`;
    throw mismatch(`a number ${range}`, json);
  }
}
