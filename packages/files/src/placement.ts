import {
  type Attempt,
  type Content,
  type FileWriter,
  type Machine,
  NiwaError,
  parentOf,
  problemOf,
  type Stat,
  type Traits,
  type Writer,
} from '@niwa/model';
import { withAccessLists } from './access-lists.ts';
import type { Displaced } from './displaced.ts';
import { missingFolders } from './folders.ts';
import { type HardLinkRule, hardLinkRule, markForRejoining, rejoin } from './hard-links.ts';
import { beside, ChangedMeanwhile, isSameEntry, Renamer } from './renaming.ts';

/** Something to build at a path. */
export type Blueprint = { readonly traits?: Traits } & (
  | {
      readonly type: 'file';
      readonly content: Content;
      readonly digest: string;
      readonly mode: number;
      /** Its modification time, when that is not now. */
      readonly modified?: number;
    }
  | { readonly type: 'link'; readonly to: string }
  | {
      readonly type: 'directory';
      readonly mode: number;
      readonly children?: Readonly<Record<string, Blueprint | undefined>>;
    }
);

export interface Placement {
  readonly path: string;
  /** What to put there; nothing, to leave the path empty. */
  readonly blueprint?: Blueprint;
  /** What was there when it was looked at. If that has changed, nothing is done. */
  readonly seen?: Stat;
  /** The archived contents of a folder that is in the way. */
  readonly folder?: Displaced;
  /** Where it is built, when that is not the usual hidden name. */
  readonly temporary?: string;
}

const PRIVATE_FOLDERS = ['~/.ssh', '~/.gnupg'];

export function usualFolderMode(machine: Machine, path: string): number {
  return PRIVATE_FOLDERS.includes(machine.abbreviate(path)) ? 0o700 : 0o755;
}

export function temporaryOf({ path, temporary }: Placement): string {
  return temporary ?? beside(path, 'new');
}

function isFileForFile({ blueprint, seen }: Placement): boolean {
  return blueprint?.type === 'file' && seen?.type === 'file';
}

/** Whether one file replaces another that has more names than this one. */
export function isHardLinked(placement: Placement): boolean {
  return isFileForFile(placement) && (placement.seen?.links ?? 1) > 1;
}

/** A source no longer has the bytes that the plan was made from. */
export class SourceChanged extends NiwaError {
  constructor() {
    super('machine', {
      message: 'its source changed during this run, and waits for the next one',
      remedy: 'Run niwa again.',
    });
  }
}

/** The attempt that an error comes to. A source that has to wait holds up nothing else. */
export function failedPlacement(error: unknown, untouched?: boolean): Attempt {
  const status = error instanceof SourceChanged ? 'blocked' : 'failed';
  return { status, problem: problemOf(error), untouched };
}

export const PARTED: Attempt = {
  status: 'tried',
  note: 'its other hard links keep the old content, and are a separate file now',
};

const UNLISTED: Attempt = {
  status: 'tried',
  note: 'it could not be written in place, so its access control list is gone',
};

/** Puts things at paths so that each path holds the old or the new at every moment, never a part. */
export class Placer {
  readonly #machine: Machine;
  readonly #mayChangeAllNames: HardLinkRule;
  readonly #files: FileWriter;
  /** For each hard-linked inode that is being replaced, the digest that it is to have. */
  readonly #linked = new Map<number | undefined, string>();
  /** The paths whose file has a Mac's ACL, and so has to stay the same file. */
  readonly #listed = new Set<string>();

  constructor(machine: Machine, writer: Writer) {
    this.#machine = machine;
    this.#mayChangeAllNames = hardLinkRule(machine, writer);
    this.#files = writer.files;
  }

  /** Places one thing, and throws whatever stops it. */
  async place(placement: Placement): Promise<Attempt> {
    const unsynced: string[] = [];
    this.#stage(placement, unsynced);
    await this.#markListed([placement]);
    await this.#files.sync(unsynced);
    this.#checkUnchanged(placement);
    this.#swap(placement);
    await this.#files.sync([parentOf(placement.path)]);
    return this.#rejoin(placement);
  }

