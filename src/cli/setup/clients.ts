import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { isRecord } from '../../base/json';
import { isOurPlugin } from '../../editor/connection/plugin-files';
import { Config, type ConfigFile, SERVER_NAME } from './config';
import type { Table } from './format';
import { JSONC } from './jsonc';
import { TOML } from './toml';

export interface Client extends ConfigFile {
  /** For `--client`. */
  id: string;
  title: string;
  /** It has left its folder or file on this machine. */
  found: boolean;
  /** What its entries hold besides the command. */
  fields?: Table;
  /** It rewrites its config as it runs, so changes go through this command of its own. */
  cli?: string;
}

export interface Entry extends Table {
  command: string;
  args: string[];
}

export interface Registration {
  client: Client;
  /** Ours, if the config holds it. */
  entry?: Entry;
  /** Why the config cannot be read, or that another server has our name. */
  problem?: string;
}

function appData(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  if (APPDATA) return APPDATA;
  if (process.platform === 'win32') return join(homedir(), 'AppData', 'Roaming');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support');
  return XDG_CONFIG_HOME || join(homedir(), '.config');
}

/** The packaged app sees a private copy of AppData, which wins over the real one. The Store's has a longer name. */
function claudeDesktopFolder(): string {
  const packages = join(process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Packages');
  const folders = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => /^(AnthropicPBC\.)?Claude_/i.test(name))
    .map((name) => join(packages, name, 'LocalCache', 'Roaming', 'Claude'));
  return folders.find((folder) => existsSync(folder)) ?? join(appData(), 'Claude');
}

/** Unlike the other apps, Devin keeps to `~/.config` on macOS too. */
function devinFolder(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const isWindows = APPDATA || process.platform === 'win32';
  return join(isWindows ? appData() : XDG_CONFIG_HOME || join(homedir(), '.config'), 'devin');
}

function client(id: string, title: string, file: string, rest: Partial<Client> = {}): Client {
  return { id, title, file, format: JSONC, key: 'mcpServers', found: existsSync(dirname(file)), ...rest };
}

export function clients(): Client[] {
  const [home, { CLAUDE_CONFIG_DIR, CODEX_HOME, COPILOT_HOME, GEMINI_CLI_HOME }] = [homedir(), process.env];
  const claudeCode = join(CLAUDE_CONFIG_DIR || home, '.claude.json');
  const codex = join(CODEX_HOME || join(home, '.codex'), 'config.toml');
  const stdio = { type: 'stdio' };
  const vscode = join(appData(), 'Code', 'User', 'mcp.json');
  const copilot = join(COPILOT_HOME || join(home, '.copilot'), 'mcp-config.json');
  return [
    client('claude-desktop', 'Claude Desktop', join(claudeDesktopFolder(), 'claude_desktop_config.json')),
    client('claude-code', 'Claude Code', claudeCode, { cli: 'claude', found: existsSync(claudeCode) }),
    client('cursor', 'Cursor', join(home, '.cursor', 'mcp.json')),
    client('vscode', 'VS Code', vscode, { key: 'servers', fields: stdio }),
    // VS Code reads this file too, and offers to move entries here. It must not get the server twice.
    client('copilot', 'GitHub Copilot', copilot, {
      fields: { ...stdio, tools: ['*'] },
      found: existsSync(dirname(copilot)) && !existsSync(dirname(vscode)),
    }),
    client('codex', 'Codex', codex, { format: TOML, key: 'mcp_servers' }),
    client('devin', 'Devin Desktop', join(devinFolder(), 'mcp_config.json')),
    client('windsurf', 'Windsurf', join(home, '.codeium', 'windsurf', 'mcp_config.json')),
    client('gemini', 'Gemini CLI', join(GEMINI_CLI_HOME || home, '.gemini', 'settings.json')),
  ];
}

/** Other UEFN servers go by the same name, and may run a `dist/cli.js` too. Ours has our plugin beside `dist`. */
export function isOurs(entry: unknown): entry is Entry {
  if (!isRecord(entry) || typeof entry.command !== 'string' || !Array.isArray(entry.args)) return false;
  if (!entry.args.every((arg) => typeof arg === 'string')) return false;
  const script = (entry.args[0] ?? '').replaceAll(/[\\/]+/g, '/');
  if (!/\/dist\/cli\.js$/i.test(script)) return false;
  if (isAbsolute(script) && existsSync(script)) return isOurPlugin(join(script, '..', '..', 'uefn_plugin'));
  // Of a script that is gone only the path is left: where npm or setup puts us, or a clone as setup registers it.
  if (/\/(node_modules\/uefn-mcp|\.uefn-mcp\/server)\/dist\/cli\.js$/i.test(script)) return true;
  return entry.command === process.execPath && /\/uefn-mcp\/dist\/cli\.js$/i.test(script);
}

export const NAME_TAKEN = `it has a server named "${SERVER_NAME}" that setup did not add; rename or delete that entry`;

/** What each client's config says of us. Reads only. */
export function registrations(): Registration[] {
  return clients().map((each) => {
    try {
      const { entry } = Config.read(each);
      if (isOurs(entry)) return { client: each, entry };
      return entry === undefined ? { client: each } : { client: each, problem: NAME_TAKEN };
    } catch (error) {
      return { client: each, problem: (error as Error).message };
    }
  });
}
