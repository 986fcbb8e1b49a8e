import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { onTerminal } from '../../../../test/support/terminal.ts';
import { World } from '../../../../test/support/world.ts';

test('a command runs when its guard says so, and all of its output is logged', () => {
  const world = new World();
  world.config(
    'niwa.run("echo out; echo err >&2; : > ~/a", { creates = "~/a" })',
    'niwa.run(": > ~/never", { unless = true })',
    'niwa.run("echo x >> ~/count", { only_if = niwa.file("~/b", { content = "" }).changed })',
  );
  world.niwa('plan');
  world.ok('apply', '--sandbox', '--verify');
  expect(world.has('~/a')).toBe(false);
  world.apply('--verify');
  expect(world.read(`${world.state}/run.log`)).toContain('> ~/a\nout\nerr\n$ echo x');
  world.apply();
  expect([world.read('~/count'), world.has('~/never')]).toEqual(['x\n', false]);
  world.config();
  expect(world.json('plan').orphans).toEqual(['file:~/b']);
  expect(world.undo().stdout).toContain('1 undone, 2 irreversible');
});

test('a command with no guard is refused, and one that fails stops the run with its last words', () => {
  const world = new World();
  world.config('niwa.run("true", { only_if = niwa.machine.tags.work })');
  expect(world.niwa('check').stderr).toContain('needs a guard');
  world.config(
    'niwa.run("echo why; exit 3", { only_if = true })',
    'niwa.file("~/a", { content = "" })',
  );
  expect(world.niwa('apply', '--yes').stderr).toMatch(/status 3.*init.luau:2.*> why.*run.log/s);
  expect(world.has('~/a')).toBe(false);
});

test.each(['off', 'on'])(
  'a command that times out %s a terminal leaves no child behind',
  async (where) => {
    const world = new World();
    world.config(
      'niwa.run("(trap \\"\\" HUP; sleep 100 & echo $! > ~/pid); sleep 100", { only_if = true, timeout = "1s" })',
    );
    const terminal = where === 'on' ? onTerminal(world, 'apply', '--yes') : undefined;
    await terminal?.ended;
    expect(terminal?.screen() ?? world.niwa('apply', '--yes').stderr).toContain(
      'did not finish within 1 s',
    );
    const state = () =>
      spawnSync('ps', ['-o', 'stat=', '-p', world.read('~/pid').trim()], { encoding: 'utf8' })
        .stdout;
    await vi.waitFor(() => expect(state()).toMatch(/^\s*(Z.*)?\s*$/), { timeout: 10_000 });
  },
);

test('once is marked only when its whole body succeeded, and stays marked through an undo', () => {
  const world = new World();
  world.config(
    'niwa.once("setup", function()',
    '  niwa.file("~/a", { content = "" })',
    '  niwa.run("echo x >> ~/count; test -e ~/ready", { optional = true })',
    'end)',
  );
  world.apply();
  expect(world.states()['once:setup']).toBe('pending');
  world.write('~/ready', '');
  world.apply('--verify');
  expect(world.json('plan')).toMatchObject({ resources: 1, pending: 0, orphans: [] });
  world.undo();
  world.apply();
  expect(world.read('~/count')).toBe('x\nx\n');
});

test("a script of the repo runs with its arguments as they are, under a name that is not the repo's", () => {
  const world = new World();
  world.repo = `${world.folder}/it's "my" $repo`;
  world.write('@self/files/set up', 'printf "%s\\n" "$PWD" "$@" > ~/made\n', 0o755);
  world.config(
    'niwa.run { script = "@self/files/set up", args = { "a b", "$HOME", "" }, creates = "~/made" }',
  );
  expect(world.json('check')).toMatchObject({ unused: [], warnings: [] });
  world.apply('--verify');
  expect(world.read('~/made')).toBe(`${world.repo}\na b\n$HOME\n\n`);
  expect(world.journal().applies[0].steps).toMatchObject([
    {
      identity: "run:'@self/files/set up' 'a b' '$HOME' ''",
      made: { bytes: createHash('sha256').update(world.read('@self/files/set up')).digest('hex') },
    },
  ]);
});

test('a script that cannot run is refused, and one that has changed since it was read is not run', () => {
  const world = new World();
  world.write('@self/plain', '', 0o644);
  world.write('@self/crlf', '#!/bin/sh\r\n', 0o755);
  world.link('@self/out', '/bin/sh');
  world.write('@self/bin/good', '#!/bin/sh\n', 0o755);
  const run = (name) => `niwa.run { script = "@self/${name}", only_if = true }`;
  world.config(...['gone', 'plain', 'crlf', 'out', 'bin', '../x'].map(run));
  expect(world.niwa('check').stderr).toMatch(
    /does not exist.*chmod \+x.*CRLF.*leads out.*not a file.*with no "\." or "\.\."/s,
  );

  world.config(
    `niwa.run("echo ': > ~/ran' >> ${world.repo}/bin/good", { only_if = true })`,
    run('bin/good'),
  );
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    output: expect.stringContaining('script has changed'),
  });
  expect(world.has('~/ran')).toBe(false);
});

test('a command that did not create its path fails alone, and leaves its once unmarked', () => {
  const world = new World();
  world.link('~/loop', '~/loop');
  world.config(
    'niwa.once("setup", function() niwa.run("true", { creates = "~/never" }) end)',
    'niwa.run(": > ~/later", { creates = "~/later" })',
  );
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    output: expect.stringContaining('did not create ~/never'),
  });
  expect(world.states()).toEqual({
    'run:true': 'pending',
    'once:setup': 'pending',
    'run:: > ~/later': 'in-sync',
  });

  world.config(
    'niwa.once("same", function() niwa.run("a", { creates = "~/loop/x" }) end)',
    'niwa.once("same", function() niwa.run "b" end)',
  );
  expect(world.states()).toMatchObject({ 'run:a': 'unknown', 'run:b': 'pending' });
  expect(world.ok('check').stderr).toMatch(/the name "same" twice.*init.luau:3/s);
});
