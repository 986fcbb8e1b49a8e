export { readBrewfile } from './brewfile/brewfile.ts';
export { type Finding, placeOf } from './finding.ts';
export { readScript } from './script/script.ts';
export { readSetup } from './setup.ts';
export type { Shelf } from './trees/dotfile.ts';
