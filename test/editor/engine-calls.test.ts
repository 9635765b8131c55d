// What an engine call costs in UEFN is unknown, so bulk work is held to a number of them for each actor.
import { expect } from 'vitest';
import { test } from '../support/fixtures';
import { bearer, LOG, post } from '../support/listener';
import { CUBE, type Rig } from '../support/rig';
import { buildTerrain, TREE } from '../support/terrain';

/** Without the plugin's one call in each frame. */
async function engineCalls(rig: Rig, tool: string, args: Record<string, unknown>): Promise<number> {
  const read = () => rig.eval<number>('sim.stats()["engine_calls"] - sim.stats()["frame"]');
  const before = await read();
  await rig.ok(tool, args);
  return (await read()) - before;
}

test.for([
  ['a move', 12, {}],
  ['a whole transform', 18, { rotation: [10, 20, 30], scale: [1, 2, 3] }],
] as const)('%s with its read-back takes %i engine calls', async ([, calls, more], { start }) => {
  const rig = await start({ actors: 200 });
  const edits = (await rig.labels()).map((actor, x) => ({ actor, location: [x, 1, 50], ...more }));
  expect((await engineCalls(rig, 'set_actor_transform', { edits })) / edits.length).toBeLessThan(calls + 0.5);
});

test('a scattered prop takes about 35 engine calls', async ({ rig }) => {
  await buildTerrain(rig);
  const scatter = { count: 300, radius: 2000, spacing: 100, seed: 7 };
  const actors = { asset: TREE, label: 'Tree_{i}', scatter, ground: true };
  expect((await engineCalls(rig, 'spawn_actor', { actors })) / scatter.count).toBeLessThan(36);
});

test.for([
  ['a call', [0, 'call', 2, 'destroy_actors', [{ ref: 4 }]]],
  ['a map', [0, 'map', { each: 4 }, 'destroy_actor', []]],
  ['a script', [0, 'script', 'actor_sub.destroy_actors(actor_sub.get_all_level_actors())']],
] as const)('an actor that was just read is checked again after %s destroys it', async ([, destroy], { rig }) => {
  await rig.spawn('Doomed');
  const read = [0, 'map', { each: 4 }, 'get_actor_label', []];
  const ops = [
    [0, 'get', 0, 'EditorActorSubsystem'],
    [0, 'call', 0, 'get_editor_subsystem', [{ ref: 1 }]],
    [0, 'call', 2, 'get_all_level_actors', []],
    [0, 'list', { ref: 3 }],
    [0, 'begin', 'Edit'],
    read,
    destroy,
    read,
  ];
  const { body } = await post(rig, bearer(rig), { ...LOG, ops });
  expect(JSON.parse(body)).toMatchObject({ errors: [[8, 'ReferenceError', 'the object no longer exists']] });
});

test('vectors and rotators are read right where to_tuple is missing', async ({ rig }) => {
  await rig.sim.control('sim.differ("StructBase.to_tuple")\nsim.start_plugin()');
  await rig.ok('spawn_actor', { actors: { asset: CUBE, label: 'Crate', location: [1, 2, 3] } });
  await rig.spawn('Turned');
  await rig.set('Turned,property:rotation', [10, 20, 30]);
  expect(await rig.get('Turned,property:rotation')).toEqual([10, 20, 30]);
  expect(await rig.get('Crate,property:location')).toEqual([1, 2, 3]);
  expect(await rig.ok('get_actor_details', { actors: 'Crate' })).toContain('-49,-48,-47 to 51,52,53');
});
