import { expect, test } from 'vitest';
import { World } from '../../../test/support/world.ts';
import { createMachine, createWriter } from './machine.ts';
import { systemPath } from './programs.ts';

const command = (program, ...args) => ({ program, args, seconds: 30 });

function withoutTools() {
  const world = new World();
  world.faults({ bare: true });
  return { world, machine: createMachine({ env: world.env }) };
}

test.each(['git', 'make', 'python3', 'cc'])(
  "Apple's %s is no program without the tools",
  async (name) => {
    const { world, machine } = withoutTools();
    world.program(name, 'echo asked >> "$HOME/dialogs"');
    const failure = `${name} needs Apple's Command Line Tools, which are not installed`;
    expect(machine.findProgram(name)).toBeUndefined();
    expect(await machine.query(command(name))).toMatchObject({ failure });
    expect(await createWriter({ env: world.env }).run(command(name))).toMatchObject({ failure });
    expect(world.has('~/dialogs')).toBe(false);
  },
);

test('the shim is git as soon as the tools are in', async () => {
  const { world, machine } = withoutTools();
  expect(machine.findProgram('git')).toBeUndefined();
  world.write(`${world.env.NIWA_ROOT}/Library/Developer/CommandLineTools/usr/bin/git`, '');
  expect((await machine.query(command('git', '--version'))).stdout).toMatch(/^git version/);
});

test('the shim is git on a Mac that has only Xcode', () => {
  const { world, machine } = withoutTools();
  world.faults({});
  expect(machine.findProgram('git')).toBe(world.path(`${world.env.PATH}/git`));
});

test("a git that is not Apple's needs no tools", () => {
  const { world } = withoutTools();
  world.write('~/bin/git', '#!/bin/sh\n', 0o755);
  const env = { ...world.env, PATH: `${world.home}/bin:${world.env.PATH}` };
  expect(createMachine({ env }).findProgram('git')).toBe(world.path('~/bin/git'));
});

test('the watcher and plan never start the shim', () => {
  const world = new World();
  world.config('niwa.gitconfig { ["user.name"] = "Me" }');
  world.apply();
  world.commit();
  world.faults({ bare: true });
  world.ok('check', '--notify');
  expect(world.niwa('plan').code).toBe(2);
  expect(world.has('~/dialogs')).toBe(false);
});

test("on a real system, root's PATH has nothing of the person's", () => {
  const env = { HOME: '/Users/me', PATH: '/Users/me/bin:/opt/homebrew/bin:/usr/bin' };
  expect(systemPath(env)).toBe('/usr/bin:/bin:/usr/sbin:/sbin');
});

function withOwnInstall(line) {
  const world = new World();
  world.write(`${world.etc}/hosts`, '');
  for (const name of ['install', 'mine'])
    world.write(`~/bin/${name}`, `#!/bin/sh\necho ${name} >> "$HOME/ran"\n`, 0o755);
  world.config(line);
  world.dropRights();
  world.env.PATH = `${world.home}/bin:${world.env.PATH}`;
  return world;
}

test("root does not run the person's own `install`", () => {
  const world = withOwnInstall('niwa.hosts { ["a.test"] = "127.0.0.1" }');
  world.apply('--verify');
  expect(world.has('~/ran')).toBe(false);
});

test("a config's privileged command keeps the person's PATH", () => {
  const world = withOwnInstall('niwa.run("mine", { creates = "~/ran", privileged = true })');
  world.apply();
  expect(world.read('~/ran')).toBe('mine\n');
});
