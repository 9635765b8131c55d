import fc from 'fast-check';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { test as base, expect } from 'vitest';
import { packageFile } from '../../src/cli/package-files';
import { Config } from '../../src/cli/setup/config';
import { JSONC } from '../../src/cli/setup/jsonc';
import { TOML } from '../../src/cli/setup/toml';
import { removeTree } from '../../src/base/files';
import { McpClient } from '../../src/framework/mcp/server';
import { CLI, SEED } from '../support/rig';
import { filesIn } from '../support/verse-project';

const [CURSOR, CODEX, SETTINGS] = ['.cursor/mcp.json', '.codex/config.toml', '.uefn-mcp/settings.json'];
const ENTRY = { command: process.execPath, args: [CLI] };

/** A user with a home, AppData and PATH of their own. */
class User {
  readonly home = fs.mkdtempSync(join(tmpdir(), 'uefn sétup-'));
  readonly env = {
    SystemRoot: process.env.SystemRoot ?? '',
    HOME: this.home,
    USERPROFILE: this.home,
    APPDATA: this.path('Roaming'),
    LOCALAPPDATA: this.path('Local'),
    PATH: this.path('bin'),
    UEFN_MCP_WORKFLOW_PORT: 'off',
    UEFN_MCP_EPIC_PORT: 'off',
  };

  path(name: string) {
    return join(this.home, name);
  }
  write(name: string, content: string | Buffer, mode?: number) {
    fs.mkdirSync(dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content, { mode });
  }
  has = (name: string) => fs.existsSync(this.path(name));
  read = (name: string) => fs.readFileSync(this.path(name), 'utf8');
  data = (name: string): any => (name === CODEX ? TOML : JSONC).parse(this.read(name).replace(/^\ufeff/, ''));
  files = () => fs.readdirSync(this.home, { recursive: true, encoding: 'utf8' }).toSorted();
  run(args: string[], script = CLI) {
    return spawnSync(process.execPath, [script, 'setup', ...args], { encoding: 'utf8', env: this.env, cwd: this.home });
  }
  setup(...args: string[]) {
    const { status, stdout, stderr } = this.run(args);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout;
  }
}

const test = base.extend<{ user: User }>({
  // oxlint-disable-next-line no-empty-pattern
  user: async ({}, use) => {
    const user = new User();
    await use(user);
    removeTree(user.home);
  },
});

const KEPT =
  '// mine\n{ // top\n\t"mcpServers": { // all\n\t\t/* first */ "a": {"command":"x",}, // tail\n\t},\n\t"n": 1.50,\n}';
const KEPT_TOML = '# mine\nmodel = "é" # tail\nbig = 9007199254740993\n\n[mcp_servers.a]\ncommand = \'C:\\x\'';
const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

test.for([
  ['comments and trailing commas', CURSOR, KEPT],
  ['a BOM and CRLF', CURSOR, windows(KEPT)],
  ['nothing', CURSOR, ''],
  ['only a comment', CURSOR, '// later'],
  ['one line and no servers', CURSOR, '{"theme":"dark"}'],
  ['TOML', CODEX, KEPT_TOML],
  ['TOML with a BOM and CRLF', CODEX, windows(KEPT_TOML)],
  ['no TOML', CODEX, ''],
] as const)('a config with %s is kept, backed up and restored', ([, file, text], { user }) => {
  user.write(file, text);
  const backup = /backup: (.*)/.exec(user.setup('--yes'))![1]!;
  expect(fs.readFileSync(backup, 'utf8')).toBe(text);
  const [written, data] = [user.read(file), user.data(file)];
  expect((data.mcpServers ?? data.mcp_servers).uefn).toEqual(ENTRY);
  if (text.includes('\n')) for (const line of text.split('\n')) expect(written).toContain(line);
  if (text.includes('\r')) expect(written).not.toMatch(/[^\r]\n/);
  expect(user.setup('--yes')).toContain('already in');
  expect(user.read(file)).toBe(written);
  user.setup('--remove', '--yes');
  expect(user.read(file)).toBe(text);
  expect(user.has('.uefn-mcp/plugin')).toBe(false);
});

