import type { Actual, Claim, Lookup, Machine } from '@niwa/model';
import { isVacant } from '../folders/place.ts';
import { isSameRemote, withoutLogin } from './address.ts';
import { Repository } from './repository.ts';
import type { Spec } from './spec.ts';

export interface FoundClone extends Actual<Spec> {
  /** The commit that a killed switch was going to. Its files are partly that one's, and partly HEAD's. */
  readonly movingTo?: string;
  /** Its files have all been deleted. */
  readonly emptied?: boolean;
}

const OTHERS = {
  directory: 'a folder that is no clone',
  file: 'a file',
  link: 'a link',
  other: 'a socket, a pipe or a device',
};

/** What is at a path. Of several remotes, the one that is asked for counts, as a fork has two. */
export async function readClone(
  machine: Machine,
  { key, declared, acknowledged }: Omit<Lookup<Spec>, 'identity'>,
): Promise<FoundClone | undefined> {
  const { files, locate } = machine;
  const path = locate(key);
  if (isVacant(machine, path)) return undefined;
  const repository = Repository.at(machine, path);
  if (!repository) return { spec: { other: OTHERS[files.stat(path)?.type ?? 'other'] } };

  const urls = repository.remotes().map(({ url }) => withoutLogin(url));
  const asked = (claim?: Claim<Spec>): string | undefined =>
    urls.find((each) => isSameRemote(machine, each, claim?.spec.url));
  const url = asked(declared) ?? asked(acknowledged) ?? urls[0];
  if (!url) return { spec: { other: 'a repository with no remote' } };
  const movingTo = (await repository.interruptedSwitch())?.to;
  const emptied = !!declared && (await repository.isEmptied());
  const submodulesLag =
    declared?.spec.ref !== undefined &&
    (!!files.stat(repository.unfinishedMark) || repository.hasEmptySubmodule());
  return {
    spec: { url: url.startsWith('/') ? machine.abbreviate(url) : url },
    context: await repository.head(),
    inactive: !!movingTo || emptied || submodulesLag,
    movingTo,
    emptied,
  };
}

/**
 * A ref and a commit each count only where they are claimed. A clone that is half moved satisfies
 * either commit, so it is nobody's edit. But it equals neither, so undo keeps the step that moved it.
 */
export function satisfies(machine: Machine, claim: FoundClone, state: FoundClone): boolean {
  if (claim.movingTo) return false;
  if (claim.spec.url === undefined) return claim.spec.other === state.spec.other;
  const refsAgree = !claim.spec.ref || !state.spec.ref || claim.spec.ref === state.spec.ref;
  return (
    isSameRemote(machine, claim.spec.url, state.spec.url) &&
    refsAgree &&
    (claim.context === undefined || [state.context, state.movingTo].includes(claim.context))
  );
}
