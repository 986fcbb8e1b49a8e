import fs from 'node:fs';
import { expect, test } from 'vitest';
import { recordAsReleased } from '../../../../test/support/released-step.ts';
import { Upstream } from '../../../../test/support/upstream.ts';

const versionOf = (world, name) => {
  const file = `~/.npm-global/lib/node_modules/${name}/package.json`;
  return world.has(file) ? JSON.parse(world.read(file)).version : undefined;
};

test('with the real npm: one bad name sinks no other, and a removal comes back at its version', async () => {
  const upstream = await Upstream.start();
  for (const name of ['left', '@acme/right']) upstream.publish(name, '1.0.0');
  const world = upstream.world();
  fs.copyFileSync(upstream.npm, `${world.env.PATH}/npm`);
  world.env.npm_config_prefix = world.path('~/.npm-global');
  world.config('niwa.npm.global { name = "nosuch", optional = true }', 'niwa.npm.global "left"');
  expect(world.apply().stdout).toContain('~/.npm-global/bin is not on PATH');
  world.config('niwa.npm.global { "nosuch", "left" }');
  upstream.publish('left', '2.0.0');
  expect(world.json('check', '--upstream').upstream).toMatchObject({
    'npm:nosuch': { status: 'gone' },
    'npm:left': { status: 'there', newer: '2.0.0' },
  });

  world.config();
  world.ok('pull', '--remove', 'npm:left');
  expect(versionOf(world, 'left')).toBeUndefined();
  recordAsReleased(world, { PackageRemoved: { version: '1.0.0' } });
  world.undo();
  expect(versionOf(world, 'left')).toBe('1.0.0');

  world.ok('add', 'npm', '@acme/right');
  world.remove(world.state);
  world.config();
  expect(world.proposals()).toEqual(['npm:@acme/right', 'npm:left']);

  // npm follows the cause with some twenty lines of stack and advice.
  world.write('~/.npmrc', 'registry=http://127.0.0.1:9/\nfetch-retries=0\n');
  world.config('niwa.npm.global "other"');
  expect(world.niwa('apply', '--yes').stderr).toContain('code ECONNREFUSED');
});

test('with the real npm: a version is installed, held, seen to drift, and undone from the archive', async () => {
  const upstream = await Upstream.start();
  for (const version of ['1.0.0', '2.0.0']) upstream.publish('@acme/left', version);
  const world = upstream.world();
  fs.copyFileSync(upstream.npm, `${world.env.PATH}/npm`);
  world.env.npm_config_prefix = world.path('~/.npm-global');
  const manifest = '~/.npm-global/lib/node_modules/@acme/left/package.json';
  world.config();
  world.ok('add', 'npm', '@acme/left@1.0.0');
  expect(world.json('upgrade', '--yes').items).toMatchObject([
    { outcome: 'held', from: '1.0.0', to: '2.0.0' },
  ]);

  world.write(manifest, '{ "name": "@acme/left", "version": "1.5.0", "mine": true }');
  expect(world.states()).toEqual({ 'npm:@acme/left': 'drift' });
  const before = world.read(manifest);
  world.apply('--force');
  expect(versionOf(world, '@acme/left')).toBe('1.0.0');
  world.undo();
  expect(world.read(manifest)).toBe(before);
  world.ok('pull', '--all');
  expect(world.read('@self/modules/inbox.luau')).toContain(
    '{ name = "@acme/left", version = "1.5.0" }',
  );
});

test.each(['niwa.brew.formula "node"', 'niwa.mise.tool { node = "22" }'])(
  'after %s, an npm global lands in the same apply',
  async (node) => {
    const upstream = await Upstream.start();
    upstream.publish('left', '1.0.0');
    const world = upstream.world();
    world.faults({ npm: upstream.npm });
    world.config('niwa.npm.global "left"');
    expect(world.states()).toEqual({ 'npm:left': 'unknown' });
    world.config(node, 'niwa.npm.global "left"');
    expect(Object.values(world.states())).toEqual(['pending', 'pending']);
    world.apply('--verify');
    expect(versionOf(world, 'left')).toBe('1.0.0');
    world.undo();
    expect(versionOf(world, 'left')).toBeUndefined();
  },
);
