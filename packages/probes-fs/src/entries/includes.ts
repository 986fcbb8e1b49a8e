// The files that a git config or an ssh config includes. One may be private on purpose, so `add` only names it.
import { resolve } from 'node:path';
import { readSystemFile } from '@niwa/files';
import { type Declared, lacking } from '@niwa/kind';
import { below, type Machine, parentOf } from '@niwa/model';
import { gitFormat } from '../keys/formats.ts';
import { GIT_INCLUDE, gitValues } from '../keys/git-names.ts';
import { readKeys } from '../keys/text.ts';
import { landsInRepo, placeOf } from './survey.ts';

/** The paths that a config's text includes, from `~/` or `/`. They need not exist. */
type IncludeReader = (machine: Machine, file: string, bytes: string) => Promise<string[]>;

const SSH_CONFIG = /\/\.ssh\/|\/ssh_config[^/]*$/;
const SSH_INCLUDE = /^[ \t]*include[ \t=]+(.*)/gim;
/** A comment, or a word that may be in quotes. */
const SSH_WORD = /#.*|"([^"]*)"|'([^']*)'|(\S+)/g;

function pathFrom(machine: Machine, folder: string, path: string): string {
  const isRooted = /^~?\//.test(path);
  return machine.abbreviate(
    resolve(machine.locate(isRooted ? machine.abbreviate(path) : `${folder}/${path}`)),
  );
}

const gitIncludes: IncludeReader = async (machine, file, bytes) => {
  const format = gitFormat(machine);
  if (lacking(machine, format.needs)) return [];
  const { value } = await readKeys(format, bytes, file);
  return Object.entries(value)
    .flatMap(([name, paths]) => (GIT_INCLUDE.test(name) ? gitValues(paths) : []))
    .map((path) => pathFrom(machine, parentOf(file), String(path)));
};

/** What a path stands for, when any of its names may have `*`, `?` or `[…]` in it. */
async function expandGlob(machine: Machine, pattern: string): Promise<string[]> {
  if (!/[*?[]/.test(pattern)) return [pattern];
  const { default: picomatch } = await import('picomatch');
  const slash = pattern.lastIndexOf('/');
  const matches = picomatch(pattern.slice(slash + 1), { noextglob: true, nonegate: true });
  const folders = await expandGlob(machine, pattern.slice(0, slash));
  return folders.flatMap((folder) => {
    const path = machine.locate(folder || '/');
    const entries =
      machine.files.follow(path)?.type === 'directory' ? machine.files.list(path) : [];
    return entries.flatMap(({ name }) => (matches(name) ? `${folder}/${name}` : []));
  });
}

const sshIncludes: IncludeReader = async (machine, file, bytes) => {
  const folder = file.startsWith('/etc/') ? '/etc/ssh' : '~/.ssh';
  const text = new TextDecoder().decode(Buffer.from(bytes, 'latin1'));
  const patterns = [...text.matchAll(SSH_INCLUDE)]
    .flatMap(([, words = '']) => [...words.matchAll(SSH_WORD)])
    .flatMap(([, double, single, bare]) => double ?? single ?? bare ?? []);
  const paths = patterns.map((each) => expandGlob(machine, pathFrom(machine, folder, each)));
  return (await Promise.all(paths)).flat();
};

function readerFor(machine: Machine, file: string): IncludeReader | undefined {
  if (gitFormat(machine).names.test(file)) return gitIncludes;
  return SSH_CONFIG.test(file) ? sshIncludes : undefined;
}

/** The files that exist. A config that cannot be read includes nothing, and can still be added. */
async function includedBy(machine: Machine, file: string, read: IncludeReader): Promise<string[]> {
  try {
    const paths = await read(machine, file, readSystemFile(machine, file) ?? '');
    return paths.filter((path) => machine.files.follow(machine.locate(path))?.type === 'file');
  } catch {
    return [];
  }
}

function howToTake(machine: Machine, path: string): string {
  if (machine.files.stat(machine.locate(path))?.type === 'link') return 'declare it with niwa.link';
  return `run \`niwa add file ${path.replace(/(?!^~)[^\p{L}\p{M}\d_./@+-]/gu, '\\$&')}\``;
}

/**
 * A note for each file that one of `added` includes, at any depth, and that no line declares. What is
 * at or below one of `named` is about to be added too.
 */
export async function undeclaredIncludes(
  machine: Machine,
  { occupantAt }: Declared,
  added: readonly string[],
  named: readonly string[] = [],
): Promise<string[]> {
  const isCarried = (path: string): boolean =>
    named.some((each) => below(each, path) !== undefined) ||
    landsInRepo(machine, path) ||
    occupantAt({ at: `path:${placeOf(machine, path)}` }) !== undefined;
  const notes: string[] = [];
  // A file that is included has the format of the one that includes it, whatever its name.
  const readers = new Map<string, IncludeReader>();
  for (const file of added) {
    const read = readerFor(machine, file);
    if (read) readers.set(file, read);
  }
  for (const [file, read] of readers) {
    for (const path of await includedBy(machine, file, read)) {
      if (readers.has(path)) continue;
      readers.set(path, read);
      if (!isCarried(path))
        notes.push(
          `${file} includes ${path}, which no line declares. If other machines should have it, ${howToTake(machine, path)}.`,
        );
    }
  }
  return notes;
}
