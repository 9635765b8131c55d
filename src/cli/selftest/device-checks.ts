import {
  A,
  at,
  B,
  call,
  type Check,
  edit,
  exists,
  is,
  Refuted,
  rolledBack,
  roundTrip,
  set,
  spawn,
  type Step,
  undo,
} from './steps';

const BUTTON = { asset: 'Button', label: A, location: at(0) };
export const GRANTER = { asset: 'item_granter_device', label: B, location: at(400) };
const TIME = `${A},option:InteractTime`;
const TEXT = `${A},option:Interaction Text`;
const TURN = [0, 30, 0];
const ITEMS = `${B},property:items`;
export const RIFLE = '/Game/Athena/Items/Weapons/WID_Assault_Auto_Athena_C_Ore_T02';
const WIRE = { bindings: [{ source: A, event: 'On Interact', target: B, function: 'Grant Item' }] };
const [WIRED, UNWIRED] = [new RegExp(A), new RegExp(`^(?![^]*${A})`)];

const setSaying =
  (path: string, value: unknown, says: RegExp, force?: true): Step =>
  async (scratch) => {
    const reply = String(await edit('set_actor_property', { edits: [{ path, value }], force })(scratch));
    if (!says.test(reply)) throw new Refuted(`the reply of set_actor_property should match ${says}`, reply);
  };

export const DEVICE_CHECKS: Check[] = [
  {
    id: 'option',
    tries: ['The device and object toolsets finish within the call'],
    steps: [spawn(BUTTON), ...roundTrip(TIME, 2), call('inspect_device', { actors: [A] }, /option:InteractTime/)],
  },
  {
    id: 'text-option',
    tries: ['A text option takes plain words'],
    steps: [spawn(BUTTON), ...roundTrip(TEXT, 'Buy "it" \\ é 門')],
  },
  {
    id: 'place-turned',
    tries: ['A device can be turned after `PlaceDevice`'],
    steps: [spawn({ ...BUTTON, rotation: TURN }, { ...GRANTER, rotation: TURN }), is(`${B},property:rotation`, TURN)],
  },
  {
    id: 'undo-option',
    tries: ['Undo covers their writes once `modify()` was called (a device option)'],
    steps: [spawn(BUTTON), set(TIME, 2), set(TIME, 3), undo, is(TIME, 2)],
  },
  {
    id: 'undo-binding',
    tries: ['Undo covers their writes once `modify()` was called (an event binding)'],
    steps: [
      spawn(BUTTON, GRANTER),
      edit('bind_device_events', WIRE),
      call('inspect_device', { actors: [B] }, WIRED),
      undo,
      call('inspect_device', { actors: [B] }, UNWIRED),
    ],
  },
  {
    id: 'undo-place',
    tries: ['Undo covers `PlaceDevice`'],
    steps: [rolledBack('spawn_actor', { actors: [BUTTON] }), exists(A, false)],
  },
  {
    id: 'items',
    tries: ['Items are on `Minigame_Spawner_Component`, or on a `PickupItemListComponent`'],
    steps: [
      spawn(GRANTER),
      set(ITEMS, [{ item: RIFLE, count: 1 }]),
      call('get_actor_property', { paths: [ITEMS] }, /WID_Assault_Auto/),
    ],
  },
  {
    id: 'hidden-property',
    tries: ['`ListProperties` names'],
    steps: [
      spawn({ asset: 'PointLight' }),
      // Skips the check while Epic's toolsets are off, since `ListProperties` is one of their tools.
      call('play_session', { action: 'status' }),
      setSaying(`${A},property:point_light_component.intensity`, 9, /^set 1$/),
      setSaying(`${A},property:point_light_component.affect_translucent_lighting`, false, /seems to hide/, true),
    ],
  },
  {
    id: 'catalogue',
    tries: ['Names join assets, Blueprints and Verse classes'],
    steps: [call('get_device_catalog', { filter_substring: 'button' }, /\bbutton_device/)],
  },
  {
    id: 'session',
    tries: ["A session's state can be read"],
    steps: [call('play_session', { action: 'status' }, /session \w+/)],
  },
  {
    id: 'toolsets',
    extra: 'toolsets',
    tries: ['Listing the schemas is safe on 43.x'],
    steps: [call('call_toolset', {}, /Device/)],
  },
];
