import 'reflect-metadata';
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { costOf, COSTS } from '../../src/editor/comparison/costs';
import { CALLS } from '../../src/editor/comparison/toolset-calls';
import { documentedParameters } from '../../src/editor/comparison/unreal-names';
import { MEMBERS } from '../../src/editor/members';
import { writePreferences } from '../../src/editor/connection/preferences';
import { epicServer } from '../support/epic';
import { test } from '../support/fixtures';
import { interpose } from '../support/proxy';
import { CLI, type Rig, until } from '../support/rig';

const TOOLS = Object.entries(CALLS).flatMap(([name, tools]) => Object.keys(tools).map((tool) => `${name}.${tool}`));
const PATHS = [...Object.keys(MEMBERS), ...TOOLS];

function cli(rig: Rig, args: string[], more = {}): Promise<string> {
  const env = { ...rig.env, HOME: rig.home, USERPROFILE: rig.home, APPDATA: join(rig.home, 'Roaming'), ...more };
  return new Promise((resolve) =>
    execFile(process.execPath, [CLI, ...args], { env }, (_, out, err) => resolve(out + err)),
  );
}

const doctor = async (rig: Rig, env = {}) =>
  /^\w+ +names .*(\n {2}.*)*/m.exec(await cli(rig, ['doctor'], env))![0].replaceAll(/^ +/gm, '');
const compared = async (rig: Rig) => /^compared\t(.*)/m.exec(await rig.ok('ping'))![1]!;
const folder = (rig: Rig) => join(rig.home, 'comparisons');
const redocument = (rig: Rig, path: string, doc: string) => rig.sim.control(`unreal.${path}.__doc__ = "${doc}"`);

/** The bodies of the requests for a turn, from now on. */
async function requests(rig: Rig): Promise<string[]> {
  const bodies: string[] = [];
  await interpose(rig, (body) => {
    if (body.includes('"ops"')) bodies.push(body);
    return undefined;
  });
  return bodies;
}

const PROCESS = 'from engine.runtime import process\n';
const CHANGE_TOOLS = `
from toolsets import registry
devices = registry.find("ValkyrieFortniteToolset.DeviceToolset").tools
del devices["AddEventBinding"]
def ListDeviceAssets(search: str, limit: int = 5) -> None: ...
def GetSessionStatus(bVerbose: bool = False) -> None: ...
devices["ListDeviceAssets"] = ListDeviceAssets
registry.find("ValkyrieFortniteToolset.SessionToolset").tools["GetSessionStatus"] = GetSessionStatus
del registry._toolsets["MVVMToolset.MVVMToolset"]`;

test('the simulator has all that we declare, and comparing only looks names up, in one turn', async ({ rig }) => {
  const bodies = await requests(rig);
  expect(await compared(rig)).toMatch(new RegExp(`^${PATHS.length} names: \\d+ as expected, \\d+ unchecked$`));
  const sent = bodies.map((body) => JSON.parse(body) as { call: string; release: boolean; ops: unknown[][] });
  expect(new Set(sent.map(({ call, release }) => release || call)).size).toBe(1);
  const others = sent.flatMap(({ ops }) => ops).filter(([, name]) => name !== 'get');
  expect(new Set(others.map(([, name, , member]) => `${String(name)} ${String(member)}`))).toEqual(
    new Set(['call is_toolset_registered']),
  );
  expect(await doctor(rig)).toMatch(/^ok .*\nunchecked: .*\nunchecked: .*PlaceDevice.*--with toolsets/);
});

test('doctor lists what is missing or has changed, with what it affects, and ping counts it', async ({ rig }) => {
  for (const path of ['EditorValidatorSubsystem', 'Actor.tags', 'TraceTypeQuery.ECC_VISIBILITY', 'load_class']) {
    await rig.eval(`sim.differ("${path}")`);
  }
  await rig.eval('sim.differ("Actor.actor_guid", "raises")');
  await rig.eval('sim.differ("ToolCallAsyncResultString")');
  await redocument(rig, 'EditorActorSubsystem.destroy_actors', 'x.destroy_actors(actors_to_destroy, force) -> bool');
  await redocument(rig, 'Actor.get_actor_bounds', 'x.get_actor_bounds() -> (origin=Vector, box_extent=Vector)');
  await redocument(
    rig,
    'SystemLibrary.execute_console_command',
    'X.execute_console_command(command, world_context_object)',
  );
  await redocument(rig, 'Actor.set_folder_path', 'x.set_folder_path(path) -> None');
  await redocument(rig, 'Actor.set_actor_label', 'x.set_actor_label(new_actor_label, one_more=True) -> None');

  expect(await compared(rig)).toMatch(/6 missing, 3 changed, 1 renamed, \d+ unchecked\. `uefn-mcp doctor`/);
  const lines = (await doctor(rig)).split('\n');
  expect(lines[0]).toMatch(/^warn/);
  expect(lines.filter((line) => /^(missing|changed|renamed)/.test(line))).toEqual([
    'missing: Actor.tags, load_class.',
    'missing: EditorValidatorSubsystem, .is_asset_valid, .is_object_valid. Affects validation.',
    'missing: TraceTypeQuery.ECC_VISIBILITY. Affects placing on the ground.',
    'changed: Actor.get_actor_bounds. It takes (), and we pass (only_colliding_components).',
    'changed: EditorActorSubsystem.destroy_actors. It takes (actors_to_destroy, force), and we pass (actors_to_destroy). Affects deleting actors.',
    'changed: SystemLibrary.execute_console_command. It takes (command, world_context_object), and we pass (world_context_object, command).',
    'renamed: Actor.set_folder_path. It takes (path), and we pass (new_folder_path).',
  ]);
  expect(lines).toContain('unchecked: Actor.actor_guid. Looking it up raised Exception.');
  expect(lines).toContainEqual(expect.stringMatching(/^unchecked: ToolCallAsyncResultString, \.error/));
});

