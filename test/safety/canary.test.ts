// A secret is placed by each kind that can, copied into each kind that can hold it, and taken through each verb.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATIENT, seeded } from '../support/runs.ts';
import { Upstream } from '../support/upstream.ts';
import { World } from '../support/world.ts';
import { HOLDERS, PLACERS, SOURCES } from './canary-places.ts';

/** In every secret here. No scan takes it for a credential, so only knowing the value can protect it. */
const CORE = 'plum-orchard';
const SECRETS = [`${CORE}-east`, `my ${CORE} & "yours"`, `${CORE}/süd~ost`];

const LOOKING = [
  '',
  'plan --diff',
  'pull',
  'explain ~/zshrc',
  'explain ~/placed',
  'history',
  'check',
  'check --notify',
  'doctor --deep',
  'export --markdown',
  'machines',
  'edit ~/placed',
  'completion zsh',
  'apply --sandbox',
  'remove ~/zshrc',
  'uninstall',
  'seal-key backup',
];
const CHANGING = [
  'pull --all',
  'pull ~/zshrc ~/app/backup',
  'pull --all --host',
  'pull --never ~/a.json',
  'add file ~/loose',
  'add file ~/app',
  'add keys ~/loose.json',
  'import home/dotfiles',
  'capture --all -- git --version',
  'sync --yes',
  'apply --yes --dirty --keep-going --verify',
  'apply --yes --dirty --keep-going --force',
  'undo --yes',
  'remove --yes ~/clone',
  'remove --yes ~/zshrc',
  'forget ~/placed',
  'upgrade --yes',
  'update --yes',
  'fmt',
  'init',
  'migrate',
  'tag work',
];

/** Not a byte of its own text, nor of its base64 at any offset, nor of its UTF-16. */
function spellingsOf(secret) {
  const inBase64 = [0, 1, 2].map((skip) => btoa(CORE.slice(skip, skip + 9)));
  return [CORE, [...CORE].join('\0'), Buffer.from(secret).toString('hex'), ...inBase64];
}

/** Every object of a repository, even one that no commit has. */
function objectsIn(world, repository) {
  const args = ['-C', repository, 'cat-file', '--batch-all-objects', '--batch'];
  return execFileSync('git', args, { env: world.env, encoding: 'latin1' });
}

/** The names of the places that hold the secret, and must not. */
function leaks(world, secret, output = '') {
  const folders = [world.repo, world.state, world.env.XDG_CACHE_HOME, world.env.TMPDIR];
  const remote = `${world.folder}/remote.git`;
  const places = [
    ...folders.flatMap((folder) =>
      Object.entries(world.snapshot(folder)).map(([name, entry]) => [
        `${folder}/${name}`,
        name + entry,
      ]),
    ),
    ...[world.repo, remote].map((each) => [`the objects of ${each}`, objectsIn(world, each)]),
    ...world.calls().flatMap((call) => (call.startsWith('osascript') ? [[call, call]] : [])),
    ...output.split('\n').map((line) => [`the screen: ${line}`, line]),
  ];
  const spellings = spellingsOf(secret);
  return places.flatMap(([name, text]) =>
    spellings.some((each) => text.includes(each)) ? name : [],
  );
}

function withRemote(world) {
  world.write('~/.gitconfig', '[user]\nname = test\nemail = test@example.invalid\n');
  world.commit();
  world.git('init', '-q', '--bare', `${world.folder}/remote.git`);
  world.git('remote', 'add', 'origin', `${world.folder}/remote.git`);
  world.git('push', '-qu', 'origin', 'main');
}

/** A machine that has applied the secret, with a copy of it in each holder. */
function planted({ source, placer, holders, secret }) {
  const world = new World();
  world.config();
  world.write('@self/files/placed', 'is {{ s }}\n');
  const lines = holders.map((name) =>
    HOLDERS[name].line.replace('ORIGIN', `${world.folder}/origin`),
  );
  for (const name of holders) HOLDERS[name].prepare?.(world);
  world.config(PLACERS[placer](SOURCES[source](world, secret)), ...lines, 'niwa.host()');
  withRemote(world);
  world.apply();
  expect(world.read('~/placed')).toContain(CORE);

  for (const name of holders) HOLDERS[name].copy(world, secret);
  world.write('~/loose', `connect ${secret}\n`);
  world.write('~/loose.json', JSON.stringify({ plain: 1, copy: secret, [secret]: 2 }));
  world.write('~/dotfiles/.vimrc', `" ${secret}\n`);
  world.write('~/dotfiles/.zprofile', 'plain\n');
  return world;
}

