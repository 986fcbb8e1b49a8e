// A path in this machine's home folder is wrong wherever the user has another name.
import { bytesOf, readText } from '@niwa/files';
import { type Copy, isFileCopy, type Machine } from '@niwa/model';

const MOST_BYTES = 4 * 1024 * 1024;

function names({ paths: { home } }: Machine, text: string): boolean {
  if (home === '/') return false;
  const parts = text.split(home);
  return parts.some(
    (rest, index) => index > 0 && !/^[\w.-]?\w/.test(rest) && !/\w$/.test(parts[index - 1] ?? ''),
  );
}

/** A warning about `what`, if its text has the home path. */
export function homePathIn(machine: Machine, text: string, what: string): string | undefined {
  if (!names(machine, text)) return undefined;
  return `${what} has this machine's home path, ${machine.paths.home}, which another machine may lack.`;
}

/** One for each file to which an edit brings such a line. Call it before the edit is written. */
export function homePathWarnings(machine: Machine, copies: readonly Copy[]): string[] {
  const { files, paths } = machine;
  const isSmall = (path: string): boolean => (files.follow(path)?.size ?? 0) <= MOST_BYTES;
  return copies.flatMap(({ to, content }) => {
    const path = `${paths.config}/${to}`;
    const from = isFileCopy(content) ? content.copyOf : path;
    if (!isSmall(path) || !isSmall(from)) return [];
    const text = new TextDecoder().decode(bytesOf(files, content));
    if (!text.includes(paths.home)) return [];
    const old = new Set(readText(files, path)?.split(/\r?\n/));
    const lines = text.split(/\r?\n/);
    const at = lines.findIndex((line) => !old.has(line) && names(machine, line));
    return homePathIn(machine, lines[at] ?? '', `Line ${at + 1} of ${to}`) ?? [];
  });
}
