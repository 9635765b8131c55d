import { GRANTER, RIFLE } from './device-checks';
import { A, at, B, C, call, type Check, is, roundTrip, set, Skipped, spawn, type Step, succeeded, undo } from './steps';

const FILE = 'mcp_selftest.verse';
const HEAD = '# Written by uefn-mcp selftest. Safe to delete.';
const SOURCE = `${HEAD}
using { /Fortnite.com/Devices }
using { /UnrealEngine.com/Temporary/SpatialMath }
using { /Verse.org/Simulation }
using { /Verse.org/Simulation/Tags }

mcp_selftest_tag := class(tag){}

mcp_selftest_row := class<concrete>:
    @editable
    Title:string = ""
    @editable
    Price:int = 10
    @editable
    Button:button_device = button_device{}

mcp_selftest_stop := struct<concrete>:
    @editable
    Wait:int = 0

mcp_selftest := class(creative_device):
    @editable
    Title:string = ""
    @editable
    Lines:[]string = array{}
    @editable
    Limit:?int = false
    @editable
    Stop:mcp_selftest_stop = mcp_selftest_stop{}
    @editable
    Buttons:[]button_device = array{}
    @editable
    Rows:[]mcp_selftest_row = array{}
`;

const [DRAFT, MOVED] = ['mcp_selftest_draft.verse', 'mcp_selftest_moved.verse'];
const DEVICE = { asset: 'mcp_selftest' };
const BUTTON = { asset: 'Button', label: B, location: at(400) };
const field = (name: string): string => `${A},editable:${name}`;
const write = (file: Record<string, unknown>): Step => call('write_verse_file', { files: [file] });

const notTheUsers =
  (path: string): Step =>
  async (scratch) => {
    const { text, isError } = await scratch.call('read_verse_file', { files: [{ path }] });
    if (!isError && !text.includes(HEAD)) throw new Skipped(`the project has a ${path} of its own`);
  };

/** A build would save what is unsaved. */
const allSaved: Step = async (scratch) => {
  const info = succeeded('get_level_info', await scratch.call('get_level_info', {}));
  if (!info.includes('unsaved\tnothing')) throw new Skipped('something is unsaved; save, and run it again');
};

const built: Step = async (scratch) => {
  const { text } = await scratch.call('read_verse_file', { files: [{ path: FILE }] });
  if (!text.includes(HEAD)) throw new Skipped('it needs the check "build"');
};

/** These come before any edit of the level, which would leave it unsaved. */
export const BUILD_CHECKS: Check[] = [
  {
    id: 'verse-files',
    extra: 'verse',
    tries: [
      'The Verse toolset can be called in-process',
      'Its `Move` and `Delete` have changed the disk when they complete',
    ],
    steps: [
      ...[DRAFT, MOVED].map(notTheUsers),
      write({ path: DRAFT, content: `${HEAD}\n` }),
      write({ path: DRAFT, move_to: MOVED }),
      call('read_verse_file', { files: [{ path: MOVED }] }, /Safe to delete/),
      write({ path: MOVED, delete: true }),
    ],
  },
  {
    id: 'build',
    extra: 'verse',
    tries: ['The editor that owns the port writes `UnrealEditorFortnite.log`'],
    steps: [
      allSaved,
      notTheUsers(FILE),
      write({ path: FILE, content: SOURCE }),
      call('build_verse', {}, /^built: 0 errors/),
    ],
  },
];

const onDevice = (id: string, tries: string[], ...steps: Step[]): Check => ({
  id,
  extra: 'verse',
  tries,
  needs: 'build',
  steps: [built, spawn(DEVICE, BUTTON), ...steps],
});

export const VERSE_CHECKS: Check[] = [
  {
    id: 'digests',
    tries: ["Epic's digests can be found and read"],
    steps: [call('get_verse_device_api', { names: ['button_device'] }, /InteractedWithEvent/)],
  },
  onDevice('place-verse', ['A Verse device is placed by `PlaceDevice`'], is(field('Stop'), { Wait: 0 })),
  onDevice(
    'rows',
    [
      'A row from `new_object` has its defaults and its own wrappers',
      "`ToolsetLibrary` reads and writes a row's strings",
    ],
    set(field('Rows'), [{ Title: 'Mill', Button: B }]),
    is(field('Rows[0]'), { Title: 'Mill', Price: 10, Button: B }),
  ),
  onDevice(
    'undo-editable',
    ['`SetDeviceProperty` ends within the call, and undo covers it'],
    set(field('Title'), 'one'),
    set(field('Title'), 'two'),
    undo,
    is(field('Title'), 'one'),
  ),
  onDevice('wrappers', ["A device's wrapper class is in its Blueprint's plugin"], ...roundTrip(field('Buttons'), [B])),
  onDevice(
    'strings',
    ['A list of strings or enums can be resized from Python'],
    ...roundTrip(field('Lines'), ['a', 'b']),
  ),
  onDevice(
    'optional',
    ['An option is its value or None in Python'],
    ...roundTrip(field('Limit'), 4),
    ...roundTrip(field('Limit'), null),
  ),
  onDevice('struct', ["The project's own structs take and give text"], ...roundTrip(field('Stop'), { Wait: 3 })),
  onDevice(
    'verse-tags',
    ['Undo covers adding the tag component'],
    ...roundTrip(`${B},property:verse_tags`, ['mcp_selftest_tag']),
    undo,
    call('get_actor_components', { actors: [B] }, /^(?![^]*VerseTag)/i),
  ),
  onDevice(
    'tag-keeps-items',
    ['What adding the tag component resets'],
    spawn({ ...GRANTER, label: C, location: at(800), properties: { items: [RIFLE], Grant: 'All Items' } }),
    set(`${C},property:verse_tags`, ['mcp_selftest_tag']),
    call('get_actor_property', { paths: [`${C},property:items`] }, /WID_Assault_Auto/),
    is(`${C},option:Grant`, 'All Items'),
  ),
];

const KEPT = 'McpSavedRows';
const KEPT_ROW = { Title: 'Mill', Price: 7 };
const REOPEN = 'save the level, reopen the project, and run selftest --with saved-rows';

/** We never save the level, so this takes two runs, with the user's save between them. */
const placedEarlier: Step = async (scratch) => {
  const found = succeeded('find_actors', await scratch.call('find_actors', { name: `^${KEPT}$` }));
  if (!found.includes(`\n${KEPT}\t`)) {
    await built(scratch);
    // Outside the scratch area, and with no undo step claimed, so that cleaning up leaves it.
    await call('spawn_actor', {
      actors: [{ ...DEVICE, label: KEPT, location: at(0, 5000), properties: { Rows: [KEPT_ROW] } }],
    })(scratch);
    throw new Skipped(`${KEPT} is placed; ${REOPEN}`);
  }
  // Opening a level empties the history.
  if (scratch.undoCount) throw new Skipped(REOPEN);
};

export const SAVED_ROWS: Check = {
  id: 'saved-rows',
  extra: 'saved-rows',
  tries: ['`modify()` on the actor, the Script and the wrapper is enough to save a value'],
  steps: [
    placedEarlier,
    ...Object.entries(KEPT_ROW).map(([name, value]) => is(`${KEPT},editable:Rows[0].${name}`, value)),
  ],
};
