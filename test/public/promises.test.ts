// What is recorded here is promised. Add to it with `vitest -u`; change or remove nothing.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { commandLine, luauTypes } from '../support/surface.ts';
import { CHECKOUT, World } from '../support/world.ts';

const LIBRARIES = ['reconcile', 'lockfile', 'sdk'];
const manifestOf = (folder) =>
  JSON.parse(fs.readFileSync(`${CHECKOUT}/${folder}/package.json`, 'utf8'));

test.each(LIBRARIES)('the types of @niwa/%s are as recorded', async (name) => {
  const dist = `${CHECKOUT}/packages/${name}/dist`;
  const declarations = fs
    .readdirSync(dist)
    .filter((file) => file.endsWith('.d.ts'))
    .map((file) => `// ${file}\n${fs.readFileSync(`${dist}/${file}`, 'utf8')}`)
    .join('\n')
    .replace(/^ *\/\*\*.*?\*\/\n/gms, '');
  await expect(declarations).toMatchFileSnapshot(`recorded/${name}.txt`);
});

test('the verbs and flags are as recorded', async () => {
  const { globalFlags, verbs } = commandLine(new World());
  const lines = [globalFlags, ...verbs.map(({ name, flags }) => [name, ...flags])];
  await expect(lines.map((words) => `${words.join(' ')}\n`).join('')).toMatchFileSnapshot(
    'recorded/cli.txt',
  );
});

test('the Luau API is as recorded', async () => {
  await expect(luauTypes(new World()).replace(/^ *--.*\n/gm, '')).toMatchFileSnapshot(
    'recorded/luau.txt',
  );
});

test.each(LIBRARIES)('importing @niwa/%s prints, writes and changes nothing', (name) => {
  const world = new World();
  const script = `
    const state = () => JSON.stringify([Reflect.ownKeys(globalThis).map(String), process.eventNames(), process.env]);
    const before = state();
    await import('${CHECKOUT}/packages/${name}/dist/index.js');
    if (state() !== before) console.log(before, state());`;
  const options = { cwd: world.home, env: world.env, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--input-type=module', '-e', script],
    options,
  );
  expect([status, stdout, stderr, fs.readdirSync(world.home)]).toEqual([0, '', '', []]);
});

test('every other package says that it is internal, and all have one version', () => {
  for (const name of fs.readdirSync(`${CHECKOUT}/packages`).filter((each) => each[0] !== '.')) {
    const manifest = manifestOf(`packages/${name}`);
    const internal = !LIBRARIES.includes(name);
    expect([
      name,
      !!manifest.private,
      manifest.description.startsWith('Internal'),
      manifest.version,
    ]).toEqual([name, internal, internal, manifestOf('.').version]);
  }
  expect(manifestOf('apps/cli').version).toBe(manifestOf('.').version);
});
