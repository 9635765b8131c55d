// `npm run test:install [-- tarball git bundle]` installs the last commit as users do, outside the checkout, and runs it.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import spawn from 'cross-spawn';
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const root = mkdtempSync(join(tmpdir(), 'uefn inställ-'));
const [clone, home] = [join(root, 'clone'), join(root, 'home')];
const isWindows = process.platform === 'win32';
const { UEFN_MCP_DIST: _dist, UEFN_MCP_HOME: _home, UEFN_MCP_MODEL: _model, ...env } = process.env;
const user = {
  ...env,
  HOME: home,
  USERPROFILE: home,
  APPDATA: home,
  LOCALAPPDATA: home,
  UEFN_MCP_EPIC_PORT: 'off',
  UEFN_MCP_WORKFLOW_PORT: 'off',
};
// The checkout's tools must not stand in for those that an install has to fetch.
const path = Object.keys(env).find((key) => key.toUpperCase() === 'PATH');
env[path] = env[path]
  .split(delimiter)
  .filter((folder) => !folder.startsWith(process.cwd()))
  .join(delimiter);

function run(command, args, options = {}) {
  const { status, stdout, stderr, error } = spawn.sync(command, args, { cwd: root, env, encoding: 'utf8', ...options });
  assert.equal(status, 0, `${command} ${args.join(' ')}\n${error ?? ''}${stdout}${stderr}`);
  return stdout.trim();
}

function checkLicences(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  assert.match(read('LICENSE'), /MIT/);
  assert.match(read('dist/DejaVuSans.LICENSE'), /Bitstream/);
  for (const text of [
    '@resvg/resvg-wasm',
    'Mozilla Public License Version 2.0',
    '@modelcontextprotocol/sdk',
    'Copyright (c) Microsoft Corporation',
    '@huggingface/tokenizers',
  ]) {
    assert.ok(read('dist/THIRD-PARTY-LICENSES.txt').includes(text), text);
  }
}

/** `doctor` runs the model. Its other links are broken here, so its exit code says nothing. */
function checkModel(command, ...args) {
  const { stdout } = spawn.sync(command, [...args, 'doctor'], { cwd: root, env: user, encoding: 'utf8' });
  assert.match(stdout, /^ok +search +By meaning/m);
}

function install(name, ...source) {
  const prefix = join(root, name);
  run('npm', ['install', '--global', '--prefix', prefix, '--no-audit', ...source]);
  checkLicences(join(prefix, isWindows ? '' : 'lib', 'node_modules', 'uefn-mcp'));
  const command = join(prefix, isWindows ? '' : 'bin', 'uefn-mcp');
  run(command, ['setup', '--client', 'cursor', '--model'], { env: user });
  checkModel(command);
  run(command, ['demo', '--map', join(root, 'map.png')], { env: user });
  run(command, ['selftest', '--simulator', '--report', join(root, `${name}.txt`)], { env: user });
}

let packed;
const pack = () => (packed ??= join(clone, run('npm', ['pack', '--silent'], { cwd: clone })));

const WAYS = {
  tarball: () => install('tarball', pack()),
  git: () => install('git', '--install-links', `git+${pathToFileURL(clone).href}`),
  async bundle() {
    pack();
    const [file, folder] = [join(root, 'uefn.mcpb'), join(root, 'bundle')];
    const mcpb = resolve('node_modules', '.bin', 'mcpb');
    run(process.execPath, ['packaging/mcpb.mjs', file], { cwd: clone });
    run(mcpb, ['unpack', file, folder]);
    run(mcpb, ['validate', join(folder, 'manifest.json')]);
    checkLicences(folder);
    const config = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')).server.mcp_config;
    const electron = join(clone, 'packaging', 'electron-stand-in.mjs');
    const args = [electron, ...config.args.map((arg) => arg.replace('${__dirname}', folder)), '--simulator'];
    const client = new Client({ name: 'try-installs', version: '1' });
    await client.connect(new StdioClientTransport({ command: config.command, args, env: user, cwd: root }));
    const reply = await client.callTool({ name: 'ping' }).finally(() => client.close());
    assert.ok(!reply.isError, JSON.stringify(reply));
    const script = join(folder, 'dist', 'cli.js');
    run(process.execPath, [script, 'setup', '--client', 'none', '--model'], { env: user });
    checkModel(process.execPath, script);
  },
};

try {
  mkdirSync(home);
  run('git', ['clone', '--quiet', process.cwd(), clone]);
  for (const way of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(WAYS)) {
    await WAYS[way]();
    console.log(`ok ${way}`);
  }
} finally {
  await rm(root, { recursive: true, force: true, maxRetries: 5 });
}
