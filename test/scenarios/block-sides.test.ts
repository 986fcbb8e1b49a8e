import { describe, expect, test } from 'vitest';
import { World } from '../support/world.ts';

const OTHER = { start: 'end', end: 'start' };
const block = (name, at) =>
  `niwa.block("~/f", { name = "${name}", content = "${name}", at = "${at}" })`;
/** A line of another kind, which puts the blocks around it into separate batches. */
const apart = (content) => `niwa.file("~/apart", { content = "${content}" })`;
const held = (world) => world.read('~/f').replace(/#.*|\s/g, '');
const edit = (world, ...change) => world.write('~/f', world.read('~/f').replace(...change));
const stateOf = (world) => world.states()['block:~/f:a'];

function applied(text, ...lines) {
  const world = new World({ platform: 'linux' });
  world.write('~/f', text);
  world.config(...lines);
  world.apply();
  return world;
}

describe.each(['start', 'end'])('a block whose line comes to say the %s', (at) => {
  const placed = (side, names, own = '12') => (side === 'start' ? names + own : own + names);
  function changed(text = '1\n2\n') {
    const world = applied(text, block('a', OTHER[at]));
    world.config(block('a', at));
    return world;
  }

  test.each(['1\n2\n', '\ufeff#!x\r\n1\r\n2\r\n', '1\n2'])(
    'is pending, and lies in %j as a new one would',
    (text) => {
      const world = changed(text);
      expect(stateOf(world)).toBe('pending');
      world.apply('--verify');
      expect(world.read('~/f')).toBe(applied(text, block('a', at)).read('~/f'));
    },
  );

  test('goes back with undo, and is pending again', () => {
    const world = changed();
    const text = world.read('~/f');
    world.apply();
    world.undo();
    expect([world.read('~/f'), stateOf(world)]).toEqual([text, 'pending']);
  });

  test('goes back with undo after lines are added at both ends', () => {
    const world = changed();
    world.apply();
    world.write('~/f', `0\n${world.read('~/f')}2\n`);
    world.undo();
    expect(held(world)).toBe(at === 'start' ? '012a2' : 'a0122');
  });

  test('goes back with undo after every other line has changed', () => {
    const world = changed();
    world.apply();
    edit(world, '1\n2', '3\n4');
    world.undo();
    expect(held(world)).toBe(placed(OTHER[at], 'a', '34'));
  });

  test('stays where a person then puts it', () => {
    const world = changed();
    const text = world.read('~/f');
    world.apply();
    world.write('~/f', text);
    world.apply('--verify');
    expect(world.read('~/f')).toBe(text);
  });

  test('still moves after an edit inside it is pulled', () => {
    const world = changed();
    edit(world, /^a$/m, 'b');
    world.ok('pull', '--all');
    world.apply('--verify');
    expect(held(world)).toBe(placed(at, 'b'));
  });

  test('keeps its order with another that moves', () => {
    const lines = (side) => [block('a', side), apart(side), block('b', side)];
    const world = applied('1\n2\n', ...lines(OTHER[at]));
    world.config(...lines(at));
    world.apply('--verify');
    expect(held(world)).toBe(placed(at, 'ab'));
  });

  test('changes sides with another', () => {
    const lines = (side) => [block('a', side), apart(side), block('b', OTHER[side])];
    const world = applied('1\n2\n', ...lines(OTHER[at]));
    world.config(...lines(at));
    world.apply('--verify');
    expect(held(world)).toBe(at === 'start' ? 'a12b' : 'b12a');
  });

  test('needs no move in a file that has nothing else', () => {
    expect(stateOf(changed(''))).toBe('in-sync');
  });
});

test('a block that goes to the start moves none that it passes', () => {
  const world = applied('1\n', block('a', 'end'), block('b', 'end'));
  world.write('~/f', `${world.read('~/f')}2\n`);
  world.config(block('a', 'end'), block('b', 'start'));
  world.apply('--verify');
  expect(held(world)).toBe('b1a2');
});

test("a block that goes to the end of git's config stays above the keys of later lines", () => {
  const lines = (at) => [
    `niwa.block("~/f", { name = "a", content = "[a]", at = "${at}" })`,
    'niwa.gitconfig({ ["z.z"] = 1 }, { file = "~/f" })',
  ];
  const world = applied('[m]\n\tm = 1\n', ...lines('start'));
  world.config(...lines('end'));
  world.apply('--verify');
  expect(held(world)).toBe('[m]m=1[a][z]z=1');
});

test('to write out `at = "end"` moves nothing', () => {
  const world = applied('1\n', 'niwa.block("~/f", { name = "a", content = "a" })');
  world.write('~/f', `${world.read('~/f')}2\n`);
  world.config(block('a', 'end'));
  expect(stateOf(world)).toBe('in-sync');
});
