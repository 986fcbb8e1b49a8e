import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { onTerminal } from '../support/terminal.ts';
import { realProgram, World } from '../support/world.ts';

const WATCHER = 'rs.niwa.watcher';

/** Runs the watcher as launchd would, and gives the notifications that it posted. */
function fire(world) {
  const {
    ProgramArguments: [program, ...args],
    EnvironmentVariables,
  } = world.memory('launchd')[WATCHER];
  const { STAND_INS, NIWA_GITHUB_API } = world.env;
  const env = {
    HOME: world.home,
    PATH: '/usr/bin:/bin:/usr/sbin:/sbin',
    STAND_INS,
    NIWA_GITHUB_API,
    ...EnvironmentVariables,
  };
  const before = [world.snapshot(world.state), world.snapshot('@self')];
  world.calls();
  spawnSync(program, args, { env, cwd: '/' });
  expect([world.snapshot(world.state), world.snapshot('@self')]).toEqual(before);
  return world
    .calls()
    .filter((call) => call.startsWith('osascript'))
    .map((call) => call.replace(/^.* end run -- | niwa$/gs, ''));
}

test('the watcher says each thing once, as text, and changes nothing', () => {
  const world = new World();
  world.config(`niwa.file([[~/"a" <&>]], { content = "" })`, 'niwa.brew.formula { "jq", "fd" }');
  world.apply();
  world.ok('init');
  expect(fire(world)).toEqual([]);
  world.write('~/"a" <&>', 'edited');
  expect(fire(world)).toEqual(['file:~/"a" <&>: changed by hand']);
  expect(fire(world)).toEqual([]);

  world.brew.remove('formula', 'fd');
  world.faults({ outdated: ['jq'] });
  world.config('niwa.brew.formula { "jq", "fd", "nosuch" }');
  world.remove(world.env.XDG_CACHE_HOME);
  expect(fire(world)[0].split('; ')).toEqual([
    'brew.formula:fd: removed by hand',
    'file:~/"a" <&>: no longer declared',
    'brew.formula:jq: outdated',
    'brew.formula:nosuch: gone upstream',
  ]);
  expect(world.ok().stdout).toMatch(
    /removed by hand +brew.formula:fd.*outdated +brew.formula:jq.*gone upstream/s,
  );

  world.config('if then');
  expect([fire(world), fire(world)]).toEqual([[expect.stringContaining('init.luau:2')], []]);
});

test('doctor finds four kinds of trouble, and each remedy that it prints works', () => {
  const world = new World();
  for (const name of ["it's", 'b']) world.write(`~/${name}`, `mine ${name}`);
  const files = [`niwa.file("~/it's", { content = "" })`, 'niwa.file("~/b", { content = "" })'];
  world.config(...files);
  world.apply('--force');
  world.ok('init');
  world.ok('doctor');

  world.write(world.json('explain', "~/it's").archived[0], 'rot');
  world.remove(world.json('explain', '~/b').archived[0]);
  world.config(...files, 'niwa.secret "token"', 'niwa.mise.tool { node = "22" }');
  world.write(
    `~/Library/LaunchAgents/${WATCHER}.plist`,
    world.read(`~/Library/LaunchAgents/${WATCHER}.plist`).replace(process.execPath, '/gone/node'),
  );
  const failed = world.json('doctor').checks.filter(({ status }) => status === 'failed');
  expect(failed.map(({ name }) => name)).toEqual(['archive', 'secrets', 'lock', 'watcher']);
  expect(world.niwa('doctor').code).toBe(1);

  for (const { remedy } of failed.flatMap(({ problems }) => problems)) {
    const [, command] = /`(.*)`/.exec(remedy);
    if (command.startsWith('niwa '))
      expect(world.piping('value', ...command.split(' ').slice(1)).code).toBe(0);
    else execFileSync('/bin/sh', ['-c', command], { env: { PATH: '/usr/bin:/bin' } });
  }
  world.ok('doctor', '--deep');
  for (let entries = 3; entries > 0; entries--) world.undo('--force');
  expect(world.journal().applies).toEqual([]);
});

test('the checklist is ticked on the dashboard, and reopens when macOS or the app changes', async () => {
  const world = new World();
  world.write(`${world.brew.app('Rectangle.app')}/x`, '');
  world.config(
    'niwa.manual { "Pair the keyboard", command = "blueutil" }',
    'niwa.permission { app = "Rectangle", needs = "accessibility" }',
  );
  expect(world.apply('--verify').stdout).toMatch(
    /manual +permission:Rectangle:accessibility.*\n.*Privacy_Accessibility/,
  );
  for (const number of ['2', '1']) {
    const session = onTerminal(world);
    await session.answer('[t] tick', 't\r');
    await session.answer('is done?', `${number}\r`);
    await session.ended;
  }
  expect(Object.values(world.states())).toEqual(['in-sync', 'in-sync']);
  fs.utimesSync(world.brew.app('Rectangle.app'), 1, 1);
  expect(Object.values(world.states())).toEqual(['in-sync', 'manual']);
  world.faults({ os: '27.0' });
  expect(world.ok('plan').stdout).toContain('2 manual');
});

