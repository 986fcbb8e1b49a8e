export { default, freeSource, plainFiles as fileProvider } from './entries/kind.ts';
export { repoFileProvider, repoKey, shortRepoKey } from './repo-file/repo-file.ts';
