// A look into a guarded folder by `check --notify` ends the run: see support/warm/guarded-folders.ts.
import { createMachine, looksTheSame, Recorder } from '@niwa/machine';
import { expect, test } from 'vitest';
import { openApp } from '../../packages/sdk/src/app.ts';
import { plan } from '../../packages/sdk/src/verbs/plan.ts';
import { World } from '../support/world.ts';

async function statesUnattended({ env, repo: config }) {
  const { items } = await plan(await openApp({ env, config, unattended: true }));
  return items.map(({ state }) => state);
}

const file = (path) => `niwa.file("${path}", { content = "x" })`;

test.each([
  file('~/Documents/notes.md'),
  file('~/downloads/a'),
  file('~/Library/Group Containers/group.example/settings'),
  file('~/Library/Mobile Documents/com~apple~CloudDocs/settings'),
  file('~/linked/settings'),
  'niwa.directory("~/Desktop/Screenshots")',
  'niwa.json("~/Library/Containers/org.example/Data/settings.json", { a = 1 })',
  'niwa.block("~/Documents/list", { name = "a", content = "x" })',
  'niwa.defaults("org.example", { a = 1 })',
  'niwa.dock { folders = { "~/linked" } }',
  'niwa.hidden("~/linked/there", true)',
  'niwa.service { label = "org.example.job", program = { "~/linked/there" }, interval = "1h" }',
])('the watcher skips %s, and still sees the rest', async (line) => {
  const world = new World();
  world.write('~/Library/Containers/org.example/Data/there', '');
  world.write('~/Library/CloudStorage/Drive/there', '', 0o755);
  world.link('~/linked', '~/Library/CloudStorage/Drive');
  world.config(line, file('~/open'));
  world.apply();
  world.write('~/open', 'edited');
  expect(world.ok('check', '--notify').stderr).toBe('file:~/open: changed by hand\n');
  expect(await statesUnattended(world)).toEqual(['skipped', 'drift']);
});

test('the watcher starts no git in a clone that is in a guarded folder', async () => {
  const [world, origin] = [new World(), new World()];
  origin.config();
  origin.commit();
  world.config(`niwa.git("~/Documents/clone", { url = "${origin.repo}" })`);
  world.apply();
  expect(world.ok('check', '--notify').stderr).toBe('');
  expect(await statesUnattended(world)).toEqual(['skipped']);
});

test('a guarded folder source does not hide what is new in another', () => {
  const world = new World();
  world.write('@self/files/a', '');
  world.config(
    'niwa.file("~/Documents/tool", { source = "@self/files" })',
    'niwa.file("~/.tool", { source = "@self/files" })',
  );
  world.apply();
  world.write('~/.tool/new', '');
  expect(world.ok('check', '--notify').stderr).toBe('file:~/.tool/new: not in the config\n');
});

test('a link into a guarded folder is itself still watched', () => {
  const world = new World();
  world.write('~/Documents/notes', '');
  world.config('niwa.link("~/notes", { to = "~/Documents/notes" })');
  world.apply();
  world.remove('~/notes');
  expect(world.ok('check', '--notify').stderr).toContain('~/notes: removed by hand');
});

test('a guarded file whose line is deleted is not taken for gone', () => {
  const world = new World();
  world.config(file('~/Documents/a'));
  world.apply();
  world.config();
  expect(world.ok('check', '--notify').stderr).toBe('');
  expect(world.json('plan').orphans).toEqual(['file:~/Documents/a']);
});

test('a config that is kept in a guarded folder is watched, and nothing beside it', () => {
  const world = new World();
  world.repo = world.path('~/Documents/dotfiles');
  world.config(file('~/Documents/a'), file('~/open'));
  world.apply();
  for (const each of ['~/Documents/a', '~/open']) world.write(each, 'edited');
  expect(world.ok('check', '--notify').stderr).toBe('file:~/open: changed by hand\n');
});

test('a guarded folder on PATH is passed over', () => {
  const world = new World();
  world.write('~/Documents/bin/a', '');
  world.config('niwa.dock { tilesize = 48 }');
  world.apply();
  world.set('com.apple.dock', { tilesize: 32 });
  world.env.PATH = `${world.home}/Documents/bin:${world.env.PATH}`;
  expect(world.ok('check', '--notify').stderr).toContain('tilesize: changed by hand');
});

test('about a guarded path, the watcher is told what the last apply saw', () => {
  const world = new World();
  world.write('~/Documents/work', '');
  world.config(
    `if niwa.exists("~/Documents/work") and not niwa.exists("~/Desktop/home") then ${file('~/a')} end`,
  );
  world.apply();
  world.write('~/a', 'edited');
  expect(world.ok('check', '--notify').stderr).toContain('~/a: changed by hand');
});

test('a guarded path that no apply has asked about gets no wrong answer, and the watcher says why once', () => {
  const world = new World();
  world.write('~/Documents/work', '');
  world.config(`if niwa.exists("~/Documents/work") then ${file('~/a')} end`);
  for (const _ of [1, 2]) world.niwa('check', '--notify');
  expect(world.calls().filter((call) => call.startsWith('osascript'))).toEqual([
    expect.stringContaining('opening ~/Documents can raise a dialog'),
  ]);
});

test('Linux guards no folder', () => {
  const world = new World({ platform: 'linux' });
  world.config(file('~/Documents/a'));
  world.apply();
  world.write('~/Documents/a', 'edited');
  expect(world.ok('check', '--notify').stderr).toContain('~/Documents/a: changed by hand');
});

test('a recording holds whatever changes in a guarded folder, until the link to it moves', () => {
  const world = new World();
  world.write('~/Documents/a', '');
  world.link('~/linked', '~/Documents');
  const machine = () => createMachine({ env: world.env, unattended: true });
  const recorder = new Recorder(machine());
  expect(() => recorder.machine.files.read(world.path('~/linked/a'))).toThrow('~/Documents');

  world.write('~/Documents/a', 'edited');
  expect(looksTheSame(machine(), recorder.recording)).toBe(true);
  world.remove('~/linked');
  expect(looksTheSame(machine(), recorder.recording)).toBe(false);
});
