import fs from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

test('a cask adopts an app that is already there, and undo leaves the app', () => {
  const world = new World();
  const app = `${world.brew.app('Slack.app')}/Contents/app`;
  world.write(app, 'mine');
  world.config('niwa.brew.cask { "slack", "firefox" }');

  expect(world.niwa('plan').stdout).toMatch(
    /slack +adopt \/Applications\/Slack.app, or archive it.*\n.*firefox +install/,
  );
  expect(world.apply('--verify').stdout).toMatch(/slack.*adopted/);
  expect(fs.readdirSync(world.brew.app(''))).toEqual(['Firefox.app', 'Slack.app']);
  expect(world.undo().stdout).toMatch(/kept +brew.cask:slack/);
  expect(world.read(app)).toBe('mine');
  expect(world.has(world.brew.app('Firefox.app'))).toBe(false);
});

/** A cask that fails after it has adopted two apps of the person's. */
function withFaultyCask() {
  const world = new World();
  for (const app of world.brew.apps('faulty')) {
    world.write(`${app}/Contents/app`, 'mine', 0o755);
    world.link(`${app}/Current`, 'Contents');
  }
  world.config('niwa.brew.cask "faulty"');
  const apps = () => world.snapshot(world.brew.app(''));
  return { world, apps, before: apps() };
}

test('a failed adoption leaves every app as it was', () => {
  const { world, apps, before } = withFaultyCask();
  const { code, stderr } = world.niwa('apply', '--yes');
  expect([code, apps()]).toEqual([1, before]);
  expect(stderr).toMatch(/Faulty.app is as it was.*postflight/s);
  expect(world.journal().applies).toEqual([]);
});

test.each(['apply', 'undo'])('after a kill in an adoption, %s brings the apps back', (verb) => {
  const { world, apps, before } = withFaultyCask();
  world.faults({ signalAt: ['rolling back faulty', 'SIGKILL'] });
  expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
  expect(world.has(world.brew.app('Faulty.app'))).toBe(false);
  expect(world.states()).toEqual({ 'brew.cask:faulty': 'pending' });
  world.faults({});
  world.niwa(verb, '--yes');
  expect([apps(), world.brew.installed('cask')]).toEqual([before, []]);
});

test('what is left of an app after a kill is made whole, and a new one is not overwritten', () => {
  const { world, apps, before } = withFaultyCask();
  const [app, helper] = world.brew.apps('faulty');
  world.faults({ signalAt: ['rolling back faulty', 'SIGKILL'] });
  world.niwa('apply', '--yes');
  world.link(`${helper}/Current`, 'Contents');
  world.write(`${app}/Contents/app`, 'newer', 0o755);
  world.undo();
  expect(apps()['Faulty Helper.app/Contents/app']).toBe(before['Faulty Helper.app/Contents/app']);
  const copy = fs.readdirSync(world.brew.app('')).find((name) => name.includes('before-niwa'));
  expect([app, world.brew.app(copy)].map((each) => world.read(`${each}/Contents/app`))).toEqual([
    'newer',
    'mine',
  ]);
});

test('a cask whose app was trashed is missing, and comes back; one cut short by hand is not touched', () => {
  const world = new World();
  world.config('niwa.brew.cask { "suite", "slack" }');
  world.apply();
  world.remove(world.brew.app('Suite.app'));
  expect(world.states()).toEqual({ 'brew.cask:suite': 'missing', 'brew.cask:slack': 'in-sync' });
  world.apply('--verify');
  expect(world.undo().stdout).toMatch(/kept +brew.cask:suite/);
  expect(fs.readdirSync(world.brew.app(''))).toEqual([
    'Slack.app',
    'Suite Helper.app',
    'Suite.app',
  ]);
  world.remove(world.brew.app('Slack.app'));
  world.undo();
  expect(world.brew.installed('cask')).toEqual([]);

  world.brew.begin('slack');
  expect(world.niwa('apply', '--yes').stderr).toContain('brew reinstall --cask slack');
  expect(world.brew.installed('cask')).toEqual(['slack', 'suite']);
});

