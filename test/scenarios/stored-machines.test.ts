// Today's niwa on machines that earlier releases set up. Each fixture's README says what it holds.
import { describe, expect, test } from 'vitest';
import { storedMachine, visible } from '../support/stored-machine.ts';

const MAC = 'state-0.3.0/mac';
const LINUX = 'state-0.3.0/linux';
const KILLED = 'state-0.2.0/killed';
const FIXTURES = [MAC, LINUX, KILLED];

const unsettled = (world) =>
  Object.entries(world.states())
    .filter(([, state]) => state !== 'in-sync')
    .map(([identity]) => identity);

const folders = (...names) => Object.fromEntries(names.map((name) => [name, '40755']));

/** What tools made for their own use during a run, which its undo may leave. */
const LEFT = {
  '~/.cargo/.crates.toml': '100644 [v1]',
  '~/.vscode/extensions/extensions.json': '100644 []',
  '~/.vscode/extensions/acme.one-1.0.0/package.json': '100644 {}',
  'dpkg jq': "'config-files'",
  ...folders('~/.vscode', '~/.vscode/extensions', '~/.vscode/extensions/acme.one-1.0.0'),
  ...folders('~/.cargo', '~/.cargo/bin', '~/go', '~/go/bin', '~/.config', '~/.config/mise'),
  ...folders('~/.npm-global', '~/.npm-global/lib', '~/.npm-global/lib/node_modules'),
  ...folders('~/.local', '~/.local/pipx', '~/.local/pipx/venvs', '~/.local/share'),
  ...folders('~/.local/share/uv', '~/.local/share/uv/tools', '~/.local/share/mise'),
  ...folders('~/.local/share/mise/installs', '~/.local/share/mise/installs/go'),
  ...folders('~/Library/LaunchAgents', '/Applications'),
};

/** What an undo should make of `now`: all that its run changed is as `before`, but for `LEFT`. */
function takenBack(now, before, after) {
  const left = (name) => (name in after ? LEFT[name] : undefined);
  const restored = Object.entries(before).map(([name, entry]) => [name, entry ?? left(name)]);
  const entries = Object.entries({ ...now, ...Object.fromEntries(restored) });
  return Object.fromEntries(entries.filter(([, entry]) => entry !== undefined));
}

/** Undoes a run and returns its steps. What a person edited between two runs is put back by hand. */
function takeBack(world, { command, before }) {
  if (command !== 'by hand') return JSON.parse(world.undo('--json').stdout).steps;
  for (const [file, entry] of Object.entries(before)) {
    if (entry === null) world.remove(file);
    else world.write(file, entry.replace(/^\d+ /, ''));
  }
  return [];
}

/** Takes back each entry, newest first, and checks the machine after each. Returns the steps that stayed. */
function undoAll(world, entries) {
  return entries.toReversed().flatMap((entry) => {
    const now = visible(world);
    const steps = takeBack(world, entry);
    const stayed = steps.filter(({ outcome }) => outcome !== 'reversed');
    const allStayed = stayed.length > 0 && stayed.length === steps.length;
    const after = visible(world);
    expect(after, entry.command).toEqual(allStayed ? now : takenBack(now, entry.before, after));
    return stayed.map(({ outcome, identity }) => `${outcome} ${identity}`);
  });
}

/** Takes back the last entry whose command starts so, and all that came after it. */
function undoThrough(world, entries, start) {
  const index = entries.findLastIndex(({ command }) => command.startsWith(start));
  for (const entry of entries.slice(index).toReversed()) takeBack(world, entry);
}

test.each([
  [MAC, ['brew.cask:ghostty']],
  [LINUX, []],
  [KILLED, ['brew.cask:ghostty']],
])('%s plans only what a killed run did not finish', async (fixture, pending) => {
  const { world } = await storedMachine(fixture);
  // The log has this step as begun and not ended, so niwa may do it again although its cask is there.
  expect(unsettled(world).filter((name) => name !== 'brew.cask:firefox')).toEqual(pending);
  expect(world.json('plan').orphans).toEqual([]);
});

