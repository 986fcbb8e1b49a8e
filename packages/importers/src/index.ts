export { readBrewfile } from './brewfile/brewfile.ts';
export { readScript } from './script/script.ts';
export { readSetup } from './setup.ts';
