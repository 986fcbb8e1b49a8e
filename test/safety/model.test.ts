import './in-process.ts';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PATIENT, seeded } from '../support/runs.ts';
import { World } from '../support/world.ts';
import { imageOf, restore } from './disk.ts';
import { niwa } from './in-process.ts';
import { isChanged, Oracle, stateOf } from './oracle.ts';
import { ok } from './stories.ts';

const file = (name) => ({
  isFile: true,
  identity: `file:~/${name}`,
  read: (world) => (world.has(`~/${name}`) ? Number(world.read(`~/${name}`)) : undefined),
  edit: (world, value) =>
    value
      ? world.write(`~/${name}`, `${value}`)
      : fs.rmSync(world.path(`~/${name}`), { force: true }),
});

/** Each has a module of its own, and `text` is what the file `at` holds when it declares a value. */
const KINDS = [
  {
    ...file('a'),
    at: '@self/0.luau',
    text: (value) => `local niwa = require("@niwa")\nniwa.file("~/a", { content = "${value}" })\n`,
  },
  { ...file('b'), at: '@self/b', text: String },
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

function writeConfig(world, { resources }) {
  for (const [index, { at, text }] of KINDS.entries())
    world.write(at, text(resources[index].written));
  world.config(...resources.map(({ loaded }, index) => (loaded ? `require("./${index}")` : '')));
}

/** Each does one thing to both the machine and the oracle. */
const MOVES = {
  'edit the config'({ world, oracle, resource, value }) {
    Object.assign(resource, { written: value, loaded: true });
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
    if (move.kind.isFile) MOVES['edit by hand']({ ...move, value: undefined });
  },
  async plan({ world, oracle }) {
    const before = imageOf(world.folder);
    const { json } = await niwa(world, 'plan', { json: true });
    const states = Object.fromEntries([
      ...json.items.map(({ identity, state }) => [identity, state]),
      ...json.orphans.map((identity) => [identity, 'orphan']),
    ]);
    expect(KINDS.map(({ identity }) => states[identity])).toEqual(oracle.resources.map(stateOf));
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
    } else {
      const { code, output } = await niwa(world, 'pull', { targets: [kind.identity] });
      expect(code, output).toBe(isChanged(resource) ? 0 : 1);
      if (code === 0) oracle.pull([resource]);
    }
  },
  async 'say never'({ world, oracle, kind, resource }) {
    const { code, output } = await niwa(world, 'pull', { never: [kind.identity] });
    expect(code, output).toBe(isChanged(resource) || stateOf(resource) === 'orphan' ? 0 : 1);
    if (code === 0) oracle.never(resource);
  },
  async undo({ world, oracle }) {
    const { inTheWay, resources } = oracle;
    const { code, output } = await niwa(world, 'undo', { yes: true });
    expect(code, output).toBe(inTheWay.length > 0 ? 1 : 0);
    for (const { resource, side } of inTheWay) {
      const { read, at, text } = KINDS[resources.indexOf(resource)];
      if (side === 'actual') expect(read(world)).toBe(resource.actual);
      else expect(world.read(at)).toBe(text(resource.written));
    }
    if (code !== 0) await ok(world, 'undo', { yes: true, force: true });
    oracle.undo();
  },
};

function expectAgreement(world, { resources, history }) {
  const archive = Object.entries(world.snapshot(`${world.state}/archive`));
  const { acknowledged, applies } = world.journal();
  for (const [index, { identity, isFile, read, at, text }] of KINDS.entries()) {
    const resource = resources[index];
    expect([identity, read(world), world.read(at), identity in acknowledged]).toEqual([
      identity,
      resource.actual,
      text(resource.written),
      resource.acknowledged !== undefined,
    ]);
    const kept = archive
      .filter(([name]) => name.startsWith(identity.replace('/', '_s')))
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

test('any run of edits and verbs leaves the machine as the tables say', PATIENT, async () => {
  const world = new World();
  world.module('1.luau', 'niwa.file("~/b", { source = "@self/b" })');
  const start = imageOf(world.folder);
  await fc.assert(
    fc.asyncProperty(fc.boolean(), moves, async (applied, run) => {
      restore(world.folder, start);
      const oracle = new Oracle(KINDS);
      writeConfig(world, oracle);
      for (const [name, index, value] of [...(applied ? [['apply']] : []), ...run, ['plan']]) {
        await MOVES[name]({
          world,
          oracle,
          kind: KINDS[index],
          resource: oracle.resources[index],
          value,
        });
        expectAgreement(world, oracle);
      }
    }),
    seeded(60),
  );
});
