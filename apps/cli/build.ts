// Bundles the CLI into dist/, with everything that it reads at run time beside it.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build, type Plugin } from 'esbuild';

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

fs.rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: ['src/main.ts'],
  outfile: 'dist/niwa.cjs',
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  banner: {
    js: `#!/usr/bin/env node\n'use strict';\nconst importMetaUrl = require('node:url').pathToFileURL(__filename).href;`,
  },
  define: { 'import.meta.url': 'importMetaUrl' },
  plugins: [prebuiltLock],
  logLevel: 'warning',
});

for (const name of ['luau-host', 'config-edit']) {
  fs.cpSync(`../../packages/${name}/dist`, 'dist', { recursive: true });
}
const addon = path.dirname(
  createRequire(path.resolve('../../packages/machine/package.json')).resolve(
    'fs-native-extensions',
  ),
);
for (const platform of PLATFORMS) {
  const binary = path.join(addon, 'prebuilds', platform, 'fs-native-extensions.node');
  fs.copyFileSync(binary, `dist/lock-${platform}.node`);
}
