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

test.each([
  ['-----BEGIN OPENSSH PRIVATE', ' KEY-----', '-----END OPENSSH PRIVATE KEY-----'],
  ['PuTTY-User', '-Key-File-3: ssh-ed25519', 'Private-MAC: 00'],
])('a diff hides a private key from %s to its end', (start, rest, end) => {
  const world = new World();
  world.config('niwa.file("~/a", { content = "one\\n" })');
  world.write('~/a', `${start}${rest}\r\nbody\r\nmore\r\n${end}\r\nafter\n`);
  expect(world.niwa('plan', '--diff').stdout).toContain(
    `${'-(a credential, not shown)\n'.repeat(4)}-after`,
  );
});

test('a token that only a description quotes is hidden too', () => {
  const world = new World();
  world.config(
    'niwa.service { label = "org.example.a", program = { "/bin/echo", "hi" }, keepalive = true }',
  );
  world.apply();
  const plist = '~/Library/LaunchAgents/org.example.a.plist';
  world.write(plist, world.read(plist).replace('>hi<', `>${TOKEN}<`));
  expect(world.niwa('explain', 'org.example.a').stdout).toMatch(
    /actual +\(a credential, not shown/,
  );
});

test('a script that takes the place of a secret file can be run', () => {
  const world = withSecret();
  world.config(RENDERED);
  world.apply();
  world.write('@self/files/script', '#!/bin/sh\n');
  fs.chmodSync(world.path('@self/files/script'), 0o755);
  world.config('niwa.file("~/d/netrc", { source = "@self/files/script" })');
  world.apply('--verify');
  expect(world.mode('~/d/netrc')).toBe(0o700);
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
  expect(world.ok('explain', '~/d/netrc').stdout.match(/, sealed\)/g)).toHaveLength(2);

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

test('a file that is forgotten is still known to hold a secret', () => {
  const world = withSecret();
  world.config(RENDERED, 'niwa.dock { autohide = true }');
  world.apply();
  world.changes();
  world.ok('forget', '~/d/netrc', 'dock.autohide');
  expect(world.changes()).toEqual([]);
  expect(world.niwa('add', 'file', '~/d/netrc').stderr).toContain('must not enter the repo');
});

const PASSWORD = ['plum', 'Tree', '42'].join('');

test.each([
  ['a misspelt field', `niwa.file("~/a", { contnet = "${TOKEN}" })`, 'has no field "contnet"'],
  ['a wrong type', `niwa.dock { tilesize = "${TOKEN}" }`, 'got a string (a credential, not'],
  ['a syntax error', `local t = "${TOKEN}" "`, 'init.luau:2'],
  ['an error of its own', `error("refused ${TOKEN} today")`, 'not shown) today'],
  [
    'a value that only its name gives away',
    `niwa.defaults("org.example", { a = 1 }) niwa.service { label = "a.b", program = { "/bin/a" }, env = { DB_PASSWORD = "${PASSWORD}\\0" } }`,
    'init.luau:2',
  ],
  [
    'an address that is cut before its host',
    `niwa.dock { tilesize = "https://me:${PASSWORD}${'a'.repeat(60)}@example.invalid" }`,
    'for "tilesize"',
  ],
  [
    'a conflict',
    `niwa.file("~/a", { content = "${TOKEN}" })\nniwa.file("~/a", { content = "" })`,
    '2 | (a credential, not shown)',
  ],
])('%s on a line with a credential does not show it', (_, line, said) => {
  const world = new World();
  world.config(line);
  expect(world.niwa('plan').stderr).toContain(said);
  for (const verb of ['plan --json --debug', 'check', 'doctor', 'doctor --json'])
    expect(world.niwa(...verb.split(' ')).output).not.toMatch(new RegExp(`${TOKEN}|${PASSWORD}`));
});

test("a failed command's output is shown without its credentials", () => {
  const world = new World();
  world.write('~/said', `denied: ${TOKEN} has expired\n`);
  world.config('niwa.run("/bin/cat ~/said >&2; exit 1", { creates = "~/never" })');
  for (const flags of [[], ['--json']]) {
    const { output } = world.niwa('apply', '--yes', ...flags);
    expect(output).toContain('denied: (a credential, not shown) has expired');
    expect(output).not.toContain(TOKEN);
  }
});

test('a clone that holds no config is named without the login in its address', () => {
  const origin = new World();
  origin.write('@self/README', '');
  origin.commit();
  const world = new World();
  const url = `https://me:${PASSWORD}@example.invalid/dotfiles`;
  world.write('~/.gitconfig', `[url "${origin.repo}"]\ninsteadOf = ${url}\n`);
  const { output } = world.niwa('init', url, '--apply', '--yes', '--json', '--debug');
  expect(output).toContain(
    'https://(a credential, not shown)@example.invalid/dotfiles has no init',
  );
  expect(output).not.toContain(PASSWORD);
});
