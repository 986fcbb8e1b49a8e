import path from 'node:path';
import {
  type Completion,
  gitCommand,
  lastLines,
  type Machine,
  NiwaError,
  parentOf,
} from '@niwa/model';
import { isContent, parseStatus, STATUS } from './git-status.ts';

const GIT_SECONDS = 10;

/** What git keeps while it waits for a person, and the command that is waiting. */
const UNFINISHED = [
  ['rebase-merge', 'rebase'],
  ['rebase-apply/onto', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
] as const;

export interface RepoStanding {
  /** In commits. Null without an upstream. */
  readonly ahead: number | null;
  readonly behind: number | null;
  /** The files that a sync would commit. */
  readonly uncommitted: readonly string[];
  readonly upstream: string | null;
}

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
    const folder =
      dotGit.type === 'directory'
        ? '.git'
        : (await this.#git('rev-parse', '--git-dir')).stdout.trim();
    const [, verb] =
      UNFINISHED.find(([marker]) => files.stat(path.resolve(paths.config, folder, marker))) ?? [];
    if (folder === '' || !verb) return;
    throw new NiwaError('usage', {
      message: `the config repo is in the middle of a git ${verb}`,
      remedy: `Finish it, or run \`git ${verb} --abort\` in ${paths.config}.`,
    });
  }

  /** How it stands with its remote as of the last fetch. Nothing when git cannot say. */
  async standing(): Promise<RepoStanding | undefined> {
    if (!this.#isRepository) return undefined;
    const { failure, stdout } = await this.#git(...STATUS);
    if (failure) return undefined;
    const { entries, upstream = null, ahead = null, behind = null } = parseStatus(stdout);
    const uncommitted = [...new Set(entries.map(({ file }) => file).filter(isContent))];
    return { ahead, behind, uncommitted, upstream };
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
    const leftOut = [':(exclude)state', ':(exclude,glob)**/.DS_Store'];
    return this.#git('status', '--porcelain', '--', '.', ...leftOut);
  }

  #git(...args: string[]): Promise<Completion> {
    const { query, paths } = this.#machine;
    return query(gitCommand(args, { at: paths.config, seconds: GIT_SECONDS }));
  }
}
