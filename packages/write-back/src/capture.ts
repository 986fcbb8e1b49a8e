import { NiwaError } from '@niwa/model';
import { type Survey, watch } from '@niwa/reconcile/engine';
import type { Workspace } from './workspace.ts';

/** The command may be an app that someone works in all day. */
const COMMAND_SECONDS = 24 * 60 * 60;

export interface CaptureRequest {
  /** What to watch besides the usual. */
  readonly scopes: readonly string[];
  /** The program that makes the changes, with its arguments. When empty, a person makes them. */
  readonly command: readonly string[];
  /** Whether the command has the terminal. */
  readonly foreground: boolean;
  /** Ends when the person has made their changes. */
  wait(): Promise<unknown>;
  /** The command failed, but may have changed something first. */
  onFailure(failure: string): void;
}

/** Proposes a line for each setting that changes while the command or the person is at work. */
export async function captureChanges(
  workspace: Workspace,
  request: CaptureRequest,
): Promise<Pick<Survey, 'proposals' | 'problems'>> {
  const {
    scopes,
    foreground,
    command: [program, ...args],
  } = request;
  const changes = await watch(workspace, workspace.script.config, scopes);
  if (program === undefined) {
    await request.wait();
  } else {
    const command = { program, args, seconds: COMMAND_SECONDS, foreground, mayPrompt: true };
    const { code, failure } = await workspace.writer().run(command);
    if (code === undefined)
      throw new NiwaError('usage', { message: `${failure}; nothing was captured` });
    if (failure) request.onFailure(failure);
  }
  const { proposals, problems } = await changes();
  return { proposals: proposals.filter(({ declined }) => !declined), problems };
}
