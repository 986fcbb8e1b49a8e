import fs from 'node:fs';
import { Real } from '@niwa/model';
import { expect } from 'vitest';
import { World } from '../support/world.ts';
import { niwa } from './in-process.ts';

export async function ok(world, verb, flags, wrap?) {
  const run = await niwa(world, verb, flags, wrap);
  expect(run.code, `${verb}: ${run.output}`).toBe(0);
  return run;
}

const FORCE = { yes: true, force: [] };

/** Every text that starts with "my" is a person's, and must survive whatever happens. */
function usedMachine(...more) {
  const world = new World();
  world.write('~/.zshrc', 'my zshrc', 0o640);
  world.write('~/.vimrc', 'my vimrc');
  world.link('~/.link', 'elsewhere');
  world.write('@self/files/zshrc', 'my source');
  world.write('@self/files/new', 'new\n{{#work}}\nmy section\n{{/work}}\n');
  world.set('com.apple.dock', { tilesize: new Real(64), Keys: { mine: 1 } });
  fs.mkdirSync(world.path('~/.local/share'), { recursive: true });
  world.config(
    '-- my config',
    'niwa.file("~/.zshrc", { source = "@self/files/zshrc" })',
    'niwa.file("~/deep/er/new", { template = "@self/files/new", values = { work = false } })',
    'niwa.file("~/.link", { content = "a file now" })',
    'niwa.directory("~/.vimrc")',
    'niwa.link("~/to-repo", { to = "@self/files" })',
    'niwa.brew.formula "fd"',
    'niwa.dock { tilesize = 48 }',
    'niwa.defaults("com.apple.dock", { b = 2 }, { within = { "Keys", "a" } })',
    ...more,
  );
  return world;
}

const isConverged = async (world) => void (await ok(world, 'plan', {}));

/** Each makes a machine, and says what is run on it and how to tell that it got there. */
export const STORIES = {
  async apply() {
    const world = usedMachine(
      'niwa.file("~/.old", niwa.absent)',
      'niwa.file("/etc/motd", { content = "new", privileged = true })',
    );
    world.write('~/.old', 'my old');
    world.write(`${world.etc}/motd`, 'my motd');
    return { world, run: ['apply', FORCE], arrived: isConverged };
  },

  async 'small apply'() {
    const world = new World();
    world.write('~/.zshrc', 'my zshrc');
    world.config('niwa.file("~/.zshrc", { content = "new" })');
    return { world, run: ['apply', FORCE], arrived: isConverged };
  },

  async undo() {
    const world = usedMachine();
    const untouched = standing(world);
    await ok(world, 'apply', FORCE);
    world.write('~/deep/er/new', 'my edit');
    return {
      world,
      run: ['undo', { yes: true, force: true }],
      arrived: async () => expect(standing(world)).toEqual(untouched),
      takesBack: true,
    };
  },

  async pull() {
    const world = usedMachine();
    const config = world.read('@self/init.luau');
    world.write('@self/init.luau', `${config}niwa.file("~/old", { content = "old" })\n`);
    await ok(world, 'apply', FORCE);
    world.write('@self/init.luau', config);
    world.write('~/old', 'my orphan');
    world.write('~/.zshrc', 'my edit');
    world.write('~/deep/er/new', 'my addition\nnew\n');
    world.set('com.apple.dock', { tilesize: 32 });
    world.brew.pour('tree');
    return {
      world,
      run: ['pull', { all: true, remove: ['~/old'] }],
      again: () => ['pull', { all: true, remove: world.has('~/old') ? ['~/old'] : [] }],
      async arrived() {
        const { json } = await ok(world, 'plan', { json: true });
        expect([json.resources, json.orphans, world.read('~/.zshrc')]).toEqual([9, [], 'my edit']);
      },
    };
  },

  async update() {
    const world = new World();
    world.config('niwa.mise.tool { node = "22" }');
    world.write('@self/niwa.lock', '# my lock\n[mise.node]\nversion = "22.0.0"\n');
    return {
      world,
      run: ['update', {}],
      arrived: async () => expect(world.read('@self/niwa.lock')).toContain('22.11.0'),
    };
  },
};

/** All that a person would see of the machine and the config. */
export function standing(world) {
  const home = Object.entries(world.snapshot()).filter(
    ([name]) => !/^(Library|\.local)/.test(name),
  );
  return [
    home,
    world.snapshot('@self'),
    world.snapshot(world.etc),
    world.preferences.read('com.apple.dock'),
    world.brew.installed('formula'),
  ];
}

/** The person's texts, wherever they are whole under a name that will last. */
export function personalTexts(world) {
  const files = [
    world.snapshot(),
    world.snapshot('@self'),
    world.snapshot(world.etc),
    world.snapshot(`${world.state}/archive`),
  ]
    .flatMap(Object.entries)
    .filter(([name]) => !name.includes('.niwa-'));
  return new Set(files.flatMap(([, content]) => content.match(/\bmy \w+/g) ?? []));
}

const entries = async (world) => (await ok(world, 'history', { json: true })).json.applies.length;

/** What must hold however a story's run was stopped. Call it before the run; it returns the check. */
export async function promiseOf({ world, run, again = () => run, arrived, takesBack }) {
  const [start, texts, history] = [standing(world), personalTexts(world), await entries(world)];
  return async ({ carryOn }) => {
    let count = await entries(world);
    expect([...personalTexts(world)]).toEqual(expect.arrayContaining([...texts]));
    if (carryOn || takesBack) {
      await ok(world, ...again());
      await arrived(world);
      count = await entries(world);
    }
    if (!takesBack) {
      for (; count > history; count--) await ok(world, 'undo', { yes: true });
      // Where there was nothing to undo, any verb that takes the lock clears up after the crash.
      if (!carryOn)
        await niwa(
          world,
          ...(history === 0 ? ['undo', { yes: true }] : ['update', { name: 'none' }]),
        );
      expect(standing(world)).toEqual(start);
    }
    expect([...personalTexts(world)]).toEqual(expect.arrayContaining([...texts]));
  };
}
