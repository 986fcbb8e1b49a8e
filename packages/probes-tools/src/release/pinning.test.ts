import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { archivedText } from '../../../../test/support/archived-folders.ts';
import { sha256, Upstream } from '../../../../test/support/upstream.ts';
import { pickAssets } from './assets.ts';

const PAGE = '<!DOCTYPE html>\n<title>Sign in</title>';
const ASSET = 'tool-macos.tar.gz';
const LOCK = '@self/niwa.lock';

async function pinned(options = '') {
  const upstream = await Upstream.start();
  const release = (tag, files) =>
    upstream.release('acme/tool', tag, { [ASSET]: upstream.archive(ASSET, files) });
  release('v1', { tool: 'one', more: 'more', most: 'most' });
  const world = upstream.world();
  world.config(`niwa.github_release { repo = "acme/tool", ${options} }`);
  world.ok('update');
  return { upstream, world, release };
}

test.each([
  [
    'a web page',
    (upstream) => upstream.release('acme/tool', 'v2', { 'tool-macos': PAGE }),
    'gave a web page',
  ],
  [
    'no archive',
    (upstream) => upstream.release('acme/tool', 'v2', { [ASSET]: 'x' }),
    'opens neither',
  ],
  [
    'without its program',
    (_, release) => release('v2', { more: '', other: '' }),
    'no file called tool',
  ],
  ['without one of `also`', (_, release) => release('v2', { tool: '' }), 'no file called more'],
  [
    'a web page for another machine, with no digest',
    (upstream) =>
      upstream.release(
        'acme/tool',
        'v2',
        { 'tool-macos': '', 'tool-linux-x64': PAGE },
        { digests: false },
      ),
    'tool-linux-x64 gave a web page',
  ],
])('a release that is %s is not pinned', async (_, publish, message) => {
  const { upstream, world, release } = await pinned('also = { "more" }');
  const before = world.read(LOCK);
  publish(upstream, release);
  expect(world.niwa('update').stderr).toContain(message);
  expect(world.read(LOCK)).toBe(before);
});

test('the programs of one release cost one question and one download for each verb', async () => {
  const { upstream, world } = await pinned('also = { "more", "most" }');
  world.apply('--verify');
  world.ok('update');
  world.ok('check', '--upstream');
  const [ask, download] = [
    '/repos/acme/tool/releases/latest',
    `/acme/tool/releases/download/v1/${ASSET}`,
  ];
  expect(upstream.requests().map((line) => line.trim())).toEqual([
    ask,
    download,
    download,
    ask,
    ask,
  ]);
});

test.each([
  ['at the same pin', 'one'],
  ['as the pin moves', 'two'],
])('`bin` trades places with one of `also` %s, and needs no force', async (_, version) => {
  const { world, release } = await pinned('also = { "more" }');
  world.apply();
  world.config('niwa.github_release { repo = "acme/tool", bin = "more", also = { "tool" } }');
  if (version === 'two') release('v2', { tool: 'two', more: 'more two' });
  world.ok('update');
  world.apply('--verify');
  expect([world.read('~/.local/bin/tool'), world.proposals()]).toEqual([version, []]);
});

test('a program that was edited is still protected when it trades places', async () => {
  const { world } = await pinned('also = { "more" }');
  world.apply();
  world.write('~/.local/bin/more', 'mine');
  world.config('niwa.github_release { repo = "acme/tool", bin = "more", also = { "tool" } }');
  world.niwa('apply', '--yes');
  expect(world.read('~/.local/bin/more')).toBe('mine');
});

test('a program that can no longer be run is missing, and apply mends it', async () => {
  const { world } = await pinned();
  world.apply();
  world.write('~/.local/bin/tool', 'one', 0o644);
  expect(Object.values(world.states())).toEqual(['missing']);
  world.apply('--verify');
  expect(world.mode('~/.local/bin/tool')).toBe(0o755);
});

test('programs that have lost their folders get them back, and what was added there is archived', async () => {
  const { world, release } = await pinned('also = { "more" }');
  release('v2', { 'x/bin/tool': 'tool', 'x/bin/more': 'more', 'x/lib/runtime': 'needed' });
  world.ok('update');
  world.apply('--verify');
  const tree = world.linkText('~/.local/bin/more').replace(/\/bin\/more$/, '');
  world.remove(`${tree}/lib`);
  world.write(`${tree}/notes`, 'mine');
  expect(Object.values(world.states())).toEqual(['missing', 'missing']);
  world.apply('--verify');
  expect(world.read(`${tree}/lib/runtime`)).toBe('needed');
  expect(archivedText(world, 'github_release:acme/tool')).toContain('mine');
});

test('a program that is only gzipped is installed', async () => {
  const { upstream, world } = await pinned();
  upstream.release('acme/tool', 'v2', { 'tool-aarch64-apple-darwin.gz': gzipSync('two') });
  world.ok('update');
  world.apply('--verify');
  expect([world.read('~/.local/bin/tool'), world.mode('~/.local/bin/tool')]).toEqual([
    'two',
    0o755,
  ]);
});

test.each([
  [['t-macos.bz2', 't-macos.xz', 't-macos.gz'], 't-macos.gz'],
  [['t-macos-arm64.gz', 't-macos.tar.bz2', 't-macos.zip'], 't-macos.zip'],
  [['t-macos.sbom.json.gz', 't-macos.dmg.bz2', 't-macos.tar.bz2'], 't-macos.tar.bz2'],
])('of %j, %s is taken', (names, best) => {
  expect(pickAssets(names, 'darwin-arm64')).toEqual([best]);
});

test('update resolves afresh a pin that disagrees with itself, whichever pin was asked for', async () => {
  const { world } = await pinned();
  world.config('niwa.github_release { repo = "acme/tool" }', 'niwa.mise.tool { go = "1" }');
  world.ok('update');
  const sound = world.read(LOCK);
  world.write(LOCK, sound.replace(/^sha256 = .*/m, `sha256 = "${sha256('other')}"`));
  expect(world.niwa('plan').stderr).toMatch(/`niwa\s+update`\s+resolves/);
  expect(world.ok('update', 'go').stdout).toContain('not valid → 1');
  expect(world.read(LOCK)).toBe(sound);
});

test('a pin that is not valid, and that no line here declares, leaves the lock with a word', async () => {
  const { world } = await pinned();
  const sound = world.read(LOCK);
  world.write(LOCK, `${sound}\n[mise.node]\nversion = 22\n`);
  expect(world.json('update').changes).toMatchObject([{ name: 'node', change: 'removed' }]);
  expect(world.read(LOCK)).toBe(sound);
});
