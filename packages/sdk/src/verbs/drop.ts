import { type Dropping, type DropRequest, drop as dropAll } from '@niwa/write-back';
import type { App } from '../app.ts';
import { messageOf, needsConsent, placeOf, type Quoted, quote } from '../diagnostics.ts';
import { describeEdits, type FileEdit } from '../edited-files.ts';
import type { DroppedItem, DropReport } from '../library/reports.ts';
import { masked } from '../masking.ts';
import { unappliedSource } from '../sources.ts';

export interface DropOptions extends Omit<DropRequest, 'review'> {
  /** Only `remove` needs a consent. */
  readonly yes?: boolean;
  /** What needs a consent, which has not been given yet. */
  readonly onPreview?: (items: readonly DroppedItem[], edits: readonly FileEdit[]) => void;
  /** Asks a person, when there is no `yes`. Throw to call the run off. */
  readonly confirm?: (amount: number) => Promise<void>;
}

export interface Finished {
  readonly report: DropReport;
  readonly failures: readonly Quoted[];
  readonly undoable: boolean;
}

/** Why `remove` leaves something on the machine. */
function whyLeft({ item }: Dropping): string {
  if (item?.state === 'missing' || (item?.state === 'pending' && !item.actual))
    return 'it is not on this machine';
  const isOurs = item?.acknowledged !== undefined || item?.state === 'in-sync';
  return isOurs
    ? 'it stays as it is, as there is nothing to remove'
    : 'what is there stays, as niwa never put it there';
}

function describeDropping(app: App, { verb }: DropOptions, dropping: Dropping): DroppedItem {
  const { identity, item, removal } = dropping;
  const edited = removal?.edited ? 'changed since the last apply; archived first' : null;
  const left = verb === 'remove' ? whyLeft(dropping) : 'it stays as it is';
  const source = verb === 'remove' && unappliedSource(app, item);
  const remarks = [
    removal ? edited : left,
    source && `${source} has edits which were never applied`,
  ];
  return {
    detail: remarks.filter(Boolean).join('; ') || null,
    identity,
    location: placeOf(item?.winner.location),
    outcome: removal ? 'removed' : 'forgotten',
  };
}

export async function drop(app: App, options: DropOptions): Promise<Finished> {
  const { verb, yes, confirm } = options;
  const { dropped, files, notes, undoable } = await dropAll(app, {
    ...options,
    async review(droppings, deletion) {
      if (yes || verb === 'forget') return;
      const items = droppings.map((each) => describeDropping(app, options, each));
      options.onPreview?.(items, describeEdits(app, deletion.files));
      if (!confirm) throw needsConsent(verb);
      await confirm(items.length);
    },
  });
  const failures = quote(
    app.machine,
    dropped.flatMap(({ identity, problem }) =>
      problem ? { ...problem, message: `${identity}: ${problem.message}` } : [],
    ),
  );
  const items = dropped.map((each): DroppedItem => {
    const item = describeDropping(app, options, each);
    return each.problem
      ? { ...item, outcome: 'failed', detail: masked(each.problem).message }
      : item;
  });
  const report = {
    errors: failures.map(messageOf),
    files: files.map(({ to }) => to),
    items,
    notes,
    ok: failures.length === 0,
  };
  return { report, failures, undoable };
}
