import { Fold, outranks } from '@niwa/identity';
import {
  type Declaration,
  equivalent,
  extended,
  groupBy,
  type Identity,
  type Kind,
  type LazyResult,
  lazyResult,
  NiwaError,
  type Obsolete,
  type PlanItem,
  type Resource,
  type Resumption,
  type Run,
} from '@niwa/model';
import { assess } from './assess.ts';
import { endOfBatch } from './attempts.ts';
import type { Context } from './context.ts';
import { type Corrections, withCorrections } from './corrections.ts';
import { needs } from './needs.ts';
import { isDone, isFailure, type Outcome, resultOf, untouched } from './outcome.ts';
import type { PlanToApply } from './plan.ts';
import type { Selection } from './selection.ts';
import type { Task, Worker } from './worker.ts';

/** Unwinds the config when a step has failed or the person has interrupted. */
export class Halt extends Error {}

export interface ActingOptions {
  readonly selection: Selection;
  readonly signal?: AbortSignal;
  readonly keepGoing?: boolean;
  /** Is asked about work that the plan did not show, and gives back what is not to be done. */
  readonly reviewUnforeseen?: (work: readonly PlanItem[]) => Promise<readonly Identity[]>;
}

interface Job extends Resource {
  readonly kind: string;
  /** When it was last read, there was nothing to do about it. */
  idle: boolean;
  outcome?: Outcome;
}

/**
 * The second pass. Declaring only queues; the queue is worked off, in program order, when a result
 * is read, when the config looks at the machine, and at the end.
 */
export class Acting implements Run {
  readonly pass = 'apply';
  readonly outcomes = new Map<Identity, Outcome>();
  /** The resources whose results the config has read. */
  readonly read = new Set<Identity>();
  partial = false;
  /** A `try` has given up the rest of its body. */
  gaveUp = false;
  readonly #context: Context;
  readonly #worker: Worker;
  readonly #selection: Selection;
  readonly #signal?: AbortSignal;
  readonly #planned: ReadonlyMap<Identity, PlanItem>;
  readonly #obsolete: ReadonlyMap<Identity | undefined, Obsolete[]>;
  readonly #fold: Fold;
  readonly #jobs = new Map<Identity, Job>();
  /** What each open `whole` has declared so far. */
  readonly #bodies = new Set<Set<Job>>();
  readonly #keepGoing: boolean;
  readonly #resumption?: Resumption;
  readonly #corrections: Corrections;
  readonly #reviewUnforeseen: ActingOptions['reviewUnforeseen'];
  /** What the run has gone on without. */
  readonly #lacking: PlanItem[] = [];
  /** How many `try` bodies are open. A failure in one is that one's to contain. */
  #tries = 0;
  #queue: Job[] = [];
  #working: Promise<void> = Promise.resolve();
  /** The jobs that failed or were given up, from the first failure until a `try` contains it. */
  #casualties: Job[] = [];

  constructor(context: Context, worker: Worker, plan: PlanToApply & ActingOptions) {
    this.#context = context;
    this.#worker = worker;
    this.#selection = plan.selection;
    this.#signal = plan.signal;
    this.#keepGoing = plan.keepGoing ?? false;
    this.#resumption = plan.resumption;
    this.#corrections = plan.corrections;
    this.#reviewUnforeseen = plan.reviewUnforeseen;
    this.#planned = new Map(plan.items.map((item) => [item.identity, item]));
    this.#obsolete = groupBy(plan.obsolete, ({ successor }) => successor);
    this.#fold = new Fold(context.kinds);
  }

