import { Real } from '@niwa/model';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const DOCK = 'com.apple.dock';
const body = (world, file = 'init.luau') => world.read(`@self/${file}`).split('\n').slice(1, -1);

function applied(...lines) {
  const world = new World();
  world.config(...lines);
  world.apply();
  return world;
}

test('a deleted key is proposed as niwa.absent, which converges on a second machine', () => {
  const world = applied('niwa.defaults("-g", { AppleInterfaceStyle = "Dark" })');
  world.set('-g', { AppleInterfaceStyle: undefined });
  world.ok('pull', '--all');
  expect(body(world)).toEqual(['niwa.defaults("-g", { AppleInterfaceStyle = niwa.absent })']);
  world.ok('plan');

  const second = new World();
  second.config(...body(world));
  second.set('-g', { AppleInterfaceStyle: 'Dark' });
  second.apply('--verify');
  expect(second.preferences.read('-g')).toEqual({});
  second.undo();
  expect(second.preferences.read('-g')).toEqual({ AppleInterfaceStyle: 'Dark' });

  world.set('-g', { AppleInterfaceStyle: 'Dark' });
  expect(Object.values(world.states())).toEqual(['drift']);
});

test('a cache that saves late is in sync before and after, and nothing is proposed', () => {
  const world = new World();
  world.set(DOCK, { tilesize: 20 });
  world.faults({ savesLate: true });
  world.config('niwa.dock { tilesize = 48, autohide = true }');
  world.apply();
  for (const step of [() => {}, () => world.preferences.save(DOCK)]) {
    step();
    world.ok('plan');
    expect(world.proposals()).toEqual([]);
  }
});

test('only the key that moved changes, though another ends in its name', () => {
  const lines = [
    'niwa.defaults("NSGlobalDomain", {',
    '  InitialKeyRepeat = 2, -- KeyRepeat = 2',
    '  KeyRepeat = 2,',
    '})',
  ];
  const world = applied(...lines);
  world.set('-g', { KeyRepeat: 6 });
  world.ok('pull', '--all');
  expect(body(world)).toEqual(lines.with(2, '  KeyRepeat = 6,'));
});

test("each line that says a key is edited in its own words, and a host's override alone", () => {
  const world = new World();
  world.config(
    'niwa.finder { default_view = "list" } niwa.dock { tilesize = 48 }',
    'niwa.defaults("com.apple.finder", { FXPreferredViewStyle = "Nlsv" })',
    'niwa.host()',
  );
  world.module('hosts/air.luau', 'niwa.dock { tilesize = 64 }');
  world.apply();
  world.set('com.apple.finder', { FXPreferredViewStyle: 'clmv' });
  world.set(DOCK, { tilesize: 70 });
  world.ok('pull', '--all');
  expect([...body(world), ...body(world, 'hosts/air.luau')]).toEqual([
    'niwa.finder { default_view = "column" } niwa.dock { tilesize = 48 }',
    'niwa.defaults("com.apple.finder", { FXPreferredViewStyle = "clmv" })',
    'niwa.host()',
    'niwa.dock { tilesize = 70 }',
  ]);
});

test("a new key joins its domain's table, churn is not proposed, and a 32-bit real is rounded", () => {
  const world = new World();
  world.config('require("@self/modules/desktop")');
  world.module('modules/desktop.luau', 'niwa.dock {', '  autohide = true, -- mine', '}');
  world.apply();
  world.set(DOCK, {
    tilesize: 30,
    'mod-count': 9,
    stamp: new Date(0),
    'autohide-delay': Math.fround(0.1),
  });
  world.ok('pull', '--all');
  expect(body(world, 'modules/desktop.luau')).toEqual([
    'niwa.dock {',
    '  autohide = true, -- mine',
    '  tilesize = 30,',
    '}',
    '',
    'niwa.defaults("com.apple.dock", {',
    '  ["autohide-delay"] = 0.1,',
    '})',
  ]);
});

