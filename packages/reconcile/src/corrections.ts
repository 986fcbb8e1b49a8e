// A command goes by its text, so one that is corrected after it failed is a new resource, whose guard
// the failed run may have satisfied. The correction is found by that guard, and counts as unfinished.
import { parseIdentity } from '@niwa/identity';
import type { Journal, Session } from '@niwa/journal';
import type { Config, Identity } from '@niwa/model';
import type { Context } from './context.ts';
import { onNewMachine } from './orphans.ts';
import type { Outcome } from './outcome.ts';
import type { Prediction } from './predict.ts';
import { readJournal } from './recovery.ts';
import { isCommand } from './resume.ts';

/** For each unfinished command that is no longer declared, the command that has taken its place. */
export type Corrections = ReadonlyMap<Identity, Identity>;

/** A command's `context` names what its guard looks at. The first command that has the same one corrects it. */
export async function findCorrections(
  context: Context,
  config: Config,
  { fold, partial, items }: Prediction,
  { unfinished }: Journal,
): Promise<Corrections> {
  const corrections = new Map<Identity, Identity>();
  const gone = [...unfinished].filter((id) => isCommand(context, id) && !fold.resources.has(id));
  if (partial || gone.length === 0) return corrections;

  const steps = (await readJournal(context)).applies.flatMap((entry) => entry.steps);
  for (const failed of gone) {
    const guard = steps.findLast(({ identity }) => identity === failed)?.made?.context;
    const { kind } = parseIdentity(failed);
    const heir = items.find(({ winner }) => winner.kind === kind && winner.context === guard);
    if (guard !== undefined && heir) corrections.set(failed, heir.identity);
  }
  // A line in a branch that is not taken today is still declared.
  const imagined = corrections.size > 0 ? await onNewMachine(context, config) : undefined;
  return new Map([...corrections].filter(([failed]) => !imagined?.resources.has(failed)));
}

/** The journal's unfinished resources, with the corrections of any. */
export function withCorrections(
  unfinished: ReadonlySet<Identity> | undefined,
  corrections: Corrections,
): ReadonlySet<Identity> | undefined {
  if (corrections.size === 0) return unfinished;
  return new Set([...(unfinished ?? []), ...corrections.values()]);
}

/** Drops the mark of each command whose correction has succeeded, or now has a mark of its own. */
export function dropCorrected(
  session: Session,
  corrections: Corrections,
  outcomes: ReadonlyMap<Identity, Outcome>,
): void {
  const { unfinished } = session.ledger.journal;
  for (const [identity, correction] of corrections) {
    if (outcomes.get(correction)?.status === 'applied' || unfinished.has(correction))
      session.note({ type: 'settlement', identity, happened: false, unfinished: false });
  }
}
