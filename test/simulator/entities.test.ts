// The traps of Epic's entity toolset, met directly, with no server in between.
import { once } from 'node:events';
import { expect } from 'vitest';
import { buildComponents, editEntities, entitiesOf } from '../support/entities';
import { test } from '../support/fixtures';
import type { Rig } from '../support/rig';

type Ref = { refPath: string };
type Info = { entity: Ref; displayName: string };

const ref = (refPath: string): Ref => ({ refPath });
const epics = (name: string) => ref(`/EntityFramework/_Verse/VNI/Component.${name}`);
const ONE = { x: 1, y: 1, z: 1 };
const at = (x: number, yaw = 0) => ({ location: { x }, rotation: { yaw }, scale: ONE });

const callOf = (tool: string, args: object, toolset = 'ValkyrieToolset.EntityToolset') =>
  `unreal.ToolsetRegistry.execute_tool("${toolset}", "${tool}", ${JSON.stringify(JSON.stringify(args))})`;

async function call<T = never>(rig: Rig, ...what: Parameters<typeof callOf>): Promise<T> {
  const [error, value] = await rig.sim.control<string[]>(`r = ${callOf(...what)}\nresult = [r.error, r.value]`);
  if (error) throw new Error(error);
  return value && JSON.parse(value).returnValue;
}

async function create(rig: Rig, name: string, transform = at(0), parentEntity?: Ref): Promise<Ref> {
  const entityClass = ref('/EntityFramework/_Verse/VNI/Entity.entity');
  return (await call<Info>(rig, 'CreateEntity', { entityClass, transform, name, parentEntity })).entity;
}

async function add(rig: Rig, entity: Ref, componentClass: Ref): Promise<Ref> {
  return (await call<{ component: Ref }>(rig, 'AddComponent', { entity, componentClass })).component;
}

const get = async (rig: Rig, component: Ref, propertyName: string) =>
  JSON.parse(await call<string>(rig, 'GetComponentProperty', { component, propertyName }));
const set = (rig: Rig, component: Ref, propertyName: string, value: unknown) =>
  call(rig, 'SetComponentProperty', { component, propertyName, value: JSON.stringify(value) });

test('a new child takes a local transform, and a move resets a rotation that is left out', async ({ rig }) => {
  const entity = await create(rig, 'Bulb', at(10), await create(rig, 'Lamp', at(100, 90)));
  expect((await entitiesOf(rig))[1]).toMatchObject({ location: [100, 10, 0], rotation: [0, 90, 0] });
  await call(rig, 'SetEntityTransform', { entity, transform: { location: { x: 5 }, scale: ONE } });
  expect((await entitiesOf(rig))[1]).toMatchObject({ location: [5, 0, 0], rotation: [0, 0, 0] });
});

test('entities are no actors, have suffixes, and change their paths with a name or a parent', async ({ rig }) => {
  const lamp = await create(rig, 'Lamp', at(100));
  const bulb = await create(rig, 'Bulb', at(10), lamp);
  expect(await rig.labels()).toEqual([]);
  expect(lamp.refPath).toMatch(/:PersistentLevel\.LevelEntity\.LevelEntity\.Lamp_[a-z0-9]{10,16}_\d+$/);
  await call(rig, 'RenameEntity', { entity: lamp, newName: 'Post' });
  await expect(call(rig, 'GetComponents', { entity: bulb })).rejects.toThrow('not a valid entity');
  const moved = await call<Info>(rig, 'ReparentEntity', { entity: ref(bulb.refPath.replace('.Lamp_', '.Post_')) });
  expect(moved.entity.refPath).toBe(bulb.refPath.replace(/\.Lamp_\w+/, ''));
  expect((await entitiesOf(rig))[0]).toMatchObject({ name: 'Bulb', location: [110, 0, 0] });
});

test('a deleted entity is listed as trash, and takes its children; an inherited one refuses', async ({ rig }) => {
  const entity = await create(rig, 'Lamp');
  const inherited = ref(await rig.eval(`sim.entities.add("Bulb", "${entity.refPath}", inherited=True)`));
  for (const tool of ['DeleteEntity', 'RenameEntity', 'ReparentEntity'])
    await expect(call(rig, tool, { entity: inherited, newName: 'X' })).rejects.toThrow('inherited');
  await call(rig, 'DeleteEntity', { entity });
  expect((await call<Info[]>(rig, 'FindEntities', {}))[0]!.displayName).toMatch(/^TRASH_Lamp_/);
  expect(await entitiesOf(rig)).toEqual([]);
});

