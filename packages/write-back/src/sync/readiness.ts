import { gitRemedy } from '../git.ts';
import { isContent, parseStatus, STATUS, type Status } from '../git-status.ts';
import { refusal } from '../refusal.ts';
import type { Git } from './git-runner.ts';

export async function refuseUnfit(git: Git): Promise<void> {
  const { machine, where } = git;
  const { files, paths } = machine;
  const install = gitRemedy(machine);
  if (install) throw refusal('git is not installed', install);
  if (!files.stat(paths.config)) {
    throw refusal(`there is no config in ${where}`, 'Run `niwa init URL` to clone yours.');
  }
  const top =
    files.stat(`${paths.config}/.git`) && (await git.read(['rev-parse', '--show-cdup'])).trim();
  if (top !== '') {
    throw refusal(
      `${where} is not a git repository of its own`,
      'Run `git init` and `git remote add origin URL` there.',
    );
  }
}

export type BranchStatus = Status & { readonly branch: string };

/** Throws unless a branch is checked out, and all that differs from it can be committed. */
export async function statusOf(git: Git): Promise<BranchStatus> {
  // A submodule's `ignore` setting would hide its edits and its moves.
  const listing = await git.read([...STATUS, '--ignore-submodules=untracked']);
  const { branch, ...status } = parseStatus(listing);
  if (branch === undefined) {
    throw refusal(
      'the config repo is on no branch (its HEAD is detached)',
      `Run \`git switch BRANCH\` in ${git.where}.`,
    );
  }
  for (const { file, state } of status.entries) {
    if (state === 'unmerged') {
      throw refusal(
        `${file} has a conflict that is not settled`,
        `Settle it, and \`git add\` it in ${git.where}.`,
      );
    }
    if (file.endsWith('/') && isContent(file)) {
      throw refusal(
        `${file} is a git repository itself, so a commit would hold none of its files`,
        'Make it a submodule, name it in .gitignore, or move its .git away.',
      );
    }
  }
  return { ...status, branch };
}

export async function refuseNoIdentity(git: Git): Promise<void> {
  const roles = ['GIT_AUTHOR_IDENT', 'GIT_COMMITTER_IDENT'];
  if ((await Promise.all(roles.map((role) => git.find('var', role)))).every(Boolean)) return;
  throw refusal(
    'git does not know who you are, so it cannot commit',
    'Set user.name and user.email with `git config --global`.',
  );
}
