import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

/** Each knob is a file that holds a word, which stands for one of these values. */
const KNOB = [
  'local values = { off = false, on = true, half = 0.5, list = { 1, "x" }, table = { a = { b = 2 } } }',
  'local dial = niwa.resource("my.knob", {',
  '  read = function(look, key)',
  '    local got = look.exec(`: > ~/looked; test -e ~/{key} || exit; read word < ~/{key}; printf $word`)',
  '    return if got.code == 0 then values[got.stdout] else nil',
  '  end,',
  '  write = function(act, key, value)',
  '    if value == nil then return act.exec({ "rm", `{niwa.home}/{key}` }) end',
  '    for word, each in values do',
  '      if each == value then act.exec(`printf {word} > ~/{key}`) end',
  '    end',
  '  end,',
  '})',
];
const body = (world) =>
  world
    .read('@self/init.luau')
    .split('\n')
    .slice(KNOB.length + 1, -1);

test('false is a value and nil is absence, and undo restores both once their lines are gone', () => {
  const world = new World();
  world.write('~/a', 'off');
  world.write('~/c', 'half');
  world.config(...KNOB, 'dial("a", true)', 'dial("b", false)', 'dial("c", nil)');
  expect(world.niwa('plan').stdout).toMatch(/false → true.*false.*0\.5 → unset/s);
  world.apply('--verify');
  expect([world.read('~/a'), world.read('~/b'), world.has('~/c')]).toEqual(['on', 'off', false]);

  world.config(...KNOB, 'print("loaded")');
  expect(world.json().orphans).toEqual(['my.knob:a', 'my.knob:b']);
  expect(world.niwa('plan').stderr.match(/loaded/g)).toHaveLength(1);
  world.undo();
  expect([world.read('~/a'), world.has('~/b'), world.read('~/c')]).toEqual(['off', false, 'half']);
});

test('pull edits the value in the call that declares it, and holds one that is computed', () => {
  const world = new World();
  world.config(
    ...KNOB,
    'dial("a", true); dial("b", true) -- two',
    'local kinds = { turn = dial }',
    'kinds.turn(',
    '  "c", -- the third',
    '  0.5',
    ')',
    'dial("d", nil)',
    'dial("e", true)',
    'dial("f", not true)',
  );
  world.apply();
  for (const [key, word] of Object.entries({ b: 'off', c: 'table', d: 'list', f: 'on' }))
    world.write(`~/${key}`, word);
  world.remove('~/e');
  expect(world.json('pull').proposals[0].line).toBe('my.knob("b", false)');
  expect(world.ok('pull', '--all').output).toContain('its value is computed');
  expect(body(world)).toEqual([
    'dial("a", true); dial("b", false) -- two',
    'local kinds = { turn = dial }',
    'kinds.turn(',
    '  "c", -- the third',
    '  { a = { b = 2 } }',
    ')',
    'dial("d", { 1, "x" })',
    'dial("e", niwa.absent)',
    'dial("f", not true)',
  ]);
  expect(Object.entries(world.states()).filter(([, state]) => state !== 'in-sync')).toEqual([
    ['my.knob:f', 'drift'],
  ]);
});

test('read runs neither in a sandbox nor for the watcher, and a value outlasts its kind', () => {
  const world = new World();
  world.write('~/a', 'half');
  world.config(...KNOB, 'dial("a", true)');
  world.apply();
  world.remove('~/looked');
  world.config(...KNOB, 'dial("b", true)');
  world.ok('apply', '--sandbox', '--verify');
  world.ok('check', '--notify');
  expect([world.has('~/looked'), world.has('~/b')]).toEqual([false, false]);

  world.config();
  expect(world.undo().stdout).toContain('1 irreversible');
  expect(Object.values(world.snapshot(`${world.state}/archive`)).join()).toContain('0.5');
});

test('a read that gives no plain value is unknown, and a missing program may be on its way', () => {
  const world = new World();
  const lines = [
    'local loop = {}; loop.loop = loop',
    'local knob = niwa.resource("knob", { write = function() end, read = function(look, key)',
    '  if key == "whole" then return look.exec("true") end',
    '  if key == "lacking" then return look.exec({ "knob" }).stdout end',
    '  if key == "list" then return look.exec({ "sleep", 0, {} }).stdout end',
    '  return ({ loop = loop, nan = 0 / 0, call = { print }, api = niwa.absent })[key]',
    'end })',
  ];
  const keys = ['whole', 'lacking', 'list', 'loop', 'nan', 'call', 'api'];
  world.config(...lines, ...keys.map((key) => `knob("${key}", true)`));
  expect(world.states()).toEqual(Object.fromEntries(keys.map((key) => [`knob:${key}`, 'unknown'])));
  world.config(...lines, 'niwa.run("true", { only_if = true })', 'knob("lacking", 1)');
  expect(world.states()['knob:lacking']).toBe('pending');
});

test('a mistake in a definition is told in the terms of its own form', () => {
  const world = new World();
  world.config(
    ...KNOB,
    'niwa.resource("a", { read = print, wrte = print })',
    'niwa.resource("b", { read = print })',
    'niwa.resource("c", { check = print, apply = print, describe = print })',
    'niwa.resource("d", "e")',
  );
  const messages = () => world.json('check').error.diagnostics.map(({ message }) => message);
  expect(messages()).toEqual([
    'niwa.resource has no field "wrte"',
    'niwa.resource: expected a function for "write", but got nil',
    expect.stringContaining('for "reverse", but got nil'),
    'niwa.resource: expected a table for argument 2, but got the string "e"',
  ]);
  world.config(...KNOB, 'dial("a")');
  expect(messages()).toEqual([expect.stringContaining('by a name and a value')]);
});

test('a list meets no shell in a kind with a check either, and goes through sudo when privileged', () => {
  const world = new World();
  world.program('noted', 'test -e ~/noted');
  world.program('note', 'printf "%s|" "$@" "$SUDO_USER" > ~/noted');
  world.config(
    'niwa.resource("mark", {',
    '  check = function(look) return look:exec({ "noted" }).code == 0 end,',
    '  apply = function(act, spec) act.exec({ "note", spec.name, 2, "" }) end,',
    '  describe = function() return "" end, reverse = false, privileged = true,',
    '})({ name = "$HOME; *" })',
  );
  world.dropRights();
  world.apply('--verify');
  expect(world.read('~/noted')).toMatch(/^\$HOME; \*\|2\|\|\w+\|$/);
  expect(world.read(`${world.state}/run.log`)).toBe("$ note '$HOME; *' 2 ''\n");
});

test("a kind over git's settings, with git itself", () => {
  const world = new World();
  world.write('~/.gitconfig', '[core]\n\teditor = vi\n');
  world.config(
    'local git = niwa.resource("git.config", {',
    '  read = function(look, key)',
    '    local got = look.exec({ "git", "config", "--global", "--get", key })',
    '    assert(got.code <= 1, "git cannot read its config")',
    '    return if got.code == 0 then got.stdout:sub(1, -2) else nil',
    '  end,',
    '  write = function(act, key, value)',
    '    if value == nil then',
    '      act.exec({ "git", "config", "--global", "--unset", key })',
    '    else',
    '      act.exec({ "git", "config", "--global", key, value })',
    '    end',
    '  end,',
    '})',
    'git("core.editor", "code --wait")',
    'git("init.defaultBranch", "main")',
  );
  world.apply('--verify');
  expect(world.read('~/.gitconfig')).toMatch(/editor = code --wait.*defaultBranch = main/s);
  world.undo();
  expect(world.read('~/.gitconfig')).toBe('[core]\n\teditor = vi\n');
});
