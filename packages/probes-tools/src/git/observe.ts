import type { Actual, Claim, Lookup, Machine } from '@niwa/model';
import { isVacant } from '../folders/place.ts';
import { isSameRemote, withoutLogin } from './address.ts';
import { Repository } from './repository.ts';
import type { Spec } from './spec.ts';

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
): Promise<Actual<Spec> | undefined> {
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
  const inactive =
    declared?.spec.ref !== undefined &&
    (!!files.stat(repository.unfinishedMark) || repository.hasEmptySubmodule());
  return {
    spec: { url: url.startsWith('/') ? machine.abbreviate(url) : url },
    context: await repository.head(),
    inactive,
  };
}

/** A ref and a commit each count only where they are claimed. */
export function satisfies(machine: Machine, claim: Claim<Spec>, state: Claim<Spec>): boolean {
  if (claim.spec.url === undefined) return claim.spec.other === state.spec.other;
  const refsAgree = !claim.spec.ref || !state.spec.ref || claim.spec.ref === state.spec.ref;
  return (
    isSameRemote(machine, claim.spec.url, state.spec.url) &&
    refsAgree &&
    (claim.context === undefined || claim.context === state.context)
  );
}
