// A sync commits files as they are saved. Where other text was staged, no commit would hold that.
import { NiwaError } from '@niwa/model';
import type { Gate } from '@niwa/secrets';
import { type Git, someOf } from './git-runner.ts';
import { changesBetween } from './objects.ts';
import { refuseCredentials } from './outgoing.ts';
import type { BranchStatus } from './readiness.ts';
import type { Scratch } from './scratch.ts';
import { stagedTree } from './snapshot.ts';

/** Each of its commits has the one before as a parent, so git prunes none. A sync never pushes it. */
const STAGED_REF = 'refs/niwa/staged';

export interface StagedText {
  /** The index as a tree. */
  readonly tree: string;
  /** The files for which it has other text than both HEAD and the work tree. */
  readonly files: readonly string[];
}

export async function stagedText(
  git: Git,
  scratch: Scratch,
  { entries }: BranchStatus,
): Promise<StagedText | undefined> {
  const files = entries.flatMap(({ file, staged, unstaged, submodule }) =>
    staged && unstaged && !submodule ? file : [],
  );
  return files.length > 0 ? { tree: await stagedTree(git, scratch), files } : undefined;
}

/** The commit that keeps staged text is niwa's too, so that text must pass the credential gate. */
export async function refuseStagedCredentials(
  git: Git,
  head: string | undefined,
  { tree, files }: StagedText,
  gate: Gate,
): Promise<void> {
  const onlyStaged = new Set(files);
  const changes = (await changesBetween(git, head, tree)).filter(({ file }) =>
    onlyStaged.has(file),
  );
  await refuseCredentials(git, changes, gate).catch((error) => {
    if (!(error instanceof NiwaError) || error.code !== 'config') throw error;
    // The saved file does not have these lines, so no place in it is named.
    const diagnostics = error.diagnostics.map(({ message, location }) => {
      const file = location?.file ?? 'FILE';
      return {
        message: `in what is staged, ${message}`,
        remedy: `In ${git.where}, \`git show :${file}\` prints the staged text. Save what you want of it, then \`git add ${file}\` stages the saved file in its place.`,
      };
    });
    throw new NiwaError('config', ...diagnostics);
  });
}

/** Keeps it in a commit of its own, and returns a note on where that is. */
export async function keepStagedText(git: Git, { tree, files }: StagedText): Promise<string[]> {
  const what = 'keep what is staged';
  const earlier = await git.find('rev-parse', '--verify', '--quiet', STAGED_REF);
  const parents = earlier ? ['-p', earlier] : [];
  const message = ['-m', 'Keep what was staged before a sync'];
  const commit = await git.change(what, ['commit-tree', ...parents, ...message, tree]);
  await git.change(what, ['update-ref', STAGED_REF, commit]);
  return [
    `What was staged of ${someOf(files)} differed from what was saved, and is kept: \`git show ${STAGED_REF}:${files[0]}\`.`,
  ];
}
