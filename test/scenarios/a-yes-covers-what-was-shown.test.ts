import { expect, test } from 'vitest';
import { onTerminal } from '../support/terminal.ts';
import { World } from '../support/world.ts';

const file = (name, content = 'config') => `niwa.file("~/${name}", { content = "${content}" })`;

test.each([
  ['gains a line', [file('a'), file('b')]],
  ['changes in a way that no plan shows', [file('a'), 'local _ = 1']],
  ['says something else', [file('a', 'other')]],
])('a config that %s during the question is asked about again', async (_, lines) => {
  const world = new World();
  world.config(file('a'));
  const session = onTerminal(world, 'apply');
  await session.answer('[y/N]', '');
  world.config(...lines);
  await session.answer('', 'y\r');
  await session.answer('changed while niwa was waiting', '');
  await session.answer('[y/N]', 'n\r');
  expect(await session.ended).toMatchObject({ code: 1 });
  expect(Object.keys(world.snapshot())).toEqual(['']);
});

test('a file that is saved again after "use the config\'s" is asked about again', async () => {
  const world = new World();
  world.config(file('a'));
  world.write('~/a', 'mine');
  const session = onTerminal(world, 'apply');
  await session.answer('leave it:', 'c\r');
  await session.answer('[y/N]', '');
  world.write('~/a', 'my latest');
  await session.answer('', 'y\r');
  await session.answer('leave it:', 'l\r');
  await session.ended;
  expect(world.read('~/a')).toBe('my latest');
});

test.each([
  ['is edited', (world) => world.write('~/a', 'mine'), 'changed since it was shown'],
  ['is declared again', (world) => world.config(file('a')), 'declared it again'],
])('an orphan that %s during the question stays', async (_, meanwhile, reason) => {
  const world = new World();
  world.config(file('a'));
  world.apply();
  world.config();
  const session = onTerminal(world, 'pull');
  await session.answer('skip:', '');
  meanwhile(world);
  await session.answer('', 'a\r');
  await session.ended;
  expect([session.screen(), world.has('~/a')]).toEqual([expect.stringContaining(reason), true]);
});

test('--yes refuses uncommitted changes even when there is nothing to do', () => {
  const world = new World();
  world.config(file('a'));
  world.commit();
  world.apply();
  world.write('~/b', 'config');
  world.config(file('a'), file('b'));
  expect(world.niwa('apply', '--yes').stderr).toContain('uncommitted changes');
  expect(Object.keys(world.journal().acknowledged)).toEqual(['file:~/a']);
});

test('a module that is saved in the middle of an apply waits for the next one', () => {
  const world = new World();
  world.module('modules/late.luau', file('a'));
  world.module('saved.luau', file('b'));
  const save = `mv ${world.repo}/saved.luau ${world.repo}/modules/late.luau`;
  world.config(
    `local _ = niwa.run("${save}", { unless = false }).changed`,
    'require("@self/modules/late")',
  );
  world.apply();
  expect([world.has('~/a'), world.has('~/b'), world.has('@self/saved.luau')]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['y', true],
  ['n', false],
])('work that only acting reveals is asked about (%s)', async (answer, isMade) => {
  const world = new World();
  world.config(file('a'), `if niwa.exists("~/a") then ${file('b')} end`, file('c'));
  const session = onTerminal(world, 'apply');
  await session.answer('Apply 2 changes?', 'y\r');
  await session.answer('Apply 1 more change?', '');
  expect(world.has('~/b')).toBe(false);
  await session.answer('', `${answer}\r`);
  expect(await session.ended).toMatchObject({ code: 0 });
  expect([world.has('~/b'), world.has('~/c')]).toEqual([isMade, true]);
});
