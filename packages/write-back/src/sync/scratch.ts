import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { below, type FileReader, type Machine } from '@niwa/model';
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
  #checkedOut = false;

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

  async checkOut(commit: string): Promise<void> {
    const args = this.#checkedOut
      ? ['checkout', '--quiet', '--force', '--no-recurse-submodules', '--detach', commit]
      : ['worktree', 'add', '--quiet', '--detach', this.tree, commit];
    const at = this.#checkedOut ? this.tree : undefined;
    await this.#git.change('make a scratch copy of the repo', [...NO_HOOKS, ...args], { at });
    this.#checkedOut = true;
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

  /**
   * The machine, as if its repo held what is checked out here and lacked the files that are `gone`.
   * What git does not check out, such as ignored files and submodules, shows through.
   */
  asConfig(gone: readonly string[]): Machine {
    const { machine } = this.#git;
    const { files, paths } = machine;
    const [real, absent] = [files.realPath(paths.config), new Set(gone)];
    const inRepo = (file: string): string | undefined =>
      below(paths.config, file) ?? below(real, file);
    const side = (file: string): string => {
      const name = inRepo(file);
      if (name === undefined) return file;
      const copy = path.join(this.tree, name);
      return absent.has(name) || files.follow(copy) ? copy : file;
    };
    const seen: FileReader = {
      stat: (file) => files.stat(side(file)),
      follow: (file) => files.follow(side(file)),
      read: (file) => files.read(side(file)),
      readEnd: (file, start, most) => files.readEnd(side(file), start, most),
      readLink: (file) => files.readLink(side(file)),
      digest: (file) => files.digest(side(file)),
      attributes: (file) => files.attributes(side(file)),
      realPath: (file) => {
        const resolved = files.realPath(side(file));
        const name = below(this.tree, resolved);
        return name === undefined ? resolved : path.join(real, name);
      },
      list(folder) {
        const name = inRepo(folder);
        if (name === undefined) return files.list(folder);
        const isFolder = files.follow(folder)?.type === 'directory';
        const own = isFolder ? files.list(folder) : [];
        const entries = [
          ...own.filter((entry) => !absent.has(path.join(name, entry.name))),
          ...(side(folder) === folder ? [] : files.list(side(folder))),
        ];
        return [...new Map(entries.map((entry) => [entry.name, entry])).values()].sort((a, b) =>
          a.name < b.name ? -1 : 1,
        );
      },
    };
    return { ...machine, files: seen };
  }
}
