import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { hasTools } from '../support/real-tools.ts';
import { generatedChezmoiTree, generatedStowTree, plant } from '../support/trees.ts';
import { realProgram, World } from '../support/world.ts';

/** Its home folder holds nothing of niwa's own, so that it can be compared with another tool's. */
function linux() {
  const world = new World({ platform: 'linux' });
  world.env.XDG_DATA_HOME = `${world.folder}/data`;
  return world;
}

const CHEZMOI_TREE = {
  dot_zshrc: 'export A=1\r\n',
  private_dot_netrc: 'machine a\n',
  readonly_dot_frozen: 'x',
  private_readonly_executable_dot_all: '#!/bin/sh\n',
  empty_dot_hushlogin: '',
  dot_blank: ' \n',
  literal_dot_plain: 'x',
  'dot_odd.tmpl.literal': 'x',
  zshrc: 'not the dotfile',
  symlink_dot_vimrc: '.config/nvim/init.lua\n',
  symlink_dot_shell: '/bin/sh',
  'private_dot_ssh/config': 'Host *\n',
  'private_dot_ssh/private_hosts': 'a\n',
  'dot_gnupg/gpg.conf': 'x',
  'dot_config/nvim/init.lua': Buffer.from([0, 255, 10]),
  'dot_config/nvim/lua/executable_dot_run': 'x',
  'dot_config/nvim/lua/cache.log': 'x',
  'dot_config/nvim/lua/keep.log': 'x',
  'dot_config/exact_empty/.keep': '',
  'dot_config/git/.chezmoiignore': 'local\n',
  'dot_config/git/local': 'x',
  'dot_config/git/config': 'x',
  'dot_local/bin/executable_tool': '#!/bin/sh\n',
  'README.md': 'x',
  '.editorconfig': 'x',
  '.chezmoiignore':
    '# not for the home folder\r\nREADME.md # this too\r\n**/*.log\r\n!**/keep.log\r\n',
};

test.runIf(hasTools('chezmoi'))(
  'a chezmoi tree gives the files and modes that chezmoi gives',
  () => {
    const [world, theirs] = [linux(), linux()];
    const tree = plant(world, CHEZMOI_TREE);
    theirs.write(`${theirs.folder}/chezmoi/chezmoi.toml`, 'umask = 0o022\n');
    execFileSync(realProgram('chezmoi'), ['apply', '--source', tree], {
      env: { ...theirs.env, XDG_CONFIG_HOME: theirs.folder },
    });

    world.ok('import', tree);
    world.apply('--dirty', '--verify');
    expect(world.snapshot()).toEqual(theirs.snapshot());
    expect(Object.keys(world.snapshot())).toHaveLength(28);
  },
);

test.runIf(hasTools('stow', 'git'))('a stow tree gives the files that stow links to', () => {
  const [world, theirs] = [linux(), linux()];
  const tree = plant(world, {
    'zsh/.zshrc': 'z\r\n',
    'zsh/.zshrc~': 'x',
    'zsh/README.md': 'x',
    'zsh/LICENSE': 'x',
    'zsh/.gitignore': 'x',
    'zsh/.config/zsh/README.md': 'only the top one is ignored',
    'git/dot-gitconfig': 'g',
    'git/.config/git/ignore': 'i',
    'git/.stow-local-ignore': '# mine\nnotes\n',
    'git/notes': 'x',
    'git/README.md': "its own list takes the place of stow's",
  });
  world.write(`${tree}/zsh/.local/bin/tool`, '#!/bin/sh\n', 0o755);
  execFileSync('git', ['init', '-q', tree], { env: world.env });
  const flags = ['--dotfiles', '--no-folding', '--dir', tree, '--target', theirs.home];
  execFileSync(realProgram('stow'), [...flags, 'zsh', 'git'], {
    env: theirs.env,
    cwd: theirs.folder,
  });
  fs.cpSync(theirs.home, `${theirs.folder}/followed`, { recursive: true, dereference: true });

  world.ok('import', tree);
  world.apply('--dirty', '--verify');
  expect(world.snapshot()).toEqual(theirs.snapshot(`${theirs.folder}/followed`));
  expect(Object.keys(world.states())).toHaveLength(6);
});

const SEED = Number(process.env.NIWA_PROPERTY_SEED ?? 1);

test.runIf(hasTools('chezmoi'))(
  'generated templates and ignore lists give what chezmoi gives',
  () => {
    const [world, theirs] = [linux(), linux()];
    const tree = plant(world, generatedChezmoiTree(SEED));
    for (const each of [world, theirs]) {
      each.write(
        '~/.config/chezmoi/chezmoi.toml',
        'umask = 0o022\n[data]\nwork = true\nemail = "a@b.example"\n',
      );
      each.env.NIWA_ARCH = process.arch === 'x64' ? 'x86_64' : 'arm64';
    }
    const state = ['--persistent-state', `${theirs.folder}/state`];
    execFileSync(realProgram('chezmoi'), ['apply', '--source', tree, ...state], {
      env: theirs.env,
    });

    const reasons = world.json('import', tree).notCarried.map(({ reason }) => reason);
    expect(reasons.filter((reason) => !reason.includes("with this machine's data"))).toEqual([]);
    world.apply('--dirty', '--verify');
    expect(world.snapshot()).toEqual(theirs.snapshot());
    expect(world.read('@self/modules/dotfiles.luau').match(/template =/g).length).toBeGreaterThan(
      30,
    );
    expect(world.json('import', tree).files).toEqual([]);
  },
);

