import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { onTerminal } from '../../../../test/support/terminal.ts';
import { World } from '../../../../test/support/world.ts';

/** A machine with an app that the person put there, and a config that declares a cask for it. */
function withOwnApp(cask, content = 'mine') {
  const world = new World();
  const apps = world.brew.apps(cask);
  for (const app of apps) world.write(`${app}/Contents/app`, content);
  world.config(`niwa.brew.cask "${cask}"`);
  return { world, app: apps[0], read: () => world.read(`${apps[0]}/Contents/app`) };
}

/** What each app in the archive holds. */
const archived = (world) =>
  Object.keys(world.has(`${world.state}/archive`) ? world.snapshot(`${world.state}/archive`) : {})
    .filter((file) => /^brew.cask.*\/whole-.*\.app\/Contents\/app$/.test(file))
    .map((file) => world.read(`${world.state}/archive/${file}`));

test('an adoption that changes nothing leaves no copy behind', () => {
  const { world } = withOwnApp('slack');
  world.apply();
  expect(archived(world)).toEqual([]);
});

test.each([
  ['remove', (world) => world.ok('remove', '--yes', 'brew.cask:slack')],
  [
    'pull --remove',
    (world) => {
      world.config();
      return world.ok('pull', '--remove', 'slack');
    },
  ],
])('%s of a cask archives its adopted app, and undo brings that one back', (_, remove) => {
  const { world, app, read } = withOwnApp('slack');
  world.apply();
  expect(remove(world).output).toMatch(/Slack.app is kept in .*whole-/);
  expect([world.has(app), archived(world)]).toEqual([false, ['mine']]);
  world.undo();
  expect([read(), world.brew.installed('cask'), archived(world)]).toEqual(['mine', ['slack'], []]);
});

test("a removed app stays archived if undo gets a newer cask than the app's", () => {
  const { world, read } = withOwnApp('slack');
  world.brew.stage('slack', '0.9');
  world.ok('remove', '--yes', 'brew.cask:slack');
  expect(world.undo().output).toMatch(/as 1.0, not the 0.9.*is kept in/s);
  expect([read(), archived(world)]).toEqual(['brew', ['mine']]);
});

test('a cask whose app cannot be archived is not uninstalled', () => {
  const { world, read } = withOwnApp('slack');
  world.apply();
  world.remove(`${world.state}/archive/brew.cask:slack`);
  world.write(`${world.state}/archive/brew.cask:slack`, '');
  expect(world.niwa('remove', '--yes', 'brew.cask:slack').code).toBe(1);
  expect([read(), world.brew.installed('cask')]).toEqual(['mine', ['slack']]);
});

test('a reinstall archives the adopted app that it replaces', () => {
  const { world } = withOwnApp('suite');
  world.brew.stage('suite');
  world.remove(world.brew.app('Suite.app'));
  world.apply('--verify');
  expect(archived(world)).toEqual(['mine']);
});

test('an older app that does not update itself is replaced, and undo brings it back', () => {
  const { world, read } = withOwnApp('firefox', '0.9');
  expect(world.apply('--verify').stdout).toMatch(/replaced .*Firefox.app/);
  expect([read(), archived(world)]).toEqual(['brew', ['0.9']]);
  world.undo();
  expect([read(), world.brew.installed('cask')]).toEqual(['0.9', []]);
});

test('undo of a replacement brings back every app of the cask, also one that was the same', () => {
  const { world } = withOwnApp('suite', 'brew');
  world.write(world.brew.app('Suite Helper.app/Contents/app'), 'mine');
  const before = world.snapshot(world.brew.app(''));
  world.apply();
  world.undo();
  expect(world.snapshot(world.brew.app(''))).toEqual(before);
});

test('an app that is newer than its cask is not replaced', () => {
  const { world, read } = withOwnApp('firefox', '10.0');
  expect(world.niwa('apply', '--yes').stderr).toContain(
    "is at 10.0, which is newer than Homebrew's 1.0",
  );
  expect([read(), archived(world), world.journal().applies]).toEqual(['10.0', [], []]);
});