  /** In order, stopping at the first failure. A whole batch shares two rounds of syncs. */
  async placeAll<T>(work: readonly T[], plan: (each: T) => Placement): Promise<Map<T, Attempt>> {
    const attempts = new Map<T, Attempt>(work.map((each) => [each, { status: 'untried' }]));

    const staged: [T, Placement][] = [];
    const unsynced: string[] = [];
    for (const each of work) {
      try {
        const placement = plan(each);
        this.#stage(placement, unsynced);
        staged.push([each, placement]);
      } catch (error) {
        attempts.set(each, failedPlacement(error, true));
        if (!(error instanceof SourceChanged)) break;
      }
    }
    await this.#markListed(staged.map(([, placement]) => placement));
    await this.#files.sync(unsynced);

    const placed: [T, Placement][] = [];
    for (const [each, placement] of staged) {
      try {
        this.#checkUnchanged(placement);
        this.#swap(placement);
        placed.push([each, placement]);
      } catch (error) {
        attempts.set(each, failedPlacement(error, error instanceof ChangedMeanwhile));
        break;
      }
    }
    await this.#files.sync(
      placed.flatMap(([, { path, blueprint, seen }]) => (blueprint || seen ? parentOf(path) : [])),
    );
    for (const [each, placement] of placed)
      attempts.set(each, await this.#rejoin(placement).catch(failedPlacement));
    return attempts;
  }

