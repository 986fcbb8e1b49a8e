import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a link in the way is protected, never written through, and comes back', () => {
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
  'a file forced at %s is an error, and the folder survives',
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

test('a different file is protected, replaced when forced, and restored with its mode', () => {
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
])('%s that is redeclared as a link gives way to it', (_, source) => {
  const world = new World();
  world.write('@self/files/rc/a', 'a');
  world.write('@self/files/rc/deep/__proto__', 'b', 0o755);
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

test.each([
  ['link', 'niwa.link("~/rc", { to = "@self/files/rc" })'],
  ['file', 'niwa.file("~/rc", { content = "" })'],
])(
  'a %s that is redeclared as a directory source is not read through, and its removal is offered',
  (kind, line) => {
    const world = new World();
    world.write('@self/files/rc/a', 'a');
    world.config(line);
    world.apply();
    world.config('niwa.file("~/rc", { source = "@self/files/rc" })');
    expect(world.niwa('apply', '--yes', '--force', '--verify')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`niwa pull --remove ${kind}:~/rc`),
    });
    world.ok('pull', '--remove', `${kind}:~/rc`);
    world.apply('--verify');
    expect(fs.lstatSync(world.path('~/rc')).isDirectory()).toBe(true);
  },
);

test.each(['./z', '~/dot/z', '~/cfg/z/inner', '~/back'])(
  'a link that would come round to itself by %s is refused',
  (to) => {
    const world = new World();
    world.write('~/dot/z', 'mine');
    world.link('~/cfg', '~/dot');
    world.link('~/back', '~/dot/z');
    world.config(`niwa.link("~/cfg/z", { to = "${to}" })`);
    expect(world.niwa('apply', '--yes', '--force').stderr).toContain('a link to itself');
    expect(world.read('~/dot/z')).toBe('mine');
  },
);

test.each([
  'niwa.link("~/.local", { to = "~/elsewhere" })',
  'niwa.file("~/.local/state/niwa/journal.json", { content = "" })',
])("niwa's own state is out of reach of %s", (line) => {
  const world = new World();
  delete world.env.XDG_STATE_HOME;
  world.config(line);
  expect(world.niwa('apply', '--yes', '--force')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('its own journal'),
  });
  world.ok('history');
});

test('two targets that a new link makes one file are not both written', () => {
  const world = new World();
  world.config(
    'niwa.directory("~/b")',
    'niwa.link("~/a", { to = "~/b" })',
    'niwa.file("~/a/x", { content = "1" })',
    'niwa.file("~/b/x", { content = "2" })',
  );
  expect(world.niwa('apply', '--yes').stderr).toContain('the same file as another target');
  expect(world.read('~/b/x')).toBe('1');
});

test('a broken link above a target is named', () => {
  const world = new World();
  world.link('~/a', 'gone');
  world.config('niwa.file("~/a/b/c", { content = "" })');
  expect(world.niwa('apply', '--yes').stderr).toContain('~/a is a file or a broken link');
});