test.each(FIXTURES)('%s plans clean after an apply', async (fixture) => {
  const { world } = await storedMachine(fixture);
  world.apply('--verify');
  expect(unsettled(world)).toEqual([]);
});

test.each(FIXTURES)('%s passes doctor', async (fixture) => {
  const { world } = await storedMachine(fixture);
  const { checks } = JSON.parse(world.ok('doctor', '--deep', '--json').stdout);
  expect(Object.fromEntries(checks.map(({ name, status }) => [name, status]))).toMatchObject({
    journal: 'sound',
    archive: 'sound',
    secrets: 'sound',
    lock: 'sound',
  });
});

test.each(FIXTURES)(
  '%s has nothing to pull, as its refusals and baselines hold',
  async (fixture) => {
    const { world } = await storedMachine(fixture);
    expect(world.proposals()).toEqual([]);
  },
);

test.each([MAC, KILLED])('the baseline of %s shows a preference that changes', async (fixture) => {
  const { world } = await storedMachine(fixture);
  world.set('com.apple.finder', { FXPreferredViewStyle: 'Nlsv' });
  expect(world.proposals()).toEqual(['defaults:com.apple.finder:FXPreferredViewStyle']);
});

test.each(FIXTURES)('history lists each run of %s', async (fixture) => {
  const { world, entries } = await storedMachine(fixture);
  const runs = entries.filter(({ command }) => command !== 'by hand').toReversed();
  expect(world.json('history').applies.map(({ verb }) => verb)).toEqual(
    runs.map(({ command }) => command.split(' ')[0]),
  );
});

test.each([
  [MAC, { niwa: '0.3.0', platform: 'darwin', arch: 'arm64', os: '26.1', tags: ['work'] }],
  [LINUX, { niwa: '0.3.0', platform: 'linux', distro: 'debian' }],
  [KILLED, { niwa: '0.2.0' }],
])('the stamp of %s is read, and known for that of this machine', async (fixture, stamp) => {
  const { world } = await storedMachine(fixture);
  expect(world.json('machines').machines).toMatchObject([{ ...stamp, current: true }]);
});

test.each([
  [MAC, ['mas:409183694', 'brew.cask:rectangle', 'rosetta', 'homebrew', 'command_line_tools']],
  [LINUX, []],
  [KILLED, []],
])('%s undoes entry by entry, back to the start', async (fixture, irreversible) => {
  const { world, entries } = await storedMachine(fixture);
  expect(undoAll(world, entries)).toEqual(irreversible.map((name) => `irreversible ${name}`));
  expect(world.json('history').applies).toEqual([]);
});

test('a formula that 0.3.0 upgraded goes back to its old keg', async () => {
  const { world, entries } = await storedMachine(MAC);
  expect(world.brew.version('jq')).toBe('2.0');
  undoThrough(world, entries, 'upgrade');
  expect(world.brew.version('jq')).toBe('1.0');
});

/** Plain words, which no scan takes for a credential: only what the release stored can protect them. */
const WORDS = {
  file: 'silver crane',
  rotatedFile: 'amber heron',
  forgottenFile: 'velvet otter',
  key: 'golden plover',
  rotatedKey: 'copper finch',
  forgottenKey: 'marble wren',
};
const SECRET = new RegExp(Object.values(WORDS).join('|'));

/** A line with no secret, for each thing that held one when it was forgotten. */
const PLAIN_LINES = {
  'file:~/.forgotten': 'niwa.file("~/.forgotten", { content = "plain" })',
  'json:~/tool/forgotten.json:word': 'niwa.json("~/tool/forgotten.json", { word = "plain" })',
  'block:~/.profile:forgotten':
    'niwa.block("~/.profile", { name = "forgotten", content = "plain" })',
};

function expectNotShown(world, target) {
  for (const line of ['plan --diff', 'plan --json', 'pull', 'pull --json', `explain ${target}`])
    expect(world.niwa(...line.split(' ')).output, line).not.toMatch(SECRET);
}

