import fs from 'node:fs';
import { Real, Uid } from '@niwa/model';
import { formatPlist } from '@niwa/plist';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a string where a number belongs shows both types, and comes back as a string', () => {
  const world = new World();
  world.preferences.write('NSGlobalDomain', { KeyRepeat: '2' });
  world.config('niwa.defaults("NSGlobalDomain", { KeyRepeat = 2 })');

  expect(world.niwa('plan').stdout).toContain('"2" (string) → 2 (integer)');
  expect(world.apply().stdout).toContain('Log out');
  expect(world.preferences.read('NSGlobalDomain')).toEqual({ KeyRepeat: 2 });
  world.undo();
  expect(world.preferences.read('NSGlobalDomain')).toEqual({ KeyRepeat: '2' });
});

test('one setting stored as another numeric type is neither written nor restarted', () => {
  const world = new World();
  world.preferences.write('com.apple.dock', { a: 1, b: Math.fround(0.1), c: new Real(0) });
  world.config('niwa.defaults("com.apple.dock", { a = true, b = 0.1, c = 0 })');
  world.apply('--verify');
  world.apply();
  expect(world.changes()).toEqual([]);
});

test("a sandboxed app's key lands in its container", () => {
  const world = new World();
  const container =
    '~/Library/Containers/com.apple.Safari/Data/Library/Preferences/com.apple.Safari.plist';
  world.write(container, formatPlist({ ShowStatusBar: false }));
  world.write('~/Library/Preferences/com.apple.Safari.plist', formatPlist({ ShowStatusBar: true }));
  world.config('niwa.defaults("com.apple.Safari", { ShowStatusBar = true })');

  expect(Object.values(world.states())).toEqual(['pending']);
  world.apply('--verify');
  expect(world.read(container)).toBe(formatPlist({ ShowStatusBar: true }));
});

test.each([
  ['denies access', (world) => world.faults({ denied: ['org.example'] }), /Full Disk Access/],
  [
    'refuses only the write',
    (world) => world.faults({ readOnly: ['org.example'] }),
    /Full Disk Access/,
  ],
  [
    'is cut short',
    (world) => fs.truncateSync(world.preferences.fileOf('org.example'), 200),
    /cut short/,
  ],
])('a domain that %s is unknown and untouched, and the run goes on', (_, spoil, reason) => {
  const world = new World();
  const plist = world.preferences.fileOf('org.example');
  world.write(plist, formatPlist({ Other: 'precious', Key: 0 }));
  spoil(world);
  const before = world.read(plist);
  world.config(
    'niwa.defaults("org.example", { Key = 1 })',
    'niwa.file("~/after", { content = "" })',
  );

  const { code, stdout } = world.niwa('apply', '--yes');
  expect(code).toBe(1);
  expect(stdout).toMatch(/unknown +defaults:org.example:Key/);
  expect(stdout).toMatch(reason);
  expect([world.read(plist), world.has('~/after')]).toEqual([before, true]);
});

test('a missing app gets no tile, and the fields that the Dock adds are not drift', () => {
  const world = new World();
  world.write(`${world.brew.app('Visual Studio Code.app')}/x`, '');
  world.write(`${world.brew.app('Safari.app')}/x`, '');
  world.config(
    'niwa.dock { apps = {',
    '  "/Applications/Visual Studio Code.app", "/Applications/Gone.app", "spacer", "/Applications/Safari.app/",',
    '} }',
  );
  expect(world.apply('--verify').stdout).toContain('/Applications/Gone.app is not installed');
  expect(JSON.stringify(world.preferences.read('com.apple.dock'))).not.toContain('Gone');

  const tile = (url) => ({
    GUID: 3_000_000_000,
    'tile-type': 'file-tile',
    'tile-data': {
      book: new Uint8Array(4),
      'file-data': { _CFURLString: url, _CFURLStringType: 15 },
    },
  });
  world.preferences.write('com.apple.dock', {
    'persistent-apps': [
      tile('file:///Applications/Visual%20Studio%20Code.app/'),
      { GUID: 1, 'tile-data': { 'file-label': '' }, 'tile-type': 'spacer-tile' },
      tile('file:///System/Volumes/Preboot/Cryptexes/App/System/Applications/Safari.app/'),
    ],
  });
  expect(world.ok('plan').stdout).toContain('Gone.app is not installed');
  world.write(`${world.brew.app('Gone.app')}/x`, '');
  expect(Object.values(world.states())).toEqual(['pending']);
});

