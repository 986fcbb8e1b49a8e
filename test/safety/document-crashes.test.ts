import './in-process.ts';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';
import { crashesOf } from './crashes.ts';
import { ok } from './stories.ts';

test('a batch of keys in one file survives a crash at every step', {
  timeout: 480_000,
}, async () => {
  const world = new World();
  world.write(`${world.etc}/hosts`, '10.0.0.8 a.test  nas # mine');
  world.config('niwa.hosts { ["a.test"] = "10.0.0.1", ["b.test"] = "10.0.0.2" }');
  const before = world.snapshot(world.etc);
  const arrived = () => ok(world, 'plan', {});
  const { points, crashes, check } = await crashesOf({
    world,
    run: ['apply', { yes: true }],
    arrived,
  });
  expect(points).toBeGreaterThan(20);
  for (const crash of crashes) {
    await check(crash, false);
    expect(world.snapshot(world.etc), crash.name).toEqual(before);
  }
});
