import { expect, test } from 'vitest';
import { CTRL_C, CTRL_D, onTerminal } from '../support/terminal.ts';
import { World } from '../support/world.ts';

function withUnmanaged(...names) {
  const world = new World();
  world.config();
  for (const name of names) world.brew.pour(name);
  return world;
}

test('the walk takes accept, edit, never and skip', async () => {
  const world = withUnmanaged('bat', 'fd', 'jq', 'tree');
  world.program(
    'edit',
    `test -t 0 && echo 'niwa.brew.formula { name = "fd", optional = true } -- mine' > "$2"`,
  );
  world.env.EDITOR = 'edit --wait';
  const session = onTerminal(world, 'pull');
  await session.answer('+niwa.brew.formula { "bat" }', '');
  for (const keys of ['a\r', 'e\r', 'n\r', '\r']) await session.answer('skip:', keys);
  expect(await session.ended).toMatchObject({ code: 0 });
  expect(world.read('@self/modules/inbox.luau')).toMatch(
    /\{ "bat" \}\n\n.*optional = true \} -- mine\n$/,
  );
  expect(world.proposals()).toEqual(['brew.formula:tree']);
});

test('an edit that breaks the config is not written, and the question comes again', async () => {
  const world = withUnmanaged('jq');
  world.program('edit', `echo 'if then' > "$1"`);
  world.env.EDITOR = 'edit';
  const session = onTerminal(world, 'pull');
  await session.answer('skip:', 'e\r');
  await session.answer('Not written', 's\r');
  await session.ended;
  expect(world.has('@self/modules')).toBe(false);
});

test.each([
  ['the end of input', CTRL_D, 0],
  ['Ctrl-C', CTRL_C, 130],
])('%s ends the walk and keeps its answers', async (_, keys, code) => {
  const world = withUnmanaged('bat', 'fd', 'jq');
  const session = onTerminal(world, 'pull');
  for (const typed of ['n\r', 'a\r', keys]) await session.answer('skip:', typed);
  expect(await session.ended).toMatchObject({ code });
  expect(world.proposals()).toEqual(['brew.formula:jq']);
});

test('the walk asks which side wins, and removes an orphan only on its own yes', async () => {
  const world = new World();
  const files = (content, ...names) =>
    names.map((name) => `niwa.file("~/${name}", { content = "${content}" })`);
  world.config(...files('1', 'a', 'b', 'c', 'd'));
  world.apply();
  world.config(...files('2', 'a', 'b'));
  for (const name of 'ab') world.write(`~/${name}`, 'mine');
  const session = onTerminal(world, 'pull');
  for (const keys of ['a\r', 'c\r', 'y\r', '\r', 'a\r']) await session.answer('skip:', keys);
  await session.ended;
  expect(world.states()).toEqual({ 'file:~/a': 'in-sync', 'file:~/b': 'pending' });
  expect([world.has('~/c'), world.has('~/d')]).toEqual([true, false]);
});

test('capture waits for Enter', async () => {
  const world = withUnmanaged();
  const session = onTerminal(world, 'capture');
  await session.answer('press Enter', '');
  world.set('org.example', { Key: 'x' });
  await session.answer('.', '\r');
  await session.answer('skip:', 'a\r');
  await session.ended;
  expect(world.states()).toEqual({ 'defaults:org.example:Key': 'in-sync' });
});

function untidy() {
  const world = withUnmanaged('jq');
  world.config('niwa.file("~/a", { content = "" })', 'niwa.file("~/b", { content = "" })');
  world.apply();
  world.config('niwa.file("~/a", { content = "" })', 'niwa.file("~/c", { content = "" })');
  world.write('~/a', 'mine');
  return world;
}

test('the dashboard is one screen, and off a terminal only that', () => {
  expect(untidy().ok().stdout).toMatch(
    /^air +2 resources.*\n\n +1 pending +file:~\/c\n +1 changed by hand +file:~\/a\n +1 not in the config +brew.formula:jq\n +1 no longer declared +file:~\/b\n\nLast run: 2 steps/,
  );
});

test.each([
  ['p\r', 2, 'drift'],
  ['h\r', 0, 'apply 1'],
  [`r\r${CTRL_D}`, 0, '3 proposals'],
  ['a\r\ry\r', 0, '1 applied'],
  ['x\r', 0, 'quit'],
  [CTRL_D, 0, 'quit'],
  [CTRL_C, 2, 'quit'],
])("the dashboard's key %j", async (keys, ending, text) => {
  const session = onTerminal(untidy());
  await session.answer('quit:', keys);
  const { code, signal } = await session.ended;
  expect(signal || code).toBe(ending);
  expect(session.screen()).toContain(text);
});

test('with no config, the dashboard offers to make one', async () => {
  const world = new World();
  const session = onTerminal(world);
  await session.answer('[y/N]', 'y\r');
  expect(await session.ended).toMatchObject({ code: 0 });
  world.ok('plan');
});

test('a source that is edited while the question is open is not overwritten', async () => {
  const world = new World();
  world.write('@self/a', 'old');
  world.config('niwa.file("~/a", { source = "@self/a" })');
  world.apply();
  world.write('~/a', 'live');
  const session = onTerminal(world, 'pull');
  await session.answer('skip', '');
  world.write('@self/a', 'just now');
  await session.answer(':', 'a\r');
  await session.ended;
  expect([world.read('@self/a'), session.screen()]).toEqual([
    'just now',
    expect.stringContaining('changed meanwhile'),
  ]);
});

test("the walk takes a file hunk by hunk, and warns of this machine's home path", async () => {
  const world = new World({ platform: 'linux' });
  world.write('@self/a', 'one\ntwo\n');
  world.config('niwa.file("~/a", { source = "@self/a" })');
  world.apply();
  world.write('~/a', `ONE\ntwo\ncd ${world.home}\n`);
  const session = onTerminal(world, 'pull');
  await session.answer("Line 3 of a has this machine's home path", '');
  await session.answer('[h] hunk by hunk', 'h\r');
  await session.answer('Hunk 1 of 2, at line 1\n    -one\n    +ONE\n     two\n', 'y\r');
  await session.answer("This hunk has this machine's home path", '\r');
  expect(await session.ended).toMatchObject({ code: 0 });
  expect(session.screen()).toContain('still differs, in 1 of its 2 hunks');
  expect(world.read('@self/a')).toBe('ONE\ntwo\n');
});
