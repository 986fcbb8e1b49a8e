import { apiValue, JOINED, mapScalars, type Value } from '@niwa/model';
import { notCarried } from './finding.ts';
import type { Line } from './importer.ts';

export const NO_EQUIVALENT = 'import has no line for it; niwa.run can run it';

/** Stands for the home folder inside a word. No word of a shell's can hold it. */
export const HOME = '\0';

/** Stands for Homebrew's prefix. Unicode sets this code aside for such uses. */
export const BREW_PREFIX = '\uFDE0';

const FACTS: Readonly<Record<string, string>> = { [HOME]: 'home', [BREW_PREFIX]: 'brew.prefix' };

/** A word as a path of a config's. */
export function asPath(word: string): string {
  const path = word.replace(/^\0(?=\/|$)/, '~');
  return /^[~/\uFDE0][^\0]*$/.test(path)
    ? path
    : notCarried('its path depends on where the script runs');
}

/** A path at which something is meant to stay. */
export function lasting(path: string): string {
  return /^(\/private)?(\/var)?\/tmp(\/|$)/.test(path) ? notCarried('it is only temporary') : path;
}

/** A value with `niwa.home` and `niwa.brew.prefix` for the marks that stand for them. */
export function withFacts(value: Value): Value {
  return mapScalars(value, (each) => {
    const parts = typeof each === 'string' ? each.split(/([\0\uFDE0])/) : [];
    if (parts.length < 2) return each;
    const said = parts
      .filter(Boolean)
      .map((part) => (Object.hasOwn(FACTS, part) ? apiValue(FACTS[part] ?? '') : part));
    return apiValue(JOINED, said);
  });
}

export function splitFlags(args: readonly string[]): { flags: string[]; words: string[] } {
  return {
    flags: args.filter((arg) => arg.startsWith('-')),
    words: args.filter((arg) => !arg.startsWith('-')),
  };
}

/** Lines, with a caveat on the first if there are options that they do not account for. */
export function without(lines: readonly Line[], options: readonly string[]): readonly Line[] {
  if (options.some((flag) => /^(-n|--dry-run)$/.test(flag))) notCarried('it is only a dry run');
  const caveat = `it is carried without ${options.join(', ')}`;
  return lines.map((line, at) => (at === 0 && options.length > 0 ? { ...line, caveat } : line));
}

/** The line of a command whose work niwa does by itself, or that leaves nothing to declare. */
export function needless(why: string): Line[] {
  return [{ topic: 'cli', needless: why }];
}
