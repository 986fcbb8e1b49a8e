// All that a sync does over the network.

import { LIST_LFS_FILES } from '../git-lfs.ts';
import { refusal } from '../refusal.ts';
import { type Git, gitError } from './git-runner.ts';

export interface Upstream {
  readonly remote: string;
  /** The branch's name on the remote. */
  readonly branch: string;
  /** As in `origin/main`. */
  readonly name: string;
  /** The local branch follows it already. */
  readonly followed: boolean;
}

/** Another push came first: long before, or while the remote was taking this one. */
const OVERTAKEN = /\[rejected\]|cannot lock ref|failed to update ref|incorrect old value/;
const WANTS_LOGIN =
  /terminal prompts disabled|Authentication failed|Permission denied|Host key verification/;

/** What the branch follows, or else its namesake on `origin` or on the only remote. */
export async function findUpstream(git: Git, local: string): Promise<Upstream> {
  const [listed, configured, merge] = await Promise.all([
    git.read(['remote']),
    git.find('config', '--get', `branch.${local}.remote`),
    git.find('config', '--get', `branch.${local}.merge`),
  ]);
  const remotes = listed.split('\n').filter(Boolean);
  if (remotes.length === 0) {
    throw refusal(
      'the config repo has no remote to sync with',
      `Run \`git remote add origin URL\` in ${git.where}.`,
    );
  }
  const followed = !!merge && !!configured && remotes.includes(configured);
  const usual = remotes.length === 1 ? remotes[0] : remotes.find((name) => name === 'origin');
  const remote = followed ? configured : usual;
  if (!remote) {
    throw refusal(
      `the branch ${local} follows none of the remotes ${remotes.join(', ')}`,
      `Run \`git push -u REMOTE ${local}\` in ${git.where}.`,
    );
  }
  const branch = followed ? merge.replace(/^refs\/heads\//, '') : local;
  return { remote, branch, name: `${remote}/${branch}`, followed };
}

function networkRemedy(stderr: string): string {
  return WANTS_LOGIN.test(stderr)
    ? 'Run `niwa sync` on a terminal to log in, or give git a key or a credential helper.'
    : 'Run `niwa sync` again once it can be reached.';
}

/** The upstream's newest commit. Nothing when the remote is still empty. */
export async function fetchFrom(
  git: Git,
  { remote, branch, name }: Upstream,
): Promise<string | undefined> {
  const tracking = `refs/remotes/${remote}/`;
  // Every branch, as only then does one trip tell a missing branch from a missing network.
  const flags = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules'];
  const fetched = await git.attempt(
    ['fetch', ...flags, '--', remote, `+refs/heads/*:${tracking}*`],
    { waits: true },
  );
  if (fetched.failure)
    throw gitError(`fetch from ${remote}`, fetched, networkRemedy(fetched.stderr));

  const tip = await git.find('rev-parse', '--verify', '--quiet', `refs/remotes/${name}`);
  if (tip || !(await git.find('for-each-ref', '--count=1', tracking))) return tip;
  throw refusal(
    `${remote} has branches, but none called ${branch}`,
    `In ${git.where}, follow one with \`git branch -u ${remote}/BRANCH\`, or add this one with \`git push -u ${remote} HEAD\`.`,
  );
}

/** Git LFS leaves this to a pre-push hook, which a repo may lack, and the push then sends bare pointers. */
async function pushLfsContent(git: Git, remote: string, commit: string): Promise<void> {
  if (!git.machine.findProgram('git-lfs') || (await git.read(LIST_LFS_FILES)) === '') return;
  await git.change(`push to ${remote}'s Git LFS`, ['lfs', 'push', '--', remote, commit], {
    waits: true,
  });
}

/** Sends just this commit and its ancestors, and never by force. False when another push was first. */
export async function pushTo(git: Git, upstream: Upstream, commit: string): Promise<boolean> {
  const { remote, branch } = upstream;
  await pushLfsContent(git, remote, commit);
  const flags = ['--porcelain', '--no-follow-tags', '--recurse-submodules=check'];
  const pushed = await git.attempt(
    ['push', ...flags, '--', remote, `${commit}:refs/heads/${branch}`],
    { waits: true },
  );
  if (!pushed.failure) return true;
  if (OVERTAKEN.test(pushed.stdout)) return false;
  throw gitError(
    `push to ${remote}`,
    pushed,
    /^!\t/m.test(pushed.stdout)
      ? 'See to what the remote says, then run `niwa sync` again.'
      : networkRemedy(pushed.stderr),
  );
}
