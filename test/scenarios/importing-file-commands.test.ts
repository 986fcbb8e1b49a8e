import fs from 'node:fs';
import { expect, test } from 'vitest';
import { plant } from '../support/trees.ts';
import { World } from '../support/world.ts';

const reasons = ({ notCarried }) => notCarried.map(({ line, reason }) => [line, reason]);
const having = (line, words) => [line, expect.stringContaining(words)];
const withoutMarkers = (text) => text.replace(/^# (>>>|<<<) niwa.*\n/gm, '');

test("what a script adds to a shell's startup file becomes blocks, in its order", () => {
  const world = new World();
  world.write('~/.zshrc', 'mine\n');
  const tree = plant(world, {
    'setup.sh': `#!/bin/bash
add() { grep -Fqs "$1" "$HOME/.zshrc" || printf '\\n%s\\n' "$1" >> "$HOME/.zshrc"; }
add 'export PATH="$HOME/bin:$PATH"'
echo >> ~/.zshrc
line="export PATH=$HOME/bin/PATH"
grep "$line" < ~/.zshrc > /dev/null || echo "$line" >> ~/.zshrc
(echo; echo 'eval "$(tool init)"') >> ~/.zprofile
cat >> ~/.zshrc <<'END'
if true; then
  alias a=b
fi
END
`,
  });
  const report = world.json('import', `${tree}/setup.sh`);
  expect(report.notCarried).toEqual([]);
  expect(report.caveats).toHaveLength(4);
  world.apply('--dirty', '--verify');
  expect(withoutMarkers(world.read('~/.zshrc'))).toBe(
    `mine\nexport PATH="$HOME/bin:$PATH"\nexport PATH=${world.home}/bin/PATH\nif true; then\n  alias a=b\nfi\n`,
  );
  expect(withoutMarkers(world.read('~/.zprofile'))).toBe('eval "$(tool init)"\n');
  expect(world.json('import', `${tree}/setup.sh`).files).toEqual([]);
});

test('an addition that a block could get wrong is listed', () => {
  const world = new World();
  const tree = plant(world, {
    'setup.sh': `echo 'if [ -d /x ]; then' >> ~/.bashrc
echo '  . /x/init' >> ~/.bashrc
echo 'fi' >> ~/.bashrc
echo "export DAY=$(date)" >> ~/.zshrc
grep -q other ~/.zshrc || echo 'alias a=b' >> ~/.zshrc
echo 'set number' >> ~/.vimrc
echo 'alias c=d' > ~/.aliases
echo 'alias e=f' >> ~/.profile
ln -sf /x/profile ~/.profile
cp "$(dirname "$0")/zlogin" ~/.zlogin
echo 'alias g=h' >> ~/.zlogin
echo 'alias i=j' >> ~/.aliases
`,
    zlogin: 'a',
  });
  expect(reasons(world.json('import', `${tree}/setup.sh`))).toEqual([
    ...[1, 2, 3].map((line) => having(line, 'part of a longer command')),
    having(4, 'only when the script runs'),
    having(5, 'a config cannot ask'),
    having(6, 'writes to a file'),
    having(7, 'writes to a file'),
    having(8, 'a later line replaces that file'),
    having(11, 'contradicts'),
    having(12, 'part of a longer command'),
  ]);
  expect(Object.keys(world.states())).toEqual([
    expect.stringMatching(/:~\/\.profile$/),
    'file:~/.zlogin',
  ]);
});

test('a file that a script copies out of its repository is carried with its bytes and its mode', () => {
  const world = new World();
  const tree = plant(world, {
    'install.sh': `#!/bin/sh
cd "$(dirname "$0")"
cp vimrc ~/.vimrc
mkdir -p ~/tools
cp -f parts/* ~/tools
cp parts/a.txt ~/.unsure
[ -f ~/.vimrc.local ] || cp vimrc.local ~/.vimrc.local
cp /etc/hosts ~/hosts
cp netrc ~/.netrc
`,
    vimrc: 'set number\r\n',
    'vimrc.local': 'x',
    netrc: `ghp_${'aB3'.repeat(12)}`,
    'parts/a.txt': 'a',
  });
  world.write(`${tree}/parts/go`, '#!/bin/sh\n', 0o755);
  const report = world.json('import', tree);
  expect(reasons(report)).toEqual([
    having(6, 'a file or a folder'),
    having(7, 'only create it'),
    having(8, 'not a file of the same tree'),
    having(9, 'looks like a credential'),
    having(null, 'nothing says where it goes'),
  ]);
  expect(report.notCarried.at(-1).file).toMatch(/vimrc\.local$/);
  expect(world.json('import', tree).files).toEqual([]);
  fs.rmSync(tree, { recursive: true });
  world.apply('--dirty', '--verify');
  expect(world.snapshot()).toMatchObject({
    '.vimrc': '100644 set number\r\n',
    'tools/a.txt': '100644 a',
    'tools/go': '100755 #!/bin/sh\n',
  });
});
