// The traps of Island Settings, of team values and of the time of day.
import { expect } from 'vitest';
import { test } from '../../support/fixtures';
import type { Rig } from '../../support/rig';

const place = (rig: Rig, devices: Record<string, string>) =>
  rig.ok('spawn_actor', { actors: Object.entries(devices).map(([label, asset]) => ({ label, asset })) });
const edits = (values: Record<string, unknown>) => ({
  edits: Object.entries(values).map(([path, value]) => ({ path, value })),
});
const refused = (rig: Rig, path: string, value: unknown) => rig.fails('set_actor_property', edits({ [path]: value }));

test("Island Settings can be placed, though Epic's list of devices lacks it", async ({ rig }) => {
  const listed = await rig.ok('call_toolset', { toolset: 'DeviceToolset', tool: 'ListDeviceAssets', args: {} });
  expect(listed).toContain('PID_Device_TeamSettings');
  expect(listed).not.toContain('ExperienceSettings');
  await place(rig, { Settings: 'Island Settings' });
  await rig.set('Settings,option:TotalRounds', 3);
  expect(await rig.get('Settings,option:TotalRounds')).toBe(3);
});

test('the number of players is a list, not a range', async ({ rig }) => {
  await place(rig, { Settings: 'Island Settings' });
  expect(await refused(rig, 'Settings,option:MaxPlayers', 17)).toContain(
    '17 is none of its 28 values. Nearest: 16, 20\n',
  );
  expect(await refused(rig, 'Settings,property:MaxPlayers', 17)).toContain('17 is none of its 28 values');
  await rig.set('Settings,option:MaxPlayers', 20);
  expect(await rig.get('Settings,option:MaxPlayers')).toBe(20);
});

test('a preset gates sprinting, and one call sets both in any order', async ({ rig }) => {
  await place(rig, { Settings: 'Island Settings' });
  const sprint = 'Settings,option:bAllowSprinting';
  expect(await refused(rig, sprint, false)).toContain('other settings disable it');
  await rig.ok('set_actor_property', edits({ [sprint]: false, 'Settings,option:LocomotionPreset': 'Custom' }));
  expect(await rig.get(sprint)).toBe(false);
});

test("half a team value is refused, where Epic's object toolset writes it", async ({ rig }) => {
  await place(rig, { Pad: 'Player Spawner' });
  const team = 'Pad,option:PlayerTeam';
  await refused(rig, team, { TeamIndex: 2 });
  await refused(rig, team, { TeamType: 'Specific', TeamIndex: 5 });
  expect(await rig.get(team)).toBe('Any');

  await rig.ok('save_current_level');
  const raw = (playerTeam: object) => ({
    toolset: 'ObjectToolset',
    tool: 'SetProperties',
    args: { instance: 'Pad', values: JSON.stringify({ playerTeam }) },
  });
  await rig.ok('call_toolset', raw({ teamIndex: 2 }));
  expect(await rig.get(team)).toBe('(TeamType=Any,TeamIndex=2)');
  await rig.fails('call_toolset', raw({ teamType: 'Specific', teamIndex: 5 }));
  expect(await rig.get(team)).toBe('(TeamType=Any,TeamIndex=5)');
});

test("the island's own time of day takes whole hours, and the device any", async ({ rig }) => {
  await place(rig, { Settings: 'Island Settings', Day: 'Day Sequence' });
  await refused(rig, 'Settings,option:TimeOfDayOverride', 17.5);
  await rig.set('Settings,option:TimeOfDayOverride', 'Hour17');
  await rig.set('Day,option:DayNightCycleTime', 17.5);
  expect(await rig.get('Settings,option:TimeOfDayOverride')).toBe('Hour17');
  expect(await rig.get('Day,option:DayNightCycleTime')).toBe(17.5);
  expect(await refused(rig, 'Day,option:SunlightRotationZ', 90)).toContain('other settings disable it');
});

test('Round Settings is placed by name, and takes a round that exists', async ({ rig }) => {
  await place(rig, { Final: 'Round Settings' });
  await rig.set('Final,option:Round', '3');
  expect(String(await rig.get('Final,option:Round'))).toBe('3');
  await refused(rig, 'Final,option:Round', 101);
});

test.for([
  [true, 'option:bLastStandingWins'],
  [false, 'option:bLastStandingWins'],
  [false, 'property:bLastStandingWins'],
] as const)('a switch of Round Settings gets its flag (toolsets %s, %s)', async ([toolsets, step], { start }) => {
  const rig = await start({ toolsets });
  await place(rig, { Final: 'Round Settings' });
  await rig.set(`Final,${step}`, true);
  expect(await rig.get('Final,option:bLastStandingWinsOverride')).toBe(true);
  expect(await rig.get('Final,option:bKeepItemsBetweenRoundsOverride')).toBe(false);
});

test.for([true, false])(
  'the two devices are listed once, and placed by name (toolsets %s)',
  async (toolsets, { start }) => {
    const rig = await start({ toolsets });
    const catalogue = await rig.ok('get_device_catalog');
    expect(catalogue.match(/^.*(Day ?Sequence|Team ?Settings)/gm)).toHaveLength(2);
    await place(rig, { Reds: 'team_settings_and_inventory_device', Day: 'Day Sequence' });
    expect(await rig.ok('find_actors', { class: 'device' })).toMatch(
      /TeamSettings_V2[^]*DaySequence|DaySequence[^]*TeamSettings_V2/,
    );
  },
);
