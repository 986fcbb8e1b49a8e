import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a login shell is pulled, and is missing once its program has gone', () => {
  const world = new World();
  const fish = `${world.env.PATH}/fish`;
  world.program('fish', '');
  world.config("niwa.login_shell('/bin/sh') -- mine");
  world.apply();
  world.write(`${world.env.STAND_INS}/shells`, JSON.stringify({ me: fish }));
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain(`niwa.login_shell('${fish}') -- mine`);
  world.remove(fish);
  expect(world.states()).toEqual({ login_shell: 'missing' });
});

test('undo never goes back to a shell that is no longer a program', () => {
  const world = new World();
  const fish = `${world.env.PATH}/fish`;
  world.program('fish', '');
  world.write(`${world.env.STAND_INS}/shells`, JSON.stringify({ me: fish }));
  world.config('niwa.login_shell "/bin/sh"');
  world.apply();
  world.remove(fish);
  expect(world.niwa('undo', '--yes')).toMatchObject({
    code: 1,
    output: expect.stringContaining(`${fish} is not a program`),
  });
  expect(world.journal().applies).toHaveLength(1);
  world.undo('--force');
  expect([
    world.memory('shells'),
    world.read(`${world.etc}/shells`),
    world.journal().applies,
  ]).toEqual([{ me: '/bin/sh' }, '/bin/sh\n', []]);
});
