import fs from 'node:fs';
import path from 'node:path';
import { createMachine } from '@niwa/machine';
import { expect, test } from 'vitest';
import { CHECKOUT, World } from './support/world.ts';

const KIND = ['files', 'identity', 'kind'];
const PROBES = ['fs', 'brew', 'commands', 'tools', 'system', 'defaults'].map(
  (name) => `probes-${name}`,
);
/** The packages that each may import, besides `model`. */
const MAY_IMPORT = {
  model: [],
  identity: [],
  plist: [],
  files: [],
  lockfile: [],
  kind: ['files', 'lockfile'],
  machine: ['files'],
  'luau-host': ['files', 'kind'],
  'config-edit': ['files'],
  secrets: ['files', 'kind'],
  importers: ['files', 'kind'],
  journal: ['files', 'identity'],
  reconcile: ['files', 'identity', 'journal', 'kind', 'machine'],
  'probes-fs': KIND,
  'probes-brew': KIND,
  'probes-commands': KIND,
  'probes-tools': [...KIND, 'lockfile'],
  'probes-system': [...KIND, 'plist'],
  'probes-defaults': [...KIND, 'plist'],
  'write-back': [
    ...KIND,
    'config-edit',
    'importers',
    'lockfile',
    'luau-host',
    'reconcile',
    'secrets',
  ],
  sdk: [
    ...KIND,
    ...PROBES,
    'config-edit',
    'journal',
    'lockfile',
    'luau-host',
    'machine',
    'reconcile',
    'secrets',
    'write-back',
  ],
};

const PACKAGES = fs.readdirSync(`${CHECKOUT}/packages`).filter((name) => !name.startsWith('.'));

/** Every source file by its path, without comments. Tests, contract cases and stand-ins are not source. */
const SOURCES: [string, string][] = [
  'apps/cli',
  ...PACKAGES.map((name) => `packages/${name}`),
].flatMap((folder) =>
  fs
    .readdirSync(`${CHECKOUT}/${folder}/src`, { recursive: true })
    .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|contract\.ts$|stand-in/.test(file))
    .map((file) => `${folder}/src/${file}`)
    .map((file) => [
      file,
      fs.readFileSync(`${CHECKOUT}/${file}`, 'utf8').replace(/^\s*(\/\/|\/?\*).*$/gm, ''),
    ]),
);

const code = (folder) =>
  SOURCES.flatMap(([file, text]) => (file.startsWith(`${folder}/`) ? text : [])).join('\n');

const imports = (text) =>
  Array.from(text.matchAll(/(?:from |import\()'([^.'][^']*)'/g), ([, from]) => from);

/** The packages of this repository that some code imports, whatever the subpath. */
const packagesIn = (text) =>
  imports(text).flatMap((from) => /^@niwa\/([\w-]+)/.exec(from)?.[1] ?? []);

test.each(PACKAGES)('%s depends only inward', (name) => {
  const allowed = ['model', ...MAY_IMPORT[name]];
  expect(packagesIn(code(`packages/${name}`)).filter((each) => !allowed.includes(each))).toEqual(
    [],
  );
});

test('the engine is handed its machine, and only the library makes one', () => {
  const makers = SOURCES.filter(
    ([file, text]) => file.startsWith('packages/reconcile/') && text.includes('@niwa/machine'),
  );
  expect(makers.map(([file]) => file).filter((file) => !file.includes('/library/'))).toEqual([]);
});

test('model imports nothing at all, and calls no port', () => {
  expect(imports(code('packages/model'))).toEqual([]);
  expect(code('packages/model')).not.toMatch(/\b(files|reader|writer|machine)\.\w+\(/);
});

test.each(PACKAGES.filter((name) => name !== 'machine'))(
  '%s reaches the world only through ports',
  (name) => {
    const source = code(`packages/${name}`);
    expect(source).not.toMatch(/\bprocess\.|\bconsole\.|'(execa|node:child_process)'/);
    // A package may read the assets that were built with it.
    expect(source.replaceAll("fs.readFileSync(new URL('../dist/", '')).not.toMatch(/\bfs\./);
  },
);

const runtimeImports = (text) => packagesIn(text.replace(/^(import|export) type [^;]*;/gm, ''));

test('the CLI imports only the SDK, and types', () => {
  expect(new Set(runtimeImports(code('apps/cli')))).toEqual(new Set(['sdk']));
  expect(
    runtimeImports(
      "import type { A } from '@niwa/model';\nimport { type A, b } from '@niwa/files';",
    ),
  ).toEqual(['files']);
});

const FOLDERS = import.meta.glob('../packages/probes-*/src/*/kind.ts', { eager: true });

/** For each kind's folder, the names of its kinds and of the calls that declare them. */
function namesByFolder() {
  const world = new World();
  const machine = createMachine({ env: world.env, config: world.repo });
  const files = FOLDERS['../packages/probes-fs/src/entries/kind.ts'].plainFiles(machine);
  return Object.entries(FOLDERS).flatMap(([file, { default: make }]) => {
    const parts = [make?.({ machine, files }) ?? []].flat();
    const names = parts.flatMap(({ name = [], calls = [] }) =>
      [name, calls.flatMap((call) => (/-> Result/.test(call.type) ? call.name : []))].flat(),
    );
    return [...new Set(names)].map((name) => [name, path.dirname(file).slice('../'.length)]);
  });
}

/**
 * Whether code uses a word as a kind or a call. Many are also plain words or programs, such as "file"
 * and "npm", so those count only where a kind is meant. One with a dot or an underscore counts anywhere.
 */
function names(text, name) {
  const word = name.replaceAll('.', '\\.');
  const asKind = String.raw`(\b(kind|call|name)(: | [=!]== )|\b(formatIdentity|kinds\.(get|find)|definitions\.get)\()`;
  return new RegExp(
    /[._]/.test(name)
      ? `['"\`]${word}['"\`:]`
      : `${asKind}['"\`]${word}['"\`]|['"\`]${word}:[^\\s/'"\`]`,
  ).test(text);
}

test("no file outside a kind's folder names it", () => {
  const all = namesByFolder();
  // The lock's tables are named after kinds, but that is its stored format, and a library of its own.
  const others = SOURCES.filter(([file]) => !file.startsWith('packages/lockfile/'));
  const strays = all.flatMap(([name, folder]) =>
    others.flatMap(([file, text]) =>
      !file.startsWith(`${folder}/`) && names(text, name) ? `${file} names ${name}` : [],
    ),
  );
  expect(strays).toEqual([]);
  expect(all).toContainEqual(['brew.cask', 'packages/probes-brew/src/package']);
});

test.each([
  ['hosts', "if (winner.kind === 'hosts')"],
  ['file', "formatIdentity('file', key)"],
  ['file', "identity.startsWith('file:~')"],
  ['npm', "{ kind: 'npm', key }"],
  ['npm.global', "listed('dev', 'npm.global', name)"],
  ['login_shell', "case 'login_shell':"],
])('%s would be found in `%s`', (name, text) => {
  expect(names(text, name)).toBe(true);
});

test('each folder with a kind is in the list, and a package of kinds has only folders', () => {
  const listed = Array.from(
    code('packages/sdk').matchAll(/'@niwa\/(probes-\w+)\/([\w-]+)'/g),
    ([, name, folder]) => `../packages/${name}/src/${folder}/kind.ts`,
  );
  expect(Object.keys(FOLDERS).filter((file) => !listed.includes(file))).toEqual([]);
  expect(
    SOURCES.map(([file]) => file).filter((file) => /probes-\w+\/src\/[^/]+$/.test(file)),
  ).toEqual([]);
});
