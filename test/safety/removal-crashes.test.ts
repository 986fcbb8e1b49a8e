import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';
import { crashesOf } from './crashes.ts';
import { ok } from './stories.ts';

test.each(['remove', 'forget'])(
  '%s survives a crash at every step',
  { timeout: 480_000 },
  async (verb) => {
    const world = new World({ platform: 'linux' });
    fs.mkdirSync(world.path('~/.local/share'), { recursive: true });
    world.write('@self/files/rc', 'my source');
    world.config('-- my config', 'niwa.file("~/.rc", { source = "@self/files/rc" })');
    await ok(world, 'apply', { yes: true });
    world.write('~/.rc', 'my edit');
    const run = [verb, { yes: true, targets: ['~/.rc'] }];
    const isDeclared = () => world.read('@self/init.luau').includes('.rc');
    const { points, crashes, check } = await crashesOf({
      world,
      run,
      // Once the line has gone, there may be nothing left to name.
      again: () => (isDeclared() ? run : ['pull', { all: true }]),
      arrived: () => expect([isDeclared(), world.has('~/.rc')]).toEqual([false, verb === 'forget']),
    });
    expect(points).toBeGreaterThan(15);
    for (const crash of crashes) for (const carryOn of [true, false]) await check(crash, carryOn);
  },
);
