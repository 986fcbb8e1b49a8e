import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { ESM_BUILDS } from './assets.ts';
import { writeNotices } from './notices.ts';

/**
 * Builds the public package in the working folder, from `<folder>/index.ts`. All but its `dependencies`
 * is bundled in. `prelude` must define `ownGlobals`, which stands for the global object.
 */
export async function buildLibrary(
  folder: string,
  prelude = 'const ownGlobals = {};',
): Promise<void> {
  const { dependencies } = JSON.parse(fs.readFileSync('package.json', 'utf8'));

  fs.rmSync('dist', { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: [`${folder}/index.ts`],
    outfile: 'dist/index.js',
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    alias: ESM_BUILDS,
    external: Object.keys(dependencies),
    // zod keeps its settings on the global object, where they would meet those of the program's own zod.
    define: { globalThis: 'ownGlobals' },
    banner: { js: prelude },
    metafile: true,
    logLevel: 'warning',
  });
  writeNotices(Object.keys(Object.values(metafile.outputs)[0]?.inputs ?? {}));

  // The files that the entry point exports from. Their types must not lead any further.
  const surface = Array.from(
    fs.readFileSync(`${folder}/index.ts`, 'utf8').matchAll(/from '(.+)'/g),
    ([, file = '']) => path.join(folder, file),
  );
  const flags =
    '--ignoreConfig --declaration --emitDeclarationOnly --isolatedDeclarations --noCheck --noResolve';
  execFileSync('tsc', [...flags.split(' '), '--outDir', 'dist', `${folder}/index.ts`, ...surface], {
    stdio: 'inherit',
  });
}
