// The repo's age files and the key's backup are all that the next machine has of a secret.
import { generateKeyPairSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { named, stops, withRemote } from '../support/remote.ts';
import { realProgram, World } from '../support/world.ts';

const [SEALED, BACKUP] = ['secrets/api.age', 'secrets/seal-key.age'];
const fileOf = (path, name) =>
  `niwa.file("${path}", { content = niwa.render("{it}", { it = niwa.secret("${name}") }) })`;

function seal(world, name, value) {
  const run = world.piping(value, 'add', 'secret', name);
  expect(run.code, run.output).toBe(0);
  return run;
}

function withSecret() {
  const { world, remote } = withRemote();
  seal(world, 'api', 'first-hunter2');
  world.module('modules/more.luau', fileOf('~/token', 'api'));
  return { world, remote };
}

const bytesOf = (world, file) => readFileSync(world.path(`@self/${file}`));
const damage = (world, file, how) => world.write(`@self/${file}`, how(bytesOf(world, file)));
const backUp = (world) => expect(world.piping('phrase\n', 'seal-key', 'backup').code).toBe(0);
const flipped = (bytes) => bytes.map((byte, at) => (at === bytes.length - 1 ? byte ^ 1 : byte));

describe('a key with no backup', () => {
  test.each(['sync --yes', 'doctor', 'check', ''])(
    'is named by "niwa %s", which succeeds',
    (line) => {
      const { world } = withSecret();
      const { output } = world.ok(...line.split(' ').filter(Boolean));
      expect(output).toMatch(/has no backup.*Run `niwa seal-key backup`/s);
    },
  );

  test('is a warning in the JSON of doctor, until it is backed up', () => {
    const { world } = withSecret();
    const secrets = () => world.json('doctor').checks.find(({ name }) => name === 'secrets');
    expect(secrets()).toMatchObject({ status: 'sound', warnings: [expect.anything()] });
    backUp(world);
    expect(secrets().warnings).toEqual([]);
  });

  test('is not named in a repo with no secret', () => {
    expect(withRemote().world.ok('doctor').output).not.toContain('backup');
  });
});

describe('a damaged secret', () => {
  test.each([
    ['emptied', () => ''],
    ['cut in its header', (bytes) => bytes.subarray(0, 100)],
    ['cut in its content', (bytes) => bytes.subarray(0, -1)],
    ['with one bit changed', flipped],
  ])('%s fails check and doctor, and is not pushed', (_, how) => {
    const { world } = withSecret();
    damage(world, SEALED, how);
    for (const verb of ['check', 'doctor'])
      expect(world.niwa(verb)).toMatchObject({
        code: 1,
        output: expect.stringContaining(`${SEALED} is damaged`),
      });
    stops(world, `${SEALED} is damaged`, 'niwa add secret api');
  });

  test('is found by check with no key, which passes a whole one', () => {
    const { world } = withSecret();
    world.remove(`${world.state}/seal.key`);
    world.ok('check');
    damage(world, SEALED, (bytes) => bytes.subarray(0, 100));
    expect(world.niwa('check').stderr).toContain(`${SEALED} is damaged`);
  });

  test('is called damaged by apply, which does not ask for the key', () => {
    const { world } = withSecret();
    damage(world, SEALED, flipped);
    const { output } = world.niwa('apply', '--yes', '--dirty');
    expect(output).toContain(`${SEALED} is damaged`);
    expect(output).not.toContain('seal-key restore');
  });

  test('that was committed by hand is pushed only once it is sealed again', () => {
    const { world } = withSecret();
    damage(world, SEALED, flipped);
    world.commit();
    stops(world, `${SEALED} is damaged`);
    seal(world, 'api', 'second-hunter2');
    world.ok('sync', '--yes');
    expect(world.read('~/token')).toBe('second-hunter2');
  });
});

describe('a damaged backup', () => {
  test('that is cut short fails doctor, is not pushed, and is not blamed on the passphrase', () => {
    const { world } = withSecret();
    backUp(world);
    damage(world, BACKUP, (bytes) => bytes.subarray(0, -1));
    for (const run of [world.niwa('doctor'), world.piping('phrase\n', 'seal-key', 'restore')])
      expect([run.code, run.output]).toEqual([1, expect.stringContaining(`${BACKUP} is damaged`)]);
    stops(world, `${BACKUP} is damaged`, 'seal-key backup --force');
  });

  test('with one bit changed is told from a wrong passphrase', () => {
    const { world } = withSecret();
    backUp(world);
    damage(world, BACKUP, flipped);
    const restore = (phrase) => world.piping(phrase, 'seal-key', 'restore').stderr;
    expect(restore('phrase\n')).toContain(`${BACKUP} is damaged`);
    expect(restore('other\n')).toContain('that passphrase does not open');
  });
});

describe('a backup of another key', () => {
  test('is not made', () => {
    const [{ world }, other] = [withSecret(), withSecret().world];
    world.write(`@self/${SEALED}`, bytesOf(other, SEALED));
    expect(world.piping('phrase\n', 'seal-key', 'backup')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("opens none of the repo's secrets"),
    });
  });

  test('is named by restore, and by doctor until the secret is sealed again', () => {
    const [{ world }, other, next] = [withSecret(), withSecret().world, named('next')];
    backUp(other);
    next.config();
    next.write(`@self/${SEALED}`, bytesOf(world, SEALED));
    for (const each of [world, next]) each.write(`@self/${BACKUP}`, bytesOf(other, BACKUP));
    expect(next.piping('phrase\n', 'seal-key', 'restore').stdout).toContain('not open "api"');

    world.piping('phrase\n', 'seal-key', 'restore', '--force');
    expect(world.ok('doctor').stdout).toContain(`${SEALED} is sealed with another key`);
    seal(world, 'api', 'first-hunter2');
    expect(world.ok('doctor').stdout).not.toContain('another key');
  });
});

