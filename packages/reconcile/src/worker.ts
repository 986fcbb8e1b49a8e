import { type Intent, type Session, timestamp } from '@niwa/journal';
import {
  type Acknowledgement,
  type Attempt,
  actualOf,
  type Change,
  claimOf,
  type Effect,
  type Identity,
  IRREVERSIBLE,
  identicalClaims,
  type Lapse,
  type Looking,
  type Observation,
  type PlanItem,
  type PreparedChange,
  type Provider,
  problemOf,
  type Writer,
} from '@niwa/model';
import { attemptAll } from './attempts.ts';
import type { Context } from './context.ts';
import { observe } from './observe.ts';
import type { Outcome, RunOptions } from './outcome.ts';
import { tidy } from './recovery.ts';
import { settlementOf, subjectOf, voided } from './settlement.ts';

type Prepared = PlanItem & PreparedChange;

export interface WorkerOptions extends RunOptions {
  readonly lapses: readonly Lapse[];
  /** The config repo's commit, for the acknowledgements. */
  readonly commit?: string;
}

/** Makes changes, a batch at a time: archive, intend, act, look again, settle. */
export class Worker {
  readonly entry: number;
  readonly #context: Context;
  readonly #session: Session;
  readonly #writer: Writer;
  readonly #options: WorkerOptions;
  readonly #when: string;
  readonly #superseded = new Map<Identity, Record<Identity, Acknowledgement>>();

  constructor(context: Context, session: Session, writer: Writer, options: WorkerOptions) {
    this.entry = session.ledger.nextEntry;
    this.#context = context;
    this.#session = session;
    this.#writer = writer;
    this.#options = options;
    this.#when = timestamp(context.machine.now());
    for (const { identity, successor } of options.lapses) {
      const acknowledgement = this.looking.acknowledged.get(identity);
      if (!successor || !acknowledgement) continue;
      const taken = this.#superseded.get(successor) ?? {};
      taken[identity] = acknowledgement;
      this.#superseded.set(successor, taken);
    }
  }

  get looking(): Looking {
    return { fresh: true, acknowledged: this.#session.ledger.journal.acknowledged };
  }

  /** Agreement is not an event: it is noted, but makes no step. */
  acknowledge({ identity, declared, acknowledged }: PlanItem): void {
    if (acknowledged && identicalClaims(acknowledged, declared)) return;
    this.#session.note({
      type: 'settlement',
      identity,
      happened: false,
      acknowledged: { ...claimOf(declared), applied: this.#when, config: this.#options.commit },
    });
  }

  /** One outcome for each item, in no particular order. */
  async act(provider: Provider, items: readonly PlanItem[]): Promise<Outcome[]> {
    if (items.length === 0) return [];
    const { signal, onProgress } = this.#options;
    const identities = items.map(({ identity }) => identity);
    onProgress?.({ type: 'working', identities, mayPrompt: provider.mayPrompt ?? false });

    const { prepared, outcomes } = this.#prepare(provider, items);
    await this.#session.intend(prepared.map((change) => this.#intent(change, change.effect)));
    const attempts = await attemptAll<Prepared, Change>(prepared, () =>
      provider.apply(prepared, {
        writer: this.#writer,
        archive: this.#session.archive,
        signal,
        amend: (change, effect) => this.#session.intend([this.#intent(change, effect)]),
      }),
    );

    const subjects = attempts.map(([item, attempt]) => {
      const logged =
        this.#session.ledger.open.get(item.identity) ?? this.#intent(item, item.effect);
      const made = 'made' in attempt ? attempt.made : undefined;
      const intent = made ? { ...logged, step: { ...logged.step, made } } : logged;
      if (made) this.#session.note(intent);
      return { ...subjectOf(intent), item, attempt, intent };
    });
    for (const [subject, observation] of await observe(this.#context, subjects, this.looking)) {
      outcomes.push(this.#settle(provider, subject, observation));
    }
    onProgress?.({ type: 'settled', count: items.length });
    return outcomes;
  }

  #prepare(
    provider: Provider,
    items: readonly PlanItem[],
  ): { prepared: Prepared[]; outcomes: Outcome[] } {
    const prepared: Prepared[] = [];
    const outcomes: Outcome[] = [];
    let stopped = false;
    for (const item of items) {
      if (stopped) {
        outcomes.push({ item, status: 'unreached' });
        continue;
      }
      try {
        const effect =
          provider.prepare?.(item, this.#session.archive) ??
          (provider.reverse ? 'Changed' : { [IRREVERSIBLE]: { what: item.identity } });
        prepared.push({ ...item, effect });
      } catch (error) {
        const tolerated = item.declared.optional;
        outcomes.push({ item, status: 'failed', problem: problemOf(error), tolerated });
        stopped = !tolerated;
      }
    }
    return { prepared, outcomes };
  }

  #intent({ identity, declared, actual, acknowledged }: Change, effect: Effect): Intent {
    return {
      type: 'intent',
      direction: 'apply',
      identity,
      entry: this.entry,
      when: this.#when,
      config: this.#options.commit,
      step: {
        identity,
        effect,
        made: claimOf(declared),
        found: actual ? claimOf(actual) : null,
        before: acknowledged ?? null,
        superseded: this.#superseded.get(identity),
      },
    };
  }

  #settle(
    provider: Provider,
    { item, attempt, intent }: { item: PlanItem; attempt: Attempt; intent: Intent },
    observation: Observation,
  ): Outcome {
    const seen = settlementOf(provider, intent, observation);
    const idle = attempt.status === 'untried' || ('untouched' in attempt && attempt.untouched);
    const settlement = idle ? voided(intent) : seen;
    this.#session.note(attempt.status === 'needless' ? { ...seen, happened: false } : settlement);
    if (!settlement.acknowledged) tidy(this.#context, intent, this.#writer);

    const tolerated = item.declared.optional;
    if (attempt.status === 'untried') return { item, status: 'unreached' };
    if ('problem' in attempt) {
      const status = attempt.status === 'blocked' ? 'unknown' : 'failed';
      return { item, status, problem: attempt.problem, tolerated };
    }
    if ('problem' in observation) return { item, status: 'unknown', problem: observation.problem };
    if (!settlement.acknowledged) {
      const problem = {
        message: 'it reported no error, but reading it back shows that it did not take effect',
        remedy: 'Something else may be managing it. Run `niwa explain` on it to see its state.',
      };
      return { item, status: 'failed', problem, tolerated };
    }
    const status = attempt.status === 'needless' ? 'in-sync' : 'applied';
    return { item, status, note: attempt.note, version: actualOf(observation)?.version };
  }
}
