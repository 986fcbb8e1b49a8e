// Bundles niwa's source with the ports of this folder, once in each worker that needs it.
// As one script it loads at once, and calls between its modules do not go through vitest's getters.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { build, type Plugin, stop } from 'esbuild';
import { ESM_BUILDS } from '../../../scripts/assets.ts';
import { BINARY } from '../../support/scratch-machine.ts';

const HERE = import.meta.dirname;
const REPLACED = {
  '@niwa/machine': 'machine.ts',
  '@niwa/config-edit': 'config-edit.ts',
  '../interruption.ts': 'interruption.ts',
};

const wiring: Plugin = {
  name: 'wiring',
  setup({ onResolve }) {
    onResolve(
      { filter: /^@niwa\/(machine|config-edit)$|^\.\.\/interruption\.ts$/ },
      ({ path: name, resolveDir }) =>
        resolveDir === HERE ? undefined : { path: `${HERE}/${REPLACED[name]}` },
    );
    // An addon finds its binary from where it really is.
    onResolve({ filter: /^fs-native-extensions$/ }, ({ path: name, importer }) => ({
      path: createRequire(importer).resolve(name),
      external: true,
    }));
  },
};

export async function loadBundle(): Promise<typeof import('./main.ts')> {
  const outfile = `${process.env.NIWA_TEST_BUNDLES}/${process.pid}.cjs`;
  await build({
    entryPoints: [`${HERE}/main.ts`],
    outfile,
    sourcemap: true,
    sourcesContent: false,
    bundle: true,
    platform: 'node',
    target: 'node20',
    alias: ESM_BUILDS,
    // All that niwa reads as it runs is beside the binary.
    define: { 'import.meta.url': JSON.stringify(pathToFileURL(BINARY)) },
    banner: { js: "'use strict';" },
    plugins: [wiring],
    logLevel: 'warning',
  });
  await stop();
  return createRequire(import.meta.url)(outfile);
}
