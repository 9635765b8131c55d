import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { Config, type ConfigFile, SERVER_NAME } from './config';
import { isTable, type Table } from './format';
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

/** The packaged app sees a private copy of AppData, which wins over the real one. */
function claudeDesktopFolder(): string {
  const packages = join(process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Packages');
  const folders = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => /^claude_/i.test(name))
    .map((name) => join(packages, name, 'LocalCache', 'Roaming', 'Claude'));
  return folders.find((folder) => existsSync(folder)) ?? join(appData(), 'Claude');
}

function client(id: string, title: string, file: string, rest: Partial<Client> = {}): Client {
  return { id, title, file, format: JSONC, key: 'mcpServers', found: existsSync(dirname(file)), ...rest };
}

export function clients(): Client[] {
  const [home, { CLAUDE_CONFIG_DIR, CODEX_HOME }] = [homedir(), process.env];
  const claudeCode = join(CLAUDE_CONFIG_DIR || home, '.claude.json');
  const codex = join(CODEX_HOME || join(home, '.codex'), 'config.toml');
  const stdio = { type: 'stdio' };
  return [
    client('claude-desktop', 'Claude Desktop', join(claudeDesktopFolder(), 'claude_desktop_config.json')),
    client('claude-code', 'Claude Code', claudeCode, { cli: 'claude', found: existsSync(claudeCode) }),
    client('cursor', 'Cursor', join(home, '.cursor', 'mcp.json')),
    client('vscode', 'VS Code', join(appData(), 'Code', 'User', 'mcp.json'), { key: 'servers', fields: stdio }),
    client('codex', 'Codex', codex, { format: TOML, key: 'mcp_servers' }),
    client('windsurf', 'Windsurf', join(home, '.codeium', 'windsurf', 'mcp_config.json')),
    client('gemini', 'Gemini CLI', join(home, '.gemini', 'settings.json')),
  ];
}

/** Other UEFN servers go by the same name; ours is Node running `dist/cli.js`. */
export function isOurs(entry: unknown): entry is Entry {
  if (!isTable(entry) || typeof entry.command !== 'string' || !Array.isArray(entry.args)) return false;
  return entry.args.every((arg) => typeof arg === 'string') && /[\\/]dist[\\/]+cli\.js$/i.test(entry.args[0] ?? '');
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
