import fs from 'node:fs';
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
