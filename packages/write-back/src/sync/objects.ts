// Reads commits, changes and contents from git's store, with plumbing that no setting alters.

import path from 'node:path';
import { maskCredentials } from '@niwa/secrets/mask';
import { lfsObjectOf } from '../git-lfs.ts';
import type { Git } from './git-runner.ts';

export const SUBMODULE_MODE = '160000';

export interface Commit {
  readonly id: string;
  readonly subject: string;
}

export interface FileChange {
  readonly file: string;
  readonly change: 'added' | 'changed' | 'removed';
  /** Git's mode of it afterwards, or before if it is removed. */
  readonly mode: string;
  /** Its object in each parent that has it. */
  readonly before: readonly string[];
  readonly after?: string;
  /** The commit that makes the change, when commits were asked about. */
  readonly commit?: string;
}

const isNothing = (field: string): boolean => /^0+$/.test(field);

export const shortId = (id: string): string => id.slice(0, 7);

/** The arguments that name what `tip` has and `base` lacks. */
export function range(base: string | undefined, tip: string): string[] {
  return [tip, ...(base ? [`^${base}`] : []), '--'];
}

/** Each commit's id and whole message, oldest first. */
export async function messagesBetween(
  git: Git,
  base: string | undefined,
  tip: string | undefined,
): Promise<[id: string, message: string][]> {
  if (!tip || tip === base) return [];
  const format = ['--reverse', '--encoding=UTF-8', '--format=%B%x00'];
  const output = await git.read(['rev-list', ...format, ...range(base, tip)]);
  return Array.from(
    output.matchAll(/commit ([0-9a-f]+)\n([^\0]*)\0/g),
    ([, id = '', message = '']) => [id, message],
  );
}

export async function commitsBetween(
  git: Git,
  base: string | undefined,
  tip: string | undefined,
): Promise<Commit[]> {
  return (await messagesBetween(git, base, tip)).map(([id, message]) => ({
    id: shortId(id),
    subject: maskCredentials(message.split('\n')[0] ?? ''),
  }));
}

/** A record has a colon for each parent, then the modes, then the objects. Its path is the next. */
function parseRaw(output: string): FileChange[] {
  const changes: FileChange[] = [];
  const records = output.split('\0').values();
  let commit: string | undefined;
  for (const record of records) {
    const parents = /^:*/.exec(record)?.[0].length ?? 0;
    if (parents === 0) {
      commit = record;
      continue;
    }
    const fields = record.slice(parents).split(' ');
    const modes = fields.slice(0, parents + 1).filter((mode) => !isNothing(mode));
    const before = fields.slice(parents + 1, 2 * parents + 1).filter((id) => !isNothing(id));
    const last = fields[2 * parents + 1] ?? '0';
    const after = isNothing(last) ? undefined : last;
    const change = (!after && 'removed') || (before.length === 0 && 'added') || 'changed';
    const file = records.next().value ?? '';
    changes.push({ file, change, mode: modes.at(-1) ?? '', before, after, commit });
  }
  return changes;
}

/** The most that is taken from git at once. */
export const MOST_BLOB_BYTES = 32 * 1024 * 1024;

const DIFF_TREE = ['diff-tree', '-r', '-z', '--raw', '--no-renames', '--ignore-submodules=none'];

export async function emptyTree(git: Git): Promise<string> {
  return (await git.read(['hash-object', '-t', 'tree', '--stdin'], { input: '' })).trim();
}

/** From one commit or tree to another. Without the first, all is new. */
export async function changesBetween(
  git: Git,
  from: string | undefined,
  to: string,
): Promise<FileChange[]> {
  if (from === to) return [];
  return parseRaw(await git.read([...DIFF_TREE, from ?? (await emptyTree(git)), to, '--']));
}

/** What each commit brings. For a merge, that is what differs from all its parents. */
export async function changesIn(git: Git, commits: readonly string[]): Promise<FileChange[]> {
  if (commits.length === 0) return [];
  const input = `${commits.join('\n')}\n`;
  return parseRaw(await git.read([...DIFF_TREE, '--root', '-c', '--stdin'], { input }));
}

/** Replaces each Git LFS pointer with the content that it stands for, where this machine has that. */
async function resolvePointers(git: Git, blobs: Map<string, Buffer>): Promise<void> {
  const { files, paths } = git.machine;
  let store: string | undefined;
  for (const [id, bytes] of blobs) {
    const object = lfsObjectOf(bytes);
    if (!object) continue;
    store ??= path.resolve(
      files.realPath(paths.config),
      (await git.find('rev-parse', '--git-common-dir')) ?? '',
      (await git.find('config', 'lfs.storage')) ?? 'lfs',
    );
    const file = `${store}/objects/${object.slice(0, 2)}/${object.slice(2, 4)}/${object}`;
    const size = files.stat(file)?.size;
    if (size === undefined) continue;
    if (size > MOST_BLOB_BYTES) blobs.delete(id);
    else blobs.set(id, Buffer.from(files.read(file)));
  }
}

/** The contents by their ids, less any that is too large or is no file. */
export async function readBlobs(git: Git, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>();
  if (ids.length === 0) return blobs;
  const lines = (words: Iterable<string>): string => `${[...words].join('\n')}\n`;
  const listed = await git.read(['cat-file', '--batch-check'], { input: lines(new Set(ids)) });

  // In batches, as a program's output has a limit.
  const batches: Map<string, number>[] = [];
  let room = -1;
  for (const [, id = '', digits] of listed.matchAll(/^(\w+) blob (\d+)$/gm)) {
    const size = Number(digits);
    if (size > MOST_BLOB_BYTES) continue;
    if (size > room) {
      batches.push(new Map());
      room = MOST_BLOB_BYTES;
    }
    batches.at(-1)?.set(id, size);
    room -= size;
  }
  for (const batch of batches) {
    const how = { input: lines(batch.keys()), binary: true };
    const output = Buffer.from(await git.read(['cat-file', '--batch'], how), 'latin1');
    let at = 0;
    for (const [id, size] of batch) {
      const start = output.indexOf('\n', at) + 1;
      blobs.set(id, output.subarray(start, start + size));
      at = start + size + 1;
    }
  }
  await resolvePointers(git, blobs);
  return blobs;
}
