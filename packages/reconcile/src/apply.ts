import type { Session } from '@niwa/journal';
import {
  type Config,
  type Diagnostic,
  type Identity,
  identicalClaims,
  isSettled,
  NiwaError,
  type Plan,
  type PlanItem,
  problemOf,
  systemCode,
  type Writer,
} from '@niwa/model';
import { Acting, type ActingOptions, Halt } from './acting.ts';
import type { Context } from './context.ts';
import { dropCorrected } from './corrections.ts';
import { fetchUnknown } from './fetch.ts';
import {
  type ApplyReport,
  isDone,
  isFailure,
  type Outcome,
  type RunOptions,
  untouched,
} from './outcome.ts';
import { plan as makePlan, type PlanOptions, type PlanToApply } from './plan.ts';
import { conclude, withSession } from './recovery.ts';
import { dropCarried, startCarrying } from './resume.ts';
import { Selection } from './selection.ts';
import { Worker } from './worker.ts';

export interface Preview {
  /** Everything in scope. */
  readonly items: readonly PlanItem[];
  /** What the run is about to do. */
  readonly work: readonly PlanItem[];
  /** What it will leave, unless it is forced. */
  readonly left: readonly PlanItem[];
  /** An earlier preview was answered, and no longer holds. */
  readonly again: boolean;
}

export interface Choices {
  readonly force?: Iterable<Identity>;
  readonly pass?: Iterable<Identity>;
  /** A person took their time over it, so the config and the machine are looked at again. */
  readonly asked?: boolean;
  /** The config repo's commit, to be noted with each acknowledgement. */
  readonly commit?: string;
}

export interface ApplyOptions
  extends PlanOptions,
    RunOptions,
    Pick<ActingOptions, 'reviewUnforeseen'> {
  /** Goes on past a failed step, without whatever needs it. */
  readonly keepGoing?: boolean;
  /** The last word before anything changes. Throw to call the run off. */
  readonly review?: (preview: Preview) => Promise<Choices>;
  /** Changes with the config's text, which may hold code that no plan shows. */
  readonly revision?: () => string;
  /** The reviews are over. */
  readonly onStart?: () => void;
}

/** Why a run ended early. A bug is thrown on, once the bookkeeping is safe. */
export function errorsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof NiwaError) return error.diagnostics;
  if (systemCode(error)) return [problemOf(error)];
  throw error;
}

function dropObsolete(session: Session, { obsolete }: Plan, outcomes: readonly Outcome[]): void {
  const inSync = new Set(
    outcomes
      .filter(({ status }) => status === 'applied' || status === 'in-sync')
      .map(({ item }) => item.identity),
  );
  for (const { identity, successor } of obsolete) {
    if (inSync.has(identity) || (successor && !inSync.has(successor))) continue;
    session.note({ type: 'settlement', identity, happened: false, acknowledged: null });
  }
}

/** Whether a run that got to its end has left undone something that a `changed` may have called for. */
function mayOwe({ ledger }: Session, run: Acting, { items }: Plan, selection: Selection): boolean {
  if (run.gaveUp || run.partial) return true;
  if (![...run.read].some((identity) => ledger.journal.carried.has(identity))) return false;
  return (
    ![...run.outcomes.values()].every(isDone) ||
    items.some((item) => !selection.includes(item) && !isSettled(item.state))
  );
}

/** Plans again for as long as fetching something lets more of the config load. */
async function planWhole(
  context: Context,
  config: Config,
  writer: Writer,
  options: PlanOptions,
): Promise<PlanToApply> {
  for (;;) {
    const plan = await makePlan(context, config, { ...options, reveal: true });
    if (!(await fetchUnknown(context, plan.items, writer))) return plan;
  }
}

function workOf({ items }: Plan, selection: Selection): PlanItem[] {
  return items.filter((item) => selection.actsOn(item));
}

function isSameWork(a: PlanItem, b: PlanItem | undefined): boolean {
  if (!b || !identicalClaims(a.declared, b.declared)) return false;
  return a.actual && b.actual ? identicalClaims(a.actual, b.actual) : a.actual === b.actual;
}

