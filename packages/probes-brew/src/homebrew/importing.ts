import { type Line, leftOptions, splitFlags, type Translator } from '@niwa/kind/importing';

/** Homebrew ignores case, and its own taps need not be named. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/^homebrew\/(core|cask[\w-]*)\/|(?<=^[^/]+\/)homebrew-/g, '');
}

/** Translates one of brew's verbs, when it is given at least one word. */
export function brewVerb(
  wanted: string,
  translate: (
    words: readonly [string, ...string[]],
    isCask: boolean,
  ) => readonly Line[] | undefined,
): Translator {
  return ({ args }) => {
    const { flags, words } = splitFlags(args);
    const isCask = words[0] === 'cask' || flags.some((flag) => /^--casks?$/.test(flag));
    const [verb, first, ...others] = words.slice(words[0] === 'cask' ? 1 : 0);
    const left = leftOptions(flags, /^(--(casks?|formulae?|quiet|verbose|adopt)|-[qv])$/);
    const lines =
      verb === wanted && first !== undefined ? translate([first, ...others], isCask) : undefined;
    return lines && [...lines, ...left];
  };
}
