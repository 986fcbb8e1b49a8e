import { expect, test } from 'vitest';
import { open } from '../../packages/sdk/src/library/index.ts';
import { CTRL_C, onTerminal } from '../support/terminal.ts';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';

/** Runs `niwa edit`, and gives the arguments that an editor of this name got. */
function argumentsOf(world, editor, ...args) {
  world.program(editor, `printf '%s\\n' "$@" > ~/opened`);
  world.ok('edit', ...args);
  return world.read('~/opened').replaceAll(world.repo, '@self').trimEnd().split('\n');
}

test('a target leads to its source, or else to the line that wins', async () => {
  const world = new World();
  world.program('scutil', 'echo air');
  for (const file of ['zshrc', 'greeting', 'nvim/lua/a b.lua'])
    world.write(`@self/files/${file}`, 'text\n');
  world.config(
    'niwa.file("~/.zshrc", { source = "@self/files/zshrc" })',
    'niwa.file("~/greeting", { template = "@self/files/greeting" })',
    'niwa.file("~/nvim", { source = "@self/files/nvim" })',
    'niwa.link("~/linked", { to = "@self/files/nvim" })',
    'niwa.brew.formula { "acme/tools/jq", "jqp" }',
    'niwa.dock { tilesize = 48 }',
    'niwa.host()',
  );
  world.module('hosts/air.luau', 'niwa.dock { tilesize = 64 }');
  const niwa = await open({ config: world.repo, env: world.env });
  for (const [target, file, line] of [
    [undefined, 'init.luau', null],
    [world.path('~/.zshrc'), 'files/zshrc', null],
    ['greet', 'files/greeting', null],
    ['~/nvim/lua/a b.lua', 'files/nvim/lua/a b.lua', null],
    ['~/linked', 'init.luau', 5],
    ['jq', 'init.luau', 6],
    ['dock.tilesize', 'hosts/air.luau', 2],
  ])
    expect(await niwa.edit(target)).toMatchObject({ file, line, path: `${world.repo}/${file}` });

  world.env.EDITOR = 'absent';
  expect(world.json('edit', '.zshrc')).toEqual({
    file: 'files/zshrc',
    identity: 'file:~/.zshrc',
    line: null,
    location: 'init.luau:2',
    path: `${world.repo}/files/zshrc`,
    version: 1,
  });
});

test('each editor is given its own arguments, and the line if it is known to take one', () => {
  const world = new World({ platform: 'linux' });
  world.config('niwa.file("~/a", { content = "one" })');
  expect(world.niwa('edit').stderr).toContain('there is no terminal for vi');
  world.env.EDITOR = `${world.env.PATH}/nvim`;
  expect(argumentsOf(world, 'nvim', '~/a')).toEqual(['+2', '@self/init.luau']);
  expect(argumentsOf(world, 'nvim', '--sandbox-dir', 'box')).toEqual(['@self/init.luau']);
  world.env.VISUAL = 'code --wait';
  expect(argumentsOf(world, 'code', '~/a')).toEqual(['--wait', '--goto', '@self/init.luau:2']);
  world.env.VISUAL = `'my editor' '$(x) y'`;
  expect(argumentsOf(world, 'my editor', '~/a')).toEqual(['$(x) y', '@self/init.luau']);
  world.env.VISUAL = '"open';
  expect(world.niwa('edit').stderr).toContain('VISUAL cannot be read as a command');
});

test('the plan is of what was saved, and a config with a mistake can be opened', () => {
  const world = new World({ platform: 'linux' });
  world.config('niwa.file("~/a", { content = "one" })');
  world.apply();
  const saving = (text, code = 0) => {
    world.program('editor', `echo 'local niwa = require("@niwa") ${text}' > "$1"; exit ${code}`);
    world.env.EDITOR = 'editor';
    return world.niwa('edit');
  };
  const broken = saving('niwa.fil()');
  expect([broken.code, broken.stderr]).toEqual([1, expect.stringContaining('init.luau:1')]);
  const mended = saving('niwa.file("~/b", { content = "" })');
  expect([mended.code, mended.stdout]).toEqual([0, expect.stringMatching(/pending +file:~\/b/)]);
  expect(world.niwa('edit', '~/a').stderr).toContain('no line declares file:~/a any more');
  expect(world.niwa('edit', '~/c').stderr).toContain('nothing that the config declares matches');
  const failed = saving('', 3);
  expect([failed.code, failed.stdout]).toEqual([1, '']);
  expect(failed.stderr).toContain('editor exited with status 3');
});

test('on a terminal the editor is vi by default, and Ctrl-C is its own', async () => {
  const world = new World({ platform: 'linux' });
  world.config();
  world.program('vi', `trap 'exit 0' INT; echo editing; read line; exit 1`);
  const terminal = onTerminal(world, 'edit');
  await terminal.answer('editing', CTRL_C);
  expect((await terminal.ended).code).toBe(0);
  expect(terminal.screen()).toContain('The config declares nothing.');
});

test("a shared module's copy is not opened", async () => {
  const upstream = await Upstream.start();
  upstream.module('acme/shared', { 'init.luau': 'require("@niwa").directory("~/src")' });
  const world = upstream.world();
  world.config('niwa.use "github:acme/shared@main"');
  world.ok('update');
  expect(world.niwa('edit', '~/src').stderr).toContain('shared module, at github:acme/shared/');
});