test("tools are compared through Epic's server, with consent, and that is remembered", async ({ rig }) => {
  await rig.sim.control(CHANGE_TOOLS);
  const env = await epicServer(rig);
  writePreferences(rig.home, { autostart: false });
  expect(await doctor(rig, env)).toMatch(/^unchecked: .*AddEventBinding/m);

  writePreferences(rig.home, { autostart: true });
  for (const shown of [await doctor(rig, env), await doctor(rig)]) {
    expect(shown).toMatch(/^missing: \S+DeviceToolset\.AddEventBinding\. Affects event bindings\.$/m);
    expect(shown).toMatch(/^missing: MVVMToolset.* The whole toolset is\. Affects widget bindings\.$/m);
    expect(shown).toMatch(/^changed: \S+ListDeviceAssets\. It does not take nameFilter\. It needs search\. Affects/m);
    expect(shown).not.toMatch(/SessionToolset|--with toolsets/);
  }
  expect(await rig.sim.control(`${PROCESS}result = process.schema_reads`)).toBe(0);
});

test('the selftest report holds the list, with the tools once it has listed them', async ({ rig }) => {
  await rig.sim.control(`${CHANGE_TOOLS}\nsim.differ("RenderingLibrary.export_render_target")`);
  const file = join(rig.home, 'report.txt');
  await cli(rig, ['selftest', '--yes', '--with', 'toolsets', '--only', 'toolsets', '--report', file]);
  const report = readFileSync(file, 'utf8');
  expect(report).toMatch(/^names {2}\d+ names: .* missing, 1 changed/m);
  expect(report).toContain('missing: RenderingLibrary.export_render_target. Affects screenshots.');
  expect(report).toContain('AddEventBinding. Affects event bindings.');
});

test('with the toolsets off, or no registry to ask, their tools are unchecked', async ({ start }) => {
  const rig = await start({ toolsets: false });
  expect(await doctor(rig)).toMatch(/^ok [^]*^unchecked: .*PlaceDevice.*toolsets are off/m);
  await rig.eval('sim.differ("ToolsetRegistry")');
  expect(await doctor(rig)).toMatch(/^missing: ToolsetRegistry, [^]*^unchecked: .*PlaceDevice.*would not say/m);
});

test('names are looked up once for a release, our list and the state of the toolsets', async ({ rig }) => {
  const looksUp = async () => {
    await rig.eval('sim.start_plugin()');
    const bodies = await requests(rig);
    await compared(rig);
    const count = bodies.length;
    await compared(rig);
    expect(bodies).toHaveLength(count);
    return bodies.join().includes('__doc__');
  };
  expect([await looksUp(), await looksUp()]).toEqual([true, false]);
  await rig.sim.control(`${PROCESS}process.toolsets = False`);
  expect([await looksUp(), await looksUp()]).toEqual([true, false]);
  await rig.sim.control('process.toolsets = True');
  expect(await looksUp()).toBe(false);

  const file = join(folder(rig), readdirSync(folder(rig))[0]!);
  writeFileSync(file, readFileSync(file, 'utf8').replace('"hash":"', '"hash":"other'));
  expect(await looksUp()).toBe(true);
  writeFileSync(file, '{"ha');
  expect(await looksUp()).toBe(true);
  await rig.sim.control('unreal._libraries.ENGINE_VERSION = "6.0.0-1+++Fortnite+Release-44.00"');
  expect(await looksUp()).toBe(true);
  await rig.eval('sim.differ("SystemLibrary.get_engine_version")');
  expect([await looksUp(), await looksUp()]).toEqual([true, true]);
});

test("a server compares by itself after its first call, and a failure there is not that call's", async ({ rig }) => {
  const calls: string[] = [];
  let breaks = true;
  await interpose(rig, (body) => {
    if (body.includes('"ops"')) calls.push(body);
    return breaks && body.includes('__name__') ? 'lose-request' : undefined;
  });
  const connect = () => rig.connect([], { UEFN_MCP_COMPARE: '' });
  const first = await connect();
  expect((await first.call('get_level_info', {})).isError).toBe(false);
  await until(() => calls.join().includes('__name__'));
  expect((await first.call('ping', {})).text).toContain('compared\tnot yet');
  expect(existsSync(folder(rig))).toBe(false);

  breaks = false;
  await (await connect()).call('get_level_info', {});
  await until(() => existsSync(folder(rig)));
});

test('parameters are read from both forms of docstring', () => {
  const read = (doc: string) => documentedParameters('f', doc)?.join();
  expect(read('x.f(a, b=[0.000000, 1.000000], c="(,") -> (x=Vector, y=Vector)\nText (more)')).toBe('a,b?,c?');
  expect(read('X.f() -> None')).toBe('');
  expect(read("f(self, a: Union[Name, str], b: type = Object.static_class()) -> Any -- it's (not) this")).toBe('a,b?');
  for (const doc of ['', 'Return self[key].', 'g(a)', 'f(*args)', 'f(a,\nb)']) expect(read(doc)).toBeUndefined();
});

test('each cost is of a name that we use', () => {
  const used = new Set(PATHS.map((path) => COSTS.find(([pattern]) => pattern.test(path))));
  expect(COSTS.filter((row) => !used.has(row))).toEqual([]);
});

test('a missing way to manage assets is not blamed on widgets', () => {
  expect(costOf('EditorAssetLibrary.delete_asset')).toBe('deleting assets');
  expect(costOf('EditorAssetLibrary.rename_asset')).toBe('moving assets');
  expect(costOf('EditorAssetLibrary.duplicate_asset')).toBe('copying assets and widgets');
});
