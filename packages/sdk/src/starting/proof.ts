// Runs a new config in memory before any of it is written.
import { withCopies } from '@niwa/config-edit';
import { sha256 } from '@niwa/files';
import { isMistake } from '@niwa/model';
import type { Proposal } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';

export interface ProvenProposals {
  readonly sound: readonly Proposal[];
  readonly leftOut: readonly { readonly identity: string; readonly reason: string }[];
}

/**
 * Divides proposals into those that load together and are all declared, and the rest. `filesFor`
 * gives the files that would be written for some of them. It throws if even none of them would load.
 */
export async function prove(
  app: App,
  proposals: readonly Proposal[],
  filesFor: (proposals: readonly Proposal[]) => ReadonlyMap<string, string>,
): Promise<ProvenProposals> {
  const declaredBy = async (some: readonly Proposal[]): Promise<Set<string>> => {
    const copies = Array.from(filesFor(some), ([to, content]) => ({
      to,
      content,
      digest: sha256(content),
      mode: 0o644,
    }));
    const resources = await app.evaluate(withCopies(app.machine, copies));
    return new Set(resources.map(({ identity }) => identity));
  };
  const faultOf = (some: readonly Proposal[]): Promise<string | undefined> =>
    declaredBy(some).then(
      (declared) =>
        some.every(({ identity }) => declared.has(identity))
          ? undefined
          : 'its line would not declare it, or would displace another',
      (error) => {
        if (!isMistake(error)) throw error;
        return `its line would not load (${error.message})`;
      },
    );
  if ((await faultOf(proposals)) === undefined) return { sound: proposals, leftOut: [] };
  await declaredBy([]);

  const sound: Proposal[] = [];
  const leftOut: ProvenProposals['leftOut'][number][] = [];
  const admit = async (some: readonly Proposal[]): Promise<void> => {
    const reason = await faultOf([...sound, ...some]);
    if (reason === undefined) sound.push(...some);
    else if (some.length === 1) leftOut.push(...some.map(({ identity }) => ({ identity, reason })));
    else {
      await admit(some.slice(0, some.length >> 1));
      await admit(some.slice(some.length >> 1));
    }
  };
  await admit(proposals);
  return { sound, leftOut };
}
