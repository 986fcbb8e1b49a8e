import { type Intent, type Session, timestamp } from '@niwa/journal';
import {
  type Attempt,
  type Diagnostic,
  groupBy,
  type Identity,
  type Installed,
  type Kind,
  type Move,
  type Problem,
  problemOf,
  type Tools,
  type Upgrading,
  type Writer,
} from '@niwa/model';
import { errorsOf } from './apply.ts';
import { attemptAll } from './attempts.ts';
import type { Context } from './context.ts';
import { keeper } from './displacing.ts';
import type { RunOptions } from './outcome.ts';
import { conclude, withSession } from './recovery.ts';
import { markUnfinished } from './unfinished.ts';
import type { Offers, Standing } from './upgrade-offers.ts';
import {
  type Inventory,
  inventoryOf,
  type RecordedMove,
  settledMove,
  stepOf,
} from './upgrade-step.ts';

export interface UpgradeOptions extends RunOptions {
  /** The last word before anything changes. Throw to call the run off. */
  readonly review?: () => Promise<void>;
}

export interface Upgraded {
  /** What was asked for, in order, and then whatever else moved. */
  readonly standings: readonly Standing[];
  readonly notes: readonly string[];
  readonly errors: readonly Diagnostic[];
  /** The journal entry that undo will take back, if anything moved. */
  readonly entry?: number;
}

/** The packages of one kind that a batch might move, each with its way back. */
interface Watch {
  readonly kind: string;
  readonly upgrading: Upgrading;
  readonly moves: readonly RecordedMove[];
}

export function isAsked({ status, beside }: Standing): boolean {
  return status === 'outdated' && !beside;
}

function judge(asked: Standing, attempt: Attempt, { packages, problem }: Inventory): Standing {
  const now = packages?.get(asked.name)?.version;
  const failed = (why: Problem): Standing => {
    return { ...asked, status: 'failed', to: now === asked.from ? undefined : now, problem: why };
  };
  if ('problem' in attempt) return failed(attempt.problem);
  if (problem) return { ...failed(problem), status: 'unknown' };
  if (now !== undefined && now !== asked.from)
    return {
      ...asked,
      status: 'upgraded',
      to: now,
      note: 'note' in attempt ? attempt.note : undefined,
    };
  if (attempt.status === 'untried') return { ...asked, status: 'unreached' };
  return failed({
    message: `it reported no error, but reading it back shows that it is ${now ? `still ${now}` : 'gone'}`,
    remedy: 'Run `niwa upgrade --debug` to see each command, and try that one by hand.',
  });
}

/** Upgrades a batch at a time: keep the way back, intend, act, read again, settle. */
class Upgrader {
  /** What has become of each package that was asked for, or has moved. */
  readonly standings = new Map<Identity, Standing>();
  readonly entry: number;
  readonly #context: Context;
  readonly #session: Session;
  readonly #offers: Offers;
  readonly #tools: Tools;
  readonly #when: string;
  /** The copies that were archived for each step. */
  readonly #copies = new Map<Identity, string[]>();

  constructor(context: Context, session: Session, offers: Offers, tools: Omit<Tools, 'archive'>) {
    this.entry = session.ledger.nextEntry;
    this.#context = context;
    this.#session = session;
    this.#offers = offers;
    this.#tools = { ...tools, archive: keeper(session.archive, this.#copies) };
    this.#when = timestamp(context.machine.now());
    for (const each of offers.standings.filter(({ beside }) => !beside))
      this.standings.set(each.identity, isAsked(each) ? { ...each, status: 'unreached' } : each);
  }

