import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hasTools } from '../../../../test/support/real-tools.ts';
import { Upstream } from '../../../../test/support/upstream.ts';
import { realProgram, World } from '../../../../test/support/world.ts';

const PAGE = '\n<!doctype html><title>Sign in</title>';
const TOOL = '~/.local/bin/tool';
const script = (word) => `#!/bin/sh\necho ${word}\n`;

async function declared(path, more = '') {
  const upstream = await Upstream.start();
  const world = new World({ platform: 'linux' });
  world.config(`niwa.download("${path}", { url = "${upstream.url}/file", ${more} })`);
  const publish = (bytes) => {
    upstream.put('file', bytes);
    return world.niwa('update');
  };
  return { upstream, world, publish };
}

test.each([
  ['a web page', () => PAGE, 'gave a web page'],
  ['a gzipped web page', () => gzipSync(PAGE), 'gave a web page'],
  ['plain text', () => 'Not Found', 'opens neither'],
  ['half an archive', (whole) => whole.subarray(0, whole.length - 20), 'could not unpack'],
  ['an empty tar', () => gzipSync(Buffer.alloc(10240)), 'is empty'],
])("%s in an archive's place does not replace its pin", async (_, spoil, message) => {
  const { upstream, world, publish } = await declared('~/kit', 'unpack = true');
  const whole = upstream.archive('a.tar.gz', { a: 'one' });
  publish(whole);
  const before = world.read('@self/niwa.lock');
  expect(publish(spoil(whole)).stderr).toContain(message);
  expect(world.read('@self/niwa.lock')).toBe(before);
});

test.each([
  ['~/plug.vim', 1],
  ['~/start.html', 0],
])('a web page for %s makes update exit %i', async (path, code) => {
  const { publish } = await declared(path);
  expect(publish(PAGE).code).toBe(code);
});

test.for(['gzip', 'xz', 'bzip2'])(
  'one program that %s has compressed is placed as that program',
  async (program, { skip }) => {
    skip(!hasTools(program));
    const { world, publish } = await declared(TOOL, 'unpack = true');
    world.program(program, `exec '${realProgram(program)}' "$@"`);
    publish(execFileSync(program, { input: script('one') }));
    world.apply('--verify');
    expect([world.read(TOOL), world.mode(TOOL)]).toEqual([script('one'), 0o755]);
  },
);

test('a compressed file follows its pin, is removed, and comes back with each undo', async () => {
  const { world, publish } = await declared('~/words', 'unpack = true');
  for (const text of ['one', 'two']) {
    publish(gzipSync(text));
    world.apply('--verify');
    expect([world.read('~/words'), world.mode('~/words')]).toEqual([text, 0o644]);
  }
  world.ok('remove', '--yes', '~/words');
  expect(world.has('~/words')).toBe(false);
  world.undo();
  expect(world.read('~/words')).toBe('two');
  world.undo();
  expect(world.read('~/words')).toBe('one');
  world.undo();
  world.undo();
  expect(world.has('~/words')).toBe(false);
});

test('an edit to a compressed file is drift, and undo of a forced apply brings it back', async () => {
  const { world, publish } = await declared(TOOL, 'unpack = true');
  publish(gzipSync(script('one')));
  world.apply();
  world.write(TOOL, 'mine');
  expect(Object.values(world.states())).toEqual(['drift']);
  world.apply('--force', '--verify');
  world.undo();
  expect(world.read(TOOL)).toBe('mine');
});

test("one file does not take the place of a folder that holds a person's own", async () => {
  const { upstream, world, publish } = await declared('~/kit', 'unpack = true');
  publish(upstream.archive('a.tar.gz', { a: '', b: '' }));
  world.apply();
  world.write('~/kit/mine', 'mine');
  publish(gzipSync('one'));
  expect(world.niwa('apply', '--yes').output).toContain('~/kit/mine');
  world.remove('~/kit/mine');
  world.apply('--verify');
  expect(world.read('~/kit')).toBe('one');
});
