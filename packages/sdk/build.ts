// Builds the library, with all that it reads at run time beside it.
import { copyAssets } from '../../scripts/assets.ts';

await import('../../scripts/build-library.ts');
copyAssets();
