import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { hasTools } from '../support/real-tools.ts';
import { plant } from '../support/trees.ts';
import { realProgram, World } from '../support/world.ts';

const TOKEN = `ghp_${'aB3'.repeat(12)}`;
const MAC = 'niwa.machine.platform == "darwin"';

/** Each file's name and line, with what is said of it. */
const said = (rows) =>
  Object.fromEntries(
    rows.map(({ file, line, reason }) => [
      [file.split('/').at(-1), line ?? []].flat().join(':'),
      reason,
    ]),
  );
const like = (patterns) =>
  Object.fromEntries(
    Object.entries(patterns).map(([key, words]) => [key, expect.stringContaining(words)]),
  );

function git(world, cwd, ...args) {
  const who = [
    '-c',
    'user.name=a',
    '-c',
    'user.email=a@b.example',
    '-c',
    'protocol.file.allow=always',
  ];
  return execFileSync(realProgram('git'), [...who, ...args], {
    cwd,
    env: { ...world.env, PATH: process.env.PATH },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

function committed(world, folder) {
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'a'],
  ])
    git(world, folder, ...args);
  return folder;
}

const plist = (entries) =>
  `<?xml version="1.0"?><plist version="1.0"><dict><key>Label</key><string>org.example.tidy</string>
<key>ProgramArguments</key><array><string>/bin/true</string></array>${entries}</dict></plist>`;

