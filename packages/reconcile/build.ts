import { buildLibrary } from '../../scripts/build-library.ts';

await buildLibrary('src/library');
