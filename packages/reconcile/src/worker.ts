import { parseIdentity } from '@niwa/identity';
import { type Intent, type Session, timestamp } from '@niwa/journal';
import {
  type ApplyTools,
  type Archive,
  type Attempt,
  actualOf,
  areWellFormed,
  type Change,
  type Claim,
  claimOf,
  type Effect,
  extended,
  FORGOTTEN,
  type Identity,
  IRREVERSIBLE,
  identicalClaims,
  type Kind,
  type Observation,
  observed,
  type PlanItem,
  type PreparedChange,
  problemOf,
  type ReadOptions,
  type Step,
  type Writer,
} from '@niwa/model';
import { attemptAll, mayPrompt } from './attempts.ts';
import type { Context } from './context.ts';
import { archiveDisplaced, keeper } from './displacing.ts';
import { observe } from './observe.ts';
import type { Outcome, RunOptions } from './outcome.ts';
import { tidy } from './recovery.ts';
import { lookupOf, settlementOf, voided } from './settlement.ts';
import { markUnfinished } from './unfinished.ts';
import { guardingHardLinks } from './write-through.ts';

export interface Task extends PlanItem, Pick<Change, 'removal'>, Pick<Step, 'superseded'> {}

type Prepared = Task & PreparedChange;

export interface WorkerOptions extends RunOptions {
  /** The config repo's commit, for the acknowledgements. */
  readonly commit?: string;
  /** A config is running, and may act on the result of each step. */
  readonly carries?: boolean;
}

/** Makes changes, a batch at a time: archive, intend, act, look again, settle. */
export class Worker {
  readonly entry: number;
  readonly #context: Context;
  readonly #session: Session;
  readonly #writer: Writer;
  readonly #options: WorkerOptions;
  readonly #when: string;
  /** The copies that were archived for each step of the batch in hand. */
  readonly #needs = new Map<Identity, string[]>();
  readonly #keeper: Archive;
  /** Each resource's latest step before this run. */
  #latest?: ReadonlyMap<Identity, Step>;

  constructor(context: Context, session: Session, writer: Writer, options: WorkerOptions) {
    this.entry = session.ledger.nextEntry;
    this.#context = context;
    this.#session = session;
    this.#writer = writer;
    this.#options = options;
    this.#keeper = keeper(session.archive, this.#needs);
    this.#when = timestamp(context.machine.now());
  }

  get readOptions(): ReadOptions {
    const { acknowledged, unfinished } = this.#session.ledger.journal;
    return { fresh: true, reveal: true, acknowledged, unfinished };
  }

  /** Agreement is not an event: it is noted, but makes no step. */
  acknowledge(identity: Identity, claim: Claim): void {
    const acknowledged = this.readOptions.acknowledged.get(identity);
    const untracked = this.#context.kinds.find(parseIdentity(identity).kind)?.untracked;
    if (untracked || (acknowledged && identicalClaims(acknowledged, claim))) return;
    this.#sealIfNewlySecret(identity, claim, acknowledged);
    this.#session.note({
      type: 'settlement',
      identity,
      happened: false,
      acknowledged: extended(claimOf(claim), { applied: this.#when, config: this.#options.commit }),
    });
  }

  /** Drops an acknowledgement, as a step that undo can take back. */
  async forget(identity: Identity): Promise<void> {
    const before = this.readOptions.acknowledged.get(identity);
    if (!before) return;
    const { kind: name, key } = parseIdentity(identity);
    const kind = this.#context.kinds.find(name);
    if (kind && areWellFormed(kind, before)) await kind.write.forget?.(key, before, this.#writer);
    const step = { identity, effect: FORGOTTEN, before };
    const { verb } = this.#options;
    this.#session.note(
      {
        type: 'intent',
        direction: 'apply',
        identity,
        entry: this.entry,
        when: this.#when,
        verb,
        step,
      },
      { type: 'settlement', identity, happened: true, acknowledged: null },
    );
  }

