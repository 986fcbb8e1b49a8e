import { spawnSync } from 'node:child_process';
import { expect, onTestFinished } from 'vitest';
import { buildFor, ScratchMachine } from './scratch-machine.ts';
import { runWarm } from './warm/runner.ts';

export { BINARY, CHECKOUT, realProgram } from './scratch-machine.ts';

/** A scratch machine that ends with its test, and the built niwa to run on it. */
export class World extends ScratchMachine {
  /** Each command starts a process of its own, through the launcher, as a person's does. */
  spawns: boolean;

  constructor({ platform = 'darwin', spawns = false } = {}) {
    const isReal = spawns || process.env.NIWA_TEST_SPAWN === '1';
    super({ platform, parent: isReal ? undefined : process.env.NIWA_TEST_MEMORY });
    this.spawns = isReal;
    onTestFinished(() => this.dispose());
    this.link(`${this.env.XDG_CACHE_HOME}/niwa/code`, process.env.NIWA_TEST_CODE);
  }

  /** In a session of its own, so that no stand-in can reach the terminal of whoever runs the tests. */
  niwa(...args) {
    return this.piping('', ...args);
  }

  piping(input, ...args) {
    const options = {
      ...this.user,
      cwd: this.folder,
      env: this.env,
      input,
      encoding: 'utf8',
      detached: true,
      maxBuffer: 2 ** 28,
    } as const;
    const { status, signal, stdout, stderr } = this.#needsProcess()
      ? spawnSync(process.execPath, this.argv(...args), options)
      : runWarm(this.argv(...args), options);
    expect(stderr).not.toContain('a bug of its own');
    if (!args.includes('--debug')) expect(stderr).not.toMatch(/^\s+at .*:\d+:\d+\)?$/m);
    return { code: status, signal, stdout, stderr, output: stdout + stderr };
  }

  /** The warm runner cannot be another binary, be signalled, or start Node anew. */
  #needsProcess() {
    return (
      this.spawns ||
      this.binary !== buildFor(this.user).binary ||
      this.memory('faults.json').signalAt !== undefined ||
      Object.keys(this.env).some((name) => /^(NODE_|LANG$|LC_)/.test(name))
    );
  }

  /** Runs a verb that must succeed. */
  ok(...args) {
    const run = this.niwa(...args);
    expect(run.code, run.output).toBe(0);
    return run;
  }

  json(...args) {
    return JSON.parse(this.niwa(...(args.includes('--json') ? args : [...args, '--json'])).stdout);
  }

  apply(...flags) {
    return this.ok('apply', '--yes', ...flags);
  }

  undo(...flags) {
    return this.ok('undo', '--yes', ...flags);
  }

  /** Each declared identity with its state. */
  states() {
    return Object.fromEntries(this.json('plan').items.map((item) => [item.identity, item.state]));
  }

  /** The identities that pull would propose. */
  proposals() {
    return this.json('pull').proposals.map(({ identity }) => identity);
  }

  git(...args) {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
    const run = spawnSync('git', ['-C', this.repo, ...identity, ...args], {
      env: this.env,
      encoding: 'utf8',
    });
    expect(run.status, run.stderr).toBe(0);
    return run.stdout.trim();
  }

  commit() {
    for (const args of [
      ['init', '-q', '-b', 'main'],
      ['add', '.'],
      ['commit', '-qm', 'change'],
    ])
      this.git(...args);
  }
}
