import { expect, test } from 'vitest';
import { onTerminal } from '../support/terminal.ts';
import { World } from '../support/world.ts';

const body = (world, file) => world.read(`@self/${file}`).split('require("@niwa")')[1].trim();

function machine(...lines) {
  const world = new World();
  world.faults({ name: 'work' });
  world.config(...lines);
  return world;
}

test('--to makes a module and loads it, and later lines join it', () => {
  const world = machine();
  world.ok('add', 'brew', 'jq', '--to', 'cli');
  world.brew.pour('fd');
  world.ok('pull', '--all', '--to', 'modules/CLI.luau');
  expect([body(world, 'init.luau'), body(world, 'modules/cli.luau')]).toEqual([
    'require("@self/modules/cli")',
    'niwa.brew.formula { "fd", "jq" }',
  ]);
  expect(world.niwa('pull', '--all', '--to', '../x').stderr).toContain("is not a module's name");
  expect(world.niwa('pull', '--all', '--to', 'cli', '--host').code).toBe(1);
});

test('--host overrides what other machines share, and edits an override in place', () => {
  const shared = [
    'niwa.dock { tilesize = 48 }',
    'niwa.file("~/.rc", { source = "@self/files/rc", mode = "640" })',
    'niwa.block("~/.zshrc", { name = "a", content = "one" })',
  ];
  const world = machine(...shared);
  world.write('@self/files/rc', 'shared');
  world.apply();
  world.set('com.apple.dock', { tilesize: 32 });
  world.write('~/.rc', 'for work');
  world.write('~/.zshrc', world.read('~/.zshrc').replace('one', 'two'));
  world.brew.pour('jq');
  const before = world.snapshot('@self');
  world.ok('pull', '--all', '--host');
  world.ok('plan');
  expect([body(world, 'init.luau'), world.read('@self/files/rc')]).toEqual([
    `${shared.join('\n')}\n\nniwa.host()`,
    'shared',
  ]);
  expect(body(world, 'hosts/work.luau').split('\n\n')).toEqual([
    'niwa.dock {\n  tilesize = 32,\n}',
    'niwa.file("~/.rc", { source = "@self/files/rc-2", mode = "640" })',
    'niwa.block("~/.zshrc", { name = "a", content = "two\\n" })',
    'niwa.brew.formula { "jq" }',
  ]);

  world.write('~/.rc', 'again');
  world.ok('pull', '--all', '--host');
  expect(world.read('@self/files/rc-2')).toBe('again');
  world.undo();
  world.undo();
  expect(world.snapshot('@self')).toEqual(before);
});

test('the walk offers a module and this machine', async () => {
  const world = machine();
  for (const name of ['fd', 'jq']) world.brew.pour(name);
  const session = onTerminal(world, 'pull');
  for (const [prompt, keys] of [
    ['skip:', 't'],
    ['Which module?', 'a b'],
    ['Not written', 't'],
    ['Which module?', 'cli'],
    ['formula:jq', ''],
    ['skip:', 'm'],
  ])
    await session.answer(prompt, keys && `${keys}\r`);
  expect(await session.ended).toMatchObject({ code: 0 });
  expect([body(world, 'modules/cli.luau'), body(world, 'hosts/work.luau')]).toEqual([
    'niwa.brew.formula { "fd" }',
    'niwa.brew.formula { "jq" }',
  ]);
});

test('App Store apps and mise tools that were installed by hand are proposed', () => {
  const world = machine('niwa.mas.app { Xcode = 497799835 }', 'niwa.mise.tool { node = "22" }');
  world.apply();
  world.config();
  world.ok('forget', '497799835', 'node');
  expect(world.proposals()).toEqual(['mas:497799835', 'mise:node']);
  world.ok('pull', '--all');
  expect([world.states(), world.proposals()]).toEqual([
    { 'mas:497799835': 'in-sync', 'mise:node': 'in-sync' },
    [],
  ]);
});
