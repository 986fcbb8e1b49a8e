import path from 'node:path';
import { type Completion, lastLines, type Machine, NiwaError } from '@niwa/model';

const GIT_SECONDS = 10;

/** The config repo as git sees it. A config that is not a repository passes every test. */
export class ConfigRepo {
  readonly #machine: Machine;
  readonly #isRepository: boolean;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#isRepository = machine.files.stat(`${machine.paths.config}/.git`) !== undefined;
  }

  async commit(): Promise<string | undefined> {
    if (!this.#isRepository) return undefined;
    const { failure, stdout } = await this.#git('rev-parse', '--short', 'HEAD');
    return failure ? undefined : stdout.trim();
  }

  /** In mid-merge the files hold conflict markers, and say nothing that anyone meant. */
  async refuseMidMerge(): Promise<void> {
    const { files, paths } = this.#machine;
    const dotGit = files.follow(`${paths.config}/.git`);
    if (!dotGit) return;
    const marker =
      dotGit.type === 'directory'
        ? '.git/MERGE_HEAD'
        : (await this.#git('rev-parse', '--git-path', 'MERGE_HEAD')).stdout.trim();
    if (marker === '' || !files.stat(path.resolve(paths.config, marker))) return;
    throw new NiwaError('usage', {
      message: 'the config repo is in the middle of a git merge',
      remedy: `Finish it, or run \`git merge --abort\` in ${paths.config}.`,
    });
  }

  /** Stamps are left out: every apply changes one. */
  async isDirty(): Promise<boolean> {
    return this.#isRepository && (await this.#status()).stdout !== '';
  }

  /** How many commits the repo has that this one lacks, if it is known here. */
  async commitsSince(commit: string | undefined): Promise<number | undefined> {
    if (!this.#isRepository || !/^[0-9a-f]+$/.test(commit ?? '')) return undefined;
    // Committing a stamp changes nothing that a machine could be behind on.
    const { failure, stdout } = await this.#git(
      'rev-list',
      '--count',
      `${commit}..HEAD`,
      '--',
      '.',
      ':(exclude)state',
    );
    return failure ? undefined : Number(stdout);
  }

  /** An apply that nobody watches should make true only what has been committed. */
  async refuseDirty(): Promise<void> {
    if (!this.#isRepository) return;
    const status = await this.#status();
    if (!status.failure && status.stdout === '') return;
    throw new NiwaError('usage', {
      message: status.failure
        ? `could not tell whether the config has uncommitted changes: ${status.failure}`
        : 'the config has uncommitted changes, and --yes applies only a committed one',
      output: lastLines(status.stderr || status.stdout),
      remedy: 'Commit them, or add --dirty.',
    });
  }

  #status(): Promise<Completion> {
    return this.#git('status', '--porcelain', '--', '.', ':(exclude)state');
  }

  #git(...args: string[]): Promise<Completion> {
    return this.#machine.query({
      program: 'git',
      args: ['-C', this.#machine.paths.config, ...args],
      seconds: GIT_SECONDS,
      // Otherwise `git status` rewrites the index, and a look would have changed something.
      env: { GIT_OPTIONAL_LOCKS: '0' },
    });
  }
}
