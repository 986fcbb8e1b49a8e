// Builds the library, with all that it reads at run time beside it.
import fs from 'node:fs';
import { copyAssets } from '../../scripts/assets.ts';

/** The TOML parser is CommonJS, and age looks for `crypto` among the globals, which a library has its own of. */
const PRELUDE = `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url);
const ownGlobals = { crypto: globalThis.crypto };`;

await import('../../scripts/build-library.ts');
const bundle = fs.readFileSync('dist/index.js', 'utf8');
fs.writeFileSync('dist/index.js', bundle.replace('const ownGlobals = {};', PRELUDE));
copyAssets();
