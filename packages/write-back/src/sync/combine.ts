// Joins this machine's commits with the remote's, in the scratch copy.
import { NiwaError } from '@niwa/model';
import { refusal } from '../refusal.ts';
import { type Git, gitError, nulSplit } from './git-runner.ts';
import { mergeMessage } from './message.ts';
import { range } from './objects.ts';
import { refuseNoIdentity } from './readiness.ts';
import type { Upstream } from './remote.ts';
import { NO_HOOKS, type Scratch } from './scratch.ts';

const MOST_NAMED = 8;

/** These would move other branches, reorder commits or settle a conflict from memory. */
const PLAINLY = ['rebase.updateRefs', 'rebase.autoSquash', 'rerere.enabled'].flatMap((setting) => [
  '-c',
  `${setting}=false`,
]);

/** Commits that were taken off the remote, as one with a secret would be, must not go back unasked. */
async function refuseRewritten(
  git: Git,
  { name }: Upstream,
  ours: string,
  base: string,
): Promise<void> {
  const fork = await git.find('merge-base', '--fork-point', `refs/remotes/${name}`, ours);
  if (!fork || fork === base) return;
  throw refusal(
    `the history of ${name} was rewritten, and lacks commits that it once had`,
    `In ${git.where}, \`git pull --rebase\` drops them here too. Or push them back yourself.`,
  );
}

/** The commit that has both sides. Unless that is `ours`, it is left checked out in the scratch copy. */
export async function combine(
  git: Git,
  scratch: Scratch,
  upstream: Upstream,
  ours: string | undefined,
  theirs: string | undefined,
): Promise<string> {
  if (!theirs || ours === theirs) {
    if (ours) return ours;
    throw refusal(`${git.where} and ${upstream.remote} are both empty`, 'Run `niwa init` first.');
  }
  const base = ours && (await git.find('merge-base', ours, theirs));
  if (!ours || base === ours) {
    await scratch.checkOut(theirs);
    return theirs;
  }
  if (!base) {
    throw refusal(
      `this config and ${upstream.name} have no commit in common`,
      `To use the remote's, move ${git.where} aside and run \`niwa init URL\`.`,
    );
  }
  await refuseRewritten(git, upstream, ours, base);
  if (base === theirs) return ours;

  await refuseNoIdentity(git);
  await scratch.checkOut(ours);
  // A rebase leaves a merge out, and with it whatever a person settled there.
  const args = (await git.find('rev-list', '--merges', ...range(theirs, ours)))
    ? ['merge', '--quiet', '--no-ff', '-m', mergeMessage(upstream.name), theirs]
    : ['rebase', '--quiet', '--merge', theirs];
  const at = scratch.tree;
  const joined = await git.attempt([...NO_HOOKS, ...PLAINLY, ...args], { at, waits: true });
  if (!joined.failure) return scratch.head();

  const unmerged = await git.read(['diff-files', '--name-only', '-z', '--diff-filter=U'], { at });
  const files = [...new Set(nulSplit(unmerged))];
  if (files.length === 0) throw gitError(`${args[0]} on ${upstream.name}`, joined);
  const more = files.length > MOST_NAMED ? [`and ${files.length - MOST_NAMED} more`] : [];
  const pull = ['git pull', ...(upstream.followed ? [] : [upstream.remote, upstream.branch])];
  pull.splice(1, 0, args[0] === 'merge' ? '--no-rebase' : '--rebase');
  throw new NiwaError('usage', {
    message: `this machine's changes conflict with those on ${upstream.name}`,
    output: [...files.slice(0, MOST_NAMED), ...more].join('\n'),
    remedy: `In ${git.where}, commit your changes, run \`${pull.join(' ')}\` and settle the conflict. Then run \`niwa sync\` again.`,
  });
}
