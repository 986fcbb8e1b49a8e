export * from './dotfile.ts';
export * from './finding.ts';
export * from './importer.ts';
export * from './latest.ts';
export * from './options.ts';
export * from './packages.ts';
export * from './words.ts';
