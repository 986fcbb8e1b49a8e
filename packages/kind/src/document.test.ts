import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { World } from '../../../test/support/world.ts';
import { createMachine, createWriter } from '../../machine/src/index.ts';
import { apply, createContext, plan, undo } from '../../reconcile/src/engine.ts';
import { documentKind } from './document.ts';

const lineOf = (name) => new RegExp(`^${name} *= *(.*)\\n?`, 'm');

/** Lines of `name=value`, under keys such as `a:name`. Its `set` forgets a line's spacing. */
const pairs = {
  name: 'pair',
  spec: z.string(),
  fileOf: (key) => `~/${key.split(':')[0]}`,
  parse(text) {
    if (/^[^=\n]+$/m.test(text)) throw new Error('a line has no "="');
    return ({ key }) => {
      const [content, spec] = lineOf(key.split(':')[1]).exec(text) ?? [];
      return content && { spec, content };
    };
  },
  set: (before, edits) =>
    edits.reduce((text, { key, wanted }) => {
      const name = key.split(':')[1];
      const line = wanted ? `${name}=${wanted.spec}\n` : '';
      return lineOf(name).test(text) ? text.replace(lineOf(name), line) : text + line;
    }, before),
};

const MINE = 'x = 1\ntoken = caf\xe9\ny  = 2';

function setUp(values) {
  const world = new World();
  const bytes = (file) => fs.readFileSync(world.path(file), 'latin1');
  const save = (text) => world.write('~/a', Buffer.from(text, 'latin1'));
  save(MINE);
  const real = createMachine({ env: world.env, config: world.repo });
  const machine = { ...real, files: { ...real.files, read: vi.fn(real.files.read) } };
  const { files, ...rights } = createWriter({ env: world.env });
  const writer = {
    ...rights,
    files: { ...files, rename: vi.fn(files.rename), exchange: () => false, sync: async () => {} },
  };
  const context = createContext(machine, [documentKind(machine, pairs)]);
  const config = (run) => {
    for (const [key, spec] of Object.entries(values)) run.declare({ kind: 'pair', key, spec });
  };
  return {
    world,
    bytes,
    save,
    machine,
    writer,
    plan: async () => (await plan(context, config)).items,
    apply: () => apply(context, config, writer),
    undo: async (target?) => expect((await undo(context, writer, { target })).ok).toBe(true),
    uses: (spy, file) => spy.mock.calls.filter((args) => args.includes(world.path(file))).length,
  };
}

test('a file is read once for a plan, archived and renamed once for a batch, and undone to the byte', async () => {
  const { world, bytes, machine, writer, uses, ...niwa } = setUp({
    'a:x': '7',
    'b:x': '8',
    'a:y': '9',
    'a:z': '0',
  });
  await niwa.plan();
  expect(uses(machine.files.read, '~/a')).toBe(1);

  await niwa.apply();
  expect([bytes('~/a'), bytes('~/b')]).toEqual(['x=7\ntoken = caf\xe9\ny=9\nz=0\n', 'x=8\n']);
  expect(uses(writer.files.rename, '~/a')).toBe(1);
  const copies = Object.values(world.snapshot(`${world.state}/archive`));
  expect(copies.filter((copy) => copy.includes('token'))).toHaveLength(1);
  expect(JSON.stringify(world.journal())).not.toContain('token');

  await niwa.undo();
  expect([bytes('~/a'), world.has('~/b'), uses(writer.files.rename, '~/a')]).toEqual([
    MINE,
    false,
    2,
  ]);
});

test.each([
  ['x', 'x=1\ntoken = caf\xe9\ny=9\n'],
  ['y', 'x=7\ntoken = caf\xe9\ny=2\n'],
])(
  'undoing %s alone leaves the rest of its batch, and a later undo what an app wrote',
  async (name, text) => {
    const { bytes, save, apply, undo } = setUp({ 'a:x': '7', 'a:y': '9' });
    await apply();
    await undo(`pair:a:${name}`);
    expect(bytes('~/a')).toBe(text);
    save(`${text}app = 1\n`);
    await undo();
    expect(bytes('~/a')).toBe('x=1\ntoken = caf\xe9\ny=2\napp = 1\n');
  },
);

test('a file that is undone whole gets its modification time back', async () => {
  const { world, apply, undo } = setUp({ 'a:x': '7' });
  fs.utimesSync(world.path('~/a'), 1e9, 1e9);
  await apply();
  await undo();
  expect(fs.statSync(world.path('~/a')).mtimeMs).toBe(1e12);
});

test('without its archived copy, undo still restores the key', async () => {
  const { world, bytes, apply, undo } = setUp({ 'a:x': '7' });
  await apply();
  fs.rmSync(`${world.state}/archive`, { recursive: true });
  await undo();
  expect(bytes('~/a')).toBe(MINE.replace('x = 1', 'x=1'));
});

test.each([
  ['does not parse', () => 'x = 1\noops\n', 'a line has no "="'],
  [
    'is too large',
    () => `x = ${'1'.repeat(2 ** 24)}`,
    '~/a is larger than 16 MB, which is the limit',
  ],
])('a file that %s is unknown and is not written, and another is', async (_, text, message) => {
  const { bytes, save, plan, apply } = setUp({ 'a:x': '7', 'b:x': '8' });
  save(text());
  expect(await plan()).toMatchObject([
    { state: 'unknown', problem: { message } },
    { state: 'pending' },
  ]);
  await apply();
  expect([bytes('~/a') === text(), bytes('~/b')]).toEqual([true, 'x=8\n']);
});

test.each([
  ['after the engine has looked', /intents/],
  ['just before the rename', /a\.niwa-new/],
])('an app that saves %s wins', async (_, moment) => {
  const { world, bytes, save, writer, apply } = setUp({ 'a:x': '7', 'a:y': '9' });
  writer.files.sync = async (paths) => {
    if ([...paths].some((path) => moment.test(path))) save('x = 5\n');
  };
  const { outcomes } = await apply();
  expect(outcomes.map(({ problem }) => problem.message)).toEqual(
    Array(2).fill('~/a has changed meanwhile'),
  );
  expect([bytes('~/a'), world.has('~/a.niwa-new'), world.journal().applies]).toEqual([
    'x = 5\n',
    false,
    [],
  ]);
});
