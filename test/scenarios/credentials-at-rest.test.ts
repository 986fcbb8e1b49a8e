// What looks like a credential, or comes to be a secret, lies in clear nowhere in niwa's own folders.
import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Origin } from '../support/origin.ts';
import { sha256 } from '../support/upstream.ts';
import { World } from '../support/world.ts';

const TOKEN = ['ghp', sha256('at rest').slice(0, 36)].join('_');
const WORD = 'plum-orchard';

/** The files of the state folder and the cache that have a text in their bytes or their name. */
function holders(world, text) {
  return [world.state, world.env.XDG_CACHE_HOME]
    .flatMap((folder) => Object.entries(world.snapshot(folder)))
    .flatMap(([name, entry]) => ((name + entry).includes(text) ? name : []));
}

test('a file with a token that is forced over is sealed, and comes back as an ordinary file', () => {
  const world = new World();
  world.write('~/a', `export GH=${TOKEN}\n`, 0o644);
  world.config('niwa.file("~/a", niwa.absent)');
  world.apply('--force');
  expect(holders(world, TOKEN)).toEqual([]);
  world.undo();
  expect([world.read('~/a'), world.mode('~/a')]).toEqual([`export GH=${TOKEN}\n`, 0o644]);
  world.config();
  world.write('~/a', 'plain\n');
  world.ok('add', 'file', '~/a');
});

function overwrittenPassword() {
  const world = new World();
  world.set('org.example', { password: 'plumTree42' });
  world.config('niwa.defaults("org.example", { password = "none" })');
  world.apply();
  return world;
}

test('the old value of a preference is sealed in the journal, and undo brings it back', () => {
  const world = overwrittenPassword();
  expect(holders(world, 'plumTree42')).toEqual([]);
  expect(world.journal().schema).toBe(1);
  expect(world.states()).toEqual({ 'defaults:org.example:password': 'in-sync' });
  expect(world.json('history').applies[0].steps[0].identity).toBe('defaults:org.example:password');
  world.undo();
  expect(world.preferences.read('org.example')).toEqual({ password: 'plumTree42' });
});

test('without its key a sealed record stops only its own undo, and is kept for when the key is back', () => {
  const world = overwrittenPassword();
  const key = `${world.state}/seal.key`;
  fs.renameSync(key, `${world.folder}/key`);
  expect(world.niwa('undo', '--yes').stderr).toContain('niwa seal-key restore');
  world.config('niwa.file("~/a", { content = "a" })');
  world.apply();
  world.undo();
  fs.renameSync(`${world.folder}/key`, key);
  world.undo();
  expect(world.preferences.read('org.example')).toEqual({ password: 'plumTree42' });
});

test('without its key, a sealed record still keeps an apply from a change by hand', () => {
  const world = overwrittenPassword();
  fs.rmSync(`${world.state}/seal.key`);
  world.set('org.example', { password: 'by hand' });
  world.niwa('apply', '--yes');
  expect(world.preferences.read('org.example')).toEqual({ password: 'by hand' });
  world.apply('--force');
  expect(world.states()).toEqual({ 'defaults:org.example:password': 'in-sync' });
});

test('the files of an archived folder are sealed only once, however many secrets come later', () => {
  const world = new World();
  new Origin(world, '~/origin', { readme: 'one' });
  world.config(`niwa.git("~/clone", { url = "${world.home}/origin" })`);
  world.apply();
  // Short ciphertext often has no NUL, and is then read as text.
  const names = Array.from({ length: 20 }, (_, count) => `~/clone/env-${count}`);
  for (const name of names) world.write(name, `GH=${TOKEN}\n`);
  world.ok('remove', '--yes', '~/clone');
  world.piping(WORD, 'add', 'secret', 'later');
  world.undo();
  world.undo();
  expect(names.map((name) => world.read(name))).toEqual(names.map(() => `GH=${TOKEN}\n`));
});

