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
} from '@niwa/model';
import { sha256 } from './digest.ts';
import type { Displaced } from './displaced.ts';
import { missingFolders } from './folders.ts';

/** Something to build at a path. */
export type Blueprint = { readonly traits?: Traits } & (
  | {
      readonly type: 'file';
      readonly content: Content;
      readonly digest: string;
      readonly mode: number;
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
}

const PRIVATE_FOLDERS = ['~/.ssh', '~/.gnupg'];

export function usualFolderMode(machine: Machine, path: string): number {
  return PRIVATE_FOLDERS.includes(machine.abbreviate(path)) ? 0o700 : 0o755;
}

/** Temporary names follow from the target, so that recovery knows what a crash left behind. */
export function beside(path: string, purpose: 'new' | 'old'): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const hash = sha256(name).slice(0, 16);
  return `${parentOf(path)}/.niwa-${purpose}-${hash}`;
}

export function sourceChanged(): NiwaError {
  return new NiwaError('machine', {
    message: 'its source changed while niwa was reading it',
    remedy: 'Run niwa again.',
  });
}

/** Puts things at paths so that each path holds the old or the new at every moment, never a part. */
export class Placer {
  readonly #machine: Machine;
  readonly #files: FileWriter;

  constructor(machine: Machine, files: FileWriter) {
    this.#machine = machine;
    this.#files = files;
  }

  /** In order, stopping at the first failure. A whole batch shares two rounds of syncs. */
  async placeAll<T>(work: readonly T[], plan: (each: T) => Placement): Promise<Map<T, Attempt>> {
    const attempts = new Map<T, Attempt>(work.map((each) => [each, { status: 'untried' }]));
    const fail = (each: T, error: unknown, untouched: boolean): void => {
      attempts.set(each, { status: 'failed', problem: problemOf(error), untouched });
    };

    const staged: [T, Placement][] = [];
    const unsynced: string[] = [];
    for (const each of work) {
      try {
        const placement = plan(each);
        this.#stage(placement, unsynced);
        staged.push([each, placement]);
      } catch (error) {
        fail(each, error, true);
        break;
      }
    }
    await this.#files.sync(unsynced);

    const folders: string[] = [];
    for (const [each, placement] of staged) {
      let untouched = true;
      try {
        this.#checkUnchanged(placement);
        untouched = false;
        this.#swap(placement);
        attempts.set(each, { status: 'tried' });
        if (placement.blueprint || placement.seen) folders.push(parentOf(placement.path));
      } catch (error) {
        fail(each, error, untouched);
        break;
      }
    }
    await this.#files.sync(folders);
    return attempts;
  }

  /** Removes the temporary entries of a path. Of a folder, only what is known to be archived. */
  clear(path: string, folder?: Displaced): void {
    for (const temporary of [beside(path, 'new'), beside(path, 'old')]) {
      if (this.#machine.files.stat(temporary)) this.#dismantle(temporary, folder);
    }
  }

  #stage({ path, blueprint, folder }: Placement, unsynced: string[]): void {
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
    const temporary = this.#machine.files.stat(beside(path, 'new'));
    if (
      temporary &&
      unsynced.some((other) => this.#machine.files.stat(other)?.signature === temporary.signature)
    ) {
      throw new NiwaError('machine', {
        message: 'a link makes it the same file as another target',
        remedy: 'Run `niwa check` to see the two lines.',
      });
    }
    this.clear(path, folder);
    try {
      this.#build(beside(path, 'new'), blueprint, unsynced);
    } catch (error) {
      // The person knows the target, and has never heard of the temporary file.
      if (error instanceof Error && 'path' in error && error.path === beside(path, 'new')) {
        error.path = this.#machine.abbreviate(path);
      }
      throw error;
    }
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
        throw sourceChanged();
      unsynced.push(path);
    }
    if (traits) this.#files.setTraits(path, traits);
    if (blueprint.type === 'directory' || (traits && blueprint.type === 'file'))
      this.#files.setMode(path, blueprint.mode);
  }

  #checkUnchanged({ path, seen }: Placement): void {
    const now = this.#machine.files.stat(path);
    if (now?.signature === seen?.signature) return;
    throw new NiwaError('machine', {
      message: `${this.#machine.abbreviate(path)} changed while niwa was at work, and was left as it is`,
      remedy: 'Run niwa again.',
    });
  }

  #swap({ path, blueprint, seen, folder }: Placement): void {
    // A rename replaces a file or a link in one step, but cannot trade one for a folder.
    const moveAside = seen && (seen.type === 'directory' || blueprint?.type === 'directory');
    if (moveAside) this.#files.rename(path, beside(path, 'old'));
    if (blueprint) this.#files.rename(beside(path, 'new'), path);
    else if (seen && !moveAside) this.#files.remove(path);
    if (moveAside) this.#dismantle(beside(path, 'old'), folder);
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
