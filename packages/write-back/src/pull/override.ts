import { parseIdentity } from '@niwa/identity';
import type { Proposal } from '@niwa/reconcile/engine';
import type { Workspace } from '../workspace.ts';

/** A proposal that is to go to the host file must leave the line and the source that other machines use. */
export async function forDestination(workspace: Workspace, proposal: Proposal): Promise<Proposal> {
  const { identity, item, actual, rewrite } = proposal;
  const { kind, key } = parseIdentity(identity);
  const { standalone } = workspace.definitions.get(kind) ?? {};
  if (!workspace.destination?.isHost || item?.winner.unit?.host || !rewrite || !standalone)
    return proposal;

  const resources = await workspace.evaluate(workspace.machine);
  const sources = resources.flatMap(({ declarations }) =>
    declarations.flatMap(({ source }) => source ?? []),
  );
  const own =
    actual && !actual.secret
      ? standalone({ key, actual, declared: item?.declared }, sources)
      : undefined;
  const obstacle = own
    ? undefined
    : 'niwa cannot write an override for it; edit the host file by hand';
  return {
    ...proposal,
    rewrite: own,
    obstacle,
    merged: undefined,
    acknowledges: undefined,
    textChange: undefined,
  };
}
