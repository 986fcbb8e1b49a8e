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
} from '../proposals.ts';

export interface CaptureOptions extends CaptureRequest, Placing, RunHooks {
  readonly all?: boolean;
  /** Asked unless `all` answers. Without one, the proposals are listed. */
  readonly person?: Person;
}

export async function capture(opened: App, options: CaptureOptions): Promise<Listed | Answered> {
  const app = await placed(opened, options);
  const proposals = await captureChanges(app, options);
  const { all, person } = options;
  const answering = all
    ? acceptingAll(app, proposals)
    : person && walking(app, proposals, interviewing(app, person));
  return answering && proposals.length > 0
    ? answered(app, 'capture', answering, options)
    : listed(app, proposals);
}
