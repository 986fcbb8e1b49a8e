import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('each editor has its own list, and a plan in which all is there starts none', () => {
  const world = new World();
  world.config(
    'niwa.vscode.extension { "acme.one" }',
    'niwa.vscode.extension("acme.one", { editor = "codium" })',
  );
  expect(world.states()).toEqual({
    'vscode.extension:acme.one': 'pending',
    'vscode.extension:codium/acme.one': 'unknown',
  });
  expect(world.niwa('plan').output).toContain('niwa.brew.cask "vscodium"');

  world.config('niwa.vscode.extension { "acme.one" }');
  world.apply();
  world.ok('add', 'vscode', 'Acme.Pack', 'cursor/acme.two');
  expect(world.read('@self/modules/inbox.luau')).toContain(
    'niwa.vscode.extension({ "acme.two" }, { editor = "cursor" })',
  );
  world.calls();
  world.ok('plan');
  expect(world.calls()).toEqual([]);

  for (const made of [world.state, '@self']) world.remove(made);
  world.ok('init');
  expect(world.read('@self/modules/dev.luau').match(/acme\.\w+|cursor/g)).toEqual([
    'acme.one',
    'acme.pack',
    'acme.two',
    'cursor',
  ]);
});

test('a pack is not removed while it would take a member that came from a file', () => {
  const world = new World();
  world.config('niwa.vscode.extension "acme.pack"');
  world.apply();
  const record = '~/.vscode/extensions/extensions.json';
  world.write(
    record,
    world.read(record).replace('"acme.member-1.0.0"', '$&,"metadata":{"source":"vsix"}'),
  );
  expect(world.niwa('undo', '--yes').output).toContain('acme.member would go with it');
  world.ok('plan');
});

test('an editor that its cask has not yet installed is pending, and one in a list is refused', () => {
  const world = new World();
  world.remove(`${world.env.PATH}/code`);
  world.config('niwa.brew.cask "visual-studio-code"', 'niwa.vscode.extension "acme.one"');
  expect(world.states()['vscode.extension:acme.one']).toBe('pending');
  for (const what of ['{ "acme.one", editor = "cursor" }', '"--force"', '"mine.vsix"']) {
    world.config(`niwa.vscode.extension ${what}`);
    expect(world.niwa('check').stderr).toContain('init.luau:2');
  }
});
