import path from 'node:path';
import { ensureFolder, removeTree } from '@niwa/files';
import { gitHubSite } from '@niwa/kind';
import {
  type Completion,
  gitCommand,
  lastLines,
  type Machine,
  NiwaError,
  parentOf,
  type Writer,
} from '@niwa/model';
import { CLONE_VERBATIM, ConfigRepo, gitRemedy, VERBATIM } from '@niwa/write-back/git';

const CLONE_SECONDS = 10 * 60;
const SHORTHAND = /^([a-z\d][a-z\d-]*)(?:\/([\w.-]+?)(?:\.git)?)?$/i;
const NO_ACCESS =
  /authentication failed|could not read (username|password)|not found|permission denied|error: 40[13]/i;

/** `USER` and `USER/REPO` are on GitHub, unless a repository of that name lies here. */
export function addressOf(machine: Machine, typed: string): string {
  const [, user, repo = 'dotfiles'] = SHORTHAND.exec(typed) ?? [];
  const here = path.resolve(typed);
  const isLocal =
    machine.files.follow(here)?.type === 'file' ||
    ['/.git', '/objects', '.git'].some((end) => machine.files.follow(here + end));
  if (isLocal) return here;
  return user ? `${gitHubSite(machine)}/${user}/${repo}.git` : typed;
}

const bare = (url: string): string =>
  url.replace(/^(https:\/\/|(ssh:\/\/)?git@)([^/:]+)[/:]/, '$3/').replace(/(\.git)?\/*$/, '');

function cloneFailure(machine: Machine, url: string, { failure, stderr }: Completion): NiwaError {
  const [, repo] = /github\.com[/:](.+)/.exec(url) ?? [];
  const isBarred = NO_ACCESS.test(stderr) && !/remote branch/i.test(stderr);
  const access = repo
    ? `make a token at https://github.com/settings/tokens and give it when git asks for a password, or add an SSH key there and use git@github.com:${repo}`
    : 'give git a token as the password, or use its SSH address with a key that the server knows';
  return new NiwaError('machine', {
    message: `could not clone it: ${failure}`,
    output: lastLines(stderr),
    remedy:
      gitRemedy(machine) ?? (isBarred ? `Check the name. If it is private, ${access}.` : undefined),
  });
}

/** An earlier run has cloned it, or else there is something in the way. */
async function requireClone(machine: Machine, url: string, branch?: string): Promise<void> {
  const { config } = machine.paths;
  const ask = async (...args: string[]): Promise<string> =>
    (await machine.query(gitCommand(args, { at: config, seconds: 10 }))).stdout.trim();
  const isSame =
    machine.files.stat(`${config}/.git`) &&
    bare(await ask('config', '--get', 'remote.origin.url')) === bare(url) &&
    (branch === undefined || (await ask('branch', '--show-current')) === branch);
  if (isSame) return;
  throw new NiwaError('usage', {
    message: `${config} is not empty, so nothing was cloned into it`,
    remedy: 'Run `niwa init` without the address to use what is there, or move that folder aside.',
  });
}

/**
 * Fetches submodules and Git LFS content, and says what is still missing. That is apart from the clone,
 * so that one server that is out of reach does not cost the whole config.
 */
async function fillGaps(
  machine: Machine,
  git: (...args: string[]) => Promise<Completion>,
): Promise<string | undefined> {
  const repo = new ConfigRepo(machine);
  const gaps = await repo.gaps();
  if (gaps.length === 0) return undefined;
  // A submodule that is checked out may have been moved since, and stays where it is.
  const empty = gaps.flatMap(({ cause, path }) =>
    cause === 'submodule' ? `:(literal)${path}` : [],
  );
  const update = ['submodule', 'update', '--init', '--recursive'];
  const updated = empty.length > 0 ? await git(...update, '--quiet', '--', ...empty) : undefined;
  if (gaps.length > empty.length && machine.findProgram('git-lfs')) {
    await git('lfs', 'install', '--local', '--skip-repo');
    await git('lfs', 'pull');
  }
  const [pointer, ...others] = (await repo.gaps()).filter(({ cause }) => cause === 'lfs');
  const more = others.length > 0 ? `, like ${others.length} more` : '';
  const missing = [
    updated?.failure &&
      `Some submodules are still empty: ${updated.failure}. Run \`git ${update.join(' ')}\` in the config.`,
    pointer && `${pointer.message}${more}. ${pointer.remedy}`,
  ];
  return missing.filter(Boolean).join(' ') || undefined;
}

export interface CloneRequest {
  readonly url: string;
  readonly branch?: string;
  /** It is about to be applied, so it must hold a config, and be up to date. */
  readonly toApply?: boolean;
}

export interface Cloned {
  readonly notes: readonly string[];
  /** What is missing from the clone. */
  readonly unfinished?: string;
}

/** Run again, it finishes what is left. */
export async function clone(
  machine: Machine,
  writer: Writer,
  { url, branch, toApply }: CloneRequest,
): Promise<Cloned> {
  const { files, paths } = machine;
  const git = (...args: string[]): Promise<Completion> =>
    writer.run(gitCommand([...VERBATIM, ...args], { seconds: CLONE_SECONDS, mayPrompt: true }));
  const notes: string[] = [];
  if (files.list(paths.config).length > 0) {
    await requireClone(machine, url, branch);
    const pull = [
      '-C',
      paths.config,
      'pull',
      '--quiet',
      '--ff-only',
      '--no-rebase',
      '--no-autostash',
    ];
    const pulled = toApply ? await git(...pull) : undefined;
    notes.push(
      pulled && !pulled.failure
        ? 'The clone was there, and is now up to date.'
        : `The clone was there, and is as it was.${pulled ? ' It could not be brought up to date.' : ''}`,
    );
  } else {
    // Beside its place, so that a clone that is cut short is never taken for the config.
    const config = files.realPath(paths.config);
    const beside = `${parentOf(config)}/.niwa-clone`;
    ensureFolder(files, writer.files, parentOf(config), 0o755);
    removeTree(files, writer.files, beside);
    const chosen = branch === undefined ? [] : [`--branch=${branch}`];
    const completion = await git(
      'clone',
      '--quiet',
      ...CLONE_VERBATIM,
      ...chosen,
      '--',
      url,
      beside,
    );
    if (completion.failure) throw cloneFailure(machine, url, completion);
    if (toApply && !files.follow(`${beside}/init.luau`)) {
      removeTree(files, writer.files, beside);
      throw new NiwaError('usage', {
        message: `${url} has no init.luau, and so no config to apply; nothing was kept`,
        remedy:
          'Name another repo, as USER/REPO. To bring plain dotfiles along, see `niwa import`.',
      });
    }
    writer.files.rename(beside, config);
    notes.push(`Cloned it into ${machine.abbreviate(paths.config)}.`);
  }
  return {
    notes,
    unfinished: await fillGaps(machine, (...args) => git('-C', paths.config, ...args)),
  };
}