test("chezmoi's templates, lists and scripts become Luau, and what cannot is listed", () => {
  const world = new World();
  world.write(
    '~/.config/chezmoi/chezmoi.yaml',
    `data:\n  email: a@b.example\n  work: false\n  key: ${TOKEN}\n  api_token: hunter2\n`,
  );
  for (const name of ['made', 'vault', 'doubted']) world.write(`~/.${name}`, `${name} here\n`);
  const home = {
    'dot_gitconfig.tmpl':
      'email = {{ .email }}\n{{- if .work }}\nwork\n{{- end }}\n{{ if eq .chezmoi.os "darwin" -}}\nin {{ .chezmoi.homeDir }}\n{{ end -}}\n',
    'dot_netrc.tmpl': 'password {{ onepasswordRead "op://v/item/field" | trim }}\n',
    'dot_made.tmpl': '{{ output "date" }}',
    'dot_unmade.tmpl': '{{ if }',
    'dot_vault.tmpl': '{{ (bitwarden "item" "a").login.username }}',
    'dot_key.tmpl': '{{ .key }}',
    'dot_named.tmpl': '{{ .api_token }}',
    'dot_linux.tmpl': '{{ if eq .chezmoi.os "linux" }}l{{ end }}',
    'dot_mac/a': 'a',
    'dot_mac/b': 'b',
    dot_doubted: 'd',
    dot_unsure: 'u',
    dot_token: TOKEN,
    'encrypted_dot_age.age': 'x',
    remove_dot_gone: '',
    '.chezmoiignore':
      '{{ if ne .chezmoi.os "darwin" }}\n.mac\n{{ end }}\n{{ output "x" }}\n{{ if env "CI" }}\n.doubted\n.unsure\n{{ end }}',
    '.chezmoiremove': '.old\n.cache/*.tmp\n',
    '.chezmoiexternal.toml': `[".vim/plug"]\ntype = "git-repo"\nurl = "https://git.example/plug"\nclone.args = ["--branch", "v1"]
["bin/tool"]\ntype = "file"\nurl = "https://get.example/tool {{ .chezmoi.os }}"\nexecutable = true
[".theme"]\ntype = "archive"\nurl = "https://get.example/t.tgz"\nstripComponents = 1
[".theme/inner"]\ntype = "git-repo"\nurl = "https://git.example/inner"
[".latest"]\ntype = "file"\nurl = {{ gitHubLatestReleaseAssetURL "a/b" "*" | quote }}\n`,
    '.chezmoiscripts/run_once_before_a.sh.tmpl': `{{ if eq .chezmoi.os "darwin" -}}
#!/bin/sh
# {{ include "dot_token" | sha256sum }}
{{ range list "jq" "fd" -}}
brew install {{ . }}
{{ end -}}
defaults write com.example.a name '{{ output "id" }}'
{{ if .work }}
brew install wget
{{ end }}{{ end }}`,
    'run_a.sh.tmpl': '{{ if not (lookPath "rg") }}brew install ripgrep{{ end }}',
    'run_b.py': '#!/usr/bin/env python3\nprint(1)\n',
  };
  plant(world, home, `${world.folder}/tree/home`);
  const tree = plant(world, {
    '.chezmoiroot': 'home\r\n',
    Brewfile: 'brew "tree"\n',
    'notes.txt': 'x',
  });
  const report = world.json('import', tree);

  expect(report.taken.map(({ type }) => type)).toEqual([
    'chezmoi',
    'script',
    'script',
    'script',
    'brewfile',
  ]);
  expect(said(report.notCarried)).toEqual(
    like({
      '.chezmoiignore:4': '`output`',
      '.chezmoiexternal.toml:16': 'takes only a program',
      '.chezmoiremove:2': 'no pattern',
      'dot_key.tmpl': 'looks like a credential',
      'dot_named.tmpl': 'may be a secret',
      dot_token: 'looks like a credential',
      'dot_unmade.tmpl': 'never closed',
      dot_unsure: 'not on this machine',
      'dot_vault.tmpl': 'may hold a secret',
      'encrypted_dot_age.age': 'encrypted',
      'run_once_before_a.sh.tmpl:7': '`output`',
      'run_once_before_a.sh.tmpl:9': "this machine's data",
      'run_a.sh.tmpl:1': 'only while a program or a path is missing',
      'run_b.py': 'not a shell script',
    }),
  );
  expect(said(report.caveats)).toEqual(
    like({ dot_doubted: '.chezmoiignore', 'dot_made.tmpl': 'as it stands' }),
  );
  expect(said(report.needless)).toEqual(like({ 'notes.txt': 'nowhere' }));
  expect(world.read('@self/files/made')).toBe('made here\n');
  expect(world.read('@self/files/gitconfig')).toBe(
    'email = {{ email }}\n{{#work}}\nwork\n{{/work}}\n{{#os_darwin}}\nin {{ home }}\n{{/os_darwin}}\n',
  );
  const repo = JSON.stringify(
    Object.entries(world.snapshot('@self')).filter(([path]) => !path.startsWith('.git/')),
  );
  for (const secret of [TOKEN, 'hunter2', 'vault here']) expect(repo).not.toContain(secret);

  const luau = ['dotfiles', 'cli']
    .map((name) => world.read(`@self/modules/${name}.luau`))
    .join('')
    .replace(/\s+/g, ' ');
  for (const line of [
    `os_darwin = ${MAC}`,
    'item_field = niwa.secret { name = "op://v/item/field", from = "op" }',
    'niwa.git("~/.vim/plug", { url = "https://git.example/plug", ref = "v1" })',
    'niwa.download("~/bin/tool", { url = "https://get.example/tool%20linux", mode = "755" })',
    'niwa.download("~/.theme", { url = "https://get.example/t.tgz", unpack = true })',
    'niwa.file("~/.old", niwa.absent)',
    'niwa.file("~/.gone", niwa.absent)',
    `if ${MAC} then niwa.brew.formula { "jq", "fd", } end`,
  ])
    expect(luau).toContain(line);
  expect(luau).toMatch(/"~\/.theme".*"~\/.theme\/inner"/);
  expect(Object.keys(world.states()).filter((each) => /mac|linux/.test(each))).toEqual([
    'file:~/.mac/a',
    'file:~/.mac/b',
  ]);
  expect(world.json('import', tree).files).toEqual([]);
});

