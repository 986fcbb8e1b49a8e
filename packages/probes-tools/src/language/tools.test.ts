import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';
import { isAhead } from '../versions/spec.ts';
import { byHand } from './stand-in-registry.ts';

test('a missing installer is unknown, unless a step above brings it, and is then found off PATH', () => {
  const world = new World();
  const script = world.read(`${world.env.PATH}/cargo`);
  world.remove(`${world.env.PATH}/cargo`);
  world.config('niwa.cargo.crate "ripgrep"');
  expect(world.niwa('plan').output).toContain('Declare niwa.brew.formula "rust" above it');
  world.config('niwa.brew.formula "rust"', 'niwa.cargo.crate "ripgrep"');
  expect(world.states()['cargo.crate:ripgrep']).toBe('pending');

  world.write('~/.cargo/bin/cargo', script, 0o755);
  world.config('niwa.cargo.crate "ripgrep"');
  expect(world.apply('--verify').stdout).toContain('~/.cargo/bin is not on PATH');
});

test('init finds the tools of all four, and a plan of them starts only go', () => {
  const world = new World();
  byHand(world, 'uv', 'tool', 'install', 'ruff');
  byHand(world, 'pipx', 'install', 'black');
  byHand(world, 'cargo', 'install', 'ripgrep');
  for (const name of ['a', 'b']) byHand(world, 'go', 'install', `example.com/${name}@latest`);
  world.ok('init');
  world.calls();
  expect(
    Object.keys(world.states()).filter((identity) => /^(uv|pipx|cargo|go)\./.test(identity)),
  ).toEqual([
    'uv.tool:ruff',
    'pipx.app:black',
    'cargo.crate:ripgrep',
    'go.tool:example.com/a',
    'go.tool:example.com/b',
  ]);
  expect(world.calls().filter((call) => /^(uv|pipx|cargo|go) /.test(call))).toEqual([
    `go version -m ${world.home}/go/bin/`,
  ]);

  world.remove('~/.local/pipx/venvs/black/bin/python');
  expect(world.states()['pipx.app:black']).toMatch(/^(missing|pending)$/);
  expect(world.niwa('plan').output).toContain('the Python that it was installed with is gone');
});

test('what no registry could give back is never replaced, removed or proposed', () => {
  const world = new World();
  world.config('niwa.cargo.crate "mine"');
  world.apply();
  world.write('~/.cargo/.crates.toml', '[v1]\n"mine 0.1.0 (path+file:///src/mine)" = ["mine"]\n');
  world.write('~/go/bin/hello', 'a script');
  const before = world.snapshot();
  expect(world.json('upgrade', '--yes').items).toMatchObject([{ outcome: 'held' }]);
  expect(world.json('undo', '--yes').steps).toMatchObject([{ outcome: 'kept' }]);

  world.config(
    'niwa.cargo.crate { name = "mine", version = "1.0.0" }',
    'niwa.go.tool "example.com/hello/v2"',
  );
  expect(world.states()['cargo.crate:mine']).toBe('protected');
  const { output } = world.niwa('apply', '--yes', '--force');
  expect(output).toContain('which undo could not bring back');
  expect(output).toContain('~/go/bin/hello is another program');
  world.config();
  expect(world.proposals()).toEqual([]);
  expect(world.snapshot()).toEqual(before);
});

test('a name has one spelling, and neither it nor a version is ever an option or a range', () => {
  const world = new World();
  world.config('niwa.uv.tool "My_Tool"', 'niwa.uv.tool "my-tool"');
  world.apply('--verify');
  world.ok('add', 'uv', 'Other.Tool==1.0.0');
  expect(fs.readdirSync(world.path('~/.local/share/uv/tools'))).toEqual(['my-tool', 'other-tool']);
  expect(world.niwa('add', 'uv', 'nosuch').stderr).toContain('could not find nosuch');
  for (const line of [
    'niwa.uv.tool "--with=x"',
    'niwa.pipx.app { name = "x", version = ">=1" }',
    'niwa.cargo.crate { name = "x", version = "1.2" }',
    'niwa.go.tool "example.com/x/..."',
    'niwa.npm.global { "x", version = "1.0.0" }',
  ]) {
    world.config(line);
    expect(world.niwa('check').stderr, line).toContain('init.luau:2');
  }
});

test.each([
  ['1.10.0', '1.9.0', true],
  ['2.0', '2.0rc1', true],
  ['2.0', '2.0.0rc1', true],
  ['v0.0.0-20260202-bb', 'v0.0.0-20260101-aa', true],
  ['v1.2.3', 'v1.2.4-0.20260101-aa', false],
  ['1.2', '1.2.0', false],
])('is %s an upgrade from %s? %s', (latest, installed, answer) => {
  expect(isAhead(latest, installed)).toBe(answer);
});

test("a crate from a path that has lost its program is not replaced by the registry's", () => {
  const world = new World();
  world.write('~/.cargo/.crates.toml', '[v1]\n"mine 0.1.0 (path+file:///src/mine)" = ["mine"]\n');
  world.config('niwa.cargo.crate "mine"');
  expect(world.niwa('apply', '--yes').output).toContain('Install it from there again');
  expect(world.has('~/.cargo/bin/mine')).toBe(false);
});

test('undo uninstalls a crate that has lost its program', () => {
  const world = new World();
  world.config('niwa.cargo.crate "ripgrep"');
  world.apply();
  world.remove('~/.cargo/bin/ripgrep');
  world.undo();
  expect(world.read('~/.cargo/.crates.toml')).not.toContain('ripgrep');
});
