import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a service whose start failed is not started, and one started with sudo is', () => {
  const world = new World();
  world.write(`${world.env.NIWA_ROOT}/Library/LaunchDaemons/sh.brew.redis.plist`, '');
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
  world.config('niwa.brew.service "redis"');
  world.ok('plan');
});