test.runIf(hasTools('git'))("dotbot's links, folders, commands and submodules are carried", () => {
  const world = new World({ platform: 'linux' });
  const plugin = committed(world, plant(world, { 'p.vim': 'p' }, `${world.folder}/plugin`));
  const tree = plant(world, {
    'install.conf.yaml': `- defaults: { link: { glob: true } }
- clean: ['~']
- link:
    ~/.zshrc:
    $HOME/.vim: vim/
    ~/.config/: { path: config/*, exclude: [config/no] }
    ~/: { path: top/**, prefix: . }
    ~/.maybe: { path: zshrc, if: 'curl -s example' }
    ~/.lost: nothing
    ~/.shared: ~/Shared
- create: { ~/.keys: { mode: 0700 }, ~/src: }
- shell:
    - [git submodule update --init --recursive, Installing]
    - command: |
        mkdir -p ~/made
        make all
- crontab: [a]`.replaceAll('\n', '\r\n'),
    zshrc: 'z',
    'vim/vimrc': 'v',
    'config/yes/a': 'a',
    'config/no/a': 'n',
    'config/.hidden': 'h',
    'top/deep/b': 'b',
    install: '#!/bin/sh\n"$BASEDIR/dotbot/bin/dotbot" -c install.conf.yaml\n',
  });
  git(world, committed(world, tree), 'submodule', 'add', '-q', plugin, 'vim/pack/p');
  git(world, tree, 'commit', '-qm', 'b');
  fs.symlinkSync(`${tree}/zshrc`, world.path('~/.zshrc'));

  const report = world.json('import', tree);
  expect(said(report.notCarried)).toEqual(
    like({
      'install.conf.yaml:8': 'its condition',
      nothing: 'no such file',
      'install.conf.yaml:16': 'no line',
      'install.conf.yaml:17': 'plugin',
    }),
  );
  expect(report.warnings).toEqual([expect.stringContaining('~/.zshrc is a link into')]);
  expect(world.read('@self/modules/dotfiles.luau')).toContain(
    git(world, plugin, 'rev-parse', 'HEAD'),
  );
  fs.rmSync(world.path('~/.zshrc'));
  world.ok('update');
  world.apply('--dirty', '--verify');
  expect(Object.keys(world.states()).sort()).toEqual([
    ...['.keys', 'made', 'src'].map((name) => `directory:~/${name}`),
    ...['.config/yes/a', '.deep/b', '.vim/vimrc', '.zshrc'].map((name) => `file:~/${name}`),
    'git:~/.vim/pack/p',
    'link:~/.shared',
  ]);
  expect(world.read('~/.vim/pack/p/p.vim')).toBe('p');
  expect(fs.statSync(world.path('~/.keys')).mode & 0o777).toBe(0o700);
});

test.runIf(hasTools('git'))(
  "yadm's repository gives each file as it stands, or as it was committed",
  () => {
    const world = new World({ platform: 'linux' });
    const work = plant(world, {
      '.zshrc': 'old',
      '.blob': Buffer.from([0, 255, 10]),
      '.ssh/config': 'Host *\n',
      '.rc##default': 'any',
      '.rc##os.Darwin': 'mac',
      '.job##class.Work': 'work',
      '.job##class.Home': 'home',
      '.made##template': '{{ yadm.user }}',
      '.config/yadm/bootstrap': '#!/bin/sh\nmkdir -p ~/src\n',
      'README.md': 'x',
    });
    const repository = world.path('~/.local/share/yadm/repo.git');
    git(world, committed(world, work), 'clone', '-q', '--bare', '.', repository);
    plant(world, { '.zshrc': 'new', '.made': 'me', '.job##class.Work': 'work' }, world.home);
    fs.symlinkSync('.job##class.Work', world.path('~/.job'));

    const report = world.json('import', world.path('~/.local/share/yadm'));
    expect(said(report.notCarried)).toEqual(
      like({ '.job##class.Home': 'cannot ask for class.Home' }),
    );
    expect(said(report.caveats)).toEqual(
      like({ '.job##class.Work': 'class', '.made##template': 'as it stands' }),
    );
    expect(world.read('@self/modules/dotfiles.luau')).toContain(
      `if ${MAC} then\n  niwa.file("~/.rc"`,
    );
    world.apply('--dirty', '--verify', '--force');
    expect(world.snapshot()).toMatchObject({
      '.zshrc': '100644 new',
      '.rc': '100644 any',
      '.job': '100644 work',
      '.ssh/config': '100600 Host *\n',
    });
    expect([...fs.readFileSync(world.path('~/.blob'))]).toEqual([0, 255, 10]);
    expect(world.states()).toHaveProperty(['directory:~/src']);
  },
);

test('a launchd plist becomes a service only if the line says the same job', () => {
  const world = new World();
  const tree = plant(world, {
    'tidy.plist': plist(
      '<key>StartInterval</key><integer>600</integer><key>KeepAlive</key><false/><key>StandardOutPath</key><string>/tmp/t.log</string>',
    ),
    'watch.plist': plist(
      '<key>RunAtLoad</key><true/><key>WatchPaths</key><array><string>/a</string></array>',
    ),
    'minutely.plist': plist(
      '<key>StartCalendarInterval</key><dict><key>Hour</key><integer>9</integer></dict>',
    ),
    'cut.plist': plist('').slice(0, -20),
  });
  const report = world.json('import', tree);
  expect(said(report.notCarried)).toEqual(
    like({
      'watch.plist': 'WatchPaths',
      'minutely.plist': 'StartCalendarInterval',
      'cut.plist': 'property list',
    }),
  );
  expect(said(report.caveats)).toEqual(like({ 'tidy.plist': 'without its StandardOutPath' }));
  expect(world.read('@self/modules/services.luau')).toContain(
    'niwa.service { label = "org.example.tidy", program = { "/bin/true" }, interval = "600s" }',
  );
});