test.each(['Contents/_MASReceipt/receipt', 'Wrapper/iTunesMetadata.plist'])(
  "an app with the App Store's %s is not handed to brew",
  (receipt) => {
    const { world, app } = withOwnApp('slack');
    world.write(`${app}/${receipt}`, '');
    expect(world.niwa('plan').stdout).toContain('from the App Store');
    expect(world.niwa('apply', '--yes').stderr).toMatch(/from the App Store.*niwa.mas.app/s);
    expect(world.changes()).toEqual([]);
  },
);

test('a cask that brew cannot describe is not installed, and the failure is shown', () => {
  const { world } = withOwnApp('word-pro');
  world.faults({ lies: ['brew info'] });
  expect(world.niwa('apply', '--yes').stderr).toContain('could not look up word-pro');
  expect(world.brew.installed('cask')).toEqual([]);
});

test.each([
  ['its name', 'word-pro', () => {}],
  ['a path that the cask deletes', 'office', () => {}],
  ["macOS's record of its package", 'meetings', (world) => world.brew.runInstaller('meetings')],
])('an app that an installer overwrites, known by %s, is archived first', (_, cask, prepare) => {
  const { world, app } = withOwnApp(cask);
  prepare(world);
  world.write(`${app}/Contents/app`, 'mine');
  world.apply('--verify');
  expect(archived(world)).toEqual(['mine']);
});

test('undo leaves an app that only the finished install shows its installer to have taken over', () => {
  const { world, app } = withOwnApp('meetings');
  expect(world.apply().stdout).toMatch(/took over .*meet.us.app/);
  world.undo();
  expect(world.has(app)).toBe(true);
});

test('undo of an installer that took nothing over uninstalls it, with a copy', () => {
  const world = new World();
  world.config('niwa.brew.cask "meetings"');
  world.apply();
  expect(world.undo().stdout).toContain('is kept in');
  expect([fs.readdirSync(world.brew.app('')), archived(world)]).toEqual([[], ['brew']]);
});

test('a brew that outlives a killed niwa is waited for, and the app that it then deletes comes back', async () => {
  const { world, read } = withOwnApp('faulty');
  world.faults({ signalAt: ['outliving faulty', 'SIGKILL'] });
  expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
  const terminal = onTerminal(world, 'undo', '--yes');
  await terminal.answer('Waiting for the brew', '');
  world.faults({});
  await terminal.ended;
  expect([read(), world.brew.installed('cask')]).toEqual(['mine', []]);
});

test('a copy that niwa 0.3.0 left beside an app when it was killed comes back', () => {
  const { world, app, read } = withOwnApp('faulty');
  world.faults({ signalAt: ['rolling back faulty', 'SIGKILL'] });
  world.niwa('apply', '--yes');
  const log = `${world.state}/intents.jsonl`;
  world.write(log, world.read(log).replace(/"copies":\[.*?\]/, `"kept":["${app}"]`));
  world.write(world.brew.app('.Faulty.app.niwa-kept/Contents/app'), 'kept beside');
  world.undo();
  expect(read()).toBe('kept beside');
});

test('an app comes back from an archive that is on another disk', (context) => {
  const { world, read } = withOwnApp('faulty');
  const device = (folder) => fs.statSync(folder, { throwIfNoEntry: false })?.dev;
  const disk = ['/dev/shm', '/tmp'].find(
    (each) => device(each) && device(each) !== device(world.folder),
  );
  context.skip(!disk, 'there is no second disk to put the archive on');
  world.env.XDG_STATE_HOME = fs.mkdtempSync(`${disk}/niwa-test-`);
  onTestFinished(() => fs.rmSync(world.env.XDG_STATE_HOME, { recursive: true }));
  expect(world.niwa('apply', '--yes').stderr).toContain('Faulty.app is as it was');
  expect([read(), fs.readdirSync(world.brew.app(''))]).toEqual([
    'mine',
    ['Faulty Helper.app', 'Faulty.app'],
  ]);
});

test.runIf(process.getuid() === 0)("an app of root's that comes back is given back to root", () => {
  const { world, app } = withOwnApp('faulty');
  world.program('chown', 'echo "$SUDO_USER $*" >> "$HOME/chowned"');
  world.dropRights();
  fs.chownSync(app, 0, 80);
  fs.chmodSync(app, 0o777);
  world.niwa('apply', '--yes');
  expect(world.read('~/chowned')).toBe(`me -hR 0:80 ${app}\n`);
});
