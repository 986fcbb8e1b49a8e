import fs from 'node:fs';
import { expect, test } from 'vitest';
import { recordAsReleased } from '../../../../test/support/released-step.ts';
import { World } from '../../../../test/support/world.ts';

test('a mise tool counts only when it is whole and active, and undo brings the earlier version back', () => {
  const world = new World();
  world.config('niwa.mise.tool { nodejs = "22" }');
  const installs = '~/.local/share/mise/installs/node';
  for (const version of ['20.1.0', '22.11.0']) world.write(`${installs}/${version}/x`, '', 0o755);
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
  world.write('~/.local/share/mise/installs/node/20.1.0/x', '', 0o755);
  world.write('~/.config/mise/config.toml', '[tools]\nnode = "20"\ngo = "latest"\n');
  world.ok('pull', '--all');
  expect(world.read('@self/modules/inbox.luau')).toContain(
    'niwa.mise.tool {\n  node = "20",\n  go = "latest",\n}',
  );
  world.config('niwa.mise.tool { node = "99", go = "1" }');
  expect([world.niwa('update').code, world.has('@self/niwa.lock')]).toEqual([1, false]);
});

const LOCK = '~/.config/mise/mise.lock';

function withOwnLock() {
  const world = new World();
  world.write('~/.config/mise/config.toml', '[settings]\nlockfile = true\n[tools]\n');
  world.config('niwa.mise.tool { node = "22" }');
  return world;
}

test("undo takes away mise's own lock, if the apply made it", () => {
  const world = withOwnLock();
  world.apply();
  expect(world.read(LOCK)).toContain('22.11.0');
  world.undo();
  expect(world.has(LOCK)).toBe(false);
});

test.each([
  ['as it was', ''],
  ['with what has been locked since', '[[tools.go]]\nversion = "1"\n\n'],
])("undo puts mise's own lock back %s", (_, since) => {
  const world = withOwnLock();
  const node = '[[tools.node]]\nversion = "20.1.0"\n';
  world.write(LOCK, `# heading\n\n${node}`);
  world.apply();
  world.write(LOCK, world.read(LOCK) + since);
  world.undo();
  expect(world.read(LOCK)).toBe(`# heading\n\n${since}${node}`);
});