test('what niwa is unsure of, or can carry nothing of, is a failure that writes nothing', () => {
  const world = new World();
  plant(world, { 'bin/hello': 'echo hi', 'git/gitconfig.symlink': 'g', 'zsh/aliases.zsh': 'z' });
  plant(
    world,
    { 'settings.yml': 'packages:\n  - jq\n', 'odd.sh': 'make all\n', list: 'mkdir ~/a\n' },
    world.folder,
  );
  for (const [args, words] of [
    [['tree'], '--from chezmoi|stow|dotbot|yadm|brewfile|script|launchd'],
    [['settings.yml'], 'not a type of file that import reads'],
    [['odd.sh'], 'Nothing could be carried over'],
    [['tree', '--from', 'script'], 'it is a folder'],
    [['list', '--from', 'stow'], 'it is a file'],
  ]) {
    const { code, output } = world.niwa('import', ...args);
    expect([code, output]).toEqual([1, expect.stringContaining(words)]);
  }
  expect(fs.readdirSync(world.repo)).toEqual([]);
  world.ok('import', 'tree', '--from', 'stow');
  expect(world.states()).toHaveProperty(['file:~/aliases.zsh']);
});

test.runIf(hasTools('git'))(
  'a whole setup is counted as check counts it, its like rows are one, and its config is whole',
  () => {
    const world = new World();
    const tree = plant(world, {
      'stow/zsh/.zshrc': 'z',
      'stow/git/.gitconfig': 'g',
      'stow/themes/dark.json': '{}',
      Brewfile: 'brew "redis", start_service: true\nbrew "jq"\n',
      'Brewfile.work': 'brew "wget"\n',
      'macos/set-defaults.sh': `defaults write com.apple.dock tilesize -int 40\n${[1, 2, 3, 4, 5, 6].map((at) => `make ${at}\n`).join('')}`,
      'setup.sh': Buffer.from([35, 255, 10]),
      Makefile: 'extras:\n\tbrew install wget\n',
      'uninstall.sh': 'defaults write com.apple.dock autohide -bool false\n',
    });
    const { output } = world.ok('import', tree);
    expect(output).toContain(
      `\n${world.json('check').resources} resources carried over, 9 not carried`,
    );
    expect(output.match(/(?<=^Took \S+ for ).*/gm)).toEqual([
      'a stow tree.',
      'a Brewfile.',
      'a shell script.',
      'a shell script.',
    ]);
    expect(output.match(/import has no line for it/g)).toHaveLength(1);
    expect(output).toMatch(/set-defaults.sh:5 {2}make 4\n +and 2 more, which -v lists/);
    expect(output).toContain('it is not UTF-8 text');
    expect(world.ok('import', tree, '-v').output).toContain('make 6');
    expect(Object.keys(world.states()).filter((each) => /wget|autohide|dark/.test(each))).toEqual(
      [],
    );
    expect(fs.readdirSync(world.repo)).toEqual(
      expect.arrayContaining(['.git', '.luaurc', 'niwa.lock']),
    );
  },
);

test.each([
  [
    'chezmoi',
    'dot_',
    { 'run_big.sh': 'a'.repeat(5 * 2 ** 20) },
    { 'run_big.sh': 'larger than 4 MB' },
  ],
  ['stow', 'p/.', { 'p/.stow-local-ignore': '(\n' }, { '.stow-local-ignore:1': 'this pattern' }],
])('in a %s tree, what cannot be read costs only itself', (_, dot, files, reasons) => {
  const world = new World();
  const tree = plant(world, { [`${dot}a/b`]: 'b', ...files });
  fs.symlinkSync('loop', `${tree}/${dot}a/loop`);
  fs.symlinkSync('../../..', `${tree}/${dot}a/up`);
  expect(said(world.json('import', tree).notCarried)).toMatchObject(
    like({ ...reasons, up: 'it is' }),
  );
  expect(world.states()).toHaveProperty(['file:~/.a/b']);
});
