import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { BINARY, World } from '../../../test/support/world.ts';

function pending() {
  const world = new World({ platform: 'linux', spawns: true });
  world.config('niwa.file("~/a", { content = "x" })');
  return world;
}

/** Makes the VM's compilation end as `ending` says, with nothing in the event loop to show for it. */
function compiling(world, ending) {
  world.write(
    '~/slow.cjs',
    `const { compile } = WebAssembly;
    WebAssembly.compile = (bytes) => bytes.length < 100 ? compile(bytes) : new Promise((done) => { ${ending} });`,
  );
  world.env.NODE_OPTIONS = `--require ${world.path('~/slow.cjs')}`;
}

test('a plan waits for a VM that is still being compiled', () => {
  const world = pending();
  compiling(world, 'setTimeout(() => done(new WebAssembly.Module(bytes)), 1500).unref()');
  expect(world.niwa('plan')).toMatchObject({ code: 2, stdout: expect.stringContaining('~/a') });
});

test('a verb that Node leaves unfinished is not green', () => {
  const world = pending();
  compiling(world, 'globalThis.setInterval = () => {}');
  expect(world.niwa('plan')).toMatchObject({ code: 1, stdout: '' });
});

test.each([
  ['missing', (file) => fs.rmSync(file)],
  ['cut', (file) => fs.truncateSync(file, 1000)],
])('undo works though the VM is %s', (_, damage) => {
  const world = pending();
  world.apply();
  fs.cpSync(path.dirname(BINARY), `${world.folder}/dist`, { recursive: true });
  world.binary = `${world.folder}/dist/${path.basename(BINARY)}`;
  damage(`${world.folder}/dist/luau.wasm`);
  world.undo();
  expect(world.has('~/a')).toBe(false);
});
