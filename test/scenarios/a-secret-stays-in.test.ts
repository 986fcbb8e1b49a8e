import fs from 'node:fs';
import { expect, test } from 'vitest';
import { sha256 } from '../support/upstream.ts';
import { World } from '../support/world.ts';

const TOKEN = ['ghp', sha256('made up').slice(0, 36)].join('_');
const RENDERED =
  'niwa.file("~/d/netrc", { content = niwa.render("is {t}", { t = niwa.secret("t") }) })';
const stored = (world) =>
  JSON.stringify([
    world.snapshot(world.state),
    fs
      .readdirSync(`${world.env.XDG_CACHE_HOME}/niwa`)
      .filter((name) => name !== 'code')
      .map((name) => world.read(`${world.env.XDG_CACHE_HOME}/niwa/${name}`)),
  ]);

function withSecret() {
  const world = new World();
  world.config();
  world.piping('canary', 'add', 'secret', 't');
  return world;
}

test('a credential in a preference is on no screen, and a refusal keeps only its digest', () => {
  const world = new World();
  world.config('niwa.defaults("org.example", { login = "none", nested = { list = { "none" } } })');
  world.apply();
  world.set('org.example', { login: TOKEN, nested: { list: [TOKEN] } });
  for (const line of [
    'plan --diff',
    'plan --json',
    'pull',
    'pull --json',
    'explain nested',
    'apply --yes',
  ])
    expect(world.niwa(...line.split(' ')).output).not.toContain(TOKEN);
  expect(world.niwa('plan').stdout).toContain('a credential, not shown');

  world.ok('pull', '--never', 'org.example:login', 'org.example:nested');
  expect(world.proposals()).toEqual([]);
  expect(stored(world)).not.toContain(TOKEN);
  world.set('org.example', { login: 'another' });
  expect(world.proposals()).toEqual(['defaults:org.example:login']);
});

test('a diff hides a line that holds a credential, and shows the rest', () => {
  const world = new World();
  world.config('niwa.file("~/a", { content = "one\\n" })');
  world.write('~/a', `two\nexport GITHUB_TOKEN=${TOKEN}\n`);
  expect(world.niwa('plan', '--diff').stdout).toContain('-two\n-(a credential, not shown)\n+one');
});

test('a file that comes to hold a secret is made private, and leaves no plain copy behind', () => {
  const world = withSecret();
  world.config('niwa.file("~/d/netrc", { source = "@self/files/netrc" })');
  for (const text of ['was canary', 'is canary']) {
    world.write('@self/files/netrc', text);
    world.apply();
  }
  world.config(RENDERED);
  world.apply('--verify');
  expect(world.mode('~/d/netrc')).toBe(0o600);
  expect(stored(world)).not.toContain('canary');

  fs.chmodSync(world.path('~/d/netrc'), 0o644);
  expect(world.states()).toEqual({ 'file:~/d/netrc': 'drift' });
  fs.chmodSync(world.path('~/d/netrc'), 0o600);
  world.undo();
  world.undo();
  expect(world.read('~/d/netrc')).toBe('was canary');
});

test('a secret file is known by another path too', () => {
  const world = withSecret();
  world.config(RENDERED);
  world.apply();
  world.link('~/alias', '~/d');
  world.config();
  expect(world.niwa('add', 'file', '~/alias/netrc').stderr).toContain('must not enter the repo');
  world.config('niwa.file("~/alias/netrc", { content = "plain" })');
  expect(world.niwa('plan', '--diff').output).not.toContain('canary');
  world.apply('--force');
  expect(stored(world)).not.toContain('canary');
});
