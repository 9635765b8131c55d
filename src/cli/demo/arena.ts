import type { Demo } from './demo';

const [CUBE, CYLINDER] = ['/Engine/BasicShapes/Cube', '/Engine/BasicShapes/Cylinder'];

const ARENA = [
  {
    asset: CUBE,
    label: 'Floor_{i}',
    folder: 'Arena/Floor',
    location: [-2250, -2250, -10],
    scale: [5, 5, 0.2],
    grid: { count: [10, 10, 1], step: [500, 500, 0] },
  },
  {
    asset: CUBE,
    label: 'Wall_{i}',
    folder: 'Arena/Walls',
    location: [0, 0, 150],
    scale: [0.5, 6, 3],
    ring: { count: 24, radius: 2300, face_center: true },
  },
  { asset: CYLINDER, label: 'Pillar_{i}', folder: 'Arena', tags: ['cover'], ring: { count: 6, radius: 900 } },
];

export async function buildArena(demo: Demo): Promise<void> {
  demo.say('Lay out an arena in one call.');
  await demo.call('spawn_actor', { actors: ARENA });

  demo.say('Edit it by selector.');
  await demo.call('set_actor_transform', { edits: [{ actor: 'tag:cover', scale: [1.5, 1.5, 4] }] });
  const pillars = { tag: 'cover' };
  const low = await demo.call('find_actors', pillars);
  await demo.call('set_actor_property', { edits: [{ path: 'Pillar_*,property:location.z', value: 200 }] });
  const raised = await demo.call('find_actors', pillars);
  const classes = await demo.call('get_class_distribution');

  demo.say('The last step of this batch has a typo, so none of it lands.');
  const steps = [
    { tool: 'delete_actor', args: { actors: ['folder:Arena/Walls'] } },
    { tool: 'set_actor_transform', args: { edits: [{ actor: 'tag:cover', location: [0, 0, 900], relative: true }] } },
    { tool: 'delete_actor', args: { actors: ['Piller_1'] } },
  ];
  await demo.call('run_batch', { steps }, { fails: true });
  demo.check((await demo.call('get_class_distribution')) === classes, 'the walls should still be there');
  demo.check((await demo.call('find_actors', pillars)) === raised, 'the pillars should not have moved');

  demo.say('One undo takes back one call: the last that landed. Then save.');
  await demo.call('undo');
  demo.check((await demo.call('find_actors', pillars)) === low, 'the pillars should be back down');
  await demo.call('save_current_level');
  await demo.call('get_level_info');
}
