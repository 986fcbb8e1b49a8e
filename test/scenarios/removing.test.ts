import { expect, test } from 'vitest';
import { onTerminal } from '../support/terminal.ts';
import { World } from '../support/world.ts';

function applied(...lines) {
  const world = new World();
  world.write('@self/files/rc', 'rc');
  for (const name of ['a', 'b']) world.write(`@self/files/tree/${name}`, name);
  world.config(...lines);
  world.apply();
  return world;
}

const lines = (world) => world.read('@self/init.luau').split('\n').slice(1, -1).join('\n');
const RC = 'niwa.file("~/.rc", { source = "@self/files/rc" })';
const TREE = 'niwa.file("~/tree", { source = "@self/files/tree" })';

test('what was removed by hand needs a decision, and then its line goes', () => {
  const world = applied('niwa.brew.formula { "fd", "jq" }', RC);
  const before = world.snapshot('@self');
  world.remove(world.brew.at('Cellar/jq'));
  world.remove(world.brew.at('opt/jq'));
  world.remove('~/.rc');
  expect(world.json('pull', '--all').proposals).toMatchObject([
    { identity: 'brew.formula:jq', state: 'missing', outcome: 'held', needsDecision: true },
    { identity: 'file:~/.rc', outcome: 'held' },
  ]);
  expect(world.snapshot('@self')).toEqual(before);

  world.ok('pull', 'jq', '~/.rc');
  expect([lines(world), world.has('@self/files/rc'), world.proposals()]).toEqual([
    'niwa.brew.formula { "fd" }',
    false,
    [],
  ]);
  world.undo();
  expect([world.snapshot('@self'), world.states()['file:~/.rc']]).toEqual([before, 'missing']);
  world.apply('--verify');
});

test.each([
  [
    'an entry of its own',
    'jq',
    'niwa.brew.formula {\n  "fd",\n  "JQ", -- json\n}',
    'niwa.brew.formula {\n  "fd",\n  -- json\n}',
  ],
  [
    'the last of a list',
    'jq',
    '-- tools\n\nniwa.brew.formula { "jq" }\n\nlocal _ = 1',
    '-- tools\n\nlocal _ = 1',
  ],
  [
    'two lines',
    'jq',
    'niwa.brew.formula "jq" -- one\nif true then niwa.brew.formula "jq" end',
    '-- one\nif true then end',
  ],
  [
    'a loop',
    'jq',
    'local all = { "jq" }\nfor _, name in all do niwa.brew.formula(name) end',
    'local all = { }\nfor _, name in all do niwa.brew.formula(name) end',
  ],
  [
    'a function',
    'jq',
    'local function tool(name) niwa.brew.formula(name) end\ntool("jq")',
    'local function tool(name) niwa.brew.formula(name) end',
  ],
  [
    'a field by another name',
    'finder.AppleShowAllFiles',
    'niwa.finder { path_in_title = true, show_hidden = true }',
    'niwa.finder { path_in_title = true }',
  ],
  [
    'a followed file',
    '~/a.json',
    'niwa.json("~/a.json", { a = 1 }, { follow = true })',
    'niwa.json("~/a.json", { }, { follow = true })',
  ],
])('forget finds %s', (_, target, before, after) => {
  const world = new World();
  world.config(before);
  world.ok('forget', target);
  expect(lines(world)).toBe(after);
});

test('remove asks, takes the line, the source and the thing, and is one undo', async () => {
  const world = applied('niwa.brew.formula { "fd", "jq" }', RC, TREE);
  world.write('~/.rc', 'edited');
  const look = () => [world.snapshot('@self'), world.snapshot(), world.states()];
  const before = look();
  expect(world.niwa('remove', 'jq')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--yes'),
  });
  expect(look()).toEqual(before);

  const session = onTerminal(world, 'remove', 'jq', '~/.rc', '~/tree/a');
  await session.answer('changed since the last apply', '');
  await session.answer('Remove 3 resources?', 'y\r');
  expect(await session.ended).toMatchObject({ code: 0 });
  expect([lines(world), world.brew.installed('formula'), world.proposals()]).toEqual([
    `niwa.brew.formula { "fd" }\n${TREE}`,
    ['fd'],
    [],
  ]);
  const files = ['~/.rc', '~/tree/a', '@self/files/rc', '@self/files/tree/a', '~/tree/b'];
  expect(files.filter((file) => world.has(file))).toEqual(['~/tree/b']);
  expect(world.json('history').applies[0].verb).toBe('remove');
  world.undo();
  expect(look()).toEqual(before);
});

