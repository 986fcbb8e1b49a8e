// Makes a commit of the work tree, without touching it, its index or its branch.
import { refusal } from '../refusal.ts';
import type { Git } from './git-runner.ts';
import { emptyTree } from './objects.ts';
import { NO_HOOKS, type Scratch } from './scratch.ts';

/** Checks out `head`, or for a repo with no commit an empty one, which the draft then replaces. */
export async function startDraft(
  git: Git,
  scratch: Scratch,
  head: string | undefined,
): Promise<void> {
  await scratch.checkOut(
    head ?? (await git.change('commit', ['commit-tree', '-m', 'empty', await emptyTree(git)])),
  );
}

/** It is a real `git commit`, so a person's hooks and signing key have their say. */
export async function finishDraft(
  git: Git,
  scratch: Scratch,
  { tree, message, isFirst }: { tree: string; message: string; isFirst: boolean },
): Promise<string> {
  const at = scratch.tree;
  const fill = ['read-tree', '--reset', '-u', '--no-recurse-submodules', tree];
  await git.change('commit', [...NO_HOOKS, ...fill], { at });
  await git.change(
    'commit',
    ['commit', '--quiet', '--cleanup=whitespace', '--file=-', ...(isFirst ? ['--amend'] : [])],
    { at, input: message, waits: true },
  );
  const commit = await scratch.head();
  if ((await git.find('rev-parse', `${commit}^{tree}`)) === tree) return commit;
  throw refusal(
    'a git hook changed the files that were to be committed',
    `Commit them with git in ${git.where}, then run \`niwa sync\` again.`,
  );
}
