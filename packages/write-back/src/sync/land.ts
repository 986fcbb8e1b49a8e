// The only steps of a sync that move the branch. A kill between any two leaves a plain, whole repo.
import { isContent, isStamp } from '../git-status.ts';
import { checkOut } from './checkout.ts';
import type { Git } from './git-runner.ts';
import { stampMessage } from './message.ts';
import type { Prepared } from './prepare.ts';
import { statusOf } from './readiness.ts';
import { keepStagedText } from './staged-text.ts';
import { updateSubmodules } from './submodules.ts';

/** Puts the draft on the branch, and then brings in the remote's side. `onStep` hears of each. */
export async function land(
  git: Git,
  prepared: Prepared,
  onStep: (step: 'committed' | 'taken in', notes?: readonly string[]) => void,
): Promise<void> {
  const { found, draft, ours, tip, incoming } = prepared;
  if (draft) {
    const notes = draft.staged && (await keepStagedText(git, draft.staged));
    await git.change('commit', ['reset', '--quiet', '--mixed', draft.commit, '--'], {
      env: { GIT_REFLOG_ACTION: 'niwa sync' },
    });
    onStep('committed', notes);
  }
  if (tip === ours) return;

  // A stamp is niwa's own and is written anew, so the remote's may take its place.
  for (const { file } of incoming) {
    const isInTheWay = !isContent(file) && found.entries.some((entry) => entry.file === file);
    if (isInTheWay) git.writer.files.remove(`${git.machine.paths.config}/${file}`);
  }
  await checkOut(git, prepared);
  onStep('taken in');
  await updateSubmodules(git, incoming);
}

/** Commits the stamps that have changed, and nothing else that is edited or staged. */
export async function commitStamps(git: Git, machineName: string): Promise<void> {
  const entries = (await statusOf(git)).entries.filter(({ file }) => isStamp(file));
  if (entries.length === 0) return;
  const files = entries.map(({ file }) => file);
  await git.change('commit the stamp', ['update-index', '--add', '--remove', '--', ...files]);
  const staged = await git.read(['diff-index', '--cached', '--name-only', '-z', 'HEAD', '--']);
  const changed = staged.split('\0').filter(isStamp);
  if (changed.length === 0) return;
  await git.change(
    'commit the stamp',
    ['--literal-pathspecs', 'commit', '--quiet', '--only', '--file=-', '--', ...changed],
    { input: stampMessage(machineName), waits: true },
  );
}
