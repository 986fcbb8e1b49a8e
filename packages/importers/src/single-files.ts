import { basename } from 'node:path';
import { type Finding, notCarried } from '@niwa/kind/importing';
import { readBrewfile } from './brewfile/brewfile.ts';
import { attemptOr, bytesAt, glance, type Reading, textAt } from './reading.ts';
import { readScript } from './script/script.ts';

export type FileType = 'brewfile' | 'script' | 'launchd';

const BREWFILE_ENTRY = /^[ \t]*(tap|brew|cask|mas|vscode)[ \t(]+["']/m;
/** How a script that sets a machine up is usually named. */
export const SETS_UP: RegExp =
  /^\.?(install|setup|bootstrap|macos|osx|(set-)?defaults|brew)([._-]|$)/i;
const SHELL = /^#!.*\b(ba|z|k|da)?sh\b/;
/** These hold a shell's commands, which run only when asked for by name. */
const RECIPES = /^\.?((gnu)?make|just|docker|rake|task)file/i;
const FIRST_WORDS = /^[ \t]*(?:sudo +)?(?:\S*\/)?([\w.-]+) +(?!=)\S/gm;

/** Whether it says which program runs it, and that is not a shell. */
export const isForeign = (text: string): boolean => text.startsWith('#!') && !SHELL.test(text);

/** What a file is, by its name and its text. Nothing, when neither makes that sure. */
export function fileTypeOf({ machine, importers }: Reading, path: string): FileType | undefined {
  const [name, text] = [basename(path), glance(machine, path)];
  if (/\.plist$/i.test(name) || /^\s*(<\?xml|<!DOCTYPE)[^#]*<plist\b/.test(text)) return 'launchd';
  if (SHELL.test(text) || /\.(sh|bash|zsh|command)$/i.test(name)) return 'script';
  if (/brewfile(?!.*\.json$)/i.test(name)) return 'brewfile';
  if (/.\.(?!txt$|rb$|brew$)\w+$/i.test(name)) return undefined;
  if (RECIPES.test(name)) return undefined;
  if (BREWFILE_ENTRY.test(text)) return 'brewfile';
  if (isForeign(text)) return undefined;
  if (SETS_UP.test(name) && !/.\./.test(name)) return 'script';
  const known = new Set(importers().flatMap(({ commands = {} }) => Object.keys(commands)));
  const words = Array.from(text.matchAll(FIRST_WORDS), ([, word = '']) => word);
  return words.some((word) => known.has(word)) ? 'script' : undefined;
}

/** Reads a text that stands for the file at `path`. */
export function readAs(
  { machine, importers, followed }: Reading,
  type: 'brewfile' | 'script',
  path: string,
  text: string,
): Finding[] {
  const file = machine.abbreviate(path);
  return type === 'script'
    ? readScript(file, text, importers(), { machine, path, followed })
    : readBrewfile(file, text, importers());
}

/** Calls `notCarried` when nothing of the file can be read. */
export function readFile(reading: Reading, type: FileType, path: string): Finding[] {
  const { machine, importers } = reading;
  if (type !== 'launchd') return readAs(reading, type, path, textAt(machine, path));
  if (/\/LaunchDaemons\//.test(path))
    notCarried('it is a daemon, and niwa runs services only as you');
  const bytes = bytesAt(machine, path);
  const file = machine.abbreviate(path);
  return importers().flatMap(({ job }) => (job ? { file, ...job(machine, bytes) } : []));
}

/** What `read` finds in one file among many, or the file itself with the reason why not. */
export function orListed({ machine }: Reading, path: string, read: () => Finding[]): Finding[] {
  return attemptOr(read, (reason) => [{ file: machine.abbreviate(path), topic: 'system', reason }]);
}
