import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKOUT } from './support/world.ts';

/** The packages that each may import, besides `model`. */
const KIND = ['files', 'identity', 'kind'];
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
  importers: ['files', 'plist'],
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
    'reconcile/engine',
    'secrets',
  ],
  sdk: [
    ...KIND,
    ...[
      'config-edit',
      'importers',
      'journal',
      'lockfile',
      'luau-host',
      'machine',
      'plist',
      'secrets',
    ],
    ...['reconcile/engine', 'write-back', 'write-back/git', 'write-back/import'],
    ...['fs', 'brew', 'defaults', 'tools', 'system', 'system/launchd', 'commands'].map(
      (name) => `probes-${name}`,
    ),
  ],
};

/** A package's source, without its tests or comments. */
function code(folder) {
  return fs
    .readdirSync(`${CHECKOUT}/${folder}/src`, { recursive: true })
    .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|contract\.ts$|stand-in/.test(file))
    .map((file) => fs.readFileSync(`${CHECKOUT}/${folder}/src/${file}`, 'utf8'))
    .join('\n')
    .replace(/^\s*(\/\/|\/?\*).*$/gm, '');
}

const imports = (name) =>
  [...code(`packages/${name}`).matchAll(/(?:from |import\()'([^.'][^']*)'/g)].map(
    ([, from]) => from,
  );
const PACKAGES = fs.readdirSync(`${CHECKOUT}/packages`).filter((name) => !name.startsWith('.'));

test.each(PACKAGES)('%s depends only inward', (name) => {
  const allowed = ['model', ...MAY_IMPORT[name]].map((each) => `@niwa/${each}`);
  expect(
    imports(name).filter((from) => from.startsWith('@niwa/') && !allowed.includes(from)),
  ).toEqual([]);
});

test('the engine is handed its machine, and only the library makes one', () => {
  const files = fs.readdirSync(`${CHECKOUT}/packages/reconcile/src`, { recursive: true });
  const text = (file) => fs.readFileSync(`${CHECKOUT}/packages/reconcile/src/${file}`, 'utf8');
  expect(
    files.filter((file) => file.endsWith('.ts') && text(file).includes('@niwa/machine')),
  ).toEqual(['library/reconciler.ts']);
});

test('model imports nothing at all', () => {
  expect(imports('model')).toEqual([]);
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

test.each(['packages/reconcile', 'packages/luau-host', 'packages/journal', 'apps/cli'])(
  '%s names no kind',
  (folder) => {
    expect(code(folder)).not.toMatch(
      /['"`](brew\.\w+|defaults['"`:]|(file|link|directory):)|kind === '/,
    );
  },
);
