import { isUtf8 } from 'node:buffer';
import {
  type Finding,
  type Importer,
  notCarried,
  reasonOf,
  type Shelf,
} from '@niwa/kind/importing';
import {
  below,
  type FileType,
  LIMITS,
  type Machine,
  megabytes,
  parentOf,
  problemOf,
} from '@niwa/model';

/** What a setup can be taken for, by the word for it after `--from`. */
export const SETUP_TYPES = {
  chezmoi: 'a chezmoi tree',
  stow: 'a stow tree',
  dotbot: 'a dotbot setup',
  yadm: 'a repository of the home folder',
  brewfile: 'a Brewfile',
  script: 'a shell script',
  launchd: 'a launchd plist',
} as const;

export type SetupType = keyof typeof SETUP_TYPES;

/** What all of one import shares. */
export interface Reading {
  /** Gathers the files that a script has had read as part of itself. */
  readonly followed?: Set<string>;
  readonly machine: Machine;
  readonly shelf: Shelf;
  /** New ones, for one file or tree. */
  importers(): Importer[];
}

/** One file or tree, what it was taken for, and what it says. */
export interface Part {
  readonly path: string;
  readonly type: SetupType;
  readonly findings: readonly Finding[];
  /** What to do about the links that its tool has left in place. */
  readonly warning?: string;
}

type Attempted<T> = { value: T; reason?: undefined } | { reason: string };

/** What `read` gives, unless it calls `notCarried`. Then it is what `otherwise` makes of the reason. */
export function carriedOr<T>(read: () => T, otherwise: (reason: string) => T): T {
  const values: T[] = [];
  const reason = reasonOf(() => void values.push(read()));
  return reason === undefined ? (values[0] as T) : otherwise(reason);
}

/** What `read` gives, or why it could not. One odd file costs that file alone. */
export function attempt<T>(read: () => T): Attempted<T> {
  try {
    return carriedOr<Attempted<T>>(
      () => ({ value: read() }),
      (reason) => ({ reason }),
    );
  } catch (error) {
    if (error instanceof TypeError) throw error;
    return { reason: `it cannot be read: ${problemOf(error).message.split('\n', 1)[0]}` };
  }
}

/** The same, with what `otherwise` makes of the reason. */
export function attemptOr<T>(read: () => T, otherwise: (reason: string) => T): T {
  const result = attempt(read);
  return result.reason === undefined ? result.value : otherwise(result.reason);
}

export function bytesAt({ files }: Machine, path: string): Uint8Array {
  if ((files.follow(path)?.size ?? 0) > LIMITS.scriptFileBytes)
    notCarried(`it is larger than ${megabytes(LIMITS.scriptFileBytes)}, which is the limit`);
  return files.read(path);
}

/** A file's text exactly, with any BOM and CR. */
export function exactText(machine: Machine, path: string): string {
  const bytes = bytesAt(machine, path);
  if (bytes.includes(0) || !isUtf8(bytes)) notCarried('it is not UTF-8 text');
  return Buffer.from(bytes).toString();
}

export const normalised = (text: string): string =>
  text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');

export const textAt = (machine: Machine, path: string): string =>
  normalised(exactText(machine, path));

/** For telling what a file is. Empty when it is missing or is no text. */
export function glance(machine: Machine, path: string): string {
  return attemptOr(
    () => textAt(machine, path),
    () => '',
  );
}

/** What a path leads to. Nothing, also when there is no looking. */
export function typeAt({ files }: Machine, path: string): FileType | undefined {
  return attemptOr(
    () => files.follow(path)?.type,
    () => undefined,
  );
}

/** Whether it is a link to a folder above itself, which a walk would never leave. */
export function leadsUp({ files }: Machine, path: string): boolean {
  return below(files.realPath(path), files.realPath(parentOf(path))) !== undefined;
}
