import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

test('F1: a link in the way is protected, never written through, and comes back', () => {
  const world = new World();
  world.write('~/old/zshrc', 'old');
  world.link('~/.zshrc', '~/old/zshrc');
  world.config('niwa.file("~/.zshrc", { content = "new" })');
  const before = world.snapshot();

  expect(world.apply().stdout).toMatch(/protected +file:~\/.zshrc +a link to ~\/old\/zshrc/);
  expect(world.snapshot()).toEqual(before);
  world.apply('--force', '--verify');
  expect([world.read('~/.zshrc'), world.read('~/old/zshrc')]).toEqual(['new', 'old']);
  world.undo();
  expect(world.snapshot()).toEqual(before);
});

test.each(['~/d', '~/', '~/d/..'])(
  'F2: a file forced at %s is an error, and the folder survives',
  (target) => {
    const world = new World();
    world.write('~/d/keep', 'keep');
    world.config(`niwa.file("${target}", { content = "" })`);
    const before = world.snapshot();

    const { code, stderr } = world.niwa('apply', '--yes', '--force');
    expect(code).toBe(1);
    expect(stderr).toContain('init.luau:2');
    expect(world.snapshot()).toEqual(before);
  },
);

test('F3: a different file is protected, replaced when forced, and restored with its mode', () => {
  const world = new World();
  world.write('~/.zshrc', 'mine', 0o640);
  world.config('niwa.file("~/.zshrc", { content = "config", mode = "600" })');
  const before = world.snapshot();

  expect(world.apply().stdout).toContain('protected');
  expect(world.snapshot()).toEqual(before);
  world.apply('--force');
  expect([world.read('~/.zshrc'), world.mode('~/.zshrc')]).toEqual(['config', 0o600]);
  expect(world.json('explain', '~/.zshrc').archived.map((copy) => world.read(copy))).toEqual([
    'mine',
  ]);
  world.undo();
  expect(world.snapshot()).toEqual(before);
});

test.each([
  [
    'an empty folder',
    'niwa.file("~/x", { content = "" })',
    (world) => fs.mkdirSync(world.path('~/x'), 0o750),
  ],
  ['a file', 'niwa.directory("~/x")', (world) => world.write('~/x', 'mine')],
  ['a file', 'niwa.link("~/x", { to = "/nowhere" })', (world) => world.write('~/x', 'mine', 0o755)],
  ['a dangling link', 'niwa.link("~/x", { to = "~/y" })', (world) => world.link('~/x', 'gone')],
])('%s in the way of %s is recorded when forced', (_, line, obstruct) => {
  const world = new World();
  obstruct(world);
  world.config(line);
  const before = world.snapshot();
  expect(Object.values(world.states())).toEqual(['protected']);
  world.apply('--force', '--verify');
  world.undo();
  expect(world.snapshot()).toEqual(before);
});

test('a linked parent is followed, unless it leads into the config repo', () => {
  const world = new World();
  world.write('~/elsewhere/keep', '');
  world.write('@self/files/app/rc', 'in the repo');
  world.link('~/a', '~/elsewhere');
  world.link('~/b', '@self/files/app');
  world.config(
    'niwa.file("~/b/rc", { content = "new" })',
    'niwa.file("~/a/rc", { content = "new" })',
  );

  const { code, stdout } = world.niwa('apply', '--yes', '--force');
  expect(code).toBe(1);
  expect(stdout).toMatch(/unknown +file:~\/b\/rc +it lies inside the config repo/);
  expect([world.read('~/elsewhere/rc'), world.read('@self/files/app/rc')]).toEqual([
    'new',
    'in the repo',
  ]);
});

test.each([
  ['a file', '@self/files/rc/a'],
  ['a directory source', '@self/files/rc'],
])('F9: %s that is redeclared as a link gives way to it', (_, source) => {
  const world = new World();
  world.write('@self/files/rc/a', 'a');
  world.write('@self/files/rc/deep/b', 'b', 0o755);
  world.config(`niwa.file("~/rc", { source = "${source}" })`);
  world.apply();
  const [home, acknowledged] = [world.snapshot(), world.journal().acknowledged];
  world.config(`niwa.link("~/rc", { to = "${source}" })`);
  const repo = world.snapshot('@self');

  expect(world.json('plan').orphans).toEqual([]);
  world.apply('--verify');
  expect(world.linkText('~/rc')).toBe(world.path(source));
  expect(Object.keys(world.journal().acknowledged)).toEqual(['link:~/rc']);
  world.undo();
  expect([world.snapshot(), world.journal().acknowledged]).toEqual([home, acknowledged]);
  expect(world.snapshot('@self')).toEqual(repo);
});

test("a folder that holds one file of a person's does not give way to a link", () => {
  const world = new World();
  world.write('@self/files/rc/a', 'a');
  world.config('niwa.file("~/rc", { source = "@self/files/rc" })');
  world.apply();
  world.write('~/rc/notes', 'mine');
  world.config('niwa.link("~/rc", { to = "@self/files/rc" })');
  expect(world.states()).toEqual({ 'link:~/rc': 'protected' });
  expect(world.niwa('apply', '--yes', '--force').code).toBe(1);
  expect(world.read('~/rc/notes')).toBe('mine');
});