/** A yes covers what was shown. If there is other work by the time it comes, it is asked for again. */
async function reviewed(
  context: Context,
  first: PlanToApply,
  replan: () => Promise<PlanToApply>,
  options: ApplyOptions,
): Promise<{ plan: PlanToApply; selection: Selection; commit?: string }> {
  for (let plan = first; ; ) {
    const selection = new Selection(context.kinds, options);
    const items = plan.items.filter((item) => selection.includes(item));
    const left = items.filter((item) => item.apply === 'leave' && !selection.actsOn(item));
    const preview = { items, work: workOf(plan, selection), left, again: plan !== first };
    const { force = [], pass = [], asked, commit } = (await options.review?.(preview)) ?? {};
    for (const identity of force) selection.forced.add(identity);
    for (const identity of pass) selection.passed.add(identity);
    if (!asked) return { plan, selection, commit };

    const shown = new Map(workOf(plan, selection).map((item) => [item.identity, item]));
    const revision = options.revision?.();
    plan = await replan();
    const isCovered = workOf(plan, selection).every((item) =>
      isSameWork(item, shown.get(item.identity)),
    );
    if (isCovered && revision === options.revision?.()) return { plan, selection, commit };
  }
}

/** Plans, and then makes the machine match. A config that does not load changes nothing at all. */
export async function apply(
  context: Context,
  config: Config,
  writer: Writer,
  options: ApplyOptions = {},
): Promise<ApplyReport> {
  const replan = (): Promise<PlanToApply> => planWhole(context, config, writer, options);
  const first = await replan();

  return withSession(context, writer, async (session) => {
    const { plan, selection, commit } = await reviewed(context, first, replan, options);
    const items = plan.items.filter(
      (item) => selection.includes(item) || selection.passed.has(item.identity),
    );
    const { signal, onProgress, keepGoing, reviewUnforeseen, verb = 'apply' } = options;
    options.onStart?.();
    const worker = new Worker(context, session, writer, {
      signal,
      onProgress,
      commit,
      verb,
      carries: true,
    });
    const run = new Acting(context, worker, {
      ...plan,
      selection,
      signal,
      keepGoing,
      reviewUnforeseen,
    });
    startCarrying(context, session, plan);
    const ended: unknown[] = [];
    let finished = false;
    if (items.some((item) => selection.actsOn(item))) {
      try {
        await config(run);
        await run.close();
        finished = true;
      } catch (error) {
        if (!(error instanceof Halt)) ended.push(error);
      }
    } else {
      for (const item of items) {
        if (item.apply === 'acknowledge') worker.acknowledge(item.identity, item.declared);
      }
    }

    const notActedOn = (item: PlanItem): Outcome => {
      if (!selection.actsOn(item)) return untouched(item);
      return finished && !run.gaveUp
        ? { item, status: 'passed', note: 'the config no longer asked for it' }
        : { item, status: 'unreached' };
    };
    const planned = new Set(items.map(({ identity }) => identity));
    const outcomes = [
      ...items.map((item): Outcome => run.outcomes.get(item.identity) ?? notActedOn(item)),
      ...[...run.outcomes.values()].filter(({ item }) => !planned.has(item.identity)),
    ];
    if (finished && !mayOwe(session, run, plan, selection)) dropCarried(session, () => true);
    dropCorrected(session, plan.corrections, run.outcomes);
    if (!run.partial) dropObsolete(session, plan, outcomes);
    const notes = await conclude(context, session, writer).catch((error) => {
      ended.push(error);
      return [];
    });

    const errors = ended.flatMap(errorsOf);
    const interrupted = signal?.aborted ?? false;
    const faulty = outcomes.some((outcome) => isFailure(outcome) || outcome.status === 'unknown');
    const ok = !faulty && !interrupted && errors.length === 0;
    const changed = session.ledger.done.length > 0;
    if (ok && changed) session.archive.prune(session.ledger.journal.applies);
    const orphans = plan.orphans.map(({ identity }) => identity);
    const entry = changed ? worker.entry : undefined;
    return { outcomes, orphans, notes, errors, interrupted, entry, ok };
  });
}
