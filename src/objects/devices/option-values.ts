// Epic's toolset holds every option as text. This is the way between that text and JSON, with the checks.
import type { Value } from '../../editor/remote/values';
import { ToolError } from '../../base/errors';
import { excerpt, isNull, isRecord, parseIfString } from '../../base/json';
import { remember } from '../../base/maps';
import { suggest } from '../../base/nearest';
import { mismatch } from '../../utils/values/converter';
import { byteColour, linearColour } from '../../utils/values/shorthand';
import { identify, onlyOne } from '../../utils/names/identifies';
import { unquoted } from './editables/struct-text';
import type { ListedOption } from './device-toolset';

export type Choice = ListedOption['allowedValues'][number];
/** Known where plain Python can read the option's property. */
export type Kind = 'text' | 'reference' | 'other';

const NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;
const FLAT_STRUCT = /^\((\w+=[^,()"]*,?)+\)$/;
const NUMBERED = /^[A-Za-z ]+ \d+$/;
const MOST_LISTED = 20;
const QUOTED = String.raw`\s*("(?:[^"\\]|\\.)*")\s*`;
const LOCALISED = new RegExp(
  String.raw`^(?:NSLOCTEXT\(${QUOTED},${QUOTED},|LOCTEXT\(${QUOTED},|INVTEXT\()${QUOTED}\)$`,
  's',
);

/** Unreal prints a Text with its keys for translation, as `NSLOCTEXT("space", "key", "words")`. */
export function plainText(stored: string): string {
  const words = LOCALISED.exec(stored)?.at(-1);
  return words === undefined ? stored : unquoted(words);
}

/** `property` is what plain Python makes of the option, if that is known. */
export function kindOf(option: ListedOption, property?: Kind): Kind {
  const { currentValue, numAllowedValues, maxLength, bHasNoOverride } = option;
  if (numAllowedValues) return 'other';
  if (property && property !== 'other') return property;
  const isText = maxLength || LOCALISED.test(currentValue) || !(currentValue || bHasNoOverride || property);
  return isText ? 'text' : 'other';
}

/** Null is "Don't Override", or no object. */
export function fromStored(
  printed: string,
  { bHasNoOverride }: Pick<ListedOption, 'bHasNoOverride'>,
  kind: Kind,
): Value {
  const stored = plainText(printed);
  if (!stored && (bHasNoOverride || kind === 'reference')) return null;
  if (kind === 'text') return stored;
  if (kind === 'reference') return stored === 'None' ? null : stored;
  if (stored === 'True' || stored === 'False') return stored === 'True';
  if (NUMBER.test(stored)) return Number(stored);
  return FLAT_STRUCT.test(stored) ? printStruct(fieldsOf(stored)) : stored;
}

/** Each of an option's choices is compared with all the others. */
const choiceValues = new WeakMap<Choice, Value>();

/** A choice by its label, unless that would set another value, or says no more than true, false or a number does. */
export function friendly({ label, value }: Choice, option: ListedOption): Value {
  const valueOf = (stored: string): Value => fromStored(stored, option, 'other');
  const [own, named] = [valueOf(value), valueOf(label)];
  if (!label || own === null || typeof own === 'boolean' || (typeof own === 'number' && typeof named === 'number'))
    return own;
  const misleads = (other: Choice): boolean =>
    other.value !== value &&
    (other.label === label || remember(choiceValues, other, () => valueOf(other.value)) === named);
  return option.allowedValues.some(misleads) ? own : label;
}

/** What the option holds, as replies print it. */
export function shown(option: ListedOption, kind: Kind): Value {
  const { currentValue: value, currentLabel: label, numAllowedValues } = option;
  return numAllowedValues ? friendly({ label, value }, option) : fromStored(value, option, kind);
}

export function toStored(value: Value, { bHasNoOverride }: ListedOption): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (value === null) return bHasNoOverride ? '' : 'None';
  return `${value as string | number}`;
}

/** The stored text for a caller's JSON. `choices` are all that the option offers. */
export function checked(json: unknown, option: ListedOption, kind: Kind, choices: Choice[]): string {
  if ((kind === 'text' ? json === null : isNull(json)) && option.bHasNoOverride) return '';
  const { currentValue, minValue, maxValue, maxLength } = option;
  const plain = kind === 'text' ? json : parseIfString(json);
  const fields = colourFields(plain, currentValue) ?? plain;
  const given = isRecord(fields) && FLAT_STRUCT.test(currentValue) ? merged(fields, currentValue) : json;
  if (choices.length) return chosen(given, option, choices);
  if (minValue || maxValue || (kind === 'other' && NUMBER.test(currentValue))) return inRange(given, option);
  if (typeof plain === 'boolean' && kind !== 'text') return toStored(plain, option);
  if (typeof plain === 'number' && kind !== 'text') return `${plain}`;
  if (typeof given !== 'string') throw mismatch('a string', json);
  const text = plainText(given);
  if (maxLength && text.length > maxLength) throw mismatch(`at most ${maxLength} characters`, json);
  return text;
}

function chosen(json: unknown, option: ListedOption, choices: Choice[]): string {
  const valueOf = (stored: string): Value => fromStored(stored, option, 'other');
  const wanted = typeof json === 'string' ? valueOf(json) : json;
  const found =
    choices.find(({ value }) => valueOf(value) === wanted) ??
    onlyOne(
      json as string,
      choices.filter(({ label }) => label === json),
      ({ value }) => value,
    ) ??
    (typeof json === 'string' || typeof json === 'number'
      ? identify(
          `${json}`,
          choices,
          ({ value }) => value,
          ({ label }) => label,
        )
      : undefined);
  if (found) return found.value;
  const holding = typeof wanted === 'number' ? choices.filter(({ label }) => numberIn(label) === wanted) : [];
  // 2 is "Team 2". It need not be "2 Minutes", nor the label of a choice that stores another number.
  const [only] = holding;
  if (only && holding.length === 1 && NUMBERED.test(only.label) && !NUMBER.test(only.value)) return only.value;
  const labels = choices.map(({ label, value }) =>
    /^(True|False)$/.test(value) ? value.toLowerCase() : label || value,
  );
  if (labels.length <= MOST_LISTED) throw mismatch(`one of ${labels.join(', ')}`, json);
  const near = holding.length ? holding.slice(0, MOST_LISTED).map(({ label }) => label) : neighbours(json, labels);
  throw new ToolError(`${excerpt(json)} is none of its ${labels.length} values.`, [], () =>
    near.length ? ` Nearest: ${near.join(', ')}` : suggest(typeof json === 'string' ? json : excerpt(json), labels),
  );
}

/** The labels that are the next number below and the next above. By spelling, 17 would be nearest to 1 and 7. */
function neighbours(json: unknown, labels: string[]): string[] {
  if (typeof json !== 'number' && !(typeof json === 'string' && NUMBER.test(json))) return [];
  const numbers = labels.filter((label) => NUMBER.test(label)).toSorted((a, b) => Number(a) - Number(b));
  const below = numbers.filter((label) => Number(label) < Number(json));
  return numbers.slice(Math.max(0, below.length - 1), below.length + 1);
}

function numberIn(label: string): number {
  return Number(/\d+(\.\d+)?/.exec(label)?.[0]);
}

/** A real number is stored with six decimals. */
export function isWhole({ currentValue }: ListedOption): boolean {
  return /^-?\d+$/.test(currentValue);
}

function inRange(json: unknown, option: ListedOption): string {
  const { minValue, maxValue } = option;
  const [value, whole] = [parseIfString(json), isWhole(option)];
  const [least, most] = [minValue ? Number(minValue) : -Infinity, maxValue ? Number(maxValue) : Infinity];
  if (typeof value === 'number' && value >= least && value <= most && (!whole || Number.isInteger(value))) {
    return rounded(value);
  }
  const range = `${minValue && ` from ${least}`}${maxValue && ` up to ${most}`}`;
  throw mismatch(`a ${whole ? 'whole ' : ''}number${range}`, json);
}

/** A linear colour is stored with decimals, and the other kind as bytes. */
function colourFields(json: unknown, stored: string): object | undefined {
  if (!/^\(([RGBA]=[\d.]+,?){4}\)$/.test(stored)) return undefined;
  return stored.includes('.') ? linearColour(json) : byteColour(json);
}

/** The fields that are not given stay. */
function merged(given: Record<string, unknown>, stored: string): string {
  const fields = fieldsOf(stored);
  const keys = [...fields.keys()];
  for (const [name, part] of Object.entries(given)) {
    const key = identify(name, keys, (each) => each);
    if (!key) throw new ToolError(`it has no field ${excerpt(name)}. Its fields: ${keys.join(', ')}`);
    if (typeof part === 'number') fields.set(key, rounded(part));
    else if (typeof part === 'string' && /^\w+$/.test(part)) fields.set(key, part);
    else throw mismatch(`a number or a word for ${key}`, part);
  }
  return printStruct(fields);
}

function fieldsOf(stored: string): Map<string, string> {
  return new Map([...stored.matchAll(/(\w+)=([^,)]*)/g)].map(([, key, part]) => [key!, part!]));
}

function printStruct(fields: Map<string, string>): string {
  return `(${[...fields].map(([key, part]) => `${key}=${NUMBER.test(part) ? rounded(Number(part)) : part}`).join(',')})`;
}

function rounded(value: number): string {
  return `${Number(value.toFixed(6))}`;
}