function expectNoLeak(world, secret, lines) {
  for (const line of lines) {
    const { output } = world.niwa('--debug', ...line.split(' ').filter(Boolean));
    expect(leaks(world, secret, output), `niwa ${line}`).toEqual([]);
  }
}

test('the canary meets every verb', () => {
  const verbs = new World().ok('--help').stdout.match(/(?<=^ {2}niwa )[a-z-]+/gm);
  const used = [...LOOKING, ...CHANGING].map((line) => line.split(' ')[0]);
  expect(verbs.filter((verb) => !used.includes(verb))).toEqual([]);
});

test('the search finds a secret that is committed, shown or kept', () => {
  const [secret] = SECRETS;
  const world = planted({ source: 'an age file', placer: 'a JSON key', holders: [], secret });
  world.write('@self/a', secret);
  world.commit();
  world.write(`${world.state}/b`, Buffer.from(secret).toString('base64'));
  expect(leaks(world, secret, secret)).toHaveLength(4);
});

const ALL = Object.keys(HOLDERS);

test.each(Object.keys(PLACERS).map((placer, at) => [placer, Object.keys(SOURCES)[at % 3], at]))(
  'the secret of %s, from %s, stays in through every verb, whatever holds a copy',
  (placer, source, at) => {
    const secret = SECRETS[(at >> 1) % SECRETS.length];
    const world = planted({ source, placer, holders: ALL, secret });
    const forms = LOOKING.flatMap((line) => [`${line} -v`, `${line} --json`]);
    expectNoLeak(world, secret, [...forms, ...CHANGING]);
  },
);

test('a secret stays in, whatever the order of the verbs', PATIENT, () => {
  const story = fc.record({
    source: fc.constantFrom(...Object.keys(SOURCES)),
    placer: fc.constantFrom(...Object.keys(PLACERS)),
    holders: fc.shuffledSubarray(ALL, { minLength: 4 }),
    secret: fc.constantFrom(...SECRETS),
    lines: fc.array(fc.constantFrom(...LOOKING, ...CHANGING, ...CHANGING), { minLength: 10 }),
  });
  fc.assert(
    fc.property(story, ({ lines, ...given }) => expectNoLeak(planted(given), given.secret, lines)),
    { ...seeded(8), endOnFailure: true },
  );
});

test('every copy that was sealed comes back with undo', () => {
  const [secret] = SECRETS;
  const world = planted({ source: 'an age file', placer: 'a template', holders: ALL, secret });
  const look = () => [world.snapshot(), world.preferences.read('com.apple.finder')];
  const before = look();
  world.ok('remove', '--yes', '~/clone');
  world.apply('--dirty', '--force');
  expect([world.read('~/zshrc'), world.has('~/clone')]).toEqual(['one\n', false]);
  world.undo();
  world.undo();
  expect(look()).toEqual(before);
  expect(leaks(world, secret)).toEqual([]);
});

const CONTRACTS = import.meta.glob('../../packages/*/src/*/contract.ts', {
  eager: true,
  import: 'default',
});
const TAKING_TEXT = Object.values(CONTRACTS)
  .flat()
  .filter(({ odd, cannot }) => odd && !cannot?.undo);

test.each(TAKING_TEXT.map((each) => [each.identity, each]))(
  'a copy in %s, as in any kind that takes text, stays in',
  async (_, { odd, prepare, needsUpstream }) => {
    const upstream = needsUpstream ? await Upstream.start() : undefined;
    const world = upstream?.world() ?? new World();
    const [secret] = SECRETS;
    world.config(odd.line('"plain"'));
    await prepare?.(world, upstream, async (verb) => world.ok(verb, '--yes'));
    world.apply();

    // The kind itself writes the copy, with records that are then thrown away.
    fs.cpSync(world.state, `${world.state}.kept`, { recursive: true });
    world.undo();
    world.config(odd.line(JSON.stringify(secret)));
    world.apply('--force');
    expect(odd.read(world)).toContain(secret);
    world.remove(world.state);
    fs.renameSync(`${world.state}.kept`, world.state);
    world.config(odd.line('"plain"'));

    SOURCES['an age file'](world, secret);
    withRemote(world);
    world.calls();
    expectNoLeak(world, secret, [
      ...['', 'plan --diff', 'pull --json', 'check --notify', 'pull --all', 'sync --yes'],
      ...['apply --yes --dirty --force', 'history -v', 'undo --yes'],
    ]);
  },
);
