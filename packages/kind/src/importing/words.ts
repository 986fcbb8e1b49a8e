import { notCarried } from './finding.ts';
import type { Line } from './importer.ts';

export const NO_EQUIVALENT = 'niwa has no call for it; niwa.run can run it';

/** Stands for the home folder inside a word. No word of a shell's can hold it. */
export const HOME = '\0';

/** A word as a path of a config's. */
export function asPath(word: string): string {
  const path = word.replace(/^\0(?=\/|$)/, '~');
  return /^[~/][^\0]*$/.test(path) ? path : notCarried('its path depends on where the script runs');
}

export function splitFlags(args: readonly string[]): { flags: string[]; words: string[] } {
  return {
    flags: args.filter((arg) => arg.startsWith('-')),
    words: args.filter((arg) => !arg.startsWith('-')),
  };
}

/** A remark on the flags that the lines do not account for, if there are any. */
export function leftOptions(flags: readonly string[], known: RegExp): Line[] {
  if (flags.some((flag) => /^(-n|--dry-run)$/.test(flag))) notCarried('it is only a dry run');
  const left = flags.filter((flag) => !known.test(flag));
  return left.length > 0
    ? [{ topic: 'cli', reason: `it is carried, but not ${left.join(' ')}` }]
    : [];
}
