import { plainToInstance } from 'class-transformer';
import { type ValidationError, validateSync } from 'class-validator';
import { ToolError } from './errors';
import { asList, excerpt, isRecord, parseIfString } from './json';
import { type ParamSpec, paramsOf, seal } from './param';
import type { Constructor } from './tool';

const MOST_PROBLEMS = 10;

export interface Arguments {
  /** The declared fields, ready to be copied onto a fresh handler. */
  fields: Record<string, unknown>;
  /** How many items its lists hold. */
  items: number;
}

/** Validates on a scratch instance, so that arguments can never reach a handler's services. */
export function bind(handler: Constructor, args: Record<string, unknown>): Arguments {
  const scratch = plainToInstance(handler, tidy(handler, args, '')) as Record<string, unknown>;
  const errors = validateSync(scratch, { forbidUnknownValues: false, stopAtFirstError: true });
  const [first, ...rest] = problems(handler, errors, '');
  if (first !== undefined) {
    const more = rest.length - MOST_PROBLEMS;
    throw new ToolError(first, [...rest.slice(0, MOST_PROBLEMS), ...(more > 0 ? [`and ${more} more`] : [])]);
  }
  const fields: Record<string, unknown> = {};
  let items = 0;
  for (const [name, { list }] of paramsOf(handler)) {
    const value = (fields[name] = scratch[name]);
    if (list && Array.isArray(value)) items += value.length;
  }
  return { fields, items };
}

/** Refuses unknown keys, drops nulls, and parses what a client sent as a string. */
function tidy(owner: Constructor, args: Record<string, unknown>, at: string): Record<string, unknown> {
  const params = paramsOf(owner);
  const plain: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(args)) {
    const spec = params.get(name);
    if (!spec) {
      const valid = params.size ? `Valid keys: ${[...params.keys()].join(', ')}.` : 'This tool takes no arguments.';
      throw new ToolError(`${at && `${at.slice(0, -1)}: `}unknown key ${excerpt(name)}. ${valid}`);
    }
    if (value !== null || !spec.schema.type) plain[name] = tidyValue(spec, value, at + name);
  }
  return plain;
}

function tidyValue({ schema, shape, list }: ParamSpec, value: unknown, at: string): unknown {
  if (!schema.type || schema.type === 'string') return seal(value);
  if (!list) {
    const parsed = parseIfString(value);
    if (shape) return tidyObject(shape, parsed, at);
    return seal(Array.isArray(parsed) ? parsed.map(parseIfString) : parsed);
  }
  const items = asList(value);
  return shape ? items.map((item, index) => tidyObject(shape, parseIfString(item), `${at}[${index}]`)) : seal(items);
}

function tidyObject(shape: Constructor, value: unknown, at: string): Record<string, unknown> {
  if (isRecord(value)) return tidy(shape, value, `${at}.`);
  throw new ToolError(
    `${at}: expected an object with ${[...paramsOf(shape).keys()].join(', ')}; got ${excerpt(value)}`,
  );
}

function problems(owner: Constructor, errors: ValidationError[], at: string): string[] {
  return errors.flatMap(({ property, value, constraints, children = [] }) => {
    const { expects, shape, list } = paramsOf(owner).get(property)!;
    if (constraints || !shape) return `${at}${property}: expected ${expects}; got ${excerpt(value)}`;
    if (!list) return problems(shape, children, `${at}${property}.`);
    return children.flatMap((item) => problems(shape, item.children ?? [], `${at}${property}[${item.property}].`));
  });
}
