import { expect, test } from 'vitest';
import { World } from '../support/world.ts';

const TREE = {
  'setup.sh': `#!/bin/bash
cd "$(dirname "$0")" && . lib/helpers.sh
for part in parts/*.sh; do ./$part; done
brew bundle
source ~/.outside.sh
main() { ln -sf "$PWD/zshrc" ~/.zshrc; git config --global user.name "A Name"; }
[[ "\${BASH_SOURCE[0]}" == "$0" ]] && main "$@"
`,
  'lib/helpers.sh': `run() { echo "$2"; eval "$1"; }
is_mac() { [ "$(uname)" = Darwin ]; }
unused() { touch ~/ran; }
`,
  'parts/mac.sh': `#!/bin/sh
. "$(dirname "$0")/../lib/helpers.sh"
if is_mac; then mkdir ~/mac; else mkdir ~/linux; fi
# Smaller at work
run "defaults write com.apple.dock tilesize -int 60" "The Dock"
[ -f ~/.at-work ] && run "defaults write com.apple.dock tilesize -int 30"
run "touch ~/ran"
sudo pmset -c sleep 0
xargs -n1 brew install < formulae
`,
  formulae: 'tree\n',
  zshrc: '',
  Brewfile: 'brew "redis", link: true, start_service: true\nbrew "fd" if OS.linux?\n',
};

test('a tree of scripts is followed, and each machine gets what the scripts would give it', () => {
  const world = new World();
  for (const [name, text] of Object.entries(TREE)) world.write(`~/dots/${name}`, text);
  world.write('~/.outside.sh', 'brew install bat\n');
  const importing = () => world.json('import', world.path('~/dots/setup.sh'));

  expect(importing().notCarried.map(({ file, line }) => `${file}:${line}`)).toEqual([
    '~/dots/parts/mac.sh:7',
    '~/dots/setup.sh:5',
  ]);
  expect(world.json('fmt').formatted).toEqual([]);
  const repo = world.snapshot('@self');
  expect(importing()).toMatchObject({ carried: [], files: [] });
  expect(world.snapshot('@self')).toEqual(repo);

  world.apply('--dirty', '--verify');
  expect(Object.keys(world.states()).sort()).toEqual([
    'brew.formula:redis',
    'brew.formula:tree',
    'brew.service:redis',
    'defaults:com.apple.dock:tilesize',
    'directory:~/mac',
    'gitconfig:~/.gitconfig:user.name',
    'link:~/.zshrc',
    'power:charger:sleep',
  ]);
  expect([world.preferences.read('com.apple.dock').tilesize, world.has('~/ran')]).toEqual([
    60,
    false,
  ]);

  world.write('~/.at-work/a-folder-is-no-file', '');
  expect(Object.values(world.states())).not.toContain('pending');
  world.remove('~/.at-work');
  world.write('~/.at-work', '');
  world.apply('--dirty', '--verify');
  expect(world.preferences.read('com.apple.dock').tilesize).toBe(30);
});

test("in a folder, a file that a script runs keeps that script's condition", () => {
  const world = new World();
  world.write(
    '~/dots/install.sh',
    'xcode-select --install\n[ "$(hostname -s)" = other ] && ./macos.sh\n[ -n "$CI" ] || brew bundle\n',
  );
  world.write('~/dots/macos.sh', 'defaults write a.b c d\n');
  world.write('~/dots/Brewfile', 'brew "jq"\n');
  const { notCarried } = world.json('import', world.path('~/dots'));
  expect(notCarried).toMatchObject([{ line: 3, reason: expect.stringContaining('by itself') }]);
  expect(world.read('@self/modules/preferences.luau')).toContain(
    'if niwa.machine.name == "other" then',
  );
  expect(Object.keys(world.states())).toEqual(['command_line_tools', 'brew.formula:jq']);
});
