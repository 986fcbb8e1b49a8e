import {
  acceptingAll,
  type CaptureRequest,
  captureChanges,
  type Placing,
  placed,
  type RunHooks,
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

export interface CaptureOptions extends CaptureRequest, Placing, RunHooks {
  readonly all?: boolean;
  /** Asked unless `all` answers. Without one, the proposals are listed. */
  readonly person?: Person;
}

export async function capture(opened: App, options: CaptureOptions): Promise<Listed | Answered> {
  const app = await placed(opened, options);
  const { proposals, problems } = await captureChanges(app, options);
  const { all, person } = options;
  const answering = all
    ? acceptingAll(app, proposals)
    : person && walking(app, proposals, interviewing(app, person));
  const result =
    answering && proposals.length > 0
      ? await answered(app, 'capture', answering, options)
      : listed(app, proposals);
  return withUnread(app, result, problems);
}
