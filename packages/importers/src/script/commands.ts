import { notCarried } from '../finding.ts';
import { cask, formula, npmPackage, service, storeApp, tap } from '../packages.ts';
import { defaults } from './defaults.ts';
import type { Translator } from './invocation.ts';
import { plistBuddy } from './plist-buddy.ts';
import { asPath } from './words.ts';

export const NO_EQUIVALENT = 'niwa has no call for it; niwa.run can run it';

function split(args: readonly string[]): { flags: string[]; words: string[] } {
  return {
    flags: args.filter((arg) => arg.startsWith('-')),
    words: args.filter((arg) => !arg.startsWith('-')),
  };
}

function leftOptions(flags: readonly string[], known: RegExp): ReturnType<Translator> {
  if (flags.some((flag) => /^(-n|--dry-run)$/.test(flag))) notCarried('it is only a dry run');
  const left = flags.filter((flag) => !known.test(flag));
  return left.length > 0
    ? [{ topic: 'cli', reason: `it is carried, but not ${left.join(' ')}` }]
    : [];
}

const brew: Translator = ({ args }) => {
  const { flags, words } = split(args);
  const isCask = words[0] === 'cask' || flags.some((flag) => /^--casks?$/.test(flag));
  const [verb, ...names] = words.slice(words[0] === 'cask' ? 1 : 0);
  const [first, second] = names;
  const left = leftOptions(flags, /^(--(casks?|formulae?|quiet|verbose|adopt)|-[qv])$/);
  if (first === undefined) notCarried(NO_EQUIVALENT);
  if (verb === 'install') return [...names.map(isCask ? cask : formula), ...left];
  if (verb === 'tap') return [tap(first, second ? { url: second } : {}), ...left];
  const starts = verb === 'services' && /^(re)?start$/.test(first) && second !== undefined;
  return starts ? [...names.slice(1).map(service), ...left] : notCarried(NO_EQUIVALENT);
};

const npm: Translator = ({ args }) => {
  const { flags, words } = split(args);
  const [verb = '', ...names] = words;
  const global = /^(-g|--global)$/;
  const installs =
    /^(i|install)$/.test(verb) && names.length > 0 && flags.some((flag) => global.test(flag));
  if (!installs) notCarried(NO_EQUIVALENT);
  const unclear = args.find(
    (arg, at) => /^-[^=]*$/.test(arg) && !global.test(arg) && !/^-/.test(args[at + 1] ?? '-'),
  );
  if (unclear) notCarried(`the word after ${unclear} may be its value, and no package`);
  return [
    ...names.map((name) => npmPackage(name.replace(/@latest$/, ''))),
    ...leftOptions(flags, global),
  ];
};

const mas: Translator = ({ args: [verb, ...ids] }) =>
  verb === 'install' && ids.length > 0 && ids.every((id) => /^\d{1,15}$/.test(id))
    ? ids.map((id) => storeApp(id, Number(id)))
    : notCarried(NO_EQUIVALENT);

const scutil: Translator = ({ args: [verb, which = '', name], origin, names }) => {
  if (verb !== '--set' || name === undefined) notCarried(NO_EQUIVALENT);
  names.set(origin, which, name);
  return [];
};

const mkdir: Translator = ({ args, asRoot }) => {
  if (asRoot) notCarried('niwa makes folders only as you');
  const isMode = (at: number): boolean => /^-[pv]*m$/.test(args[at - 1] ?? '');
  const mode = args.find((_, at) => isMode(at));
  const { flags, words } = split(args.filter((_, at) => !isMode(at)));
  if (words.length === 0 || !flags.every((flag) => /^-([pvm]+|-|-parents)$/.test(flag)))
    notCarried(NO_EQUIVALENT);
  return words.map((word) => ({
    topic: 'dotfiles',
    form: {
      call: 'directory',
      args: [asPath(word)],
      fields: mode === undefined ? undefined : { mode },
    },
  }));
};

/** By the program's name. */
export const TRANSLATORS: ReadonlyMap<string, Translator> = new Map(
  Object.entries({ brew, defaults, mas, mkdir, npm, PlistBuddy: plistBuddy, scutil }),
);
