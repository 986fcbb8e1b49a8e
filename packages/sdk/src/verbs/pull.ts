import { coveredBy } from '@niwa/identity';
import { NiwaError, type Unread } from '@niwa/model';
import { type Proposal, type Survey, survey } from '@niwa/reconcile/engine';
import {
  acceptingAll,
  type Placing,
  type PullRequest,
  placed,
  type RunHooks,
  requested,
  walking,
} from '@niwa/write-back';
import type { App } from '../app.ts';
import {
  type Answered,
  answered,
  interviewing,
  type Listed,
  listed,
  type Person,
  withUnread,
} from '../proposals.ts';

export interface PullOptions extends PullRequest, Placing, RunHooks {
  /** Asked when the request answers nothing. Without one, the proposals are listed. */
  readonly person?: Person;
  /** Only lists, even when there is nothing to ask about. */
  readonly list?: boolean;
  /** How many proposals are left out because they were once answered "never". */
  readonly onDeclined?: (amount: number) => void;
}

export async function pull(opened: App, options: PullOptions): Promise<Listed | Answered> {
  const app = await placed(opened, options);
  const surveyed = await survey(app, app.script.config, { reveal: true });
  const errors = askedAbout(app, surveyed, options);
  app.warn([
    ...app.script.warnings(),
    ...surveyed.problems.filter((each) => !errors.includes(each)),
  ]);
  return withUnread(app, await answer(app, surveyed.proposals, options), errors);
}

/** Of what could not be read, that which the request is about. An answer by name needs nothing else. */
function askedAbout(
  app: App,
  { proposals, problems }: Survey,
  { all, targets = [], remove = [], never = [] }: PullRequest,
): readonly Unread[] {
  if (problems.length === 0) return [];
  const isUnder = (names: readonly string[]): ((each: Pick<Unread, 'identity'>) => boolean) => {
    const tests = names.map((name) => coveredBy(name, app.kinds));
    return ({ identity }) => tests.some((test) => test(identity));
  };
  const names = [...targets, ...remove, ...never];
  // Otherwise the answer would be that there is nothing of that name to pull.
  const hidden = problems.filter(isUnder(names.filter((name) => !proposals.some(isUnder([name])))));
  if (hidden.length > 0) throw new NiwaError('machine', ...hidden);
  return all || names.length === 0 ? problems : problems.filter(isUnder(targets));
}

async function answer(
  app: App,
  every: readonly Proposal[],
  options: PullOptions,
): Promise<Listed | Answered> {
  const open = every.filter(({ declined }) => !declined);
  if (open.length < every.length) options.onDeclined?.(every.length - open.length);

  const request = requested(app, every, options);
  if (request) return answered(app, 'pull', request.answering, options, request.chosen);
  const { person, list } = options;
  if (list || (!person && open.length > 0)) return listed(app, open);
  const answering = person ? walking(app, open, interviewing(app, person)) : acceptingAll(app, []);
  return answered(app, 'pull', answering, options);
}
