import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';

const GIT = '[user]\n\temail = me@home.example\n[includeIf "gitdir:~/work/"]\n\tpath = ~/.work\n';
const WORK = '[user]\n\temail = me@work.example\n';

function home(files, ...lines) {
  const world = new World();
  world.config(...lines);
  for (const [name, text] of Object.entries(files)) world.write(name, text);
  return world;
}

/** The paths that the output says to take. */
const offered = ({ stdout }) =>
  Array.from(stdout.matchAll(/which no line declares.*`niwa add file (.*)`/g), ([, path]) => path);

test.each(['file', 'keys'])(
  'add %s names what a git config includes, and does not take it',
  (word) => {
    const world = home({ '~/.gitconfig': GIT, '~/.work': WORK });
    expect(offered(world.ok('add', word, '~/.gitconfig'))).toEqual(['~/.work']);
    expect(JSON.stringify(world.snapshot('@self'))).not.toContain('me@work.example');
  },
);

test('init names what the configs that it takes include', () => {
  const world = new World();
  world.write('~/.gitconfig', GIT);
  world.write('~/.work', WORK);
  world.write('~/.ssh/config', 'Include hosts\n');
  world.write('~/.ssh/hosts', 'Host a\n');
  expect(offered(world.ok('init', '--yes'))).toEqual(['~/.work', '~/.ssh/hosts']);
});

test("git's relative, repeated and nested includes are each named once, though they make a loop", () => {
  const world = home({
    '~/.config/git/config':
      '\ufeff[Include]\r\n\tPath = "my own" # mine\r\n\tpath = ../b\r\n\tpath = gone\r\n',
    '~/.config/git/my own': '[include]\n\tpath = config\n\tpath = ~/c\n',
    '~/.config/b': '[include]\n\tpath = ~/c\n',
    '~/c': '',
  });
  expect(offered(world.ok('add', 'file', '~/.config/git/config'))).toEqual([
    '~/.config/git/my\\ own',
    '~/.config/b',
    '~/c',
  ]);
});

test("ssh's includes are named, with their patterns, quotes and several paths to a line", () => {
  const world = home({
    '~/.ssh/config':
      '# Include off\r\nInclude conf.d/*.conf "~/a b" # off\r\nHost x\r\n  INCLUDE=more\r\n',
    '~/.ssh/conf.d/one.conf': 'Include deep\n',
    '~/.ssh/conf.d/notes': '',
    '~/.ssh/off': '',
    '~/.ssh/more': '',
    '~/.ssh/deep': '',
    '~/a b': '',
  });
  expect(offered(world.ok('add', 'file', '~/.ssh/config'))).toEqual([
    '~/.ssh/conf.d/one.conf',
    '~/a\\ b',
    '~/.ssh/more',
    '~/.ssh/deep',
  ]);
});

test.each([
  ['whole', 'niwa.file("~/.work", { content = "" })'],
  ['in part', 'niwa.gitconfig({ ["user.email"] = "me@work.example" }, { file = "~/.work" })'],
])('a file that a line declares %s is not named', (_, line) => {
  const world = home({ '~/.gitconfig': GIT, '~/.work': WORK }, line);
  expect(offered(world.ok('add', 'file', '~/.gitconfig'))).toEqual([]);
});

test('a file that the same command adds is not named', () => {
  const world = home({ '~/.gitconfig': GIT, '~/.work': WORK });
  expect(offered(world.ok('add', 'file', '~/.gitconfig', '~/.work'))).toEqual([]);
});

test('of an added folder, only what lies outside it is named', () => {
  const world = home({
    '~/.config/git/config': '[include]\n\tpath = inside\n',
    '~/.config/git/inside': '[include]\n\tpath = ~/.work\n',
    '~/.work': WORK,
  });
  expect(offered(world.ok('add', 'file', '~/.config/git'))).toEqual(['~/.work']);
});

test('an included link is left to niwa.link, as add refuses one', () => {
  const world = home({ '~/.gitconfig': GIT, '~/real': WORK });
  world.link('~/.work', '~/real');
  expect(world.ok('add', 'file', '~/.gitconfig').stdout).toMatch(/~\/\.work, .* niwa\.link/);
});

test('a git config that does not parse is still added', () => {
  const world = home({ '~/.config/git/config-old': '[include' });
  world.ok('add', 'file', '~/.config/git/config-old');
  expect(world.read('@self/files/config/git/config-old')).toBe('[include');
});
