/** "1 wire", "2 wires". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "a, b and 3 more". */
export function andMore(shown: readonly string[], total: number): string {
  return shown.join(', ') + (total > shown.length ? ` and ${total - shown.length} more` : '');
}

/** The first few names and a count of the rest, as `andMore` prints them. Empty if there are none. */
export function listSome(names: readonly string[], most = 10): string {
  return andMore(names.slice(0, most), names.length);
}
