import type { Intent, Session, Settlement } from '@niwa/journal';
import {
  type Actual,
  type Attempt,
  actualOf,
  areWellFormed,
  claimOf,
  effectFields,
  effectName,
  equivalent,
  FORGOTTEN,
  holds,
  type Identity,
  IRREVERSIBLE,
  type Kind,
  type Observation,
  type Problem,
  type ReadOptions,
  type Reversal,
  type Step,
  sameValue,
  type Writer,
} from '@niwa/model';
import { attemptAll, mayPrompt } from './attempts.ts';
import type { Context } from './context.ts';
import { archiveDisplaced, fingerprint } from './displacing.ts';
import { DAMAGED_RECORD, observe } from './observe.ts';
import type { RunOptions } from './outcome.ts';
import { tidy } from './recovery.ts';
import { isAsFound, lookupOf, reversed, voided } from './settlement.ts';
import { markUnfinished } from './unfinished.ts';
import { guardingHardLinks } from './write-through.ts';

/** A step to take back, under the identity that its resource has today. */
export interface Undoing {
  readonly identity: Identity;
  readonly kind: string;
  readonly entry: number;
  /** What made the entry. */
  readonly verb: string;
  readonly step: Step;
  /** Its record cannot be trusted, so nothing may be done on the strength of it. */
  readonly damaged?: boolean;
  /** Why an upgrade cannot go back. */
  readonly stays?: string;
}

export interface UndoOutcome extends Undoing {
  readonly status:
    | 'reversed'
    /** It is off the journal, but what it made stays; the note says why. */
    | 'kept'
    | 'irreversible'
    /** Changed since, so undo stopped here. */
    | 'edited'
    | 'failed'
    | 'unreached';
  readonly problem?: Problem;
  readonly note?: string;
}

interface Work extends Reversal {
  readonly undoing: Undoing;
  readonly intent: Intent;
}

const EDITED: Problem = {
  message: 'it has changed since that apply',
  remedy: 'To take it back anyway, run `niwa undo --force`. What is there now is archived first.',
};

export function isStop({ status }: UndoOutcome): boolean {
  return status === 'edited' || status === 'failed' || status === 'unreached';
}

/** Whether any part of what a step made has changed, even one that no line could have claimed. */
function isEdited(kind: Kind, key: string, { made, left }: Step, actual: Actual): boolean {
  // Of a step of niwa 0.1 whose acknowledgement is gone, nothing is known but that it made something.
  if (made === null || !holds(kind, made ?? { spec: {} }, actual, { key })) return true;
  return left !== undefined && left !== fingerprint(actual);
}

/** Whether a step took away or replaced something, which its undo has to make again. */
function replaces(kind: Kind, key: string, { made, found }: Step): boolean {
  return !!found && !(made && equivalent(kind, key, made, found));
}

export function intentOf({ identity, entry, step }: Undoing): Intent {
  return { type: 'intent', direction: 'undo', identity, entry, step };
}

/** Takes steps back, a batch at a time, with the same care as they were made. */
export class Reverser {
  readonly #context: Context;
  readonly #session: Session;
  readonly #writer: Writer;
  readonly #options: RunOptions & { readonly force?: boolean };

  constructor(
    context: Context,
    session: Session,
    writer: Writer,
    options: RunOptions & { readonly force?: boolean },
  ) {
    this.#context = context;
    this.#session = session;
    this.#writer = writer;
    this.#options = options;
  }

