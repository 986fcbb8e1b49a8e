import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const FILE = (name) => `niwa.file("~/${name}", { content = "" })`;
const outcomes = (report) =>
  Object.fromEntries(report.items.map((item) => [item.identity, item.outcome]));

test('a failure says what was applied and what was not reached, and can be undone', () => {
  const world = new World();
  world.config(
    FILE('before'),
    'niwa.brew.formula { "jq", "nosuch", "broken", "fd" }',
    FILE('after'),
  );
  const { code, stdout, stderr } = world.niwa('apply', '--yes');

  expect(code).toBe(1);
  expect(stdout).toContain('6 resources: 3 applied, 2 failed, 1 not reached.');
  expect(stdout).toMatch(/not reached +file:~\/after/);
  expect(stderr).toMatch(/could not install nosuch.*init.luau:3.*No available formula/s);
  expect(world.brew.installed('formula')).toEqual(['fd', 'jq']);
  world.undo();
  expect([world.brew.installed('formula'), world.has('~/before')]).toEqual([[], false]);
});

test('an optional failure is a result that the config can read', () => {
  const world = new World();
  world.config(
    'local r = niwa.brew.formula { name = "nosuch", optional = true }',
    'if r.failed then niwa.file("~/fallback", { content = niwa.brew.formula("jq").version }) end',
  );
  expect(world.apply().stdout).toMatch(/applied +file:~\/fallback.*not foreseen/);
  expect(world.read('~/fallback')).toBe('1.0');
});

test('try contains the failures of its own body, and gives up the rest of it', () => {
  const world = new World();
  world.config(
    `local lost = niwa.try(function() niwa.brew.formula "broken" ${FILE('inside')} return 1 end)`,
    'local kept = niwa.try(function() return { size = 2 } end)',
    'niwa.file("~/after", { content = tostring(lost) .. kept.size })',
  );
  expect(outcomes(world.json('apply', '--yes'))).toEqual({
    'brew.formula:broken': 'failed',
    'file:~/inside': 'unreached',
    'file:~/after': 'applied',
  });
  expect(world.read('~/after')).toBe('nil2');
});

test.each([
  ['a try that follows it', 'niwa.brew.formula "broken" niwa.try(function() end)'],
  [
    'a try that also declares it',
    'niwa.try(function() niwa.brew.formula "broken" end) niwa.brew.formula "broken"',
  ],
  ['pcall', 'pcall(function() return niwa.brew.formula("broken").changed end)'],
])('a failure is not contained by %s', (_, line) => {
  const world = new World();
  world.config(line, FILE('after'));
  expect(world.niwa('apply', '--yes').code).toBe(1);
  expect(world.has('~/after')).toBe(false);
});

test.each([
  ['brew install', 'niwa.brew.formula "jq"'],
  ['defaults write', 'niwa.dock { autohide = true }'],
])('%s that exits 0 and does nothing is a failure, and is not acknowledged', (lie, line) => {
  const world = new World();
  world.faults({ lies: [lie] });
  world.config(line);
  expect(world.niwa('apply', '--yes').code).toBe(1);
  expect(world.journal()).toMatchObject({ applies: [] });
  expect(Object.values(world.states())).toEqual(['pending']);
});

test('exists sees the work declared before it, and print speaks once', () => {
  const world = new World();
  world.config('print("hello", 1)', FILE('a'), `if niwa.exists("~/a") then ${FILE('b')} end`);
  expect(world.apply('--verify').stderr).toBe('hello\t1\n');
  expect(world.has('~/b')).toBe(true);
});

test('off a terminal, apply needs --yes, and --yes needs a committed config', () => {
  const world = new World();
  world.config(FILE('a'));
  world.git('init', '-q');
  expect(world.niwa('apply').stderr).toContain('Run the same command with --yes');
  expect(world.niwa('apply', '--yes').stderr).toContain('uncommitted changes');
  expect(world.has('~/a')).toBe(false);

  world.git('add', '.');
  world.git('commit', '-qm', 'start');
  world.apply();
  expect(world.journal().acknowledged['file:~/a'].config).toBe(
    world.git('rev-parse', '--short', 'HEAD'),
  );
  world.config(FILE('a'), FILE('b'));
  world.apply('--dirty');
  world.ok('apply');
});

test('work that the second pass no longer asks for is not called unreached', () => {
  const world = new World();
  world.config(FILE('a'), `if not niwa.exists("~/a") then ${FILE('b')} end`);
  expect(outcomes(world.json('apply', '--yes'))).toEqual({
    'file:~/a': 'applied',
    'file:~/b': 'passed',
  });
});

test('no verb writes from or to a repo that is in the middle of a merge', () => {
  const world = new World();
  world.config(FILE('a'));
  world.write('@self/.git/MERGE_HEAD', '');
  for (const args of [
    ['apply', '--yes', '--dirty'],
    ['pull', '--all'],
    ['add', 'brew', 'jq'],
    ['fmt'],
  ]) {
    expect(world.niwa(...args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('git merge'),
    });
  }
});
