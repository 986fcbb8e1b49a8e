import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Origin } from '../support/origin.ts';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';
import { crashesOf } from './crashes.ts';
import { niwa } from './in-process.ts';
import { ok, standing } from './stories.ts';

const SLOW = { timeout: 480_000 };

/** A folder of the person's stands where a clone is declared. */
function inTheWayOfAClone() {
  const world = new World({ platform: 'linux' });
  new Origin(world, '~/.local/origin', { a: 'one' });
  // No sample hooks, each of which would be a place to stop.
  world.env.GIT_TEMPLATE_DIR = world.env.TMPDIR;
  world.write('~/x/notes', 'my notes');
  world.config('niwa.git("~/x", { url = "~/.local/origin" })');
  return world;
}

/** Those that fall among the syncs of a folder that is still being built differ in nothing that lasts. */
const telling = (crashes) => crashes.filter(({ name }) => !/sync \S*\.niwa-new-\w+\/./.test(name));

test('a clone survives a crash at every step', SLOW, async () => {
  const world = inTheWayOfAClone();
  const { points, crashes, check } = await crashesOf({
    world,
    run: ['apply', { yes: true, force: [] }],
    arrived: async () =>
      expect([world.read('~/x/a'), fs.readdirSync(world.home)]).toEqual(['one', ['.local', 'x']]),
  });
  expect(points).toBeGreaterThan(30);
  for (const [at, crash] of telling(crashes).entries()) await check(crash, at % 2 === 0);
});

test('so does its undo, with work in it', SLOW, async () => {
  const world = inTheWayOfAClone();
  const before = standing(world);
  await ok(world, 'apply', { yes: true, force: [] });
  world.write('~/x/a', 'my work');
  const { points, crashes, check } = await crashesOf({
    world,
    run: ['undo', { yes: true, force: true }],
    arrived: async () => expect(standing(world)).toEqual(before),
    takesBack: true,
  });
  expect(points).toBeGreaterThan(15);
  for (const crash of crashes) await check(crash, true);
});

/** A file and an archive whose pins have moved, with a file of the person's among the unpacked ones. */
async function behindTwoPins() {
  const upstream = await Upstream.start();
  const world = new World({ platform: 'linux' });
  const publish = (text) => {
    upstream.put('file', text);
    upstream.put('kit', upstream.archive('kit.tgz', { 'kit/a': text }));
    return ok(world, 'update', {});
  };
  world.config(
    `niwa.download("~/file", { url = "${upstream.url}/file" })`,
    `niwa.download("~/kit", { url = "${upstream.url}/kit", unpack = true })`,
  );
  await publish('one');
  await ok(world, 'apply', { yes: true });
  world.write('~/kit/notes', 'my notes');
  await publish('two');
  const has = (text) => async () =>
    expect(['~/file', '~/kit/a', '~/kit/notes'].map((file) => world.read(file))).toEqual([
      text,
      text,
      'my notes',
    ]);
  return { world, has };
}

test('new downloads survive a crash at every step', SLOW, async () => {
  const { world, has } = await behindTwoPins();
  const { points, crashes, check } = await crashesOf({
    world,
    run: ['apply', { yes: true }],
    arrived: has('two'),
  });
  expect(points).toBeGreaterThan(40);
  for (const [at, crash] of telling(crashes).entries()) await check(crash, at % 2 === 0);
});

test('so does the undoing of an unpacked one', SLOW, async () => {
  const { world, has } = await behindTwoPins();
  await ok(world, 'apply', { yes: true });
  await ok(world, 'undo', { yes: true, target: '~/file' });
  const isBack = () => world.has('~/kit/a') && world.read('~/kit/a') === 'one';
  const { points, crashes, check } = await crashesOf({
    world,
    run: ['undo', { yes: true, target: '~/kit' }],
    // One more undo would take back the first apply. Any verb that takes the lock clears up.
    again: () => (isBack() ? ['update', { name: 'kit' }] : ['undo', { yes: true }]),
    arrived: has('one'),
    takesBack: true,
  });
  expect(points).toBeGreaterThan(15);
  for (const crash of crashes) await check(crash, true);
});

test('a folder on another disk than the archive is kept beside its path, and comes back', async () => {
  const world = inTheWayOfAClone();
  const twoDisks = (writer) => ({
    ...writer,
    files: {
      ...writer.files,
      rename(from, to) {
        if (from.startsWith(world.home) === to.startsWith(world.home))
          return writer.files.rename(from, to);
        throw Object.assign(new Error('EXDEV'), { code: 'EXDEV', syscall: 'rename' });
      },
    },
  });
  const { output } = await niwa(world, 'apply', { yes: true, force: [] }, twoDisks);
  expect(world.read(`${/~\/\.x\.niwa-whole-[\w-]+/.exec(output)}/notes`)).toBe('my notes');
  await ok(world, 'undo', { yes: true }, twoDisks);
  expect(fs.readdirSync(world.path('~/x'))).toEqual(['notes']);
});
