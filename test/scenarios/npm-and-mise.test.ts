import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';

const versionOf = (world, name) => {
  const file = `~/.npm-global/lib/node_modules/${name}/package.json`;
  return world.has(file) ? JSON.parse(world.read(file)).version : undefined;
};

/** Gives the last step the effect that niwa 0.2.0 wrote for it, which names no archived copy. */
function recordAsReleased(world, effect) {
  const journal = world.journal();
  journal.applies.at(-1).steps.at(-1).effect = effect;
  world.write(`${world.state}/journal.json`, JSON.stringify(journal));
}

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

test('a mise tool counts only when it is whole and active, and undo brings the earlier version back', () => {
  const world = new World();
  world.config('niwa.mise.tool { nodejs = "22" }');
  const installs = '~/.local/share/mise/installs/node';
  for (const version of ['20.1.0', '22.11.0']) world.write(`${installs}/${version}/x`, '');
  expect(world.states()).toEqual({ 'mise:node': 'pending' });
  world.write('~/.config/mise/config.toml', '[tools]\nnode = "22"\n');
  expect(world.states()).toEqual({ 'mise:node': 'in-sync' });
  world.write(`${world.env.XDG_CACHE_HOME}/mise/node/22.11.0/incomplete`, '');
  expect(world.states()).toEqual({ 'mise:node': 'pending' });

  world.remove(world.env.XDG_CACHE_HOME);
  world.remove(`${installs}/22.11.0`);
  world.write('~/.config/mise/config.toml', '[tools]\nnode = "20"\n');
  world.apply('--verify');
  recordAsReleased(world, { ToolSet: { previous: '20', versions: ['20.1.0'] } });
  world.undo();
  expect([world.read('~/.config/mise/config.toml'), fs.readdirSync(world.path(installs))]).toEqual([
    '[tools]\nnode = "20"\n',
    ['20.1.0'],
  ]);
});

test('add mise writes its line, pull follows a change, and update refuses a version that mise lacks', () => {
  const world = new World();
  world.config();
  world.ok('add', 'mise', 'node@22', 'go');
  world.write('~/.local/share/mise/installs/node/20.1.0/x', '');
  world.write('~/.config/mise/config.toml', '[tools]\nnode = "20"\ngo = "latest"\n');
  world.ok('pull', '--all');
  expect(world.read('@self/modules/inbox.luau')).toContain(
    'niwa.mise.tool {\n  node = "20",\n  go = "latest",\n}',
  );
  world.config('niwa.mise.tool { node = "99", go = "1" }');
  expect([world.niwa('update').code, world.has('@self/niwa.lock')]).toEqual([1, false]);
});
