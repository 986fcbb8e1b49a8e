import { asTyped, calledBy, coveredBy, partOf } from '@niwa/identity';
import { NiwaError } from '@niwa/model';
import type { Proposal } from '@niwa/reconcile/engine';
import type { Workspace } from '../workspace.ts';
import { type Answerer, type Answering, acceptingAll } from './answering.ts';
import { decline, remove } from './answers.ts';
import { takingByName } from './by-name.ts';
import { acceptCopies, isPlainCopy } from './copies.ts';

/** Answers that are given beforehand, by name or for all. */
export interface PullRequest {
  readonly targets?: readonly string[];
  readonly all?: boolean;
  readonly remove?: readonly string[];
  readonly never?: readonly string[];
}

/** Only an exact name will do, a shared file, or a folder of orphans, because the answer is given without a look at the question. */
function named(
  { kinds }: Workspace,
  targets: readonly string[] = [],
  among: readonly Proposal[],
  [what, remedy]: [string, string],
): Proposal[] {
  return targets.flatMap((target) => {
    const names = calledBy(
      target,
      among.map(({ identity }) => identity),
      kinds,
    );
    const found = among.filter(({ identity }) => names.includes(identity));
    if (found.length === 1) return found;
    const covers = coveredBy(target, kinds);
    const isPart = partOf(target, kinds);
    const inFolder = among.filter(({ identity, pull }) =>
      pull === 'offer' ? covers(identity) : isPart(identity),
    );
    if (found.length === 0 && inFolder.length > 0 && /^(\w+:)?[~/]/.test(target)) return inFolder;
    throw new NiwaError('usage', {
      message: `"${asTyped(target, kinds)}" names ${found.length === 0 ? `no ${what}` : `more than one ${what}`}; nothing was changed`,
      output: found.map(({ identity }) => identity).join('\n') || undefined,
      remedy,
    });
  });
}

/** How to carry out a request, and the proposals that it names. Nothing, when it answers none. */
export function requested(
  workspace: Workspace,
  every: readonly Proposal[],
  request: PullRequest,
): { answering: Answering; chosen: Proposal[] } | undefined {
  const list = 'Run `niwa pull --json` to see what is on offer.';
  const orphans = every.filter(({ pull }) => pull === 'offer');
  const edits = every.filter(({ pull }) => pull !== 'offer');
  const removing = new Set(named(workspace, request.remove, orphans, ['orphan', list]));
  const refusing = new Set(named(workspace, request.never, every, ['proposal', list]));
  const taking = new Set(
    named(workspace, request.targets, edits, [
      'change to pull',
      `${list} An orphan needs --remove.`,
    ]),
  );
  const chosen = new Set([...taking, ...removing, ...refusing]);
  const twice = [...refusing].find((proposal) => taking.has(proposal) || removing.has(proposal));
  if (twice)
    throw new NiwaError('usage', { message: `${twice.identity} is given both a yes and --never` });

  if (!request.all && chosen.size === 0) return undefined;

  const proposals = every.filter((each) => chosen.has(each) || (request.all && !each.declined));
  const copies = new Set(
    proposals.filter(
      (each) => isPlainCopy(each) && !chosen.has(each) && !workspace.destination?.isHost,
    ),
  );
  const others = proposals.filter((each) => !copies.has(each) && !removing.has(each));
  const take = takingByName(workspace, [...taking]);
  const given = new Map<Proposal, Answerer>();
  for (const each of taking) given.set(each, take);
  for (const each of refusing) given.set(each, decline);
  const answering = acceptingAll(workspace, others, given);
  const all: Answering = async (transaction, signal) => [
    ...(await acceptCopies(workspace, transaction, [...copies], signal)),
    ...(await answering(transaction, signal)),
    ...(await remove(
      transaction,
      signal.aborted ? [] : proposals.filter((each) => removing.has(each)),
    )),
  ];
  return { answering: all, chosen: [...chosen] };
}