  /** One outcome for each task, in no particular order. They are all removals, or none is. */
  async act(kind: Kind, items: readonly Task[]): Promise<Outcome[]> {
    if (items.length === 0) return [];
    const { signal, onProgress } = this.#options;
    const left = new Set(items.map(({ identity }) => identity));
    const claims = items.map(({ declared }) => declared);
    const announce = (): void =>
      onProgress?.({ type: 'working', identities: [...left], mayPrompt: mayPrompt(kind, claims) });
    announce();

    this.#needs.clear();
    const { prepared, outcomes } = this.#prepare(kind, items);
    await this.#session.intend(prepared.map((change) => this.#intent(change, change.effect)));
    const tools: ApplyTools = {
      writer: guardingHardLinks(this.#context, this.#session, this.#writer, items),
      archive: this.#keeper,
      scan: this.#context.scan,
      signal,
      amend: (change, effect) => this.#session.intend([this.#intent(change, effect)]),
      advance({ identity }) {
        // The last one stays on show until the batch is settled.
        if (left.size === 1 || !left.delete(identity)) return;
        onProgress?.({ type: 'settled', count: 1 });
        announce();
      },
    };
    const attempts = await attemptAll<Prepared, Change>(prepared, async () =>
      items[0]?.removal ? kind.write.remove?.(prepared, tools) : kind.write.apply(prepared, tools),
    );

    const lookups = attempts.map(([item, attempt]) => {
      const logged =
        this.#session.ledger.open.get(item.identity) ?? this.#intent(item, item.effect);
      const made = 'made' in attempt ? attempt.made : undefined;
      const intent = made ? { ...logged, step: { ...logged.step, made } } : logged;
      if (made) this.#session.note(intent);
      return extended(lookupOf(intent), { item, attempt, intent });
    });
    for (const [lookup, observation] of await observe(this.#context, lookups, this.readOptions)) {
      outcomes.push(await this.#settle(kind, lookup, observation));
    }
    // Otherwise a kill during the next wait would have these steps done again.
    if (kind.write.nonAtomic) await this.#session.persist();
    onProgress?.({ type: 'settled', count: left.size });
    return outcomes;
  }

  #prepare(kind: Kind, items: readonly Task[]): { prepared: Prepared[]; outcomes: Outcome[] } {
    const prepared: Prepared[] = [];
    const outcomes: Outcome[] = [];
    let stopped = false;
    for (const item of items) {
      if (stopped) {
        outcomes.push({ item, status: 'unreached' });
        continue;
      }
      try {
        const change = extended(item, { archived: this.#archive(kind, item) });
        const effect =
          kind.write.prepare?.(change, this.#keeper) ??
          (kind.write.reverse ? 'Changed' : { [IRREVERSIBLE]: { what: item.key } });
        prepared.push(extended(change, { effect }));
      } catch (error) {
        const tolerated = item.declared.optional;
        outcomes.push({ item, status: 'failed', problem: problemOf(error), tolerated });
        stopped = !tolerated;
      }
    }
    return { prepared, outcomes };
  }

  /** Where there is no `content`, the step's own record of what it found is the whole of it. */
  #archive(kind: Kind, { identity, actual, declared, acknowledged }: Task): string | undefined {
    this.#sealIfNewlySecret(identity, declared, acknowledged);
    if (actual?.content === undefined) return undefined;
    this.#latest ??= new Map(
      this.#session.ledger.journal.applies.flatMap(({ steps }) =>
        steps.map((step) => [step.identity, step] as const),
      ),
    );
    const displaced = { identity, actual, step: this.#latest.get(identity), claim: declared };
    return archiveDisplaced(this.#context, kind, this.#keeper, displaced);
  }

  #sealIfNewlySecret(identity: Identity, claim: Claim, acknowledged: Claim | undefined): void {
    const { bearsSecret } = this.#context.kinds.get(parseIdentity(identity).kind).read;
    if (bearsSecret?.(claim) && !(acknowledged && bearsSecret(acknowledged)))
      this.#session.archive.seal(identity);
  }

  #intent(change: Change & Pick<Step, 'superseded'>, effect: Effect): Intent {
    const { identity, declared, actual, acknowledged, removal, superseded } = change;
    return {
      type: 'intent',
      direction: 'apply',
      identity,
      entry: this.entry,
      when: this.#when,
      verb: this.#options.verb,
      config: this.#options.commit,
      carries: this.#options.carries,
      step: {
        identity,
        effect,
        made: removal ? null : claimOf(declared),
        found: actual ? claimOf(actual) : null,
        needs: [...new Set(this.#needs.get(identity))],
        before: acknowledged ?? null,
        superseded,
      },
    };
  }

  async #settle(
    kind: Kind,
    { item, attempt, intent }: { item: Task; attempt: Attempt; intent: Intent },
    observation: Observation,
  ): Promise<Outcome> {
    // There is nothing to look at after a command: it has run, whether or not it worked.
    const worked = kind.momentary && attempt.status === 'tried' && intent.step.made;
    const looked = settlementOf(kind, intent, worked ? observed(worked) : observation);
    const seen =
      kind.momentary && attempt.status === 'failed' ? { ...looked, happened: true } : looked;
    const idle = attempt.status === 'untried' || ('untouched' in attempt && attempt.untouched);
    const settlement = idle ? voided(intent) : seen;
    const noted = attempt.status === 'needless' ? { ...seen, happened: false } : settlement;
    this.#session.note(markUnfinished(kind, noted, attempt, seen.happened));
    const cameTrue = settlement.acknowledged !== undefined;
    if (!cameTrue) await tidy(this.#context, intent, this.#writer);

    const tolerated = item.declared.optional;
    if (attempt.status === 'untried') return { item, status: 'unreached' };
    if ('problem' in attempt) {
      const status = attempt.status === 'blocked' ? 'unknown' : 'failed';
      return { item, status, problem: attempt.problem, tolerated, alone: attempt.alone };
    }
    if ('problem' in observation && !worked)
      return { item, status: 'unknown', problem: observation.problem };
    if (item.removal && attempt.status === 'needless')
      return { item, status: 'left', note: attempt.note };
    if (!cameTrue) {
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
