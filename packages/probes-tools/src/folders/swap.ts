import { basename } from 'node:path';
import { beside, ensureFolder, missingFolders, removeTree, usualFolderMode } from '@niwa/files';
import {
  type Archive,
  type Attempt,
  type Change,
  effectFields,
  type FileWriter,
  type Machine,
  NiwaError,
  parentOf,
  type Step,
  systemCode,
} from '@niwa/model';
import * as z from 'zod';
import { isVacant } from './place.ts';
import { treeOf } from './tree.ts';

const recorded = z.object({
  /** Where in the archive goes whatever was at the path. */
  kept: z.string(),
  /** The folders that the step had to make, outermost first. */
  created: z.array(z.string()),
});

type Recorded = z.infer<typeof recorded>;

/** The fields of a step's effect that a `Swap` goes by. */
export function prepareSwap(machine: Machine, change: Change, archive: Archive): Recorded {
  const { files, locate, abbreviate } = machine;
  return {
    kept: abbreviate(archive.placeForFolder(change.identity)),
    created: missingFolders(files, parentOf(locate(change.key))).map(abbreviate),
  };
}

export function isSwap({ effect }: Pick<Step, 'effect'>): boolean {
  return 'kept' in effectFields(effect);
}

/** What a forced undo makes of a step that `isLost`. */
export const LOST: Attempt = {
  status: 'needless',
  note: 'what it replaced is missing from the archive',
};

/** What a step displaced, or what its undo did. */
export type Side = 'found' | 'made';

/**
 * One step's trade of a whole folder. Nothing is deleted or copied: what leaves the path is renamed
 * into the archive, so it is whole at every moment, whatever is in it and whoever is writing there.
 */
export class Swap {
  readonly path: string;
  /** Where the newcomer is built. It holds nothing of a person's. */
  readonly staging: string;
  readonly #machine: Machine;
  readonly #files: FileWriter;
  readonly #record: Recorded;

  constructor(machine: Machine, files: FileWriter, key: string, { effect }: Pick<Step, 'effect'>) {
    const { data } = recorded.safeParse(effectFields(effect));
    if (!data)
      throw new NiwaError('journal', { message: "the journal's record of this step is damaged" });
    this.path = machine.locate(key);
    this.staging = beside(this.path, 'new');
    this.#machine = machine;
    this.#files = files;
    this.#record = data;
  }

  /** Where that side is now, if it has been set aside. */
  kept(side: Side): string | undefined {
    return this.#look(side).latest;
  }

  /** Makes `staging` a name that is free, in a folder that is there. */
  async stage(): Promise<void> {
    await this.#makeParents();
    removeTree(this.#machine.files, this.#files, this.staging);
  }

  /** Puts a folder that was built in `staging` at the path, which was vacant unless `replacing`. */
  async put(built: string, replacing: boolean): Promise<void> {
    await this.#files.sync(treeOf(this.#machine, built));
    if (!replacing && !isVacant(this.#machine, this.path)) {
      throw new NiwaError('machine', {
        message: `something has come to be at ${this.#machine.abbreviate(this.path)}, and was left as it is`,
        remedy: 'Run niwa again.',
      });
    }
    await this.setAside('found');
    this.#files.rename(built, this.path);
    removeTree(this.#machine.files, this.#files, this.staging);
    await this.#files.sync([parentOf(this.path)]);
  }

  async setAside(side: Side): Promise<void> {
    const { files } = this.#machine;
    if (!files.stat(this.path)) return;
    const [inArchive, nearby] = this.#look(side).free;
    await this.#files.sync(ensureFolder(files, this.#files, parentOf(inArchive), 0o700));
    try {
      this.#files.rename(this.path, inArchive);
    } catch (error) {
      if (systemCode(error) !== 'EXDEV') throw error;
      this.#files.rename(this.path, nearby);
    }
    // The new name must last before the old one's going does.
    await this.#files.sync([parentOf(inArchive)]);
    await this.#files.sync([parentOf(this.path)]);
  }

  /** The step found something, and that is no longer in the archive. */
  isLost({ found }: Step): boolean {
    return !!found && !this.kept('found');
  }

  /** Sets aside what is at the path, and brings back what the step found. */
  async reverse(step: Step): Promise<void> {
    const found = this.kept('found');
    if (this.isLost(step)) {
      throw new NiwaError('journal', {
        message: `the archived folder ${this.#record.kept} is missing`,
        remedy: 'Restore it from a backup, or pass this step with `niwa undo --force`.',
      });
    }
    await this.setAside('made');
    if (!found) return;
    await this.#makeParents();
    this.#files.rename(found, this.path);
    await this.#files.sync([parentOf(this.path)]);
    await this.#files.sync([parentOf(found)]);
  }

  /** Removes the folders that the step made on the way, while they are empty. */
  removeCreated(): void {
    const folders = this.#record.created.map(this.#machine.locate).reverse();
    folders.every((folder) => this.#files.removeDirectory(folder));
  }

  /** After a failure or a crash: a path that was caught between two renames gets back what was found. */
  tidy({ made }: Step): void {
    const { files } = this.#machine;
    if (files.stat(this.staging)) removeTree(files, this.#files, this.staging);
    const found = this.kept('found');
    const isRemoved = made === null && !this.kept('made');
    if (found && !isRemoved && !files.stat(this.path)) this.#files.rename(found, this.path);
    this.removeCreated();
  }

  /**
   * An undo that is tried again takes the next name. No rename reaches another disk, so there a
   * thing stays `nearby`, under a hidden name.
   */
  #look(side: Side): { latest?: string; free: [inArchive: string, nearby: string] } {
    const { files, locate } = this.#machine;
    const hidden = `${parentOf(this.path)}/.${basename(this.path).slice(0, 50)}.niwa-`;
    let latest: string | undefined;
    for (let count = 1; ; count++) {
      const ending = (side === 'made' ? '-undone' : '') + (count > 1 ? `-${count}` : '');
      const inArchive = locate(this.#record.kept) + ending;
      const nearby = hidden + basename(inArchive);
      const taken = [inArchive, nearby].find((place) => files.stat(place));
      if (!taken) return { latest, free: [inArchive, nearby] };
      latest = taken;
    }
  }

  async #makeParents(): Promise<void> {
    const folders = missingFolders(this.#machine.files, parentOf(this.path));
    for (const folder of folders)
      this.#files.makeDirectory(folder, usualFolderMode(this.#machine, folder));
    await this.#files.sync(folders.map(parentOf));
  }
}

/** Says where each step has left what it took from its path. */
export function keptNotes(machine: Machine, files: FileWriter, steps: readonly Step[]): string[] {
  return steps.filter(isSwap).flatMap((step) => {
    const key = step.identity.slice(step.identity.indexOf(':') + 1);
    const swap = new Swap(machine, files, key, step);
    const kept = swap.kept('made') ?? swap.kept('found');
    if (!kept || isVacant(machine, kept)) return [];
    return `What was at ${key} is kept in ${machine.abbreviate(kept)}.`;
  });
}
