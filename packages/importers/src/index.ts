export { readBrewfile } from './brewfile/brewfile.ts';
export { type Part, SETUP_TYPES, type SetupType } from './reading.ts';
export { readScript } from './script/script.ts';
export { readSetup } from './setup.ts';
