import path from 'node:path';
import { type Completion, lastLines, type Machine, NiwaError, parentOf } from '@niwa/model';

const GIT_SECONDS = 10;

/** What to do when there is no git. */
export function gitRemedy({ findProgram, platform }: Machine): string | undefined {
  if (findProgram('git')) return undefined;
  return platform === 'darwin'
    ? 'Install git with `xcode-select --install`.'
    : "Install git with your system's package manager.";
}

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

  /** A note on what git ignores at or below these paths, and so will not take to another machine. */
  async leftBehind(paths: readonly string[]): Promise<string[]> {
    if (!this.#isRepository || paths.length === 0) return [];
    const { stdout } = await this.#git(
      'ls-files',
      '-z',
      '--others',
      '--ignored',
      '--exclude-standard',
    );
    const wanted = new Set(paths);
    const isWanted = (file: string): boolean =>
      wanted.has(file) || (file.includes('/') && isWanted(parentOf(file)));
    const [first, ...others] = stdout
      .split('\0')
      .filter((file) => isWanted(file) && !file.endsWith('/.DS_Store'));
    if (first === undefined) return [];
    const what = others.length > 0 ? `${first} and ${others.length} more are` : `${first} is`;
    return [
      `${what} ignored by git, and will be missing from a clone. \`git add --force\` takes one in.`,
    ];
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
      remedy: status.failure
        ? `${gitRemedy(this.#machine) ?? 'Repair the repo.'} Or add --dirty.`
        : 'Commit them, or add --dirty.',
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
