import { type Pinning, pinOf, withPin } from '@niwa/kind';
import type { ClonePin, Lockfile } from '@niwa/lockfile';
import { type Declaration, type Machine, NiwaError, type Writer } from '@niwa/model';
import { commitIn, looksLikeCommit, runGit } from '../programs/git.ts';
import { withScratch } from '../programs/scratch.ts';
import { forGit, isSameRemote } from './address.ts';
import { GIT, type Spec } from './spec.ts';

/** A pin for another address or ref says nothing of this line. */
export function pinFor(
  machine: Machine,
  lock: Lockfile,
  { key, spec }: Declaration<Spec>,
): ClonePin | undefined {
  const pin = pinOf(lock.git, key);
  return pin?.ref === spec.ref && isSameRemote(machine, pin?.url, spec.url) ? pin : undefined;
}

/** A remote lists only its refs, so any other commit takes a clone to find. */
function findCommit(machine: Machine, writer: Writer, url: string, ref: string): Promise<string> {
  return withScratch(machine, writer, `${machine.paths.cache}/clone`, async (folder) => {
    const git = (...args: string[]): Promise<string> =>
      runGit({ writer }, `find the commit ${ref} in ${url}`, args, { remedy: 'Check the ref.' });
    await git('clone', '--quiet', '--bare', '--', forGit(machine, url), folder);
    return (await git('--git-dir', folder, 'rev-parse', '--verify', `${ref}^{commit}`)).trim();
  });
}

export function clonePinning(machine: Machine): Pinning<Spec> {
  return {
    table: GIT,
    nameOf: ({ key, spec }) => (spec.ref ? key : undefined),
    isPinned: (lock, declaration) => !declaration.spec.ref || !!pinFor(machine, lock, declaration),
    async repin(lock, declaration, writer) {
      const {
        key,
        location,
        spec: { url = '', ref = '' },
      } = declaration;
      const before = pinFor(machine, lock, declaration)?.commit;
      if (looksLikeCommit(ref) && before?.startsWith(ref)) return { lock };

      const listing = await runGit({ writer }, `ask ${url}`, [
        'ls-remote',
        '--',
        forGit(machine, url),
      ]);
      const commit =
        commitIn(listing, ref) ??
        (looksLikeCommit(ref) && (await findCommit(machine, writer, url, ref)));
      if (!commit) {
        throw new NiwaError('machine', {
          message: `${url} has no branch or tag ${ref}`,
          remedy: 'Check the ref. "HEAD" is its default branch.',
          location,
        });
      }
      const tagMoved = before && before !== commit && commitIn(listing, `refs/tags/${ref}`);
      return {
        lock: withPin(lock, GIT, key, { url, ref, commit }),
        note: tagMoved ? `The tag ${ref} of ${url} has been moved to another commit.` : undefined,
      };
    },
  };
}