  declare(declaration: Declaration): LazyResult {
    const resource = this.#withWinner(this.#fold.add(declaration));
    const [conflict] = this.#fold.conflicts;
    if (conflict) throw new NiwaError('config', conflict);

    let job = this.#jobs.get(resource.identity);
    if (!job || !this.#same(job.winner, resource.winner)) {
      if (job) this.#queue = this.#queue.filter((queued) => queued !== job);
      const planned = this.#planned.get(resource.identity);
      const idle = planned !== undefined && !this.#selection.actsOn(planned);
      const { identity, declarations, winner } = resource;
      job = { identity, declarations, winner, kind: declaration.kind, idle, outcome: undefined };
      this.#jobs.set(job.identity, job);
      if (this.#selection.includes(job)) this.#queue.push(job);
    }
    const declared = job;
    for (const body of this.#bodies) body.add(job);
    return lazyResult(async () => {
      this.read.add(declared.identity);
      await this.settle();
      return resultOf(declared.outcome, this.#resumption?.changed.has(declared.identity));
    });
  }

  async settle(): Promise<void> {
    this.#working = this.#working.then(() => this.#work());
    await this.#working;
    if (this.#casualties.length > 0) throw new Halt('a step failed');
    if (this.#signal?.aborted) throw new Halt('interrupted');
  }

  async attempt<T>(body: () => Promise<T>): Promise<T | undefined> {
    await this.settle();
    this.#tries++;
    try {
      const value = await body();
      await this.settle();
      return value;
    } catch (error) {
      if (!(error instanceof Halt) || this.#signal?.aborted) throw error;
      for (const job of [...this.#casualties.splice(0), ...this.#queue.splice(0)]) {
        // The same resource may be declared again outside, where its failure would count.
        this.#jobs.delete(job.identity);
        if (job.outcome) this.#record(job, { ...job.outcome, tolerated: true });
      }
      this.gaveUp = true;
      return undefined;
    } finally {
      this.#tries--;
    }
  }

  async whole(body: () => Promise<unknown>): Promise<boolean> {
    const jobs = new Set<Job>();
    this.#bodies.add(jobs);
    try {
      await body();
      await this.settle();
    } finally {
      this.#bodies.delete(jobs);
    }
    return [...jobs].every(({ outcome }) => isDone(outcome));
  }

  isAcknowledged(identity: Identity): boolean {
    return this.#worker.readOptions.acknowledged.has(identity);
  }

  define(kind: Kind): void {
    this.#context.kinds.define(kind);
  }

  close(): Promise<void> {
    return this.settle();
  }

  markPartial(): void {
    this.partial = true;
  }

  /** The plan has seen the whole config, so its winner acts in the first declaration's place. */
  #withWinner(resource: Resource): Resource {
    const planned = this.#planned.get(resource.identity);
    if (!planned) return resource;
    const { winner } = planned;
    const stands = outranks(winner, resource.winner) || this.#same(winner, resource.winner);
    return stands ? planned : { ...planned, winner: resource.winner };
  }

  #same(a: Declaration, b: Declaration): boolean {
    return a === b || equivalent(this.#context.kinds.get(a.kind), a.key, a, b);
  }

  async #work(): Promise<void> {
    const queue = this.#queue.splice(0);
    let start = 0;
    for (let first = queue[0]; first && !this.#halted; first = queue[start]) {
      const kind = this.#context.kinds.get(first.kind);
      const end = endOfBatch(queue, start, kind);
      const endOfIdle = this.#endOfIdle(queue, start);
      if (endOfIdle > end) {
        start += await this.#confirmIdle(queue.slice(start, endOfIdle));
        continue;
      }
      const jobs = queue.slice(start, end);
      start = end;

      // The plan is only a forecast: each verdict is reached again, just before acting on it.
      const items = await this.#agreed(jobs);
      if (this.#signal?.aborted) {
        start -= jobs.length;
        break;
      }
      const outcomes = await this.#carryOut(kind, items);
      // A failure leaves the rest of its batch untried. To keep going is to try that again.
      const goesOn = this.#keepGoing && this.#tries === 0 && outcomes.some(isFailure);
      const byIdentity = new Map(outcomes.map((outcome) => [outcome.item.identity, outcome]));
      const again: Job[] = [];
      for (const job of jobs) {
        const outcome = byIdentity.get(job.identity);
        if (!goesOn || !outcome) this.#conclude(job, outcome);
        else if (outcome.status === 'unreached' && !outcome.alone) again.push(job);
        else this.#conclude(job, { ...outcome, alone: true });
      }
      queue.splice(start, 0, ...again);
    }
    this.#queue = [...queue.slice(start), ...this.#queue];
  }

  #assess(jobs: readonly Job[]): Promise<PlanItem[]> {
    const { readOptions } = this.#worker;
    const unfinished = withCorrections(readOptions.unfinished, this.#corrections);
    return assess(this.#context, jobs, { ...readOptions, unfinished }, this.#resumption);
  }

  /** Whether the plan showed this very work. */
  #isForeseen({ identity, winner }: Resource): boolean {
    const planned = this.#planned.get(identity);
    return planned?.winner === winner && this.#selection.actsOn(planned);
  }

  /** Assesses jobs. A yes covers only what was shown, so any other work among them needs its own. */
  async #agreed(jobs: readonly Job[]): Promise<PlanItem[]> {
    const items = await this.#assess(jobs);
    const news = items.filter((item) => this.#selection.actsOn(item) && !this.#isForeseen(item));
    if (!this.#reviewUnforeseen || news.length === 0) return items;
    for (const identity of await this.#reviewUnforeseen(news)) this.#selection.passed.add(identity);
    // The machine may have changed while the person was thinking.
    return this.#assess(jobs);
  }

  async #carryOut(kind: Kind, items: readonly PlanItem[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    const tasks: Task[] = [];
    for (const item of items) {
      const acts = this.#selection.actsOn(item);
      const need =
        (acts || item.state === 'unknown') &&
        this.#lacking.find(({ declared }) => needs(this.#context, item, declared));
      if (need)
        outcomes.push({
          item,
          status: 'unreached',
          note: `it needs ${need.identity}`,
          alone: true,
        });
      else if (acts) tasks.push(this.#taskFor(item));
      else outcomes.push(untouched(item));
    }
    return [...outcomes, ...(await this.#worker.act(kind, tasks))];
  }

  #endOfIdle(queue: readonly Job[], start: number): number {
    let end = start;
    while (queue[end]?.idle) end++;
    return end;
  }

  /**
   * Reads jobs together, whatever their kinds' batches, and concludes them up to the first that
   * needs work after all. That one and the rest are read again in their turn, as its write must
   * follow a read of its own, and may change them. Returns how many it concluded.
   */
  async #confirmIdle(jobs: readonly Job[]): Promise<number> {
    const items = await this.#assess(jobs);
    let concluded = 0;
    for (const [index, job] of jobs.entries()) {
      const item = items[index];
      job.idle = !!item && !this.#selection.actsOn(item);
      if (!item || !job.idle || concluded < index) continue;
      this.#conclude(job, untouched(item));
      concluded++;
    }
    return concluded;
  }

  /** A step notes the acknowledgements that it makes obsolete, so that undo can restore them. */
  #taskFor(item: PlanItem): Task {
    const { acknowledged } = this.#worker.readOptions;
    const obsolete = this.#obsolete.get(item.identity);
    const entries = obsolete?.map(({ identity }) => [identity, acknowledged.get(identity) ?? null]);
    return extended(item, { superseded: entries && Object.fromEntries(entries) });
  }

  get #halted(): boolean {
    return this.#casualties.length > 0 || this.#signal?.aborted === true;
  }

  #conclude(job: Job, outcome: Outcome | undefined): void {
    if (!outcome) return;
    const unforeseen = outcome.status === 'applied' && !this.#isForeseen(job);
    this.#record(job, extended(outcome, { unforeseen }));
    if (outcome.item.apply === 'acknowledge') {
      this.#worker.acknowledge(job.identity, outcome.item.declared);
    }
    if (!isFailure(outcome) && outcome.status !== 'unreached') return;
    if (!outcome.alone) this.#casualties.push(job);
    else if (this.#keepGoing) this.#lacking.push(outcome.item);
  }

  #record(job: Job, outcome: Outcome): void {
    job.outcome = outcome;
    this.outcomes.set(job.identity, outcome);
  }
}
