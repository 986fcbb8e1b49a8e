import { execFileSync } from 'node:child_process';
import { expect } from 'vitest';
import { realProgram, World } from './world.ts';

export const TOKEN = ['ghp', 'Zq8rT2mVx4LpW9sKd3NbY7cHf1JgA5eUo6Ri'].join('_');

export const fileLine = (name, content) => `niwa.file("~/${name}", { content = "${content}" })`;

/** A machine with a name and a git identity, and no Mac tool but the one that tells its name. */
export function named(name) {
  const world = new World({ platform: 'linux' });
  world.program('scutil', `echo ${name}`);
  world.write(
    '~/.gitconfig',
    `[user]\nname = ${name}\nemail = ${name}@example.invalid\n[init]\ndefaultBranch = main\n`,
  );
  return world;
}

/** A machine whose config has no commit yet, and the empty bare remote that lies in its folder. */
export function withRemote(name = 'air') {
  const world = named(name);
  const url = `${world.folder}/remote.git`;
  const git = (...args) =>
    execFileSync('git', ['-C', url, ...args], { env: world.env, encoding: 'utf8' }).trim();
  world.config(fileLine('a', 'one'), 'require("@self/modules/more")');
  world.module('modules/more.luau');
  world.git('init', '-q');
  world.git('init', '-q', '--bare', url);
  world.git('remote', 'add', 'origin', url);
  return { world, remote: { url, git, head: () => git('rev-parse', 'main') } };
}

/** Both have the remote's one commit, and neither has applied it. */
export function twoMachines() {
  const { world: air, remote } = withRemote();
  air.commit();
  air.git('push', '-qu', 'origin', 'main');
  const mini = named('mini');
  mini.git('clone', '-q', remote.url, '.');
  return { air, mini, remote };
}

/** Commits and pushes with git alone. */
export function push(world) {
  world.commit();
  world.git('push', '-q');
}

/** The work tree, the index and HEAD, with any other work tree that git knows of. */
export function repoState(world) {
  const files = Object.entries(world.snapshot(world.repo)).filter(
    ([name]) =>
      !name.startsWith('.git/') || /^\.git\/(index|HEAD|refs\/heads|niwa|workt)/.test(name),
  );
  return Object.fromEntries(files);
}

/** The sync fails, says these words, and leaves the work tree, the index and HEAD byte for byte. */
export function stops(world, ...words) {
  const before = repoState(world);
  const { code, output } = world.niwa('sync', '--yes', '--debug');
  for (const word of words) expect(output).toContain(word);
  expect(output).not.toContain(TOKEN);
  expect([code, repoState(world)]).toEqual([1, before]);
}

/** Has `script` run in place of git whenever its arguments match the shell pattern. `$git` is the real one. */
export function interceptGit(world, pattern, script) {
  world.remove(`${world.env.PATH}/git`);
  const cases = `case "$*" in ${pattern}) ${script};; esac`;
  world.program('git', `git=${realProgram('git')}\n${cases}\nexec $git "$@"`);
}

/** `git submodule` is a shell script, and by default takes no repository on the disk. */
export function allowSubmodules(...worlds) {
  for (const world of worlds) {
    for (const name of ['basename', 'sed', 'uname'])
      world.link(`${world.env.PATH}/${name}`, realProgram(name));
    world.git('config', '--global', 'protocol.file.allow', 'always');
  }
}
