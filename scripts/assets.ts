import fs from 'node:fs';
import path from 'node:path';
import { addNotices } from './notices.ts';

/** Each package that builds files to be read at run time, with the software in them that no bundler sees. */
const ASSETS = { 'luau-host': 'luau-web', 'config-edit': 'tree-sitter-luau' };

/** Puts the Luau VM, its prelude, the parser and the formatter beside the bundle in `dist`. */
export function copyAssets(): void {
  for (const [name, software] of Object.entries(ASSETS)) {
    fs.cpSync(`../../packages/${name}/dist`, 'dist', { recursive: true });
    addNotices([`../../packages/${name}/node_modules/${software}`]);
  }
}

/** This package's main file finds its parts at run time, so no bundle would have them. */
export const ESM_BUILDS = {
  'jsonc-parser': path.resolve(
    import.meta.dirname,
    '../packages/probes-fs/node_modules/jsonc-parser/lib/esm/main.js',
  ),
};
