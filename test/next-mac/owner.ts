import { expect } from 'vitest';
import { World } from '../support/world.ts';

const PASSPHRASE = 'a long walk\n';

/** The words of a refusal that the person's git settings have caused, and what the person does about it. */
const ADVICE = [
  ['.gitignore with `!*.local`', (world) => world.write('@self/.gitignore', '!*.local\n')],
  ['`git config core.autocrlf false`', (world) => world.git('config', 'core.autocrlf', 'false')],
];

/** A person at one Mac, who wants everything carried and does what niwa advises. */
export class Owner {
  world = new World();

  constructor(name) {
    this.world.program('scutil', `echo ${name}`);
    // git's identity stays out of its config files, which are under test.
    for (const role of ['AUTHOR', 'COMMITTER']) {
      this.world.env[`GIT_${role}_NAME`] = name;
      this.world.env[`GIT_${role}_EMAIL`] = `${name}@example.invalid`;
    }
  }

  /** Runs a verb that must succeed, and answers any question for the passphrase. */
  run(...args) {
    this.type(PASSPHRASE, ...args);
  }

  type(input, ...args) {
    const { code, output } = this.world.piping(input, ...args);
    expect(code, `niwa ${args.join(' ')}\n${output}`).toBe(0);
  }

  /** Runs a verb that may refuse a part of its job. If it gives one of the `ADVICE`, follows that and runs it again. */
  attempt(...args) {
    const run = this.world.niwa(...args);
    const [words, follow] = ADVICE.find(([each]) => run.output.includes(each)) ?? [];
    if (!words) return run;
    follow(this.world);
    return this.world.niwa(...args);
  }

  sync() {
    const { code, output } = this.attempt('sync', '--yes');
    expect(code, output).toBe(0);
  }

  /** Does by hand what `init --apply` does in one go. */
  setUpStepByStep(remote) {
    this.world.git('clone', '-q', remote, '.');
    if (this.world.has('@self/secrets/seal-key.age')) this.run('seal-key', 'restore');
    this.run('apply', '--yes');
  }

  /** Takes what needs no decision, then asks by name for the rest. */
  pullEverything() {
    this.attempt('pull', '--all');
    for (const identity of this.world.proposals()) this.attempt('pull', identity);
  }

  /** What has lost its line on another Mac stays on this one until it is asked for by name. */
  removeOrphans() {
    const { orphans } = this.world.json('plan');
    if (orphans.length > 0) this.run('pull', '--remove', ...orphans);
  }

  /** Writes a module by hand, and requires it the first time. */
  writeModule(name, ...lines) {
    const { world } = this;
    const file = `modules/${name}.luau`;
    if (!world.has(`@self/${file}`)) {
      const required = `require("@self/modules/${name}")\n$&`;
      world.write('@self/init.luau', world.read('@self/init.luau').replace(/^require/m, required));
    }
    world.module(file, ...lines);
  }

  /** The resources that niwa does not call in sync. */
  unsettled() {
    return Object.entries(this.world.states()).filter(([, state]) => state !== 'in-sync');
  }

  /** A long run would otherwise keep every machine until its last case. */
  wipe() {
    for (const folder of ['~', '@self', this.world.state, this.world.env.STAND_INS])
      if (this.world.has(folder)) this.world.remove(folder);
  }
}
