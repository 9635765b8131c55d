import { partsOf, type Type } from './type';

const MAX_PARTS = 400;

/** `Y := (X, X)` doubles a type with each line, and comparing two such would never end. */
export function isTooLarge(type: Type): boolean {
  if (!('of' in type) && type.kind !== 'tuple') return false;
  const parts = [type as Type];
  for (const part of parts) {
    if (part.kind !== 'variable') parts.push(...partsOf(part).slice(0, MAX_PARTS));
    if (parts.length > MAX_PARTS) return true;
  }
  return false;
}
