import { expect, test } from 'vitest';
import { CTRL_C, CTRL_D, onTerminal } from '../support/terminal.ts';
import { World } from '../support/world.ts';

function withFiles(...names) {
  const world = new World();
  world.config(...names.map((name) => `niwa.file("~/${name}", { content = "config\\n" })`));
  return world;
}

test('apply shows its work in colour and waits for a yes, holding the lock meanwhile', async () => {
  const world = withFiles('a');
  const session = onTerminal(world, 'apply');
  await session.answer('Apply 1 change?', '');
  expect(world.niwa('apply', '--yes').stderr).toContain('another niwa');
  await session.answer('[y/N]', ' YES \r');
  expect(await session.ended).toMatchObject({ code: 0 });
  expect(session.raw()).toContain('\x1b[36m+ pending');
  expect(world.has('~/a')).toBe(true);
});

test.each([
  ['no', 'n\r'],
  ['Enter', '\r'],
  ['the end of input', CTRL_D],
  ['Ctrl-C', CTRL_C],
])('%s changes nothing', async (_, keys) => {
  const world = withFiles('a');
  const session = onTerminal(world, 'apply');
  await session.answer('[y/N]', keys);
  const { code, signal } = await session.ended;
  expect(signal || code).toBe(keys === CTRL_C ? 2 : 1);
  expect(world.has('~/a')).toBe(false);
});

test('apply asks about each file that it would leave', async () => {
  const world = withFiles('a', 'b');
  for (const name of 'ab') world.write(`~/${name}`, 'mine\n');
  const session = onTerminal(world, 'apply');
  await session.answer('leave it:', 'd\r');
  await session.answer('+config', 'c\r');
  await session.answer('file:~/b', 'what\r');
  await session.answer('leave it:', '\r');
  await session.answer('Apply 1 change?', 'y\r');
  expect(await session.ended).toMatchObject({ code: 0 });
  expect([world.read('~/a'), world.read('~/b')]).toEqual(['config\n', 'mine\n']);
});

test('--interactive takes yes, skip and all', async () => {
  const world = withFiles('a', 'b', 'c', 'd');
  const session = onTerminal(world, 'apply', '--interactive');
  for (const keys of ['\r', 's\r', 'a\r']) await session.answer('quit:', keys);
  expect(await session.ended).toMatchObject({ code: 0 });
  expect([...'abcd'].filter((name) => world.has(`~/${name}`))).toEqual(['a', 'c', 'd']);
});

test('a file edited while apply waits for its yes is left alone', async () => {
  const world = withFiles('a');
  const session = onTerminal(world, 'apply');
  await session.answer('Apply 1 change?', '');
  world.write('~/a', 'just now');
  await session.answer('[y/N]', 'y\r');
  await session.ended;
  expect(session.screen()).toMatch(/protected +file:~\/a/);
  expect(world.read('~/a')).toBe('just now');
});

test('undo lists its steps and asks', async () => {
  const world = withFiles('a');
  world.apply();
  const session = onTerminal(world, 'undo');
  await session.answer('Undo 1 step?', 'y\r');
  expect(await session.ended).toMatchObject({ code: 0 });
  expect(world.has('~/a')).toBe(false);
});

test("an installer's password prompt stays visible and gets its answer", async () => {
  const world = new World();
  world.config('niwa.brew.cask "printer-driver"');
  const session = onTerminal(world, 'apply');
  await session.answer('[y/N]', 'y\r');
  await session.answer('Password:', 'secret\r');
  expect(await session.ended).toMatchObject({ code: 0 });
  expect(session.raw()).toMatch(/\nPassword:secret\r\n/);
});

test('long work has a progress line, and plain lines in a pipe', async () => {
  const world = new World();
  world.config('niwa.brew.formula "jq"');
  world.faults({ slow: 'jq' });
  const session = onTerminal(world, 'apply', '--yes');
  await session.ended;
  expect(session.screen()).toMatch(/\r. 0\/1 brew.formula:jq \(\d s\)/);

  world.undo();
  world.env.NIWA_PROGRESS_EVERY = '1';
  const { output } = world.apply();
  expect(output).toMatch(/^working: 0\/1 brew.formula:jq/m);
  expect(output).not.toMatch(/[\r✓]/);
  expect(output).not.toContain('\x1b');
});
