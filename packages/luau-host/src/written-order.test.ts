import { expect, test } from 'vitest';
import { World } from '../../../test/support/world.ts';

/** The file that a script's `t` comes to, without its spaces and quotes. */
function written(script) {
  const world = new World({ platform: 'linux' });
  world.config(script, 'niwa.json("~/a.json", t)');
  world.apply();
  return world.read('~/a.json').replace(/[\s"]/g, '');
}

test.each([
  ['names', 'local t = { c = 1, a = { z = 1, y = 2 }; b = 3 }', '{c:1,a:{z:1,y:2},b:3}'],
  [
    'keys like integers',
    'local t = { z = { x = 1, ["9"] = 2, ["1"] = 3 }, ["0"] = 4 }',
    '{z:{x:1,9:2,1:3},0:4}',
  ],
  [
    'computed keys',
    'local t = { [("Z"):lower()] = { ["y"] = 1, ["x"] = 2 }, a = 3 }',
    '{z:{y:1,x:2},a:3}',
  ],
  ['later assignments', 'local t = { z = 1 }\nt.b = 2\nt.a = 3', '{z:1,a:3,b:2}'],
  [
    'an argument on the next line',
    'local function f(x) return x end\nlocal t = f -- {\n{ b = 1, a = 2 }',
    '{b:1,a:2}',
  ],
  [
    'types',
    'type T = { b: number, [string]: number }\nlocal t: T = { b = 1, a = 2 } :: T',
    '{b:1,a:2}',
  ],
  [
    'braces in strings',
    'local t = { c = "{ x = 1", b = [[}]], --[=[ { ]=]\n a = `\\{{#{ 1, y = 2 }}\\u{7d}` }',
    '{c:{x=1,b:},a:{1}}',
  ],
  [
    'a statement in parentheses after it',
    'local t = { b = 1, a = 2 }\n(function() end)()',
    '{b:1,a:2}',
  ],
  ['an if expression', 'local t = if true then { b = 1, a = 2 } else { a = 1 }', '{b:1,a:2}'],
])('a table keeps the order in which it was written, with %s', (_, script, expected) => {
  expect(written(script)).toBe(expected);
});

test('a syntax error is about the text as it was saved', () => {
  const world = new World({ platform: 'linux' });
  world.config('local t = { a = 1 } local u = (1 2)');
  expect(world.niwa('check').stderr).toContain("to close '(' at column 31");
});
