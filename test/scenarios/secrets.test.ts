import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { credentials } from '../support/credentials.ts';
import { onTerminal } from '../support/terminal.ts';
import { realProgram, World } from '../support/world.ts';

const [OLD, NEW] = ['first-hunter2', 'second-hunter2'];
const NETRC = (user = 'me', from = '"token"') =>
  `niwa.file("~/.netrc", { content = niwa.render("${user} {n} {p}\\n", { n = 1e21, p = niwa.secret(${from}) }) })`;
const rendered = (user, secret) => `${user} 1000000000000000000000 ${secret}\n`;

/** Every file of the machine that holds a secret, in any of its usual encodings. */
function leaks(world) {
  const spellings = [
    'hunter2',
    Buffer.from('hunter2').toString('hex'),
    ...[OLD, NEW].map((each) => btoa(each).slice(0, 16)),
  ];
  return Object.entries(world.snapshot(world.folder))
    .filter(
      ([name, content]) =>
        name !== 'stand-ins/faults.json' && spellings.some((each) => content.includes(each)),
    )
    .map(([name]) => name);
}

function withSecret() {
  const world = new World();
  world.config(NETRC());
  expect(world.piping(`${OLD}\r\n`, 'add', 'secret', 'token').code).toBe(0);
  world.apply('--verify');
  return world;
}

test('a planted secret is in no output, argv, journal, archive or repo file, whatever is run', () => {
  const world = withSecret();
  expect([world.read('~/.netrc'), world.mode('~/.netrc')]).toEqual([rendered('me', OLD), 0o600]);
  world.write('~/.netrc', rendered('edited', OLD));
  const outputs = [world.piping(NEW, 'add', 'secret', 'token').output];

  const verbs = world.ok('--help').stdout.match(/(?<=^ {2}niwa )[a-z-]+/gm);
  const lines = [
    '',
    'plan --diff',
    'explain ~/.netrc',
    'edit ~/.netrc',
    'import home',
    'pull --all',
    'pull ~/.netrc',
    'add file ~/.netrc',
    'capture --all -- git --version',
    'apply --sandbox',
    'apply --yes --force --verify',
    'undo --yes',
    'apply --yes --force',
    'remove ~/.netrc',
    'remove --yes ~/.netrc',
    'undo --yes',
    'seal-key backup',
    'check --notify',
    'doctor --deep',
    'export --markdown',
    'completion zsh',
    'forget ~/.netrc',
    'sync --yes',
    'upgrade --yes',
    ...'history fmt init update machines tag migrate uninstall'.split(' '),
  ];
  expect(verbs.filter((verb) => !lines.some((line) => line.startsWith(verb)))).toEqual([]);
  for (const line of lines) {
    for (const form of ['-v', '--json'])
      outputs.push(world.niwa('--debug', form, ...line.split(' ').filter(Boolean)).output);
  }
  expect(outputs.join('')).not.toContain('hunter2');
  expect(leaks(world)).toEqual(['home/.netrc']);
});

test('a rotation lands alone or when forced, and undo unseals what was there', () => {
  const world = withSecret();
  world.piping(NEW, 'add', 'secret', 'token');
  expect(Object.values(world.states())).toEqual(['pending']);
  world.apply();
  expect(world.read('~/.netrc')).toBe(rendered('me', NEW));

  world.write('~/.netrc', rendered('edited', NEW));
  world.piping(OLD, 'add', 'secret', 'token');
  world.apply('--force');
  expect(world.read('~/.netrc')).toBe(rendered('me', OLD));
  world.undo();
  expect(world.read('~/.netrc')).toBe(rendered('edited', NEW));
});

test.each([
  ['a plain source', 'niwa.file("~/.netrc", { source = "@self/netrc" })'],
  ['a link', 'niwa.link("~/.netrc", { to = "@self/netrc" })'],
])('redeclared as %s, a secret is still neither shown, pulled nor archived plain', (_, line) => {
  const world = withSecret();
  world.write('@self/netrc', 'plain\n');
  world.config(line);
  world.write('~/.netrc', rendered('edited', OLD));
  expect(world.niwa('plan', '--diff').output).not.toContain('hunter2');
  expect(world.ok('pull', '--all').stdout).toMatch(/held back +\w+:~\/.netrc +it holds a secret/);
  world.apply('--force');
  expect(leaks(world)).toEqual([]);
});

test('plan reads no value from the keychain, and apply reads it exactly or says why not', () => {
  const world = new World();
  world.config(NETRC());
  expect(world.niwa('plan').stderr).toMatch(
    /no secret called "token" in the keychain \(service "niwa"\) or at secrets\/token.age.*init.luau:2/s,
  );
  for (const token of [' "quoted" ', 'cafe', 'two\nlinés']) {
    world.faults({ keychain: { token } });
    world.apply();
    expect(world.read('~/.netrc')).toBe(rendered('me', token));
  }
  world.calls();
  world.faults({ keychain: { token: 'rotated' }, keychainLocked: true });
  world.ok('plan');
  expect(world.calls()).toEqual(['security find-generic-password -s niwa -a token']);
  expect(world.niwa('apply', '--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('unlock-keychain'),
  });
});

