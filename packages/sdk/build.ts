// Builds the library, with all that it reads at run time beside it.

import { copyAssets } from '../../scripts/assets.ts';
import { buildLibrary } from '../../scripts/build-library.ts';

/** The TOML parser is CommonJS, and age looks for `crypto` among the globals, which a library has its own of. */
const PRELUDE = `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url);
const ownGlobals = { crypto: globalThis.crypto };`;

await buildLibrary('src/library', PRELUDE);
copyAssets();