test('doctor counts the records that no key here opens', () => {
  const world = new World();
  world.config('niwa.json("~/a.json", { api_key = "none" })');
  world.write('~/a.json', `{ "api_key": "${['Zk3jd92Kdl', 'qpW0xm4Tq8'].join('')}" }`);
  world.apply('--force');
  seal(world, 'api', 'first-hunter2');
  world.config('niwa.file("~/b", { content = "first-hunter2" }) -- niwa:allow');
  world.apply();
  world.remove(`${world.state}/seal.key`);
  expect(world.ok('doctor').stdout).toMatch(/warning +journal +no key .* opens \d+ sealed record/);
});

describe('a value that was sealed without its last line end', () => {
  const { privateKey } = generateKeyPairSync('ed25519');
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const [openssh, crlf] = [
    pem.replaceAll(' PRIVATE', ' OPENSSH PRIVATE'),
    pem.replaceAll('\n', '\r\n'),
  ];

  test.each([
    ['a PEM key gets it back', pem, pem],
    ['an OpenSSH key gets it back', openssh, openssh],
    ['a key with CRLF gets that back', crlf, crlf],
    ['any other text stays as it is', 'two\nlines', 'two\nlines'],
  ])('%s', (_, value, written) => {
    const world = new World();
    world.config(fileOf('~/key', 'key'));
    seal(world, 'key', value.trimEnd());
    world.apply();
    expect(world.read('~/key')).toBe(written);
  });
});

test('bytes that are not text come back by the way that the refusal gives', () => {
  const world = new World();
  const bytes = Buffer.from([0, 255, 254, 10, 1, 2, 3, 200]);
  world.link(`${world.env.PATH}/base64`, realProgram('base64'));
  world.config(
    `local encoded = ${fileOf('~/cert.base64', 'cert')}`,
    'if encoded.changed or not niwa.exists("~/cert.p12") then',
    '  niwa.run("umask 077; base64 --decode < ~/cert.base64 > ~/cert.p12")',
    'end',
  );
  expect(world.piping(bytes, 'add', 'secret', 'cert').stderr).toContain(
    'base64 < FILE | niwa add secret cert',
  );
  seal(world, 'cert', `${bytes.toString('base64')}\n`);
  world.apply();
  expect([readFileSync(world.path('~/cert.p12')), world.mode('~/cert.p12')]).toEqual([
    bytes,
    0o600,
  ]);
});
