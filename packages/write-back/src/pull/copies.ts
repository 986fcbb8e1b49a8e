// Proving an edit runs the whole config, so files that are only copied into their sources are proved together.
import { setImmediate } from 'node:timers/promises';
import { NoEdit } from '@niwa/config-edit';
import { parseIdentity } from '@niwa/identity';
import type { Copy } from '@niwa/model';
import type { Proposal, Transaction } from '@niwa/reconcile/engine';
import { objectionTo } from '../credentials.ts';
import { landEdit, prepareEdit } from '../edits.ts';
import type { Workspace } from '../workspace.ts';
import { type Answer, accept, held } from './answers.ts';
import { homePathWarnings } from './home-path.ts';

/** Whether accepting it only copies a file into its source. */
export function isPlainCopy({ pull, rewrite, merged, acknowledges }: Proposal): boolean {
  return pull === 'propose' && !merged && !acknowledges && rewrite?.forms.length === 0;
}

const copiesOf = ({ rewrite }: Proposal): readonly Copy[] => rewrite?.copies ?? [];

/** Those that a failed proof blames are held back at once. If it blames none, each half is tried. */
export async function acceptCopies(
  workspace: Workspace,
  transaction: Transaction,
  proposals: readonly Proposal[],
  signal: AbortSignal,
): Promise<Answer[]> {
  // A signal is heard only between turns of the event loop.
  await setImmediate();
  if (signal.aborted) return proposals.map((proposal) => ({ proposal, status: 'passed' }));
  const [first] = proposals;
  if (!first || proposals.length === 1)
    return first ? [await accept(workspace, transaction, first)] : [];

  const rewrite = {
    forms: [],
    copies: proposals.flatMap(copiesOf),
    declares: new Map(proposals.flatMap((each) => [...(each.rewrite?.declares ?? [])])),
  };
  const declared = proposals.flatMap(({ item }) => item ?? []);
  const { kind } = parseIdentity(first.identity);
  const draft = await prepareEdit(workspace, kind, rewrite, { declared }).catch((error: unknown) =>
    error instanceof NoEdit ? error : new NoEdit(String(error)),
  );
  if (!(draft instanceof NoEdit)) {
    const pulled = proposals.map(
      (proposal): Answer => ({
        proposal,
        status: 'pulled',
        files: copiesOf(proposal).map(({ to }) => to),
        notes: homePathWarnings(workspace.machine, copiesOf(proposal)),
      }),
    );
    await landEdit(workspace, transaction, draft, draft.winners);
    return pulled;
  }

  const answers = proposals.flatMap((proposal) => {
    const reason =
      draft.culprits.get(proposal.identity) ?? objectionTo(workspace, copiesOf(proposal));
    return reason ? held(proposal, reason) : [];
  });
  const blamed = new Set(answers.map(({ proposal }) => proposal));
  const rest = proposals.filter((proposal) => !blamed.has(proposal));
  const half = blamed.size > 0 ? rest.length : Math.ceil(rest.length / 2);
  for (const part of [rest.slice(0, half), rest.slice(half)])
    answers.push(...(await acceptCopies(workspace, transaction, part, signal)));
  return answers;
}
