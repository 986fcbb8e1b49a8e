import fs from 'node:fs';
import { Real } from '@niwa/model';
import { expect, test } from 'vitest';
import { DATA } from '../support/data.ts';
import { CHECKOUT, World } from '../support/world.ts';

const SCRIPT = fs.readFileSync(`${CHECKOUT}/test/fixtures/setup-script.txt`, 'utf8');

function importing(world, text, name = '~/setup') {
  world.write(name, text);
  return world.json('import', world.path(name));
}

test('a settings script imports, converges and undoes', () => {
  const world = new World();
  world.set('NSGlobalDomain', { AppleInterfaceStyle: 'Dark' });
  world.set('com.apple.symbolichotkeys', { AppleSymbolicHotKeys: { 65: { enabled: true } } });
  const { notCarried } = importing(world, SCRIPT);
  expect(notCarried.map(({ line }) => line)).toEqual([33, 36, 41, 42]);
  expect(world.changes()).toEqual([]);

  const desktop = world.read('@self/modules/desktop.luau');
  expect(desktop.match(/tilesize.*/g)).toEqual(['tilesize = 44,']);
  expect(desktop).toContain(
    '  -- Typing\n  KeyRepeat = 2,\n  InitialKeyRepeat = 15, -- trailing comment\n',
  );
  expect(desktop).toContain('"file://" .. niwa.home .. "/Work/"');
  expect(world.read('@self/modules/system.luau')).toContain('niwa.power { all = { sleep = 15 } }');
  world.ok('check');
  expect(world.json('fmt').formatted).toEqual([]);

  world.apply('--dirty', '--verify');
  const stored = (domain) => world.preferences.read(domain);
  expect(stored('NSGlobalDomain')).toStrictEqual({
    KeyRepeat: 2,
    InitialKeyRepeat: 15,
    ApplePressAndHoldEnabled: false,
    AppleLanguages: ['en-GB', 'ja'],
    'com.apple.springing.delay': new Real(0),
  });
  expect(stored('ByHost/NSGlobalDomain')).toEqual({ 'com.apple.mouse.tapBehavior': 1 });
  expect(stored('com.apple.finder')).toEqual({
    ShowPathbar: true,
    FXPreferredViewStyle: 'clmv',
    NewWindowTargetPath: `file://${world.home}/Work/`,
    DesktopViewSettings: { IconViewSettings: { gridSpacing: 90 } },
  });
  expect(stored('com.apple.screencapture').location).toBe(`${world.home}/Pictures/Screen Shots`);
  expect(stored('com.apple.symbolichotkeys').AppleSymbolicHotKeys).toEqual({
    64: { enabled: false },
    65: { enabled: true },
  });
  expect(stored('org.example.editor')).toEqual({
    'Wrap Lines': true,
    Panes: { Outline: true, Width: 240 },
  });
  expect(stored('org.example.mail')).toEqual({ NSUserKeyEquivalents: { Send: '@↩' } });
  expect(stored('org.example.launcher').Order[0]).toEqual({ enabled: '1', name: 'APPS' });
  expect(Object.keys(world.states())).toEqual(
    expect.arrayContaining([
      'defaults:/Library/Preferences/com.apple.loginwindow:GuestEnabled',
      'directory:~/Work',
      'brew.formula:tree',
      'brew.cask:ghostty',
    ]),
  );

  world.undo();
  expect([stored('NSGlobalDomain'), stored('com.apple.finder'), world.has('~/Work')]).toEqual([
    { AppleInterfaceStyle: 'Dark' },
    {},
    false,
  ]);
  world.undo();
  expect(fs.readdirSync(world.repo).filter((name) => name !== 'state')).toEqual(['.git']);
});

test('importing again changes nothing, and neither does a dry run', () => {
  const world = new World();
  const text = `${SCRIPT}\nscutil --set LocalHostName other\n# The end.\n`;
  world.write('~/setup', text);
  expect(world.ok('import', '--dry-run', world.path('~/setup')).stdout).toContain(
    '+  tilesize = 44,',
  );
  expect(fs.readdirSync(world.repo)).toEqual([]);
  importing(world, text);
  const repo = world.snapshot('@self');
  expect(importing(world, text)).toMatchObject({ carried: [], files: [] });
  expect(world.snapshot('@self')).toEqual(repo);
});

