import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CHECKOUT, realProgram, World } from '../support/world.ts';

const ANALYZER = realProgram('luau-analyze');

function withAnalyzer() {
  const world = new World();
  world.link(`${world.env.PATH}/luau-analyze`, ANALYZER);
  return world;
}

function expectSound(world) {
  const before = world.snapshot('@self');
  expect(world.json('check')).toMatchObject({ ok: true, typesChecked: true, warnings: [] });
  expect(world.snapshot('@self')).toEqual(before);
  expect(fs.readdirSync(`${world.env.XDG_CACHE_HOME}/niwa`).join()).not.toContain('analyze');
}

describe.runIf(ANALYZER)('with the real luau-analyze', () => {
  test('a fresh config and the example are sound, with either solver', () => {
    const world = withAnalyzer();
    world.ok('init');
    expectSound(world);
    world.remove('@self');
    world.useExample();
    expectSound(world);
    world.remove(`${world.env.PATH}/luau-analyze`);
    world.program('luau-analyze', `exec '${ANALYZER}' --solver=old "$@"`);
    expectSound(world);
  });

  test('every call in every shape has a type that accepts it', () => {
    const world = withAnalyzer();
    // Types are checked in the files that a machine does not load too.
    world.write(
      '@self/hosts/other.luau',
      fs.readFileSync(`${CHECKOUT}/test/fixtures/every-call.luau`),
    );
    world.write('@self/.luaurc', '{ "languageMode": "strict" }');
    world.config(
      'local options = { only_if = niwa.brew.cask({ name = "a", optional = true }).failed }',
      'for _, each in niwa.brew.formula { "b" } do options.only_if = each.changed end',
      'niwa.once("c", function() return niwa.run("true", options) end)',
      'if false then niwa.run { script = "@self/a", args = { "b" }, creates = "~/c" } end',
      'if niwa.exists("@self/private.luau") then require("@self/private") end',
    );
    expectSound(world);
  });

  test('every wrong type is told at its line of the real file', () => {
    const world = withAnalyzer();
    const wrong = Array.from({ length: 10 }, (_, index) => `local _${index}: string = lib.count`);
    world.write('@self/.luaurc', '{ "languageMode": "strict", "aliases": { "lib": "./lib" } }');
    world.write(
      '@self/lib/x/init.luau',
      '\uFEFF-- A count.\r\nlocal _: boolean = 1\r\nreturn { count = 1 }',
    );
    world.module("hosts/it's (2).luau", 'niwa.dock { autohide = "yes" }');
    world.config('local lib = require "@lib/x"', ...wrong);
    const { diagnostics } = world.json('check').error;
    expect(diagnostics.map(({ location }) => location).sort()).toEqual(
      [
        "hosts/it's (2).luau:2",
        'lib/x/init.luau:2',
        ...wrong.map((_, index) => `init.luau:${index + 3}`),
      ].sort(),
    );
  });
});
