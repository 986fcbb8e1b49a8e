// Gathers the WebAssembly of the parser, its Luau grammar and the formatter into dist/.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

const { resolve } = createRequire(import.meta.url);

fs.mkdirSync('dist', { recursive: true });
for (const file of [
  'web-tree-sitter/web-tree-sitter.wasm',
  'tree-sitter-luau/tree-sitter-luau.wasm',
  '@johnnymorganz/stylua/stylua_lib_bg.wasm',
]) {
  fs.copyFileSync(resolve(file), path.join('dist', path.basename(file)));
}
