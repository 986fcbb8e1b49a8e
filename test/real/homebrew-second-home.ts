// One config through the whole loop and on to a second home, judged by the real Homebrew, git and ssh.
import { expect, test } from 'vitest';
import { BrewWorld, REAL_BREW, TAP } from '../support/real-brew.ts';
import { hasTools } from '../support/real-tools.ts';
import { realProgram } from '../support/world.ts';

const WORK = '[user]\n\temail = me@work.example\n';
const GITCONFIG = `[user]
\tname = Me
\temail = me@home.example
[includeIf "gitdir:~/work/"]
\tpath = .gitconfig-work
[include]
\tpath = ~/.gitconfig.local
`;
const block = (name, content) =>
  `niwa.block("~/.ssh/config", { name = "${name}", content = "${content}" })`;

/** What the real programs make of a home. */
function behaviourOf(world) {
  world.run('git', 'init', '-q', world.path('~/work/app'));
  const git = (folder, name) => world.run('git', '-C', world.path(folder), 'config', name).trim();
  const ssh = (host) =>
    world
      .run(realProgram('ssh'), '-G', '-F', world.path('~/.ssh/config'), host)
      .match(/^(user|port) .*/gm)
      .join(', ');
  return {
    addresses: [git('~', 'user.email'), git('~/work/app', 'user.email')],
    rebases: git('~', 'pull.rebase'),
    logins: [ssh('work'), ssh('elsewhere')],
    key: world.run(realProgram('ssh-keygen'), '-y', '-f', world.path('~/.ssh/id_ed25519')),
    formulae: world.run('brew', 'list', '--formula').match(/^niwa-.*/gm),
    program: world.run(world.brew.at('bin/niwa-tool')),
    app: world.read(world.brew.app('One.app/app')),
  };
}

test.runIf(REAL_BREW && hasTools('ssh', 'ssh-keygen'))(
  'formulae, a cask, git, ssh and a sealed key behave the same in a second home, and undo takes them out',
  { timeout: 20 * 60_000 },
  () => {
    const first = new BrewWorld();
    const remote = `${first.folder}/remote.git`;
    first.formula('library');
    first.formula('tool', `depends_on "${TAP}/niwa-library"`);
    first.formula('extra');
    first.cask('app', 'app "payload/One.app"');
    first.config(
      first.publish(),
      `niwa.brew.formula "${TAP}/niwa-tool"`,
      `niwa.brew.cask "${TAP}/niwa-app"`,
      block('work', 'Host work\\n  User staff'),
      block('all', 'Host *\\n  User me'),
      'niwa.file("~/.ssh/id_ed25519", { content = niwa.render("{k}", { k = niwa.secret("key") }) })',
      'niwa.gitconfig({}, { follow = true })',
    );
    first.write('~/.gitconfig', GITCONFIG);
    first.write('~/.gitconfig-work', WORK);
    first.write('~/.gitconfig.local', '[http]\n\tproxy = http://private.example\n');
    first.run(
      realProgram('ssh-keygen'),
      '-q',
      '-t',
      'ed25519',
      '-N',
      '',
      '-f',
      first.path('~/key'),
    );
    expect(first.piping(first.read('~/key'), 'add', 'secret', 'key').code).toBe(0);
    expect(first.piping('phrase\n', 'seal-key', 'backup').code).toBe(0);
    first.ok('add', 'keys', '~/.gitconfig');
    first.ok('add', 'file', '~/.gitconfig-work');
    first.apply('--verify');

    first.run('git', 'config', '--global', 'pull.rebase', 'true');
    first.write(
      '~/.ssh/config',
      first.read('~/.ssh/config').replace('staff', 'staff\n  Port 2222'),
    );
    first.run('brew', 'install', `${TAP}/niwa-extra`);
    const unpulled = first.snapshot('@self');
    first.ok('pull', '--all');
    first.undo();
    expect(first.snapshot('@self')).toEqual(unpulled);
    first.ok('pull', '--all');
    first.apply('--verify');
    const behaviour = behaviourOf(first);
    expect(behaviour).toMatchObject({
      addresses: ['me@home.example', 'me@work.example'],
      logins: ['user staff, port 2222', 'user me, port 22'],
      key: first.read('~/key.pub'),
      formulae: ['niwa-extra', 'niwa-library', 'niwa-tool'],
    });

    first.git('init', '-q', '-b', 'main');
    first.git('init', '-q', '--bare', '-b', 'main', remote);
    first.git('remote', 'add', 'origin', remote);
    first.ok('sync', '--yes');
    const pushed = first.run('git', '-C', remote, 'log', '-p', '--text');
    for (const text of ['private.example', first.read('~/key').split('\n')[2]])
      expect(pushed).not.toContain(text);

    // Both homes have the one Homebrew, so the first's packages go as they would in a wipe.
    first.run('brew', 'uninstall', '--cask', 'niwa-app');
    first.run('brew', 'uninstall', '--formula', 'niwa-extra', 'niwa-tool', 'niwa-library');
    first.run('brew', 'untap', TAP);

    const second = new BrewWorld();
    second.program('ioreg', 'exit 1');
    second.program('scutil', 'echo second');
    second.git('clone', '-q', remote, '.');
    for (const name of ['name', 'email']) second.git('config', `user.${name}`, 'a@example.invalid');
    expect(second.piping('phrase\n', 'seal-key', 'restore').code).toBe(0);
    second.ok('sync', '--yes');
    second.apply('--verify');
    expect(behaviourOf(second)).toEqual(behaviour);

    second.undo();
    const left = ['~/.gitconfig', '~/.gitconfig-work', '~/.ssh', second.brew.app('One.app')];
    expect(left.filter((path) => second.has(path))).toEqual([]);
    // niwa never lets brew autoremove, which could take more than this run brought.
    expect(second.run('brew', 'list', '--formula').match(/^niwa-.*/gm)).toEqual(['niwa-library']);
  },
);
