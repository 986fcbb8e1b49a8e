import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { hasTools } from '../support/real-tools.ts';
import { realProgram, World } from '../support/world.ts';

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

function plant(world, files, root = `${world.folder}/tree`) {
  for (const [name, content] of Object.entries(files)) world.write(`${root}/${name}`, content);
  return root;
}

test.runIf(hasTools('chezmoi'))(
  'a chezmoi tree gives the files and modes that chezmoi gives',
  () => {
    const [world, theirs] = [new World({ platform: 'linux' }), new World({ platform: 'linux' })];
    const tree = plant(world, CHEZMOI_TREE);
    theirs.write(`${theirs.folder}/chezmoi/chezmoi.toml`, 'umask = 0o022\n');
    execFileSync(realProgram('chezmoi'), ['apply', '--source', tree], {
      env: { ...theirs.env, XDG_CONFIG_HOME: theirs.folder },
    });

    world.ok('import', tree);
    world.apply('--verify');
    expect(world.snapshot()).toEqual(theirs.snapshot());
    expect(Object.keys(world.snapshot())).toHaveLength(28);
  },
);

test.runIf(hasTools('stow', 'git'))('a stow tree gives the files that stow links to', () => {
  const [world, theirs] = [new World({ platform: 'linux' }), new World({ platform: 'linux' })];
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
  world.apply('--verify');
  expect(world.snapshot()).toEqual(theirs.snapshot(`${theirs.folder}/followed`));
  expect(Object.keys(world.states())).toHaveLength(6);
});

test('a folder of plain files is one line, and a second import changes nothing', () => {
  const world = new World({ platform: 'linux' });
  const tree = plant(world, CHEZMOI_TREE);
  world.ok('import', tree);
  expect(world.read('@self/modules/dotfiles.luau')).toContain(
    'niwa.file("~/.config/nvim", { source = "@self/files/config/nvim" })',
  );
  const repo = world.snapshot('@self');
  expect(world.json('import', tree).files).toEqual([]);
  expect(world.snapshot('@self')).toEqual(repo);
});

test('templates, scripts, secrets and what a template ignores are listed, and not copied', () => {
  const world = new World({ platform: 'linux' });
  const left = {
    '.chezmoiscripts/run_a.sh': 'x',
    'dot_gitconfig.tmpl': '{{ .email }}',
    dot_token: `ghp_${'aB3'.repeat(12)}`,
    dot_work: 'x',
    'encrypted_dot_key.age': 'x',
    'run_once_install.sh': 'x',
  };
  const ignore = '{{ if ne .chezmoi.os "darwin" }}\n.work\n{{ end }}\n';
  plant(world, { ...left, dot_a: 'a', '.chezmoiignore': ignore }, `${world.folder}/tree/home`);
  const report = world.json('import', plant(world, { '.chezmoiroot': 'home\n' }));
  expect(report.notCarried.map(({ file }) => file.replace(/.*home\//, ''))).toEqual(
    Object.keys(left).map((name) => name.split('/')[0]),
  );
  expect(fs.readdirSync(world.path('@self/files'))).toEqual(['a']);
});

test("a stow tree's packages become files, and no file of the repo is overwritten", () => {
  const world = new World({ platform: 'linux' });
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
    expect.stringContaining('no package'),
    'it contradicts init.luau:2',
  ]);
  world.apply('--verify');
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
