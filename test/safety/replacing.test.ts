import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';
import { niwa } from './in-process.ts';

const WHOLE = 'niwa.file("~/a", { content = "a = 2\\n" })';
const SHARED = 'niwa.toml("~/a", { a = 2 })';
const FORCED = { yes: true, force: [] };

/** A writer that calls `before` ahead of each change to a file. It may throw in the change's place. */
const watching = (before) => (writer) => ({
  ...writer,
  files: Object.fromEntries(
    Object.entries(writer.files).map(([name, call]) => [
      name,
      (...args) => {
        before(name, args, writer.files);
        return call(...args);
      },
    ]),
  ),
});

const SAVES = {
  'in place': (world) => world.write('~/a', 'my latest'),
  'by renaming': (world) => {
    world.write('~/saving', 'my latest');
    fs.renameSync(world.path('~/saving'), world.path('~/a'));
  },
};

test.each(
  Object.keys(SAVES).flatMap((how) => [
    [how, 'replaced', WHOLE, true],
    [how, 'edited', SHARED, true],
    [how, 'removed', 'niwa.file("~/a", niwa.absent)', true],
    [how, 'made', WHOLE, false],
  ]),
)(
  'a save %s after the last look at a file that is being %s is kept',
  async (how, _, line, exists) => {
    const world = new World();
    if (exists) world.write('~/a', 'a = 1\n');
    world.config(line);
    let saves = 0;
    const saving = watching((name, args) => {
      const isRename = ['exchange', 'rename', 'hardLink'].includes(name);
      if (isRename && args.includes(world.path('~/a')) && saves++ === 0) SAVES[how](world);
    });
    const { code } = await niwa(world, 'apply', FORCED, saving);
    expect([code, world.read('~/a'), Object.keys(world.snapshot())]).toEqual([
      1,
      'my latest',
      ['', 'a'],
    ]);
  },
);

test('on a disk with no hard links and no exchange, files are still made and replaced', async () => {
  const world = new World();
  world.write('~/a', 'mine');
  world.config(WHOLE, 'niwa.file("~/b", { content = "b" })');
  const { code } = await niwa(world, 'apply', FORCED, (writer) => ({
    ...writer,
    files: { ...writer.files, exchange: () => false, hardLink: () => false },
  }));
  expect([code, world.read('~/a'), Object.keys(world.snapshot())]).toEqual([
    0,
    'a = 2\n',
    ['', 'a', 'b'],
  ]);
});

/** Applies to a hard-linked file, and changes nothing more from the change that `isLast` picks. */
async function killed(line, isLast) {
  const world = new World();
  world.write('~/a', 'a = 1\n');
  fs.linkSync(world.path('~/a'), world.path('~/b'));
  world.config(line);
  let isDead = false;
  const dying = watching((name, [path], files) => {
    if (!isDead && !isLast(name)) return;
    if (!isDead && name === 'overwrite') files.overwrite(path, 'a =');
    isDead = true;
    throw Object.assign(new Error('killed'), { code: 'EIO', syscall: name });
  });
  await niwa(world, 'apply', FORCED, dying);
  return isDead ? world : undefined;
}

test.each([WHOLE, SHARED])(
  'after a kill at any point of %s, hard links are joined again',
  async (line) => {
    for (let point = 0; ; point++) {
      let left = point;
      const world = await killed(line, () => left-- === 0);
      if (!world) return expect(point).toBeGreaterThan(15);
      expect(['a = 1\n', 'a = 2\n']).toContain(world.read('~/a'));
      await niwa(world, 'apply', FORCED);
      const inodes = new Set(['~/a', '~/b'].map((name) => fs.statSync(world.path(name)).ino));
      expect(
        [world.read('~/b'), inodes.size, Object.keys(world.snapshot())],
        `point ${point}`,
      ).toEqual(['a = 2\n', 1, ['', 'a', 'b']]);
    }
  },
);

test('what is saved under the other name after such a kill is not overwritten', async () => {
  const world = await killed(WHOLE, (name) => name === 'overwrite');
  world.write('~/b', 'my latest');
  await niwa(world, 'apply', FORCED);
  expect([world.read('~/a'), world.read('~/b')]).toEqual(['a = 2\n', 'my latest']);
});

test("a privileged file's bytes are in no file of niwa's while root writes them", async () => {
  const world = new World();
  world.write('@self/files/motd', 'for root alone');
  world.config('niwa.file("/etc/motd", { source = "@self/files/motd", privileged = true })');
  const seen = [];
  await niwa(world, 'apply', FORCED, (writer) => ({
    ...writer,
    run(command) {
      seen.push(JSON.stringify(world.snapshot(world.state)));
      return writer.run(command);
    },
  }));
  expect([world.read(`${world.etc}/motd`), seen.length > 0]).toEqual(['for root alone', true]);
  expect(seen.join()).not.toContain('for root alone');
});
