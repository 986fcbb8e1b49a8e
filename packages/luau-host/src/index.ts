export type { ApiEntry } from './api.ts';
export type { FlatFile } from './flat-copy.ts';
export { type LuauConfig, type LuauOptions, luauConfig } from './luau-config.ts';
export { suggest } from './nearest.ts';
