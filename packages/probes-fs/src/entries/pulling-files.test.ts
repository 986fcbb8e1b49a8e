import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

function applied(text = 'one\ntwo\nthree\nfour\nfive\n') {
  const world = new World();
  world.write('@self/files/rc', text);
  world.config('niwa.file("~/rc", { source = "@self/files/rc" })');
  world.apply();
  return world;
}

test('a file re-saved with CRLF is one line in a diff, and is pulled byte for byte', () => {
  const world = applied('a\nb\n');
  world.write('~/rc', 'a\r\nb\r\n');
  const { stdout } = world.niwa('plan', '--diff');
  expect(stdout).toContain('only the line endings differ');
  expect(stdout).not.toContain('@@');
  world.ok('pull', '--all');
  expect(world.read('@self/files/rc')).toBe('a\r\nb\r\n');
  world.ok('plan');
});

test('undo takes a pull back: the source returns, and the edit is drift again', () => {
  const world = applied('old');
  world.write('~/rc', 'new', 0o755);
  world.ok('pull', '--all');
  expect(world.mode('@self/files/rc')).toBe(0o755);
  world.undo();
  expect([world.read('@self/files/rc'), world.read('~/rc')]).toEqual(['old', 'new']);
  expect(world.states()).toEqual({ 'file:~/rc': 'drift' });
});

test("both sides' edits merge, and the merge is pending", () => {
  const world = applied('\uFEFFone\ntwo\nthree\nfour\nfive\n');
  world.write('~/rc', '\uFEFFüne\ntwo\nthree\nfour\nfive\n');
  world.write('@self/files/rc', '\uFEFFone\ntwo\nthree\nfour\nFIVE\n');
  expect(world.ok('pull', '--all').stdout).toContain('merged');
  expect(world.states()).toEqual({ 'file:~/rc': 'pending' });
  world.apply('--verify');
  expect(world.read('~/rc')).toBe('\uFEFFüne\ntwo\nthree\nfour\nFIVE\n');
});

test.each([
  ['edits that overlap', (world) => world.write('@self/files/rc', 'theirs\n')],
  [
    'a lost base',
    (world) => {
      world.write('@self/files/rc', 'one\ntwo\nthree\nfour\nFIVE\n');
      world.remove(`${world.state}/bases`);
    },
  ],
  ['a protected file', (world) => world.remove(world.state)],
])('--all holds back %s by name, and naming it takes the live bytes', (_, arrange) => {
  const world = applied();
  const live = 'ONE\ntwo\nthree\nfour\nfive\n';
  world.write('~/rc', live);
  arrange(world);
  const source = world.read('@self/files/rc');

  expect(world.ok('pull', '--all').stdout).toMatch(/held back +file:~\/rc/);
  expect(world.read('@self/files/rc')).toBe(source);
  world.ok('pull', '~/rc');
  expect(world.read('@self/files/rc')).toBe(live);
  world.ok('plan');
  world.undo();
  expect(world.read('@self/files/rc')).toBe(source);
});

test('content, a mode and a link are edited in their lines', () => {
  const world = new World();
  world.config(
    "niwa.file('~/a', { content = 'old', mode = '644' }) -- mine",
    'niwa.file("~/b", { content = [[\nx\n]] })',
    'niwa.link("~/c", { to = "~/one" })',
  );
  world.apply();
  world.write('~/a', "it's\n", 0o600);
  world.write('~/b', 'y]]\n');
  world.remove('~/c');
  world.link('~/c', '~/two');
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau').split('\n').slice(1)).toEqual([
    "niwa.file('~/a', { content = 'it\\'s\\n', mode = '600' }) -- mine",
    'niwa.file("~/b", { content = [=[',
    'y]]',
    ']=] })',
    'niwa.link("~/c", { to = "~/two" })',
    '',
  ]);
  world.ok('plan');
});

test.each([
  [
    'a credential',
    'niwa.file("~/rc", { source = "@self/rc" })',
    `KEY=ghp_${'x'.repeat(30)}`,
    /looks like a credential/,
  ],
  [
    'a credential in content',
    'niwa.file("~/rc", { content = "" })',
    `ghp_${'x'.repeat(30)}`,
    /looks like a credential/,
  ],
  [
    'computed content',
    'niwa.file("~/rc", { content = niwa.home })',
    'new',
    /computed at init.luau:2/,
  ],
])('%s is held back, even by name, and the repo stays as it is', (_, line, live, reason) => {
  const world = new World();
  world.write('@self/rc', '');
  world.config(line);
  world.apply();
  world.write('~/rc', live);
  const repo = world.snapshot('@self');
  expect(world.ok('pull', '--all').stdout).toMatch(reason);
  const named = world.niwa('pull', '~/rc');
  expect([named.code, named.output.includes('xxxx')]).toEqual([1, false]);
  expect(world.snapshot('@self')).toEqual(repo);
});

test('after a rename the edited old file is an orphan, and its removal can be undone', () => {
  const world = new World();
  world.write('@self/tree/old', 'text');
  world.config('niwa.file("~/d", { source = "@self/tree" })');
  world.apply();
  world.write('~/d/old', 'edited', 0o600);
  world.remove('@self/tree/old');
  world.write('@self/tree/new', 'text');
  world.apply();

  expect(world.json('pull').proposals).toMatchObject([
    { identity: 'file:~/d/old', state: 'orphan', detail: expect.stringContaining('edited') },
  ]);
  world.ok('pull', '--remove', '~/d/old');
  expect([world.has('~/d/old'), world.has('~/d/new'), world.proposals()]).toEqual([
    false,
    true,
    [],
  ]);
  world.undo();
  expect([world.read('~/d/old'), world.mode('~/d/old'), world.proposals()]).toEqual([
    'edited',
    0o600,
    ['file:~/d/old'],
  ]);
});