test('1Password is asked by reference, and only by apply', () => {
  const world = new World();
  world.config(NETRC('me', '{ name = "op://vault/item/field", from = "op" }'));
  expect(Object.values(world.states())).toEqual(['pending']);
  world.program('op', 'echo "$1 $2"');
  world.apply();
  expect(world.read('~/.netrc')).toBe(rendered('me', 'read op://vault/item/field'));
});

test('on a terminal, a secret is not echoed', async () => {
  const world = new World();
  world.config(NETRC());
  const session = onTerminal(world, 'add', 'secret', 'token');
  await session.answer('The value of token:', `${OLD}\r`);
  expect(await session.ended).toMatchObject({ code: 0 });
  expect(session.raw()).not.toContain('hunter2');
  world.apply();
  expect(world.read('~/.netrc')).toBe(rendered('me', OLD));
});

test('no key or backup is replaced unasked, and a key that is set aside still opens its secrets', () => {
  const [world, other] = [withSecret(), withSecret()];
  expect(other.piping('phrase\n', 'seal-key', 'backup').code).toBe(0);
  world.write(
    '@self/secrets/seal-key.age',
    Buffer.from(other.snapshot('@self')['secrets/seal-key.age'].slice(7), 'latin1'),
  );
  for (const action of ['backup', 'restore'])
    expect(world.piping('phrase\n', 'seal-key', action).stderr).toContain('--force');
  expect(world.piping('phrase\n', 'seal-key', 'restore', '--force').code).toBe(0);
  expect(world.read(`${world.state}/seal.key`)).toBe(other.read(`${other.state}/seal.key`));
  world.apply('--verify');
  expect(world.piping('x', 'add', 'secret', 'second').stderr).toContain(
    'a key that this machine lacks',
  );
});

test.skipIf(!realProgram('age'))(
  'the real age opens what niwa seals, and niwa what age does',
  () => {
    const world = withSecret();
    const key = `${world.state}/seal.key`;
    const age = (input, ...args) =>
      execFileSync(realProgram('age'), args, { input, encoding: 'utf8' });
    expect(age('', '-d', '-i', key, world.path('@self/secrets/token.age'))).toBe(OLD);
    for (const [secret, flags] of [
      [NEW, []],
      ['armoured', ['--armor']],
    ]) {
      age(`${secret}\n`, '-e', '-i', key, '-o', world.path('@self/secrets/token.age'), ...flags);
      world.apply();
      expect(world.read('~/.netrc')).toBe(rendered('me', secret));
    }
    const archived = world
      .json('explain', '~/.netrc')
      .archived.map((copy) => age('', '-d', '-i', key, copy));
    expect(archived.sort()).toEqual([rendered('me', OLD), rendered('me', NEW)]);
  },
);

test('a file that undo unseals is still kept from diffs and from the repo', () => {
  const world = withSecret();
  world.undo();
  world.write('~/.netrc', `mine ${OLD}\n`);
  world.apply('--force');
  world.undo();
  world.write('@self/plain', 'plain');
  world.config('niwa.file("~/.netrc", { source = "@self/plain" })');
  expect(world.niwa('plan', '--diff').output + world.niwa('pull', '~/.netrc').output).not.toContain(
    OLD,
  );
  expect(leaks(world)).toEqual(['home/.netrc']);

  world.apply('--force');
  world.write('~/.netrc', 'edited');
  world.ok('pull', '--all');
  expect(world.read('@self/plain')).toBe('edited');
});

test('no secret is replaced from a machine, or a sandbox, that cannot open it', () => {
  const world = withSecret();
  const repo = world.snapshot('@self');
  expect(world.piping('x', '--sandbox-dir', 'rehearsal', 'add', 'secret', 'token').code).toBe(1);
  world.remove(`${world.state}/seal.key`);
  expect(world.piping('x', 'add', 'secret', 'token').stderr).toContain(
    'a key that this machine lacks',
  );
  expect(world.snapshot('@self')).toEqual(repo);
  expect(world.niwa('doctor').stdout).toContain('no key to open "token"');
});

test('add secret refuses bytes that are not text, and says when the keychain would win', () => {
  const world = new World();
  world.config();
  expect(world.piping(Buffer.from([97, 255]), 'add', 'secret', 'token').stderr).toContain(
    'not UTF-8',
  );
  world.faults({ keychain: { token: OLD } });
  expect(world.piping(NEW, 'add', 'secret', 'token').stdout).toContain('that one comes first');
});

test("check scans a folder of the person's that is called secrets, and says how to allow a file", () => {
  const world = new World();
  world.config();
  world.write('@self/files/secrets/env', credentials()['.bashrc'].slice(1));
  expect(world.json('check').error.diagnostics).toMatchObject([
    {
      location: 'files/secrets/env:1',
      remedy: expect.stringContaining('niwa.not_secret("@self/files/secrets/env")'),
    },
  ]);
});

test('not_secret takes only a path inside the repo', () => {
  const world = new World();
  const paths = ['~/a', '@self/', '@self/.', '@self/files/../a'];
  world.config(...paths.map((path) => `niwa.not_secret("${path}")`));
  expect(world.json('check').error.diagnostics.map(({ message }) => message)).toEqual(
    paths.map(() => expect.stringContaining('a path from "@self/"')),
  );
});
