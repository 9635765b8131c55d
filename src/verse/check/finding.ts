import type { Source } from '../syntax/source';
import type { Span } from '../syntax/tree';

/** Lines and columns count from 1. */
export interface Finding {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** Epic's number for this kind of error. */
  code: number;
  /** A second code that Epic's compiler gives for the same mistake. The message names it. */
  follows?: number;
  severity: 'error' | 'warning';
  message: string;
}

/** Epic's warnings are numbered from 2000, and its errors from 3000. */
export function severityOf(code: number): Finding['severity'] {
  return code < 3000 ? 'warning' : 'error';
}

export function findingAt(source: Source, span: Span, code: number, message: string): Finding {
  const end = source.placeOf(span.end);
  return {
    file: source.path,
    ...source.placeOf(span.start),
    endLine: end.line,
    endColumn: end.column,
    code,
    severity: severityOf(code),
    message,
  };
}
