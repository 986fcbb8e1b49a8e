import fc from 'fast-check';
import { editedList } from './edits.ts';
import { ask, gitSettings } from './judges.ts';

const INCLUDED = {
  '~/.gitconfig-work': '[user]\n\temail = work@example.org\n[credential]\n\thelper = work\n',
  '~/.gitconfig-more':
    '[user]\n\temail = more@example.org\n\tname = More\n[pull]\n\trebase = false\n',
};

const setting = fc.constantFrom(
  ['user', 'email = home@example.org'],
  ['user', 'email = other@example.org'],
  ['User', 'Name = Ann Éclair'],
  ['includeIf "gitdir:~/work/"', 'path = ~/.gitconfig-work'],
  ['includeIf "gitdir:~/work/app/"', 'path = ~/.gitconfig-more'],
  ['include', 'path = ~/.gitconfig-more'],
  ['credential', 'helper ='],
  ['credential', 'helper = cache'],
  ['url "git@example.org:"', 'insteadOf = ex:'],
  ['url "git@example.org:"', 'insteadOf = https://example.org/'],
  ['alias', 'st = "!git status # \\"short\\"; true"'],
  ['pull', 'rebase'],
  ['core', 'abbrev = 012'],
);

/** Either global file, or both. `init` takes each whole, and `add keys` key by key. */
const arbitrary = fc.record({
  takenBy: fc.constantFrom('add keys', 'add keys', 'add keys', 'init'),
  files: fc.dictionary(
    fc.constantFrom('~/.gitconfig', '~/.config/git/config'),
    editedList(setting, String, { maxLength: 8 }),
    { minKeys: 1, noNullPrototype: true },
  ),
  autocrlf: fc.constantFrom('false', 'input', 'true'),
});

function write(world, { files, autocrlf }, stage) {
  for (const [file, stages] of Object.entries(files)) {
    const lines = [['core', `autocrlf = ${autocrlf}`], ...stages[stage]].map(
      ([section, line], at, all) =>
        `${all[at - 1]?.[0] === section ? '' : `[${section}]\n`}\t${line}\n`,
    );
    world.write(file, lines.join(''));
  }
}

function addKeys(owner, { takenBy, files }) {
  if (takenBy === 'add keys') for (const file of Object.keys(files)) owner.run('add', 'keys', file);
}

export const gitConfig = {
  arbitrary,

  beforeInit({ world }, given) {
    if (given.takenBy === 'init') write(world, given, 'before');
  },

  takeIn(owner, given) {
    write(owner.world, given, 'before');
    for (const [file, text] of Object.entries(INCLUDED)) owner.world.write(file, text);
    owner.run('add', 'file', ...Object.keys(INCLUDED));
    addKeys(owner, given);
  },

  change: ({ world }, given) => write(world, given, 'after'),
  afterPull: addKeys,

  read(world) {
    for (const folder of ['work/app', 'play'])
      ask(world, 'git', 'init', '-q', '--template=', folder);
    return {
      'git at work': gitSettings(world, 'work/app'),
      'git elsewhere': gitSettings(world, 'play'),
      'git config --global': gitSettings(world, 'play', '--global'),
    };
  },
};
