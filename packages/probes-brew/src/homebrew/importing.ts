import { type Line, splitFlags, type Translator, without } from '@niwa/kind/importing';

/** Homebrew ignores case, and its own taps need not be named. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/^homebrew\/(core|cask[\w-]*)\/|(?<=^[^/]+\/)homebrew-/g, '');
}

const IDLE = /^(--(casks?|formulae?|quiet|verbose|adopt)|-[qv])$/;

/** Translates one of brew's verbs, when it is given at least one word. It may take from `flags`. */
export function brewVerb(
  wanted: string,
  translate: (
    words: readonly [string, ...string[]],
    flags: Set<string>,
    isCask: boolean,
  ) => readonly Line[] | undefined,
): Translator {
  return ({ args }) => {
    const takesValue = (at: number): boolean => /^--(\w+-?dir|language)$/.test(args[at] ?? '');
    const { flags, words } = splitFlags(
      args.flatMap((arg, at) =>
        takesValue(at - 1) ? [] : takesValue(at) ? `${arg}=${args[at + 1]}` : arg,
      ),
    );
    const isCask = words[0] === 'cask' || flags.some((flag) => /^--casks?$/.test(flag));
    const [verb, first, ...others] = words.slice(words[0] === 'cask' ? 1 : 0);
    if (verb !== wanted || first === undefined) return undefined;
    const left = new Set(flags.filter((flag) => !IDLE.test(flag)));
    const lines = translate([first, ...others], left, isCask);
    return lines && without(lines, [...left]);
  };
}
