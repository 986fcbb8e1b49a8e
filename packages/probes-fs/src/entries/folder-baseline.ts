// What lay in a folder when niwa first put a file there. Pull takes none of that without a decision.
// The baseline is no record of the person's: without it, everything in the folder needs a decision.
import { basename } from 'node:path';
import { replaceFile } from '@niwa/files';
import { type Machine, type Memory, parentOf, type Writer } from '@niwa/model';
import * as z from 'zod';
import { namesInCommon, ownFoldersAbove } from './shared-folders.ts';
import type { Spec } from './spec.ts';
import { readStateRecord } from './state-record.ts';

const fileOf = ({ paths }: Machine): string => `${paths.state}/folders.json`;

/** By folder, the names that were in it and that no line had. */
function readBaseline(machine: Machine): Map<string, string[]> {
  return new Map(
    Object.entries(readStateRecord(machine.files, fileOf(machine), z.array(z.string()))),
  );
}

/** Tests whether something in a managed folder has appeared since that folder was first applied. */
export function newSinceBaseline(machine: Machine): (key: string) => boolean {
  const baseline = new Map(
    Array.from(readBaseline(machine), ([folder, names]) => [folder, new Set(names)]),
  );
  return (key) => baseline.get(parentOf(key))?.has(basename(key)) === false;
}

/** Adds the folders that have just come to hold a source's files, and drops those that no longer do. */
export async function keepBaseline(
  machine: Machine,
  { acknowledged, scan }: Memory<Spec>,
  { files }: Writer,
): Promise<void> {
  // An acknowledgement does not say where its line's folder starts, so this takes each that could be it.
  const folders = new Set(
    [...acknowledged].flatMap(([key, { spec }]) =>
      spec.source ? ownFoldersAbove(key).slice(0, namesInCommon(key, spec.source)) : [],
    ),
  );
  const known = readBaseline(machine);
  const isPlain = (name: string): boolean => !scan?.words(name);
  const isCurrent =
    known.size === folders.size && [...folders].every((folder) => known.has(folder));
  // A name that was plain may have become a secret since.
  if (isCurrent && isPlain([...known].flat(2).join('\n'))) return;
  const entries = [...folders].filter(isPlain).flatMap((folder) => {
    try {
      const names =
        known.get(folder) ?? machine.files.list(machine.locate(folder)).map(({ name }) => name);
      return [
        [folder, names.filter((name) => !acknowledged.has(`${folder}/${name}`) && isPlain(name))],
      ];
    } catch {
      // A folder that cannot be listed gets its baseline from a later run.
      return [];
    }
  });
  await replaceFile(files, fileOf(machine), JSON.stringify(Object.fromEntries(entries)), 0o600);
}
