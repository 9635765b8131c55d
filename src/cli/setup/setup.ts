import { join, resolve } from 'node:path';
import { pluginFolder, readPreferences, writePreferences } from '../../editor/connection/preferences';
import { ToolError } from '../../base/errors';
import type { Settings } from '../../framework/settings';
import { projectAround } from '../../verse/sources/project';
import { chooseAutostart, chooseClients, type SetupOptions } from './choices';
import { type Client, registrations } from './clients';
import { SERVER_NAME } from './config';
import { checkHome, installFiles, serverScript, uninstallFiles } from './files';
import type { Flags } from './flags';
import { entryFor, type Launch, register } from './register';
import { removeModel, setUpModel, wantsDownload } from './search-model';

const say = (text: string): boolean => process.stdout.write(`${text}\n`);
const isExpected = (error: unknown): error is Error =>
  error instanceof ToolError || (error instanceof Error && 'syscall' in error);

/** One client's failure does not stop the others. Returns whether all went well. */
function registerAll(chosen: Client[], launch: Launch | undefined, home: string, dryRun: boolean): boolean {
  const failed = chosen.filter((client) => {
    try {
      say(`${client.title}: ${register(client, launch, home, dryRun)}`);
      return false;
    } catch (error) {
      if (!isExpected(error)) throw error;
      const byHand = launch && `, or merge this in by hand:\n${entryText(client, launch)}`;
      process.stderr.write(
        `${client.title}: ${client.file} was not changed: ${error.message}.\n  Fix that and run setup again${byHand ?? '.'}\n`,
      );
      return true;
    }
  });
  if (failed.length) process.exitCode = 1;
  return !failed.length;
}

function entryText(client: Client, launch: Launch): string {
  return client.format.put('', client.key, SERVER_NAME, entryFor(client, launch)).trim();
}

async function install(options: SetupOptions, settings: Settings, flags: Flags): Promise<void> {
  const { home, model } = settings;
  const project = projectAround(home);
  if (project) {
    throw new ToolError(
      `${home} is inside the UEFN project ${project}, where .py files break publishing. Set UEFN_MCP_HOME to another folder.`,
    );
  }
  checkHome(home);
  const { dryRun = false } = options;
  const chosen = await chooseClients(options);
  const autostart = await chooseAutostart(options, readPreferences(home).autostart);
  const download = await wantsDownload(options, settings);
  if (!dryRun) {
    installFiles(home).forEach(say);
    writePreferences(home, { autostart });
  }
  say(`Plugin: ${dryRun ? 'would be ' : ''}copied to ${pluginFolder(home)}`);
  say(`Autostart: ${autostart ? 'on' : 'off (--autostart switches it on)'}`);
  const env = {
    ...(process.env.UEFN_MCP_HOME && { UEFN_MCP_HOME: home }),
    ...(model !== undefined && { UEFN_MCP_MODEL: model || 'off' }),
  };
  const launch = { script: serverScript(home), flags, env: Object.keys(env).length ? env : undefined };
  registerAll(chosen, launch, home, dryRun);
  try {
    say(`Search model: ${await setUpModel(download, dryRun, settings)}`);
  } catch (error) {
    if (!isExpected(error)) throw error;
    process.stderr.write(`Search model: ${error.message}\n  Until that is fixed, search matches only words.\n`);
    process.exitCode = 1;
  }
  if (dryRun) return void say('Dry run: nothing was changed.');
  say(
    chosen.length
      ? '\nRestart your client, so that it reads its config.'
      : `\nA client starts the server with: ${JSON.stringify([process.execPath, launch.script, ...flags.typed])}`,
  );
  if (flags.typed.includes('--simulator'))
    return void say(
      'The simulator needs no step in UEFN. "uefn-mcp setup --no-simulator" goes back to the real editor.',
    );
  say(
    'One step is left. In UEFN, with Python switched on for the project, choose Tools > Execute Python Script and pick',
  );
  say(`  ${join(pluginFolder(home), 'init_unreal.py')}`);
  say(`Do that each time you open a project${autostart ? ", unless Epic's MCP server is running" : ''}.`);
  say('Then "uefn-mcp doctor" checks each link.');
}

async function remove(options: SetupOptions, home: string): Promise<void> {
  const { dryRun = false } = options;
  const chosen = await chooseClients(options);
  const others = registrations().filter(({ client, entry }) => entry && !chosen.some(({ id }) => id === client.id));
  if (!registerAll(chosen, undefined, home, dryRun)) say('Plugin: kept, since a client may still use it');
  else if (others.length) say(`Plugin: kept for ${others.map(({ client }) => client.title).join(', ')}`);
  else {
    if (!dryRun) {
      uninstallFiles(home).forEach(say);
      removeModel(home);
    }
    say(`Plugin: ${dryRun ? 'would be ' : ''}removed from ${home}; backups and Verse snapshots stay`);
  }
  if (dryRun) say('Dry run: nothing was changed.');
}

/** `flags` are the server's, and go into each client's entry. */
export async function runSetup(options: SetupOptions, settings: Settings, flags: Flags): Promise<void> {
  const home = (settings.home = resolve(settings.home));
  try {
    await (options.remove ? remove(options, home) : install(options, settings, flags));
  } catch (error) {
    if (error instanceof ToolError || !isExpected(error)) throw error;
    throw new ToolError(
      `Cannot write in ${home} (${error.message}). Fix that, or set UEFN_MCP_HOME to another folder.`,
    );
  }
}