test("each client's entry goes where it looks, and starts the server", async ({ user }) => {
  const packaged = 'Local/Packages/Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json';
  user.write(packaged, '{}');
  const said = user.setup('--client', 'claude-desktop,Cursor', 'vscode codex', '--client', 'windsurf', 'gemini');
  const made = [CURSOR, '.codeium/windsurf/mcp_config.json', '.gemini/settings.json'];
  for (const file of [packaged, ...made]) expect(user.data(file)).toEqual({ mcpServers: { uefn: ENTRY } });
  expect(user.data('Roaming/Code/User/mcp.json')).toEqual({ servers: { uefn: { type: 'stdio', ...ENTRY } } });
  expect(said).toContain(user.path('.uefn-mcp/plugin/init_unreal.py'));
  expect(user.read('.uefn-mcp/plugin/uefn_mcp_plugin/listener.py')).toBe(
    fs.readFileSync(packageFile('uefn_plugin', 'uefn_mcp_plugin', 'listener.py'), 'utf8'),
  );
  const client = await McpClient.start(user.data(CODEX).mcp_servers.uefn.args[0], [], user.env);
  const { tools } = await client.client.listTools().finally(() => client.close());
  expect(tools.map(({ name }) => name)).toContain('ping');
  expect(user.setup('--remove', '--client', 'codex')).toContain('Plugin: kept for Claude Desktop');
  user.setup('--remove', '--yes');
  expect([...made, CODEX].filter(user.has)).toEqual([]);
});

test('clients are found where their newer releases and their variables put them', ({ user }) => {
  const homes = { GEMINI_CLI_HOME: user.path('g'), CODEX_HOME: user.path('c'), COPILOT_HOME: user.path('p') };
  Object.assign(user.env, homes);
  const store = 'Local/Packages/AnthropicPBC.Claude_abc/LocalCache/Roaming/Claude/claude_desktop_config.json';
  const files = [store, 'Roaming/devin/mcp_config.json', 'g/.gemini/settings.json'];
  for (const file of [...files, 'c/config.toml', 'p/mcp-config.json']) user.write(file, '');
  user.setup('--yes');
  for (const file of files) expect(user.data(file)).toEqual({ mcpServers: { uefn: ENTRY } });
  expect(user.read('c/config.toml')).toContain('[mcp_servers.uefn]');
  expect(user.data('p/mcp-config.json').mcpServers.uefn).toEqual({ type: 'stdio', tools: ['*'], ...ENTRY });
  user.write('Roaming/Code/User/mcp.json', '');
  expect(user.setup('--yes')).not.toContain('Copilot');
  user.setup('--remove', '--yes');
  expect(user.read('p/mcp-config.json')).toBe('');
});

test.for([
  [CURSOR, KEPT, '// later\n'],
  [CODEX, `${KEPT_TOML}\n`, '# later\n'],
] as const)('--remove keeps what was changed in %s since', ([file, text, later], { user }) => {
  user.write(file, text);
  user.setup('--yes');
  user.write(file, later + user.read(file));
  user.setup('--remove', '--yes');
  expect(user.read(file)).toBe(later + text);
});

test('--remove still works when our record of the config is damaged', ({ user }) => {
  user.write(CURSOR, '{"mcpServers": {"other": {}}}');
  user.setup('--yes');
  user.write('.uefn-mcp/backups/cursor.origin', '{"back');
  user.setup('--remove', '--yes');
  expect(user.data(CURSOR)).toEqual({ mcpServers: { other: {} } });
});

