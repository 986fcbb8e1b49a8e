import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';
import { crashesOf } from './crashes.ts';
import { ok, standing } from './stories.ts';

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

test.each(['apply', 'undo'])(
  '%s of keys and a block survives a crash at every step',
  { timeout: 480_000 },
  async (verb) => {
    const world = new World({ platform: 'linux' });
    const lines = [
      'niwa.json("~/a.json", { a = 2, b = 2 })',
      'niwa.toml("~/new/b.toml", { a = 2 }, { within = { "ui" } })',
      'niwa.yaml("~/c.yml", { a = 2 })',
      'niwa.gitconfig { ["a.b"] = 2 }',
      'niwa.block("~/.gitconfig", { name = "a", content = "# one" })',
    ];
    world.config(...lines);
    world.write('~/a.json', '{ "a": 1 /* my note */ }');
    world.write('~/c.yml', 'a: 1 # my comment');
    world.write('~/.gitconfig', '# my settings');
    fs.mkdirSync(world.path('~/.local/share'), { recursive: true });
    const takesBack = verb === 'undo';
    const untouched = standing(world);
    if (takesBack) await ok(world, 'apply', { yes: true });
    const { points, crashes, check } = await crashesOf({
      world,
      run: [verb, { yes: true }],
      arrived: async () =>
        takesBack ? expect(standing(world)).toEqual(untouched) : ok(world, 'plan', {}),
      takesBack,
    });
    expect(points).toBeGreaterThan(40);
    for (const [at, crash] of crashes.entries()) await check(crash, at % 2 === 0);
  },
);
