// Taking some of a text's changes, and leaving the rest on the machine.
import { linesOf } from '@niwa/files';
import { type Hunk, hunksBetween, withHunks } from '@niwa/files/hunks';
import type { TextChange } from '@niwa/model';
import { maskLines, type Proposal } from '@niwa/reconcile/engine';
import type { Workspace } from '../workspace.ts';
import { homePathIn } from './home-path.ts';
import type { Interviewer, ShownHunk } from './walk.ts';

const CONTEXT_LINES = 3;

export interface Divided extends TextChange {
  readonly hunks: readonly Hunk[];
}

/** Nothing, unless there are hunks to choose among. */
export function divide(change: TextChange): Divided | undefined {
  const hunks = hunksBetween(linesOf(change.before), linesOf(change.after)) ?? [];
  return hunks.length > 1 ? { ...change, hunks } : undefined;
}

/** Each text is masked whole, as a private key is known only by its first line. */
function shown(workspace: Workspace, { before, after, hunks }: Divided): ShownHunk[] {
  const [old = [], next = []] = [before, after].map((text) =>
    Buffer.from(maskLines(workspace, Buffer.from(text)))
      .toString()
      .split(/\r?\n/),
  );
  const length = linesOf(before).length;
  let shift = 0;
  return hunks.map(({ from, to, text }, index) => {
    const added = linesOf(text).length;
    const start = from + shift;
    shift += added - (to - from);
    const [first, last] = [hunks[index - 1]?.to ?? 0, hunks[index + 1]?.from ?? length];
    return {
      number: index + 1,
      of: hunks.length,
      line: from + 1,
      above: old.slice(Math.max(from - CONTEXT_LINES, first), from),
      removed: old.slice(from, to),
      added: next.slice(start, start + added),
      below: old.slice(to, Math.min(to + CONTEXT_LINES, last)),
      warning: homePathIn(workspace.machine, text, 'This hunk'),
    };
  });
}

/** Asks about each hunk, and gives the proposal for those that are taken. Nothing ends the walk. */
export async function pickHunks(
  workspace: Workspace,
  proposal: Proposal,
  divided: Divided,
  interviewer: Interviewer,
  signal: AbortSignal,
): Promise<{ taken: number; proposal: Proposal } | undefined> {
  const taken: Hunk[] = [];
  for (const [index, hunk] of shown(workspace, divided).entries()) {
    const takes = await interviewer.takesHunk(hunk, signal);
    if (takes === undefined) return undefined;
    if (takes) taken.push(...divided.hunks.slice(index, index + 1));
  }
  if (taken.length === divided.hunks.length) return { taken: taken.length, proposal };
  const { rewrite, obstacle, acknowledges } = divided.taking(
    withHunks(linesOf(divided.before), taken),
  );
  return { taken: taken.length, proposal: { ...proposal, rewrite, obstacle, acknowledges } };
}