test("remove leaves a source that another host uses, and what is not niwa's to remove", () => {
  const world = applied(RC, 'niwa.hostname("garden")');
  world.module('hosts/other.luau', 'niwa.link("~/.other", { to = "@self/files/rc" })');
  world.write('~/mine', 'mine');
  world.config(RC, 'niwa.hostname("garden")', 'niwa.file("~/mine", { content = "" })');
  expect(
    world
      .json('remove', '--yes', '~/.rc', 'hostname', '~/mine')
      .items.map(({ outcome }) => outcome),
  ).toEqual(['removed', 'forgotten', 'forgotten']);
  expect([
    lines(world),
    world.read('@self/files/rc'),
    world.read('~/mine'),
    world.journal().acknowledged,
  ]).toEqual(['', 'rc', 'mine', {}]);
});

test('what cannot be removed keeps its line, and a line that cannot be deleted keeps its thing', () => {
  const world = applied('niwa.brew.formula { "pcre2", "ripgrep" }', 'niwa.brew.service "redis"');
  const before = [lines(world), world.brew.installed('formula')];
  expect(world.json('remove', '--yes', 'pcre2')).toMatchObject({
    ok: false,
    items: [{ outcome: 'failed' }],
  });
  expect(world.niwa('remove', '--yes', 'brew.formula:redis').stderr).toContain(
    'would also change brew.service:redis',
  );
  expect(world.niwa('remove', '--yes', 'rip').stderr).toContain('brew.formula:ripgrep');
  expect([lines(world), world.brew.installed('formula')]).toEqual(before);
});

test('forget leaves the thing and its source, takes an orphan too, and is undone', () => {
  const world = applied(RC, TREE);
  world.config(RC);
  const before = world.journal().acknowledged;
  world.ok('forget', '~/.rc', '~/tree');
  expect([lines(world), world.journal().acknowledged, world.proposals()]).toEqual(['', {}, []]);
  world.write('~/.rc', 'edited since');
  world.undo();
  expect([lines(world), world.journal().acknowledged]).toEqual([RC, before]);
  expect(['~/.rc', '~/tree/a', '@self/files/rc'].map((file) => world.read(file))).toEqual([
    'edited since',
    'a',
    'rc',
  ]);
});

test('a source that would go is named first, with any edits in it, and each refusal says what works', () => {
  const world = applied(RC, TREE, 'niwa.gitconfig { ["user.email"] = "a@example.org" }');
  for (const file of ['~/.rc', '~/tree/a']) world.remove(file);
  world.write('@self/files/rc', 'new work');
  expect(world.json('pull').proposals.map(({ detail }) => detail)).toEqual([
    'removed by hand; its line can be deleted, and files/rc unless it is used elsewhere; that has edits which were never applied',
    'removed by hand; files/tree/a can be deleted',
  ]);
  expect(world.niwa('remove', '~/.rc').stderr).toMatch(
    /files\/rc has edits.*Run the same command with --yes/s,
  );
  const { output } = world.niwa('pull', '--host', '~/.rc');
  expect([output.includes('without --host'), output.includes('<identity>')]).toEqual([true, false]);
  expect(world.ok('pull', '~/.rc').stdout).toContain('files/rc had edits which were never applied');
  expect(world.niwa('forget', 'email').stderr).toContain('name it in full');
  world.ok('forget', 'user.email');
  expect(lines(world)).toBe(TREE);
});
