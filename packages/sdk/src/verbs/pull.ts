import { survey } from '@niwa/reconcile/engine';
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
  const { proposals: every, problems } = await survey(app, app.script.config, { reveal: true });
  app.warn([...app.script.warnings(), ...problems]);
  const open = every.filter(({ declined }) => !declined);
  if (open.length < every.length) options.onDeclined?.(every.length - open.length);

  const request = requested(app, every, options);
  if (request) return answered(app, 'pull', request.answering, options, request.chosen);
  const { person, list } = options;
  if (list || (!person && open.length > 0)) return listed(app, open);
  const answering = person ? walking(app, open, interviewing(app, person)) : acceptingAll(app, []);
  return answered(app, 'pull', answering, options);
}
