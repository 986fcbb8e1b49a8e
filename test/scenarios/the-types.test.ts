import { expect, test } from 'vitest';
import { luauTypes, membersOf } from '../support/surface.ts';
import { World } from '../support/world.ts';

test('the types compile, and name just what the API has', () => {
  const world = new World();
  const types = luauTypes(world);
  const members = membersOf(types);
  world.write('@self/modules/types.luau', types);
  world.config(
    'require("@self/modules/types")',
    'local function walk(prefix, members)',
    '  for name, member in members do',
    '    if type(member) == "table" then walk(name .. ".", member) else print(prefix .. name) end',
    '  end',
    'end',
    'walk("", niwa)',
    ...members.map(([name]) => `assert(niwa.${name} ~= nil, "${name}")`),
  );
  const calls = world.ok('check').stderr.trimEnd().split('\n');
  const typedCalls = members.filter(([, type]) => /->|^Packages$/.test(type)).map(([name]) => name);
  expect(calls.sort()).toEqual(typedCalls.sort());
});

test('each table of options has in its type just the fields that the call accepts', () => {
  const world = new World();
  const types = luauTypes(world);
  const tables = membersOf(types).flatMap(([name, type]) => {
    const [, before, fields] = /^\(([^{]*)options: \{([\s\S]*)\}\??\) ->/.exec(type) ?? [];
    const named = fields?.replace(/\{[^{}]*\}/g, '').match(/\w+(?=:)/g);
    return named ? [{ name, skipped: before.split(':').length - 1, named }] : [];
  });
  expect(tables.length).toBeGreaterThan(5);
  world.config(
    ...tables.map(
      ({ name, skipped }) => `niwa.${name}(${'nil, '.repeat(skipped)}{ zzzzzzzzzzzzzzzzzz = 1 })`,
    ),
  );
  const accepted = world
    .json('check')
    .error.diagnostics.flatMap(({ remedy }) => /^Use one of: (.*)\./.exec(remedy)?.[1] ?? []);
  expect(accepted).toEqual(tables.map(({ named }) => named.join(', ')));
});
