export { PlistError } from './error.ts';
export { checkPlistSize, parsePlist } from './parse.ts';
export { formatPlist } from './xml-writer.ts';