test("an entity without a transform reports its parent's, and the component is read-only", async ({ rig }) => {
  const lamp = await create(rig, 'Lamp', at(100));
  const entity = ref(await rig.eval(`sim.entities.add("Bare", "${lamp.refPath}", transform=False)`));
  expect(await call(rig, 'GetEntityTransform', { entity })).toMatchObject({ location: { x: 100 } });
  await expect(set(rig, ref(`${lamp.refPath}.transform_component_0`), 'LocalTransform', {})).rejects.toThrow(
    'read-only',
  );
});

test('abstract classes and a second of a kind are refused, and the UI grid crashes the editor', async ({ rig }) => {
  const entity = await create(rig, 'Lamp');
  await expect(add(rig, entity, epics('light_component'))).rejects.toThrow('is abstract');
  await add(rig, entity, epics('spot_light_component'));
  await expect(add(rig, entity, epics('rect_light_component'))).rejects.toThrow('already exists');
  const exited = once(rig.sim.process, 'exit');
  await add(rig, entity, epics('UI_grid_container_component')).catch(() => {});
  expect((await exited)[0]).toBe(3);
});

test('values are left-up-forward, white is not 1, and bad input becomes zero', async ({ rig }) => {
  const light = await add(rig, await create(rig, 'Lamp'), epics('sphere_light_component'));
  expect((await get(rig, light, 'ColorFilter')).r).toBeCloseTo(1.00002, 5);
  await set(rig, light, 'LightFunctionScale', { x: 1, y: 2, up: 3 });
  expect(await get(rig, light, 'LightFunctionScale')).toEqual({ forward: 0, left: 0, up: 3 });
  await set(rig, light, 'Intensity', 'abc');
  expect(await get(rig, light, 'Intensity')).toBe(0);
  await expect(get(rig, light, 'Brightness')).rejects.toThrow('no property');
});

test('a material goes into its holder, and a message refuses a string and ignores an object', async ({ rig }) => {
  const entity = await create(rig, 'Sign');
  const rock = ref('/Island/_Verse/Assets.Props-Rock');
  await expect(add(rig, entity, rock)).rejects.toThrow('not a valid component class');
  await buildComponents(rig);
  const [mesh, text] = [await add(rig, entity, rock), await add(rig, entity, epics('text_display_component'))];
  const assetForEditor = ref('/Engine/BasicShapes/BasicShapeMaterial.BasicShapeMaterial');
  await expect(set(rig, mesh, 'Material', assetForEditor)).rejects.toThrow('not a valid Assets_material');
  const args = { instance: await get(rig, mesh, 'Material'), values: JSON.stringify({ assetForEditor }) };
  await call(rig, 'SetProperties', args, 'EditorToolset.ObjectToolset');
  await expect(set(rig, text, 'Message', 'Hello')).rejects.toThrow('not a valid Verse_message');
  await set(rig, text, 'Message', { defaultText: 'Hello' });
  expect((await entitiesOf(rig))[0]!.components).toMatchObject({ 'Props-Rock': { Material: assetForEditor.refPath } });
  expect((await get(rig, text, 'Message')).refPath).toMatch(/EmptyMessage$/);
});

test('a build that drops a class leaves its components dead', async ({ rig }) => {
  await buildComponents(rig);
  const entity = await create(rig, 'Lamp');
  await add(rig, entity, ref('/Island/_Verse.Lamps-flicker_component'));
  await buildComponents(rig, '# nothing\n');
  expect(JSON.stringify(await call(rig, 'GetComponents', { entity }))).toContain('/Engine/Transient.VERSE_DEAD_');
});

test.for([
  ['kept', 0],
  ['beyond-undo', 1],
] as const)('with writes that are %s, an undo leaves %i entities', async ([fate, left], { rig }) => {
  const args = { entityClass: ref('/EntityFramework/_Verse/VNI/Entity.entity'), transform: at(0) };
  await rig.sim.control(`sim.set_toolset_writes("${fate}")
with unreal.ScopedEditorTransaction("Edit"):
    ${callOf('CreateEntity', args)}
sim.user.undo()`);
  expect(await entitiesOf(rig)).toHaveLength(left);
});

test('an entity that points straight up or down keeps its heading', async ({ rig }) => {
  await editEntities(rig, { create: 'Up', rotation: [90, 20, 0] }, { create: 'Down', rotation: [-90, 20, 0] });
  const rows = await rig.ok('get_entities');
  expect(rows).toContain('entity:Up\t0,0,0\t90,20,0\t');
  expect(rows).toContain('entity:Down\t0,0,0\t-90,20,0\t');
});
