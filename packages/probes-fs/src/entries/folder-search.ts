import type { FileType, Machine } from '@niwa/model';
import { isRepository, LOOKS_LIKE_STATE, looksLikeState, needsModeLine } from './folder-members.ts';

/** A new folder with more than this is an app's store, such as a cache, and is named only once. */
const MOST_IN_A_NEW_FOLDER = 100;
const IS_A_STORE = `it is a new folder of more than ${MOST_IN_A_NEW_FOLDER} files; put it in \`ignore\`, or take it with \`niwa add file\``;
const IS_A_CLONE =
  'it is a repository of its own; take it with `niwa add git`, put it in `ignore`, or take its files with `niwa add file`';

/** Something in a managed folder that its source lacks. */
export interface Arrival {
  readonly key: string;
  readonly type: FileType;
  /** Why its name, or a folder that it lies in, calls for a decision. */
  readonly caution?: string;
  /** Why pull does not look inside this folder, and names it only once. */
  readonly obstacle?: string;
}

/** Why a search passes over something: a line has it already, or it is no part of its folder. */
export type PassedOver = 'declared' | 'excluded';

type Sieve = (key: string, type: FileType) => PassedOver | undefined;

/** Looks through one managed folder. Links are not followed, and what cannot be read is not proposed. */
export class FolderSearch {
  readonly #machine: Machine;
  readonly #passedOver: Sieve;

  constructor(machine: Machine, passedOver: Sieve) {
    this.#machine = machine;
    this.#passedOver = passedOver;
  }

  childrenOf({ key, caution }: Omit<Arrival, 'type'>): Arrival[] {
    try {
      return this.#machine.files
        .list(this.#machine.locate(key))
        .map(({ name, type }) => ({
          key: `${key}/${name}`,
          type,
          caution:
            caution ??
            (looksLikeState(this.#machine, `${key}/${name}`, type) ? LOOKS_LIKE_STATE : undefined),
        }))
        .filter((child) => !this.#passedOver(child.key, child.type));
    } catch {
      return [];
    }
  }

  /** Its files and links, and the folders that need a line. */
  allAt(top: Arrival): Arrival[] {
    const [found, waiting]: [Arrival[], Arrival[]] = [[], [top]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      if (next.type === 'directory' && this.#isRepository(next.key)) {
        found.push({ ...next, obstacle: IS_A_CLONE });
        continue;
      }
      const isPrivate = this.isPrivateFolder(next.key);
      const caution = next.caution ?? (isPrivate ? 'it is in a private folder' : undefined);
      if (next.type !== 'directory' || isPrivate || this.#isEmpty(next)) found.push(next);
      if (next.type === 'directory')
        for (const child of this.childrenOf({ ...next, caution })) waiting.push(child);
      if (found.length > MOST_IN_A_NEW_FOLDER) return [{ ...top, obstacle: IS_A_STORE }];
    }
    return found.sort((a, b) => (a.key < b.key ? -1 : 1));
  }

  isPrivateFolder(key: string): boolean {
    try {
      const stat = this.#machine.files.stat(this.#machine.locate(key));
      return stat !== undefined && needsModeLine(this.#machine, key, stat);
    } catch {
      return false;
    }
  }

  #isRepository(key: string): boolean {
    try {
      return isRepository(this.#machine, key);
    } catch {
      return false;
    }
  }

  /** Whether a folder holds nothing that would bring it to another machine. */
  #isEmpty({ key, caution }: Arrival): boolean {
    try {
      return this.#machine.files.list(this.#machine.locate(key)).every(({ name, type }) => {
        const why = this.#passedOver(`${key}/${name}`, type);
        return why
          ? why === 'excluded'
          : caution !== LOOKS_LIKE_STATE && looksLikeState(this.#machine, `${key}/${name}`, type);
      });
    } catch {
      return false;
    }
  }
}
