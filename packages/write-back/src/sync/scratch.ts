import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { ensureFolder } from '@niwa/files';
import type { Git } from './git-runner.ts';

const PREFIX = 'niwa-sync-';

/** A hook could be incoming code, and has no business with a copy in any case. */
export const NO_HOOKS: readonly string[] = ['-c', 'core.hooksPath=/dev/null'];

/**
 * A second work tree and a second index, inside `.git`. Whatever can fail or be killed half way
 * happens here, where no branch moves. Only one may be open, under the apply lock.
 */
export class Scratch {
  readonly tree: string;
  readonly index: string;
  /** The repo's own index. */
  readonly realIndex: string;
  readonly #git: Git;
  readonly #common: string;
  #isAdded = false;

  private constructor(git: Git, common: string, realIndex: string) {
    this.#git = git;
    this.#common = common;
    this.realIndex = realIndex;
    // A git that has outlived a killed niwa may still be writing under the last name.
    this.tree = `${common}/${PREFIX}${randomBytes(4).toString('hex')}`;
    this.index = `${this.tree}.index`;
  }

  static async open(git: Git): Promise<Scratch> {
    const { files, paths } = git.machine;
    const [common = '', index = ''] = (
      await git.read(['rev-parse', '--git-common-dir', '--git-path', 'index'])
    )
      .split('\n')
      .map((line) => files.realPath(path.resolve(files.realPath(paths.config), line)));
    const scratch = new Scratch(git, common, index);
    scratch.clear();
    return scratch;
  }

  /** A git that reads the repo's objects, but writes new ones to a folder that `clear` deletes. */
  quarantined(): Git {
    const { machine, writer } = this.#git;
    const folder = `${this.tree}.objects`;
    ensureFolder(machine.files, writer.files, folder, 0o700);
    return this.#git.with({
      GIT_OBJECT_DIRECTORY: folder,
      // Quoted, as a colon would otherwise end the path.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(`${this.#common}/objects`),
    });
  }

  async checkOut(commit: string): Promise<void> {
    const run = (args: readonly string[], at?: string): Promise<string> =>
      this.#git.change('make a scratch copy of the repo', [...NO_HOOKS, ...args], { at });
    if (!this.#isAdded) {
      await run(['worktree', 'add', '--quiet', '--no-checkout', '--detach', this.tree, commit]);
      this.#isAdded = true;
      this.#shareGitCryptKeys();
    }
    await run(
      ['checkout', '--quiet', '--force', '--no-recurse-submodules', '--detach', commit],
      this.tree,
    );
  }

  /** git-crypt looks for its keys in each work tree's own part of `.git`. */
  #shareGitCryptKeys(): void {
    const { machine, writer } = this.#git;
    const keys = `${this.#common}/git-crypt`;
    if (machine.files.stat(keys))
      writer.files.link(`${this.#common}/worktrees/${path.basename(this.tree)}/git-crypt`, keys);
  }

  async head(): Promise<string> {
    return (await this.#git.read(['rev-parse', 'HEAD'], { at: this.tree })).trim();
  }

  /** Also takes what a killed sync has left. `git worktree prune` would take a person's own too. */
  clear(): void {
    const { machine, writer } = this.#git;
    const sweep = (folder: string, prefix = ''): void => {
      for (const { name, type } of machine.files.list(folder)) {
        if (!name.startsWith(prefix)) continue;
        if (type === 'directory') {
          sweep(`${folder}/${name}`);
          writer.files.removeDirectory(`${folder}/${name}`);
        } else writer.files.remove(`${folder}/${name}`);
      }
    };
    sweep(this.#common, PREFIX);
    sweep(`${this.#common}/worktrees`, PREFIX);
    writer.files.removeDirectory(`${this.#common}/worktrees`);
  }
}
