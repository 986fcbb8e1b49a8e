// On a disk that folds case, `foo` finds `Foo`. Only a folder's listing shows which of them is there.
import { basename } from 'node:path';
import { type FileWriter, foldName, groupBy, type Machine, parentOf } from '@niwa/model';
import { namesInCommon, ownFoldersAbove } from './shared-folders.ts';
import type { Spec } from './spec.ts';

/** Lists each folder once, so it is good for one look at the machine. */
export class Spellings {
  readonly #machine: Machine;
  /** By folder, its names under their folded forms. */
  readonly #listings = new Map<string, Map<string, string[]>>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** A target as the disk spells it, if that differs in its own name or in a folder that its source has too. */
  of(key: string, { source, privileged }: Spec): string | undefined {
    if (privileged) return undefined;
    const count = Math.max(1, source ? namesInCommon(key, source) : 1);
    const paths = [key, ...ownFoldersAbove(key)].slice(0, count).reverse();
    const names = paths.map((path) => this.nameAt(path));
    const spelling = [...key.split('/').slice(0, -names.length), ...names].join('/');
    return spelling === key ? undefined : spelling;
  }

  /** The last name of a path as the disk has it. Another Unicode form is the same spelling. */
  nameAt(key: string): string {
    const name = basename(key);
    const alike = this.#listing(parentOf(this.#machine.locate(key))).get(foldName(name)) ?? [];
    return alike.some((each) => each.normalize() === name.normalize()) ? name : (alike[0] ?? name);
  }

  #listing(folder: string): Map<string, string[]> {
    const listing = this.#listings.get(folder) ?? groupBy(this.#namesIn(folder), foldName);
    this.#listings.set(folder, listing);
    return listing;
  }

  #namesIn(folder: string): string[] {
    try {
      return this.#machine.files.list(folder).map(({ name }) => name);
    } catch {
      // A folder may let a file be opened, and not itself be listed.
      return [];
    }
  }
}

/** Renames whatever differs between two spellings of one path, unless an earlier step has done so. */
export async function respell(
  machine: Machine,
  files: FileWriter,
  from: string,
  to: string,
): Promise<void> {
  if (from === to) return;
  const [folder, name] = [parentOf(machine.locate(to)), basename(to)];
  const onDisk = basename(from) === name ? name : new Spellings(machine).nameAt(to);
  if (onDisk !== name) {
    files.rename(`${folder}/${onDisk}`, `${folder}/${name}`);
    await files.sync([folder]);
  }
  await respell(machine, files, parentOf(from), parentOf(to));
}
