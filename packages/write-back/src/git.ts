import path from 'node:path';
import { isLfsPointer } from '@niwa/files';
import {
  type Completion,
  gitCommand,
  lastLines,
  type Machine,
  NiwaError,
  parentOf,
} from '@niwa/model';
import { LIST_LFS_FILES } from './git-lfs.ts';
import { isContent, parseStatus, STATUS } from './git-status.ts';

export { CLONE_VERBATIM, VERBATIM } from './git-verbatim.ts';

const GIT_SECONDS = 10;

/** The file in `.git` that is there while a sync updates the work tree. */
export const CHECKOUT_MARKER = 'niwa-checkout';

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

/** A path of which the repo has only a placeholder. */
export interface RepoGap {
  readonly path: string;
  readonly cause: 'lfs' | 'submodule';
  readonly message: string;
  readonly remedy: string;
}

/** What to do when there is no git. Apple's shim without the Command Line Tools counts as none. */
export function gitRemedy({ findProgram, platform }: Machine): string | undefined {
  if (findProgram('git')) return undefined;
  return platform === 'darwin'
    ? "Install Apple's Command Line Tools, which bring git, with `xcode-select --install`."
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
    const has = (marker: string): boolean =>
      folder !== '' && files.stat(path.resolve(paths.config, folder, marker)) !== undefined;
    if (has(CHECKOUT_MARKER)) {
      throw new NiwaError('usage', {
        message: 'a sync has not finished updating the files of the config repo',
        remedy: 'If it is no longer running, run `niwa sync`, which repairs them.',
      });
    }
    const [, verb] = UNFINISHED.find(([marker]) => has(marker)) ?? [];
    if (!verb) return;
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

  /** The Git LFS files that are still pointers, and the submodules that are still empty. */
  async gaps(): Promise<RepoGap[]> {
    if (!this.#isRepository) return [];
    const { files, paths, abbreviate, findProgram } = this.#machine;
    const where = abbreviate(paths.config);
    const [inLfs, index] = await Promise.all([
      this.#git(...LIST_LFS_FILES),
      this.#git('ls-files', '-z', '--stage'),
    ]);
    const isPointer = (file: string): boolean => {
      const stat = files.stat(`${paths.config}/${file}`);
      return !!stat && isLfsPointer(files, `${paths.config}/${file}`, stat);
    };
    const install = findProgram('git-lfs') ? 'Run' : 'Install git-lfs, then run';
    const pointers = inLfs.stdout.split('\0').filter(isPointer);
    const empty = index.stdout
      .split('\0')
      .flatMap((record) => /^160000 [^\t]+\t(.+)$/s.exec(record)?.[1] ?? [])
      .filter((folder) => files.list(`${paths.config}/${folder}`).length === 0);
    return [
      ...pointers.map(
        (file): RepoGap => ({
          path: file,
          cause: 'lfs',
          message: `${file} is only a Git LFS pointer, as its content has not been fetched`,
          remedy: `${install} \`git lfs install --local && git lfs pull\` in ${where}.`,
        }),
      ),
      ...empty.map(
        (folder): RepoGap => ({
          path: folder,
          cause: 'submodule',
          message: `the submodule ${folder} is still empty`,
          remedy: `Run \`git submodule update --init --recursive\` in ${where}.`,
        }),
      ),
    ];
  }

  /** Why one of these files, which need not exist yet, would never reach another machine. */
  async whyIgnored(files: readonly string[]): Promise<string | undefined> {
    if (!this.#isRepository || files.length === 0) return undefined;
    const { query, paths } = this.#machine;
    const args = ['check-ignore', '--verbose', '-z', '--stdin'];
    const input = files.map((file) => `./${file}\0`).join('');
    const { stdout } = await query(
      gitCommand(args, { at: paths.config, seconds: GIT_SECONDS, input }),
    );
    const [, rules, line, pattern, file] =
      [...stdout.matchAll(/([^\0]*)\0(\d+)\0([^\0]*)\0\.\/([^\0]*)\0/g)].find(
        ([, , , pattern]) => !pattern?.startsWith('!'),
      ) ?? [];
    return (
      file &&
      `git ignores ${file}, by "${pattern}" at ${rules}:${line}, so no other machine would get it. End the config's .gitignore with \`!${pattern}\` to let it in`
    );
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
    const install = gitRemedy(this.#machine);
    if (install) {
      throw new NiwaError('usage', {
        message: 'git is not installed, so --yes cannot tell whether the config is committed',
        remedy: `${install} Or add --dirty, and the apply installs whatever the config declares.`,
      });
    }
    const status = await this.#status();
    if (!status.failure && status.stdout === '') return;
    throw new NiwaError('usage', {
      message: status.failure
        ? `could not tell whether the config has uncommitted changes: ${status.failure}`
        : 'the config has uncommitted changes, and --yes applies only a committed one',
      output: lastLines(status.stderr || status.stdout),
      remedy: status.failure ? 'Repair the repo, or add --dirty.' : 'Commit them, or add --dirty.',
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
