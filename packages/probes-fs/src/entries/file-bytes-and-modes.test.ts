import fs from 'node:fs';
import { applyPatch } from 'diff';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a UTF-16 source is copied byte for byte, as is content that is not text', () => {
  const world = new World();
  const utf16 = Buffer.from('\uFEFFsetting = 1\r\n', 'utf16le');
  world.write('@self/files/rc', utf16);
  world.config(
    'niwa.file("~/rc", { source = "@self/files/rc" })',
    String.raw`niwa.file("~/raw", { content = "\0\255\n" })`,
  );
  world.apply('--verify');
  expect(fs.readFileSync(world.path('~/rc'))).toEqual(utf16);
  expect([...fs.readFileSync(world.path('~/raw'))]).toEqual([0, 255, 10]);
});

test('the hunks shown turn the live file into the declared one', () => {
  const world = new World();
  const lines = Array.from({ length: 300 }, (_, index) => `line ${index % 7}`);
  const live = lines.join('\n');
  const declared = lines.with(20, 'early').with(299, 'late').join('\n');
  world.write('~/rc', live);
  world.write('@self/rc', declared);
  world.config('niwa.file("~/rc", { source = "@self/rc" })');

  const { stdout } = world.niwa('plan', '--diff');
  const patch = stdout.slice(stdout.indexOf('--- '), stdout.indexOf('\n\n') + 1);
  expect(patch.match(/^@@/gm)).toHaveLength(2);
  expect(applyPatch(live, patch)).toBe(declared);
});

test('modes do not depend on the umask, and a new ~/.ssh is private', () => {
  const world = new World();
  world.write('@self/tree/.ssh/config', '');
  world.write('@self/tree/bin/run', '', 0o700);
  world.write('@self/tree/bin/.DS_Store', '');
  world.config('niwa.file("~/", { source = "@self/tree/" })');
  const umask = process.umask(0o077);
  try {
    world.apply();
  } finally {
    process.umask(umask);
  }
  const modes = ['.ssh', '.ssh/config', 'bin', 'bin/run'].map((name) => world.mode(`~/${name}`));
  expect(modes).toEqual([0o700, 0o644, 0o755, 0o755]);
  expect(world.has('~/bin/.DS_Store')).toBe(false);
  expect(world.mode(world.state)).toBe(0o700);
});

test("the source's execute bit carries over, both ways, and other bits stay", () => {
  const world = new World();
  world.write('@self/run', 'x');
  world.write('~/run', 'x', 0o640);
  world.config('niwa.file("~/run", { source = "@self/run" })');
  world.apply();
  for (const [source, target] of [
    [0o755, 0o750],
    [0o644, 0o640],
  ]) {
    world.write('@self/run', 'x', source);
    expect(world.states()).toEqual({ 'file:~/run': 'pending' });
    world.apply('--verify');
    expect(world.mode('~/run')).toBe(target);
  }
});

test('names and content never reach the terminal as escape codes', () => {
  const world = new World();
  world.config(String.raw`niwa.file("~/a\27[2J\nb", { content = "\27]0;title\7\n" })`);
  const { stdout } = world.niwa('plan', '--diff');
  expect(stdout).not.toContain('\x1b');
  expect(stdout).toContain('file:~/a␛[2J␊b');
});