test('a renamed cask is in sync, and migrate changes one word and makes no orphan', () => {
  const world = new World();
  world.brew.stage('docker-desktop');
  world.brew.pour('ripgrep');
  world.link(world.brew.at('Caskroom/docker'), 'docker-desktop');
  const lines = (cask, domain) => [
    `niwa.brew.cask { '${cask}' } -- docker`,
    'niwa.brew.formula "rg"',
    `niwa.defaults("${domain}", { a = "-g" })`,
  ];
  world.config(...lines('docker', '-g'));
  expect(world.states()['brew.cask:docker']).toBe('in-sync');
  world.apply();
  world.ok('migrate');
  expect(world.read('@self/init.luau').split('\n').slice(1, -1)).toEqual(
    lines('docker-desktop', 'NSGlobalDomain'),
  );
  expect(world.json('plan')).toMatchObject({ pending: 0, orphans: [] });
  expect(world.ok('migrate').stdout).toContain('Nothing');
});

test('export keeps names and values as text in Markdown', () => {
  const world = new World();
  world.config(
    'niwa.defaults("a", { ["k`"] = "<b>&*" })',
    String.raw`niwa.manual { "# [x](y)\n- z" }`,
    'niwa.file("~/a", { content = "private" })',
  );
  expect(world.ok('export', '--markdown').stdout.split('\n')).toEqual([
    '# air',
    '',
    '## init',
    '',
    '- `` defaults:a:k` ``: "\\<b\\>\\&\\*"',
    '- `file:~/a`',
    '',
    '## Manual steps',
    '',
    '- [ ] \\# \\[x\\](y)␊- z',
    '',
  ]);
  expect(world.niwa('export').code).toBe(1);
});

test('uninstall leaves what was applied, and even --purge leaves the sealing key', () => {
  const world = new World();
  world.config('niwa.file("~/a", { content = "" })');
  world.write('~/.zshrc', 'mine\nexport PATH=x # added by niwa\n');
  world.apply();
  world.ok('init');
  world.piping('value', 'add', 'secret', 'token');
  expect(world.ok('uninstall').stdout).toContain('npm uninstall -g niwa');
  expect([
    world.memory('launchd'),
    world.has('~/.local/share/niwa'),
    world.read('~/.zshrc'),
    world.has('~/a'),
  ]).toEqual([{}, false, 'mine\n', true]);
  world.ok('uninstall', '--purge');
  expect(fs.readdirSync(world.state)).toEqual(['seal.key']);
});

test('a bash script that niwa 0.2 printed still completes verbs and flags', () => {
  const world = new World();
  world.program('niwa', `exec '${process.execPath}' '${world.binary}' "$@"`);
  const complete = (...words) => {
    const saved = `COMPREPLY=($(compgen -W "$(niwa --complete "\${COMP_WORDS[@]:1:COMP_CWORD}")" -- "\${COMP_WORDS[COMP_CWORD]}"))`;
    const script = `COMP_WORDS=(niwa ${words.join(' ')}); COMP_CWORD=${words.length}; ${saved}; echo "\${COMPREPLY[@]}"`;
    return execFileSync(realProgram('bash'), ['--norc', '-c', script], {
      env: world.env,
      encoding: 'utf8',
    }).trim();
  };
  expect([complete('do'), complete('apply', '--ver')]).toEqual([
    'doctor',
    expect.stringContaining('--verify'),
  ]);
});

test('uninstall leaves a .zshrc that lives in the config repo', () => {
  const world = new World();
  world.write('@self/zshrc', 'PATH=x # added by niwa\n');
  world.link('~/.zshrc', '@self/zshrc');
  expect(world.ok('uninstall').stdout).toContain('left to you');
  expect(world.read('@self/zshrc')).toBe('PATH=x # added by niwa\n');
});

test('doctor fails a pin that is not what its line asks for', () => {
  const world = new World();
  world.config('niwa.mise.tool { node = "22" }');
  world.write('@self/niwa.lock', '[mise.node]\nversion = "20.1.0"\n');
  expect(world.niwa('doctor').stdout).toContain('mise:node is not pinned as it is declared');
});
