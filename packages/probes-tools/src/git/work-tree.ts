// Repairs a clone's work tree. It deletes only bytes that a commit has, and overwrites nothing.
import { posix } from 'node:path';
import type { Command, Machine, Writer } from '@niwa/model';
import { withScratch } from '../programs/scratch.ts';
import type { Repository, Switching } from './repository.ts';

/** Runs git in the clone, for what it prints. Throws if it fails. */
export type GitInClone = (
  args: readonly string[],
  options?: Pick<Command, 'input' | 'env'>,
) => Promise<string>;

/** A path that differs between two trees. Each side is `MODE HASH`, with a mode of zeros for none. */
interface Difference {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

const RAW_DIFFERENCE = /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g;
const isAbsent = (side: string): boolean => side.startsWith('000000');
const isSubmodule = (side: string): boolean => side.startsWith('160000');

export class WorkTree {
  readonly #machine: Machine;
  readonly #writer: Writer;
  readonly #repository: Repository;
  readonly #git: GitInClone;

  constructor(machine: Machine, writer: Writer, repository: Repository, git: GitInClone) {
    this.#machine = machine;
    this.#writer = writer;
    this.#repository = repository;
    this.#git = git;
  }

  /** What must be known of a `git switch` beforehand, in order to roll it back. */
  async describeSwitch(from: string, to: string): Promise<Switching> {
    const changed = await this.#changedPathsOf(from, to);
    return { from, to, spared: changed.map(({ path }) => path) };
  }

  /**
   * Takes back what a `git switch` wrote before it was stopped. git writes the files first, then the
   * index, then HEAD. A path that the person had changed before, or has changed since, is left.
   */
  async rollBack({ from, to, spared }: Switching): Promise<void> {
    const own = new Set(spared);
    const touched = (await this.#changedPathsOf(from, to)).filter(({ path }) => !own.has(path));
    if (touched.length === 0) return;

    const staged = new Map(
      (await this.#differences('diff-index', '--cached', from)).map((each) => [each.path, each]),
    );
    await this.#resetIndex(touched.filter(({ path, after }) => staged.get(path)?.after === after));
    const coming = touched.flatMap(({ path, after }) => (isAbsent(after) ? [] : path));
    for (const path of await this.#writtenFrom(to, coming)) this.#delete(path);
    const paths = new Set(touched.map(({ path }) => path));
    await this.#checkOutMissing((path) => paths.has(path));
  }

  /** Brings back each file that has been deleted, as it is staged or else as it is committed. */
  async restoreDeleted(): Promise<void> {
    const staged = await this.#differences('diff-index', '--cached', 'HEAD');
    await this.#resetIndex(staged.filter(({ after }) => isAbsent(after)));
    await this.#checkOutMissing(() => true);
  }

  /** The paths that differ between two commits, and that are not as HEAD has them. */
  async #changedPathsOf(from: string, to: string): Promise<Difference[]> {
    const status = await this.#git([
      ...['status', '--porcelain', '-z', '--no-renames'],
      ...['--untracked-files=no', '--ignore-submodules=all'],
    ]);
    const modified = new Set(status.split('\0').map((line) => line.slice(3)));
    return (await this.#differences('diff-tree', '-r', from, to)).filter(
      ({ path, before, after }) =>
        !isSubmodule(before) &&
        !isSubmodule(after) &&
        (modified.has(path) || (isAbsent(before) && this.#isFileOrLink(path))),
    );
  }

  async #differences(command: string, ...args: string[]): Promise<Difference[]> {
    const raw = await this.#git([command, '--raw', '-z', '--no-renames', ...args, '--']);
    return Array.from(raw.matchAll(RAW_DIFFERENCE), ([, oldMode, mode, oldId, id, path = '']) => ({
      path,
      before: `${oldMode} ${oldId}`,
      after: `${mode} ${id}`,
    }));
  }

  async #resetIndex(differences: readonly Difference[]): Promise<void> {
    if (differences.length === 0) return;
    const input = differences.map(({ path, before }) => `${before}\t${path}\0`).join('');
    await this.#git(['update-index', '-z', '--index-info'], { input });
  }

  /** Those of these paths that hold what a commit has there, or the start of it. */
  async #writtenFrom(commit: string, paths: readonly string[]): Promise<string[]> {
    const { files } = this.#machine;
    const { folder, scratch } = this.#repository;
    const present = paths.filter((path) => this.#isFileOrLink(path));
    // Only a checkout shows the bytes after git's filters and line endings.
    return withScratch(this.#machine, this.#writer, scratch, async () => {
      const env = { GIT_INDEX_FILE: `${scratch}/index` };
      await this.#git(['read-tree', commit], { env });
      const checkOut = ['checkout-index', `--prefix=${scratch}/files/`, '-z', '--stdin'];
      await this.#git(checkOut, { env, input: present.join('\0') });
      return present.filter((path) => {
        const [found, whole] = [`${folder}/${path}`, `${scratch}/files/${path}`];
        const type = files.stat(found)?.type;
        if (type !== files.stat(whole)?.type) return false;
        if (type === 'link') return files.readLink(found) === files.readLink(whole);
        const bytes = files.read(found);
        return Buffer.compare(bytes, files.read(whole).subarray(0, bytes.length)) === 0;
      });
    });
  }

  /** Without `--force`, `checkout-index` refuses to replace anything. */
  async #checkOutMissing(isWanted: (path: string) => boolean): Promise<void> {
    const deleted = (await this.#git(['ls-files', '--deleted', '-z'])).split('\0');
    const input = deleted.filter((path) => path !== '' && isWanted(path)).join('\0');
    if (input) await this.#git(['checkout-index', '--index', '-z', '--stdin'], { input });
  }

  /** The folders that this empties go too, as a file may belong in their place. */
  #delete(path: string): void {
    const { files } = this.#writer;
    const { folder } = this.#repository;
    files.remove(`${folder}/${path}`);
    let parent = posix.dirname(path);
    while (parent !== '.' && files.removeDirectory(`${folder}/${parent}`))
      parent = posix.dirname(parent);
  }

  /** To git, nothing that lies behind a link to a folder is in the work tree. */
  #isFileOrLink(path: string): boolean {
    const typeAt = (each: string): string | undefined =>
      this.#machine.files.stat(`${this.#repository.folder}/${each}`)?.type;
    for (let parent = posix.dirname(path); parent !== '.'; parent = posix.dirname(parent))
      if (typeAt(parent) !== 'directory') return false;
    return typeAt(path) === 'file' || typeAt(path) === 'link';
  }
}
