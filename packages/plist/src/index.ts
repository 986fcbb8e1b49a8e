export { GLOBAL_DOMAIN, normaliseDomain } from './domain-name.ts';
export { PlistError } from './error.ts';
export { parseOldStyle, unescapeOldStyle } from './old-style.ts';
export { checkPlistSize, parsePlist } from './parse.ts';
export { formatPlist } from './xml-writer.ts';
