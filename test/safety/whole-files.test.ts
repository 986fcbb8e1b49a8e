import { expect, test } from 'vitest';
import { World } from '../support/world.ts';
import { bundle, niwa } from './in-process.ts';
import { ok } from './stories.ts';

const { openApp, pull } = bundle;

const apply = (world, flags) => ok(world, 'apply', { yes: true, verify: true, ...flags });
const proposals = async (world) => (await ok(world, 'pull', { json: true })).json.proposals;
const identities = async (world) => (await proposals(world)).map(({ identity }) => identity);
const state = async (world) => (await niwa(world, 'plan', { json: true })).json.items[0].state;

async function applied(sources, ...lines) {
  const world = new World({ platform: 'linux' });
  for (const [name, text] of Object.entries(sources)) world.write(`@self/${name}`, text);
  world.config(...lines);
  await apply(world);
  return world;
}

/** Walks as a person who gives these answers, and returns the hunks that they were shown. */
async function walk(world, choice, ...takes) {
  const shown = [];
  const nothing = () => {};
  const person = {
    ...{
      introduce: nothing,
      showEdits: nothing,
      showHeld: nothing,
      warn: nothing,
      finish: nothing,
    },
    refuse: (reason) => expect.fail(reason),
    choose: async (choices) => (choices.includes(choice) ? choice : 'skip'),
    takesHunk: async (hunk) => takes[shown.push(hunk) - 1],
  };
  await pull(await openApp({ config: world.repo }), { person });
  return shown;
}

const TOKEN = `ghp_${'x'.repeat(30)}`;

test.each([
  ['source = "@self/rc"', 'a\nb\nc\n', '@self/rc', 'A\nb\nc\n'],
  ['content = "a\\nb\\nc\\n"', '', '@self/init.luau', '"A\\nb\\nc\\n"'],
  ['template = "@self/rc", values = { v = "b" }', 'a\n{{v}}\nc\n', '@self/rc', 'A\n{{v}}\nc\n'],
])(
  'with %s, one hunk is taken and a credential stays behind as drift',
  async (fields, rc, at, text) => {
    const world = await applied({ rc }, `niwa.file("~/rc", { ${fields} })`);
    const live = `A\nb\nc\n${TOKEN}\n`;
    world.write('~/rc', live);
    expect(await walk(world, 'hunks', true, false)).toMatchObject([
      { removed: ['a'], added: ['A'] },
      { removed: [], added: ['(a credential, not shown)'] },
    ]);
    expect(world.read(at)).toContain(text);
    expect([world.read('~/rc'), await state(world)]).toEqual([live, 'drift']);
    world.write('~/rc', 'A\nb\nc\n');
    expect(await state(world)).toBe('in-sync');
  },
);

test('what is left of a conflict is still a conflict', async () => {
  const world = await applied({ rc: 'a\nb\nc\n' }, 'niwa.file("~/rc", { source = "@self/rc" })');
  world.write('~/rc', 'mine\nb\nC\n');
  world.write('@self/rc', 'theirs\nb\nc\n');
  await walk(world, 'hunks', false, true);
  expect([world.read('@self/rc'), await state(world)]).toEqual(['theirs\nb\nC\n', 'conflict']);
});

test("pull warns of this machine's home path only in the lines that it brings", async () => {
  const world = await applied({ rc: '' }, 'niwa.file("~/rc", { source = "@self/rc" })');
  const notes = async (text) => {
    world.write('~/rc', text);
    return (await ok(world, 'pull', { all: true, json: true })).json.notes;
  };
  const text = `${world.home}r\nPATH=${world.home}/bin\n`;
  expect(await notes(text)).toEqual([expect.stringMatching(/^Line 2 of rc has .* home path/)]);
  expect(await notes(`${text}more\n`)).toEqual([]);
});

const FOLDER = 'niwa.file("~/d", { source = "@self/d", ignore = { "*.log", "/built/" } })';

test('new files in a managed folder are proposed, and the doubtful ones need their names', async () => {
  const world = await applied({ 'd/a': '' }, FOLDER, 'niwa.file("~/d/own", { content = "" })');
  for (const name of ['b', 'sub/built/c', 'sub/x.log', 'built/x', '.git/x', '.a.swp', 'no'])
    world.write(`~/d/${name}`, name);
  world.write('~/d/key', 'private', 0o600);
  world.write('~/d/program', '\0');
  world.write('~/d/token', TOKEN);
  world.link('~/d/link', '~/d/a');
  for (let count = 0; count <= 100; count++) world.write(`~/d/store/${count}`, '');
  const repo = world.snapshot('@self');

  await ok(world, 'pull', { all: true, never: ['~/d/no'] });
  const added = Object.keys(world.snapshot('@self')).filter((name) => !(name in repo));
  expect(added).toEqual(['d/b', 'd/sub', 'd/sub/built', 'd/sub/built/c']);
  expect(await identities(world)).toEqual([
    'file:~/d/key',
    'link:~/d/link',
    'file:~/d/program',
    'file:~/d/store',
    'file:~/d/token',
  ]);
  await ok(world, 'plan');
  await ok(world, 'undo', { yes: true });
  expect([world.snapshot('@self'), world.read('~/d/b')]).toEqual([repo, 'b']);
  expect(await proposals(world)).toContainEqual(
    expect.objectContaining({ identity: 'file:~/d/b', state: 'unmanaged', source: 'd/b' }),
  );
});

