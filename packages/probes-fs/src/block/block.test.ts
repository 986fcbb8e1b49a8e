import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../../../test/support/runs.ts';
import { World } from '../../../../test/support/world.ts';
import { asBody, blockIn, withBlock } from './markers.ts';

const comment = { open: '#' };
const [FIRST, LAST] = ['# >>> niwa: a >>>\n', '# <<< niwa: a <<<\n'];
const texts = fc
  .array(fc.constantFrom('x', ' ', '\n', '\r\n', '#!', '>>>', '\xe9', '$&'))
  .map((parts) => parts.join(''));

test('a block reads back as it was written, and leaves the rest as it was', () => {
  const start = fc.constantFrom('', '\xef\xbb\xbf');
  const property = fc.property(
    start,
    texts,
    texts,
    texts,
    fc.constantFrom(0, undefined),
    (bom, rest, one, two, at) => {
      let text = bom + rest;
      for (const body of [one, two].map(asBody)) {
        text = withBlock(text, 'a', { body, comment, at });
        expect([blockIn(text, 'a').body, text.startsWith(bom)]).toEqual([body, true]);
      }
      expect(withBlock(text, 'a', undefined)).toBe(bom + rest);
    },
  );
  fc.assert(property, seeded(500));
});

test('a block at the start comes after a #! line, and its comments may need closing', () => {
  const filling = { body: 'b\n', comment: { open: '<!--', close: '-->' }, at: 0 };
  expect(withBlock('#!x\r\ny', 'a', filling)).toBe(
    '#!x\r\n<!-- >>> niwa: a >>> -->\r\nb\r\n<!-- <<< niwa: a <<< -->\r\ny',
  );
});

test.each([
  [`x\n${FIRST}`, 2, 'no marker ends it'],
  [LAST, 1, 'no marker starts it'],
  [FIRST + FIRST + LAST, 1, 'no marker ends it'],
  [FIRST + LAST + FIRST + LAST, 3, 'a marker here too'],
  [`${FIRST}# >>> niwa: b >>>\n${LAST}`, 2, "another block's marker"],
])('%j is at fault on line %i', (text, line, why) => {
  expect(() => blockIn(text, 'a')).toThrow(
    expect.objectContaining({ line, message: expect.stringContaining(why) }),
  );
});

test('text outside is no drift, an edit inside goes to the source, and removal leaves the rest', () => {
  const world = new World({ platform: 'linux' });
  world.write('@self/files/path', '\ufeffone\r\n');
  world.config('niwa.block("~/.zshrc", { name = "a", source = "@self/files/path" })');
  world.write('~/.zshrc', 'mine\n');
  world.apply();
  world.write('~/.zshrc', `${world.read('~/.zshrc')}installer\n`);
  world.ok('plan');
  world.write('~/.zshrc', world.read('~/.zshrc').replace('one', 'two'));
  world.ok('pull', '--all');
  expect(world.read('@self/files/path')).toBe('\ufefftwo\r\n');

  world.config();
  world.ok('pull', '--remove', '~/.zshrc');
  expect(world.read('~/.zshrc')).toBe('mine\ninstaller\n');
  world.write('~/.zshrc', 'later\n');
  world.undo();
  expect(world.read('~/.zshrc')).toBe(`later\n${FIRST}two\n${LAST}`);
});

test('a privileged block is written and undone through sudo', () => {
  const world = new World();
  world.config('niwa.block("/etc/zshrc", { name = "a", content = "one", privileged = true })');
  world.write(`${world.etc}/zshrc`, 'system\n');
  world.dropRights();
  world.ok('apply', '--yes', '--no-privileged');
  expect(world.read(`${world.etc}/zshrc`)).toBe('system\n');
  world.apply('--verify');
  expect(world.read(`${world.etc}/zshrc`)).toBe(`system\n${FIRST}one\n${LAST}`);
  expect(world.calls()).toContainEqual(expect.stringMatching(/^sudo .* mv /));
  world.undo();
  expect(world.read(`${world.etc}/zshrc`)).toBe('system\n');
});
