import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('brew and mas are used from the prefix before it is on PATH', () => {
  const world = new World();
  fs.mkdirSync(world.brew.at('bin'), { recursive: true });
  for (const name of ['brew', 'mas'])
    fs.renameSync(`${world.env.PATH}/${name}`, world.brew.at('bin', name));
  world.config('niwa.brew.service "redis"', 'niwa.mas.app { Xcode = 497799835 }');
  expect(world.apply('--verify').stdout).toContain('brew shellenv');
});

test('without Homebrew, its packages are unknown and the rest is applied', () => {
  const world = new World();
  world.remove(`${world.env.PATH}/brew`);
  world.config('niwa.brew.formula "jq"', 'niwa.file("~/a", { content = "" })');
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('https://brew.sh'),
  });
  expect(world.has('~/a')).toBe(true);
});