  /** The steps are of one kind. Those after a stop get no outcome. */
  async reverse(kind: Kind | undefined, batch: readonly Undoing[]): Promise<UndoOutcome[]> {
    const outcomes: UndoOutcome[] = [];
    const work: Work[] = [];
    for (const [{ undoing, key }, observation] of await this.#observe(batch)) {
      const { step } = undoing;
      const intent = intentOf(undoing);
      // A config's own kind says `what` it did, for when the config no longer defines it.
      const forgotten = !kind?.write.reverse && 'what' in effectFields(step.effect);
      const irreversible = effectName(step.effect) === IRREVERSIBLE || forgotten;
      if (kind && !irreversible && !areWellFormed(kind, step.found)) {
        outcomes.push({ ...undoing, status: 'failed', problem: DAMAGED_RECORD });
        break;
      }
      const unfinished = this.#session.ledger.journal.unfinished.has(undoing.identity);
      const isBack = !!kind && isAsFound(kind, key, step, observation);
      const mayBeHalfBack = isBack && unfinished && replaces(kind, key, step);
      if (irreversible || step.effect === FORGOTTEN || (isBack && !mayBeHalfBack)) {
        // To undo a command that failed is to call it off, so that its guard decides again.
        const isCalledOff = unfinished && kind?.momentary;
        this.#session.note(intent, {
          ...reversed(intent),
          ...(isCalledOff && { unfinished: false }),
        });
        outcomes.push({ ...undoing, status: irreversible ? 'irreversible' : 'reversed' });
        continue;
      }
      if ('problem' in observation || !kind?.write.reverse) {
        const unable = { message: 'its kind cannot take steps back' };
        const problem = 'problem' in observation ? observation.problem : unable;
        outcomes.push({ ...undoing, status: 'failed', problem });
        break;
      }
      const actual = actualOf(observation);
      // niwa 0.1 did not note what a step made, so the acknowledgement has to stand in for that.
      const made = step.made ?? this.#readOptions.acknowledged.get(undoing.identity);
      const edited =
        !!actual &&
        !isBack &&
        isEdited(kind, key, { ...step, made: step.made === null ? null : made }, actual);
      if (edited && !this.#options.force) {
        outcomes.push({ ...undoing, status: 'edited', problem: EDITED });
        // A line and its source go together, or the config would be left half undone.
        if (kind.untracked) work.length = 0;
        break;
      }
      work.push({ key, step, actual, edited, unfinished, undoing, intent });
    }
    return kind && work.length > 0 ? [...outcomes, ...(await this.#perform(kind, work))] : outcomes;
  }

  get #readOptions(): ReadOptions {
    return { fresh: true, acknowledged: this.#session.ledger.journal.acknowledged };
  }

  #observe(batch: readonly Undoing[]): Promise<[{ undoing: Undoing; key: string }, Observation][]> {
    // A step of niwa 0.1 says nothing of the resource, but its acknowledgement does.
    const lookups = batch.map((undoing) => {
      const lookup = lookupOf(undoing);
      const acknowledged =
        lookup.acknowledged ?? this.#readOptions.acknowledged.get(undoing.identity);
      return { ...lookup, acknowledged, undoing };
    });
    return observe(this.#context, lookups, this.#readOptions);
  }

  #archive(kind: Kind, { step, actual, edited }: Work): string | undefined {
    // Even a change that its kind overlooks may be a person's.
    const isAsMade = !edited && sameValue(actual?.spec, step.made?.spec);
    if (!actual || (isAsMade && actual.content === undefined)) return undefined;
    const displaced = { identity: step.identity, actual, step, claim: step.made };
    return archiveDisplaced(this.#context, kind, this.#session.archive, displaced);
  }

  async #perform(kind: Kind, reversals: readonly Work[]): Promise<UndoOutcome[]> {
    const { signal, onProgress, force } = this.#options;
    const work = reversals.map((each) => ({ ...each, archived: this.#archive(kind, each) }));
    const identities = work.map(({ intent }) => intent.identity);
    const claims = work.flatMap(({ step }) => step.made ?? step.before ?? []);
    onProgress?.({ type: 'working', identities, mayPrompt: mayPrompt(kind, claims) });

    await this.#session.intend(work.map(({ intent }) => intent));
    const tools = {
      writer: guardingHardLinks(
        this.#context,
        this.#session,
        this.#writer,
        work.map(({ intent }) => intent),
      ),
      archive: this.#session.archive,
      scan: this.#context.scan,
      signal,
      force,
    };
    const attempts = await attemptAll<Work, Reversal>(work, async () => {
      for (const { step } of work) await this.#session.archive.unsealFolders(step);
      return kind.write.reverse?.(work, tools);
    });
    const lookups = attempts.map(([each, attempt]) => ({
      ...lookupOf(each.intent),
      each,
      attempt,
    }));
    const seen = await observe(this.#context, lookups, this.#readOptions);
    onProgress?.({ type: 'settled', count: work.length });
    const outcomes: UndoOutcome[] = [];
    for (const [{ each, attempt }, observation] of seen)
      outcomes.push(await this.#settle(kind, each, attempt, observation));
    return outcomes;
  }

  async #settle(
    kind: Kind,
    { undoing, intent, key, step }: Work,
    attempt: Attempt,
    observation: Observation,
  ): Promise<UndoOutcome> {
    // An installer that reports a failure has not brought the thing back, however it reads.
    const isHalfMade =
      !!kind.write.nonAtomic &&
      'problem' in attempt &&
      !!step.found &&
      observation.status === 'present';
    const note = (settlement: Settlement): void =>
      this.#session.note(markUnfinished(kind, settlement, attempt, isHalfMade));
    if (attempt.status === 'needless') {
      this.#session.note(reversed(intent));
      return { ...undoing, status: 'kept', note: attempt.note };
    }
    const legacy = step.found === undefined;
    const back = legacy
      ? attempt.status === 'tried' && !('problem' in observation)
      : isAsFound(kind, key, step, observation) || (attempt.status === 'tried' && attempt.restored);
    if (back && !isHalfMade) {
      note(reversed(intent));
      if (legacy) this.#vouchForOlderStep(intent, observation);
      return { ...undoing, status: 'reversed', note: 'note' in attempt ? attempt.note : undefined };
    }

    note(voided(intent));
    await tidy(this.#context, intent, this.#writer);
    if (attempt.status === 'untried') return { ...undoing, status: 'unreached' };
    const unseen = { message: 'it reported no error, but reading it back shows it is not undone' };
    const source = 'problem' in attempt ? attempt : observation;
    return { ...undoing, status: 'failed', problem: 'problem' in source ? source.problem : unseen };
  }

  /** What came back is an older 0.1 step's work, and the next undo must not take it for an edit. */
  #vouchForOlderStep({ identity, step }: Intent, observation: Observation): void {
    const actual = actualOf(observation);
    const older = this.#session.ledger.journal.applies.some(({ steps }) =>
      steps.some((other) => other.identity === step.identity),
    );
    if (!actual || !older) return;
    const acknowledged = claimOf(actual);
    this.#session.note({ type: 'settlement', identity, happened: false, acknowledged });
  }
}
