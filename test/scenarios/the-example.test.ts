import fs from 'node:fs';
import { Real } from '@niwa/model';
import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const withoutLibrary = (snapshot) =>
  Object.fromEntries(
    Object.entries(snapshot).filter(([name]) => !/^(Library|\.homebrew)/.test(name)),
  );

test('on a used Mac it converges, a second apply changes nothing, and undo restores everything', () => {
  const world = new World({ spawns: true });
  world.useExample();
  world.faults({ name: 'studio', savesLate: true });
  world.write('~/.zshrc', 'mine\r\n', 0o640);
  world.link('~/.gitconfig', 'dotfiles/gitconfig');
  world.brew.pour('pcre2');
  const preferences = {
    'com.apple.dock': {
      tilesize: new Real(37),
      'persistent-apps': [{ GUID: 7, book: Uint8Array.of(1) }],
      other: 1,
    },
    NSGlobalDomain: { KeyRepeat: '6' },
    'com.apple.finder': {},
    'com.apple.screencapture': {},
    'com.knollsoft.Rectangle': {},
  };
  for (const [domain, values] of Object.entries(preferences))
    world.preferences.write(domain, values);
  const before = withoutLibrary(world.snapshot());

  expect(world.json('plan').resources).toBeGreaterThanOrEqual(40);
  world.apply('--force', '--verify');
  expect(world.preferences.read('com.apple.dock')['persistent-apps']).toHaveLength(3);
  world.ok('plan');

  const [home, journal] = [world.snapshot(), world.read(`${world.state}/journal.json`)];
  world.calls();
  expect(world.apply().stdout).toContain('Nothing was changed');
  expect(world.changes()).toEqual([]);
  expect([world.snapshot(), world.read(`${world.state}/journal.json`)]).toEqual([home, journal]);

  world.undo();
  expect(withoutLibrary(world.snapshot())).toEqual(before);
  for (const [domain, values] of Object.entries(preferences)) {
    expect(world.preferences.read(domain)).toStrictEqual(values);
  }
  expect([world.brew.installed('formula'), world.brew.installed('cask')]).toEqual([['pcre2'], []]);
  expect(world.journal()).toMatchObject({ applies: [] });
});

test('on Linux it manages the files and links, and skips what only a Mac has', () => {
  const world = new World({ platform: 'linux', spawns: true });
  world.useExample();
  expect(world.apply('--verify').stdout).toMatch(/skipped +brew.cask:firefox +macOS only/);
  expect(world.read('~/.zshrc')).toBe(world.read('@self/files/zshrc'));
  expect(world.linkText('~/.config/nvim')).toBe(world.path('@self/files/nvim'));
  expect(new Set(Object.values(world.states()))).toEqual(new Set(['in-sync', 'skipped']));
});

test('a sandbox runs no program that changes anything, and leaves nothing behind', () => {
  const world = new World({ spawns: true });
  world.useExample();
  const before = world.snapshot(world.folder);
  expect(world.ok('apply', '--sandbox', '--verify').stdout).toContain('rehearsed');
  expect(world.calls()).toEqual(['scutil --get LocalHostName']);
  expect(world.snapshot(world.folder)).toEqual(before);
});

test('a kept sandbox takes absolute targets, and no link leads out of it', () => {
  const world = new World({ spawns: true });
  const sandbox = ['--sandbox-dir', `${world.folder}/box`];
  world.config(
    'niwa.file("/etc/motd", { content = "hello" })',
    'niwa.dock { autohide = true }',
    'niwa.link("~/out", { to = "../../home" })',
    'niwa.file("~/out/escaped", { content = "" })',
  );
  expect(world.niwa('apply', ...sandbox).stderr).toContain('leads out of the sandbox');
  expect(world.read(`${world.folder}/box/root/etc/motd`)).toBe('hello');
  expect(world.read(`${world.folder}/box/home/Library/Preferences/com.apple.dock.plist`)).toContain(
    '<true/>',
  );
  expect(fs.readdirSync(world.home)).toEqual([]);
  world.ok('undo', ...sandbox);
  expect(world.has(`${world.folder}/box/root/etc`)).toBe(false);
});

test('a converged plan of 200 resources starts one process for each domain, and no other', () => {
  const world = new World({ spawns: true });
  const range = (length) => Array.from({ length }, (_, index) => index);
  for (const n of range(80)) {
    world.write(world.brew.at(`Cellar/f${n}/1.0/INSTALL_RECEIPT.json`), '{}');
    world.link(world.brew.at(`opt/f${n}`), `../Cellar/f${n}/1.0`);
  }
  for (const n of range(6)) {
    world.preferences.write(
      `org.example.d${n}`,
      Object.fromEntries(range(9).map((key) => [`k${key}`, key])),
    );
  }
  world.config(
    'for n = 0, 79 do niwa.brew.formula("f" .. n) end',
    'for n = 0, 59 do niwa.file("~/f" .. n, { content = "" }) end',
    'for n = 0, 59 do niwa.defaults("org.example.d" .. n // 10, { ["k" .. n % 10] = n % 10 }) end',
  );
  world.apply();
  world.calls();
  expect(world.json('plan')).toMatchObject({ resources: 200, pending: 0 });
  expect(world.calls().sort()).toEqual(range(6).map((n) => `defaults export org.example.d${n} -`));
});

test('plan --json is one line, with the fields that scripts rely on', () => {
  const world = new World({ spawns: true });
  world.write('~/b', 'mine');
  world.config('niwa.file("~/a", { content = "" })', 'niwa.file("~/b", { content = "" })');
  expect(world.niwa('plan', '--json').stdout).toBe(
    '{"items":[' +
      '{"action":"create","detail":null,"identity":"file:~/a","location":"init.luau:2","state":"pending","unit":"init"},' +
      '{"action":"change","detail":"the content differs","identity":"file:~/b","location":"init.luau:3","state":"protected","unit":"init"}' +
      '],"orphans":[],"pending":2,"resources":2,"unchecked":0,"version":1}\n',
  );
});
