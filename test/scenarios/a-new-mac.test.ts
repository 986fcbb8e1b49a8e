import { expect, test, vi } from 'vitest';
import { newMac } from '../support/new-mac.ts';
import { onTerminal } from '../support/terminal.ts';
import { realProgram, World } from '../support/world.ts';

const TOOLS = '/Library/Developer/CommandLineTools/usr/bin/git';

test('what needs Homebrew is pending below its line, is found in the same run, and undo leaves the base', () => {
  const world = newMac(['']);
  world.env.NIWA_ARCH = 'arm64';
  world.config('niwa.brew.formula "jq"');
  expect(world.niwa('plan').stdout).toContain('`niwa.homebrew()`');

  world.config(
    'niwa.command_line_tools()',
    'niwa.homebrew()',
    'niwa.rosetta()',
    'niwa.brew.formula "jq"',
    'niwa.run("brew info --json=v2 --formula jq > ~/found", { creates = "~/found" })',
    'assert(not niwa.command("brew"))',
  );
  expect(new Set(Object.values(world.states()))).toEqual(new Set(['pending']));
  expect(world.apply('--verify').stdout).toContain('is not on PATH');
  expect([world.read(world.env.NIWA_ROOT + TOOLS), world.read('~/found')]).toEqual([
    'Command Line Tools for Xcode 27.2-27.2',
    expect.stringContaining('jq'),
  ]);
  expect(Object.keys(world.snapshot(`${world.env.NIWA_ROOT}/tmp`))).toEqual(['']);
  const outcomes = world.json('undo', '--yes').steps.map(({ outcome }) => outcome);
  expect(outcomes.slice(1)).toEqual(['reversed', ...Array(3).fill('irreversible')]);
});

test('git is never run without its tools, which need a yes, and each dead end says what to do', () => {
  const world = newMac(['']);
  expect(world.niwa('init', 'me').stderr).toContain('Add --yes to install them');
  world.faults({ bare: true, offline: true });
  expect(world.niwa('init', 'me', '--yes').stderr).toContain('`xcode-select --install`');
  expect(world.ok('init').stdout).toContain('not a git repository yet');
  expect(world.has('~/dialogs')).toBe(false);

  const other = new World();
  other.program('git', 'echo "fatal: Authentication failed" >&2; exit 128');
  other.env.NIWA_GITHUB_URL = 'https://github.com';
  expect(other.niwa('init', 'me/private').stderr).toMatch(
    /private, make a token.*git@github.com:me\/private/,
  );
  expect(other.niwa('init', '--branch', 'work').stderr).toContain('--branch is for a clone');
});

test('on a terminal it asks for the tools, the passphrase and one yes, and a second run carries on', async () => {
  const lines = [
    'niwa.homebrew()',
    'niwa.brew.formula { "broken", "jq" }',
    'niwa.file("~/.netrc", { content = niwa.render("{a}", { a = niwa.secret "a" }) })',
    'if niwa.machine.tags.work then niwa.manual { "Sign in" } end',
  ];
  const world = newMac(lines, {
    prepare(origin) {
      origin.piping('hunter2', 'add', 'secret', 'a');
      origin.piping('phrase', 'seal-key', 'backup');
    },
  });
  const run = onTerminal(world, 'init', 'me', '--apply', '--tag', 'work', '--branch', 'main');
  await run.answer('Install them now?', '\r');
  await run.answer('passphrase', 'phrase\r');
  await run.answer('Apply 4 changes?', 'y\r');
  expect((await run.ended).code).toBe(1);
  expect(run.screen()).toMatch(
    /not done\n.*broken.*\n(.*\n)?\nyour checklist\n.*Sign in.*\n\n.*carries on/,
  );
  expect([world.read('~/.netrc'), world.brew.installed('formula')]).toEqual(['hunter2', ['jq']]);

  world.brew.pour('broken');
  expect(world.json('init', 'me/dotfiles', '--apply', '--yes')).toMatchObject({
    ok: true,
    applied: { errors: [] },
  });
  expect(world.niwa('init', 'me', '--branch', 'other').stderr).toContain('is not empty');
});

test('--apply is never green over a repo with no config, an empty submodule or a file that was left', () => {
  const [origin, world] = [new World(), new World()];
  // git's submodule command is a script.
  for (const name of ['basename', 'sed', 'uname'])
    world.link(`${world.env.PATH}/${name}`, realProgram(name));
  origin.write('@self/zshrc', '');
  origin.commit();
  const line = ['init', origin.repo, '--apply', '--yes'];
  expect(world.niwa(...line).stderr).toContain('has no init.luau');
  expect(world.niwa('init', '--tag', 'work', 'me', '--apply').stderr).toContain('before any --tag');
  expect([Object.keys(world.snapshot('@self')), world.json('tag').tags]).toEqual([[''], []]);

  origin.config('error("a slip")');
  origin.commit();
  expect(world.niwa(...line).stderr).toContain('a slip');
  origin.config('niwa.file("~/.zprofile", { content = "" })');
  origin.write('@self/.gitmodules', '[submodule "a"]\npath = a\nurl = /nowhere\n');
  origin.commit();
  origin.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},a`);
  origin.git('commit', '-qm', 'a submodule');
  world.write('~/.zprofile', 'mine');
  expect(world.niwa(...line)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/not done\n +protected +file:~\/.zprofile.*still empty/s),
  });
});

test('a lived-in machine is offered its dotfiles and settings, less what holds a credential', () => {
  const token = `ghp_${'aB3dE6gH9'.repeat(4)}`;
  const lived = () => {
    const world = new World();
    world.write('~/.zshrc', 'alias g=git\n');
    world.write('~/.zshenv', `export GITHUB_TOKEN=${token}\n`);
    world.write('~/.config/zed/settings.json', `{ "vim_mode": true, "api_key": "${token}" }`);
    world.write('~/.gitconfig', '[sendemail]\n\tsmtppass = qhzm wkto rbxe vnal\n');
    world.write('~/.bashrc', 'alias nas="sshpass -p Tr0ub4dor3 ssh nas"\n');
    world.write('~/stow/vimrc', '');
    world.link('~/.vimrc', 'stow/vimrc');
    return world;
  };
  expect(lived().ok('init').stdout).toContain('Left out 5 well-known files');

  const world = lived();
  const { output } = world.ok('init', '--yes');
  expect(output).toMatch(/Left out ~\/.zshenv.*api_key was passed over/s);
  expect(world.states()).toEqual({
    command_line_tools: 'in-sync',
    homebrew: 'in-sync',
    'file:~/.zshrc': 'in-sync',
    'json:~/.config/zed/settings.json:vim_mode': 'in-sync',
  });
  expect(output + JSON.stringify(world.snapshot('@self'))).not.toContain(token);
});

test('a long apply keeps the Mac awake, and no longer', async () => {
  const world = new World({ spawns: true });
  world.program('caffeinate', 'echo $$ "$@" > "$HOME/awake"; exec sleep 100');
  world.config(
    'niwa.run("until [ -s ~/awake ]; do sleep 0.1; done", { creates = "~/awake", timeout = "30s" })',
  );
  world.apply();
  const [pid, ...args] = world.read('~/awake').trim().split(' ');
  expect(args).toEqual(['-i', '-w', expect.stringMatching(/^\d+$/)]);
  await vi.waitFor(() => expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH'));
});
