import fs from 'node:fs';
import { expect, test } from 'vitest';
import { withPam } from '../../packages/probes-system/src/touch-id/contract.ts';
import { Origin } from '../support/origin.ts';
import { Upstream } from '../support/upstream.ts';

const CONFIG = fs.readFileSync(new URL('../fixtures/every-call.luau', import.meta.url), 'utf8');
// A call that has just one shape is tried well enough by its kind's contract case.
const CASES = Object.values(
  import.meta.glob('../../packages/*/src/*/contract.ts', { eager: true, import: 'default' }),
)
  .flat()
  .map(({ line }) => line)
  .join('\n');

test('a config with every call in every shape converges, and undo restores what it can and names the rest', async () => {
  const upstream = await Upstream.start();
  for (const name of ['one', 'two', 'three']) upstream.publish(name, '1.0.0');
  for (const repo of ['acme/a', 'acme/b']) upstream.release(repo, 'v1', { 'x-macos': repo });
  upstream.module('acme/shared', {
    'init.luau': 'require("@niwa").file("~/shared", { content = "" })',
  });
  const world = upstream.world();
  world.faults({ npm: upstream.npm, keychain: { token: 'k' } });
  world.env.npm_config_prefix = world.path('~/.npm-global');
  new Origin(world, '~/.origin', { a: '' });
  upstream.put('file', '');
  upstream.put('kit', upstream.archive('kit.tgz', { a: '' }));
  world.write('@self/init.luau', CONFIG.replaceAll('http://127.0.0.1:9', upstream.url));
  world.write('@self/files/tree/a', 'a');
  world.module('hosts/air.luau', 'niwa.dock { tilesize = 64 }');
  world.write(`${world.brew.app('Safari.app')}/x`, '');
  for (const name of ['hosts', 'shells']) world.write(`${world.etc}/${name}`, '# mine\n');
  world.byHand('systemsetup', '-settimezone', 'GMT');
  world.write('~/go/bin/mine', '');
  withPam(world);
  world.ok('init');
  const [, api] = world.read('~/.local/share/niwa/types/init.luau').split('export type Niwa');
  const members = Array.from(api.matchAll(/--- .*\n +(\w+):/g), ([, name]) => name);
  expect(
    members.filter((name) => !new RegExp(`niwa\\.(\\w+\\.)?${name}\\b`).test(CONFIG + CASES)),
  ).toEqual([]);

  world.ok('update');
  const visible = () => [
    fs.readdirSync(world.home).filter((name) => /^[a-z]/.test(name)),
    fs.readdirSync(world.path('~/Library/LaunchAgents')),
    world.snapshot(world.etc),
    world.snapshot('~/go'),
    ...['formula', 'cask'].map((type) => world.brew.installed(type)),
    ...['mas', 'launchd'].map((name) => world.memory(name)),
    ...['com.apple.dock', 'com.apple.finder', 'org.example'].map((domain) =>
      world.preferences.read(domain),
    ),
  ];
  const before = visible();
  world.apply('--dirty', '--verify');
  world.ok('plan');

  const { ok, steps } = world.json('undo', '--yes');
  const rest = steps
    .filter(({ outcome }) => outcome !== 'reversed')
    .map(({ identity, outcome }) => `${outcome} ${identity}`);
  expect([ok, rest]).toEqual([
    true,
    [
      'irreversible once:first',
      'irreversible run:echo once',
      'irreversible run:echo changed',
      'irreversible run:: > ~/.made',
    ],
  ]);
  expect(visible()).toEqual(before);
  expect(world.has('~/.local/bin')).toBe(false);
});
