import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const remember = (world, name, memory) =>
  world.write(`${world.env.STAND_INS}/${name}`, JSON.stringify(memory));

function mac(...lines) {
  const world = new World();
  world.byHand('systemsetup', '-settimezone', 'GMT');
  world.config(...lines);
  world.calls();
  return world;
}

test('a plan starts each tool once and never sudo, and one apply sets all as a plain user', () => {
  const world = mac(
    'niwa.power { all = { sleep = 30 }, battery = { sleep = 1, displaysleep = 2 } }',
    'niwa.timezone "Europe/Rome"',
    'niwa.remote_login(false)',
    'niwa.startup_chime(false)',
    'niwa.firewall { enabled = true, stealth = false }',
  );
  world.dropRights();
  const pending = Object.entries(world.states()).filter(([, state]) => state !== 'in-sync');
  expect(pending.map(([identity]) => identity)).toEqual([
    'power:charger:sleep',
    'timezone',
    'startup_chime',
    'firewall:enabled',
  ]);
  expect(world.calls().sort()).toEqual([
    'launchctl print-disabled system',
    'nvram StartupMute',
    'pmset -g custom',
    'socketfilterfw --getglobalstate --getstealthmode --getblockall',
  ]);
  world.apply('--verify');
});

test.each([
  ['standbydelay = 60, sms = 0', { standbydelaylow: 60, standbydelayhigh: 60, sms: 0 }],
  ['standbydelay = 60, standbydelaylow = 5', { standbydelaylow: 5, standbydelayhigh: 60, sms: 1 }],
])('on an Intel Mac, %s is set under the names that pmset lists', (fields, rows) => {
  const world = mac(`niwa.power { charger = { ${fields} } }`);
  const listed = { standbydelaylow: 10800, standbydelayhigh: 86400, sms: 1 };
  remember(world, 'pmset', { sources: { 'AC Power': listed } });
  world.apply('--verify');
  expect(world.memory('pmset').sources['AC Power']).toEqual(rows);
});

test.each(['Firewall is blocking all non-essential incoming connections.', 'Something new'])(
  'a firewall that blocks all is in sync when --getblockall says "%s"',
  (answer) => {
    const world = mac('niwa.firewall { enabled = true, block_all = true }');
    remember(world, 'firewall', { state: 2, wording: { '--getblockall': answer } });
    expect(Object.values(world.states())).toEqual(['in-sync', 'in-sync']);
  },
);

test("one of the firewall's switches in unknown words leaves the others readable", () => {
  const world = mac('niwa.firewall { enabled = true, stealth = true, block_all = false }');
  remember(world, 'firewall', { state: 1, wording: { '--getblockall': 'Something new' } });
  expect(Object.values(world.states())).toEqual(['in-sync', 'pending', 'unknown']);
});

test('one hidden path that cannot be looked at leaves the others readable', () => {
  const world = mac('niwa.hidden("~/circle/a", true)', 'niwa.hidden("~/b", false)');
  world.link('~/circle', '~/circle');
  world.write('~/b', '');
  expect(Object.values(world.states())).toEqual(['unknown', 'in-sync']);
});

test.each(['UTC', 'Etc/UTC'])(
  'the zone %s is set by the name that systemsetup has for it',
  (zone) => {
    const world = mac(`niwa.timezone "${zone}"`);
    world.byHand('systemsetup', '-settimezone', 'Asia/Tokyo');
    world.apply('--verify');
    expect(world.linkText(`${world.etc}/localtime`)).toMatch(/\/GMT$/);
  },
);

test('what a Mac lacks is skipped, and undo goes back to high power', () => {
  const world = mac('niwa.power { all = { lowpowermode = 1, lidwake = 0 } }');
  remember(world, 'pmset', {
    sources: { 'AC Power': { powermode: 2 }, 'UPS Power': { sleep: 3 } },
  });
  world.apply('--verify');
  expect(world.states()).toEqual({
    'power:battery:lowpowermode': 'skipped',
    'power:battery:lidwake': 'skipped',
    'power:charger:lowpowermode': 'in-sync',
    'power:charger:lidwake': 'skipped',
  });
  world.undo();
  expect(world.memory('pmset').sources['AC Power']).toEqual({ powermode: 2 });

  world.config();
  const { proposals } = world.json(
    'capture',
    '--json',
    '--',
    'sudo',
    'pmset',
    '-c',
    'powermode',
    '1',
  );
  expect(proposals.map(({ identity }) => identity)).toEqual(['power:charger:powermode']);
});

test('pull, capture and remove touch only their own entry of a table', () => {
  const world = mac(
    'niwa.power {',
    '  all = { disksleep = 10 },',
    '  battery = { sleep = 1, displaysleep = 2 }, -- mine',
    '}',
    'niwa.firewall { stealth = false }',
  );
  world.apply();
  world.byHand('pmset', '-b', 'sleep', '9');
  world.byHand('pmset', '-c', 'disksleep', '0');
  world.ok('pull', '--all');
  const firewall = `${world.env.NIWA_ROOT}/usr/libexec/ApplicationFirewall/socketfilterfw`;
  const clicks = `sudo pmset -c womp 0; sudo '${firewall}' --setstealthmode on`;
  world.ok('capture', '--all', '--to', 'init.luau', '--', '/bin/sh', '-c', clicks);
  world.ok('remove', '--yes', 'power:battery:displaysleep');
  expect(world.read('@self/init.luau').split('\n').slice(1)).toEqual([
    'niwa.power {',
    '  all = { disksleep = 10 },',
    '  battery = { sleep = 9 }, -- mine',
    '  charger = { disksleep = 0, womp = 0 },',
    '}',
    'niwa.firewall { stealth = true }',
    '',
  ]);
  world.ok('plan');
});

test('a refusal that exits 0 fails with its reason, and holds up nothing else', () => {
  const world = mac(
    'niwa.timezone "Europe/Roma"',
    'niwa.remote_login(true)',
    'niwa.firewall { enabled = true, block_all = true }',
    'niwa.startup_chime(false)',
  );
  remember(world, 'sshd', { noFullDiskAccess: true });
  remember(world, 'firewall', { managed: true });
  const { code, output } = world.niwa('apply', '--yes');
  expect(code).toBe(1);
  for (const reason of [
    'Europe/Roma is not a valid timezone',
    'Give your terminal Full Disk Access',
    'A configuration profile manages the firewall',
    'the firewall is off',
  ])
    expect(output).toContain(reason);
  expect(Object.keys(world.journal().acknowledged)).toEqual(['startup_chime']);
});

test('init declares what is not as on a new Mac, and undo makes a firewall block again', () => {
  const world = new World();
  remember(world, 'firewall', { state: 2 });
  world.byHand('nvram', 'StartupMute=%01');
  world.ok('init');
  expect(world.read('@self/modules/system.luau')).toContain(
    'niwa.startup_chime(false)\n\nniwa.firewall {\n  enabled = true,\n  block_all = true,\n}',
  );
  world.config('niwa.firewall { enabled = false }');
  world.apply('--dirty');
  world.undo();
  expect(world.memory('firewall').state).toBe(2);
});

test.each([
  ['niwa.power { all = { displaysleap = 1 } }', 'displaysleep'],
  ['niwa.power { all = { womp = 2 } }', '0 or 1'],
  ['niwa.power { battery = {} }', 'it sets nothing'],
  ['niwa.power { all = { powermode = 2, lowpowermode = 1 } }', 'power:battery:lowpowermode'],
  ['niwa.timezone "-getdate"', 'a zone such as'],
])('%s is refused', (line, reason) => {
  expect(mac(line).niwa('check')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(reason),
  });
});
