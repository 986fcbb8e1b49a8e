import type { Journal } from '@niwa/journal';
import {
  type Config,
  isSettled,
  type Plan,
  type ReadOptions,
  type Resource,
  UNCHANGED,
} from '@niwa/model';
import type { Context } from './context.ts';
import { type Corrections, findCorrections, withCorrections } from './corrections.ts';
import { gather } from './gather.ts';
import { findLeftovers, onNewMachine } from './orphans.ts';
import type { Prediction } from './predict.ts';
import { readJournal } from './recovery.ts';
import { predictWithOwed } from './resume.ts';
import { Selection, type SelectionOptions } from './selection.ts';

export interface PlanOptions extends SelectionOptions {
  /** Trusts no hint or cache. */
  readonly fresh?: boolean;
  /** Reads secrets, and so sees one that was rotated. */
  readonly reveal?: boolean;
  /** For a caller that has read it already. */
  readonly journal?: Journal;
}

/** Runs a config for its mistakes and conflicts alone, without looking at what it declares. */
export async function check(context: Context, config: Config): Promise<Resource[]> {
  const { fold } = await gather(context, config, { pass: 'check', predict: () => UNCHANGED });
  return [...fold.resources.values()];
}

/** The same, with whatever the config would declare only on a new machine. */
export async function everything(context: Context, config: Config): Promise<Resource[]> {
  const imagined = await onNewMachine(context, config);
  const resources = await check(context, config);
  return [
    ...new Map([
      ...(imagined?.resources ?? []),
      ...resources.map((each) => [each.identity, each] as const),
    ]).values(),
  ];
}

/** A plan, with what only an apply needs of it. */
export interface PlanToApply extends Plan {
  readonly corrections: Corrections;
}

/** The first pass, with all that earlier applies left to do. */
async function predictAll(
  context: Context,
  config: Config,
  readOptions: ReadOptions,
  selection: Selection,
  journal: Journal,
): Promise<Prediction & Pick<PlanToApply, 'corrections'>> {
  const first = await predictWithOwed(context, config, readOptions, selection, journal);
  const corrections = await findCorrections(context, config, first, journal);
  if (corrections.size === 0) return { ...first, corrections };
  const corrected = {
    ...readOptions,
    unfinished: withCorrections(journal.unfinished, corrections),
  };
  return {
    ...(await predictWithOwed(context, config, corrected, selection, journal)),
    corrections,
  };
}

/** Compares the three states of everything. It writes nothing and takes no lock. */
export async function plan(
  context: Context,
  config: Config,
  { fresh = false, reveal, journal, ...options }: PlanOptions = {},
): Promise<PlanToApply> {
  const selection = new Selection(context.kinds, options);
  const stored = journal ?? (await readJournal(context, { history: false }));
  const { acknowledged, unfinished } = stored;
  const readOptions = { fresh, reveal, acknowledged, unfinished };
  const prediction = await predictAll(context, config, readOptions, selection, stored);
  selection.validate(prediction.items);
  return {
    items: prediction.items,
    resumption: prediction.resumption,
    corrections: prediction.corrections,
    unloaded: prediction.partial,
    ...(await findLeftovers(context, config, prediction, readOptions)),
  };
}

export interface Verification extends Pick<Plan, 'items'> {
  readonly ok: boolean;
}

/** Reads everything in scope again, from the machine itself. */
export async function verify(
  context: Context,
  config: Config,
  { only, privileged }: SelectionOptions = {},
): Promise<Verification> {
  const selection = new Selection(context.kinds, { only, privileged });
  const journal = await readJournal(context, { history: false });
  const { acknowledged, unfinished } = journal;
  const readOptions = { fresh: true, reveal: true, acknowledged, unfinished };
  const prediction = await predictAll(context, config, readOptions, selection, journal);
  const items = prediction.items.filter((item) => selection.includes(item));
  return { items, ok: items.every(({ state }) => isSettled(state)) };
}