  async batch(kind: string, upgrading: Upgrading, batch: readonly Standing[]): Promise<void> {
    const ready = await this.#prepare(kind, upgrading, batch).catch((error: unknown) => {
      for (const each of batch)
        this.#record({ ...each, status: 'failed', to: undefined, problem: problemOf(error) });
    });
    if (!ready || ready.asked.size === 0) return;
    const { asked, watches } = ready;
    const moves = [...asked.keys()];
    const named = new Set(moves.map(({ identity }) => identity));
    await this.#session.intend(
      watches
        .flatMap((watch) => watch.moves)
        .map((move) => ({ ...this.#intent(move), beside: !named.has(move.identity) })),
    );

    const attempts = await attemptAll<Move, Move>(moves, () => upgrading.apply(moves, this.#tools));
    const byIdentity = new Map(attempts.map(([{ identity }, attempt]) => [identity, attempt]));
    for (const watch of watches) {
      const inventory = await this.#settle(watch, byIdentity);
      for (const [move, attempt] of watch.kind === kind ? attempts : []) {
        const standing = asked.get(move);
        if (standing) this.#record(judge(standing, attempt, inventory));
      }
    }
  }

  /** A yes covers the versions that were shown, so a package that has moved since is left. */
  async #prepare(
    kind: string,
    upgrading: Upgrading,
    batch: readonly Standing[],
  ): Promise<{ asked: Map<Move, Standing>; watches: Watch[] }> {
    const packages = await upgrading.installed(batch.map(({ name }) => name));
    const asked = new Map<Move, Standing>();
    for (const each of batch) {
      const { identity, name, to } = each;
      const from = packages.get(name)?.version;
      if (from !== undefined && from === each.from) asked.set({ identity, name, from, to }, each);
      else if (this.standings.get(identity)?.status === 'unreached')
        this.#record({ ...each, status: 'held', note: 'it has changed since it was shown' });
    }
    if (asked.size === 0) return { asked, watches: [] };

    const watches = [await this.#watch(kind, upgrading, packages)];
    for (const other of upgrading.disturbs ?? []) {
      const { upgrade } = this.#context.kinds.get(other);
      if (upgrade) watches.push(await this.#watch(other, upgrade, await upgrade.installed([])));
    }
    return { asked, watches };
  }

  async #watch(
    kind: string,
    upgrading: Upgrading,
    packages: ReadonlyMap<string, Installed>,
  ): Promise<Watch> {
    const { wayBack } = upgrading;
    const moves: RecordedMove[] = [];
    for (const [name, { version: from, needs = [] }] of packages) {
      const move = { identity: this.#offers.identityOf(kind, name), name, from, needs };
      const kept = typeof wayBack === 'string' ? undefined : await wayBack.keep(move, this.#tools);
      moves.push({ ...move, kept });
    }
    return { kind, upgrading, moves };
  }

  #intent(move: RecordedMove): Intent {
    const { identity } = move;
    const step = stepOf(move, this.#session.ledger.journal.acknowledged.get(identity));
    return {
      type: 'intent',
      direction: 'apply',
      identity,
      entry: this.entry,
      when: this.#when,
      verb: 'upgrade',
      step: { ...step, needs: this.#copies.get(identity) ?? [] },
    };
  }

  /** Whatever has moved becomes a step, whether or not it was asked to. */
  async #settle(
    { kind, upgrading, moves }: Watch,
    attempts: ReadonlyMap<Identity, Attempt>,
  ): Promise<Inventory> {
    const names = moves.map(({ name }) => name);
    const inventory = await inventoryOf(upgrading, names);
    for (const move of moves) {
      const { identity, name, from } = move;
      const settlement = settledMove(move, inventory);
      const now = inventory.packages?.get(name);
      if (settlement.happened && now) {
        // The new version may need what the old one did not.
        const needs = [...new Set([...move.needs, ...(now.needs ?? [])])];
        this.#session.note(this.#intent({ ...move, needs }));
        const beside = this.standings.get(identity)?.status !== 'unreached';
        this.#record({ identity, kind, name, status: 'upgraded', from, to: now.version, beside });
      }
      const attempt = attempts.get(identity) ?? { status: 'untried' };
      // An interrupted tool may have got anywhere, even if the version has not moved.
      const isTouched = settlement.happened || !!this.#tools.signal?.aborted;
      this.#session.note(
        markUnfinished(this.#context.kinds.get(kind), settlement, attempt, isTouched),
      );
    }
    for (const [name, { version: to }] of inventory.packages ?? []) {
      const identity = this.#offers.identityOf(kind, name);
      if (!names.includes(name))
        this.#record({ identity, kind, name, status: 'installed', to, beside: true });
    }
    return inventory;
  }

  #record(standing: Standing): void {
    this.standings.set(standing.identity, standing);
  }
}

function batchesOf({ kinds }: Context, { standings }: Offers): [Kind, Standing[]][] {
  return [...groupBy(standings.filter(isAsked), ({ kind }) => kinds.get(kind))].flatMap(
    ([kind, group]) => {
      const size = kind.upgrade?.batchSize ?? group.length;
      const batches = groupBy(group.entries(), ([index]) => Math.floor(index / size));
      return [...batches.values()].map((batch): [Kind, Standing[]] => [
        kind,
        batch.map(([, each]) => each),
      ]);
    },
  );
}

/** Upgrades what was offered, as one entry. A failure stops nothing else. */
export function upgrade(
  context: Context,
  writer: Writer,
  offers: Offers,
  { signal, onProgress, review }: UpgradeOptions = {},
): Promise<Upgraded> {
  return withSession(context, writer, async (session) => {
    const batches = batchesOf(context, offers);
    if (batches.length > 0) await review?.();

    const upgrader = new Upgrader(context, session, offers, { writer, signal });
    const ended: unknown[] = [];
    try {
      for (const [{ name, upgrade: upgrading, write }, batch] of batches) {
        if (signal?.aborted || !upgrading) break;
        const identities = batch.map(({ identity }) => identity);
        onProgress?.({ type: 'working', identities, mayPrompt: write.mayPrompt ?? false });
        await upgrader.batch(name, upgrading, batch);
        onProgress?.({ type: 'settled', count: batch.length });
      }
    } catch (error) {
      ended.push(error);
    }
    const notes = await conclude(context, session, writer).catch((error) => {
      ended.push(error);
      return [];
    });
    const moved = session.ledger.done.some(({ direction }) => direction === 'apply');
    return {
      standings: [...upgrader.standings.values()],
      notes,
      errors: ended.flatMap(errorsOf),
      entry: moved ? upgrader.entry : undefined,
    };
  });
}
