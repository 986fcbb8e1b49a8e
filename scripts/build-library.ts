// Builds the public package in the working folder. The internal packages that it uses are bundled in.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const [folder = 'src'] = process.argv.slice(2);
const { dependencies } = JSON.parse(fs.readFileSync('package.json', 'utf8'));

fs.rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: [`${folder}/index.ts`],
  outfile: 'dist/index.js',
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  external: Object.keys(dependencies),
  logLevel: 'warning',
});

/** The files that the entry point exports from. Their types must not lead any further. */
const surface = Array.from(
  fs.readFileSync(`${folder}/index.ts`, 'utf8').matchAll(/from '(.+)'/g),
  ([, file = '']) => path.join(folder, file),
);
const flags =
  '--ignoreConfig --declaration --emitDeclarationOnly --isolatedDeclarations --noCheck --noResolve';
execFileSync('tsc', [...flags.split(' '), '--outDir', 'dist', `${folder}/index.ts`, ...surface], {
  stdio: 'inherit',
});
