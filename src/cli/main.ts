import { Command, Option } from 'commander';
import { name, version } from '../../package.json';
import type { Dispatcher } from '../framework/dispatcher';
import { ToolError } from '../framework/errors';
import type { Settings } from '../framework/settings';
import { instructionsFor } from './instructions';
import { addOptions, type Options, withSettings } from './options';
import { addSetup } from './setup/command';

const program = addOptions(new Command(name))
  .version(version)
  .description('Lets AI assistants build Fortnite islands in UEFN. With no command, serves MCP over stdio.')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('See uefn-mcp --help.');
const options = (): Options => program.opts();
const loadTools = async (settings: Settings): Promise<Dispatcher> =>
  (await import('./container')).createDispatcher(settings);

program.action(() =>
  withSettings(options(), async (settings) => {
    const { serveStdio } = await import('../framework/mcp');
    await serveStdio({
      identity: { name, version },
      instructions: instructionsFor(settings),
      compact: settings.compact,
      load: async () => (await import('./container')).createOffer(settings),
    });
  }),
);

program
  .command('call')
  .description('run one tool; exits 1 on an error')
  .argument('<tool>', 'its name; describe_tools lists them')
  .argument('[json]', 'its arguments, or - to read them from stdin', '{}')
  .action(async (tool: string, json: string) => {
    const { callTool, readArguments } = await import('./call');
    const args = await readArguments(json);
    await withSettings(options(), async (settings) =>
      callTool(await loadTools(Object.assign(settings, { oneShot: true })), tool, args),
    );
  });

program
  .command('check')
  .description('check Verse; exits 1 on errors')
  .argument('<paths...>', 'files or folders, each a project of its own')
  .addOption(new Option('--format <format>').choices(['text', 'json']).default('text'))
  .action((paths: string[], { format }: { format: 'text' | 'json' }) =>
    withSettings(options(), async (settings) => (await import('./check')).checkPaths(paths, format, settings)),
  );

program
  .command('doctor')
  .description('check each link between your assistant and UEFN, and give the fix; exits 1 if one is broken')
  .action(() => withSettings(options(), async (settings) => (await import('./doctor/doctor')).runDoctor(settings)));

program
  .command('demo')
  .description('build a small island in the simulator through a real MCP client, and show each call')
  .option('--map <file>', "where to write the island's map, a PNG; otherwise a temporary folder")
  .action(async ({ map }: { map?: string }) => (await import('./demo/demo')).runDemo(map));

program
  .command('selftest')
  .description('try the tools, and what they assume, on scratch actors in the connected editor; exits 1 on a failure')
  .option('--yes', 'do not ask first')
  .option('--with <extras>', 'also checks that leave something or cost history: verse,widgets,toolsets,saved-rows')
  .option('--only <checks>', 'only these checks, such as undo-delete,trace')
  .option('--report <file>', 'where to write the report; otherwise a temporary folder')
  .action((own: object) =>
    withSettings(options(), async (settings) =>
      (await import('./selftest/selftest')).runSelftest(await loadTools(settings), own, options()),
    ),
  );

addSetup(program);

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof ToolError)) throw error;
  process.stderr.write(`${[error.message, ...error.details].join('\n')}\n`);
  process.exitCode = 1;
});
