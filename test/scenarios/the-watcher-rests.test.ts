import { spawnSync } from 'node:child_process';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

test('the watcher leaves at once when only what nobody declared has changed', async () => {
  const world = new World();
  world.set('org.example.other', { a: 1 });
  world.config('niwa.dock { tilesize = 48 }', 'niwa.file("~/a", { content = "" })');
  world.apply();
  world.ok('init');
  const [program, ...args] = world.memory('launchd')['rs.niwa.watcher'].ProgramArguments;
  const env = { ...world.env, XPC_SERVICE_NAME: 'rs.niwa.watcher' };
  const fire = () => spawnSync(program, args, { env, encoding: 'utf8' });
  // Nothing is trusted of a file that was written a moment ago.
  await pause(2100);
  expect(fire().stdout).not.toBe('');

  world.set('org.example.other', { a: 2 });
  world.calls();
  expect([fire(), world.calls()]).toMatchObject([{ status: 0, stdout: '', stderr: '' }, []]);
  expect(world.ok('check', '--notify').stdout).not.toBe('');

  world.set('com.apple.dock', { tilesize: 32 });
  expect(fire().stderr).toContain('tilesize: changed by hand');
  world.write('~/a', 'edited');
  expect(fire().stderr).toContain('~/a: changed by hand');
});
