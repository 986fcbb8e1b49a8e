import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { hasTools } from '../../../../test/support/real-tools.ts';
import { realProgram, World } from '../../../../test/support/world.ts';
import { withSystemd } from './stand-in.ts';

const UNITS = '~/.config/systemd/user';
const service = (name, options, words = '') =>
  `niwa.service { label = "org.${name}", program = { "/bin/sh"${words} }, ${options} }`;
const running = (world) =>
  Object.keys(world.memory('systemd')).filter((unit) => world.memory('systemd')[unit].active);
const SCHEDULES = {
  a: 'interval = "10m", at_login = true',
  b: 'calendar = { hour = 9, day = 1, weekday = 0 }',
  c: 'keepalive = true, logs = "~/logs 100%"',
  d: 'at_login = true',
  e: 'keepalive = false',
};
const EVERY = Object.entries(SCHEDULES).map(([name, options]) => service(name, options));

test('each schedule starts its own unit, a plan asks once, and a timer comes and goes', () => {
  const world = withSystemd(new World());
  world.config(...EVERY);
  world.apply('--verify');
  const started = ['org.a.timer', 'org.b.timer', 'org.c.service', 'org.d.service'];
  expect(running(world)).toEqual(started);
  const before = world.snapshot(UNITS);
  world.calls();
  world.ok('plan');
  expect(world.calls()).toEqual([expect.stringMatching(/^systemctl --user show/)]);

  world.config(service('a', 'keepalive = true'), service('c', 'interval = "1h"'));
  world.apply('--verify');
  expect([world.has(`${UNITS}/org.a.timer`), running(world).sort()]).toEqual([
    false,
    ['org.a.service', 'org.b.timer', 'org.c.timer', 'org.d.service'],
  ]);
  world.undo();
  expect([world.snapshot(UNITS), running(world).sort()]).toEqual([before, started]);
});

test('comments and line ends are no drift, but a unit that systemd has not read is not in sync', () => {
  const world = withSystemd(new World());
  const timer = `${UNITS}/org.b.timer`;
  world.config(service('b', SCHEDULES.b));
  world.apply();
  world.write(timer, `\uFEFF# mine\n${world.read(timer)}`.replaceAll('\n', '\r\n'));
  expect(Object.values(world.states())).toEqual(['missing']);
  world.apply('--verify');

  world.write(timer, world.read(timer).replaceAll('9:00', '7:30'));
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain(
    '{ hour = 7, day = 1, weekday = 0, minute = 30 }',
  );
  world.faults({ systemd: 'no bus' });
  expect(Object.values(world.states())).toEqual(['unknown']);
  world.remove(world.env.XDG_RUNTIME_DIR);
  expect(Object.values(world.states())).toEqual(['skipped']);
});

test('a unit that was a link comes back as one', () => {
  const world = withSystemd(new World());
  world.write('~/stow/unit', '[Service]\n');
  world.link(`${UNITS}/org.d.service`, world.path('~/stow/unit'));
  const before = world.snapshot();
  world.config(service('d', SCHEDULES.d));
  world.apply('--force', '--verify');
  world.undo();
  expect(world.snapshot()).toEqual(before);
});

test('the watcher is a timer, which doctor checks and uninstall removes', () => {
  const world = withSystemd(new World());
  world.program('notify-send', 'echo "$@" > "$HOME/told"');
  world.config();
  expect(world.ok('init').stdout).toContain('The watcher is running');
  expect([running(world), world.read('~/told')]).toEqual([
    ['rs.niwa.watcher.timer'],
    expect.stringMatching(/^-- niwa This/),
  ]);
  expect(world.niwa('doctor').stdout).toMatch(/watcher +loaded/);
  world.ok('uninstall', '--yes');
  expect([running(world), fs.readdirSync(world.path(UNITS))]).toEqual([[], []]);
});

const analyzer =
  process.platform === 'linux' && hasTools('systemd-analyze') && realProgram('systemd-analyze');

test.runIf(analyzer)(
  'the real systemd accepts each unit, and reads odd text as it was meant',
  () => {
    const world = withSystemd(new World());
    const odd = String.raw`"$HOME %h 'a' \"b\" \\ é\n"`;
    const more = `at_login = true, env = { A = ${odd} }, directory = "/tmp/100% a\\\\"`;
    world.config(...EVERY, service('odd', more, `, ";", ${odd}`));
    world.apply();
    world.ok('init');
    // As root, some versions move every process into a control group of their own.
    world.dropRights();
    const units = fs.readdirSync(world.path(UNITS)).map((name) => world.path(`${UNITS}/${name}`));
    const verify = (env) =>
      spawnSync(analyzer, ['--user', 'verify', '--man=no', ...units], {
        ...world.user,
        env: { ...world.env, ...env },
        encoding: 'utf8',
      });
    expect(units).toHaveLength(10);
    expect(verify({})).toMatchObject({ status: 0, stderr: '' });
    const { stdout } = verify({ SYSTEMD_LOG_LEVEL: 'debug' });
    expect(stdout).toContain(String.raw`Command Line: /bin/sh ";" "\$HOME %h 'a' \"b\" \\ é\n"`);
    expect(stdout).toContain(`Environment: A=$HOME %h 'a' "b" \\ é\n`);
    expect(stdout).toContain('WorkingDirectory: /tmp/100% a\\\n');
    expect(stdout).toContain('OnCalendar: Sun *-*-* 09:00:00');
  },
);
