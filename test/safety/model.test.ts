import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATIENT, seeded } from '../support/runs.ts';
import { World } from '../support/world.ts';
import { imageOf, restore } from './disk.ts';
import { niwa } from './in-process.ts';
import { canPull, isChanged, NOTHING, Oracle, stateOf } from './oracle.ts';
import { ok } from './stories.ts';

function file(name, { rest = '', none = undefined } = {}) {
  const pathOn = (world) => world.path(name.replace(/^\/etc/, world.etc));
  return {
    isFile: true,
    identity: `file:${name}`,
    none,
    read: (world) =>
      world.has(pathOn(world)) ? Number(world.read(pathOn(world)).replace(rest, '')) : none,
    edit: (world, value) =>
      value === none
        ? fs.rmSync(pathOn(world), { force: true })
        : world.write(pathOn(world), `${value}${rest}`),
  };
}

const luau = (line) => `local niwa = require("@niwa")\n${line}\n`;

/** Each has a module of its own, and `text` is what the file `at` holds when it declares a value. */
const PLAIN = [
  {
    ...file('~/a'),
    at: '@self/0.luau',
    text: (value) => `local niwa = require("@niwa")\nniwa.file("~/a", { content = "${value}" })\n`,
  },
  { ...file('~/b'), at: '@self/b', text: String },
  {
    isFile: false,
    identity: 'defaults:org.example:size',
    read: (world) => world.preferences.read('org.example').size,
    edit: (world, size) => world.set('org.example', { size }),
    at: '@self/2.luau',
    text: (value) =>
      `local niwa = require("@niwa")\nniwa.defaults("org.example", { size = ${value} })\n`,
  },
];

const OTHERS = [
  {
    ...file('/etc/a'),
    at: '@self/0.luau',
    text: (value) => luau(`niwa.file("/etc/a", { content = "${value}", privileged = true })`),
  },
  { ...file('~/b', { rest: ' px' }), at: '@self/b', text: (value) => `${value} {{ unit }}` },
  {
    ...file('~/c', { none: NOTHING }),
    isAbsent: true,
    at: '@self/2.luau',
    text: () => luau('niwa.file("~/c", niwa.absent)'),
  },
];

/** A key of the file `~/NAME`, whose text with that value is `holding(value)`. */
function key(kind, slot, holding, name = 'size') {
  const path = kind === 'gitconfig' ? '~/.gitconfig' : `~/${kind}`;
  const args = kind === 'gitconfig' ? '' : `"${path}", `;
  return {
    isFile: false,
    identity: `${kind}:${path}:${name}`,
    read: (world) => (world.has(path) && Number(/\d/.exec(world.read(path))?.[0])) || undefined,
    edit: (world, value) => world.write(path, holding(value)),
    at: `@self/${slot}.luau`,
    text: (value) => luau(`niwa.${kind}(${args}{ ["${name}"] = ${value} })`),
  };
}