test("a name that becomes a secret leaves a folder's baseline and the answers of niwa.exists", () => {
  const world = new World();
  world.write('@self/files/d/a', 'a');
  world.write(`~/d/${WORD}`, '');
  const folder = 'niwa.file("~/d", { source = "@self/files/d" })';
  world.config(folder, `local _ = niwa.exists("~/d/${WORD}")`);
  world.apply();
  expect(holders(world, WORD)).toEqual(['exists.json', 'folders.json']);
  world.config(folder);
  world.piping(WORD, 'add', 'secret', 'later');
  expect(holders(world, WORD)).toEqual([]);
});

test('the intent log of a killed run has no old value in clear', () => {
  const world = new World({ spawns: true });
  world.set('org.example', { password: 'plumTree42' });
  world.config(
    'niwa.defaults("org.example", { password = "none" })',
    'niwa.run("kill -9 $PPID", { creates = "~/never" })',
  );
  expect(world.niwa('apply', '--yes').signal).toBe('SIGKILL');
  expect(world.has(`${world.state}/intents.jsonl`)).toBe(true);
  expect(holders(world, 'plumTree42')).toEqual([]);
  world.undo();
  expect(world.preferences.read('org.example')).toEqual({ password: 'plumTree42' });
});

test('once a value becomes a secret, its earlier copies are sealed, wherever they were kept', () => {
  const world = new World();
  new Origin(world, '~/origin', { readme: 'one' });
  world.write('@self/files/a', `one ${WORD}\n`);
  world.write('~/said', `${WORD}\n`);
  world.config(
    'niwa.file("~/a", { source = "@self/files/a" })',
    `niwa.json("~/b.json", { b = "${WORD}" })`,
    `niwa.git("~/clone", { url = "${world.home}/origin" })`,
    'niwa.run("/bin/cat ~/said; : > ~/made", { creates = "~/made" })',
  );
  world.apply();
  world.write('~/clone/mine', WORD);
  world.ok('remove', '--yes', '~/a', '~/b.json:b', '~/clone');
  const sorts = holders(world, WORD).map((name) => name.split('/')[0]);
  expect(new Set(sorts)).toEqual(new Set(['archive', 'bases', 'journal.json', 'run.log']));

  world.piping(WORD, 'add', 'secret', 'word');
  expect(holders(world, WORD)).toEqual([]);
  world.undo();
  world.undo();
  expect(['~/a', '~/clone/mine'].map((file) => world.read(file))).toEqual([`one ${WORD}\n`, WORD]);
});

test("a command's output and its line are masked in the log", () => {
  const world = new World();
  world.write('~/said', `denied: ${TOKEN}\n`);
  world.config('niwa.run("/bin/cat ~/said; : --password plumTree42; false", { creates = "~/no" })');
  const { output } = world.niwa('apply', '--yes');
  expect(world.read(`${world.state}/run.log`)).toContain('denied: (a credential, not shown)\n');
  for (const text of [TOKEN, 'plumTree42']) {
    expect(holders(world, text)).toEqual([]);
    expect(output + world.ok('history', '-v').output).not.toContain(text);
  }
});

test("a token in a key's name is on no screen and in no notification, cache or refusal", () => {
  const world = new World();
  world.config('niwa.gitconfig({ ["user.name"] = "Me" }, { follow = true })');
  world.apply();
  const heading = `[url "https://${TOKEN}@example.invalid/"]\ninsteadOf = a\n`;
  world.write('~/.gitconfig', world.read('~/.gitconfig') + heading);
  const lines = ['', 'pull --json', 'check --notify', 'add keys ~/.gitconfig', 'pull --all'];
  const outputs = [...lines, 'pull --never ~/.gitconfig'].map(
    (line) => world.niwa(...line.split(' ').filter(Boolean)).output,
  );
  expect(outputs[4]).toContain('its name looks like a credential');
  expect(outputs.join() + world.calls().join()).not.toContain(TOKEN);
  expect(holders(world, TOKEN)).toEqual([]);
  expect(world.proposals()).toEqual([]);
});