test('undo leaves an app that an installer package has taken over', () => {
  const world = new World();
  world.write(world.brew.app('Word Pro.app/Contents/app'), 'mine');
  world.config('niwa.brew.cask "word-pro"');
  world.apply('--verify');
  expect(world.undo().stdout).toMatch(/kept +brew.cask:word-pro/);
  expect(world.has(world.brew.app('Word Pro.app'))).toBe(true);
});

test('off a terminal, an installer that wants a password fails and says why', () => {
  const world = new World();
  world.config('niwa.brew.cask "printer-driver"');
  const { code, stderr } = world.niwa('apply', '--yes');
  expect(code).toBe(1);
  expect(stderr).toMatch(/administrator's password.*Run niwa in a terminal/s);
});

test('one call installs a batch, and undo takes only what the run added', () => {
  const world = new World();
  world.brew.pour('tree', false);
  world.brew.pour('fd');
  world.config('niwa.brew.formula { "jq", "fd" }', 'niwa.brew.formula "bat"');
  world.apply();
  expect(world.changes()).toEqual(['brew install --formula jq bat']);
  world.undo();
  expect(world.brew.installed('formula')).toEqual(['fd', 'tree']);
});

test('undo keeps a formula that something has come to need, and stops at a pinned one', () => {
  const world = new World();
  world.config('niwa.brew.formula { "jq", "fd" }');
  world.apply();
  world.brew.pour('widget');
  world.write(world.brew.at('var/homebrew/pinned/fd'), '');

  const { code, output } = world.niwa('undo', '--yes');
  expect(code).toBe(1);
  expect(output).toMatch(/kept +brew.formula:jq +needed by widget.*brew unpin fd/s);
  expect(world.brew.installed('formula')).toEqual(['fd', 'jq', 'widget']);
});

test('a half-finished install is cleared and done again', () => {
  const world = new World();
  fs.mkdirSync(world.brew.at('Cellar/jq/1.0/bin'), { recursive: true });
  world.config('niwa.brew.formula "jq"');
  world.apply('--verify');
  expect(world.changes()).toEqual([
    'brew uninstall --formula --force jq',
    'brew install --formula jq',
  ]);
});

test('a package under its old name converges, and is not undone if it was there before', () => {
  const world = new World();
  world.brew.stage('docker-desktop');
  world.config('niwa.brew.formula "oldtool"', 'niwa.brew.cask "docker"');
  world.apply('--verify');
  world.calls();
  world.ok('plan');
  expect(world.calls()).toEqual([]);
  world.undo();
  expect([world.brew.installed('formula'), world.brew.installed('cask')]).toEqual([
    [],
    ['docker-desktop'],
  ]);
});

test('a formula that is not linked, or not set up, fails alone until that is put right', () => {
  const world = new World();
  world.config('niwa.brew.formula { "clash", "seeded" }', 'niwa.file("~/a", { content = "" })');
  const { code, stderr } = world.niwa('apply', '--yes');
  expect([code, world.has('~/a')]).toEqual([1, true]);
  expect(stderr).toMatch(
    /clash: it is installed, but not linked.*seeded: .*post-install step failed/s,
  );
  expect(world.niwa('apply', '--yes').stderr).toMatch(
    /Could not symlink.*brew postinstall seeded/s,
  );

  world.write(world.brew.at('seed'), '');
  world.config('niwa.brew.formula { name = "clash", link = false }', 'niwa.brew.formula "seeded"');
  world.calls();
  world.apply('--verify');
  expect(world.changes()).toEqual(['brew postinstall seeded']);
});

test('a keg without its links is linked, a dependency is marked, and undo uninstalls neither', () => {
  const world = new World();
  for (const name of ['fd', 'jq', 'libpq']) world.brew.pour(name);
  world.brew.pour('pcre2', false);
  for (const name of ['fd', 'jq']) world.brew.unlink(name);
  for (const name of ['jq', 'libpq']) fs.rmSync(world.brew.at('opt', name));
  world.config('niwa.brew.formula { "fd", "jq", "libpq", "pcre2" }');
  world.apply('--verify');
  expect(world.changes()).toEqual([
    'brew link fd',
    'brew link jq',
    'brew link --force libpq',
    'brew unlink libpq',
    'brew tab --installed-on-request --formula pcre2',
  ]);
  world.undo();
  expect(world.changes()).toEqual([
    'brew tab --no-installed-on-request --formula pcre2',
    'brew unlink fd',
  ]);
});

test("brew's caveats, its upgrades on the way and an error of its own are all told", () => {
  const world = new World();
  world.brew.pour('pcre2', false, '0.9');
  fs.renameSync(`${world.env.PATH}/brew`, `${world.env.PATH}/quiet-brew`);
  const script =
    'quiet-brew "$@"; echo "Error: check=[$HOMEBREW_NO_INSTALLED_DEPENDENTS_CHECK]" >&2; exit 1';
  world.program('brew', script);
  world.config('niwa.brew.formula { "ripgrep", "libpq" }');
  const { stdout } = world.apply('--verify');
  expect(stdout).toMatch(
    /ripgrep .*status 1: Error: check=\[\]; brew also upgraded pcre2 0.9 → 1.0/,
  );
  expect(stdout).toMatch(/libpq .*brew says: libpq is keg-only. Add it to your PATH./);
});

test('upstream, a disabled formula is gone, an untapped one is not, and an alias is outdated', () => {
  const world = new World();
  world.brew.pour('neovim');
  world.faults({ outdated: ['neovim'] });
  world.config('niwa.brew.formula { "retired", "acme/tools/widget", "nvim" }');
  expect(world.niwa('check', '--upstream').stdout).toMatch(
    /gone +brew.formula:retired +Homebrew has disabled it\n.*unreachable.*acme\/tools is not tapped yet\n.*outdated +brew.formula:nvim/,
  );
});

test('a formula and its alias are one package, before and after it is installed', () => {
  const world = new World();
  world.config('niwa.brew.formula { "neovim", "nvim" }');
  world.apply('--verify');
  world.undo();
  expect(world.brew.installed('formula')).toEqual([]);
});

test('link is made so either way, and args go to each install, an undo’s too', () => {
  const world = new World();
  const linked = () =>
    ['jq', 'libpq'].map((name) => world.has(world.brew.at('var/homebrew/linked', name)));
  const installs = () => world.calls().filter((call) => call.startsWith('brew install'));
  const lines = (jq) => [
    `niwa.brew.formula { name = "jq", link = ${jq} }`,
    'niwa.brew.formula { name = "libpq", link = true }',
    'niwa.brew.cask { name = "firefox", args = { "--require-sha" } }',
  ];
  world.config(...lines(false), 'niwa.brew.formula { name = "fd", args = { "--HEAD" } }');
  world.apply('--verify');
  expect([linked(), installs()]).toEqual([
    [false, true],
    [
      'brew install --formula jq libpq',
      'brew install --cask --require-sha firefox',
      'brew install --formula --HEAD fd',
    ],
  ]);

  world.config(...lines(false));
  world.ok('pull', '--remove', 'fd');
  world.undo();
  expect(installs()).toEqual(['brew install --formula --HEAD fd']);

  world.brew.link('jq');
  world.brew.unlink('libpq');
  world.apply('--verify');
  expect(linked()).toEqual([false, true]);
  world.undo();
  expect(linked()).toEqual([true, false]);
});

test.each(['--force', '--forc', '--Overwrite', '--casks', '--adopt=1', '-f', 'jq'])(
  'args cannot have %s',
  (arg) => {
    const world = new World();
    world.config(`niwa.brew.cask { name = "firefox", args = { "${arg}" } }`);
    expect(world.niwa('check')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('expected an option'),
    });
  },
);
