export * from './finding.ts';
export * from './importer.ts';
export * from './words.ts';