test('of a folder that every program uses, only what the source has is looked into', async () => {
  const world = await applied({ 'h/.config/a/b': '' }, 'niwa.file("~/", { source = "@self/h" })');
  for (const name of ['new', '.config/new', '.config/other/new', '.config/a/new'])
    world.write(`~/${name}`, '');
  expect(await identities(world)).toEqual(['file:~/.config/a/new']);
});

test("add file puts new files into their folder's source, with no new line", async () => {
  const world = await applied({ 'd/a': '' }, FOLDER);
  for (const name of ['b', 'sub/c', 'sub/x.log']) world.write(`~/d/${name}`, name);
  const config = world.read('@self/init.luau');
  const { output } = await ok(world, 'add', { what: 'file', names: ['~/d/b', '~/d'] });
  expect(output).toBe('Added file:~/d/b to d/b.\nAdded file:~/d/sub/c to d/sub/c.\n');
  expect([world.read('@self/init.luau'), await identities(world)]).toEqual([config, []]);
  await ok(world, 'plan');
});

test('a file that was saved over a link is taken by name, and the link comes back', async () => {
  const world = await applied({ rc: 'old' }, 'niwa.link("~/rc", { to = "@self/rc" })');
  world.remove('~/rc');
  world.write('~/rc', 'saved');
  await ok(world, 'pull', { all: true });
  expect(world.read('@self/rc')).toBe('old');
  await ok(world, 'pull', { targets: ['~/rc'] });
  await apply(world);
  expect([world.linkText('~/rc'), world.read('@self/rc')]).toEqual([
    world.path('@self/rc'),
    'saved',
  ]);
  for (const _ of ['apply', 'pull']) await ok(world, 'undo', { yes: true });
  expect([world.read('~/rc'), world.read('@self/rc'), await state(world)]).toEqual([
    'saved',
    'old',
    'drift',
  ]);
});

test("niwa.absent leaves a person's file until forced, and a full folder always", async () => {
  const world = await applied({});
  world.write('~/a', 'mine');
  world.write('~/b/c', 'mine');
  world.config('niwa.file("~/a", niwa.absent)', 'niwa.file("~/b", niwa.absent)');
  await ok(world, 'apply', { yes: true });
  expect([await state(world), world.has('~/a')]).toEqual(['protected', true]);
  expect((await niwa(world, 'apply', { yes: true, force: [] })).code).toBe(1);
  expect([world.has('~/a'), world.read('~/b/c')]).toEqual([false, 'mine']);

  world.config();
  world.write('~/a', 'again');
  expect(await proposals(world)).toEqual([]);
});

test('root removes a privileged orphan and puts it back, and --no-privileged asks for nothing', async () => {
  const world = new World();
  const asRoot = async (verb, flags) => {
    const programs = [];
    await ok(world, verb, { yes: true, ...flags }, (writer) => ({
      ...writer,
      run(command) {
        if (command.asRoot) programs.push(command.program);
        return writer.run(command);
      },
    }));
    return programs.join(' ');
  };
  world.config('niwa.file("/etc/motd", { content = "new", privileged = true })');
  expect([await asRoot('apply', { privileged: false }), await state(world)]).toEqual([
    '',
    'pending',
  ]);
  expect(await asRoot('apply')).toBe('install dd chmod mv');
  world.config();
  expect(await asRoot('pull', { remove: ['/etc/motd'] })).toBe('rm rm');
  expect([await asRoot('undo'), world.read(`${world.etc}/motd`)]).toEqual([
    'install dd chown chmod touch mv',
    'new',
  ]);
});

test('a privileged file that is saved while sudo waits is left', async () => {
  const world = new World();
  const motd = `${world.etc}/motd`;
  world.write(motd, 'mine');
  world.config('niwa.file("/etc/motd", { content = "new", privileged = true })');
  const { output } = await niwa(world, 'apply', { yes: true, force: [] }, (writer) => ({
    ...writer,
    run(command) {
      if (command.program === 'install') world.write(motd, 'just now');
      return writer.run(command);
    },
  }));
  expect(output).toContain('/etc/motd has changed meanwhile');
  expect([Object.keys(world.snapshot(world.etc)), world.read(motd)]).toEqual([
    ['', 'motd'],
    'just now',
  ]);
});