/** 0.3.0 left a copy in its archive in clear, which is sealed by the first run that writes. */
function expectNotStored(world) {
  const holders = [world.repo, world.state]
    .flatMap((folder) => Object.entries(world.snapshot(folder)))
    .filter(([, entry]) => SECRET.test(entry));
  expect(holders).toEqual([]);
}

describe.each([
  ['as the release left it', () => {}],
  ['after an apply', (world) => world.apply()],
])('a secret stays in, on a machine %s', (_, prepare) => {
  async function opened(fixture = MAC) {
    const machine = await storedMachine(fixture);
    prepare(machine.world);
    return machine;
  }

  async function declaredAgain(identity) {
    const { world } = await opened();
    world.write('@self/init.luau', `${world.read('@self/init.luau')}${PLAIN_LINES[identity]}\n`);
    expect(unsettled(world)).toContain(identity);
    return world;
  }

  test.each([
    [MAC, '~/.forgotten'],
    [MAC, '~/tool/forgotten.json'],
    [MAC, '~/.profile'],
    [KILLED, '~/.forgotten'],
  ])('%s: add file refuses %s', async (fixture, file) => {
    const { world } = await opened(fixture);
    expect(world.read(file)).toMatch(SECRET);
    const { code, output } = world.niwa('add', 'file', file);
    expect([code, output]).toEqual([1, expect.stringContaining('secret')]);
    expect(output).not.toMatch(SECRET);
    expectNotStored(world);
  });

  test('add keys takes all but the forgotten key', async () => {
    const { world } = await opened();
    expect(world.ok('add', 'keys', '~/tool/forgotten.json').output).not.toMatch(SECRET);
    const keys = Object.keys(world.states()).filter((name) => name.includes('forgotten.json'));
    expect(keys).toEqual(['json:~/tool/forgotten.json:size']);
    expectNotStored(world);
  });

  describe.each(Object.keys(PLAIN_LINES))('%s, declared again with plain text', (identity) => {
    test('is not shown', async () => {
      expectNotShown(await declaredAgain(identity), identity);
    });

    test('is not pulled', async () => {
      const world = await declaredAgain(identity);
      for (const answer of ['--all', identity]) world.niwa('pull', answer);
      expect(unsettled(world)).toContain(identity);
      expectNotStored(world);
    });
  });

  test.each(Object.keys(PLAIN_LINES))(
    '%s is sealed when an apply replaces it, and comes back with undo',
    async (identity) => {
      const world = await declaredAgain(identity);
      const file = identity.split(':')[1];
      const before = world.read(file);
      world.apply('--force');
      expect(world.read(file)).not.toMatch(SECRET);
      expectNotStored(world);
      world.undo();
      expect(world.read(file)).toBe(before);
    },
  );

  test.each(['key', 'rotatedKey', 'forgottenKey'])(
    'a copy of the secret %s, in a followed file or a block, is neither shown nor pulled',
    async (name) => {
      const { world } = await opened();
      world.write('~/tool/a.json', `{ "size": 2, "copy": "say ${WORDS[name]}" }`);
      world.write('~/.zshrc', world.read('~/.zshrc').replace('nothing', WORDS[name]));
      expect(world.proposals().toSorted()).toEqual([
        'block:~/.zshrc:kept',
        'json:~/tool/a.json:copy',
      ]);
      expectNotShown(world, 'block:~/.zshrc:kept');
      world.niwa('pull', '--all');
      expectNotStored(world);
    },
  );

  test('undo brings the secrets from before a rotation out of sealed copies, and shows none', async () => {
    const { world, entries } = await opened();
    undoThrough(world, entries, 'apply --yes --force');
    expect(world.read('~/.rendered')).toBe(`say ${WORDS.rotatedFile}\n`);
    expect(world.read('~/tool/kept.json')).toContain(WORDS.rotatedKey);
    expectNotShown(world, '~/.rendered');
    expectNotStored(world);
  });
});
