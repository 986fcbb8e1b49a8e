import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const own = (name) => `local mark = niwa.resource("${name}", {
  check = function(look) return look.exec("test -e ~/mark").code == 0 end,
  apply = function(act) act.exec(": > ~/mark") end,
  reverse = function(act) act.exec("rm ~/mark") end,
  describe = function() return "a mark" end,
})
mark { name = "a" }`;
const BUILT_IN = 'niwa.gitconfig { ["user.name"] = "me" }';

test("a config's kind keeps its name when niwa gains a kind of that name", () => {
  const world = new World({ platform: 'linux' });
  world.config(own('gitconfig'));
  world.apply('--verify');
  expect([world.states(), world.has('~/mark')]).toEqual([{ 'gitconfig:a': 'in-sync' }, true]);
  world.undo();
  expect(world.has('~/mark')).toBe(false);
});

test.each([
  [[own('gitconfig'), BUILT_IN], 'Give yours another name'],
  [[BUILT_IN, own('gitconfig')], 'Give yours another name'],
  [[own('file')], "one of niwa's own kinds"],
  [[own('config')], "one of niwa's own kinds"],
])('but it cannot have both, nor a name that was never free: %#', (lines, words) => {
  const world = new World({ platform: 'linux' });
  world.config(...lines);
  expect(world.niwa('check')).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
});