const block = {
  isFile: true,
  identity: 'block:~/b:a',
  read: (world) => (world.has('~/b') && Number(/\d/.exec(world.read('~/b'))?.[0])) || undefined,
  edit: (world, value) =>
    world.write('~/b', `mine\n${value ? `# >>> niwa: a >>>\n${value}\n# <<< niwa: a <<<\n` : ''}`),
  at: '@self/b',
  text: (value) => `${value}\n`,
};
const BLOCK = 'niwa.block("~/b", { name = "a", source = "@self/b" })';

function writeConfig(world, { kinds, resources }) {
  for (const [index, { at, text }] of kinds.entries())
    world.write(at, text(resources[index].written));
  world.config(...resources.map(({ loaded }, index) => (loaded ? `require("./${index}")` : '')));
}

/** Each does one thing to both the machine and the oracle. */
const MOVES = {
  'edit the config'({ world, oracle, kind, resource, value }) {
    Object.assign(resource, { written: kind.isAbsent ? NOTHING : value, loaded: true });
    writeConfig(world, oracle);
  },
  'delete or restore a line'({ world, oracle, resource }) {
    resource.loaded = !resource.loaded;
    writeConfig(world, oracle);
  },
  'edit by hand'({ world, kind, resource, value }) {
    resource.actual = value;
    kind.edit(world, value);
  },
  'delete by hand'(move) {
    if (move.kind.isFile) MOVES['edit by hand']({ ...move, value: move.kind.none });
  },
  async plan({ world, oracle }) {
    const before = imageOf(world.folder);
    const { json } = await niwa(world, 'plan', { json: true });
    const states = Object.fromEntries([
      ...json.items.map(({ identity, state }) => [identity, state]),
      ...json.orphans.map((identity) => [identity, 'orphan']),
    ]);
    expect(oracle.kinds.map(({ identity }) => states[identity])).toEqual(
      oracle.resources.map(stateOf),
    );
    expect(imageOf(world.folder)).toEqual(before);
  },
  async apply({ world, oracle }) {
    await ok(world, 'apply', { yes: true });
    oracle.apply([]);
  },
  async force({ world, oracle, kind, resource }) {
    await ok(world, 'apply', { yes: true, force: resource.loaded ? [kind.identity] : [] });
    oracle.apply(resource.loaded ? [resource] : oracle.resources);
  },
  async 'pull --all'({ world, oracle }) {
    await ok(world, 'pull', { all: true });
    oracle.pullAll();
  },
  async 'say yes'({ world, oracle, kind, resource }) {
    if (stateOf(resource) === 'orphan') {
      await ok(world, 'pull', { remove: [kind.identity] });
      oracle.remove(resource);
    } else if (stateOf(resource) === 'missing') {
      // The oracle has no word for a deleted line, so this one is brought back at once.
      await ok(world, 'pull', { targets: [kind.identity] });
      expect(
        (await niwa(world, 'explain', { target: kind.identity, json: true })).json?.declared ??
          null,
      ).toBeNull();
      await ok(world, 'undo', { yes: true });
    } else {
      const { code, output } = await niwa(world, 'pull', { targets: [kind.identity] });
      expect(code, output).toBe(canPull(resource) ? 0 : 1);
      if (code === 0) oracle.pull([resource]);
    }
  },
  async 'say never'({ world, oracle, kind, resource }) {
    const { code, output } = await niwa(world, 'pull', { never: [kind.identity] });
    expect(code, output).toBe(
      isChanged(resource) || ['orphan', 'missing'].includes(stateOf(resource)) ? 0 : 1,
    );
    if (code === 0) oracle.never(resource);
  },
  async undo({ world, oracle }) {
    const { inTheWay, resources } = oracle;
    const { code, output } = await niwa(world, 'undo', { yes: true });
    expect(code, output).toBe(inTheWay.length > 0 ? 1 : 0);
    for (const { resource, side } of inTheWay) {
      const { read, at, text } = oracle.kinds[resources.indexOf(resource)];
      if (side === 'actual') expect(read(world)).toBe(resource.actual);
      else expect(world.read(at)).toBe(text(resource.written));
    }
    if (code !== 0) await ok(world, 'undo', { yes: true, force: true });
    oracle.undo();
  },
};

function expectAgreement(world, { kinds, resources, history }) {
  const archive = Object.entries(world.snapshot(`${world.state}/archive`));
  const { acknowledged, applies } = world.journal();
  for (const [index, { identity, isFile, read, at, text }] of kinds.entries()) {
    const resource = resources[index];
    expect([identity, read(world), world.read(at), identity in acknowledged]).toEqual([
      identity,
      resource.actual,
      text(resource.written),
      resource.acknowledged !== undefined,
    ]);
    const kept = archive
      .filter(([name]) => name.startsWith(identity.replaceAll('/', '_s')))
      .map(([, content]) => Number(content.split(' ')[1]));
    if (isFile) expect(kept).toEqual(expect.arrayContaining([...resource.displaced]));
  }
  expect(applies).toHaveLength(history.length);
}

const OFTEN = ['edit the config', 'edit by hand', 'edit by hand', 'apply', 'say yes', 'undo'];
const moves = fc.array(
  fc.tuple(
    fc.constantFrom(...Object.keys(MOVES), ...OFTEN),
    fc.nat(2),
    fc.integer({ min: 1, max: 3 }),
  ),
  { minLength: 4, maxLength: 16, size: 'max' },
);

test.each([
  ['files and a preference', PLAIN, 'niwa.file("~/b", { source = "@self/b" })', 60],
  [
    'a privileged file, a template and an absence',
    OTHERS,
    'niwa.file("~/b", { template = "@self/b", values = { unit = "px" } })',
    8,
  ],
  [
    'a block, JSON and TOML',
    [
      key('json', 0, (size) => `{ "size": ${size} } // mine`),
      block,
      key('toml', 2, (size) => `size = ${size} # mine`),
    ],
    BLOCK,
    12,
  ],
  [
    "a block, YAML and git's config",
    [
      key('yaml', 0, (size) => `size: ${size} # mine`),
      block,
      key('gitconfig', 2, (size) => `[a]\nb = ${size}`, 'a.b'),
    ],
    BLOCK,
    8,
  ],
])(
  'any run of edits and verbs leaves %s as the tables say',
  PATIENT,
  async (_, kinds, second, runs) => {
    const world = new World();
    world.module('1.luau', second);
    const start = imageOf(world.folder);
    await fc.assert(
      fc.asyncProperty(fc.boolean(), moves, async (applied, run) => {
        restore(world.folder, start);
        const oracle = new Oracle(kinds);
        writeConfig(world, oracle);
        for (const [name, index, value] of [...(applied ? [['apply']] : []), ...run, ['plan']]) {
          await MOVES[name]({
            world,
            oracle,
            kind: kinds[index],
            resource: oracle.resources[index],
            value,
          });
          expectAgreement(world, oracle);
        }
      }),
      seeded(runs),
    );
  },
);
