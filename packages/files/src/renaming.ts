// A program may save a file between niwa's last look at it and the rename. These renames keep what
// they displace under a temporary name, look at it there, and put it back if it is not what was seen.
import {
  type Attempt,
  type FileWriter,
  type Machine,
  NiwaError,
  parentOf,
  type Stat,
  systemCode,
} from '@niwa/model';
import { sha256 } from './digest.ts';

/** Temporary names follow from the target, so that recovery knows what a crash left behind. */
export function beside(path: string, purpose: 'new' | 'old'): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const hash = sha256(name).slice(0, 16);
  return `${parentOf(path)}/.niwa-${purpose}-${hash}`;
}

/** A target is no longer as niwa saw it, and has been left so. */
export class ChangedMeanwhile extends NiwaError {
  constructor(machine: Machine, path: string) {
    super('machine', {
      message: `${machine.abbreviate(path)} changed while niwa was at work, and was left as it is`,
      remedy: 'Run niwa again.',
    });
  }
}

/** The same, as an attempt that lets the rest of the run go on. */
export function changedMeanwhile(file: string): Attempt {
  const problem = { message: `${file} has changed meanwhile`, remedy: 'Run niwa again.' };
  return { status: 'blocked', problem };
}

/** As comparing signatures, but for the ctime, which a rename changes. */
export function isSameEntry(a: Stat | undefined, b: Stat | undefined): boolean {
  return (['inode', 'mode', 'size', 'modified'] as const).every((part) => a?.[part] === b?.[part]);
}

/** Each method throws `ChangedMeanwhile` if the target is not as it was seen. */
export class Renamer {
  readonly #machine: Machine;
  readonly #files: FileWriter;

  constructor(machine: Machine, files: FileWriter) {
    this.#machine = machine;
    this.#files = files;
  }

  /** Moves a file or a link to a path where there was nothing. */
  add(temporary: string, path: string): void {
    const { files } = this.#machine;
    try {
      // Unlike a rename, neither sort of link is made over what is there.
      if (files.stat(temporary)?.type === 'link') this.#files.link(path, files.readLink(temporary));
      else if (!this.#files.hardLink(path, temporary)) this.#files.rename(temporary, path);
    } catch (error) {
      throw systemCode(error) === 'EEXIST' ? new ChangedMeanwhile(this.#machine, path) : error;
    }
    this.#files.remove(temporary);
  }

  /** Afterwards the old entry has the temporary name, on a disk that can exchange two. */
  replace(temporary: string, path: string, seen: Stat): void {
    if (!this.#files.exchange(temporary, path)) {
      this.#files.rename(temporary, path);
    } else if (!isSameEntry(this.#machine.files.stat(temporary), seen)) {
      this.#files.exchange(temporary, path);
      throw new ChangedMeanwhile(this.#machine, path);
    }
  }

  remove(path: string, seen: Stat): void {
    const aside = beside(path, 'old');
    this.#files.rename(path, aside);
    if (!isSameEntry(this.#machine.files.stat(aside), seen)) {
      this.#files.rename(aside, path);
      throw new ChangedMeanwhile(this.#machine, path);
    }
    this.#files.remove(aside);
  }
}