test('what contradicts the config is reported, and the rest joins it', () => {
  const world = new World();
  world.config(
    'niwa.dock { tilesize = 48, autohide = true }',
    'niwa.defaults("org.example", { Keys = { a = 1 } })',
  );
  const report = importing(
    world,
    [
      'defaults write com.apple.dock tilesize -int 44',
      'defaults write com.apple.dock autohide -int 1',
      'defaults write org.example Keys -dict-add b 2',
      'defaults write com.apple.dock orientation left',
      'scutil --set LocalHostName "My Mac"',
    ].join('\n'),
  );
  expect(report.notCarried.map(({ line, reason }) => [line, reason])).toEqual([
    [1, 'it contradicts init.luau:2'],
    [3, 'it contradicts init.luau:3'],
    [5, expect.stringContaining('letters, digits')],
  ]);
  expect([report.known, report.carried]).toMatchObject([[{ line: 2 }], [{ line: 4 }]]);
  expect(world.json('check').resources).toBe(4);
});

test.each([
  [{ ComputerName: 'air', HostName: 'air', LocalHostName: 'air' }, 'niwa.hostname("air")'],
  [{ ComputerName: 'An Air', LocalHostName: 'air' }, '{ name = "air", computer_name = "An Air" }'],
  [{ LocalHostName: 'air' }, 'niwa.hostname { name = "air" }'],
  [{ HostName: 'air.test', LocalHostName: 'air' }, '--   scutil --set HostName "air.test"'],
])('the names %j are carried only as far as the script gives them', (names, line) => {
  const world = new World();
  const lines = Object.entries(names).map(([which, name]) => `scutil --set ${which} "${name}"\n`);
  importing(world, `${lines.join('')}brew install jq`);
  expect(world.read('@self/modules/system.luau').split(line)).toHaveLength(2);
});

test('a credential is held back, wherever on a line it stands', () => {
  const world = new World();
  const token = `ghp_${'aB3'.repeat(12)}`;
  const report = importing(
    world,
    `defaults write a.b token ${token}\n# was ${token}\ndefaults write a.b c d # ${token}\nlogin ${token}\ndefaults write a.b e -int ${token}\n`,
  );
  expect(report.notCarried.map(({ line }) => line)).toEqual([1, 4, 5]);
  expect(JSON.stringify([report, world.snapshot('@self')])).not.toContain(token);
  world.ok('check');
});

test('comments and values stay text', () => {
  const world = new World();
  importing(
    world,
    `#[[ open\n#!strict\ndefaults write a.b 'x"]=' -string $'a\\n]] \\\\ \`'\nfoo "two\nniwa.run()"\n`,
  );
  world.apply('--dirty', '--verify');
  expect(world.preferences.read('a.b')).toEqual({ 'x"]=': 'a\n]] \\ `' });
});

test.each([
  ['if true; then', 'not a script that bash would run'],
  [Buffer.from('\uFEFFbrew "jq"', 'utf16le'), 'Save it as UTF-8'],
  [`${'{ '.repeat(100)}:${'; }'.repeat(100)}`, 'nests deeper'],
])('%s is refused, and nothing is written', (text, message) => {
  const world = new World();
  world.write('~/setup', text);
  expect(world.niwa('import', world.path('~/setup')).stderr).toContain(message);
  expect(fs.readdirSync(world.repo)).toEqual([]);
});

const SAVINGS = {
  'CRLF and a BOM': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  tabs: (text) => text.replace(/^(\w+) /gm, '\t$1\t'),
  'single quotes': (text) => text.replace(/"([^"'\n]*)"(?![^\n]*'")/g, "'$1'"),
};

test.runIf(DATA).each(['brewfile-all-types.txt', 'brewfile-dumped.txt'])(
  'every entry of %s is carried or listed, however it was saved',
  (name) => {
    const text = fs.readFileSync(`${DATA}/packages/${name}`, 'utf8');
    const outcome = (saved) => {
      const world = new World();
      return [importing(world, saved, '~/Brewfile'), Object.keys(world.states())];
    };
    const [report, identities] = outcome(text);
    const lines = new Set(
      [...report.carried, ...report.known, ...report.needless, ...report.notCarried].map(
        ({ line }) => line,
      ),
    );
    const entries = text.split('\n').flatMap((line, at) => (/^\w/.test(line) ? at + 1 : []));
    expect([...lines].sort((a, b) => a - b)).toEqual(entries);
    expect(identities).toEqual(
      expect.arrayContaining(['brew.tap:acme/tools', 'brew.formula:ripgrep', 'brew.cask:demo-app']),
    );
    expect(identities.join()).not.toContain('homebrew/');
    // A line's own text is quoted as it was saved.
    const unquoted = (value) =>
      JSON.stringify(value, (key, part) => (key === 'text' ? undefined : part));
    for (const save of Object.values(SAVINGS))
      expect(unquoted(outcome(save(text)))).toBe(unquoted([report, identities]));
  },
);