test('a computed value is never edited, and the line is shown instead', () => {
  const world = applied('local size = 48', 'niwa.dock { tilesize = size }');
  world.set(DOCK, { tilesize: 30 });
  expect(world.ok('pull', '--all').stdout).toMatch(
    /held back.*computed.*\n +niwa.dock \{ tilesize = 30 \}/,
  );
  expect(body(world)[1]).toBe('niwa.dock { tilesize = size }');
});

test('a domain that vanished whole is held back', () => {
  const world = applied('niwa.dock { autohide = true, tilesize = 48 }');
  world.preferences.write(DOCK, {});
  expect(world.ok('pull', '--all').stdout).toContain('2 held back');
});

test.each([
  ['declared', 'niwa.dock { tilesize = 48 }'],
  ['undeclared', ''],
])('never holds for that value of a key that is %s, and another value asks again', (_, line) => {
  const world = applied(line);
  const identity = `defaults:${DOCK}:tilesize`;
  world.set(DOCK, { tilesize: 64 });
  world.ok('pull', '--never', 'dock.tilesize');
  expect(world.proposals()).toEqual([]);
  world.set(DOCK, { tilesize: 65 });
  expect(world.proposals()).toEqual([identity]);
  world.set(DOCK, { tilesize: 64 });
  expect(world.proposals()).toEqual([]);
  expect(world.journal().declined).toEqual([`${line ? 'edit' : 'set'}:${identity}={"Int":64}`]);
});

test('the refusals of niwa 0.1 and a bare identity still hold', () => {
  const world = applied(
    'niwa.dock { tilesize = 48, autohide = true }',
    'niwa.file("~/a", { content = "" })',
  );
  const declined = [
    `edit:defaults:${DOCK}:tilesize={"Int":64}`,
    `defaults:${DOCK}.plist:autohide`,
    'pull:rendered:~/a',
    'add:brew.formula:JQ',
  ];
  world.write(`${world.state}/journal.json`, JSON.stringify({ ...world.journal(), declined }));
  world.set(DOCK, { tilesize: 64, autohide: false });
  world.write('~/a', 'edited');
  for (const name of ['jq', 'fd']) world.brew.pour(name);
  expect(world.proposals()).toEqual(['brew.formula:fd']);
});

test("an orphan's key is deleted only by name, and neither that nor its undo is proposed", () => {
  const world = applied('niwa.dock { tilesize = 48 }');
  world.config();
  world.ok('pull', '--remove', 'dock.tilesize');
  expect([world.preferences.read(DOCK), world.proposals()]).toEqual([{}, []]);
  world.undo();
  world.undo();
  expect([world.preferences.read(DOCK), world.proposals()]).toEqual([{}, []]);
});

test('capture proposes what a command changed in any domain, and opens no container unasked', () => {
  const world = new World();
  world.config('niwa.dock { tilesize = 48 }');
  world.set('org.old', { kept: 1, gone: 1 });
  world.write('~/Library/Containers/org.boxed/Data/x', '');
  world.program(
    'tweak',
    `defaults write org.new "a b" "<true/>"; defaults delete org.old gone; defaults write org.boxed k "$1"
    defaults write ${DOCK} tilesize "<integer>$1</integer>"; defaults write org.old "NSWindow Frame x" "$1"`,
  );
  const captured = world
    .json('capture', '--json', '--', 'tweak', '007')
    .proposals.map(({ line }) => line);
  expect(captured.sort()).toEqual([
    'niwa.defaults("org.new", { ["a b"] = true })',
    'niwa.defaults("org.old", { gone = niwa.absent })',
    'niwa.dock { tilesize = 7 }',
  ]);
  expect(world.calls()).not.toContain('defaults export org.boxed -');

  world.ok('capture', '--all', '--domain', 'org.boxed', '--', 'tweak', '9');
  expect(world.states()).toEqual({
    [`defaults:${DOCK}:tilesize`]: 'in-sync',
    'defaults:org.boxed:k': 'in-sync',
  });
});

test('a call under another name is edited, and an undone pull proposes everything again', () => {
  const world = applied('local set = niwa.defaults', 'set("org.example", { a = 1 })');
  world.set('org.example', { a: 2 });
  world.set(DOCK, { magnification: true });
  expect(world.ok('pull', '--all').stdout).toContain('2 pulled');
  world.undo();
  expect(world.proposals()).toHaveLength(2);
});

