export * from './digest.ts';
export * from './folders.ts';
export * from './placement.ts';
export * from './read.ts';
export * from './replace.ts';
export * from './root-placement.ts';
export * from './system-file.ts';
