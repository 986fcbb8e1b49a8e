import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

/** Makes a stand-in look like the script that comes with the editor. */
function asOwnLauncher(world, editor, file = `${world.env.PATH}/${editor}`) {
  const script = `${world.read(`${world.env.PATH}/${editor}`)}# ELECTRON_RUN_AS_NODE=1\n`;
  world.write(file, script, 0o755);
}

test('each editor has its own list, and a plan in which all is there starts none', () => {
  const world = new World();
  for (const editor of ['code', 'cursor']) asOwnLauncher(world, editor);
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

const APP_BIN = 'Contents/Resources/app/bin';

test.each(['/Applications', '~/Applications'])(
  'Insiders is found in %s, where its program is called code',
  (folder) => {
    const world = new World();
    const root = folder.startsWith('/') ? world.env.NIWA_ROOT : '';
    asOwnLauncher(
      world,
      'cursor',
      `${root}${folder}/Visual Studio Code - Insiders.app/${APP_BIN}/code`,
    );
    world.config('niwa.vscode.extension("acme.one", { editor = "code-insiders" })');
    world.apply('--verify');
    expect(world.calls()).toContain('cursor --install-extension acme.one');
  },
);

/** The editor has been pointed at another folder, and the usual one still lists the extension. */
function behindAWrapper() {
  const world = new World();
  asOwnLauncher(world, 'code', '~/launcher');
  world.config('niwa.vscode.extension "acme.one"');
  world.apply();
  world.program('code', 'VSCODE_EXTENSIONS=~/elsewhere exec ~/launcher "$@"');
  return world;
}

test('a plan asks an editor that is behind a wrapper', () => {
  expect(behindAWrapper().states()).toEqual({ 'vscode.extension:acme.one': 'missing' });
});

test('an extension from a file is known for that, wherever its editor keeps it', () => {
  const world = behindAWrapper();
  world.apply();
  const record = '~/elsewhere/extensions.json';
  world.write(
    record,
    world.read(record).replace('"acme.one-1.0.0"', '$&,"metadata":{"source":"vsix"}'),
  );
  world.config();
  expect(world.proposals()).toEqual([]);
});

test('a plan asks an editor that is in portable mode', () => {
  const world = new World();
  asOwnLauncher(world, 'code', `~/Applications/Visual Studio Code.app/${APP_BIN}/code`);
  world.remove(`${world.env.PATH}/code`);
  world.config('niwa.vscode.extension "acme.one"');
  world.apply();
  const asked = () => {
    world.calls();
    world.ok('plan');
    return world.calls().length > 0;
  };
  expect(asked()).toBe(false);
  world.write('~/Applications/code-portable-data/argv.json', '');
  expect(asked()).toBe(true);
});

test('an extension whose code is gone is missing, and apply installs it again', () => {
  const world = new World();
  asOwnLauncher(world, 'code');
  world.config('niwa.vscode.extension "acme.one"');
  world.apply();
  world.write('~/.vscode/extensions/acme.one-1.0.0/package.json', '{ "main": "./out/main" }');
  expect(world.states()).toEqual({ 'vscode.extension:acme.one': 'missing' });
  world.apply('--verify');
});
