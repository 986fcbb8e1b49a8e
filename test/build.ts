// Bundles the stand-ins, so that each starts as quickly as Node does.
import { build } from 'esbuild';

await build({
  entryPoints: ['stand-ins/main.ts'],
  outfile: 'dist/stand-ins.cjs',
  bundle: true,
  platform: 'node',
  logLevel: 'warning',
});
