// Makes a commit of the work tree, without touching it, its index or its branch.
import { isContent } from '../git-status.ts';
import { refusal } from '../refusal.ts';
import type { Git } from './git-runner.ts';
import { emptyTree } from './objects.ts';
import type { BranchStatus } from './readiness.ts';
import { NO_HOOKS, type Scratch } from './scratch.ts';

/**
 * The tree that `git add --all` would make, less stamps. Nothing when nothing differs. A submodule
 * counts only as it is staged: one that merely lags behind would undo another machine's move.
 */
export async function snapshot(
  git: Git,
  scratch: Scratch,
  { entries }: BranchStatus,
): Promise<string | undefined> {
  const changed = entries.filter(({ file }) => isContent(file));
  if (changed.length === 0) return undefined;
  const run = (args: readonly string[], input?: string): Promise<string> =>
    git.change('gather the changes', ['-c', 'core.splitIndex=false', ...NO_HOOKS, ...args], {
      env: { GIT_INDEX_FILE: scratch.index },
      input,
    });
  git.writer.files.remove(scratch.index);
  if (git.machine.files.stat(scratch.realIndex)) {
    git.writer.files.create(scratch.index, { copyOf: scratch.realIndex }, 0o600);
    // A copy is newer than its files, so git would trust times that hide an edit. This drops them.
    await run(['read-tree', await run(['write-tree'])]);
  }
  const files = changed.filter(({ unstaged, submodule }) => unstaged && !submodule);
  await run(
    ['update-index', '--add', '--remove', '--replace', '-z', '--stdin'],
    files.map(({ file }) => `${file}\0`).join(''),
  );
  return run(['write-tree']);
}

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
