import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a service whose start failed is not started, and one started with sudo is', () => {
  const world = new World();
  world.write(`${world.env.NIWA_ROOT}/Library/LaunchDaemons/sh.brew.redis.plist`, '');
  world.write(`${world.env.STAND_INS}/launchd`, JSON.stringify({ 'sh.brew.redis': {} }));
  world.config('niwa.brew.service { "redis", "wontstart" }');
  expect(world.niwa('apply', '--yes').stderr).toContain('Bootstrap failed');
  expect(world.states()).toMatchObject({
    'brew.service:redis': 'in-sync',
    'brew.service:wontstart': 'pending',
  });
});

test('a Homebrew service counts under its old label too', () => {
  const world = new World();
  world.brew.pour('redis');
  world.write('~/Library/LaunchAgents/homebrew.mxcl.redis.plist', '');
  world.write(`${world.env.STAND_INS}/launchd`, JSON.stringify({ 'homebrew.mxcl.redis': {} }));
  world.config('niwa.brew.service "redis"');
  world.ok('plan');
});

test('a service that launchd never loaded is restarted, and undo does not stop it', () => {
  const world = new World();
  world.brew.pour('redis');
  world.write('~/Library/LaunchAgents/sh.brew.redis.plist', '');
  world.config('niwa.brew.service "redis"');
  expect(world.niwa('plan').stdout).toMatch(/service:redis +restart, as it has failed/);
  world.apply('--verify');
  world.undo();
  expect(world.changes()).toEqual(['brew services restart redis']);
});

test.each([
  ['state = not running\n\tlast exit code = 78: EX_CONFIG', 'missing'],
  ['state = running\n\tpid = 412\n\tlast exit code = 1', 'in-sync'],
  ['state = not running\n\tlast exit code = 0', 'in-sync'],
  ['state = not running\n\tlast exit code = (never exited)', 'in-sync'],
])('a service of which launchd says %j is %s', (answer, state) => {
  const world = new World();
  world.config('niwa.brew.service "redis"');
  world.apply();
  world.program('launchctl', `echo '${answer}'`);
  expect(world.states()['brew.service:redis']).toBe(state);
});

test.each([
  ['echo ActiveState=failed', 'pending'],
  ['echo ActiveState=active', 'in-sync'],
  ['exit 1', 'unknown'],
])('on Linux, a service whose systemctl does `%s` is %s', (script, state) => {
  const world = new World({ platform: 'linux' });
  world.brew.pour('redis');
  world.write('~/.config/systemd/user/homebrew.redis.service', '');
  world.program('systemctl', script);
  world.config('niwa.brew.service "redis"');
  expect(world.states()['brew.service:redis']).toBe(state);
});

test('a daemon that has failed is left to root', () => {
  const world = new World();
  world.brew.pour('redis');
  world.write(`${world.env.NIWA_ROOT}/Library/LaunchDaemons/sh.brew.redis.plist`, '');
  world.config('niwa.brew.service "redis"');
  expect(world.niwa('apply', '--yes').stderr).toContain('sudo brew services restart redis');
  expect(world.changes()).toEqual([]);
});