test.runIf(hasTools('stow'))(
  'a generated tree that is stowed and folded gives the same files, once it is unstowed',
  () => {
    const world = linux();
    const tree = plant(world, generatedStowTree(SEED));
    const stow = (...flags) =>
      execFileSync(realProgram('stow'), [...flags, '-t', world.home, 'p0', 'p1', 'p2'], {
        env: world.env,
        cwd: tree,
      });
    const filesIn = (snapshot) =>
      Object.entries(snapshot).filter(([, entry]) => entry.startsWith('100'));
    fs.mkdirSync(world.path('~/.config'), { recursive: true });
    fs.mkdirSync(world.path('~/.local'), { recursive: true });
    stow('--no-folding');
    fs.cpSync(world.home, `${world.folder}/followed`, { recursive: true, dereference: true });
    stow('-D');
    fs.rmSync(world.path('~/.own0'), { recursive: true, force: true });
    stow();
    expect(fs.lstatSync(world.path('~/.own0')).isSymbolicLink()).toBe(true);

    const { warnings, notCarried } = world.json('import', tree);
    expect(warnings).toEqual([expect.stringMatching(/more are links into .* Run `stow -D`/)]);
    expect(notCarried).toEqual([]);
    stow('-D');
    expect(world.json('import', tree).warnings).toEqual([]);
    world.apply('--dirty', '--verify');
    const theirs = filesIn(world.snapshot(`${world.folder}/followed`));
    expect(filesIn(world.snapshot())).toEqual(theirs);
    expect(theirs.length).toBeGreaterThan(30);
  },
);

test('a folder of plain files is one line, and a second import changes nothing', () => {
  const world = linux();
  const tree = plant(world, CHEZMOI_TREE);
  world.ok('import', tree);
  expect(world.read('@self/modules/dotfiles.luau')).toContain(
    'niwa.file("~/.config/nvim", { source = "@self/files/config/nvim" })',
  );
  const repo = world.snapshot('@self');
  expect(world.json('import', tree).files).toEqual([]);
  expect(world.snapshot('@self')).toEqual(repo);
});

test("a stow tree's packages become files, and no file of the repo is overwritten", () => {
  const world = linux();
  world.config('niwa.file("~/.vimrc", { content = "mine" })');
  world.write('@self/files/zshrc', 'something else');
  const tree = plant(world, {
    'README.md': 'x',
    'install.sh': 'x',
    'zsh/.zshrc': 'z',
    'zsh/README.md': 'x',
    'zsh/.zshrc~': 'x',
    'vim/.vimrc': 'v',
    'git/dot-config/git/config': 'g',
    'git/.stow-local-ignore': '\\.*notes # mine\r\n',
    'git/notes': 'x',
  });
  world.write(`${tree}/zsh/.netrc`, 'n', 0o600);
  const { notCarried } = world.json('import', tree);
  expect(notCarried.map(({ reason }) => reason)).toEqual([
    'it contradicts init.luau:2',
    expect.stringContaining('import has no line for it'),
  ]);
  world.apply('--dirty', '--verify');
  expect(world.snapshot()).toMatchObject({
    '.zshrc': '100644 z',
    '.netrc': '100600 n',
    '.config/git/config': '100644 g',
  });
  expect(Object.keys(world.states())).toHaveLength(4);
  expect(world.read('@self/files/zshrc')).toBe('something else');
});

const PACKAGES = { 'zsh/.zshrc': 'a', 'git/.gitconfig': 'b' };

test.each([
  ["a name like chezmoi's", { ...PACKAGES, 'run_tests.sh': 'c' }, ['.gitconfig', '.zshrc']],
  ['a stray dotfile', { ...PACKAGES, '.pre-commit-config.yaml': 'c' }, ['.gitconfig', '.zshrc']],
  ['Library at its top', { 'Library/Code/settings.json': 'a' }, ['Library/Code/settings.json']],
  [
    'a .stowrc',
    {
      '.stowrc': '--target=$HOME/.config\r\n--ignore=scripts\r\n',
      'nvim/init.lua': 'a',
      'scripts/go': 'b',
    },
    ['.config/nvim/init.lua'],
  ],
  [
    'a folder that has its own ignore list',
    { ...PACKAGES, 'notes/.stow-local-ignore': 'draft\n', 'notes/draft': 'c', 'notes/todo': 'd' },
    ['.gitconfig', 'todo', '.zshrc'],
  ],
  [
    'a long comment',
    { '.chezmoiignore': '{{/* old:\n.zlogin\n*/}}', dot_zlogin: 'a' },
    ['.zlogin'],
  ],
  [
    "the Finder's litter",
    { 'dot_x/a': 'a', 'dot_x/b': 'b', 'dot_x/dot_DS_Store': 'c' },
    ['.x/a', '.x/b'],
  ],
])('a tree with %s has its files where they belong, once', (_, files, targets) => {
  const world = new World();
  for (const [name, text] of Object.entries(files))
    world.write(`${world.folder}/tree/${name}`, text);
  world.ok('import', 'tree');
  expect(Object.keys(world.states())).toEqual(targets.map((target) => `file:~/${target}`));
  expect(world.json('import', 'tree').files).toEqual([]);
});
