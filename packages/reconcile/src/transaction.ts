import { formatIdentity, parseIdentity } from '@niwa/identity';
import type { Session } from '@niwa/journal';
import {
  actualOf,
  type Claim,
  type Declaration,
  type Identity,
  identicalClaims,
  type PlanItem,
  type ReadOptions,
  verdictOf,
  type Writer,
} from '@niwa/model';
import { assess } from './assess.ts';
import { endOfBatch } from './attempts.ts';
import type { Context } from './context.ts';
import { observe } from './observe.ts';
import { type Outcome, type RunOptions, untouched } from './outcome.ts';
import { conclude, withSession } from './recovery.ts';
import type { Proposal } from './survey.ts';
import { type Task, Worker } from './worker.ts';

export interface MakeOptions {
  /** Whether what is there now may be replaced. By default, as an unforced apply would decide. */
  readonly overwrites?: (item: PlanItem) => boolean;
  /** Acknowledged once all is made, and as they were again if that is undone. */
  readonly acknowledging?: ReadonlyMap<Identity, Claim>;
}

/** Changes that no pass of a config asks for: pull's and add's. They make one undoable entry. */
export class Transaction {
  /** What was refused. What is accepted is declared from then on, and needs no other record. */
  readonly answered: Identity[] = [];
  readonly #context: Context;
  readonly #session: Session;
  readonly #worker: Worker;

  constructor(context: Context, session: Session, worker: Worker) {
    this.#context = context;
    this.#session = session;
    this.#worker = worker;
  }

  /** Makes declarations of one kind true. Returns the outcomes that fell short, if any did. */
  async make(declarations: readonly Declaration[], options: MakeOptions = {}): Promise<Outcome[]> {
    const {
      overwrites = ({ apply }) => apply === 'act',
      acknowledging = new Map<Identity, Claim>(),
    } = options;
    const items = await this.assess(declarations);
    const work = items.filter(({ state }) => state !== 'in-sync');
    const refused = work.filter((item) => item.problem || !overwrites(item));
    if (refused.length > 0) return refused.map(untouched);

    const { acknowledged } = this.#worker.readOptions;
    const before = [...acknowledging.keys()].map((id) => [id, acknowledged.get(id) ?? null]);
    const superseded = before.length > 0 ? Object.fromEntries(before) : undefined;
    const tasks = work.map((item, index) => (index === 0 ? { ...item, superseded } : item));
    const short = (await this.#act(tasks, isMade)).filter(({ status }) => !isMade(status));
    if (short.length === 0) for (const [id, claim] of acknowledging) this.acknowledge(id, claim);
    return short;
  }

  get acknowledged(): ReadOptions['acknowledged'] {
    return this.#worker.readOptions.acknowledged;
  }

  hasMade(identity: Identity): boolean {
    return this.#session.ledger.done.some((intent) => intent.identity === identity);
  }

  /**
   * Takes orphans away, having archived whatever they hold, if each is still as it was seen. Those of
   * one kind go together, as one may need another. One that is gone already has no outcome.
   */
  async remove(orphans: readonly Pick<Proposal, 'identity' | 'actual'>[]): Promise<Outcome[]> {
    const { readOptions } = this.#worker;
    const lookups = orphans.map(({ identity, actual: seen }) => ({
      ...parseIdentity(identity),
      identity,
      seen,
      acknowledged: readOptions.acknowledged.get(identity),
    }));
    const outcomes: Outcome[] = [];
    const tasks: Task[] = [];
    for (const [lookup, observation] of await observe(this.#context, lookups, readOptions)) {
      const { identity, kind, key, seen, acknowledged } = lookup;
      const declared = { kind, key, spec: acknowledged?.spec ?? {} };
      const actual = actualOf(observation);
      const resource = { identity, key, declarations: [], winner: declared, notes: [] };
      const item = { ...resource, ...verdictOf('pending'), declared, acknowledged, actual };
      if ('problem' in observation)
        outcomes.push({ item, status: 'unknown', problem: observation.problem });
      else if (actual && seen && !identicalClaims(seen, actual))
        outcomes.push({ item, status: 'left', note: 'it has changed since it was shown' });
      else if (actual) tasks.push({ ...item, removal: true });
    }
    return [...outcomes, ...(await this.#act(tasks, () => true))];
  }

  acknowledge(identity: Identity, claim: Claim): void {
    this.#worker.acknowledge(identity, claim);
  }

  forget(identity: Identity): Promise<void> {
    return this.#worker.forget(identity);
  }

  decline({ identity, refusal }: Pick<Proposal, 'identity' | 'refusal'>): void {
    this.#session.decline(refusal);
    this.answered.push(identity);
  }

  assess(declarations: readonly Declaration[]): Promise<PlanItem[]> {
    const resources = declarations.map((winner) => ({
      identity: formatIdentity(winner.kind, winner.key),
      declarations: [winner],
      winner,
    }));
    return assess(this.#context, resources, this.#worker.readOptions);
  }

  async #act(
    tasks: readonly Task[],
    goesOn: (status: Outcome['status']) => boolean,
  ): Promise<Outcome[]> {
    const declared = tasks.map((task) => task.declared);
    const outcomes: Outcome[] = [];
    for (let first = declared[0]; first; first = declared[outcomes.length]) {
      const kind = this.#context.kinds.get(first.kind);
      const batch = tasks.slice(outcomes.length, endOfBatch(declared, outcomes.length, kind));
      outcomes.push(...(await this.#worker.act(kind, batch)));
      if (!outcomes.every(({ status }) => goesOn(status))) break;
    }
    return outcomes;
  }
}

function isMade(status: Outcome['status']): boolean {
  return status === 'applied' || status === 'in-sync';
}

export interface Transacted<T> {
  readonly value: T;
  readonly notes: readonly string[];
  /** Whether there is now an entry for undo to take back. */
  readonly undoable: boolean;
}

/** Holds the apply lock while `work` has the transaction, and saves what it did however it ends. */
export function transact<T>(
  context: Context,
  writer: Writer,
  options: RunOptions,
  work: (transaction: Transaction) => Promise<T>,
): Promise<Transacted<T>> {
  return withSession(context, writer, async (session) => {
    const transaction = new Transaction(
      context,
      session,
      new Worker(context, session, writer, options),
    );
    const finish = (): Promise<string[]> =>
      conclude(context, session, writer, transaction.answered);
    const value = await work(transaction).catch(async (error) => {
      await finish();
      throw error;
    });
    return { value, notes: await finish(), undoable: session.ledger.done.length > 0 };
  });
}
