// Bundles the CLI into dist/, with everything that it reads at run time beside it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { copyAssets, ESM_BUILDS } from '../../scripts/assets.ts';
import { writeNotices } from '../../scripts/notices.ts';

const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64'];

/**
 * The lock's addon looks for its binary through its own package, which a bundle does not have. It is
 * loaded at its first use, which a plan never comes to.
 */
const prebuiltLock: Plugin = {
  name: 'prebuilt-lock',
  setup({ onLoad }) {
    onLoad({ filter: /fs-native-extensions\/binding\.js$/ }, () => ({
      contents: `const load = require('node:module').createRequire(__filename);
        const file = './lock-' + process.platform + '-' + process.arch + '.node';
        let addon;
        module.exports = new Proxy({}, { get: (_, name) => (addon ??= load(file))[name] });`,
    }));
  },
};

const lazyWidth: Plugin = {
  name: 'lazy-width',
  setup({ onResolve }) {
    onResolve({ filter: /^string-width(\/real)?$/ }, ({ path: name }) => ({
      path: name.endsWith('/real')
        ? createRequire(import.meta.url).resolve('string-width')
        : path.resolve('src/ui/narrow-width.ts'),
    }));
  },
};

/** A script that comes from a code cache cannot use `import()`. */
const requiredBuiltins: Plugin = {
  name: 'required-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[\w:/]+$/ }, ({ path: name, kind }) =>
      kind === 'dynamic-import' && isBuiltin(name)
        ? { path: name, namespace: 'builtin' }
        : undefined,
    );
    onLoad({ filter: /./, namespace: 'builtin' }, ({ path: name }) => ({
      contents: `module.exports = require(${JSON.stringify(name)});`,
    }));
  },
};

/**
 * Large packages that a plan never needs, each with a package that depends on it. Every run pays for
 * each function in the main bundle, called or not, so these get bundles of their own.
 */
const APART = {
  'age-encryption': 'secrets',
  unbash: 'importers',
  'web-tree-sitter': 'config-edit',
};

const keptApart: Plugin = {
  name: 'kept-apart',
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^(${Object.keys(APART).join('|')})$`);
    onResolve({ filter }, ({ path: name }) => ({ path: name, namespace: 'apart' }));
    onLoad({ filter, namespace: 'apart' }, ({ path: name }) => ({
      contents: `module.exports = require('./${name}.cjs');`,
    }));
    onResolve({ filter: /./, namespace: 'apart' }, () => ({ external: true }));
  },
};

const META_URL = "const importMetaUrl = require('node:url').pathToFileURL(__filename).href;";

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  alias: ESM_BUILDS,
  define: { 'import.meta.url': 'importMetaUrl' },
  // Names stay, and lines stay short, so that a stack trace can be read.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
} as const;

fs.rmSync('dist', { recursive: true, force: true });
const main = await build({
  ...common,
  entryPoints: ['src/main.ts'],
  outfile: 'dist/main.cjs',
  // The launcher calls this function.
  banner: {
    js: `(function (require, __filename, __dirname) { 'use strict';\nconst module = {};\n${META_URL}`,
  },
  footer: { js: 'return module.exports; })' },
  plugins: [prebuiltLock, lazyWidth, requiredBuiltins, keptApart],
});
const others = await Promise.all(
  Object.entries(APART).map(([name, dependent]) =>
    build({
      ...common,
      stdin: { contents: `export * from '${name}';`, resolveDir: `../../packages/${dependent}` },
      outfile: `dist/${name}.cjs`,
      banner: { js: META_URL },
      plugins: [requiredBuiltins],
    }),
  ),
);
// The launcher reads a byte to a character, which is quickest. esbuild escapes all but patterns and comments.
const bundle = fs
  .readFileSync('dist/main.cjs', 'utf8')
  .replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
fs.writeFileSync('dist/main.cjs', bundle);
await build({
  ...common,
  entryPoints: ['src/at-rest.ts'],
  outfile: 'dist/at-rest.cjs',
  // It starts no program.
  external: ['execa'],
  banner: { js: META_URL },
  plugins: [prebuiltLock],
});
await build({
  ...common,
  entryPoints: ['src/launcher.ts'],
  outfile: 'dist/niwa.cjs',
  banner: { js: '#!/usr/bin/env node' },
  define: { BUNDLE_HASH: JSON.stringify(createHash('sha256').update(bundle).digest('hex')) },
});
writeNotices([main, ...others].flatMap(({ metafile }) => Object.keys(metafile.inputs)));
copyAssets();

const addon = path.dirname(
  createRequire(path.resolve('../../packages/machine/package.json')).resolve(
    'fs-native-extensions',
  ),
);
for (const platform of PLATFORMS) {
  const binary = path.join(addon, 'prebuilds', platform, 'fs-native-extensions.node');
  fs.copyFileSync(binary, `dist/lock-${platform}.node`);
}
