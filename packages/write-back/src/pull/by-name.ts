import { groupBy, type Identity, type PlanItem } from '@niwa/model';
import type { Proposal, Transaction } from '@niwa/reconcile/engine';
import type { Workspace } from '../workspace.ts';
import { type Answer, accept, held } from './answers.ts';

function noteOn({ identity, state, apply }: PlanItem): string[] {
  if (state === 'in-sync') return [];
  return apply === 'act'
    ? [`${identity} has the same source, so the next apply changes it too.`]
    : [`${identity} has the same source and an edit of its own: see \`niwa pull\`.`];
}

/** What a proposal comes to, if that is only new content for its source. */
function copiesOf({ rewrite, merged }: Proposal): string | undefined {
  if (merged || rewrite?.forms.length !== 0) return undefined;
  return JSON.stringify(rewrite.copies?.map(({ to, digest, mode }) => [to, digest, mode]));
}

/** Takes proposals that were named. One may change the source of another, whose edit is then out of date. */
export function takingByName(
  workspace: Workspace,
  named: readonly Proposal[],
): (transaction: Transaction, proposal: Proposal) => Promise<Answer> {
  const moved = new Map<Identity, { now: PlanItem; by: Answer }>();
  const alike = groupBy(named.filter(copiesOf), copiesOf);
  return async (transaction, proposal) => {
    const { now, by } = moved.get(proposal.identity) ?? {};
    if (now?.state === 'in-sync') return { proposal, status: 'pulled', files: by?.files };
    if (by)
      return held(
        proposal,
        `its source has just taken the edit to ${by.proposal.identity}; pull it again to merge the two`,
      );
    const twins = alike.get(copiesOf(proposal)) ?? [];
    const answer = await accept(workspace, transaction, proposal, { isNamed: true, twins });
    const { sharers = [], notes = [] } = answer;
    for (const each of sharers) moved.set(each.identity, { now: each, by: answer });
    return { ...answer, notes: [...notes, ...sharers.flatMap(noteOn)] };
  };
}
