import type { Fold } from '@niwa/identity';
import {
  type Config,
  type Declaration,
  type Identity,
  identicalClaims,
  NiwaError,
  type PlanItem,
  type ReadOptions,
  type Resource,
  type Result,
  type Resumption,
  UNCHANGED,
} from '@niwa/model';
import { assess, foresee } from './assess.ts';
import type { Context } from './context.ts';
import { type Gathered, gather } from './gather.ts';
import type { Selection } from './selection.ts';

/** Each round settles at least one more winner, and real configs need two at the most. */
const MOST_ROUNDS = 5;

export interface Prediction extends Gathered {
  readonly items: PlanItem[];
  /** The resources whose results the config read. */
  readonly read: readonly Identity[];
  readonly resumption?: Resumption;
}

/** One run of the first pass. It observes only when a result is read, and at the end. */
class Round {
  readonly #context: Context;
  readonly #readOptions: ReadOptions;
  /** Winners that an earlier round found, and that this one may not have reached yet. */
  readonly #known: ReadonlyMap<Identity, Resource>;
  readonly #resumption?: Resumption;
  readonly #items = new Map<Identity, PlanItem>();
  /** The declaration that each result was read from. */
  readonly #read = new Map<Identity, Declaration>();
  #assessing: Promise<void> = Promise.resolve();

  constructor(
    context: Context,
    readOptions: ReadOptions,
    known: ReadonlyMap<Identity, Resource>,
    resumption?: Resumption,
  ) {
    this.#context = context;
    this.#readOptions = readOptions;
    this.#known = known;
    this.#resumption = resumption;
  }

  get read(): Identity[] {
    return [...this.#read.keys()];
  }

  /** Everything declared so far is assessed together, so that kinds get whole batches. */
  async itemFor({ identity }: Resource, fold: Fold): Promise<PlanItem | undefined> {
    this.#assessing = this.#assessing.then(() =>
      this.#assess(
        fold.since(this.#items.size).map((each) => this.#known.get(each.identity) ?? each),
      ),
    );
    await this.#assessing;
    const item = this.#items.get(identity);
    if (item) this.#read.set(identity, item.winner);
    return item;
  }

  readFromLoser({ resources }: Fold): boolean {
    return [...this.#read].some(([identity, used]) => {
      const winner = resources.get(identity)?.winner;
      return winner !== undefined && !identicalClaims(winner, used);
    });
  }

  async finish(fold: Fold): Promise<PlanItem[]> {
    const resources = [...fold.resources.values()];
    await this.#assess(
      resources.filter(({ identity, winner }) => this.#items.get(identity)?.winner !== winner),
    );
    return resources.flatMap(({ identity }) => this.#items.get(identity) ?? []);
  }

  async #assess(resources: readonly Resource[]): Promise<void> {
    for (const item of await assess(
      this.#context,
      resources,
      this.#readOptions,
      this.#resumption,
    )) {
      this.#items.set(item.identity, item);
    }
  }
}

/**
 * The first pass: results are predictions. A result may be read before a host file overrides its
 * declaration, so the pass is repeated until every result that was read came from a winner.
 */
export async function predict(
  context: Context,
  config: Config,
  readOptions: ReadOptions,
  selection: Selection,
  resumption?: Resumption,
): Promise<Prediction> {
  let known: ReadonlyMap<Identity, Resource> = new Map();
  for (let count = 0; count < MOST_ROUNDS; count++) {
    const round = new Round(context, readOptions, known, resumption);
    let items: PlanItem[] | undefined;
    const gathered = await gather(context, config, {
      pass: 'plan',
      acknowledged: readOptions.acknowledged,
      async predict(resource, fold) {
        const item = await round.itemFor(resource, fold);
        if (item && selection.actsOn(item)) return changing(item);
        const changed = resumption?.changed.has(resource.identity) ?? false;
        return { ...UNCHANGED, changed, left: item?.apply === 'leave' };
      },
      async finish(fold) {
        if (!round.readFromLoser(fold)) items = foresee(context, await round.finish(fold));
      },
    });
    if (items) return { ...gathered, items, read: round.read, resumption };
    known = gathered.fold.resources;
  }
  throw new NiwaError('config', {
    message: "the config does not settle: a host's override depends on the result that it changes",
    remedy: 'Declare the override without reading that result.',
  });
}

function changing({ actual }: PlanItem): Result {
  return { changed: true, present: actual !== undefined, failed: false };
}
