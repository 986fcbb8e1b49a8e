import { parseIdentity } from '@niwa/identity';
import {
  type Intent,
  type Journal,
  type Ledger,
  readLedger,
  Session,
  type Settlement,
} from '@niwa/journal';
import {
  areWellFormed,
  FORGOTTEN,
  groupBy,
  type Identity,
  type Kind,
  type Observation,
  problemOf,
  type Writer,
} from '@niwa/model';
import type { Context } from './context.ts';
import { observe, runsOn } from './observe.ts';
import { lookupOf, settlementOf, voided } from './settlement.ts';
import { markUnfinished } from './unfinished.ts';
import { isUpgrade, settleUpgrades } from './upgrade-step.ts';

function settleLeftover(
  kind: Kind | undefined,
  intent: Intent,
  observation: Observation,
): Settlement {
  const { direction, step } = intent;
  const goal = direction === 'apply' ? step.made : step.found;
  // An undo that was installing something keeps its step, so that the next undo installs it again.
  const isRedone = direction === 'undo' && goal && kind?.write.nonAtomic;
  const seen = isRedone ? voided(intent) : settlementOf(kind, intent, observation);
  // A command that was killed has run, as one that failed has, whether or not that can be seen.
  const hasRun = direction === 'apply' && kind?.momentary && kind.write.nonAtomic;
  const settlement = hasRun ? { ...seen, happened: true } : seen;
  return markUnfinished(kind, settlement, undefined, !!goal || observation.status !== 'absent');
}

/** What the intents that a dead run left open came to. */
async function settleLeftovers(context: Context, ledger: Ledger): Promise<Settlement[]> {
  const open = groupBy(ledger.open.values(), ({ step }) => isUpgrade(step));
  const lookups = (open.get(false) ?? []).map((intent) => ({ ...lookupOf(intent), intent }));
  const readOptions = { fresh: true, acknowledged: ledger.journal.acknowledged };
  const seen = await observe(context, lookups, readOptions);
  const settlements = seen.map(([{ intent }, observation]) => {
    const kind = context.kinds.find(parseIdentity(intent.identity).kind);
    return settleLeftover(kind, intent, observation);
  });
  return [...settlements, ...(await settleUpgrades(context, open.get(true) ?? []))];
}

/** The journal as the next writer will find it, worked out without writing. */
export async function readJournal(context: Context, { history = true } = {}): Promise<Journal> {
  const ledger = readLedger(context.machine, (identity) => context.kinds.normalise(identity), {
    history,
    vault: context.vault,
  });
  for (const settlement of await settleLeftovers(context, ledger)) ledger.play(settlement);
  return ledger.journal;
}

export async function tidy(
  { kinds }: Context,
  { identity, step }: Intent,
  writer: Writer,
): Promise<void> {
  // What an upgrade left half done may be the only copy of the old version.
  if (isUpgrade(step)) return;
  const { kind, key } = parseIdentity(identity);
  try {
    await kinds.find(kind)?.write.tidy?.(key, step, writer);
  } catch {
    // What stopped the step may stop this too, and the step's failure is the one to report.
  }
}

/** Holds the apply lock for the length of `work`, having first recovered from any crash. */
export async function withSession<T>(
  context: Context,
  writer: Writer,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = await Session.open(
    context.machine,
    writer,
    (id) => context.kinds.normalise(id),
    context,
  );
  try {
    const leftovers = [...session.ledger.open.values()];
    for (const settlement of await settleLeftovers(context, session.ledger)) {
      session.note(settlement);
    }
    for (const intent of leftovers) await tidy(context, intent, writer);
    return await work(session);
  } finally {
    session.close();
  }
}

/**
 * Ends a run: each kind does what its steps owe, a dead run's included, and the log is folded.
 * Returns their notes.
 */
export async function conclude(
  { kinds, machine, scan }: Context,
  session: Session,
  writer: Writer,
  answered: readonly Identity[] = [],
): Promise<string[]> {
  const { done, journal } = session.ledger;
  const byKind = <T>(entries: Iterable<readonly [Identity, T]>): Map<string, [string, T][]> => {
    const groups = groupBy(entries, ([identity]) => parseIdentity(identity).kind);
    return new Map(
      Array.from(groups, ([kind, group]) => [
        kind,
        group.map(([id, each]) => [parseIdentity(id).key, each]),
      ]),
    );
  };
  const steps = byKind(
    done.map(({ identity, step }) => [identity, { ...step, identity }] as const),
  );
  const answers = byKind(answered.map((identity) => [identity, undefined] as const));
  const acknowledged = byKind(journal.acknowledged);

  const notes: string[] = [];
  const noting = async (
    work: () => Promise<readonly string[]> | Promise<void> | undefined,
  ): Promise<void> => {
    try {
      notes.push(...((await work()) ?? []));
    } catch (error) {
      notes.push(problemOf(error).message);
    }
  };
  const here = kinds.all.filter((each) => runsOn(machine, each));
  for (const [finish, sharers] of groupBy(here, (each) => each.write.finish)) {
    const made = sharers
      .flatMap(({ name }) => steps.get(name) ?? [])
      .flatMap(([, step]) => (step.effect === FORGOTTEN ? [] : step));
    if (finish && made.length > 0) await noting(() => finish(made, writer));
  }
  for (const kind of here) {
    const { name } = kind;
    const settled = [...(steps.get(name) ?? []), ...(answers.get(name) ?? [])].map(([key]) => key);
    await noting(() =>
      kind.pull?.remember?.(
        {
          settled,
          scan,
          acknowledged: new Map(
            acknowledged.get(name)?.filter(([, claim]) => areWellFormed(kind, claim)),
          ),
        },
        writer,
      ),
    );
  }
  await session.save();
  return notes;
}
