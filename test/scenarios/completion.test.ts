import { expect, test } from 'vitest';
import { hasTools } from '../support/real-tools.ts';
import { inTerminal } from '../support/terminal.ts';
import { realProgram, World } from '../support/world.ts';

const ODD = `~/odd $(touch ran) 'a' "b" !c;*\\é`;

function configured() {
  const world = new World();
  world.config(
    'print("noise")',
    'require("@self/modules/cli")',
    'niwa.file("~/my notes/to do", { content = "" })',
    'niwa.file("~/my notes/to(day)", { content = "" })',
    `niwa.file(${JSON.stringify(ODD)}, { content = "" })`,
    'niwa.dock { tilesize = 48 }',
  );
  world.module(
    'modules/cli.luau',
    'niwa.brew.formula { "jq", "docker" }',
    'niwa.brew.cask "docker"',
  );
  world.module('modules/work/vpn.luau');
  // A completion script gives no --config of its own.
  world.argv = (...args) => [world.binary, ...args];
  world.link('~/.config/niwa', world.repo);
  return world;
}

test('each argument is offered what it takes, and asking changes nothing', () => {
  const world = configured();
  const offers = (line) => {
    const { stdout, stderr } = world.ok('--complete-in', 'zsh', `niwa ${line}`);
    expect(stderr).toBe('');
    return stdout.split('\n').slice(0, -1);
  };
  const declared = world.read('@self/init.luau');
  world.config('niwa.file("~/gone", { content = "" })');
  world.apply();
  world.write(
    '@self/init.luau',
    `${declared}niwa.mise.tool { node = "22" }
    niwa.file("~/line\\nbreak", { content = "" })
    niwa.resource("spy", { read = function(look) return look.exec("echo > ~/ran").code end, write = function() end })("x", 0)`,
  );
  const before = [world.snapshot(), world.snapshot(world.state), world.snapshot(world.repo)];
  world.calls();

  for (const [line, expected] of Object.entries({
    do: ['doctor'],
    'apply --veri': ['--verify'],
    'add brew --t': ['--to'],
    'apply --no-p': ['--no-privileged'],
    'plan --help': ['--help'],
    'seal-key ': ['backup', 'restore'],
    'add c': ['cargo', 'cask'],
    'add file ': [],
    'import ': [],
    'plan --config ': [],
    'explain ~/g': ['~/gone'],
    'explain ~/l': [],
    'explain d': ['dock.tilesize'],
    'explain com.': ['com.apple.dock:tilesize'],
    'forget x --yes file:~/g': ['file:~/gone'],
    'edit ~/g': [],
    'undo ': ['~/gone'],
    'pull --remove ': ['~/gone'],
    'upgrade ': ['brew.cask:docker', 'brew.formula:docker', 'jq'],
    'update ': ['node'],
    'apply --only ': ['cli', 'init'],
    'apply --force x j': ['jq'],
    'add brew jq --to ': ['cli', 'init', 'work/vpn'],
    'pull --to cli j': ['jq'],
  }))
    expect(offers(line), line).toEqual(expected);
  expect([world.snapshot(), world.snapshot(world.state), world.snapshot(world.repo)]).toEqual(
    before,
  );
  expect(world.calls()).toEqual([]);

  const cutShort = '~/my\\ notes/to\\';
  expect(world.ok('--complete-in', 'bash', `niwa edit ${cutShort}`, cutShort).stdout).toBe(
    '~/my\\ notes/to\\ do\n~/my\\ notes/to\\(day\\)\n',
  );
  world.write('~/other one/init.luau', 'require("@niwa").directory("~/elsewhere")');
  expect(offers('--config ~/other\\ one edit ')).toEqual(['~/elsewhere']);
  world.config('niwa.fil()');
  expect(offers('explain ')).toEqual(['~/gone']);
});

/** Each starts the shell with nothing of its own, and then sets it up as the manual says. */
const SHELLS = {
  bash: [['--norc', '--noprofile'], `PS1="ready>"; eval "$(niwa completion bash)"`],
  zsh: [['-f'], 'PS1="ready>"; autoload compinit; compinit -uD; source <(niwa completion zsh)'],
  fish: [
    ['--no-config'],
    'function fish_prompt; echo "ready>"; end; niwa completion fish | source',
  ],
};

/** What is typed, and the arguments that niwa then gets. */
const KEYS = [
  ['expl\t~/my\\ notes/to\\ \t', ['explain', '~/my notes/to do']],
  ['edit ~/o\t', ['edit', ODD]],
  ['remove "file:~/o\t', ['remove', `file:${ODD}`]],
  ['forget com.apple.dock:t\tj\t', ['forget', 'com.apple.dock:tilesize', 'jq']],
  ['pull --to=w\t', ['pull', '--to=work/vpn']],
  ['import Brewf\t', ['import', 'Brewfile']],
];

for (const [shell, [flags, setUp]] of Object.entries(SHELLS)) {
  test.runIf(hasTools(shell))(`Tab in ${shell} gives niwa each name as it is`, async () => {
    const world = configured();
    world.env.LANG = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
    world.write(`${world.folder}/Brewfile`, '');
    world.program('touch', 'echo > ~/ran');
    world.program(
      'niwa',
      `case $1 in completion|--complete-in) exec '${process.execPath}' '${world.binary}' "$@";; esac
      printf '%s\\n' "$@" > ~/arguments; echo "[heard]"`,
    );
    const terminal = inTerminal(world, realProgram(shell), flags);
    await terminal.answer('', `${setUp}; niwa\r`);
    await terminal.answer('[heard]', '');
    for (const [keys, expected] of KEYS) {
      // Keys that came before the prompt would be the terminal's to edit, not the shell's.
      await terminal.answer('ready>', `niwa ${keys}\r`);
      await terminal.answer('[heard]', '');
      const heard = world.read('~/arguments').replaceAll(world.home, '~').split('\n').slice(0, -1);
      expect(heard, terminal.screen()).toEqual(expected);
    }
    expect(world.has('~/ran')).toBe(false);
  });
}
