import { formatPlist, parsePlist } from '@niwa/plist';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const LABEL = 'org.example.job';
const PLIST = `~/Library/LaunchAgents/${LABEL}.plist`;
const SERVICE = (schedule, program = '"~/bin/job"') =>
  `niwa.service { label = "${LABEL}", program = { ${program} }, ${schedule} }`;

function withJob() {
  const world = new World();
  world.write('~/bin/job', '', 0o755);
  return world;
}

test.each(['refuses', 'no session'] as const)(
  'when launchd %s, it is written, not loaded, and still pending',
  (launchd) => {
    const world = new World();
    world.faults({ launchd });
    world.config(SERVICE('keepalive = true'), 'niwa.file("~/a", { content = "" })');
    expect(world.niwa('apply', '--yes')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('written, not loaded'),
    });
    expect(Object.values(world.states())).toEqual(['pending', 'in-sync']);
    expect(world.niwa('plan').stdout).toContain('written, not loaded');
    world.undo();
    expect(world.has(PLIST)).toBe(false);
  },
);

test('an agent is written, loaded and reloaded without being started, and undo loads the old one', () => {
  const world = withJob();
  world.config(
    SERVICE('calendar = { hour = 9 }, logs = "~/logs/job"', String.raw`"~/bin/job", "<&> \"a\"\n"`),
  );
  world.apply('--verify');
  const first = world.memory('launchd')[LABEL];
  expect(first).toMatchObject({
    ProgramArguments: [world.path('~/bin/job'), '<&> "a"\n'],
    StartCalendarInterval: { Hour: 9, Minute: 0 },
    StandardErrorPath: world.path('~/logs/job/err.log'),
    EnvironmentVariables: { PATH: expect.stringContaining('/opt/homebrew/bin') },
  });
  expect(world.has('~/logs/job')).toBe(true);

  world.config(SERVICE('interval = "10m"'));
  world.apply('--verify');
  expect(world.memory('launchd')[LABEL].StartInterval).toBe(600);
  world.undo();
  expect(world.memory('launchd')[LABEL]).toEqual(first);
  world.config();
  world.ok('pull', '--remove', LABEL);
  expect([world.has(PLIST), world.memory('launchd')]).toEqual([false, {}]);
});

test('a plist of niwa 0.1 is upgraded, one that was edited is drift, and one that was unloaded is missing', () => {
  const world = withJob();
  world.write(
    PLIST,
    formatPlist({
      Label: LABEL,
      ProgramArguments: [world.path('~/bin/job')],
      StartCalendarInterval: { Hour: 9 },
    }),
  );
  world.config(SERVICE('calendar = { hour = 9 }'));
  expect(Object.values(world.states())).toEqual(['pending']);
  world.apply('--verify');
  world.remove(`${world.env.STAND_INS}/launchd`);
  expect(Object.values(world.states())).toEqual(['missing']);
  world.apply('--verify');
  world.write(PLIST, formatPlist({ ...parsePlist(world.read(PLIST)), Nice: 1 }));
  expect(Object.values(world.states())).toEqual(['drift']);
});

test('explain tells a drifted job from the declared one, and shows no variable', () => {
  const world = withJob();
  const job = world.path('~/bin/job');
  const edit = (change) => world.write(PLIST, formatPlist(change(parsePlist(world.read(PLIST)))));
  const sides = () => {
    const { declared, actual, acknowledged } = world.json('explain', LABEL);
    expect(acknowledged).toBe(declared);
    return [declared, actual];
  };
  world.config(SERVICE('interval = "10m"'));
  world.apply();
  expect(sides()).toEqual([`${job}, every 600s`, `${job}, every 600s`]);
  edit((plist) => ({ ...plist, StartInterval: 60 }));
  expect(sides()).toEqual([`${job}, every 600s`, `${job}, every 60s`]);
  edit((plist) => ({ ...plist, StartInterval: 600, Nice: 1 }));
  expect(sides()[1]).toMatch(/, every 600s, and more \(sha256 \w{12}\)$/);

  world.config(SERVICE('calendar = { hour = 9 }, env = { A = "first" }'));
  world.apply('--force');
  edit((plist) => Object.fromEntries(Object.entries(plist).reverse()));
  const [declared, reordered] = sides();
  expect([declared, reordered]).toEqual([expect.stringContaining('at hour 9 minute 0'), declared]);
  edit((plist) => ({
    ...plist,
    EnvironmentVariables: { ...plist.EnvironmentVariables, A: 'second' },
  }));
  expect(new Set(sides()).size).toBe(2);
  expect(sides().join()).not.toMatch(/first|second/);
  world.remove(`${world.env.STAND_INS}/launchd`);
  expect(sides()[1]).toMatch(/, not loaded$/);
});

test('a program that launchd would not find is refused with its path, and one not there yet is noted', () => {
  const world = new World();
  world.write('~/.local/bin/backup', '', 0o755);
  world.config(SERVICE('interval = "5m"', '"backup"'));
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Write its whole path: "~/.local/bin/backup".'),
  });
  expect(world.has(PLIST)).toBe(false);
  world.config(SERVICE('interval = "5m"', '"sh"'));
  world.apply('--verify');
  world.config(SERVICE('interval = "5m"'));
  expect(world.apply().stdout).toContain('it cannot start until ~/bin/job is a program');
});

test('at_login, env and directory reach the plist, and an edit to them is pulled', () => {
  const world = withJob();
  world.config(SERVICE('at_login = true, interval = "10m", env = { A = "~/a" }, directory = "~/"'));
  world.apply('--verify');
  const plist = parsePlist(world.read(PLIST));
  expect(plist).toMatchObject({
    RunAtLoad: true,
    EnvironmentVariables: { A: world.path('~/a'), PATH: expect.any(String) },
    WorkingDirectory: world.home,
  });

  const { RunAtLoad: _, EnvironmentVariables: variables, ...rest } = plist;
  world.write(PLIST, formatPlist({ ...rest, EnvironmentVariables: { ...variables, B: 'b' } }));
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain(
    SERVICE('interval = "10m", env = { A = "~/a", B = "b" }, directory = "~/"'),
  );
  world.write(PLIST, formatPlist({ ...plist, Nice: 1 }));
  expect(world.niwa('pull', '--all').stdout).toContain('in a way that its line cannot say');
});
