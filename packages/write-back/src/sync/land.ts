// The only steps of a sync that move the branch. A kill between any two leaves a plain, whole repo.
import { isContent, isStamp } from '../git-status.ts';
import { type Git, gitError } from './git-runner.ts';
import { SUBMODULE_MODE } from './objects.ts';
import type { Prepared } from './prepare.ts';
import { statusOf } from './readiness.ts';

/** Puts the draft on the branch, and then brings in the remote's side. `onStep` hears of each. */
export async function land(
  git: Git,
  { found, draft, ours, tip, incoming }: Prepared,
  onStep: (step: 'committed' | 'taken in') => void,
): Promise<void> {
  if (draft) {
    await git.change('commit', ['reset', '--quiet', '--mixed', draft.commit, '--'], {
      env: { GIT_REFLOG_ACTION: 'niwa sync' },
    });
    onStep('committed');
  }
  if (tip === ours) return;

  // A stamp is niwa's own and is written anew, so the remote's may take its place.
  for (const { file } of incoming) {
    const isInTheWay = !isContent(file) && found.entries.some((entry) => entry.file === file);
    if (isInTheWay) git.writer.files.remove(`${git.machine.paths.config}/${file}`);
  }
  // This checkout refuses, before it writes anything, to replace a file that was saved just now.
  const careful = ['--quiet', '--no-overwrite-ignore', '--no-recurse-submodules'];
  await git.change('take in the commits', ['checkout', ...careful, '-B', found.branch, tip, '--']);
  onStep('taken in');

  const moved = incoming.filter(({ mode, after }) => after && mode === SUBMODULE_MODE);
  if (moved.length === 0) return;
  const update = ['submodule', 'update', '--init', '--recursive'];
  const updated = await git.attempt(
    [
      '--literal-pathspecs',
      ...update,
      '--quiet',
      '--checkout',
      '--',
      ...moved.map(({ file }) => file),
    ],
    { waits: true },
  );
  if (!updated.failure) return;
  throw gitError(
    'update the submodules',
    updated,
    `Run \`git ${update.join(' ')}\` in ${git.where}, then \`niwa sync\` again.`,
  );
}

/** Commits the stamps that have changed, and nothing else that is edited or staged. */
export async function commitStamps(git: Git, subject: string): Promise<void> {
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
    { input: `${subject}\n`, waits: true },
  );
}