  /**
   * Removes the temporary entries of a path, having rejoined any hard links that a crash parted.
   * Of a folder, it removes only what is known to be archived.
   */
  clear(placement: Placement): void {
    const { path, folder } = placement;
    const temporaries = [temporaryOf(placement), beside(path, 'old')];
    if (!temporaries.some((each) => this.#machine.files.stat(each))) return;
    rejoin(this.#machine, this.#files, path, temporaryOf(placement));
    for (const temporary of temporaries) this.#dismantle(temporary, folder);
  }

  #stage(placement: Placement, unsynced: string[]): void {
    const { path, blueprint } = placement;
    if (!blueprint) return;
    const folders = missingFolders(this.#machine.files, parentOf(path));
    const existing = parentOf(folders[0] ?? path);
    if (this.#machine.files.follow(existing)?.type !== 'directory') {
      throw new NiwaError('machine', {
        message: `${this.#machine.abbreviate(existing)} is a file or a broken link, where a folder is needed`,
        remedy: 'Move it out of the way, or declare it with niwa.directory and use --force.',
      });
    }
    for (const missing of folders) {
      this.#files.makeDirectory(missing, usualFolderMode(this.#machine, missing));
      unsynced.push(parentOf(missing));
    }
    const temporary = temporaryOf(placement);
    const leftover = this.#machine.files.stat(temporary);
    if (
      leftover &&
      unsynced.some((other) => this.#machine.files.stat(other)?.signature === leftover.signature)
    ) {
      throw new NiwaError('machine', {
        message: 'a link makes it the same file as another target',
        remedy: 'Run `niwa check` to see the two lines.',
      });
    }
    this.clear(placement);
    try {
      this.#build(temporary, blueprint, unsynced);
    } catch (error) {
      // The person knows the target, and has never heard of the temporary file.
      if (error instanceof Error && 'path' in error && error.path === temporary) {
        error.path = this.#machine.abbreviate(path);
      }
      throw error;
    }
    if (blueprint.type !== 'file' || !isHardLinked(placement)) return;
    if (!this.#mayChangeAllNames(path, blueprint.content)) return;
    // Two names of one file cannot be given two contents, so the later one is parted from it.
    const inode = placement.seen?.inode;
    if ((this.#linked.get(inode) ?? blueprint.digest) !== blueprint.digest) return;
    this.#linked.set(inode, blueprint.digest);
    markForRejoining(this.#machine, this.#files, path);
  }

  async #markListed(placements: readonly Placement[]): Promise<void> {
    const paths = placements
      .filter((placement) => isFileForFile(placement) && !isHardLinked(placement))
      .map(({ path }) => path);
    const listed = await withAccessLists(this.#machine, paths);
    for (const path of paths.filter((each) => listed.has(each))) {
      this.#listed.add(path);
      markForRejoining(this.#machine, this.#files, path);
    }
  }

  #isToRejoin(placement: Placement): boolean {
    return isHardLinked(placement) || this.#listed.has(placement.path);
  }

  #build(path: string, blueprint: Blueprint, unsynced: string[]): void {
    const { traits } = blueprint;
    if (blueprint.type === 'link') {
      this.#files.link(path, blueprint.to);
    } else if (blueprint.type === 'directory') {
      this.#files.makeDirectory(path, 0o700);
      for (const [name, child] of Object.entries(blueprint.children ?? {})) {
        if (child) this.#build(`${path}/${name}`, child, unsynced);
      }
      if (blueprint.mode & 0o400) unsynced.push(path);
    } else {
      // Attributes can be given only to a file that can be written.
      const mode = traits ? 0o600 : blueprint.mode;
      if (this.#files.create(path, blueprint.content, mode) !== blueprint.digest)
        throw new SourceChanged();
      if (blueprint.modified !== undefined) this.#files.setModified(path, blueprint.modified);
      unsynced.push(path);
    }
    if (traits) this.#files.setTraits(path, traits);
    if (blueprint.type === 'directory' || (traits && blueprint.type === 'file'))
      this.#files.setMode(path, blueprint.mode);
  }

  #checkUnchanged({ path, seen }: Placement): void {
    const now = this.#machine.files.stat(path);
    // Replacing one name of a hard-linked file changes the signature of the others.
    const isSame = seen?.type === 'file' && seen.links !== 1 && isSameEntry(now, seen);
    if (!isSame && now?.signature !== seen?.signature)
      throw new ChangedMeanwhile(this.#machine, path);
  }

  #swap(placement: Placement): void {
    const { path, blueprint, seen, folder } = placement;
    const [temporary, renamer] = [temporaryOf(placement), new Renamer(this.#machine, this.#files)];
    if (seen?.type === 'directory' || blueprint?.type === 'directory') {
      // A rename replaces a file or a link in one step, but cannot trade one for a folder.
      if (seen) this.#files.rename(path, beside(path, 'old'));
      if (blueprint) this.#files.rename(temporary, path);
      if (seen) this.#dismantle(beside(path, 'old'), folder);
    } else if (!blueprint) {
      if (seen) renamer.remove(path, seen);
    } else if (!seen) {
      renamer.add(temporary, path);
    } else {
      renamer.replace(temporary, path, seen);
      if (!this.#isToRejoin(placement)) this.#files.remove(temporary);
    }
  }

  /** Call it once the new name is durable, as the old file is a part while it is being overwritten. */
  async #rejoin(placement: Placement): Promise<Attempt> {
    if (!this.#isToRejoin(placement)) return { status: 'tried' };
    const isJoined = rejoin(this.#machine, this.#files, placement.path, temporaryOf(placement));
    this.clear(placement);
    await this.#files.sync([parentOf(placement.path)]);
    if (isJoined) return { status: 'tried' };
    return isHardLinked(placement) ? PARTED : UNLISTED;
  }

  #dismantle(path: string, known: Displaced | undefined): void {
    if (this.#machine.files.stat(path)?.type !== 'directory') {
      this.#files.remove(path);
      return;
    }
    for (const [name, child] of Object.entries(known?.previous_folder ?? {})) {
      this.#dismantle(`${path}/${name}`, child);
    }
    this.#files.removeDirectory(path);
  }
}