test('once a link has replaced a directory source, pull has nothing to offer', () => {
  const world = new World();
  world.write('@self/tree/a', 'a');
  world.config('niwa.file("~/d", { source = "@self/tree" })');
  world.apply();
  world.config('niwa.link("~/d", { to = "@self/tree" })');
  world.apply();
  const repo = world.snapshot('@self');
  expect(world.ok('pull').stdout).toContain('Nothing to pull');
  expect(world.snapshot('@self')).toEqual(repo);
});

test('--json, and a pull with no terminal, change nothing', () => {
  const world = applied();
  world.write('~/rc', 'new');
  const before = [world.snapshot('@self'), world.snapshot(world.state)];
  expect([world.niwa('pull', '--json').code, world.niwa('pull').code]).toEqual([0, 1]);
  expect([world.snapshot('@self'), world.snapshot(world.state)]).toEqual(before);
});

test.each([
  ['after another line', `x # niwa:allow\nghp_${'x'.repeat(30)}\n`],
  [
    'after a one-line certificate',
    '"-----BEGIN CERTIFICATE-----x-----END CERTIFICATE-----"\nqwErTy1UiOp7sDfGhJkLzXcVbNm0986aZ\n',
  ],
  ['beside a Latin-1 byte', Buffer.from('caf\xe9\nqwErTy1UiOp7sDfGhJkLzXcVbNm0986aZ\n', 'latin1')],
  ['in UTF-16', Buffer.from(`\uFEFFghp_${'x'.repeat(30)}`, 'utf16le')],
])('a credential %s enters neither a source nor a string', (_, live) => {
  const world = applied();
  world.config(
    'niwa.file("~/rc", { source = "@self/files/rc" })',
    'niwa.file("~/b", { content = "" })',
  );
  world.apply();
  for (const name of ['~/rc', '~/b']) world.write(name, live);
  expect(world.ok('pull', '--all').stdout).toContain('2 held back');
});

test('a merge takes a changed mode too, and can be made again after an undo', () => {
  const world = applied();
  world.config('niwa.file("~/rc", { source = "@self/files/rc", mode = "644" })');
  world.apply();
  world.write('~/rc', 'ONE\ntwo\nthree\nfour\nfive\n', 0o600);
  world.write('@self/files/rc', 'one\ntwo\nthree\nfour\nFIVE\n');
  world.ok('pull', '--all');
  world.undo();
  world.ok('pull', '--all');
  world.apply('--verify');
  expect([world.read('~/rc'), world.mode('~/rc')]).toEqual([
    'ONE\ntwo\nthree\nfour\nFIVE\n',
    0o600,
  ]);
});

test('of many edited files, only the one with a credential is held back', () => {
  const world = new World();
  for (const name of 'abcde') world.write(`@self/tree/${name}`, '');
  world.config('niwa.file("~/d", { source = "@self/tree" })');
  world.apply();
  for (const name of 'abcde')
    world.write(`~/d/${name}`, name === 'd' ? `ghp_${'x'.repeat(30)}` : name);
  expect(world.ok('pull', '--all').stdout).toContain('4 pulled, 1 held back');
  expect(world.proposals()).toEqual(['file:~/d/d']);
});

test.each(['source = "@self/rc"', 'template = "@self/rc", values = {}'])(
  'with %s in several files, an edit is taken only by name',
  (from) => {
    const world = new World();
    world.write('@self/rc', '1\n2\n3\n');
    world.config(`for _, n in { "a", "b", "c", "d" } do niwa.file("~/" .. n, { ${from} }) end`);
    world.apply();
    for (const name of ['~/a', '~/b']) world.write(name, 'one\n2\n3\n');
    world.write('~/d', '1\n2\nthree\n');
    expect(world.ok('pull', '--all').stdout).toMatch(/file:~\/a .*also change.*name this one/);
    expect(world.read('@self/rc')).toBe('1\n2\n3\n');

    world.ok('pull', '~/a', '~/b');
    world.write('~/b', '1\n2\n3\n');
    expect(world.states()['file:~/b']).toBe('drift');
    world.write('~/b', 'one\n2\n3\n');
    world.undo();
    expect(Object.values(world.states())).toEqual(['drift', 'drift', 'in-sync', 'drift']);

    const { proposals, notes } = world.json('pull', '~/a', '~/b', '~/d');
    expect(proposals.map(({ outcome }) => outcome)).toEqual(['pulled', 'pulled', 'held']);
    expect(notes).toEqual([
      'file:~/c has the same source, so the next apply changes it too.',
      expect.stringContaining('file:~/d has the same source and an edit of its own'),
    ]);
    world.apply();
    world.ok('pull', '~/d');
    world.apply('--verify');
    expect(world.read('~/c')).toBe('one\n2\nthree\n');
  },
);

test('pull warns once of a line that gains the home path in several keys', () => {
  const world = new World();
  world.config('niwa.json("~/a.json", { a = "", b = "" })');
  world.apply();
  world.write('~/a.json', JSON.stringify({ a: world.path('~/a'), b: world.path('~/b') }));
  expect(world.json('pull', '--all').notes).toEqual([expect.stringContaining('home path')]);
});
