// What git checks out in place of a file when the filter for it is not set up. The config still
// loads, as it may be what installs that filter.
import { isLfsPointer, readText } from '@niwa/files';
import type { Scope } from '@niwa/kind';
import {
  below,
  type Declaration,
  type Machine,
  NiwaError,
  parentOf,
  type Resolved,
  type Stat,
} from '@niwa/model';
import { resolvePath } from './entry.ts';
import type { Placeholder, Spec } from './spec.ts';

const FILTERS = {
  'git-lfs': {
    what: 'is only a Git LFS pointer, and not the file',
    command: '`git lfs install` and `git lfs pull`',
  },
  'git-crypt': { what: 'is still encrypted by git-crypt', command: '`git-crypt unlock`' },
} as const;

const GIT_CRYPT_HEADER = Buffer.from('\0GITCRYPT\0');

/** Tells the placeholders among the sources of one line. */
export class Placeholders {
  readonly #machine: Machine;
  readonly #underGitCrypt = new Map<string, boolean>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  of(source: string, stat: Stat): Placeholder | undefined {
    const { files } = this.#machine;
    const path = resolvePath(this.#machine, source);
    if (isLfsPointer(files, path, stat)) return { source, filter: 'git-lfs' };
    const isEncrypted =
      stat.type === 'file' &&
      this.#isUnderGitCrypt(parentOf(path)) &&
      GIT_CRYPT_HEADER.equals(files.readPart(path, 0, GIT_CRYPT_HEADER.length));
    return isEncrypted ? { source, filter: 'git-crypt' } : undefined;
  }

  /** In any other folder, no source has to be opened. */
  #isUnderGitCrypt(folder: string): boolean {
    const { files, paths } = this.#machine;
    if (below(paths.config, folder) === undefined) return false;
    const answer =
      this.#underGitCrypt.get(folder) ??
      (readText(files, `${folder}/.gitattributes`)?.includes('filter=git-crypt') ||
        this.#isUnderGitCrypt(parentOf(folder)));
    this.#underGitCrypt.set(folder, answer);
    return answer;
  }
}

/** Names the first, as one command mends them all. */
export function warnOfPlaceholders(scope: Scope<Spec>, specs: readonly Spec[]): void {
  const { source, filter } = specs.find(({ placeholder }) => placeholder)?.placeholder ?? {};
  if (!filter) return;
  const { what, command } = FILTERS[filter];
  scope.warn(`${source} ${what}; run ${command} in the config repo`);
}

/** Throws for a placeholder, which makes its resource unknown, so that nothing is written for it. */
export function unlessPlaceholder(declared: Declaration<Spec>): Resolved<Spec> {
  if (!declared.spec.placeholder) return { declared };
  const { source, filter } = declared.spec.placeholder;
  const { what, command } = FILTERS[filter];
  throw new NiwaError('machine', {
    message: `${source} ${what}`,
    remedy: `Install ${filter}, then run ${command} in the config repo.`,
  });
}
