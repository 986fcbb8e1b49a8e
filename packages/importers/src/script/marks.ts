import { BREW_PREFIX, HOME } from '@niwa/kind/importing';

// A word is a string, in which a mark stands for what the script's text does not spell out.
// The marks are codes that Unicode sets aside, so that no text holds one.

/** Any text, which only running the script would tell. */
export const UNKNOWN = '\uFDD0';
/** The machine's name. */
export const HOST = '\uFDD1';
/** The path of a temporary file. */
export const TEMPORARY = '\uFDD2';
/** What the address that follows it holds. */
export const FETCHED = '\uFDD3';
/** The wildcards `*` and `?`, where no quotes make them plain. */
export const ANY = '\uFDD4';
export const ONE = '\uFDD5';
/** Leads a path that the script worked out from its own. */
export const OWN = '\uFDD6';
/** Leads a path that holds only if the script is started in its own folder. */
export const ASSUMED = '\uFDD7';

/** Leads the name of a program that has been found. */
export const ON_PATH = `/${UNKNOWN}/on-path/`;

export function isKnown(word: string): boolean {
  return !/[\uFDD0-\uFDD5]/.test(word);
}

/** A word without the marks that only say where a path came from. */
export function plain(word: string): string {
  return word.replace(/[\uFDD6\uFDD7]/g, '');
}

/** A word with its wildcards as plain text. */
export function withoutWildcards(word: string): string {
  return word.replaceAll(ANY, '*').replaceAll(ONE, '?');
}

/** A word as a person would read it. */
export function shown(word: string): string {
  return withoutWildcards(plain(word))
    .replaceAll(HOME, '~')
    .replaceAll(BREW_PREFIX, '$(brew --prefix)')
    .replace(/[\uFDD0-\uFDD3]/g, '…');
}