test.for([
  ['line 3 is not valid JSON', CURSOR, '{\n"a": 1\n"b": 2}'],
  ['does not hold an object', CURSOR, '[]'],
  ['"mcpServers" is not an object', CURSOR, '{"mcpServers": []}'],
  ['repeated', CURSOR, '{"mcpServers": {}, "mcpServers": {"a": {}}}'],
  ['setup did not add', CURSOR, '{"mcpServers": {"uefn": {"command": "python", "args": ["s.py"]}}}'],
  ['not saved as UTF-8', CURSOR, Buffer.from('\ufeff{}', 'utf16le')],
  ['not saved as UTF-8', CURSOR, Buffer.from('{"a": "é"}', 'latin1')],
  ['line 2 is not valid TOML', CODEX, 'a = 1\nb = '],
  ['inline', CODEX, 'mcp_servers = { a = { command = "x" } }'],
] as const)('a config is left alone, and other clients go on: %s', ([message, file, content], { user }) => {
  user.write(file, content);
  user.write('.gemini/settings.json', '{}');
  expect(user.run(['--yes'])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  expect(fs.readFileSync(user.path(file))).toEqual(Buffer.from(content));
  expect(user.data('.gemini/settings.json').mcpServers.uefn).toEqual(ENTRY);
});

test("an earlier entry gets the new paths and keeps the user's own; typed flags replace its flags", ({ user }) => {
  const old = {
    command: 'node',
    args: ['C:\\old\\node_modules\\uefn-mcp\\dist\\cli.js', '--timeout', '9'],
    env: { A: 'b' },
  };
  user.write(CURSOR, JSON.stringify({ mcpServers: { uefn: old } }));
  user.setup('--yes');
  expect(user.data(CURSOR).mcpServers.uefn).toEqual({ ...ENTRY, args: [CLI, '--timeout', '9'], env: { A: 'b' } });
  expect(user.setup('--yes', '--project', '.cursor')).toContain('they were --timeout 9');
  expect(user.data(CURSOR).mcpServers.uefn.args).toEqual([CLI, '--project', fs.realpathSync(user.path('.cursor'))]);
});

test('a flag that limits access stays until it is switched off by name', ({ user }) => {
  const flags = (...args: string[]) => {
    user.setup('--client', 'cursor', ...args);
    return user.data(CURSOR).mcpServers.uefn.args.slice(1).join(' ');
  };
  user.write(CURSOR, JSON.stringify({ mcpServers: { uefn: { ...ENTRY, args: [CLI, '--project=P', '--compact'] } } }));
  expect(flags('--read-only', '--toolsets', 'verse')).toBe('--project=P --read-only --toolsets verse');
  expect(flags('--timeout', '60')).toBe('--project=P --read-only --toolsets verse --timeout 60');
  expect(flags('--no-read-only', '--no-project')).toBe('--toolsets verse --timeout 60');
  expect(flags('--toolsets', 'actors', '--simulator')).toBe('--toolsets actors --simulator');
  expect(flags('--no-toolsets', '--no-simulator')).toBe('');
  expect(user.run(['--yes', '--read-only', '--no-read-only']).stderr).toContain('not both');
});

test('with --simulator it names the way back, and no step in UEFN', ({ user }) => {
  const said = user.setup('--client', 'cursor', '--simulator');
  expect(said).toContain('setup --no-simulator');
  expect(said).not.toContain('Execute Python Script');
});

test.for([true, false])("another author's dist/cli.js is left alone; it is on disk: %s", (isThere, { user }) => {
  if (isThere) user.write('uefn-mcp/dist/cli.js', '');
  const text = JSON.stringify({ mcpServers: { uefn: { command: 'node', args: [user.path('uefn-mcp/dist/cli.js')] } } });
  user.write(CURSOR, text);
  expect(user.run(['--yes'])).toMatchObject({ status: 1, stderr: expect.stringContaining('setup did not add') });
  user.setup('--remove', '--yes');
  expect(user.read(CURSOR)).toBe(text);
});

test.for(['plugin/init_unreal.py', 'plugin/notes.txt', 'settings.json', 'server/dist/cli.js'])(
  'a home that has a %s of its own keeps it',
  (name, { user }) => {
    Object.assign(user.env, { UEFN_MCP_HOME: user.path('tools') });
    user.write(`tools/${name}`, '{"version": 1}');
    const { status, stderr } = user.run(['--client', 'none']);
    // Only under npx is there a copy of the server.
    expect([status, stderr.includes('setup did not make')]).toEqual(name.startsWith('server') ? [0, false] : [1, true]);
    expect(user.setup('--remove', '--yes')).toContain('stays, since setup did not make it');
    expect(filesIn(user.path('tools'))).toEqual({ [name]: '{"version": 1}' });
  },
);

test("the first release's install is updated, and what the user added or edited is kept", ({ user }) => {
  const fixture = (name: string) => fs.readFileSync(packageFile('test', 'fixtures', 'home-v1', name), 'utf8');
  for (const folder of ['plugin', 'server/uefn_plugin']) {
    for (const name of fixture('plugin-files.txt').trim().split('\n')) user.write(`.uefn-mcp/${folder}/${name}`, '');
    user.write(`.uefn-mcp/${folder}/init_unreal.py`, fixture('init_unreal.py.txt'));
  }
  user.write('.uefn-mcp/server/dist/cli.js', '');
  user.write(
    CURSOR,
    JSON.stringify({ mcpServers: { uefn: { ...ENTRY, args: [user.path('.uefn-mcp/server/dist/cli.js')] } } }),
  );
  user.write(SETTINGS, fixture('settings.json'));
  user.write('.uefn-mcp/plugin/mine.txt', 'mine');
  expect(user.setup('--yes')).toMatch(/Autostart: on\nCursor: updated/);
  expect(user.has('.uefn-mcp/plugin/uefn_listener.py')).toBe(false);
  user.write('.uefn-mcp/plugin/init_unreal.py', '# edited');
  const copy = /was edited, and is kept in (.*)/.exec(user.setup('--yes'))![1]!;
  expect(String(gunzipSync(fs.readFileSync(copy)))).toBe('# edited');
  user.setup('--remove', '--yes');
  expect(fs.readdirSync(user.path('.uefn-mcp/plugin')).toSorted()).toEqual(['.uefn-mcp-files.json', 'mine.txt']);
  expect([user.has('.uefn-mcp/server'), user.has(SETTINGS)]).toEqual([false, false]);
  user.setup('--yes');
});

test('a dry run, a wrong name or an unanswered question writes nothing', ({ user }) => {
  expect(user.run(['--yes'])).toMatchObject({ status: 1, stderr: expect.stringContaining('No MCP client') });
  user.write(CURSOR, '{}');
  const before = user.files();
  expect(user.setup('--dry-run')).toContain('Cursor: would be added');
  expect(user.run([])).toMatchObject({ status: 1, stderr: expect.stringContaining('Pass --yes for cursor') });
  expect(user.run(['--client', 'curser'])).toMatchObject({ status: 1, stderr: expect.stringContaining('"curser"') });
  expect([user.files(), user.read(CURSOR)]).toEqual([before, '{}']);
});

test('autostart needs its own yes, and the answer is remembered', ({ user }) => {
  const answers = [[], ['--autostart'], [], ['--no-autostart']].map((flags) => {
    user.setup('--yes', '--client', 'none', ...flags);
    return user.data(SETTINGS).autostart;
  });
  expect(answers).toEqual([false, true, true, false]);
});

test('Claude Code is changed through its own command', ({ user }) => {
  user.write('.claude.json', '{}');
  expect(user.run(['--yes'])).toMatchObject({ status: 1, stderr: expect.stringContaining('not on PATH') });
  const log = user.path('calls');
  user.write(
    'bin/log.cjs',
    `fs = require('fs'); fs.appendFileSync(${JSON.stringify(log)}, process.argv.slice(2) + ';')`,
  );
  user.write('bin/claude', `#!/bin/sh\nexec "${process.execPath}" "${user.path('bin/log.cjs')}" "$@"\n`, 0o755);
  user.write('bin/claude.cmd', `@"${process.execPath}" "%~dp0log.cjs" %*\r\n`);
  user.env.PATH += delimiter + join(user.env.SystemRoot, 'System32');
  user.setup('--yes');
  expect(user.read('.claude.json')).toBe('{}');
  user.write('.claude.json', JSON.stringify({ mcpServers: { uefn: { type: 'stdio', ...ENTRY, env: {} } } }));
  expect(user.setup('--yes')).toContain('already in');
  user.setup('--remove', '--yes');
  expect(user.read('calls')).toBe(
    `mcp,add,--scope,user,uefn,--,${process.execPath},${CLI};mcp,remove,--scope,user,uefn;`,
  );
});

test("under npx, clients get a copy of the server that outlives npm's cache", ({ user }) => {
  const cached = '_npx/1/node_modules/uefn-mcp';
  user.write(`${cached}/package.json`, '{"type": "module"}');
  for (const [from, to] of [
    [dirname(CLI), 'dist'],
    [packageFile('uefn_plugin'), 'uefn_plugin'],
  ] as const) {
    for (const name of fs.readdirSync(from).filter((each) => each.includes('.'))) {
      user.write(`${cached}/${to}/${name}`, fs.readFileSync(join(from, name)));
    }
  }
  expect(user.run(['--client', 'cursor'], user.path(`${cached}/dist/cli.js`)).status).toBe(0);
  removeTree(user.path('_npx'));
  const [script] = user.data(CURSOR).mcpServers.uefn.args;
  expect(user.run(['--yes'], script).stdout).toContain('already in');
});

test('edits keep every comment and value, wherever the entry and the comments stand', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', '/*c*/', ' //c\n');
  const place = { file: '', format: JSONC, key: 'k' };
  const names = fc.shuffledSubarray(['a', 'uefn', 'b']);
  const comments = (text: string) => text.match(/\/[*/]c/g)?.length;
  const property = fc.property(names, fc.infiniteStream(gap), fc.boolean(), (keys, gaps, trailing) => {
    const g = () => gaps.next().value as string;
    const body = keys.map((key) => `${g()}"${key}": {}${g()}`).join(',') + (trailing && keys.length ? ',' : '');
    const text = `${g()}{${g()}"k": {${body}${g()}}${g()}}`;
    const added = new Config(place, text).with(ENTRY);
    const removed = new Config(place, added).with(undefined);
    expect([comments(added), comments(removed)]).toEqual([comments(text), comments(text)]);
    expect(Object.keys((JSONC.parse(removed) as any).k)).toEqual(keys.filter((key) => key !== 'uefn'));
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});
