// Where the archive's copies lie, and how they are read.
import { isSealed, sha256 } from '@niwa/files';
import type { Content, Entry, Host, Identity, Step, Vault } from '@niwa/model';
import { formatJson } from './json.ts';

export const DIGEST = /^[0-9a-f]{64}$/;
/**
 * An empty file with this ending says that niwa wrote the copy beside it. niwa 0.2 had `.written`,
 * which counts for nothing, because it put that on a person's bytes too.
 */
export const OURS = '.output';
/** How the name of a folder starts that was moved here whole. */
export const WHOLE = 'whole-';
/** A copy is sealed and opened in memory. */
export const MOST_SEALED_BYTES: number = 256 * 1024 * 1024;

/** The layout is niwa 0.1's, so that its archives stay readable. */
function folderName(identity: Identity): string {
  const escaped = identity.replace(/[_/]/g, (character) => (character === '_' ? '__' : '_s'));
  if (Buffer.byteLength(escaped) <= 120) return escaped;
  const { read } = new TextEncoder().encodeInto(escaped, new Uint8Array(64));
  return `${escaped.slice(0, read)}-${sha256(identity).slice(0, 16)}`;
}

/** The folder of a resource whose very name has a secret in it. */
export function unnamedFolderOf({ paths }: Host, identity: Identity): string {
  return `${paths.state}/archive/unnamed-${sha256(identity).slice(0, 16)}`;
}

export function folderOf(machine: Host, identity: Identity): string {
  const unnamed = unnamedFolderOf(machine, identity);
  return machine.files.stat(unnamed)
    ? unnamed
    : `${machine.paths.state}/archive/${folderName(identity)}`;
}

export const isWhole = (path: string): boolean => path.startsWith(WHOLE, path.lastIndexOf('/') + 1);

export interface ArchivedCopy {
  readonly path: string;
  readonly when: Date;
}

/** Newest first. */
export function archivedCopies(machine: Host, spellings: Iterable<Identity>): ArchivedCopy[] {
  return [...new Set(spellings)]
    .map((identity) => folderOf(machine, identity))
    .flatMap((folder) =>
      machine.files
        .list(folder)
        .filter(({ name }) => DIGEST.test(name) || name.startsWith(WHOLE))
        .map(({ name }) => `${folder}/${name}`),
    )
    .map((path) => ({ path, when: new Date(machine.files.stat(path)?.modified ?? 0) }))
    .sort((a, b) => b.when.getTime() - a.when.getTime());
}

/** Whether a copy is encrypted, and so is not the bytes that it is named for. */
export function isSealedCopy({ files }: Host, path: string): boolean {
  const isSmall = !isWhole(path) && (files.stat(path)?.size ?? 0) <= MOST_SEALED_BYTES;
  return isSmall && files.digest(path) !== path.slice(-64) && isSealed(files.read(path));
}

export function archivedFiles({ files, paths }: Host): string[] {
  return files
    .list(`${paths.state}/archive`)
    .map(({ name }) => `${paths.state}/archive/${name}`)
    .flatMap((folder) => files.list(folder).map(({ name }) => `${folder}/${name}`));
}

/** A step from before 0.3 does not say what it needs, but had only this one way to name a copy. */
function needsOf({ needs, effect }: Step): readonly string[] {
  return needs ?? formatJson(effect).match(/(?<="previous":")[0-9a-f]{64}(?=")/g) ?? [];
}

/** The paths of the copies that an undo could ask for. */
export function neededCopies(machine: Host, applies: readonly Entry[]): Set<string> {
  const steps = applies.flatMap((entry) => entry.steps);
  return new Set(
    steps.flatMap((step) =>
      needsOf(step).map((digest) => `${folderOf(machine, step.identity)}/${digest}`),
    ),
  );
}

/** A copy's content, if it is still what its name says. A sealed one is named for its plain text. */
export async function openCopy(
  { files }: Host,
  vault: Vault | undefined,
  path: string,
): Promise<Content | undefined> {
  const [digest, stat] = [path.slice(-64), files.stat(path)];
  if (stat && files.digest(path) === digest) return { copyOf: path };
  const sealed = stat && stat.size <= MOST_SEALED_BYTES ? files.read(path) : undefined;
  const plain = sealed && isSealed(sealed) ? await vault?.unseal(sealed) : undefined;
  return plain && sha256(plain) === digest ? plain : undefined;
}
