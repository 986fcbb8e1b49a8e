// An unpacked download is traded whole, and then what was not its own is moved back in.
import { FINDER_LITTER, missingFolders } from '@niwa/files';
import {
  type ApplyTools,
  type Attempt,
  type Claim,
  type FileWriter,
  type Machine,
  NiwaError,
  type PreparedChange,
  parentOf,
  type Reversal,
  type Step,
  type Tools,
} from '@niwa/model';
import { LOST, type Side, Swap } from '../folders/swap.ts';
import {
  FOLDER,
  ITSELF,
  keepManifest,
  type Manifest,
  manifestFor,
  manifestOf,
  wordFor,
} from './manifest.ts';
import { type Found, readFolder, satisfies } from './observe.ts';
import type { Spec } from './spec.ts';
import { unpack } from './unpack.ts';

type Owner = Claim<Spec> | null | undefined;

/** The outermost entries that were set aside, are not the owner's, and have room at the path. */
function strays(machine: Machine, from: string, to: string, owner: Owner): string[] {
  const { files } = machine;
  const owned = manifestFor(machine, owner);
  const walk = (within: string): string[] => {
    const isOpen =
      (files.stat(`${to}/${within}`.slice(0, -1))?.type ?? 'directory') === 'directory';
    return (isOpen ? files.list(`${from}/${within}`) : []).flatMap(({ name, type }) => {
      const entry = within + name;
      const word = owned?.get(entry);
      if (word === undefined && !files.stat(`${to}/${entry}`))
        return name === FINDER_LITTER ? [] : entry;
      return type === 'directory' && (word ?? FOLDER) === FOLDER ? walk(`${entry}/`) : [];
    });
  };
  return files.stat(from)?.type === 'directory' ? walk('') : [];
}

/** The first entry that is not the owner's, and that the coming archive leaves no room for. */
function crowdedOut(
  machine: Machine,
  folder: string,
  owner: Owner,
  coming: Manifest,
): string | undefined {
  const owned = manifestFor(machine, owner);
  const walk = (within: string, isClosed: boolean): string[] =>
    machine.files.list(`${folder}/${within}`).flatMap(({ name, type }) => {
      const entry = within + name;
      const word = coming.get(entry);
      if (name === FINDER_LITTER || (word === undefined && !isClosed)) return [];
      if (!owned?.has(entry) && wordFor(machine, `${folder}/${entry}`) !== word) return entry;
      return type === 'directory' ? walk(`${entry}/`, word !== FOLDER) : [];
    });
  return walk('', coming.has(ITSELF))[0];
}

/** It can be run again at any point. Returns the folders to sync, those that gain a name first. */
function carryOver(
  machine: Machine,
  files: FileWriter,
  swap: Swap,
  side: Side,
  owner: Owner,
): string[][] {
  const from = swap.kept(side);
  if (!from) return [];
  const [gaining, losing]: [string[], string[]] = [[], []];
  for (const entry of strays(machine, from, swap.path, owner)) {
    const [source, target] = [`${from}/${entry}`, `${swap.path}/${entry}`];
    for (const folder of missingFolders(machine.files, parentOf(target))) {
      const was = machine.files.stat(from + folder.slice(swap.path.length));
      files.makeDirectory(folder, was?.mode ?? 0o755);
      gaining.push(parentOf(folder));
    }
    files.rename(source, target);
    gaining.push(parentOf(target));
    losing.push(parentOf(source));
  }
  return [gaining, losing];
}

async function carryDurably(
  machine: Machine,
  files: FileWriter,
  swap: Swap,
  side: Side,
  owner: Owner,
): Promise<void> {
  for (const folders of carryOver(machine, files, swap, side, owner)) await files.sync(folders);
}

export async function placeFolder(
  machine: Machine,
  change: PreparedChange<Found>,
  archive: string,
  tools: ApplyTools,
): Promise<Attempt> {
  const { key, declared, actual, acknowledged, effect } = change;
  const { url = '' } = declared.spec;
  const { files } = tools.writer;
  const swap = new Swap(machine, files, key, change);
  await swap.stage();
  const built = await unpack(machine, tools.writer, { archive, url }, swap.staging);
  const manifest = manifestOf(machine, built);
  // A new version needs no force, so it must not take the place of anything of a person's.
  const isUpdate = acknowledged?.spec.unpack && actual && satisfies(acknowledged, actual);
  const own = isUpdate && crowdedOut(machine, swap.path, acknowledged, manifest);
  if (own) {
    throw new NiwaError('machine', {
      message: `the new archive would overwrite ${key}/${own}, which is not the download's`,
      remedy: 'Move that out of the way, then run niwa again.',
    });
  }
  const bytes = await keepManifest(machine, files, manifest);
  await tools.amend({ ...change, declared: { ...declared, bytes } }, effect);

  const found = machine.files.stat(swap.path);
  if (found?.type === 'directory' && !manifest.has(ITSELF)) files.setMode(built, found.mode);
  await swap.put(built, !!actual);
  await carryDurably(machine, files, swap, 'found', acknowledged);
  return { status: 'tried' };
}

export async function removeFolder(
  machine: Machine,
  change: PreparedChange<Found>,
  { writer: { files } }: Tools,
): Promise<Attempt> {
  const swap = new Swap(machine, files, change.key, change);
  await swap.setAside('found');
  await carryDurably(machine, files, swap, 'found', change.acknowledged);
  return { status: 'tried' };
}

export async function restoreFolder(
  machine: Machine,
  { key, step }: Reversal<Found>,
  { writer: { files }, force }: Tools,
): Promise<Attempt> {
  const swap = new Swap(machine, files, key, step);
  if (force && swap.isLost(step)) return LOST;
  await swap.reverse(step);
  await carryDurably(machine, files, swap, 'made', step.made);
  swap.removeCreated();
  const lookup = { key, declared: step.made ?? undefined, acknowledged: step.before ?? undefined };
  const isFolder = machine.files.stat(swap.path)?.type === 'directory';
  return isFolder && readFolder(machine, lookup)?.bytes !== step.found?.bytes
    ? { status: 'needless', note: 'its own files are gone, and what else was put there stays' }
    : { status: 'tried' };
}

export function tidyFolder(
  machine: Machine,
  files: FileWriter,
  key: string,
  step: Step<Spec>,
): void {
  const swap = new Swap(machine, files, key, step);
  swap.tidy(step);
  if (swap.kept('made')) carryOver(machine, files, swap, 'made', step.made);
  else carryOver(machine, files, swap, 'found', step.before);
}
