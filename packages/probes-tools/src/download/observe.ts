import type { Actual, Claim, Lookup, Machine } from '@niwa/model';
import { isVacant } from '../folders/place.ts';
import {
  digestOf,
  FOLDER,
  ITSELF,
  type Manifest,
  manifestFor,
  manifestOf,
  wordFor,
} from './manifest.ts';
import type { Spec } from './spec.ts';

export interface Found extends Actual<Spec> {
  /** As the file kind has it, unless it is a folder. */
  readonly file?: Actual;
  /** The first entry of the acknowledged archive that is not as it was. */
  readonly changed?: string;
}

/** Of a folder that is no download, larger files are not worth hashing for every plan. */
const MOST_HASHED_BYTES = 1024 * 1024;

/** The folder at a path: the download that it holds whole, or else a fingerprint of all of it. */
export function readFolder(
  machine: Machine,
  { key, declared, acknowledged }: Omit<Lookup<Spec>, 'identity'>,
): Found | undefined {
  const path = machine.locate(key);
  if (isVacant(machine, path)) return undefined;
  const spec = { unpack: true };
  const differing = (manifest: Manifest): string | undefined =>
    [...manifest].find(([entry, word]) => wordFor(machine, `${path}/${entry}`) !== word)?.[0];

  const before = manifestFor(machine, acknowledged);
  const wanted =
    declared?.bytes === acknowledged?.bytes ? undefined : manifestFor(machine, declared);
  // If one version is a part of the other, both are there while the larger is.
  const whole = [before ?? [], wanted ?? []]
    .flat()
    .sort((a, b) => b.size - a.size)
    .find((manifest) => differing(manifest) === undefined);
  if (whole) return { spec, bytes: digestOf(whole) };

  const isThere = ([entry, word]: [string, string]): boolean =>
    word !== FOLDER && !!machine.files.stat(`${path}/${entry}`);
  if (!declared && before && ![...before].some(isThere)) return undefined;
  const bytes = digestOf(manifestOf(machine, path, MOST_HASHED_BYTES));
  return { spec, bytes, changed: (before && differing(before)) || undefined };
}

/** The file at a path, if it is what a compressed download was unpacked to. */
export function readUnpackedFile(
  machine: Machine,
  { key, declared, acknowledged }: Omit<Lookup<Spec>, 'identity'>,
  file: Found,
): Found | undefined {
  const known = [acknowledged, declared].find((claim) => {
    const word = manifestFor(machine, claim)?.get(ITSELF);
    return word !== undefined && word === wordFor(machine, machine.locate(key));
  });
  return known && { ...file, spec: { unpack: true }, bytes: known.bytes };
}

export function asFound(file: Actual, mode: number | undefined): Found {
  const { bytes, context, content, secret } = file;
  return { spec: bytes === undefined ? {} : { mode }, bytes, context, content, secret, file };
}

/** Until an archive has been unpacked, only its address and its pin say what it is. */
export function satisfies(claim: Claim<Spec>, state: Claim<Spec>): boolean {
  const { url, unpack = false, mode = state.spec.mode } = claim.spec;
  if (unpack !== (state.spec.unpack ?? false) || mode !== state.spec.mode) return false;
  if (claim.bytes !== undefined || state.bytes !== undefined) return claim.bytes === state.bytes;
  return url === state.spec.url && claim.context === state.context;
}