test("the Dock's list keeps its spellings, its comments and the apps that this Mac lacks", () => {
  const world = new World();
  const [a, b, c] = ['A', 'B', 'C'].map((name) => `/Applications/${name}.app`);
  const mine = world.path('~/Applications/Mine.app');
  for (const app of [...[a, b, c].map((path) => world.env.NIWA_ROOT + path), mine])
    world.write(`${app}/x`, '');
  const lines = [
    `  "${a}/", -- first`,
    '  "/Applications/Work.app", -- only at work',
    `  "${b}",`,
    '  "~/Applications/Mine.app" -- mine',
  ];
  world.config('niwa.dock { apps = {', ...lines, '} }');
  world.apply();
  const tile = (path) => ({ 'tile-data': { 'file-data': { _CFURLString: `file://${path}/` } } });
  world.set(DOCK, { 'persistent-apps': [mine, a, c].map(tile) });
  world.ok('pull', '--all');
  expect(body(world).slice(1, -1)).toEqual([
    '  "~/Applications/Mine.app", -- mine',
    lines[0],
    lines[1],
    `  "${c}",`,
  ]);
  world.ok('plan');
  world.write(`${world.brew.app('Work.app')}/x`, '');
  expect(Object.values(world.states())).toEqual(['pending']);
});

test('a whole real that is pulled is a real on a second machine', () => {
  const world = applied(
    'niwa.defaults("org.example", { a = { on = true, sizes = { 1 } }, b = 1 })',
  );
  world.set('org.example', { a: { on: 1, sizes: [1, new Real(2)] }, b: new Real(3) });
  world.ok('pull', '--all');
  expect(applied(...body(world)).preferences.read('org.example')).toStrictEqual({
    a: { on: true, sizes: [1, new Real(2)] },
    b: new Real(3),
  });
});

test('the baseline keeps no text in clear, though an older one did, and still tells a change', () => {
  const world = new World();
  const baseline = `${world.state}/baseline.json`;
  world.set(DOCK, { session: 'made-up-secret' });
  world.config('niwa.dock { tilesize = 48 }');
  world.apply();
  const stored = world.read(baseline);
  expect(stored).not.toContain('made-up');
  world.write(baseline, stored.replace(/sha256:\w+/, 'made-up-secret'));
  expect(world.proposals()).toEqual([]);
  world.config('niwa.dock { tilesize = 48 }', 'niwa.file("~/a", { content = "" })');
  world.apply();
  expect([world.read(baseline), world.proposals()]).toEqual([stored, []]);
  world.set(DOCK, { session: 'another' });
  expect(world.proposals()).toEqual([`defaults:${DOCK}:session`]);
});

test("the Dock's folders keep their look, wait until they are there, and are pulled", () => {
  const world = new World();
  const tile = (name, more = {}) => ({
    'tile-data': {
      'file-data': { _CFURLString: `file://${world.home}/${name}/`, _CFURLStringType: 15 },
      ...more,
    },
    'tile-type': 'directory-tile',
  });
  const others = () => world.preferences.read('com.apple.dock')['persistent-others'];
  const downloads = tile('Downloads', { arrangement: 2 });
  for (const name of ['Downloads', 'Work', 'My Notes']) world.write(`~/${name}/a`, '');
  world.set('com.apple.dock', { 'persistent-others': [downloads] });
  world.config('niwa.dock { folders = { "~/Work", "~/Later", "~/Downloads" } }');
  expect(world.apply('--verify').stdout).toContain('Later is not there, so it gets no tile');
  expect(others()).toMatchObject([{ 'tile-type': 'directory-tile' }, downloads]);

  world.set('com.apple.dock', { 'persistent-others': [...others(), tile('My%20Notes')] });
  world.ok('pull', '--all');
  expect(world.read('@self/init.luau')).toContain(
    '{ "~/Work", "~/Later", "~/Downloads", "~/My Notes" }',
  );
  expect(world.niwa('plan').code).toBe(0);
});
