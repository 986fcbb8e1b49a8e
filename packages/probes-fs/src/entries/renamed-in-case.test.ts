import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../../../../test/support/world.ts';
import { createMachine, createWriter } from '../../../machine/src/index.ts';
import { apply, createContext, plan, undo } from '../../../reconcile/src/engine.ts';
import { entryKind } from './entry-kind.ts';

/** A path as APFS finds it: each name stands for the one that is there in any case. */
function folded(file) {
  if (Array.isArray(file)) return file.map(folded);
  if (file?.copyOf) return { copyOf: folded(file.copyOf) };
  if (typeof file !== 'string' || !file.startsWith('/') || file === '/') return file;
  const [folder, name] = [folded(path.dirname(file)), path.basename(file)];
  const names = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? fs.readdirSync(folder)
    : [];
  return path.join(folder, names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
}

const folding = (port) =>
  Object.fromEntries(
    Object.entries(port).map(([name, call]) => [name, (...args) => call(...args.map(folded))]),
  );

/** The file kind over a disk that folds case, with one file of a folder declared at a time. */
function onFoldingDisk() {
  const world = new World();
  const real = createMachine({ env: world.env, config: world.repo });
  const machine = { ...real, files: folding(real.files) };
  const { files, ...rights } = createWriter({ env: world.env });
  // Only a rename of an entry to its own name in other letters changes how it is spelt.
  const rename = (from, to) =>
    files.rename(
      folded(from),
      folded(from) === folded(to)
        ? path.join(folded(path.dirname(to)), path.basename(to))
        : folded(to),
    );
  const writer = { ...rights, files: { ...folding(files), rename } };
  const context = createContext(machine, [entryKind(machine, 'file')]);
  const declaring = (name, text) => {
    fs.rmSync(`${world.repo}/d`, { recursive: true, force: true });
    world.write(`@self/d/${name}`, text);
    const bytes = real.files.digest(`${world.repo}/d/${name}`);
    return (run) => {
      run.declare({ kind: 'file', key: `~/d/${name}`, spec: { source: `@self/d/${name}` }, bytes });
    };
  };
  return {
    world,
    plan: (...file) => plan(context, declaring(...file)),
    apply: async (...file) =>
      expect((await apply(context, declaring(...file), writer)).ok).toBe(true),
    undo: async () => expect((await undo(context, writer, {})).ok).toBe(true),
  };
}

test.each([
  ['a file', 'Foo.lua', 'foo.lua', 'one'],
  ['a file that is edited too', 'Foo.lua', 'foo.lua', 'two'],
  ['a folder', 'Lua/a', 'lua/a', 'one'],
])(
  'on a disk that folds case, %s takes its new name, and undo gives back the old',
  async (_, from, to, text) => {
    const { world, ...niwa } = onFoldingDisk();
    await niwa.apply(from, 'one');
    const before = world.snapshot('~/d');
    expect(await niwa.plan(to, text)).toMatchObject({ items: [{ state: 'pending' }], orphans: [] });

    await niwa.apply(to, text);
    expect(Object.entries(world.snapshot('~/d')).at(-1)).toEqual([to, `100644 ${text}`]);
    expect(await niwa.plan(to, text)).toMatchObject({ items: [{ state: 'in-sync' }], orphans: [] });
    await niwa.undo();
    expect(world.snapshot('~/d')).toEqual(before);
    expect(Object.keys(world.journal().acknowledged)).toEqual([`file:~/d/${from}`]);
  },
);

test('on a disk that folds case, an edit under the old name is protected', async () => {
  const { world, ...niwa } = onFoldingDisk();
  await niwa.apply('Foo.lua', 'one');
  world.write('~/d/Foo.lua', 'mine');
  expect((await niwa.plan('foo.lua', 'one')).items).toMatchObject([{ state: 'protected' }]);
});
