import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';

const declaring = (text) => ({
  'init.luau': 'require("./lib/rc")',
  'lib/rc.luau': `require("@niwa").file("~/.shared", { content = "${text}" })`,
});

test('a second machine, on another processor, becomes the first after upstream has moved on', async () => {
  const upstream = await Upstream.start();
  const publish = (version) => {
    upstream.release('acme/tool', `v${version}`, {
      'tool-macos-arm64': `arm ${version}`,
      'tool-macos-amd64': `intel ${version}`,
    });
    upstream.module('acme/shared', declaring(version));
  };
  publish('1.0');
  const first = upstream.world();
  first.config(
    'niwa.github_release { repo = "acme/tool" }',
    'niwa.mise.tool { node = "22" }',
    'niwa.use("github:acme/shared@main")',
    'niwa.file("~/.netrc", { content = niwa.render("password {p}\\n", { p = niwa.secret("token") }) })',
  );
  expect(first.piping('s3cret\n', 'add', 'secret', 'token').code).toBe(0);
  expect(first.piping('phrase\n', 'seal-key', 'backup').code).toBe(0);
  expect(first.ok('update').stdout).toMatch(
    /github_release:acme\/tool +1.0\n.*mise:node +22.11.0\n.*use:github:acme\/shared +main/,
  );
  first.commit();
  first.ok('tag', 'work');
  first.apply('--verify');
  first.commit();

  publish('2.0');
  const second = upstream.world();
  second.env.NIWA_ARCH = 'x86_64';
  second.faults({ name: 'mini', mise: { node: ['22.11.0', '22.12.0'] } });
  second.ok('init', first.repo);
  expect(second.ok('check').stderr).toContain('not fetched yet');
  expect(second.states()['use:github:acme/shared']).toBe('unknown');
  expect(second.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('niwa seal-key restore'),
  });
  expect(second.piping('wrong\n', 'seal-key', 'restore').code).toBe(1);
  expect(second.piping('phrase\n', 'seal-key', 'restore').code).toBe(0);
  second.apply('--verify');
  second.ok('plan');

  expect(
    ['.local/bin/tool', '.shared', '.netrc', '.config/mise/config.toml'].map((name) =>
      second.read(`~/${name}`),
    ),
  ).toEqual(['intel 1.0', '1.0', 'password s3cret\n', '[tools]\nnode = "22.11.0"\n']);
  expect(second.git('status', '--porcelain')).toBe('?? state/mini.toml');
  expect(second.json('machines').machines).toMatchObject([
    { name: 'air', current: false, tags: ['work'], resources: 5, behind: 0 },
    { name: 'mini', current: true, resources: 5 },
  ]);
  expect(second.ok('machines').stdout).toMatch(/^ {2}air .*\n\* mini /);

  expect(second.json('update', 'tool').changes).toMatchObject([{ summary: '1.0 → 2.0' }]);
  second.apply('--dirty', '--verify');
  second.undo();
  expect(second.read('~/.local/bin/tool')).toBe('intel 1.0');
});

test('a shared module is checked against its hash, kept inside itself, and never edited', async () => {
  const upstream = await Upstream.start();
  upstream.module('acme/shared', {
    ...declaring('1'),
    'kind.luau': '-- niwa.resource',
    'a-b': '',
    'a/b': '',
  });
  const world = upstream.world();
  world.config('niwa.use("github:acme/shared@main")');
  expect(world.niwa('apply', '--yes').stdout).toContain('niwa update');
  expect(world.ok('update').stdout).toContain('runs commands even during plan');
  world.apply();
  world.write('~/.shared', 'mine');
  expect(world.ok('pull', '--all').stdout).toContain('a shared module declares it');

  world.remove('~/.local/share/niwa/modules');
  expect(world.json('plan').orphans).toEqual([]);
  const lock = world.read('@self/niwa.lock');
  world.write('@self/niwa.lock', lock.replace(/sha256 = ".{8}/, 'sha256 = "00000000'));
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('wrong hash'),
  });
  expect(fs.readdirSync(world.path('~/.local/share/niwa/modules'))).toEqual([]);

  upstream.module('acme/shared', { 'init.luau': 'require("../outside")' });
  expect(world.niwa('update').stderr).toMatch(
    /outside github:acme\/shared.*github:acme\/shared\/init.luau:1/s,
  );
});

test('a Mac that renames itself still loads its host file', () => {
  const world = new World();
  world.config('niwa.host()');
  world.module('hosts/air.luau', 'niwa.file("~/a", { content = "" })');
  world.apply();
  world.faults({ name: 'air-2' });
  expect(world.ok('plan').stderr).toContain('still loads hosts/air.luau');
  world.apply();
  expect(world.json('plan')).toMatchObject({ resources: 1, orphans: [] });
  expect(world.json('machines').machines).toHaveLength(1);
});

test('a lock from a newer niwa stops everything, with its line and the way out', () => {
  const world = new World();
  world.config();
  world.write('@self/niwa.lock', '# header\nniwa = "99.0.0"\n');
  for (const verb of ['plan', 'apply', 'update'])
    expect(world.niwa(verb).stderr).toMatch(/niwa.lock:2.*Upgrade niwa/s);
});

test('tags are listed, added and removed, each any number of times', () => {
  const world = new World();
  for (const args of [['work'], ['home'], ['work'], ['gone', '--remove']]) world.ok('tag', ...args);
  expect(world.read(`${world.state}/tags`)).toBe('home\nwork\n');
  expect(world.niwa('tag', 'a b').code).toBe(1);
  expect(world.json('tag', 'home', '--remove').tags).toEqual(['work']);
});