test("the watcher's cache keeps no token from the name of a file that it looks at", async () => {
  const world = new World();
  world.write('@self/files/d/a', 'a');
  world.config('niwa.file("~/d", { source = "@self/files/d" })');
  world.apply();
  world.write(`~/d/${TOKEN}`, 'plain');
  // Only files that have settled are recorded.
  await setTimeout(2100);
  world.env.XPC_SERVICE_NAME = 'rs.niwa.watcher';
  world.ok('check', '--notify');
  expect(holders(world, TOKEN)).toEqual([]);
});

test('a base for merging goes with the credential that its source had', () => {
  const world = new World();
  world.config('niwa.file("~/a", { source = "@self/files/a" })');
  for (const text of [TOKEN, 'plain']) {
    world.write('@self/files/a', text);
    world.apply();
  }
  expect(holders(world, TOKEN)).toEqual([]);
});

test('a token is found at any depth of a large file, with its line', () => {
  const world = new World();
  world.config();
  world.write('~/large', `${`${'word '.repeat(200)}\n`.repeat(36_000)}T=${TOKEN}\n`);
  expect(world.niwa('add', 'file', '~/large').stderr).toContain('line 36001 of ~/large');
  expect(world.has('@self/files/large')).toBe(false);
});

test('a secret that the config names is kept out of the repo before any apply has placed it', () => {
  const world = new World();
  world.faults({ keychain: { word: WORD } });
  world.config('niwa.json("~/a.json", { a = niwa.secret("word") })');
  world.write('~/b', WORD);
  expect(world.niwa('add', 'file', '~/b').stderr).toContain('a copy of the secret "word"');
});

test('a second machine knows the secrets of the repo as soon as it has their key', () => {
  const [first, second] = [new World(), new World()];
  first.config();
  first.piping(WORD, 'add', 'secret', 'word');
  fs.cpSync(first.repo, second.repo, { recursive: true });
  second.write(`${second.state}/seal.key`, first.read(`${first.state}/seal.key`));
  second.write('@self/files/a', `${WORD}\n`);
  expect(second.niwa('check').stderr).toContain(
    'line 1 of files/a has a copy of the secret "word"',
  );
});

test('the lines that any file of its sort has do not count as copies of a sealed file', () => {
  const world = new World();
  world.config();
  const sealed = '[default]\nregion = us-east-1\npassword = plumTree42\n';
  world.piping(sealed, 'add', 'secret', 'login');
  world.write('~/config', '[default]\nregion = us-east-1\n');
  world.ok('add', 'file', '~/config');
  world.write('~/note', 'it is plumTree42 now');
  expect(world.niwa('add', 'file', '~/note').stderr).toContain('a copy of the secret "login"');
});

test.each([
  ['one line loses its line end', 'one word\r\n', 'one word'],
  ['several lines keep every byte', 'one\ntwo\n', 'one\ntwo\n'],
])('a sealed secret of %s', (_, given, placed) => {
  const world = new World();
  world.config('niwa.file("~/a", { content = niwa.render("{s}", { s = niwa.secret("s") }) })');
  world.piping(given, 'add', 'secret', 's');
  world.apply();
  expect(world.read('~/a')).toBe(placed);
});

test('the first line of a pasted key is not taken for the key', () => {
  const world = new World();
  world.config();
  const header = ['-----BEGIN OPENSSH PRIVATE', 'KEY-----'].join(' ');
  expect(world.piping(header, 'add', 'secret', 's').stderr).toContain('niwa add secret s < FILE');
});

test('a source of secrets that niwa does not have is a mistake', () => {
  const world = new World();
  world.config('niwa.secret { name = "a", from = "bitwarden" }');
  expect(world.niwa('check').stderr).toContain('"keychain", "age" or "op"');
});

test("the name of a property list's key is no credential", () => {
  const world = new World();
  world.config();
  const name = 'DoNotAskAgain_0B6F2C1E-7A44-4D19-9C3B-52E8D1F07A6C';
  world.write('~/a.plist', `<plist><dict>\n\t<key>${name}</key>\n\t<true/>\n</dict></plist>\n`);
  world.ok('add', 'file', '~/a.plist');
});
