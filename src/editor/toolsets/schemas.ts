import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { counted } from '../../base/counted';
import { ToolError } from '../../base/errors';
import { excerpt } from '../../base/json';
import { suggest } from '../../base/nearest';
import { Settings } from '../../framework/settings';
import { PerCall } from '../../framework/tool';
import { loosely } from '../../base/spelling';
import { CallEnded } from '../connection/connection';
import { Discovery } from '../connection/discovery';
import { Editor } from '../editor';
import { countUnsaved, nameUnsaved } from '../unsaved';
import { listOf, nullable, struct, text } from './shapes';
import { TOOLSETS_SETTING } from '../connection/epic-server';
import { TOOLSETS } from './table';

/** The part of JSON Schema that Epic's tools use. */
export interface Schema {
  type?: string | string[];
  /** A struct's name; for a reference, its class, after `Class@` if it refers to a class. */
  title?: string;
  description?: string;
  default?: unknown;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  required?: string[];
  items?: Schema;
  enum?: unknown[];
  oneOf?: Schema[];
  anyOf?: Schema[];
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
}

export interface ToolSchema {
  name: string;
  description?: string;
  inputSchema?: Schema;
  outputSchema?: Schema;
}

export interface ToolsetSchema {
  name: string;
  description?: string;
  tools?: ToolSchema[];
}

export interface Listing {
  /** Whether the toolsets that need `TOOLSETS_SETTING` are on. */
  beta: boolean;
  toolsets: ToolsetSchema[];
}

const LISTING = listOf(struct({ name: text, tools: nullable(listOf(struct({ name: text }))) }));
export const SAVE_FIRST = 'Listing the toolsets has closed some releases of UEFN, and this one is untried';
export const TOOLSETS_HINT = `More are listed with ${TOOLSETS_SETTING} on; ask the user.`;

export function lastPart(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

/** By its whole name or its last part, with or without "Toolset". Epic has changed from `SaveAssets` to `save_assets`. */
export function named<T extends { name: string }>(all: T[], given: string, noun: string, hint = ''): T {
  const short = (name: string): string => loosely(lastPart(name)).replace(/(toolset|tools)$/, '');
  const tiers = [
    all.filter(({ name }) => name === given),
    all.filter(({ name }) => lastPart(name) === given),
    all.filter(({ name }) => short(name) === short(given)),
  ];
  const [match, ...others] = tiers.find((tier) => tier.length) ?? [];
  if (match && !others.length) return match;
  const names = (match ? [match, ...others] : []).map(({ name }) => name).join(', ');
  if (names) throw new ToolError(`${excerpt(given)} is ambiguous. Use one of: ${names}`);
  const known = all.map(({ name }) => lastPart(name));
  throw new ToolError(`There is no ${noun} ${excerpt(given)}.${hint && ` ${hint}`}${suggest(lastPart(given), known)}`);
}

/**
 * Epic's listing of its toolsets. Asking for it is reported to have crashed an editor. So we ask once for each run of
 * the plugin, the first time only with nothing unsaved, and never again on a release where asking crashed the editor.
 */
@PerCall()
export class Schemas {
  constructor(
    private readonly editor: Editor,
    private readonly discovery: Discovery,
    private readonly settings: Settings,
  ) {}

  async list(): Promise<Listing> {
    const { id, engine } = await this.discovery.find();
    const beta = await this.editor.unreal.ToolsetRegistry.is_toolset_registered(TOOLSETS.session.name);
    const known = storedListing(this.settings, id, beta);
    if (known) return { beta, toolsets: known };
    const file = listingFile(this.settings);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const json = await this.ask(dirname(file), engine.replace(/[^\w.-]/g, '_'));
    const toolsets = parseListing(json);
    if (!toolsets) throw new ToolError(`UEFN's list of toolsets may have changed in this release: ${excerpt(json)}`);
    writeFileSync(file, listingKey(id, beta) + json);
    return { beta, toolsets };
  }

  private async ask(folder: string, release: string): Promise<string> {
    const [mark, survived] = [join(folder, `crashed-${release}`), join(folder, `listed-${release}`)];
    if (existsSync(mark)) {
      throw new ToolError(
        `This release of UEFN closed when it was last asked to list its toolsets, so call_toolset is off. The other tools work. To try again, ask the user to save and to delete ${mark}`,
      );
    }
    const unsaved = existsSync(survived) ? 0 : await countUnsaved(this.editor);
    if (unsaved) {
      throw new ToolError(
        `${SAVE_FIRST}. Save the ${counted(unsaved, 'unsaved package')} first (${await nameUnsaved(this.editor)}): call save_current_level, or ask the user to Save All.`,
      );
    }
    try {
      const json = await this.editor.unreal.ToolsetRegistry.get_all_toolset_json_schemas();
      writeFileSync(survived, '');
      return json;
    } catch (error) {
      if (error instanceof CallEnded && !error.outcome) writeFileSync(mark, '');
      throw error;
    }
  }
}

const listingFile = ({ home }: Settings): string => join(home, 'toolsets', 'schemas.json');
const listingKey = (listener: string, beta: boolean): string => `${listener} ${beta}\n`;

/** What this run of the listener has already listed, if anything. */
export function storedListing(settings: Settings, listener: string, beta: boolean): ToolsetSchema[] | undefined {
  const [file, key] = [listingFile(settings), listingKey(listener, beta)];
  const stored = existsSync(file) ? readFileSync(file, 'utf8') : '';
  return stored.startsWith(key) ? parseListing(stored.slice(key.length)) : undefined;
}

export function parseListing(json: string): ToolsetSchema[] | undefined {
  try {
    const toolsets: unknown = JSON.parse(json);
    return LISTING.problem(toolsets, '', false) ? undefined : (toolsets as ToolsetSchema[]);
  } catch {
    return undefined;
  }
}
