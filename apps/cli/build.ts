// Bundles the CLI into dist/, with everything that it reads at run time beside it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';
import { copyAssets, ESM_BUILDS } from '../../scripts/assets.ts';
import { writeNotices } from '../../scripts/notices.ts';

const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64'];

/** The lock's addon looks for its binary through its own package, which a bundle does not have. */
const prebuiltLock: Plugin = {
  name: 'prebuilt-lock',
  setup({ onLoad }) {
    onLoad({ filter: /fs-native-extensions\/binding\.js$/ }, () => ({
      contents: `module.exports = require('node:module').createRequire(__filename)(
        './lock-' + process.platform + '-' + process.arch + '.node');`,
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

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  alias: ESM_BUILDS,
  logLevel: 'warning',
} as const;

fs.rmSync('dist', { recursive: true, force: true });
const { metafile } = await build({
  ...common,
  metafile: true,
  entryPoints: ['src/main.ts'],
  outfile: 'dist/main.cjs',
  // The launcher calls this function.
  banner: {
    js: `(function (require, __filename, __dirname) { 'use strict';\nconst importMetaUrl = require('node:url').pathToFileURL(__filename).href;`,
  },
  footer: { js: '})' },
  define: { 'import.meta.url': 'importMetaUrl' },
  plugins: [prebuiltLock, lazyWidth, requiredBuiltins],
});
// The launcher reads a byte to a character, which is quickest. esbuild escapes all but patterns and comments.
const bundle = fs
  .readFileSync('dist/main.cjs', 'utf8')
  .replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
fs.writeFileSync('dist/main.cjs', bundle);
await build({
  ...common,
  entryPoints: ['src/launcher.ts'],
  outfile: 'dist/niwa.cjs',
  banner: { js: '#!/usr/bin/env node' },
  define: { BUNDLE_HASH: JSON.stringify(createHash('sha256').update(bundle).digest('hex')) },
});
writeNotices(Object.keys(metafile.inputs));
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
