export type Table = Record<string, unknown>;

/** A config's syntax. Edits leave all other text as it is; the caller checks what they did to the meaning. */
export interface Format {
  /** Throws a ToolError that names the line. */
  parse(text: string): unknown;
  put(text: string, key: string, name: string, entry: Table): string;
  remove(text: string, key: string, name: string): string;
}

export const lineEnding = (text: string): string => /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';