test('a stale plist is not believed after niwa has written its domain', () => {
  const world = new World();
  world.config('niwa.dock { tilesize = 48 }');
  world.apply();
  world.preferences.write('com.apple.dock', { tilesize: 20 });
  world.apply('--force');
  world.faults({ savesLate: true });
  world.undo();
  expect(world.read(world.preferences.fileOf('com.apple.dock'))).toContain('48');
  expect(Object.values(world.states())).toEqual(['drift']);
});

test('undo restores every type exactly, and each program restarts once each way', () => {
  const world = new World();
  const values = {
    real: new Real(48),
    huge: 2n ** 63n - 1n,
    data: Uint8Array.of(0, 255),
    date: new Date('2020-01-02T03:04:05Z'),
    nested: { 'a<&>\u001b': [new Uid(3), {}, 'line\r\n'] },
    large: 'x'.repeat(200_000),
  };
  world.preferences.write('com.apple.dock', values);
  world.config(
    `niwa.defaults("com.apple.dock", { ${Object.keys(values).map((key) => `${key} = 1`)}, new = "<&>" })`,
  );

  world.apply('--verify');
  expect(world.preferences.read('com.apple.dock')).toMatchObject({
    real: new Real(1),
    huge: 1,
    new: '<&>',
  });
  world.undo();
  expect(world.preferences.read('com.apple.dock')).toStrictEqual(values);
  expect(world.calls().filter((call) => call.startsWith('killall'))).toEqual([
    'killall Dock',
    'killall Dock',
  ]);
});

test('a key that a profile manages is never written', () => {
  const world = new World();
  world.env.USER = 'me';
  world.write(
    `${world.env.NIWA_ROOT}/Library/Managed Preferences/me/.GlobalPreferences.plist`,
    formatPlist({ a: 1, b: 1 }),
  );
  world.config('niwa.defaults("-g", { a = 1, b = 2 })');
  expect(Object.values(world.states())).toEqual(['in-sync', 'unknown']);
  expect(world.niwa('apply', '--yes').stdout).toContain('configuration profile');
  expect(world.changes()).toEqual([]);
});

test('--no-privileged passes over a machine-wide domain', () => {
  const world = new World();
  world.config(
    'niwa.defaults("/Library/Preferences/org.example", { a = 1 })',
    'niwa.defaults("org.example", { a = 1 })',
  );
  world.apply('--no-privileged', '--verify');
  expect(Object.values(world.states())).toEqual(['pending', 'in-sync']);
});

test("Safari's tile holds its real path, and each spelling of it is in sync", () => {
  const world = new World();
  const real = '/System/Cryptexes/App/System/Applications/Safari.app';
  world.write(`${world.env.NIWA_ROOT}${real}/x`, '');
  world.link(world.brew.app('Safari.app'), world.env.NIWA_ROOT + real);
  world.config('niwa.dock { apps = { "/Applications/Safari.app" } }');
  world.apply('--verify');
  expect(JSON.stringify(world.preferences.read('com.apple.dock'))).toContain(`"${real}"`);
  const url = `file://${real.replace('/Cryptexes', '/Volumes/Preboot$&')}/`;
  world.set('com.apple.dock', {
    'persistent-apps': [{ 'tile-data': { 'file-data': { _CFURLString: url } } }],
  });
  world.config(`niwa.dock { apps = { "${real}" } }`);
  world.ok('plan');
});

test("the firewall's old domain is refused from macOS 15, with the right way named", () => {
  const world = new World();
  world.config('niwa.defaults("/Library/Preferences/com.apple.alf", { globalstate = 1 })');
  world.faults({ os: '14.7' });
  expect(Object.values(world.states())).toEqual(['pending']);
  world.faults({ os: '26.0' });
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('niwa.firewall'),
  });
  expect(world.changes()).toEqual([]);
});
